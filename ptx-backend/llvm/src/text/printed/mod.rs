//! A short way through the common instructions, for lines that are spaced exactly as LLVM prints them.
//!
//! Knowing the spacing, it needs no tokens and reports no errors: at anything that it does not expect it gives up, and
//! the parser proper reads that line again. Long types and constants it asks of the parser.
//!
//! Invariant: an instruction is written only once its end has been seen, and all that is done before then, such as
//! making a constant, is what the parser would do too. So both ways give the same IR and the same errors.

mod instruction;
mod operands;
mod scanner;
#[cfg(test)]
mod tests;

use ptx_ir::Value;
use ptx_ir::fault::Result;
pub(super) use scanner::Scanner;

use super::Parser;
use super::function::Written;
use super::names::Name;
use crate::metadata::Attachment;

const NEW_LINE: &[u8; 3] = b"\n  ";

impl<'a> Parser<'_, 'a> {
    /// Reads at least one statement, and may go on into later blocks.
    pub(super) fn statements(&mut self) -> Result<()> {
        if !self.lex.follows(NEW_LINE) {
            self.builder.start_instruction(self.lex.pos());
            return self.statement();
        }
        self.scan.at = self.lex.start as u32;
        loop {
            let (start, splats) = (self.scanned(), self.tables.splats);
            self.builder.start_instruction(self.lex.pos_at(start));
            let Some((name, value)) = self.printed_statement(start) else {
                self.tables.splats = splats;
                self.lex.seek(start);
                return self.statement();
            };
            self.name_result(name, value)?;
            if !self.on_to_next_statement()? {
                self.lex.seek(self.scanned());
                return self.attachments();
            }
        }
    }

    #[inline]
    fn scanned(&self) -> usize {
        self.scan.at as usize
    }

    #[inline]
    fn printed_statement(&mut self, start: usize) -> Option<(Option<Written<'a>>, Option<Value>)> {
        let mut name = None;
        if self.scan.eat(b"%") {
            name = Some((self.scan.name()?, start));
            self.scan.expect(b" = ")?;
        }
        Some((name, self.printed_instruction()?))
    }

    /// Steps over metadata and a label. Where it cannot, it stops at a place from which the parser can go on.
    #[inline]
    fn on_to_next_statement(&mut self) -> Result<bool> {
        if self.scan.is_at(b"\n  %") && !self.builder.is_terminated {
            return Ok(self.scan.eat(NEW_LINE));
        }
        while !self.scan.is_at(b"\n") {
            if self.attempt(Self::printed_attachment).is_none() {
                return Ok(false);
            }
        }
        if !self.builder.is_terminated {
            return Ok(self.attempt(Self::start_of_statement).is_some());
        }
        self.attempt(Self::printed_label).map_or(Ok(false), |label| self.start_block(Some(label), None).map(|()| true))
    }

    #[inline]
    fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let before = self.scan.at;
        let outcome = read(self);
        if outcome.is_none() {
            self.scan.at = before;
        }
        outcome
    }

    #[inline]
    fn start_of_statement(&mut self) -> Option<()> {
        self.scan.expect(NEW_LINE).filter(|()| matches!(self.scan.peek(), Some([b'%' | b'a'..=b'z'])))
    }

    fn printed_label(&mut self) -> Option<Written<'a>> {
        while self.scan.eat(b"\n") {}
        let (start, name) = (self.scanned(), self.scan.name()?);
        self.scan.expect(b":")?;
        self.scan.skip_comment()?;
        self.start_of_statement().map(|()| (name, start))
    }

    /// `, !kind !7`, if it means nothing, or is a line or a tag that is known already.
    fn printed_attachment(&mut self) -> Option<()> {
        self.scan.eat(b" ");
        self.scan.expect(b", !").filter(|()| matches!(self.scan.peek(), Some([b'a'..=b'z'])))?;
        let is_line = self.scan.eat(b"dbg !");
        let mut kind = None;
        if !is_line {
            kind = Attachment::named(self.scan.spelt_name().filter(|&kind| kind != b"dbg")?);
            self.scan.expect(b" !")?;
        }
        let node = self.scan.number().filter(|_| matches!(self.scan.peek(), Some([b',' | b'\n' | b'\r'])))?;
        if is_line && self.tables.lines.wanted {
            self.builder.set_line(Some(self.known_line(Name::Number(node))?));
        }
        let Some(kind) = kind else { return Some(()) };
        let (Attachment::Alias(tag), inst) = (kind, self.builder.last_inst()?) else { return None };
        let node = self.tables.nodes.get(Name::Number(node))?.node;
        self.tables.tags.attach_known(self.module, &mut self.builder.func, inst, tag, node).then_some(())
    }

    /// Has the parser read a part of the line.
    #[inline]
    fn ask_parser<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Option<T> {
        self.lex.seek(self.scanned());
        let outcome = read(self).ok();
        (self.nesting, self.builder.in_constant) = Default::default();
        self.scan.at = self.lex.start_of_blanks() as u32;
        outcome
    }
}
