//! Finds the trees of shifts, masks and `or`s that only put the bits or the bytes of a value in another order.

use ptx_ir::bits::mask;
use ptx_ir::{Flags, Op, Type, Value};
use smallvec::SmallVec;

use super::Simplifier;
use crate::rules::Rewriter;

/// How many instructions the search for one field may look at.
const MAX_STEPS: u32 = 160;

/// Where some neighbouring bits come from.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Source {
    Zero,
    /// A value, and the number of the first bit there.
    Field(Value, u32),
}

struct Search<'s, 'f> {
    simplifier: &'s Simplifier<'f>,
    /// Of a field.
    bits: u32,
    passes_casts: bool,
    steps: u32,
}

impl Simplifier<'_> {
    /// One operation for the whole tree of a value.
    pub(super) fn shuffle(&mut self, whole: Value) -> Option<Value> {
        let ty = Some(self.at.ty(whole)).filter(|&ty| ty == Type::I32 || ty == Type::I64)?;
        if let Some(source) = self.reversed(whole, 1) {
            return Some(self.unary(Op::BitReverse, source, ty));
        }
        if ty == Type::I64 {
            return self.reversed(whole, 8).map(|source| self.unary(Op::BSwap, source, ty));
        }
        self.env.target.is_legal(Op::Permute, ty, ty).then(|| self.permuted(whole))?
    }

    fn source(&self, whole: Value, start: u32, bits: u32) -> Option<Source> {
        let passes_casts = self.at.ty(whole) == Type::I64;
        Search { simplifier: self, bits, passes_casts, steps: 0 }.behind(whole, start)
    }

    /// The value that has the same fields of so many bits, in the opposite order.
    fn reversed(&self, whole: Value, bits: u32) -> Option<Value> {
        let last = self.at.ty(whole).bits() - bits;
        let Source::Field(source, first) = self.source(whole, last, bits)? else { return None };
        let is_mirrored = |start: u32| self.source(whole, start, bits) == Some(Source::Field(source, last - start));
        let is_alike = first == 0 && self.at.ty(source) == self.at.ty(whole);
        (is_alike && (0..last).step_by(bits as usize).all(is_mirrored)).then_some(source)
    }

    fn permuted(&mut self, whole: Value) -> Option<Value> {
        let mut words: SmallVec<[Option<Value>; 4]> = SmallVec::new();
        let (mut selector, mut has_moved) = (0, false);
        for place in 0..4 {
            let (word, byte) = match self.source(whole, 8 * place, 8)? {
                Source::Zero => (None, place),
                Source::Field(word, start) => (Some(word), start.is_multiple_of(8).then_some(start / 8)?),
            };
            if !words.contains(&word) {
                words.push(word);
            }
            let operand = words.iter().take(2).position(|&it| it == word)? as u32;
            selector |= (4 * operand + byte) << (4 * place);
            has_moved |= byte != place;
        }
        // Without a shift, the masks and the `or` are one instruction already.
        if !has_moved {
            return None;
        }
        let (zero, selector) = (self.at.int(Type::I32, 0), self.at.int(Type::I32, selector.into()));
        let [a, b] = [0, 1].map(|index| words.get(index).copied().flatten().unwrap_or(zero));
        Some(self.make(Op::Permute, Flags::NONE, &[a, b, selector], Type::I32))
    }
}

impl Search<'_, '_> {
    fn field(&mut self, value: Value, start: u32) -> Source {
        let value = self.simplifier.at.resolve(value);
        // The rules have dropped the masks that ranges made needless, which costs a chain of 64 bits its shape.
        let (simplifier, bits) = (self.simplifier, mask(self.bits));
        let is_zero = || simplifier.known().range(value).ones >> start & bits == 0;
        match self.behind(value, start) {
            Some(source) => source,
            None if simplifier.at.bits(value) == Some(0) || self.passes_casts && is_zero() => Source::Zero,
            None => Source::Field(value, start),
        }
    }

    /// `None` if the instruction that gives the value does more to this field than to move it or to clear it.
    fn behind(&mut self, value: Value, start: u32) -> Option<Source> {
        let (func, end) = (&self.simplifier.at, start + self.bits);
        let (inst, width) = (func.producer(value)?, func.ty(value).bits());
        self.steps += 1;
        if self.steps > MAX_STEPS {
            return None;
        }
        let amount = |it: Value| func.bits(it).filter(|&it| it < width.into()).map(|it| it as u32);
        match (func.op(inst), func.args(inst)) {
            (Op::Or, &[a, b]) => match (self.field(a, start), self.field(b, start)) {
                (Source::Zero, only) | (only, Source::Zero) => Some(only),
                _ => None,
            },
            (Op::And, &[a, kept]) => match func.bits(kept)? >> start & mask(self.bits) {
                0 => Some(Source::Zero),
                kept => (kept == mask(self.bits)).then(|| self.field(a, start)),
            },
            (Op::Shl, &[a, by]) => self.of_pair([None, Some(a)], width, start + width - amount(by)?),
            (Op::LShr, &[a, by]) => self.of_pair([Some(a), None], width, start + amount(by)?),
            (Op::Fshl, &[a, b, by]) => self.of_pair([Some(b), Some(a)], width, start + width - amount(by)?),
            (Op::Permute, &[a, b, selector]) if start % 8 + self.bits <= 8 => {
                let byte = Some(func.bits(selector)? >> (start / 8 * 4) & 0xf).filter(|&it| it < 8)?;
                self.of_pair([Some(a), Some(b)], width, 8 * byte as u32 + start % 8)
            }
            (Op::Trunc, &[a]) if self.passes_casts && func.ty(a).bits() <= 64 => Some(self.field(a, start)),
            (Op::ZExt, &[a]) if self.passes_casts => match func.ty(a).bits() {
                from if from <= start => Some(Source::Zero),
                from => (end <= from).then(|| self.field(a, start)),
            },
            _ => None,
        }
    }

    /// A field of two values side by side, the less significant first. `None` stands for zero.
    fn of_pair(&mut self, halves: [Option<Value>; 2], width: u32, start: u32) -> Option<Source> {
        let (half, start) = (halves[(start / width) as usize], start % width);
        (start + self.bits <= width).then(|| half.map_or(Source::Zero, |half| self.field(half, start)))
    }
}
