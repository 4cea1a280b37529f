//! Tells which instructions are as the last run left them, so that a rerun searches the rules only for the rest.
//!
//! Each instruction keeps a hash of itself. One that differs is stale, and so is what is computed from it in a few
//! steps. A wrong answer can only lose a simplification.

use ptx_ir::{Block, Entity, Function, Inst, Op, OpKind, Table, Value};

use super::Simplifier;

/// Through how many instructions a change is felt. Few rules look deeper.
const REACH: u8 = 5;

#[derive(Default)]
pub(super) struct Staleness {
    is_first_run: bool,
    /// For how many more steps each value makes its users stale.
    reach: Table<Value, u8>,
    /// A hash of the outcomes of the branches that lead to each block.
    conditions: Table<Block, u32>,
}

fn mix(hash: u32, word: usize) -> u32 {
    (hash.rotate_left(13) ^ word as u32).wrapping_mul(0x9e37_79b9)
}

impl Staleness {
    pub fn reset(&mut self, func: &Function) {
        self.is_first_run = func.simplified_as.is_empty();
        self.reach.reset(if self.is_first_run { 0 } else { func.value_count() }, 0);
        self.conditions.reset(func.block_count(), 0);
    }
}

impl Simplifier<'_> {
    pub(super) fn note_conditions(&mut self, block: Block, condition: Option<(Value, bool)>) {
        let conditions = &mut self.scratch.staleness.conditions;
        let above = self.flow.dominators.parent(block).map_or(0, |parent| conditions[parent]);
        conditions[block] =
            condition.map_or(above, |(value, outcome)| mix(above, 2 * value.index() + usize::from(outcome)));
    }

    /// Also takes the instruction to be simplified from now on.
    #[inline]
    pub(super) fn is_stale(&mut self, inst: Inst, op: Op) -> bool {
        let (func, block, staleness) = (&mut *self.at.func, self.at.block, &mut self.scratch.staleness);
        let context = match op.kind() {
            OpKind::ICmp | OpKind::Select | OpKind::Phi => staleness.conditions[block],
            _ => 0,
        };
        let mut hash = mix(context, op.kind() as usize + 1);
        func.any_arg(inst, |arg| {
            hash = mix(hash, arg.index());
            false
        });
        if func.simplified_as.len() <= inst.index() {
            let count = func.insts.len();
            func.simplified_as.resize(count, 0);
        }
        let is_changed = std::mem::replace(&mut func.simplified_as[inst], hash) != hash;
        if staleness.is_first_run {
            return true;
        }
        let mut reach = if is_changed { REACH } else { 0 };
        func.any_arg(inst, |arg| {
            reach = reach.max(staleness.reach.get(arg).copied().unwrap_or(0));
            false
        });
        if reach > 1 {
            for result in func.results(inst) {
                // This run may have made it.
                if staleness.reach.len() <= result.index() {
                    staleness.reach.resize(func.value_count(), 0);
                }
                staleness.reach[result] = reach - 1;
            }
        }
        reach > 0
    }
}
