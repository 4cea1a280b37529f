//! `Pack` and `Unpack` in shapes that no move has: by way of whole registers where possible, else with shifts.

use ptx_ir::shorthand::Values;
use ptx_ir::{Inst, Op, Type, Value};

use super::Legalizer;
use super::narrow::Fill;

/// A register that holds several whole pieces, and of which the whole is several.
fn intermediate(piece: Type, whole: Type) -> Option<Type> {
    let suits = |unit: &Type| {
        (piece.bits() + 1..whole.bits()).contains(&unit.bits())
            && unit.bits().is_multiple_of(piece.bits())
            && whole.bits().is_multiple_of(unit.bits())
    };
    [Type::I64, Type::I32].into_iter().find(suits)
}

impl Legalizer<'_> {
    pub(super) fn pack(&mut self, inst: Inst, pieces: &[Value]) {
        let (piece, whole) = self.types(inst);
        let pieces: Values = pieces.iter().map(|&piece| self.at.bits_of(piece)).collect();
        let bits = if pieces.len() == 1 {
            pieces[0]
        } else if piece == Type::I64 {
            return self.define_words(self.at.result(inst), &pieces);
        } else if let Some(unit) = piece.bits().is_multiple_of(64).then_some(Type::I64).or(intermediate(piece, whole)) {
            let units = self.at.regroup(&pieces, unit);
            self.at.pack(&units, whole)
        } else if piece == Type::I8 && whole.bits() <= 32 && self.target.is_legal(Op::Permute, Type::I32, Type::I32) {
            let word = self.gather_bytes(&pieces);
            self.at.resize(word, Type::int(whole.bits()), false)
        } else {
            let (ty, zero) = (Type::int(whole.bits()), self.at.int(Type::int(whole.bits()), 0));
            (0..).zip(pieces).fold(zero, |sum, (index, value)| {
                // What is known of the bits above a piece need not hold of poison, which must not spill into the next.
                let value = self.at.unary(Op::Freeze, value);
                let value = self.at.resize(value, ty, false);
                let placed = self.at.shl(value, index * piece.bits());
                self.at.or(sum, placed)
            })
        };
        let value = self.at.cast(bits, whole);
        self.at.replace_inst(inst, value);
    }

    /// Up to four bytes in the low end of a word. One `Permute` takes them from any places in two words.
    fn gather_bytes(&mut self, bytes: &[Value]) -> Value {
        let (mut words, mut selector) = (Values::new(), 0);
        for (place, &byte) in bytes.iter().enumerate() {
            let (word, index) = self.source_of_byte(byte);
            if !words.contains(&word) {
                words.push(word);
            }
            selector |= (index + if word == words[0] { 0 } else { 4 }) << (4 * place);
        }
        if words.len() > 2 {
            (words, selector) = (bytes.chunks(2).map(|half| self.gather_bytes(half)).collect(), 0x5410);
        }
        let selector = self.at.int(Type::I32, selector);
        self.at.value(Op::Permute, &[words[0], words[words.len() - 1], selector], Type::I32)
    }

    /// A word in which a byte lies, and its place there.
    fn source_of_byte(&mut self, byte: Value) -> (Value, u64) {
        let holder = self.extend(byte, Fill::Any);
        let shift = self.at.producer(holder).filter(|&inst| self.at.op(inst) == Op::LShr);
        match shift.map(|inst| (self.at.arg(inst, 0), self.at.bits(self.at.arg(inst, 1)))) {
            Some((word, Some(amount @ (8 | 16 | 24)))) => (word, amount / 8),
            _ => (self.at.resolve(holder), 0),
        }
    }

    pub(super) fn unpack(&mut self, inst: Inst, value: Value) {
        let (whole, piece) = self.types(inst);
        let pieces = if whole.bits() == piece.bits() {
            self.at.unpack(value, piece)
        } else if piece.bits().is_multiple_of(64) {
            let words = self.words(value);
            self.at.regroup(&words, piece)
        } else if let Some(unit) = intermediate(piece, whole) {
            let units = self.at.unpack(value, unit);
            self.at.regroup(&units, piece)
        } else {
            let bits = self.at.bits_of(value);
            let cut = |start: u32| {
                let moved = self.at.lshr(bits, start);
                let low = self.at.resize(moved, Type::int(piece.bits()), false);
                self.at.cast(low, piece)
            };
            (0..whole.bits()).step_by(piece.bits() as usize).map(cut).collect()
        };
        self.at.results(inst).zip(pieces).for_each(|(result, piece)| self.at.replace(result, piece));
    }
}
