//! SSA values: where each comes from, and the constants among them.

use super::{Inst, Slot, Symbol, Type, entity};

entity!(
    /// A parameter, a constant or one result of an instruction.
    Value from 1
);

impl Value {
    /// To fill a place that is overwritten or never read.
    pub const ANY: Self = Self(std::num::NonZeroU32::MIN);
}

/// A run of entries in one of a function's pools.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct List {
    pub(super) start: u32,
    pub(super) len: u32,
}

impl List {
    #[inline]
    pub(super) fn append<T: Copy>(pool: &mut Vec<T>, items: &[T]) -> Self {
        let start = pool.len() as u32;
        // A copy of known length needs no call.
        match *items {
            [only] => pool.push(only),
            [first, second] => pool.extend([first, second]),
            _ => pool.extend_from_slice(items),
        }
        Self { start, len: items.len() as u32 }
    }

    pub(super) fn range(self) -> std::ops::Range<usize> {
        self.start as usize..self.start as usize + self.len as usize
    }
}

/// Memory whose address is known by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Base {
    Symbol(Symbol),
    /// In local memory.
    Slot(Slot),
    /// The function's own table of this number: constants in global memory.
    Table(u32),
    /// The function's own parameter of this number. It and the rest are in parameter space, and appear when the
    /// calling convention is applied.
    Param(u32),
    /// Where the function leaves its result.
    Result,
    /// An argument of the call that is being set up.
    Argument(u32),
    /// The result of the call just made.
    Returned,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u8)]
pub enum Def {
    Inst(Inst),
    /// The entry of this number in [`Function::params`](super::Function::params).
    Param(u32),
    /// The bits, zero-extended, of a scalar of at most 64 bits, or of a packed pair once vectors are split.
    Bits(u64),
    /// A wider scalar, as words from the least significant.
    Wide(List),
    /// A byte offset from a base. The type is a pointer into the base's own space, or a generic pointer.
    Address(Base, i64),
    /// `undef` or `poison`, of any type.
    Undef,
    /// An aggregate or vector of zeros.
    Zero,
    /// An aggregate or vector of constants, or of constant expressions computed at the start of the entry block.
    Compound(List),
    /// Replaced by another value.
    Forward(Value),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ValueData {
    pub def: Def,
    pub ty: Type,
}
