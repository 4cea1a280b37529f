//! What lets one algorithm serve `f32` and `f64`, each in its own arithmetic: the formats, unevaluated sums of two
//! numbers for twice the precision, and power series.

use std::ops::{Add, Div, Mul, Neg, Sub};

pub trait Real:
    Copy
    + PartialOrd
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + Neg<Output = Self>
{
    /// The bits after the leading one.
    const FRACTION: u32;
    const BIAS: i32;

    fn of(value: f64) -> Self;
    fn of_int(value: i32) -> Self;
    fn wide(self) -> f64;
    fn bits(self) -> u64;
    fn with_bits(bits: u64) -> Self;
    fn fma(self, factor: Self, addend: Self) -> Self;
    fn abs(self) -> Self;
    fn copysign(self, sign: Self) -> Self;
    fn trunc(self) -> Self;
    fn sqrt(self) -> Self;

    /// One of two counts, such as the terms that a series needs.
    fn by_type(single: usize, double: usize) -> usize {
        if Self::FRACTION == 23 { single } else { double }
    }

    /// For a normal exponent.
    fn power_of_two(exponent: i32) -> Self {
        Self::with_bits(u64::from(exponent.wrapping_add(Self::BIAS) as u32) << Self::FRACTION)
    }

    /// The whole number nearest to a small product, in both forms. Adding a large number rounds the fraction away.
    fn nearest(self, factor: Self) -> (Self, i32) {
        let large = Self::of(1.5) * Self::power_of_two(Self::FRACTION as i32);
        let sum = self.fma(factor, large);
        (sum - large, sum.bits().wrapping_sub(large.bits()) as i32)
    }
}

macro_rules! real {
    ($ty:ident, $bits:ty) => {
        impl Real for $ty {
            const FRACTION: u32 = $ty::MANTISSA_DIGITS - 1;
            const BIAS: i32 = $ty::MAX_EXP - 1;

            fn of(value: f64) -> Self {
                value as $ty
            }
            fn of_int(value: i32) -> Self {
                value as $ty
            }
            fn wide(self) -> f64 {
                self.into()
            }
            fn bits(self) -> u64 {
                self.to_bits().into()
            }
            fn with_bits(bits: u64) -> Self {
                Self::from_bits(bits as $bits)
            }
            fn fma(self, factor: Self, addend: Self) -> Self {
                self.mul_add(factor, addend)
            }
            fn abs(self) -> Self {
                $ty::abs(self)
            }
            fn copysign(self, sign: Self) -> Self {
                $ty::copysign(self, sign)
            }
            fn trunc(self) -> Self {
                $ty::trunc(self)
            }
            fn sqrt(self) -> Self {
                $ty::sqrt(self)
            }
        }
    };
}
real!(f32, u32);
real!(f64, u64);

/// The number `hi + lo`, where `lo` is much the smaller.
#[derive(Clone, Copy)]
pub struct Pair<T> {
    pub hi: T,
    pub lo: T,
}

impl<T: Real> Pair<T> {
    pub fn new(hi: T) -> Self {
        Self { hi, lo: T::of(0.0) }
    }

    /// From a pair of doubles.
    pub fn of([hi, lo]: [f64; 2]) -> Self {
        Self { hi: T::of(hi), lo: T::of(hi - T::of(hi).wide() + lo) }
    }

    /// Exact, by Knuth's two-sum.
    pub fn sum(a: T, b: T) -> Self {
        let hi = a + b;
        let from_b = hi - a;
        Self { hi, lo: (a - (hi - from_b)) + (b - from_b) }
    }

    /// Exact, if `large` is zero or no less in magnitude.
    pub fn ordered_sum(large: T, small: T) -> Self {
        let hi = large + small;
        Self { hi, lo: small - (hi - large) }
    }

    /// Exact. It has no plain multiplication, which an option might let ptxas fuse with a later sum.
    pub fn product(a: T, b: T) -> Self {
        let hi = a.fma(b, T::of(0.0));
        Self { hi, lo: a.fma(b, -hi) }
    }

    /// Adds something far smaller than `hi`.
    pub fn plus(self, small: T) -> Self {
        Self { hi: self.hi, lo: self.lo + small }
    }

    /// `self + sign * other`, normalised, where `sign` is a power of two or the negative of one.
    pub fn combined(self, sign: T, other: Self) -> Self {
        let head = Self::sum(self.hi, sign * other.hi);
        Self::sum(head.hi, head.lo + sign.fma(other.lo, self.lo))
    }

    /// Makes `lo` less than the last place of `hi`.
    pub fn normalized(self) -> Self {
        Self::ordered_sum(self.hi, self.lo)
    }

    pub fn scaled(self, factor: T) -> Self {
        let Self { hi, lo } = Self::product(self.hi, factor);
        Self { hi, lo: self.lo.fma(factor, lo) }
    }

    pub fn times(self, other: Self) -> Self {
        let Self { hi, lo } = self.scaled(other.hi);
        Self { hi, lo: self.hi.fma(other.lo, lo) }
    }

    /// The divisor is normalised.
    pub fn over(self, divisor: Self) -> Self {
        let reciprocal = T::of(1.0) / divisor.hi;
        let hi = self.hi.fma(reciprocal, T::of(0.0));
        let rest = (-hi).fma(divisor.lo, (-hi).fma(divisor.hi, self.hi) + self.lo);
        Self { hi, lo: rest * reciprocal }
    }

    pub fn rounded(self) -> T {
        self.hi + self.lo
    }
}

/// The sum of `coefficient(k) * x^k` over so many terms. The compiler unrolls it and works out the coefficients.
#[inline(always)]
pub fn series<T: Real>(x: T, terms: usize, coefficient: impl Fn(usize) -> f64) -> T {
    (0..terms - 1).rev().fold(T::of(coefficient(terms - 1)), |sum, k| sum.fma(x, T::of(coefficient(k))))
}

/// One over the factorial of each index.
pub const INVERSE_FACTORIALS: [f64; 20] = {
    let (mut table, mut factorial, mut n) = ([1.0; 20], 1.0, 1);
    while n < table.len() {
        factorial *= n as f64;
        table[n] = 1.0 / factorial;
        n += 1;
    }
    table
};

/// By repeated squaring; `llvm.powi` promises no accuracy.
#[inline(always)]
pub fn power<T: Copy>(mut square: T, one: T, exponent: u32, multiply: impl Fn(T, T) -> T) -> T {
    let (mut product, mut rest) = (one, exponent);
    while rest != 0 {
        if rest & 1 == 1 {
            product = multiply(product, square);
        }
        (square, rest) = (multiply(square, square), rest >> 1);
    }
    product
}

pub fn powi<T: Real>(x: T, n: i32) -> T {
    let product = power(x, T::of(1.0), n.unsigned_abs(), T::mul);
    if n < 0 { T::of(1.0) / product } else { product }
}
