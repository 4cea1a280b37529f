//! Moves values into and out of parameter space.

use ptx_ir::{Access, AccessKind, Align, Base, Cursor, Op, Param, Part, Type, Types, Value};

use super::Passing;

/// The operation and the address that load a part. No other load has the same address.
fn load_of(at: &mut Cursor, base: Base, offset: u64, align: Align) -> (Op, Value) {
    let kind = if matches!(base, Base::Param(_)) { AccessKind::Invariant } else { AccessKind::Ordinary };
    let access = Access { kind, ..Access::aligned(align.at(offset as i64)) };
    (Op::Load(access), at.param_address(base, offset as i64))
}

pub(super) fn load_part(at: &mut Cursor, base: Base, part: Part, align: Align) -> Value {
    let (load, address) = load_of(at, base, part.offset, align);
    at.value(load, &[address], part.ty)
}

/// Loads a parameter or a returned value, and makes that the definition of the values of its parts.
pub(super) fn read(
    at: &mut Cursor,
    types: &Types,
    ty: Type,
    passing: Passing,
    base: Base,
    values: &mut impl Iterator<Item = Value>,
) {
    types.for_each_part(ty, 0, &mut |part| {
        let Some(value) = values.next() else { return };
        if let Passing::Scalar(stored) = passing
            && stored.bits() > ty.bits()
        {
            let wide = load_part(at, base, Part { offset: 0, ty: stored }, stored.align());
            let narrow = at.resize(wide, ty, false);
            return at.replace(value, narrow);
        }
        let (op, address) = load_of(at, base, part.offset, passing.align());
        let load = at.emit(op, &[address], &[]);
        at.adopt_result(load, value);
        // There is nothing to simplify.
        at.insts[load].stamp = 1;
    });
}

/// Stores an argument or a result from the values of its parts.
pub(super) fn write(
    at: &mut Cursor,
    types: &Types,
    param: &Param,
    passing: Passing,
    base: Base,
    values: &mut impl Iterator<Item = Value>,
) {
    let address = at.param_address(base, 0);
    match passing {
        Passing::Scalar(stored) => {
            let Some(value) = values.next() else { return };
            let wide = at.resize(value, stored, param.sign_extend);
            at.store(address, wide, Access::aligned(stored.align()));
        }
        Passing::Bytes { align, .. } => store_value(at, types, param, (address, align), values),
    }
}

/// Stores a value's parts, or for `byval` what its pointer points to.
pub(super) fn store_value(
    at: &mut Cursor,
    types: &Types,
    param: &Param,
    (to, align): (Value, Align),
    values: &mut impl Iterator<Item = Value>,
) {
    match param.by_value {
        Some(pointee) => {
            let from = values.next().map(|from| (from, param.align.unwrap_or(types.align(pointee))));
            from.into_iter().for_each(|from| copy_unrolled(at, (to, align), from, types.size(pointee)));
        }
        None => types.for_each_part(param.ty, 0, &mut |part| {
            let (address, access) = (at.offset(to, part.offset as i64), Access::aligned(align.at(part.offset as i64)));
            values.next().map(|value| at.store(address, value, access));
        }),
    }
}

pub(super) fn copy_unrolled(
    at: &mut Cursor,
    (to, to_align): (Value, Align),
    (from, from_align): (Value, Align),
    size: u64,
) {
    let mut offset = 0;
    while offset < size as i64 {
        let bytes = from_align.min(to_align).bytes().min(8).min(1 << (size - offset as u64).ilog2());
        let (source, destination) = (at.offset(from, offset), at.offset(to, offset));
        let chunk = at.load(Type::int(8 * bytes as u32), source, Access::aligned(from_align.at(offset)));
        at.store(destination, chunk, Access::aligned(to_align.at(offset)));
        offset += bytes as i64;
    }
}
