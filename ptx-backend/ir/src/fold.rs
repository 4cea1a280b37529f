//! Folds the constant expressions that front ends write: arithmetic on addresses and on integers of up to 64 bits.
//!
//! The operands are not verified yet, and an undefined one may be a forward reference: neither case is folded.

use crate::{Bits, Def, Function, Op, Type, Value};

#[inline]
pub fn operation(func: &mut Function, op: Op, args: &[Value], ty: Type) -> Option<Value> {
    match func.def(args[0]) {
        _ if ty.is_vector() => None,
        Def::Address(base, offset) if op == Op::PtrAdd => {
            Some(func.address(ty, base, offset.wrapping_add(func.signed(args[1])?)))
        }
        Def::Bits(bits) => on_bits(func, op, bits, args, ty),
        _ => None,
    }
}

fn on_bits(func: &mut Function, op: Op, a: u64, args: &[Value], ty: Type) -> Option<Value> {
    let first = Bits::new(func.ty(args[0]), a);
    let bits = match (op, args) {
        (Op::Bitcast | Op::Trunc | Op::ZExt, _) => a,
        (Op::SExt, _) => return Some(func.number(ty, first.signed())),
        (Op::Select, &[_, yes, no]) if first.ty == Type::I1 && func.ty(no) == ty => {
            return Some(if first.is_true() { yes } else { no });
        }
        (_, &[_, b]) if !first.ty.is_float() => {
            let operands = [first, func.scalar(b)?];
            let is_defined = op.check_types(ty, &operands.map(|it| it.ty)).is_ok();
            is_defined.then(|| op.evaluate(&operands, ty))??.value
        }
        _ => return None,
    };
    Some(func.int(ty, bits))
}

pub fn is_zero(func: &Function, value: Value) -> bool {
    match func.def(value) {
        Def::Bits(0) | Def::Zero => true,
        Def::Wide(words) => func.words(words).iter().all(|&word| word == 0),
        _ => false,
    }
}

/// An index as `getelementptr` takes it, if it is a constant and the same in every lane.
#[inline]
pub fn index(func: &Function, value: Value) -> Option<i64> {
    match func.def(value) {
        Def::Bits(_) => func.signed(value),
        Def::Wide(words) => Some(func.words(words)[0] as i64),
        Def::Zero => Some(0),
        Def::Compound(lanes) => {
            let (&first, rest) = func.members(lanes).split_first()?;
            func.signed(first).filter(|_| rest.iter().all(|&lane| lane == first))
        }
        _ => None,
    }
}
