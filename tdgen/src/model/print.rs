//! Types, values and records as text. `!repr`, messages and `--print-records` all use this one spelling.

use std::fmt::Write as _;

use rustc_hash::FxHashMap;

use super::{Field, Id, Lineage, Model, Name, Node, Op, RecordId, SiteId, Ty, Type};
use crate::limits;

pub(crate) fn push_int(out: &mut String, int: i64) {
    match u8::try_from(int) {
        Ok(digit @ 0..10) => out.push(char::from(b'0' + digit)),
        _ => write!(out, "{int}").expect("writing to a string cannot fail"),
    }
}

/// Lines printed before. Most fields have the value that they had in the last record that set them at the same place.
#[derive(Default)]
pub(crate) struct RecentLines {
    headers: FxHashMap<Lineage, String>,
    fields: FxHashMap<SiteId, (Name, Id, String)>,
}

impl RecentLines {
    const LONGEST: usize = 2048;
}

impl Model {
    pub fn show(&self, value: Id) -> String {
        let mut out = String::new();
        self.print(&mut out, value);
        out
    }

    /// The start of a value, for a message.
    pub fn show_briefly(&self, value: Id) -> String {
        const LENGTH: usize = 160;
        let mut out = self.show(value);
        if out.len() > LENGTH {
            out.truncate(out.floor_char_boundary(LENGTH));
            out.push_str("...");
        }
        out
    }

    pub fn show_type(&self, ty: Ty) -> String {
        let mut out = String::new();
        self.print_type(&mut out, ty);
        out
    }

    /// A record's name, which need not be a string yet.
    pub fn show_name(&self, name: Id) -> String {
        self.values.text(name).map_or_else(|| self.show_briefly(name), str::to_owned)
    }

    fn print_type(&self, out: &mut String, ty: Ty) {
        let (innermost, lists) = self.types.innermost(ty);
        out.extend(std::iter::repeat_n("list<", lists));
        match &self.types[innermost] {
            Type::None | Type::List(_) => out.push('?'),
            Type::Bit => out.push_str("bit"),
            Type::Int => out.push_str("int"),
            Type::String => out.push_str("string"),
            Type::Dag => out.push_str("dag"),
            Type::Bits(width) => {
                out.push_str("bits<");
                push_int(out, (*width).into());
                out.push('>');
            }
            Type::Record(classes) if classes.len() == 1 => out.push_str(self.name(classes[0])),
            Type::Record(classes) => {
                out.push('{');
                separated(out, classes.iter(), |out, &class| out.push_str(self.name(class)));
                out.push('}');
            }
        }
        out.extend(std::iter::repeat_n('>', lists));
    }

    pub fn print(&self, out: &mut String, value: Id) {
        // Shallow values, which are nearly all, fit on any thread's stack.
        if self.values.depth(value) < 16 {
            self.print_node(out, value);
        } else {
            limits::with_stack(|| self.print_node(out, value));
        }
    }

    fn print_node(&self, out: &mut String, value: Id) {
        let values = &self.values;
        match values.node(value) {
            Node::Unset => out.push('?'),
            Node::Bit(bit) => out.push(if bit { '1' } else { '0' }),
            Node::Int(int) => push_int(out, int),
            Node::String(text) => out.extend(["\"", values.chars(text), "\""]),
            Node::Code(text) => out.extend(["[{", values.chars(text), "}]"]),
            Node::Def(record) => self.print_bare(out, self[record].name),
            Node::Variable(name) | Node::AnonymousName(name) => self.print_bare(out, name),
            Node::Type(ty) => self.print_type(out, ty),
            Node::Bits(bits) => {
                out.push_str("{ ");
                separated(out, values.items(bits).iter().rev(), |out, &bit| self.print(out, bit));
                out.push_str(" }");
            }
            Node::List(elements) => {
                out.push('[');
                separated(out, values.items(elements).iter(), |out, &element| self.print(out, element));
                out.push(']');
            }
            Node::Dag(items) => self.print_dag(out, values.items(items)),
            Node::BitOf(bits, index) => {
                self.print(out, bits);
                out.push('{');
                push_int(out, index.into());
                out.push('}');
            }
            Node::Field(record, name) => {
                self.print(out, record);
                out.push('.');
                self.print_bare(out, name);
            }
            Node::Instance(arguments) => {
                self.print_type(out, values.ty(value));
                out.push('<');
                separated(out, values.items(arguments).chunks(2), |out, pair| {
                    self.print(out, pair[0]);
                    out.push_str(": ");
                    self.print(out, pair[1]);
                });
                out.push('>');
            }
            Node::Op(op, operands) => self.print_op(out, op, values.ty(value), values.items(operands)),
        }
    }

    /// Prints a string without its quotes.
    fn print_bare(&self, out: &mut String, value: Id) {
        match self.values.text(value) {
            Some(text) => out.push_str(text),
            None => self.print(out, value),
        }
    }

    fn print_dag(&self, out: &mut String, items: &[Id]) {
        let print_pair = |out: &mut String, pair: &[Id]| {
            self.print(out, pair[0]);
            if let Some(name) = self.values.text(pair[1]) {
                out.extend([":$", name]);
            }
        };
        let (operator, arguments) = items.split_at(2);
        out.push('(');
        print_pair(out, operator);
        if !arguments.is_empty() {
            out.push(' ');
        }
        separated(out, arguments.chunks(2), print_pair);
        out.push(')');
    }

    fn print_op(&self, out: &mut String, op: Op, ty: Ty, mut operands: &[Id]) {
        if let Op::Element | Op::Slice | Op::Through = op {
            let (between, after) = if op == Op::Through { ("...", "") } else { ("[", "]") };
            self.print(out, operands[0]);
            out.push_str(between);
            self.print(out, operands[1]);
            return out.push_str(after);
        }
        out.push_str(op.spelling());
        let type_argument = match self.values.node(operands[0]) {
            Node::Type(ty) => operands.split_off_first().and(Some(ty)),
            _ => matches!(op, Op::Cast | Op::GetDagArg).then_some(ty),
        };
        if let Some(ty) = type_argument {
            out.push('<');
            self.print_type(out, ty);
            out.push('>');
        }
        out.push('(');
        for (index, &operand) in operands.iter().enumerate() {
            if index > 0 {
                out.push_str(if op == Op::Cond && index % 2 == 1 { ": " } else { ", " });
            }
            if op.bound_variables().contains(&index) {
                self.print_bare(out, self.values.variable_name(operand));
            } else {
                self.print(out, operand);
            }
        }
        out.push(')');
    }

    /// Prints what follows `class ` or `def `.
    pub fn print_record(&self, out: &mut String, id: RecordId, recent: &mut RecentLines) {
        let record = &self[id];
        self.print_bare(out, record.name);
        if !record.parameters().is_empty() {
            out.push('<');
            separated(out, record.parameters().iter(), |out, parameter| {
                let variable = parameter.variable;
                let name = self.values.variable_name(variable);
                self.print_declaration(out, self.values.ty(variable), name, parameter.default);
            });
            out.push('>');
        }
        out.push_str(" {");
        out.push_str(recent.headers.entry(record.lineage).or_insert_with(|| {
            let names: Vec<_> = self.superclasses(id).iter().map(|&class| self.name(class)).collect();
            if names.is_empty() { "\n".to_owned() } else { format!("\t// {}\n", names.join(" ")) }
        }));
        for is_loose in [true, false] {
            for field in record.fields.iter().filter(|field| self.site(field).is_loose == is_loose) {
                self.print_field(out, field, recent);
            }
        }
        out.push_str("}\n");
    }

    fn print_field(&self, out: &mut String, field: &Field, recent: &mut RecentLines) {
        let (name, value, line) = recent.fields.entry(field.site).or_default();
        if (*name, *value) == (field.name, field.value) {
            return out.push_str(line);
        }
        let (site, start) = (self.site(field), out.len());
        out.push_str(if site.is_loose { "  field " } else { "  " });
        self.print_declaration(out, site.ty, field.name, field.value);
        out.push_str(";\n");
        if out.len() - start <= RecentLines::LONGEST {
            (*name, *value) = (field.name, field.value);
            out[start..].clone_into(line);
        }
    }

    fn print_declaration(&self, out: &mut String, ty: Ty, name: Id, value: Id) {
        if self.values.is_code(value) {
            out.push_str("code");
        } else {
            self.print_type(out, ty);
        }
        out.push(' ');
        self.print_bare(out, name);
        out.push_str(" = ");
        self.print(out, value);
    }
}

fn separated<T>(out: &mut String, items: impl Iterator<Item = T>, mut print: impl FnMut(&mut String, T)) {
    for (index, item) in items.enumerate() {
        if index > 0 {
            out.push_str(", ");
        }
        print(out, item);
    }
}
