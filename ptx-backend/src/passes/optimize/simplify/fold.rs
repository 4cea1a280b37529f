//! Evaluates operations on constants of up to 64 bits. An undefined operand may be any value, and is taken as zero.

use super::{Simplifier, mask, sign_extend};
use crate::ir::{Def, FloatCond, Inst, IntCond, Op, Type, Value};

impl Simplifier<'_> {
    pub(super) fn known_bits(&self, value: Value) -> Option<u64> {
        match self.at.def(value) {
            Def::Bits(bits) => Some(bits),
            Def::Undef if self.at.ty(value).bits() <= 64 => Some(0),
            _ => None,
        }
    }

    #[inline]
    pub(super) fn fold(&mut self, inst: Inst, op: Op, ty: Type) -> Option<Value> {
        let args = self.at.args(inst);
        let (a, from) = (self.known_bits(*args.first()?)?, self.at.ty(args[0]));
        if ty.bits() > 64 {
            return None;
        }
        let bits = match *args {
            [_] if matches!(op, Op::Bitcast | Op::Freeze) => a,
            [_] if from.is_int() && ty.is_int() => int_unary(op, a, from.bits())?,
            [_, b] if from.is_int() || from.is_ptr() => int_binary(op, a, self.known_bits(b)?, from.bits())?,
            // Flushing would change results.
            _ if self.env.attributes(&self.at).flush_f32 => return None,
            [_] => conversion(op, a, from, ty)?,
            [_, b] => float_binary(op, a, self.known_bits(b)?, from)?,
            _ => return None,
        };
        Some(self.at.int(ty, bits))
    }
}

fn int_unary(op: Op, a: u64, width: u32) -> Option<u64> {
    Some(match op {
        Op::Trunc | Op::ZExt => a,
        Op::SExt => sign_extend(a, width) as u64,
        Op::Abs => sign_extend(a, width).unsigned_abs(),
        Op::CtPop => a.count_ones().into(),
        Op::Ctlz => (a.leading_zeros() - (64 - width)).into(),
        Op::Cttz => a.trailing_zeros().min(width).into(),
        Op::BSwap => a.swap_bytes() >> (64 - width),
        Op::BitReverse => a.reverse_bits() >> (64 - width),
        _ => return None,
    })
}

/// A shift by the width or more shifts everything out, as PTX's does.
pub(super) fn int_binary(op: Op, a: u64, b: u64, width: u32) -> Option<u64> {
    let (x, y) = (sign_extend(a, width), sign_extend(b & mask(width), width));
    let (unsigned_product, signed_product) = (u128::from(a) * u128::from(b), i128::from(x) * i128::from(y));
    Some(match op {
        Op::Add | Op::PtrAdd => a.wrapping_add(b),
        Op::Sub => a.wrapping_sub(b),
        Op::Mul | Op::MulWideU => a.wrapping_mul(b),
        Op::MulWideS => signed_product as u64,
        Op::MulHiU => (unsigned_product >> width) as u64,
        Op::MulHiS => (signed_product >> width) as u64,
        Op::UDiv => a.checked_div(b)?,
        Op::URem => a.checked_rem(b)?,
        Op::SDiv => x.checked_div(y)? as u64,
        Op::SRem => x.checked_rem(y)? as u64,
        Op::Shl => a.unbounded_shl(b.min(64) as u32),
        Op::LShr => a.unbounded_shr(b.min(64) as u32),
        Op::AShr => (x >> b.min(63)) as u64,
        Op::And => a & b,
        Op::Or => a | b,
        Op::Xor => a ^ b,
        Op::SMin => x.min(y) as u64,
        Op::SMax => x.max(y) as u64,
        Op::UMin => a.min(b),
        Op::UMax => a.max(b),
        Op::ICmp(cond) => holds(cond, if cond.is_signed() { x.cmp(&y) } else { a.cmp(&b) }).into(),
        _ => return None,
    })
}

pub(super) fn holds(cond: IntCond, order: std::cmp::Ordering) -> bool {
    match cond {
        IntCond::Eq => order.is_eq(),
        IntCond::Ne => order.is_ne(),
        IntCond::Ugt | IntCond::Sgt => order.is_gt(),
        IntCond::Uge | IntCond::Sge => order.is_ge(),
        IntCond::Ult | IntCond::Slt => order.is_lt(),
        IntCond::Ule | IntCond::Sle => order.is_le(),
    }
}

fn read_float(bits: u64, ty: Type) -> Option<f64> {
    match ty {
        Type::F32 => Some(f32::from_bits(bits as u32).into()),
        Type::F64 => Some(f64::from_bits(bits)),
        _ => None,
    }
}

/// Which NaN comes out differs between machines, so that is left to the GPU.
fn write_float(value: f64, ty: Type) -> Option<u64> {
    match ty {
        _ if value.is_nan() => None,
        Type::F32 => Some((value as f32).to_bits().into()),
        Type::F64 => Some(value.to_bits()),
        _ => None,
    }
}

fn conversion(op: Op, a: u64, from: Type, to: Type) -> Option<u64> {
    match op {
        Op::SiToFp if to == Type::F32 => Some((sign_extend(a, from.bits()) as f32).to_bits().into()),
        Op::UiToFp if to == Type::F32 => Some((a as f32).to_bits().into()),
        Op::SiToFp => write_float(sign_extend(a, from.bits()) as f64, to),
        Op::UiToFp => write_float(a as f64, to),
        Op::FpExt | Op::FpTrunc => write_float(read_float(a, from)?, to),
        Op::FNeg => write_float(-read_float(a, from)?, to),
        Op::FAbs => write_float(read_float(a, from)?.abs(), to),
        Op::FpToSi | Op::FpToUi => {
            let whole = Some(read_float(a, from)?).filter(|value| !value.is_nan())? as i128;
            let least = if op == Op::FpToSi { -(1 << (to.bits() - 1)) } else { 0 };
            (least..least + (1 << to.bits())).contains(&whole).then_some(whole as u64)
        }
        _ => None,
    }
}

/// An `f64` is more than twice as precise as an `f32`, so these four round to the same `f32` through it.
fn float_binary(op: Op, a: u64, b: u64, ty: Type) -> Option<u64> {
    let (a, b) = (read_float(a, ty)?, read_float(b, ty)?);
    match op {
        Op::FAdd => write_float(a + b, ty),
        Op::FSub => write_float(a - b, ty),
        Op::FMul => write_float(a * b, ty),
        Op::FDiv => write_float(a / b, ty),
        Op::FCmp(cond) => {
            let outcome = a.partial_cmp(&b).map_or(FloatCond::Uno, |order| {
                [FloatCond::Olt, FloatCond::Oeq, FloatCond::Ogt][(order as i8 + 1) as usize]
            });
            Some((cond as u8 & outcome as u8 != 0).into())
        }
        _ => None,
    }
}
