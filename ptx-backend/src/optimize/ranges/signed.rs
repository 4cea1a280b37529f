//! Shows how two signed numbers compare by a chain of tests and constant steps, as `i - 1 < max(n, 0)` after `i <= n`.

use ptx_ir::{IntCond, Op, Value};
use smallvec::{SmallVec, smallvec};

use super::{Basis, Known};

const MAX_VALUES_SEARCHED: usize = 8;

/// A value plus a constant, added without wrapping.
#[derive(Clone, Copy)]
struct Bound {
    value: Value,
    added: i128,
    /// Whether it may be poison although the one asked about is not. Then nothing follows from it.
    may_be_poison: bool,
}

impl Known<'_> {
    /// `Slt` or `Sle`, if `a` is known to compare so with `b`.
    pub fn signed_order(self, a: Value, b: Value) -> Option<IntCond> {
        let (ceilings, floors) = (self.bounds_of(a, true), self.bounds_of(b, false));
        let excess = |ceiling: &Bound| {
            let above = |floor: &Bound| match self.func.signed(ceiling.value) {
                Some(constant) => Some(i128::from(constant) - i128::from(self.range(floor.value).least)),
                None => (floor.value == ceiling.value).then_some(0),
            };
            floors.iter().filter_map(|floor| Some(above(floor)? + ceiling.added - floor.added)).min()
        };
        match ceilings.iter().filter_map(excess).min()? {
            ..0 => Some(IntCond::Slt),
            0 => Some(IntCond::Sle),
            _ => None,
        }
    }

    /// Whether a branch has compared a value, or what it is a constant away from, with one that varies.
    pub fn is_compared(self, value: Value) -> bool {
        let has_test = |value: Value| self.relations(value).any(|it| self.func.bits(it.other).is_none());
        has_test(value) || Some(self.func.plus_constant(value).0).is_some_and(|base| base != value && has_test(base))
    }

    /// What a value does not exceed, or else what it does not fall below. Tests are noted on both of their operands, so
    /// only the first search follows them.
    fn bounds_of(self, start: Value, is_upper: bool) -> SmallVec<[Bound; 16]> {
        let func = self.func;
        let mut found: SmallVec<[Bound; 16]> = smallvec![Bound { value: start, added: 0, may_be_poison: false }];
        for index in 0..MAX_VALUES_SEARCHED {
            let Some(&Bound { value, added, may_be_poison }) = found.get(index) else { break };
            if may_be_poison {
                continue;
            }
            let mut add = |next: Value, step: i64, may_be_poison: bool| {
                found.push(Bound { value: func.resolve(next), added: added + i128::from(step), may_be_poison });
            };
            for test in self.relations(value).filter(|it| is_upper && matches!(it.cond, IntCond::Slt | IntCond::Sle)) {
                add(test.other, -i64::from(test.cond == IntCond::Slt), test.basis != Basis::Test);
            }
            let Some(inst) = func.producer(value) else { continue };
            match (func.op(inst), func.args(inst)) {
                (Op::SMin, &[x, y]) if is_upper => [x, y].into_iter().for_each(|it| add(it, 0, false)),
                (Op::SMax, &[x, y]) if !is_upper => [x, y].into_iter().for_each(|it| add(it, 0, false)),
                (Op::Add, &[x, step]) => {
                    let step = func.signed(step).filter(|_| self.never_wraps(inst, true));
                    step.into_iter().for_each(|step| add(x, step, false));
                }
                _ => {}
            }
        }
        found
    }
}
