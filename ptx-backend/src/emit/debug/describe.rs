//! The DWARF of what does not depend on code: types, namespaces, declarations and the module's variables.
//!
//! An entry is described when something first refers to it. All the input's compile units become one.

use ptx_ir::debug::{Entry, EntryData, tag};
use ptx_ir::{Module, Space, Symbol};
use rustc_hash::FxHashMap;

use super::Body;
use super::dwarf::{Attribute, Die, Stream, Tree, Value};
use crate::emit::names::Names;

pub(super) const ADDRESS: u8 = 0x03;
pub(super) const PLUS: u8 = 0x23;
const LOAD: u8 = 0x06;
const CONSTANT: u8 = 0x10;
const DUPLICATE: u8 = 0x12;
const SUBTRACT: u8 = 0x1c;
const ADD: u8 = 0x22;

/// NVIDIA's numbers for the state spaces.
pub(super) fn address_class(space: Space) -> u8 {
    match space {
        Space::CONST => 4,
        Space::GLOBAL => 5,
        Space::LOCAL => 6,
        Space::SHARED => 8,
        _ => 12,
    }
}

pub(super) struct Describer<'d> {
    pub module: &'d Module,
    names: &'d Names<'d>,
    pub tree: Tree,
    dies: FxHashMap<Entry, Die>,
    /// What has a place in the tree, and no attributes yet.
    pending: Vec<(Entry, Die)>,
    /// The symbol of each variable that is in the output.
    symbols: FxHashMap<Entry, Symbol>,
    /// The static variables of each function.
    pub statics: FxHashMap<Entry, Vec<Entry>>,
}

pub(super) fn module(module: &Module, names: &Names, is_written: &dyn Fn(Symbol) -> bool, bodies: &[Body]) -> Tree {
    let written = module.symbols.keys().filter(|&symbol| is_written(symbol));
    let symbols = written.filter_map(|symbol| Some((module.variable(symbol)?.described_by?, symbol))).collect();
    let (dies, pending, statics) = Default::default();
    let mut describer = Describer { module, names, tree: Tree::new(), dies, pending, symbols, statics };
    describer.units();
    bodies.iter().for_each(|body| describer.body(body));
    while let Some((entry, die)) = describer.pending.pop() {
        describer.describe(entry, die);
    }
    describer.tree
}

fn text(text: &[u8]) -> Option<Value> {
    (!text.is_empty()).then(|| Value::Text(text.into()))
}

fn is_aggregate(tag: u16) -> bool {
    matches!(tag, tag::STRUCTURE | tag::CLASS | tag::UNION)
}

impl<'d> Describer<'d> {
    pub fn data(&self, entry: Entry) -> &'d EntryData {
        &self.module.debug.entries[entry]
    }

    fn units(&mut self) {
        let (module, first) = (self.module, self.data(self.module.debug.units[0]));
        self.tree.set(Tree::UNIT, Attribute::Producer, text(&first.name));
        self.tree.set(Tree::UNIT, Attribute::Language, first.number.map(Value::Unsigned));
        self.tree.set(
            Tree::UNIT,
            Attribute::Name,
            first.file.and_then(|it| text(module.files[it as usize].as_bytes())),
        );
        self.tree.set(Tree::UNIT, Attribute::LineTable, Value::LineTable);
        for &member in module.debug.units.iter().flat_map(|&unit| &module.debug.entries[unit].members).flatten() {
            match module.debug.function_of(member).filter(|_| self.data(member).tag == tag::VARIABLE) {
                Some(function) => self.statics.entry(function).or_default().push(member),
                None => _ = self.refer(member),
            }
        }
    }

    /// `None` for what cannot be described.
    pub fn refer(&mut self, entry: Entry) -> Option<Die> {
        // DWARF 2 lacks these two qualifiers.
        let mut unqualified = std::iter::successors(Some(entry), |&entry| self.data(entry).ty).take(3);
        let entry = unqualified.find(|&entry| !matches!(self.data(entry).tag, tag::RESTRICT | tag::ATOMIC))?;
        let tag = self.data(entry).tag;
        if matches!(tag, 0 | tag::UNIT | tag::BLOCK) {
            return None;
        }
        if let Some(&known) = self.dies.get(&entry) {
            return Some(known);
        }
        let parent = self.parent(entry);
        let die = self.tree.add(parent, tag);
        self.dies.insert(entry, die);
        self.pending.push((entry, die));
        Some(die)
    }

    /// The namespace or the type that holds an entry. A type that is local to a function goes to the unit.
    pub fn parent(&mut self, entry: Entry) -> Die {
        let data = self.data(entry);
        // The type has the declaration of a method already.
        let is_definition = data.tag == tag::FUNCTION && !data.is_declaration;
        let holds = |tag| tag == tag::NAMESPACE || is_aggregate(tag) && !is_definition;
        let scope = data.scope.filter(|&scope| holds(self.data(scope).tag) && self.module.debug.is_rooted(scope));
        scope.and_then(|scope| self.refer(scope)).unwrap_or(Tree::UNIT)
    }

    fn set_reference(&mut self, die: Die, attribute: Attribute, target: Option<Entry>) {
        let target = target.and_then(|target| self.refer(target));
        self.tree.set(die, attribute, target.map(Value::Reference));
    }

    /// The names, the place in the source and the type.
    pub fn identify(&mut self, entry: Entry, die: Die) {
        let data = self.data(entry);
        let mut names = [(Attribute::Name, &data.name), (Attribute::LinkageName, &data.linkage_name)];
        // ptxas 12.9 and 13.5 can crash on a function whose linkage name comes second.
        if data.tag == tag::FUNCTION {
            names.reverse();
        }
        names.into_iter().for_each(|(attribute, name)| self.tree.set(die, attribute, text(name)));
        if let Some(file) = data.file.filter(|_| data.line != 0) {
            self.tree.set(die, Attribute::File, Value::Unsigned(u64::from(file) + 1));
            self.tree.set(die, Attribute::Line, Value::Unsigned(data.line.into()));
        }
        self.tree.set(die, Attribute::Declaration, data.is_declaration.then_some(Value::Flag));
        match data.tag {
            tag::FUNCTION => {
                self.tree.set(die, Attribute::External, (!data.is_local_to_unit).then_some(Value::Flag));
                self.set_reference(die, Attribute::Type, data.ty.and_then(|ty| *self.data(ty).members.first()?));
            }
            tag::FUNCTION_TYPE => self.set_reference(die, Attribute::Type, data.members.first().copied().flatten()),
            tag::IMPORTED_DECLARATION | tag::IMPORTED_MODULE => self.set_reference(die, Attribute::Import, data.ty),
            _ => self.set_reference(die, Attribute::Type, data.ty),
        }
    }

    pub fn describe(&mut self, entry: Entry, die: Die) {
        self.identify(entry, die);
        let data = self.data(entry);
        let size = Value::Unsigned(data.size_in_bits / 8);
        match data.tag {
            tag::BASE_TYPE => {
                self.tree.set(die, Attribute::Encoding, data.number.map(Value::Unsigned));
                self.tree.set(die, Attribute::ByteSize, size);
            }
            tag::POINTER | tag::REFERENCE | tag::RVALUE_REFERENCE => {
                self.tree.set(die, Attribute::AddressClass, data.number.map(Value::Unsigned));
            }
            tag::STRUCTURE | tag::CLASS | tag::UNION | tag::ENUMERATION | tag::ARRAY => {
                self.tree.set(
                    die,
                    Attribute::ByteSize,
                    (!data.is_declaration && data.tag != tag::ARRAY).then_some(size),
                );
                data.members.iter().flatten().for_each(|&member| self.member(member, entry, die));
            }
            tag::MEMBER_POINTER => self.set_reference(die, Attribute::Class, data.class),
            tag::FUNCTION_TYPE => self.parameter_types(entry, die),
            tag::FUNCTION if data.is_declaration => data.ty.into_iter().for_each(|ty| self.parameter_types(ty, die)),
            // A body has an entry of its own. This one is what inlined calls refer to.
            tag::FUNCTION => self.tree.set(die, Attribute::Inline, Value::Unsigned(1)),
            tag::VARIABLE => self.static_variable(entry, die),
            _ => {}
        }
    }

    fn parameter_types(&mut self, function_type: Entry, parent: Die) {
        for &ty in self.data(function_type).members.iter().skip(1) {
            let die = self.tree.add(parent, if ty.is_some() { tag::PARAMETER } else { tag::MORE_PARAMETERS });
            self.set_reference(die, Attribute::Type, ty);
        }
    }

    fn static_variable(&mut self, entry: Entry, die: Die) {
        let data = self.data(entry);
        self.tree.set(die, Attribute::External, (!data.is_local_to_unit).then_some(Value::Flag));
        self.tree.set(die, Attribute::ConstantValue, self.constant(data.value, data.ty));
        if let Some(&symbol) = self.symbols.get(&entry).filter(|_| data.value.is_none()) {
            let mut location = Stream::default();
            location.bytes(&[ADDRESS]).name(8, self.names.of(symbol));
            self.locate(die, self.module.symbols[symbol].space, location);
        }
    }

    /// Signed or not, as its type is. Only 64 bits have been read, so a wider number is left out.
    fn constant(&self, value: Option<i64>, ty: Option<Entry>) -> Option<Value> {
        /// `unsigned` and `unsigned_char`.
        const UNSIGNED_ENCODINGS: [u64; 2] = [7, 8];
        const MAX_ALIASES: usize = 16;
        let types = std::iter::successors(ty, |&it| self.data(it).ty).take(MAX_ALIASES).map(|it| self.data(it));
        match types.take_while(|it| it.tag != tag::POINTER).find(|it| it.tag == tag::BASE_TYPE) {
            Some(base) if base.size_in_bits > 64 => None,
            Some(base) if base.number.is_some_and(|it| UNSIGNED_ENCODINGS.contains(&it)) => {
                value.map(|it| Value::Unsigned(it as u64))
            }
            _ => value.map(Value::Signed),
        }
    }

    pub fn locate(&mut self, die: Die, space: Space, location: Stream) {
        self.tree.set(die, Attribute::AddressClass, Value::Unsigned(address_class(space).into()));
        self.tree.set(die, Attribute::Location, Value::Expression(location));
    }

    /// Types may share the node of a member, so each gets an entry of its own.
    fn member(&mut self, entry: Entry, owner: Entry, parent: Die) {
        let data = self.data(entry);
        match data.tag {
            tag::MEMBER | tag::INHERITANCE => _ = self.field(entry, parent),
            tag::ENUMERATOR => {
                let die = self.tree.add(parent, data.tag);
                self.identify(entry, die);
                self.tree.set(die, Attribute::ConstantValue, self.constant(data.value, Some(owner)));
            }
            tag::SUBRANGE => {
                let die = self.tree.add(parent, data.tag);
                self.tree.set(die, Attribute::Count, data.number.filter(|&it| it as i64 >= 0).map(Value::Unsigned));
            }
            tag::VARIANT_PART => {
                let part = self.tree.add(parent, data.tag);
                let discriminant = data.discriminant.map(|member| self.field(member, part));
                self.tree.set(part, Attribute::Discriminant, discriminant.map(Value::Reference));
                for &member in data.members.iter().flatten() {
                    let variant = self.tree.add(part, tag::VARIANT);
                    let value = self.data(member).value.map(|value| Value::Unsigned(value as u64));
                    self.tree.set(variant, Attribute::DiscriminantValue, value);
                    self.field(member, variant);
                }
            }
            _ => _ = self.refer(entry),
        }
    }

    fn field(&mut self, entry: Entry, parent: Die) -> Die {
        let data = self.data(entry);
        let die = self.tree.add(parent, if data.tag == tag::INHERITANCE { data.tag } else { tag::MEMBER });
        self.identify(entry, die);
        if data.is_bit_field {
            // DWARF 2 counts from the top of a unit of storage. Ours is the bytes that the field touches.
            let end = (data.offset_in_bits % 8).saturating_add(data.size_in_bits);
            self.tree.set(die, Attribute::ByteSize, Value::Unsigned(end.div_ceil(8)));
            self.tree.set(die, Attribute::BitSize, Value::Unsigned(data.size_in_bits));
            self.tree.set(die, Attribute::BitOffset, Value::Unsigned(end.wrapping_neg() % 8));
        }
        if !data.is_declaration {
            let mut location = Stream::default();
            if data.is_virtual {
                location
                    .bytes(&[DUPLICATE, LOAD, CONSTANT])
                    .unsigned(data.offset_in_bits)
                    .bytes(&[SUBTRACT, LOAD, ADD]);
                self.tree.set(die, Attribute::Virtuality, Value::Unsigned(1));
            } else {
                location.bytes(&[PLUS]).unsigned(data.offset_in_bits / 8);
            }
            self.tree.set(die, Attribute::MemberLocation, Value::Expression(location));
        }
        die
    }
}
