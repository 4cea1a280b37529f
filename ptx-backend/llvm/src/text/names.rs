//! Names, and a table of things that have them. Numbers index a vector; only other names are hashed.

use std::borrow::Cow;
use std::hash::Hasher;

use hashbrown::HashTable;
use rustc_hash::{FxHashMap, FxHasher};

use super::bytes::{decimal, unescape};

/// What a value, a symbol, a type or a node is called.
#[derive(Clone, Copy)]
pub(super) enum Name<'a> {
    Number(u32),
    Text(&'a [u8]),
    /// What stands between quotes, with any escapes.
    Quoted(&'a [u8]),
}

impl<'a> Name<'a> {
    /// From what is written, without a sigil or a colon.
    #[inline]
    pub fn spelt(text: &'a [u8]) -> Self {
        match (text, decimal(text)) {
            (_, Some(number)) if number <= u32::MAX.into() => Self::Number(number as u32),
            ([b'"', inner @ .., b'"'], _) => Self::Quoted(inner),
            _ => Self::Text(text),
        }
    }

    /// Empty for a number.
    pub fn text(self) -> Cow<'a, [u8]> {
        match self {
            Self::Number(_) => Cow::Borrowed(&[]),
            Self::Text(text) => Cow::Borrowed(text),
            Self::Quoted(text) => unescape(text),
        }
    }
}

#[derive(Clone)]
struct Spelt<'a, T> {
    text: Cow<'a, [u8]>,
    hash: u64,
    thing: Option<T>,
}

#[inline]
fn hash(text: &[u8]) -> u64 {
    let mut hasher = FxHasher::default();
    hasher.write(text);
    hasher.finish()
}

#[derive(Clone)]
pub(super) struct Names<'a, T> {
    numbered: Vec<Option<T>>,
    /// Numbers from here on are hashed too, so that one large number does not take memory.
    dense_limit: usize,
    sparse: FxHashMap<u32, Option<T>>,
    spelt: Vec<Spelt<'a, T>>,
    /// Indices into `spelt`, which keep the table small to grow and to clear.
    places: HashTable<u32>,
}

impl<'a, T: Copy> Names<'a, T> {
    /// For the names in this many bytes of text.
    pub fn new(text_len: usize) -> Self {
        let (numbered, sparse, spelt, places) = Default::default();
        Self { numbered, dense_limit: text_len / 4, sparse, spelt, places }
    }

    /// As [`new`](Self::new), keeping the buffers unless clearing them would cost more than the text is worth.
    pub fn reset(&mut self, text_len: usize) {
        self.numbered.clear();
        self.spelt.clear();
        self.sparse = FxHashMap::default();
        if self.places.capacity() > 4096 + text_len {
            self.places = HashTable::new()
        } else {
            self.places.clear()
        }
        self.dense_limit = text_len / 4;
    }

    #[inline]
    pub fn get(&self, name: Name<'a>) -> Option<T> {
        match name {
            Name::Number(number) if (number as usize) < self.dense_limit => self.get_dense(number),
            Name::Number(number) => *self.sparse.get(&number)?,
            Name::Text(text) => self.get_spelt(text),
            Name::Quoted(_) => self.get_spelt(&name.text()),
        }
    }

    /// Finds nothing for a number that is far beyond the others.
    #[inline]
    pub fn get_dense(&self, number: u32) -> Option<T> {
        *self.numbered.get(number as usize)?
    }

    #[inline(never)]
    fn get_spelt(&self, text: &[u8]) -> Option<T> {
        self.spelt[self.place(text, hash(text))?].thing
    }

    #[inline]
    fn place(&self, text: &[u8], hash: u64) -> Option<usize> {
        self.places.find(hash, |&place| *self.spelt[place as usize].text == *text).map(|&place| place as usize)
    }

    #[inline]
    pub fn slot(&mut self, name: Name<'a>) -> &mut Option<T> {
        match name {
            Name::Number(number) if (number as usize) < self.numbered.len() => &mut self.numbered[number as usize],
            Name::Number(number) => self.new_numbered_slot(number),
            Name::Text(text) => self.spelt_slot(Cow::Borrowed(text)),
            Name::Quoted(_) => self.spelt_slot(name.text()),
        }
    }

    #[inline(never)]
    fn new_numbered_slot(&mut self, number: u32) -> &mut Option<T> {
        if number as usize >= self.dense_limit {
            return self.sparse.entry(number).or_default();
        }
        self.numbered.resize(self.dense_limit.min(number as usize + 64), None);
        &mut self.numbered[number as usize]
    }

    #[inline(never)]
    fn spelt_slot(&mut self, text: Cow<'a, [u8]>) -> &mut Option<T> {
        let hash = hash(&text);
        let place = self.place(&text, hash).unwrap_or_else(|| {
            self.places.insert_unique(hash, self.spelt.len() as u32, |&place| self.spelt[place as usize].hash);
            self.spelt.push(Spelt { text, hash, thing: None });
            self.spelt.len() - 1
        });
        &mut self.spelt[place].thing
    }
}
