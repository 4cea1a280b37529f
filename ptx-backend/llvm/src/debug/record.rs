//! A node such as `!DISubprogram(...)`, the same from text and from bitcode.

use crate::metadata::{Node, Operand};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Kind {
    /// Its kind is in the field `Tag`.
    Tagged,
    /// It makes an entry with this tag.
    Plain(u16),
    File,
    /// A block that only changes the file.
    BlockFile,
    /// A variable of the module, with an expression.
    Global,
    /// Each of its fields is an `Operation`, or an operand of one.
    Expression,
    #[default]
    Other,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Field {
    Tag,
    Name,
    LinkageName,
    Directory,
    File,
    Line,
    Column,
    Scope,
    InlinedAt,
    Type,
    Size,
    Offset,
    Flags,
    FunctionFlags,
    IsLocal,
    IsDefinition,
    /// As [`EntryData::number`](ptx_ir::debug::EntryData::number).
    Number,
    Value,
    Discriminant,
    /// A tuple of members. A node may have several.
    Members,
    Emission,
    Variable,
    Expression,
    Operation,
}

#[derive(Default)]
pub(crate) struct Record<'a> {
    pub kind: Kind,
    pub fields: Vec<(Field, Operand<'a>)>,
}

impl<'a> Record<'a> {
    pub fn all(&self, field: Field) -> impl Iterator<Item = &Operand<'a>> {
        self.fields.iter().filter(move |it| it.0 == field).map(|it| &it.1)
    }

    pub fn get(&self, field: Field) -> Option<&Operand<'a>> {
        self.all(field).next()
    }

    pub fn number(&self, field: Field) -> Option<u64> {
        self.get(field)?.number()
    }

    pub fn node(&self, field: Field) -> Option<Node> {
        self.get(field)?.node()
    }

    pub fn string(&self, field: Field) -> &[u8] {
        if let Some(Operand::String(text)) = self.get(field) { text } else { b"" }
    }
}
