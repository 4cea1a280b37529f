//! The words, numbers and strings of a line.

use std::fmt::Debug;
use std::str::FromStr;

use crate::fault::{Fault, Pos, Result, bail};
use crate::print::{is_letter, lower_case};

pub(super) struct Scanner<'t> {
    len: usize,
    rest: &'t str,
}

impl<'t> Scanner<'t> {
    pub fn new(text: &'t str) -> Self {
        Self { len: text.len(), rest: text.trim_start_matches('\u{feff}') }
    }

    /// What follows the blanks.
    fn ahead(&self) -> &'t str {
        self.rest.trim_start_matches([' ', '\t', '\r'])
    }

    pub fn pos(&self) -> Pos {
        Pos((self.len - self.ahead().len()) as u32)
    }

    pub fn expected(&self, what: &str) -> Fault {
        Fault::new(self.pos(), format!("expected {what}"))
    }

    /// Skips empty lines and comments. Whether there is more.
    pub fn next_line(&mut self) -> bool {
        while self.is_at_line_end() && !self.ahead().is_empty() {
            self.rest = self.rest.split_once('\n').map_or("", |(_, rest)| rest);
        }
        !self.ahead().is_empty()
    }

    pub fn is_at_line_end(&self) -> bool {
        self.ahead().chars().next().is_none_or(|next| next == '\n' || next == ';')
    }

    pub fn end_line(&self) -> Result<()> {
        if self.is_at_line_end() { Ok(()) } else { Err(self.expected("the end of the line")) }
    }

    pub fn sees(&self, text: &str) -> bool {
        self.ahead().starts_with(text)
    }

    pub fn eat(&mut self, text: &str) -> bool {
        self.ahead().strip_prefix(text).map(|rest| self.rest = rest).is_some()
    }

    pub fn expect(&mut self, text: &str) -> Result<()> {
        if self.eat(text) { Ok(()) } else { Err(self.expected(&format!("`{text}`"))) }
    }

    /// Empty if no word follows.
    pub fn peek_word(&self) -> &'t str {
        let ahead = self.ahead();
        &ahead[..ahead.bytes().take_while(|&byte| is_letter(byte)).count()]
    }

    pub fn word(&mut self) -> &'t str {
        let word = self.peek_word();
        self.eat(word);
        word
    }

    pub fn eat_word(&mut self, word: &str) -> bool {
        self.peek_word() == word && self.eat(word)
    }

    /// The number in a word such as `v12`.
    pub fn numbered(&mut self, prefix: &str) -> Option<u32> {
        let number = self.peek_word().strip_prefix(prefix)?.parse().ok()?;
        self.word();
        Some(number)
    }

    /// The one whose name in lower case is the next word.
    pub fn one_of<T: Copy + Debug>(&mut self, all: &[T]) -> Option<T> {
        all.iter().copied().find(|it| self.eat_word(&lower_case(it)))
    }

    /// All that may be part of a number: `-1.5e-7`, `0xff` or `inf`.
    pub fn numeral(&mut self) -> &'t str {
        let ahead = self.ahead();
        let numeral = &ahead[..ahead.bytes().take_while(|&byte| is_letter(byte) || b"+-".contains(&byte)).count()];
        self.eat(numeral);
        numeral
    }

    pub fn number<T: FromStr>(&mut self) -> Result<T> {
        let pos = self.pos();
        self.numeral().parse().map_err(|_| Fault::new(pos, "expected a number that suits this place"))
    }

    /// With the escapes of Rust.
    pub fn string(&mut self) -> Result<Vec<u8>> {
        let (start, mut bytes) = (self.pos(), Vec::new());
        self.expect("\"")?;
        loop {
            let Some(end) = self.rest.find(['"', '\\', '\n']).filter(|&end| !self.rest[end..].starts_with('\n')) else {
                bail!(start, "this string does not end");
            };
            let (plain, rest) = self.rest.split_at(end);
            bytes.extend(plain.as_bytes());
            self.rest = &rest[1..];
            if rest.starts_with('"') {
                return Ok(bytes);
            }
            self.rest = unescape(self.rest, &mut bytes).ok_or_else(|| self.expected("an escape"))?;
        }
    }
}

/// Gives what follows the escape.
fn unescape<'t>(text: &'t str, bytes: &mut Vec<u8>) -> Option<&'t str> {
    let (kind, rest) = text.split_at_checked(1)?;
    if kind == "u" {
        let (digits, rest) = rest.strip_prefix('{')?.split_once('}')?;
        bytes.extend(char::from_u32(u32::from_str_radix(digits, 16).ok()?)?.to_string().as_bytes());
        return Some(rest);
    }
    let (digits, rest) = rest.split_at_checked(if kind == "x" { 2 } else { 0 })?;
    bytes.push(match kind {
        "x" => u8::from_str_radix(digits, 16).ok()?,
        "n" => b'\n',
        "r" => b'\r',
        "t" => b'\t',
        "0" => 0,
        _ => kind.as_bytes()[0],
    });
    Some(rest)
}
