//! Rules for integer arithmetic and logic of up to 64 bits. A constant operand of a commutative operation is second.

use ptx_ir::eval::{int_binary, mask, sign_extend};
use ptx_ir::{Flags, Op, Type, Value};

use super::{Simplifier, Stage};

impl Simplifier<'_> {
    pub(super) fn arithmetic(&mut self, op: Op, flags: Flags, a: Value, b: Value, ty: Type) -> Option<Value> {
        let simpler = match (op, self.known_bits(b)) {
            (_, Some(constant)) => self.by_constant(op, flags, a, constant, ty),
            (Op::Sub | Op::Xor, _) if a == b => Some(self.at.int(ty, 0)),
            (Op::And | Op::Or | Op::SMin | Op::SMax | Op::UMin | Op::UMax, _) if a == b => Some(a),
            (Op::Shl | Op::LShr | Op::AShr, _) if self.known_bits(a) == Some(0) => Some(a),
            _ => None,
        };
        simpler.or_else(|| (self.stage == Stage::Legal).then(|| self.wide_product(op, a, b, ty)).flatten())
    }

    fn by_constant(&mut self, op: Op, flags: Flags, a: Value, constant: u64, ty: Type) -> Option<Value> {
        let (width, all) = (ty.bits(), mask(ty.bits()));
        let is_least = constant == 1 << (width - 1);
        match (op, constant) {
            (Op::Add | Op::Sub | Op::Or | Op::Xor | Op::Shl | Op::LShr | Op::AShr, 0) | (Op::Mul, 1) => return Some(a),
            (Op::Mul | Op::MulWideS | Op::MulWideU | Op::MulHiS | Op::MulHiU, 0) => return Some(self.at.int(ty, 0)),
            (Op::Shl | Op::LShr, _) if constant >= width.into() => return Some(self.at.int(ty, 0)),
            (Op::Or, _) if constant == all => return Some(self.at.int(ty, all)),
            (Op::Sub, _) => {
                let flags = if is_least { Flags::NONE } else { flags & Flags::NSW };
                return Some(self.with_constant(Op::Add, flags, a, constant.wrapping_neg()));
            }
            (Op::Mul, _) if constant.is_power_of_two() && !is_least => {
                return Some(self.with_constant(Op::Shl, flags, a, constant.ilog2().into()));
            }
            (Op::And, _) => match self.possible_ones(a) {
                ones if ones & !constant == 0 => return Some(a),
                ones if ones & constant == 0 => return Some(self.at.int(ty, 0)),
                _ => {}
            },
            (Op::Xor, 1) if width == 1 => {
                if let Some(opposite) = self.opposite_comparison(a) {
                    return Some(opposite);
                }
            }
            _ => {}
        }

        let (_, inner_flags, source, inner) = self.constant_step(a).filter(|&(inner_op, ..)| inner_op == op)?;
        match op {
            Op::Add => {
                // The sum of the constants must not wrap either.
                let sum = inner.wrapping_add(constant) & all;
                let fits_signed = i128::from(sign_extend(inner, width)) + i128::from(sign_extend(constant, width))
                    == sign_extend(sum, width).into();
                let kept = if fits_signed { Flags::NSW } else { Flags::NONE }
                    | if sum >= inner { Flags::NUW } else { Flags::NONE };
                Some(self.with_constant(op, flags & inner_flags & kept, source, sum))
            }
            Op::And | Op::Or | Op::Xor | Op::Mul => {
                Some(self.with_constant(op, Flags::NONE, source, int_binary(op, inner, constant, width)?))
            }
            Op::Shl | Op::LShr | Op::AShr if inner.saturating_add(constant) < width.into() => {
                Some(self.with_constant(op, flags & inner_flags, source, inner + constant))
            }
            _ => None,
        }
    }

    /// A 64-bit product of 32-bit numbers is one instruction, into which ptxas also folds the addition of an address.
    fn wide_product(&mut self, op: Op, a: Value, b: Value, ty: Type) -> Option<Value> {
        let factor = match (op, self.at.bits(b)) {
            _ if ty != Type::I64 => return None,
            (Op::Mul, _) => b,
            (Op::Shl, Some(amount @ ..31)) if self.parts::<1>(a).is_some() => self.at.int(ty, 1 << amount),
            _ => return None,
        };
        for (signed, wide) in [(true, Op::MulWideS), (false, Op::MulWideU)] {
            if self.fits_half(a, signed) && self.fits_half(factor, signed) && self.may_make(wide, Type::I32, ty) {
                let halves = [a, factor].map(|value| self.unary(Op::Trunc, value, Type::I32));
                return Some(self.make(wide, Flags::NONE, &halves, ty));
            }
        }
        None
    }

    /// Whether a 64-bit value is the extension of its lower half.
    fn fits_half(&self, value: Value, signed: bool) -> bool {
        match (self.at.signed(value), self.parts(value)) {
            (Some(constant), _) if signed => i32::try_from(constant).is_ok(),
            (_, Some((Op::SExt, _, [_]))) => signed,
            _ => self.possible_ones(value) >> (32 - u32::from(signed)) == 0,
        }
    }
}
