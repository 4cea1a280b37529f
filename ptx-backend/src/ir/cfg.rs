//! Predecessors, reverse postorder and dominators of the blocks that the entry reaches.
//!
//! Both structures keep their buffers from one function to the next, and neither recurses.

use super::{Block, Function, Table};

const UNREACHED: u32 = u32::MAX;

#[derive(Default)]
pub(crate) struct Cfg {
    /// The reachable blocks, each before its successors but for back edges.
    pub order: Vec<Block>,
    ranks: Table<Block, u32>,
    /// The reachable blocks as the search first met them, each with its parent's place in this list.
    preorder: Vec<(Block, u32)>,
    pred_ranges: Table<Block, (u32, u32)>,
    preds: Vec<Block>,
    stack: Vec<Visit>,
}

enum Visit {
    /// With the place of the block that leads to it.
    Enter(Block, u32),
    Leave(Block),
}

impl Cfg {
    pub fn compute(&mut self, func: &Function) {
        self.pred_ranges.reset(func.block_count(), (0, 0));
        self.search(func);
        let mut total = 0;
        for range in self.pred_ranges.iter_mut() {
            (*range, total) = ((total, total), total + range.1);
        }
        self.preds.clear();
        self.preds.resize(total as usize, func.entry());
        for &block in &self.order {
            for &next in func.successors(block) {
                let (start, end) = &mut self.pred_ranges[next];
                if start == end || self.preds[*end as usize - 1] != block {
                    self.preds[*end as usize] = block;
                    *end += 1;
                }
            }
        }
    }

    /// Also counts the edges into each block.
    fn search(&mut self, func: &Function) {
        self.order.clear();
        self.preorder.clear();
        self.ranks.reset(func.block_count(), UNREACHED);
        self.stack.push(Visit::Enter(func.entry(), 0));
        while let Some(visit) = self.stack.pop() {
            match visit {
                Visit::Leave(block) => self.order.push(block),
                Visit::Enter(block, parent) if self.ranks[block] == UNREACHED => {
                    let place = self.preorder.len() as u32;
                    self.ranks[block] = 0;
                    self.preorder.push((block, parent));
                    self.stack.push(Visit::Leave(block));
                    // The last successor is searched first, so that the first comes first in the order.
                    for &next in func.successors(block) {
                        self.pred_ranges[next].1 += 1;
                        self.stack.push(Visit::Enter(next, place));
                    }
                }
                Visit::Enter(..) => {}
            }
        }
        self.order.reverse();
        for (rank, &block) in self.order.iter().enumerate() {
            self.ranks[block] = rank as u32;
        }
    }

    pub fn is_reachable(&self, block: Block) -> bool {
        self.ranks[block] != UNREACHED
    }

    /// The place of a reachable block in [`order`](Self::order).
    pub fn rank(&self, block: Block) -> u32 {
        self.ranks[block]
    }

    /// The distinct reachable predecessors, by rank.
    pub fn preds(&self, block: Block) -> &[Block] {
        let (start, end) = self.pred_ranges[block];
        &self.preds[start as usize..end as usize]
    }
}

/// A block during the computation, which works on places in the preorder.
#[derive(Clone, Copy)]
struct Vertex {
    ancestor: u32,
    label: u32,
    semi: u32,
    idom: u32,
}

#[derive(Clone, Copy, Default)]
struct TreeNode {
    parent: Option<Block>,
    /// The subtree is the interval `enter..enter + size` of a walk of the tree.
    enter: u32,
    size: u32,
}

/// The dominator tree, by the semi-NCA algorithm, which stays fast on long chains where the iterative one does not.
#[derive(Default)]
pub(crate) struct Dominators {
    /// The reachable blocks as a walk of the tree meets them. Siblings are in reverse postorder, so in a reducible
    /// graph a block follows all its predecessors but those that it dominates.
    pub preorder: Vec<Block>,
    tree: Table<Block, TreeNode>,
    places: Table<Block, u32>,
    vertices: Vec<Vertex>,
    path: Vec<u32>,
}

impl Dominators {
    pub fn compute(&mut self, cfg: &Cfg) {
        self.places.reset(cfg.ranks.len(), 0);
        self.vertices.clear();
        for (place, &(block, parent)) in (0..).zip(&cfg.preorder) {
            self.places[block] = place;
            self.vertices.push(Vertex { ancestor: parent, label: place, semi: place, idom: parent });
        }
        for place in (1..self.vertices.len()).rev() {
            for &pred in cfg.preds(cfg.preorder[place].0) {
                let semi = self.least_semi(self.places[pred], place as u32);
                self.vertices[place].semi = self.vertices[place].semi.min(semi);
            }
        }
        self.tree.reset(cfg.ranks.len(), TreeNode::default());
        for place in 1..self.vertices.len() {
            let Vertex { mut idom, semi, .. } = self.vertices[place];
            while idom > semi {
                idom = self.vertices[idom as usize].idom;
            }
            self.vertices[place].idom = idom;
            self.tree[cfg.preorder[place].0].parent = Some(cfg.preorder[idom as usize].0);
        }
        self.number(cfg);
    }

    /// The least semidominator on the path from `place` up through the vertices after `current`.
    fn least_semi(&mut self, place: u32, current: u32) -> u32 {
        if place <= current {
            return place;
        }
        let mut top = place;
        while self.vertices[top as usize].ancestor > current {
            self.path.push(top);
            top = self.vertices[top as usize].ancestor;
        }
        while let Some(below) = self.path.pop() {
            let Vertex { ancestor, label, .. } = self.vertices[top as usize];
            let own = self.vertices[below as usize].label;
            if self.vertices[label as usize].semi < self.vertices[own as usize].semi {
                self.vertices[below as usize].label = label;
            }
            self.vertices[below as usize].ancestor = ancestor;
            top = below;
        }
        self.vertices[self.vertices[place as usize].label as usize].semi
    }

    fn number(&mut self, cfg: &Cfg) {
        for &block in cfg.order.iter().rev() {
            self.tree[block].size += 1;
            if let TreeNode { parent: Some(parent), size, .. } = self.tree[block] {
                self.tree[parent].size += size;
            }
        }
        self.preorder.clone_from(&cfg.order);
        // `places` now holds the next free number under each block.
        for &block in &cfg.order {
            if let Some(parent) = self.tree[block].parent {
                self.tree[block].enter = self.places[parent];
                self.places[parent] += self.tree[block].size;
            }
            self.places[block] = self.tree[block].enter + 1;
            self.preorder[self.tree[block].enter as usize] = block;
        }
    }

    /// The immediate dominator; `None` for the entry and for unreachable blocks.
    pub fn parent(&self, block: Block) -> Option<Block> {
        self.tree[block].parent
    }

    /// Whether every path to the reachable block `below` passes `above`, which may be the same block.
    pub fn dominates(&self, above: Block, below: Block) -> bool {
        let above = self.tree[above];
        self.tree[below].enter.wrapping_sub(above.enter) < above.size
    }
}
