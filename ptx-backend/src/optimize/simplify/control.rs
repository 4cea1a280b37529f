//! Folds branches and phis. A block that only folded edges lead to is skipped, and its operands of phis ignored.

use ptx_ir::{Block, Def, Flags, Inst, Op, Value};

use super::Simplifier;

#[derive(Clone, Copy, Default)]
pub(super) struct BlockState {
    is_visited: bool,
    is_dead: bool,
    /// The one successor that is left, if its branch was folded.
    folded_to: Option<Block>,
    /// The state of memory at its end.
    memory: u32,
}

impl Simplifier<'_> {
    fn is_live_edge(&self, from: Block, to: Block) -> bool {
        let state = self.scratch.blocks[from];
        !state.is_dead && state.folded_to.is_none_or(|only| only == to)
    }

    /// Whether the block can still be reached.
    pub(super) fn enter(&mut self, block: Block) -> bool {
        let preds = self.flow.cfg.preds(block);
        let enters = |&pred: &Block| self.is_live_edge(pred, block) && !self.flow.dominators.dominates(block, pred);
        let is_dead = self.changed_edges && !preds.iter().any(enters);
        let inherited =
            if let [only] = *preds { Some(self.scratch.blocks[only]).filter(|it| it.is_visited) } else { None };
        self.memory.resume(inherited.map(|state| state.memory));
        self.scratch.blocks[block].is_dead = is_dead;
        if let [only] = *preds
            && let Some(branch) = self.at.last(only).filter(|&inst| self.at.op(inst) == Op::Branch && !is_dead)
        {
            let (condition, outcome) = (self.at.arg(branch, 0), self.at.targets(branch)[0] == block);
            self.scratch.ranges.assume(self.at.func, block, condition, outcome);
        }
        !is_dead
    }

    pub(super) fn leave(&mut self, block: Block) {
        let state = &mut self.scratch.blocks[block];
        (state.is_visited, state.memory) = (true, self.memory.state);
    }

    pub(super) fn phi(&mut self, phi: Inst) {
        let (result, block) = (self.at.result(phi), self.at.block);
        let (mut only, mut has_undefined) = (None, false);
        for (&value, &pred) in self.at.args(phi).iter().zip(self.at.targets(phi)) {
            if value == result || (self.changed_edges && !self.is_live_edge(pred, block)) {
                continue;
            }
            if self.at.def(value) == Def::Undef {
                has_undefined = true;
            } else if *only.get_or_insert(value) != value {
                return;
            }
        }
        let value = only.unwrap_or_else(|| {
            let ty = self.at.ty(result);
            self.at.undef(ty)
        });
        if !has_undefined {
            self.replace_inst(phi, value);
        } else if self.is_available_above(value, block) {
            self.at.before = self.at.after_phis(block);
            let value = self.for_undefined(value);
            self.replace_inst(phi, value);
        }
    }

    fn is_available_above(&self, value: Value, block: Block) -> bool {
        let home = self.at.producer(value).map(|inst| self.at.block_of(inst));
        home.is_none_or(|home| home.is_some_and(|home| home != block && self.flow.dominators.dominates(home, block)))
    }

    pub(super) fn branch(&mut self, inst: Inst) {
        let (op, value) = (self.at.op(inst), self.at.arg(inst, 0));
        if let (Op::Branch, Some((Op::Xor, _, opposite, 1))) = (op, self.constant_step(value)) {
            self.at.args_mut(inst)[0] = opposite;
            self.at.targets_mut(inst).swap(0, 1);
        }
        let targets = self.at.targets(inst);
        let target = match (
            op,
            self.known_bits(value).or_else(|| self.known().outcome(value).filter(|_| op == Op::Branch).map(u64::from)),
        ) {
            (Op::Branch, _) if targets[0] == targets[1] => targets[0],
            (Op::Branch, Some(bits)) => targets[usize::from(bits == 0)],
            (Op::JumpTable(_), Some(index)) => *targets.get(index as usize).unwrap_or(&targets[0]),
            (Op::Switch, Some(bits)) => {
                targets[self.at.args(inst)[1..]
                    .iter()
                    .position(|&case| self.at.bits(case) == Some(bits))
                    .map_or(0, |case| case + 1)]
            }
            _ => return,
        };
        let (flags, jump): (Flags, Inst) = (self.at.flags(inst), self.at.jump(target));
        self.at.insts[jump].flags = flags;
        self.at.remove(inst);
        self.scratch.blocks[self.at.block].folded_to = Some(target);
        self.changed_edges = true;
    }
}
