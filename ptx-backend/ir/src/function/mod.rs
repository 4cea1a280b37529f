//! A function's body: blocks of linked instructions.

mod blocks;
mod constants;
mod operands;
mod values;

pub use blocks::Walk;
use constants::Constants;
use operands::Args;
use smallvec::SmallVec;

use super::{
    Align, Base, Def, Entity, Flags, Line, List, Op, OpKind, Space, Symbol, Table, Type, Value, ValueData, entity,
};
use crate::debug::{Home, SourceVariable};
use crate::fault::Pos;

entity!(Inst from 1);
entity!(Block);
entity!(
    /// A fixed piece of the stack frame.
    Slot
);

/// Where an instruction came from: in the IR, for errors, and in the front end's source, for line tables.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Origin {
    pub pos: Pos,
    pub line: Option<Line>,
}

#[derive(Clone, Debug)]
pub struct InstData {
    op: Op,
    pub flags: Flags,
    pub origin: Origin,
    /// For the simplifier, to tell what it has seen. It is 0 in a new instruction, and again after any change or move.
    pub stamp: u16,
    result_count: u16,
    first_result: Value,
    args: Args,
    first_target: u32,
    /// `None` once it is removed.
    block: Option<Block>,
    prev: Option<Inst>,
    next: Option<Inst>,
}

const _: () = assert!(size_of::<InstData>() == 64);

impl InstData {
    #[inline]
    fn new(op: Op, args: Args, first_result: Value, result_count: u16, origin: Origin) -> Self {
        let (block, prev, next) = (None, None, None);
        Self {
            op,
            flags: Flags::NONE,
            origin,
            stamp: 0,
            result_count,
            first_result,
            args,
            first_target: 0,
            block,
            prev,
            next,
        }
    }

    #[inline]
    pub fn op(&self) -> Op {
        self.op
    }

    #[inline]
    fn edit(&mut self) -> &mut Self {
        self.stamp = 0;
        self
    }
}

#[derive(Clone, Copy, Debug, Default)]
struct BlockData {
    first: Option<Inst>,
    last: Option<Inst>,
    /// Where the last search for the end of its phis stopped.
    late_phi: Option<Inst>,
}

#[derive(Clone, Copy, Debug)]
pub struct SlotData {
    pub size: u64,
    pub align: Align,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PointerFacts {
    /// Generic if it is not known.
    pub space: Space,
    /// Nothing writes the memory while the kernel runs.
    pub read_only: bool,
}

impl PointerFacts {
    /// What holds of either.
    pub fn meet(self, other: Self) -> Self {
        let space = if self.space == other.space { self.space } else { Space::GENERIC };
        Self { space, read_only: self.read_only && other.read_only }
    }
}

#[derive(Clone, Debug)]
pub struct Function {
    pub symbol: Symbol,
    pub params: Vec<Value>,
    /// The blocks in the order of output, the entry first. A block that is not listed is dead.
    pub layout: Vec<Block>,
    pub slots: Table<Slot, SlotData>,
    /// Constants that the optimiser has laid out. Each is aligned as any entry needs.
    pub tables: Vec<Vec<u8>>,
    pub insts: Table<Inst, InstData>,
    /// For `--explain`: what was done to the instruction that was read at each place.
    pub notes: Vec<(Pos, String)>,
    /// What all callers agree on, by the number of a declared parameter that is a generic pointer.
    pub pointer_params: Vec<(u32, PointerFacts)>,
    /// For a debugger. Only code that is not optimised has any.
    pub source_variables: Vec<SourceVariable>,
    values: Table<Value, ValueData>,
    blocks: Table<Block, BlockData>,
    operands: Vec<Value>,
    targets: Vec<Block>,
    words: Vec<u64>,
    constants: Constants,
    /// The constants that were made as addresses of symbols.
    symbol_addresses: SmallVec<[Value; 4]>,
    has_forwards: bool,
    /// Which kinds of operation any instruction has ever had.
    kinds: [bool; OpKind::COUNT],
}

impl Function {
    pub fn new(symbol: Symbol) -> Self {
        let mut func = Self {
            symbol,
            params: Vec::new(),
            layout: Vec::new(),
            slots: Table::default(),
            tables: Vec::new(),
            insts: Table::default(),
            source_variables: Vec::new(),
            notes: Vec::new(),
            pointer_params: Vec::new(),
            values: Table::default(),
            blocks: Table::default(),
            operands: Vec::new(),
            targets: Vec::new(),
            words: Vec::new(),
            constants: Constants::default(),
            symbol_addresses: SmallVec::new(),
            has_forwards: false,
            kinds: [false; _],
        };
        func.add_unused_entries();
        func
    }

    /// Those before the first id.
    fn add_unused_entries(&mut self) {
        let value = ValueData { def: Def::Undef, ty: Type::VOID };
        Vec::push(&mut self.values, value);
        let inst = InstData::new(Op::Unreachable, Args::new(&mut self.operands, &[]), Value::ANY, 0, Origin::default());
        Vec::push(&mut self.insts, inst);
    }

    /// The table with these bytes, which may be one of the last that it was given.
    pub fn table(&mut self, bytes: &[u8]) -> Base {
        const MAX_SEARCHED: usize = 32;
        let known = (0..self.tables.len()).rev().take(MAX_SEARCHED).find(|&it| self.tables[it] == bytes);
        let number = known.unwrap_or_else(|| {
            self.tables.push(bytes.to_vec());
            self.tables.len() - 1
        });
        Base::Table(number as u32)
    }

    pub fn pointer_param(&self, number: u32) -> PointerFacts {
        self.pointer_params.iter().find(|it| it.0 == number).map(|it| it.1).unwrap_or_default()
    }

    /// Makes it a new, empty function, which keeps the memory.
    pub fn clear(&mut self, symbol: Symbol) {
        // Naming every field makes rustc point here when one is added.
        let Self {
            symbol: own,
            params,
            layout,
            slots,
            tables,
            insts,
            notes,
            pointer_params,
            source_variables,
            values,
            blocks,
            operands,
            targets,
            words,
            constants,
            symbol_addresses,
            has_forwards,
            kinds,
        } = self;
        params.clear();
        layout.clear();
        slots.clear();
        tables.clear();
        insts.clear();
        notes.clear();
        pointer_params.clear();
        source_variables.clear();
        values.clear();
        blocks.clear();
        operands.clear();
        targets.clear();
        words.clear();
        constants.clear();
        symbol_addresses.clear();
        (*own, *has_forwards, *kinds) = (symbol, false, [false; _]);
        self.add_unused_entries();
    }

    /// Names by their slots the variables that have addresses in the frame.
    pub fn settle_source_variables(&mut self) {
        for index in 0..self.source_variables.len() {
            if let Home::Address(address) = self.source_variables[index].home
                && let Def::Address(crate::Base::Slot(slot), offset) = self.def(address)
            {
                self.source_variables[index].home = Home::Slot(slot, offset);
            }
        }
    }

    /// Makes room for about this many more instructions, and for those that the passes will add.
    pub fn reserve(&mut self, insts: usize) {
        self.constants.reserve(&self.values, (insts / 4 + 4).min(256));
        let insts = insts + insts / 8 + 2 * self.params.len() + 3;
        self.insts.reserve(insts);
        self.values.reserve(insts + insts / 4 + 4);
    }

    /// An instruction that is in no block yet, with at most 65,535 results.
    #[inline(always)]
    pub fn create(&mut self, op: Op, args: &[Value], results: &[Type], origin: Origin) -> Inst {
        self.kinds[op.kind() as usize] = true;
        let (args, first_result) = (Args::new(&mut self.operands, args), Value::new(self.values.len()));
        let inst = self.insts.push(InstData::new(op, args, first_result, results.len() as u16, origin));
        for &ty in results {
            self.values.push(ValueData { def: Def::Inst(inst), ty });
        }
        inst
    }

    /// A copy of an instruction with results of its own, which is in no block yet.
    pub fn duplicate(&mut self, inst: Inst) -> Inst {
        let (data, targets) = (self.insts[inst].clone(), self.target_list(inst));
        let (args, stamp) = (data.args.duplicate(&mut self.operands), 0);
        let (first_result, first_target) = (Value::new(self.values.len()), self.targets.len() as u32);
        if targets.len > 0 {
            self.targets.extend_from_within(targets.range());
        }
        let twin = self.insts.push(InstData {
            args,
            stamp,
            first_result,
            first_target,
            block: None,
            prev: None,
            next: None,
            ..data
        });
        for result in self.results(inst) {
            self.values.push(ValueData { def: Def::Inst(twin), ty: self.ty(result) });
        }
        twin
    }

    /// The same for an instruction of another function. Its operands and targets are still that function's.
    #[inline]
    pub fn import(&mut self, from: &Self, inst: Inst) -> Inst {
        let data = &from.insts[inst];
        self.kinds[data.op.kind() as usize] = true;
        let (first_result, first_target) = (Value::new(self.values.len()), self.targets.len() as u32);
        let (args, (block, prev, next)) = (Args::new(&mut self.operands, from.args(inst)), Default::default());
        let twin = self.insts.push(InstData { args, first_result, first_target, block, prev, next, stamp: 0, ..*data });
        from.results(inst).for_each(|it| _ = self.values.push(ValueData { def: Def::Inst(twin), ty: from.ty(it) }));
        from.targets(inst).iter().for_each(|&target| self.targets.push(target));
        twin
    }

    #[inline]
    pub fn is_phi(&self, inst: Inst) -> bool {
        matches!(self.insts[inst].op, Op::Phi)
    }

    #[inline]
    pub fn op(&self, inst: Inst) -> Op {
        self.insts[inst].op
    }

    #[inline]
    pub fn set_op(&mut self, inst: Inst, op: Op) {
        self.kinds[op.kind() as usize] = true;
        self.insts[inst].edit().op = op;
    }

    /// False only if no instruction is of these kinds, so that a pass for them can leave the function at once.
    #[inline]
    pub fn may_have(&self, kinds: &[OpKind]) -> bool {
        kinds.iter().any(|&kind| self.kinds[kind as usize])
    }

    /// For a pass that is about to remove all that are left of this kind.
    pub fn forget_kind(&mut self, kind: OpKind) {
        self.kinds[kind as usize] = false;
    }

    #[inline]
    pub fn flags(&self, inst: Inst) -> Flags {
        self.insts[inst].flags
    }

    #[inline]
    pub fn pos(&self, inst: Inst) -> Pos {
        self.insts[inst].origin.pos
    }

    /// The first result, of an instruction that has one.
    #[inline]
    pub fn result(&self, inst: Inst) -> Value {
        debug_assert!(self.insts[inst].result_count > 0);
        self.insts[inst].first_result
    }

    #[inline]
    pub fn first_result(&self, inst: Inst) -> Option<Value> {
        let data = &self.insts[inst];
        (data.result_count > 0).then_some(data.first_result)
    }

    /// The type of the first result; void if there is none.
    #[inline]
    pub fn result_type(&self, inst: Inst) -> Type {
        self.first_result(inst).map_or(Type::VOID, |result| self.ty(result))
    }

    /// Whether `test` holds for the type of any result.
    #[inline]
    pub fn has_result(&self, inst: Inst, test: impl Fn(Type) -> bool) -> bool {
        match self.insts[inst].result_count {
            1 => test(self.ty(self.result(inst))),
            _ => self.results(inst).any(|result| test(self.ty(result))),
        }
    }

    /// Whether `test` holds for the type of any operand.
    #[inline]
    pub fn has_operand(&self, inst: Inst, test: impl Fn(Type) -> bool) -> bool {
        self.any_arg(inst, |arg| test(self.ty(arg)))
    }

    /// Whether `test` holds for the type of any operand or result.
    #[inline]
    pub fn involves(&self, inst: Inst, test: impl Fn(Type) -> bool) -> bool {
        self.has_result(inst, &test) || self.has_operand(inst, &test)
    }

    /// Makes `value`, whose definition is going away, the result of an instruction that has none. Its uses stay as
    /// they are, which spares a [`settle`](Self::settle).
    pub fn adopt_result(&mut self, inst: Inst, value: Value) {
        debug_assert!(self.insts[inst].result_count == 0 && self.resolve(value) == value);
        (self.insts[inst].first_result, self.insts[inst].result_count) = (value, 1);
        self.values[value].def = Def::Inst(inst);
    }

    #[inline]
    pub fn results(&self, inst: Inst) -> impl DoubleEndedIterator<Item = Value> + ExactSizeIterator + Clone + use<> {
        let data = &self.insts[inst];
        let first = data.first_result.index();
        (first..first + usize::from(data.result_count)).map(Value::new)
    }

    #[inline]
    pub(super) fn target_list(&self, inst: Inst) -> List {
        let data = &self.insts[inst];
        let len = match data.op {
            Op::JumpTable(len) => len,
            Op::Switch | Op::Phi => data.args.len(),
            // Arithmetic, since which of these it is cannot be predicted.
            op => u32::from(matches!(op, Op::Jump)) + 2 * u32::from(matches!(op, Op::Branch)),
        };
        List { start: data.first_target, len }
    }

    /// Where a terminator goes, or where the operands of a phi come from.
    #[inline]
    pub fn targets(&self, inst: Inst) -> &[Block] {
        self.listed_targets(self.target_list(inst))
    }

    #[inline]
    pub(super) fn listed_targets(&self, list: List) -> &[Block] {
        &self.targets[list.range()]
    }

    pub fn targets_mut(&mut self, inst: Inst) -> &mut [Block] {
        let list = self.target_list(inst);
        &mut self.targets[list.range()]
    }

    /// Drops the operands of a phi that come from other blocks than those to `keep`.
    pub fn retain_edges(&mut self, phi: Inst, keep: impl Fn(Block) -> bool) {
        let sources = self.target_list(phi).range();
        let (args, mut kept) = (&mut self.insts[phi].edit().args, 0);
        let (values, sources) = (args.get_mut(&mut self.operands), &mut self.targets[sources]);
        for index in 0..values.len() {
            (values[kept], sources[kept]) = (values[index], sources[index]);
            kept += usize::from(keep(sources[kept]));
        }
        args.keep(&self.operands, 0..kept);
    }

    /// Where a branch, a switch or a jump table goes for this value of its operand.
    pub fn target_for(&self, terminator: Inst, bits: u64) -> Block {
        let targets = self.targets(terminator);
        let index = match self.op(terminator) {
            Op::Branch => usize::from(bits == 0),
            Op::Switch => self.args(terminator)[1..]
                .iter()
                .position(|&case| self.bits(case) == Some(bits))
                .map_or(0, |case| case + 1),
            _ => bits as usize,
        };
        *targets.get(index).unwrap_or(&targets[0])
    }

    /// Makes the terminator of a block a jump, with the same hint. Phis are not told of the edges that go.
    pub fn jump_instead(&mut self, block: Block, target: Block) {
        let terminator = self.last(block).expect("a block ends in a terminator");
        self.set_op(terminator, Op::Jump);
        self.set_args(terminator, &[]);
        self.set_targets(terminator, &[target]);
    }
}
