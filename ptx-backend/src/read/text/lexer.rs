//! Splits text into tokens, one ahead of the parser.
//!
//! A token is only a kind and a range, and the lexer never fails: what it cannot read is a token that nothing expects.

use std::borrow::Cow;
use std::hash::{Hash, Hasher};

use memchr::{memchr, memchr2, memchr3, memmem, memrchr3};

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
#[derive(Clone, PartialEq, Eq)]
pub(super) enum Name<'a> {
    Number(u32),
    Text(Cow<'a, [u8]>),
}

/// Hashes neither the variant nor the length, which a derived one would.
impl Hash for Name<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        match self {
            Self::Number(number) => state.write_u32(*number),
            Self::Text(text) => state.write(text),
        }
    }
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

/// The top bit of each of eight bytes that is not [`IN_NAME`]. A loop would mispredict the end of nearly every token.
#[inline(always)]
fn outside_names(bytes: u64) -> u64 {
    let each = |byte: u8| u64::from_le_bytes([byte; 8]);
    let within = |ascii: u64, low: u8, high: u8| (ascii + each(0x80 - low)) & !(ascii + each(0x7f - high));
    let ascii = bytes & each(0x7f);
    let alphanumeric = within(ascii | each(0x20), b'a', b'z') | within(ascii, b'0', b'9');
    let punctuation = within(ascii, b'-', b'.') | within(ascii, b'_', b'_') | within(ascii, b'$', b'$');
    (!(alphanumeric | punctuation) | bytes) & each(0x80)
}

/// The token that each byte starts; `Stray` for those that take more thought.
static STARTS: [Token; 256] = {
    let mut table = [Token::Stray; 256];
    let mut byte = 0u8;
    while byte < 128 {
        table[byte as usize] = match byte {
            b'a'..=b'z' | b'A'..=b'Z' | b'_' | b'.' | b'$' => Token::Word,
            b'0'..=b'9' | b'-' | b'+' => Token::Number,
            b'%' => Token::Local,
            b'@' => Token::Global,
            b',' => Token::Comma,
            b'=' => Token::Equals,
            b'*' => Token::Star,
            b'^' => Token::Caret,
            b'(' => Token::OpenParen,
            b')' => Token::CloseParen,
            b'[' => Token::OpenBracket,
            b']' => Token::CloseBracket,
            b'{' => Token::OpenBrace,
            b'}' => Token::CloseBrace,
            b'<' => Token::Less,
            b'>' => Token::Greater,
            _ => Token::Stray,
        };
        byte += 1;
    }
    table
};

#[derive(Clone, Copy)]
pub(super) struct Lexer<'a> {
    input: &'a [u8],
    base: Pos,
    may_have_block_comments: bool,
    pub token: Token,
    pub start: usize,
    end: usize,
}

/// Tokens.
impl<'a> Lexer<'a> {
    pub fn new(input: &'a [u8], base: Pos) -> Self {
        let may_have_block_comments = memmem::find(input, b"/*").is_some();
        Self { input, base, may_have_block_comments, token: Token::End, start: 0, end: 0 }
    }

    pub fn seek(&mut self, offset: usize) {
        self.end = offset;
        self.advance();
    }

    #[inline]
    fn byte(&self, offset: usize) -> u8 {
        if offset < self.input.len() { self.input[offset] } else { 0 }
    }

    /// Makes no call but a last one, so that the common tokens cost no stack frame.
    pub fn advance(&mut self) {
        // One space or none is the usual case, and which it is cannot be predicted.
        let mut start = self.end + usize::from(self.byte(self.end) == b' ');
        while matches!(self.byte(start), b' ' | b'\n') {
            start += 1;
        }
        let (token, next) = (STARTS[usize::from(self.byte(start))], start + 1);
        (self.token, self.end) = match token {
            Token::Word => self.or_label(token, self.name_end(next)),
            Token::Number => self.or_label(token, self.number_end(next)),
            Token::Local | Token::Global if IN_NAME[usize::from(self.byte(next))] => (token, self.name_end(next + 1)),
            Token::Local | Token::Global | Token::Stray => return self.advance_rare(start),
            _ => (token, next),
        };
        self.start = start;
    }

    #[inline(never)]
    fn advance_rare(&mut self, mut start: usize) {
        let blanks = start;
        loop {
            start = match self.byte(start) {
                b' ' | b'\n' | b'\t' | b'\r' => start + 1,
                b';' => self.line_end(start),
                b'/' if self.byte(start + 1) == b'*' => self.comment_end(start + 2),
                _ if start > blanks => return self.seek(start),
                _ => break,
            };
        }
        let next = start + 1;
        let quoted = |token, offset| self.string_end(offset).map_or((Token::Stray, next), |end| (token, end));
        (self.token, self.end) = match (self.byte(start), self.byte(next)) {
            (b'!', second) if IN_NAME[usize::from(second)] => (Token::Metadata, self.metadata_end(next)),
            (b'!', _) => (Token::Bang, next),
            (b'#', _) => (Token::Hash, self.name_end(next)),
            (b'%', b'"') => quoted(Token::Local, next + 1),
            (b'@', b'"') => quoted(Token::Global, next + 1),
            (b'"', _) => self.string_end(next).map_or((Token::Stray, next), |end| self.or_label(Token::String, end)),
            _ if start >= self.input.len() => (Token::End, start),
            _ => (Token::Stray, next),
        };
        self.start = start;
    }

    #[inline(always)]
    fn name_end(&self, mut offset: usize) -> usize {
        let is_end = |&byte: &u8| !IN_NAME[usize::from(byte)];
        while let Some(&chunk) = self.input.get(offset..).and_then(<[u8]>::first_chunk::<8>) {
            match outside_names(u64::from_le_bytes(chunk)) {
                0 => offset += chunk.len(),
                ends => return offset + ends.trailing_zeros() as usize / 8,
            }
        }
        while !is_end(&self.byte(offset)) {
            offset += 1;
        }
        offset
    }

    #[inline(always)]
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

    /// Steps over the bracket that is the current token, and all up to its partner.
    pub fn skip_group(&mut self) -> Result<()> {
        let open = self.byte(self.start);
        let close = if open == b'(' { b')' } else { open + 2 };
        let (mut offset, mut depth) = (self.end, 1usize);
        while depth > 0 {
            let Some(bracket) = self.next_bracket(offset, open, close) else {
                bail!(self.pos(), "this `{}` is never closed", char::from(open));
            };
            depth = if self.input[bracket] == open { depth + 1 } else { depth - 1 };
            offset = bracket + 1;
        }
        self.seek(offset);
        Ok(())
    }

    /// The next of two brackets that is in no string or comment.
    fn next_bracket(&self, mut offset: usize, open: u8, close: u8) -> Option<usize> {
        if self.may_have_block_comments {
            let mut tokens = std::iter::successors(Some(Self { end: offset, ..*self }.peek()), |lex| Some(lex.peek()));
            let found = tokens.find(|lex| lex.token == Token::End || [open, close].contains(&lex.byte(lex.start)))?;
            return (found.token != Token::End).then_some(found.start);
        }
        loop {
            // Comments are common and brackets rare, so a comment is noticed only by looking back from a find.
            let found = offset + memchr3(open, close, b'"', &self.input[offset..])?;
            let before = &self.input[offset..found];
            offset = match memrchr3(b';', b'\n', b'\r', before) {
                Some(index) if before[index] == b';' => self.line_end(found),
                _ if self.input[found] == b'"' => self.string_end(found + 1)?,
                _ => return Some(found),
            };
        }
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
    #[inline(always)]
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
    const ALWAYS_FIT: usize = 19;
    let mut sum = 0u64;
    for digit in digits.iter().map(|byte| byte.wrapping_sub(b'0')) {
        if digit > 9 {
            return None;
        }
        sum = sum.wrapping_mul(10).wrapping_add(digit.into());
    }
    if (1..=ALWAYS_FIT).contains(&digits.len()) { Some(sum) } else { str::from_utf8(digits).ok()?.parse().ok() }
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

#[test]
fn eight_bytes_at_once_agree_with_the_table() {
    for (byte, neighbour) in (0..=255).flat_map(|byte| [(byte, 0), (byte, b'z'), (byte, 255)]) {
        let ends = outside_names(u64::from_le_bytes([neighbour, byte, neighbour, 0, 0, 0, 0, 0]));
        assert_eq!(ends & 0x8000 == 0, IN_NAME[usize::from(byte)], "{byte:#x}");
    }
}
