//! The natural loops of a function, and how they nest. A cycle with several entries is no loop.

use crate::{Block, Cfg, Dominators, Entity, Function, Table, entity};

entity!(
    /// An inner loop has a lower number than any around it.
    Loop
);

#[derive(Clone, Copy)]
struct LoopData {
    header: Block,
    parent: Option<Loop>,
    /// The outermost loop found so far around it, perhaps itself.
    outermost: Loop,
    has_inner: bool,
    depth: u32,
    /// Its blocks are `start..end` of the order.
    start: u32,
    end: u32,
}

#[derive(Default)]
pub struct Loops {
    loops: Table<Loop, LoopData>,
    /// For each block its innermost loop, and its place in the order. Empty if there is no loop.
    homes: Table<Block, (Option<Loop>, u32)>,
    /// Each block before its successors but for back edges, with those of a loop together.
    order: Vec<Block>,
    pending: Vec<Block>,
}

impl Loops {
    pub fn compute(&mut self, cfg: &Cfg, dominators: &Dominators) {
        self.loops.clear();
        self.homes.clear();
        for &header in cfg.order.iter().rev() {
            let later = cfg.preds(header).iter().rev().take_while(|&&pred| cfg.rank(pred) >= cfg.rank(header));
            self.pending.extend(later.filter(|&&pred| dominators.dominates(header, pred)));
            if !self.pending.is_empty() {
                self.homes.resize(cfg.block_count(), (None, 0));
                self.collect(cfg, header);
            }
        }
        if !self.is_empty() {
            self.arrange(cfg);
        }
    }

    /// Walks back from the latches. An inner loop stands for all its blocks, and `end` counts them for now.
    fn collect(&mut self, cfg: &Cfg, header: Block) {
        let this = Loop::new(self.loops.len());
        self.loops.push(LoopData {
            header,
            parent: None,
            outermost: this,
            has_inner: false,
            depth: 1,
            start: 0,
            end: 1,
        });
        self.homes[header].0 = Some(this);
        while let Some(block) = self.pending.pop() {
            match self.homes[block].0.map(|inner| self.outermost(inner)) {
                Some(known) if known == this => {}
                Some(inner) => {
                    (self.loops[inner].parent, self.loops[inner].outermost) = (Some(this), this);
                    self.loops[this].has_inner = true;
                    self.loops[this].end += self.loops[inner].end;
                    self.pending.extend(cfg.preds(self.loops[inner].header));
                }
                None => {
                    self.homes[block].0 = Some(this);
                    self.loops[this].end += 1;
                    self.pending.extend(cfg.preds(block));
                }
            }
        }
    }

    fn outermost(&mut self, mut inner: Loop) -> Loop {
        while let outer = self.loops[inner].outermost
            && outer != inner
        {
            self.loops[inner].outermost = self.loops[outer].outermost;
            inner = outer;
        }
        inner
    }

    /// Each header claims room for its loop, and `end` is then where the next block of that loop goes.
    fn arrange(&mut self, cfg: &Cfg) {
        self.order.clone_from(&cfg.order);
        let mut next_outside = 0;
        for &block in &cfg.order {
            let home = self.homes[block].0;
            if let Some(own) = home.filter(|&own| self.loops[own].header == block) {
                let LoopData { parent, end: size, .. } = self.loops[own];
                let depth = parent.map_or(1, |parent| self.loops[parent].depth + 1);
                let next = parent.map_or(&mut next_outside, |parent| &mut self.loops[parent].end);
                let start = std::mem::replace(next, *next + size);
                self.loops[own] = LoopData { depth, start, end: start, ..self.loops[own] };
            }
            let next = home.map_or(&mut next_outside, |own| &mut self.loops[own].end);
            self.homes[block].1 = std::mem::replace(next, *next + 1);
            self.order[self.homes[block].1 as usize] = block;
        }
    }

    pub fn is_empty(&self) -> bool {
        self.loops.is_empty()
    }

    pub fn len(&self) -> usize {
        self.loops.len()
    }

    /// Inner loops first.
    pub fn all(&self) -> impl DoubleEndedIterator<Item = Loop> + use<> {
        self.loops.keys()
    }

    pub fn header(&self, of: Loop) -> Block {
        self.loops[of].header
    }

    pub fn parent(&self, of: Loop) -> Option<Loop> {
        self.loops[of].parent
    }

    pub fn is_innermost(&self, of: Loop) -> bool {
        !self.loops[of].has_inner
    }

    /// The header first, and each block before its successors but for back edges.
    pub fn blocks(&self, of: Loop) -> &[Block] {
        &self.order[self.loops[of].start as usize..self.loops[of].end as usize]
    }

    /// The innermost loop around a block; `None` too for a block that is newer than the analysis.
    #[inline]
    pub fn around(&self, block: Block) -> Option<Loop> {
        self.homes.get(block)?.0
    }

    /// In how many loops a block lies.
    pub fn depth(&self, block: Block) -> u32 {
        self.around(block).map_or(0, |inner| self.loops[inner].depth)
    }

    pub fn is_header(&self, block: Block) -> bool {
        self.around(block).is_some_and(|inner| self.header(inner) == block)
    }

    #[inline]
    pub fn contains(&self, outer: Loop, block: Block) -> bool {
        let LoopData { start, end, .. } = self.loops[outer];
        self.homes.get(block).is_some_and(|&(home, place)| home.is_some() && (start..end).contains(&place))
    }

    /// The blocks that go back to the header.
    pub fn latches<'l>(&'l self, cfg: &'l Cfg, of: Loop) -> impl Iterator<Item = Block> + Clone {
        cfg.preds(self.header(of)).iter().copied().filter(move |&pred| self.contains(of, pred))
    }

    /// The block before the loop and its latch, if it has one of each.
    pub fn entry_and_latch(&self, cfg: &Cfg, of: Loop) -> Option<(Block, Block)> {
        let &[entry, latch] = cfg.preds(self.header(of)) else { return None };
        Some((entry, latch))
    }

    /// Whether a block may leave the loop.
    pub fn exits(&self, func: &Function, of: Loop, block: Block) -> bool {
        func.successors(block).iter().any(|&next| !self.contains(of, next))
    }
}
