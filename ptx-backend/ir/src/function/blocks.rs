//! Blocks, and the order of instructions in them.

use super::{Block, BlockData, Function, Inst};
use crate::{Op, OpKind, Table, Value};

/// A walk in the order of the layout that holds no borrow, so what it has found may be changed or removed.
#[derive(Default)]
pub struct Walk {
    next_block: usize,
    next: Option<Inst>,
}

impl Walk {
    /// The next instruction whose operation is `wanted`.
    #[inline]
    pub fn find(&mut self, func: &Function, wanted: impl Fn(Op) -> bool) -> Option<Inst> {
        loop {
            while let Some(inst) = self.next {
                self.next = func.next(inst);
                if wanted(func.op(inst)) {
                    return Some(inst);
                }
            }
            self.next = func.first(*func.layout.get(self.next_block)?);
            self.next_block += 1;
        }
    }
}

impl Function {
    /// An empty block, which the caller puts in [`layout`](Self::layout).
    pub fn add_block(&mut self) -> Block {
        self.blocks.push(BlockData::default())
    }

    /// The bound of all block ids, dead ones included.
    pub fn block_count(&self) -> usize {
        self.blocks.len()
    }

    #[inline]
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

    #[inline]
    pub fn insts_of(&self, block: Block) -> impl Iterator<Item = Inst> {
        std::iter::successors(self.first(block), |&inst| self.next(inst))
    }

    #[inline]
    pub fn insts_backwards(&self, block: Block) -> impl Iterator<Item = Inst> {
        std::iter::successors(self.last(block), |&inst| self.prev(inst))
    }

    #[inline]
    pub fn phis(&self, block: Block) -> impl Iterator<Item = Inst> {
        self.insts_of(block).take_while(|&inst| self.is_phi(inst))
    }

    /// The first instruction of a block that is not a phi.
    pub fn after_phis(&self, block: Block) -> Option<Inst> {
        self.insts_of(block).find(|&inst| !self.is_phi(inst))
    }

    /// The same for a caller that asks once for each phi: the search goes on from where the last one stopped.
    pub fn seek_after_phis(&mut self, block: Block) -> Option<Inst> {
        let known = self.blocks[block].late_phi.filter(|&it| self.block_of(it) == Some(block) && self.is_phi(it));
        let mut rest = std::iter::successors(known.or(self.first(block)), |&inst| self.next(inst));
        let found = rest.find(|&inst| !self.is_phi(inst))?;
        self.blocks[block].late_phi = self.prev(found);
        Some(found)
    }

    /// Every instruction, in the order of the layout.
    pub fn all_insts(&self) -> impl Iterator<Item = Inst> {
        let mut walk = Walk::default();
        std::iter::from_fn(move || walk.find(self, |_| true))
    }

    /// The instructions of one kind, in the order of the layout. A function that never had one needs no walk.
    pub fn insts_of_kind(&self, kind: OpKind) -> impl Iterator<Item = Inst> {
        let mut walk = self.may_have(&[kind]).then(Walk::default);
        std::iter::from_fn(move || walk.as_mut()?.find(self, |op| op.kind() == kind))
    }

    /// Each operand of each instruction, as it was written.
    #[inline]
    pub fn for_each_operand(&self, mut visit: impl FnMut(Value)) {
        for &block in &self.layout {
            for inst in self.insts_of(block) {
                self.args(inst).iter().for_each(|&arg| visit(arg));
            }
        }
    }

    /// Up to 255 for each value.
    pub fn count_uses(&self, uses: &mut Table<Value, u8>) {
        uses.reset(self.value_count(), 0);
        self.for_each_operand(|arg| {
            let count = &mut uses[self.resolve(arg)];
            *count = count.saturating_add(1);
        });
    }

    /// With repeats, where two edges lead to one block.
    #[inline]
    pub fn successors(&self, block: Block) -> &[Block] {
        self.last(block).map_or(&[], |terminator| self.targets(terminator))
    }

    /// Links `inst` into `block`, before an instruction or else at the end.
    #[inline]
    pub fn insert(&mut self, inst: Inst, block: Block, before: Option<Inst>) {
        let prev = match before {
            Some(next) => self.insts[next].prev.replace(inst),
            None => self.blocks[block].last.replace(inst),
        };
        match prev {
            Some(prev) => self.insts[prev].next = Some(inst),
            None => self.blocks[block].first = Some(inst),
        }
        let data = self.insts[inst].edit();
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

    /// Moves `first` and all that follows it in its block to the end of another block.
    pub fn move_rest(&mut self, first: Inst, to: Block) {
        let (from, before) = (self.block_of(first).expect("the instruction is in a block"), self.prev(first));
        let last = std::mem::replace(&mut self.blocks[from].last, before);
        match before {
            Some(before) => self.insts[before].next = None,
            None => self.blocks[from].first = None,
        }
        self.insts[first].prev = std::mem::replace(&mut self.blocks[to].last, last);
        match self.prev(first) {
            Some(prev) => self.insts[prev].next = Some(first),
            None => self.blocks[to].first = Some(first),
        }
        let mut next = Some(first);
        while let Some(inst) = next {
            let data = &mut self.insts[inst];
            (data.block, next) = (Some(to), data.next);
        }
    }

    /// Removes an instruction with one result, whose uses take `value` instead.
    pub fn replace_inst(&mut self, inst: Inst, value: Value) {
        self.replace(self.result(inst), value);
        self.remove(inst);
    }
}
