//! Sine, cosine and tangent: take whole quarter turns from the angle, and sum a Taylor series of what is left.

use std::f64::consts;

use crate::real::{INVERSE_FACTORIALS, Pair, Real, series};

pub const HALF_PI: [f64; 3] = [consts::FRAC_PI_2, 6.123233995736766e-17, -1.4973849048591698e-33];

/// The bits of two over pi, the most significant first, from a word before the point to what the largest `f64` needs.
#[unsafe(export_name = "__ptxc_two_over_pi")]
static TWO_OVER_PI: [u64; 20] = [
    0,
    0xa2f9_836e_4e44_1529,
    0xfc27_57d1_f534_ddc0,
    0xdb62_9599_3c43_9041,
    0xfe51_63ab_debb_c561,
    0xb724_6e3a_424d_d2e0,
    0x0649_2eea_09d1_921c,
    0xfe1d_eb1c_b129_a73e,
    0xe882_35f5_2ebb_4484,
    0xe99c_7026_b45f_7e41,
    0x3991_d639_8353_39f4,
    0x9c84_5f8b_bdf9_283b,
    0x1ff8_97ff_de05_980f,
    0xef2f_118b_5a0a_6d1f,
    0x6d36_7ecf_27cb_09b7,
    0x4f46_3f66_9e5f_ea2d,
    0x7527_bac7_ebe5_f17b,
    0x3d07_39f7_8a52_92ea,
    0x6bfb_5fb1_1f8d_5d08,
    0x5603_3046_fc7b_6bab,
];

/// What is left of a finite angle that is not negative, and the number of quarter turns, of which two bits count.
#[inline(always)]
fn reduce<T: Real>(x: T) -> (Pair<T>, i32) {
    if x >= T::power_of_two(T::by_type(14, 30) as i32) {
        let (rest, turns) = reduce_large(x.wide());
        return (Pair::of([rest.hi, rest.lo]), turns);
    }
    // Cody and Waite's method, with pi in three parts. The first product cancels exactly.
    let (whole, turns) = x.nearest(T::of(consts::FRAC_2_PI));
    let head = Pair::<T>::of([HALF_PI[0], HALF_PI[1]]);
    let third = T::of(HALF_PI[0] - head.hi.wide() - head.lo.wide() + HALF_PI[1] + HALF_PI[2]);
    let tail = Pair { hi: head.lo, lo: third }.scaled(-whole);
    (Pair::sum((-whole).fma(head.hi, x), tail.hi).plus(tail.lo).normalized(), turns)
}

/// Payne and Hanek's method: multiply by just those 192 bits of two over pi that give neither whole turns nor dust.
#[inline(always)]
fn reduce_large(x: f64) -> (Pair<f64>, i32) {
    let significand = u128::from(x.to_bits() & ((1 << 52) - 1) | 1 << 52);
    // The index of the bit whose product with the last place of `x` is two.
    let first = (x.to_bits() >> 52) as usize + 62 - 1075;
    let word = |index: usize| u128::from(TWO_OVER_PI.get(first / 64 + index).copied().unwrap_or(0));
    let term = |index: usize| significand * ((word(index) << 64 | word(index + 1)) << (first % 64) >> 64);
    // Quarter turns, with 126 bits after the point.
    let turns = (term(0) << 64).wrapping_add(term(1)).wrapping_add(term(2) >> 64);
    let fraction = (turns << 2) as i128;
    let digits = |bits: i128, place: i32| bits as i64 as f64 * f64::power_of_two(place - 128);
    let rest = Pair::sum(digits(fraction >> 75, 75), digits(fraction >> 22 & ((1 << 53) - 1), 22));
    let rest = rest.plus(digits(fraction & ((1 << 22) - 1), 0)).normalized();
    (rest.times(Pair::of([HALF_PI[0], HALF_PI[1]])), (turns.wrapping_add(1 << 125) >> 126) as i32)
}

#[inline(always)]
fn sin_near_zero<T: Real>(r: Pair<T>) -> Pair<T> {
    let minus_square = -r.hi * r.hi;
    let tail = series(minus_square, T::by_type(4, 8), |k| INVERSE_FACTORIALS[2 * k + 3]);
    Pair::ordered_sum(r.hi, minus_square.fma(tail.fma(r.hi, T::of(0.5) * r.lo), r.lo))
}

#[inline(always)]
fn cos_near_zero<T: Real>(r: Pair<T>) -> Pair<T> {
    let (square, half) = (r.times(r), T::of(0.5));
    let tail = series(-square.hi, T::by_type(4, 7), |k| INVERSE_FACTORIALS[2 * k + 4]);
    let head = Pair::ordered_sum(T::of(1.0), -half * square.hi);
    head.plus((square.hi * square.hi).fma(tail, -half * square.lo)).normalized()
}

/// The sine of the magnitude of `x` plus so many quarter turns.
#[inline(always)]
fn shifted_sine<T: Real>(x: T, shift: i32) -> T {
    if !is_finite(x) {
        return T::of(f64::NAN);
    }
    let (rest, turns) = reduce(x.abs());
    let turns = turns + shift;
    let value = if turns & 1 == 0 { sin_near_zero(rest) } else { cos_near_zero(rest) };
    if turns & 2 == 0 { value.hi } else { -value.hi }
}

fn is_finite<T: Real>(x: T) -> bool {
    x.abs() < T::of(f64::INFINITY)
}

pub fn sin<T: Real>(x: T) -> T {
    shifted_sine(x, 0) * T::of(1.0).copysign(x)
}

pub fn cos<T: Real>(x: T) -> T {
    shifted_sine(x, 1)
}

pub fn tan<T: Real>(x: T) -> T {
    if !is_finite(x) {
        return T::of(f64::NAN);
    }
    let (rest, turns) = reduce(x.abs());
    let (sin, cos, sign) = (sin_near_zero(rest), cos_near_zero(rest), T::of(1.0).copysign(x));
    let (above, below, sign) = if turns & 1 == 0 { (sin, cos, sign) } else { (cos, sin, -sign) };
    above.over(below).rounded() * sign
}
