//! The passes over loops.

mod bases;
pub(crate) mod bounds;
mod cache;
pub(crate) mod carry;
pub(crate) mod converge;
pub(crate) mod counters;
mod false_nest;
pub(crate) mod hoist;
pub(crate) mod indices;
mod induction;
mod leave;
pub(crate) mod partial;
pub(crate) mod peel;
pub(crate) mod reduce;
pub(crate) mod regroup;
mod room;
pub(crate) mod rotate;
pub(crate) mod shape;
pub(crate) mod signs;
mod spacing;
pub(crate) mod spent;
mod steady;
mod trips;
pub(crate) mod unroll;
pub(crate) mod unswitch;

use ptx_ir::{Block, Cursor, Effect, Function, Inst, IntCond, Loop, Op, Table, Value};
use smallvec::SmallVec;

use super::Changes;
use super::duplicate::{Copier, add_edge, isolate, may_diverge, weight};
use super::flow::Flow;
use super::ranges::entry_condition;
use crate::target::Intrinsic;

/// Loops inside more than so many others are left alone, which keeps passes that look at each loop whole linear.
const MAX_DEPTH: u32 = 8;
/// Of a loop that is copied once, to spare it a branch.
const MAX_SIZE_COPIED: u32 = 64;

fn may_not_return(op: Op) -> bool {
    match op {
        Op::Intrinsic(number, _) => Intrinsic(number).never_returns(),
        _ => matches!(op, Op::Call(_) | Op::Asm(_, Effect::Writes) | Op::Trap),
    }
}

/// A loop with one way in and one way back.
#[derive(Clone, Copy)]
struct SimpleLoop<'l> {
    flow: &'l Flow,
    id: Loop,
    entry: Block,
    header: Block,
    latch: Block,
}

/// A loop goes on while `tested` compares so with `bound`.
#[derive(Clone, Copy)]
struct ExitTest {
    tested: Value,
    cond: IntCond,
    bound: Value,
    exit: Block,
}

impl<'l> SimpleLoop<'l> {
    /// Inner loops first.
    fn all(flow: &'l Flow) -> impl Iterator<Item = Self> {
        flow.loops.all().filter_map(move |id| Self::of(flow, id))
    }

    fn of(flow: &'l Flow, id: Loop) -> Option<Self> {
        let (header, (entry, latch)) = (flow.loops.header(id), flow.loops.entry_and_latch(&flow.cfg, id)?);
        (flow.loops.depth(header) <= MAX_DEPTH).then_some(Self { flow, id, entry, header, latch })
    }

    /// What `choose` makes of each loop, inner ones first. It is not asked about a loop around one that it has taken.
    fn choose_unnested<T>(flow: &'l Flow, mut choose: impl FnMut(Self) -> Option<T>) -> Vec<T> {
        let mut holds_chosen: Table<Loop, bool> = Table::filled(flow.loops.len(), false);
        let take = |looped: Self| {
            let chosen = (!holds_chosen[looped.id]).then(|| choose(looped))??;
            std::iter::successors(Some(looped.id), |&id| flow.loops.parent(id)).for_each(|id| holds_chosen[id] = true);
            Some(chosen)
        };
        Self::all(flow).filter_map(take).collect()
    }

    fn blocks(self) -> &'l [Block] {
        self.flow.loops.blocks(self.id)
    }

    /// Those that are in no inner loop.
    fn own_blocks(self) -> impl Iterator<Item = Block> {
        self.blocks().iter().copied().filter(move |&block| self.flow.loops.around(block) == Some(self.id))
    }

    /// The place for what is computed once, on the way in.
    fn before(self, func: &mut Function) -> Cursor<'_> {
        Cursor::before(func, func.last(self.entry).expect("a block ends in a terminator"))
    }

    /// A new phi, to which each trip adds a step.
    fn add_counter(self, func: &mut Function, start: Value, step: Value) -> Value {
        let (ty, origin) = (func.ty(start), self.before(func).origin);
        let mut at = Cursor::at_start(func, self.header, origin);
        let phi = at.with_targets(Op::Phi, &[start; 2], &[ty], &[self.entry, self.latch]);
        let (counter, repeat) = (func.result(phi), func.last(self.latch).expect("a block ends in a terminator"));
        let op = if ty.is_ptr() { Op::PtrAdd } else { Op::Add };
        func.args_mut(phi)[1] = Cursor::before(func, repeat).binary(op, counter, step);
        counter
    }

    fn insts(self, func: &Function) -> impl Iterator<Item = Inst> {
        self.blocks().iter().flat_map(|&block| func.insts_of(block))
    }

    fn contains(self, block: Block) -> bool {
        self.flow.loops.contains(self.id, block)
    }

    /// Whether a value is computed in the loop.
    fn defines(self, func: &Function, value: Value) -> bool {
        func.producer(func.resolve(value))
            .and_then(|inst| func.block_of(inst))
            .is_some_and(|block| self.contains(block))
    }

    /// The phi of the header that gives a value.
    fn phi_of(self, func: &Function, value: Value) -> Option<Inst> {
        func.producer(value).filter(|&it| func.is_phi(it) && func.block_of(it) == Some(self.header))
    }

    /// Whether a block runs once in each trip that goes round again.
    fn runs_each_trip(self, block: Block) -> bool {
        self.flow.loops.around(block) == Some(self.id) && self.flow.dominators.dominates(block, self.latch)
    }

    /// Whether an edge leads back to a block other than the header: that of an inner loop, or of a cycle with two entries.
    fn begins_inner_cycle(self, block: Block) -> bool {
        block != self.header && self.flow.cfg.begins_cycle(block)
    }

    /// An edge comes once for each case of a switch that takes it.
    fn exit_edges(self, func: &Function) -> impl Iterator<Item = (Block, Block)> {
        let edges = self.blocks().iter().flat_map(|&from| func.successors(from).iter().map(move |&to| (from, to)));
        edges.filter(move |&(_, to)| !self.contains(to))
    }

    fn leaves_only_at_end(self, func: &Function) -> bool {
        self.blocks().iter().all(|&block| block == self.latch || !self.flow.loops.exits(func, self.id, block))
    }

    /// The comparison that decides whether it goes round again.
    fn last_test(self, func: &Function) -> Option<Inst> {
        let branch = func.last(self.latch).filter(|&inst| func.op(inst) == Op::Branch)?;
        func.producer(func.arg(branch, 0)).filter(|&inst| matches!(func.op(inst), Op::ICmp(_)))
    }

    /// If a block leaves the loop by a comparison with something that does not change.
    fn exit_test(self, func: &Function, block: Block) -> Option<ExitTest> {
        let branch = func.last(block).filter(|&inst| func.op(inst) == Op::Branch)?;
        self.exit_test_by(func, branch, func.arg(branch, 0))
    }

    /// The same, were the branch to go by another condition.
    fn exit_test_by(self, func: &Function, branch: Inst, condition: Value) -> Option<ExitTest> {
        let test = func.producer(condition)?;
        let (Op::ICmp(cond), &[a, b], &[yes, no]) = (func.op(test), func.args(test), func.targets(branch)) else {
            return None;
        };
        let (cond, exit) = if self.contains(yes) { (cond, no) } else { (cond.inverse(), yes) };
        let (tested, cond, bound) = if self.defines(func, b) { (b, cond.swapped(), a) } else { (a, cond, b) };
        (!self.defines(func, bound) && !self.contains(exit)).then_some(ExitTest { tested, cond, bound, exit })
    }

    /// Gives the branch of its latch this test.
    fn set_exit_test(self, func: &mut Function, ExitTest { tested, cond, bound, exit }: ExitTest) {
        let branch = func.last(self.latch).expect("a block ends in a terminator");
        func.args_mut(branch)[0] = Cursor::before(func, branch).icmp(cond, tested, bound);
        func.set_targets(branch, &[self.header, exit]);
    }

    /// How the branch before the loop has compared a value with another.
    fn guard_of(self, func: &Function, value: Value) -> Option<(IntCond, Value)> {
        let (guard, outcome) = entry_condition(func, &self.flow.cfg, self.entry)?;
        let (Op::ICmp(cond), &[a, b]) = func.producer(guard).map(|it| (func.op(it), func.args(it)))? else {
            return None;
        };
        let cond = if outcome { cond } else { cond.inverse() };
        if a == value { Some((cond, b)) } else { (b == value).then_some((cond.swapped(), a)) }
    }

    /// Whether it is small and may be copied, and `budget` has paid for one copy.
    fn afford_copy(self, func: &Function, budget: &mut usize) -> bool {
        let insts = || self.insts(func);
        let size: u32 = insts().map(|inst| weight(func, inst)).sum();
        // What the entry leads to is changed, so it must not be part of another loop that is.
        let is_possible = size <= MAX_SIZE_COPIED
            && func.successors(self.entry).len() == 1
            && insts().all(|inst| may_diverge(func.op(inst)));
        budget.checked_sub(size as usize).filter(|_| is_possible).map(|left| *budget = left).is_some()
    }

    /// Lets `copy` make one copy of each innermost loop that `choose` finds a use for and `budget` pays for.
    fn copy_chosen<T: Copy>(
        func: &mut Function,
        flow: &'l Flow,
        budget: &mut usize,
        choose: impl Fn(&Function, Self) -> Option<T>,
        copy: impl Fn(&mut Function, &mut Copier, Self, T),
    ) -> Changes {
        let innermost = Self::all(flow).filter(|looped| flow.loops.is_innermost(looped.id));
        let chosen = innermost.filter_map(|looped| Some((looped, choose(func, looped)?)));
        let (loops, uses): (Vec<Self>, Vec<T>) = chosen.filter(|it| it.0.afford_copy(func, budget)).unzip();
        Self::copy_each(func, &loops, |func, copier, index| copy(func, copier, loops[index], uses[index]))
    }

    /// Lets `copy` work on each of some loops that share no block, by its index.
    fn copy_each(
        func: &mut Function,
        loops: &[Self],
        mut copy: impl FnMut(&mut Function, &mut Copier, usize),
    ) -> Changes {
        if loops.is_empty() {
            return Changes::NONE;
        }
        let mut regions: Table<Block, Option<Block>> = Table::filled(func.block_count(), None);
        loops.iter().for_each(|looped| looped.blocks().iter().for_each(|&it| regions[it] = Some(looped.header)));
        let slots = Changes::SLOTS.when(isolate(func, &regions));
        let mut copier = Copier::new(func);
        for (index, looped) in loops.iter().enumerate() {
            copy(func, &mut copier, index);
            copier.forget(func, looped.blocks());
        }
        Changes::EDGES | Changes::VALUES | Changes::LOOPS | Changes::ACCESSES | slots
    }

    /// Tells the phis outside the loop of the edges from the copy of a block.
    fn join_exits(self, func: &mut Function, copier: &Copier, block: Block) {
        let copy = copier.block(block);
        let is_exit = |next: &Block| func.successors(copy).contains(next) && !self.contains(*next);
        let mut exits: SmallVec<[Block; 4]> = func.successors(block).iter().copied().filter(is_exit).collect();
        exits.sort_unstable();
        exits.dedup();
        exits.into_iter().for_each(|exit| add_edge(func, exit, copy, block, |value| copier.value(value)));
    }
}
