//! Takes out of the two arms of a branch what both do: a load goes above the branch, and a store below the join.
//!
//! What is left is often small enough to become a selection.

use ptx_ir::{Access, AliasClass, Block, Cursor, Effect, Function, Inst, Op};
use smallvec::SmallVec;

use crate::optimize::Changes;
use crate::optimize::flow::Flow;

/// How far into an arm a load is sought.
const MAX_DISTANCE: usize = 12;
/// Each needs a phi, whose value takes a register until the join.
const MAX_STORES: usize = 8;

pub(crate) fn run(func: &mut Function, flow: &Flow) -> Changes {
    let mut has_moved = false;
    for &block in flow.cfg.order.iter().rev() {
        if let Some(arms) = arms_of(func, flow, block) {
            has_moved |= raise_loads(func, block, arms);
            has_moved |= join_of(func, flow, arms).is_some_and(|join| sink_stores(func, arms, join));
        }
    }
    func.settle();
    (Changes::VALUES | Changes::ACCESSES).when(has_moved)
}

fn arms_of(func: &Function, flow: &Flow, block: Block) -> Option<[Block; 2]> {
    let branch = func.last(block).filter(|&inst| func.op(inst) == Op::Branch)?;
    let arms: [Block; 2] = func.targets(branch).try_into().ok()?;
    (arms[0] != arms[1] && arms.iter().all(|&arm| flow.cfg.preds(arm).len() == 1)).then_some(arms)
}

fn join_of(func: &Function, flow: &Flow, arms: [Block; 2]) -> Option<Block> {
    let [&[join], &[other]] = arms.map(|arm| func.successors(arm)) else { return None };
    (join == other && flow.cfg.preds(join).len() == 2).then_some(join)
}

/// Those that nothing with an effect comes before.
fn first_loads(func: &Function, arm: Block) -> SmallVec<[Inst; 4]> {
    let is_plain_load = |inst: Inst| matches!(func.op(inst), Op::Load(access) if access.is_plain());
    let first = func.insts_of(arm).take(MAX_DISTANCE);
    let quiet = first.take_while(|&inst| func.op(inst).effect() == Effect::None || is_plain_load(inst));
    quiet.filter(|&inst| is_plain_load(inst) && func.results(inst).len() == 1).collect()
}

/// What holds of both accesses, if they are of one kind and to one address.
fn common(func: &Function, a: Inst, b: Inst) -> Option<Access> {
    let (first, second) = (func.op(a).access()?, func.op(b).access()?);
    let class = if first.class == second.class { first.class } else { AliasClass::ANY };
    let [first, second] = [first, second].map(|it| Access { align: first.align.min(second.align), class, ..it });
    (first == second && first.is_plain() && func.arg(a, 0) == func.arg(b, 0)).then_some(first)
}

fn raise_loads(func: &mut Function, block: Block, [yes, no]: [Block; 2]) -> bool {
    let mut has_moved = false;
    for load in first_loads(func, yes) {
        let alike = |other: Inst| Some((other, common(func, load, other)?));
        let twins = first_loads(func, no).into_iter().filter(|&it| func.result_type(it) == func.result_type(load));
        // Both arms use the address, so it is computed above them.
        if let Some((twin, access)) = { twins }.find_map(alike) {
            func.remove(load);
            func.insert(load, block, func.last(block));
            func.set_op(load, Op::Load(access));
            func.insts[load].flags = func.flags(load) & func.flags(twin);
            func.replace_inst(twin, func.result(load));
            has_moved = true;
        }
    }
    has_moved
}

/// The last instruction with an effect, if it stores one value.
fn last_store(func: &Function, arm: Block) -> Option<Inst> {
    let last = func.insts_backwards(arm).skip(1).take(MAX_DISTANCE).find(|&it| func.op(it).effect() != Effect::None)?;
    (matches!(func.op(last), Op::Store(_)) && func.args(last).len() == 2).then_some(last)
}

fn sink_stores(func: &mut Function, arms: [Block; 2], join: Block) -> bool {
    let mut count = 0;
    while count < MAX_STORES
        && let [Some(a), Some(b)] = arms.map(|arm| last_store(func, arm))
        && let values = [a, b].map(|store| func.arg(store, 1))
        && let Some(access) = common(func, a, b).filter(|_| func.ty(values[0]) == func.ty(values[1]))
    {
        let (ty, origin) = (func.ty(values[0]), func.insts[a].origin);
        let phi = Cursor::at_start(func, join, origin).with_targets(Op::Phi, &values, &[ty], &arms);
        func.remove(a);
        func.remove(b);
        let first = func.seek_after_phis(join);
        func.insert(a, join, first);
        func.set_op(a, Op::Store(access));
        func.args_mut(a)[1] = func.result(phi);
        count += 1;
    }
    count > 0
}
