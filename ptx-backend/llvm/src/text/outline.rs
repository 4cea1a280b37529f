//! The first walk over the text: finds where each thing at the top level starts and ends.

use ptx_ir::fault::Result;

use super::Parser;
use super::lexer::{Lexer, Token};
use super::metadata::Numbered;
use super::types::Named;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ItemKind {
    /// `target`, `source_filename` or `module asm`.
    Setting,
    Type,
    /// A variable or an alias.
    Global,
    Declare,
    Define,
    Attributes,
    NamedMetadata,
    /// Read on request, or never: numbered metadata, comdats, summaries and orders of uses.
    Other,
}

#[derive(Clone, Copy)]
pub(super) struct Item {
    pub kind: ItemKind,
    pub start: usize,
    /// Where the next item starts.
    pub end: usize,
    /// Where its last outermost `{` is: the body, if it is a function.
    pub brace: usize,
}

pub(super) const AN_ITEM: &str = "a function, a variable, a type, attributes or metadata";

impl<'a> Parser<'_, 'a> {
    /// Lists the items, and notes the places of named types and numbered metadata.
    pub(super) fn outline(&mut self) -> Result<Vec<Item>> {
        let mut items: Vec<Item> = Vec::new();
        self.lex.seek(0);
        loop {
            let (first, start) = (self.lex, self.lex.start);
            match (first.token, items.last_mut()) {
                (Token::End, last) => {
                    last.into_iter().for_each(|item| item.end = start);
                    return Ok(items);
                }
                (Token::OpenBrace, Some(item)) => item.brace = start,
                _ => {}
            }
            let word = first.word();
            match first.token {
                Token::Word => self.lex.step(word.len()),
                Token::Less => self.lex.step(1),
                _ => self.lex.skip()?,
            }
            match (self.item_kind(&first, word)?, items.last_mut()) {
                (Some(kind), last) => {
                    last.into_iter().for_each(|item| item.end = start);
                    items.push(Item { kind, start, end: start, brace: start });
                }
                (None, None) => return Err(first.expected(AN_ITEM)),
                (None, Some(_)) => {}
            }
        }
    }

    /// The kind of item that starts with `first`, which is the token before the current one, if any does.
    fn item_kind(&mut self, first: &Lexer<'a>, word: &[u8]) -> Result<Option<ItemKind>> {
        let is_assigned = self.lex.token == Token::Equals;
        Ok(Some(match (first.token, word) {
            (Token::Word, b"define") => ItemKind::Define,
            (Token::Word, b"declare") => ItemKind::Declare,
            (Token::Word, b"attributes") => ItemKind::Attributes,
            (Token::Word, b"source_filename" | b"module") => ItemKind::Setting,
            (Token::Word, b"target") if self.lex.token == Token::Word => ItemKind::Setting,
            (Token::Word, b"uselistorder" | b"uselistorder_bb" | b"deplibs") | (Token::Caret, _) => ItemKind::Other,
            (Token::Word, [b'$', ..]) if is_assigned || self.lex.token == Token::String => ItemKind::Other,
            (Token::Global, _) if is_assigned => ItemKind::Global,
            (Token::Local, _) if is_assigned => {
                define_once(self.tables.types.slot(first.name()), Named::Unread(first.start as u32), first)?;
                ItemKind::Type
            }
            (Token::Metadata, _) if is_assigned && first.head()[1].is_ascii_digit() => {
                self.lex.advance();
                define_once(self.tables.nodes.slot(first.name()), Numbered::at(self.lex.start), first)?;
                ItemKind::Other
            }
            (Token::Metadata, _) if is_assigned => ItemKind::NamedMetadata,
            _ => return Ok(None),
        }))
    }
}

pub(super) fn define_once<T>(slot: &mut Option<T>, value: T, name: &Lexer) -> Result<()> {
    match slot.replace(value) {
        Some(_) => Err(name.fault("is defined twice")),
        None => Ok(()),
    }
}
