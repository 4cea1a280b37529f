//! Integer and floating-point literals, in every spelling that LLVM has had.

use rustc_apfloat::ieee::{BFloat, Half, Quad, Single};
use rustc_apfloat::{Float, FloatConvert, ieee};
use smallvec::{SmallVec, smallvec};

use super::lexer::decimal;
use crate::ir::Type;

/// From the least significant.
pub(super) type Words = SmallVec<[u64; 2]>;

/// Enough for the widest integer, and a bound on the time that one literal takes.
const MAX_DIGITS: usize = 20_000;

/// A decimal integer whose magnitude fits 64 bits.
#[inline]
pub(super) fn small_int(text: &[u8]) -> Option<u64> {
    let (negative, digits) = split_sign(text);
    decimal(digits).map(|value| if negative { value.wrapping_neg() } else { value })
}

/// Any integer, cut to `bits` as LLVM cuts it.
pub(super) fn int(text: &[u8], bits: u32) -> Option<Words> {
    let (negative, digits) = split_sign(text);
    let len = bits.div_ceil(64) as usize;
    let mut words = match digits {
        [b'u', b'0', b'x', digits @ ..] => accumulate(digits, 16, len)?,
        [b's', b'0', b'x', digits @ ..] => sign_extend(accumulate(digits, 16, len)?),
        _ => accumulate(digits, 10, len)?,
    };
    let mut carry = negative;
    for word in words.iter_mut().filter(|_| negative) {
        (*word, carry) = (!*word).overflowing_add(carry.into());
    }
    words[len - 1] &= u64::MAX >> (len as u32 * 64 - bits);
    Some(words)
}

fn accumulate(digits: &[u8], radix: u32, len: usize) -> Option<Words> {
    if !(1..=MAX_DIGITS).contains(&digits.len()) {
        return None;
    }
    let mut words: Words = smallvec![0; len];
    for &digit in digits {
        let mut carry = char::from(digit).to_digit(radix)?.into();
        for word in &mut words {
            (*word, carry) = word.carrying_mul(radix.into(), carry);
        }
    }
    Some(words)
}

/// In `s0x...` the highest bit that is set is the sign.
fn sign_extend(mut words: Words) -> Words {
    if let Some(top) = words.iter().rposition(|&word| word != 0) {
        words[top] |= u64::MAX << words[top].ilog2();
        words[top + 1..].fill(u64::MAX);
    }
    words
}

#[inline]
fn split_sign(text: &[u8]) -> (bool, &[u8]) {
    match text {
        [sign @ (b'-' | b'+'), rest @ ..] => (*sign == b'-', rest),
        _ => (false, text),
    }
}

pub(super) fn hex(digits: &[u8]) -> Option<u128> {
    digits.first()?;
    digits
        .iter()
        .try_fold(0u128, |sum, &digit| Some(sum.checked_mul(16)? | u128::from(char::from(digit).to_digit(16)?)))
}

/// The bits of a literal of type `ty`. `payload` is the number in `nan(...)` or `snan(...)`.
pub(super) fn float(text: &[u8], payload: Option<u128>, ty: Type) -> Option<u128> {
    let exactly = |digits: &[u8]| hex(digits).filter(|bits| bits.unbounded_shr(ty.bits()) == 0);
    let (negative, magnitude) = split_sign(text);
    let special = |fraction| Some(not_finite(ty, negative, fraction));
    let quiet = 1 << (fraction_bits(ty) - 1);
    match (text, magnitude) {
        ([b'f', b'0', b'x', digits @ ..], _) => exactly(digits),
        ([b'0', b'x', b'H', digits @ ..], _) if ty == Type::F16 => exactly(digits),
        ([b'0', b'x', b'R', digits @ ..], _) if ty == Type::BF16 => exactly(digits),
        // The low word comes first.
        ([b'0', b'x', b'L', digits @ ..], _) if ty == Type::F128 && digits.len() == 32 => {
            Some(hex(digits)?.rotate_left(64))
        }
        ([b'0', b'x', digits @ ..], _) if let Some(bits) = hex(digits) => from_double(bits.try_into().ok()?, ty),
        (_, b"inf") => special(0),
        (_, b"qnan" | b"nan") => special(quiet | Some(payload.unwrap_or(0)).filter(|&bits| bits < 2 * quiet)?),
        (_, b"snan") => special(payload.filter(|bits| (1..quiet).contains(bits))?),
        (_, [b'0'..=b'9', ..]) if text.len() <= MAX_DIGITS && text.iter().any(|byte| b".pP".contains(byte)) => {
            rounded(str::from_utf8(text).ok()?, ty)
        }
        _ => None,
    }
}

fn fraction_bits(ty: Type) -> u32 {
    match ty {
        Type::F16 => 10,
        Type::BF16 => 7,
        Type::F32 => 23,
        Type::F64 => 52,
        _ => 112,
    }
}

/// An infinity or a NaN.
fn not_finite(ty: Type, negative: bool, fraction: u128) -> u128 {
    let sign = 1u128 << (ty.bits() - 1);
    let exponent = sign - (1 << fraction_bits(ty));
    exponent | fraction | if negative { sign } else { 0 }
}

/// The same value as a `double` has, if `ty` can hold it.
fn from_double(bits: u64, ty: Type) -> Option<u128> {
    fn convert<F: Float>(bits: u64) -> Option<u128>
    where
        ieee::Double: FloatConvert<F>,
    {
        let mut inexact = false;
        let converted: F = ieee::Double::from_bits(bits.into()).convert(&mut inexact).value;
        (!inexact).then(|| converted.to_bits())
    }
    let value = f64::from_bits(bits);
    match ty {
        // By hand, because a conversion would make a signalling NaN quiet.
        _ if value.is_nan() => {
            let fraction = u128::from(bits << 12) << 64 >> (128 - fraction_bits(ty));
            (fraction != 0).then(|| not_finite(ty, value.is_sign_negative(), fraction))
        }
        Type::F64 => Some(bits.into()),
        Type::F32 => (f64::from(value as f32) == value).then(|| (value as f32).to_bits().into()),
        Type::F16 => convert::<Half>(bits),
        Type::BF16 => convert::<BFloat>(bits),
        _ => convert::<Quad>(bits),
    }
}

/// A decimal or hexadecimal fraction, rounded to the nearest value of `ty`.
fn rounded(text: &str, ty: Type) -> Option<u128> {
    fn parse<F: Float>(text: &str) -> Option<u128> {
        text.parse().ok().map(F::to_bits)
    }
    match ty {
        Type::F32 => text.parse().ok().map(|value: f32| value.to_bits().into()).or_else(|| parse::<Single>(text)),
        Type::F64 => text.parse().ok().map(|value: f64| value.to_bits().into()).or_else(|| parse::<ieee::Double>(text)),
        Type::F16 => parse::<Half>(text),
        Type::BF16 => parse::<BFloat>(text),
        _ => parse::<Quad>(text),
    }
}
