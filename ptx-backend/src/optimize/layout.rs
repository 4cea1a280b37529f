//! Orders the blocks so that each follows its predecessors and a loop's blocks stand together.
//!
//! Front ends often write a loop's exit before its body, and ptxas finds reconvergence points better when it is not.

use std::collections::BinaryHeap;

use ptx_ir::{Block, Function, Table};

use super::Changes;
use super::flow::Flow;

#[derive(Default)]
pub(crate) struct Scratch {
    /// For each block, how many edges into it come from blocks that are yet to be placed.
    waiting: Table<Block, u32>,
    ready: BinaryHeap<(u32, u32, Block)>,
}

pub(crate) fn run(func: &mut Function, flow: &Flow, scratch: &mut Scratch) -> Changes {
    let cfg = &flow.cfg;
    let is_forward = |from: Block, to: Block| cfg.rank(from) < cfg.rank(to);
    if cfg.order.iter().all(|&block| cfg.preds(block).last().is_none_or(|&pred| is_forward(pred, block))) {
        func.layout.clone_from(&cfg.order);
        return Changes::ORDER;
    }
    scratch.waiting.reset(func.block_count(), 0);
    for &block in &cfg.order {
        func.successors(block)
            .iter()
            .filter(|&&next| is_forward(block, next))
            .for_each(|&next| scratch.waiting[next] += 1);
    }
    // The deepest block goes first, and among those the one that became ready last.
    let mut arrivals = 0;
    scratch.ready.push((0, 0, func.entry()));
    func.layout.clear();
    while let Some((_, _, block)) = scratch.ready.pop() {
        func.layout.push(block);
        for &next in func.successors(block).iter().rev().filter(|&&next| is_forward(block, next)) {
            let waiting = &mut scratch.waiting[next];
            (*waiting, arrivals) = (*waiting - 1, arrivals + 1);
            scratch.ready.extend((*waiting == 0).then_some((flow.loops.depth(next), arrivals, next)));
        }
    }
    Changes::ORDER
}
