//! The bitstream container: nested blocks of records, which abbreviations make short.
//!
//! A block is a range of bytes that can be kept and entered later, which is what lets a library's bodies go unread.
//! The `llvm-bitcode` crate cannot come back to a block that it has passed, and its dependencies, `syn` and
//! `toml_edit` among them, would add over a dozen crates to every consumer's build.
//!
//! No length in the input is believed beyond the bits that are left, so memory stays in proportion to the file.

use std::sync::Arc;

use ptx_ir::fault::{Fault, Pos, Result};

#[cold]
pub(super) fn damaged(pos: Pos, what: &str) -> Fault {
    Fault::new(pos, format!("the bitcode is damaged: {what}"))
}

/// Reads bits, from the least significant of each byte. Past the end it reads zeros, and is then overrun.
pub(super) struct Bits<'a> {
    bytes: &'a [u8],
    bit: usize,
}

impl<'a> Bits<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, bit: 0 }
    }

    /// `width` is at most 32.
    #[inline]
    fn fixed(&mut self, width: u32) -> u64 {
        let word = match self.bytes.get(self.bit / 8..).and_then(<[u8]>::first_chunk) {
            Some(&word) => u64::from_le_bytes(word),
            None => self.last_word(),
        };
        let value = word >> (self.bit % 8) & ((1 << width) - 1);
        self.bit += width as usize;
        value
    }

    #[cold]
    fn last_word(&self) -> u64 {
        self.bytes.iter().skip(self.bit / 8).rfold(0, |word, &byte| word << 8 | u64::from(byte))
    }

    /// A number in pieces of `width` bits, from 1 to 32, whose top bit says that another follows.
    #[inline]
    pub fn variable(&mut self, width: u32) -> u64 {
        let (more, mut piece) = (1 << (width - 1), self.fixed(width));
        let (mut value, mut shift) = (piece & !more, 0u32);
        while piece & more != 0 {
            (piece, shift) = (self.fixed(width), shift.saturating_add(width - 1));
            value |= (piece & !more).unbounded_shl(shift);
        }
        value
    }

    pub fn left(&self) -> u64 {
        (8 * self.bytes.len()).saturating_sub(self.bit) as u64
    }

    fn is_overrun(&self) -> bool {
        self.bit > 8 * self.bytes.len()
    }

    /// Takes bytes that start and end at a multiple of 32 bits.
    fn aligned(&mut self, len: u64) -> Option<&'a [u8]> {
        let start = self.bit.next_multiple_of(32) / 8;
        let bytes = self.bytes.get(start..)?.get(..len.try_into().ok()?)?;
        self.bit = 8 * (start + bytes.len()).next_multiple_of(4);
        Some(bytes)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Encoding {
    Literal(u64),
    Fixed(u32),
    Variable(u32),
    Char6,
    Array,
    Blob,
}

type Abbreviation = Arc<[Encoding]>;

/// The abbreviations that every block of a kind starts with.
#[derive(Clone, Default)]
pub(super) struct BlockInfo(rustc_hash::FxHashMap<u64, Vec<Abbreviation>>);

impl BlockInfo {
    pub fn read(&mut self, block: Block) -> Result<()> {
        const SET_BLOCK: u64 = 1;
        let (mut stream, mut record, mut kind) = (block.enter(&Self::default()), Record::default(), None);
        loop {
            let more = stream.next_record(&mut record)?;
            if let Some(kind) = kind {
                self.0.entry(kind).or_default().append(&mut stream.abbreviations);
            }
            match record.code {
                _ if !more => return Ok(()),
                SET_BLOCK => kind = Some(record.next()?),
                _ => {}
            }
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Block<'a> {
    pub id: u64,
    pub pos: Pos,
    pub bytes: &'a [u8],
    /// Of the number that starts each entry.
    width: u32,
}

impl<'a> Block<'a> {
    /// All of a file after its magic number.
    pub fn outermost(bytes: &'a [u8], pos: Pos) -> Self {
        Self { id: u64::MAX, pos, bytes, width: 2 }
    }

    pub fn enter(self, info: &BlockInfo) -> Stream<'a> {
        let abbreviations = info.0.get(&self.id).cloned().unwrap_or_default();
        Stream { bits: Bits::new(self.bytes), base: self.pos, width: self.width, abbreviations }
    }
}

pub(super) enum Entry<'a> {
    Record,
    Block(Block<'a>),
    End,
}

/// The entries of one block.
pub(super) struct Stream<'a> {
    bits: Bits<'a>,
    base: Pos,
    width: u32,
    abbreviations: Vec<Abbreviation>,
}

impl<'a> Stream<'a> {
    fn pos(&self) -> Pos {
        Pos(self.base.0 + self.bits.bytes.len().min(self.bits.bit / 8) as u32)
    }

    /// Whether there is no room for another block. What is left of a file then is padding.
    pub fn is_spent(&self) -> bool {
        self.bits.left() <= 64
    }

    /// Steps over a block, or reads a record into `record`.
    pub fn next(&mut self, record: &mut Record<'a>) -> Result<Entry<'a>> {
        loop {
            let pos = self.pos();
            let entry = match self.bits.fixed(self.width) {
                0 => Some(Entry::End),
                1 => self.block().map(Entry::Block),
                2 if self.define_abbreviation().is_some() => continue,
                2 => None,
                id => self.record(id, pos, record).map(|()| Entry::Record),
            };
            let entry = entry.filter(|_| !self.bits.is_overrun());
            return entry.ok_or_else(|| damaged(pos, "it is cut short, or its structure is broken"));
        }
    }

    /// Steps over any blocks to the next record, and returns whether there is one.
    pub fn next_record(&mut self, record: &mut Record<'a>) -> Result<bool> {
        loop {
            match self.next(record)? {
                Entry::Record => return Ok(true),
                Entry::End => return Ok(false),
                Entry::Block(_) => {}
            }
        }
    }

    fn block(&mut self) -> Option<Block<'a>> {
        let (id, width) = (self.bits.variable(8), self.bits.variable(4));
        let words = u32::from_le_bytes(*self.bits.aligned(4)?.first_chunk()?);
        let (pos, bytes) = (self.pos(), self.bits.aligned(4 * u64::from(words))?);
        (2..=32).contains(&width).then_some(Block { id, pos, bytes, width: width as u32 })
    }

    fn define_abbreviation(&mut self) -> Option<()> {
        /// Far more than LLVM writes. Literals take no bits in a record, so their number must be bounded.
        const MAX_FIELDS: u64 = 128;
        let count = Some(self.bits.variable(5)).filter(|count| (1..=MAX_FIELDS).contains(count))?;
        let abbreviation = (0..count).map(|_| self.encoding()).collect::<Option<Abbreviation>>()?;
        self.abbreviations.push(abbreviation);
        Some(())
    }

    fn encoding(&mut self) -> Option<Encoding> {
        if self.bits.fixed(1) == 1 {
            return Some(Encoding::Literal(self.bits.variable(8)));
        }
        let kind = self.bits.fixed(3);
        Some(match (kind, if kind <= 2 { self.bits.variable(5) } else { 0 }) {
            (1 | 2, 0) => Encoding::Literal(0),
            (1, width @ ..=32) => Encoding::Fixed(width as u32),
            (2, width @ ..=32) => Encoding::Variable(width as u32),
            (3, _) => Encoding::Array,
            (4, _) => Encoding::Char6,
            (5, _) => Encoding::Blob,
            _ => return None,
        })
    }

    #[inline]
    fn record(&mut self, id: u64, pos: Pos, record: &mut Record<'a>) -> Option<()> {
        let bits = &mut self.bits;
        record.fields.clear();
        (record.pos, record.read, record.blob) = (pos, 0, &[]);
        if id == 3 {
            record.code = bits.variable(6);
            return array(bits, Encoding::Variable(6), &mut record.fields);
        }
        let (&code, mut encodings) = self.abbreviations.get(id as usize - 4)?.split_first()?;
        record.code = scalar(bits, code)?;
        loop {
            match *encodings {
                [] => return Some(()),
                [Encoding::Array, Encoding::Literal(_)] => return None,
                [Encoding::Array, element] => return array(bits, element, &mut record.fields),
                [Encoding::Blob, ..] => {
                    let len = bits.variable(6);
                    record.blob = bits.aligned(len)?;
                }
                [encoding, ..] => record.fields.push(scalar(bits, encoding)?),
            }
            encodings = &encodings[1..];
        }
    }
}

#[inline(always)]
fn scalar(bits: &mut Bits, encoding: Encoding) -> Option<u64> {
    const CHAR6: &[u8; 64] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._";
    match encoding {
        Encoding::Literal(value) => Some(value),
        Encoding::Fixed(width) => Some(bits.fixed(width)),
        Encoding::Variable(width) => Some(bits.variable(width)),
        Encoding::Char6 => Some(CHAR6[bits.fixed(6) as usize].into()),
        Encoding::Array | Encoding::Blob => None,
    }
}

#[inline(always)]
fn array(bits: &mut Bits, element: Encoding, fields: &mut Vec<u64>) -> Option<()> {
    let len = Some(bits.variable(6)).filter(|&len| len <= bits.left())?;
    for _ in 0..len {
        fields.push(scalar(bits, element)?);
    }
    Some(())
}

/// A record, whose fields are taken in order. One buffer serves a whole block.
#[derive(Clone, Default)]
pub(super) struct Record<'a> {
    pub code: u64,
    pub pos: Pos,
    pub blob: &'a [u8],
    fields: Vec<u64>,
    read: usize,
}

impl Record<'_> {
    #[inline]
    pub fn next(&mut self) -> Result<u64> {
        self.optional().ok_or_else(|| self.too_short())
    }

    /// A field that is not always written, or that older versions lack.
    #[inline]
    pub fn optional(&mut self) -> Option<u64> {
        let field = *self.fields.get(self.read)?;
        self.read += 1;
        Some(field)
    }

    pub fn take<const N: usize>(&mut self) -> Result<[u64; N]> {
        let fields = *self.rest().first_chunk().ok_or_else(|| self.too_short())?;
        self.read += N;
        Ok(fields)
    }

    pub fn skip(&mut self, count: u64) {
        self.read += count.min(self.rest().len() as u64) as usize;
    }

    #[inline]
    pub fn rest(&self) -> &[u64] {
        &self.fields[self.read..]
    }

    #[cold]
    fn too_short(&self) -> Fault {
        damaged(self.pos, "a record is too short")
    }
}

/// Fields that hold a character each.
pub(super) fn bytes(fields: &[u64]) -> Vec<u8> {
    fields.iter().map(|&field| field as u8).collect()
}

/// A signed number has its sign in the lowest bit, and "minus zero" is the least.
pub(super) fn signed(field: u64) -> i64 {
    match field {
        1 => i64::MIN,
        _ if field & 1 == 0 => (field >> 1) as i64,
        _ => -((field >> 1) as i64),
    }
}

/// How many fields a range of integers of this width takes. `first` is the first of them.
pub(super) fn range_len(bits: u64, first: u64) -> u64 {
    if bits <= 64 { 2 } else { 1 + (first & 0xffff_ffff) + (first >> 32) }
}

/// A record that is kept, with its fields in a pool, to be decoded on request.
#[derive(Clone, Copy)]
pub(super) struct Kept {
    pub code: u64,
    pub pos: Pos,
    start: usize,
    end: usize,
}

impl Kept {
    pub fn new(record: &Record, pool: &mut Vec<u64>) -> Self {
        let start = pool.len();
        pool.extend_from_slice(record.rest());
        Self { code: record.code, pos: record.pos, start, end: pool.len() }
    }

    #[inline]
    pub fn fields(self, pool: &[u64]) -> &[u64] {
        &pool[self.start..self.end]
    }
}
