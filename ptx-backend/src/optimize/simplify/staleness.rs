//! Tells which instructions are as the last run left them, so that a later one searches the rules only for the rest.
//!
//! The simplifier stamps each instruction, and any change clears the stamp. Such an instruction is stale, and so is what
//! is computed from it in a few steps. A wrong answer can only lose a simplification.

use ptx_ir::{AccessKind, Block, Effect, Entity, Function, Inst, Op, OpKind, Space, Table, Type, Value};

use super::{Simplifier, Stage};

/// Through how many instructions a change is felt. Few rules look deeper.
const REACH: u8 = 5;
/// The stamp of what a rule has made. The others are odd, so a rerun looks at it again, when its uses are known.
pub(super) const MADE: u16 = 2;

#[derive(Default)]
pub(super) struct Staleness {
    pub is_first_run: bool,
    /// For how many more steps each value makes its users stale. It is empty if all are stale anyway.
    reach: Table<Value, u8>,
    /// A hash of the outcomes of the branches that lead to each block.
    conditions: Table<Block, u32>,
    /// For what those of the block at hand may settle.
    stamp_here: u16,
}

impl Staleness {
    pub fn reset(&mut self, func: &Function, stage: Stage) {
        // A run stamps every terminator that it reaches.
        let is_stamped = |&block: &Block| func.last(block).is_some_and(|inst| func.insts[inst].stamp != 0);
        let is_rerun = stage == Stage::Early && func.layout.iter().any(is_stamped);
        self.is_first_run = stage == Stage::Early && !is_rerun;
        self.reach.reset(if is_rerun { func.value_count() } else { 0 }, 0);
        self.conditions.reset(func.block_count(), 0);
    }

    #[inline]
    fn stamp_for(&self, op: Op) -> u16 {
        if matches!(op, Op::ICmp(_) | Op::Select | Op::Phi) { self.stamp_here } else { 1 }
    }
}

impl Simplifier<'_> {
    pub(super) fn note_conditions(&mut self, block: Block, condition: Option<(Value, bool)>) {
        let staleness = &mut self.scratch.staleness;
        let above = self.flow.dominators.parent(block).map_or(0, |parent| staleness.conditions[parent]);
        let mix = |word: usize| (above.rotate_left(13) ^ word as u32).wrapping_mul(0x9e37_79b9);
        let hash = condition.map_or(above, |(value, outcome)| mix(2 * value.index() + usize::from(outcome)));
        (staleness.conditions[block], staleness.stamp_here) = (hash, (hash >> 16) as u16 | 1);
    }

    #[inline]
    pub(super) fn stamp(&mut self, inst: Inst) {
        self.at.insts[inst].stamp = self.scratch.staleness.stamp_for(self.at.op(inst));
    }

    /// Each instruction is asked about once. After the early stage all are stale that are visited.
    #[inline]
    pub(super) fn is_stale(&mut self, inst: Inst) -> bool {
        let (func, staleness) = (&*self.at.func, &mut self.scratch.staleness);
        if staleness.reach.is_empty() {
            return true;
        }
        let mut reach = if func.insts[inst].stamp == staleness.stamp_for(func.op(inst)) { 0 } else { REACH };
        func.any_arg(inst, |arg| {
            // What this run has made is beyond the table.
            reach = reach.max(staleness.reach.get(arg).copied().unwrap_or(REACH - 1));
            false
        });
        if reach > 1 {
            for result in func.results(inst) {
                staleness.reach.get_mut(result).into_iter().for_each(|own| *own = reach - 1);
            }
        }
        reach > 0
    }

    /// A later stage skips what an earlier one saw with the same operands, unless it may do more with it.
    #[inline(never)]
    pub(super) fn first_to_visit(&mut self, from: Inst) -> Option<Inst> {
        let (func, mut passed_write) = (&*self.at, false);
        let revisited = if self.stage == Stage::Last { &REVISITED_LAST } else { &REVISITED_LEGAL };
        let found = std::iter::successors(Some(from), |&inst| func.next(inst)).find(|&inst| {
            let op = func.op(inst);
            let has_more_to_do = || match op {
                Op::Phi => self.changed_edges,
                Op::Mul | Op::Shl | Op::ICmp(_) => func.ty(func.args(inst)[0]) == Type::I64,
                Op::Load(access) => {
                    access.kind == AccessKind::Invariant && func.ty(func.args(inst)[0]).space() != Space::PARAM
                }
                _ => true,
            };
            if func.insts[inst].stamp == 0
                || revisited[op.kind() as usize] && has_more_to_do()
                || !func.is_settled() && func.any_arg(inst, |it| func.is_replaced(it))
            {
                return true;
            }
            passed_write |= op.described_effect() == Effect::Writes && op.effect() == Effect::Writes;
            false
        });
        if passed_write {
            self.memory.resume(None);
        }
        found
    }
}

/// The kinds of operation that each stage may do more with.
static REVISITED_LAST: [bool; OpKind::COUNT] =
    revisited(&[OpKind::Mul, OpKind::Shl, OpKind::ICmp, OpKind::Add, OpKind::Or, OpKind::Fshl, OpKind::Branch]);
static REVISITED_LEGAL: [bool; OpKind::COUNT] = revisited(&[OpKind::And, OpKind::AShr]);

const fn revisited(own: &[OpKind]) -> [bool; OpKind::COUNT] {
    use OpKind::*;
    including(own, including(&[UDiv, SDiv, URem, SRem, Phi, Load], [false; _]))
}

const fn including(kinds: &[OpKind], mut set: [bool; OpKind::COUNT]) -> [bool; OpKind::COUNT] {
    let [first, rest @ ..] = kinds else { return set };
    set[*first as usize] = true;
    including(rest, set)
}
