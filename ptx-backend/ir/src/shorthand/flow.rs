//! Expansions that branch, and the removal of what no branch reaches.

use crate::fault::Result;
use crate::{Block, Cfg, Cursor, Function, Inst, Op, Origin, Table, Value};

/// Takes each instruction that is `wanted` out of its block, and has `expand` write what stands for it at the end of
/// the cursor's block, with any branches.
///
/// The blocks concerned are emptied and refilled, which stays linear however often one is cut.
pub fn expand_with_flow(
    func: &mut Function,
    wanted: impl Fn(&Function, Inst) -> bool,
    mut expand: impl FnMut(&mut Cursor<'_>, Inst) -> Result<()>,
) -> Result<()> {
    let layout = std::mem::take(&mut func.layout);
    let mut exits: Table<Block, Option<Block>> = Table::filled(func.block_count(), None);
    let mut insts = Vec::new();
    for &block in &layout {
        func.layout.push(block);
        insts.clear();
        insts.extend(func.insts_of(block).skip_while(|&inst| !wanted(func, inst)));
        insts.iter().for_each(|&inst| func.remove(inst));
        let mut at = Cursor::at_end(func, block, Origin::default());
        for &inst in &insts {
            if wanted(at.func, inst) {
                at.origin = at.insts[inst].origin;
                expand(&mut at, inst)?;
            } else {
                at.func.insert(inst, at.block, None);
            }
        }
        exits[block] = Some(at.block);
    }
    for &block in &layout {
        insts.clear();
        insts.extend(func.phis(block));
        for &phi in &insts {
            func.targets_mut(phi).iter_mut().for_each(|from| *from = exits[*from].unwrap_or(*from));
        }
    }
    func.settle();
    Ok(())
}

/// For the cursor of [`expand_with_flow`].
impl Cursor<'_> {
    fn enter(&mut self, block: Block) {
        self.func.layout.push(block);
        self.block = block;
    }

    fn phi(&mut self, values: [Value; 2], from: [Block; 2]) -> Inst {
        self.with_targets(Op::Phi, &values, &[self.ty(values[0])], &from)
    }

    /// Runs `body` if the condition holds. With an `otherwise`, yields that or the value of the body.
    pub fn when(
        &mut self,
        condition: Value,
        otherwise: Option<Value>,
        body: impl FnOnce(&mut Self) -> Option<Value>,
    ) -> Option<Value> {
        if let Some(holds) = self.bits(condition) {
            return if holds == 1 { body(self) } else { otherwise };
        }
        let (before, taken, after) = (self.block, self.add_block(), self.add_block());
        self.branch(condition, taken, after);
        self.enter(taken);
        let (value, last) = (body(self), self.block);
        self.jump(after);
        self.enter(after);
        let phi = self.phi([otherwise?, value?], [before, last]);
        Some(self.result(phi))
    }

    /// Runs `arm` for the condition's outcome, and yields its value if it has one.
    pub fn either(&mut self, condition: Value, mut arm: impl FnMut(&mut Self, bool) -> Option<Value>) -> Option<Value> {
        let (yes, no, after) = (self.add_block(), self.add_block(), self.add_block());
        self.branch(condition, yes, no);
        let [(a, from_a), (b, from_b)] = [(yes, true), (no, false)].map(|(block, outcome)| {
            self.enter(block);
            let value = arm(self, outcome);
            self.jump(after);
            (value, self.block)
        });
        self.enter(after);
        let phi = self.phi([a?, b?], [from_a, from_b]);
        Some(self.result(phi))
    }

    /// A loop over one variable. `body` yields its next value and whether to go round again; this yields the last.
    pub fn repeat(&mut self, first: Value, body: impl FnOnce(&mut Self, Value) -> (Value, Value)) -> Value {
        let (before, head, after) = (self.block, self.add_block(), self.add_block());
        self.jump(head);
        self.enter(head);
        let phi = self.phi([first; 2], [before, head]);
        let (next, again) = body(self, self.result(phi));
        self.func.args_mut(phi)[1] = next;
        self.func.targets_mut(phi)[1] = self.block;
        self.branch(again, head, after);
        self.enter(after);
        next
    }
}

/// Drops the blocks that `cfg` does not reach.
pub fn remove_unreachable(func: &mut Function, cfg: &Cfg) {
    if cfg.order.len() < func.layout.len() {
        remove_dead_edges(func, cfg);
    }
}

/// The same, and also the operands of phis for edges that are gone though their sources remain.
pub fn remove_dead_edges(func: &mut Function, cfg: &Cfg) {
    func.layout.retain(|&block| cfg.is_reachable(block));
    let mut leads_to: Table<Block, Option<Block>> = Table::default();
    for &block in &cfg.order {
        let (preds, mut next) = (cfg.preds(block), func.first(block));
        // All the phis of a block have the same edges.
        if !next.is_some_and(|first| func.is_phi(first) && func.args(first).len() != preds.len()) {
            continue;
        }
        leads_to.resize(func.block_count(), None);
        preds.iter().for_each(|&pred| leads_to[pred] = Some(block));
        while let Some(phi) = next.filter(|&inst| func.is_phi(inst)) {
            func.retain_edges(phi, |pred| leads_to[pred] == Some(block));
            next = func.next(phi);
        }
    }
}
