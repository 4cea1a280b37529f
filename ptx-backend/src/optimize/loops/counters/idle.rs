//! Goes straight to the last trip of a loop that does nothing but count: steps, as Rust's `nth` and `skip` do, or bits.

use ptx_ir::{Cursor, Effect, Function, Inst, IntCond, Op, Type, Value};
use smallvec::SmallVec;

use super::{Counter, MAX_COUNTERS};
use crate::optimize::duplicate::incoming;
use crate::optimize::loops::{ExitTest, SimpleLoop};

type LastValues = SmallVec<[(Inst, Value); MAX_COUNTERS]>;

pub(super) fn skip_trips(func: &mut Function, looped: SimpleLoop, counters: &[Counter]) -> Option<()> {
    let others = func.phis(looped.header).take(MAX_COUNTERS + 2).count() - counters.len();
    let is_idle = looped.header == looped.latch
        && others <= 1
        && counters.iter().all(|it| it.source == func.result(it.phi))
        && func.insts_of(looped.header).all(|it| func.op(it).effect() == Effect::None || func.op(it) == Op::Branch);
    let test = is_idle.then(|| looped.exit_test(func, looped.latch))??;
    let (mut at, mut values) = (looped.before(func), LastValues::new());
    let skipped = match others {
        0 => by_counter(&mut at, counters, test)?,
        _ if test.cond == IntCond::Eq => by_leading_zeros(&mut at, looped, test, &mut values)?,
        _ => by_bits(&mut at, looped, test, &mut values)?,
    };
    for counter in counters {
        let ty = at.ty(counter.start);
        let (trips, step) = (at.resize(skipped, ty, false), at.number(ty, counter.added));
        let gain = at.mul(trips, step);
        values.push((counter.phi, at.add(counter.start, gain)));
    }
    values.into_iter().for_each(|(phi, value)| func.replace_inst(phi, value));
    func.jump_instead(looped.header, test.exit);
    Some(())
}

/// How many trips come before the last.
fn by_counter(at: &mut Cursor, counters: &[Counter], test: ExitTest) -> Option<Value> {
    use IntCond::*;
    let (current, lead) = at.plus_constant(test.tested);
    let approaches = |it: &&Counter| matches!((it.added, test.cond), (1, Ult | Slt | Ne) | (-1, Ugt | Sgt | Ne));
    let counter = counters.iter().find(|it| it.source == current).filter(approaches)?;
    let first = at.add(counter.start, lead as u64);
    let distance = if counter.added > 0 { at.sub(test.bound, first) } else { at.sub(first, test.bound) };
    let (goes_round, none) = (at.test(test.cond, first, test.bound), at.like(distance, 0));
    Some(at.select(goes_round, distance, none))
}

/// The same for `while (x >>= 1)` and `while (x &= x - 1)`. It adds what is left of `x` in the last trip to `values`.
fn by_bits(at: &mut Cursor, looped: SimpleLoop, test: ExitTest, values: &mut LastValues) -> Option<Value> {
    let ty = Some(at.ty(test.tested)).filter(|ty| matches!(*ty, Type::I32 | Type::I64))?;
    let step = at.producer(test.tested).filter(|_| test.cond == IntCond::Ne && at.bits(test.bound) == Some(0))?;
    let &[a, b] = at.args(step) else { return None };
    let (word, shifts) = match at.op(step) {
        Op::LShr if at.bits(b) == Some(1) => (a, true),
        Op::And if at.plus_constant(b) == (a, -1) => (a, false),
        Op::And if at.plus_constant(a) == (b, -1) => (b, false),
        _ => return None,
    };
    let phi = looped.phi_of(at, word).filter(|&it| incoming(at, it, looped.latch) == Some(test.tested))?;
    // Zero makes one trip too.
    let start = incoming(at, phi, looped.entry)?;
    let odd = at.or(start, 1);
    let above = at.unary(Op::Ctlz, odd);
    let highest = at.xor(above, ty.bits() - 1);
    let last = at.lshr(start, highest);
    if shifts {
        values.push((phi, last));
        return Some(highest);
    }
    values.push((phi, at.shl(last, highest)));
    let ones = at.unary(Op::CtPop, start);
    let trips = at.arithmetic(Op::UMax, ones, 1);
    Some(at.sub(trips, 1))
}

/// The same for `do x <<= 1; while (!(x & BIT))`, which normalises a significand. Without a bit below, it never ends.
fn by_leading_zeros(at: &mut Cursor, looped: SimpleLoop, test: ExitTest, values: &mut LastValues) -> Option<Value> {
    let ty = Some(at.ty(test.tested)).filter(|ty| matches!(*ty, Type::I32 | Type::I64))?;
    let masking = at.producer(test.tested).filter(|&it| at.op(it) == Op::And && at.bits(test.bound) == Some(0))?;
    let (next, bit) = (at.arg(masking, 0), at.bits(at.arg(masking, 1)).filter(|it| it.is_power_of_two() && *it > 1)?);
    let step = at.producer(next).filter(|&it| at.op(it) == Op::Shl && at.bits(at.arg(it, 1)) == Some(1))?;
    let phi = looped.phi_of(at, at.arg(step, 0)).filter(|&it| incoming(at, it, looped.latch) == Some(next))?;
    let start = incoming(at, phi, looped.entry)?;
    let below = at.shl(start, ty.bits() - bit.ilog2());
    let trips = at.unary(Op::Ctlz, below);
    values.push((phi, at.shl(start, trips)));
    Some(trips)
}
