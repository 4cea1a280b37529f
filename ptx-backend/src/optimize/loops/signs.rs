//! Gives a quicker twin to a loop that asks in each trip whether its counter is negative, as Python's indices do.
//!
//! One test before the loop shows that the counter stays natural. The twin's addresses then grow evenly.

use ptx_ir::{Block, Flags, Function, Inst, IntCond, Op, Unroll, Value};

use super::SimpleLoop;
use super::unswitch::add_twin;
use crate::env::Env;
use crate::optimize::Changes;
use crate::optimize::duplicate::{Copier, incoming};
use crate::optimize::flow::Flow;

/// A counter that goes up by one.
#[derive(Clone, Copy)]
struct Index {
    phi: Inst,
    /// A phi that starts at the number of trips, unless that is less than one. `None` if the step is known not to wrap.
    countdown: Option<Inst>,
}

/// `budget` is how many instructions may still be added.
pub(crate) fn run(func: &mut Function, env: &Env, flow: &Flow, budget: &mut usize) -> Changes {
    // A caller may know the start.
    if !env.attributes(func).kernel {
        return Changes::NONE;
    }
    SimpleLoop::copy_chosen(func, flow, budget, Index::tested_in, |func, copier, looped, index| {
        index.split(func, copier, looped)
    })
}

/// The value whose sign a selection goes by.
pub(super) fn tested_by(func: &Function, inst: Inst) -> Option<Value> {
    let test = (func.op(inst) == Op::Select).then(|| func.producer(func.arg(inst, 0)))??;
    let (Op::ICmp(IntCond::Slt), &[tested, zero]) = (func.op(test), func.args(test)) else { return None };
    let narrow = func.producer(tested).filter(|&it| func.op(it) == Op::SExt).map_or(tested, |it| func.arg(it, 0));
    (func.bits(zero) == Some(0)).then_some(narrow)
}

/// A counter that goes down by one, if the loop ends when that is no longer positive.
fn countdown(func: &Function, looped: SimpleLoop) -> Option<Inst> {
    let test = looped.exit_test(func, looped.latch).filter(|it| it.cond == IntCond::Sgt)?;
    let (left, -1) = func.plus_constant(test.tested) else { return None };
    let phi = looped.phi_of(func, left).filter(|&it| incoming(func, it, looped.latch) == Some(test.tested))?;
    let never_wraps = func.flags(func.producer(test.tested)?).has(Flags::NSW);
    (never_wraps && func.bits(test.bound) == Some(0)).then_some(phi)
}

impl Index {
    fn tested_in(func: &Function, looped: SimpleLoop) -> Option<Self> {
        func.last(looped.latch).filter(|&back| func.flags(back).unroll() != Unroll::Never)?;
        looped.insts(func).find_map(|inst| Self::of(func, looped, looped.phi_of(func, tested_by(func, inst)?)?))
    }

    fn of(func: &Function, looped: SimpleLoop, phi: Inst) -> Option<Self> {
        let (start, next) = (incoming(func, phi, looped.entry)?, incoming(func, phi, looped.latch)?);
        let step = func.producer(next).filter(|&it| func.op(it) == Op::Add && func.ty(next).is_word())?;
        // From `i - radius`, the threads at an edge would run one loop and the others the other.
        let looks_back =
            func.plus_constant(start).1 < 0 || func.producer(start).is_some_and(|it| func.op(it) == Op::Sub);
        if func.plus_constant(next) != (func.result(phi), 1) || func.bits(start).is_some() || looks_back {
            return None;
        }
        let counted = || countdown(func, looped).filter(|&it| func.result_type(it) == func.ty(start));
        Some(Self { phi, countdown: if func.flags(step).has(Flags::NSW) { None } else { Some(counted()?) } })
    }

    fn split(self, func: &mut Function, copier: &mut Copier, looped: SimpleLoop) {
        // They are read only now, since what comes out of another loop that is copied has become a load.
        let operand = |phi: Inst, pred: Block| incoming(func, phi, pred).expect("a phi has an operand for each edge");
        let (start, next) = (operand(self.phi, looped.entry), operand(self.phi, looped.latch));
        let trips = self.countdown.map(|phi| operand(phi, looped.entry));
        let mut at = looped.before(func);
        // The loop may never come to use them, so they may be poison.
        let start = at.unary(Op::Freeze, start);
        let mut is_natural = at.test(IntCond::Sge, start, 0);
        if let Some(trips) = trips {
            let trips = at.unary(Op::Freeze, trips);
            let steps = at.arithmetic(Op::SMax, trips, 1);
            let end = at.add(start, steps);
            let fits = at.test(IntCond::Sge, end, 0);
            is_natural = at.and(is_natural, fits);
        }
        add_twin(func, copier, looped, is_natural);

        let step = func.producer(copier.value(next)).expect("it is a sum");
        func.insts[step].flags |= Flags::NSW | Flags::NUW;
        let phi = func.producer(func.arg(step, 0)).expect("it is the counter");
        func.retain_edges(phi, |pred| pred != looped.entry);
        func.add_incoming(phi, looped.entry, start);
        let back = func.last(looped.latch).expect("a block ends in a terminator");
        func.insts[back].flags = Flags::unrolling(Unroll::Never);
    }
}
