//! The table of metadata. Only tuples, strings, values and what leads from a scope to a file are kept.

use std::borrow::Cow;

use ptx_ir::fault::{Pos, Result};
use ptx_ir::{Line, Module};

use super::Decoder;
use super::codes::node as code;
use super::stream::{Bits, Block, Kept, Record, bytes, damaged};
use crate::alias_tags::Tags;
use crate::builder::Builder;
use crate::metadata::{self, Attachment, Lines, Node, Nodes, Operand};

/// Within a node, another is named by its number plus one, and 0 is null.
pub(super) enum Listed<'a> {
    String(Cow<'a, [u8]>),
    Value(u64),
    Tuple(Kept),
    Scope {
        file: u64,
    },
    File {
        name: u64,
        directory: u64,
    },
    /// A file that has this index in the module.
    UsedFile(u32),
    Unit {
        wants_lines: bool,
    },
    Other,
}

/// `!name = !{nodes}`
pub(super) struct Named {
    name: Vec<u8>,
    nodes: Vec<Node>,
    pos: Pos,
}

impl Named {
    pub fn apply(&self, decoder: &mut Decoder) -> Result<()> {
        decoder.builder.pos = self.pos;
        metadata::apply_named(decoder, &self.name, &self.nodes, self.pos)
    }
}

impl<'a> Decoder<'_, 'a> {
    pub(super) fn metadata(&mut self, block: Block<'a>) -> Result<Vec<Named>> {
        let (mut named, mut name) = (Vec::new(), Vec::new());
        self.records(block, |Self { tables, .. }, record| {
            match (record.code, record.rest()) {
                (code::NAME, characters) => name = bytes(characters),
                (code::NAMED, nodes) => {
                    let nodes = nodes.iter().map(|&node| node as Node).collect();
                    named.push(Named { name: std::mem::take(&mut name), nodes, pos: record.pos });
                }
                (code::KIND, [id, name @ ..]) => {
                    tables.attachment_kinds.extend(Attachment::named(&bytes(name)).map(|kind| (*id, kind)));
                }
                (code::STRINGS, &[count, offset]) => strings(record.blob, count, offset, &mut tables.nodes)
                    .ok_or_else(|| damaged(record.pos, "a table of strings is malformed"))?,
                (code::GLOBAL_ATTACHMENT | code::INDEX_OFFSET | code::INDEX, _) => {}
                _ => tables.nodes.push(listed(record, &mut tables.pool)),
            }
            Ok(())
        })?;
        Ok(named)
    }

    pub(super) fn attachments(&mut self, block: Block<'a>) -> Result<()> {
        self.records(block, |decoder, record| {
            // Those of the function itself do not start with the number of an instruction.
            let (&[number], pairs) = record.rest().as_rchunks() else { return Ok(()) };
            let inst = decoder.locals.insts.get(number as usize).copied().flatten();
            for &[kind, node] in pairs {
                if let Some((inst, &kind)) = inst.zip(decoder.tables.attachment_kinds.get(&kind)) {
                    metadata::attach(decoder, inst, kind, node as Node)?;
                }
            }
            Ok(())
        })
    }

    pub(super) fn location(&mut self, record: &mut Record) -> Result<Option<Line>> {
        let [line, column, scope] = record.take()?;
        let file = if self.tables.lines.wanted { self.file_of(scope) } else { None };
        Ok(self.tables.lines.line(self.module, file, line as u32, column as u32))
    }

    fn file_of(&mut self, scope: u64) -> Option<u32> {
        let nodes = &mut self.tables.nodes;
        let &Listed::Scope { file } = named_by(nodes, scope)? else { return None };
        let index = match *named_by(nodes, file)? {
            Listed::UsedFile(index) => index,
            Listed::File { name, directory } => {
                let string =
                    |field| if let Some(Listed::String(string)) = named_by(nodes, field) { &**string } else { &[] };
                self.tables.lines.file(self.module, string(directory), string(name))
            }
            _ => return None,
        };
        nodes[file as usize - 1] = Listed::UsedFile(index);
        Some(index)
    }
}

fn named_by<'n, 'a>(nodes: &'n [Listed<'a>], field: u64) -> Option<&'n Listed<'a>> {
    nodes.get((field as usize).checked_sub(1)?)
}

fn listed<'a>(record: &Record, pool: &mut Vec<u64>) -> Listed<'a> {
    match (record.code, record.rest()) {
        (code::STRING, characters) => Listed::String(bytes(characters).into()),
        (code::VALUE, &[_, number]) => Listed::Value(number),
        (code::TUPLE | code::DISTINCT_TUPLE, _) => Listed::Tuple(Kept::new(record, pool)),
        (code::SUBPROGRAM, &[_, _, _, _, file, ..]) => Listed::Scope { file },
        (code::LEXICAL_BLOCK | code::LEXICAL_BLOCK_FILE, &[_, _, file, ..]) => Listed::Scope { file },
        (code::FILE, &[_, name, directory, ..]) => Listed::File { name, directory },
        (code::UNIT, &[_, _, _, _, _, _, _, _, emission, ..]) => Listed::Unit { wants_lines: emission != 0 },
        _ => Listed::Other,
    }
}

/// A blob of `count` lengths, and from `offset` on the characters.
fn strings<'a>(blob: &'a [u8], count: u64, offset: u64, nodes: &mut Vec<Listed<'a>>) -> Option<()> {
    let (lengths, mut characters) = blob.split_at_checked(offset as usize)?;
    let mut lengths = Bits::new(lengths);
    for _ in 0..count {
        let len = (lengths.left() > 0).then(|| lengths.variable(6))?;
        nodes.push(Listed::String(characters.split_off(..len as usize)?.into()));
    }
    Some(())
}

impl<'a> Nodes<'a> for Decoder<'_, 'a> {
    fn operands(&mut self, node: Node) -> Result<Vec<Operand<'a>>> {
        let Some(Listed::Tuple(tuple)) = self.tables.nodes.get(node as usize) else { return Ok(Vec::new()) };
        let fields = tuple.fields(&self.tables.pool).to_vec();
        let operand = |field| match named_by(&self.tables.nodes, field) {
            Some(Listed::String(string)) => Ok(Operand::String(string.clone())),
            Some(&Listed::Value(number)) => self.constant(number).map(|value| Operand::of(&self.builder.func, value)),
            Some(_) => Ok(Operand::Node(field as Node - 1)),
            None => Ok(Operand::Other),
        };
        fields.into_iter().map(operand).collect()
    }

    fn wants_lines(&mut self, unit: Node) -> Result<bool> {
        Ok(matches!(self.tables.nodes.get(unit as usize), Some(Listed::Unit { wants_lines: true })))
    }

    fn parts(&mut self) -> (&mut Module, &mut Builder, &mut Lines) {
        (self.module, &mut self.builder, &mut self.tables.lines)
    }

    fn tags(&mut self) -> (&mut Module, &mut ptx_ir::Function, &mut Tags) {
        (self.module, &mut self.builder.func, &mut self.tables.tags)
    }
}
