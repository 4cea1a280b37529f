//! Keeps one counter where a loop has several that move in step, as `zip` and `enumerate` leave behind.

use ptx_ir::{Cursor, Flags, Function, Inst, IntCond, Op, Type, Value};
use smallvec::SmallVec;

use super::{SimpleLoop, plus_constant};
use crate::optimize::Changes;
use crate::optimize::duplicate::incoming;
use crate::optimize::flow::Flow;
use crate::optimize::ranges::entry_condition;

const MAX_COUNTERS: usize = 8;

/// A phi whose next value is a constant more than the present value of `source`.
#[derive(Clone, Copy)]
struct Counter {
    phi: Inst,
    start: Value,
    sum: Inst,
    source: Value,
    added: i64,
}

pub(crate) fn run(func: &mut Function, flow: &Flow) -> Changes {
    let mut changes = Changes::NONE;
    for looped in SimpleLoop::all(flow) {
        let mut counters: SmallVec<[Counter; MAX_COUNTERS]> = Counter::all(func, looped).collect();
        changes |= (Changes::VALUES | Changes::LOOPS)
            .when(counters.iter().any(|it| it.compare_narrow(func, looped).is_some()));
        counters.sort_by_key(|it| it.is_tested(func, looped));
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

/// Ends a loop by a counter that goes up, in place of one that only counts the trips down, as Numba's `range` has.
///
/// It runs late, since the ranges learn more from the old test.
pub(crate) fn drop_countdowns(func: &mut Function, flow: &Flow) -> Changes {
    let dropped = SimpleLoop::all(flow).filter(|&looped| drop_countdown(func, looped).is_some()).count();
    (Changes::VALUES | Changes::UNUSED).when(dropped > 0)
}

fn drop_countdown(func: &mut Function, looped: SimpleLoop) -> Option<()> {
    let (test, branch) = (looped.last_test(func)?, func.last(looped.latch)?);
    let is_countdown = func.op(test) == Op::ICmp(IntCond::Sgt)
        && func.bits(func.arg(test, 1)) == Some(0)
        && func.targets(branch)[0] == looped.header;
    let counters = || Counter::all(func, looped).filter(|it| it.source == func.result(it.phi));
    let down = is_countdown.then(|| counters().find(|it| func.result(it.sum) == func.arg(test, 0)))??;
    let up = counters().find(|it| it.added == 1 && func.ty(it.source) == func.ty(down.source))?;
    let insts = looped.blocks().iter().flat_map(|&block| func.insts_of(block));
    let is_used = insts
        .filter(|inst| ![down.phi, down.sum, test].contains(inst))
        .any(|it| func.any_arg(it, |arg| arg == down.source || arg == func.result(down.sum)));
    if down.added != -1 || !func.flags(down.sum).has(Flags::NSW) || is_used {
        return None;
    }
    let mut at = Cursor::before(func, func.last(looped.entry)?);
    let one = at.like(down.start, 1);
    let trips = at.binary(Op::SMax, down.start, one);
    // The branch must not come to depend on poison.
    let start = if at.bits(up.start).is_some() { up.start } else { at.unary(Op::Freeze, up.start) };
    let end = at.add(start, trips);
    let starts_at_zero = func.bits(start) == Some(0);
    let place = func.targets(up.phi).iter().position(|&pred| pred == looped.entry)?;
    func.args_mut(up.phi)[place] = start;
    func.insts[up.sum].flags = if starts_at_zero { Flags::NSW | Flags::NUW } else { Flags::NONE };
    let (cond, next) = (if starts_at_zero { IntCond::Slt } else { IntCond::Ne }, func.result(up.sum));
    func.args_mut(branch)[0] = Cursor::before(func, branch).icmp(cond, next, end);
    Some(())
}

impl Counter {
    fn all(func: &Function, looped: SimpleLoop) -> impl Iterator<Item = Self> {
        func.phis(looped.header).filter_map(move |phi| Self::of(func, looped, phi)).take(MAX_COUNTERS)
    }

    fn of(func: &Function, looped: SimpleLoop, phi: Inst) -> Option<Self> {
        let sum = func.producer(incoming(func, phi, looped.latch)?).filter(|&it| func.op(it) == Op::Add)?;
        let (source, added) = (func.arg(sum, 0), func.signed(func.arg(sum, 1))?);
        let start = incoming(func, phi, looped.entry)?;
        (func.ty(source).bits() <= 64).then_some(Self { phi, start, sum, source, added })
    }

    /// A branch on poison is undefined, so such a counter is never poison after the first trip.
    fn is_tested(self, func: &Function, looped: SimpleLoop) -> bool {
        looped.last_test(func).is_some_and(|test| func.args(test).contains(&func.result(self.sum)))
    }

    /// Makes the test of an `int` that counts up to a `long` or a `size_t` one of 32 bits.
    fn compare_narrow(self, func: &mut Function, looped: SimpleLoop) -> Option<()> {
        let (test, branch, next) = (looped.last_test(func)?, func.last(looped.latch)?, func.result(self.sum));
        let (Op::ICmp(cond), &[a, b]) = (func.op(test), func.args(test)) else { return None };
        let (cond, wide, bound) = if looped.defines(func, b) { (cond.swapped(), b, a) } else { (cond, a, b) };
        let extension = func.producer(wide).filter(|&it| matches!(func.op(it), Op::SExt | Op::ZExt))?;
        let start = func.signed(self.start).filter(|&start| start >= 0)?;
        let counts_up = self.source == func.result(self.phi) && self.added > 0 && func.flags(self.sum).has(Flags::NSW);
        let is_narrow = func.arg(extension, 0) == next && (func.ty(next), func.ty(wide)) == (Type::I32, Type::I64);
        let (least, most) = match cond {
            _ if !counts_up || !is_narrow || looped.defines(func, bound) => return None,
            IntCond::Slt => (Op::SMin, Op::SMax),
            IntCond::Ult => (Op::UMin, Op::UMax),
            _ => return None,
        };
        // `next` is positive, so it is below any bound from 2^31 on, and below none up to 1.
        let mut at = Cursor::before(func, func.last(looped.entry)?);
        let raised = at.arithmetic(most, bound, 1);
        let clamped = at.arithmetic(least, raised, 1u64 << 31);
        let narrow = at.resize(clamped, Type::I32, false);
        let last = at.sub(narrow, 1);
        func.args_mut(branch)[0] = Cursor::before(func, branch).icmp(IntCond::Sle, next, last);

        // Rotation has given the extended counter a phi of its own.
        let follows = |&phi: &Inst| {
            let [first, later] = [looped.entry, looped.latch].map(|pred| incoming(func, phi, pred));
            later == Some(wide) && first.and_then(|it| func.signed(it)) == Some(start)
        };
        if let Some(phi) =
            { func.phis(looped.header).take(4 * MAX_COUNTERS).collect::<Vec<Inst>>() }.into_iter().find(follows)
        {
            let first = func.after_phis(looped.header)?;
            let extended = Cursor::before(func, first).resize(self.source, Type::I64, true);
            func.replace_inst(phi, extended);
        }
        Some(())
    }

    /// Its first value, if a branch before the loop has found that positive, and so no poison and no clamp to zero.
    fn guarded_start(self, func: &Function, looped: SimpleLoop) -> Option<Value> {
        let (guard, outcome) = entry_condition(func, &looped.flow.cfg, looped.entry)?;
        let is_zero = |value: Value| func.bits(value) == Some(0);
        let parts = |value: Value| func.producer(value).map(|inst| (func.op(inst), func.args(inst)));
        let is_positive = matches!(parts(guard)?, (Op::ICmp(IntCond::Sgt), &[a, b]) if a == self.start && is_zero(b));
        (outcome && is_positive).then(|| match parts(self.start) {
            Some((Op::SMax, &[count, zero]) | (Op::Select, &[_, zero, count] | &[_, count, zero])) if is_zero(zero) => {
                count
            }
            _ => self.start,
        })
    }

    /// Whether the other is always the same distance ahead, and has now been written so.
    fn absorb(self, func: &mut Function, looped: SimpleLoop, other: Self) -> bool {
        let lead = match (func.signed(self.start), func.signed(other.start)) {
            _ if func.ty(self.start) != func.ty(other.start) => return false,
            (Some(own), Some(its)) => its.wrapping_sub(own),
            _ if self.start == other.start => 0,
            _ => match (
                self.guarded_start(func, looped).map(|it| plus_constant(func, it)),
                plus_constant(func, other.start),
            ) {
                (Some((base, own)), (its_base, its)) if base == its_base => its.wrapping_sub(own),
                _ => return false,
            },
        };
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
