//! Goes straight to the last trip of a loop that does nothing but count, as Rust's `nth` and `skip` leave.

use ptx_ir::{Cursor, Effect, Function, Inst, IntCond, Op, Value};
use smallvec::SmallVec;

use super::{Counter, MAX_COUNTERS};
use crate::optimize::loops::{ExitTest, SimpleLoop};

pub(super) fn skip_trips(func: &mut Function, looped: SimpleLoop, counters: &[Counter]) -> Option<()> {
    let SimpleLoop { entry, header, latch, .. } = looped;
    let is_idle = header == latch
        && func.phis(header).take(MAX_COUNTERS + 1).count() == counters.len()
        && counters.iter().all(|it| it.source == func.result(it.phi))
        && func.insts_of(header).all(|it| func.op(it).effect() == Effect::None || func.op(it) == Op::Branch);
    let ExitTest { tested, cond, bound, exit } = is_idle.then(|| looped.exit_test(func, latch))??;
    let (current, lead) = func.plus_constant(tested);
    let counter = counters.iter().find(|it| it.source == current)?;
    use IntCond::*;
    if !matches!((counter.added, cond), (1, Ult | Slt | Ne) | (-1, Ugt | Sgt | Ne)) {
        return None;
    }
    let mut at = Cursor::before(func, func.last(entry)?);
    let first = at.add(counter.start, lead as u64);
    let distance = if counter.added > 0 { at.sub(bound, first) } else { at.sub(first, bound) };
    let (goes_round, none) = (at.test(cond, first, bound), at.like(distance, 0));
    let skipped = at.select(goes_round, distance, none);
    let last_value = |it: &Counter| {
        let (ty, trips) = (at.ty(it.start), at.resize(skipped, at.func.ty(it.start), false));
        let step = at.number(ty, it.added);
        let gain = at.mul(trips, step);
        (it.phi, at.add(it.start, gain))
    };
    let values: SmallVec<[(Inst, Value); MAX_COUNTERS]> = counters.iter().map(last_value).collect();
    values.into_iter().for_each(|(phi, value)| func.replace_inst(phi, value));
    func.jump_instead(header, exit);
    Some(())
}
