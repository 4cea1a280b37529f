//! The strings that intrinsics take as metadata: rounding modes and predicates. Each is a constant of an opaque type.

use crate::{Def, FloatCond, Function, Type, Value};

const WORDS: [&str; 22] = [
    // In the order of `FloatCond`.
    "false",
    "oeq",
    "ogt",
    "oge",
    "olt",
    "ole",
    "one",
    "ord",
    "uno",
    "ueq",
    "ugt",
    "uge",
    "ult",
    "ule",
    "une",
    "true",
    "round.dynamic",
    "round.tonearest",
    "round.tonearestaway",
    "round.downward",
    "round.upward",
    "round.towardzero",
];

impl Function {
    /// The operand for a string; one that means nothing to any intrinsic is undefined.
    pub fn word(&mut self, text: &[u8]) -> Value {
        let index = WORDS.iter().position(|word| word.as_bytes() == text);
        self.constant(Type::OPAQUE, index.map_or(Def::Undef, |index| Def::Bits(index as u64)))
    }

    pub fn word_of(&self, operand: Value) -> Option<&'static str> {
        WORDS.get(self.bits(operand).filter(|_| self.ty(operand) == Type::OPAQUE)? as usize).copied()
    }

    pub fn predicate_of(&self, operand: Value) -> Option<FloatCond> {
        FloatCond::ALL.get(self.word_of(operand).and(self.bits(operand))? as usize).copied()
    }
}
