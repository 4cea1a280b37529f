//! Compares what a value will be in the next trip of a loop with what another is in this one.

use ptx_ir::{Bits, Cursor, Flags, Function, Inst, IntCond, Op, Value};
use smallvec::SmallVec;

use crate::optimize::duplicate::incoming;
use crate::optimize::loops::SimpleLoop;

const MAX_DEPTH: u32 = 6;

#[derive(Clone, Copy)]
pub(super) struct Ahead<'a> {
    pub func: &'a Function,
    pub looped: SimpleLoop<'a>,
    /// A condition, and the outcome that it is taken to have in this trip.
    pub given: Option<(Value, bool)>,
}

/// These cannot trap, so they may be computed before the loop.
fn is_part_of_address(op: Op) -> bool {
    use Op::*;
    matches!(op, PtrAdd | Add | Sub | Mul | Shl | And | Or | SExt | ZExt | Trunc | Bitcast | SpaceCast)
}

impl Ahead<'_> {
    /// Whether `later` is in the next trip what `present` is in this one, unless either is poison.
    pub fn becomes(self, later: Value, present: Value) -> bool {
        self.func.ty(later) == self.func.ty(present) && self.shortfall(later, present, MAX_DEPTH) == Some(0)
    }

    /// The condition of a selection that gives a phi behind a value its next operand.
    pub fn choice_behind(self, value: Value) -> Option<Value> {
        self.choice_within(value, MAX_DEPTH)
    }

    fn choice_within(self, value: Value, depth: u32) -> Option<Value> {
        let (func, depth) = (self.func, depth.checked_sub(1)?);
        match self.next_of_phi(value) {
            Some(next) => func.producer(next).filter(|&it| func.op(it) == Op::Select).map(|it| func.arg(it, 0)),
            None => func.args(self.step(value)?).iter().find_map(|&arg| self.choice_within(arg, depth)),
        }
    }

    fn step(self, value: Value) -> Option<Inst> {
        let func = self.func;
        func.producer(value).filter(|&it| is_part_of_address(func.op(it)) && self.looped.defines(func, value))
    }

    fn next_of_phi(self, value: Value) -> Option<Value> {
        incoming(self.func, self.looped.phi_of(self.func, value)?, self.looped.latch)
    }

    /// What a value of this trip is the same as, if the loop goes round again.
    fn settled(self, value: Value) -> Value {
        let func = self.func;
        let Some(inst) = func.producer(value) else { return value };
        let is_below = |x: Value, bound: Value| {
            let test = self.looped.exit_test(func, self.looped.latch);
            test.is_some_and(|it| (it.tested, it.bound) == (x, bound) && it.cond.settles(IntCond::Ne) == Some(true))
        };
        let outcome = |condition: Value| match func.producer(condition).map(|it| (func.op(it), func.args(it))) {
            _ if self.given.is_some_and(|it| it.0 == condition) => self.given.map(|it| it.1),
            Some((Op::ICmp(cond), &[x, bound])) if is_below(x, bound) => IntCond::Ne.settles(cond),
            _ => None,
        };
        match (func.op(inst), func.args(inst)) {
            (Op::Select, &[condition, yes, no]) => outcome(condition).map_or(value, |it| if it { yes } else { no }),
            _ => value,
        }
    }

    /// A value as another with a constant added.
    fn split(self, value: Value) -> (Value, i64) {
        let func = self.func;
        let sum = func.producer(value).filter(|&it| matches!(func.op(it), Op::Add | Op::PtrAdd));
        sum.and_then(|it| Some((func.arg(it, 0), func.signed(func.arg(it, 1))?))).unwrap_or((value, 0))
    }

    /// `present - later`, as it wraps, if that is a constant.
    fn shortfall(self, later: Value, present: Value, depth: u32) -> Option<i64> {
        let (func, depth, ty) = (self.func, depth.checked_sub(1)?, self.func.ty(later));
        let ((later, own), (present, its)) = (self.split(later), self.split(self.settled(present)));
        let rest = if let Some(next) = self.next_of_phi(later) {
            let (source, added) = self.split(self.settled(next));
            (source == present).then_some(added.wrapping_neg())?
        } else if !self.looped.defines(func, later) {
            (later == present && !func.is_undefined(later)).then_some(0)?
        } else {
            self.shortfall_of_steps([self.step(later)?, self.step(present)?], depth)?
        };
        ty.is_word().then(|| Bits::number(ty.as_int(), rest.wrapping_add(its).wrapping_sub(own)).signed())
    }

    fn shortfall_of_steps(self, steps: [Inst; 2], depth: u32) -> Option<i64> {
        let func = self.func;
        let is_signed =
            |it: Inst| func.op(it) == Op::SExt || func.op(it) == Op::ZExt && func.flags(it).has(Flags::NNEG);
        let [later, present] = steps;
        if func.op(later) != func.op(present) && !steps.into_iter().all(is_signed) {
            return None;
        }
        let is_sum = matches!(func.op(later), Op::Add | Op::PtrAdd);
        func.args(later).iter().zip(func.args(present)).try_fold(0i64, |total, (&a, &b)| {
            let part = (func.ty(a) == func.ty(b)).then(|| self.shortfall(a, b, depth))??;
            (is_sum || part == 0).then_some(total.wrapping_add(part))
        })
    }
}

/// Computes before the loop what a value is in the first trip, if [`Ahead::becomes`] has found something of it.
pub(super) fn in_first_trip(at: &mut Cursor, looped: SimpleLoop, value: Value) -> Value {
    let Some(inst) = at.producer(value).filter(|_| looped.defines(at, value)) else { return value };
    if at.is_phi(inst) {
        return incoming(at, inst, looped.entry).expect("it is a phi of the header");
    }
    let args = SmallVec::<[Value; 2]>::from_slice(at.args(inst));
    let args: SmallVec<[Value; 2]> = args.into_iter().map(|arg| in_first_trip(at, looped, arg)).collect();
    at.flagged(at.op(inst), at.flags(inst), &args, at.ty(value))
}
