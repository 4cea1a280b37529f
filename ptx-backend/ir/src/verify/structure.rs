//! The checks that hold between all passes, whatever the types: links, terminators, phis and dominance.

use crate::fault::{Pos, Result, bail};
use crate::{Block, Cfg, Def, Dominators, Entity, Function, Inst, Table, Value};

/// Keeps its buffers from one function to the next.
#[derive(Default)]
pub struct Structure {
    cfg: Cfg,
    dominators: Dominators,
    in_layout: Table<Block, bool>,
    /// The edges out of unreachable blocks, which `cfg` leaves out, as sorted pairs of target and source.
    dead_edges: Vec<(Block, Block)>,
    /// For each block, the last block of which it was marked a predecessor, and the last phi that named it.
    marks: Table<Block, (Option<Block>, Option<Inst>)>,
    homes: Table<Value, Home>,
}

/// Where a value is known to be available without a look at the dominators: a block's number, or one of two marks.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Home(u32);

impl Home {
    /// A constant, a parameter, or a result in the entry block that the walk has passed.
    const EVERYWHERE: Self = Self(u32::MAX);
    /// A result that the walk has yet to pass.
    const NOWHERE: Self = Self(u32::MAX - 1);

    fn of(func: &Function, block: Block) -> Self {
        if block == func.entry() { Self::EVERYWHERE } else { Self(block.index() as u32) }
    }
}

impl Structure {
    /// `pos` is that of the function, for faults that no instruction has. `also` sees each instruction that passes.
    pub fn check(
        &mut self,
        func: &Function,
        pos: Pos,
        mut also: impl FnMut(&Function, Inst) -> Result<()>,
    ) -> Result<()> {
        self.check_layout(func, pos)?;
        self.cfg.compute(func);
        self.dominators.compute(&self.cfg);
        self.dead_edges.clear();
        if self.cfg.order.len() < func.layout.len() {
            for &block in func.layout.iter().filter(|&&block| !self.cfg.is_reachable(block)) {
                self.dead_edges.extend(func.successors(block).iter().map(|&next| (next, block)));
            }
            self.dead_edges.sort_unstable();
            self.dead_edges.dedup();
        }
        self.marks.reset(func.block_count(), (None, None));
        self.homes.clear();
        self.homes.extend(func.values().map(|value| match value.def {
            Def::Inst(_) | Def::Forward(_) => Home::NOWHERE,
            _ => Home::EVERYWHERE,
        }));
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
                if self.cfg.is_reachable(pred) && !func.producer(value).is_none_or(|it| self.lies_above(func, it, pred))
                {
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

    fn check_block(
        &mut self,
        func: &Function,
        block: Block,
        also: &mut impl FnMut(&Function, Inst) -> Result<()>,
    ) -> Result<()> {
        let (here, mut follows_phis) = (Home::of(func, block), true);
        for inst in func.insts_of(block) {
            // No input can break the links; only a pass can.
            debug_assert_eq!(func.block_of(inst), Some(block));
            debug_assert_eq!(func.next(inst).map_or(func.last(block), |next| func.prev(next)), Some(inst));
            debug_assert_eq!(func.prev(inst).map_or(func.first(block), |prev| func.next(prev)), Some(inst));
            if func.op(inst).is_terminator() && func.next(inst).is_some() {
                bail!(func.pos(inst), "this ends its block, but more instructions follow");
            }
            if !func.is_phi(inst) {
                follows_phis = false;
                let is_foreign = |arg: Value| (self.homes[arg] != Home::EVERYWHERE) & (self.homes[arg] != here);
                if func.any_arg(inst, is_foreign) && !self.has_its_operands(func, inst, block) {
                    bail!(func.pos(inst), "this uses a value that is not defined on every path that leads here");
                }
            } else if !follows_phis {
                bail!(func.pos(inst), "a `phi` must come before all other instructions of its block");
            }
            also(func, inst)?;
            match func.results(inst).len() {
                1 => self.homes[func.result(inst)] = here,
                _ => func.results(inst).for_each(|result| self.homes[result] = here),
            }
        }
        Ok(())
    }

    /// Whether the operands of the instruction being checked are defined on every path to it.
    #[inline(never)]
    fn has_its_operands(&self, func: &Function, inst: Inst, block: Block) -> bool {
        let is_available = |&value: &Value| match self.homes[func.resolve(value)] {
            Home::EVERYWHERE => true,
            Home::NOWHERE => func
                .producer(value)
                .is_none_or(|it| func.block_of(it) != Some(block) && self.lies_above(func, it, block)),
            Home(home) => self.dominators.dominates(Block::new(home as usize), block),
        };
        !self.cfg.is_reachable(block) || func.args(inst).iter().all(is_available)
    }

    /// Whether every path to the end of a reachable block passes `inst`.
    fn lies_above(&self, func: &Function, inst: Inst, block: Block) -> bool {
        func.block_of(inst).is_some_and(|home| self.dominators.dominates(home, block))
    }
}
