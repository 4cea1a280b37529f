//! Bits seen as values of other sizes. A `Pack` of an `Unpack`, or the reverse, is never written.

use smallvec::{SmallVec, smallvec};

use super::Values;
use crate::{Cursor, Def, Op, Type, Value};

type Words = SmallVec<[u64; 2]>;

impl Cursor<'_> {
    /// A scalar or a pair as another type of its width.
    pub fn cast(&mut self, value: Value, ty: Type) -> Value {
        let value = match self.producer(value) {
            _ if self.ty(value) == ty => return value,
            Some(inst) if self.op(inst) == Op::Bitcast => self.arg(inst, 0),
            _ => value,
        };
        match self.constant_words(value) {
            _ if self.def(value) == Def::Undef => self.undef(ty),
            Some(words) => self.wide(ty, &words),
            None => self.bitcast(value, ty),
        }
    }

    /// The words of a number; an undefined one counts as zero.
    pub fn constant_words(&self, value: Value) -> Option<Words> {
        match self.def(value) {
            Def::Bits(bits) => Some(smallvec![bits]),
            Def::Wide(words) => Some(self.words(words).into()),
            Def::Undef => Some(smallvec![0; self.ty(value).bits().div_ceil(64) as usize]),
            _ => None,
        }
    }

    /// Joins pieces of one type, the least significant first.
    pub fn pack(&mut self, pieces: &[Value], ty: Type) -> Value {
        if let &[only] = pieces {
            return self.cast(only, ty);
        }
        if let Some(inst) = self.producer(pieces[0])
            && self.op(inst) == Op::Unpack
            && self.results(inst).eq(pieces.iter().map(|&piece| self.resolve(piece)))
        {
            return self.cast(self.arg(inst, 0), ty);
        }
        if pieces.iter().all(|&piece| self.def(piece) == Def::Undef) {
            return self.undef(ty);
        }
        match self.joined_words(pieces, ty) {
            Some(words) => self.wide(ty, &words),
            None => self.value(Op::Pack, pieces, ty),
        }
    }

    fn joined_words(&self, pieces: &[Value], ty: Type) -> Option<Words> {
        let width = self.ty(pieces[0]).bits() as usize;
        let mut joined: Words = smallvec![0; ty.bits().div_ceil(64) as usize + 1];
        for (index, &piece) in pieces.iter().enumerate() {
            for (place, word) in (index * width..).step_by(64).zip(self.constant_words(piece)?) {
                joined[place / 64] |= word << (place % 64);
                joined[place / 64 + 1] |= word.unbounded_shr(64 - (place % 64) as u32);
            }
        }
        Some(joined)
    }

    /// Cuts a value into pieces of a type whose width divides its own.
    pub fn unpack(&mut self, value: Value, piece: Type) -> Values {
        let count = (self.ty(value).bits() / piece.bits()) as usize;
        if count == 1 {
            return smallvec![self.cast(value, piece)];
        }
        match self.def(value) {
            Def::Undef => return smallvec![self.undef(piece); count],
            Def::Inst(inst) if self.op(inst) == Op::Pack && self.args(inst).len() == count => {
                return (0..count).map(|index| self.cast(self.arg(inst, index), piece)).collect();
            }
            _ => {}
        }
        if let Some(words) = self.constant_words(value) {
            return (0..count as u32).map(|index| self.field(&words, index * piece.bits(), piece)).collect();
        }
        let inst = self.emit(Op::Unpack, &[value], &SmallVec::<[Type; 8]>::from_elem(piece, count));
        self.results(inst).collect()
    }

    /// The constant whose bits start at bit `start` of `words`.
    fn field(&mut self, words: &[u64], start: u32, ty: Type) -> Value {
        let word = |index: u32| u128::from(words.get(index as usize).copied().unwrap_or(0));
        let indices = (start / 64..).take(ty.bits().div_ceil(64) as usize);
        let field: Words =
            indices.map(|index| ((word(index + 1) << 64 | word(index)) >> (start % 64)) as u64).collect();
        self.wide(ty, &field)
    }

    /// The bits of values of one type, as values of another.
    pub fn regroup(&mut self, values: &[Value], ty: Type) -> Values {
        if values.iter().all(|&value| self.ty(value) == ty) {
            return Values::from_slice(values);
        }
        let (from, to) = (self.ty(values[0]).bits(), ty.bits());
        if to.is_multiple_of(from) {
            values.chunks((to / from) as usize).map(|pieces| self.pack(pieces, ty)).collect()
        } else if from.is_multiple_of(to) {
            values.iter().flat_map(|&value| self.unpack(value, ty)).collect()
        } else {
            let common = (1..from.min(to)).rfind(|width| from % width == 0 && to % width == 0).unwrap_or(1);
            let pieces = self.regroup(values, Type::int(common));
            self.regroup(&pieces, ty)
        }
    }
}
