//! A function's body: blocks of linked instructions over pooled operands.

mod blocks;
mod constants;
mod values;

use constants::Constants;

use super::{Align, Def, Entity, Flags, Line, List, Op, Symbol, Table, Type, Value, ValueData, entity};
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
    /// How many values there were when the function was last simplified.
    pub simplified_values: usize,
    values: Table<Value, ValueData>,
    blocks: Table<Block, BlockData>,
    operands: Vec<Value>,
    targets: Vec<Block>,
    words: Vec<u64>,
    constants: Constants,
    has_forwards: bool,
}

impl Function {
    pub fn new(symbol: Symbol) -> Self {
        Self {
            symbol,
            params: Vec::new(),
            layout: Vec::new(),
            slots: Table::default(),
            insts: Table::default(),
            simplified_values: 0,
            values: Table::default(),
            blocks: Table::default(),
            operands: Vec::new(),
            targets: Vec::new(),
            words: Vec::new(),
            constants: Constants::default(),
            has_forwards: false,
        }
    }

    /// The function without its blocks and values.
    pub fn into_frame(self) -> Self {
        Self { slots: self.slots, ..Self::new(self.symbol) }
    }

    /// Makes room for about this many more instructions, and for those that the passes will add.
    pub fn reserve(&mut self, insts: usize) {
        self.constants.reserve(&self.values, (insts / 4 + 4).min(256));
        let insts = insts + insts / 8 + 2 * self.params.len() + 3;
        self.insts.reserve(insts);
        self.values.reserve(insts + insts / 4 + 4);
        self.operands.reserve(2 * insts);
    }

    /// An instruction that is in no block yet, with at most 65,535 results.
    #[inline(always)]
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
        for &ty in results {
            self.values.push(ValueData { def: Def::Inst(inst), ty });
        }
        inst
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
