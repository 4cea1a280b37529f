//! Where cells need phis: at those of the iterated dominance frontiers of their writes that a read can see.
//!
//! Following each cell through the blocks in which it is live would be quadratic. Instead each read looks up the write
//! or the candidate that dominates it most closely, and a candidate that is found reads in its predecessors in turn.

use ptx_ir::{Block, Function, Table};

use super::cells::Cell;
use super::{Flow, with_key};

#[derive(Default)]
pub(super) struct Placer {
    /// The last block that was seen to touch each cell, and whether it has written it.
    last_seen: Table<Cell, Option<(Block, bool)>>,
    writes: Vec<(Cell, Block)>,
    /// Only those that come before any write in their block.
    reads: Vec<(Cell, Block)>,
    /// Each block with each member of its frontier, sorted.
    frontiers: Vec<(Block, Block)>,
    blocks: Table<Block, BlockState>,
    /// The blocks that write the cell at hand, or are candidates for its phis.
    sites: Vec<Block>,
    /// From each place in the preorder of the dominator tree on, the nearest site that dominates.
    nearest: Vec<(u32, Option<Block>)>,
    pending: Vec<Block>,
    phis: Vec<(Block, Cell)>,
}

/// Each mark is the cell that left it, so none needs clearing.
#[derive(Clone, Copy, Default)]
struct BlockState {
    /// The blocks that it dominates are `first..=last` in the preorder.
    first: u32,
    last: u32,
    writes: Option<Cell>,
    is_candidate: Option<Cell>,
    has_phi: Option<Cell>,
}

impl Placer {
    /// After this, the accesses are noted block by block.
    pub fn reset(&mut self, cells: usize) {
        self.last_seen.reset(cells, None);
        self.writes.clear();
        self.reads.clear();
        self.phis.clear();
    }

    pub fn read(&mut self, cell: Cell, block: Block) {
        if self.last_seen[cell].is_none_or(|(last, _)| last != block) {
            self.last_seen[cell] = Some((block, false));
            self.reads.push((cell, block));
        }
    }

    pub fn write(&mut self, cell: Cell, block: Block) {
        if self.last_seen[cell].replace((block, true)) != Some((block, true)) {
            self.writes.push((cell, block));
        }
    }

    pub fn place(&mut self, func: &Function, flow: &Flow) -> &[(Block, Cell)] {
        if self.reads.is_empty() {
            return &self.phis;
        }
        self.reads.sort_unstable();
        self.writes.sort_unstable();
        self.number_blocks(func, flow);
        self.find_frontiers(func, flow);
        let reads = std::mem::take(&mut self.reads);
        for own in reads.chunk_by(|a, b| a.0 == b.0) {
            let cell = own[0].0;
            if self.find_candidates(cell) {
                self.order_sites();
                self.keep_visible(flow, cell, own);
            }
        }
        self.reads = reads;
        &self.phis
    }

    fn number_blocks(&mut self, func: &Function, flow: &Flow) {
        self.blocks.reset(func.block_count(), BlockState::default());
        for (place, &block) in flow.dominators.preorder.iter().enumerate().rev() {
            let state = &mut self.blocks[block];
            (state.first, state.last) = (place as u32, state.last.max(place as u32));
            if let (last, Some(parent)) = (state.last, flow.dominators.parent(block)) {
                self.blocks[parent].last = self.blocks[parent].last.max(last);
            }
        }
    }

    fn find_frontiers(&mut self, func: &Function, flow: &Flow) {
        self.frontiers.clear();
        let mut last_join: Table<Block, Option<Block>> = Table::filled(func.block_count(), None);
        for &join in flow.cfg.order.iter().filter(|&&block| flow.cfg.preds(block).len() > 1) {
            for &pred in flow.cfg.preds(join) {
                let mut runner = Some(pred);
                while let Some(block) =
                    runner.filter(|&block| runner != flow.dominators.parent(join) && last_join[block] != Some(join))
                {
                    last_join[block] = Some(join);
                    self.frontiers.push((block, join));
                    runner = flow.dominators.parent(block);
                }
            }
        }
        self.frontiers.sort_unstable();
    }

    /// Lists the sites, and says whether any is a candidate.
    fn find_candidates(&mut self, cell: Cell) -> bool {
        self.sites.clear();
        for &(_, block) in with_key(&self.writes, |it| it.0, cell) {
            self.blocks[block].writes = Some(cell);
            self.sites.push(block);
        }
        let mut found = false;
        let mut done = 0;
        while let Some(&site) = self.sites.get(done) {
            done += 1;
            for &(_, join) in with_key(&self.frontiers, |it| it.0, site) {
                let state = &mut self.blocks[join];
                found = true;
                if state.is_candidate.replace(cell) != Some(cell) && state.writes != Some(cell) {
                    self.sites.push(join);
                }
            }
        }
        found
    }

    fn order_sites(&mut self) {
        let Self { sites, nearest, blocks, pending: open, .. } = self;
        sites.sort_by_cached_key(|&site| blocks[site].first as usize);
        nearest.clear();
        nearest.push((0, None));
        for site in sites.iter().copied().map(Some).chain([None]) {
            let first = site.map_or(u32::MAX, |site| blocks[site].first);
            while let Some(closed) = open.pop_if(|above| blocks[*above].last < first) {
                nearest.push((blocks[closed].last + 1, open.last().copied()));
            }
            nearest.push((first, site));
            open.extend(site);
        }
    }

    /// The candidate whose phi gives a cell its value at the end of a block, if one does.
    fn source_after(&self, cell: Cell, block: Block) -> Option<Block> {
        let place = self.blocks[block].first;
        let (_, site) = self.nearest[self.nearest.partition_point(|&(start, _)| start <= place) - 1];
        site.filter(|&site| self.blocks[site].writes != Some(cell))
    }

    fn keep_visible(&mut self, flow: &Flow, cell: Cell, reads: &[(Cell, Block)]) {
        for &(_, block) in reads {
            let source = match flow.dominators.parent(block) {
                _ if self.blocks[block].is_candidate == Some(cell) => Some(block),
                parent => parent.and_then(|parent| self.source_after(cell, parent)),
            };
            self.pending.extend(source);
        }
        while let Some(join) = self.pending.pop() {
            if self.blocks[join].has_phi.replace(cell) != Some(cell) {
                self.phis.push((join, cell));
                for &pred in flow.cfg.preds(join) {
                    self.pending.extend(self.source_after(cell, pred));
                }
            }
        }
    }
}
