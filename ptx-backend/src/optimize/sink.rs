//! Moves what only one way out of a branch needs behind that branch, where the other way is spared it.

use ptx_ir::{AccessKind, Block, Effect, Function, Inst, Op, Space, Table, Value};

use super::Changes;
use super::duplicate::{incoming, split_edge};
use super::flow::Flow;

/// How far up the dominator tree a block is followed.
const MAX_LEVELS: usize = 8;
const MAX_WAYS: usize = 8;
/// How many instructions a load may move past.
const MAX_DISTANCE: usize = 32;

pub(crate) fn run(func: &mut Function, flow: &Flow) -> Changes {
    if split_exits(func, flow) {
        return Changes::EDGES | Changes::LOOPS;
    }
    // A block that dominates all the uses that the walk has passed.
    let mut above_uses: Table<Value, Option<Block>> = Table::filled(func.value_count(), None);
    let note = |above_uses: &mut Table<Value, Option<Block>>, value: Value, user: Block| {
        let above = above_uses[value].get_or_insert(user);
        if *above != user {
            *above = common_dominator(flow, user, *above);
        }
    };
    for phi in flow.cfg.order.iter().flat_map(|&block| func.phis(block)) {
        func.args(phi).iter().zip(func.targets(phi)).for_each(|(&value, &pred)| note(&mut above_uses, value, pred));
    }
    let mut changes = Changes::NONE;
    for &block in flow.cfg.order.iter().rev() {
        let mut next = func.last(block);
        while let Some(inst) = next.filter(|&it| !func.is_phi(it)) {
            next = func.prev(inst);
            let needed_in = func.first_result(inst).and_then(|it| above_uses[it]).filter(|&it| it != block);
            let arm = needed_in.and_then(|user| match may_sink(func, inst) {
                true => arm_above(flow, block, user),
                false => arm_for_load(func, flow, inst, block, user),
            });
            if let Some(arm) = arm {
                func.remove(inst);
                func.insert(inst, arm, func.after_phis(arm));
                changes = Changes::ORDER;
            }
            func.args(inst).iter().for_each(|&value| note(&mut above_uses, value, arm.unwrap_or(block)));
        }
    }
    changes
}

/// Gives a block to each way out of a loop that hands a phi what the loop computes for it alone. Whether there were any.
fn split_exits(func: &mut Function, flow: &Flow) -> bool {
    let (mut uses, mut exits) = (Table::default(), Vec::new());
    for id in flow.loops.all() {
        let Some((_, latch)) = flow.loops.entry_and_latch(&flow.cfg, id) else { continue };
        let is_join = |it: &&Block| {
            !flow.loops.contains(id, **it)
                && (2..=MAX_WAYS).contains(&flow.cfg.preds(**it).len())
                && !flow.loops.is_header(**it)
        };
        for &exit in func.successors(latch).iter().filter(is_join) {
            let is_inside = |inst: Inst| func.block_of(inst).is_some_and(|it| flow.loops.contains(id, it));
            let is_work = |&value: &Value| {
                func.producer(value).is_some_and(|it| is_inside(it) && !func.is_phi(it) && may_sink(func, it))
            };
            let mut handed = func.phis(exit).filter_map(|phi| incoming(func, phi, latch)).filter(is_work).peekable();
            if handed.peek().is_some() && uses.is_empty() {
                func.count_uses(&mut uses);
            }
            exits.extend(handed.any(|it| uses[it] == 1).then_some((latch, exit)));
        }
    }
    exits.sort_unstable();
    exits.dedup();
    exits.iter().for_each(|&(latch, exit)| _ = split_edge(func, latch, exit));
    !exits.is_empty()
}

fn may_sink(func: &Function, inst: Inst) -> bool {
    let is_parameter =
        |kind: AccessKind| kind == AccessKind::Invariant && func.ty(func.arg(inst, 0)).space() == Space::PARAM;
    let is_pure = match func.op(inst) {
        Op::Load(access) => is_parameter(access.kind),
        op => op.effect() == Effect::None,
    };
    is_pure && func.results(inst).len() == 1
}

/// The successor to which a load from global memory may move. Nothing on the way writes, and nothing waits for another
/// load, since the two latencies would no longer overlap.
fn arm_for_load(func: &Function, flow: &Flow, load: Inst, home: Block, user: Block) -> Option<Block> {
    let is_global = || matches!(func.ty(func.arg(load, 0)).space(), Space::GLOBAL | Space::GENERIC);
    if !matches!(func.op(load), Op::Load(access) if access.is_plain() && func.results(load).len() == 1 && is_global()) {
        return None;
    }
    let is_loaded = |value: Value| {
        func.producer(value)
            .is_some_and(|it| func.block_of(it) == Some(home) && !func.is_phi(it) && !may_sink(func, it))
    };
    let may_pass = |(distance, inst): (usize, Inst)| {
        let op = func.op(inst);
        distance < MAX_DISTANCE
            && (op.is_terminator() || op.effect() <= Effect::Reads)
            && !func.any_arg(inst, is_loaded)
    };
    let is_arm = |&it: &Block| flow.cfg.preds(it) == [home] && flow.dominators.dominates(it, user);
    let arm = func.successors(home).iter().copied().take(MAX_WAYS).find(is_arm)?;
    std::iter::successors(func.next(load), |&it| func.next(it)).enumerate().all(may_pass).then_some(arm)
}

fn upwards(flow: &Flow, block: Block) -> impl Iterator<Item = Block> {
    std::iter::successors(Some(block), |&it| flow.dominators.parent(it)).take(MAX_LEVELS)
}

fn common_dominator(flow: &Flow, a: Block, b: Block) -> Block {
    if b == flow.cfg.order[0] {
        return b;
    }
    upwards(flow, a).find(|&it| flow.dominators.dominates(it, b)).unwrap_or(flow.cfg.order[0])
}

/// The last block on the way from `home` to `user` that a branch alone leads to, in no loop that `home` is not in.
fn arm_above(flow: &Flow, home: Block, user: Block) -> Option<Block> {
    let is_arm = |&it: &Block| {
        flow.cfg.preds(it).len() == 1 && flow.loops.around(it).is_none_or(|around| flow.loops.contains(around, home))
    };
    upwards(flow, user).take_while(|&it| it != home && flow.dominators.dominates(home, it)).find(is_arm)
}
