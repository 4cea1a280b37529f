//! Leaves SSA. Each phi gets an inbox: a register that its predecessors write last and its own block reads first.
//!
//! All the values are read before any phi is written, so the copies act in parallel, and no edge needs a block of
//! its own. [`coalesce`](super::coalesce) then removes most of them.

use super::Context;
use crate::ir::{Block, Def, Inst, Value};
use crate::machine::{Bank, Operand, Reg};

#[derive(Default)]
pub(super) struct Phis {
    /// The predecessor, the inbox and the value, by predecessor.
    edges: Vec<(Block, Reg, Value)>,
    /// By phi.
    inboxes: Vec<(Inst, Reg)>,
}

impl Context<'_> {
    /// The inboxes are the function's first registers; this gives their number.
    pub(super) fn plan_phis(&mut self) -> usize {
        let (func, scratch) = (&*self.func, &mut *self.scratch);
        let Phis { edges, inboxes } = &mut scratch.phis;
        edges.clear();
        inboxes.clear();
        for phi in self
            .cfg
            .order
            .iter()
            .flat_map(|&block| func.phis(block))
            .filter(|&phi| scratch.use_counts[func.result(phi)] > 0)
        {
            let inbox = self.out.regs.push(Bank::of(func.ty(func.result(phi))));
            inboxes.push((phi, inbox));
            let incoming =
                func.targets(phi).iter().zip(func.args(phi)).filter(|&(_, &value)| func.def(value) != Def::Undef);
            edges.extend(incoming.map(|(&pred, &value)| (pred, inbox, value)));
        }
        edges.sort_by_key(|&(pred, ..)| pred);
        inboxes.sort_unstable();
        inboxes.len()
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
