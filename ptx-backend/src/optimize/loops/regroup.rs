//! Brings together the operands of a sum, a product or a condition that a loop does not change, and combines them
//! before it.
//!
//! `z * nx * ny` becomes `z * (nx * ny)`, and `a[row + i]` becomes `(a + row)[i]`. That loses the promises not to wrap, so
//! it waits until addresses are reduced.

use ptx_ir::{Flags, Function, Inst, Op, Table, Type, Value};
use smallvec::SmallVec;

use super::SimpleLoop;
use super::bases::{Address, regroup_shared};
use crate::optimize::Changes;
use crate::optimize::flow::Flow;
use crate::optimize::ranges::Ranges;

/// Each may take a register for the whole loop.
const MAX_COMBINED: usize = 12;

/// `(varying op fixed[0]) op fixed[1]`
struct Chain {
    inner: Inst,
    varying: Value,
    fixed: [Value; 2],
}

pub(crate) fn run(func: &mut Function, flow: &Flow) -> Changes {
    let (mut uses, mut changes) = (Table::default(), Changes::NONE);
    let mut has_one_use = |func: &Function, value: Value| {
        if uses.is_empty() {
            func.count_uses(&mut uses);
        }
        uses.get(value) == Some(&1)
    };
    for looped in SimpleLoop::all(flow) {
        let mut combined: SmallVec<[(Op, [Value; 2], Value); MAX_COMBINED]> = SmallVec::new();
        let mut bases = 0;
        changes |= Changes::UNUSED.when(regroup_shared(func, looped));
        for &block in looped.blocks().iter().filter(|&&block| looped.runs_each_trip(block)) {
            let mut next = func.after_phis(block);
            while let Some(inst) = next {
                next = func.next(inst);
                if let Some(address) = Address::of(func, looped, inst)
                    && bases < MAX_COMBINED
                    && address.parts.iter().all(|&it| has_one_use(func, it))
                {
                    address.regroup(func, looped, inst);
                    (bases, changes) = (bases + 1, Changes::UNUSED);
                }
                let Some(Chain { inner, varying, fixed }) = Chain::of(func, looped, inst) else { continue };
                let op = func.op(inst);
                let known = combined.iter().find(|it| (it.0, it.1) == (op, fixed)).map(|it| it.2);
                if !has_one_use(func, func.result(inner)) || known.is_none() && combined.len() == MAX_COMBINED {
                    continue;
                }
                let is_float = func.ty(varying).is_float();
                let flags = if is_float { func.flags(inst) & func.flags(inner) } else { Flags::NONE };
                let both = known.unwrap_or_else(|| {
                    let mut at = looped.before(func);
                    let both = at.flagged(op, flags & Flags::REASSOC, &fixed, at.ty(varying));
                    combined.push((op, fixed, both));
                    both
                });
                func.set_args(inst, &[varying, both]);
                func.insts[inst].flags = flags;
                changes = Changes::UNUSED;
            }
        }
    }
    changes
}

/// Makes `i * (rows * row)` of `i * rows * row`, where `i` is natural. That keeps the promise not to wrap: either `i` is zero
/// or the fixed product fits too. A pointer's step is then of 32 bits, and one instruction scales and adds it.
pub(super) fn planes(func: &mut Function, flow: &Flow, ranges: &mut Ranges) -> Changes {
    let is_exact = |func: &Function, inst: Inst| func.op(inst) == Op::Mul && func.flags(inst).has(Flags::NSW);
    let (mut knows_branches, mut changes) = (false, Changes::NONE);
    for looped in SimpleLoop::all(flow) {
        for block in looped.own_blocks() {
            let mut next = func.after_phis(block);
            while let Some(inst) = next {
                next = func.next(inst);
                let is_index = is_exact(func, inst) && func.result_type(inst) == Type::I32;
                let chain = is_index.then(|| Chain::of(func, looped, inst)).flatten();
                let Some(Chain { varying, fixed, .. }) = chain.filter(|it| is_exact(func, it.inner)) else { continue };
                if !std::mem::replace(&mut knows_branches, true) {
                    ranges.reset(true);
                    ranges.assume_branches(func, &flow.cfg);
                }
                if ranges.at(func, flow, block).range(varying).is_natural() {
                    let size = looped.before(func).mul(fixed[0], fixed[1]);
                    func.set_args(inst, &[varying, size]);
                    func.insts[inst].flags = Flags::NSW;
                    changes = Changes::UNUSED;
                }
            }
        }
    }
    changes
}

impl Chain {
    fn of(func: &Function, looped: SimpleLoop, inst: Inst) -> Option<Self> {
        let op = Some(func.op(inst)).filter(|op| match op {
            Op::And | Op::Or => func.result_type(inst) == Type::I1,
            _ => matches!(op, Op::Add | Op::Mul | Op::FAdd | Op::FMul),
        })?;
        let split = |inst: Inst| {
            let may_regroup = match func.result_type(inst) {
                Type::F32 | Type::F64 => func.flags(inst).has(Flags::REASSOC) && func.flags(inst).has(Flags::NSZ),
                ty => ty.is_int(),
            };
            let (a, b) = (func.arg(inst, 0), func.arg(inst, 1));
            let parts = match [a, b].map(|it| looped.defines(func, it)) {
                [true, false] => (a, b),
                [false, true] => (b, a),
                _ => return None,
            };
            // A constant that is added to an integer is free in an address or in a sum of three.
            (may_regroup && !(op == Op::Add && func.bits(parts.1).is_some())).then_some(parts)
        };
        let (rest, second) = split(inst)?;
        let inner = func.producer(rest).filter(|&it| func.op(it) == op)?;
        let (varying, first) = split(inner)?;
        Some(Self { inner, varying, fixed: [first, second] })
    }
}
