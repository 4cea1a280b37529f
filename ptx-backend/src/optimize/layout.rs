//! Orders the blocks so that each follows its predecessors and a loop's blocks stand together.
//!
//! Front ends often write a loop's exit before its body, and ptxas finds reconvergence points better when it is not.

use std::collections::BinaryHeap;

use ptx_ir::{Block, Function, Table};

use super::flow::Flow;

#[derive(Default)]
pub(crate) struct Scratch {
    /// The header of the innermost loop around a block; for a header, around its loop.
    headers: Table<Block, Option<Block>>,
    /// The header of the outermost loop found so far around a block.
    outermost: Table<Block, Option<Block>>,
    /// For each block its depth in loops, and how many edges into it come from blocks that are yet to be placed.
    states: Table<Block, (u32, u32)>,
    pending: Vec<Block>,
    ready: BinaryHeap<(u32, u32, Block)>,
}

pub(crate) fn run(func: &mut Function, flow: &Flow, scratch: &mut Scratch) {
    let cfg = &flow.cfg;
    let is_forward = |from: Block, to: Block| cfg.rank(from) < cfg.rank(to);
    if cfg.order.iter().all(|&block| cfg.preds(block).last().is_none_or(|&pred| is_forward(pred, block))) {
        return func.layout.clone_from(&cfg.order);
    }
    scratch.find_depths(func, flow);
    for &block in &cfg.order {
        func.successors(block)
            .iter()
            .filter(|&&next| is_forward(block, next))
            .for_each(|&next| scratch.states[next].1 += 1);
    }
    // The deepest block goes first, and among those the one that became ready last.
    let mut arrivals = 0;
    scratch.ready.push((0, 0, func.entry()));
    func.layout.clear();
    while let Some((_, _, block)) = scratch.ready.pop() {
        func.layout.push(block);
        for &next in func.successors(block).iter().rev().filter(|&&next| is_forward(block, next)) {
            let (depth, waiting) = &mut scratch.states[next];
            (*waiting, arrivals) = (*waiting - 1, arrivals + 1);
            scratch.ready.extend((*waiting == 0).then_some((*depth, arrivals, next)));
        }
    }
}

impl Scratch {
    /// Inner loops are found first, and then stand for all their blocks.
    fn find_depths(&mut self, func: &Function, flow: &Flow) {
        self.headers.reset(func.block_count(), None);
        self.outermost.reset(func.block_count(), None);
        self.states.reset(func.block_count(), (0, 0));
        for &header in flow.cfg.order.iter().rev() {
            self.pending.extend(flow.cfg.preds(header).iter().filter(|&&pred| flow.dominators.dominates(header, pred)));
            self.states[header].0 = u32::from(!self.pending.is_empty());
            while let Some(mut block) = self.pending.pop() {
                while let Some(outer) = self.outermost[block] {
                    self.outermost[block] = self.outermost[outer].or(Some(outer));
                    block = outer;
                }
                if block != header {
                    (self.headers[block], self.outermost[block]) = (Some(header), Some(header));
                    self.pending.extend(flow.cfg.preds(block));
                }
            }
        }
        for &block in &flow.cfg.order {
            self.states[block].0 += self.headers[block].map_or(0, |header| self.states[header].0);
        }
    }
}
