//! Brings addresses into the form `(base + index) + constant`.
//!
//! The constant is free in a load or a store, and what is left of neighbouring addresses becomes equal and is merged.

use ptx_ir::bits::sign_extend;
use ptx_ir::{Def, Flags, Op, Type, Value};

use super::{Simplifier, Stage};
use crate::rules::Rewriter;

const MAX_DEPTH: u32 = 6;

/// How a narrow index is widened.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Extension {
    None,
    Sign,
    Zero,
    /// Either way: only the low 32 bits of the address count.
    Low,
}

impl Simplifier<'_> {
    pub(super) fn pointer_sum(&mut self, pointer: Value, offset: Value, ty: Type) -> Option<Value> {
        let inner = self
            .constant_step(pointer)
            .filter(|&(op, ..)| op == Op::PtrAdd)
            .map(|(_, _, base, constant)| (base, constant));
        match (self.at.signed(offset), self.at.def(pointer), inner) {
            (Some(constant), Def::Address(..), _) => Some(self.at.offset(pointer, constant)),
            (Some(_), ..) => None,
            _ if self.stage == Stage::Legal || ty.bits() != 64 => None,
            (_, Def::Address(base, constant), _) if constant != 0 => {
                let start = self.at.address(ty, base, 0);
                Some(self.indexed(start, offset, constant as u64))
            }
            (_, _, Some((base, constant))) => Some(self.indexed(base, offset, constant)),
            _ => {
                let constant = self
                    .constant_term(offset, Extension::None, MAX_DEPTH)
                    .filter(|&constant| i32::try_from(constant).is_ok())?;
                let index = self.without_constant_term(offset, Extension::None, MAX_DEPTH);
                Some(self.indexed(pointer, index, constant as u64))
            }
        }
    }

    fn indexed(&mut self, base: Value, index: Value, constant: u64) -> Value {
        let sum = self.binary(Op::PtrAdd, base, index);
        self.with_constant(Op::PtrAdd, Flags::NONE, sum, constant)
    }

    /// The operation and the operands of a value, if extending it is the same as doing it on extended operands.
    pub(super) fn distributive(&self, value: Value, extension: Extension) -> Option<(Op, [Value; 2])> {
        let (op, flags, operands) = self.parts(value)?;
        let never_wraps = || match extension {
            Extension::None | Extension::Low => true,
            Extension::Sign => self.at.producer(value).is_some_and(|it| self.known().never_wraps(it, true)),
            Extension::Zero => self.at.producer(value).is_some_and(|it| self.known().never_wraps(it, false)),
        };
        match op {
            Op::Add | Op::Sub | Op::Mul | Op::Shl if never_wraps() => Some((op, operands)),
            Op::Or if flags.has(Flags::DISJOINT) => Some((Op::Add, operands)),
            _ => None,
        }
    }

    /// The operand of an extension to 64 bits, and the kind that lets a constant out of it.
    fn extended(&self, value: Value, depth: u32) -> Option<(Value, Extension)> {
        let (op, flags, [narrow]) = self.parts(value)?;
        let kinds: &[Extension] = match op {
            Op::SExt => &[Extension::Sign],
            Op::ZExt if flags.has(Flags::NNEG) => &[Extension::Zero, Extension::Sign],
            Op::ZExt => &[Extension::Zero],
            _ => &[],
        };
        kinds.iter().find(|&&kind| self.constant_term(narrow, kind, depth).is_some()).map(|&kind| (narrow, kind))
    }

    pub(super) fn widened_constant(&self, value: Value, extension: Extension) -> Option<i64> {
        let bits = self.at.bits(value)?;
        Some(if extension == Extension::Zero { bits as i64 } else { sign_extend(bits, self.at.ty(value).bits()) })
    }

    /// A constant that is part of the extended value, if one can be taken out.
    fn constant_term(&self, value: Value, extension: Extension, depth: u32) -> Option<i64> {
        let depth = depth.checked_sub(1)?;
        let Some((op, [a, b])) = self.distributive(value, extension) else {
            let (narrow, kind) = self.extended(value, depth).filter(|_| extension == Extension::None)?;
            return self.constant_term(narrow, kind, depth);
        };
        match (op, self.widened_constant(b, extension)) {
            (Op::Add, Some(constant)) => Some(constant),
            (Op::Mul, Some(factor)) => self.constant_term(a, extension, depth)?.checked_mul(factor),
            (Op::Shl, Some(amount @ 0..32)) => self.constant_term(a, extension, depth)?.checked_mul(1 << amount),
            // Without its constant a signed sum might wrap, and would have to be made in 64 bits.
            (Op::Add, None) if extension != Extension::Sign => {
                self.constant_term(a, extension, depth).or_else(|| self.constant_term(b, extension, depth))
            }
            _ => None,
        }
    }

    /// The value less its [`constant_term`](Self::constant_term), which it has. Under a sign extension the result is
    /// extended already; an unsigned sum only gets smaller, so it stays narrow.
    fn without_constant_term(&mut self, value: Value, extension: Extension, depth: u32) -> Value {
        let depth = depth - 1;
        let Some((op, [a, b])) = self.distributive(value, extension) else {
            let Some((narrow, kind)) = self.extended(value, depth) else { return value };
            let rest = self.without_constant_term(narrow, kind, depth);
            return if kind == Extension::Zero { self.unary(Op::ZExt, rest, Type::I64) } else { rest };
        };
        let flags = if extension == Extension::Zero { Flags::NUW } else { Flags::NONE };
        match (op, self.widened_constant(b, extension)) {
            (Op::Add, Some(_)) if extension == Extension::Sign => self.unary(Op::SExt, a, Type::I64),
            (Op::Add, Some(_)) => a,
            (_, Some(constant)) => {
                let rest = self.without_constant_term(a, extension, depth);
                self.with_constant(op, flags, rest, constant as u64)
            }
            (_, None) => {
                let (holder, other) = if self.constant_term(a, extension, depth).is_some() { (a, b) } else { (b, a) };
                let rest = self.without_constant_term(holder, extension, depth);
                self.make(Op::Add, flags, &[rest, other], self.at.ty(rest))
            }
        }
    }
}
