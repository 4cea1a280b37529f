//! Splits text into tokens on demand, and gives the parser its cursor.

use super::Literal;
use crate::error::{Result, error};
use crate::{Error, Position};

/// How deep braces and expressions may nest, which bounds every recursion over the tree.
const MAX_DEPTH: u32 = 128;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Token<'a> {
    Name(&'a str),
    /// A directive or modifier, without its dot.
    Dotted(&'a str),
    Literal(Literal),
    /// What stands between the quotes.
    String(&'a str),
    Symbol(&'a str),
    End,
}

#[derive(Clone)]
pub(super) struct Cursor<'a> {
    text: &'a str,
    /// The current token is `text[start..end]`.
    start: usize,
    end: usize,
    line: u32,
    line_start: usize,
    depth: u32,
    pub token: Token<'a>,
}

fn is_name_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_' || byte == b'$'
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a str) -> Result<Self> {
        let text = text.strip_prefix('\u{feff}').unwrap_or(text);
        let mut cursor = Self { text, start: 0, end: 0, line: 1, line_start: 0, depth: 0, token: Token::End };
        cursor.advance()?;
        Ok(cursor)
    }

    pub fn position(&self) -> Position {
        Position { line: self.line, column: (self.start - self.line_start + 1) as u32 }
    }

    pub fn expected(&self, what: &str) -> Error {
        let error = match self.token {
            Token::End => error!(Syntax, "expected {what}, found the end of the text"),
            _ => error!(Syntax, "expected {what}, found `{}`", &self.text[self.start..self.end]),
        };
        error.at(self.position())
    }

    /// Steps over the current token if it is `token`.
    pub fn eat_token(&mut self, token: Token<'_>) -> Result<bool> {
        let found = self.token == token;
        if found {
            self.advance()?;
        }
        Ok(found)
    }

    pub fn eat(&mut self, symbol: &str) -> Result<bool> {
        self.eat_token(Token::Symbol(symbol))
    }

    pub fn expect(&mut self, symbol: &str) -> Result<()> {
        if self.eat(symbol)? { Ok(()) } else { Err(self.expected(&format!("`{symbol}`"))) }
    }

    pub fn name(&mut self) -> Result<&'a str> {
        let Token::Name(name) = self.token else { return Err(self.expected("a name")) };
        self.advance()?;
        Ok(name)
    }

    /// One or more items with commas between them.
    pub fn separated<T>(&mut self, mut item: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let mut items = vec![item(self)?];
        while self.eat(",")? {
            items.push(item(self)?);
        }
        Ok(items)
    }

    /// Any number of items with commas between them, and then `close`.
    pub fn list<T>(&mut self, close: &str, item: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        if self.eat(close)? {
            return Ok(Vec::new());
        }
        let items = self.nested(|cursor| cursor.separated(item))?;
        self.expect(close)?;
        Ok(items)
    }

    pub fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.depth == MAX_DEPTH {
            return Err(error!(Unsupported, "nesting deeper than {MAX_DEPTH} levels").at(self.position()));
        }
        self.depth += 1;
        let result = parse(self);
        self.depth -= 1;
        result
    }

    pub fn advance(&mut self) -> Result<()> {
        let token = self.skip_blanks().and_then(|()| self.scan());
        self.token = token.map_err(|error| error.at(self.position()))?;
        Ok(())
    }

    fn byte(&self, ahead: usize) -> u8 {
        self.text.as_bytes().get(self.end + ahead).copied().unwrap_or(0)
    }

    fn skip_while(&mut self, wanted: impl Fn(u8) -> bool) {
        self.end += self.text.as_bytes()[self.end..].iter().take_while(|&&byte| wanted(byte)).count();
    }

    fn skip_blanks(&mut self) -> Result<()> {
        loop {
            self.start = self.end;
            let length = match (self.byte(0), self.byte(1)) {
                (b'/', b'/') => self.text[self.end..].find('\n').unwrap_or(self.text.len() - self.end),
                (b'/', b'*') => {
                    4 + self.text[self.end + 2..].find("*/").ok_or_else(|| error!(Syntax, "unclosed comment"))?
                }
                (byte, _) if byte.is_ascii_whitespace() => 1,
                _ => return Ok(()),
            };
            for _ in 0..length {
                if self.byte(0) == b'\n' {
                    (self.line, self.line_start) = (self.line + 1, self.end + 1);
                }
                self.end += 1;
            }
        }
    }

    fn scan(&mut self) -> Result<Token<'a>> {
        let Some(first) = self.text[self.end..].chars().next() else { return Ok(Token::End) };
        self.end += first.len_utf8();
        match first {
            '0'..='9' => self.number().map(Token::Literal),
            '"' => self.string(),
            '.' => {
                self.skip_while(is_name_byte);
                // As in `.shared::cta` and `.sp::2:4`.
                while self.byte(0) == b':' && (self.byte(1) == b':' || self.byte(1).is_ascii_digit()) {
                    self.end += 2;
                    self.skip_while(is_name_byte);
                }
                Ok(Token::Dotted(&self.text[self.start + 1..self.end]))
            }
            'a'..='z' | 'A'..='Z' | '_' | '$' | '%' if first != '%' || is_name_byte(self.byte(0)) => {
                self.skip_while(is_name_byte);
                Ok(Token::Name(&self.text[self.start..self.end]))
            }
            _ if first.is_ascii_punctuation() => {
                self.end += usize::from(matches!((first, self.byte(0)), ('<', b'<') | ('>', b'>')));
                Ok(Token::Symbol(&self.text[self.start..self.end]))
            }
            _ => Err(error!(Syntax, "unexpected character {first:?}")),
        }
    }

    fn string(&mut self) -> Result<Token<'a>> {
        loop {
            match (self.byte(0), self.byte(1)) {
                (0 | b'\n', _) => return Err(error!(Syntax, "unclosed string")),
                (b'\\', b'"' | b'\\') => self.end += 2,
                (b'"', _) => break,
                _ => self.end += 1,
            }
        }
        self.end += 1;
        Ok(Token::String(&self.text[self.start + 1..self.end - 1]))
    }

    fn number(&mut self) -> Result<Literal> {
        self.skip_while(|byte| byte.is_ascii_alphanumeric() || byte == b'.');
        let mantissa = self.text[self.start..self.end].strip_suffix(['e', 'E']);
        let is_decimal = |digits: &str| digits.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.');
        if mantissa.is_some_and(is_decimal) && matches!(self.byte(0), b'+' | b'-') {
            self.end += 1;
            self.skip_while(|byte| byte.is_ascii_digit());
        }
        let text = &self.text[self.start..self.end];
        let integer = |digits: &str, radix| u64::from_str_radix(digits.strip_suffix('U').unwrap_or(digits), radix).ok();
        let literal = match text.as_bytes() {
            [b'0', b'x' | b'X', ..] => integer(&text[2..], 16).map(Literal::Integer),
            [b'0', b'b' | b'B', ..] => integer(&text[2..], 2).map(Literal::Integer),
            [b'0', b'f' | b'F', _, _, _, _, _, _, _, _] => integer(&text[2..], 16).map(|b| Literal::Single(b as u32)),
            [b'0', b'd' | b'D', digits @ ..] if digits.len() == 16 => integer(&text[2..], 16).map(Literal::Double),
            _ if text.contains(['.', 'e', 'E']) => text.parse().ok().map(|value: f64| Literal::Double(value.to_bits())),
            [b'0', ..] => integer(text, 8).map(Literal::Integer),
            _ => integer(text, 10).map(Literal::Integer),
        };
        literal.ok_or_else(|| error!(Syntax, "`{text}` is not a number of at most 64 bits"))
    }
}
