//! What a pass tells the driver of its work, so that only the passes that may gain from it run again.

use std::ops::{BitOr, BitOrAssign};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Changes(u16);

impl Changes {
    pub const NONE: Self = Self(0);
    /// Control flow has changed. The driver then tidies it, and computes its analyses anew.
    pub const EDGES: Self = Self(1);
    /// There are instructions or operands that may simplify.
    pub const VALUES: Self = Self(1 << 1);
    /// Some instructions may have lost their last use.
    pub const UNUSED: Self = Self(1 << 2);
    /// A slot may have become one that can be promoted.
    pub const SLOTS: Self = Self(1 << 3);
    /// Loads or stores have come together, or addresses have become equal.
    pub const ACCESSES: Self = Self(1 << 4);
    /// There are new loops, or loops of another shape.
    pub const LOOPS: Self = Self(1 << 5);
    /// Instructions have moved, which no pass waits for.
    pub const ORDER: Self = Self(1 << 6);
    /// Only at the start: a pass that waits for this runs at least once.
    pub const START: Self = Self(1 << 7);
    /// As `VALUES`, but no other pass gains from it, so the driver holds it back until nothing else is due.
    pub const DETAILS: Self = Self(1 << 8);
    /// After new code has come in.
    pub const ALL: Self = Self(0x7f);
    /// The same, if the code has no branch.
    pub const WITHIN_BLOCKS: Self = Self(Self::ALL.0 & !Self::EDGES.0);

    pub const fn or(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// A bit for each kind that a pass can wait for, in a byte.
    pub const fn index(self) -> usize {
        self.0 as u8 as usize
    }

    pub fn when(self, holds: bool) -> Self {
        if holds { self } else { Self::NONE }
    }

    pub fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

impl BitOr for Changes {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        self.or(other)
    }
}

impl BitOrAssign for Changes {
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}
