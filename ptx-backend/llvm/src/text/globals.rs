//! The top level: settings, variables, aliases and the heads of functions.

use ptx_ir::fault::{Result, bail};
use ptx_ir::*;

use super::Parser;
use super::attributes::Prefix;
use super::function::Definition;
use super::lexer::{Lexer, Token};
use super::names::Name;
use super::outline::{AN_ITEM, Item, ItemKind, define_once};
use crate::attributes::FunctionAttributes;
use crate::initializer::{self, Flattener};
use crate::{Body, Target, layout, limits};

/// A variable or an alias whose value is still to be read, because it may name later symbols.
struct Unfinished<'a> {
    name: Name<'a>,
    /// `None` for a reserved name.
    symbol: Option<Symbol>,
    /// Of the initialiser, if there is one, or of the address that an alias stands for.
    ty: Option<Type>,
    start: usize,
    end: usize,
}

impl<'a> Parser<'_, 'a> {
    /// Reads all items but the bodies of functions, each kind after those that it may refer to.
    pub(super) fn top_level(&mut self, items: &[Item], target: Option<Target>) -> Result<Vec<Body>> {
        for item in items.iter().filter(|item| item.kind == ItemKind::Setting) {
            self.read_from(item, Self::setting)?;
            self.expect_end(item.end)?;
        }
        layout::adopt(self.module, &self.tables.layout, target)?;
        self.scan.short_spaces = self.module.types.layout.short_spaces;
        for item in items {
            match item.kind {
                ItemKind::Type => self.type_item(item.start, item.end)?,
                ItemKind::Attributes => self.read_from(item, Self::attribute_group)?,
                _ => continue,
            }
            self.expect_end(item.end)?;
        }
        let (mut bodies, mut globals) = (Vec::new(), Vec::new());
        for item in items {
            match item.kind {
                ItemKind::Global => globals.push(self.read_from(item, |parser| parser.global_head(item.end))?),
                ItemKind::Declare | ItemKind::Define => {
                    bodies.extend(self.read_from(item, |it| it.function_head(item))?)
                }
                _ => {}
            }
        }
        for global in globals {
            self.lex.seek(global.start);
            self.global_value(&global)?;
            self.expect_end(global.end)?;
        }
        for item in items.iter().filter(|item| item.kind == ItemKind::NamedMetadata) {
            self.read_from(item, Self::named_metadata)?;
            self.expect_end(item.end)?;
        }
        Ok(bodies)
    }

    fn read_from<T>(&mut self, item: &Item, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.lex.seek(item.start);
        read(self)
    }

    pub(super) fn expect_end(&self, end: usize) -> Result<()> {
        if self.lex.start == end { Ok(()) } else { Err(self.lex.expected(AN_ITEM)) }
    }

    fn setting(&mut self) -> Result<()> {
        if self.lex.eat_word("module") {
            self.lex.expect_word("asm")?;
            self.module.module_asm += &String::from_utf8_lossy(&self.lex.string()?);
            self.module.module_asm.push('\n');
            return Ok(());
        }
        self.lex.eat_word("target");
        let key = self.lex.word();
        if !matches!(key, b"triple" | b"datalayout" | b"source_filename") {
            return Err(self.lex.expected("`triple` or `datalayout`"));
        }
        self.lex.advance();
        self.lex.expect(Token::Equals)?;
        let (pos, value) = (self.lex.pos(), self.lex.string()?);
        if key == b"triple" && !value.is_empty() {
            self.module.triple = Some((String::from_utf8_lossy(&value).into_owned(), pos));
        } else if key == b"datalayout" {
            self.tables.layout = Some((String::from_utf8_lossy(&value).into_owned(), pos));
        }
        Ok(())
    }

    fn declare(
        &mut self,
        name: &Lexer<'a>,
        prefix: &Prefix,
        defined: bool,
        space: Space,
        kind: SymbolKind,
    ) -> Result<Symbol> {
        let linkage = prefix.linkage.unwrap_or_default();
        let (pos, spelt) = (name.pos(), name.name());
        let data = SymbolData { name: spelt.text().into(), linkage, defined, retained: false, space, pos, kind };
        let symbol = self.module.symbols.push(data);
        define_once(self.tables.symbols.slot(spelt), symbol, name).map(|()| symbol)
    }

    /// From `@name =` to the end of the type.
    fn global_head(&mut self, end: usize) -> Result<Unfinished<'a>> {
        let name = self.lex;
        let (mut prefix, mut space, mut variable) = (Prefix::default(), Space::GENERIC, Variable::default());
        self.lex.advance();
        self.lex.advance();
        loop {
            match self.lex.word() {
                b"global" | b"constant" => break,
                b"alias" => return self.alias_head(&name, &prefix, end),
                b"ifunc" | b"thread_local" => return Err(limits::unsupported(&self.lex.shown(), self.lex.pos())),
                b"addrspace" => space = self.address_space()?,
                b"externally_initialized" => variable.externally_initialized = self.lex.eat(Token::Word),
                word if prefix.set_linkage(word) => self.lex.advance(),
                word if word.is_empty() || super::types::starts_type(&self.lex) => {
                    return Err(self.lex.expected("`global`, `constant` or `alias`"));
                }
                _ => self.lex.skip_with_arguments()?,
            }
        }
        variable.constant = self.lex.word() == b"constant";
        self.lex.advance();
        variable.ty = self.ty()?;
        variable.align = limits::variable_align(&self.module.types, variable.ty, !prefix.is_external);
        let ty = (!prefix.is_external).then_some(variable.ty);
        let symbol = match initializer::is_reserved(&name.name().text()) {
            true => None,
            false => Some(self.declare(&name, &prefix, ty.is_some(), space, SymbolKind::Variable(variable))?),
        };
        Ok(Unfinished { name: name.name(), symbol, ty, start: self.lex.start, end })
    }

    fn alias_head(&mut self, name: &Lexer<'a>, prefix: &Prefix, end: usize) -> Result<Unfinished<'a>> {
        self.lex.advance();
        self.ty()?;
        self.lex.expect(Token::Comma)?;
        let ty = if super::types::starts_type(&self.lex) { self.ty()? } else { self.aliased_expression_type()? };
        let itself = SymbolKind::Alias(Symbol::new(self.module.symbols.len()), 0);
        let symbol = self.declare(name, prefix, true, ty.space(), itself)?;
        Ok(Unfinished { name: name.name(), symbol: Some(symbol), ty: Some(ty), start: self.lex.start, end })
    }

    /// An alias may stand for a cast or a `getelementptr` with no type before it: looks for one inside.
    fn aliased_expression_type(&mut self) -> Result<Type> {
        self.at(self.lex.start, |parser| {
            let before_type: &[u8] = if parser.lex.word() == b"getelementptr" { b"," } else { b"to" };
            while parser.lex.token == Token::Word {
                if !parser.lex.eat_word("inrange") { parser.lex.advance() } else { parser.lex.skip()? }
            }
            parser.lex.expect(Token::OpenParen)?;
            while parser.lex.text() != before_type && !matches!(parser.lex.token, Token::CloseParen | Token::End) {
                parser.lex.skip()?;
            }
            parser.lex.advance();
            parser.ty()
        })
    }

    fn global_value(&mut self, global: &Unfinished) -> Result<()> {
        let mut flat = Flattener::default();
        match (global.symbol, global.ty) {
            (Some(alias), Some(ty)) if self.module.variable(alias).is_none() => {
                self.builder.pos = self.lex.pos();
                let target = self.constant(ty)?;
                initializer::define_alias(self.module, alias, &self.builder.func, target)?;
            }
            (_, Some(ty)) => self.initializer(&mut flat, 0, ty)?,
            (_, None) => {}
        }
        let (flat, align) = (flat.finish(), self.global_properties(global)?);
        match (global.symbol.map(|symbol| &mut self.module.symbols[symbol].kind), global.ty) {
            (Some(SymbolKind::Variable(variable)), _) => {
                variable.initializer = flat;
                variable.align = align.unwrap_or(variable.align);
            }
            (None, Some(ty)) => {
                initializer::apply_reserved(self.module, &global.name.text(), ty, &flat.unwrap_or_default());
            }
            _ => {}
        }
        Ok(())
    }

    /// Of all that follows an initialiser, only the alignment and the debug information matter.
    fn global_properties(&mut self, global: &Unfinished) -> Result<Option<Align>> {
        let mut align = None;
        while self.lex.eat(Token::Comma) {
            if self.lex.eat_word("align") {
                align = Some(self.alignment()?);
            } else if self.module.debug.wants_variables && self.lex.text() == b"!dbg" {
                self.lex.advance();
                let node = self.node()?;
                self.tables.described_variables.extend(global.symbol.map(|symbol| (symbol, node)));
            } else if self.lex.eat(Token::Metadata) {
                self.skip_metadata()?;
            } else if self.lex.token == Token::Word {
                self.lex.skip_with_arguments()?;
                self.lex.eat(Token::String);
            } else {
                return Err(self.lex.expected("`align`, `section` or metadata"));
            }
        }
        // Without a comma, `align` is an attribute, and means nothing.
        while self.lex.start < global.end
            && (matches!(self.lex.token, Token::Hash | Token::String) || self.lex.word() == b"align")
        {
            self.function_attribute(&mut FunctionAttributes::default())?;
        }
        Ok(align)
    }

    /// Declares a function, and returns its body if it has one.
    fn function_head(&mut self, item: &Item) -> Result<Option<Body>> {
        let defined = item.kind == ItemKind::Define;
        self.lex.advance();
        while self.lex.eat(Token::Metadata) {
            self.skip_metadata()?;
        }
        let prefix = self.prefix()?;
        let result = Param { ty: self.ty()?, ..prefix.result };
        let name = self.lex;
        self.lex.expect(Token::Global)?;
        let mut signature = SignatureData { result, ..SignatureData::default() };
        let param_names = self.params(&mut signature)?;

        let (mut attributes, mut space) = (FunctionAttributes::default(), Space::GENERIC);
        attributes.known.kernel = prefix.kernel;
        let end = if defined && item.brace >= self.lex.start { item.brace } else { item.end };
        while self.lex.start < end {
            match self.lex.word() {
                b"addrspace" => space = self.address_space()?,
                b"prefix" | b"prologue" => return Err(limits::unsupported(&self.lex.shown(), self.lex.pos())),
                b"personality" => self.lex.seek(end),
                _ if self.lex.eat(Token::Metadata) => self.skip_metadata()?,
                _ if super::types::starts_type(&self.lex) => break,
                _ => self.function_attribute(&mut attributes)?,
            }
        }
        if !defined {
            self.expect_end(item.end)?;
        } else if self.lex.token != Token::OpenBrace {
            return Err(self.lex.expected("`{`"));
        }
        let declaration =
            Declaration { signature: self.module.intern_signature(&signature), attributes: attributes.finish() };
        let symbol = self.declare(&name, &prefix, defined, space, SymbolKind::Function(declaration))?;
        Ok(defined.then(|| {
            self.tables.definitions.push(Definition { param_names, start: self.lex.start, end: item.end });
            Body { symbol, index: self.tables.definitions.len() - 1 }
        }))
    }

    /// Returns where each is named.
    fn params(&mut self, signature: &mut SignatureData) -> Result<Vec<Option<u32>>> {
        let mut names = Vec::new();
        self.lex.expect(Token::OpenParen)?;
        let mut more = !self.lex.eat(Token::CloseParen);
        while more {
            if self.lex.eat_word("...") {
                signature.variadic_after = Some(signature.params.len() as u32);
                return self.lex.expect(Token::CloseParen).map(|()| names);
            }
            let (pos, param) = (self.lex.pos(), self.param()?);
            if param.ty == Type::VOID {
                bail!(pos, "a parameter cannot be `void`");
            }
            signature.params.push(param);
            let name = self.lex.start as u32;
            let is_named = self.lex.token == Token::Local;
            names.push(is_named.then(|| self.lex.take_name().map(|_| name)).transpose()?);
            more = self.lex.more(Token::CloseParen)?;
        }
        Ok(names)
    }
}

/// Empty for a numbered symbol.
pub(super) fn symbol_name(name: &Lexer) -> Box<[u8]> {
    name.name().text().into()
}
