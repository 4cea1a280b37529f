//! Splits text into tokens, one ahead of the parser.
//!
//! Of the current token only the kind and the start are known, which its first byte tells. The parser mostly knows
//! what it wants, and comparing with that is cheaper than finding the token's end.
//!
//! The lexer never fails: what it cannot read is a token that nothing expects.

mod current;

use memchr::{memchr, memchr2, memchr3, memmem, memrchr3};
use ptx_ir::fault::{Pos, Result, bail};

use super::bytes::{is_in_name, name_len, passing_len, word_len};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub(super) enum Token {
    /// A keyword, `...` or the name of a comdat. With a colon it is a label.
    Word,
    /// Anything that starts with a digit or a sign. With a colon it is a label.
    Number,
    /// A string and a colon.
    QuotedLabel,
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

/// The token that each byte starts; `Stray` for those that take more thought.
static STARTS: [Token; 256] = {
    let mut table = [Token::Stray; 256];
    let mut byte = 0u8;
    while byte < 128 {
        table[byte as usize] = match byte {
            b'a'..=b'z' | b'A'..=b'Z' | b'_' | b'.' | b'$' => Token::Word,
            b'0'..=b'9' | b'-' | b'+' => Token::Number,
            b'%' => Token::Local,
            b'#' => Token::Hash,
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
}

impl<'a> Lexer<'a> {
    pub fn new(input: &'a [u8], base: Pos) -> Self {
        let may_have_block_comments = memmem::find(input, b"/*").is_some();
        Self { input, base, may_have_block_comments, token: Token::End, start: 0 }
    }

    #[inline]
    fn byte(&self, offset: usize) -> u8 {
        if offset < self.input.len() { self.input[offset] } else { 0 }
    }

    /// Eight bytes, with zeros for those past the end.
    #[inline]
    fn window(&self, offset: usize) -> [u8; 8] {
        // An input is shorter than 4 GiB, and saying so spares a test for overflow.
        let offset = offset as u32 as usize;
        match self.input.get(offset..offset.wrapping_add(8)).and_then(<[u8]>::first_chunk) {
            Some(&bytes) => bytes,
            None => self.last_window(offset),
        }
    }

    #[cold]
    fn last_window(&self, offset: usize) -> [u8; 8] {
        std::array::from_fn(|index| self.byte(offset + index))
    }

    /// Goes to the first token from `offset` on.
    #[inline(never)]
    pub fn seek(&mut self, offset: usize) {
        let Some(&[first, second, third, fourth]) = self.input.get(offset..).and_then(<[u8]>::first_chunk) else {
            self.start = offset;
            return self.look_closer();
        };
        // What lies between two tokens is nearly always one of these.
        let (blanks, next) = match first {
            b'\n' if [second, third] == *b"  " => (3, fourth),
            b' ' => (1, second),
            _ => (0, first),
        };
        (self.token, self.start) = (STARTS[usize::from(next)], offset + blanks);
        if self.token == Token::Stray {
            self.look_closer();
        }
    }

    /// Steps over blanks and comments, and tells apart the tokens that one byte does not.
    #[inline(never)]
    fn look_closer(&mut self) {
        let mut start = self.start;
        // LLVM pads a label to its comment.
        while self.window(start) == [b' '; 8] {
            start += 8;
        }
        while matches!(self.byte(start), b' ' | b'\n') {
            start += 1;
        }
        self.start = start;
        self.token = match self.byte(start) {
            b'!' if is_in_name(self.byte(start + 1)) => Token::Metadata,
            b'@' if is_in_name(self.byte(start + 1)) => Token::Global,
            byte if STARTS[usize::from(byte)] == Token::Stray => return self.look_at_rare(),
            byte => STARTS[usize::from(byte)],
        };
    }

    #[inline(never)]
    fn look_at_rare(&mut self) {
        loop {
            self.start = match self.byte(self.start) {
                b' ' | b'\n' | b'\t' | b'\r' => self.start + 1,
                b';' => self.line_end(self.start),
                b'/' if self.byte(self.start + 1) == b'*' => self.comment_end(self.start + 2),
                _ => break,
            };
        }
        let next = self.start + 1;
        self.token = match (self.byte(self.start), self.byte(next)) {
            (b'!', second) if is_in_name(second) || second == b'\\' => Token::Metadata,
            (b'!', _) => Token::Bang,
            (b'@', second) if is_in_name(second) => Token::Global,
            (b'@', b'"') if self.string_end(next + 1).is_some() => Token::Global,
            (b'"', _) if let Some(end) = self.string_end(next) => {
                if self.byte(end) == b':' {
                    Token::QuotedLabel
                } else {
                    Token::String
                }
            }
            _ if self.start >= self.input.len() => Token::End,
            (first, _) => STARTS[usize::from(first)],
        };
    }

    /// Where the current token ends.
    fn end(&self) -> usize {
        let next = self.start + 1;
        match self.token {
            Token::Word => self.word_end(),
            Token::Number => self.with_colon(self.number_end(next)),
            Token::Local | Token::Global if self.byte(next) == b'"' => self.string_end(next + 1).unwrap_or(next),
            Token::Local | Token::Global | Token::Hash => self.name_end(next),
            Token::Metadata => self.metadata_end(next),
            Token::String | Token::QuotedLabel => self.with_colon(self.string_end(next).unwrap_or(next)),
            Token::End => self.start,
            _ => next,
        }
    }

    pub fn advance(&mut self) {
        self.seek(self.end());
    }

    /// Steps over so many bytes, which the caller has looked at.
    #[inline]
    pub fn step(&mut self, len: usize) {
        self.seek(self.start + len);
    }

    #[inline(never)]
    fn name_end(&self, mut offset: usize) -> usize {
        while let Some(bytes) = self.input.get(offset..).and_then(<[u8]>::first_chunk) {
            match name_len(bytes) {
                len if len == bytes.len() => offset += len,
                len => return offset + len,
            }
        }
        while is_in_name(self.byte(offset)) {
            offset += 1;
        }
        offset
    }

    /// Most words are a few small letters and digits, which are quick to find.
    #[inline]
    fn word_end(&self) -> usize {
        match word_len(self.head()) {
            len if self.ends_after(len) => self.start + len,
            len => self.with_colon(self.name_end(self.start + len)),
        }
    }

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
    fn with_colon(&self, end: usize) -> usize {
        end + usize::from(self.byte(end) == b':')
    }

    /// Steps over the bracket that is the current token, and all up to its partner.
    pub fn skip_group(&mut self) -> Result<()> {
        let open = self.byte(self.start);
        let close = if open == b'(' { b')' } else { open + 2 };
        let (mut offset, mut depth) = (self.start + 1, 1usize);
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
            let mut tokens = std::iter::successors(Some(self.at(offset)), |lex| Some(lex.peek()));
            let found = tokens.find(|lex| lex.token == Token::End || [open, close].contains(&lex.byte(lex.start)))?;
            return (found.token != Token::End).then_some(found.start);
        }
        loop {
            // In a list the next find is near, and nearer than a comment.
            let is_plain = |byte: u8| (byte != open) & (byte != close) & (byte != b'"') & (byte != b';');
            for bytes in self.input[offset..].as_chunks().0.iter().take(4) {
                let len = passing_len(bytes, is_plain);
                offset += len;
                match bytes.get(len) {
                    Some(b'"' | b';') => break,
                    Some(_) => return Some(offset),
                    None => {}
                }
            }
            if self.byte(offset) == b'"' {
                offset = self.string_end(offset + 1)?;
                continue;
            }
            // In a body comments are common and brackets rare, so a comment is noticed only by looking back.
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
        self.skip_arguments()
    }

    #[inline]
    pub fn skip_arguments(&mut self) -> Result<()> {
        if self.token == Token::OpenParen { self.skip_group() } else { Ok(()) }
    }

    /// A lexer that stands at the first token from `offset` on.
    pub fn at(&self, offset: usize) -> Self {
        let mut other = *self;
        other.seek(offset);
        other
    }

    pub fn peek(&self) -> Self {
        self.at(self.end())
    }

    pub fn starts_line(&self) -> bool {
        let before = self.input[..self.start].iter().rfind(|byte| !matches!(byte, b' ' | b'\t'));
        matches!(before, None | Some(b'\n' | b'\r'))
    }
}
