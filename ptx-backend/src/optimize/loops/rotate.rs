//! Brings loops into the shape that the other passes and ptxas want: one way in, one way back, and the test at the end.
//!
//! A loop that tests first gets a copy of its test before it. The body then runs whenever the loop is entered, so
//! what it loads can be hoisted.

use ptx_ir::{Block, Cursor, Flags, Function, Inst, Loop, Op, Table, Value};
use smallvec::SmallVec;

use super::{SimpleLoop, false_nest};
use crate::env::Env;
use crate::optimize::Changes;
use crate::optimize::duplicate::{Copier, incoming, isolate, may_diverge, redirect, rename_predecessor, split_edge};
use crate::optimize::flow::Flow;

/// Of a header that is copied, without its phis.
const MAX_SIZE: usize = 24;
/// Of a latch whose work moves above the test before it.
const MAX_STEPS: usize = 2;
/// A header that more edges lead to is left as it is.
const MAX_EDGES: usize = 16;

pub(crate) fn run(func: &mut Function, flow: &Flow) -> Changes {
    if flow.loops.all().fold(false, |any, id| simplify_edges(func, flow, id) | any) {
        return Changes::EDGES | Changes::LOOPS;
    }
    let changes = rotate(func, flow, |func, id, _, latch| !flow.loops.exits(func, id, latch));
    let is_flattened = changes == Changes::NONE && false_nest::flatten(func, flow);
    changes | (Changes::EDGES | Changes::VALUES | Changes::LOOPS).when(is_flattened)
}

/// Moves the second test of `i < n && x < y` to the end as well, where that lets a load be hoisted. The trips can no
/// longer be counted then, so it waits until the loop is in its kernel and `unroll` and `bounds` have seen it.
pub(crate) fn again(func: &mut Function, env: &Env, flow: &Flow) -> Changes {
    if !env.attributes(func).kernel {
        return Changes::NONE;
    }
    rotate(func, flow, |func, id, body, _| guards_fixed_load(func, flow, id, body))
}

/// `is_wanted` is asked with a loop, the block after its test, and its latch.
fn rotate(func: &mut Function, flow: &Flow, is_wanted: impl Fn(&Function, Loop, Block, Block) -> bool) -> Changes {
    let mut chosen: Vec<(Block, Block, Block, Block)> = Vec::new();
    for id in flow.loops.all() {
        let Some((entry, latch)) = flow.loops.entry_and_latch(&flow.cfg, id) else { continue };
        if let Some(body) = body_after_test(func, flow, id).filter(|&body| is_wanted(func, id, body, latch)) {
            chosen.push((entry, flow.loops.header(id), body, latch));
        }
    }
    if chosen.is_empty() {
        return Changes::NONE;
    }
    // The body must not become the header of two loops. Its phis then use the header's values from outside the header,
    // which `isolate` has to see.
    for &(_, header, body, _) in chosen.iter().filter(|it| flow.cfg.preds(it.2).len() > 1) {
        split_edge(func, header, body);
    }
    let mut regions: Table<Block, Option<Block>> = Table::filled(func.block_count(), None);
    chosen.iter().for_each(|&(_, header, ..)| regions[header] = Some(header));
    let slots = Changes::SLOTS.when(isolate(func, &regions));
    // The test's loads come to stand behind the stores before the loop, and behind those of its body.
    let loads = |header: Block| func.insts_of(header).any(|inst| matches!(func.op(inst), Op::Load(_)));
    let accesses = Changes::ACCESSES.when(chosen.iter().any(|it| loads(it.1)));
    let mut copier = Copier::new(func);
    for (entry, header, _, latch) in chosen {
        copier.peel(func, header, &[entry], None);
        if let (Some(back), Some(test)) = (func.last(latch), func.last(header)) {
            func.insts[test].flags = std::mem::take(&mut func.insts[back].flags);
        }
    }
    Changes::EDGES | Changes::VALUES | Changes::LOOPS | slots | accesses
}

/// Where a header goes if it stays in the loop, if it is a small test of whether to.
fn body_after_test(func: &Function, flow: &Flow, id: Loop) -> Option<Block> {
    let header = flow.loops.header(id);
    let branch = func.last(header).filter(|&inst| func.op(inst) == Op::Branch)?;
    let body = match *func.targets(branch) {
        [yes, no] if flow.loops.contains(id, yes) == flow.loops.contains(id, no) => return None,
        [yes, no] => {
            if flow.loops.contains(id, yes) {
                yes
            } else {
                no
            }
        }
        _ => return None,
    };
    let work = std::iter::successors(func.after_phis(header), |&inst| func.next(inst));
    (0..).zip(work).all(|(index, inst)| index < MAX_SIZE && may_diverge(func.op(inst))).then_some(body)
}

fn guards_fixed_load(func: &Function, flow: &Flow, id: Loop, body: Block) -> bool {
    let is_fit = |it: &SimpleLoop| body != it.header && it.runs_each_trip(body) && func.successors(it.entry).len() == 1;
    SimpleLoop::of(flow, id).filter(is_fit).is_some_and(|looped| {
        func.insts_of(body).any(|inst| {
            matches!(func.op(inst), Op::Load(access) if access.is_plain()) && !looped.defines(func, func.arg(inst, 0))
        })
    })
}

/// Gives a loop one latch of its own, and one block before it that leads nowhere else. Whether it lacked either.
fn simplify_edges(func: &mut Function, flow: &Flow, id: Loop) -> bool {
    let header = flow.loops.header(id);
    let preds = flow.cfg.preds(header);
    if preds.len() > MAX_EDGES {
        return false;
    }
    let (latches, entries): (SmallVec<[Block; 4]>, SmallVec<[Block; 4]>) =
        preds.iter().copied().partition(|&pred| flow.loops.contains(id, pred));
    let lacks_entry = entries.len() > 1 || func.successors(entries[0]).len() > 1;
    if lacks_entry {
        join_edges(func, header, &entries);
    }
    // A branch holds one hint, so an inner loop's test must not be the way back as well.
    let lacks_latch = latches.len() > 1 || flow.loops.around(latches[0]) != Some(id);
    if lacks_latch {
        let hints = latches.iter().map(|&latch| take_hint(func, flow, id, latch));
        let hint = hints.filter(|&flags| flags != Flags::NONE).last().unwrap_or_default();
        let jump = join_edges(func, header, &latches);
        func.insts[jump].flags = hint;
    }
    lacks_entry || lacks_latch || skip_latch(func, flow, id, latches[0])
}

/// Goes back straight from a test at the end of a loop, where the latch after it does no more than step.
fn skip_latch(func: &mut Function, flow: &Flow, id: Loop, latch: Block) -> bool {
    let (header, &[before]) = (flow.loops.header(id), flow.cfg.preds(latch)) else { return false };
    let insts: SmallVec<[Inst; MAX_STEPS + 2]> = func.insts_of(latch).take(MAX_STEPS + 2).collect();
    let (Some((&jump, steps)), Some(branch)) = (insts.split_last(), func.last(before)) else { return false };
    let leaves = |&to: &Block| !flow.loops.contains(id, to) && !flow.loops.is_header(to);
    let is_last_test = func.op(branch) == Op::Branch
        && flow.loops.around(before) == Some(id)
        && flow.loops.exits(func, id, before)
        && func.targets(branch).iter().all(|to| *to == latch || leaves(to));
    let only_steps = func.op(jump) == Op::Jump && steps.iter().all(|&it| matches!(func.op(it), Op::Add | Op::PtrAdd));
    if !is_last_test || !only_steps || steps.len() > MAX_STEPS {
        return false;
    }
    // A test in the header is the one that counts the trips.
    if (before != header || !steps.is_empty()) && body_after_test(func, flow, id).is_some() {
        return false;
    }
    for &step in steps {
        func.remove(step);
        func.insert(step, before, Some(branch));
    }
    func.insts[branch].flags = func.flags(jump);
    redirect(func, before, latch, header);
    rename_predecessor(func, header, latch, before);
    true
}

/// Removes a loop's hint from one of its latches. On a branch that closes an inner loop too, the hint is that loop's.
fn take_hint(func: &mut Function, flow: &Flow, id: Loop, latch: Block) -> Flags {
    let inner = flow.loops.around(latch).filter(|&inner| inner != id);
    let closes_inner = inner.is_some_and(|inner| flow.loops.latches(&flow.cfg, inner).any(|it| it == latch));
    let branch = func.last(latch).filter(|_| !closes_inner);
    branch.map_or(Flags::NONE, |branch| std::mem::take(&mut func.insts[branch].flags))
}

/// Leads several edges to a block through a new one, whose jump this gives.
fn join_edges(func: &mut Function, block: Block, preds: &[Block]) -> Inst {
    let (between, origin) = (func.add_block(), func.last(preds[0]).map(|it| func.insts[it].origin).unwrap_or_default());
    func.layout.push(between);
    for phi in func.phis(block).collect::<SmallVec<[Inst; 8]>>() {
        let values: SmallVec<[Value; 8]> = preds.iter().filter_map(|&pred| incoming(func, phi, pred)).collect();
        let merged = if values.iter().all(|&value| value == values[0]) {
            values[0]
        } else {
            let ty = func.result_type(phi);
            let merge = Cursor::at_end(func, between, origin).with_targets(Op::Phi, &values, &[ty], preds);
            func.result(merge)
        };
        func.retain_edges(phi, |pred| !preds.contains(&pred));
        func.add_incoming(phi, between, merged);
    }
    preds.iter().for_each(|&pred| redirect(func, pred, block, between));
    Cursor::at_end(func, between, origin).jump(block)
}
