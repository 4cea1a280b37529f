//! The inverse trigonometric functions. Each is the angle of a point: whole eighths of a turn, and the Taylor series
//! of the arctangent for what is left.

use std::f64::consts;

use crate::real::{Pair, Real, series};
use crate::trig::HALF_PI;

const TAN_OF_A_SIXTEENTH_TURN: f64 = consts::SQRT_2 - 1.0;

#[inline(always)]
fn atan_near_zero<T: Real>(t: Pair<T>) -> Pair<T> {
    let minus_square = -t.hi * t.hi;
    let tail = series(minus_square, T::by_type(9, 20), |k| 1.0 / (2 * k + 3) as f64);
    Pair { hi: t.hi, lo: minus_square.fma(tail.fma(t.hi, t.lo), t.lo) }
}

/// From 0 to pi, for the point at `height` whose distance from the upright axis is `width`. Neither is negative, and
/// the greater is far from the ends of the range.
#[inline(always)]
fn angle<T: Real>(height: Pair<T>, width: Pair<T>, is_left: bool) -> T {
    let one = T::of(1.0);
    let is_steep = height.hi > width.hi;
    let (short, long) = if is_steep { (width, height) } else { (height, width) };
    let is_diagonal = short.hi > T::of(TAN_OF_A_SIXTEENTH_TURN) * long.hi;
    let (above, below) =
        if is_diagonal { (short.combined(-one, long), short.combined(one, long)) } else { (short, long) };

    let eighths = i32::from(is_diagonal);
    let eighths = if is_steep { 2 - eighths } else { eighths };
    let eighths = if is_left { 4 - eighths } else { eighths };
    let whole = Pair::of([HALF_PI[0] / 2.0, HALF_PI[1] / 2.0]).scaled(T::of_int(eighths));
    let direction = if is_steep == is_left { one } else { -one };
    whole.combined(direction, atan_near_zero(above.over(below))).hi
}

/// The root of `1 - x^2`, which is NaN beyond the circle.
#[inline(always)]
fn other_side<T: Real>(x: T) -> Pair<T> {
    let (zero, one) = (T::of(0.0), T::of(1.0));
    let square = Pair::new(one).combined(-one, Pair::product(x, x));
    let hi = square.hi.sqrt();
    let rest = (-hi).fma(hi, square.hi) + square.lo;
    Pair { hi, lo: if hi == zero { zero } else { rest / (hi + hi) } }
}

pub fn asin<T: Real>(x: T) -> T {
    angle(Pair::new(x.abs()), other_side(x), false).copysign(x)
}

pub fn acos<T: Real>(x: T) -> T {
    angle(other_side(x), Pair::new(x.abs()), x < T::of(0.0))
}

pub fn atan<T: Real>(x: T) -> T {
    let upright = T::power_of_two(T::BIAS / 2);
    let height = if x.abs() > upright { upright } else { x.abs() };
    angle(Pair::new(height), Pair::new(T::of(1.0)), false).copysign(x)
}

/// With the special cases of C's `atan2`.
pub fn atan2<T: Real>(y: T, x: T) -> T {
    let (zero, one, infinity) = (T::of(0.0), T::of(1.0), T::of(f64::INFINITY));
    if y.partial_cmp(&x).is_none() {
        return x + y;
    }
    let sides = [y.abs(), x.abs()];
    let longer = if sides[0] > sides[1] { sides[0] } else { sides[1] };
    let [height, width] = match longer {
        _ if longer == zero => [zero, one],
        _ if longer == infinity => sides.map(|side| if side == infinity { one } else { zero }),
        _ if longer < one => sides.map(|side| side * T::power_of_two(T::BIAS / 2)),
        _ if longer > T::power_of_two(T::BIAS / 2) => sides.map(|side| side * T::power_of_two(-T::BIAS / 2)),
        _ => sides,
    };
    angle(Pair::new(height), Pair::new(width), one.copysign(x) < zero).copysign(y)
}
