//! Keeps the control-flow graph tidy, and its analyses from being computed twice.

use crate::ir::{Block, Cfg, Dominators, Function, Inst, Op, Table, Value};

/// The analyses of the function at hand, right from [`tidy`](Self::tidy) until a pass changes an edge.
#[derive(Default)]
pub(crate) struct Flow {
    pub cfg: Cfg,
    pub dominators: Dominators,
    merged_into: Table<Block, Option<Block>>,
    /// For each block, the last of its successors whose phis were pruned.
    feeds: Table<Block, Option<Block>>,
    values: Vec<Value>,
    preds: Vec<Block>,
}

impl Flow {
    /// Drops unreachable blocks and the operands of phis whose edge is gone, and joins blocks that follow each other.
    pub fn tidy(&mut self, func: &mut Function) {
        self.cfg.compute(func);
        self.prune_phis(func);
        if self.join_blocks(func) {
            self.cfg.compute(func);
        }
        func.layout.retain(|&block| self.cfg.is_reachable(block));
        func.settle();
        self.dominators.compute(&self.cfg);
    }

    fn prune_phis(&mut self, func: &mut Function) {
        self.feeds.reset(func.block_count(), None);
        for &block in &self.cfg.order {
            self.cfg.preds(block).iter().for_each(|&pred| self.feeds[pred] = Some(block));
            let mut next = func.first(block);
            while let Some(phi) = next.filter(|&inst| func.is_phi(inst)) {
                next = func.next(phi);
                if func.args(phi).len() != self.cfg.preds(block).len() {
                    self.values.clear();
                    self.preds.clear();
                    for (&value, &pred) in func
                        .args(phi)
                        .iter()
                        .zip(func.targets(phi))
                        .filter(|&(_, &pred)| self.feeds[pred] == Some(block))
                    {
                        self.values.push(value);
                        self.preds.push(pred);
                    }
                    func.set_args(phi, &self.values);
                    func.targets_mut(phi).copy_from_slice(&self.preds);
                }
            }
        }
    }

    fn join_blocks(&mut self, func: &mut Function) -> bool {
        self.merged_into.reset(func.block_count(), None);
        let mut changed = false;
        for &block in &self.cfg.order {
            while let Some(jump) = func.last(block).filter(|&inst| func.op(inst) == Op::Jump)
                && let next = func.targets(jump)[0]
                && self.cfg.preds(next).len() == 1
            {
                func.remove(jump);
                append(func, block, next);
                self.merged_into[next] = Some(block);
                changed = true;
            }
        }
        if changed {
            rename_predecessors(func, &self.merged_into);
        }
        changed
    }
}

/// Moves all of `next`, which has one predecessor, to the end of `block`.
fn append(func: &mut Function, block: Block, next: Block) {
    while let Some(inst) = func.first(next) {
        if func.is_phi(inst) {
            func.replace_inst(inst, func.arg(inst, 0));
        } else {
            func.remove(inst);
            func.insert(inst, block, None);
        }
    }
}

/// Tells every phi which blocks now end as its predecessors did.
pub(super) fn rename_predecessors(func: &mut Function, renamed: &Table<Block, Option<Block>>) {
    for index in 0..func.layout.len() {
        let mut next: Option<Inst> = func.first(func.layout[index]);
        while let Some(phi) = next.filter(|&inst| func.is_phi(inst)) {
            next = func.next(phi);
            func.targets_mut(phi)
                .iter_mut()
                .for_each(|pred| *pred = renamed.get(*pred).copied().flatten().unwrap_or(*pred));
        }
    }
}
