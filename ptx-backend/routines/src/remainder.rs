//! C's `fmod`, which is exact: the significand of the dividend is shifted in and reduced, as many bits at a time as
//! the divisor leaves room for.

use crate::real::Real;
use crate::soft::{Format, Number};

/// `reduce` takes the remainder of integers of `width` bits.
#[inline(always)]
fn remainder(format: Format, a: u128, b: u128, width: u32, reduce: impl Fn(u128, u128) -> Option<u128>) -> u128 {
    let (dividend, divisor) = (format.magnitude(a), format.magnitude(b));
    if dividend >= format.infinity() || divisor > format.infinity() || divisor == 0 {
        return format.nan();
    }
    if dividend < divisor {
        return a;
    }
    let (a, b) = (format.unpack(a), format.unpack(b));
    let (mut rest, mut places) = (a.significand, (a.exponent - b.exponent) as u32);
    loop {
        let step = places.min(width - format.fraction - 1);
        rest = reduce(rest << step, b.significand).unwrap_or(0);
        places -= step;
        if places == 0 {
            return format.round(Number { significand: rest, exponent: b.exponent, ..a }, false);
        }
    }
}

pub fn native<T: Real>(x: T, y: T) -> T {
    // Whatever the error of the quotient, a rest that lies between zero and the divisor is exact, and is the answer.
    let rest = (-(x.abs() / y.abs()).trunc()).fma(y.abs(), x.abs());
    if rest.bits() < y.abs().bits() {
        return rest.copysign(x);
    }
    let format = Format { fraction: T::FRACTION, bias: T::BIAS };
    let reduce = |a, b| (a as u64).checked_rem(b as u64).map(u128::from);
    T::with_bits(remainder(format, x.bits().into(), y.bits().into(), u64::BITS, reduce) as u64)
}

pub fn quad(a: u128, b: u128) -> u128 {
    remainder(Format::QUAD, a, b, u128::BITS, u128::checked_rem)
}
