//! Integer and floating-point literals, in every spelling that LLVM has had.

use ptx_ir::Type;
use rustc_apfloat::ieee::{BFloat, Half, Quad, Single};
use rustc_apfloat::{Float, FloatConvert, ieee};
use smallvec::{SmallVec, smallvec};

use super::bytes::{eight_hex_digits, leading_digits, short_integer};

/// From the least significant.
pub(super) type Words = SmallVec<[u64; 2]>;

/// Enough for the widest integer, and a bound on the time that one literal takes.
const MAX_DIGITS: usize = 20_000;

/// The bits and the length of the number of at most 64 bits that `text` starts with, if that is written as LLVM prints
/// it. An integer is not cut to its width.
#[inline(always)]
pub(super) fn common(text: &[u8; 20], ty: Type) -> Option<(u64, usize)> {
    match ty {
        Type::F32 | Type::F64 => common_float(text, ty),
        _ if ty.is_int() && !ty.is_vector() && ty.lane_bits() <= 64 => {
            short_integer(text.first_chunk()?).map(|(number, len)| (number as u64, len))
        }
        _ => None,
    }
}

/// In sixteen hexadecimal digits, or as `1.500000e+02`.
#[inline(never)]
fn common_float(text: &[u8; 20], ty: Type) -> Option<(u64, usize)> {
    let (value, len) = match text {
        [b'0', b'x', digits @ ..] => {
            let (high, rest) = digits.split_first_chunk()?;
            let bits = u64::from(eight_hex_digits(*high)?) << 32 | u64::from(eight_hex_digits(*rest.first_chunk()?)?);
            (f64::from_bits(bits), 18)
        }
        [b'-', magnitude @ ..] => (-scientific(*magnitude.first_chunk()?)?, 13),
        _ => (scientific(*text.first_chunk()?)?, 12),
    };
    // A NaN, and a value that a `float` cannot hold, take the long way.
    let narrow = Some(value as f32).filter(|&narrow| f64::from(narrow) == value);
    Some((if ty == Type::F64 { value.to_bits() } else { narrow?.to_bits().into() }, len))
}

/// The digits and the power of ten are both exact, so one operation rounds correctly.
fn scientific(text: [u8; 12]) -> Option<f64> {
    const POWERS: [f64; 23] = [
        1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19,
        1e20, 1e21, 1e22,
    ];
    let [a, b'.', b, c, d, e, f, g, b'e', sign @ (b'+' | b'-'), tens @ b'0'..=b'9', ones @ b'0'..=b'9'] = text else {
        return None;
    };
    let digits = f64::from(leading_digits([a, b, c, d, e, f, g, 0]).filter(|&(_, len)| len == 7)?.0);
    let exponent = i32::from(10 * (tens - b'0') + (ones - b'0')) * if sign == b'-' { -1 } else { 1 } - 6;
    let power = POWERS.get(exponent.unsigned_abs() as usize)?;
    Some(if exponent < 0 { digits / power } else { digits * power })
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

#[test]
fn the_short_way_to_a_float_agrees_with_the_long_one() {
    let (mut random, mut taken) = (fastrand::Rng::with_seed(1), 0);
    for _ in 0..20_000 {
        let digits = [random.u32(..10_000_000), 15_625 * random.u32(..640)][random.usize(..2)];
        let (sign, exponent) = (["", "-"][random.usize(..2)], random.i32(-20..32));
        let decimal = format!("{sign}{}.{:06}e{exponent:+03}", digits / 1_000_000, digits % 1_000_000);
        let bits = random.u64(..) >> 29 << random.u32(28..=29) | [0, 0x7ff << 52][random.usize(..2)];
        let hexadecimal = format!("0x{bits:016X}");
        for (text, ty) in [&decimal, &hexadecimal].into_iter().flat_map(|it| [(it, Type::F32), (it, Type::F64)]) {
            if let Some((bits, len)) = common(format!("{text:20}").as_bytes().try_into().unwrap(), ty) {
                assert_eq!((Some(bits.into()), len), (float(text.as_bytes(), None, ty), text.len()), "{ty} {text}");
                taken += 1;
            }
        }
    }
    assert!(taken > 30_000, "{taken}");
}
