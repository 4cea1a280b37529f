//! Cuts a program into words, numbers and symbols.

use crate::Result;

const PAIRS: [&str; 9] = ["->", "=>", "..", "==", "!=", "<=", ">=", "&&", "||"];
/// Bounds the recursion of the parser.
const MAX_DEPTH: u32 = 100;

#[derive(Clone, Copy)]
pub struct Token<'s> {
    /// Empty at the end of the program.
    pub text: &'s str,
    pub file: &'s str,
    pub line: u32,
    pub column: u32,
}

impl Token<'_> {
    pub fn error<T>(self, message: impl std::fmt::Display) -> Result<T> {
        Err(format!("{}:{}:{}: {message}", self.file, self.line, self.column))
    }

    pub fn unexpected<T>(self, wanted: &str) -> Result<T> {
        match self.text {
            "" => self.error(format!("expected {wanted}, found the end")),
            text => self.error(format!("expected {wanted}, found `{text}`")),
        }
    }
}

pub struct Tokens<'s> {
    /// In reverse. The end is never removed.
    rest: Vec<Token<'s>>,
    depth: u32,
}

impl<'s> Tokens<'s> {
    pub fn new(file: &'s str, source: &'s str) -> Self {
        let mut rest = Vec::new();
        let mut end = Token { text: "", file, line: 1, column: 1 };
        for (line, whole) in (1..).zip(source.trim_start_matches('\u{feff}').lines()) {
            let mut text = whole.trim_start();
            while !text.is_empty() && !text.starts_with("//") {
                let column = (whole.len() - text.len() + 1) as u32;
                let (token, after) = text.split_at(token_length(text));
                rest.push(Token { text: token, file, line, column });
                end = Token { line, column: column + token.len() as u32, ..end };
                text = after.trim_start();
            }
        }
        rest.push(end);
        rest.reverse();
        Self { rest, depth: 0 }
    }

    pub fn peek(&self) -> Token<'s> {
        self.rest[self.rest.len() - 1]
    }

    pub fn take(&mut self) -> Token<'s> {
        let token = self.peek();
        self.rest.pop_if(|token| !token.text.is_empty());
        token
    }

    pub fn eat(&mut self, text: &str) -> bool {
        self.rest.pop_if(|token| token.text == text).is_some()
    }

    pub fn expect(&mut self, text: &str) -> Result<()> {
        if self.eat(text) { Ok(()) } else { self.peek().unexpected(&format!("`{text}`")) }
    }

    pub fn name(&mut self) -> Result<Token<'s>> {
        let token = self.take();
        if token.text.starts_with(char::is_alphabetic) { Ok(token) } else { token.unexpected("a name") }
    }

    /// Whether a list that `close` ends has another item, after the `count` that have been read.
    pub fn has_item(&mut self, count: usize, close: &str) -> Result<bool> {
        if count > 0 && self.peek().text != close {
            self.expect(",")?;
        }
        Ok(!self.eat(close))
    }

    /// Begins a construct that may contain others of its kind.
    pub fn descend(&mut self) -> Result<()> {
        self.depth += 1;
        if self.depth > MAX_DEPTH { self.peek().error("this is nested too deeply") } else { Ok(()) }
    }

    pub fn ascend(&mut self) {
        self.depth -= 1;
    }
}

fn token_length(text: &str) -> usize {
    let word = |text: &str| text.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(text.len());
    let is_number = |text: &str| text.starts_with(|c: char| c.is_ascii_digit());
    match word(text) {
        0 if PAIRS.iter().any(|pair| text.starts_with(pair)) => 2,
        0 => text.ceil_char_boundary(1),
        whole => match text[whole..].strip_prefix('.') {
            Some(fraction) if is_number(text) && is_number(fraction) => whole + 1 + word(fraction),
            _ => whole,
        },
    }
}
