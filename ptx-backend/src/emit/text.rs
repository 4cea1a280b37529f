//! Appends to the output without `std::fmt`, which would take most of the time of emission.

use super::launch::Footprint;
use crate::fault::{Pos, Result};
use crate::target::{Requirement, Target};

/// A piece of the module.
#[derive(Default)]
pub(crate) struct Text {
    pub bytes: Vec<u8>,
    /// The least PTX version that it needs.
    pub version: u8,
    /// One for each body in it.
    pub footprints: Vec<Footprint>,
}

impl Text {
    #[cfg(feature = "parallel")]
    pub fn append(&mut self, Self { bytes, version, footprints }: Self) {
        self.bytes.extend(bytes);
        self.footprints.extend(footprints);
        self.version = self.version.max(version);
    }

    pub(super) fn require(&mut self, target: &Target, requirement: Requirement, pos: Pos, what: &str) -> Result<()> {
        self.version = self.version.max(target.require(requirement, pos, what)?);
        Ok(())
    }
}

/// Up to fifteen bytes of text, which are copied at once: the first in the lowest byte, the length in the highest.
#[derive(Clone, Copy, Default)]
pub(super) struct Short(u128);

impl Short {
    pub const fn new(text: &str) -> Self {
        let mut bytes = [0; 16];
        bytes.split_at_mut(text.len()).0.copy_from_slice(text.as_bytes());
        bytes[15] = text.len() as u8;
        Self(u128::from_le_bytes(bytes))
    }

    #[inline]
    pub fn number(value: u32) -> Self {
        match SMALL_NUMBERS.get(value as usize) {
            Some(&entry) => Self(u128::from(entry & 0xff_ffff) | u128::from(entry >> 24) << 120),
            None => Self::large_number(value),
        }
    }

    fn large_number(value: u32) -> Self {
        let last_three = SMALL_NUMBERS[value as usize % 1000];
        let zeros = 8 * (3 - (last_three >> 24));
        Self::number(value / 1000).then(Self(u128::from((last_three << zeros | 0x30_3030) & 0xff_ffff) | 3 << 120))
    }

    fn len(self) -> usize {
        (self.0 >> 120) as usize
    }

    pub fn is_empty(self) -> bool {
        self.len() == 0
    }

    /// Both together must be short too.
    #[inline]
    pub fn then(self, next: Self) -> Self {
        const LENGTH: u128 = 0xff << 120;
        Self(self.0 + ((next.0 & !LENGTH) << (8 * self.len())) + (next.0 & LENGTH))
    }
}

/// The digits of each, and in the highest byte how many there are.
static SMALL_NUMBERS: [u32; 1000] = {
    let (mut table, mut value) = ([0; 1000], 0);
    while value < 1000 {
        let digits = (value / 100) | (value / 10 % 10) << 8 | (value % 10) << 16 | 0x30_3030;
        let zeros = (value < 100) as u32 + (value < 10) as u32;
        table[value as usize] = digits >> (8 * zeros) | (3 - zeros) << 24;
        value += 1;
    }
    table
};

pub(super) trait Append {
    fn put(&mut self, text: impl AsRef<[u8]>) -> &mut Self;
    fn put_at(&mut self, offset: usize, text: &[u8]);
    fn short(&mut self, text: Short) -> &mut Self;
    fn number(&mut self, value: u64) -> &mut Self;
    fn signed(&mut self, value: i64) -> &mut Self;
    /// Eight digits.
    fn hex(&mut self, value: u32) -> &mut Self;
    /// In decimal, with commas between them.
    fn byte_list(&mut self, bytes: &[u8]) -> &mut Self;
    /// `+4` or `+-4`, and nothing for zero.
    fn offset(&mut self, value: i64) -> &mut Self;
    /// A string, with octal escapes.
    fn quoted(&mut self, text: &str) -> &mut Self;
    /// Text from the input. What PTX cannot hold becomes `?`, as do the `banned` bytes and, if there are any, line breaks.
    fn plain(&mut self, text: &str, banned: &[u8]) -> &mut Self;
}

impl Append for Vec<u8> {
    #[inline]
    fn put(&mut self, text: impl AsRef<[u8]>) -> &mut Self {
        self.extend_from_slice(text.as_ref());
        self
    }

    fn put_at(&mut self, offset: usize, text: &[u8]) {
        let end = self.len();
        self.put(text).copy_within(offset..end, offset + text.len());
        self[offset..offset + text.len()].copy_from_slice(text);
    }

    #[inline]
    fn short(&mut self, text: Short) -> &mut Self {
        let end = self.len() + text.len();
        self.put(text.0.to_le_bytes()).truncate(end);
        self
    }

    #[inline(never)]
    fn number(&mut self, value: u64) -> &mut Self {
        match u32::try_from(value) {
            Ok(value) => self.short(Short::number(value)),
            Err(_) => self.put(long_number(value, &mut [0; 20])),
        }
    }

    #[inline]
    fn signed(&mut self, value: i64) -> &mut Self {
        if value < 0 {
            self.push(b'-');
        }
        self.number(value.unsigned_abs())
    }

    fn hex(&mut self, value: u32) -> &mut Self {
        const ONES: u64 = 0x0101_0101_0101_0101;
        let halves = (u64::from(value) << 16 | u64::from(value)) & 0x0000_ffff_0000_ffff;
        let bytes = (halves << 8 | halves) & 0x00ff_00ff_00ff_00ff;
        let nibbles = (bytes << 4 | bytes) & (15 * ONES);
        let letters = (nibbles + 6 * ONES) >> 4 & ONES;
        self.put((nibbles + u64::from(b'0') * ONES + u64::from(b'A' - b'9' - 1) * letters).to_be_bytes())
    }

    fn byte_list(&mut self, bytes: &[u8]) -> &mut Self {
        let mut end = self.len();
        self.resize(end + 5 * bytes.len() + 8, 0);
        for &byte in bytes {
            let entry = SMALL_NUMBERS[usize::from(byte)];
            let len = (entry >> 24) as usize;
            let text = u64::from(entry & 0xff_ffff) | u64::from(u16::from_le_bytes(*b", ")) << (8 * len);
            self[end..end + 8].copy_from_slice(&text.to_le_bytes());
            end += len + 2;
        }
        self.truncate(if bytes.is_empty() { end } else { end - 2 });
        self
    }

    #[inline]
    fn offset(&mut self, value: i64) -> &mut Self {
        if value == 0 { self } else { self.put("+").signed(value) }
    }

    fn quoted(&mut self, text: &str) -> &mut Self {
        self.push(b'"');
        for byte in text.bytes() {
            match byte {
                b' '..=b'~' if byte != b'"' && byte != b'\\' => self.push(byte),
                _ => self.extend([b'\\', b'0' + (byte >> 6), b'0' + (byte >> 3 & 7), b'0' + (byte & 7)]),
            }
        }
        self.put("\"")
    }

    fn plain(&mut self, text: &str, banned: &[u8]) -> &mut Self {
        let is_allowed = |byte: u8| {
            matches!(byte, b' '..=b'~') && !banned.contains(&byte) || banned.is_empty() && byte.is_ascii_whitespace()
        };
        self.extend(text.bytes().map(|byte| if is_allowed(byte) { byte } else { b'?' }));
        self
    }
}

fn long_number(mut value: u64, digits: &mut [u8; 20]) -> &[u8] {
    let mut start = digits.len();
    while value > 0 {
        start -= 1;
        digits[start] = b'0' + (value % 10) as u8;
        value /= 10;
    }
    &digits[start..]
}

#[cfg(test)]
mod tests {
    use super::Append;

    #[test]
    fn numbers_are_written_as_std_writes_them() {
        for value in (-1200..10_200).chain([i64::MIN, i64::MAX, 99_999, 100_000, 1_002_030, 0xffff_ffff, 1 << 32]) {
            assert_eq!(Vec::new().signed(value), value.to_string().as_bytes());
            let bits = (value as u32).wrapping_mul(0x9e37_79b9);
            assert_eq!(Vec::new().hex(bits), format!("{bits:08X}").as_bytes());
        }
    }
}
