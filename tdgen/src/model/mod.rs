//! What evaluation builds and [`Records`](crate::Records) shows: types, values and records, all named by `u32` ids.

mod op;
mod print;
mod types;
mod values;

use rustc_hash::FxHashMap;

pub(crate) use op::Op;
pub(crate) use print::{RecentLines, push_int};
pub(crate) use types::{Lineage, Ty, Type, Types};
pub(crate) use values::{Id, Mentions, Name, Node, Run, Values};

use crate::diagnostic::Diagnostic;
use crate::source::Span;

/// Everything that one load has defined.
#[derive(Default)]
pub(crate) struct Model {
    pub types: Types,
    pub values: Values,
    pub classes: FxHashMap<Name, RecordId>,
    pub defs: FxHashMap<Name, RecordId>,
    /// The defs in order of definition.
    pub def_order: Vec<RecordId>,
    records: Vec<RecordData>,
    sites: Vec<Site>,
    site_ids: FxHashMap<Site, SiteId>,
    origins: Vec<OriginLink>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct RecordId(u32);

/// A class, the head of a multiclass, a def, or a def that still waits for the variables around it.
#[derive(Clone, Default)]
pub(crate) struct RecordData {
    /// A string, once the record is finished.
    pub name: Id,
    pub origin: Origin,
    pub lineage: Lineage,
    pub is_anonymous: bool,
    pub fields: Vec<Field>,
    pub checks: Vec<Check>,
    /// Classes and multiclasses have one.
    pub signature: Option<Box<Signature>>,
}

impl RecordData {
    pub fn field(&self, name: Name) -> Option<&Field> {
        self.fields.iter().find(|field| field.name == name)
    }

    pub fn parameters(&self) -> &[Parameter] {
        self.signature.as_ref().map_or(&[], |signature| &signature.parameters)
    }
}

#[derive(Clone)]
pub(crate) struct Signature {
    pub parameters: Vec<Parameter>,
    /// The variable that `NAME` stands for.
    pub name_variable: Id,
}

#[derive(Clone, Copy)]
pub(crate) struct Parameter {
    /// As written; the variable's name has the class's in front.
    pub name: Name,
    pub variable: Id,
    pub default: Id,
    pub span: Span,
    pub is_used: bool,
}

/// Fields are most of a large description's memory, so whatever many of them share is in a [`Site`].
#[derive(Clone, Copy)]
pub(crate) struct Field {
    pub name: Name,
    pub value: Id,
    pub site: SiteId,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct SiteId(u32);

/// How a field was declared, and where it was last set.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Site {
    pub ty: Ty,
    pub span: Span,
    /// The name in its first declaration.
    pub declared: Span,
    /// Declared with `field`, so it may stay unresolved.
    pub is_loose: bool,
}

/// An `assert`, or without a condition a `dump`.
#[derive(Clone, Copy)]
pub(crate) struct Check {
    pub span: Span,
    pub condition: Option<Id>,
    pub message: Id,
}

/// Where a record comes from: its `def`, and the `defm`s that expanded it.
#[derive(Clone, Copy, Default)]
pub(crate) struct Origin(u32);

#[derive(Clone, Copy)]
pub(crate) struct OriginLink {
    pub span: Span,
    /// Whether JSON lists it. llvm-tblgen forgets a `defm` that reaches the `def` through a pending loop.
    #[cfg_attr(not(feature = "json"), expect(dead_code))]
    pub is_listed: bool,
    pub inner: Option<Origin>,
}

impl Model {
    pub fn add_record(&mut self, record: RecordData) -> RecordId {
        self.records.push(record);
        RecordId(self.records.len() as u32 - 1)
    }

    /// Removes a record that nothing refers to.
    pub fn take_record(&mut self, id: RecordId) -> RecordData {
        let record = std::mem::take(&mut self[id]);
        self.records.truncate(self.records.len() - usize::from(id.0 as usize + 1 == self.records.len()));
        record
    }

    pub fn site(&self, field: &Field) -> Site {
        self.sites[field.site.0 as usize]
    }

    pub fn add_site(&mut self, site: Site) -> SiteId {
        *self.site_ids.entry(site).or_insert_with(|| {
            self.sites.push(site);
            SiteId(self.sites.len() as u32 - 1)
        })
    }

    pub fn add_origin(&mut self, link: OriginLink) -> Origin {
        self.origins.push(link);
        Origin(self.origins.len() as u32 - 1)
    }

    /// The `def`, then each `defm` outwards.
    pub fn origin_chain(&self, origin: Origin) -> Vec<OriginLink> {
        let link = |origin: Origin| self.origins[origin.0 as usize];
        let mut chain: Vec<_> = std::iter::successors(Some(link(origin)), |outer| outer.inner.map(link)).collect();
        chain.reverse();
        chain
    }

    /// Where the `def` or `class` is.
    pub fn span(&self, record: &RecordData) -> Span {
        self.origin_chain(record.origin)[0].span
    }

    /// Adds the `def` of `record` and the `defm`s around it to an error.
    pub fn trace(&self, error: Diagnostic, record: &RecordData) -> Diagnostic {
        let doing = match self.values.text(record.name) {
            Some(name) if !record.is_anonymous => format!("in the definition of `{name}`"),
            _ => "in this definition".to_owned(),
        };
        let defms = self.origin_chain(record.origin).into_iter().skip(1);
        defms.fold(error.during(self.span(record), doing), |error, defm| error.during(defm.span, "in this `defm`"))
    }

    /// The name of a class or finished def.
    pub fn name(&self, record: RecordId) -> &str {
        self.values.text(self[record].name).unwrap_or_default()
    }

    /// With one entry for each path to a class, ancestors before their heirs.
    pub fn superclasses(&self, record: RecordId) -> &[RecordId] {
        self.types.superclasses(self[record].lineage)
    }

    /// Roughly how many bytes are in use, not counting the records' fields.
    pub fn memory(&self) -> usize {
        self.values.memory() + self.types.memory() + size_of_val(&self.records[..]) + size_of_val(&self.origins[..])
    }
}

impl std::ops::Index<RecordId> for Model {
    type Output = RecordData;

    fn index(&self, id: RecordId) -> &RecordData {
        &self.records[id.0 as usize]
    }
}

impl std::ops::IndexMut<RecordId> for Model {
    fn index_mut(&mut self, id: RecordId) -> &mut RecordData {
        &mut self.records[id.0 as usize]
    }
}
