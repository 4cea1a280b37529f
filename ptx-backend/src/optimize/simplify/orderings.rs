//! Makes one comparison of two floats from a test of how they are ordered, as Rust's `partial_cmp` has.

use ptx_ir::{Bits, Flags, FloatCond, IntCond, Op, Type, Value};
use smallvec::SmallVec;

use super::{Simplifier, Stage};
use crate::rules::Rewriter;

const MAX_DEPTH: u32 = 4;

impl Simplifier<'_> {
    /// Works the test out for each way in which two floats can stand. A condition is the set of those that satisfy it.
    pub(super) fn test_of_ordering(&mut self, cond: IntCond, ordering: Value, constant: Value) -> Option<Value> {
        let constant = self.at.scalar(constant).filter(|it| it.ty == Type::I8 && self.stage == Stage::Early)?;
        let (mut floats, mut outcomes) = (None, 0);
        for outcome in [1, 2, 4, 8] {
            let value = self.for_outcome(ordering, outcome, &mut floats, MAX_DEPTH)?;
            outcomes |= if Op::ICmp(cond).evaluate(&[value, constant], Type::I1)?.is_true() { outcome } else { 0 };
        }
        Some(self.make(Op::FCmp(FloatCond::ALL[outcomes]), Flags::NONE, &floats?, Type::I1))
    }

    fn for_outcome(&self, value: Value, outcome: usize, floats: &mut Option<[Value; 2]>, depth: u32) -> Option<Bits> {
        let Some(inst) = self.at.producer(value) else { return self.at.scalar(value) };
        match (self.at.op(inst), self.at.args(inst)) {
            (Op::FCmp(cond), &[a, b]) if self.at.ty(value) == Type::I1 => {
                (*floats.get_or_insert([a, b]) == [a, b]).then(|| Bits::from(cond as usize & outcome != 0))
            }
            (op @ (Op::Select | Op::ZExt | Op::SExt | Op::Sub), args) => {
                let part = |&arg: &Value| self.for_outcome(arg, outcome, floats, depth.checked_sub(1)?);
                op.evaluate(&args.iter().map(part).collect::<Option<SmallVec<[Bits; 3]>>>()?, self.at.ty(value))
            }
            _ => None,
        }
    }
}
