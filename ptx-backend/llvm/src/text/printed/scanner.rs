//! Steps through text whose spacing is known, without tokens. A method that gives `None` may have moved.

use ptx_ir::{ShortSpaces, Space, Type};

use crate::text::bytes::{decimal, is_in_name, leading_digits, name_len, until_control, word_len};
use crate::text::keywords::Keywords;
use crate::text::names::Name;
use crate::text::types::SCALARS;

/// It finds nothing in the last few bytes of the input.
#[derive(Clone, Copy)]
pub(in crate::text) struct Scanner<'a> {
    input: &'a [u8],
    /// In 32 bits, so that no sum with it needs a test for overflow.
    pub at: u32,
    pub short_spaces: ShortSpaces,
}

#[derive(Clone, Copy)]
pub(in crate::text) struct Passage {
    bytes: u64,
    mask: u64,
    len: u32,
}

impl<'a> Scanner<'a> {
    pub fn new(input: &'a [u8], short_spaces: ShortSpaces) -> Self {
        Self { input, at: 0, short_spaces }
    }

    #[inline]
    pub fn peek<const N: usize>(&self) -> Option<&'a [u8; N]> {
        self.input.get(self.at as usize..self.at as usize + N)?.first_chunk()
    }

    #[inline]
    pub fn skip(&mut self, len: usize) {
        self.at += len as u32;
    }

    /// `text` has at most eight bytes.
    #[inline]
    pub fn is_at<const N: usize>(&self, text: &[u8; N]) -> bool {
        let mut wanted = [0; 8];
        wanted[..N].copy_from_slice(text);
        self.peek()
            .is_some_and(|&head| u64::from_le_bytes(head) & u64::MAX >> (64 - 8 * N) == u64::from_le_bytes(wanted))
    }

    #[inline]
    pub fn expect<const N: usize>(&mut self, text: &[u8; N]) -> Option<()> {
        self.is_at(text).then(|| self.skip(N))
    }

    #[inline]
    pub fn eat<const N: usize>(&mut self, text: &[u8; N]) -> bool {
        self.expect(text).is_some()
    }

    /// What has been passed since `start`, if that is from one to eight bytes.
    pub fn since(&self, start: u32) -> Option<Passage> {
        let (len, head) = (self.at - start, Self { at: start, ..*self }.peek()?);
        let mask = u64::MAX.checked_shr(64u32.checked_sub(8 * len)?)?;
        Some(Passage { bytes: u64::from_le_bytes(*head) & mask, mask, len })
    }

    #[inline]
    pub fn eat_again(&mut self, Passage { bytes, mask, len }: Passage) -> bool {
        let is_there = self.peek().is_some_and(|&head| u64::from_le_bytes(head) & mask == bytes);
        self.at += if is_there { len } else { 0 };
        is_there
    }

    #[inline]
    pub fn keyword<T: Copy, const N: usize>(&mut self, words: &Keywords<T, N>) -> Option<T> {
        let (meaning, len) = words.starting(self.peek()?)?;
        self.skip(len);
        Some(meaning)
    }

    /// Up to eight digits.
    #[inline]
    pub fn number(&mut self) -> Option<u32> {
        let (number, len) = leading_digits(*self.peek()?)?;
        self.skip(len);
        Some(number)
    }

    /// What follows a sigil, if it is a number.
    #[inline]
    pub fn numbered_name(&mut self) -> Option<u32> {
        let head = self.peek()?;
        let (number, len) = leading_digits(*head).filter(|&(_, len)| len < 8 && !is_in_name(head[len]))?;
        self.skip(len);
        Some(number)
    }

    #[inline]
    pub fn name(&mut self) -> Option<Name<'a>> {
        self.numbered_name().map(Name::Number).or_else(|| self.spelt_name().map(Name::Text))
    }

    /// A name that is no number and has no escapes, without its quotes.
    #[inline(never)]
    pub fn spelt_name(&mut self) -> Option<&'a [u8]> {
        let (is_quoted, start, mut len) = (self.eat(b"\""), self.at as usize, 16);
        while len == 16 {
            len = name_len(self.peek()?);
            self.skip(len);
        }
        let name = self.input.get(start..self.at as usize)?;
        if is_quoted {
            self.expect(b"\"")?;
        }
        (!name.first()?.is_ascii_digit() || is_quoted || decimal(name).is_none()).then_some(name)
    }

    /// A scalar that no suffix follows. It stays where it is at anything else.
    #[inline]
    pub fn scalar(&mut self) -> Option<Type> {
        let text = self.peek()?;
        let (ty, len) =
            SCALARS.starting(text).filter(|&(_, len)| !matches!(text[len % 8..], [b'*', ..] | [_, b'a', ..]))?;
        self.skip(len);
        Some(ty)
    }

    /// A scalar or a vector.
    pub fn base_type(&mut self) -> Option<Type> {
        if !self.eat(b"<") {
            return self.spaced_scalar();
        }
        let lanes = self.number().filter(|lanes| (1..=Type::MAX_LANES).contains(lanes))?;
        self.expect(b" x ")?;
        let lane = self.spaced_scalar().filter(|lane| lane.is_sized())?;
        self.expect(b">").map(|()| lane.vector(lanes))
    }

    fn spaced_scalar(&mut self) -> Option<Type> {
        // The brackets that close a vector or an array do not end a keyword by themselves.
        let head = *self.peek()?;
        let word = u64::from_le_bytes(head) & !u64::MAX.unbounded_shl(8 * word_len(head) as u32);
        let (ty, len) = SCALARS.starting(&u128::from(word).to_le_bytes())?;
        self.skip(len);
        if ty != Type::PTR || !self.eat(b" addrs") {
            return Some(ty);
        }
        self.expect(b"pace(")?;
        let space = self.number().filter(|&space| space <= Space::MAX.0.into())?;
        self.expect(b")").map(|()| self.short_spaces.pointer(Space(space as u16)))
    }

    /// Whether what follows is metadata, or a line that cannot carry on the instruction before it.
    #[inline]
    pub fn at_end_of_instruction(&self) -> bool {
        self.is_at(b"\n  %") || self.at_rarer_end()
    }

    /// Of the words that may go on with a type or a call, only `addrspace` does so from the start of a line.
    #[inline(never)]
    fn at_rarer_end(&self) -> bool {
        let starts_another =
            |line: &[u8]| matches!(line, [b' ', b' ', b'%' | b'b'..=b'z', ..] | [b' ', b' ', b'#', b'd', ..]);
        self.peek::<8>().is_some_and(|head| match &head[..] {
            [b'\n', line @ ..] | [b'\r', b'\n', line @ ..] => starts_another(line),
            head => matches!(head, [b',', b' ', b'!', b'a'..=b'z', ..] | [b' ', b',', b' ', b'!', b'a'..=b'z', ..]),
        })
    }

    /// Steps over the padding and the list of predecessors after a label.
    #[inline]
    pub fn skip_comment(&mut self) -> Option<()> {
        while self.eat(b"        ") {}
        let padding = u64::from_le_bytes(*self.peek()?) ^ u64::from_le_bytes([b' '; 8]);
        self.skip(padding.trailing_zeros() as usize / 8);
        let mut len = if self.eat(b";") { 8 } else { 0 };
        while len == 8 {
            len = until_control(*self.peek()?);
            self.skip(len);
        }
        Some(())
    }
}
