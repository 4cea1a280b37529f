//! Finishes the statement that is being typed, so that the grammar can read it.
//!
//! The text is cut at the cursor. Then whichever closing token the grammar takes is added, until it has a statement.

use crate::source::{SourceFile, Sources};
use crate::syntax::{Branches, STATEMENTS, Statements, TokenKind, list_tokens};

/// What closes comes before what opens.
const ENDINGS: [&str; 11] = [";", "}", ")", "]", ">", "in ", "then ", "=", ":", "{", "x "];
const MOST_ENDINGS: usize = 64;

/// The start of a top-level statement, as the preprocessor gives it.
pub(super) struct Unfinished {
    pub text: String,
    /// Whether the cursor is in a comment, a string or a code block.
    pub is_in_text: bool,
}

enum Verdict {
    /// A statement of this length.
    Whole(usize),
    Unfinished,
    /// It goes wrong at this offset.
    Wrong(usize),
}

fn judge(text: &str) -> Verdict {
    let mut statements = Statements::new(text);
    match statements.read() {
        Ok(Some(_)) => Verdict::Whole(statements.offset()),
        Ok(None) => Verdict::Unfinished,
        Err(_) => match statements.first_misfit() {
            Some(offset) if offset >= text.len() => Verdict::Unfinished,
            offset => Verdict::Wrong(offset.unwrap_or(0)),
        },
    }
}

impl Unfinished {
    /// The statement in which `source` ends. Earlier ones may be wrong.
    pub fn at_end_of(source: &str) -> Unfinished {
        let mut lexed = Lexed::new(source);
        // A string that is not closed spoils only its line.
        while let Some((_, next_line)) = lexed.unread.trim_start().split_once('\n').filter(|_| !lexed.is_in_block()) {
            lexed = Lexed::new(next_line);
        }
        let mut start = 0;
        loop {
            match judge(&lexed.expanded[start..]) {
                Verdict::Whole(length) => start += length,
                Verdict::Unfinished => break,
                Verdict::Wrong(offset) => {
                    let next = lexed.keywords.iter().find(|&&keyword| keyword > start && keyword >= start + offset);
                    start = next.copied().unwrap_or(lexed.expanded.len());
                }
            }
        }
        Unfinished { text: lexed.expanded[start..].to_owned(), is_in_text: lexed.is_in_text }
    }

    /// A whole statement that starts with this text and then `next`, if there is one.
    pub fn finish(&self, next: &str) -> Option<String> {
        let mut text = self.text.clone() + next;
        for _ in 0..MOST_ENDINGS {
            let tried = ENDINGS.iter().map(|ending| text.clone() + ending).map(|longer| (judge(&longer), longer));
            let mut taken = tried.filter(|(verdict, _)| !matches!(verdict, Verdict::Wrong(_)));
            match taken.next()? {
                (Verdict::Whole(_), whole) => return Some(whole),
                (_, longer) => text = longer,
            }
        }
        None
    }
}

struct Lexed<'a> {
    expanded: String,
    /// Where a statement may start, in the expanded text.
    keywords: Vec<usize>,
    /// What follows the last token that could be read.
    unread: &'a str,
    is_in_text: bool,
}

impl<'a> Lexed<'a> {
    fn new(source: &'a str) -> Lexed<'a> {
        let mut sources = Sources::default();
        sources.files.push(SourceFile::new("".into(), source, false));
        let source = &source[source.len() - sources.files[0].text.len()..];
        // That a conditional is still open at the cursor is no fault.
        let (listing, _) = list_tokens(&mut sources, Branches::All);
        let code = listing.tokens.iter().filter(|token| token.kind == TokenKind::Code);
        let keywords = code.filter(|token| STATEMENTS.contains(&&source[token.source.clone()]));
        let keywords = keywords.map(|token| token.expanded).collect();
        let last = listing.tokens.last();
        let unread = &source[last.map_or(0, |token| token.source.end)..];
        let is_in_line = unread.is_empty() && last.is_some_and(|token| token.kind != TokenKind::Code);
        Lexed { expanded: listing.expanded, keywords, unread, is_in_text: is_in_line || !unread.trim().is_empty() }
    }

    fn is_in_block(&self) -> bool {
        ["[{", "/*"].iter().any(|opening| self.unread.trim_start().starts_with(opening))
    }
}
