//! Counts the trips of a loop whose start varies and whose length does not, as `for (i = x - 1; i <= x + 1; i++)`.

use ptx_ir::{Bits, Flags, Function, IntCond, Type, Value};

use super::{Counter, Test};
use crate::optimize::loops::SimpleLoop;
use crate::optimize::ranges::Known;

/// If there are no more than `most` before the test at its end lets it go.
pub(in crate::optimize::loops) fn trips_in_window(
    func: &Function,
    looped: SimpleLoop,
    known: Known,
    most: u32,
) -> Option<u32> {
    Counter::all(func, looped).find_map(|counter| {
        let Test { cond, extension: None, bound } = counter.test(func, looped)? else { return None };
        let length = distance(func, counter.start, bound)?;
        let (is_signed, step) = (cond.is_signed(), counter.added);
        let towards = match (step > 0, is_signed) {
            (true, true) => IntCond::Sle,
            (true, false) => IntCond::Ule,
            (false, true) => IntCond::Sge,
            (false, false) => IntCond::Uge,
        };
        let is_ordered = || {
            looped.guard_of(func, counter.start).is_some_and(|it| it.1 == bound && it.0.settles(towards) == Some(true))
                || are_exact(func, known, is_signed, [counter.start, bound])
        };
        let approaches = step != 0 && length.signum() == step.signum();
        if !approaches || cond == IntCond::Eq || cond.settles(towards) != Some(true) || !is_ordered() {
            return None;
        }
        // Nothing wraps between the start and the bound. Beyond it, the flags must say so.
        let may_overshoot =
            func.flags(counter.sum).has(if is_signed { Flags::NSW } else { Flags::NUW }) && (is_signed || step > 0);
        let is_strict = cond.settles(IntCond::Ne) == Some(true);
        let (length, step) = (length.unsigned_abs(), step.unsigned_abs());
        let count = if is_strict { length.div_ceil(step) } else { length / step + 1 };
        u32::try_from(count).ok().filter(|&it| it <= most && (may_overshoot || count.checked_mul(step) == Some(length)))
    })
}

/// `to - from`, as it wraps, if that is a constant.
pub(in crate::optimize::loops) fn distance(func: &Function, from: Value, to: Value) -> Option<i64> {
    let linear = |value: Value| {
        let (scaled, added) = func.plus_constant(value);
        let (base, factor) = func.times_constant(scaled);
        let (base, inner) = func.plus_constant(base);
        ((base, factor), inner.wrapping_mul(factor).wrapping_add(added))
    };
    let ((own, first), (its, last), ty): (_, _, Type) = (linear(from), linear(to), func.ty(from));
    (own == its).then(|| Bits::number(ty, last.wrapping_sub(first)).signed())
}

/// Whether both are one value with a small constant added, and neither sum wraps.
fn are_exact(func: &Function, known: Known, is_signed: bool, values: [Value; 2]) -> bool {
    let base = |value: Value| match (func.plus_constant(value), func.producer(value)) {
        ((base, 0), _) => Some(base),
        ((base, added), sum) => {
            let is_small =
                added.unsigned_abs() < 1 << func.ty(value).bits().saturating_sub(2) && (is_signed || added > 0);
            (is_small && known.never_wraps(sum?, is_signed)).then_some(base)
        }
    };
    base(values[0]).is_some_and(|it| base(values[1]) == Some(it))
}
