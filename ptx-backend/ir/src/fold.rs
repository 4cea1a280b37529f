//! Folds the constant expressions that front ends write: arithmetic on addresses and on integers of up to 64 bits.
//!
//! The operands are not verified yet, and an undefined one may be a forward reference: neither case is folded.

use crate::eval::int_binary;
use crate::{Def, Function, Op, Type, Value};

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
    let (from, signed) = (func.ty(args[0]), func.signed(args[0])?);
    let bits = match (op, args) {
        (Op::Bitcast | Op::Trunc | Op::ZExt, _) => a,
        (Op::SExt, _) => {
            let mut words = vec![(signed >> 63) as u64; ty.bits().div_ceil(64) as usize];
            words[0] = signed as u64;
            return Some(func.wide(ty, &words));
        }
        (Op::Select, &[_, yes, no]) if from == Type::I1 && func.ty(no) == ty => {
            return Some(if a == 1 { yes } else { no });
        }
        (Op::PtrAdd, &[_, b]) => a.wrapping_add(func.bits(b)?),
        (Op::ICmp(_), &[_, b]) if func.ty(b) == from && !from.is_float() => {
            int_binary(op, a, func.bits(b)?, from.bits())?
        }
        (_, &[_, b]) if from.is_int() && from == ty && func.ty(b) == ty => {
            int_binary(op, a, func.bits(b)?, from.bits())?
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
