//! The table of metadata. Only tuples, strings, values and debug information are kept.

use std::borrow::Cow;

use ptx_ir::fault::{Pos, Result};
use ptx_ir::{Module, Symbol};

use super::codes::node as code;
use super::constant::Numbered;
use super::stream::{Bits, Block, Kept, Record, bytes, damaged};
use super::{Decoder, Tables};
use crate::alias_tags::Tags;
use crate::builder::Builder;
use crate::debug::{self, Lines};
use crate::metadata::{self, Attachment, Node, Nodes, Operand};

/// `!dbg` has this number in every file.
const DEBUG_ATTACHMENT: u64 = 0;

/// Within a node, another is named by its number plus one, and 0 is null.
#[derive(Clone)]
pub(super) enum Listed<'a> {
    String(Cow<'a, [u8]>),
    Value(u64),
    Tuple(Kept),
    Debug(Kept),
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
                (code::GLOBAL_ATTACHMENT, [value, pairs @ ..]) => {
                    let described = pairs.chunks_exact(2).filter(|pair| pair[0] == DEBUG_ATTACHMENT);
                    tables.described_values.extend(described.map(|pair| (*value, pair[1] as Node)));
                }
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

    /// What a field of a node names.
    pub(super) fn node_operand(&mut self, field: u64) -> Result<Operand<'a>> {
        match named_by(&self.tables.nodes, field) {
            Some(Listed::String(string)) => Ok(Operand::String(string.clone())),
            Some(&Listed::Value(number)) => self.constant(number).map(|value| Operand::of(&self.builder.func, value)),
            Some(_) => Ok(Operand::Node(field as Node - 1)),
            None => Ok(Operand::Other),
        }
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
        (code::LOCATION | code::SUBRANGE..=code::GLOBAL_EXPRESSION, _) => Listed::Debug(Kept::new(record, pool)),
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
        fields.into_iter().map(|field| self.node_operand(field)).collect()
    }

    fn record(&mut self, node: Node) -> Result<debug::Record<'a>> {
        self.debug_record(node)
    }

    fn take_described_variables(&mut self) -> Vec<(Symbol, Node)> {
        let Tables { described_values, values, .. } = &mut *self.tables;
        let symbol = |(number, node)| match values.get(number as usize)? {
            &Numbered::Symbol(symbol) => Some((symbol, node)),
            _ => None,
        };
        let described = described_values.drain(..).filter_map(symbol);
        described.filter(|&(symbol, _)| self.module.variable(symbol).is_some()).collect()
    }

    fn parts(&mut self) -> (&mut Module, &mut Builder, &mut Lines) {
        (self.module, &mut self.builder, &mut self.tables.lines)
    }

    fn tags(&mut self) -> (&mut Module, &mut ptx_ir::Function, &mut Tags) {
        (self.module, &mut self.builder.func, &mut self.tables.tags)
    }
}
