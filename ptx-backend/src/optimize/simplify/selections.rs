//! Selections whose choice the flow of control has made already.

use ptx_ir::{Block, Cursor, Function, Inst, Op, Value};
use smallvec::SmallVec;

use super::{Simplifier, Stage};
use crate::optimize::duplicate::incoming;
use crate::optimize::ranges::implied;

const MAX_EDGES_CHOSEN: usize = 4;
/// How far before a branch a selection is sought.
const MAX_BEFORE_BRANCH: usize = 6;

impl Simplifier<'_> {
    /// A selection by a flag that only says which edge was taken is a phi. Such is the value of an `Option`, or a default.
    pub(super) fn select_by_edge(&mut self, condition: Value, yes: Value, no: Value) -> Option<Value> {
        let (func, block) = (&*self.at, self.at.block);
        let own_phi =
            |value: Value| func.producer(value).filter(|&it| func.is_phi(it) && func.block_of(it) == Some(block));
        let flag = own_phi(condition).filter(|&it| func.args(it).len() <= MAX_EDGES_CHOSEN)?;
        if self.stage != Stage::Early || self.changed_edges || self.flow.loops.is_header(block) {
            return None;
        }
        let chosen = |(&bit, &pred): (&Value, &Block)| {
            let value = if func.bits(bit)? == 1 { yes } else { no };
            match own_phi(value) {
                Some(phi) => incoming(func, phi, pred),
                None => Some(value).filter(|&it| self.is_available_above(it, block)),
            }
        };
        let values: SmallVec<[Value; 4]> =
            func.args(flag).iter().zip(func.targets(flag)).map(chosen).collect::<Option<_>>()?;
        let (preds, ty, origin) =
            (SmallVec::<[Block; 4]>::from_slice(func.targets(flag)), func.ty(yes), self.at.origin);
        let phi = Cursor::at_start(self.at.func, block, origin).with_targets(Op::Phi, &values, &[ty], &preds);
        Some(self.at.result(phi))
    }

    /// Where a branch settles the selections just before it, what they choose is used behind it in their place.
    pub(super) fn take_chosen_arms(&mut self, block: Block) {
        let Some(branch) = self.at.last(block).filter(|&it| self.at.op(it) == Op::Branch) else { return };
        let (&[condition], &[yes, no]) = (self.at.args(branch), self.at.targets(branch)) else { return };
        for (target, outcome) in [(yes, true), (no, false)].into_iter().filter(|_| yes != no) {
            let arms = chosen_arms(&self.at, block, condition, outcome);
            if arms.is_empty() {
                continue;
            }
            for (user, index) in self.operands_behind(block, target) {
                if let Some(&(_, arm)) = arms.iter().find(|it| it.0 == self.at.resolve(self.at.arg(user, index))) {
                    self.at.args_mut(user)[index] = arm;
                    self.left_unused = true;
                }
            }
        }
    }

    /// The nearest operands that are used only if an edge is taken.
    fn operands_behind(&self, from: Block, to: Block) -> Vec<(Inst, usize)> {
        let (func, cfg) = (&*self.at, &self.flow.cfg);
        let of_phis = |from: Block, to: Block| {
            let phis = func.phis(to).take_while(move |_| cfg.preds(to).len() <= MAX_EDGES_CHOSEN);
            phis.filter_map(move |phi| Some((phi, func.targets(phi).iter().position(|&it| it == from)?)))
        };
        if cfg.preds(to) != [from] {
            return of_phis(from, to).collect();
        }
        let own = func.insts_of(to).flat_map(|inst| (0..func.args(inst).len()).map(move |index| (inst, index)));
        match *func.successors(to) {
            [next] => own.chain(of_phis(to, next)).collect(),
            _ => own.collect(),
        }
    }
}

/// The last selections of a block that an outcome of a condition settles, each with what it then gives.
fn chosen_arms(func: &Function, block: Block, condition: Value, outcome: bool) -> SmallVec<[(Value, Value); 4]> {
    let chosen = |select: Inst| {
        let holds = implied(func, condition, outcome, func.arg(select, 0))?;
        Some((func.result(select), func.arg(select, if holds { 1 } else { 2 })))
    };
    let selects = func.insts_backwards(block).take(MAX_BEFORE_BRANCH).filter(|&it| func.op(it) == Op::Select);
    selects.filter_map(chosen).collect()
}
