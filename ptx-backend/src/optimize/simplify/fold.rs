//! Evaluates operations on constants of up to 64 bits. An undefined operand may be any value, and is taken as zero.

use ptx_ir::eval::{int_binary, int_unary, sign_extend};
use ptx_ir::{Def, FloatCond, Inst, Op, Type, Value};

use super::Simplifier;

impl Simplifier<'_> {
    #[inline(always)]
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

pub(super) fn read_float(bits: u64, ty: Type) -> Option<f64> {
    match ty {
        Type::F32 => Some(f32::from_bits(bits as u32).into()),
        Type::F64 => Some(f64::from_bits(bits)),
        _ => None,
    }
}

/// Which NaN comes out differs between machines, so that is left to the GPU.
pub(super) fn write_float(value: f64, ty: Type) -> Option<u64> {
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
