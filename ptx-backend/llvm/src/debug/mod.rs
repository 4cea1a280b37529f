//! Debug metadata: lines with their scopes and, if they are wanted, variables and types.
//!
//! Each format decodes a node into a [`Record`], and only when it is asked to. Line tables ask for scopes and files.

mod entries;
mod record;
pub(crate) mod variables;

use entries::entry;
use ptx_ir::debug::{Entry, Line, LineData};
use ptx_ir::fault::{Pos, Result};
use ptx_ir::{Module, SymbolKind};
pub(crate) use record::{Field, Kind, Record};
use rustc_hash::FxHashMap;

use crate::metadata::{Node, Nodes, Operand};

const FULL_DEBUG: u64 = 1;

/// What has been made of the debug metadata of one input.
#[derive(Clone, Default)]
pub(crate) struct Lines {
    /// Whether any compile unit asks for them.
    pub wanted: bool,
    /// Whether one has variables, and the module wants those.
    pub has_variables: bool,

    paths: FxHashMap<String, u32>,
    lines: FxHashMap<LineData, Line>,
    known: FxHashMap<Node, Known>,
    /// The keys of `known`, in the order in which they came.
    recent: Vec<Node>,
}

#[derive(Clone, Copy)]
enum Known {
    File(Option<u32>),
    Entry(Entry),
    Call(Option<Line>),
}

impl Lines {
    fn remember(&mut self, node: Node, known: Known) {
        self.known.insert(node, known);
        self.recent.push(node);
    }

    /// In bitcode, each body gives the numbers from `first` on to nodes of its own.
    pub fn forget_from(&mut self, first: Node) {
        self.recent.drain(..).filter(|&node| node >= first).for_each(|node| _ = self.known.remove(&node));
    }

    fn path(&mut self, module: &mut Module, directory: &[u8], name: &[u8]) -> u32 {
        let absolute = matches!(name, [b'/' | b'\\', ..] | [_, b':', b'/' | b'\\', ..]);
        let path = match directory {
            [.., last] if !absolute => [directory, if *last == b'/' { b"" } else { b"/" }, name].concat(),
            _ => name.to_vec(),
        };
        *self.paths.entry(String::from_utf8_lossy(&path).into_owned()).or_insert_with_key(|path| {
            module.files.push(path.clone());
            module.files.len() as u32 - 1
        })
    }
}

/// Reads what `!llvm.dbg.cu` lists.
pub(crate) fn unit<'a>(reader: &mut impl Nodes<'a>, node: Node, pos: Pos) -> Result<()> {
    let emission = reader.record(node)?.number(Field::Emission).unwrap_or(0);
    let (module, _, lines) = reader.parts();
    lines.wanted |= emission != 0;
    if emission != FULL_DEBUG {
        return Ok(());
    }
    module.full_debug.get_or_insert(pos);
    if module.debug.wants_variables {
        lines.has_variables = true;
        let unit = entry(reader, node)?;
        reader.parts().0.debug.units.push(unit);
        for (symbol, node) in reader.take_described_variables() {
            let entry = entry(reader, node)?;
            if let SymbolKind::Variable(variable) = &mut reader.parts().0.symbols[symbol].kind {
                variable.described_by = Some(entry);
            }
        }
    }
    Ok(())
}

/// The fields of a `DILocation`.
#[derive(Clone, Copy)]
pub(crate) struct Location {
    pub line: u32,
    pub column: u32,
    pub scope: Option<Node>,
    pub inlined_at: Option<Node>,
}

impl Location {
    pub fn of<'a>(reader: &mut impl Nodes<'a>, node: Node) -> Result<Self> {
        let record = reader.record(node)?;
        let number = |field| record.number(field).unwrap_or(0) as u32;
        let (line, column) = (number(Field::Line), number(Field::Column));
        Ok(Self { line, column, scope: record.node(Field::Scope), inlined_at: record.node(Field::InlinedAt) })
    }

    /// `None` for line 0, which stands for no place.
    pub fn line<'a>(self, reader: &mut impl Nodes<'a>) -> Result<Option<Line>> {
        if self.line == 0 {
            return Ok(None);
        }
        let call = self.call(reader)?;
        self.intern(reader, call)
    }

    /// The call that this is inlined at.
    fn call<'a>(self, reader: &mut impl Nodes<'a>) -> Result<Option<Line>> {
        let (mut unread, mut next, mut call) = (Vec::new(), self.inlined_at, None);
        while let Some(node) = next {
            if let Some(&Known::Call(known)) = reader.parts().2.known.get(&node) {
                call = known;
                break;
            }
            // This ends a chain that comes back to itself.
            reader.parts().2.remember(node, Known::Call(None));
            let location = Self::of(reader, node)?;
            unread.push((node, location));
            next = location.inlined_at;
        }
        for (node, location) in unread.into_iter().rev() {
            call = location.intern(reader, call)?.or(call);
            reader.parts().2.remember(node, Known::Call(call));
        }
        Ok(call)
    }

    fn intern<'a>(self, reader: &mut impl Nodes<'a>, call: Option<Line>) -> Result<Option<Line>> {
        let scope = self.scope.map(|scope| entry(reader, scope)).transpose()?;
        let (module, _, lines) = reader.parts();
        let Some(file) = scope.and_then(|scope| module.debug.entries[scope].file) else { return Ok(None) };
        let own = LineData { file, line: self.line, column: self.column, scope, ..LineData::default() };
        let data = call.map_or(Some(own), |call| own.inlined(call, module.lines[call]?));
        Ok(data.map(|data| *lines.lines.entry(data).or_insert_with(|| module.lines.push(Some(data)))).or(call))
    }
}

fn file<'a>(reader: &mut impl Nodes<'a>, node: Node) -> Result<Option<u32>> {
    if let Some(&Known::File(known)) = reader.parts().2.known.get(&node) {
        return Ok(known);
    }
    let record = reader.record(node)?;
    let (module, _, lines) = reader.parts();
    let has_name = record.kind == Kind::File && matches!(record.get(Field::Name), Some(Operand::String(_)));
    let index = has_name.then(|| lines.path(module, record.string(Field::Directory), record.string(Field::Name)));
    if !lines.known.contains_key(&node) {
        lines.remember(node, Known::File(index));
    }
    Ok(index)
}
