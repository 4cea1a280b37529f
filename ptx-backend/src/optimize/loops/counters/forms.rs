//! Brings the other ways of writing a counter to the one that the passes know: a phi of 32 or 64 bits, and its step.

use ptx_ir::{Cursor, Flags, Function, Inst, IntCond, Op, Type, Value};
use smallvec::SmallVec;

use super::{Counter, MAX_PHIS, Test};
use crate::optimize::duplicate::{incoming, twin_of};
use crate::optimize::loops::{SimpleLoop, may_not_return};
use crate::optimize::ranges::{Range, implied};

/// Whether it gave any phi what its next value is when the loop goes round, as with the flag and the step of `a..=b`.
pub(super) fn settle_steps(func: &mut Function, looped: SimpleLoop) -> bool {
    let decides = |&it: &Inst| func.op(it) == Op::Branch && func.targets(it).iter().any(|&to| to != looped.header);
    let Some(branch) = func.last(looped.latch).filter(decides) else { return false };
    let (condition, repeats_if) = (func.arg(branch, 0), func.targets(branch)[0] == looped.header);
    let mut has_changed = false;
    for phi in func.phis(looped.header).take(MAX_PHIS).collect::<SmallVec<[Inst; MAX_PHIS]>>() {
        let Some(place) = func.targets(phi).iter().position(|&it| it == looped.latch) else { continue };
        let next = func.arg(phi, place);
        let settled = match func.producer(next).map(|it| (func.op(it), func.args(it))) {
            _ if next == condition => Some(func.int(Type::I1, repeats_if.into())),
            Some((Op::Select, &[own, yes, no])) => {
                implied(func, condition, repeats_if, own).map(|holds| if holds { yes } else { no })
            }
            _ => None,
        };
        has_changed |= settled.map(|value| func.args_mut(phi)[place] = value).is_some();
    }
    has_changed
}

/// Whether it replaced any phi that follows another: as its extension or in a sum, which rotation leaves, or one step
/// behind it.
pub(super) fn drop_followers(func: &mut Function, looped: SimpleLoop) -> bool {
    let phis: SmallVec<[Inst; MAX_PHIS]> = func.phis(looped.header).take(MAX_PHIS).collect();
    let mut follows =
        |phi: Inst| [drop_extension, drop_sum, drop_leader].iter().any(|it| it(func, looped, phi).is_some());
    // One at a time, since the operands of the others are stale from then on.
    phis.into_iter().any(&mut follows)
}

fn ends(func: &Function, looped: SimpleLoop, phi: Inst) -> Option<[Value; 2]> {
    Some([incoming(func, phi, looped.entry)?, incoming(func, phi, looped.latch)?])
}

fn drop_extension(func: &mut Function, looped: SimpleLoop, wide: Inst) -> Option<()> {
    let [first, later] = ends(func, looped, wide)?;
    let op = func.producer(later).map(|it| func.op(it)).filter(|op| matches!(op, Op::SExt | Op::ZExt))?;
    let next = func.arg(func.producer(later)?, 0);
    let narrow = func.phis(looped.header).take(MAX_PHIS).find(|&it| incoming(func, it, looped.latch) == Some(next))?;
    let start = incoming(func, narrow, looped.entry)?;
    // A natural number is the same under either extension, and only the signed one makes no promise.
    let is_signed = |it: Inst| func.op(it) == Op::SExt || func.flags(it).has(Flags::NNEG);
    let extends_start = |op: Op| match func.producer(first) {
        Some(it) => {
            (func.op(it) == op || op == Op::SExt && func.op(it) == Op::ZExt && is_signed(it))
                && func.arg(it, 0) == start
        }
        None => func
            .scalar(start)
            .and_then(|it| op.evaluate(&[it], func.ty(first)))
            .is_some_and(|it| Some(it) == func.scalar(first)),
    };
    let may_be_signed = func.producer(later).is_some_and(is_signed);
    let op =
        Some(op).filter(|&op| extends_start(op)).or(Some(Op::SExt).filter(|&op| may_be_signed && extends_start(op)))?;
    let (body, ty) = (func.after_phis(looped.header)?, func.ty(later));
    let mut at = Cursor::before(func, body);
    let extended = at.value(op, &[at.result(narrow)], ty);
    func.replace_inst(wide, extended);
    Some(())
}

/// `x + i` starts as `x` where `i` starts as zero.
fn drop_sum(func: &mut Function, looped: SimpleLoop, phi: Inst) -> Option<()> {
    let [start, later] = ends(func, looped, phi)?;
    let sum = func.producer(later).filter(|&it| func.op(it) == Op::Add)?;
    let next = func.arg(sum, 1 - func.args(sum).iter().position(|&it| it == start)?);
    let leader = looped.phi_of(func, func.plus_constant(next).0).filter(|&it| it != phi)?;
    ends(func, looped, leader).filter(|&[first, then]| func.bits(first) == Some(0) && then == next)?;
    let (body, flags, counter) = (func.after_phis(looped.header)?, func.flags(sum), func.result(leader));
    let ty = func.ty(start);
    let value = Cursor::before(func, body).flagged(Op::Add, flags, &[start, counter], ty);
    func.replace_inst(phi, value);
    Some(())
}

/// `for (i = n; i--;)` has a phi for `i` before the step and one for after it, and so has `while (i + 1 < n)`.
fn drop_leader(func: &mut Function, looped: SimpleLoop, phi: Inst) -> Option<()> {
    let [start, later] = ends(func, looped, phi)?;
    let leader = looped.phi_of(func, later).filter(|&it| it != phi)?;
    let counter = Counter::of(func, looped, leader).filter(|it| it.source == later)?;
    let body = func.after_phis(looped.header)?;
    if counter.is_tested(func, looped)
        && func
            .signed(start)
            .zip(func.signed(counter.start))
            .is_some_and(|(own, its)| its.wrapping_sub(own) == counter.added)
    {
        let behind = Cursor::before(func, body).add(later, counter.added.wrapping_neg() as u64);
        func.replace_inst(phi, behind);
        return Some(());
    }
    let first_step =
        func.producer(counter.start).filter(|_| func.plus_constant(counter.start) == (start, counter.added))?;
    let (flags, step) = (func.flags(first_step) & func.flags(counter.sum), func.arg(counter.sum, 1));
    let mut at = Cursor::before(func, body);
    let next = at.flagged(Op::Add, flags, &[at.result(phi), step], at.ty(start));
    func.replace_inst(leader, next);
    Some(())
}

/// Flags the step of a counter that, if it wrapped, would pass only values that it has passed, and never end its loop.
/// So it is with `unsigned i` in `i <= n`, or below a `size_t`. Whether that is news.
pub(super) fn flag_step(func: &mut Function, looped: SimpleLoop, counter: Counter, test: Test, start: Range) -> bool {
    use IntCond::*;
    let flag = match (test.cond, test.extension) {
        (Ult | Ule, None) | (Ult | Ule | Slt | Sle, Some(Op::ZExt)) => Flags::NUW,
        (Slt | Sle, None | Some(Op::SExt)) => Flags::NSW,
        _ => return false,
    };
    if func.flags(counter.sum).has(flag) || counter.added <= 0 || counter.added.count_ones() > 1 {
        return false;
    }
    // The test at the end has not seen the first value.
    let width = func.ty(counter.start).bits();
    let has_room = match flag {
        Flags::NUW => start.is_natural(),
        _ => start.greatest.checked_add(counter.added).is_some_and(|it| it <= i64::MAX >> (64 - width)),
    };
    let is_within_bound =
        |(cond, other): (IntCond, Value)| other == test.bound && cond.settles(test.cond) == Some(true);
    let has_room = has_room || counter.added == 1 && looped.guard_of(func, counter.start).is_some_and(is_within_bound);
    let is_seen = |op: Op| may_not_return(op) || op.access().is_some_and(|it| !it.is_plain());

    let must_end = has_room
        && looped.leaves_only_at_end(func)
        && !looped.insts(func).any(|it| is_seen(func.op(it)) || func.flags(it).has(Flags::VOLATILE));
    if must_end {
        func.insts[counter.sum].flags |= flag;
        func.insts[counter.sum].stamp = 0;
    }
    must_end
}

/// Gives 32 bits to a counter of fewer that does not wrap, and is tested in 32.
pub(super) fn widen(func: &mut Function, looped: SimpleLoop, counter: Counter, test: Test) -> Option<()> {
    let (extension, ty) = (test.extension?, func.ty(counter.start));
    let flag = if extension == Op::SExt { Flags::NSW } else { Flags::NUW };
    if func.ty(test.bound) != Type::I32 || ty.bits() < 8 || counter.added <= 0 || !func.flags(counter.sum).has(flag) {
        return None;
    }
    let phi = twin_of(func, counter.phi, Type::I32);
    let (current, enter) = (func.result(phi), func.last(looped.entry)?);
    let start = Cursor::before(func, enter).value(extension, &[counter.start], Type::I32);
    let step = func.number(Type::I32, counter.added);
    let next = Cursor::before(func, counter.sum).flagged(Op::Add, Flags::NSW, &[current, step], Type::I32);
    for index in 0..2 {
        func.args_mut(phi)[index] = if func.targets(phi)[index] == looped.entry { start } else { next };
    }
    let pairs = [(counter.source, current), (func.result(counter.sum), next)];
    for cast in looped.insts(func).filter(|&it| func.op(it) == extension).collect::<Vec<Inst>>() {
        if let Some(&(_, wide)) = pairs.iter().find(|it| it.0 == func.arg(cast, 0)) {
            let ty = func.result_type(cast);
            let value = Cursor::before(func, cast).resize(wide, ty, true);
            func.replace_inst(cast, value);
        }
    }
    let body = func.after_phis(looped.header)?;
    let narrow = Cursor::before(func, body).resize(current, ty, false);
    func.replace_inst(counter.phi, narrow);
    Some(())
}
