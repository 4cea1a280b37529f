//! What is known of an integer of up to 64 bits: its bounds as a signed number, and which of its bits may be set.
//!
//! Each answer holds unless the value is poison. It comes from the few instructions that lead to the value, and from
//! the branches that lead to the place where the question is asked.

mod cycles;
mod operations;
mod order;
mod phis;
mod powers;
mod range;
mod signed;

use std::cell::RefCell;

pub(crate) use cycles::Shown;
use ptx_ir::bits::mask;
use ptx_ir::{Bits, Block, Cfg, Def, Entity, Flags, Function, Inst, IntCond, Op, Table, Type, Value};
pub(crate) use range::Range;

use super::flow::Flow;

const MAX_DEPTH: u32 = 7;
/// How many of the latest conditions on a value are looked at.
const MAX_CONDITIONS: usize = 4;
const MAX_TERMS_DEEP: u32 = 3;
const MAX_PHI_OPERANDS: usize = 4;

/// The outcome of the condition `asked`, if that of another settles it.
pub(crate) fn implied(func: &Function, known: Value, outcome: bool, asked: Value) -> Option<bool> {
    if known == asked {
        return Some(outcome);
    }
    let parts = |condition: Value| match func.producer(condition).map(|inst| (func.op(inst), func.args(inst))) {
        Some((Op::ICmp(cond), &[a, b])) => Some((cond, a, b)),
        _ => None,
    };
    let ((known, a, b), (asked, c, d)) = (parts(known)?, parts(asked)?);
    let known = if outcome { known } else { known.inverse() };
    if (a, b) == (c, d) {
        return known.settles(asked);
    }
    let (bound, other, width) = (func.signed(b).filter(|_| a == c)?, func.signed(d)?, func.ty(a).bits());
    // With their signs flipped, unsigned numbers compare as signed ones do.
    let flip = |it: i64| it ^ i64::MIN >> 64u32.saturating_sub(width);
    let (known, asked, bound, other) = match (as_signed(known), as_signed(asked)) {
        (Some(known), Some(asked)) => (known, asked, flip(bound), flip(other)),
        _ => (known, asked, bound, other),
    };
    let range = Range::full(width).given(known, Range { least: bound, greatest: bound, ones: mask(width) }, width);
    let orders = [(range.greatest < other, IntCond::Slt), (range.least > other, IntCond::Sgt)];
    let weaker = [(range.greatest <= other, IntCond::Sle), (range.least >= other, IntCond::Sge)];
    orders.into_iter().chain(weaker).find_map(|(holds, order)| order.settles(asked).filter(|_| holds))
}

fn as_signed(unsigned: IntCond) -> Option<IntCond> {
    Some(unsigned.to_signed()).filter(|&it| it != unsigned)
}

/// The condition of the branch that alone leads to a block, and its outcome there.
#[inline]
pub(crate) fn entry_condition(func: &Function, cfg: &Cfg, block: Block) -> Option<(Value, bool)> {
    let &[only] = cfg.preds(block) else { return None };
    let branch = func.last(only).filter(|&inst| func.op(inst) == Op::Branch)?;
    let &[yes, no] = func.targets(branch) else { return None };
    (yes != no).then(|| (func.arg(branch, 0), yes == block))
}

/// That a value compares so with another, in all that a block dominates.
#[derive(Clone, Copy)]
struct Condition {
    block: Block,
    cond: IntCond,
    other: Value,
    /// Bits that are zero in the value.
    zeros: u64,
    basis: Basis,
    earlier: Option<u32>,
}

/// Why a condition holds, which decides what follows from it if one of its values is poison.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Basis {
    /// The program has relied on it, so neither value is poison.
    Test,
    /// The range of each value shows it. So what it says of one holds even if the other is poison.
    Ranges,
    /// One value is computed from the other without wrapping. It says nothing of either by itself.
    Steps,
}

/// The ranges that have been worked out. Few values have one, so the rest take little memory and need no clearing.
#[derive(Default)]
struct Found {
    entries: Vec<(Value, Range)>,
    /// Right only where the entry names the value.
    places: Table<Value, u32>,
}

impl Found {
    #[inline]
    fn get(&self, value: Value) -> Option<Range> {
        self.entries.get(*self.places.get(value)? as usize).filter(|entry| entry.0 == value).map(|entry| entry.1)
    }

    fn insert(&mut self, func: &Function, value: Value, range: Range) -> usize {
        if self.places.len() <= value.index() {
            self.places.resize(func.value_count(), 0);
        }
        self.places[value] = self.entries.len() as u32;
        self.entries.push((value, range));
        self.entries.len() - 1
    }
}

/// What has been found of one function.
#[derive(Default)]
pub(crate) struct Ranges {
    found: RefCell<Found>,
    latest_conditions: Table<Value, Option<u32>>,
    conditions: Vec<Condition>,
    /// How many of the conditions are older than the last loss of a flag.
    doubted: usize,
    trusts_flags: bool,
}

impl Ranges {
    pub fn reset(&mut self, trusts_flags: bool) {
        self.latest_conditions.clear();
        self.conditions.clear();
        self.forget();
        self.trusts_flags = trusts_flags;
    }

    /// Must follow when an instruction loses a flag or moves above a branch.
    pub fn forget(&mut self) {
        self.found.get_mut().entries.clear();
        self.doubted = self.conditions.len();
    }

    /// Notes that a condition has this outcome in all that a block dominates.
    pub fn assume(&mut self, func: &mut Function, block: Block, condition: Value, outcome: bool) {
        self.assume_within(func, block, condition, outcome, 3);
    }

    /// The same for each block that only one outcome of a branch leads to.
    pub fn assume_branches(&mut self, func: &mut Function, cfg: &Cfg) {
        for &block in &cfg.order {
            if let Some((condition, outcome)) = entry_condition(func, cfg, block) {
                self.assume(func, block, condition, outcome);
            }
        }
    }

    fn assume_within(&mut self, func: &mut Function, block: Block, condition: Value, outcome: bool, depth: u32) {
        let Some(inst) = func.producer(condition) else { return };
        let bit = func.int(Type::I1, outcome.into());
        let tested = Condition { block, cond: IntCond::Eq, other: bit, zeros: 0, basis: Basis::Test, earlier: None };
        self.note(func, condition, tested);
        match (func.op(inst), func.args(inst)) {
            (Op::ICmp(cond), &[a, b]) if func.ty(a).bits() <= 64 => {
                let cond = if outcome { cond } else { cond.inverse() };
                self.note_both_ways(func, a, Condition { cond, other: b, ..tested });
                if let Some(masking) = func.producer(a).filter(|&it| func.op(it) == Op::And)
                    && let (IntCond::Eq, Some(0), Some(zeros)) = (cond, func.bits(b), func.bits(func.arg(masking, 1)))
                {
                    let whole = func.arg(masking, 0);
                    self.note(func, whole, Condition { cond, other: whole, zeros, ..tested });
                }
            }
            (op @ (Op::And | Op::Or), &[a, b]) if depth > 0 && outcome == (op == Op::And) => {
                [a, b].into_iter().for_each(|part| self.assume_within(func, block, part, outcome, depth - 1));
            }
            _ => {}
        }
    }

    /// Notes a comparison that holds in all that a block dominates.
    pub fn assume_comparison(&mut self, func: &Function, block: Block, Shown { cond, a, b, basis }: Shown) {
        self.note_both_ways(func, a, Condition { block, cond, other: b, zeros: 0, basis, earlier: None });
    }

    fn note_both_ways(&mut self, func: &Function, value: Value, condition: Condition) {
        self.note(func, value, condition);
        self.note(func, condition.other, Condition { cond: condition.cond.swapped(), other: value, ..condition });
    }

    fn note(&mut self, func: &Function, value: Value, condition: Condition) {
        if func.bits(value).is_none() {
            if self.latest_conditions.len() <= value.index() {
                self.latest_conditions.resize(func.value_count(), None);
            }
            let earlier = self.latest_conditions[value].replace(self.conditions.len() as u32);
            self.conditions.push(Condition { earlier, ..condition });
        }
    }

    pub fn at<'r>(&'r self, func: &'r Function, flow: &'r Flow, block: Block) -> Known<'r> {
        Known { ranges: self, func, flow, block }
    }
}

/// What is known in one block.
#[derive(Clone, Copy)]
pub(crate) struct Known<'k> {
    ranges: &'k Ranges,
    func: &'k Function,
    flow: &'k Flow,
    block: Block,
}

impl Known<'_> {
    pub fn range(self, value: Value) -> Range {
        self.operand(value, MAX_DEPTH)
    }

    /// How an earlier branch has compared two values.
    pub fn comparisons(self, a: Value, b: Value) -> impl Iterator<Item = IntCond> {
        self.relations(a).filter(move |it| it.other == b).map(|it| it.cond)
    }

    fn is_known(self, cond: IntCond, a: Value, b: Value) -> bool {
        self.comparisons(a, b).any(|it| it.settles(cond) == Some(true))
    }

    /// The outcome of a condition on which an earlier branch has gone.
    pub fn outcome(self, condition: Value) -> Option<bool> {
        self.equal_constant(condition).map(|bits| bits == 1)
    }

    /// The bounds of a sum by what is known here of its first operand, if a branch has tested that.
    pub fn sum_here(self, sum: Inst) -> Option<(i64, i64)> {
        let [a, b] = [0, 1].map(|index| self.func.arg(sum, index));
        self.conditions(a).next()?;
        let (least, greatest) = Range::exact(Op::Add, self.range(a), self.range(b))?;
        let range = Range::between(least, greatest, self.func.ty(a).bits(), self.has(sum, Flags::NSW));
        Some((range.least, range.greatest))
    }

    /// Whether a value is not negative, also by a test of its first operand that has followed it.
    pub fn is_natural_here(self, value: Value) -> bool {
        let sum = self.func.producer(value).filter(|&it| self.func.op(it) == Op::Add);
        self.range(value).is_natural() || sum.and_then(|it| self.sum_here(it)).is_some_and(|(least, _)| least >= 0)
    }

    /// The constant that an earlier branch has found a value to be.
    pub fn equal_constant(self, value: Value) -> Option<u64> {
        self.conditions(value).find_map(|it| self.func.bits(it.other).filter(|_| it.cond == IntCond::Eq))
    }

    /// Whether a sum, a difference, a product or a shift gives its exact result, as signed or as unsigned numbers.
    pub fn never_wraps(self, inst: Inst, signed: bool) -> bool {
        let (func, width) = (self.func, self.func.result_type(inst).bits());
        if self.has(inst, if signed { Flags::NSW } else { Flags::NUW }) {
            return true;
        }
        let Some([a, b]) = (width <= 64).then(|| [0, 1].map(|index| self.range(func.arg(inst, index)))) else {
            return false;
        };
        if func.op(inst) == Op::Add && a.ones & b.ones == 0 {
            return true;
        }
        let Some((least, greatest)) = Range::exact(func.op(inst), a, b) else { return false };
        match signed {
            true => least >= -(1 << (width - 1)) && greatest < 1 << (width - 1),
            false => {
                a.is_natural() && b.is_natural() && least >= 0 && (greatest < 1 << width || self.has(inst, Flags::NSW))
                    || self.greatest_sum(func.result(inst), MAX_TERMS_DEEP).is_some_and(|it| it < 1 << width)
            }
        }
    }

    /// Of a sum of natural numbers, such as `i * 128 + threadIdx.x + 1`. A range loses it past the sign bit.
    fn greatest_sum(self, value: Value, depth: u32) -> Option<i128> {
        if depth < MAX_TERMS_DEEP
            && let range = self.range(value)
            && range.is_natural()
        {
            return Some(range.greatest.into());
        }
        let sum = self.func.producer(value).filter(|&it| self.func.op(it) == Op::Add)?;
        self.func.args(sum).iter().map(|&term| self.greatest_sum(term, depth.checked_sub(1)?)).sum()
    }

    /// The flags of adding one to a value. What is below another is not the greatest, as `unsigned i` in `i < n`.
    pub fn room_to_step(self, value: Value) -> Flags {
        self.conditions(value).fold(Flags::NONE, |flags, it| match it.cond {
            IntCond::Ult => flags | Flags::NUW,
            IntCond::Slt => flags | Flags::NSW,
            _ => flags,
        })
    }

    fn has(self, inst: Inst, flag: Flags) -> bool {
        self.ranges.trusts_flags && self.func.flags(inst).has(flag)
    }

    /// What holds of a value here, unless it is poison.
    fn conditions(self, value: Value) -> impl Iterator<Item = Condition> {
        self.relations(value).filter(|it| it.basis != Basis::Steps)
    }

    /// The same with what holds only if the other value is not poison either.
    fn relations(self, value: Value) -> impl Iterator<Item = Condition> {
        let Ranges { conditions, latest_conditions, doubted, .. } = self.ranges;
        let latest = latest_conditions.get(value).copied().flatten();
        let places = std::iter::successors(latest, |&place| conditions[place as usize].earlier).take(MAX_CONDITIONS);
        places.filter_map(move |place| {
            let condition = conditions[place as usize];
            let is_trusted = condition.basis == Basis::Test || place as usize >= *doubted;
            (is_trusted && self.flow.dominators.dominates(condition.block, self.block)).then_some(condition)
        })
    }

    #[inline]
    fn range_within(&self, value: Value, depth: u32) -> Range {
        let value = self.func.resolve(value);
        if let Some(constant) = self.func.scalar(value) {
            return Range::of_constant(constant);
        }
        let own = self.everywhere(value, depth);
        let has_conditions = self.ranges.latest_conditions.get(value).is_some_and(Option::is_some);
        if has_conditions { self.under_conditions(own, value, depth) } else { own }
    }

    #[inline(never)]
    fn under_conditions(&self, own: Range, value: Value, depth: u32) -> Range {
        let width = self.func.ty(value).bits();
        self.conditions(value).fold(own, |range, it| {
            Range { ones: range.ones & !it.zeros, ..range }.given(it.cond, self.everywhere(it.other, depth / 2), width)
        })
    }

    /// What holds wherever the value is defined.
    #[inline]
    fn everywhere(&self, value: Value, depth: u32) -> Range {
        let known = self.ranges.found.borrow().get(value);
        known.unwrap_or_else(|| self.find(value, depth))
    }

    #[inline(never)]
    fn find(&self, value: Value, depth: u32) -> Range {
        let width = self.func.ty(value).bits();
        let inst = match self.func.def(value) {
            Def::Bits(ones) => return Range::of_constant(Bits { value: ones, ty: self.func.ty(value) }),
            Def::Inst(inst) => inst,
            _ => return Range::full(width),
        };
        let Some(block) = self.func.block_of(inst).filter(|_| depth > 0) else { return Range::full(width) };
        // A cycle of phis ends here.
        let place = self.ranges.found.borrow_mut().insert(self.func, value, Range::full(width));
        let there = Self { block, ..*self };
        let mut bound = Range::full(width);
        if self.func.is_phi(inst) && there.is_natural_in_cycle(inst, depth - 1) {
            bound.least = 0;
            self.ranges.found.borrow_mut().entries[place].1 = bound.tightened(width);
        }
        let range = there.of_result(inst, width, depth - 1).map_or(bound, |it| it.within(bound));
        let range = if range.least <= range.greatest { range } else { bound }.tightened(width);
        self.ranges.found.borrow_mut().entries[place].1 = range;
        range
    }

    /// One copy of the search serves all the operations.
    #[inline(never)]
    fn operand(&self, value: Value, depth: u32) -> Range {
        self.range_within(value, depth)
    }
}
