//! Strength reduction: an address that grows evenly becomes a pointer of its own, to which each trip adds.
//!
//! Where the step is a constant, ptxas can then unroll the loop and fold the steps into the accesses.

use ptx_ir::{Cursor, Function, Inst, Op, Space, Type, Unroll, Value};
use smallvec::SmallVec;

use super::SimpleLoop;
use super::induction::{Extension, Growth, Induction};
use super::partial::Counted;
use super::{regroup, spacing};
use crate::env::Env;
use crate::optimize::Changes;
use crate::optimize::flow::Flow;
use crate::optimize::memory::alias::{Anchor, anchor};
use crate::optimize::memory::element::Element;
use crate::optimize::ranges::Ranges;

/// Each takes two registers for the whole loop.
const MAX_POINTERS: usize = 8;
/// Of those whose step is not a constant, which save little.
const MAX_STRIDED: usize = 4;
/// Of an address that is worth its registers even so, as one with products of 64 bits is.
const HIGH_COST: u32 = 8;
/// Of one addition to a pointer.
const STEP_COST: u32 = 2;
/// The same where the loop is sure to stay rolled. ptxas then also copies the pointer for each access.
const ROLLED_STEP_COST: u32 = 5;

pub(crate) fn run(func: &mut Function, env: &Env, flow: &Flow, ranges: &mut Ranges) -> Changes {
    if flow.loops.is_empty() {
        return Changes::NONE;
    }
    let mut changes = regroup::planes(func, flow, ranges);
    ranges.reset(true);
    for looped in SimpleLoop::all(flow) {
        let addresses = growing_addresses(func, env, looped, ranges);
        let is_strided = |address: &&Address| address.growth.constant_step(func).is_none();
        let strided = || addresses.iter().filter(is_strided);
        // In a loop that came unrolled, `strides` steps from each copy to the next.
        let is_unrolled = || Counted::of(func, looped).is_some_and(|it| it.is_unrolled());
        let is_worth =
            strided().count() <= MAX_STRIDED || strided().all(|it| it.growth.cost() >= HIGH_COST) && !is_unrolled();
        if addresses.len() <= MAX_POINTERS && is_worth {
            changes |= (Changes::VALUES | Changes::UNUSED).when(!addresses.is_empty());
            addresses.into_iter().for_each(|address| address.reduce(func, looped));
        }
    }
    changes
}

struct Address {
    base: Value,
    growth: Growth,
    /// Each with the number of its operand, and its offset from the base.
    users: SmallVec<[(Inst, usize, i64); 4]>,
}

/// Stops at one more than are worth having.
fn growing_addresses(func: &Function, env: &Env, looped: SimpleLoop, ranges: &Ranges) -> Vec<Address> {
    let mut addresses: Vec<Address> = Vec::new();
    let is_barred = func.last(looped.latch).is_some_and(|it| func.flags(it).unroll() == Unroll::Never);
    let step_cost = if is_barred || !looped.flow.loops.is_innermost(looped.id) { ROLLED_STEP_COST } else { STEP_COST };
    let is_counted = !is_barred && Counted::of(func, looped).is_some();
    let operands = |inst: Inst| (0..func.op(inst).address_count()).map(move |index| (inst, index));
    for (inst, index) in looped.own_blocks().flat_map(|block| func.insts_of(block)).flat_map(operands) {
        let (Anchor::Value(base), offset) = anchor(func, func.arg(inst, index)) else { continue };
        if let Some(known) = addresses.iter_mut().find(|it| it.base == base) {
            known.users.push((inst, index, offset));
            continue;
        }
        let (ty, sum) = (func.ty(base), sum_behind(func, base));
        let is_small = matches!(ty.space(), Space::SHARED | Space::LOCAL | Space::CONST);
        let Some(sum) = sum.filter(|_| ty.bits() == 64 && ty.space() != Space::PARAM) else { continue };
        let is_sure = func.block_of(inst).is_some_and(|block| looped.runs_each_trip(block));
        let induction = Induction { func, looped, ranges, is_small };
        let exact = induction.growth(sum);
        let may_assume = is_sure && !is_small && env.assumes_no_wrap() && (is_counted || exact.is_some());
        let assumed = may_assume.then(|| induction.of_element(Element::of(func, inst)?)).flatten();
        let Some(growth) = assumed.or(exact) else { continue };
        let mut alike = addresses.iter_mut().filter(|it| func.ty(it.base) == ty);
        if let Some((distance, known)) = alike.find_map(|it| Some((spacing::between(func, &it.growth, &growth)?, it))) {
            known.users.push((inst, index, offset.wrapping_add(distance)));
            continue;
        }
        let has_constant_step = growth.constant_step(func).is_some();
        // Unless the loop is unrolled, `a[i]` is one multiply-add, which is less than the step of a pointer.
        if growth.counters() > 0
            && !is_plain_element(func, &growth)
            && (is_counted && has_constant_step && is_sure
                || !is_small && growth.cost() > step_cost + u32::from(!is_sure || has_constant_step))
        {
            addresses.push(Address { base, growth, users: smallvec::smallvec![(inst, index, offset)] });
        }
        if addresses.len() > MAX_POINTERS {
            break;
        }
    }
    addresses
}

/// Whether it is `a[i]` in a grid-stride loop of 64 bits, where a pointer would save nothing. That does not hold if the
/// stride is a wide product: ptxas then makes that anew in each trip, unless the steps of pointers need it too.
fn is_plain_element(func: &Function, growth: &Growth) -> bool {
    let Growth::Operation(Op::PtrAdd, sum) = growth else { return false };
    let [Growth::Fixed(..), Growth::Operation(Op::Shl, scaled)] = &**sum else { return false };
    let Growth::Counter { step, extension: Extension::None, .. } = scaled[0] else { return false };
    func.bits(step).is_none() && func.producer(step).is_none_or(|it| func.op(it) != Op::Mul)
}

/// The sum that an address is. Numba works out that of a strided array as an integer.
fn sum_behind(func: &Function, address: Value) -> Option<Value> {
    let is_made_by = |value: Value, op: Op| func.producer(value).is_some_and(|it| func.op(it) == op);
    match func.producer(address).map(|inst| (func.op(inst), func.args(inst))) {
        Some((Op::PtrAdd, _)) => Some(address),
        Some((Op::Bitcast, &[number])) => {
            Some(number).filter(|&it| func.ty(it) == Type::I64 && is_made_by(it, Op::Add))
        }
        _ => None,
    }
}

impl Address {
    fn reduce(self, func: &mut Function, looped: SimpleLoop) {
        let (ty, mut at) = (func.ty(self.base), looped.before(func));
        let (start, step) = (self.growth.start(&mut at), self.growth.step(&mut at));
        let start = at.bitcast(start, ty);
        let pointer = looped.add_counter(func, start, step);
        for (user, index, offset) in self.users {
            func.args_mut(user)[index] = Cursor::before(func, user).offset(pointer, offset);
        }
    }
}
