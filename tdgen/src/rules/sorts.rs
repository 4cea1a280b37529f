//! The types at which rules are proved, and so the only ones at which they apply.

use std::ops::{BitAnd, BitOr};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Sort {
    /// That of its `ValueType`, if it has one.
    pub name: &'static str,
    pub bits: u32,
    /// For a float.
    pub exponent_bits: Option<u32>,
}

const fn int(name: &'static str, bits: u32) -> Sort {
    Sort { name, bits, exponent_bits: None }
}

const fn float(name: &'static str, bits: u32, exponent_bits: u32) -> Sort {
    Sort { name, bits, exponent_bits: Some(exponent_bits) }
}

/// `i128` stands for all that are wider than 64 bits. `other` is any remaining type, which can only be passed on.
pub(crate) const SORTS: [Sort; 12] = [
    int("i1", 1),
    int("i8", 8),
    int("i16", 16),
    int("i32", 32),
    int("i64", 64),
    int("i128", 128),
    float("f16", 16, 5),
    float("bf16", 16, 8),
    float("f32", 32, 8),
    float("f64", 64, 11),
    int("iPTR", 64),
    int("other", 32),
];

/// A set of [`SORTS`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Sorts(pub u16);

impl Sorts {
    pub const ALL: Self = Self(0xfff);
    pub const BIT: Self = Self(1);
    pub const I64: Self = Self(1 << 4);
    pub const INTEGERS: Self = Self(0x3f);
    pub const FLOATS: Self = Self(0x3c0);
    pub const POINTER: Self = Self(1 << 10);
    /// Those that a rule can compute with.
    pub const CONSTANTS: Self = Self(0x7df);

    pub fn named(name: &str) -> Self {
        Self::ALL.filter(|sort| sort.name == name)
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn iter(self) -> impl Iterator<Item = Sort> + Clone {
        (0..SORTS.len()).filter(move |index| self.0 >> index & 1 == 1).map(|index| SORTS[index])
    }

    pub fn filter(self, keep: impl Fn(Sort) -> bool) -> Self {
        Self((0..SORTS.len()).filter(|&index| keep(SORTS[index])).map(|index| 1 << index).sum::<u16>()) & self
    }

    pub fn only(self) -> Option<Sort> {
        self.iter().next().filter(|_| self.0.is_power_of_two())
    }

    /// In the words of a message.
    pub fn describe(self) -> String {
        match self {
            Self::INTEGERS => "an integer".into(),
            Self::FLOATS => "a float".into(),
            Self::POINTER => "a pointer".into(),
            _ => self.iter().map(|sort| sort.name).collect::<Vec<&str>>().join(" or "),
        }
    }
}

impl BitAnd for Sorts {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for Sorts {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}
