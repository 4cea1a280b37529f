//! Arithmetic on scalar integers of any width.

use smallvec::SmallVec;

use crate::fold;
use crate::{Cursor, Function, IntCond, Op, Type, Value};

/// A value, or a number that takes the type of the operand beside it.
pub trait Operand {
    fn typed(self, func: &mut Function, ty: Type) -> Value;
}

impl Operand for Value {
    fn typed(self, _: &mut Function, _: Type) -> Value {
        self
    }
}

impl Operand for u64 {
    fn typed(self, func: &mut Function, ty: Type) -> Value {
        func.int(ty, self)
    }
}

impl Operand for u32 {
    fn typed(self, func: &mut Function, ty: Type) -> Value {
        func.int(ty, self.into())
    }
}

impl Operand for i32 {
    fn typed(self, func: &mut Function, ty: Type) -> Value {
        func.number(ty, self.into())
    }
}

macro_rules! shorthands {
    ($($name:ident: $op:ident),*) => {$(
        pub fn $name(&mut self, a: Value, b: impl Operand) -> Value {
            self.arithmetic(Op::$op, a, b)
        }
    )*};
}

impl Cursor<'_> {
    shorthands!(add: Add, sub: Sub, mul: Mul, and: And, or: Or, xor: Xor, shl: Shl, lshr: LShr, ashr: AShr);

    /// An operation on two integers, whose result has the type of the first.
    pub fn arithmetic(&mut self, op: Op, a: Value, b: impl Operand) -> Value {
        use Op::*;
        let ty = self.ty(a);
        let b = b.typed(self.func, ty);
        match (op, fold::is_zero(self, a), fold::is_zero(self, b)) {
            (Add | Sub | Or | Xor | Shl | LShr | AShr, _, true) => a,
            (And | Mul | MulHiU | Shl | LShr | AShr, true, _) => a,
            (Add | Or | Xor, true, _) | (And | Mul | MulHiU, _, true) => b,
            _ => self.folded(op, &[a, b], ty),
        }
    }

    fn folded(&mut self, op: Op, args: &[Value], ty: Type) -> Value {
        fold::operation(self.func, op, args, ty).unwrap_or_else(|| self.value(op, args, ty))
    }

    pub fn unary(&mut self, op: Op, a: Value) -> Value {
        self.value(op, &[a], self.ty(a))
    }

    pub fn not(&mut self, a: Value) -> Value {
        self.xor(a, -1)
    }

    pub fn neg(&mut self, a: Value) -> Value {
        let zero = self.like(a, 0);
        self.sub(zero, a)
    }

    pub fn negate_if(&mut self, condition: Value, a: Value) -> Value {
        let negated = self.neg(a);
        self.choose(condition, negated, a)
    }

    pub fn test(&mut self, cond: IntCond, a: Value, b: impl Operand) -> Value {
        let b = self.like(a, b);
        self.folded(Op::ICmp(cond), &[a, b], Type::I1)
    }

    /// Whether `a` and `mask` have a bit in common.
    pub fn test_bits(&mut self, a: Value, mask: impl Operand) -> Value {
        let common = self.and(a, mask);
        self.test(IntCond::Ne, common, 0)
    }

    pub fn is_negative(&mut self, a: Value) -> Value {
        self.test(IntCond::Slt, a, 0)
    }

    pub fn choose(&mut self, condition: Value, yes: impl Operand, no: Value) -> Value {
        let yes = self.like(no, yes);
        if yes == no { yes } else { self.folded(Op::Select, &[condition, yes, no], self.ty(no)) }
    }

    /// Between two bounds, as signed numbers.
    pub fn clamp(&mut self, a: Value, least: impl Operand, greatest: impl Operand) -> Value {
        let raised = self.arithmetic(Op::SMax, a, least);
        self.arithmetic(Op::SMin, raised, greatest)
    }

    /// A number with the type of `model`.
    pub fn like(&mut self, model: Value, number: impl Operand) -> Value {
        let ty = self.ty(model);
        number.typed(self.func, ty)
    }

    /// The constant in which just these bits are set.
    pub fn ones(&mut self, ty: Type, bits: std::ops::Range<u32>) -> Value {
        let below = |bit: u32, word: u32| u64::MAX.unbounded_shr(64 - bit.saturating_sub(64 * word).min(64));
        let words = (0..ty.bits().div_ceil(64)).map(|word| below(bits.end, word) & !below(bits.start, word));
        self.wide(ty, &words.collect::<SmallVec<[u64; 2]>>())
    }

    /// The least and the greatest integer of `bits` bits, as constants of a type that is no narrower.
    pub fn limits(&mut self, ty: Type, bits: u32, signed: bool) -> (Value, Value) {
        let magnitude = bits - u32::from(signed);
        (self.ones(ty, magnitude..if signed { ty.bits() } else { 0 }), self.ones(ty, 0..magnitude))
    }

    /// By how many bits an unsigned number is longer than `kept`; never negative.
    pub fn excess_bits(&mut self, magnitude: Value, kept: u32) -> Value {
        let zeros = self.unary(Op::Ctlz, magnitude);
        let zeros = self.resize(zeros, Type::I32, false);
        let spare = self.like(zeros, self.ty(magnitude).bits().saturating_sub(kept));
        let excess = self.sub(spare, zeros);
        self.arithmetic(Op::SMax, excess, 0)
    }

    /// Shifts right, and sets the lowest bit if a one was lost, so that a later rounding is still correct.
    pub fn shift_sticky(&mut self, op: Op, a: Value, amount: Value) -> Value {
        let amount = self.resize(amount, self.ty(a), false);
        let kept = self.arithmetic(op, a, amount);
        let restored = self.shl(kept, amount);
        let inexact = self.test(IntCond::Ne, restored, a);
        let sticky = self.resize(inexact, self.ty(a), false);
        self.or(kept, sticky)
    }
}
