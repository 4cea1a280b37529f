//! The bounds and the possible bits of an integer, and the arithmetic on them.

use ptx_ir::bits::{mask, sign_extend};
use ptx_ir::{Bits, IntCond, Op};

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Range {
    pub least: i64,
    pub greatest: i64,
    pub ones: u64,
}

/// All the bits up to the highest that is set.
pub(super) fn up_to(greatest: u64) -> u64 {
    u64::MAX.unbounded_shr(greatest.leading_zeros())
}

impl Range {
    pub(super) fn full(width: u32) -> Self {
        let least = i64::MIN >> (64 - width);
        Self { least, greatest: !least, ones: mask(width) }
    }

    pub(super) fn of_constant(constant: Bits) -> Self {
        let number = sign_extend(constant.value, constant.ty.bits());
        Self { least: number, greatest: number, ones: constant.value }
    }

    pub(super) fn of_ones(ones: u64, width: u32) -> Self {
        Self { ones: ones & mask(width), ..Self::full(width) }.tightened(width)
    }

    /// Of an exact result. One that may not fit wraps, unless that would be poison.
    pub(super) fn between(least: i128, greatest: i128, width: u32, never_wraps: bool) -> Self {
        let full = Self::full(width);
        let [low, high] = [least, greatest].map(|bound| bound.clamp(full.least.into(), full.greatest.into()));
        let fits = (low, high) == (least, greatest);
        if fits || never_wraps { Self { least: low as i64, greatest: high as i64, ..full } } else { full }
    }

    /// Lets the bounds and the bits learn from each other.
    pub(super) fn tightened(mut self, width: u32) -> Self {
        if self.ones >> (width - 1) == 0 {
            self.least = self.least.max(0);
            self.greatest = self.greatest.min(self.ones as i64);
        }
        if self.least >= 0 {
            self.ones &= up_to(self.greatest as u64);
        }
        self
    }

    pub(super) fn with_low_zeros(self, zeros: u32) -> Self {
        Self { ones: self.ones & u64::MAX.unbounded_shl(zeros), ..self }
    }

    pub(super) fn or(self, other: Self) -> Self {
        let (least, greatest) = (self.least.min(other.least), self.greatest.max(other.greatest));
        Self { least, greatest, ones: self.ones | other.ones }
    }

    /// With the tighter of each bound, which may leave nothing between them.
    pub(super) fn within(self, bound: Self) -> Self {
        Self { least: self.least.max(bound.least), greatest: self.greatest.min(bound.greatest), ..self }
    }

    pub(super) fn bounds(self) -> (i128, i128) {
        (self.least.into(), self.greatest.into())
    }

    pub fn is_natural(self) -> bool {
        self.least >= 0
    }

    pub fn fits(self, width: u32) -> bool {
        let full = Self::full(width);
        self.least >= full.least && self.greatest <= full.greatest
    }

    /// The bounds of the exact result of a sum, a difference, a product or a shift by a constant.
    pub(super) fn exact(op: Op, a: Self, b: Self) -> Option<(i128, i128)> {
        let ((a_low, a_high), (b_low, b_high)) = (a.bounds(), b.bounds());
        Some(match op {
            Op::Add => (a_low + b_low, a_high + b_high),
            Op::Sub => (a_low - b_high, a_high - b_low),
            Op::Shl if b_low == b_high && (0..64).contains(&b_low) => (a_low << b_low, a_high << b_low),
            Op::Mul => {
                let corners = [a_low * b_low, a_low * b_high, a_high * b_low, a_high * b_high];
                (corners.into_iter().min()?, corners.into_iter().max()?)
            }
            _ => return None,
        })
    }

    /// What is left of it if it compares so with a value of another range.
    pub(super) fn given(mut self, cond: IntCond, other: Self, width: u32) -> Self {
        use IntCond::*;
        let (least, greatest) = match cond {
            Eq => (other.least, other.greatest),
            Ne if other.least == other.greatest && other.least == self.least => {
                (self.least.saturating_add(1), i64::MAX)
            }
            Slt => (i64::MIN, other.greatest.saturating_sub(1)),
            Sle => (i64::MIN, other.greatest),
            Sgt => (other.least.saturating_add(1), i64::MAX),
            Sge => (other.least, i64::MAX),
            Ult if other.is_natural() => (0, other.greatest - 1),
            Ule if other.is_natural() => (0, other.greatest),
            Ugt if other.is_natural() && self.is_natural() => (other.least.saturating_add(1), i64::MAX),
            _ => return self,
        };
        // Nothing is left where the code cannot be reached.
        if least.max(self.least) <= greatest.min(self.greatest) {
            (self.least, self.greatest) = (least.max(self.least), greatest.min(self.greatest));
        }
        self.tightened(width)
    }
}
