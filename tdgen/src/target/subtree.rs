//! Finds where a part of a pattern is written. Values keep no spans, so the text of the `def` is searched.

use std::ops::Range;

use super::Target;
use super::pattern::{Kind, Tree};
use crate::{Diagnostic, Record};

impl<'a> Target<'a> {
    /// An error at `owner` that underlines `part` too, unless a class or a fragment wrote that part.
    pub(super) fn fault_in(&self, owner: Record<'a>, part: &Tree, message: String) -> Diagnostic {
        let find = |text: &str| {
            let code = statement(text);
            match (&part.kind, part.name, part.literal()) {
                (Kind::Operation(operation, _), ..) => {
                    parenthesised(&code, only(words(&code, &format!("({}", self.operations.name(*operation))))?.start)
                }
                (_, Some(name), _) => {
                    // An instruction lists its operands before its pattern, and a `Pat` its result after.
                    let mut uses = words(&code, &format!("${name}"));
                    if owner.is_a("Pat") { uses.into_iter().next() } else { uses.pop() }
                }
                (_, _, literal) => only(words(&code, &format!(" {}", literal?))).map(|it| it.start + 1..it.end),
            }
        };
        let diagnostic = owner.diagnostic(message);
        match self.records.sources.span_after(owner.span(), find) {
            Some(span) => diagnostic.secondary(span, "the fault is here"),
            None => diagnostic,
        }
    }
}

/// The text up to its first `;`, with strings and comments blanked.
fn statement(text: &str) -> String {
    let (mut code, mut until) = (String::new(), None);
    for (at, c) in text.char_indices() {
        match (until, c) {
            (None, ';') => break,
            (None, '"') => until = Some('"'),
            (None, '/') if text[at..].starts_with("//") => until = Some('\n'),
            (Some(end), _) if c == end => until = None,
            _ => {}
        }
        code.extend(std::iter::repeat_n(if until.is_none() && c.is_ascii() { c } else { ' ' }, c.len_utf8()));
    }
    code
}

/// Each place where `word` is not just the start of a longer word.
fn words(code: &str, word: &str) -> Vec<Range<usize>> {
    let places = code.match_indices(word).map(|(at, _)| at..at + word.len());
    places.filter(|it| !code[it.end..].starts_with(|c: char| c.is_ascii_alphanumeric() || c == '_')).collect()
}

fn only(mut places: Vec<Range<usize>>) -> Option<Range<usize>> {
    places.pop().filter(|_| places.is_empty())
}

/// From the parenthesis at `start` to the one that closes it.
fn parenthesised(code: &str, start: usize) -> Option<Range<usize>> {
    let mut depth = 0;
    let last = code[start..].bytes().position(|byte| {
        depth += i32::from(byte == b'(') - i32::from(byte == b')');
        depth == 0
    })?;
    Some(start..start + last + 1)
}
