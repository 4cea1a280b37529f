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

/// Puts a phi in the place of an instruction. `first` is its result in the first trip, and `next` that in the one after.
fn replace_with_phi(func: &mut Function, looped: SimpleLoop, inst: Inst, [first, next]: [Value; 2]) {
    let (ty, origin) = (func.result_type(inst), func.insts[inst].origin);
    let mut at = Cursor::at_start(func, looped.header, origin);
    let phi = at.with_targets(Op::Phi, &[first, next], &[ty], &[looped.entry, looped.latch]);
    func.replace_inst(inst, func.result(phi));
}
