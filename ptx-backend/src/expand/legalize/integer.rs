//! The expansions of integer operations that are not trees: their shape depends on the width or on an amount.

use ptx_ir::{Op, Type, Value};

use super::Legalizer;
use super::narrow::is_narrow;

impl Legalizer<'_> {
    /// `None` if the operation is better promoted or split into words, or is not for this file.
    pub(super) fn expand_integer(&mut self, op: Op, args: &[Value], ty: Type) -> Option<Value> {
        use Op::*;
        let (a, from) = (args[0], self.at.ty(args[0]));
        let is_word = matches!(from, Type::I32 | Type::I64);
        Some(match op {
            MulHiS | MulHiU if from != Type::I64 => {
                let product = self.full_product(args, op == MulHiS);
                let high = self.at.lshr(product, from.bits());
                self.at.resize(high, ty, false)
            }
            Fshl | Fshr if ty.bits() <= 64 || is_narrow(ty) => {
                let amount = self.funnel_amount(args[2], ty.bits());
                self.funnel(op, a, args[1], amount)
            }
            // An instruction gives an `i32`, and an expansion the type of the operand.
            CtPop | Ctlz | Cttz if is_word && ty != self.count_type(op, from) => {
                let count = self.at.value(op, args, self.count_type(op, from));
                self.at.resize(count, ty, false)
            }
            BSwap if from == Type::I64 => {
                let halves = self.at.unpack(a, Type::I32);
                let swapped = [self.at.unary(op, halves[1]), self.at.unary(op, halves[0])];
                self.at.pack(&swapped, ty)
            }
            _ => return None,
        })
    }

    fn count_type(&self, op: Op, operand: Type) -> Type {
        if self.target.is_legal(op, operand, Type::I32) { Type::I32 } else { operand }
    }

    fn full_product(&mut self, args: &[Value], signed: bool) -> Value {
        let double = Type::int(2 * self.at.ty(args[0]).bits());
        let (a, b) = (self.at.resize(args[0], double, signed), self.at.resize(args[1], double, signed));
        self.at.mul(a, b)
    }

    /// The amount modulo the width, as an `i32`.
    pub(super) fn funnel_amount(&mut self, amount: Value, width: u32) -> Value {
        if width.is_power_of_two() {
            let low = self.shift_amount(amount);
            return self.at.and(low, width - 1);
        }
        if self.at.ty(amount).bits() <= 64 {
            let remainder = self.at.arithmetic(Op::URem, amount, width);
            return self.at.resize(remainder, Type::I32, false);
        }
        // There is no wide division at this stage, so divide 32 bits at a time.
        let padded = self.at.resize(amount, Type::int(width.next_multiple_of(64)), false);
        let zero = self.at.int(Type::I32, 0);
        self.at.unpack(padded, Type::I32).iter().rfold(zero, |remainder, &digit| {
            let dividend = self.at.pack(&[digit, remainder], Type::I64);
            let remainder = self.at.arithmetic(Op::URem, dividend, width);
            self.at.resize(remainder, Type::I32, false)
        })
    }

    /// A funnel shift by an `i32` that is less than the width.
    pub(super) fn funnel(&mut self, op: Op, high: Value, low: Value, amount: Value) -> Value {
        let (ty, width) = (self.at.ty(high), self.at.ty(high).bits());
        let (kept, shift, other, opposite) =
            if op == Op::Fshl { (high, Op::Shl, low, Op::LShr) } else { (low, Op::LShr, high, Op::Shl) };
        let incoming = match self.at.bits(amount) {
            _ if width == 1 => return kept,
            Some(0) => return kept,
            _ if self.at.bits(other) == Some(0) => other,
            _ if self.target.is_legal(op, ty, ty) => return self.at.value(op, &[high, low, amount], ty),
            _ if ty == Type::I64 && self.target.is_legal(op, Type::I32, Type::I32) => {
                let (high, low) = (self.at.unpack(high, Type::I32), self.at.unpack(low, Type::I32));
                let halves = self.funnel_words(op, &high, &low, amount);
                return self.at.pack(&halves, ty);
            }
            Some(amount) => self.at.arithmetic(opposite, other, u64::from(width) - amount),
            None => {
                // In two steps, since a shift by the whole width is undefined.
                let (first, most) = (self.at.arithmetic(opposite, other, 1), self.at.like(amount, width - 1));
                let rest = self.at.sub(most, amount);
                self.at.arithmetic(opposite, first, rest)
            }
        };
        let moved = self.at.arithmetic(shift, kept, amount);
        self.at.or(moved, incoming)
    }
}
