//! Lists of attributes. An unknown one is a word, perhaps with arguments, so a list ends where something else starts.

use ptx_ir::fault::{Result, bail};
use ptx_ir::{Align, Linkage, Param, Type};

use super::Parser;
use super::constant::starts_value;
use super::instruction::OPCODES;
use super::lexer::Token;
use super::outline::define_once;
use super::types::starts_type;
use crate::attributes::{self, FunctionAttributes, KERNEL_CONVENTION};
use crate::limits;

/// What stands before the type of a function, a call or a variable.
#[derive(Default)]
pub(super) struct Prefix {
    /// `None` if no linkage is written.
    pub linkage: Option<Linkage>,
    /// Whether the linkage is one that makes a variable a declaration.
    pub is_external: bool,
    pub kernel: bool,
    pub result: Param,
}

impl Prefix {
    /// Returns whether `word` is a linkage.
    pub fn set_linkage(&mut self, word: &[u8]) -> bool {
        self.linkage = Some(match word {
            b"external" | b"appending" => Linkage::External,
            b"internal" | b"private" => Linkage::Internal,
            b"weak" | b"extern_weak" => Linkage::Weak,
            b"weak_odr" => Linkage::WeakOdr,
            b"linkonce" => Linkage::LinkOnce,
            b"linkonce_odr" => Linkage::LinkOnceOdr,
            b"common" => Linkage::Common,
            b"available_externally" => Linkage::AvailableExternally,
            _ => return false,
        });
        self.is_external = word.starts_with(b"extern");
        true
    }
}

impl Parser<'_, '_> {
    /// Reads up to the type of a function's or a call's result.
    pub(super) fn prefix(&mut self) -> Result<Prefix> {
        let (mut prefix, mut last) = (Prefix::default(), self.lex.start);
        while !starts_type(&self.lex) {
            if !matches!(self.lex.token, Token::Word | Token::String) {
                // A misspelt type has been taken for an attribute.
                self.lex.seek(last);
                return Err(self.lex.expected("a type"));
            }
            last = self.lex.start;
            match self.lex.word() {
                b"ptx_kernel" | b"cc71" => prefix.kernel = self.lex.eat(Token::Word),
                b"cc" => {
                    self.lex.advance();
                    prefix.kernel = self.lex.number()? == KERNEL_CONVENTION;
                }
                word if prefix.set_linkage(word) => self.lex.step(word.len()),
                word => self.param_attribute(word, &mut prefix.result)?,
            }
        }
        Ok(prefix)
    }

    /// A type and its attributes.
    #[inline]
    pub(super) fn param(&mut self) -> Result<Param> {
        self.pointee = None;
        let mut param = Param::of(self.ty()?);
        // Metadata has no attributes, and may start with a type.
        while matches!(self.lex.token, Token::Word | Token::String) && param.ty != Type::OPAQUE {
            match self.lex.word() {
                word @ b"noundef" => self.lex.step(word.len()),
                word if starts_value(word) => break,
                word => self.param_attribute(word, &mut param)?,
            }
        }
        Ok(param)
    }

    /// `word` is the current token, unless that is a string.
    fn param_attribute(&mut self, word: &[u8], param: &mut Param) -> Result<()> {
        let pos = self.lex.pos();
        if self.lex.token == Token::String {
            attributes::set_on_param(param, &self.lex.string()?);
            return if self.lex.eat(Token::Equals) { self.lex.expect(Token::String) } else { Ok(()) };
        }
        self.lex.step(word.len());
        match word {
            [.., b':'] => bail!(pos, "expected an attribute, found a label"),
            b"signext" => param.sign_extend = true,
            b"zeroext" => param.zero_extend = true,
            b"noalias" => param.no_alias = true,
            b"readonly" | b"readnone" => param.read_only = true,
            b"align" => param.align = Some(self.alignment()?),
            b"alignstack" => param.stack_align = Some(self.alignment()?),
            b"byval" if self.lex.eat(Token::OpenParen) => {
                param.by_value = Some(self.ty()?);
                self.lex.expect(Token::CloseParen)?;
            }
            b"byval" if self.pointee.is_some() => param.by_value = self.pointee,
            b"byval" => bail!(pos, "`byval` needs a type: `byval(TYPE)`"),
            _ if self.lex.token == Token::OpenParen => self.lex.skip_group()?,
            _ => {}
        }
        Ok(())
    }

    /// What follows `align`.
    pub(super) fn alignment(&mut self) -> Result<Align> {
        let pos = self.lex.pos();
        limits::align(if self.lex.token == Token::OpenParen { self.lex.argument()? } else { self.lex.number()? }, pos)
    }

    /// The attributes after a call. The next instruction starts with a word too.
    pub(super) fn call_attributes(&mut self) -> Result<FunctionAttributes> {
        let mut attributes = FunctionAttributes::default();
        loop {
            let is_attribute = |word: &[u8]| word != b"to" && OPCODES.get(word).is_none();
            match self.lex.token {
                Token::Hash if self.lex.head()[1].is_ascii_digit() => {}
                Token::String => {}
                Token::Word if !self.lex.starts_line() && is_attribute(self.lex.word()) => {}
                _ => return Ok(attributes),
            }
            self.function_attribute(&mut attributes)?;
        }
    }

    pub(super) fn function_attribute(&mut self, attributes: &mut FunctionAttributes) -> Result<()> {
        let (pos, word) = (self.lex.pos(), self.lex.word());
        match (self.lex.token, word) {
            (Token::String, _) => {
                let key = self.lex.string()?;
                let value = if self.lex.eat(Token::Equals) { self.lex.string()? } else { Default::default() };
                return attributes.set(&key, &value, pos);
            }
            // LLVM takes a group that is not defined for an empty one.
            (Token::Hash, _) => {
                let group = self.tables.group_numbers.get(self.lex.take_name()?);
                group.into_iter().for_each(|index| attributes.merge(&self.tables.groups[index as usize]));
                return Ok(());
            }
            (Token::Word, b"noinline") => attributes.known.no_inline = true,
            (Token::Word, b"alwaysinline") => attributes.known.always_inline = true,
            (Token::Word, b"null_pointer_is_valid") => attributes.known.null_is_valid = true,
            (Token::Word, b"mustprogress") => attributes.known.must_progress = true,
            (Token::Word, b"optnone") => attributes.known.opt_none = true,
            (Token::Word, b"noreturn") => attributes.known.no_return = true,
            (Token::Word, b"convergent") => attributes.convergent = true,
            (Token::Word, b"denormal_fpenv") => return self.denormal_modes(attributes),
            (Token::Word, _) if !word.ends_with(b":") => {}
            _ => return Err(self.lex.expected("an attribute")),
        }
        self.lex.step(word.len());
        self.lex.skip_arguments()?;
        // `align 4`, and in a group `align=4`.
        if self.lex.eat(Token::Equals) || self.lex.token == Token::Number {
            self.lex.advance();
        }
        Ok(())
    }

    /// `denormal_fpenv(results|operands, float: results|operands)`, where any part may be missing.
    fn denormal_modes(&mut self, attributes: &mut FunctionAttributes) -> Result<()> {
        self.lex.advance();
        self.lex.expect(Token::OpenParen)?;
        loop {
            let mode = if self.lex.label().is_some() { &mut attributes.flush_f32 } else { &mut attributes.flush_all };
            *mode = Some(self.lex.word() == b"preservesign");
            while matches!(self.lex.token, Token::Word | Token::Stray) {
                self.lex.advance();
            }
            if !self.lex.more(Token::CloseParen)? {
                return Ok(());
            }
        }
    }

    /// `attributes #0 = { ... }`
    pub(super) fn attribute_group(&mut self) -> Result<()> {
        self.lex.advance();
        let (name, mut group) = (self.lex, FunctionAttributes::default());
        if !self.lex.eat(Token::Hash) {
            return Err(name.expected("the number of a group, such as `#0`"));
        }
        self.lex.expect(Token::Equals)?;
        self.lex.expect(Token::OpenBrace)?;
        while !self.lex.eat(Token::CloseBrace) {
            self.function_attribute(&mut group)?;
        }
        self.tables.groups.push(group);
        define_once(self.tables.group_numbers.slot(name.name()), self.tables.groups.len() as u32 - 1, &name)
    }
}
