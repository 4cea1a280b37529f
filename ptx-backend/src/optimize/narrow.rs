//! Gives 32 bits to the phis that need no more: counters of a known range, and addresses in shared or local memory.
//!
//! ptxas drops an upper half that nothing reads, but not one that goes round a loop or through a merge.

use ptx_ir::{Cursor, Def, Flags, Function, Inst, Op, Space, Table, Type, Value};
use smallvec::SmallVec;

use super::Changes;
use super::duplicate::twin_of;
use super::flow::Flow;
use super::ranges::Ranges;

const MAX_DEPTH: u32 = 4;
const MAX_OPERANDS: usize = 32;

pub(crate) fn run(func: &mut Function, flow: &Flow, ranges: &mut Ranges) -> Changes {
    let phis = flow.cfg.order.iter().flat_map(|&block| func.phis(block));
    let is_small = |ty: Type| ty.is_ptr() && ty.bits() == 64 && matches!(ty.space(), Space::SHARED | Space::LOCAL);
    let is_counter =
        |phi: Inst| func.result_type(phi) == Type::I64 && func.block_of(phi).is_some_and(|it| flow.loops.is_header(it));
    let (counters, mut addresses): (Vec<Inst>, Vec<Inst>) =
        phis.filter(|&phi| is_counter(phi) || is_small(func.result_type(phi))).partition(|&phi| is_counter(phi));
    addresses.retain(|&phi| is_in_object(func, func.result(phi), &mut SmallVec::new(), MAX_DEPTH));
    if !addresses.is_empty() {
        let is_seen_whole = seen_whole(func);
        addresses.retain(|&phi| !is_seen_whole[func.result(phi)]);
    }
    let mut steps = Vec::new();
    if !counters.is_empty() {
        ranges.reset(true);
        ranges.assume_branches(func, &flow.cfg);
        steps.extend(counters.into_iter().filter_map(|phi| Some((phi, small_step(func, flow, ranges, phi)?))));
    }
    for &(phi, sum) in &steps {
        narrow_phi(func, phi);
        let mut at = Cursor::before(func, sum);
        let halves = [0, 1].map(|index| at.resize(at.arg(sum, index), Type::I32, true));
        let narrow = at.flagged(Op::Add, Flags::NSW, &halves, Type::I32);
        let wide = at.resize(narrow, Type::I64, true);
        at.replace_inst(sum, wide);
    }
    addresses.iter().for_each(|&phi| narrow_phi(func, phi));
    func.settle();
    Changes::VALUES.when(!steps.is_empty() || !addresses.is_empty())
}

/// The addition of a constant that makes a counter's next value, if neither can leave the range of an `i32`.
fn small_step(func: &Function, flow: &Flow, ranges: &Ranges, phi: Inst) -> Option<Inst> {
    let is_step = |&sum: &Inst| {
        func.op(sum) == Op::Add
            && func.arg(sum, 0) == func.result(phi)
            && func.signed(func.arg(sum, 1)).is_some_and(|it| i32::try_from(it).is_ok())
    };
    let sum = func.args(phi).iter().filter_map(|&arg| func.producer(arg)).find(is_step)?;
    let fits =
        |inst: Inst| func.block_of(inst).is_some_and(|it| ranges.at(func, flow, it).range(func.result(inst)).fits(32));
    (fits(phi) && fits(sum)).then_some(sum)
}

/// Whether a pointer comes from the address of a variable or a slot, and not from a number that may be anything.
fn is_in_object(func: &Function, pointer: Value, seen: &mut SmallVec<[Inst; 8]>, depth: u32) -> bool {
    let Some(inst) = func.producer(pointer) else { return matches!(func.def(pointer), Def::Address(..) | Def::Undef) };
    match func.op(inst) {
        _ if depth == 0 || seen.len() > MAX_OPERANDS || func.args(inst).len() > MAX_OPERANDS => false,
        Op::PtrAdd => is_in_object(func, func.arg(inst, 0), seen, depth - 1),
        Op::Phi if seen.contains(&inst) => true,
        Op::Phi => {
            seen.push(inst);
            func.args(inst).iter().all(|&arg| is_in_object(func, arg, seen, depth))
        }
        _ => false,
    }
}

/// The pointers whose upper halves matter. An access cuts its address to 32 bits in a small space, but a comparison or
/// a cast shows how far from its object a pointer has strayed.
fn seen_whole(func: &Function) -> Table<Value, bool> {
    let passes_on = |op: Op| matches!(op, Op::PtrAdd | Op::Phi | Op::Select);
    let (mut seen, mut pending) = (Table::filled(func.value_count(), false), Vec::<Value>::new());
    for inst in func.all_insts().filter(|&inst| !passes_on(func.op(inst))) {
        let addresses = func.op(inst).address_count();
        pending.extend(func.args(inst)[addresses..].iter().filter(|&&arg| func.ty(arg).is_ptr()));
    }
    while let Some(pointer) = pending.pop() {
        if !std::mem::replace(&mut seen[pointer], true)
            && let Some(inst) = func.producer(pointer).filter(|&inst| passes_on(func.op(inst)))
        {
            pending.extend(func.args(inst).iter().filter(|&&arg| func.ty(arg).is_ptr()));
        }
    }
    seen
}

fn narrow_phi(func: &mut Function, phi: Inst) {
    let (ty, Some(block)) = (func.result_type(phi), func.block_of(phi)) else { return };
    let narrow = twin_of(func, phi, Type::I32);
    for index in 0..func.args(phi).len() {
        let (value, end) = (func.arg(phi, index), func.last(func.targets(phi)[index]).expect("it has a terminator"));
        let mut at = Cursor::before(func, end);
        let bits = at.cast(value, Type::I64);
        func.args_mut(narrow)[index] = at.resize(bits, Type::I32, true);
    }
    let body = func.seek_after_phis(block).expect("it has a terminator");
    let mut at = Cursor::before(func, body);
    let wide = at.resize(at.result(narrow), Type::I64, true);
    let whole = at.cast(wide, ty);
    at.replace_inst(phi, whole);
}
