//! Unrolls loops: wholly where the trips are few and known, and by a count where the program asks for it.
//!
//! Whole unrolling makes indices constants, which is what moves an array from local memory into registers. Loops of
//! unknown length are left to ptxas.

use ptx_ir::{Block, Effect, Flags, Function, Inst, Op, Type, Unroll, Value};
use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::SimpleLoop;
use super::partial::Counted;
use super::trips::{self, Trips};
use crate::env::Env;
use crate::optimize::Changes;
use crate::optimize::duplicate::{Copier, incoming, may_copy, redirect, weight};
use crate::optimize::flow::Flow;
use crate::optimize::ranges::Ranges;

/// The most instructions that a loop may become: by itself, if that frees an array, and if the program asks.
const MAX_SIZE: u32 = 320;
const MAX_SIZE_FOR_SLOTS: u32 = 2400;
const MAX_SIZE_ASKED: u32 = 24_000;
/// How many additions are looked through for the slot behind an address.
const MAX_STEPS: usize = 4;

struct Plan<'p> {
    looped: SimpleLoop<'p>,
    copies: u32,
    trips: Option<Trips>,
}

/// `budget` is how many instructions may still be added.
pub(crate) fn run(func: &mut Function, env: &Env, flow: &Flow, ranges: &mut Ranges, budget: &mut usize) -> Changes {
    ranges.reset(true);
    // The size of a loop will only be known when the one inside has been unrolled and simplified.
    let plans = SimpleLoop::choose_unnested(flow, |looped| Plan::of(func, env, looped, ranges, budget));
    let loops: Vec<SimpleLoop> = plans.iter().map(|plan| plan.looped).collect();
    SimpleLoop::copy_each(func, &loops, |func, copier, index| plans[index].carry_out(func, copier))
}

fn indexes_slot(func: &Function, looped: SimpleLoop, inst: Inst) -> bool {
    let base =
        |&pointer: &Value| func.producer(pointer).filter(|&it| func.op(it) == Op::PtrAdd).map(|it| func.arg(it, 0));
    func.op(inst) == Op::PtrAdd
        && looped.defines(func, func.arg(inst, 1))
        && std::iter::successors(Some(func.arg(inst, 0)), base).take(MAX_STEPS).any(|it| func.is_slot_address(it))
}

/// Of the work on floats that becomes a constant in each copy, as the weights of a filter do.
fn folded_size(func: &Function, looped: SimpleLoop) -> u32 {
    let is_counter = |&phi: &Inst| {
        let [start, next] = [looped.entry, looped.latch].map(|pred| incoming(func, phi, pred));
        start.is_some_and(|it| func.bits(it).is_some())
            && next.is_some_and(|it| func.plus_constant(it).0 == func.result(phi))
    };
    let mut constants: FxHashSet<Value> =
        func.phis(looped.header).filter(is_counter).map(|phi| func.result(phi)).collect();
    let mut size = 0;
    for inst in looped.insts(func) {
        let is_pure = func.op(inst).effect() == Effect::None && !func.is_phi(inst) && !func.args(inst).is_empty();
        if is_pure && func.args(inst).iter().all(|arg| func.bits(*arg).is_some() || constants.contains(arg)) {
            constants.extend(func.results(inst));
            size += if func.result_type(inst).is_float() { weight(func, inst) } else { 0 };
        }
    }
    size
}

impl<'p> Plan<'p> {
    fn of(func: &Function, env: &Env, looped: SimpleLoop<'p>, ranges: &Ranges, budget: &mut usize) -> Option<Self> {
        let hint = func.flags(func.last(looped.latch)?).unroll();
        // What the entry leads to is changed, so it must not be part of another loop that is.
        if hint == Unroll::Never || func.successors(looped.entry).len() > 1 {
            return None;
        }
        let insts = || looped.insts(func);
        let is_free = |inst: Inst| match func.op(inst) {
            // C computes with bytes as `int`, and so does the GPU.
            Op::Trunc | Op::ZExt => func.involves(inst, |ty| ty == Type::I8),
            op => matches!(op, Op::Phi | Op::Jump | Op::Bitcast | Op::LifeStart | Op::LifeEnd),
        };
        let limit = if hint == Unroll::Auto { MAX_SIZE_FOR_SLOTS } else { MAX_SIZE_ASKED };
        let size: u32 = insts().filter(|&inst| !is_free(inst)).map(|inst| weight(func, inst)).sum();
        // The step, the test and the branch vanish. What is free at run time must still be copied.
        let size = size.saturating_sub(3).max(1 + insts().count() as u32 / 8);
        let most = ((*budget).min(limit as usize) as u32 / size).max(1);
        let trips = trips::count(func, env.module, looped, ranges, most);
        let copies = match (hint, trips) {
            (_, Some(Trips { count: 1, .. })) => 1,
            // The pass `partial` needs no test in each copy.
            (Unroll::By(copies), None)
                if copies.is_power_of_two()
                    && Counted::of(func, looped).is_some_and(|it| it.copies(func).is_some()) =>
            {
                return None;
            }
            (Unroll::By(copies), _) => copies.min(trips.map_or(most, |it| it.count)),
            (Unroll::Auto, Some(Trips { count, .. })) if count * size > MAX_SIZE => {
                let frees_array = insts().any(|inst| indexes_slot(func, looped, inst));
                (frees_array || count * size.saturating_sub(folded_size(func, looped)) <= MAX_SIZE).then_some(count)?
            }
            _ => trips?.count,
        };
        let is_whole = trips.is_some_and(|it| it.count == copies);
        let is_possible = (is_whole || copies > 1) && insts().all(|inst| may_copy(env.module, func.op(inst)));
        *budget = budget.checked_sub(((copies - 1) * size) as usize).filter(|_| is_possible)?;
        Some(Self { looped, copies, trips })
    }

    /// The original is left behind, with no way to it.
    fn carry_out(&self, func: &mut Function, copier: &mut Copier) {
        let SimpleLoop { entry, header, latch, .. } = self.looped;
        let (blocks, phis) = (self.looped.blocks(), func.phis(header).collect::<SmallVec<[Inst; 8]>>());
        let values_from =
            |func: &Function, pred: Block| phis.iter().filter_map(|&phi| incoming(func, phi, pred)).collect();
        let (mut arguments, next): (Vec<Value>, Vec<Value>) = (values_from(func, entry), values_from(func, latch));
        let is_whole = self.trips.is_some_and(|it| it.count == self.copies);
        let carried: Vec<Inst> = phis.iter().filter(|_| !is_whole).map(|&phi| func.duplicate(phi)).collect();
        carried.iter().zip(&mut arguments).for_each(|(&phi, argument)| *argument = func.result(phi));

        func.reserve(self.copies as usize * self.looped.insts(func).count());
        let (mut previous, mut first) = (entry, None);
        for copy in 1..=self.copies {
            let start = copier.copy(func, blocks, &arguments);
            redirect(func, previous, header, start);
            first.get_or_insert(start);
            // Where the count of trips is known, only one copy can be the one that leaves.
            let is_decided = |it: &Trips| match it.may_leave_earlier {
                true => is_whole && copy == it.count,
                false => is_whole || it.count % self.copies != copy % self.copies,
            };
            if let Some(trips) = self.trips.filter(is_decided) {
                let stay = if trips.stay == header { header } else { copier.block(trips.stay) };
                func.jump_instead(copier.block(trips.block), if copy == trips.count { trips.exit } else { stay });
                if let Some(guard) = trips.guard.filter(|_| copy == trips.count) {
                    func.jump_instead(copier.block(guard), copier.block(trips.block));
                }
            }
            blocks.iter().for_each(|&block| self.looped.join_exits(func, copier, block));
            arguments = next.iter().map(|&value| copier.value(value)).collect();
            previous = copier.block(latch);
            let hint = if copy == self.copies && !is_whole { Flags::NO_UNROLL } else { Flags::NONE };
            func.last(previous).into_iter().for_each(|back| func.insts[back].flags = hint);
        }
        if let Some(first) = first.filter(|_| !is_whole) {
            redirect(func, previous, header, first);
            for (&phi, value) in carried.iter().zip(arguments) {
                func.retain_edges(phi, |pred| pred == entry);
                func.add_incoming(phi, previous, value);
                func.insert(phi, first, func.first(first));
            }
        }
    }
}
