//! Moves what a loop computes or loads anew in each trip to before it, and has `cache` keep what it stores.

use ptx_ir::{Access, Effect, Function, Inst, Loop, Op, Table};
use smallvec::SmallVec;

use super::cache::Cache;
use super::{SimpleLoop, may_not_return};
use crate::env::Env;
use crate::optimize::flow::Flow;
use crate::optimize::memory::accesses::{Accesses, Action, Touch, moved_values};
use crate::optimize::memory::alias::Location;
use crate::optimize::memory::parameters::{Parameters, drop_promises};
use crate::optimize::speculate::is_cheap;
use crate::optimize::{Changes, divide};

/// In a loop that touches memory more often, only what nothing writes is hoisted.
const MAX_TOUCHES: usize = 128;
/// In a loop of more blocks, costly work that only some trips do stays there: each result would take a register.
const MAX_BLOCKS_SPECULATED: usize = 8;

struct Hoister<'h, 'e> {
    env: &'e Env<'e>,
    parameters: &'h Parameters<'e>,
    accesses: &'h Accesses,
    looped: SimpleLoop<'h>,
    /// `None` if there are too many.
    touches: Option<Vec<Touch>>,
}

pub(crate) fn run(func: &mut Function, env: &Env, flow: &Flow, accesses: &Accesses) -> Changes {
    let (parameters, mut changes) = (&Parameters::new(env), Changes::NONE);
    let mut is_stale: Table<Loop, bool> = Table::filled(flow.loops.len(), false);
    for looped in SimpleLoop::all(flow) {
        if is_stale[looped.id] || func.successors(looped.entry) != [looped.header] {
            continue;
        }
        let touches = looped.blocks().iter().flat_map(|&block| accesses.of(block)).take(MAX_TOUCHES + 1);
        let touches = Some(touches.copied().collect::<Vec<Touch>>()).filter(|all| all.len() <= MAX_TOUCHES);
        let hoister = Hoister { env, parameters, accesses, looped, touches };
        let sure = &hoister.hoist(func, &mut changes);
        if hoister
            .touches
            .is_some_and(|it| Cache { module: env.module, accesses, looped, touches: &it, sure }.run(func))
        {
            changes |= Changes::EDGES | Changes::SLOTS | Changes::LOOPS | Changes::ACCESSES;
            std::iter::successors(Some(looped.id), |&id| flow.loops.parent(id)).for_each(|id| is_stale[id] = true);
        }
    }
    changes
}

/// In a large loop, where only some trips need the result.
fn is_worth_a_register(op: Op) -> bool {
    use Op::*;
    is_cheap(op) || matches!(op, PtrAdd | Mul | FAdd | FSub | FMul | FDiv | SiToFp | UiToFp | FpExt | FpTrunc)
}

impl Hoister<'_, '_> {
    /// Gives the accesses to one address that run in each trip.
    fn hoist(&self, func: &mut Function, changes: &mut Changes) -> SmallVec<[Inst; 8]> {
        let (looped, loops) = (self.looped, &self.looped.flow.loops);
        let (mut sure, mut may_have_left) = (SmallVec::new(), false);
        for &block in looped.blocks() {
            // An inner cycle may never end, and one with two entries may be left before the blocks that come first.
            may_have_left |= looped.begins_inner_cycle(block);
            if loops.around(block) != Some(looped.id) {
                continue;
            }
            let runs_each_trip = looped.runs_each_trip(block);
            let mut next = func.after_phis(block);
            while let Some(inst) = next {
                next = func.next(inst);
                let (op, is_sure) = (func.op(inst), runs_each_trip && !may_have_left);
                let is_math = self.env.calls_math(func, inst);
                may_have_left |= may_not_return(op) && !is_math;
                if matches!(op, Op::Load(_) | Op::Store(_)) && is_sure && !looped.defines(func, func.arg(inst, 0)) {
                    sure.push(inst);
                }
                let is_movable = || match op {
                    Op::Load(access) if access.is_plain() => self.may_hoist_load(func, inst, access, is_sure),
                    // An integer may be a count of steps, as the order of a Bessel function is.
                    Op::Call(_) if is_math && func.args(inst)[1..].iter().all(|&it| func.ty(it).is_float()) => {
                        runs_each_trip || looped.blocks().len() <= MAX_BLOCKS_SPECULATED
                    }
                    Op::Call(_) => is_sure && self.may_hoist_call(func, inst),
                    _ => {
                        op.effect() == Effect::None
                            && (runs_each_trip
                                || looped.blocks().len() <= MAX_BLOCKS_SPECULATED
                                || is_worth_a_register(op))
                    }
                };
                if !func.any_arg(inst, |arg| looped.defines(func, arg)) && is_movable() {
                    func.remove(inst);
                    func.insert(inst, looped.entry, func.last(looped.entry));
                    if !is_sure {
                        drop_promises(func, inst);
                    }
                    *changes |= if matches!(op, Op::Load(_) | Op::Call(_)) { Changes::VALUES } else { Changes::ORDER };
                    // A header that is left small may be rotated.
                    *changes |= Changes::LOOPS.when(matches!(op, Op::Call(_)) && block == looped.header);
                    // An arm that is left empty may become a selection, and be hoisted in turn.
                    *changes |= Changes::ACCESSES.when(!runs_each_trip && func.first(block) == func.last(block));
                } else if op == Op::FDiv && runs_each_trip && self.hoist_reciprocal(func, inst) {
                    *changes |= Changes::VALUES;
                }
            }
            may_have_left |= loops.exits(func, looped.id, block);
        }
        sure
    }

    /// Whether a division by what the loop does not change was allowed to become a product.
    fn hoist_reciprocal(&self, func: &mut Function, division: Inst) -> bool {
        if !divide::may_multiply(func, division) || self.looped.defines(func, func.arg(division, 1)) {
            return false;
        }
        let mut at = self.looped.before(func);
        let reciprocal = divide::reciprocal(&mut at, division);
        divide::multiply_instead(func, division, reciprocal);
        true
    }

    fn location(&self, func: &Function, inst: Inst, access: Access) -> Location {
        let bytes = moved_values(func, inst).iter().map(|&value| func.ty(value).bytes()).sum();
        Location {
            class: access.class,
            ..Location::of(func, self.env, &self.accesses.objects, func.arg(inst, 0), Some(bytes))
        }
    }

    fn may_hoist_load(&self, func: &Function, load: Inst, access: Access, is_sure: bool) -> bool {
        let (module, place) = (self.env.module, self.location(func, load, access));
        let is_unwritten = |touches: &Vec<Touch>| {
            !touches.iter().any(|it| it.may_write(&place, module) && !it.is_beside(&place, func))
        };
        (is_sure || self.parameters.is_load_of_field(func, load))
            && (self.accesses.is_invariant(module, access, &place) || self.touches.as_ref().is_some_and(is_unwritten))
    }

    fn may_hoist_call(&self, func: &Function, call: Inst) -> bool {
        let effect = self.env.effect_of_call(func, call);
        // It may never return, which must not hide a volatile access from others.
        let may_pass = |touch: &Touch| match touch.action {
            Action::Load(_) | Action::Read(_) | Action::ReadAny => true,
            Action::Store(_) | Action::Write(_) => effect == Effect::None,
            Action::Synchronize(_) => false,
        };
        effect != Effect::Writes && self.touches.as_ref().is_some_and(|touches| touches.iter().all(may_pass))
    }
}
