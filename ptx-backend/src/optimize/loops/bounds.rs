//! Gives one bound to a loop that tests its counters against two, so that its trips can be counted beforehand.
//!
//! It follows whole unrolling, which needs a constant bound to stand by itself.

use ptx_ir::{Cursor, Effect, Function, Inst, IntCond, Op, Value};
use smallvec::SmallVec;

use super::room::Room;
use super::{ExitTest, SimpleLoop};
use crate::env::Env;
use crate::optimize::Changes;
use crate::optimize::duplicate::{add_edge, incoming};
use crate::optimize::flow::Flow;
use crate::optimize::ranges::Ranges;

/// Each may cost a walk over the function.
const MAX_LOOPS: usize = 16;

/// Those of a loop's header and of its latch.
struct Tests {
    first: ExitTest,
    last: ExitTest,
    /// `None` if both compare one counter in one way.
    rooms: Option<[Room; 2]>,
}

pub(crate) fn run(func: &mut Function, env: &Env, flow: &Flow, ranges: &mut Ranges) -> Changes {
    // In a caller, one of the bounds may be a constant.
    if !env.attributes(func).kernel {
        return Changes::NONE;
    }
    ranges.reset(true);
    let innermost = || SimpleLoop::all(flow).filter(|it| flow.loops.is_innermost(it.id));
    let joined = innermost().filter(|&looped| join_conditions(func, looped).is_some()).count();
    let twice_tested = innermost().filter_map(|looped| Some((looped, tests_at_both_ends(func, looped, ranges)?)));
    let chosen: Vec<(SimpleLoop, Tests)> =
        twice_tested.take(MAX_LOOPS).filter(|(looped, tests)| leaves_alike(func, *looped, tests.first)).collect();
    chosen.iter().for_each(|(looped, tests)| _ = join_exits(func, *looped, tests));
    (Changes::VALUES | Changes::LOOPS).when(joined + chosen.len() > 0) | Changes::EDGES.when(!chosen.is_empty())
}

/// What picks the stricter of two bounds.
fn stricter(cond: IntCond) -> Option<Op> {
    use IntCond::*;
    match cond {
        Slt | Sle => Some(Op::SMin),
        Ult | Ule => Some(Op::UMin),
        Sgt | Sge => Some(Op::SMax),
        Ugt | Uge => Some(Op::UMax),
        Eq | Ne => None,
    }
}

/// Makes the loop go round while `tested` compares so with both bounds, neither of which is poison at its latch.
fn test_both(func: &mut Function, looped: SimpleLoop, test: ExitTest, other_bound: Value) -> Option<()> {
    let op = stricter(test.cond).filter(|_| func.ty(test.bound).is_int())?;
    let bound = looped.before(func).binary(op, test.bound, other_bound);
    looped.set_exit_test(func, ExitTest { bound, ..test });
    Some(())
}

/// `i < m && i < n`
fn join_conditions(func: &mut Function, looped: SimpleLoop) -> Option<()> {
    let branch = func.last(looped.latch).filter(|&it| func.op(it) == Op::Branch)?;
    let joining = if func.targets(branch)[0] == looped.header { Op::And } else { Op::Or };
    let both = func.producer(func.arg(branch, 0)).filter(|&it| func.op(it) == joining)?;
    let [first, second] = [0, 1].map(|index| looped.exit_test_by(func, branch, func.arg(both, index)));
    let (first, second) = first.zip(second).filter(|(a, b)| (a.tested, a.cond) == (b.tested, b.cond))?;
    stricter(first.cond)?;
    // One test may end the loop although the other's bound is poison.
    let mut at = looped.before(func);
    let [bound, other_bound] = [first, second].map(|it| at.unary(Op::Freeze, it.bound));
    test_both(func, looped, ExitTest { bound, ..first }, other_bound)
}

/// `for (...; i < m; i++) { if (i >= n) break; ... }`, whose header has no other effect.
fn tests_at_both_ends(func: &Function, looped: SimpleLoop, ranges: &Ranges) -> Option<Tests> {
    let SimpleLoop { entry, header, latch, .. } = looped;
    let first = looped.exit_test(func, header).filter(|_| header != latch && func.successors(entry).len() == 1)?;
    let last = looped.exit_test(func, latch)?;
    let is_idle = |op: Op| op.effect() == Effect::None || matches!(op, Op::Load(access) if access.is_plain());
    let only_tests = || func.insts_backwards(header).skip(1).all(|it| func.is_phi(it) || is_idle(func.op(it)));
    if first.exit != last.exit || !func.ty(first.bound).is_int() || !only_tests() {
        return None;
    }
    let next = looped.phi_of(func, first.tested).and_then(|phi| incoming(func, phi, latch));
    let are_alike = (first.cond, next) == (last.cond, Some(last.tested)) && stricter(first.cond).is_some();
    let room = |test: ExitTest, is_stepped: bool| Room::of(func, looped, ranges, test, is_stepped);
    let rooms = if are_alike { None } else { Some([room(first, false)?, room(last, true)?]) };
    Some(Tests { first, last, rooms })
}

/// Whether what follows cannot tell a trip that leaves at its end from a next one that leaves at its start.
fn leaves_alike(func: &Function, looped: SimpleLoop, ExitTest { exit, .. }: ExitTest) -> bool {
    let SimpleLoop { flow, header, latch, .. } = looped;
    let in_next_trip = |value: Value| match looped.phi_of(func, value) {
        Some(phi) => incoming(func, phi, latch),
        None => Some(value).filter(|_| !looped.defines(func, value)),
    };
    let is_of_header = |value: Value| func.producer(value).is_some_and(|it| func.block_of(it) == Some(header));
    let is_used_after = |inst: Inst| match func.is_phi(inst) {
        true => func
            .args(inst)
            .iter()
            .zip(func.targets(inst))
            .any(|(&it, &pred)| is_of_header(it) && !(looped.contains(pred) && func.block_of(inst) == Some(exit))),
        false => func.any_arg(inst, is_of_header),
    };
    let outside = flow.cfg.order.iter().filter(|&&it| !looped.contains(it));
    func.phis(exit).all(|phi| incoming(func, phi, header).and_then(in_next_trip) == incoming(func, phi, latch))
        && !outside.flat_map(|&it| func.insts_of(it)).any(is_used_after)
}

/// The first test moves before the loop.
fn join_exits(func: &mut Function, looped: SimpleLoop, &Tests { first, last, ref rooms }: &Tests) -> Option<()> {
    let SimpleLoop { entry, header, .. } = looped;
    let starts: SmallVec<[(Value, Value); 8]> =
        func.phis(header).filter_map(|phi| Some((func.result(phi), incoming(func, phi, entry)?))).collect();
    let at_start = |value: Value| starts.iter().find(|it| it.0 == value).map_or(value, |it| it.1);
    let (enter, body) = (func.last(entry)?, *func.successors(header).iter().find(|&&it| it != first.exit)?);
    let tested = match rooms {
        Some([at_top, at_end]) => {
            let mut at = looped.before(func);
            let tested = at_top.first(&mut at);
            let most = at_top.count_after(&mut at, tested);
            let bound = at_end.bound_for(&mut at, most);
            looped.set_exit_test(func, ExitTest { bound, ..last });
            tested
        }
        None => test_both(func, looped, last, first.bound).map(|()| at_start(first.tested))?,
    };
    add_edge(func, first.exit, entry, header, at_start);
    let mut at = Cursor::before(func, enter);
    let has_trips = at.icmp(first.cond, tested, first.bound);
    at.branch(has_trips, header, first.exit);
    func.remove(enter);
    func.jump_instead(header, body);
    Some(())
}
