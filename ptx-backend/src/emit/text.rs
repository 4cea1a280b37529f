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

pub(super) trait Append {
    fn put(&mut self, text: impl AsRef<[u8]>) -> &mut Self;
    fn number(&mut self, value: u64) -> &mut Self;
    fn signed(&mut self, value: i64) -> &mut Self;
    fn hex(&mut self, value: u64, digits: u32) -> &mut Self;
    /// In decimal, with commas between them.
    fn byte_list(&mut self, bytes: &[u8]) -> &mut Self;
    /// `+4` or `+-4`, and nothing for zero.
    fn offset(&mut self, value: i64) -> &mut Self;
    /// Text from the input. What PTX cannot hold becomes `?`, as do the `banned` bytes and, if there are any, line breaks.
    fn plain(&mut self, text: &str, banned: &[u8]) -> &mut Self;
}

impl Append for Vec<u8> {
    #[inline]
    fn put(&mut self, text: impl AsRef<[u8]>) -> &mut Self {
        self.extend_from_slice(text.as_ref());
        self
    }

    #[inline]
    fn number(&mut self, value: u64) -> &mut Self {
        if value >= 10_000 {
            return self.put(long_number(value, &mut [0; 20]));
        }
        // Four digits are written at once, and those in excess cut off again.
        let small = value as u32;
        let digits =
            u32::from_le_bytes([small / 1000, small / 100 % 10, small / 10 % 10, small % 10].map(|digit| digit as u8));
        let zeros = (digits.trailing_zeros() / 8).min(3);
        self.extend_from_slice(&((digits | 0x3030_3030) >> (8 * zeros)).to_le_bytes());
        self.truncate(self.len() - zeros as usize);
        self
    }

    #[inline]
    fn signed(&mut self, value: i64) -> &mut Self {
        if value < 0 {
            self.push(b'-');
        }
        self.number(value.unsigned_abs())
    }

    fn hex(&mut self, value: u64, digits: u32) -> &mut Self {
        self.extend((0..digits).rev().map(|digit| b"0123456789ABCDEF"[(value >> (4 * digit)) as usize & 15]));
        self
    }

    fn byte_list(&mut self, bytes: &[u8]) -> &mut Self {
        let mut end = self.len();
        self.resize(end + 5 * bytes.len() + 8, 0);
        for &byte in bytes {
            let digits = [b'0' + byte / 100, b'0' + byte / 10 % 10, b'0' + byte % 10, b',', b' ', 0, 0, 0];
            let zeros = usize::from(byte < 100) + usize::from(byte < 10);
            self[end..end + 8].copy_from_slice(&(u64::from_le_bytes(digits) >> (8 * zeros)).to_le_bytes());
            end += 5 - zeros;
        }
        self.truncate(if bytes.is_empty() { end } else { end - 2 });
        self
    }

    #[inline]
    fn offset(&mut self, value: i64) -> &mut Self {
        if value == 0 { self } else { self.put("+").signed(value) }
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
        for value in (-1200..10_200).chain([i64::MIN, i64::MAX, 99_999, 100_000]) {
            assert_eq!(Vec::new().signed(value), value.to_string().as_bytes());
        }
    }
}
