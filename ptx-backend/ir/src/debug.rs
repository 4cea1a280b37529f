//! What the front end says of its source: lines, the scopes that they are in, and for a debugger, variables and types.

use crate::{Slot, Table, Value, entity};

entity!(
    /// A place in the front end's source, for `.loc`.
    Line
);
entity!(
    /// A scope, a variable, a type or a part of one.
    Entry
);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct LineData {
    /// An index into [`Module::files`](crate::Module::files).
    pub file: u32,
    pub line: u32,
    pub column: u32,
    /// A function or a block of one.
    pub scope: Option<Entry>,
    /// The call through which that function was inlined, and how many calls there are in that chain.
    pub inlined_at: Option<Line>,
    pub depth: u8,
}

impl LineData {
    /// Deeper code is taken to be at its call, which keeps the tables in proportion to the code.
    pub const MAX_DEPTH: u8 = 64;

    /// This place, as inlined at `call`. `None` if that is too deep.
    pub fn inlined(self, call: Line, call_data: Self) -> Option<Self> {
        let depth = call_data.depth + 1;
        (depth <= Self::MAX_DEPTH).then_some(Self { inlined_at: Some(call), depth, ..self })
    }
}

/// DWARF's numbers for the kinds of entry.
pub mod tag {
    pub const ARRAY: u16 = 0x01;
    pub const CLASS: u16 = 0x02;
    pub const ENUMERATION: u16 = 0x04;
    pub const PARAMETER: u16 = 0x05;
    pub const IMPORTED_DECLARATION: u16 = 0x08;
    pub const BLOCK: u16 = 0x0b;
    pub const MEMBER: u16 = 0x0d;
    pub const POINTER: u16 = 0x0f;
    pub const REFERENCE: u16 = 0x10;
    pub const UNIT: u16 = 0x11;
    pub const STRUCTURE: u16 = 0x13;
    pub const FUNCTION_TYPE: u16 = 0x15;
    pub const TYPEDEF: u16 = 0x16;
    pub const UNION: u16 = 0x17;
    pub const MORE_PARAMETERS: u16 = 0x18;
    pub const VARIANT: u16 = 0x19;
    pub const INHERITANCE: u16 = 0x1c;
    pub const INLINED_CALL: u16 = 0x1d;
    pub const MEMBER_POINTER: u16 = 0x1f;
    pub const SUBRANGE: u16 = 0x21;
    pub const BASE_TYPE: u16 = 0x24;
    pub const CONST: u16 = 0x26;
    pub const ENUMERATOR: u16 = 0x28;
    pub const FUNCTION: u16 = 0x2e;
    pub const VARIANT_PART: u16 = 0x33;
    pub const VARIABLE: u16 = 0x34;
    pub const VOLATILE: u16 = 0x35;
    pub const RESTRICT: u16 = 0x37;
    pub const NAMESPACE: u16 = 0x39;
    pub const IMPORTED_MODULE: u16 = 0x3a;
    pub const UNSPECIFIED_TYPE: u16 = 0x3b;
    pub const RVALUE_REFERENCE: u16 = 0x42;
    pub const ATOMIC: u16 = 0x47;
}

/// Entries may refer to each other in circles, and in a damaged input in any way at all.
#[derive(Clone, Debug, Default)]
pub struct EntryData {
    /// 0 for a kind that is not described.
    pub tag: u16,
    pub name: Box<[u8]>,
    pub linkage_name: Box<[u8]>,
    pub file: Option<u32>,
    pub line: u32,
    pub scope: Option<Entry>,
    /// Its type, the type that it is made from, or what it imports.
    pub ty: Option<Entry>,
    pub size_in_bits: u64,
    pub offset_in_bits: u64,
    /// A language, an encoding, a parameter's number from 1, a pointer's address class, or a length.
    pub number: Option<u64>,
    /// Of an enumerator, of a constant, or of the discriminant of a variant.
    pub value: Option<i64>,
    /// The member that tells which variant holds.
    pub discriminant: Option<Entry>,
    /// The class of a pointer to a member.
    pub class: Option<Entry>,
    pub is_declaration: bool,
    pub is_local_to_unit: bool,
    pub is_bit_field: bool,
    /// A virtual base, whose `offset_in_bits` says how many bytes before the virtual table its offset is kept.
    pub is_virtual: bool,
    /// Of a function's type, the result and the parameters, where `None` is `void` or `...`.
    pub members: Vec<Option<Entry>>,
}

#[derive(Clone, Debug, Default)]
pub struct DebugInfo {
    /// Whether a reader should keep more than the scopes of lines.
    pub wants_variables: bool,
    pub entries: Table<Entry, EntryData>,
    /// The compile units whose variables were kept.
    pub units: Vec<Entry>,
}

impl DebugInfo {
    /// More than any real program nests its scopes. It ends a walk in a circle.
    const MAX_SCOPES: usize = 256;

    /// An entry, and the scopes around it.
    pub fn outwards(&self, entry: Entry) -> impl Iterator<Item = Entry> {
        std::iter::successors(Some(entry), |&entry| self.entries[entry].scope).take(Self::MAX_SCOPES)
    }

    /// Whether the scopes around an entry come to an end.
    pub fn is_rooted(&self, entry: Entry) -> bool {
        self.outwards(entry).count() < Self::MAX_SCOPES
    }

    /// The function that a scope is, or is in.
    pub fn function_of(&self, scope: Entry) -> Option<Entry> {
        self.outwards(scope).find(|&entry| self.entries[entry].tag == tag::FUNCTION)
    }
}

/// A variable or a parameter of the source.
#[derive(Clone, Copy, Debug)]
pub struct SourceVariable {
    pub entry: Entry,
    /// The call through which its function was inlined.
    pub inlined_at: Option<Line>,
    pub home: Home,
    /// If its home holds a generic pointer rather than the variable: how far from there the variable is.
    pub indirect_offset: Option<u64>,
}

#[derive(Clone, Copy, Debug)]
pub enum Home {
    Unknown,
    /// The address of a slot, as a constant of the function, so that it follows when slots are moved.
    Address(Value),
    /// The same, once the body is gone.
    Slot(Slot, i64),
}
