//! What the rules of `defs/ir` see of the simplifier.

use ptx_ir::{Bits, Cursor, Flags, Function, Op, Type, Value};

use super::staleness::MADE;
use super::{Simplifier, Stage};
use crate::options::{Division, Options};
use crate::rules::{Rewriter, Run, run_rewrite};

impl<'s> Rewriter<'s> for Simplifier<'s> {
    const RUN: Run<Self> = run_rewrite;

    fn func(&self) -> &Function {
        &self.at
    }

    fn at(&mut self) -> &mut Cursor<'s> {
        &mut self.at
    }

    fn options(&self) -> &Options {
        self.env.options
    }

    #[inline(never)]
    fn flags(&self, value: Value) -> Flags {
        let flags = self.at.producer(value).map_or(Flags::NONE, |inst| self.at.flags(inst));
        // Legalisation drops `freeze`, so what would be poison may now be seen.
        if self.stage == Stage::Legal { flags.without(Flags::INTEGER | Flags::NNAN | Flags::NINF) } else { flags }
    }

    #[inline(never)]
    fn may_make(&self, op: Op, operand: Type, result: Type) -> bool {
        self.stage != Stage::Legal || op == Op::PtrAdd || self.env.target.is_legal(op, operand, result)
    }

    /// A new computation, placed before the instruction that is being visited, and simplified in turn.
    #[inline(never)]
    fn make(&mut self, op: Op, flags: Flags, args: &[Value], ty: Type) -> Value {
        if self.stage == Stage::Legal
            && let (Op::Shl | Op::LShr | Op::AShr, &[value, amount]) = (op, args)
            && self.at.ty(amount) != Type::I32
        {
            let amount = self.at.resize(amount, Type::I32, false);
            return self.make(op, flags, &[value, amount], ty);
        }
        let inst = self.at.emit(op, args, &[ty]);
        self.at.insts[inst].flags = flags;
        let outer = self.at.before.replace(inst);
        self.depth += 1;
        self.pure(inst);
        self.depth -= 1;
        self.at.insts[inst].stamp = MADE;
        self.at.before = outer;
        self.at.resolve(self.at.result(inst))
    }

    #[inline(never)]
    fn possible_ones(&self, value: Value) -> Bits {
        Bits::new(self.at.ty(value), self.known().range(value).ones)
    }

    #[inline(never)]
    fn extra_ones(&self, value: Value) -> Bits {
        Bits::number(self.at.ty(value), if self.known().has_at_most_one_bit(value) { 0 } else { -1 })
    }

    #[inline(never)]
    fn least(&self, value: Value) -> Bits {
        Bits::number(self.at.ty(value), self.known().range(value).least)
    }

    #[inline(never)]
    fn greatest(&self, value: Value) -> Bits {
        Bits::number(self.at.ty(value), self.known().range(value).greatest)
    }

    /// Uses are counted when this is first asked. What is made later has those of what it replaces, or else one.
    #[inline(never)]
    fn has_one_use(&mut self, value: Value) -> bool {
        let (func, uses) = (&*self.at, &mut self.scratch.uses);
        if uses.is_empty() {
            func.count_uses(uses);
        }
        uses.get(value).is_none_or(|&count| count <= 1)
    }

    fn divides_exactly(&self) -> bool {
        let is_exact = |it: Division| matches!(it, Division::Exact | Division::ExactUnflushed);
        self.env.options.division.map_or(!self.env.attributes(&self.at).unsafe_math, is_exact)
    }

    fn is_last_pass(&self) -> bool {
        self.stage != Stage::Early
    }
}
