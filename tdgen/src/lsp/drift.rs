//! Carries positions between the text that was analysed and the text in the editor.

use std::ops::Range;
use std::time::{Duration, Instant};

use similar::{Algorithm, DiffTag};

/// Stretches of an old text, each with what stands there in a new one.
type Changes = Vec<(Range<usize>, Range<usize>)>;

/// After this long the comparison settles for larger changes.
const PATIENCE: Duration = Duration::from_millis(200);

pub(super) fn changed_lines(old: &[&str], new: &[&str]) -> Changes {
    let deadline = Some(Instant::now() + PATIENCE);
    let steps = similar::capture_diff_slices_deadline(Algorithm::Myers, old, new, deadline);
    let (mut old_line, mut new_line) = (0, 0);
    let mut changes = Vec::new();
    for step in steps {
        let change = (old_line..old_line + step.old_range().len(), new_line..new_line + step.new_range().len());
        (old_line, new_line) = (change.0.end, change.1.end);
        if step.tag() != DiffTag::Equal {
            changes.push(change);
        }
    }
    changes
}

pub(super) struct Drift(Changes);

impl Drift {
    pub fn new(old: &str, new: &str) -> Drift {
        if old == new {
            return Drift(Vec::new());
        }
        let [old_lines, new_lines] = [old, new].map(|text| text.split_inclusive('\n').collect::<Vec<_>>());
        let [old_starts, new_starts] = [&old_lines, &new_lines].map(|lines| starts(lines));
        let mut changes = Vec::new();
        for (was, is) in changed_lines(&old_lines, &new_lines) {
            // Within the lines that differ, most words have stayed too.
            let [was_start, is_start] = [old_starts[was.start], new_starts[is.start]];
            let old_words = words(&old[was_start..old_starts[was.end]]);
            let new_words = words(&new[is_start..new_starts[is.end]]);
            let [old_offsets, new_offsets] = [&old_words, &new_words].map(|words| starts(words));
            changes.extend(changed_lines(&old_words, &new_words).into_iter().map(|(was, is)| {
                let was = was_start + old_offsets[was.start]..was_start + old_offsets[was.end];
                (was, is_start + new_offsets[is.start]..is_start + new_offsets[is.end])
            }));
        }
        Drift(changes)
    }

    /// Where a stretch of the old text is now. An end that has been edited away goes to the edge of that edit.
    pub fn to_new(&self, range: &Range<usize>) -> Range<usize> {
        let carry = |offset: usize, passed: usize| match self.0[..passed].last() {
            Some((old, new)) => new.end + offset.saturating_sub(old.end),
            None => offset,
        };
        let start = carry(range.start, self.0.partition_point(|(old, _)| old.start <= range.start));
        let end = carry(range.end, self.0.partition_point(|(old, _)| old.start < range.end));
        start..end.max(start)
    }

    /// Where a character of the new text was, unless it is new.
    pub fn to_old(&self, offset: usize) -> Option<usize> {
        match self.0[..self.0.partition_point(|(_, new)| new.start <= offset)].last() {
            Some((old, new)) => offset.checked_sub(new.end).map(|after| old.end + after),
            None => Some(offset),
        }
    }
}

/// Where each piece starts, and where the last ends.
fn starts(pieces: &[&str]) -> Vec<usize> {
    let ends = pieces.iter().scan(0, |offset, piece| {
        *offset += piece.len();
        Some(*offset)
    });
    std::iter::once(0).chain(ends).collect()
}

/// Words, and each other character on its own.
pub(super) fn words(mut text: &str) -> Vec<&str> {
    let next = || {
        let length = text.len() - text.trim_start_matches(super::protocol::is_word).len();
        let (word, rest) = text.split_at_checked(length.max(text.chars().next()?.len_utf8()))?;
        text = rest;
        Some(word)
    };
    std::iter::from_fn(next).collect()
}
