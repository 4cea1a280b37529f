//! Makes each small loop go round when its test is true. ptxas does not unroll one whose back edge is `@!%p bra`.
//!
//! It also steps each counter last: one that is stepped while its old value is in use costs a copy in each trip.

use ptx_ir::{Block, Cursor, Function, Inst, Op, Value};
use rustc_hash::FxHashMap;

use super::SimpleLoop;
use crate::optimize::Changes;
use crate::optimize::duplicate::incoming;
use crate::optimize::flow::Flow;

/// In a larger loop the test counts for little, and unrolled it takes many more registers.
const MAX_SIZE: usize = 40;
const MAX_PHIS: usize = 16;

pub(crate) fn run(func: &mut Function, flow: &Flow) -> Changes {
    let mut changes = Changes::ORDER.when(step_last(func, flow));
    for id in flow.loops.all() {
        let insts = flow.loops.blocks(id).iter().flat_map(|&block| func.insts_of(block));
        if insts.filter(|&inst| !is_free(func, inst)).nth(MAX_SIZE).is_some() {
            continue;
        }
        for latch in flow.loops.latches(&flow.cfg, id) {
            let Some(branch) = func.last(latch).filter(|&inst| func.op(inst) == Op::Branch) else { continue };
            let Some(test) = func.producer(func.arg(branch, 0)) else { continue };
            let (Op::ICmp(cond), &[exit, _]) = (func.op(test), func.targets(branch)) else { continue };
            if !flow.loops.contains(id, exit) && !flow.loops.is_header(exit) {
                let [a, b] = [0, 1].map(|index| func.arg(test, index));
                func.args_mut(branch)[0] = Cursor::before(func, test).icmp(cond.inverse(), a, b);
                // The graph has the same edges as before.
                func.targets_mut(branch).swap(0, 1);
                changes = Changes::UNUSED;
            }
        }
    }
    changes
}

/// A phi, or an offset that an access takes in.
fn is_free(func: &Function, inst: Inst) -> bool {
    func.is_phi(inst) || func.op(inst) == Op::PtrAdd && func.bits(func.arg(inst, 1)).is_some()
}

/// Whether it moved any step. The iterators of Rust and Numba have theirs at the top of the loop.
fn step_last(func: &mut Function, flow: &Flow) -> bool {
    let mut latches: FxHashMap<Value, Block> = FxHashMap::default();
    for looped in SimpleLoop::all(flow).filter(|it| it.header != it.latch) {
        for phi in func.phis(looped.header).take(MAX_PHIS) {
            let Some(step) = incoming(func, phi, looped.latch).and_then(|next| func.producer(next)) else { continue };
            if matches!(func.op(step), Op::Add | Op::PtrAdd)
                && func.arg(step, 0) == func.result(phi)
                && !looped.defines(func, func.arg(step, 1))
                && func.block_of(step) != Some(looped.latch)
                && flow.loops.around(looped.latch) == Some(looped.id)
            {
                latches.insert(func.result(step), looped.latch);
            }
        }
    }
    if latches.is_empty() {
        return false;
    }
    for user in func.all_insts() {
        for (index, arg) in func.args(user).iter().enumerate() {
            let place = if func.is_phi(user) { Some(func.targets(user)[index]) } else { func.block_of(user) };
            if latches.get(arg).zip(place).is_some_and(|(&latch, place)| !flow.dominators.dominates(latch, place)) {
                latches.remove(arg);
            }
        }
    }
    for (&next, &latch) in &latches {
        let step = func.producer(next).expect("it is a sum");
        let is_after = |&it: &Inst| !func.is_phi(it) && (func.args(it).contains(&next) || func.op(it).is_terminator());
        let user = func.insts_of(latch).find(is_after);
        func.remove(step);
        func.insert(step, latch, user);
    }
    !latches.is_empty()
}
