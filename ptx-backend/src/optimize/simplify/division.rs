//! Division by a constant, as shifts or as a multiplication by its reciprocal (Granlund and Montgomery, 1994).

use ptx_ir::bits::{mask, sign_extend};
use ptx_ir::{Bits, Flags, Op, Type, Value};

use super::{Simplifier, Stage};
use crate::rules::Rewriter;

impl Simplifier<'_> {
    pub(super) fn division(&mut self, op: Op, a: Value, b: Value, ty: Type) -> Option<Value> {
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

    /// The reciprocal of a power of two is exact, so the product is the quotient. `arcp` allows any reciprocal.
    pub(super) fn float_division(&mut self, flags: Flags, a: Value, b: Value, ty: Type) -> Option<Value> {
        let divisor = self.at.scalar(b).filter(|_| matches!(ty, Type::F32 | Type::F64))?.to_f64();
        let is_normal = |value: f64| if ty == Type::F32 { (value as f32).is_normal() } else { value.is_normal() };
        let is_power_of_two = divisor.to_bits().trailing_zeros() >= f64::MANTISSA_DIGITS - 1;
        let is_allowed =
            is_normal(divisor) && is_normal(divisor.recip()) && (is_power_of_two || flags.has(Flags::ARCP));
        let reciprocal = is_allowed.then(|| self.value_of(Bits::float(ty, divisor.recip())))?;
        Some(self.make(Op::FMul, flags, &[a, reciprocal], ty))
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
