//! Unrolls counted loops whose length is known only at run time.
//!
//! A new loop runs the trips in groups, with one test for each group. The old loop follows it, for those that are left.
//! ptxas does the same, but its groups spend on copies of pointers what they save on tests.

use ptx_ir::{Block, Cursor, Flags, Function, Inst, IntCond, Op, Table, Type, Unroll, Value};
use smallvec::SmallVec;

use super::counters::distance;
use super::leave::leave_through_phis;
use super::{ExitTest, SimpleLoop};
use crate::optimize::Changes;
use crate::optimize::duplicate::{Copier, add_edge, incoming, may_diverge, split_edge, weight};
use crate::optimize::flow::Flow;

/// In a larger loop the test counts for little, and a group takes more registers than it is worth.
const MAX_SIZE: u32 = 10;
/// ptxas is slower to unroll a loop with a branch in it, or with a counter of 64 bits.
const MAX_SIZE_AWKWARD: u32 = 14;
/// ptxas unrolls no loop that has an atomic operation or the slow path of a division in it.
const MAX_SIZE_LEFT_ROLLED: u32 = 40;
/// Of a loop that asks for `i % 4` or the like, which is a constant in each copy.
const MAX_SIZE_PERIODIC: u32 = 32;
/// A loop with a longer step is shared among threads, and each makes few trips.
const MAX_STEP: i64 = 8;
const COPIES: u32 = 4;
const MAX_SHORT_TILE: i64 = 16;
/// Of a group whose size the program has given.
const MAX_SIZE_ASKED: u32 = 4000;

/// A loop that leaves only at its end, when a counter with a constant step has come to a bound.
#[derive(Clone, Copy)]
pub(super) struct Counted<'c> {
    looped: SimpleLoop<'c>,
    exit: Block,
    counter: Inst,
    step: i64,
    /// It goes round while the counter, with this added, compares so with the bound.
    lead: i64,
    cond: IntCond,
    bound: Value,
    /// Whether it goes by ones, and its start has passed the same strict test. Its distance from the bound cannot wrap.
    starts_within: bool,
}

pub(crate) fn run(func: &mut Function, flow: &Flow) -> Changes {
    let loops = SimpleLoop::all(flow).filter_map(|looped| Counted::of(func, looped));
    let chosen: Vec<(Counted, u32)> = loops.filter_map(|it| Some((it, it.copies(func)?))).collect();
    if chosen.is_empty() {
        return Changes::NONE;
    }
    let mut exits: Table<Block, Option<Block>> = Table::filled(func.block_count(), None);
    for (counted, _) in &chosen {
        let exit = split_edge(func, counted.looped.latch, counted.exit);
        counted.looped.blocks().iter().for_each(|&block| exits[block] = Some(exit));
    }
    leave_through_phis(func, flow, &exits);
    let mut copier = Copier::new(func);
    for (counted, copies) in chosen {
        let exit = exits[counted.looped.header].expect("it was just made");
        // The bound may be a result of another of these loops.
        let bound = counted.with_present_bound(func);
        Counted { exit, bound, ..counted }.unroll(func, &mut copier, copies);
    }
    Changes::EDGES | Changes::VALUES
}

impl<'c> Counted<'c> {
    pub fn of(func: &Function, looped: SimpleLoop<'c>) -> Option<Self> {
        use IntCond::*;
        if !looped.flow.loops.is_innermost(looped.id) || !looped.leaves_only_at_end(func) {
            return None;
        }
        let ExitTest { tested, cond, bound, exit } = looped.exit_test(func, looped.latch)?;
        let (current, lead) = func.plus_constant(tested);
        let counter = looped.phi_of(func, current)?;
        let (previous, step) = func.plus_constant(incoming(func, counter, looped.latch)?);
        let is_counted = previous == current && step != 0 && matches!(func.ty(current), Type::I32 | Type::I64);
        let starts_within = matches!((step, lead, cond), (1, 1, Slt | Ult) | (-1, -1, Sgt | Ugt))
            && looped.guard_of(func, incoming(func, counter, looped.entry)?) == Some((cond, bound));
        is_counted.then_some(Self { looped, exit, counter, step, lead, cond, bound, starts_within })
    }

    /// Whether it seems to have come in groups of trips.
    pub fn is_unrolled(&self) -> bool {
        self.step.unsigned_abs() >= COPIES.into()
    }

    fn with_present_bound(&self, func: &Function) -> Value {
        let operands = self.looped.last_test(func).map_or(&[][..], |test| func.args(test));
        operands.iter().copied().find(|&it| !self.looped.defines(func, it)).unwrap_or(self.bound)
    }

    /// A power of two, if the loop should be unrolled.
    pub fn copies(&self, func: &Function) -> Option<u32> {
        use IntCond::*;
        let looped = self.looped;
        let approaches = self.step.unsigned_abs().is_power_of_two()
            && matches!(
                (self.step, self.cond),
                (1 | -1, Ne) | (1..=MAX_STEP, Slt | Ult | Sle | Ule) | (-1, Sgt | Ugt | Sge | Uge)
            );
        let insts = || looped.insts(func);
        let is_free = |op: Op| matches!(op, Op::Phi | Op::Jump | Op::Bitcast | Op::PtrAdd | Op::SExt | Op::ZExt);
        let size: u32 = insts().filter(|&inst| !is_free(func.op(inst))).map(|inst| weight(func, inst)).sum();
        let is_awkward = looped.blocks().len() > 1 || func.result_type(self.counter) == Type::I64;
        let is_small = size <= if is_awkward { MAX_SIZE_AWKWARD } else { MAX_SIZE };
        let copies = match func.flags(func.last(looped.latch)?).unroll() {
            Unroll::Never => return None,
            Unroll::By(copies) => copies.min(MAX_SIZE_ASKED / size),
            _ if size <= MAX_SIZE_PERIODIC && self.is_periodic(func) => COPIES,
            _ if is_small && insts().any(|it| matches!(func.op(it), Op::Load(_) | Op::Store(_) | Op::MemCopy(..))) => {
                COPIES
            }
            _ if size <= MAX_SIZE_LEFT_ROLLED
                && insts().any(|it| matches!(func.op(it), Op::FDiv | Op::Sqrt | Op::Rmw(..))) =>
            {
                2
            }
            Unroll::Auto | Unroll::Fully => 1,
        };
        let is_possible =
            approaches && func.successors(looped.entry).len() == 1 && insts().all(|it| may_diverge(func.op(it)));
        (is_possible && copies > 1).then(|| 1 << copies.ilog2())
    }

    fn is_periodic(&self, func: &Function) -> bool {
        let takes_low_bits = |inst: Inst| {
            func.op(inst) == Op::And
                && func.plus_constant(func.arg(inst, 0)).0 == func.result(self.counter)
                && func.bits(func.arg(inst, 1)).is_some_and(|mask| mask < COPIES.into())
        };
        incoming(func, self.counter, self.looped.entry).is_some_and(|it| func.bits(it).is_some())
            && self.looped.insts(func).any(takes_low_bits)
    }

    /// Whether it ends at `min(n, start + 8)` or the like, too soon for the larger groups that ptxas would make.
    fn covers_short_tile(&self, func: &Function) -> bool {
        let least = func.producer(self.bound).filter(|&it| matches!(func.op(it), Op::SMin | Op::UMin));
        let is_near =
            |start: Value, end: Value| distance(func, start, end).is_some_and(|it| (1..=MAX_SHORT_TILE).contains(&it));
        least
            .zip(incoming(func, self.counter, self.looped.entry))
            .is_some_and(|(least, start)| func.args(least).iter().any(|&end| is_near(start, end)))
    }

    /// Whether there is a whole group, and what the counter is after the last.
    fn plan(&self, at: &mut Cursor, copies: u32) -> (Value, Value) {
        use IntCond::*;
        let start = incoming(at, self.counter, self.looped.entry).expect("a phi has an operand for each edge");
        let first = at.add(start, self.lead as u64);
        let distance = if self.step > 0 { at.sub(self.bound, first) } else { at.sub(first, self.bound) };
        let (scale, is_strict) = (u64::from(self.step.trailing_zeros()), !matches!(self.cond, Sle | Ule | Sge | Uge));
        let last = at.sub(distance, u64::from(is_strict));
        let steps = at.lshr(last, scale);
        let trips = at.add(steps, 2);
        let (goes_round, are_enough) = (at.test(self.cond, first, self.bound), at.test(Uge, trips, copies));
        let grouped = at.and(trips, -(copies as i32));
        let grouped = at.shl(grouped, scale);
        let has_group = if self.cond == Ne || self.starts_within { are_enough } else { at.and(goes_round, are_enough) };
        (has_group, if self.step > 0 { at.add(start, grouped) } else { at.sub(start, grouped) })
    }

    fn unroll(&self, func: &mut Function, copier: &mut Copier, copies: u32) {
        let SimpleLoop { entry, header, latch, .. } = self.looped;
        let (Some(enter), Some(repeat)) = (func.last(entry), func.last(latch)) else { return };
        let is_short = self.covers_short_tile(func);
        let (has_group, end) = self.plan(&mut Cursor::before(func, enter), copies);
        let phis: SmallVec<[Inst; 8]> = func.phis(header).collect();
        let next: Vec<Value> = phis.iter().filter_map(|&phi| incoming(func, phi, latch)).collect();
        // The groups' test looks at the counter's next value, which the loop's own may never have.
        if self.lead != self.step
            && let Some(sum) = incoming(func, self.counter, latch).and_then(|next| func.producer(next))
        {
            func.insts[sum].flags = Flags::NONE;
        }
        if self.is_periodic(func) {
            // The copies may share work, which the simplifier finds only among what it looks at again.
            self.looped.insts(func).collect::<Vec<Inst>>().into_iter().for_each(|inst| func.insts[inst].stamp = 0);
        }
        let carried: Vec<Inst> = phis.iter().map(|&phi| func.duplicate(phi)).collect();
        let mut arguments: Vec<Value> = carried.iter().map(|&phi| func.result(phi)).collect();
        let (mut first, mut last) = (None, None);
        for _ in 0..copies {
            let start = copier.copy(func, self.looped.blocks(), &arguments);
            first.get_or_insert(start);
            if let Some(previous) = last.replace(copier.block(latch)) {
                func.jump_instead(previous, start);
                func.last(previous).into_iter().for_each(|jump| func.insts[jump].flags = Flags::NONE);
            }
            arguments = next.iter().map(|&value| copier.value(value)).collect();
        }
        let (Some(first), Some(last)) = (first, last) else { return };
        for (&phi, &value) in carried.iter().zip(&arguments) {
            func.retain_edges(phi, |pred| pred == entry);
            func.add_incoming(phi, last, value);
            func.insert(phi, first, func.first(first));
        }

        // The last copy's own test moves after the groups, where it says whether any trips are left.
        let (after, test) = (func.add_block(), func.last(last).expect("it is a copy of the latch"));
        let (hint, origin) = (std::mem::take(&mut func.insts[test].flags), func.insts[test].origin);
        func.layout.push(after);
        func.move_rest(test, after);
        add_edge(func, header, after, latch, |value| copier.value(value));
        add_edge(func, self.exit, after, latch, |value| copier.value(value));
        let counter = incoming(func, self.counter, after).expect("it was just added");
        // As one step from the phi, its low bits are known from the first copy on.
        let place = phis.iter().position(|&phi| phi == self.counter).expect("it is one of them");
        if let Some(sum) = func.producer(counter) {
            let step = func.number(func.ty(counter), self.step * i64::from(copies));
            func.set_args(sum, &[func.result(carried[place]), step]);
            func.insts[sum].stamp = 0;
        }
        let mut at = Cursor::at_end(func, last, origin);
        let has_more = at.icmp(IntCond::Ne, counter, end);
        let back = at.branch(has_more, first, after);
        let is_final = is_short || matches!(hint.unroll(), Unroll::By(_));
        func.insts[back].flags = if is_final { Flags::NO_UNROLL } else { Flags::NONE };
        func.insts[repeat].flags = Flags::NO_UNROLL;
        func.remove(enter);
        Cursor::at_end(func, entry, origin).branch(has_group, first, header);
        copier.forget(func, self.looped.blocks());
    }
}
