//! Which values are a power of two or zero, as the stride of a reduction that doubles or halves is.

use ptx_ir::{Inst, Op, Value};
use smallvec::SmallVec;

use super::{Known, MAX_DEPTH};

/// How many instructions one question may look at.
const MAX_STEPS: usize = 12;

impl Known<'_> {
    pub fn has_at_most_one_bit(self, value: Value) -> bool {
        self.keeps_one_bit(value, &mut SmallVec::new())
    }

    /// What is met again is taken to have one bit: if it has not, the first visit says so. Only a phi leads back.
    fn keeps_one_bit(self, value: Value, seen: &mut SmallVec<[Inst; MAX_STEPS]>) -> bool {
        let func = self.func;
        let Some(inst) = func.producer(value) else { return func.bits(value).is_some_and(|it| it.count_ones() <= 1) };
        if seen.contains(&inst) {
            return true;
        }
        let is_natural = |value: Value| func.ty(value).bits() <= 64 && self.everywhere(value, MAX_DEPTH).is_natural();
        let sources = match (func.op(inst), func.args(inst)) {
            (Op::Shl | Op::LShr | Op::ZExt | Op::Trunc | Op::And, args) => &args[..1],
            (Op::AShr | Op::SExt, args) if is_natural(func.resolve(args[0])) => &args[..1],
            (Op::Select, args) => &args[1..],
            (Op::Phi | Op::Mul | Op::UMin | Op::UMax | Op::SMin | Op::SMax, args) if args.len() <= MAX_STEPS => args,
            _ => return false,
        };
        seen.push(inst);
        seen.len() < MAX_STEPS && sources.iter().all(|&source| self.keeps_one_bit(source, seen))
    }
}
