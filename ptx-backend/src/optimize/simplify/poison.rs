//! Finds the values that are never poison and wholly defined, which need no `freeze`.

use ptx_ir::{Block, Def, Flags, Inst, Op, Value};

use super::{Simplifier, Stage};
use crate::rules::Rewriter;

const MAX_DEPTH: u32 = 3;

impl Simplifier<'_> {
    /// A value that may also stand for an undefined one, which is never poison.
    pub(super) fn for_undefined(&mut self, value: Value) -> Value {
        self.freeze(value).unwrap_or_else(|| self.make(Op::Freeze, Flags::NONE, &[value], self.at.ty(value)))
    }

    pub(super) fn freeze(&self, value: Value) -> Option<Value> {
        Some(value).filter(|&value| self.stage == Stage::Legal || self.is_never_poison(value, MAX_DEPTH))
    }

    fn is_never_poison(&self, value: Value, depth: u32) -> bool {
        use Op::*;
        let inst = match self.at.def(self.at.resolve(value)) {
            Def::Param(_) => return self.env.attributes(&self.at).kernel,
            Def::Inst(inst) => inst,
            _ => return true,
        };
        let is_sound = |&arg: &Value| {
            let arg = self.at.resolve(arg);
            !self.at.is_undefined(arg) && self.is_never_poison(arg, depth - 1)
        };
        match self.at.op(inst) {
            Freeze => true,
            Phi => self.is_sound_counter(inst),
            Add | Sub | Mul | And | Or | Xor | Trunc | ZExt | SExt | SMin | SMax | UMin | UMax | ICmp(_) => {
                depth > 0 && self.at.flags(inst) == Flags::NONE && self.at.args(inst).iter().all(is_sound)
            }
            _ => self.at.args(inst).is_empty(),
        }
    }

    /// Whether it starts at a constant, and each step promises nothing or is branched on before the next trip.
    fn is_sound_counter(&self, phi: Inst) -> bool {
        let func = &*self.at;
        let is_tested = |next: Value, latch: Block| {
            let branch = func.last(latch).filter(|&inst| func.op(inst) == Op::Branch);
            let test = branch.and_then(|it| self.parts(func.arg(it, 0)));
            test.is_some_and(|(op, _, [a, b])| matches!(op, Op::ICmp(_)) && (a == next || b == next))
        };
        let is_sound = |(&next, &pred): (&Value, &Block)| match self.constant_step(next) {
            Some((Op::Add, flags, from, _)) => {
                from == func.result(phi) && (flags == Flags::NONE || is_tested(next, pred))
            }
            _ => func.bits(next).is_some(),
        };
        func.args(phi).len() == 2 && func.args(phi).iter().zip(func.targets(phi)).all(is_sound)
    }
}
