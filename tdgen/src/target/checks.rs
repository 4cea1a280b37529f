//! The tests into which a pattern is taken apart, and what one of them says about another.

use super::{Operation, TypeSet};

/// An operand of a matched operation. Node 0 is the root, and the rest are numbered by
/// [`Target::folds`](super::Target::folds), so a place means the same in every rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Place {
    pub node: usize,
    pub operand: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Range {
    pub least: i64,
    pub greatest: i64,
    pub step: i64,
}

impl Range {
    pub const ANY: Self = Self { least: i64::MIN, greatest: i64::MAX, step: 1 };

    pub fn only(value: i64) -> Self {
        Self { least: value, greatest: value, step: 1 }
    }

    pub fn contains(self, other: Self) -> bool {
        let step = self.step as u64;
        let in_step = other.least.abs_diff(self.least).is_multiple_of(step)
            && (other.least == other.greatest || (other.step as u64).is_multiple_of(step));
        self.least <= other.least && other.greatest <= self.greatest && in_step
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Check {
    /// A variadic node may have further operands.
    Arity {
        node: usize,
        results: usize,
        operands: usize,
        variadic: bool,
    },
    ResultTypes {
        first: usize,
        count: usize,
        types: TypeSet,
    },
    OperandTypes {
        first: Place,
        count: usize,
        types: TypeSet,
    },
    /// The operand comes from this operation, which may be folded and becomes the node `into`.
    Fold {
        place: Place,
        operation: Operation,
        into: usize,
    },
    Constant {
        place: Place,
        range: Range,
    },
    Same(Place, Place),
    NodeHook {
        node: usize,
        hook: usize,
    },
    /// A predicate on a value, or a complex pattern.
    ValueHook {
        place: Place,
        hook: usize,
    },
}

impl Check {
    /// Whether the two can never both hold.
    pub fn excludes(&self, other: &Self) -> bool {
        use Check::*;
        let overlap = |a: usize, a_count: usize, b: usize, b_count: usize| a < b + b_count && b < a + a_count;
        match (*self, *other) {
            (Arity { node, results, operands, variadic }, Arity { node: n, results: r, operands: o, .. }) => {
                node == n && (results != r || (operands != o && !variadic))
            }
            (ResultTypes { first, count, types }, ResultTypes { first: f, count: c, types: t }) => {
                overlap(first, count, f, c) && (types & t).is_empty()
            }
            (OperandTypes { first, count, types }, OperandTypes { first: f, count: c, types: t }) => {
                first.node == f.node && overlap(first.operand, count, f.operand, c) && (types & t).is_empty()
            }
            (Fold { place, operation, .. }, Fold { place: p, operation: o, .. }) => place == p && operation != o,
            (Fold { place, .. }, Constant { place: p, .. }) | (Constant { place, .. }, Fold { place: p, .. }) => {
                place == p
            }
            (Constant { place, range }, Constant { place: p, range: r }) => {
                place == p && (range.greatest < r.least || r.greatest < range.least)
            }
            _ => false,
        }
    }

    /// Whether `other` holds whenever this does.
    pub fn implies(&self, other: &Self) -> bool {
        use Check::*;
        let covers = |a: usize, a_count: usize, b: usize, b_count: usize| a <= b && b + b_count <= a + a_count;
        match (*self, *other) {
            (ResultTypes { first, count, types }, ResultTypes { first: f, count: c, types: t }) => {
                covers(first, count, f, c) && t.contains(types)
            }
            (OperandTypes { first, count, types }, OperandTypes { first: f, count: c, types: t }) => {
                first.node == f.node && covers(first.operand, count, f.operand, c) && t.contains(types)
            }
            (Constant { place, range }, Constant { place: p, range: r }) => place == p && r.contains(range),
            _ => self == other,
        }
    }

    pub fn is_hook(&self) -> bool {
        matches!(self, Self::NodeHook { .. } | Self::ValueHook { .. })
    }

    /// Whether it asks about nothing but the number and the types of values.
    pub fn is_about_types(&self) -> bool {
        matches!(self, Self::Arity { .. } | Self::ResultTypes { .. } | Self::OperandTypes { .. })
    }
}
