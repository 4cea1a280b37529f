//! Floating-point formats and correctly rounded arithmetic on their bit patterns.
//!
//! `f32` and `f64` rounded to nearest use the host's arithmetic; other arithmetic uses `rustc_apfloat`.
//! Every format fits exactly in an `f64`, so a conversion is `decode` and then one rounding in `encode`.

use std::cmp::Ordering;

use rustc_apfloat::ieee::{BFloat, Double, Half, Quad, Single};
use rustc_apfloat::{Float, FloatConvert, Round};

use crate::types::low_bits;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    F16,
    BF16,
    /// The 19 significant bits alone; in a register they stand where an `f32`'s do.
    TF32,
    F32,
    F64,
    E4M3,
    E5M2,
    E2M3,
    E3M2,
    E2M1,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Arithmetic {
    Add,
    Subtract,
    Multiply,
    Divide,
    MultiplyAdd,
}

impl Format {
    /// The widths of the exponent and of the stored fraction.
    fn fields(self) -> (u32, u32) {
        match self {
            Self::F16 => (5, 10),
            Self::BF16 => (8, 7),
            Self::TF32 => (8, 10),
            Self::F32 => (8, 23),
            Self::F64 => (11, 52),
            Self::E4M3 => (4, 3),
            Self::E5M2 => (5, 2),
            Self::E2M3 => (2, 3),
            Self::E3M2 => (3, 2),
            Self::E2M1 => (2, 1),
        }
    }

    fn bias(self) -> i32 {
        (1 << (self.fields().0 - 1)) - 1
    }

    pub fn sign(self) -> u64 {
        let (exponent, fraction) = self.fields();
        1 << (exponent + fraction)
    }

    pub fn magnitude(self, bits: u64) -> u64 {
        bits & (self.sign() - 1)
    }

    fn infinity(self) -> Option<u64> {
        let (exponent, fraction) = self.fields();
        let finite_only = matches!(self, Self::E4M3 | Self::E2M3 | Self::E3M2 | Self::E2M1);
        (!finite_only).then_some(low_bits(exponent) << fraction)
    }

    fn greatest(self) -> u64 {
        let all_ones = self.sign() - 1;
        self.infinity().unwrap_or(if self == Self::E4M3 { all_ones } else { all_ones + 1 }) - 1
    }

    /// The NaN that a GPU makes; in a format with no NaN, the greatest value.
    pub fn canonical_nan(self) -> u64 {
        if self == Self::F64 { 0xfff8 << 48 } else { self.sign() - 1 }
    }

    pub fn one(self) -> u64 {
        (self.bias() as u64) << self.fields().1
    }

    pub fn is_nan(self, bits: u64) -> bool {
        self.magnitude(bits) > self.infinity().unwrap_or(self.greatest())
    }

    pub fn is_subnormal(self, bits: u64) -> bool {
        (1..1 << self.fields().1).contains(&self.magnitude(bits))
    }

    /// `.ftz`, if `enabled`: a subnormal becomes a zero of the same sign.
    pub fn flush(self, bits: u64, enabled: bool) -> u64 {
        if enabled && self.is_subnormal(bits) { bits & self.sign() } else { bits }
    }

    /// `.sat`: clamps to [0, 1], with NaN going to 0.
    pub fn saturate(self, bits: u64) -> u64 {
        if self.is_nan(bits) { 0 } else { self.magnitude(self.relu(bits)).min(self.one()) }
    }

    /// `.relu`: a negative number becomes 0.
    pub fn relu(self, bits: u64) -> u64 {
        if bits & self.sign() != 0 && !self.is_nan(bits) { 0 } else { bits }
    }

    /// `.satfinite`: an infinity becomes the greatest number of the same sign.
    pub fn finite(self, bits: u64) -> u64 {
        if Some(self.magnitude(bits)) == self.infinity() { bits - 1 } else { bits }
    }

    /// The exact value of `bits`.
    pub fn decode(self, bits: u64) -> f64 {
        match self {
            Self::F64 => return f64::from_bits(bits),
            Self::F32 => return f32::from_bits(bits as u32).into(),
            _ => {}
        }
        let (width, magnitude) = (self.fields().1, self.magnitude(bits));
        let value = if self.is_nan(bits) {
            f64::NAN
        } else if magnitude > self.greatest() {
            f64::INFINITY
        } else {
            let exponent = (magnitude >> width).max(1);
            let significand = magnitude - ((exponent - 1) << width);
            significand as f64 * power_of_two(exponent as i32 - self.bias() - width as i32)
        };
        if bits & self.sign() == 0 { value } else { -value }
    }

    /// Rounds `value` to this format.
    pub fn encode(self, value: f64, round: Round) -> u64 {
        let bits = value.to_bits();
        if self == Self::F64 {
            return bits;
        } else if value.is_nan() {
            return self.canonical_nan();
        } else if value.is_infinite() {
            return self.infinity().unwrap_or(self.greatest()) | self.sign_if(value < 0.0);
        }
        let exponent = (bits >> 52 & 0x7ff).max(1);
        let significand = Self::F64.magnitude(bits) - ((exponent - 1) << 52);
        self.round(value.is_sign_negative(), significand, exponent as i32 - 1075, round)
    }

    /// Rounds an integer of at most 64 bits to this format.
    pub fn encode_integer(self, value: i128, round: Round) -> u64 {
        self.round(value < 0, value.unsigned_abs() as u64, 0, round)
    }

    fn sign_if(self, negative: bool) -> u64 {
        if negative { self.sign() } else { 0 }
    }

    /// Rounds ±`significand` × 2^`scale`.
    fn round(self, negative: bool, significand: u64, scale: i32, round: Round) -> u64 {
        let sign = self.sign_if(negative);
        let Some(top) = significand.checked_ilog2() else { return sign };
        let width = self.fields().1;
        let exponent = (top as i32 + scale).max(1 - self.bias());
        // Fixed point, in units of the result's last place; what is too small to keep counts as one low bit.
        let shift = 64 + scale - (exponent - width as i32);
        let fixed = if shift < 0 { 1 } else { u128::from(significand) << shift };
        let (kept, rest, half) = ((fixed >> 64) as u64, fixed as u64, 1 << 63);
        let outward = round == if negative { Round::TowardNegative } else { Round::TowardPositive };
        let (up, may_overflow) = match round {
            Round::NearestTiesToEven => (rest > half || rest == half && kept & 1 == 1, true),
            Round::NearestTiesToAway => (rest >= half, true),
            _ => (outward && rest != 0, outward),
        };
        // The leading bit of `kept`, and a carry out of it, add themselves to the exponent.
        let magnitude = (((exponent + self.bias() - 1) as u64) << width) + kept + u64::from(up);
        sign | magnitude.min(self.infinity().filter(|_| may_overflow).unwrap_or(self.greatest()))
    }

    /// The correctly rounded result of `operation`, which ignores `c` unless it is `MultiplyAdd`.
    #[inline]
    pub fn arithmetic(self, operation: Arithmetic, [a, b, c]: [u64; 3], round: Round) -> u64 {
        macro_rules! native {
            ($float:ty) => {{
                let [a, b, c] = [a, b, c].map(|bits| <$float>::from_bits(bits as _));
                let result = match operation {
                    Arithmetic::Add => a + b,
                    Arithmetic::Subtract => a - b,
                    Arithmetic::Multiply => a * b,
                    Arithmetic::Divide => a / b,
                    Arithmetic::MultiplyAdd => a.mul_add(b, c),
                };
                result.to_bits().into()
            }};
        }
        let result = match (self, round) {
            (Self::F32, Round::NearestTiesToEven) => native!(f32),
            (Self::F64, Round::NearestTiesToEven) => native!(f64),
            (Self::F32, _) => soft::<Single>(operation, [a, b, c], round),
            (Self::F64, _) => soft::<Double>(operation, [a, b, c], round),
            (Self::F16, _) => soft::<Half>(operation, [a, b, c], round),
            (Self::BF16, _) => soft::<BFloat>(operation, [a, b, c], round),
            _ => unreachable!("the decoder admits {self:?} to conversions only"),
        };
        if self.is_nan(result) { self.nan_from(&[a, b, c]) } else { result }
    }

    /// The NaN that an operation on `operands` gives: only `f64` keeps a payload.
    pub fn nan_from(self, operands: &[u64]) -> u64 {
        let payload = operands.iter().find(|&&bits| self == Self::F64 && self.is_nan(bits));
        payload.map_or(self.canonical_nan(), |bits| bits | 1 << 51)
    }

    /// The correctly rounded square root.
    pub fn square_root(self, bits: u64, round: Round) -> u64 {
        let value = self.decode(bits);
        if value.is_nan() || value < 0.0 {
            return self.nan_from(&[bits]);
        }
        // Rounding twice is harmless: an `f64` has more than twice the precision of an `f32`.
        let nearest = self.encode(value.sqrt(), Round::NearestTiesToEven);
        if round == Round::NearestTiesToEven {
            return nearest;
        }
        let exact = |value: f64| -> Quad { Double::from_bits(value.to_bits().into()).convert(&mut false).value };
        let root = exact(self.decode(nearest));
        match (root * root).value.partial_cmp(&exact(value)) {
            Some(Ordering::Less) if round == Round::TowardPositive => nearest + 1,
            Some(Ordering::Greater) if round != Round::TowardPositive => nearest - 1,
            _ => nearest,
        }
    }
}

/// 2^`exponent`, which must be a normal `f64`.
pub(crate) fn power_of_two(exponent: i32) -> f64 {
    f64::from_bits(((exponent + 1023) as u64) << 52)
}

pub(crate) fn round_to_integral(value: f64, round: Round) -> f64 {
    match round {
        Round::NearestTiesToEven => value.round_ties_even(),
        Round::NearestTiesToAway => value.round(),
        Round::TowardZero => value.trunc(),
        Round::TowardNegative => value.floor(),
        Round::TowardPositive => value.ceil(),
    }
}

fn soft<F: Float>(operation: Arithmetic, operands: [u64; 3], round: Round) -> u64 {
    let [a, b, c] = operands.map(|bits| F::from_bits((bits & low_bits(F::BITS as u32)).into()));
    let result = match operation {
        Arithmetic::Add => a.add_r(b, round),
        Arithmetic::Subtract => a.sub_r(b, round),
        Arithmetic::Multiply => a.mul_r(b, round),
        Arithmetic::Divide => a.div_r(b, round),
        Arithmetic::MultiplyAdd => a.mul_add_r(b, c, round),
    };
    result.value.to_bits() as u64
}

#[cfg(test)]
mod tests {
    use super::*;

    const ROUNDINGS: [Round; 5] = [
        Round::NearestTiesToEven,
        Round::NearestTiesToAway,
        Round::TowardZero,
        Round::TowardNegative,
        Round::TowardPositive,
    ];

    /// Bit patterns with many trailing zeros, so that ties and exact results are common.
    fn samples() -> impl Iterator<Item = u64> {
        (0..20_000u64).map(|n| n.wrapping_mul(0x9e37_79b9_7f4a_7c15) & u64::MAX << (n % 60))
    }

    fn check_rounding<F: Float>(format: Format)
    where
        Double: FloatConvert<F>,
    {
        for (bits, round) in samples().flat_map(|bits| ROUNDINGS.map(|round| (bits, round))) {
            let near_one = f64::from_bits(bits & !(0x7ff << 52)) * power_of_two(1022 - (bits >> 52 & 0xff) as i32);
            for value in [f64::from_bits(bits), near_one, near_one * 1e45].into_iter().filter(|v| !v.is_nan()) {
                let expected: F = Double::from_bits(value.to_bits().into()).convert_r(round, &mut false).value;
                assert_eq!(format.encode(value, round), expected.to_bits() as u64, "{format:?} {value:e} {round:?}");
            }
            let integer = i128::from(bits as i64 >> (bits >> 58));
            assert_eq!(format.encode_integer(integer, round), F::from_i128_r(integer, round).value.to_bits() as u64);
        }
    }

    #[test]
    fn rounding_agrees_with_apfloat() {
        check_rounding::<Half>(Format::F16);
        check_rounding::<BFloat>(Format::BF16);
        check_rounding::<Single>(Format::F32);
        check_rounding::<Double>(Format::F64);
    }

    #[test]
    fn every_narrow_number_survives_a_round_trip() {
        use Format::*;
        for format in [F16, BF16, E4M3, E5M2, E2M3, E3M2, E2M1] {
            for bits in (0..2 * format.sign()).filter(|&bits| !format.is_nan(bits)) {
                assert_eq!(format.encode(format.decode(bits), Round::TowardPositive), bits, "{format:?}");
            }
        }
    }
}
