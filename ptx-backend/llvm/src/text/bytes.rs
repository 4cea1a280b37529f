//! Classifies the bytes of text, many at a time: a loop would mispredict the end of nearly every token.

use std::borrow::Cow;

/// Has no branch, so that a loop of these becomes vector instructions.
const fn classify(byte: u8) -> bool {
    let alphanumeric = ((byte | 0x20).wrapping_sub(b'a') < 26) | (byte.wrapping_sub(b'0') < 10);
    alphanumeric | (byte == b'-') | (byte == b'.') | (byte == b'_') | (byte == b'$')
}

static IN_NAME: [bool; 256] = {
    let (mut table, mut byte) = ([false; 256], 0);
    while byte < table.len() {
        table[byte] = classify(byte as u8);
        byte += 1;
    }
    table
};

#[inline]
pub(super) fn is_in_name(byte: u8) -> bool {
    IN_NAME[usize::from(byte)]
}

const fn each(byte: u8) -> u64 {
    u64::from_le_bytes([byte; 8])
}

/// Sets the top bit of each byte that is in the range. No byte of `ascii` has its top bit set.
const fn within(ascii: u64, low: u8, high: u8) -> u64 {
    (ascii + each(0x80 - low)) & !(ascii + each(0x7f - high))
}

/// How many of the bytes, from the first, pass a test that has no branch.
#[inline(always)]
pub(super) fn passing_len(bytes: &[u8; 16], passes: impl Fn(u8) -> bool) -> usize {
    let mut failures = [0; 16];
    for (mask, &byte) in failures.iter_mut().zip(bytes) {
        *mask = if passes(byte) { 0 } else { 0xff };
    }
    u128::from_le_bytes(failures).trailing_zeros() as usize / 8
}

/// How many of the bytes, from the first, may stand in a name.
#[inline]
pub(super) fn name_len(bytes: &[u8; 16]) -> usize {
    passing_len(bytes, classify)
}

/// How many of the bytes, from the first, are small letters or digits.
#[inline]
pub(super) fn word_len(bytes: [u8; 8]) -> usize {
    let bytes = u64::from_le_bytes(bytes);
    let inside = within(bytes & each(0x7f), b'a', b'z') | within(bytes & each(0x7f), b'0', b'9');
    ((!inside | bytes) & each(0x80)).trailing_zeros() as usize / 8
}

/// The lowest bit that this sets is the top bit of the first byte that is less than `bound`.
#[inline]
const fn first_below(bytes: u64, bound: u8) -> u64 {
    bytes.wrapping_sub(each(bound)) & !bytes & each(0x80)
}

/// The bytes before the first that is below `0`, as blanks, commas and parentheses are; then zeros.
#[inline]
pub(super) fn word_prefix(bytes: [u8; 8]) -> u64 {
    let bytes = u64::from_le_bytes(bytes);
    let ends = first_below(bytes, b'0') >> 7;
    bytes & ends.wrapping_sub(1) & !ends
}

/// How many of the bytes, from the first, come before a control character.
#[inline]
pub(super) fn until_control(bytes: [u8; 8]) -> usize {
    first_below(u64::from_le_bytes(bytes), b' ').trailing_zeros() as usize / 8
}

/// The value and the number of the digits that the bytes start with, if there are any.
#[inline]
pub(super) fn leading_digits(bytes: [u8; 8]) -> Option<(u32, usize)> {
    let digits = u64::from_le_bytes(bytes) ^ each(b'0');
    // A carry can only spoil the bytes after one that is no digit.
    let len = ((digits.wrapping_add(each(0x80 - 10)) | digits) & each(0x80)).trailing_zeros() as usize / 8;
    (len > 0).then(|| {
        let pairs = (digits << (64 - 8 * len)).wrapping_mul(10 << 8 | 1) >> 8 & 0x00ff_00ff_00ff_00ff;
        let fours = pairs.wrapping_mul(100 << 16 | 1) >> 16 & 0x0000_ffff_0000_ffff;
        ((fours.wrapping_mul(10_000 << 32 | 1) >> 32) as u32, len)
    })
}

/// The value and the length of a decimal integer of up to sixteen digits, if the bytes start with one.
#[inline]
pub(super) fn short_integer(bytes: &[u8; 17]) -> Option<(i64, usize)> {
    let sign = usize::from(bytes[0] == b'-');
    let (high, mut len) = leading_digits(*bytes[sign..].first_chunk()?)?;
    let mut magnitude = i64::from(high);
    if len == 8
        && let Some((low, more)) = leading_digits(*bytes[sign + 8..].first_chunk()?)
    {
        (magnitude, len) = (magnitude * 10i64.pow(more as u32) + i64::from(low), len + more);
    }
    Some((if sign == 1 { -magnitude } else { magnitude }, sign + len))
}

/// The value of eight hexadecimal digits.
#[inline]
pub(super) fn eight_hex_digits(bytes: [u8; 8]) -> Option<u32> {
    let bytes = u64::from_be_bytes(bytes);
    let ascii = bytes & each(0x7f);
    let letters = within(ascii | each(0x20), b'a', b'f') & each(0x80);
    ((letters | within(ascii, b'0', b'9')) & !bytes & each(0x80) == each(0x80)).then(|| {
        let nibbles = (bytes & each(0x0f)) + (letters >> 7) * 9;
        let pairs = (nibbles | nibbles >> 4) & 0x00ff_00ff_00ff_00ff;
        let fours = (pairs | pairs >> 8) & 0x0000_ffff_0000_ffff;
        (fours | fours >> 16) as u32
    })
}

/// The value of digits that fit 64 bits.
#[inline]
pub(super) fn decimal(digits: &[u8]) -> Option<u64> {
    const ALWAYS_FIT: usize = 19;
    let mut sum = 0u64;
    for digit in digits.iter().map(|byte| byte.wrapping_sub(b'0')) {
        if digit > 9 {
            return None;
        }
        sum = sum.wrapping_mul(10).wrapping_add(digit.into());
    }
    if (1..=ALWAYS_FIT).contains(&digits.len()) { Some(sum) } else { str::from_utf8(digits).ok()?.parse().ok() }
}

/// Replaces `\\` and `\XX`. Any other backslash stands for itself.
pub(super) fn unescape(mut text: &[u8]) -> Cow<'_, [u8]> {
    let hex = |byte: u8| char::from(byte).to_digit(16);
    let mut bytes = Vec::new();
    while let Some(plain) = memchr::memchr(b'\\', text) {
        let (byte, len) = match text[plain..] {
            [_, b'\\', ..] => (b'\\', 2),
            [_, high, low, ..] if let (Some(high), Some(low)) = (hex(high), hex(low)) => ((high << 4 | low) as u8, 3),
            _ => (b'\\', 1),
        };
        bytes.reserve(text.len());
        bytes.extend_from_slice(&text[..plain]);
        bytes.push(byte);
        text = &text[plain + len..];
    }
    if bytes.is_empty() {
        return Cow::Borrowed(text);
    }
    bytes.extend_from_slice(text);
    Cow::Owned(bytes)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Every byte in every place of each background.
    fn variations(backgrounds: &[&[u8; 8]]) -> Vec<[u8; 8]> {
        let mut all = Vec::new();
        for (&&background, place) in backgrounds.iter().flat_map(|it| (0..8).map(move |place| (it, place))) {
            for byte in 0..=255 {
                all.push(background);
                all.last_mut().unwrap()[place] = byte;
            }
        }
        all
    }

    #[test]
    fn names_end_at_the_first_other_byte() {
        for bytes in variations(&[b"zzzzzzzz", b"a-.$_09Z", b"ab\xffcd\0ef"]) {
            assert_eq!(
                word_len(bytes),
                bytes.iter().take_while(|it| it.is_ascii_lowercase() || it.is_ascii_digit()).count()
            );
            let len = bytes.iter().take_while(|byte| byte.is_ascii_alphanumeric() || b"-._$".contains(byte)).count();
            assert_eq!(name_len([*b"abcdefgh", bytes].as_flattened().try_into().unwrap()), 8 + len, "{bytes:?}");
            assert_eq!(is_in_name(bytes[0]), len > 0);
            assert_eq!(until_control(bytes), bytes.iter().take_while(|&&byte| byte >= b' ').count());
            let word = bytes.iter().copied().take_while(|&byte| byte >= b'0').chain(std::iter::repeat(0));
            assert!(word.take(8).eq(word_prefix(bytes).to_le_bytes()), "{bytes:?}");
        }
    }

    #[test]
    fn digits_are_read_as_one_by_one() {
        for bytes in variations(&[b"99999999", b"1234567,", b"05 \xff\xff123"]) {
            let len = bytes.iter().take_while(|byte| byte.is_ascii_digit()).count();
            let expected = decimal(&bytes[..len]).map(|value| (value as u32, len));
            assert_eq!(leading_digits(bytes), expected, "{bytes:?}");
        }
    }

    #[test]
    fn hexadecimal_digits_are_read_as_one_by_one() {
        for bytes in variations(&[b"ffffffff", b"09aFA5c1"]) {
            let expected = bytes.iter().try_fold(0, |sum, &byte| Some(sum << 4 | char::from(byte).to_digit(16)?));
            assert_eq!(eight_hex_digits(bytes), expected, "{bytes:?}");
        }
    }
}
