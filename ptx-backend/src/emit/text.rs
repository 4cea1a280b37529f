//! Appends to the output without `std::fmt`, which would take most of the time of emission.

use ptx_ir::Symbol;
use ptx_ir::fault::{Pos, Result};

use super::reach::Footprint;
use crate::target::{Requirement, Sink, Target};

/// A piece of the module.
#[derive(Default)]
pub(crate) struct Text {
    pub bytes: Vec<u8>,
    /// The least PTX version that it needs.
    pub version: u8,
    /// One for each body in it.
    pub footprints: Vec<Footprint>,
    pub debug_bodies: Vec<super::debug::Body>,
}

impl Text {
    pub fn append(&mut self, Self { bytes, version, footprints, debug_bodies }: Self) {
        self.bytes.extend(bytes);
        self.footprints.extend(footprints);
        self.debug_bodies.extend(debug_bodies);
        self.version = self.version.max(version);
    }

    /// Interleaves two texts of bodies by their symbols, in the memory of the longer.
    pub fn merge(self, other: Self) -> Self {
        let (mut long, mut short) = if self.bytes.len() < other.bytes.len() { (other, self) } else { (self, other) };
        let mut end = long.bytes.len();
        long.bytes.resize(end + short.bytes.len(), 0);
        let mut unmoved = long.footprints.iter().rev().peekable();
        for body in short.footprints.iter().rev() {
            let later = std::iter::from_fn(|| unmoved.next_if(|it| it.symbol > body.symbol));
            let start = end - later.map(|it| it.text_len).sum::<usize>();
            long.bytes.copy_within(start..end, start + short.bytes.len());
            let before = short.bytes.len() - body.text_len;
            long.bytes[start + before..][..body.text_len].copy_from_slice(&short.bytes[before..]);
            short.bytes.truncate(before);
            end = start;
        }
        long.append(short);
        long
    }

    /// The symbols that its bodies name, with repeats.
    pub fn names(&self) -> impl Iterator<Item = Symbol> {
        self.footprints.iter().flat_map(|body| &body.names).copied()
    }

    pub(super) fn require(&mut self, target: &Target, requirement: Requirement, pos: Pos, what: &str) -> Result<()> {
        self.version = self.version.max(target.require(requirement, pos, what)?);
        Ok(())
    }
}

/// Up to seven bytes of text, which are copied at once: the first in the lowest byte, the length in the highest.
#[derive(Clone, Copy, Default)]
pub(super) struct Short(u64);

impl Short {
    const MAX_LEN: usize = 7;

    pub const fn new(text: &[u8]) -> Self {
        let mut bytes = [0; 8];
        bytes.split_at_mut(text.len()).0.copy_from_slice(text);
        bytes[Self::MAX_LEN] = text.len() as u8;
        Self(u64::from_le_bytes(bytes))
    }

    /// `None` from 1000 on.
    #[inline]
    pub fn number(value: u64) -> Option<Self> {
        SMALL_NUMBERS.get(usize::try_from(value).ok()?).copied()
    }

    /// The three digits of a number below 1000, with leading zeros.
    const fn triple(value: u64) -> Self {
        Self((value / 100) | (value / 10 % 10) << 8 | (value % 10) << 16 | 0x30_3030 | 3 << 56)
    }

    /// Followed by a number of four digits or more, if that is short too.
    pub fn with_number(self, value: u32) -> Option<Self> {
        let thousands =
            Self::number(u64::from(value) / 1000).filter(|it| self.len() + it.len() + 3 <= Self::MAX_LEN)?;
        Some(self.then(thousands).then(Self::triple(u64::from(value) % 1000)))
    }

    fn len(self) -> usize {
        (self.0 >> 56) as usize
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Both together must be short too.
    #[inline]
    pub fn then(self, next: Self) -> Self {
        const LENGTH: u64 = 0xff << 56;
        Self(self.0 + ((next.0 & !LENGTH) << (8 * self.len())) + (next.0 & LENGTH))
    }
}

static SMALL_NUMBERS: [Short; 1000] = {
    let (mut table, mut value) = ([Short(0); 1000], 0);
    while value < 1000 {
        let zeros = (value < 100) as u64 + (value < 10) as u64;
        table[value as usize] = Short((Short::triple(value).0 & 0xff_ffff) >> (8 * zeros) | (3 - zeros) << 56);
        value += 1;
    }
    table
};

/// Gathers the pieces of instructions on their way to the output. As long as no call sees it, its length stays in a
/// register, whereas that of a `Vec` is read and written for each piece.
pub(super) struct Buffer<'b> {
    bytes: &'b mut [u8; Buffer::SIZE],
    len: usize,
    out: &'b mut Vec<u8>,
}

impl Buffer<'_> {
    const SIZE: usize = 1024;

    /// Appends to `out` what `write` appends to a buffer.
    #[inline]
    pub fn with<T>(out: &mut Vec<u8>, write: impl FnOnce(&mut Buffer) -> T) -> T {
        let mut buffer = Buffer { bytes: &mut [0; _], len: 0, out };
        let result = write(&mut buffer);
        buffer.flush();
        result
    }

    /// Lets calls see a copy of the buffer instead.
    #[inline]
    pub fn aside<T>(&mut self, write: impl FnOnce(&mut Buffer) -> T) -> T {
        let mut copy = Buffer { bytes: self.bytes, len: self.len, out: self.out };
        let result = write(&mut copy);
        self.len = copy.len;
        result
    }

    /// The output, with all that was gathered.
    #[inline]
    pub fn flush(&mut self) -> &mut Vec<u8> {
        #[inline(never)]
        fn append(out: &mut Vec<u8>, bytes: &[u8; Buffer::SIZE], len: usize) {
            out.extend_from_slice(&bytes[..len]);
        }
        append(self.out, self.bytes, std::mem::take(&mut self.len));
        self.out
    }

    /// False only if the text does not end in this byte.
    #[inline]
    pub fn may_end_in(&self, byte: u8) -> bool {
        self.bytes.get(self.len.wrapping_sub(1)).is_none_or(|&last| last == byte)
    }

    /// Copies all of `padded`, which fits the buffer, and keeps `len` bytes of it.
    #[inline]
    fn copy(&mut self, padded: &[u8], len: usize) {
        if self.len > Self::SIZE - padded.len() {
            std::hint::cold_path();
            self.flush();
        }
        self.bytes[self.len..][..padded.len()].copy_from_slice(padded);
        self.len += len;
    }
}

impl Sink for Buffer<'_> {
    #[inline]
    fn append_bytes(&mut self, text: &[u8]) {
        if text.len() <= Self::SIZE { self.copy(text, text.len()) } else { self.flush().extend_from_slice(text) }
    }

    #[inline]
    fn append_padded<const N: usize>(&mut self, padded: &[u8; N], len: usize) {
        self.copy(padded, len);
    }
}

pub(super) trait Append: Sink + Sized {
    #[inline]
    fn put(&mut self, text: impl AsRef<[u8]>) -> &mut Self {
        self.append_bytes(text.as_ref());
        self
    }

    #[inline]
    fn short(&mut self, text: Short) -> &mut Self {
        self.append_padded(&text.0.to_le_bytes(), text.len());
        self
    }

    #[inline(never)]
    fn number(&mut self, value: u64) -> &mut Self {
        match Short::number(value) {
            Some(digits) => self.short(digits),
            None => self.number(value / 1000).short(Short::triple(value % 1000)),
        }
    }

    #[inline]
    fn signed(&mut self, value: i64) -> &mut Self {
        self.append_padded(b"-", usize::from(value < 0));
        self.number(value.unsigned_abs())
    }

    /// Eight digits.
    #[inline]
    fn hex(&mut self, value: u32) -> &mut Self {
        const ONES: u64 = 0x0101_0101_0101_0101;
        let halves = (u64::from(value) << 16 | u64::from(value)) & 0x0000_ffff_0000_ffff;
        let bytes = (halves << 8 | halves) & 0x00ff_00ff_00ff_00ff;
        let nibbles = (bytes << 4 | bytes) & (15 * ONES);
        let letters = (nibbles + 6 * ONES) >> 4 & ONES;
        self.put((nibbles + u64::from(b'0') * ONES + u64::from(b'A' - b'9' - 1) * letters).to_be_bytes())
    }

    /// `+4` or `+-4`, and nothing for zero.
    #[inline]
    fn offset(&mut self, value: i64) -> &mut Self {
        if value == 0 { self } else { self.put("+").signed(value) }
    }

    /// A string, with octal escapes.
    fn quoted(&mut self, text: &str) -> &mut Self {
        self.put("\"");
        for byte in text.bytes() {
            match byte {
                b' '..=b'~' if byte != b'"' && byte != b'\\' => self.put([byte]),
                _ => self.put([b'\\', b'0' + (byte >> 6), b'0' + (byte >> 3 & 7), b'0' + (byte & 7)]),
            };
        }
        self.put("\"")
    }

    /// Text from the input. What PTX cannot hold becomes `?`, as do the `banned` bytes and, if there are any, line breaks.
    #[inline]
    fn plain(&mut self, text: &str, banned: &[u8]) -> &mut Self {
        let is_allowed = |byte: u8| {
            matches!(byte, b' '..=b'~') && !banned.contains(&byte) || banned.is_empty() && byte.is_ascii_whitespace()
        };
        text.bytes().for_each(|byte| _ = self.put([if is_allowed(byte) { byte } else { b'?' }]));
        self
    }
}

impl<S: Sink> Append for S {}

pub(super) fn insert(out: &mut Vec<u8>, offset: usize, text: &[u8]) {
    let end = out.len();
    out.put(text).copy_within(offset..end, offset + text.len());
    out[offset..offset + text.len()].copy_from_slice(text);
}

/// In decimal, with commas between them.
pub(super) fn byte_list<'o>(out: &'o mut Vec<u8>, bytes: &[u8]) -> &'o mut Vec<u8> {
    let Some((&last, most)) = bytes.split_last() else { return out };
    Buffer::with(out, |out| most.iter().for_each(|&byte| _ = out.short(SMALL_NUMBERS[usize::from(byte)]).put(", ")));
    out.number(last.into())
}

#[cfg(test)]
mod tests {
    use super::{Append, Buffer, Short, byte_list};

    #[test]
    fn numbers_are_written_as_std_writes_them() {
        for value in (-1200..10_200).chain([i64::MIN, i64::MAX, 99_999, 100_000, 1_002_030, 0xffff_ffff, 1 << 32]) {
            assert_eq!(Vec::new().signed(value), value.to_string().as_bytes());
            let bits = (value as u32).wrapping_mul(0x9e37_79b9);
            assert_eq!(Vec::new().hex(bits), format!("{bits:08X}").as_bytes());
        }
        let bytes: Vec<u8> = (0..=255).collect();
        assert_eq!(byte_list(&mut Vec::new(), &bytes), format!("{bytes:?}").trim_matches(['[', ']']).as_bytes());
    }

    #[test]
    fn a_name_is_short_only_if_it_fits() {
        for (prefix, number) in
            [("%r", 1000), ("%r", 99_999), ("%r", 100_000), ("%rd", 9_007), ("%rd", 10_000), ("%vrd", 1000)]
        {
            let name = Short::new(prefix.as_bytes()).with_number(number).map(|it| Vec::new().short(it).clone());
            assert_eq!(name, Some(format!("{prefix}{number}").into_bytes()).filter(|name| name.len() < 8));
        }
    }

    #[test]
    fn a_buffer_keeps_pieces_of_any_length_in_order() {
        let (mut buffered, mut direct) = (Vec::new(), Vec::new());
        Buffer::with(&mut buffered, |out| {
            for len in 0..Buffer::SIZE + 20 {
                out.number(len as u64).aside(|out| _ = out.put("x".repeat(len)));
                direct.put(len.to_string()).put("x".repeat(len));
            }
        });
        assert_eq!(buffered, direct);
    }
}
