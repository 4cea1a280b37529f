//! The constraints from which the descriptions of operations build their type checks. They hold lane by lane.

use crate::Type;

#[derive(Clone, Copy, Debug)]
pub enum Mismatch {
    /// How many operands there must be.
    Count(usize),
    /// What is wanted, and what is there.
    Kind(&'static str, Type),
    Type(Type, Type),
}

type Outcome = Result<(), Mismatch>;

#[inline]
fn require(holds: bool, wanted: &'static str, found: Type) -> Outcome {
    if holds { Ok(()) } else { Err(Mismatch::Kind(wanted, found)) }
}

#[inline]
pub(crate) fn count<const N: usize>(operands: &[Type]) -> Result<[Type; N], Mismatch> {
    operands.try_into().map_err(|_| Mismatch::Count(N))
}

#[inline]
pub(crate) fn integers(ty: Type) -> Outcome {
    require(ty.is_int(), "integers", ty)
}

#[inline]
pub(crate) fn floats(ty: Type) -> Outcome {
    require(ty.is_float(), "floating-point numbers", ty)
}

#[inline]
pub(crate) fn pointers(ty: Type) -> Outcome {
    require(ty.is_ptr(), "a pointer", ty)
}

#[inline]
pub(crate) fn integers_or_pointers(ty: Type) -> Outcome {
    require(ty.is_int() || ty.is_ptr(), "integers or pointers", ty)
}

#[inline]
pub(crate) fn same(found: Type, wanted: Type) -> Outcome {
    if found == wanted { Ok(()) } else { Err(Mismatch::Type(wanted, found)) }
}

#[inline]
pub(crate) fn same_or_count(found: Type, wanted: Type) -> Outcome {
    if found == Type::I32 && !wanted.is_vector() { Ok(()) } else { same(found, wanted) }
}

#[inline]
pub(crate) fn same_size(found: Type, model: Type) -> Outcome {
    require(found.bits() == model.bits() && found.lanes() == model.lanes(), "operands of one width", found)
}

#[inline]
pub(crate) fn narrower(narrow: Type, wide: Type) -> Outcome {
    require(narrow.bits() < wide.bits() && narrow.lanes() == wide.lanes(), "a narrower type", narrow)
}

#[inline]
pub(crate) fn half(narrow: Type, wide: Type) -> Outcome {
    require(2 * narrow.bits() == wide.bits(), "a result of twice the width", wide)
}
