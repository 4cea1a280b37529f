//! Leads the ways out of a search loop through one block, where much work follows an early one.
//!
//! ptxas lets the threads of a warp wait for each other only where all ways out of a loop meet. So without such a
//! block, the work runs once for each trip in which some thread finds what it seeks. A way that ends the thread needs
//! no such block.

use ptx_ir::{Block, Cursor, Function, Inst, Op, Table, Type, Value};
use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::SimpleLoop;
use super::leave::leave_through_phis;
use crate::env::Env;
use crate::optimize::Changes;
use crate::optimize::duplicate::{incoming, redirect, split_edge};
use crate::optimize::flow::{Flow, is_dead_end};

/// Less costs no more than the second branch does.
const LEAST_WORK: usize = 12;
const MAX_BLOCKS_SEARCHED: usize = 8;
const MAX_EXITS: usize = 6;
const MAX_PHIS_SEARCHED: usize = 16;

/// An edge out of a loop, from a branch.
#[derive(Clone, Copy)]
struct Exit {
    from: Block,
    to: Block,
}

struct Search<'s> {
    looped: SimpleLoop<'s>,
    exits: SmallVec<[Exit; MAX_EXITS]>,
    /// The blocks that only the loop leads to and that never end, such as panics. They count as its own.
    dead_ends: FxHashSet<Block>,
    ends_at_latch: bool,
}

pub(crate) fn run(func: &mut Function, env: &Env, flow: &Flow) -> Changes {
    let searches = SimpleLoop::choose_unnested(flow, |looped| Search::of(func, env, looped));
    if searches.is_empty() {
        return Changes::NONE;
    }
    let mut meetings: Table<Block, Option<Block>> = Table::filled(func.block_count(), None);
    for search in searches.iter().filter(|it| it.has_several_targets()) {
        let meeting = search.join_exits(func);
        search.looped.blocks().iter().chain(&search.dead_ends).for_each(|&block| meetings[block] = Some(meeting));
    }
    leave_through_phis(func, flow, &meetings);
    // ptxas ends a thread on the spot only at a branch whose other way goes forward.
    for Search { looped, .. } in searches.iter().filter(|it| it.ends_at_latch) {
        let back = split_edge(func, looped.latch, looped.header);
        if let (Some(test), Some(jump)) = (func.last(looped.latch), func.last(back)) {
            func.insts[jump].flags = std::mem::take(&mut func.insts[test].flags);
        }
    }
    Changes::EDGES
}

/// Whether much is done in the blocks that only a way out of a loop leads to.
fn has_much_work(func: &Function, flow: &Flow, exit: Block) -> bool {
    let mut blocks: SmallVec<[Block; MAX_BLOCKS_SEARCHED]> = SmallVec::from_slice(&[exit]);
    let (mut work, mut done) = (0, 0);
    while let Some(&block) = blocks.get(done).filter(|_| work < LEAST_WORK && done < MAX_BLOCKS_SEARCHED) {
        work += match flow.loops.is_header(block) {
            true => LEAST_WORK,
            false => func.insts_of(block).take(if is_dead_end(func, block) { 0 } else { LEAST_WORK }).count(),
        };
        let own = func.successors(block).iter().filter(|&&it| flow.dominators.parent(it) == Some(block));
        blocks.extend(own.copied().take(2));
        done += 1;
    }
    work >= LEAST_WORK
}

impl<'s> Search<'s> {
    fn of(func: &Function, env: &Env, looped: SimpleLoop<'s>) -> Option<Self> {
        let flow = looped.flow;
        let mut this = Self { looped, exits: SmallVec::new(), dead_ends: FxHashSet::default(), ends_at_latch: false };
        let is_own = |block: Block| flow.cfg.preds(block).iter().all(|&it| looped.contains(it));
        for &from in looped.blocks() {
            for &to in func.successors(from).iter().filter(|&&it| !looped.contains(it)) {
                let is_branch = func.last(from).is_some_and(|it| func.op(it) == Op::Branch);
                if env.attributes(func).kernel && func.first(to).is_some_and(|it| func.op(it) == Op::Return) {
                    this.ends_at_latch |= from == looped.latch;
                } else if this.dead_ends.contains(&to) || is_dead_end(func, to) && is_own(to) {
                    this.dead_ends.insert(to);
                } else if is_branch && this.exits.len() < MAX_EXITS && !flow.loops.is_header(to) {
                    this.exits.push(Exit { from, to });
                } else {
                    return None;
                }
            }
        }
        // The way that the threads take together, when there is nothing left to search.
        let is_counted = |exit: &Exit| {
            let tested = looped.exit_test(func, exit.from).map(|it| it.tested);
            tested.is_some_and(|it| {
                looped.phi_of(func, it).is_some()
                    || func
                        .phis(looped.header)
                        .take(MAX_PHIS_SEARCHED)
                        .any(|phi| incoming(func, phi, looped.latch) == Some(it))
            })
        };
        let ends = this.exits.iter().filter(|it| it.from == looped.latch || it.from == looped.header && is_counted(it));
        let end = ends.max_by_key(|it| is_counted(it)).map(|it| it.to);
        // A way out of two loops is for the outer one to deal with.
        let is_next = |block: Block| flow.loops.around(block) == flow.loops.parent(looped.id);
        let is_found =
            |&Exit { to, .. }: &Exit| Some(to) != end && is_own(to) && is_next(to) && has_much_work(func, flow, to);
        ((this.has_several_targets() || this.ends_at_latch) && this.exits.iter().any(is_found)).then_some(this)
    }

    fn has_several_targets(&self) -> bool {
        self.exits.iter().any(|it| it.to != self.exits[0].to)
    }

    /// Gives the block where they meet.
    fn join_exits(&self, func: &mut Function) -> Block {
        let origin = func.last(self.exits[0].from).map(|it| func.insts[it].origin).unwrap_or_default();
        let sources: SmallVec<[Block; MAX_EXITS]> = self.exits.iter().map(|it| it.from).collect();
        let is_first = |&(index, exit): &(usize, &Exit)| self.exits[..index].iter().all(|it| it.to != exit.to);
        let targets: SmallVec<[Block; MAX_EXITS]> =
            self.exits.iter().enumerate().filter(is_first).map(|it| it.1.to).collect();
        // Each but the last target has a block that tests whether it is meant.
        let tests: SmallVec<[Block; MAX_EXITS]> = targets[1..].iter().map(|_| func.add_block()).collect();
        func.layout.extend(&tests);
        let merge = |func: &mut Function, ty: Type, operand: &dyn Fn(&mut Function, Exit) -> Value| {
            let values: SmallVec<[Value; MAX_EXITS]> = self.exits.iter().map(|&it| operand(func, it)).collect();
            let phi = Cursor::at_start(func, tests[0], origin).with_targets(Op::Phi, &values, &[ty], &sources);
            func.result(phi)
        };
        for (index, &target) in targets.iter().enumerate() {
            let test = tests[index.min(tests.len() - 1)];
            for phi in func.phis(target).collect::<SmallVec<[Inst; 8]>>() {
                let ty = func.result_type(phi);
                let merged = merge(func, ty, &|func, exit| match incoming(func, phi, exit.from) {
                    Some(value) if exit.to == target => value,
                    _ => func.undef(ty),
                });
                func.retain_edges(phi, |pred| !sources.contains(&pred));
                func.add_incoming(phi, test, merged);
            }
            if let Some(&other) = tests.get(index + 1).or(targets.get(index + 1)).filter(|_| index < tests.len()) {
                let (condition, outcome) = self.condition_for(func, target).unwrap_or_else(|| {
                    (merge(func, Type::I1, &|func, exit| func.int(Type::I1, (exit.to == target).into())), true)
                });
                let [yes, no] = if outcome { [target, other] } else { [other, target] };
                Cursor::at_end(func, test, origin).branch(condition, yes, no);
            }
        }
        self.exits.iter().for_each(|exit| redirect(func, exit.from, exit.to, tests[0]));
        tests[0]
    }

    /// The condition of the one branch to a target and its outcome, if the last trip has passed that on every way out.
    fn condition_for(&self, func: &Function, target: Block) -> Option<(Value, bool)> {
        let from = self.exits.iter().find(|it| it.to == target)?.from;
        let is_behind = |exit: &Exit| exit.to != target && self.looped.flow.dominators.dominates(from, exit.from);
        let branch = func.last(from).filter(|_| self.exits.iter().all(|it| it.from == from || is_behind(it)))?;
        Some((func.arg(branch, 0), func.targets(branch)[0] == target))
    }
}
