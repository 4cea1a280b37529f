//! Division by a constant, as shifts or as a multiplication by its reciprocal (Granlund and Montgomery, 1994).

use ptx_ir::bits::{mask, sign_extend};
use ptx_ir::{Flags, IntCond, Op, Type, Value};

use super::{Simplifier, Stage};
use crate::rules::Rewriter;

impl Simplifier<'_> {
    pub(super) fn division(&mut self, op: Op, a: Value, b: Value, ty: Type) -> Option<Value> {
        if let Some(bits) = (self.stage == Stage::Early).then(|| self.known().equal_constant(b)).flatten() {
            return Some(self.step(op, a, bits));
        }
        if op == Op::URem && self.stage == Stage::Early {
            return self.remainder_of_index(a, b, ty);
        }
        let divisor = self.at.bits(b).filter(|&divisor| divisor != 0 && ty.bits() > 1 && self.stage != Stage::Early)?;
        if matches!(op, Op::SDiv | Op::SRem) && self.at.signed(b) == Some(-1) {
            return None;
        }
        let is_remainder = matches!(op, Op::URem | Op::SRem);
        let is_natural = |value: Value| self.known().range(value).is_natural();
        let is_signed = matches!(op, Op::SDiv | Op::SRem) && !(is_natural(b) && is_natural(a));
        let quotient = match (is_signed, divisor.is_power_of_two()) {
            // Other widths are divided in a register, once they are legal.
            _ if !self.env.target.is_legal(Op::MulHiU, ty, ty) => return None,
            (false, true) => self.step(Op::LShr, a, divisor.ilog2().into()),
            (false, false) => self.unsigned_quotient(a, divisor, ty.bits()),
            (true, _) => self.signed_quotient(a, sign_extend(divisor, ty.bits()), ty.bits()),
        };
        if !is_remainder {
            return Some(quotient);
        }
        let product = self.binary(Op::Mul, quotient, b);
        Some(self.binary(Op::Sub, a, product))
    }

    /// `i % n` and `(i + 1) % n`, where `i < n`.
    fn remainder_of_index(&mut self, a: Value, length: Value, ty: Type) -> Option<Value> {
        if self.known().is_below_unsigned(a, length) {
            return Some(a);
        }
        let (index, 1) = self.at.plus_constant(a) else { return None };
        self.known().is_below_unsigned(index, length).then(|| {
            let (is_last, zero) =
                (self.make(Op::ICmp(IntCond::Eq), Flags::NONE, &[a, length], Type::I1), self.at.int(ty, 0));
            self.make(Op::Select, Flags::NONE, &[is_last, zero, a], ty)
        })
    }

    /// `x % c == 0` without the quotient. Multiplying by the inverse of the odd part of `c` maps its multiples, and only
    /// those, to the least numbers; a rotation then moves any low bits that should be zero to the top.
    pub(super) fn divisibility(&mut self, cond: IntCond, rest: Value, zero: Value) -> Option<Value> {
        let is_test = matches!(cond, IntCond::Eq | IntCond::Ne) && self.at.bits(zero) == Some(0);
        let (op, _, x, divisor) = self.constant_step(rest).filter(|_| is_test && self.stage == Stage::Early)?;
        let ty = self.at.ty(x);
        let all = matches!((op, ty), (Op::URem | Op::SRem, Type::I32 | Type::I64)).then(|| mask(ty.bits()))?;
        if !(3..=all / 2).contains(&divisor) || divisor.is_power_of_two() || !self.has_one_use(rest) {
            return None;
        }
        let (zeros, odd) = (divisor.trailing_zeros(), divisor >> divisor.trailing_zeros());
        // Each of Newton's steps doubles the number of right bits, from three.
        let inverse = (0..5).fold(odd, |guess: u64, _| guess.wrapping_mul(2u64.wrapping_sub(odd.wrapping_mul(guess))));
        let negative_multiples = if op == Op::SRem { all / 2 / divisor } else { 0 };
        let greatest = if op == Op::SRem { 2 * negative_multiples } else { all / divisor };
        let product = self.step(Op::Mul, x, inverse & all);
        let raised = self.step(Op::Add, product, negative_multiples << zeros);
        let (amount, greatest) = (self.at.int(ty, zeros.into()), self.at.int(ty, greatest));
        let rotated = self.make(Op::Fshr, Flags::NONE, &[raised, raised, amount], ty);
        let cond = if cond == IntCond::Eq { IntCond::Ule } else { IntCond::Ugt };
        Some(self.make(Op::ICmp(cond), Flags::NONE, &[rotated, greatest], Type::I1))
    }

    fn step(&mut self, op: Op, a: Value, constant: u64) -> Value {
        self.with_constant(op, Flags::NONE, a, constant)
    }

    fn unsigned_quotient(&mut self, a: Value, divisor: u64, width: u32) -> Value {
        let (precision, even) = (64 - self.possible_ones(a).value.leading_zeros(), divisor.trailing_zeros());
        for skipped in [0, even] {
            if let Some((multiplier, shift)) = reciprocal(divisor >> skipped, width, precision.saturating_sub(skipped))
            {
                let reduced = self.step(Op::LShr, a, skipped.into());
                let high = self.step(Op::MulHiU, reduced, multiplier);
                return self.step(Op::LShr, high, shift.into());
            }
        }
        // The multiplier has one bit more than a register, which stands for adding `a`.
        let log = divisor.ilog2() + 1;
        let multiplier = (((1u128 << log) - u128::from(divisor)) << width) / u128::from(divisor) + 1;
        let high = self.step(Op::MulHiU, a, multiplier as u64);
        let difference = self.binary(Op::Sub, a, high);
        let half = self.step(Op::LShr, difference, 1);
        let mean = self.binary(Op::Add, half, high);
        self.step(Op::LShr, mean, (log - 1).into())
    }

    fn signed_quotient(&mut self, a: Value, divisor: i64, width: u32) -> Value {
        let magnitude = divisor.unsigned_abs();
        let quotient = match reciprocal(magnitude, width, width - 1).filter(|_| !magnitude.is_power_of_two()) {
            Some((multiplier, shift)) => {
                let high = self.step(Op::MulHiS, a, multiplier);
                let high = if multiplier >> (width - 1) == 1 { self.binary(Op::Add, high, a) } else { high };
                let (floor, is_negative) =
                    (self.step(Op::AShr, high, shift.into()), self.step(Op::LShr, high, (width - 1).into()));
                self.binary(Op::Add, floor, is_negative)
            }
            None => {
                let sign = self.step(Op::AShr, a, (width - 1).into());
                let bias = self.step(Op::LShr, sign, (width - magnitude.ilog2()).into());
                let biased = self.binary(Op::Add, a, bias);
                self.step(Op::AShr, biased, magnitude.ilog2().into())
            }
        };
        let zero = self.at.int(Type::int(width), 0);
        if divisor < 0 { self.binary(Op::Sub, zero, quotient) } else { quotient }
    }
}

/// The least shift, and a multiplier of at most `width` bits, for which `x * multiplier >> (width + shift)` is
/// `x / divisor` for every `x` below `2^precision`.
fn reciprocal(divisor: u64, width: u32, precision: u32) -> Option<(u64, u32)> {
    (0..=divisor.ilog2()).find_map(|shift| {
        let power = 1u128 << (width + shift);
        let multiplier = power / u128::from(divisor) + 1;
        let error = multiplier * u128::from(divisor) - power;
        (multiplier <= mask(width).into() && error <= power >> precision).then_some((multiplier as u64, shift))
    })
}
