//! How many times in a row a loop's test will hold, where it compares a value that goes up or down by ones.

use ptx_ir::{Cursor, Flags, Function, IntCond, Op, Type, Value};

use super::induction::{Growth, Induction};
use super::{ExitTest, SimpleLoop};
use crate::optimize::duplicate::incoming;
use crate::optimize::ranges::Ranges;

pub(super) struct Room {
    test: ExitTest,
    growth: Growth,
    step: i32,
}

impl Room {
    /// `is_stepped` is whether the test is at the end of a trip, and not at its start.
    pub fn of(func: &Function, looped: SimpleLoop, ranges: &Ranges, test: ExitTest, is_stepped: bool) -> Option<Self> {
        use IntCond::*;
        let is_fit = matches!(func.ty(test.tested), Type::I8 | Type::I16 | Type::I32 | Type::I64);
        let growth = is_fit.then(|| Induction { func, looped, ranges, is_small: false }.growth(test.tested))??;
        let step = i32::try_from(growth.constant_step(func)?).ok()?;
        // With the last number of its type as the bound, an inclusive test would hold for ever.
        let never_wraps = |flag: Flags| {
            let next =
                if is_stepped { test.tested } else { incoming(func, looped.phi_of(func, test.tested)?, looped.latch)? };
            let (counter, _) = func.plus_constant(next);
            let is_step = incoming(func, looped.phi_of(func, counter)?, looped.latch) == Some(next);
            (is_step && func.flags(func.producer(next)?).has(flag)).then_some(())
        };
        match (step, test.cond) {
            (1, Slt | Ult | Ne) | (-1, Sgt | Ugt | Ne) => {}
            (1, Sle) | (-1, Sge) => never_wraps(Flags::NSW)?,
            (1, Ule) => never_wraps(Flags::NUW)?,
            _ => return None,
        }
        Some(Self { test, growth, step })
    }

    /// The value that it tests in the first trip.
    pub fn first(&self, at: &mut Cursor) -> Value {
        self.growth.start(at)
    }

    /// How often it will still hold, as an unsigned number, once it has held for `first`.
    pub fn count_after(&self, at: &mut Cursor, first: Value) -> Value {
        let distance = self.distance(at, first, self.test.bound);
        at.add(distance, if self.is_inclusive() { 0 } else { -1 })
    }

    /// A bound with which it holds as before, but at most so often.
    pub fn bound_for(&self, at: &mut Cursor, most: Value) -> Value {
        use IntCond::*;
        let (ExitTest { cond, bound, .. }, first) = (self.test, self.first(at));
        // With this as its bound it never holds.
        let start = at.add(first, if self.is_inclusive() { -self.step } else { 0 });
        let end = match cond {
            Slt | Sle => at.binary(Op::SMax, bound, start),
            Sgt | Sge => at.binary(Op::SMin, bound, start),
            Ult | Ule => at.binary(Op::UMax, bound, start),
            Ugt => at.binary(Op::UMin, bound, start),
            _ => bound,
        };
        let (own, ty) = (self.distance(at, start, end), at.ty(bound));
        let wider = if ty.bits() > at.ty(most).bits() { ty } else { at.ty(most) };
        let [own, most] = [own, most].map(|it| at.resize(it, wider, false));
        let lesser = at.binary(Op::UMin, own, most);
        let lesser = at.resize(lesser, ty, false);
        if self.step == 1 { at.add(start, lesser) } else { at.sub(start, lesser) }
    }

    fn is_inclusive(&self) -> bool {
        matches!(self.test.cond, IntCond::Sle | IntCond::Sge | IntCond::Ule)
    }

    fn distance(&self, at: &mut Cursor, from: Value, to: Value) -> Value {
        if self.step == 1 { at.sub(to, from) } else { at.sub(from, to) }
    }
}
