//! Keeps one counter where a loop has several that move in step, as `zip` and `enumerate` leave behind, and brings
//! the one that it tests into the usual form.

mod exits;
mod forms;
mod idle;
mod window;

pub(crate) use exits::simplify_tests;
use ptx_ir::{Cursor, Function, Inst, IntCond, Op, Value};
use smallvec::SmallVec;
pub(super) use window::{distance, trips_in_window};

use super::{ExitTest, SimpleLoop};
use crate::optimize::Changes;
use crate::optimize::duplicate::incoming;
use crate::optimize::flow::Flow;
use crate::optimize::ranges::Ranges;

const MAX_COUNTERS: usize = 8;
const MAX_PHIS: usize = 32;

/// A phi whose next value is a constant more than the present value of `source`.
#[derive(Clone, Copy)]
struct Counter {
    phi: Inst,
    start: Value,
    sum: Inst,
    source: Value,
    added: i64,
}

/// The loop goes round while a counter's next value, perhaps extended, compares so with what does not change.
#[derive(Clone, Copy)]
struct Test {
    cond: IntCond,
    extension: Option<Op>,
    bound: Value,
}

pub(crate) fn run(func: &mut Function, flow: &Flow, ranges: &mut Ranges) -> Changes {
    let mut changes = Changes::NONE;
    ranges.reset(true);
    let tests_before_step =
        |it: SimpleLoop| it.exit_test(func, it.latch).is_some_and(|test| it.phi_of(func, test.tested).is_some());
    if SimpleLoop::all(flow).any(tests_before_step) {
        ranges.assume_branches(func, &flow.cfg);
    }
    for looped in SimpleLoop::all(flow) {
        changes |= Changes::VALUES.when(drop_clamps(func, looped));
        let mut counters: SmallVec<[Counter; MAX_COUNTERS]> = Counter::all(func, looped).collect();
        if idle::skip_trips(func, looped, &counters).is_some() {
            changes |= Changes::EDGES | Changes::VALUES | Changes::LOOPS;
            continue;
        }
        if forms::settle_steps(func, looped)
            || forms::drop_followers(func, looped)
            || counters.iter().any(|it| it.reshape(func, looped, ranges))
        {
            changes |= Changes::VALUES | Changes::LOOPS | Changes::ACCESSES;
            continue;
        }
        counters.sort_by_cached_key(|it| usize::from(it.is_tested(func, looped)));
        while let Some(kept) = counters.pop() {
            if kept.source == func.result(kept.phi) {
                let count = counters.len();
                counters.retain(|other| !kept.absorb(func, looped, *other));
                changes |= (Changes::VALUES | Changes::LOOPS).when(counters.len() < count);
            }
        }
    }
    func.settle();
    changes
}

/// Whether the branch before the loop has found a value positive, and so no poison.
fn is_found_positive(func: &Function, looped: SimpleLoop, value: Value) -> bool {
    looped.guard_of(func, value).is_some_and(|(cond, other)| cond == IntCond::Sgt && func.bits(other) == Some(0))
}

/// Starts at `n` the counters that start at `max(n, 0)`, if `n` is positive. Whether there were any.
fn drop_clamps(func: &mut Function, looped: SimpleLoop) -> bool {
    let is_clamped = |counter: &Counter| {
        let clamp = func.producer(counter.start).filter(|&it| func.op(it) == Op::SMax);
        clamp
            .is_some_and(|it| func.bits(func.arg(it, 1)) == Some(0) && is_found_positive(func, looped, func.arg(it, 0)))
    };
    let clamped: SmallVec<[Counter; MAX_COUNTERS]> = Counter::all(func, looped).filter(is_clamped).collect();
    for counter in &clamped {
        let count = func.arg(func.producer(counter.start).expect("it is a maximum"), 0);
        func.args_mut(counter.phi).iter_mut().filter(|it| **it == counter.start).for_each(|it| *it = count);
    }
    !clamped.is_empty()
}

impl Counter {
    fn all(func: &Function, looped: SimpleLoop) -> impl Iterator<Item = Self> {
        func.phis(looped.header).filter_map(move |phi| Self::of(func, looped, phi)).take(MAX_COUNTERS)
    }

    fn of(func: &Function, looped: SimpleLoop, phi: Inst) -> Option<Self> {
        let sum = func.producer(incoming(func, phi, looped.latch)?).filter(|&it| func.op(it) == Op::Add)?;
        let (source, added) = (func.arg(sum, 0), func.signed(func.arg(sum, 1))?);
        let start = incoming(func, phi, looped.entry)?;
        func.ty(source).is_word().then_some(Self { phi, start, sum, source, added })
    }

    fn test(self, func: &Function, looped: SimpleLoop) -> Option<Test> {
        let ExitTest { tested, cond, bound, .. } = looped.exit_test(func, looped.latch)?;
        let cast = func.producer(tested).filter(|&it| matches!(func.op(it), Op::SExt | Op::ZExt));
        let is_own = cast.map_or(tested, |it| func.arg(it, 0)) == func.result(self.sum);
        (is_own && self.source == func.result(self.phi)).then(|| Test {
            cond,
            extension: cast.map(|it| func.op(it)),
            bound,
        })
    }

    /// The test at the end of the loop, if that is of its value before the step.
    fn test_before_step(self, func: &Function, looped: SimpleLoop) -> Option<ExitTest> {
        looped
            .exit_test(func, looped.latch)
            .filter(|it| it.tested == self.source && self.source == func.result(self.phi))
    }

    /// Whether it is the one that is tested, and has now been brought nearer to the usual form.
    fn reshape(self, func: &mut Function, looped: SimpleLoop, ranges: &Ranges) -> bool {
        let Some(test) = self.test(func, looped) else {
            return exits::test_up_to_last(func, looped, self, ranges)
                .or_else(|| exits::test_after_step(func, looped, self, ranges))
                .is_some();
        };
        let start = ranges.at(func, looped.flow, looped.entry).range(self.start);
        let is_flagged = forms::flag_step(func, looped, self, test, start);
        forms::widen(func, looped, self, test)
            .or_else(|| exits::narrow_bound(func, looped, self, test, start))
            .is_some()
            || is_flagged
    }

    /// A branch on poison is undefined, so such a counter is never poison after the first trip.
    fn is_tested(self, func: &Function, looped: SimpleLoop) -> bool {
        looped.last_test(func).is_some_and(|test| func.args(test).contains(&func.result(self.sum)))
    }

    /// Its first value, if that is positive, and so no selection of zero.
    fn guarded_start(self, func: &Function, looped: SimpleLoop) -> Option<Value> {
        let start = Some(self.start).filter(|&it| is_found_positive(func, looped, it))?;
        Some(match func.producer(start).map(|inst| (func.op(inst), func.args(inst))) {
            Some((Op::Select, &[_, zero, count] | &[_, count, zero])) if func.bits(zero) == Some(0) => count,
            _ => start,
        })
    }

    /// By how much the other's first value exceeds its own.
    fn lead_of(self, func: &Function, looped: SimpleLoop, other: Self) -> Option<i64> {
        match (func.signed(self.start), func.signed(other.start)) {
            _ if func.ty(self.start) != func.ty(other.start) => None,
            (Some(own), Some(its)) => Some(its.wrapping_sub(own)),
            _ if self.start == other.start => Some(0),
            _ => {
                let (base, own) = func.plus_constant(self.guarded_start(func, looped)?);
                let (its_base, its) = func.plus_constant(other.start);
                (base == its_base).then_some(its.wrapping_sub(own))
            }
        }
    }

    /// Whether the other is always the same distance ahead, and has now been written so.
    fn absorb(self, func: &mut Function, looped: SimpleLoop, other: Self) -> bool {
        let Some(lead) = self.lead_of(func, looped, other) else { return false };
        let keeps_lead = other.source == func.result(other.phi) && other.added == self.added
            || other.source == self.source && other.added == self.added.wrapping_add(lead);
        // The other's users must get no more poison than they did, and should lose no flag.
        let (own, its) = (func.flags(self.sum), func.flags(other.sum));
        let is_fit = if self.is_tested(func, looped) { own & its == its } else { own == its && lead == 0 };
        if !keeps_lead || !is_fit {
            return false;
        }
        let first = func.after_phis(looped.header).expect("a block ends in a terminator");
        let value = Cursor::before(func, first).add(self.source, lead as u64);
        func.replace_inst(other.phi, value);
        true
    }
}
