//! Counts the trips of a loop by running its test, which suits any recurrence: a stride that halves as well as a sum.

use ptx_ir::{Bits, Block, Def, Function, Inst, IntCond, Module, Op, Space, Type, Value};
use smallvec::SmallVec;

use super::SimpleLoop;
use super::counters::trips_in_window;
use crate::optimize::duplicate::incoming;
use crate::optimize::memory::alias::{Anchor, anchor};
use crate::optimize::memory::constants;
use crate::optimize::ranges::{Ranges, entry_condition};

/// How many instructions a test may depend on.
const MAX_SLICE: usize = 12;
/// No object lies so near to either end of memory.
const MAX_OFFSET: i64 = 1 << 20;
const MAX_SEARCHED: usize = 32;

/// That a block leaves the loop in the last of so many trips, unless another has before.
#[derive(Clone, Copy)]
pub(super) struct Trips {
    pub count: u32,
    pub block: Block,
    pub stay: Block,
    pub exit: Block,
    /// The block that decides whether `block` runs, if not every trip does.
    pub guard: Option<Block>,
    /// Whether only a part of its condition was counted, as in `i < 8 && error > limit`.
    pub may_leave_earlier: bool,
}

/// A constant, added to an unknown that does not change if there is one.
#[derive(Clone, Copy)]
struct Known {
    base: Option<Def>,
    offset: Bits,
}

/// `None` if there are more than `most`, or if that is not known.
pub(super) fn count(func: &Function, module: &Module, looped: SimpleLoop, ranges: &Ranges, most: u32) -> Option<Trips> {
    let each = looped.blocks().iter().filter_map(|&block| count_at(func, module, looped, block, most));
    each.min_by_key(|trips| trips.count).or_else(|| {
        let count = trips_in_window(func, looped, ranges.at(func, looped.flow, looped.entry), most)?;
        let exit = *func.successors(looped.latch).iter().find(|&&it| it != looped.header)?;
        Some(Trips { count, block: looped.latch, stay: looped.header, exit, guard: None, may_leave_earlier: false })
    })
}

fn count_at(func: &Function, module: &Module, looped: SimpleLoop, block: Block, most: u32) -> Option<Trips> {
    let branch = func.last(block).filter(|&inst| func.op(inst) == Op::Branch)?;
    let (stay, exit, leaves_on) = match *func.targets(branch) {
        [yes, no] if !looped.contains(no) => (yes, no, false),
        [yes, no] if !looped.contains(yes) => (no, yes, true),
        _ => return None,
    };
    // Rust's `pow` leaves only in a trip whose bit of the exponent is set.
    let guard = match *looped.flow.cfg.preds(block) {
        _ if looped.runs_each_trip(block) => None,
        [only] if looped.runs_each_trip(only) => Some(only),
        _ => return None,
    };
    let guarded_by = match guard {
        Some(_) => Some(entry_condition(func, &looped.flow.cfg, block)?),
        None => None,
    };
    let whole = func.arg(branch, 0);
    let joined = func.producer(whole).filter(|&it| func.op(it) == if leaves_on { Op::Or } else { Op::And });
    std::iter::once(&whole).chain(joined.map_or(&[][..], |it| func.args(it))).find_map(|&condition| {
        let conditions: SmallVec<[(Value, bool); 2]> =
            std::iter::once((condition, leaves_on)).chain(guarded_by).collect();
        let (phis, steps, known) = Default::default();
        let slice = Slice { func, module, looped, phis, steps, known, test: guard.unwrap_or(block) };
        let count = slice.first_trip_with(&conditions, most)?;
        Some(Trips { count, block, stay, exit, guard, may_leave_earlier: condition != whole })
    })
}

/// The instructions that a test depends on, in this trip or in earlier ones.
struct Slice<'s> {
    func: &'s Function,
    module: &'s Module,
    looped: SimpleLoop<'s>,
    phis: SmallVec<[Inst; 8]>,
    /// Each after its operands.
    steps: SmallVec<[Inst; MAX_SLICE]>,
    known: SmallVec<[(Value, Known); MAX_SLICE]>,
    test: Block,
}

impl Slice<'_> {
    /// The first in which each condition has its outcome.
    fn first_trip_with(mut self, conditions: &[(Value, bool)], most: u32) -> Option<u32> {
        let SimpleLoop { entry, latch, .. } = self.looped;
        conditions.iter().try_for_each(|&(condition, _)| self.include(condition, MAX_SLICE))?;
        let mut done = 0;
        while let Some(&phi) = self.phis.get(done) {
            self.include(incoming(self.func, phi, latch)?, MAX_SLICE)?;
            done += 1;
        }
        for count in 1..=most {
            self.run_trip(if count == 1 { entry } else { latch })?;
            let mut all_hold = true;
            for &(condition, outcome) in conditions {
                all_hold &= self.value(condition).filter(|it| it.base.is_none())?.offset.is_true() == outcome;
            }
            if all_hold {
                return Some(count);
            }
        }
        None
    }

    fn include(&mut self, value: Value, depth: usize) -> Option<()> {
        let (func, ty) = (self.func, self.func.ty(value));
        if !(ty.is_word() || matches!(ty, Type::F32 | Type::F64)) || self.steps.len() + self.phis.len() > MAX_SLICE {
            return None;
        }
        let Some(inst) = func.producer(value).filter(|_| self.looped.defines(func, value)) else { return Some(()) };
        if self.phis.contains(&inst) || self.steps.contains(&inst) {
            return Some(());
        }
        if func.is_phi(inst) {
            self.phis.push(inst);
            return (func.block_of(inst) == Some(self.looped.header)).then_some(());
        }
        func.args(inst).iter().try_for_each(|&arg| self.include(arg, depth.checked_sub(1)?))?;
        self.steps.push(inst);
        Some(())
    }

    fn run_trip(&mut self, from: Block) -> Option<()> {
        let func = self.func;
        let phis = self.phis.iter().map(|&phi| Some((func.result(phi), self.value(incoming(func, phi, from)?)?)));
        self.known = phis.collect::<Option<_>>()?;
        for index in 0..self.steps.len() {
            let inst = self.steps[index];
            self.known.push((func.result(inst), self.evaluate(inst)?));
        }
        Some(())
    }

    fn value(&self, value: Value) -> Option<Known> {
        let (func, ty) = (self.func, self.func.ty(value));
        if let Some(&(_, known)) = self.known.iter().find(|known| known.0 == value) {
            return Some(known);
        }
        let sum = func.producer(value).filter(|&inst| matches!(func.op(inst), Op::Add | Op::PtrAdd));
        let (base, offset) = match (func.def(value), sum.and_then(|sum| Some((sum, func.bits(func.arg(sum, 1))?)))) {
            (Def::Bits(bits), _) => (None, bits),
            (Def::Address(base, offset), _) => (Some(Def::Address(base, 0)), offset as u64),
            (_, Some((sum, offset))) => (Some(self.unknown(func.arg(sum, 0))?), offset),
            _ => (Some(self.unknown(value)?), 0),
        };
        Some(Known { base, offset: Bits::new(ty, offset) })
    }

    /// Any value has a definition that no other has, but for those of one instruction.
    fn unknown(&self, value: Value) -> Option<Def> {
        (self.func.def(value) != Def::Undef).then_some(Def::Forward(value))
    }

    fn evaluate(&self, inst: Inst) -> Option<Known> {
        let (op, ty) = (self.func.op(inst), self.func.result_type(inst));
        let args: SmallVec<[Known; 3]> =
            self.func.args(inst).iter().map(|&arg| self.value(arg)).collect::<Option<_>>()?;
        let base = match (op, &args[..]) {
            (Op::Load(access), &[Known { base: Some(Def::Address(base, _)), offset }]) if access.is_plain() => {
                let is_single = self.func.results(inst).len() == 1;
                let Def::Bits(bits) =
                    constants::read(self.module, self.func, base, offset.signed(), ty).filter(|_| is_single)?
                else {
                    return None;
                };
                return Some(Known { base: None, offset: Bits::new(ty, bits) });
            }
            _ if args.iter().all(|it| it.base.is_none()) => None,
            (Op::Add | Op::PtrAdd, [a, b]) if b.base.is_none() => a.base,
            (Op::ICmp(IntCond::Eq | IntCond::Ne), [a, b]) if a.base == b.base => None,
            // No object lies at the end of memory, so addresses in one are ordered as their offsets are.
            (Op::ICmp(_), [a, b]) if a.base == b.base && is_near(a) && is_near(b) && self.is_in_object(a.base?) => None,
            _ => return None,
        };
        let offsets: SmallVec<[Bits; 3]> = args.iter().map(|it| it.offset).collect();
        let offset = op.evaluate(&offsets, ty)?;
        // Whole numbers of a few bits are the same under any fusing, flushing or approximation.
        let is_exact = |it: &Bits| !it.ty.is_float() || it.to_f64().fract() == 0.0 && it.to_f64().abs() < 1e6;
        let is_sound = offsets.iter().chain([&offset]).all(is_exact) && !matches!(op, Op::FDiv | Op::Sqrt);
        is_sound.then_some(Known { base, offset })
    }

    /// An unknown base is, if this trip has accessed memory near it. Addresses of small spaces start at zero and wrap.
    fn is_in_object(&self, base: Def) -> bool {
        let func = self.func;
        let is_near_base = |inst: Inst| {
            let (Anchor::Value(pointer), 0..MAX_OFFSET) = anchor(func, func.arg(inst, 0)) else { return false };
            matches!(func.ty(pointer).space(), Space::GENERIC | Space::GLOBAL)
                && self.known.iter().any(|(it, known)| *it == pointer && known.base == Some(base) && is_near(known))
        };
        let earlier = self.looped.blocks().iter().filter(|&&it| self.looped.flow.dominators.dominates(it, self.test));
        let accesses = earlier.flat_map(|&it| func.insts_of(it)).take(MAX_SEARCHED);
        matches!(base, Def::Address(..))
            || accesses.filter(|&it| matches!(func.op(it), Op::Load(_) | Op::Store(_))).any(is_near_base)
    }
}

fn is_near(known: &Known) -> bool {
    known.offset.ty != Type::I1 && (0..MAX_OFFSET).contains(&known.offset.signed())
}
