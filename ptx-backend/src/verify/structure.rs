//! The checks that hold between all passes, whatever the types: links, terminators, phis and dominance.

use crate::fault::{Pos, Result, bail};
use crate::ir::{Block, Cfg, Dominators, Function, Inst, Table, Value};

/// Keeps its buffers from one function to the next.
#[derive(Default)]
pub(crate) struct Structure {
    cfg: Cfg,
    dominators: Dominators,
    in_layout: Table<Block, bool>,
    /// The edges out of unreachable blocks, which `cfg` leaves out, as sorted pairs of target and source.
    dead_edges: Vec<(Block, Block)>,
    /// For each block, the last block of which it was marked a predecessor, and the last phi that named it.
    marks: Table<Block, (Option<Block>, Option<Inst>)>,
    visited: Table<Inst, bool>,
}

impl Structure {
    /// `pos` is that of the function, for faults that no instruction has. `also` sees each instruction that passes.
    pub fn check(&mut self, func: &Function, pos: Pos, mut also: impl FnMut(Inst) -> Result<()>) -> Result<()> {
        self.check_layout(func, pos)?;
        self.cfg.compute(func);
        self.dominators.compute(&self.cfg);
        self.dead_edges.clear();
        for &block in func.layout.iter().filter(|&&block| !self.cfg.is_reachable(block)) {
            self.dead_edges.extend(func.successors(block).iter().map(|&next| (next, block)));
        }
        self.dead_edges.sort_unstable();
        self.dead_edges.dedup();
        self.marks.reset(func.block_count(), (None, None));
        self.visited.reset(func.insts.len(), false);
        for &block in &func.layout {
            self.check_phis(func, block)?;
            self.check_block(func, block, &mut also)?;
        }
        Ok(())
    }

    /// What must hold before the graph can be walked.
    fn check_layout(&mut self, func: &Function, pos: Pos) -> Result<()> {
        if func.layout.is_empty() {
            bail!(pos, "this function has no blocks");
        }
        self.in_layout.reset(func.block_count(), false);
        for &block in &func.layout {
            if std::mem::replace(&mut self.in_layout[block], true) {
                bail!(pos, "a block stands twice in this function");
            }
        }
        for &block in &func.layout {
            let Some(last) = func.last(block) else { bail!(pos, "this function has an empty block") };
            if !func.op(last).is_terminator() {
                bail!(func.pos(last), "a block must end with `br`, `switch`, `ret` or `unreachable`");
            }
            for &target in func.targets(last) {
                if self.in_layout.get(target) != Some(&true) {
                    bail!(func.pos(last), "this branches to a block that is not in the function");
                }
                if target == func.entry() {
                    bail!(func.pos(last), "nothing may branch to the entry block");
                }
            }
        }
        Ok(())
    }

    fn check_phis(&mut self, func: &Function, block: Block) -> Result<()> {
        if func.phis(block).next().is_none() {
            return Ok(());
        }
        let dead = &self.dead_edges[self.dead_edges.partition_point(|edge| edge.0 < block)..];
        let dead = dead.iter().take_while(|edge| edge.0 == block).map(|edge| &edge.1);
        let mut count = 0;
        for &pred in self.cfg.preds(block).iter().chain(dead) {
            self.marks[pred].0 = Some(block);
            count += 1;
        }
        for phi in func.phis(block) {
            for (&pred, &value) in func.targets(phi).iter().zip(func.args(phi)) {
                if self.marks.get(pred).is_none_or(|mark| mark.0 != Some(block)) {
                    bail!(func.pos(phi), "this `phi` has a value for a block that does not branch here");
                }
                if self.marks[pred].1.replace(phi) == Some(phi) {
                    bail!(func.pos(phi), "this `phi` has two values for one predecessor");
                }
                if self.cfg.is_reachable(pred) && !self.reaches(func, value, pred, |_| true) {
                    bail!(
                        func.pos(phi),
                        "this `phi` takes a value that is not defined on every path to its predecessor"
                    );
                }
            }
            if func.args(phi).len() < count || block == func.entry() {
                bail!(
                    func.pos(phi),
                    "this `phi` needs a value for each block that branches here, and there are {count}"
                );
            }
        }
        Ok(())
    }

    fn check_block(&mut self, func: &Function, block: Block, also: &mut impl FnMut(Inst) -> Result<()>) -> Result<()> {
        let (reachable, mut previous) = (self.cfg.is_reachable(block), None);
        for inst in func.insts_of(block) {
            let (pos, is_last) = (func.pos(inst), func.next(inst).is_none());
            // No input can break the links; only a pass can.
            debug_assert!(func.block_of(inst) == Some(block) && func.prev(inst) == previous);
            debug_assert_eq!(is_last, func.last(block) == Some(inst));
            if !is_last && func.op(inst).is_terminator() {
                bail!(pos, "this ends its block, but more instructions follow");
            }
            if func.is_phi(inst) {
                if previous.is_some_and(|previous| !func.is_phi(previous)) {
                    bail!(pos, "a `phi` must come before all other instructions of its block");
                }
            } else if reachable
                && !func.args(inst).iter().all(|&arg| self.reaches(func, arg, block, |it| self.visited[it]))
            {
                bail!(pos, "this uses a value that is not defined on every path that leads here");
            }
            also(inst)?;
            self.visited[inst] = true;
            previous = Some(inst);
        }
        Ok(())
    }

    /// Whether `value` is available in a reachable block. `is_earlier` decides for a definition in that same block.
    #[inline]
    fn reaches(&self, func: &Function, value: Value, block: Block, is_earlier: impl Fn(Inst) -> bool) -> bool {
        let Some(inst) = func.producer(value) else { return true };
        func.block_of(inst)
            .is_some_and(|home| if home == block { is_earlier(inst) } else { self.dominators.dominates(home, block) })
    }
}
