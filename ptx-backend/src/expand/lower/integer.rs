//! Intrinsics on integers that are a few operations each, for one lane of any width.

use ptx_ir::fault::{Result, bail};
use ptx_ir::shorthand::Values;
use ptx_ir::{Cursor, IntCond, Op, Type, Value};
use smallvec::smallvec;

use super::Lowerer;

#[derive(Clone, Copy)]
pub(super) enum IntExpansion {
    Overflow {
        op: Op,
        signed: bool,
    },
    Saturate {
        op: Op,
        signed: bool,
    },
    FixedPoint {
        op: Op,
        signed: bool,
        saturates: bool,
    },
    ThreeWay {
        signed: bool,
    },
    CarrylessProduct,
    MaskPointer,
    CastSpace,
    /// A count of bits, in a type of its own.
    Count(Op),
    /// A funnel shift of one value, by an `i32`.
    Rotate(Op),
    SwapHalves,
}

impl Lowerer<'_> {
    /// `ty` is the type of the first result.
    pub(super) fn expand_int(&mut self, expansion: IntExpansion, args: &[Value], ty: Type) -> Result<Values> {
        let (at, a, b) = (&mut self.at, args[0], args[args.len().min(2) - 1]);
        let value = match expansion {
            IntExpansion::Overflow { op, signed } => return Ok(with_overflow(at, op, signed, a, b)[..].into()),
            IntExpansion::Saturate { op, signed } => saturating(at, op, signed, a, b),
            IntExpansion::FixedPoint { op, signed, saturates } => {
                self.needs_routines = true;
                self.fixed_point(op, signed, saturates, args)?
            }
            IntExpansion::ThreeWay { signed } => {
                let (less, greater) = if signed { (IntCond::Slt, IntCond::Sgt) } else { (IntCond::Ult, IntCond::Ugt) };
                let (less, greater) = (at.test(less, a, b), at.test(greater, a, b));
                let not_less = at.resize(greater, ty, false);
                at.choose(less, -1, not_less)
            }
            IntExpansion::CarrylessProduct => (0..ty.bits()).fold(at.int(ty, 0), |sum, place| {
                let bit = at.ones(ty, place..place + 1);
                let factor = at.and(b, bit);
                let term = at.mul(a, factor);
                at.xor(sum, term)
            }),
            IntExpansion::MaskPointer => {
                // As an offset, so that the result is still seen to point into the same space and object.
                let (bits, mask) = (at.bits_of(a), at.resize(b, ty.as_int(), false));
                let kept = at.and(bits, mask);
                let back = at.sub(kept, bits);
                at.binary(Op::PtrAdd, a, back)
            }
            IntExpansion::CastSpace if ty.is_short_ptr() && at.ty(a) != ty => {
                let generic = at.cast_space(a, ptx_ir::Space::GENERIC);
                at.value(Op::SpaceCast, &[generic], ty)
            }
            IntExpansion::CastSpace => at.cast_space(a, ty.space()),
            IntExpansion::Count(op) => {
                let count = at.unary(op, a);
                at.resize(count, ty, false)
            }
            IntExpansion::Rotate(op) => {
                let amount = at.resize(b, ty, false);
                at.value(op, &[a, a, amount], ty)
            }
            IntExpansion::SwapHalves => {
                let halves = at.unpack(a, Type::I32);
                at.pack(&[halves[1], halves[0]], ty)
            }
        };
        Ok(smallvec![value])
    }

    fn fixed_point(&mut self, op: Op, signed: bool, saturates: bool, args: &[Value]) -> Result<Value> {
        let (scale, ty) = (self.immediate(args[2])?, self.at.ty(args[0]));
        if scale > ty.bits().into() || 2 * ty.bits() > super::MAX_INT_BITS {
            bail!(self.at.origin.pos, "`{ty}` cannot be a fixed-point number with a scale of {scale}");
        }
        let (at, double) = (&mut self.at, Type::int(2 * ty.bits()));
        let (a, b) = (at.resize(args[0], double, signed), at.resize(args[1], double, signed));
        let mut exact = if op == Op::Mul {
            let product = at.mul(a, b);
            at.arithmetic(if signed { Op::AShr } else { Op::LShr }, product, scale)
        } else {
            let dividend = at.shl(a, scale);
            at.arithmetic(op, dividend, b)
        };
        if saturates {
            let (least, greatest) = at.limits(double, ty.bits(), signed);
            exact = if signed { at.clamp(exact, least, greatest) } else { at.binary(Op::UMin, exact, greatest) };
        }
        Ok(at.resize(exact, ty, false))
    }
}

/// The wrapped result, and whether it differs from the true one.
fn with_overflow(at: &mut Cursor<'_>, op: Op, signed: bool, a: Value, b: Value) -> [Value; 2] {
    let result = at.arithmetic(op, a, b);
    let overflow = match (op, signed) {
        (Op::Add, false) => at.test(IntCond::Ult, result, a),
        (Op::Sub, false) => at.test(IntCond::Ult, a, b),
        (Op::Add | Op::Sub, true) if at.ty(a).bits() > 64 => {
            // The signs are in one word, where a comparison would take them all.
            let (changed, other) = (at.xor(result, a), at.xor(if op == Op::Add { result } else { a }, b));
            let both = at.and(changed, other);
            at.is_negative(both)
        }
        (Op::Add | Op::Sub, true) => {
            // Without overflow, the result is on the side of `a` that the sign of `b` says.
            let moved_down = at.test(IntCond::Slt, result, a);
            let should = at.test(if op == Op::Add { IntCond::Slt } else { IntCond::Sgt }, b, 0);
            at.xor(moved_down, should)
        }
        (Op::Mul, _) => {
            let high = at.arithmetic(if signed { Op::MulHiS } else { Op::MulHiU }, a, b);
            let expected = if signed { at.ashr(result, at.ty(a).bits() - 1) } else { at.like(a, 0) };
            at.test(IntCond::Ne, high, expected)
        }
        _ => {
            let restored = at.arithmetic(if signed { Op::AShr } else { Op::LShr }, result, b);
            at.test(IntCond::Ne, restored, a)
        }
    };
    [result, overflow]
}

fn saturating(at: &mut Cursor<'_>, op: Op, signed: bool, a: Value, b: Value) -> Value {
    let ty = at.ty(a);
    match (op, signed) {
        (Op::Add, false) => {
            let room = at.not(b);
            let fitting = at.binary(Op::UMin, a, room);
            at.add(fitting, b)
        }
        (Op::Sub, false) => {
            let enough = at.binary(Op::UMax, a, b);
            at.sub(enough, b)
        }
        (Op::Add | Op::Sub, true) if ty.bits() < 32 => {
            let (a, b) = (at.resize(a, Type::I32, true), at.resize(b, Type::I32, true));
            let (exact, (least, greatest)) = (at.arithmetic(op, a, b), at.limits(Type::I32, ty.bits(), true));
            let clamped = at.clamp(exact, least, greatest);
            at.resize(clamped, ty, false)
        }
        _ => {
            let [result, overflow] = with_overflow(at, op, signed, a, b);
            let (_, mut limit) = at.limits(ty, ty.bits(), signed);
            if signed {
                // Each of these operations overflows on the side of its first operand.
                let sign = at.ashr(a, ty.bits() - 1);
                limit = at.xor(sign, limit);
            }
            at.choose(overflow, limit, result)
        }
    }
}
