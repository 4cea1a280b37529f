//! A function's body: blocks of linked instructions over pooled operands.

use rustc_hash::FxHashMap;

use super::{Align, Base, Def, Entity, Flags, Line, List, Op, Symbol, Table, Type, Value, ValueData, entity};
use crate::fault::Pos;

entity!(Inst);
entity!(Block);
entity!(
    /// A fixed piece of the stack frame.
    Slot
);

/// Where an instruction came from: in the IR, for errors, and in the front end's source, for line tables.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Origin {
    pub pos: Pos,
    pub line: Option<Line>,
}

#[derive(Clone, Debug)]
pub(crate) struct InstData {
    pub op: Op,
    pub flags: Flags,
    pub origin: Origin,
    result_count: u16,
    first_result: u32,
    args: List,
    first_target: u32,
    /// `None` once it is removed.
    block: Option<Block>,
    prev: Option<Inst>,
    next: Option<Inst>,
}

const _: () = assert!(size_of::<InstData>() == 48);

#[derive(Clone, Copy, Debug, Default)]
struct BlockData {
    first: Option<Inst>,
    last: Option<Inst>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct SlotData {
    pub size: u64,
    pub align: Align,
}

#[derive(Clone, Debug)]
pub(crate) struct Function {
    pub symbol: Symbol,
    pub params: Vec<Value>,
    /// The blocks in the order of output, the entry first. A block that is not listed is dead.
    pub layout: Vec<Block>,
    pub slots: Table<Slot, SlotData>,
    pub insts: Table<Inst, InstData>,
    values: Table<Value, ValueData>,
    blocks: Table<Block, BlockData>,
    operands: Vec<Value>,
    targets: Vec<Block>,
    words: Vec<u64>,
    constants: FxHashMap<ValueData, Value>,
    has_forwards: bool,
}

/// Values.
impl Function {
    pub fn new(symbol: Symbol) -> Self {
        Self {
            symbol,
            params: Vec::new(),
            layout: Vec::new(),
            slots: Table::default(),
            insts: Table::default(),
            values: Table::default(),
            blocks: Table::default(),
            operands: Vec::new(),
            targets: Vec::new(),
            words: Vec::new(),
            constants: FxHashMap::default(),
            has_forwards: false,
        }
    }

    /// Makes room for about this many more instructions.
    pub fn reserve(&mut self, insts: usize) {
        self.insts.reserve(insts);
        self.values.reserve(insts + insts / 4);
        self.operands.reserve(2 * insts);
    }

    pub fn value_count(&self) -> usize {
        self.values.len()
    }

    #[inline]
    pub fn ty(&self, value: Value) -> Type {
        self.values[value].ty
    }

    /// Gives a result or a parameter another type, in place.
    pub fn set_type(&mut self, value: Value, ty: Type) {
        self.values[value].ty = ty;
    }

    /// What stands for `value` after all replacements.
    #[inline]
    pub fn resolve(&self, mut value: Value) -> Value {
        while let Def::Forward(next) = self.values[value].def {
            value = next;
        }
        value
    }

    /// Never [`Def::Forward`].
    #[inline]
    pub fn def(&self, value: Value) -> Def {
        self.values[self.resolve(value)].def
    }

    /// The instruction that defines `value`, if one does.
    #[inline]
    pub fn producer(&self, value: Value) -> Option<Inst> {
        if let Def::Inst(inst) = self.def(value) { Some(inst) } else { None }
    }

    /// The bits of a scalar constant of at most 64 bits.
    #[inline]
    pub fn bits(&self, value: Value) -> Option<u64> {
        if let Def::Bits(bits) = self.def(value) { Some(bits) } else { None }
    }

    /// The same, sign-extended.
    #[inline]
    pub fn signed(&self, value: Value) -> Option<i64> {
        let bits = self.bits(value)?;
        let spare = 64 - self.ty(value).bits();
        Some((bits << spare) as i64 >> spare)
    }

    /// The symbol of which `value` is the very address, as the callee of a direct call is.
    #[inline]
    pub fn symbol_at(&self, value: Value) -> Option<Symbol> {
        if let Def::Address(Base::Symbol(symbol), 0) = self.def(value) { Some(symbol) } else { None }
    }

    /// The symbols whose addresses have been constants of this function, perhaps with repeats.
    pub fn symbols(&self) -> impl Iterator<Item = Symbol> {
        self.values.iter().filter_map(|value| match value.def {
            Def::Address(Base::Symbol(symbol), _) => Some(symbol),
            _ => None,
        })
    }

    /// Renumbers all of [`symbols`](Self::symbols), and the function's own.
    pub fn map_symbols(&mut self, map: impl Fn(Symbol) -> Symbol) {
        self.symbol = map(self.symbol);
        self.constants.retain(|data, _| !matches!(data.def, Def::Address(Base::Symbol(_), _)));
        for value in self.values.keys() {
            if let Def::Address(Base::Symbol(symbol), _) = &mut self.values[value].def {
                *symbol = map(*symbol);
                self.constants.insert(self.values[value], value);
            }
        }
    }

    pub fn add_param(&mut self, ty: Type) -> Value {
        let value = self.values.push(ValueData { def: Def::Param(self.params.len() as u32), ty });
        self.params.push(value);
        value
    }

    /// A value to use now and [`replace`](Self::replace) later. Until then it is undefined.
    pub fn placeholder(&mut self, ty: Type) -> Value {
        self.values.push(ValueData { def: Def::Undef, ty })
    }

    /// Equal constants are one value, wide and compound ones apart.
    pub fn constant(&mut self, ty: Type, def: Def) -> Value {
        let data = ValueData { def, ty };
        *self.constants.entry(data).or_insert_with(|| self.values.push(data))
    }

    /// The scalar whose low bits these are; one wider than 64 bits extends them by zeros.
    pub fn int(&mut self, ty: Type, bits: u64) -> Value {
        match ty.bits() {
            width @ ..=64 => self.constant(ty, Def::Bits(bits & u64::MAX >> (64 - width))),
            _ => self.wide(ty, &[bits]),
        }
    }

    /// A scalar of any width from its words, the least significant first; missing words are zero.
    pub fn wide(&mut self, ty: Type, words: &[u64]) -> Value {
        if ty.bits() <= 64 {
            return self.int(ty, words.first().copied().unwrap_or(0));
        }
        let (start, len) = (self.words.len(), ty.bits().div_ceil(64));
        self.words.extend(words.iter().copied().chain(std::iter::repeat(0)).take(len as usize));
        self.words[start + len as usize - 1] &= u64::MAX >> (len * 64 - ty.bits());
        self.values.push(ValueData { def: Def::Wide(List { start: start as u32, len }), ty })
    }

    pub fn zero(&mut self, ty: Type) -> Value {
        if ty.is_aggregate() || ty.is_vector() { self.constant(ty, Def::Zero) } else { self.int(ty, 0) }
    }

    pub fn undef(&mut self, ty: Type) -> Value {
        self.constant(ty, Def::Undef)
    }

    pub fn address(&mut self, ty: Type, base: Base, offset: i64) -> Value {
        self.constant(ty, Def::Address(base, offset))
    }

    pub fn compound(&mut self, ty: Type, members: &[Value]) -> Value {
        let def = Def::Compound(List::append(&mut self.operands, members));
        self.values.push(ValueData { def, ty })
    }

    /// Lets `change` edit the base and offset of every address constant, which keep their values.
    pub fn edit_addresses(&mut self, mut change: impl FnMut(&mut Base, &mut i64)) {
        self.constants.retain(|data, _| !matches!(data.def, Def::Address(..)));
        for value in self.values.keys() {
            if let Def::Address(base, offset) = &mut self.values[value].def {
                change(base, offset);
                self.constants.entry(self.values[value]).or_insert(value);
            }
        }
    }

    /// The words of a [`Def::Wide`].
    pub fn words(&self, list: List) -> &[u64] {
        &self.words[list.range()]
    }

    /// The members of a [`Def::Compound`].
    pub fn members(&self, list: List) -> &[Value] {
        &self.operands[list.range()]
    }

    /// Makes every use of `old`, a result, a parameter or a placeholder, a use of `new`.
    ///
    /// [`arg`](Self::arg) and [`def`](Self::def) see that at once, [`args`](Self::args) after [`settle`](Self::settle).
    pub fn replace(&mut self, old: Value, new: Value) {
        let new = self.resolve(new);
        if old != new {
            self.values[old].def = Def::Forward(new);
            self.has_forwards = true;
        }
    }

    /// Writes all replacements into the operand lists. Every pass leaves its function settled.
    pub fn settle(&mut self) {
        if !std::mem::take(&mut self.has_forwards) {
            return;
        }
        for index in 0..self.operands.len() {
            let mut value = self.operands[index];
            let end = self.resolve(value);
            self.operands[index] = end;
            // Shortening the chain keeps a long run of replacements linear.
            while let Def::Forward(next) = self.values[value].def {
                self.values[value].def = Def::Forward(end);
                value = next;
            }
        }
    }
}

/// Instructions.
impl Function {
    /// An instruction that is in no block yet, with at most 65,535 results.
    pub fn create(&mut self, op: Op, args: &[Value], results: &[Type], origin: Origin) -> Inst {
        let inst = self.insts.push(InstData {
            op,
            flags: Flags::NONE,
            origin,
            result_count: results.len() as u16,
            first_result: self.values.len() as u32,
            args: List::append(&mut self.operands, args),
            first_target: 0,
            block: None,
            prev: None,
            next: None,
        });
        self.values.extend(results.iter().map(|&ty| ValueData { def: Def::Inst(inst), ty }));
        inst
    }

    #[inline]
    pub fn op(&self, inst: Inst) -> Op {
        self.insts[inst].op
    }

    #[inline]
    pub fn flags(&self, inst: Inst) -> Flags {
        self.insts[inst].flags
    }

    #[inline]
    pub fn pos(&self, inst: Inst) -> Pos {
        self.insts[inst].origin.pos
    }

    #[inline]
    pub fn arg(&self, inst: Inst, index: usize) -> Value {
        self.resolve(self.args(inst)[index])
    }

    /// The operands as they were written: see [`replace`](Self::replace).
    #[inline]
    pub fn args(&self, inst: Inst) -> &[Value] {
        &self.operands[self.insts[inst].args.range()]
    }

    #[inline]
    pub fn args_mut(&mut self, inst: Inst) -> &mut [Value] {
        &mut self.operands[self.insts[inst].args.range()]
    }

    /// Writes the replacements so far into one instruction's operands.
    #[inline]
    pub fn settle_args(&mut self, inst: Inst) {
        if self.has_forwards {
            for index in self.insts[inst].args.range() {
                self.operands[index] = self.resolve(self.operands[index]);
            }
        }
    }

    /// A phi or a switch whose number of operands changes needs [`set_targets`](Self::set_targets) too.
    pub fn set_args(&mut self, inst: Inst, args: &[Value]) {
        let list = &mut self.insts[inst].args;
        if args.len() <= list.len as usize {
            list.len = args.len() as u32;
            self.operands[list.range()].copy_from_slice(args);
        } else {
            *list = List::append(&mut self.operands, args);
        }
    }

    /// The first result, of an instruction that has one.
    #[inline]
    pub fn result(&self, inst: Inst) -> Value {
        debug_assert!(self.insts[inst].result_count > 0);
        Value::new(self.insts[inst].first_result as usize)
    }

    #[inline]
    pub fn results(&self, inst: Inst) -> impl DoubleEndedIterator<Item = Value> + ExactSizeIterator + Clone + use<> {
        let data = &self.insts[inst];
        let first = data.first_result as usize;
        (first..first + usize::from(data.result_count)).map(Value::new)
    }

    #[inline]
    fn target_list(&self, inst: Inst) -> List {
        let data = &self.insts[inst];
        let len = match data.op {
            Op::Jump => 1,
            Op::Branch => 2,
            Op::JumpTable(len) => len,
            Op::Switch | Op::Phi => data.args.len,
            _ => 0,
        };
        List { start: data.first_target, len }
    }

    /// Where a terminator goes, or where the operands of a phi come from.
    #[inline]
    pub fn targets(&self, inst: Inst) -> &[Block] {
        &self.targets[self.target_list(inst).range()]
    }

    pub fn targets_mut(&mut self, inst: Inst) -> &mut [Block] {
        let list = self.target_list(inst);
        &mut self.targets[list.range()]
    }

    pub fn set_targets(&mut self, inst: Inst, targets: &[Block]) {
        self.insts[inst].first_target = List::append(&mut self.targets, targets).start;
    }
}

/// Blocks, and the order of instructions in them.
impl Function {
    /// An empty block, which the caller puts in [`layout`](Self::layout).
    pub fn add_block(&mut self) -> Block {
        self.blocks.push(BlockData::default())
    }

    /// The bound of all block ids, dead ones included.
    pub fn block_count(&self) -> usize {
        self.blocks.len()
    }

    pub fn entry(&self) -> Block {
        self.layout[0]
    }

    #[inline]
    pub fn first(&self, block: Block) -> Option<Inst> {
        self.blocks[block].first
    }

    /// The terminator, in a finished block.
    #[inline]
    pub fn last(&self, block: Block) -> Option<Inst> {
        self.blocks[block].last
    }

    #[inline]
    pub fn next(&self, inst: Inst) -> Option<Inst> {
        self.insts[inst].next
    }

    #[inline]
    pub fn prev(&self, inst: Inst) -> Option<Inst> {
        self.insts[inst].prev
    }

    #[inline]
    pub fn block_of(&self, inst: Inst) -> Option<Block> {
        self.insts[inst].block
    }

    pub fn insts_of(&self, block: Block) -> impl Iterator<Item = Inst> {
        std::iter::successors(self.first(block), |&inst| self.next(inst))
    }

    pub fn phis(&self, block: Block) -> impl Iterator<Item = Inst> {
        self.insts_of(block).take_while(|&inst| self.op(inst) == Op::Phi)
    }

    /// Every instruction, in the order of the layout.
    pub fn all_insts(&self) -> impl Iterator<Item = Inst> {
        self.layout.iter().flat_map(|&block| self.insts_of(block))
    }

    /// With repeats, where two edges lead to one block.
    #[inline]
    pub fn successors(&self, block: Block) -> &[Block] {
        self.last(block).map_or(&[], |terminator| self.targets(terminator))
    }

    /// Links `inst` into `block`, before an instruction or else at the end.
    pub fn insert(&mut self, inst: Inst, block: Block, before: Option<Inst>) {
        let prev = match before {
            Some(next) => self.insts[next].prev.replace(inst),
            None => self.blocks[block].last.replace(inst),
        };
        match prev {
            Some(prev) => self.insts[prev].next = Some(inst),
            None => self.blocks[block].first = Some(inst),
        }
        let data = &mut self.insts[inst];
        (data.block, data.prev, data.next) = (Some(block), prev, before);
    }

    /// Unlinks `inst`. It keeps its own links, so a walk that stands on it can go on.
    pub fn remove(&mut self, inst: Inst) {
        let data = &mut self.insts[inst];
        let (Some(block), prev, next) = (data.block.take(), data.prev, data.next) else { return };
        match prev {
            Some(prev) => self.insts[prev].next = next,
            None => self.blocks[block].first = next,
        }
        match next {
            Some(next) => self.insts[next].prev = prev,
            None => self.blocks[block].last = prev,
        }
    }

    /// Removes an instruction with one result, whose uses take `value` instead.
    pub fn replace_inst(&mut self, inst: Inst, value: Value) {
        self.replace(self.result(inst), value);
        self.remove(inst);
    }
}
