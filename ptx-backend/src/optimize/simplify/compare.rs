//! Rules for comparisons and selections.

use ptx_ir::eval::{holds, int_binary, mask};
use ptx_ir::{Def, Flags, IntCond, Op, Type, Value};

use super::{Simplifier, Stage};

impl Simplifier<'_> {
    pub(super) fn int_comparison(&mut self, cond: IntCond, a: Value, b: Value) -> Option<Value> {
        if a == b {
            return Some(self.at.int(Type::I1, holds(cond, std::cmp::Ordering::Equal).into()));
        }
        let (constant, width) = (self.at.bits(b)?, self.at.ty(a).bits());
        let test = |value: u64| int_binary(Op::ICmp(cond), value, constant, width) == Some(1);
        // A value that is one of two constants is as good as the condition that chooses.
        let (condition, yes, no) = match (self.parts(a), self.parts(a)) {
            (Some((Op::ZExt, _, [bit])), _) if self.at.ty(bit) == Type::I1 => (bit, 1, 0),
            (Some((Op::SExt, _, [bit])), _) if self.at.ty(bit) == Type::I1 => (bit, mask(width), 0),
            (_, Some((Op::Select, _, [condition, yes, no]))) => (condition, self.at.bits(yes)?, self.at.bits(no)?),
            _ if width == 1 => (a, 1, 0),
            _ => return self.comparison_by_range(cond, a, constant),
        };
        Some(match (test(yes), test(no)) {
            (true, false) => condition,
            (false, true) => self.negation(condition),
            (always, _) => self.at.int(Type::I1, always.into()),
        })
    }

    /// Front ends that check the sign of an index give many of these.
    fn comparison_by_range(&mut self, cond: IntCond, a: Value, constant: u64) -> Option<Value> {
        let (greatest, width) = (self.possible_ones(a), self.at.ty(a).bits());
        if matches!(cond, IntCond::Eq | IntCond::Ne) {
            return (constant & !greatest != 0).then(|| self.at.int(Type::I1, (cond == IntCond::Ne).into()));
        }
        let [low, high] = [0, greatest].map(|bound| int_binary(Op::ICmp(cond), bound, constant, width));
        let is_ordered = !cond.is_signed() || greatest >> (width - 1) == 0;
        low.filter(|_| is_ordered && low == high).map(|outcome| self.at.int(Type::I1, outcome))
    }

    pub(super) fn negation(&mut self, condition: Value) -> Value {
        self.with_constant(Op::Xor, Flags::NONE, condition, 1)
    }

    pub(super) fn opposite_comparison(&mut self, condition: Value) -> Option<Value> {
        let (op, flags, operands) = self.parts::<2>(condition)?;
        let opposite = match op {
            Op::ICmp(cond) => Op::ICmp(cond.inverse()),
            Op::FCmp(cond) => Op::FCmp(cond.inverse()),
            _ => return None,
        };
        (self.stage == Stage::Early).then(|| self.make(opposite, flags, &operands, Type::I1))
    }

    pub(super) fn select(&mut self, condition: Value, yes: Value, no: Value, ty: Type) -> Option<Value> {
        match (self.known_bits(condition), self.at.def(yes), self.at.def(no)) {
            (Some(0), ..) | (_, Def::Undef, _) => Some(no),
            (Some(_), ..) | (_, _, Def::Undef) => Some(yes),
            _ if yes == no => Some(yes),
            // Our poison is only ever some value, so it does not matter that these would pass it on.
            (_, Def::Bits(1), _) if ty == Type::I1 => Some(self.binary(Op::Or, condition, no)),
            (_, _, Def::Bits(0)) if ty == Type::I1 => Some(self.binary(Op::And, condition, yes)),
            (_, Def::Bits(_), _) | (_, _, Def::Bits(_)) if ty == Type::I1 => {
                let opposite = self.negation(condition);
                Some(self.make(Op::Select, Flags::NONE, &[opposite, no, yes], ty))
            }
            _ => match self.constant_step(condition)? {
                (Op::Xor, _, opposite, 1) => Some(self.make(Op::Select, Flags::NONE, &[opposite, no, yes], ty)),
                _ => None,
            },
        }
    }
}
