//! Fixed sets of words, each found with one multiplication. A `match` on strings mispredicts several branches.

use super::bytes::word_prefix;

const SLOT_BITS: u32 = 9;

/// The words differ in their first eight bytes, and are made of up to fifteen letters, digits and underscores.
pub(super) struct Keywords<T, const N: usize> {
    multiplier: u64,
    /// Indices into `entries`; a free slot is out of its bounds.
    slots: [u8; 1 << SLOT_BITS],
    entries: [Entry<T>; N],
}

/// Holds its text, since the loader would have to relocate a pointer to it.
#[derive(Clone, Copy)]
struct Entry<T> {
    head: u64,
    tail: u64,
    len: u8,
    meaning: T,
}

impl<T: Copy> Entry<T> {
    const fn new((word, meaning): (&str, T)) -> Self {
        let mut bytes = [0; 16];
        bytes.split_at_mut(word.len()).0.copy_from_slice(word.as_bytes());
        let whole = u128::from_le_bytes(bytes);
        Self { head: whole as u64, tail: (whole >> 64) as u64, len: word.len() as u8, meaning }
    }
}

const fn slot(head: u64, multiplier: u64) -> usize {
    (head.wrapping_mul(multiplier) >> (64 - SLOT_BITS)) as usize
}

impl<T: Copy, const N: usize> Keywords<T, N> {
    /// Tries multipliers until no two words share a slot.
    pub const fn new(words: [(&str, T); N]) -> Self {
        let (mut entries, mut index) = ([Entry::new(words[0]); N], 0);
        while index < N {
            entries[index] = Entry::new(words[index]);
            index += 1;
        }
        let mut multiplier = 1u64;
        loop {
            multiplier = multiplier.wrapping_mul(0x9e37_79b9_7f4a_7c15);
            let (mut slots, mut placed) = ([u8::MAX; 1 << SLOT_BITS], 0);
            while placed < N && slots[slot(entries[placed].head, multiplier)] == u8::MAX {
                slots[slot(entries[placed].head, multiplier)] = placed as u8;
                placed += 1;
            }
            if placed == N {
                return Self { multiplier, slots, entries };
            }
        }
    }

    /// The meaning and the length of the word that `text` starts with, up to the first byte below `0`.
    #[inline]
    pub fn starting(&self, text: &[u8; 16]) -> Option<(T, usize)> {
        let head = word_prefix(*text.first_chunk()?);
        let entry =
            self.entries.get(usize::from(self.slots[slot(head, self.multiplier)])).filter(|it| it.head == head)?;
        (entry.len < 8 || entry.tail == word_prefix(*text.last_chunk()?)).then_some((entry.meaning, entry.len.into()))
    }

    pub fn get(&self, word: &[u8]) -> Option<T> {
        let mut text = [0; 16];
        text.get_mut(..word.len())?.copy_from_slice(word);
        self.starting(&text).filter(|&(_, len)| len == word.len()).map(|(meaning, _)| meaning)
    }
}

#[test]
fn only_whole_words_are_found() {
    const WORDS: [(&str, u8); 5] = [("or", 0), ("ord", 1), ("ptrtoint", 2), ("extractvalue", 3), ("i8", 4)];
    let keywords = Keywords::new(WORDS);
    for (word, meaning) in WORDS {
        assert_eq!(keywords.get(word.as_bytes()), Some(meaning));
        let text = format!("{word} and some more words");
        assert_eq!(keywords.starting(text.as_bytes().first_chunk().unwrap()), Some((meaning, word.len())));
        for other in
            [format!("{word}x"), format!("{word}:"), format!("{word}.1"), format!("{}x", &word[..word.len() - 1])]
        {
            assert_eq!(keywords.get(other.as_bytes()), None, "{other}");
        }
    }
    assert_eq!([&b""[..], b"o", b"extractv"].map(|word| keywords.get(word)), [None; 3]);
}
