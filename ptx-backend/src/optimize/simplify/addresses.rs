//! Brings addresses into the form `(base + index) + constant`.
//!
//! The constant is free in a load or a store, and what is left of neighbouring addresses becomes equal and is merged.

use ptx_ir::bits::sign_extend;
use ptx_ir::{Def, Flags, Op, Type, Value};
use smallvec::SmallVec;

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

/// An index as a constant and the way to make the rest. One walk finds both, so they always add up to the index.
struct Split {
    constant: i64,
    /// What the constant was added to.
    core: Value,
    /// What leads from there to the rest, innermost first.
    steps: SmallVec<[Step; MAX_DEPTH as usize]>,
}

#[derive(Clone, Copy)]
enum Step {
    /// To 64 bits.
    Extend(Op, Flags),
    Scale(Op, Flags, i64),
    Add(Flags, Value),
}

impl Split {
    fn then(mut self, step: Step) -> Self {
        self.steps.push(step);
        self
    }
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
                let split = self.split(offset, Extension::None, MAX_DEPTH)?;
                let constant = i32::try_from(split.constant).ok()?;
                let index = self.without_constant(&split);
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

    pub(super) fn widened_constant(&self, value: Value, extension: Extension) -> Option<i64> {
        let bits = self.at.bits(value)?;
        Some(if extension == Extension::Zero { bits as i64 } else { sign_extend(bits, self.at.ty(value).bits()) })
    }

    /// Takes a constant out of the extended value, if it can. Under a sign extension the rest is extended at once; an
    /// unsigned sum only gets smaller, so it stays narrow.
    fn split(&self, value: Value, extension: Extension, depth: u32) -> Option<Split> {
        let depth = depth.checked_sub(1)?;
        let Some((op, [a, b])) = self.distributive(value, extension) else {
            return if extension == Extension::None { self.split_extension(value, depth) } else { None };
        };
        let flags = if extension == Extension::Zero { Flags::NUW } else { Flags::NONE };
        let scaled = |operand: i64, factor: i64| {
            let inner = self.split(a, extension, depth)?;
            Some(Split { constant: inner.constant.checked_mul(factor)?, ..inner }.then(Step::Scale(op, flags, operand)))
        };
        let added = |holder, other| Some(self.split(holder, extension, depth)?.then(Step::Add(flags, other)));
        match (op, self.widened_constant(b, extension)) {
            (Op::Add, Some(constant)) => {
                let split = Split { constant, core: a, steps: SmallVec::new() };
                Some(if extension == Extension::Sign { split.then(Step::Extend(Op::SExt, Flags::NONE)) } else { split })
            }
            (Op::Mul, Some(factor)) => scaled(factor, factor),
            (Op::Shl, Some(amount @ 0..32)) => scaled(amount, 1 << amount),
            // Without its constant a signed sum might wrap, and would have to be made in 64 bits.
            (Op::Add, None) if extension != Extension::Sign => added(a, b).or_else(|| added(b, a)),
            _ => None,
        }
    }

    /// The same for an extension to 64 bits, read as whichever kind lets a constant out of it.
    fn split_extension(&self, value: Value, depth: u32) -> Option<Split> {
        let (op, flags, [narrow]) = self.parts(value)?;
        let signed = || self.split(narrow, Extension::Sign, depth);
        let unsigned = || match self.at.plus_constant(narrow) {
            (core, -1) if self.known().is_not_zero(core) => {
                Some(Split { constant: -1, core, steps: SmallVec::new() }.then(Step::Extend(Op::ZExt, Flags::NONE)))
            }
            _ => Some(self.split(narrow, Extension::Zero, depth)?.then(Step::Extend(Op::ZExt, flags))),
        };
        match op {
            Op::SExt => signed(),
            Op::ZExt if flags.has(Flags::NNEG) => unsigned().or_else(signed),
            Op::ZExt => unsigned(),
            _ => None,
        }
    }

    fn without_constant(&mut self, split: &Split) -> Value {
        split.steps.iter().fold(split.core, |rest, &step| match step {
            Step::Extend(op, flags) => self.make(op, flags, &[rest], Type::I64),
            Step::Scale(op, flags, operand) => self.with_constant(op, flags, rest, operand as u64),
            Step::Add(flags, other) => self.make(Op::Add, flags, &[rest, other], self.at.ty(rest)),
        })
    }
}
