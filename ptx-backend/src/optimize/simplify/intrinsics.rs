//! Evaluates NVVM's intrinsics of floats on constants, so that a call such as `expf(-0.5f)` of libdevice folds.

use ptx_ir::{Bits, Inst, Op, Type, Value};
use smallvec::SmallVec;

use super::Simplifier;
use crate::target::Intrinsic;

impl Simplifier<'_> {
    /// NaNs and subnormal numbers are left to the GPU, and so it does not matter whether the intrinsic flushes.
    #[cold]
    pub(super) fn fold_intrinsic(&mut self, inst: Inst, intrinsic: Intrinsic) -> Option<Value> {
        let args: SmallVec<[Bits; 3]> =
            self.at.args(inst).iter().map(|&it| self.at.scalar(it)).collect::<Option<_>>()?;
        let result = evaluate(intrinsic.name().strip_prefix("llvm.nvvm.")?, &args, self.at.result_type(inst))?;
        let is_usual = |it: &Bits| match it.ty {
            Type::F32 => !f32::from_bits(it.value as u32).is_subnormal() && !it.to_f64().is_nan(),
            Type::F64 => !it.to_f64().is_nan(),
            Type::I32 => true,
            _ => false,
        };
        args.iter().chain([&result]).all(is_usual).then(|| self.at.int(result.ty, result.value))
    }
}

fn evaluate(name: &str, args: &[Bits], ty: Type) -> Option<Bits> {
    let stem = [".f", ".d", ".f32", ".f64"].iter().find_map(|it| name.strip_suffix(it)).unwrap_or(name);
    match (stem.strip_suffix(".ftz").unwrap_or(stem), args) {
        ("add.rn", _) => Op::FAdd.evaluate(args, ty),
        ("mul.rn", _) => Op::FMul.evaluate(args, ty),
        ("div.rn", _) => Op::FDiv.evaluate(args, ty),
        ("fma.rn", _) => Op::Fma.evaluate(args, ty),
        ("sqrt.rn", _) => Op::Sqrt.evaluate(args, ty),
        ("trunc", _) => Op::FTrunc.evaluate(args, ty),
        ("floor", _) => Op::Floor.evaluate(args, ty),
        ("ceil", _) => Op::Ceil.evaluate(args, ty),
        ("fabs", _) => Op::FAbs.evaluate(args, ty),
        ("f2i.rn" | "d2i.rn", &[x]) if x.to_f64().abs() < 1e9 => {
            Some(Bits::number(ty, x.to_f64().round_ties_even() as i64))
        }
        ("fma.rm", &[a, b, c]) if ty == Type::F32 => fma_rounded_down(a, b, c),
        ("saturate", &[x]) if x.to_f64() > 0.0 && x.to_f64() <= 1.0 => Some(x),
        ("d2i.lo", &[x]) => Some(Bits::new(ty, x.value)),
        ("d2i.hi", &[x]) => Some(Bits::new(ty, x.value >> 32)),
        ("lohi.i2d", &[low, high]) => Some(Bits::new(ty, high.value << 32 | low.value)),
        _ => None,
    }
}

/// The product of two floats is exact as a double, and the error of a sum of doubles is a double too.
fn fma_rounded_down(a: Bits, b: Bits, c: Bits) -> Option<Bits> {
    let (product, addend) = (a.to_f64() * b.to_f64(), c.to_f64());
    let sum = product + addend;
    let added = sum - product;
    let error = (product - (sum - added)) + (addend - added);
    let nearest = Some(sum as f32).filter(|it| it.is_normal())?;
    let is_above = f64::from(nearest) > sum || f64::from(nearest) == sum && error < 0.0;
    Some(Bits::new(Type::F32, if is_above { nearest.next_down() } else { nearest }.to_bits().into()))
}
