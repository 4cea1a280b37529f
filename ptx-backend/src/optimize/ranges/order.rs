//! Shows that one unsigned number is below another by a chain of known steps, which removes checks of an index.

use ptx_ir::{Flags, Inst, IntCond, Op, Value};
use smallvec::{SmallVec, smallvec};

use super::{Basis, Known};

const MAX_VALUES_SEARCHED: usize = 10;

/// A value that is no less than the one asked about.
#[derive(Clone, Copy)]
struct Bound {
    value: Value,
    is_strict: bool,
    /// Whether it may be poison although the one asked about is not. Its flags then say nothing, and a divisor may be zero.
    may_be_poison: bool,
}

/// Whether a value that compares so with a constant cannot be zero.
pub(super) fn excludes_zero(cond: IntCond, constant: u64) -> bool {
    matches!((cond, constant), (IntCond::Ne, 0) | (IntCond::Ugt, _) | (IntCond::Uge, 1..))
}

impl Known<'_> {
    /// `Ult` or `Ule`, if `a` is known to compare so with `b`.
    pub fn order(self, a: Value, b: Value) -> Option<IntCond> {
        let mut found: SmallVec<[Bound; 16]> = smallvec![Bound { value: a, is_strict: false, may_be_poison: false }];
        for index in 0..MAX_VALUES_SEARCHED {
            let Some(&bound) = found.get(index) else { break };
            if bound.value == b {
                continue;
            }
            let mut add = |next: Value, is_step: bool, may_be_poison: bool| {
                let is_strict = bound.is_strict || is_step;
                found.push(Bound { value: self.func.resolve(next), is_strict, may_be_poison });
            };
            let mut may_be_poison = bound.may_be_poison;
            for it in self.conditions(bound.value) {
                may_be_poison &= it.basis != Basis::Test;
                if matches!(it.cond, IntCond::Ult | IntCond::Ule) {
                    add(it.other, it.cond == IntCond::Ult, it.basis != Basis::Test);
                }
            }
            self.operands_above(bound.value, may_be_poison, |next, is_step| add(next, is_step, may_be_poison));
        }
        let is_strict = found.iter().filter(|it| it.value == b).map(|it| it.is_strict).max()?;
        Some(if is_strict { IntCond::Ult } else { IntCond::Ule })
    }

    fn operands_above(self, value: Value, may_be_poison: bool, mut add: impl FnMut(Value, bool)) {
        let func = self.func;
        let Some(inst) = func.producer(value) else { return };
        match (func.op(inst), func.args(inst)) {
            (Op::UMin | Op::And, &[a, b]) => [a, b].into_iter().for_each(|it| add(it, false)),
            (Op::LShr | Op::UDiv, &[a, _]) => add(a, false),
            (Op::Sub, &[a, b]) if !may_be_poison && self.has(inst, Flags::NUW) || self.is_known(IntCond::Ule, b, a) => {
                add(a, false)
            }
            // An index from the end, `n - 1 - i`.
            (Op::Sub, &[last, index]) => {
                let length = self.before_decrement(last).filter(|&it| self.is_known(IntCond::Ult, index, it));
                length.into_iter().for_each(|length| add(length, true));
            }
            (Op::URem, &[_, divisor]) if !may_be_poison => add(divisor, true),
            // The next index in a ring.
            (Op::Select, &[is_end, zero, next]) if func.bits(zero) == Some(0) => {
                let test = func.producer(is_end).filter(|&it| func.op(it) == Op::ICmp(IntCond::Eq));
                let length = test.filter(|&it| func.arg(it, 0) == next).map(|it| func.arg(it, 1));
                let (index, step) = func.plus_constant(next);
                length
                    .filter(|&it| step == 1 && self.is_known(IntCond::Ult, index, it))
                    .into_iter()
                    .for_each(|it| add(it, true));
            }
            // `saturating_sub(1)`
            (Op::Add, _) if let Some(index) = self.before_decrement(value).and_then(|it| self.raised_to_one(it)) => {
                add(index, false)
            }
            (Op::Add, _) => {
                self.before_decrement(value).filter(|&it| self.is_not_zero(it)).into_iter().for_each(|it| add(it, true))
            }
            (Op::Phi, _) => self.countdown_start(inst).into_iter().for_each(|start| add(start, false)),
            _ => {}
        }
    }

    /// Whether `a` is below `b` by the tests on the way here, as unsigned numbers.
    pub fn is_below_unsigned(self, a: Value, b: Value) -> bool {
        self.is_known(IntCond::Ult, a, b) || self.is_known(IntCond::Slt, a, b) && self.range(a).is_natural()
    }

    fn raised_to_one(self, value: Value) -> Option<Value> {
        let most = self.func.producer(value).filter(|&it| self.func.op(it) == Op::UMax)?;
        (self.func.bits(self.func.arg(most, 1)) == Some(1)).then(|| self.func.arg(most, 0))
    }

    fn before_decrement(self, value: Value) -> Option<Value> {
        let (before, step) = self.func.plus_constant(value);
        (step == -1).then_some(before)
    }

    /// Whether a constant is the least or the greatest unsigned number, and a value is known to differ from it.
    pub fn is_not_at_end(self, value: Value, end: Value) -> bool {
        match self.func.signed(end) {
            Some(0) => self.is_not_zero(value),
            Some(-1) => self.conditions(value).any(|it| it.cond == IntCond::Ult),
            _ => false,
        }
    }

    /// By the tests on the way here. A range cannot say it of a number that may be negative.
    pub fn is_not_zero(self, value: Value) -> bool {
        let func = self.func;
        let is_apart =
            |inst: Inst| func.op(inst) == Op::Sub && self.is_known(IntCond::Ult, func.arg(inst, 1), func.arg(inst, 0));
        let grows_from_positive = |phi: Inst| {
            let is_positive = |&arg: &Value| match func.producer(arg) {
                Some(sum) => func.op(sum) == Op::Add && func.arg(sum, 0) == value && self.has(sum, Flags::NUW),
                None => func.bits(arg).is_some_and(|it| it != 0),
            };
            func.is_phi(phi) && func.args(phi).len() == 2 && func.args(phi).iter().all(is_positive)
        };
        self.conditions(value)
            .any(|it| func.bits(it.other).map_or(it.cond == IntCond::Ugt, |bound| excludes_zero(it.cond, bound)))
            || func.producer(value).is_some_and(|it| is_apart(it) || grows_from_positive(it))
    }

    /// The first value of a counter that loses one in each trip, and starts none at zero.
    fn countdown_start(self, phi: Inst) -> Option<Value> {
        let (own, &[a, b]) = (self.func.result(phi), self.func.args(phi)) else { return None };
        let (_, start) = [(a, b), (b, a)].into_iter().find(|it| self.before_decrement(it.0) == Some(own))?;
        Self { block: self.func.block_of(phi)?, ..self }.is_not_zero(own).then_some(start)
    }
}
