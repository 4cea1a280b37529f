//! Debug metadata as bitcode: which field of which record is where, and the records that bind variables.

use ptx_ir::Value;
use ptx_ir::debug::tag;
use ptx_ir::fault::Result;

use super::Decoder;
use super::codes::{inst, node as code};
use super::constant::Numbered;
use super::metadata::Listed;
use super::stream::Record;
use crate::debug::variables::Binding;
use crate::debug::{self, Field, Kind, Location};
use crate::metadata::{Node, Operand};

/// How a field is written.
#[derive(Clone, Copy)]
enum Form {
    Number,
    /// Doubled, with the sign in the lowest bit, and then to be extended from so many bits.
    Signed(u32),
    /// Plus one, and 0 if there is none.
    OptionalNumber,
    /// A node, a string or a constant, by its number plus one, and 0 if there is none.
    Reference,
    /// A node, by its number.
    PlainNode,
}

type Places = Vec<(usize, Field, Form)>;

/// The first field of a record has marks that tell which version of it this is.
fn layout(code: u64, fields: &[u64]) -> (Kind, Places) {
    use Field as F;
    use Form::{Number as N, Reference as R};
    let marks = fields.first().copied().unwrap_or(0);
    let has = |mark: u64| marks & mark != 0;
    let size = |mark| if has(mark) { R } else { N };
    let of_type = |mark| {
        let named = [(1, F::Tag, N), (2, F::Name, R), (3, F::File, R), (4, F::Line, N), (5, F::Scope, R)];
        [named.as_slice(), &[(6, F::Type, R), (7, F::Size, size(mark)), (9, F::Offset, size(mark)), (10, F::Flags, N)]]
            .concat()
    };
    let of_symbol =
        [(1, F::Scope, R), (2, F::Name, R), (3, F::LinkageName, R), (4, F::File, R), (5, F::Line, N), (6, F::Type, R)];
    let old_flags = [(7, F::IsLocal, N), (8, F::IsDefinition, N)];
    match code {
        code::LOCATION => (
            Kind::Other,
            vec![(1, F::Line, N), (2, F::Column, N), (3, F::Scope, Form::PlainNode), (4, F::InlinedAt, R)],
        ),
        code::SUBRANGE => (Kind::Plain(tag::SUBRANGE), vec![(1, F::Number, size(!1))]),
        code::ENUMERATOR => {
            let bits = fields.get(1).copied().filter(|_| has(4) && !has(2)).unwrap_or(64).clamp(1, 64);
            let value = (if has(4) { 3 } else { 1 }, F::Value, Form::Signed(bits as u32));
            (Kind::Plain(tag::ENUMERATOR), vec![(2, F::Name, R), value])
        }
        code::BASIC_TYPE => {
            (Kind::Tagged, vec![(1, F::Tag, N), (2, F::Name, R), (3, F::Size, size(2)), (5, F::Number, N)])
        }
        code::FILE => (Kind::File, vec![(1, F::Name, R), (2, F::Directory, R)]),
        code::DERIVED_TYPE => {
            (Kind::Tagged, [of_type(2), vec![(11, F::Value, R), (12, F::Number, Form::OptionalNumber)]].concat())
        }
        code::COMPOSITE_TYPE => {
            (Kind::Tagged, [of_type(4), vec![(11, F::Members, R), (16, F::Discriminant, R)]].concat())
        }
        code::FUNCTION_TYPE => (Kind::Plain(tag::FUNCTION_TYPE), vec![(2, F::Members, R)]),
        code::UNIT => {
            let own = [(1, F::Number, N), (2, F::File, R), (3, F::Name, R), (8, F::Emission, N)];
            (Kind::Plain(tag::UNIT), [own, [9, 10, 12, 13].map(|place| (place, F::Members, R))].concat())
        }
        code::SUBPROGRAM if has(4) => {
            (Kind::Plain(tag::FUNCTION), [&of_symbol[..], &[(9, F::FunctionFlags, N), (15, F::Members, R)]].concat())
        }
        code::SUBPROGRAM => (Kind::Plain(tag::FUNCTION), [&of_symbol[..], &old_flags, &[(18, F::Members, R)]].concat()),
        code::LEXICAL_BLOCK => (Kind::Plain(tag::BLOCK), vec![(1, F::Scope, R), (2, F::File, R), (3, F::Line, N)]),
        code::LEXICAL_BLOCK_FILE => (Kind::BlockFile, vec![(1, F::Scope, R), (2, F::File, R)]),
        code::NAMESPACE => {
            (Kind::Plain(tag::NAMESPACE), vec![(1, F::Scope, R), (if fields.len() == 3 { 2 } else { 3 }, F::Name, R)])
        }
        code::GLOBAL_VARIABLE => (Kind::Plain(tag::VARIABLE), [&of_symbol[..], &old_flags].concat()),
        code::LOCAL_VARIABLE => (
            Kind::Plain(tag::VARIABLE),
            vec![
                (1, F::Scope, R),
                (2, F::Name, R),
                (3, F::File, R),
                (4, F::Line, N),
                (5, F::Type, R),
                (6, F::Number, N),
            ],
        ),
        code::EXPRESSION => (Kind::Expression, (1..fields.len()).map(|place| (place, F::Operation, N)).collect()),
        code::IMPORT => (
            Kind::Tagged,
            vec![(1, F::Tag, N), (2, F::Scope, R), (3, F::Type, R), (4, F::Line, N), (5, F::Name, R), (6, F::File, R)],
        ),
        code::GLOBAL_EXPRESSION => (Kind::Global, vec![(1, F::Variable, R), (2, F::Expression, R)]),
        _ => (Kind::Other, Vec::new()),
    }
}

impl<'a> Decoder<'_, 'a> {
    pub(super) fn debug_record(&mut self, node: Node) -> Result<debug::Record<'a>> {
        let Some(&Listed::Debug(kept)) = self.tables.nodes.get(node as usize) else { return Ok(Default::default()) };
        let (kind, places) = layout(kept.code, kept.fields(&self.tables.pool));
        let mut fields = Vec::with_capacity(places.len());
        for (place, field, form) in places {
            let Some(&bits) = kept.fields(&self.tables.pool).get(place) else { continue };
            let operand = match form {
                Form::Number => Operand::Int(bits),
                Form::Signed(width) => {
                    let number = if bits & 1 == 0 { bits >> 1 } else { (bits >> 1).wrapping_neg() };
                    Operand::Int(((number as i64) << (64 - width) >> (64 - width)) as u64)
                }
                Form::OptionalNumber => bits.checked_sub(1).map_or(Operand::Other, Operand::Int),
                Form::Reference => self.node_operand(bits)?,
                Form::PlainNode => Operand::Node(bits as Node),
            };
            fields.push((field, operand));
        }
        Ok(debug::Record { kind, fields })
    }

    /// The line of the last instruction. If that was a call of `llvm.dbg.*`, this completes it.
    pub(super) fn locate(&mut self, record: &mut Record) -> Result<()> {
        if !self.tables.lines.wanted {
            return Ok(());
        }
        if record.code == inst::LOCATION {
            let [line, column, scope, inlined_at] = record.take()?;
            let node = |field: u64| (field as Node).checked_sub(1);
            let location =
                Location { line: line as u32, column: column as u32, scope: node(scope), inlined_at: node(inlined_at) };
            self.locals.location = Some((location, location.line(self)?));
        }
        let Some((location, line)) = self.locals.location else { return Ok(()) };
        self.builder.set_line(line);
        self.locals.binding.take().map_or(Ok(()), |binding| binding.apply(self, location))
    }

    /// A record that follows the instruction before which it holds.
    pub(super) fn binding(&mut self, record: &mut Record) -> Result<()> {
        if !self.tables.lines.has_variables || record.code == inst::DEBUG_LABEL {
            return Ok(());
        }
        let [location, variable, expression, value] = record.take()?;
        let value = match record.code {
            inst::DEBUG_SIMPLE_VALUE => self.defined(self.absolute(value))?,
            _ => self.wrapped_value(value as Node)?,
        };
        let is_address = record.code == inst::DEBUG_DECLARE;
        let location = Location::of(self, location as Node)?;
        Binding { is_address, value, variable: variable as Node, expression: expression as Node }.apply(self, location)
    }

    /// Notes a call of `llvm.dbg.declare` or `llvm.dbg.value`, whose callee and arguments are `operands`.
    pub(super) fn note_binding(&mut self, operands: &[u64]) -> Result<()> {
        let &[callee, value, variable, expression, ..] = operands else { return Ok(()) };
        let Some(&Numbered::Symbol(symbol)) = self.tables.values.get(self.absolute(callee) as usize) else {
            return Ok(());
        };
        let is_address = match &*self.module.symbols[symbol].name {
            b"llvm.dbg.declare" => true,
            b"llvm.dbg.value" | b"llvm.dbg.assign" => false,
            _ => return Ok(()),
        };
        let [value, variable, expression] = [value, variable, expression].map(|distance| self.absolute(distance));
        self.locals.binding = Some(Binding { is_address, value: self.wrapped_value(value)?, variable, expression });
        Ok(())
    }

    fn wrapped_value(&mut self, node: Node) -> Result<Option<Value>> {
        match self.tables.nodes.get(node as usize) {
            Some(&Listed::Value(number)) => self.defined(number as u32),
            _ => Ok(None),
        }
    }
}
