//! Leaves SSA. Each phi gets an inbox: a register that its predecessors write last and its own block reads first.
//!
//! All the values are read before any phi is written, so the copies act in parallel, and no edge needs a block of
//! its own. [`coalesce`](super::coalesce) then removes most of them.
//!
//! Only at the head of a loop can a phi still be live where its inbox is written. Any other phi lives in its inbox,
//! and a value that a predecessor computes for it alone is computed there at once.

use ptx_ir::{Block, Def, Entity, Inst, Op, Value};

use super::Context;
use crate::machine::{Bank, Operand, Reg};

#[derive(Default)]
pub(super) struct Phis {
    /// The predecessor, the inbox and the value, by predecessor.
    edges: Vec<(Block, Reg, Value)>,
    /// Those of phis at the heads of loops, by phi.
    looping: Vec<(Inst, Reg)>,
    pub inboxes: Inboxes,
}

/// The inboxes are neighbours among the function's registers.
#[derive(Default)]
pub(super) struct Inboxes {
    first: usize,
    homes: Vec<Option<Block>>,
}

impl Inboxes {
    /// For an inbox, the block of the phi that lives in it, if one does.
    #[inline]
    pub fn home(&self, reg: Reg) -> Option<Option<Block>> {
        self.homes.get(reg.index().wrapping_sub(self.first)).copied()
    }
}

/// A phi and a bitcast may share another's register, and assembly may read its result too.
fn writes_result_once(op: Op) -> bool {
    !matches!(op, Op::Phi | Op::Bitcast | Op::Freeze | Op::Asm(..))
}

impl Context<'_> {
    pub(super) fn plan_phis(&mut self) {
        let (func, cfg, scratch) = (&*self.func, self.cfg, &mut *self.scratch);
        let Phis { edges, looping, inboxes: Inboxes { first, homes } } = &mut scratch.phis;
        edges.clear();
        looping.clear();
        homes.clear();
        *first = self.out.regs.len();
        for &block in &cfg.order {
            for phi in func.phis(block) {
                if scratch.values[func.result(phi)].uses == 0 {
                    continue;
                }
                let inbox = self.out.regs.push(Bank::of(func.ty(func.result(phi))));
                let heads_loop = cfg.begins_cycle(block);
                homes.push((!heads_loop).then_some(block));
                if heads_loop {
                    looping.push((phi, inbox));
                } else {
                    scratch.values[func.result(phi)].move_into(inbox);
                }
                for (&pred, &value) in func.targets(phi).iter().zip(func.args(phi)) {
                    match func.def(value) {
                        Def::Undef => {}
                        Def::Inst(inst)
                            if !heads_loop
                                && scratch.values[value].uses == 1
                                && func.block_of(inst) == Some(pred)
                                && writes_result_once(func.op(inst)) =>
                        {
                            scratch.values[value].move_into(inbox)
                        }
                        _ => edges.push((pred, inbox, value)),
                    }
                }
            }
        }
        edges.sort_by_cached_key(|&(pred, inbox, _)| (pred.index(), inbox.index()));
        looping.sort_unstable();
    }

    #[inline(never)]
    pub(super) fn select_phi(&mut self, phi: Inst) {
        let inboxes = &self.scratch.phis.looping;
        if let Ok(index) = inboxes.binary_search_by_key(&phi, |&(phi, _)| phi) {
            let (inbox, reg) = (inboxes[index].1, self.reg(self.func.result(phi)));
            self.copy(reg, Operand::Use(inbox));
        }
    }

    /// Fills the inboxes of the current block's successors.
    pub(super) fn feed_phis(&mut self) {
        let mut index = self.scratch.phis.edges.partition_point(|&(pred, ..)| pred < self.block);
        while let Some(&(_, inbox, value)) = self.scratch.phis.edges.get(index).filter(|edge| edge.0 == self.block) {
            let source = self.source(value);
            self.copy(inbox, source);
            index += 1;
        }
    }

    pub(super) fn copy(&mut self, reg: Reg, source: Operand) {
        self.push(self.out.regs[reg].move_opcode(), &[Operand::Def(reg), source]);
    }
}
