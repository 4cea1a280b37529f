//! What the parser asks of the current token, and the errors for one that it did not expect.

use std::borrow::Cow;

use ptx_ir::fault::{Fault, Pos, Result};

use super::{Lexer, Token};
use crate::text::bytes::{decimal, is_in_name, leading_digits, unescape};
use crate::text::names::Name;

impl<'a> Lexer<'a> {
    #[inline]
    pub fn pos(&self) -> Pos {
        self.pos_at(self.start)
    }

    #[inline]
    pub fn pos_at(&self, offset: usize) -> Pos {
        Pos(self.base.0 + offset as u32)
    }

    pub fn input(&self) -> &'a [u8] {
        self.input
    }

    pub fn follows(&self, text: &[u8]) -> bool {
        self.input[..self.start].ends_with(text)
    }

    /// Where the blanks before the current token start.
    pub fn start_of_blanks(&self) -> usize {
        self.input[..self.start].trim_ascii_end().len()
    }

    pub fn text(&self) -> &'a [u8] {
        &self.input[self.start..self.end()]
    }

    /// The input from the current token on.
    #[inline]
    pub fn rest(&self) -> &'a [u8] {
        self.input.get(self.start..).unwrap_or_default()
    }

    /// The first bytes of [`rest`](Self::rest), padded with zeros.
    #[inline]
    pub fn head(&self) -> [u8; 8] {
        self.window(self.start)
    }

    /// The text of a word, and nothing for any other token.
    #[inline]
    pub fn word(&self) -> &'a [u8] {
        if self.token == Token::Word { &self.input[self.start..self.word_end()] } else { &[] }
    }

    /// Whether a word or a number that starts here is no longer than `len`, and no label.
    #[inline]
    pub fn ends_after(&self, len: usize) -> bool {
        let next = self.byte(self.start + len);
        !is_in_name(next) && next != b':'
    }

    #[inline]
    pub fn is_word(&self, word: &str) -> bool {
        self.rest().starts_with(word.as_bytes()) && self.ends_after(word.len())
    }

    pub fn is_label(&self) -> bool {
        matches!(self.token, Token::Word | Token::Number | Token::QuotedLabel) && self.text().ends_with(b":")
    }

    /// Steps over a label, and gives its name.
    pub fn label(&mut self) -> Option<Name<'a>> {
        let is_candidate = matches!(self.token, Token::Word | Token::Number | Token::QuotedLabel);
        let name = is_candidate.then(|| self.text())?.strip_suffix(b":")?;
        self.step(name.len() + 1);
        Some(Name::spelt(name))
    }

    /// The name after a sigil.
    pub fn name(&self) -> Name<'a> {
        Name::spelt(&self.text()[1..])
    }

    /// Steps over a token that starts with a sigil, and gives its name.
    pub fn take_name(&mut self) -> Result<Name<'a>> {
        let text = self.text();
        if text.len() == 1 {
            return Err(self.fault("must be followed by a name"));
        }
        self.step(text.len());
        Ok(Name::spelt(&text[1..]))
    }

    #[inline]
    pub fn eat(&mut self, token: Token) -> bool {
        let found = self.token == token;
        if found {
            if token.is_punctuation() { self.step(1) } else { self.advance() }
        }
        found
    }

    #[inline]
    pub fn eat_word(&mut self, word: &str) -> bool {
        let found = self.is_word(word);
        if found {
            self.step(word.len());
        }
        found
    }

    #[inline]
    pub fn expect(&mut self, token: Token) -> Result<()> {
        if self.eat(token) { Ok(()) } else { Err(self.expected_tokens(&[token])) }
    }

    #[inline]
    pub fn expect_word(&mut self, word: &str) -> Result<()> {
        if self.eat_word(word) { Ok(()) } else { Err(self.expected_word(word)) }
    }

    /// Between the items of a list: whether another follows. If not, the list's end is consumed.
    #[inline]
    pub fn more(&mut self, close: Token) -> Result<bool> {
        let token = self.token;
        if token != Token::Comma && token != close {
            return Err(self.expected_tokens(&[Token::Comma, close]));
        }
        self.step(1);
        Ok(token == Token::Comma)
    }

    /// Steps over `len` bytes if they are a whole number.
    #[inline]
    pub fn eat_number_of_len(&mut self, len: usize) -> bool {
        let is_whole = self.ends_after(len) && self.byte(self.start + len) != b'+';
        if is_whole {
            self.step(len);
        }
        is_whole
    }

    pub fn number(&mut self) -> Result<u64> {
        if let Some((number, len)) = leading_digits(self.head())
            && self.eat_number_of_len(len)
        {
            return Ok(number.into());
        }
        let hexadecimal = || u64::from_str_radix(str::from_utf8(self.text().strip_prefix(b"u0x")?).ok()?, 16).ok();
        let number = decimal(self.text()).or_else(hexadecimal).ok_or_else(|| self.expected("a number"))?;
        self.advance();
        Ok(number)
    }

    /// `(number)`
    pub fn argument(&mut self) -> Result<u64> {
        self.expect(Token::OpenParen)?;
        let number = self.number()?;
        self.expect(Token::CloseParen)?;
        Ok(number)
    }

    pub fn string(&mut self) -> Result<Cow<'a, [u8]>> {
        if self.token != Token::String {
            return Err(self.expected_tokens(&[Token::String]));
        }
        let text = self.text();
        self.step(text.len());
        Ok(unescape(&text[1..text.len() - 1]))
    }

    /// The token, for a message.
    pub fn shown(&self) -> String {
        const MAX_LEN: usize = 80;
        let text = String::from_utf8_lossy(self.text());
        let printable = text.chars().map(|it| if it.is_control() { char::REPLACEMENT_CHARACTER } else { it });
        let more = if text.chars().nth(MAX_LEN).is_some() { "..." } else { "" };
        format!("`{}{more}`", printable.take(MAX_LEN).collect::<String>())
    }

    #[cold]
    pub fn expected(&self, what: &str) -> Fault {
        let found = match (self.token, self.text()) {
            (Token::End, _) => "the end of the file".into(),
            (Token::Stray, b"\"") => "a string that is never closed".into(),
            (Token::Stray, [byte]) if !byte.is_ascii_graphic() => format!("the byte {byte:#04x}"),
            _ => self.shown(),
        };
        Fault::new(self.pos(), format!("expected {what}, found {found}"))
    }

    #[cold]
    fn expected_tokens(&self, tokens: &[Token]) -> Fault {
        self.expected(&tokens.iter().map(|token| token.description()).collect::<Vec<&str>>().join(" or "))
    }

    #[cold]
    fn expected_word(&self, word: &str) -> Fault {
        self.expected(&format!("`{word}`"))
    }

    /// An error at the token, whose message starts with it.
    #[cold]
    pub fn fault(&self, predicate: &str) -> Fault {
        Fault::new(self.pos(), format!("{} {predicate}", self.shown()))
    }
}

impl Token {
    /// Whether it is one byte long.
    const fn is_punctuation(self) -> bool {
        Self::Comma as u8 <= self as u8 && self as u8 <= Self::Stray as u8
    }

    fn description(self) -> &'static str {
        match self {
            Self::String => "a string",
            Self::Local => "a name that starts with `%`",
            Self::Global => "a name that starts with `@`",
            Self::Comma => "`,`",
            Self::Equals => "`=`",
            Self::Star => "`*`",
            Self::Bang => "`!`",
            Self::OpenParen => "`(`",
            Self::CloseParen => "`)`",
            Self::OpenBracket => "`[`",
            Self::CloseBracket => "`]`",
            Self::OpenBrace => "`{`",
            Self::CloseBrace => "`}`",
            Self::Less => "`<`",
            Self::Greater => "`>`",
            _ => "something else",
        }
    }
}
