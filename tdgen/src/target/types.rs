//! Value types, and sets of them as bit masks.

use std::ops::{BitAnd, BitOr};

use super::Result;
use crate::{Record, Records};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct TypeSet(pub u64);

impl TypeSet {
    pub fn of(index: usize) -> Self {
        Self(1 << index)
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn contains(self, other: Self) -> bool {
        self & other == other
    }

    pub fn iter(self) -> impl Iterator<Item = usize> {
        (0..64 - self.0.leading_zeros() as usize).filter(move |index| self.0 >> index & 1 == 1)
    }
}

impl BitAnd for TypeSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for TypeSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

pub(crate) struct ValueType<'a> {
    pub record: Record<'a>,
    pub size: u32,
}

pub(crate) struct Types<'a> {
    pub list: Vec<ValueType<'a>>,
    pub all: TypeSet,
    pub integers: TypeSet,
    pub floats: TypeSet,
    pointer: Option<Record<'a>>,
}

impl<'a> Types<'a> {
    pub fn new(records: &'a Records) -> Result<Self> {
        let pointer = match records.derived_from("Target").next() {
            Some(target) => Some(target.get("PointerType")?),
            None => records.def("i64"),
        };
        let none = TypeSet::default();
        let mut types = Self { list: Vec::new(), all: none, integers: none, floats: none, pointer };
        for record in records.derived_from("ValueType").filter(|record| record.name() != "iPTR") {
            if types.list.len() == 64 {
                return Err(record.error("a target has at most 64 value types"));
            }
            let this = TypeSet::of(types.list.len());
            types.all = types.all | this;
            types.integers = types.integers | if record.get("IsInteger")? { this } else { none };
            types.floats = types.floats | if record.get("IsFP")? { this } else { none };
            types.list.push(ValueType { record, size: record.get("Size")? });
        }
        Ok(types)
    }

    /// The set of one `ValueType` record.
    pub fn one(&self, record: Record<'a>) -> TypeSet {
        let record = self.pointer.filter(|_| record.name() == "iPTR").unwrap_or(record);
        self.filter(|ty| ty.record == record)
    }

    /// The types that a field lists.
    pub fn listed(&self, record: Record<'a>, field: &str) -> Result<TypeSet> {
        let list: Vec<Record> = record.get(field)?;
        Ok(list.into_iter().fold(TypeSet::default(), |set, ty| set | self.one(ty)))
    }

    pub fn filter(&self, keep: impl Fn(&ValueType<'a>) -> bool) -> TypeSet {
        let kept = self.list.iter().enumerate().filter(|(_, ty)| keep(ty));
        kept.fold(TypeSet::default(), |set, (index, _)| set | TypeSet::of(index))
    }

    /// The set in the words of a message.
    pub fn describe(&self, set: TypeSet) -> String {
        match set {
            _ if set == self.all => "any type".into(),
            _ if set == self.integers => "an integer".into(),
            _ if set == self.floats => "a float".into(),
            _ => set.iter().map(|index| self.list[index].record.name()).collect::<Vec<&str>>().join(" or "),
        }
    }
}
