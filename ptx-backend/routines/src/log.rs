//! Logarithms and powers. With `x = 2^n * m`, `m` near 1 and `s = (m - 1) / (m + 1)`, `ln m` is the series
//! `2s + 2s^3/3 + 2s^5/5 + ...`.

use std::f64::consts;

use crate::exp::{LN_2, exp_of_pair};
use crate::real::{Pair, Real, series};

const LOG2_E: [f64; 2] = [consts::LOG2_E, 2.0355273740931033e-17];
const LOG10_E: [f64; 2] = [consts::LOG10_E, 1.098319650216765e-17];
const TWO_THIRDS: [f64; 2] = [2.0 / 3.0, 3.700743415417188e-17];

/// `m`, from the root of a half to the root of two, and `n`.
fn split<T: Real>(x: T) -> (T, i32) {
    let boost = if x < T::power_of_two(1 - T::BIAS) { T::FRACTION as i32 } else { 0 };
    let bits = (x * T::power_of_two(boost)).bits() as i64;
    let n = (bits - T::of(consts::FRAC_1_SQRT_2).bits() as i64) >> T::FRACTION;
    (T::with_bits((bits - (n << T::FRACTION)) as u64), n as i32 - boost)
}

/// Of a positive, finite number. A power multiplies the error by up to a thousand, so it asks for `extra` bits.
#[inline(always)]
fn natural<T: Real>(x: T, extra: bool) -> Pair<T> {
    let ((m, n), one) = (split(x), T::of(1.0));
    let s = Pair::new(m - one).over(Pair::ordered_sum(one, m));
    let from_term = |first: usize, terms| series(s.hi * s.hi, terms, |k| 2.0 / (2 * (k + first) + 1) as f64);
    let of_m = if extra {
        let square = s.times(s);
        let factor = Pair::of(TWO_THIRDS).plus(square.hi * from_term(2, T::by_type(5, 11))).normalized();
        let tail = square.times(s).times(factor);
        Pair::ordered_sum(s.hi + s.hi, tail.hi).plus(s.lo + s.lo + tail.lo)
    } else {
        Pair { hi: s.hi + s.hi, lo: (s.hi * s.hi * s.hi).fma(from_term(1, T::by_type(5, 10)), s.lo + s.lo) }
    };
    let of_n = Pair::of(LN_2).scaled(T::of_int(n));
    Pair::ordered_sum(of_n.hi, of_m.hi).plus(of_n.lo + of_m.lo).normalized()
}

#[inline(always)]
fn logarithm<T: Real>(x: T, convert: impl FnOnce(Pair<T>) -> T) -> T {
    let (zero, infinity) = (T::of(0.0), T::of(f64::INFINITY));
    match x {
        _ if x > zero && x < infinity => convert(natural(x, false)),
        _ if x == zero => -infinity,
        _ if x == infinity => x,
        _ => T::of(f64::NAN),
    }
}

pub fn log<T: Real>(x: T) -> T {
    logarithm(x, |natural| natural.hi)
}

pub fn log2<T: Real>(x: T) -> T {
    logarithm(x, |natural| natural.times(Pair::of(LOG2_E)).rounded())
}

pub fn log10<T: Real>(x: T) -> T {
    logarithm(x, |natural| natural.times(Pair::of(LOG10_E)).rounded())
}

/// With the special cases of C's `pow`.
pub fn pow<T: Real>(x: T, y: T) -> T {
    let (zero, one, infinity, base) = (T::of(0.0), T::of(1.0), T::of(f64::INFINITY), x.abs());
    let (is_whole, half) = (y.trunc() == y, y * T::of(0.5));
    if y == zero || x == one {
        return one;
    }
    if x.partial_cmp(&y).is_none() || x < zero && base < infinity && !is_whole {
        return T::of(f64::NAN);
    }
    let magnitude = match base {
        _ if base == one => one,
        _ if base > zero && base < infinity && y.abs() < infinity => exp_of_pair(natural(base, true).scaled(y)),
        _ if (base > one) == (y > zero) => infinity,
        _ => zero,
    };
    if is_whole && half.trunc() != half { magnitude.copysign(x) } else { magnitude }
}
