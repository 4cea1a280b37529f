//! Leaves SSA: the phis that a block feeds become one parallel copy before its branch.
//!
//! No edge is split, so a copy also runs when the branch goes another way. That is harmless unless the edge goes
//! back, where the phi's old value may still be needed after the loop. Such a phi gets a second register, which the
//! predecessors write and its own block copies.

use super::Context;
use crate::ir::{Block, Def, Inst, Op, Table, Value};
use crate::machine::{Bank, Operand, Reg};

#[derive(Default)]
pub(super) struct Phis {
    /// The predecessor, the register to write and the value, by predecessor.
    edges: Vec<(Block, Reg, Value)>,
    /// The phis that have a second register, by phi.
    inboxes: Vec<(Inst, Reg)>,
    copies: Vec<(Reg, Operand)>,
    /// During a parallel copy: how many pending copies read a register, and which one writes it.
    states: Table<Reg, (u32, Option<u32>)>,
    ready: Vec<u32>,
}

impl Context<'_> {
    pub(super) fn plan_phis(&mut self) {
        self.scratch.phis.edges.clear();
        self.scratch.phis.inboxes.clear();
        for rank in 0..self.scratch.cfg.order.len() {
            let (cfg, block) = (&self.scratch.cfg, self.scratch.cfg.order[rank]);
            let may_leave = |&pred: &Block| cfg.rank(pred) >= rank as u32 && self.func.successors(pred).len() > 1;
            let needs_inbox = cfg.preds(block).iter().any(may_leave);
            let mut next = self.func.first(block);
            while let Some(phi) = next.filter(|&inst| self.func.op(inst) == Op::Phi) {
                next = self.func.next(phi);
                self.plan_phi(phi, needs_inbox);
            }
        }
        self.scratch.phis.edges.sort_by_key(|&(pred, ..)| pred);
        self.scratch.phis.inboxes.sort_unstable();
    }

    fn plan_phi(&mut self, phi: Inst, needs_inbox: bool) {
        let result = self.func.result(phi);
        if self.scratch.use_counts[result] == 0 {
            return;
        }
        let mut reg = self.reg(result);
        if needs_inbox {
            reg = self.out.regs.push(self.out.regs[reg]);
            self.scratch.phis.inboxes.push((phi, reg));
        }
        let incoming = self.func.targets(phi).iter().zip(self.func.args(phi));
        let defined = incoming.filter(|&(_, &value)| self.func.def(value) != Def::Undef);
        self.scratch.phis.edges.extend(defined.map(|(&pred, &value)| (pred, reg, value)));
    }

    pub(super) fn select_phi(&mut self, phi: Inst) {
        let inboxes = &self.scratch.phis.inboxes;
        if let Ok(index) = inboxes.binary_search_by_key(&phi, |&(phi, _)| phi) {
            let (inbox, reg) = (inboxes[index].1, self.reg(self.func.result(phi)));
            self.copy(reg, Operand::Use(inbox));
        }
    }

    /// Writes the phis of the current block's successors.
    pub(super) fn feed_phis(&mut self) {
        let edges = &self.scratch.phis.edges;
        let first = edges.partition_point(|&(pred, ..)| pred < self.block);
        let count = edges[first..].iter().take_while(|&&(pred, ..)| pred == self.block).count();
        self.scratch.phis.copies.clear();
        for index in first..first + count {
            let (_, reg, value) = self.scratch.phis.edges[index];
            let source = self.source(value);
            self.scratch.phis.copies.extend((source != Operand::Use(reg)).then_some((reg, source)));
        }
        match self.scratch.phis.copies[..] {
            [] => {}
            [(reg, source)] => self.copy(reg, source),
            _ => self.sequence_copies(),
        }
    }

    /// Makes each copy once nothing more reads its destination, and breaks what cycles remain with a new register.
    fn sequence_copies(&mut self) {
        let mut phis = std::mem::take(&mut self.scratch.phis);
        let Phis { copies, states, ready, .. } = &mut phis;
        states.resize(self.out.regs.len(), (0, None));
        for (index, &(reg, source)) in (0..).zip(copies.iter()) {
            states[reg].1 = Some(index);
            if let Operand::Use(read) = source {
                states[read].0 += 1;
            }
        }
        ready.extend((0..copies.len() as u32).rev().filter(|&index| states[copies[index as usize].0].0 == 0));
        for index in 0..=copies.len() {
            while let Some(next) = ready.pop() {
                let (reg, source) = copies[next as usize];
                self.copy(reg, source);
                states[reg].1 = None;
                if let Operand::Use(read) = source {
                    states[read].0 -= 1;
                    ready.extend(states[read].1.filter(|_| states[read].0 == 0));
                }
            }
            if let Some((reg, Operand::Use(read))) = copies.get_mut(index)
                && states[*reg].1.is_some()
            {
                let saved = self.out.regs.push(self.out.regs[*read]);
                states.push((1, None));
                self.copy(saved, Operand::Use(*read));
                states[*read].0 -= 1;
                ready.extend(states[*read].1);
                *read = saved;
            }
        }
        self.scratch.phis = phis;
    }

    pub(super) fn copy(&mut self, reg: Reg, source: Operand) {
        let bank: Bank = self.out.regs[reg];
        self.push(bank.move_opcode(), &[Operand::Def(reg), source]);
    }
}
