//! Makes entries of nodes. Types refer to each other to any depth, so there is a list of work and no recursion.

use ptx_ir::debug::{Entry, EntryData, tag};
use ptx_ir::fault::Result;

use super::variables::Expression;
use super::{Field, Kind, Known, Record, file};
use crate::metadata::{Node, Nodes, Operand};

const FORWARD_DECLARATION: u64 = 1 << 2;
const VIRTUAL: u64 = 1 << 5;
const STATIC_MEMBER: u64 = 1 << 12;
const BIT_FIELD: u64 = 1 << 19;
const LOCAL_FUNCTION: u64 = 1 << 2;
const DEFINED_FUNCTION: u64 = 1 << 3;

/// The entry of a node, with all that it leads to.
pub(super) fn entry<'a>(reader: &mut impl Nodes<'a>, node: Node) -> Result<Entry> {
    let mut work = Work { reader, pending: Vec::new() };
    let first = work.refer(node);
    while let Some((node, entry)) = work.pending.pop() {
        let data = work.read(node)?;
        work.reader.parts().0.debug.entries[entry] = data;
    }
    Ok(first)
}

struct Work<'w, R> {
    reader: &'w mut R,
    /// Entries that have been named, and are still empty.
    pending: Vec<(Node, Entry)>,
}

impl<'a, R: Nodes<'a>> Work<'_, R> {
    fn refer(&mut self, node: Node) -> Entry {
        let (module, _, lines) = self.reader.parts();
        if let Some(&Known::Entry(known)) = lines.known.get(&node) {
            return known;
        }
        let entry = module.debug.entries.push(EntryData::default());
        lines.remember(node, Known::Entry(entry));
        self.pending.push((node, entry));
        entry
    }

    fn follow(&mut self, record: &Record, field: Field) -> Option<Entry> {
        record.node(field).map(|node| self.refer(node))
    }

    fn read(&mut self, node: Node) -> Result<EntryData> {
        let mut record = self.reader.record(node)?;
        if let (Kind::Global, Some(variable)) = (record.kind, record.node(Field::Variable)) {
            let constant = Expression::of(self.reader, record.node(Field::Expression))?.constant();
            record = self.reader.record(variable)?;
            record.fields.extend(constant.map(|value| (Field::Value, Operand::Int(value))));
        }
        let mut data = plain_fields(&record);
        data.file = record.node(Field::File).map(|node| file(self.reader, node)).transpose()?.flatten();
        let has_variables = self.reader.parts().2.has_variables;
        if has_variables || data.tag != tag::FUNCTION {
            data.scope = self.follow(&record, Field::Scope);
        }
        if has_variables {
            data.ty = self.follow(&record, Field::Type);
            data.discriminant = self.follow(&record, Field::Discriminant);
            data.class = (data.tag == tag::MEMBER_POINTER).then(|| self.follow(&record, Field::Value)).flatten();
            for list in record.all(Field::Members).filter_map(Operand::node) {
                let members = self.reader.operands(list)?;
                data.members.extend(members.iter().map(|member| member.node().map(|node| self.refer(node))));
            }
        }
        Ok(data)
    }
}

fn plain_fields(record: &Record) -> EntryData {
    let number = |field| record.number(field).unwrap_or(0);
    let (flags, function_flags) = (number(Field::Flags), number(Field::FunctionFlags));
    let tag = match record.kind {
        Kind::Tagged => number(Field::Tag) as u16,
        Kind::Plain(tag::VARIABLE) if number(Field::Number) > 0 => tag::PARAMETER,
        Kind::Plain(tag) => record.number(Field::Tag).map_or(tag, |tag| tag as u16),
        _ => 0,
    };
    let is_defined = match record.number(Field::FunctionFlags) {
        Some(flags) => flags & DEFINED_FUNCTION != 0,
        None => record.number(Field::IsDefinition) != Some(0),
    };
    EntryData {
        tag,
        name: record.string(Field::Name).into(),
        linkage_name: record.string(Field::LinkageName).into(),
        line: number(Field::Line) as u32,
        size_in_bits: number(Field::Size),
        offset_in_bits: number(Field::Offset),
        number: record.number(Field::Number),
        value: record.number(Field::Value).map(|value| value as i64),
        is_declaration: !is_defined
            || flags & FORWARD_DECLARATION != 0
            || tag != tag::FUNCTION && flags & STATIC_MEMBER != 0,
        is_local_to_unit: number(Field::IsLocal) != 0 || function_flags & LOCAL_FUNCTION != 0,
        is_bit_field: flags & BIT_FIELD != 0,
        is_virtual: tag == tag::INHERITANCE && flags & VIRTUAL != 0,
        ..EntryData::default()
    }
}
