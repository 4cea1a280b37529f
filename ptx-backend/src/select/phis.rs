//! Leaves SSA. Each phi gets an inbox: a register that its predecessors write last and its own block reads first.
//!
//! All the values are read before any phi is written, so the copies act in parallel, and no edge needs a block of
//! its own. [`coalesce`](super::coalesce) then removes most of them.
//!
//! Only at the head of a loop can a phi still be live where its inbox is written. Any other phi lives in its inbox,
//! and a value that a predecessor computes for it alone is computed there at once.

use super::Context;
use crate::ir::{Block, Def, Inst, Op, Table, Value};
use crate::machine::{Bank, Operand, Reg};

#[derive(Default)]
pub(super) struct Phis {
    /// The predecessor, the inbox and the value, by predecessor.
    edges: Vec<(Block, Reg, Value)>,
    /// Those of phis at the heads of loops, by phi.
    inboxes: Vec<(Inst, Reg)>,
    /// The inboxes are the function's first registers. For each, the block of the phi that lives in it, if one does.
    pub homes: Table<Reg, Option<Block>>,
}

/// A phi and a bitcast may share another's register, and assembly may read its result too.
fn writes_result_once(op: Op) -> bool {
    !matches!(op, Op::Phi | Op::Bitcast | Op::Freeze | Op::Asm(_))
}

impl Context<'_> {
    pub(super) fn plan_phis(&mut self) {
        let (func, cfg, scratch) = (&*self.func, self.cfg, &mut *self.scratch);
        let Phis { edges, inboxes, homes } = &mut scratch.phis;
        edges.clear();
        inboxes.clear();
        homes.clear();
        for &block in &cfg.order {
            for phi in func.phis(block).filter(|&phi| scratch.use_counts[func.result(phi)] > 0) {
                let inbox = self.out.regs.push(Bank::of(func.ty(func.result(phi))));
                let heads_loop = cfg.preds(block).last().is_some_and(|&pred| cfg.rank(pred) >= cfg.rank(block));
                homes.push((!heads_loop).then_some(block));
                if heads_loop {
                    inboxes.push((phi, inbox));
                } else {
                    scratch.regs[func.result(phi)] = Some(inbox);
                }
                for (&pred, &value) in func.targets(phi).iter().zip(func.args(phi)) {
                    match func.def(value) {
                        Def::Undef => {}
                        Def::Inst(inst)
                            if !heads_loop
                                && scratch.use_counts[value] == 1
                                && func.block_of(inst) == Some(pred)
                                && writes_result_once(func.op(inst)) =>
                        {
                            scratch.regs[value] = Some(inbox)
                        }
                        _ => edges.push((pred, inbox, value)),
                    }
                }
            }
        }
        edges.sort_unstable_by_key(|&(pred, inbox, _)| (pred, inbox));
        inboxes.sort_unstable();
    }

    pub(super) fn select_phi(&mut self, phi: Inst) {
        let inboxes = &self.scratch.phis.inboxes;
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
