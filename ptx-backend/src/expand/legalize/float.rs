//! Floating-point operations that the GPU lacks, chiefly on the 16-bit types.
//!
//! An `f32` has more than twice their precision, so a sum, product, quotient or root may be rounded to it first and
//! still be correct. A fused multiply-add or a conversion may not: there the first rounding is to odd, which keeps in
//! the last bit that something was lost.

use ptx_ir::shorthand::{Format, Values};
use ptx_ir::{Flags, FloatCond, IntCond, Op, Type, Value};

use super::Legalizer;

fn is_half(ty: Type) -> bool {
    matches!(ty, Type::F16 | Type::BF16)
}

impl Legalizer<'_> {
    /// `None` if there is no simpler way, or the operation is not for this file.
    pub(super) fn expand_float(&mut self, op: Op, flags: Flags, args: &[Value], ty: Type) -> Option<Value> {
        use Op::*;
        let (a, from) = (args[0], self.at.ty(args[0]));
        Some(match op {
            Bitcast | Select => return None,
            FNeg | FAbs | CopySign => self.on_sign(op, args, ty),
            FAdd | FSub | FMul if ty.lane_bits() == 16 && self.target.is_legal(Fma, ty, ty) => {
                self.as_fma(op, args, ty)
            }
            _ if from.is_vector() => self.by_lanes(op, flags, args, ty),
            Fma if is_half(ty) => self.fma_by_doubles(args, ty),
            FpTrunc if from == Type::F64 && is_half(ty) => {
                let nearest = self.at.resize_float(a, Type::F32);
                let back = self.at.resize_float(nearest, from);
                let odd = self.round_to_odd(nearest, a, back);
                self.at.resize_float(odd, ty)
            }
            SiToFp | UiToFp if is_half(ty) && matches!(from, Type::I16 | Type::I32 | Type::I64) => {
                let exact = if from == Type::I16 { a } else { self.fit_to_single(a, op == SiToFp) };
                let single = self.at.value(op, &[exact], Type::F32);
                self.at.resize_float(single, ty)
            }
            FpToSi | FpToUi if !super::is_register(ty) => return None,
            FpExt if ty == Type::F32 => return None,
            _ if is_half(from) => {
                let args: Values = args.iter().map(|&arg| self.at.resize_float(arg, Type::F32)).collect();
                let wide = self.at.flagged(op, flags, &args, if is_half(ty) { Type::F32 } else { ty });
                if is_half(ty) { self.at.resize_float(wide, ty) } else { wide }
            }
            _ => return None,
        })
    }

    /// A bfloat that is half of a word becomes a float by one operation on that word.
    pub(super) fn widen_packed_bfloat(&mut self, op: Op, value: Value, ty: Type) -> Option<Value> {
        if (op, self.at.ty(value), ty) != (Op::FpExt, Type::BF16, Type::F32) {
            return None;
        }
        let cast = self.at.producer(value).filter(|&inst| self.at.op(inst) == Op::Bitcast);
        let piece = cast.map_or(value, |cast| self.at.arg(cast, 0));
        let unpack = self.at.producer(piece).filter(|&inst| self.at.op(inst) == Op::Unpack)?;
        let pair = Some(self.at.arg(unpack, 0)).filter(|&pair| self.at.ty(pair).bits() == 32)?;
        let word = self.at.bits_of(pair);
        let is_low = self.at.results(unpack).next() == Some(piece);
        let bits = if is_low { self.at.shl(word, 16) } else { self.at.and(word, 0xffff_0000_u32) };
        Some(self.at.cast(bits, ty))
    }

    /// For pairs and for `fp128`, which rules do not know.
    fn on_sign(&mut self, op: Op, args: &[Value], ty: Type) -> Value {
        let (bits, signs) = (self.at.bits_of(args[0]), self.at.encoded(ty, 1 << (ty.lane_bits() - 1)));
        let signs = self.at.bits_of(signs);
        let mut result = if op == Op::FNeg {
            self.at.xor(bits, signs)
        } else {
            let rest = self.at.not(signs);
            self.at.and(bits, rest)
        };
        if op == Op::CopySign {
            let donor = self.at.bits_of(args[1]);
            let sign = self.at.and(donor, signs);
            result = self.at.or(result, sign);
        }
        self.at.cast(result, ty)
    }

    fn as_fma(&mut self, op: Op, args: &[Value], ty: Type) -> Value {
        let (one, sign) = (Format::of(ty).power_of_two(0), 1 << 15);
        let args = match op {
            Op::FAdd => [args[0], self.at.encoded(ty, one), args[1]],
            Op::FSub => [args[1], self.at.encoded(ty, sign | one), args[0]],
            _ => [args[0], args[1], self.at.encoded(ty, sign)],
        };
        self.at.value(Op::Fma, &args, ty)
    }

    fn by_lanes(&mut self, op: Op, flags: Flags, args: &[Value], ty: Type) -> Value {
        let lanes = self.at.regroup(args, ty.lane());
        let results = [0, 1].map(|lane| {
            let args: Values = lanes.iter().copied().skip(lane).step_by(2).collect();
            self.at.flagged(op, flags, &args, ty.lane())
        });
        self.at.pack(&results, ty)
    }

    /// The product is exact in an `f64`, and the error of the sum is recovered by Knuth's two-sum.
    fn fma_by_doubles(&mut self, args: &[Value], ty: Type) -> Value {
        let at = &mut self.at;
        let [a, b, addend] = [0, 1, 2].map(|index| at.resize_float(args[index], Type::F64));
        let product = at.binary(Op::FMul, a, b);
        let sum = at.binary(Op::FAdd, product, addend);
        let from_addend = at.binary(Op::FSub, sum, product);
        let from_product = at.binary(Op::FSub, sum, from_addend);
        let lost = [at.binary(Op::FSub, product, from_product), at.binary(Op::FSub, addend, from_addend)];
        let (error, zero) = (at.binary(Op::FAdd, lost[0], lost[1]), at.int(Type::F64, 0));
        let odd = self.round_to_odd(sum, error, zero);
        self.at.resize_float(odd, ty)
    }

    /// Moves an even `nearest` one place towards the exact result, which is to it as `exact` is to `rounded`.
    fn round_to_odd(&mut self, nearest: Value, exact: Value, rounded: Value) -> Value {
        let at = &mut self.at;
        let bits = at.bits_of(nearest);
        let (inexact, above) = (at.fcmp(FloatCond::One, exact, rounded), at.fcmp(FloatCond::Ogt, exact, rounded));
        let negative = at.is_negative(bits);
        let overshot = at.test(IntCond::Eq, above, negative);
        let overshot = at.resize(overshot, at.ty(bits), false);
        let truncated = at.sub(bits, overshot);
        let odd = at.or(truncated, 1);
        let bits = at.select(inexact, odd, bits);
        at.cast(bits, at.ty(nearest))
    }

    /// Rounds an integer to odd, so that an `f32` holds it exactly.
    fn fit_to_single(&mut self, number: Value, signed: bool) -> Value {
        let magnitude = if signed { self.at.unary(Op::Abs, number) } else { number };
        let excess = self.at.excess_bits(magnitude, 24);
        let kept = self.at.shift_sticky(if signed { Op::AShr } else { Op::LShr }, number, excess);
        self.at.shl(kept, excess)
    }
}
