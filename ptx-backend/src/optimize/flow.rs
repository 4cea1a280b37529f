//! Keeps the control-flow graph tidy, and its analyses from being computed twice.

use ptx_ir::shorthand::remove_dead_edges;
use ptx_ir::{Block, Cfg, Dominators, Function, Inst, Loops, Op, Table};

/// The analyses of the function at hand. The driver calls [`tidy`](Self::tidy) when a pass has changed an edge.
#[derive(Default)]
pub(crate) struct Flow {
    pub cfg: Cfg,
    pub dominators: Dominators,
    pub loops: Loops,
    merged_into: Table<Block, Option<Block>>,
}

impl Flow {
    /// Drops unreachable blocks and the operands of phis whose edge is gone, and joins blocks that follow each other.
    pub fn tidy(&mut self, func: &mut Function) {
        self.cfg.compute(func);
        remove_dead_edges(func, &self.cfg);
        if self.join_blocks(func) {
            self.cfg.compute(func);
        }
        func.settle();
        self.dominators.compute(&self.cfg);
        self.loops.compute(&self.cfg, &self.dominators);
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
            func.layout.retain(|&block| self.merged_into[block].is_none());
            rename_predecessors(func, &self.merged_into);
        }
        changed
    }
}

/// Whether a block never ends, as one that panics.
pub(super) fn is_dead_end(func: &Function, block: Block) -> bool {
    func.last(block).is_some_and(|it| func.op(it) == Op::Unreachable)
}

/// Moves all of `next`, which has one predecessor, to the end of `block`.
fn append(func: &mut Function, block: Block, next: Block) {
    while let Some(inst) = func.first(next) {
        if func.is_phi(inst) { func.replace_inst(inst, func.arg(inst, 0)) } else { func.move_rest(inst, block) }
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
