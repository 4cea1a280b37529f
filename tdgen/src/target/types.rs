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
    pub spelling: &'a str,
}

impl ValueType<'_> {
    /// The spelling of a lane and the number of lanes, which is 0 for a scalar. `None` if it names no type of an IR.
    pub fn lanes(&self) -> Option<(&str, u32)> {
        let (lanes, lane) = match self.spelling.strip_prefix('v') {
            Some(rest) => rest.split_at(rest.find(|c: char| !c.is_ascii_digit())?),
            None => ("0", self.spelling),
        };
        let lane_bits: u32 = match lane {
            "f16" | "bf16" => 16,
            "f32" => 32,
            "f64" => 64,
            _ => lane.strip_prefix('i')?.parse().ok()?,
        };
        let lanes: u32 = lanes.parse().ok()?;
        (lane_bits.checked_mul(lanes.max(1)) == Some(self.size) && self.size > 0).then_some((lane, lanes))
    }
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
        let stands_for_others = |record: &Record| record.name() == "iPTR" || record.is_a("AnyVectorOf");
        for record in records.derived_from("ValueType").filter(|record| !stands_for_others(record)) {
            let (size, spelling) = (record.get("Size")?, record.get("Spelling")?);
            match types.list.iter().find(|known| known.spelling == spelling) {
                Some(known) if known.size == size => continue,
                Some(known) => {
                    let (name, other) = (record.name(), known.record.name());
                    return Err(record.error(format!("`{name}` and `{other}` are both {spelling}, and differ in size")));
                }
                None => {}
            }
            if types.list.len() == 64 {
                return Err(record.error("a target has at most 64 value types"));
            }
            let this = TypeSet::of(types.list.len());
            types.all = types.all | this;
            types.integers = types.integers | if record.get("IsInteger")? { this } else { none };
            types.floats = types.floats | if record.get("IsFP")? { this } else { none };
            types.list.push(ValueType { record, size, spelling });
        }
        Ok(types)
    }

    /// What one `ValueType` record stands for.
    pub fn one(&self, record: Record<'a>) -> TypeSet {
        let record = self.pointer.filter(|_| record.name() == "iPTR").unwrap_or(record);
        if record.is_a("AnyVectorOf") {
            let size = record.get("Size").ok();
            return self.filter(|ty| Some(ty.size) == size && ty.lanes().is_some_and(|(_, lanes)| lanes > 0));
        }
        let spelling = record.get("Spelling").ok();
        self.filter(|ty| Some(ty.spelling) == spelling)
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
            _ => set.iter().map(|index| self.list[index].spelling).collect::<Vec<&str>>().join(" or "),
        }
    }
}
