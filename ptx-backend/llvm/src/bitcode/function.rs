//! The body of a function: its blocks, and how its instructions name values.

use ptx_ir::fault::{Pos, Result};
use ptx_ir::{Block, Inst, Line, Type, Value};
use rustc_hash::FxHashMap;

use super::Decoder;
use super::codes::{block, inst as code};
use super::constant::Numbered;
use super::stream::{self, Entry, Record};
use crate::debug::Location;
use crate::debug::variables::Binding;

#[derive(Default)]
pub(super) struct Locals {
    /// Each is made at its first mention, as it is when text is read.
    blocks: Vec<Option<Block>>,
    /// Stand-ins for values that are used and not yet defined, by number.
    awaited: FxHashMap<u32, Value>,
    /// The last instruction that each record has become, for attachments.
    pub insts: Vec<Option<Inst>>,
    /// The last that was written, and its line.
    pub location: Option<(Location, Option<Line>)>,
    /// A call of `llvm.dbg.*` that waits for its location.
    pub binding: Option<Binding>,
}

impl<'a> Decoder<'_, 'a> {
    pub(super) fn body(&mut self, body: stream::Block<'a>) -> Result<()> {
        /// In the output of the usual front ends.
        const BYTES_PER_INSTRUCTION: usize = 6;
        self.builder.func.reserve(body.bytes.len() / BYTES_PER_INSTRUCTION);
        self.tables.values.extend(self.builder.func.params.iter().copied().map(Numbered::Local));
        let (mut stream, mut record) = (body.enter(&self.tables.info), Record::default());
        loop {
            match stream.next(&mut record)? {
                Entry::Record if record.code == code::BLOCK_COUNT => {
                    // Each block takes a record, which is more than a bit.
                    self.locals.blocks = vec![None; record.next()?.min(8 * body.bytes.len() as u64) as usize];
                    self.locals.blocks.iter_mut().take(1).for_each(|entry| *entry = Some(self.builder.func.entry()));
                }
                Entry::Record => self.statement(&mut record)?,
                Entry::Block(inner) if inner.id == block::CONSTANTS => self.constants(inner)?,
                Entry::Block(inner) if inner.id == block::METADATA => drop(self.metadata(inner)?),
                Entry::Block(inner) if inner.id == block::ATTACHMENTS => self.attachments(inner)?,
                Entry::Block(_) => {}
                Entry::End => break,
            }
        }
        let has_all_blocks = self.builder.is_terminated && self.builder.func.layout.len() == self.locals.blocks.len();
        if has_all_blocks && self.locals.awaited.is_empty() {
            Ok(())
        } else {
            Err(self.damaged("a function is incomplete"))
        }
    }

    fn statement(&mut self, record: &mut Record) -> Result<()> {
        match record.code {
            code::LOCATION | code::SAME_LOCATION => self.locate(record)?,
            code::BUNDLE => {
                let tag = self.tables.bundle_tags.get(record.next()? as usize);
                let tag = tag.ok_or_else(|| self.damaged("a bundle has no tag"))?;
                crate::limits::bundle(record.pos, tag)?;
                if tag == b"align" && record.rest().len() == 2 {
                    let operands = [self.operand(record)?, self.operand(record)?];
                    self.start_instruction(record.pos)?;
                    self.builder.assume_aligned(&operands);
                }
            }
            code::FIRST_DEBUG_RECORD..=code::LAST_DEBUG_RECORD => self.binding(record)?,
            code::BLOCK_ADDRESS_USERS => {}
            _ => {
                self.start_instruction(record.pos)?;
                if let Some(value) = self.instruction(record)? {
                    self.define(value)?;
                }
                self.locals.insts.push(self.builder.last_inst());
            }
        }
        Ok(())
    }

    /// No record marks the start of a block.
    #[inline]
    fn start_instruction(&mut self, pos: Pos) -> Result<()> {
        self.builder.start_instruction(pos);
        if self.builder.is_terminated {
            let next = self.block(self.builder.func.layout.len() as u64)?;
            self.builder.start_block(next);
        }
        Ok(())
    }

    fn define(&mut self, value: Value) -> Result<()> {
        if !self.locals.awaited.is_empty()
            && let Some(early) = self.locals.awaited.remove(&(self.tables.values.len() as u32))
        {
            self.expect_type(value, self.builder.func.ty(early))?;
            self.builder.func.replace(early, value);
        }
        self.tables.values.push(Numbered::Local(value));
        Ok(())
    }

    pub(super) fn block(&mut self, number: u64) -> Result<Block> {
        match self.locals.blocks.get_mut(number as usize) {
            Some(block) => Ok(*block.get_or_insert_with(|| self.builder.func.add_block())),
            None => Err(self.damaged("it names a block that it does not have")),
        }
    }

    /// An operand is written as its distance back from the next value, in 32 bits.
    #[inline]
    pub(super) fn absolute(&self, distance: u64) -> u32 {
        (self.tables.values.len() as u32).wrapping_sub(distance as u32)
    }

    /// `None` for a value that is not yet defined.
    #[inline]
    pub(super) fn defined(&mut self, number: u32) -> Result<Option<Value>> {
        match self.tables.values.get(number as usize) {
            Some(&Numbered::Local(value)) => Ok(Some(value)),
            Some(_) => self.constant(number.into()).map(Some),
            None => Ok(None),
        }
    }

    /// The value of a number, which must have type `ty`.
    #[inline]
    pub(super) fn numbered(&mut self, number: u32, ty: Type) -> Result<Value> {
        let value = match self.defined(number)? {
            Some(value) => value,
            None => *self.locals.awaited.entry(number).or_insert_with(|| self.builder.func.placeholder(ty)),
        };
        self.expect_type(value, ty)
    }

    /// An operand whose type is known.
    #[inline]
    pub(super) fn value(&mut self, record: &mut Record, ty: Type) -> Result<Value> {
        self.numbered(self.absolute(record.next()?), ty)
    }

    /// An operand that is followed by its type if it is not yet defined.
    #[inline]
    pub(super) fn operand(&mut self, record: &mut Record) -> Result<Value> {
        let number = self.absolute(record.next()?);
        match self.defined(number)? {
            Some(value) => Ok(value),
            None => self.ty(record.next()?).and_then(|ty| self.numbered(number, ty)),
        }
    }

    /// Two operands of one type.
    pub(super) fn pair(&mut self, record: &mut Record) -> Result<[Value; 2]> {
        let first = self.operand(record)?;
        Ok([first, self.value(record, self.builder.func.ty(first))?])
    }
}
