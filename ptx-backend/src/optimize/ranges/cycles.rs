//! What holds of a loop's phis in every trip, shown by induction: it holds of their first values, and a trip keeps it.

use ptx_ir::{Block, Flags, Inst, IntCond, Op, Value};
use smallvec::SmallVec;

use super::{Basis, Known, MAX_PHI_OPERANDS};

/// How many instructions one proof may look at.
const MAX_STEPS: u32 = 24;
const MAX_PHIS_SEARCHED: usize = 16;

/// That `a` compares so with `b`.
#[derive(Clone, Copy)]
pub(crate) struct Shown {
    pub cond: IntCond,
    pub a: Value,
    pub b: Value,
    pub basis: Basis,
}

impl Known<'_> {
    /// The comparison at the end of a rotated loop, said of the phis of its header, if it is known of their first values.
    pub fn lasting_test(self, entry: Block, header: Block, latch: Block) -> Option<Shown> {
        let func = self.func;
        let branch = func.last(latch).filter(|&inst| func.op(inst) == Op::Branch)?;
        let test = func.producer(func.resolve(func.arg(branch, 0)))?;
        let (Op::ICmp(cond), &[a, b], &[yes, no]) = (func.op(test), func.args(test), func.targets(branch)) else {
            return None;
        };
        if (yes == header) == (no == header) || func.ty(a).bits() > 64 {
            return None;
        }
        let from = |phi: Inst, pred: Block| {
            func.targets(phi).iter().position(|&it| it == pred).map(|index| func.resolve(func.arg(phi, index)))
        };
        // What an operand is in the next trip, and what it was in the first.
        let translate = |value: Value| match func.resolve(value) {
            value if !self.is_below(value, header) => Some((value, value)),
            value => {
                let phi = func.phis(header).take(MAX_PHIS_SEARCHED).find(|&phi| from(phi, latch) == Some(value))?;
                Some((func.result(phi), from(phi, entry)?))
            }
        };
        let cond = if yes == header { cond } else { cond.inverse() };
        let ((a, first_a), (b, first_b)) = (translate(a)?, translate(b)?);
        // The range of a phi has a bound that is a constant already, unless that only keeps it from zero.
        let is_news = func.bits(b).is_none_or(|bound| super::order::excludes_zero(cond, bound));
        let basis = is_news.then(|| Self { block: entry, ..self }.shows(header, cond, first_a, first_b))??;
        Some(Shown { cond, a, b, basis })
    }

    /// Why two values are known to compare so when this block goes to `target`, if they are.
    fn shows(self, target: Block, cond: IntCond, a: Value, b: Value) -> Option<Basis> {
        // A loop from zero is entered on a test that its bound is not zero.
        let from_zero = self.func.bits(a) == Some(0) && cond == IntCond::Ult;
        let cond = if from_zero { IntCond::Ne } else { cond };
        let noted = |a: Value, b: Value, cond: IntCond| {
            let on_edge = self.test_on_edge(a, target).map(|(cond, other)| (cond, other, Basis::Test));
            let mut all = on_edge.into_iter().chain(self.relations(a).map(|it| (it.cond, it.other, it.basis)));
            all.find(|it| it.1 == b && it.0.settles(cond) == Some(true)).map(|it| it.2)
        };
        let by_steps =
            || self.func.ty(a).is_word() && self.signed_order(a, b).is_some_and(|it| it.settles(cond) == Some(true));
        noted(a, b, cond)
            .or_else(|| noted(b, a, cond.swapped()))
            .or_else(|| self.ranges_show(cond, a, b).then_some(Basis::Ranges))
            .or_else(|| by_steps().then_some(Basis::Steps))
    }

    fn ranges_show(self, cond: IntCond, a: Value, b: Value) -> bool {
        let (a, b) = (self.range(a), self.range(b));
        let orders: &[IntCond] = match (a.greatest < b.least, a.least > b.greatest) {
            (true, _) => &[IntCond::Slt, IntCond::Ult],
            (_, true) => &[IntCond::Sgt, IntCond::Ugt],
            _ if a.greatest == b.least => &[IntCond::Sle, IntCond::Ule],
            _ => return false,
        };
        let kinds = if a.is_natural() && b.is_natural() { 2 } else { 1 };
        orders[..kinds].iter().any(|it| it.settles(cond) == Some(true))
    }

    /// Whether a value is computed in a block or in one that it dominates.
    fn is_below(self, value: Value, block: Block) -> bool {
        let home = self.func.producer(value).map(|inst| self.func.block_of(inst));
        home.is_some_and(|home| home.is_none_or(|home| self.flow.dominators.dominates(block, home)))
    }

    /// Whether a phi of a header is never negative, as the bounds of a binary search are not.
    pub(super) fn stays_natural(self, phi: Inst, depth: u32) -> bool {
        let mut proof = Proof { header: self.block, assumed: SmallVec::new(), steps: 0, depth };
        proof.holds(self, self.func.result(phi))
    }
}

/// It fails as a whole if any part does, so nothing rests on a phi that was assumed in vain.
struct Proof {
    header: Block,
    assumed: SmallVec<[Value; 8]>,
    steps: u32,
    depth: u32,
}

impl Proof {
    fn holds(&mut self, known: Known, value: Value) -> bool {
        let (func, value) = (known.func, known.func.resolve(value));
        let inside = func.producer(value).filter(|_| known.is_below(value, self.header));
        let Some((inst, block)) = inside.and_then(|inst| Some((inst, func.block_of(inst)?))) else {
            return known.operand(value, self.depth).is_natural();
        };
        self.steps += 1;
        let (args, there) = (func.args(inst), Known { block, ..known });
        let keeps_sign = known.has(inst, Flags::NSW);
        match func.op(inst) {
            _ if self.steps > MAX_STEPS || args.len() > MAX_PHI_OPERANDS => false,
            Op::Phi if self.assumed.contains(&value) => true,
            Op::Phi => {
                self.assumed.push(value);
                args.iter().zip(func.targets(inst)).all(|(&arg, &block)| self.holds(Known { block, ..known }, arg))
            }
            Op::Select => self.all_hold(there, &args[1..]),
            Op::SMin | Op::SMax => self.all_hold(there, args),
            Op::Add | Op::Mul if keeps_sign => self.all_hold(there, args),
            Op::Shl if keeps_sign => self.all_hold(there, &args[..1]),
            Op::AShr => self.all_hold(there, &args[..1]),
            Op::SDiv if func.signed(args[1]).is_some_and(|by| by > 0) => self.all_hold(there, &args[..1]),
            Op::Sub if keeps_sign && there.is_known(IntCond::Sge, args[0], args[1]) => true,
            _ => known.operand(value, self.depth).is_natural(),
        }
    }

    fn all_hold(&mut self, known: Known, values: &[Value]) -> bool {
        values.iter().all(|&value| self.holds(known, value))
    }
}
