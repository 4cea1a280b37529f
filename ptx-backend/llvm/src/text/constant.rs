//! Constants, as operands and as initialisers.

use ptx_ir::fault::{Fault, Pos, Result, bail};
use ptx_ir::{Shape, Type, Value};
use smallvec::smallvec;

use super::Parser;
use super::function::Written;
use super::instruction::{OPCODES, Opcode};
use super::lexer::{Lexer, Token};
use super::number::{self, Words};
use crate::initializer::Flattener;
use crate::limits::{self, Nesting};

fn is_numeric(word: &[u8]) -> bool {
    matches!(word, [b'u' | b's' | b'f', b'0', b'x', ..] | b"inf" | b"nan" | b"qnan" | b"snan")
}

/// Whether a word starts a value, rather than being an attribute before one.
pub(super) fn starts_value(word: &[u8]) -> bool {
    matches!(word, b"true" | b"false" | b"null" | b"none" | b"undef" | b"poison" | b"zeroinitializer" | b"c" | b"splat")
        || matches!(word, b"asm" | b"blockaddress" | b"dso_local_equivalent" | b"no_cfi" | b"ptrauth")
        || is_numeric(word)
        || OPCODES.get(word).is_some()
}

impl<'a> Parser<'_, 'a> {
    pub(super) fn constant(&mut self, ty: Type) -> Result<Value> {
        match self.common_number(ty) {
            Some(bits) => Ok(self.builder.func.int(ty, bits)),
            None => self.other_constant(ty),
        }
    }

    fn other_constant(&mut self, ty: Type) -> Result<Value> {
        match self.lex.token {
            Token::OpenBracket | Token::OpenBrace | Token::Less => self.compound(ty),
            Token::Word if !is_numeric(self.lex.word()) => self.keyword_constant(ty),
            Token::Word | Token::Number => self.number(ty).map(|words| self.builder.func.wide(ty, &words)),
            Token::Global => self.global(ty),
            _ => Err(self.lex.expected(if self.lex.token == Token::Local { "a constant" } else { "a value" })),
        }
    }

    /// An error for a value that is not of the type written before it.
    #[cold]
    pub(super) fn mismatch(&self, at: &Lexer, found: Type, wanted: Type) -> Fault {
        let types = &self.module.types;
        at.fault(&format!("has type `{}`, but is used as `{}`", types.name(found), types.name(wanted)))
    }

    #[cold]
    fn not_of_type(&self, at: &Lexer, ty: Type) -> Fault {
        let verb = if matches!(at.token, Token::Word | Token::Number) { "is not" } else { "cannot start" };
        at.fault(&format!("{verb} a value of type `{}`", self.module.types.name(ty)))
    }

    fn global(&mut self, ty: Type) -> Result<Value> {
        let (start, name) = (self.lex.start, self.lex.take_name()?);
        self.global_named((name, start), ty)
    }

    pub(super) fn global_named(&mut self, (name, start): Written<'a>, ty: Type) -> Result<Value> {
        let symbol = self.tables.symbols.get(name).ok_or_else(|| self.lex.at(start).fault("is not defined"))?;
        let value = self.builder.address(self.module, symbol, self.lex.pos_at(start))?;
        if self.builder.func.ty(value) != ty {
            return Err(self.mismatch(&self.lex.at(start), self.builder.func.ty(value), ty));
        }
        Ok(value)
    }

    /// Reads a number of at most 64 bits, if it is written as LLVM prints it. An integer is not cut to its width.
    fn common_number(&mut self, ty: Type) -> Option<u64> {
        let (bits, len) = number::common(self.lex.rest().first_chunk()?, ty)?;
        self.lex.eat_number_of_len(len).then_some(bits)
    }

    fn number(&mut self, ty: Type) -> Result<Words> {
        if !ty.is_int() || ty.is_vector() {
            return self.float(ty);
        }
        let words = number::int(self.lex.text(), ty.bits()).ok_or_else(|| self.not_of_type(&self.lex, ty))?;
        self.lex.advance();
        Ok(words)
    }

    fn float(&mut self, ty: Type) -> Result<Words> {
        let (literal, mut payload) = (self.lex, None);
        self.lex.advance();
        if literal.text().ends_with(b"nan") && self.lex.eat(Token::OpenParen) {
            let digits = self.lex.text().strip_prefix(b"0x").and_then(number::hex);
            payload = Some(digits.ok_or_else(|| self.lex.expected("a hexadecimal payload"))?);
            self.lex.advance();
            self.lex.expect(Token::CloseParen)?;
        }
        let bits = (ty.is_float() && !ty.is_vector()).then(|| number::float(literal.text(), payload, ty));
        let bits = bits.flatten().ok_or_else(|| self.not_of_type(&literal, ty))?;
        Ok(smallvec![bits as u64, (bits >> 64) as u64])
    }

    fn keyword_constant(&mut self, ty: Type) -> Result<Value> {
        let (func, word) = (&mut self.builder.func, self.lex.word());
        let value = match word {
            b"undef" | b"poison" if ty != Type::VOID => func.undef(ty),
            b"zeroinitializer" if ty.is_sized() => func.zero(ty),
            b"true" if ty == Type::I1 => func.int(ty, 1),
            b"false" if ty == Type::I1 => func.int(ty, 0),
            b"null" if ty.is_ptr() && !ty.is_vector() => func.zero(ty),
            b"none" if ty == Type::OPAQUE => func.undef(ty),
            b"c" => {
                let bytes = self.byte_string(ty)?;
                return Ok(self.builder.scalars(ty, Type::I8, bytes.iter().map(|&byte| byte.into())));
            }
            b"dso_local_equivalent" | b"no_cfi" if self.lex.peek().token == Token::Global => {
                self.lex.advance();
                return self.global(ty);
            }
            b"blockaddress" | b"ptrauth" => return Err(limits::unsupported(&self.lex.shown(), self.lex.pos())),
            b"splat" if ty.is_vector() => return self.splat(ty),
            word if let Some(opcode) = OPCODES.get(word) => return self.expression(opcode, ty),
            _ => return Err(self.not_of_type(&self.lex, ty)),
        };
        self.lex.step(word.len());
        Ok(value)
    }

    fn byte_string(&mut self, ty: Type) -> Result<std::borrow::Cow<'a, [u8]>> {
        let pos = self.lex.pos();
        self.lex.advance();
        let bytes = self.lex.string()?;
        if self.module.types.shape(ty) != Some(&Shape::Array { element: Type::I8, len: bytes.len() as u64 }) {
            bail!(
                pos,
                "this string has type `[{} x i8]`, but is used as `{}`",
                bytes.len(),
                self.module.types.name(ty)
            );
        }
        Ok(bytes)
    }

    fn splat(&mut self, ty: Type) -> Result<Value> {
        self.tables.splats.count(ty, self.lex.pos())?;
        self.lex.advance();
        self.lex.expect(Token::OpenParen)?;
        self.expect_type(ty.lane())?;
        let lane = self.constant(ty.lane())?;
        self.lex.expect(Token::CloseParen)?;
        Ok(self.builder.splat(lane, ty.lanes()))
    }

    fn expression(&mut self, opcode: Opcode, ty: Type) -> Result<Value> {
        let first = self.lex;
        if !opcode.is_pure() {
            return Err(first.expected("a value"));
        }
        self.nesting.enter(Nesting::EXPRESSION, first.pos())?;
        let outer = std::mem::replace(&mut self.builder.in_constant, true);
        self.lex.advance();
        let value = self.pure(opcode)?;
        self.lex.expect(Token::CloseParen)?;
        self.builder.in_constant = outer;
        self.nesting.leave(Nesting::EXPRESSION);
        match self.builder.func.ty(value) {
            found if found == ty => Ok(value),
            found => Err(self.mismatch(&first, found, ty)),
        }
    }

    fn expect_type(&mut self, wanted: Type) -> Result<()> {
        let (pos, found) = (self.lex.pos(), self.ty()?);
        if found == wanted { Ok(()) } else { Err(self.wrong_type(pos, found, wanted)) }
    }

    #[cold]
    pub(super) fn wrong_type(&self, pos: Pos, found: Type, wanted: Type) -> Fault {
        let types = &self.module.types;
        Fault::new(pos, format!("expected `{}`, found `{}`", types.name(wanted), types.name(found)))
    }

    fn compound(&mut self, ty: Type) -> Result<Value> {
        let (mut list, mut members) = (self.open_members(ty)?, Vec::new());
        while let Some((member, _)) = self.next_member(&mut list)? {
            members.push(self.constant(member)?);
        }
        Ok(self.builder.compound(ty, &members))
    }

    /// Reads a constant into `flat`, at `offset`.
    pub(super) fn initializer(&mut self, flat: &mut Flattener, offset: u64, ty: Type) -> Result<()> {
        if !ty.is_aggregate() || !matches!(self.lex.token, Token::OpenBracket | Token::OpenBrace | Token::Less) {
            return self.initial_leaf(flat, offset, ty);
        }
        let mut list = self.open_members(ty)?;
        while let Some((member, start)) = self.next_member(&mut list)? {
            self.initializer(flat, offset + start, member)?;
            if let Some((element, size)) = list.elements.filter(|(element, _)| (1..=64).contains(&element.bits())) {
                let offsets = (list.read..list.len).map(|index| offset + index * size);
                list.read += self.printed_numbers(flat, element, offsets);
            }
        }
        Ok(())
    }

    fn initial_leaf(&mut self, flat: &mut Flattener, offset: u64, ty: Type) -> Result<()> {
        if let Some(bits) = self.common_number(ty) {
            flat.word(offset, ty.bytes() as usize, bits & u64::MAX >> (64 - ty.bits()));
        } else if self.lex.token == Token::Number {
            flat.words(offset, ty, &self.number(ty)?);
        } else if self.lex.is_word("c") {
            flat.bytes(offset, self.byte_string(ty)?.iter().copied());
        } else {
            let pos = self.lex.pos();
            self.builder.pos = pos;
            let value = self.constant(ty)?;
            flat.value(self.module, &self.builder.func, offset, value, pos)?;
        }
        Ok(())
    }

    fn open_members(&mut self, ty: Type) -> Result<Members> {
        let (open, close, packed) = match self.module.types.shape(ty) {
            Some(Shape::Array { .. }) => (Token::OpenBracket, Token::CloseBracket, false),
            Some(Shape::Struct { packed: true, .. }) => (Token::Less, Token::CloseBrace, true),
            Some(Shape::Struct { .. }) => (Token::OpenBrace, Token::CloseBrace, false),
            None if ty.is_vector() => (Token::Less, Token::Greater, false),
            None => return Err(self.not_of_type(&self.lex, ty)),
        };
        if self.lex.token != open {
            return Err(self.not_of_type(&self.lex, ty));
        }
        self.nesting.enter(Nesting::MEMBER, self.lex.pos())?;
        self.lex.advance();
        if packed {
            self.lex.expect(Token::OpenBrace)?;
        }
        let types = &self.module.types;
        let elements = match types.shape(ty) {
            Some(&Shape::Array { element, .. }) => Some((element, types.size(element))),
            _ => None,
        };
        Ok(Members { ty, len: types.member_count(ty).max(ty.lanes().into()), elements, read: 0, close, packed })
    }

    /// Reads up to the next member's value, and returns its type and offset; or reads the end of the list.
    fn next_member(&mut self, list: &mut Members) -> Result<Option<(Type, u64)>> {
        let (pos, types, ty, len) = (self.lex.pos(), &self.module.types, list.ty, list.len);
        let more = if list.read == 0 { !self.lex.eat(list.close) } else { self.lex.more(list.close)? };
        if more != (list.read < len) {
            let found = if more { "more".into() } else { list.read.to_string() };
            bail!(pos, "`{}` has {len} members, but this constant has {found}", types.name(ty));
        }
        if !more {
            self.nesting.leave(Nesting::MEMBER);
            return if list.packed { self.lex.expect(Token::Greater).map(|()| None) } else { Ok(None) };
        }
        let member = match list.elements {
            Some((element, size)) => (element, list.read * size),
            None => types.member(ty, list.read).unwrap_or((ty.lane(), 0)),
        };
        list.read += 1;
        self.expect_type(member.0).map(|()| Some(member))
    }
}

/// A constant aggregate or vector that is being read.
struct Members {
    ty: Type,
    len: u64,
    /// Of an array, the type and the size of its elements.
    elements: Option<(Type, u64)>,
    read: u64,
    close: Token,
    packed: bool,
}
