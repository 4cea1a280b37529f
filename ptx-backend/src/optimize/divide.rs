//! Division by a variable, which takes twenty instructions in 32 bits and a call of a hundred in 64.
//!
//! A quotient and a remainder of the same operands share one division. One in 64 bits tests whether 32 would do.
//! Divisions of floats by one value share its reciprocal, where `arcp` allows it.

use ptx_ir::fault::Result;
use ptx_ir::shorthand::expand_with_flow;
use ptx_ir::{Bits, Cursor, Flags, Function, Inst, IntCond, Op, OpKind, Type, Value};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Changes;
use super::flow::Flow;

fn is_variable_division(func: &Function, inst: Inst) -> bool {
    matches!(func.op(inst), Op::UDiv | Op::SDiv | Op::URem | Op::SRem)
        && matches!(func.result_type(inst), Type::I32 | Type::I64)
        && func.bits(func.arg(inst, 1)).is_none()
}

pub(crate) fn run(func: &mut Function, flow: &Flow) -> Result<Changes> {
    if func.may_have(&[OpKind::FDiv]) {
        share_reciprocals(func, flow);
    }
    let may_divide = func.may_have(&[OpKind::UDiv, OpKind::SDiv, OpKind::URem, OpKind::SRem]);
    if !may_divide || !func.insts.keys().any(|inst| is_variable_division(func, inst)) {
        return Ok(Changes::NONE);
    }
    share(func, flow);
    let (blocks, is_wide) = (func.block_count(), |func: &Function, inst| func.result_type(inst) == Type::I64);
    let is_wanted = |func: &Function, inst| {
        is_variable_division(func, inst) && is_wide(func, inst) && !is_hash(func, func.arg(inst, 0))
    };
    let loop_blocks = func.layout.iter().filter(|&&block| flow.loops.around(block).is_some());
    let in_loops = loop_blocks.flat_map(|&block| func.insts_of(block)).filter(|&inst| is_wanted(func, inst));
    let in_loops: FxHashSet<Inst> = in_loops.collect();
    expand_with_flow(func, is_wanted, |at, inst| bypass(at, inst, in_loops.contains(&inst)))?;
    Ok(Changes::VALUES | Changes::EDGES.when(func.block_count() > blocks))
}

fn share(func: &mut Function, flow: &Flow) {
    let insts = flow.dominators.preorder.iter().flat_map(|&block| func.insts_of(block));
    let divisions: Vec<Inst> = insts.filter(|&inst| is_variable_division(func, inst)).collect();
    let mut earlier: FxHashMap<(Op, Value, Value), Inst> = FxHashMap::default();
    for inst in divisions {
        let op = if matches!(func.op(inst), Op::SDiv | Op::SRem) { Op::SDiv } else { Op::UDiv };
        let (a, b) = (func.arg(inst, 0), func.arg(inst, 1));
        let Some(first) = earlier.insert((op, a, b), inst).filter(|&first| dominates(func, flow, first, inst)) else {
            continue;
        };
        let quotient = Cursor::before(func, first).binary(op, a, b);
        earlier.extend(func.producer(quotient).map(|shared| ((op, a, b), shared)));
        for user in [first, inst] {
            let mut at = Cursor::before(func, user);
            let value = if at.op(user) == op {
                quotient
            } else {
                let product = at.mul(quotient, b);
                at.sub(a, product)
            };
            at.replace_inst(user, value);
        }
    }
    func.settle();
}

/// Whether a division may become a product with a reciprocal. A constant that is still a divisor has no usable one.
pub(super) fn may_multiply(func: &Function, inst: Inst) -> bool {
    func.op(inst) == Op::FDiv
        && func.flags(inst).has(Flags::ARCP)
        && func.bits(func.arg(inst, 1)).is_none()
        && matches!(func.result_type(inst), Type::F32 | Type::F64)
}

/// One over the divisor of a division, with the same flags.
pub(super) fn reciprocal(at: &mut Cursor, division: Inst) -> Value {
    let (divisor, flags, ty) = (at.arg(division, 1), at.flags(division), at.result_type(division));
    let one = at.int(ty, Bits::float(ty, 1.0).value);
    at.flagged(Op::FDiv, flags, &[one, divisor], ty)
}

pub(super) fn multiply_instead(func: &mut Function, division: Inst, reciprocal: Value) {
    func.set_op(division, Op::FMul);
    func.args_mut(division)[1] = reciprocal;
}

fn share_reciprocals(func: &mut Function, flow: &Flow) {
    let insts = flow.dominators.preorder.iter().flat_map(|&block| func.insts_of(block));
    let divisions: Vec<Inst> = insts.filter(|&inst| may_multiply(func, inst)).collect();
    // By its divisor, a division that stands alone so far, or else the reciprocal.
    let mut earlier: FxHashMap<Value, Inst> = FxHashMap::default();
    for inst in divisions {
        let (divisor, ty) = (func.arg(inst, 1), func.result_type(inst));
        let Some(first) = earlier
            .insert(divisor, inst)
            .filter(|&it| dominates(func, flow, it, inst) && func.flags(it) == func.flags(inst))
        else {
            continue;
        };
        let shared = if func.scalar(func.arg(first, 0)) == Some(Bits::float(ty, 1.0)) {
            func.result(first)
        } else {
            let made = reciprocal(&mut Cursor::before(func, first), first);
            multiply_instead(func, first, made);
            made
        };
        multiply_instead(func, inst, shared);
        earlier.extend(func.producer(shared).map(|it| (divisor, it)));
    }
}

/// For two instructions in the order of a walk of the dominator tree.
fn dominates(func: &Function, flow: &Flow, first: Inst, later: Inst) -> bool {
    func.block_of(first).zip(func.block_of(later)).is_some_and(|(a, b)| flow.dominators.dominates(a, b))
}

/// Such a value has its upper bits set, so the test would only cost.
fn is_hash(func: &Function, value: Value) -> bool {
    func.producer(value).is_some_and(|inst| match func.op(inst) {
        Op::Mul => func.signed(func.arg(inst, 1)).is_some_and(|factor| i32::try_from(factor).is_err()),
        op => op == Op::Xor,
    })
}

fn bypass(at: &mut Cursor, inst: Inst, is_in_loop: bool) -> Result<()> {
    let op = at.op(inst);
    let [a, b] = [0, 1].map(|index| at.arg(inst, index));
    // Without the call, ptxas would unroll the loop, for ten more registers and no fewer instructions.
    let may_be_short = matches!(op, Op::UDiv | Op::URem) && !is_in_loop;
    let result = match may_be_short.then(|| as_short(at, a)).flatten() {
        Some(short) => of_short(at, op, short, b),
        None => by_size(at, op, a, b),
    };
    result.into_iter().for_each(|result| at.func.replace(at.func.result(inst), result));
    Ok(())
}

/// The value as an extension of 32 bits or fewer, as the quotient of such a one is. A `freeze` moves inside for that.
fn as_short(func: &mut Function, value: Value) -> Option<Value> {
    let narrow = |func: &Function, wide: Value| {
        let extension = func.producer(func.resolve(wide)).filter(|&it| func.op(it) == Op::ZExt)?;
        Some(func.arg(extension, 0)).filter(|&it| func.ty(it).bits() <= 32)
    };
    let Some(freeze) = func.producer(func.resolve(value)).filter(|&it| func.op(it) == Op::Freeze) else {
        return narrow(func, value).map(|_| value);
    };
    let (inner, mut at) = (narrow(func, func.arg(freeze, 0))?, Cursor::before(func, freeze));
    let frozen = at.unary(Op::Freeze, inner);
    let wide = at.resize(frozen, Type::I64, false);
    at.replace_inst(freeze, wide);
    Some(wide)
}

/// An unsigned dividend of 32 bits needs no long way: a greater divisor does not go into it.
fn of_short(at: &mut Cursor, op: Op, a: Value, b: Value) -> Option<Value> {
    let goes_in = at.icmp(IntCond::Uge, a, b);
    let goes_in = at.unary(Op::Freeze, goes_in);
    let [a, b] = [a, b].map(|it| at.resize(it, Type::I32, false));
    let otherwise = if op == Op::UDiv { at.int(Type::I32, 0) } else { a };
    let narrow = at.when(goes_in, Some(otherwise), |at| Some(at.binary(op, a, b)))?;
    Some(at.resize(narrow, Type::I64, false))
}

fn by_size(at: &mut Cursor, op: Op, a: Value, b: Value) -> Option<Value> {
    let both = at.or(a, b);
    let upper = at.lshr(both, 32);
    let upper = at.resize(upper, Type::I32, false);
    let fits = at.test(IntCond::Eq, upper, 0);
    // A division of poison only gives poison, where a branch on it would be undefined.
    let fits = at.unary(Op::Freeze, fits);
    at.either(fits, |at, fits| {
        if !fits {
            return Some(at.binary(op, a, b));
        }
        let [a, b] = [a, b].map(|it| at.resize(it, Type::I32, false));
        let narrow = at.binary(if matches!(op, Op::UDiv | Op::SDiv) { Op::UDiv } else { Op::URem }, a, b);
        Some(at.resize(narrow, Type::I64, false))
    })
}
