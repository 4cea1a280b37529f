//! IEEE 754 arithmetic on `fp128`, correctly rounded to the nearest. A NaN result is the one quiet NaN.

use crate::real::power;
use crate::soft::{Format, Number, shift_sticky};

const QUAD: Format = Format::QUAD;
const SIGN: u128 = QUAD.sign();
const INFINITY: u128 = QUAD.infinity();
const NAN: u128 = QUAD.nan();
const ONE: u128 = (QUAD.bias as u128) << QUAD.fraction;

fn magnitude(a: u128) -> u128 {
    QUAD.magnitude(a)
}

fn is_nan(a: u128) -> bool {
    magnitude(a) > INFINITY
}

/// Neither zero, infinite nor a NaN.
fn is_regular(a: u128) -> bool {
    (1..INFINITY).contains(&magnitude(a))
}

#[inline(always)]
fn round(negative: bool, significand: u128, exponent: i32) -> u128 {
    QUAD.round(Number { negative, significand, exponent }, false)
}

pub fn add(a: u128, b: u128) -> u128 {
    let (a, b) = if magnitude(a) >= magnitude(b) { (a, b) } else { (b, a) };
    match magnitude(a) {
        INFINITY.. if is_nan(a) || a ^ b == SIGN => return NAN,
        INFINITY => return a,
        _ if a ^ b == SIGN => return 0,
        _ => {}
    }
    const GUARDS: i32 = 8;
    let (a, b) = (QUAD.unpack(a), QUAD.unpack(b));
    let (large, small) =
        (a.significand << GUARDS, shift_sticky(b.significand << GUARDS, (a.exponent - b.exponent) as u32));
    round(a.negative, if a.negative == b.negative { large + small } else { large - small }, a.exponent - GUARDS)
}

/// An integer of 256 bits, the high half first so that it orders as a number.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Wide(u128, u128);

impl Wide {
    /// Of numbers below `2^127`.
    #[inline(always)]
    fn product(a: u128, b: u128) -> Self {
        let halves = |x: u128| (x >> 64, u128::from(x as u64));
        let ((a1, a0), (b1, b0)) = (halves(a), halves(b));
        let middle = a1 * b0 + a0 * b1;
        Self(a1 * b1, a0 * b0).add(Self(middle >> 64, middle << 64))
    }

    fn add(self, other: Self) -> Self {
        let (low, carry) = self.1.overflowing_add(other.1);
        Self(self.0 + other.0 + u128::from(carry), low)
    }

    fn sub(self, other: Self) -> Self {
        let (low, borrow) = self.1.overflowing_sub(other.1);
        Self(self.0 - other.0 - u128::from(borrow), low)
    }

    #[inline(always)]
    fn shift_sticky(self, amount: u32) -> Self {
        match amount.checked_sub(128) {
            Some(rest) => Self(0, shift_sticky(self.0, rest) | u128::from(self.1 != 0)),
            None => Self(self.0 >> amount, self.0.unbounded_shl(128 - amount) | shift_sticky(self.1, amount)),
        }
    }

    #[inline(always)]
    fn round(self, negative: bool, exponent: i32) -> u128 {
        let excess = 128 - self.0.leading_zeros();
        round(negative, self.shift_sticky(excess).1, exponent + excess as i32)
    }
}

/// The exact product of regular numbers, with its leading one at bit 252 or 253, and its exponent.
#[inline(always)]
fn exact_product(a: u128, b: u128) -> (Wide, i32) {
    let (a, b) = (QUAD.unpack(a).leading_at(126), QUAD.unpack(b).leading_at(126));
    (Wide::product(a.significand, b.significand), a.exponent + b.exponent)
}

/// Where an operand is not regular.
fn special_product(a: u128, b: u128) -> u128 {
    match (magnitude(a).min(magnitude(b)), magnitude(a).max(magnitude(b))) {
        (0, ..INFINITY) => (a ^ b) & SIGN,
        (1.., INFINITY) => (a ^ b) & SIGN | INFINITY,
        _ => NAN,
    }
}

pub fn mul(a: u128, b: u128) -> u128 {
    if !is_regular(a) || !is_regular(b) {
        return special_product(a, b);
    }
    let (product, exponent) = exact_product(a, b);
    round((a ^ b) & SIGN != 0, product.0 | u128::from(product.1 != 0), exponent + 128)
}

pub fn fma(a: u128, b: u128, c: u128) -> u128 {
    match (is_regular(a) && is_regular(b), magnitude(c)) {
        (false, _) => return super::add_f128(special_product(a, b), c),
        (true, 0) => return super::mul_f128(a, b),
        (true, INFINITY..) => return if is_nan(c) { NAN } else { c },
        _ => {}
    }
    let ((product, of_product), c) = (exact_product(a, b), QUAD.unpack(c).leading_at(125));
    let (negative, exponent) = ((a ^ b) & SIGN != 0, of_product.max(c.exponent - 128));
    let product = product.shift_sticky((exponent - of_product) as u32);
    let addend = Wide(c.significand, 0).shift_sticky((exponent + 128 - c.exponent) as u32);
    let (sum, negative) = match product.cmp(&addend) {
        _ if negative == c.negative => (product.add(addend), negative),
        std::cmp::Ordering::Less => (addend.sub(product), c.negative),
        order => (product.sub(addend), negative && order.is_gt()),
    };
    sum.round(negative, exponent)
}

/// The bits that a quotient or a root is found to: those of the result, and enough to round it.
const DIGITS: i32 = 117;

pub fn div(a: u128, b: u128) -> u128 {
    if !is_regular(a) || !is_regular(b) {
        // The reciprocal of zero is infinite and the reverse; of any other number only the sign matters.
        return special_product(a, if is_regular(b) || is_nan(b) { b } else { b ^ INFINITY });
    }
    let (a, b) = (QUAD.unpack(a).leading_at(112), QUAD.unpack(b).leading_at(112));
    let (mut quotient, mut rest) = (0, a.significand);
    for _ in 0..DIGITS {
        let fits = rest >= b.significand;
        quotient = quotient << 1 | u128::from(fits);
        rest = (if fits { rest - b.significand } else { rest }) << 1;
    }
    round(a.negative != b.negative, quotient | u128::from(rest != 0), a.exponent - b.exponent - (DIGITS - 1))
}

/// Two bits of the operand give each bit of the root.
pub fn sqrt(a: u128) -> u128 {
    if magnitude(a) == 0 || a >= INFINITY {
        return if magnitude(a) == 0 || a == INFINITY { a } else { NAN };
    }
    let a = QUAD.unpack(a).leading_at(126);
    let (mut unread, mut root, mut rest) = (a.significand << (a.exponent & 1), 0, 0);
    for _ in 0..DIGITS {
        (rest, unread) = (rest << 2 | unread >> 126, unread << 2);
        let step = root << 2 | 1;
        root = root << 1 | u128::from(rest >= step);
        rest -= if rest >= step { step } else { 0 };
    }
    round(false, root | u128::from(rest != 0), (a.exponent >> 1) + 64 - DIGITS)
}

pub fn powi(a: u128, n: i32) -> u128 {
    let product = power(a, ONE, n.unsigned_abs(), super::mul_f128);
    if n < 0 { super::div_f128(ONE, product) } else { product }
}

/// To a whole number. `goes_up` is asked if the magnitude has a fraction, and learns how that compares with a half and
/// whether the whole part is odd.
#[inline(always)]
fn to_whole(a: u128, goes_up: impl FnOnce(std::cmp::Ordering, bool) -> bool) -> u128 {
    let places = -QUAD.unpack(a).exponent;
    if places <= 0 {
        return if is_nan(a) { NAN } else { a };
    }
    // In steps of the encoding, which below one is not evenly spaced.
    let (whole, half, unit) = match magnitude(a) {
        ..ONE => (a & SIGN, ONE - (1 << QUAD.fraction), ONE),
        _ => (a >> places << places, 1 << (places - 1), 1 << places),
    };
    let is_up = whole != a && goes_up((a - whole).cmp(&half), whole & unit != 0);
    if is_up { whole + unit } else { whole }
}

pub fn floor(a: u128) -> u128 {
    to_whole(a, |_, _| a & SIGN != 0)
}

pub fn ceil(a: u128) -> u128 {
    to_whole(a, |_, _| a & SIGN == 0)
}

pub fn trunc(a: u128) -> u128 {
    to_whole(a, |_, _| false)
}

pub fn rint(a: u128) -> u128 {
    to_whole(a, |fraction, is_odd| fraction.is_gt() || fraction.is_eq() && is_odd)
}

/// An integer that orders as the number does, with -0 below +0.
fn rank(a: u128) -> i128 {
    (if a & SIGN == 0 { a } else { !magnitude(a) }) as i128
}

pub fn min(a: u128, b: u128) -> u128 {
    if is_nan(a) || !is_nan(b) && rank(b) < rank(a) { b } else { a }
}

pub fn max(a: u128, b: u128) -> u128 {
    if is_nan(a) || !is_nan(b) && rank(b) > rank(a) { b } else { a }
}

/// 1 for equal, 2 for greater, 4 for less and 8 for unordered, as in the codes of `fcmp`.
pub fn compare(a: u128, b: u128) -> u32 {
    match () {
        _ if is_nan(a) || is_nan(b) => 8,
        _ if a == b || magnitude(a | b) == 0 => 1,
        _ if rank(a) > rank(b) => 2,
        _ => 4,
    }
}

pub fn extend(x: f64) -> u128 {
    Format::DOUBLE.convert(x.to_bits().into(), QUAD, false)
}

/// Rounding to odd lets the caller round again, to a narrower type.
pub fn narrow(a: u128, to_odd: u32) -> f64 {
    f64::from_bits(QUAD.convert(a, Format::DOUBLE, to_odd != 0) as u64)
}

pub fn scale(number: u128, exponent: i32) -> u128 {
    round(false, number, exponent)
}
