//! Decodes metadata on request. A node is known by the offset of its text, whether it is numbered or written in place.

use ptx_ir::fault::Result;
use ptx_ir::{Line, Module, Symbol};

use super::Parser;
use super::lexer::{Lexer, Token};
use super::names::Name;
use super::types::starts_type;
use crate::alias_tags::Tags;
use crate::builder::Builder;
use crate::debug::{Lines, Location, Record};
use crate::metadata::{self, Attachment, Node, Nodes, Operand};

#[derive(Clone, Copy)]
pub(super) struct Numbered {
    pub node: Node,
    /// The line that it stands for, once it has been read as a location.
    line: Option<Line>,
}

impl Numbered {
    pub fn at(offset: usize) -> Self {
        Self { node: offset as Node, line: None }
    }
}

fn is_reference(lex: &Lexer) -> bool {
    lex.token == Token::Metadata && lex.head()[1].is_ascii_digit()
}

impl<'a> Parser<'_, 'a> {
    /// Steps over `!0`, `!"string"`, `!{...}` or `!DIThing(...)`.
    pub(super) fn skip_metadata(&mut self) -> Result<()> {
        self.lex.eat_word("distinct");
        match self.lex.token {
            _ if is_reference(&self.lex) => self.lex.skip(),
            Token::Metadata => self.lex.skip_with_arguments(),
            Token::Bang => self.lex.skip().and_then(|()| self.lex.skip()),
            _ => Err(self.lex.expected("metadata")),
        }
    }

    pub(super) fn skip_to_next_in_list(&mut self) -> Result<()> {
        while !matches!(self.lex.token, Token::Comma | Token::CloseParen | Token::CloseBrace | Token::End) {
            self.lex.skip()?;
        }
        Ok(())
    }

    pub(super) fn node(&mut self) -> Result<Node> {
        let node = if is_reference(&self.lex) {
            self.tables.nodes.get(self.lex.name()).ok_or_else(|| self.lex.fault("is not defined"))?.node
        } else {
            self.lex.start as Node
        };
        self.skip_metadata().map(|()| node)
    }

    /// `!name = !{!0, !1}`
    pub(super) fn named_metadata(&mut self) -> Result<()> {
        let (name, pos, mut nodes) = (&self.lex.text()[1..], self.lex.pos(), Vec::new());
        self.lex.advance();
        self.lex.advance();
        if !metadata::is_meaningful(name) {
            return self.skip_metadata();
        }
        self.lex.expect(Token::Bang)?;
        self.lex.expect(Token::OpenBrace)?;
        let mut more = !self.lex.eat(Token::CloseBrace);
        while more {
            nodes.push(self.node()?);
            more = self.lex.more(Token::CloseBrace)?;
        }
        metadata::apply_named(self, name, &nodes, pos)
    }

    /// The metadata after an instruction, which may have consumed the first comma.
    pub(super) fn attachments(&mut self) -> Result<()> {
        while self.lex.eat(Token::Comma) || self.lex.token == Token::Metadata {
            if self.lex.token != Token::Metadata {
                return Err(self.lex.expected("metadata"));
            }
            let name = &self.lex.text()[1..];
            self.lex.step(1 + name.len());
            if name == b"dbg" && self.tables.lines.wanted {
                let line = self.location()?;
                self.builder.set_line(line);
            } else if let Some((kind, inst)) = Attachment::named(name).zip(self.builder.last_inst()) {
                let node = self.node()?;
                metadata::attach(self, inst, kind, node)?;
            } else {
                self.skip_metadata()?;
            }
        }
        Ok(())
    }

    #[inline]
    pub(super) fn known_line(&self, name: Name<'a>) -> Option<Line> {
        self.tables.nodes.get(name)?.line
    }

    fn location(&mut self) -> Result<Option<Line>> {
        let mut after = self.lex;
        let name = is_reference(&self.lex).then(|| after.take_name()).transpose()?;
        if let Some(line) = name.and_then(|name| self.known_line(name)) {
            self.lex = after;
            return Ok(Some(line));
        }
        let node = self.node()?;
        let [line, column, scope, inlined_at] = self.fields(node, ["line:", "column:", "scope:", "inlinedAt:"])?;
        let number = |field: Option<Lexer>| field.map_or(Ok(0), |mut lex| lex.number().map(|number| number as u32));
        let (scope, inlined_at) = (self.field_node(scope)?, self.field_node(inlined_at)?);
        let line = Location { line: number(line)?, column: number(column)?, scope, inlined_at }.line(self)?;
        if let Some(name) = name {
            *self.tables.nodes.slot(name) = Some(Numbered { node, line });
        }
        Ok(line)
    }

    /// Finds the values of some fields of a node such as `!DILocation(line: 1, scope: !2)`.
    fn fields<const N: usize>(&mut self, node: Node, labels: [&str; N]) -> Result<[Option<Lexer<'a>>; N]> {
        self.at(node as usize, |parser| {
            let mut values = [None; N];
            parser.lex.eat_word("distinct");
            let mut more = parser.lex.eat(Token::Metadata) && parser.lex.eat(Token::OpenParen);
            while more {
                let word = parser.lex.word();
                let index = labels.iter().position(|label| label.as_bytes() == word);
                parser.lex.step(word.len());
                index.into_iter().for_each(|index| values[index] = Some(parser.lex));
                parser.skip_to_next_in_list()?;
                more = parser.lex.more(Token::CloseParen)?;
            }
            Ok(values)
        })
    }

    fn field_node(&mut self, field: Option<Lexer>) -> Result<Option<Node>> {
        field.filter(|lex| lex.word() != b"null").map(|lex| self.at(lex.start, Self::node)).transpose()
    }

    fn tuple_operand(&mut self) -> Result<Operand<'a>> {
        if self.lex.token == Token::Bang && self.lex.peek().token == Token::String {
            self.lex.advance();
            return self.lex.string().map(Operand::String);
        }
        if self.lex.eat_word("null") {
            return Ok(Operand::Other);
        }
        if !starts_type(&self.lex) {
            return self.node().map(Operand::Node);
        }
        let ty = self.ty()?;
        self.constant(ty).map(|value| Operand::of(&self.builder.func, value))
    }
}

impl<'a> Nodes<'a> for Parser<'_, 'a> {
    fn operands(&mut self, node: Node) -> Result<Vec<Operand<'a>>> {
        self.at(node as usize, |parser| {
            let (lex, mut operands) = (&mut parser.lex, Vec::new());
            lex.eat_word("distinct");
            let mut more = lex.eat(Token::Bang) && lex.eat(Token::OpenBrace) && !lex.eat(Token::CloseBrace);
            while more {
                operands.push(parser.tuple_operand()?);
                more = parser.lex.more(Token::CloseBrace)?;
            }
            Ok(operands)
        })
    }

    fn record(&mut self, node: Node) -> Result<Record<'a>> {
        self.at(node as usize, Self::debug_record)
    }

    fn take_described_variables(&mut self) -> Vec<(Symbol, Node)> {
        std::mem::take(&mut self.tables.described_variables)
    }

    fn parts(&mut self) -> (&mut Module, &mut Builder, &mut Lines) {
        (self.module, &mut self.builder, &mut self.tables.lines)
    }

    fn tags(&mut self) -> (&mut Module, &mut ptx_ir::Function, &mut Tags) {
        (self.module, &mut self.builder.func, &mut self.tables.tags)
    }
}
