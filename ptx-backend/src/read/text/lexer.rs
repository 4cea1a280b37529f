//! Splits text into tokens, one ahead of the parser.
//!
//! A token is only a kind and a range, and the lexer never fails: what it cannot read is a token that nothing expects.

use std::borrow::Cow;

use memchr::{memchr, memchr2, memmem};

use crate::fault::{Fault, Pos, Result, bail};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub(super) enum Token {
    /// A keyword, `...` or the name of a comdat.
    Word,
    /// Anything that starts with a digit or a sign.
    Number,
    /// A word, a number or a string, and a colon.
    Label,
    String,
    /// `%name`
    Local,
    /// `@name`
    Global,
    /// `!name`
    Metadata,
    /// `#0` or `#dbg_value`
    Hash,
    Comma,
    Equals,
    Star,
    Bang,
    Caret,
    OpenParen,
    CloseParen,
    OpenBracket,
    CloseBracket,
    OpenBrace,
    CloseBrace,
    Less,
    Greater,
    Stray,
    End,
}

/// What a value, a symbol, a type or a node is called.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Name<'a> {
    Number(u32),
    Text(Cow<'a, [u8]>),
}

static IN_NAME: [bool; 256] = {
    let mut table = [false; 256];
    let mut byte = 0u8;
    while byte < 128 {
        table[byte as usize] = byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'.' | b'$' | b'-');
        byte += 1;
    }
    table
};

#[derive(Clone, Copy)]
pub(super) struct Lexer<'a> {
    input: &'a [u8],
    base: Pos,
    pub token: Token,
    pub start: usize,
    end: usize,
}

/// Tokens.
impl<'a> Lexer<'a> {
    pub fn new(input: &'a [u8], base: Pos) -> Self {
        Self { input, base, token: Token::End, start: 0, end: 0 }
    }

    pub fn seek(&mut self, offset: usize) {
        self.end = offset;
        self.advance();
    }

    #[inline]
    fn byte(&self, offset: usize) -> u8 {
        self.input.get(offset).copied().unwrap_or(0)
    }

    pub fn advance(&mut self) {
        let mut start = self.end;
        let (token, end) = loop {
            let next = start + 1;
            match self.byte(start) {
                b' ' | b'\n' | b'\t' | b'\r' => start = next,
                b';' => start = self.line_end(next),
                b'/' if self.byte(next) == b'*' => start = self.comment_end(next + 1),
                b'a'..=b'z' | b'A'..=b'Z' | b'_' | b'.' | b'$' => {
                    break self.or_label(Token::Word, self.name_end(next));
                }
                b'0'..=b'9' | b'-' | b'+' => break self.or_label(Token::Number, self.number_end(next)),
                b'%' => break self.after_sigil(Token::Local, next),
                b'@' => break self.after_sigil(Token::Global, next),
                b'!' if IN_NAME[usize::from(self.byte(next))] => break (Token::Metadata, self.metadata_end(next)),
                b'#' => break (Token::Hash, self.name_end(next)),
                b'"' => {
                    break self.string_end(next).map_or((Token::Stray, next), |end| self.or_label(Token::String, end));
                }
                b',' => break (Token::Comma, next),
                b'=' => break (Token::Equals, next),
                b'*' => break (Token::Star, next),
                b'!' => break (Token::Bang, next),
                b'^' => break (Token::Caret, next),
                b'(' => break (Token::OpenParen, next),
                b')' => break (Token::CloseParen, next),
                b'[' => break (Token::OpenBracket, next),
                b']' => break (Token::CloseBracket, next),
                b'{' => break (Token::OpenBrace, next),
                b'}' => break (Token::CloseBrace, next),
                b'<' => break (Token::Less, next),
                b'>' => break (Token::Greater, next),
                _ if start >= self.input.len() => break (Token::End, start),
                _ => break (Token::Stray, next),
            }
        };
        (self.token, self.start, self.end) = (token, start, end);
    }

    #[inline]
    fn name_end(&self, mut offset: usize) -> usize {
        while offset < self.input.len() && IN_NAME[usize::from(self.input[offset])] {
            offset += 1;
        }
        offset
    }

    #[inline]
    fn number_end(&self, offset: usize) -> usize {
        let end = self.name_end(offset);
        if self.byte(end) == b'+' { self.name_end(end + 1) } else { end }
    }

    fn metadata_end(&self, offset: usize) -> usize {
        let mut end = self.name_end(offset);
        while self.byte(end) == b'\\' {
            end = self.name_end(end + 1);
        }
        end
    }

    fn string_end(&self, offset: usize) -> Option<usize> {
        memchr(b'"', &self.input[offset..]).map(|len| offset + len + 1)
    }

    fn line_end(&self, offset: usize) -> usize {
        memchr2(b'\n', b'\r', &self.input[offset..]).map_or(self.input.len(), |len| offset + len)
    }

    #[cold]
    fn comment_end(&self, offset: usize) -> usize {
        memmem::find(&self.input[offset..], b"*/").map_or(self.input.len(), |len| offset + len + 2)
    }

    #[inline]
    fn or_label(&self, token: Token, end: usize) -> (Token, usize) {
        if self.byte(end) == b':' { (Token::Label, end + 1) } else { (token, end) }
    }

    #[inline]
    fn after_sigil(&self, token: Token, offset: usize) -> (Token, usize) {
        match self.name_end(offset) {
            end if end > offset => (token, end),
            _ if self.byte(offset) == b'"' => {
                self.string_end(offset + 1).map_or((Token::Stray, offset), |end| (token, end))
            }
            _ => (Token::Stray, offset),
        }
    }

    /// Steps over the bracket that is the current token, and all up to its partner, without making tokens.
    pub fn skip_group(&mut self) -> Result<()> {
        let open = self.byte(self.start);
        let close = if open == b'(' { b')' } else { open + 2 };
        let (mut offset, mut depth) = (self.end, 1usize);
        while depth > 0 {
            let Some(found) = find_any(&self.input[offset..], [open, close, b'"', b';', b'/']) else {
                bail!(self.pos(), "this `{}` is never closed", char::from(open));
            };
            offset += found + 1;
            match self.input[offset - 1] {
                b'"' => offset = self.string_end(offset).unwrap_or(self.input.len()),
                b';' => offset = self.line_end(offset),
                b'/' if self.byte(offset) == b'*' => offset = self.comment_end(offset + 1),
                b'/' => {}
                bracket if bracket == open => depth += 1,
                _ => depth -= 1,
            }
        }
        self.seek(offset);
        Ok(())
    }

    /// Steps over a token, or over a whole group if it opens one.
    pub fn skip(&mut self) -> Result<()> {
        match self.token {
            Token::OpenParen | Token::OpenBracket | Token::OpenBrace | Token::Less => self.skip_group()?,
            _ => self.advance(),
        }
        Ok(())
    }

    /// Steps over a token and the arguments in parentheses after it, if there are any.
    pub fn skip_with_arguments(&mut self) -> Result<()> {
        self.advance();
        if self.token == Token::OpenParen { self.skip_group() } else { Ok(()) }
    }

    pub fn peek(&self) -> Self {
        let mut next = *self;
        next.advance();
        next
    }

    pub fn starts_line(&self) -> bool {
        let before = self.input[..self.start].iter().rfind(|byte| !matches!(byte, b' ' | b'\t'));
        matches!(before, None | Some(b'\n' | b'\r'))
    }
}

/// As `memchr`, for five bytes. The test of a whole chunk compiles to vector instructions.
fn find_any(bytes: &[u8], needles: [u8; 5]) -> Option<usize> {
    let is_needle = |byte: u8| needles.iter().fold(false, |found, &needle| found | (byte == needle));
    let has_none = |chunk: &&[u8; 16]| !chunk.iter().fold(false, |found, &byte| found | is_needle(byte));
    let skipped = 16 * bytes.as_chunks().0.iter().take_while(has_none).count();
    bytes[skipped..].iter().position(|&byte| is_needle(byte)).map(|len| skipped + len)
}

/// The current token, for the parser.
impl<'a> Lexer<'a> {
    #[inline]
    pub fn pos(&self) -> Pos {
        Pos(self.base.0 + self.start as u32)
    }

    #[inline]
    pub fn text(&self) -> &'a [u8] {
        &self.input[self.start..self.end]
    }

    /// The text of a word, and nothing for any other token.
    #[inline]
    pub fn word(&self) -> &'a [u8] {
        if self.token == Token::Word { self.text() } else { &[] }
    }

    /// The name in a label, or after a sigil.
    #[inline]
    pub fn name(&self) -> Name<'a> {
        let text = self.text();
        let text = if self.token == Token::Label { &text[..text.len() - 1] } else { &text[1..] };
        match (text, decimal(text)) {
            (_, Some(number)) if number <= u32::MAX.into() => Name::Number(number as u32),
            ([b'"', inner @ .., b'"'], _) => Name::Text(unescape(inner)),
            _ => Name::Text(Cow::Borrowed(text)),
        }
    }

    #[inline]
    pub fn eat(&mut self, token: Token) -> bool {
        let found = self.token == token;
        if found {
            self.advance();
        }
        found
    }

    #[inline]
    pub fn eat_word(&mut self, word: &str) -> bool {
        self.word() == word.as_bytes() && self.eat(Token::Word)
    }

    #[inline]
    pub fn expect(&mut self, token: Token) -> Result<()> {
        if self.eat(token) { Ok(()) } else { Err(self.expected(token.description())) }
    }

    pub fn expect_word(&mut self, word: &str) -> Result<()> {
        if self.eat_word(word) { Ok(()) } else { Err(self.expected(&format!("`{word}`"))) }
    }

    /// Between the items of a list: whether another follows. If not, the list's end is consumed.
    #[inline]
    pub fn more(&mut self, close: Token) -> Result<bool> {
        match self.token {
            Token::Comma => self.advance(),
            token if token == close => return Ok(!self.eat(close)),
            _ => return Err(self.expected(&format!("`,` or {}", close.description()))),
        }
        Ok(true)
    }

    pub fn number(&mut self) -> Result<u64> {
        let number = decimal(self.text()).ok_or_else(|| self.expected("a number"))?;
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
        let text = self.text();
        self.expect(Token::String)?;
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

    /// An error at the token, whose message starts with it.
    #[cold]
    pub fn fault(&self, predicate: &str) -> Fault {
        Fault::new(self.pos(), format!("{} {predicate}", self.shown()))
    }
}

impl Token {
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

/// The value of digits that fit 64 bits.
#[inline]
pub(super) fn decimal(digits: &[u8]) -> Option<u64> {
    digits.first()?;
    digits.iter().try_fold(0u64, |sum, byte| {
        let digit = Some(byte.wrapping_sub(b'0')).filter(|&digit| digit < 10)?;
        sum.checked_mul(10)?.checked_add(digit.into())
    })
}

/// Replaces `\\` and `\XX`. Any other backslash stands for itself.
fn unescape(mut text: &[u8]) -> Cow<'_, [u8]> {
    if !text.contains(&b'\\') {
        return Cow::Borrowed(text);
    }
    let hex = |byte: u8| char::from(byte).to_digit(16);
    let mut bytes = Vec::with_capacity(text.len());
    loop {
        let (byte, len) = match *text {
            [b'\\', b'\\', ..] => (b'\\', 2),
            [b'\\', high, low, ..] if let (Some(high), Some(low)) = (hex(high), hex(low)) => {
                ((high << 4 | low) as u8, 3)
            }
            [byte, ..] => (byte, 1),
            [] => return Cow::Owned(bytes),
        };
        bytes.push(byte);
        text = &text[len..];
    }
}
