//! The range of a phi: from its operands, the tests on the way to it, and how a counter steps.

use ptx_ir::{Block, Flags, Inst, IntCond, Op, Value};

use super::{Known, Range};

const MAX_EDGES_SEARCHED: usize = 3;
/// At a trip a nanosecond, so many take a thread 36 years.
const MAX_TRIPS: i128 = 1 << 60;

/// A phi of two operands, of which one is the phi plus a constant.
#[derive(Clone, Copy)]
struct Counter {
    phi: Inst,
    start: Value,
    entry: Block,
    next: Value,
    latch: Block,
    step: i128,
    never_wraps: bool,
}

impl Known<'_> {
    #[inline(never)]
    pub(super) fn of_phi(&self, phi: Inst, width: u32, depth: u32) -> Option<Range> {
        let (func, full) = (self.func, Range::full(width));
        let grows = func.args(phi).iter().any(|&value| self.multiplies(phi, value));
        let incoming = func.args(phi).iter().zip(func.targets(phi)).map(|(&value, &pred)| {
            let (value, there) = (func.resolve(value), Self { block: pred, ..*self });
            let range = self.step_of(phi, value).map_or_else(
                || {
                    if self.multiplies(phi, value) {
                        Range { least: full.greatest, ..full }
                    } else {
                        there.operand(value, depth)
                    }
                },
                // A counter never goes back beyond its start, which another operand gives. So that side is left empty.
                |(step, never_wraps)| {
                    match there.operand(step, depth) {
                        step if never_wraps && step.is_natural() => Range { least: full.greatest, ..full },
                        step if never_wraps && step.greatest <= 0 => Range { greatest: full.least, ..full },
                        _ => full,
                    }
                    .with_low_zeros(there.operand(step, depth).ones.trailing_zeros())
                },
            );
            let tests =
                there.conditions(value).map(|it| (it.cond, it.other)).chain(there.test_on_edge(value, self.block));
            let bound =
                tests.fold(full, |bound, (cond, other)| bound.given(cond, there.operand(other, depth / 2), width));
            range.within(bound).within(there.after_tested_step(phi, value, depth).unwrap_or(full))
        });
        let mut range = incoming.reduce(Range::or)?;
        // A product only moves up from a start that is natural.
        if grows && !range.is_natural() {
            range.least = full.least;
        }
        if let Some(counter) = self.counter(phi) {
            range = range.within(self.within_lifetime(counter, width, depth).unwrap_or(full));
            range = range.within(self.beyond_start(counter, range, width, depth).unwrap_or(full));
            range = range.within(self.within_trips(counter, || self.of_start(counter, depth), depth).unwrap_or(full));
        }
        Some(range).filter(|range| range.least <= range.greatest)
    }

    fn counter(self, phi: Inst) -> Option<Counter> {
        let (&[a, b], &[from_a, from_b]) = (self.func.args(phi), self.func.targets(phi)) else { return None };
        [(b, from_b, a, from_a), (a, from_a, b, from_b)].into_iter().find_map(|(start, entry, next, latch)| {
            let (step, never_wraps) = self.step_of(phi, next)?;
            Some(Counter { phi, start, entry, next, latch, step: self.func.signed(step)?.into(), never_wraps })
        })
    }

    fn of_start(self, counter: Counter, depth: u32) -> Range {
        Self { block: counter.entry, ..self }.operand(counter.start, depth)
    }

    /// A counter of 64 bits with a small step cannot get far, whatever its flags say. Numba's `range` gives it none.
    fn within_lifetime(&self, counter: Counter, width: u32, depth: u32) -> Option<Range> {
        let span = Some(counter.step * MAX_TRIPS).filter(|_| width == 64 && !counter.never_wraps)?;
        let (least, greatest) = self.of_start(counter, depth).bounds();
        Some(Range::between(least + span.min(0), greatest + span.max(0), width, false))
    }

    /// A counter whose step promises nothing still moves away from its start, if its tests stop it before it wraps.
    fn beyond_start(&self, counter: Counter, range: Range, width: u32, depth: u32) -> Option<Range> {
        let Counter { phi, next, latch, step, never_wraps: false, .. } = counter else { return None };
        let full = Range::full(width);
        let (least, greatest) = range.bounds();
        let is_bounded = |next: Range| next.bounds() != full.bounds();
        let is_stopped = is_bounded(Range::between(least + step, greatest + step, width, false))
            || Self { block: latch, ..*self }.after_tested_step(phi, next, depth).is_some_and(is_bounded);
        let start = is_stopped.then(|| self.of_start(counter, depth))?;
        Some(if step > 0 { Range { least: start.least, ..full } } else { Range { greatest: start.greatest, ..full } })
    }

    /// The bounds of a counter's next value, from a test of its present one, as in `if (j > 0) j--`.
    fn after_tested_step(self, phi: Inst, next: Value, depth: u32) -> Option<Range> {
        let (own, header) = (self.func.result(phi), self.func.block_of(phi)?);
        let (step, width) = (self.func.signed(self.step_of(phi, next)?.0)?, self.func.ty(own).bits());
        // The walk that notes conditions has yet to come to these blocks.
        let edges = self.flow.cfg.edges_above(self.block, header).take(MAX_EDGES_SEARCHED);
        let tests = edges.filter_map(|(block, to)| Self { block, ..self }.test_on_edge(own, to));
        let tested =
            tests.fold(Range::full(width), |it, (cond, other)| it.given(cond, self.operand(other, depth / 2), width));
        let (least, greatest) = tested.bounds();
        Some(Range::between(least + i128::from(step), greatest + i128::from(step), width, false))
    }

    /// For a phi of a header that is no plain counter, whose operands would find nothing known of it.
    #[inline(never)]
    pub(super) fn is_natural_in_cycle(&self, phi: Inst, depth: u32) -> bool {
        let is_tangled = |(&value, &pred): (&Value, &Block)| {
            self.flow.dominators.dominates(self.block, pred) && self.step_of(phi, value).is_none()
        };
        let args = self.func.args(phi);
        args.len() == 2 && args.iter().zip(self.func.targets(phi)).any(is_tangled) && self.stays_natural(phi, depth)
    }

    /// The bounds of a counter that may wrap for all its flags say, from the most trips that another allows. Numba's
    /// `range` counts up beside one that counts down.
    fn within_trips(&self, counter: Counter, start: impl FnOnce() -> Range, depth: u32) -> Option<Range> {
        let func = self.func;
        let Counter { phi, latch, step, .. } = counter;
        // A branch on poison is undefined, so the other counter's range holds on each trip that follows one.
        let branch = func.last(latch).filter(|&inst| func.op(inst) == Op::Branch)?;
        let test = func.producer(func.arg(branch, 0)).filter(|&inst| matches!(func.op(inst), Op::ICmp(_)))?;
        let next = func.arg(test, 0);
        let sum = func.producer(next).filter(|&inst| func.op(inst) == Op::Add && self.has(inst, Flags::NSW))?;
        let (other, other_step) = (func.arg(sum, 0), func.signed(func.arg(sum, 1))?);
        let its_phi = func.producer(other).filter(|&it| it != phi && func.is_phi(it))?;
        let place = func.targets(its_phi).iter().position(|&pred| pred == latch)?;
        if func.block_of(its_phi) != func.block_of(phi) || func.arg(its_phi, place) != next {
            return None;
        }
        let (low, high) = self.everywhere(other, depth).bounds();
        let span = (high - low).checked_div(i128::from(other_step).abs())?.checked_mul(step)?;
        let (least, greatest) = start().bounds();
        let width = func.result_type(phi).bits();
        Some(Range::between(least.checked_add(span.min(0))?, greatest.checked_add(span.max(0))?, width, false))
    }

    /// The bounds of `k + r` where `k` counts from `-r`, as the index into a window does.
    pub(super) fn index_in_window(&self, sum: Inst, depth: u32) -> Option<Range> {
        let [a, b] = [0, 1].map(|index| self.func.arg(sum, index));
        self.counted_from_zero(a, b, depth).or_else(|| self.counted_from_zero(b, a, depth))
    }

    fn counted_from_zero(&self, k: Value, r: Value, depth: u32) -> Option<Range> {
        let func = self.func;
        let counter = self.counter(func.producer(k).filter(|&it| func.is_phi(it))?)?;
        let negation = func.producer(counter.start).filter(|&it| func.op(it) == Op::Sub)?;
        let zero = func.scalar(func.arg(negation, 0)).filter(|it| it.value == 0 && func.arg(negation, 1) == r)?;
        self.within_trips(counter, || Range::of_constant(zero), depth)
    }

    /// What is added to a phi to give one of its operands, and whether that is known not to wrap.
    fn step_of(self, phi: Inst, operand: Value) -> Option<(Value, bool)> {
        let sum = self.func.producer(operand).filter(|&inst| self.func.op(inst) == Op::Add)?;
        let ([a, b], own) = ([0, 1].map(|index| self.func.arg(sum, index)), self.func.result(phi));
        let step = if a == own { b } else { Some(a).filter(|_| b == own)? };
        Some((step, self.has(sum, Flags::NSW)))
    }

    /// Whether an operand of a phi is that phi times a positive constant, and does not wrap.
    fn multiplies(self, phi: Inst, operand: Value) -> bool {
        let func = self.func;
        func.producer(operand).is_some_and(|product| {
            matches!(func.op(product), Op::Shl | Op::Mul)
                && self.has(product, Flags::NSW)
                && func.arg(product, 0) == func.result(phi)
                && func.signed(func.arg(product, 1)).is_some_and(|factor| factor > 0)
        })
    }

    /// How a value compares with another when this block branches to `target`.
    pub fn test_on_edge(self, value: Value, target: Block) -> Option<(IntCond, Value)> {
        let func = self.func;
        let branch = func.last(self.block).filter(|&inst| func.op(inst) == Op::Branch)?;
        let test = func.producer(func.arg(branch, 0))?;
        let (Op::ICmp(cond), &[yes, no]) = (func.op(test), func.targets(branch)) else { return None };
        let cond = if yes == target { cond } else { cond.inverse() };
        (yes != no && func.arg(test, 0) == value).then(|| (cond, func.arg(test, 1)))
    }
}
