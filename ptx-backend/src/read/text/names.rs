//! A table of things that have names or numbers. Numbers index a vector; only names are hashed.

use rustc_hash::FxHashMap;

use super::lexer::Name;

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
            Name::Number(number) if (number as usize) < self.dense_limit => {
                let index = number as usize;
                if index >= self.numbered.len() {
                    self.numbered.resize(index + 64, None);
                }
                &mut self.numbered[index]
            }
            _ => self.hashed_slot(name),
        }
    }

    fn hashed_slot(&mut self, name: Name<'a>) -> &mut Option<T> {
        self.others.entry(name).or_default()
    }
}
