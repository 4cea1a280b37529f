//! Predecessors, reverse postorder and dominators of the blocks that the entry reaches.
//!
//! Both structures keep their buffers from one function to the next, and neither recurses.

use crate::{Block, Function, List, Table};

const UNREACHED: u32 = u32::MAX;

#[derive(Default)]
pub struct Cfg {
    /// The reachable blocks, each before its successors but for back edges.
    pub order: Vec<Block>,
    nodes: Table<Block, Node>,
    /// The reachable blocks as the search first met them, each with its parent's place in this list.
    preorder: Vec<(Block, u32)>,
    preds: Vec<Block>,
    stack: Vec<Visit>,
}

#[derive(Clone, Copy)]
struct Node {
    rank: u32,
    /// In the function's pool of targets.
    successors: List,
    preds: List,
}

/// A block that the search has entered.
#[derive(Clone, Copy)]
struct Visit {
    block: Block,
    place: u32,
    /// The successors that are still to be tried.
    rest: List,
}

impl Cfg {
    pub fn compute(&mut self, func: &Function) {
        self.search(func);
        let (nodes, mut total) = (&mut self.nodes, 0);
        for (rank, &block) in (0..).zip(&self.order) {
            let node = &mut nodes[block];
            (node.rank, node.preds, total) = (rank, List { start: total, len: 0 }, total + node.preds.len);
        }
        self.preds.resize(total as usize, func.entry());
        for &block in &self.order {
            for &next in func.listed_targets(nodes[block].successors) {
                let preds = &mut nodes[next].preds;
                let end = preds.range().end;
                if preds.len == 0 || self.preds[end - 1] != block {
                    self.preds[end] = block;
                    preds.len += 1;
                }
            }
        }
    }

    /// Also counts the edges into each block.
    fn search(&mut self, func: &Function) {
        let none = List::default();
        self.nodes.reset(func.block_count(), Node { rank: UNREACHED, successors: none, preds: none });
        self.order.clear();
        self.order.reserve(func.layout.len());
        self.preorder.clear();
        self.preorder.reserve(func.layout.len());
        let mut visit = self.enter(func, func.entry(), 0);
        loop {
            // The last successor is searched first, so that the first comes first in the order.
            while let Some(&next) = func.listed_targets(visit.rest).last() {
                visit.rest.len -= 1;
                self.nodes[next].preds.len += 1;
                if !self.is_reachable(next) {
                    self.stack.push(visit);
                    visit = self.enter(func, next, visit.place);
                }
            }
            self.order.push(visit.block);
            let Some(parent) = self.stack.pop() else { break };
            visit = parent;
        }
        self.order.reverse();
    }

    #[inline(always)]
    fn enter(&mut self, func: &Function, block: Block, parent: u32) -> Visit {
        let successors = func.last(block).map(|terminator| func.target_list(terminator)).unwrap_or_default();
        let node = &mut self.nodes[block];
        (node.rank, node.successors) = (0, successors);
        self.preorder.push((block, parent));
        Visit { block, place: self.preorder.len() as u32 - 1, rest: successors }
    }

    /// The bound of all block ids, when it was computed.
    pub fn block_count(&self) -> usize {
        self.nodes.len()
    }

    #[inline]
    pub fn is_reachable(&self, block: Block) -> bool {
        self.rank(block) != UNREACHED
    }

    /// The place of a reachable block in [`order`](Self::order).
    #[inline]
    pub fn rank(&self, block: Block) -> u32 {
        self.nodes[block].rank
    }

    /// The distinct reachable predecessors, by rank.
    #[inline]
    pub fn preds(&self, block: Block) -> &[Block] {
        &self.preds[self.nodes[block].preds.range()]
    }

    /// Whether an edge leads back to a block: it heads a loop, or is one entry of a cycle that has several.
    #[inline]
    pub fn begins_cycle(&self, block: Block) -> bool {
        self.preds(block).last().is_some_and(|&pred| self.rank(pred) >= self.rank(block))
    }

    /// A block, then its predecessor if it has only one, and so on.
    #[inline]
    pub fn line_above(&self, block: Block) -> impl Iterator<Item = Block> {
        std::iter::successors(Some(block), |&it| if let [only] = *self.preds(it) { Some(only) } else { None })
    }

    /// An edge, then the edge into its source if there is only one, and so on.
    #[inline]
    pub fn edges_above(&self, from: Block, to: Block) -> impl Iterator<Item = (Block, Block)> {
        self.line_above(from).scan(to, |below, block| Some((block, std::mem::replace(below, block))))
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
pub struct Dominators {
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
        self.tree.reset(cfg.nodes.len(), TreeNode::default());
        self.preorder.clone_from(&cfg.order);
        if let [only] = *cfg.order {
            self.tree[only].size = 1;
            return;
        }
        self.places.resize(cfg.nodes.len(), 0);
        self.vertices.clear();
        self.vertices.reserve(cfg.order.len());
        for (place, &(block, parent)) in (0..).zip(&cfg.preorder) {
            self.places[block] = place;
            self.vertices.push(Vertex { ancestor: parent, label: place, semi: place, idom: parent });
        }
        for place in (1..self.vertices.len()).rev() {
            let (block, parent) = cfg.preorder[place];
            self.vertices[place].semi = match cfg.preds(block) {
                [_] => parent,
                preds => {
                    preds.iter().fold(parent, |semi, &it| semi.min(self.least_semi(self.places[it], place as u32)))
                }
            };
        }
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
    #[inline]
    pub fn parent(&self, block: Block) -> Option<Block> {
        self.tree[block].parent
    }

    /// Whether every path to the reachable block `below` passes `above`, which may be the same block.
    #[inline]
    pub fn dominates(&self, above: Block, below: Block) -> bool {
        let above = self.tree[above];
        self.tree[below].enter.wrapping_sub(above.enter) < above.size
    }
}
