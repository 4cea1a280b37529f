//! Gives a loop a cheaper test of whether to go round again.

use ptx_ir::{Cursor, Flags, Function, Inst, IntCond, Op, Type};

use super::{Counter, MAX_COUNTERS};
use crate::optimize::Changes;
use crate::optimize::duplicate::incoming;
use crate::optimize::flow::Flow;
use crate::optimize::loops::SimpleLoop;

/// Makes the test of an `int` that counts up to a `long` or a `size_t` one of 32 bits.
pub(super) fn narrow_bound(func: &mut Function, looped: SimpleLoop, counter: Counter) -> Option<()> {
    let (test, branch, next) = (looped.last_test(func)?, func.last(looped.latch)?, func.result(counter.sum));
    let (Op::ICmp(cond), &[a, b]) = (func.op(test), func.args(test)) else { return None };
    let (cond, wide, bound) = if looped.defines(func, b) { (cond.swapped(), b, a) } else { (cond, a, b) };
    let extension = func.producer(wide).filter(|&it| matches!(func.op(it), Op::SExt | Op::ZExt))?;
    let start = func.signed(counter.start).filter(|&start| start >= 0)?;
    let counts_up =
        counter.source == func.result(counter.phi) && counter.added > 0 && func.flags(counter.sum).has(Flags::NSW);
    let is_narrow = func.arg(extension, 0) == next && (func.ty(next), func.ty(wide)) == (Type::I32, Type::I64);
    let (least, most) = match cond {
        _ if !counts_up || !is_narrow || looped.defines(func, bound) => return None,
        IntCond::Slt => (Op::SMin, Op::SMax),
        IntCond::Ult => (Op::UMin, Op::UMax),
        _ => return None,
    };
    // `next` is positive, so it is below any bound from 2^31 on, and below none up to 1.
    let mut at = Cursor::before(func, func.last(looped.entry)?);
    let raised = at.arithmetic(most, bound, 1);
    let clamped = at.arithmetic(least, raised, 1u64 << 31);
    let narrow = at.resize(clamped, Type::I32, false);
    let last = at.sub(narrow, 1);
    func.args_mut(branch)[0] = Cursor::before(func, branch).icmp(IntCond::Sle, next, last);

    // Rotation has given the extended counter a phi of its own.
    let follows = |&phi: &Inst| {
        let [first, later] = [looped.entry, looped.latch].map(|pred| incoming(func, phi, pred));
        later == Some(wide) && first.and_then(|it| func.signed(it)) == Some(start)
    };
    let follower = func.phis(looped.header).take(4 * MAX_COUNTERS).find(follows);
    if let Some(phi) = follower {
        let first = func.after_phis(looped.header)?;
        let extended = Cursor::before(func, first).resize(counter.source, Type::I64, true);
        func.replace_inst(phi, extended);
    }
    Some(())
}

/// Ends a loop by a counter that goes up, in place of one that only counts the trips down, as Numba's `range` has.
///
/// It runs late, since the ranges learn more from the old test.
pub(crate) fn drop_countdowns(func: &mut Function, flow: &Flow) -> Changes {
    let dropped = SimpleLoop::all(flow).filter(|&looped| drop_countdown(func, looped).is_some()).count();
    (Changes::VALUES | Changes::UNUSED).when(dropped > 0)
}

fn drop_countdown(func: &mut Function, looped: SimpleLoop) -> Option<()> {
    let (test, branch) = (looped.last_test(func)?, func.last(looped.latch)?);
    let is_countdown = func.op(test) == Op::ICmp(IntCond::Sgt)
        && func.bits(func.arg(test, 1)) == Some(0)
        && func.targets(branch)[0] == looped.header;
    let counters = || Counter::all(func, looped).filter(|it| it.source == func.result(it.phi));
    let down = is_countdown.then(|| counters().find(|it| func.result(it.sum) == func.arg(test, 0)))??;
    let up = counters().find(|it| it.added == 1 && func.ty(it.source) == func.ty(down.source))?;
    let insts = looped.blocks().iter().flat_map(|&block| func.insts_of(block));
    let is_used = insts
        .filter(|inst| ![down.phi, down.sum, test].contains(inst))
        .any(|it| func.any_arg(it, |arg| arg == down.source || arg == func.result(down.sum)));
    if down.added != -1 || !func.flags(down.sum).has(Flags::NSW) || is_used {
        return None;
    }
    let mut at = Cursor::before(func, func.last(looped.entry)?);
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
