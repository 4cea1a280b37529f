//! Gives a loop a cheaper test of whether to go round again.

use ptx_ir::{Cursor, Flags, Function, Inst, IntCond, Op, Type, Value};

use super::{Counter, Test};
use crate::optimize::Changes;
use crate::optimize::flow::Flow;
use crate::optimize::loops::{ExitTest, SimpleLoop};
use crate::optimize::ranges::{Range, Ranges};

/// Makes the test of an `int` or an `unsigned` that counts up to a `long` or a `size_t` one of 32 bits.
pub(super) fn narrow_bound(
    func: &mut Function,
    looped: SimpleLoop,
    counter: Counter,
    test: Test,
    start: Range,
) -> Option<()> {
    let Test { cond, extension, bound } = test;
    let (branch, next, flags) = (func.last(looped.latch)?, func.result(counter.sum), func.flags(counter.sum));
    let (at_most, end) = match extension? {
        _ if counter.added <= 0 || (func.ty(next), func.ty(bound)) != (Type::I32, Type::I64) => return None,
        _ if flags.has(Flags::NSW) && start.is_natural() => (IntCond::Sle, 1u64 << 31),
        Op::ZExt if flags.has(Flags::NUW) => (IntCond::Ule, 1 << 32),
        _ => return None,
    };
    let (least, most) = match cond {
        IntCond::Slt => (Op::SMin, Op::SMax),
        IntCond::Ult => (Op::UMin, Op::UMax),
        _ => return None,
    };
    // `next` is positive, so it is below any bound from `end` on, and below none up to 1.
    let mut at = looped.before(func);
    let raised = at.arithmetic(most, bound, 1);
    let clamped = at.arithmetic(least, raised, end);
    let narrow = at.resize(clamped, Type::I32, false);
    let last = at.sub(narrow, 1);
    let cond = if func.targets(branch)[0] == looped.header { at_most } else { at_most.inverse() };
    func.args_mut(branch)[0] = Cursor::before(func, branch).icmp(cond, next, last);
    Some(())
}

/// `do ... while (i++ != n)` as `while (++i <= n)`, if `i` starts at `n` or below. So Julia's ranges end.
pub(super) fn test_up_to_last(
    func: &mut Function,
    looped: SimpleLoop,
    counter: Counter,
    ranges: &Ranges,
) -> Option<()> {
    let test = counter.test_before_step(func, looped).filter(|it| it.cond == IntCond::Ne && counter.added == 1)?;
    let known = ranges.at(func, looped.flow, looped.entry);
    let (start, bound) = (known.range(counter.start), known.range(test.bound));
    let greatest = i64::MAX >> (64 - func.ty(test.bound).bits());
    let has_room = start.greatest.max(bound.greatest) < greatest || known.range(test.tested).greatest < greatest;
    let starts_within = start.greatest <= bound.least || known.signed_order(counter.start, test.bound).is_some();
    (has_room && starts_within).then(|| {
        func.insts[counter.sum].flags = Flags::NSW;
        looped.set_exit_test(func, ExitTest { tested: func.result(counter.sum), cond: IntCond::Sle, ..test });
    })
}

/// `do ... while (i-- > 1)` as `while (--i > 0)`. ptxas unrolls only a loop that tests the counter after its step.
pub(super) fn test_after_step(
    func: &mut Function,
    looped: SimpleLoop,
    counter: Counter,
    ranges: &Ranges,
) -> Option<()> {
    use IntCond::*;
    let test = counter.test_before_step(func, looped)?;
    let (bound, step, ty) = (i128::from(func.signed(test.bound)?), i128::from(counter.added), func.ty(test.bound));
    let start = ranges.at(func, looped.flow, looped.entry).range(counter.start);
    // The furthest that the counter gets: its start, or one step beyond the last value that passes the test.
    let furthest = match (test.cond, step > 0) {
        (Slt | Ult, true) => (bound - 1 + step).max(start.greatest.into()),
        (Sgt | Ugt, false) => (bound + 1 + step).min(start.least.into()),
        _ => return None,
    };
    let is_signed_alike = matches!(test.cond, Slt | Sgt) || start.is_natural() && bound >= 0 && furthest >= 0;
    let fits = |number: i128| matches!(number >> (ty.bits() - 1), 0 | -1);
    (is_signed_alike && fits(furthest + step) && fits(bound + step)).then(|| {
        func.insts[counter.sum].flags = Flags::NSW;
        let (tested, bound) = (func.result(counter.sum), func.number(ty, (bound + step) as i64));
        looped.set_exit_test(func, ExitTest { tested, cond: test.cond.to_signed(), bound, ..test });
    })
}

/// It runs late, since the ranges learn more from the old tests.
pub(crate) fn simplify_tests(func: &mut Function, flow: &Flow) -> Changes {
    let simplify = |&looped: &SimpleLoop| drop_countdown(func, looped).or_else(|| drop_lead(func, looped)).is_some();
    let simplified = SimpleLoop::all(flow).filter(simplify).count();
    let twins: Vec<(Inst, Value)> = SimpleLoop::all(flow).filter_map(|looped| twin_of_tested(func, looped)).collect();
    for &(twin, tested) in &twins {
        func.replace_inst(twin, tested);
    }
    func.settle();
    (Changes::VALUES | Changes::UNUSED).when(simplified + twins.len() > 0)
}

/// A phi that always equals the tested counter, and was kept for its flags. LLVM's unrolled loops have one.
fn twin_of_tested(func: &Function, looped: SimpleLoop) -> Option<(Inst, Value)> {
    let counters = || Counter::all(func, looped).filter(|it| it.source == func.result(it.phi));
    let tested = counters().find(|it| it.test(func, looped).is_some())?;
    let twin = counters().find(|it| it.phi != tested.phi && (it.start, it.added) == (tested.start, tested.added))?;
    Some((twin.phi, tested.source))
}

/// `i + 3 < n` as `i < n - 3`. ptxas unrolls only a loop that tests the counter itself.
fn drop_lead(func: &mut Function, looped: SimpleLoop) -> Option<()> {
    let ExitTest { tested, cond, bound, exit } = looped.exit_test(func, looped.latch)?;
    let ((current, lead), ty) = (func.plus_constant(tested), func.ty(tested));
    let is_led = |it: &Counter| it.source == current && current == func.result(it.phi) && (1..lead).contains(&it.added);
    let counter = Counter::all(func, looped).find(is_led)?;
    let (flag, most, least) = match cond {
        IntCond::Slt | IntCond::Sle => (Flags::NSW, Op::SMax, i64::MIN >> (64 - ty.bits())),
        IntCond::Ult | IntCond::Ule => (Flags::NUW, Op::UMax, 0),
        _ => return None,
    };
    let excess = lead - counter.added;
    func.producer(tested).filter(|&it| func.flags(it).has(flag))?;
    // The next value is above the least number, so a bound that would wrap may stop there.
    let mut at = looped.before(func);
    let floor = at.number(ty, least + excess);
    let raised = at.binary(most, bound, floor);
    let lowered = at.sub(raised, excess as u64);
    // The test shows only that one flag holds, and nothing of a trip that leaves before it.
    func.insts[counter.sum].flags = func.flags(counter.sum) & flag;
    looped.set_exit_test(func, ExitTest { tested: func.result(counter.sum), cond, bound: lowered, exit });
    Some(())
}

/// Ends a loop by a counter that goes up, in place of one that only counts the trips down, as Numba's `range` has.
fn drop_countdown(func: &mut Function, looped: SimpleLoop) -> Option<()> {
    let (test, branch) = (looped.last_test(func)?, func.last(looped.latch)?);
    let is_countdown = func.op(test) == Op::ICmp(IntCond::Sgt)
        && func.bits(func.arg(test, 1)) == Some(0)
        && func.targets(branch)[0] == looped.header;
    let counters = || Counter::all(func, looped).filter(|it| it.source == func.result(it.phi));
    let down = is_countdown.then(|| counters().find(|it| func.result(it.sum) == func.arg(test, 0)))??;
    let up = counters().find(|it| it.added == 1 && func.ty(it.source) == func.ty(down.source))?;
    let insts = looped.insts(func);
    let is_used = insts
        .filter(|inst| ![down.phi, down.sum, test].contains(inst))
        .any(|it| func.any_arg(it, |arg| arg == down.source || arg == func.result(down.sum)));
    if down.added != -1 || !func.flags(down.sum).has(Flags::NSW) || is_used {
        return None;
    }
    let mut at = looped.before(func);
    let one = at.like(down.start, 1);
    let trips = at.binary(Op::SMax, down.start, one);
    // The branch must not come to depend on poison.
    let start = if at.bits(up.start).is_some() { up.start } else { at.unary(Op::Freeze, up.start) };
    let end = at.add(start, trips);
    let starts_at_zero = func.bits(start) == Some(0);
    let place = func.targets(up.phi).iter().position(|&pred| pred == looped.entry)?;
    func.args_mut(up.phi)[place] = start;
    func.insts[up.sum].flags = if starts_at_zero { Flags::NSW | Flags::NUW } else { Flags::NONE };
    let (cond, next) = (if starts_at_zero { IntCond::Slt } else { IntCond::Ne }, func.result(up.sum));
    func.args_mut(branch)[0] = Cursor::before(func, branch).icmp(cond, next, end);
    Some(())
}
