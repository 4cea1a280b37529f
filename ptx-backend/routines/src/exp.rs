//! Exponentials: `e^x` is `2^n * e^r`, where `r` is within half of `ln 2` and its Taylor series is short.

use std::f64::consts;

use crate::real::{INVERSE_FACTORIALS, Pair, Real, series};

pub const LN_2: [f64; 2] = [consts::LN_2, 2.3190468138462996e-17];
const LN_10: [f64; 2] = [consts::LN_10, -2.1707562233822494e-16];

/// Beyond this, any of the exponentials is zero or infinite. Twice a normal exponent still covers it.
#[inline(always)]
fn limit<T: Real>(of_one_binade: f64) -> T {
    T::of(1.5 * f64::from(T::BIAS) * of_one_binade)
}

/// A NaN stays one.
fn clamp<T: Real>(x: T, limit: T) -> T {
    if x.abs() > limit { limit.copysign(x) } else { x }
}

#[inline(always)]
fn near_zero<T: Real>(r: Pair<T>) -> Pair<T> {
    let tail = series(r.hi, T::by_type(6, 12), |k| INVERSE_FACTORIALS[k + 2]);
    let head = Pair::ordered_sum(T::of(1.0), r.hi);
    head.plus((r.hi * r.hi).fma(tail, r.lo * head.hi))
}

/// `e^r` and `n`.
#[inline(always)]
fn reduced<T: Real>(x: Pair<T>) -> (Pair<T>, i32) {
    let ((whole, n), ln_2) = (x.hi.nearest(T::of(consts::LOG2_E)), Pair::<T>::of(LN_2));
    (near_zero(Pair::sum((-whole).fma(ln_2.hi, x.hi), (-whole).fma(ln_2.lo, x.lo))), n)
}

/// In two steps, so that each factor is a normal number.
fn scale<T: Real>(x: T, n: i32) -> T {
    x * T::power_of_two(n >> 1) * T::power_of_two(n - (n >> 1))
}

#[inline(always)]
pub fn exp_of_pair<T: Real>(x: Pair<T>) -> T {
    let limit = limit::<T>(consts::LN_2);
    let (significand, n) = reduced(if x.hi.abs() > limit { Pair::new(limit.copysign(x.hi)) } else { x });
    scale(significand.rounded(), n)
}

pub fn exp<T: Real>(x: T) -> T {
    exp_of_pair(Pair::new(x))
}

pub fn exp2<T: Real>(x: T) -> T {
    let x = clamp(x, limit(1.0));
    let (whole, n) = x.nearest(T::of(1.0));
    scale(near_zero(Pair::of(LN_2).scaled(x - whole)).rounded(), n)
}

pub fn exp10<T: Real>(x: T) -> T {
    exp_of_pair(Pair::of(LN_10).scaled(x))
}

/// `(e^2x - 1) / (e^2x + 1)`. The pair keeps what the subtraction would cancel.
pub fn tanh<T: Real>(x: T) -> T {
    let (one, magnitude) = (T::of(1.0), clamp(x.abs(), T::of(20.0)));
    if is_tiny(x) {
        return x;
    }
    let (significand, n) = reduced(Pair::new(magnitude + magnitude));
    let power = significand.scaled(T::power_of_two(n));
    let [below, above] = [-one, one].map(|addend| {
        let head = Pair::sum(power.hi, addend);
        Pair::sum(head.hi, head.lo + power.lo)
    });
    below.over(above).rounded().copysign(x)
}

/// `(e^x + sign * e^-x) / 2`. The power of two comes last, so that only a result that is too large overflows.
#[inline(always)]
fn hyperbolic<T: Real>(magnitude: T, sign: T) -> T {
    /// From this exponent on, `e^-x` is too small to count.
    const NEGLIGIBLE: i32 = 32;
    let (significand, n) = reduced(Pair::new(clamp(magnitude, limit(consts::LN_2))));
    let rising = significand.normalized();
    let falling = Pair::new(T::of(1.0)).over(rising);
    let weight = sign * T::power_of_two(-2 * n.clamp(0, NEGLIGIBLE));
    scale(rising.combined(weight, falling).hi, n.wrapping_sub(1))
}

pub fn sinh<T: Real>(x: T) -> T {
    if is_tiny(x) { x } else { hyperbolic(x.abs(), T::of(-1.0)).copysign(x) }
}

pub fn cosh<T: Real>(x: T) -> T {
    hyperbolic(x.abs(), T::of(1.0))
}

/// Whether a series in odd powers of `x` rounds to its first term.
fn is_tiny<T: Real>(x: T) -> bool {
    x.abs() < T::power_of_two(-(T::FRACTION as i32) / 2 - 2)
}
