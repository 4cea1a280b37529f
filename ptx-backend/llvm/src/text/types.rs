//! Types. A typed pointer becomes an opaque one, and a named type its structure.

use ptx_ir::fault::{Fault, Pos, Result};
use ptx_ir::{Shape, Space, Type};
use smallvec::SmallVec;

use super::Parser;
use super::bytes::decimal;
use super::keywords::Keywords;
use super::lexer::{Lexer, Token};
use crate::limits::{self, Nesting};

#[derive(Clone, Copy)]
pub(super) enum Named {
    /// Where its definition starts.
    Unread(u32),
    /// Being read.
    Open,
    Read(Type),
}

impl Named {
    pub fn known(self) -> Option<Type> {
        if let Self::Read(ty) = self { Some(ty) } else { None }
    }
}

/// The parameters of a function type.
pub(super) struct Prototype {
    pub params: SmallVec<[Type; 8]>,
    pub variadic: bool,
}

/// The last few structs that were written out, with their text. Triton repeats one of 128 fields on every line, and
/// this saves 7% of the instructions on a sample with two of its kernels.
#[derive(Clone, Default)]
pub(super) struct Recent<'a> {
    structs: [Option<(&'a [u8], Type)>; 4],
    oldest: usize,
}

pub(super) static SCALARS: Keywords<Type, 12> = Keywords::new([
    ("i1", Type::I1),
    ("i8", Type::I8),
    ("i16", Type::I16),
    ("i32", Type::I32),
    ("i64", Type::I64),
    ("ptr", Type::PTR),
    ("half", Type::F16),
    ("bfloat", Type::BF16),
    ("float", Type::F32),
    ("double", Type::F64),
    ("fp128", Type::F128),
    ("void", Type::VOID),
]);

enum Keyword {
    Type(Type),
    Int(u64),
    Unsupported,
}

#[inline]
fn keyword(word: &[u8]) -> Option<Keyword> {
    Some(Keyword::Type(match word {
        _ if let Some(ty) = SCALARS.get(word) => ty,
        b"metadata" | b"label" | b"token" | b"opaque" => Type::OPAQUE,
        b"x86_fp80" | b"ppc_fp128" | b"x86_mmx" | b"x86_amx" | b"target" => return Some(Keyword::Unsupported),
        [b'i', digits @ ..] => return decimal(digits).map(Keyword::Int),
        _ => return None,
    }))
}

pub(super) fn starts_type(lex: &Lexer) -> bool {
    match lex.token {
        Token::Word => keyword(lex.word()).is_some(),
        token => matches!(token, Token::Local | Token::OpenBracket | Token::OpenBrace | Token::Less),
    }
}

/// Whether a typed pointer or a function type goes on from here.
#[inline]
fn at_suffix(lex: &Lexer) -> bool {
    matches!(lex.token, Token::Star | Token::OpenParen) || lex.token == Token::Word && lex.is_word("addrspace")
}

impl<'a> Parser<'_, 'a> {
    #[inline(never)]
    pub(super) fn ty(&mut self) -> Result<Type> {
        let mut scan = self.scan;
        scan.at = self.lex.start as u32;
        // None of these can start a suffix.
        if let Some(ty) = scan.base_type()
            && let Some([b',' | b')' | b']' | b'>', _] | [b' ', b'%' | b'@' | b'-' | b'0'..=b'9' | b'b'..=b'z']) =
                scan.peek()
        {
            self.lex.seek(scan.at as usize);
            return Ok(ty);
        }
        let base = self.base_type()?;
        self.with_suffixes(base)
    }

    #[inline]
    fn with_suffixes(&mut self, base: Type) -> Result<Type> {
        if !at_suffix(&self.lex) {
            return Ok(base);
        }
        self.suffixes(base).map(|(ty, prototype)| if prototype.is_some() { Type::OPAQUE } else { ty })
    }

    /// The type in a call: that of the result, perhaps with those of the parameters.
    pub(super) fn callee_type(&mut self) -> Result<(Type, Option<Prototype>)> {
        let base = self.base_type()?;
        if at_suffix(&self.lex) { self.suffixes(base) } else { Ok((base, None)) }
    }

    fn suffixes(&mut self, mut ty: Type) -> Result<(Type, Option<Prototype>)> {
        let mut prototype = None;
        while at_suffix(&self.lex) {
            if self.lex.token == Token::OpenParen {
                prototype = Some(self.prototype()?);
            } else {
                let space = self.address_space()?;
                self.lex.expect(Token::Star)?;
                self.pointee = prototype.take().is_none().then_some(ty);
                ty = self.module.types.layout.pointer(space);
            }
        }
        Ok((ty, prototype))
    }

    fn prototype(&mut self) -> Result<Prototype> {
        let mut prototype = Prototype { params: SmallVec::new(), variadic: false };
        if self.in_named_type {
            return self.lex.skip_group().map(|()| prototype);
        }
        self.nesting.enter(Nesting::EXPRESSION, self.lex.pos())?;
        self.lex.advance();
        let mut more = !self.lex.eat(Token::CloseParen);
        while more {
            if self.lex.eat_word("...") {
                prototype.variadic = true;
            } else {
                prototype.params.push(self.ty()?);
            }
            more = self.lex.more(Token::CloseParen)?;
        }
        self.nesting.leave(Nesting::EXPRESSION);
        Ok(prototype)
    }

    /// `addrspace(N)`, or nothing.
    pub(super) fn address_space(&mut self) -> Result<Space> {
        let pos = self.lex.pos();
        if !self.lex.eat_word("addrspace") {
            return Ok(Space::GENERIC);
        }
        if self.lex.token == Token::OpenParen && self.lex.peek().token == Token::String {
            self.lex.advance();
            let (name, layout) = (self.lex.string()?, &self.module.types.layout);
            let space = match &*name {
                b"A" => layout.stack_space,
                b"G" => layout.variable_space,
                b"P" => layout.function_space,
                _ => return Err(Fault::new(pos, "an address space is a number, \"A\", \"G\" or \"P\"")),
            };
            return self.lex.expect(Token::CloseParen).map(|()| space);
        }
        limits::space(self.lex.argument()?, pos)
    }

    #[inline]
    fn base_type(&mut self) -> Result<Type> {
        if self.lex.token == Token::Word { self.primitive_type() } else { self.nested_type() }
    }

    #[inline(never)]
    fn primitive_type(&mut self) -> Result<Type> {
        let word = self.lex.word();
        let ty = match keyword(word) {
            Some(Keyword::Type(ty)) => ty,
            Some(Keyword::Int(bits)) => limits::int(bits, self.lex.pos())?,
            Some(Keyword::Unsupported) => return Err(self.unsupported_type(&format!("the type {}", self.lex.shown()))),
            None => return Err(self.lex.expected("a type")),
        };
        self.lex.step(word.len());
        if ty == Type::PTR && self.lex.token == Token::Word {
            self.address_space().map(|space| self.module.types.layout.pointer(space))
        } else {
            Ok(ty)
        }
    }

    fn unsupported_type(&mut self, what: &str) -> Fault {
        self.met_unsupported_type = true;
        limits::unsupported(what, self.lex.pos())
    }

    #[inline(never)]
    fn nested_type(&mut self) -> Result<Type> {
        if self.in_named_type && self.skip_pointee()? {
            return Ok(Type::OPAQUE);
        }
        self.nesting.enter(Nesting::MEMBER, self.lex.pos())?;
        let ty = self.bracketed_or_named();
        self.nesting.leave(Nesting::MEMBER);
        ty
    }

    /// What a member of a named type points to is never needed, and may be that same type.
    fn skip_pointee(&mut self) -> Result<bool> {
        let mut after = self.lex;
        after.skip()?;
        let is_pointee = self.lex.token != Token::Word && starts_type(&self.lex) && at_suffix(&after);
        if is_pointee {
            self.lex = after;
        }
        Ok(is_pointee)
    }

    fn unnested_type(&mut self) -> Result<Type> {
        if self.lex.token == Token::Local { self.nested_type() } else { self.bracketed_or_named() }
    }

    fn bracketed_or_named(&mut self) -> Result<Type> {
        let (pos, token) = (self.lex.pos(), self.lex.token);
        match token {
            Token::Local => self.named_type(),
            Token::OpenBrace if let Some(ty) = self.recent_struct() => Ok(ty),
            Token::OpenBrace => self.struct_type(false, pos),
            Token::OpenBracket | Token::Less => self.sequence_type(pos),
            _ => self.primitive_type(),
        }
    }

    /// An array, a vector or a packed struct.
    fn sequence_type(&mut self, pos: Pos) -> Result<Type> {
        let is_array = self.lex.token == Token::OpenBracket;
        self.lex.step(1);
        if !is_array && self.lex.token == Token::OpenBrace {
            return self.struct_type(true, pos);
        }
        let len = self.length()?;
        let element = self.ty()?;
        if is_array {
            self.lex.expect(Token::CloseBracket)?;
            limits::aggregate(&mut self.module.types, Shape::Array { element, len }, pos)
        } else {
            self.lex.expect(Token::Greater)?;
            limits::vector(&self.module.types, element, len, pos)
        }
    }

    fn length(&mut self) -> Result<u64> {
        if self.lex.is_word("vscale") {
            return Err(self.unsupported_type("a scalable vector"));
        }
        // The `x` may follow the number with no blank.
        if let Some(len) = self.lex.text().strip_suffix(b"x").and_then(decimal) {
            self.lex.advance();
            return Ok(len);
        }
        let len = self.lex.number()?;
        self.lex.expect_word("x").map(|()| len)
    }

    fn recent_struct(&mut self) -> Option<Type> {
        let rest = self.lex.rest();
        let &(text, ty) = self.tables.recent_types.structs.iter().flatten().find(|(text, _)| rest.starts_with(text))?;
        self.lex.step(text.len());
        Some(ty)
    }

    fn struct_type(&mut self, packed: bool, pos: Pos) -> Result<Type> {
        let (mut fields, text) = (Vec::new(), self.lex.rest());
        self.lex.step(1);
        let mut more = self.lex.token != Token::CloseBrace;
        while more {
            fields.push(self.ty()?);
            more = self.lex.eat(Token::Comma);
        }
        self.close_struct(fields, packed, text, pos)
    }

    /// `text` is the input from the opening brace on.
    fn close_struct(&mut self, fields: Vec<Type>, packed: bool, text: &'a [u8], pos: Pos) -> Result<Type> {
        let len = text.len() - self.lex.rest().len() + 1;
        self.lex.more(Token::CloseBrace)?;
        if packed {
            self.lex.expect(Token::Greater)?;
        }
        let ty = limits::aggregate(&mut self.module.types, Shape::Struct { fields: fields.into(), packed }, pos)?;
        // A named type may point to what no other may name.
        if !packed && !self.in_named_type {
            let Recent { structs, oldest } = &mut self.tables.recent_types;
            (structs[*oldest], *oldest) = (Some((&text[..len], ty)), (*oldest + 1) % structs.len());
        }
        Ok(ty)
    }

    fn named_type(&mut self) -> Result<Type> {
        let here = self.lex.start;
        let ty = match self.look_up_type()? {
            Named::Read(ty) => ty,
            Named::Unread(start) => self.define_type(start).inspect(|_| self.lex.seek(here))?,
            Named::Open => return Err(self.lex.fault("contains itself")),
        };
        self.lex.advance();
        Ok(ty)
    }

    fn look_up_type(&self) -> Result<Named> {
        self.tables.types.get(self.lex.name()).ok_or_else(|| self.lex.fault("is not defined as a type"))
    }

    /// Reads `%name = type ...`, and stops after it.
    fn define_type(&mut self, start: u32) -> Result<Type> {
        self.set_type(start, Named::Open);
        self.lex.seek(start as usize);
        let outer = std::mem::replace(&mut self.in_named_type, true);
        let result = self.type_body();
        self.in_named_type = outer;
        self.set_type(start, if let Ok(ty) = result { Named::Read(ty) } else { Named::Unread(start) });
        result
    }

    /// A function of its own, to keep the frames of the recursion small.
    fn set_type(&mut self, start: u32, state: Named) {
        let mut name = self.lex;
        name.seek(start as usize);
        *self.tables.types.slot(name.name()) = Some(state);
    }

    fn type_body(&mut self) -> Result<Type> {
        self.lex.advance();
        self.lex.advance();
        self.lex.expect_word("type")?;
        // A name and its braces are one level of nesting.
        let base = if self.skip_pointee()? { Type::OPAQUE } else { self.unnested_type()? };
        self.with_suffixes(base)
    }

    /// Checks a definition. One that is only unsupported is an error where it is used.
    pub(super) fn type_item(&mut self, start: usize, end: usize) -> Result<()> {
        self.lex.seek(start);
        let is_read = matches!(self.look_up_type()?, Named::Read(_));
        let result = if is_read { Ok(Type::VOID) } else { self.define_type(start as u32) };
        if is_read || std::mem::take(&mut self.met_unsupported_type) {
            self.lex.seek(end);
            return Ok(());
        }
        result.map(drop)
    }
}
