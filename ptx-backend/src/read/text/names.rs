//! Names, and a table of things that have them. Numbers index a vector; only other names are hashed.

use std::borrow::Cow;
use std::hash::{Hash, Hasher};

use rustc_hash::FxHashMap;

use super::bytes::{decimal, unescape};

/// What a value, a symbol, a type or a node is called.
#[derive(Clone, PartialEq, Eq)]
pub(super) enum Name<'a> {
    Number(u32),
    Text(Cow<'a, [u8]>),
}

impl<'a> Name<'a> {
    /// From what is written, without a sigil or a colon.
    #[inline]
    pub fn spelt(text: &'a [u8]) -> Self {
        match (text, decimal(text)) {
            (_, Some(number)) if number <= u32::MAX.into() => Self::Number(number as u32),
            ([b'"', inner @ .., b'"'], _) => Self::Text(unescape(inner)),
            _ => Self::Text(Cow::Borrowed(text)),
        }
    }
}

/// Hashes neither the variant nor the length, which a derived one would.
impl Hash for Name<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        match self {
            Self::Number(number) => state.write_u32(*number),
            Self::Text(text) => state.write(text),
        }
    }
}

pub(super) struct Names<'a, T> {
    numbered: Vec<Option<T>>,
    others: FxHashMap<Name<'a>, Option<T>>,
    /// Numbers from here on are hashed too, so that one large number does not take memory.
    dense_limit: usize,
}

impl<'a, T: Copy> Names<'a, T> {
    /// For the names in this many bytes of text.
    pub fn new(text_len: usize) -> Self {
        Self { numbered: Vec::new(), others: FxHashMap::default(), dense_limit: text_len / 4 }
    }

    /// As [`new`](Self::new), keeping the buffers unless clearing them would cost more than the text is worth.
    pub fn reset(&mut self, text_len: usize) {
        self.numbered.clear();
        self.others.clear();
        if self.others.capacity() > 4096 + text_len {
            self.others = FxHashMap::default();
        }
        self.dense_limit = text_len / 4;
    }

    #[inline]
    pub fn get(&self, name: &Name<'a>) -> Option<T> {
        match *name {
            Name::Number(number) if (number as usize) < self.dense_limit => *self.numbered.get(number as usize)?,
            _ => *self.others.get(name)?,
        }
    }

    #[inline(always)]
    pub fn slot(&mut self, name: Name<'a>) -> &mut Option<T> {
        match name {
            Name::Number(number) if (number as usize) < self.numbered.len() => &mut self.numbered[number as usize],
            _ => self.new_or_hashed_slot(name),
        }
    }

    #[inline(never)]
    fn new_or_hashed_slot(&mut self, name: Name<'a>) -> &mut Option<T> {
        match name {
            Name::Number(number) if (number as usize) < self.dense_limit => {
                self.numbered.resize(self.dense_limit.min(number as usize + 64), None);
                &mut self.numbered[number as usize]
            }
            _ => self.others.entry(name).or_default(),
        }
    }
}
