//! Hands the next trip of a loop a value that this one has, in place of computing or loading it again.

mod ahead;
mod loads;
mod products;

use ptx_ir::{Cursor, Function, Inst, Op, Value};

use super::SimpleLoop;
use crate::env::Env;
use crate::optimize::Changes;
use crate::optimize::flow::Flow;
use crate::optimize::memory::accesses::Accesses;
use crate::optimize::ranges::Ranges;

pub(crate) fn run(func: &mut Function, env: &Env, flow: &Flow, accesses: &Accesses, ranges: &mut Ranges) -> Changes {
    let mut changes = Changes::NONE;
    ranges.reset(true);
    for looped in SimpleLoop::all(flow).filter(|it| flow.loops.is_innermost(it.id)) {
        changes |= (Changes::VALUES | Changes::ACCESSES).when(loads::run(func, env, looped, accesses, ranges));
    }
    // This takes flags away, which the ranges have relied on.
    for looped in SimpleLoop::all(flow).filter(|it| flow.loops.is_innermost(it.id)) {
        changes |= Changes::VALUES.when(products::run(func, looped));
    }
    func.settle();
    changes
}

/// Puts a phi in the place of each result. `first` has them in the first trip, and `next` in the one after.
fn replace_with_phis(func: &mut Function, looped: SimpleLoop, inst: Inst, first: &[Value], next: &[Value]) {
    let origin = func.insts[inst].origin;
    for (result, (&first, &next)) in func.results(inst).zip(first.iter().zip(next)) {
        let (ty, mut at) = (func.ty(result), Cursor::at_start(func, looped.header, origin));
        let phi = at.with_targets(Op::Phi, &[first, next], &[ty], &[looped.entry, looped.latch]);
        func.replace(result, func.result(phi));
    }
    func.remove(inst);
}
