//! Runs the first trip of a small loop before it, if a test such as `i == 0` or `is_first` sets that trip apart.

use ptx_ir::{Flags, Function, Inst, IntCond, Op, Type, Unroll, Value};
use smallvec::SmallVec;

use super::steady::drop_steady_phis;
use super::{SimpleLoop, signs};
use crate::optimize::Changes;
use crate::optimize::duplicate::{Copier, add_edge, incoming, redirect};
use crate::optimize::flow::Flow;

/// How many phis and selections a flag is followed through.
const MAX_MERGES: usize = 4;

/// `budget` is how many instructions may still be added.
pub(crate) fn run(func: &mut Function, flow: &Flow, budget: &mut usize) -> Changes {
    let mut changes = Changes::NONE;
    for looped in SimpleLoop::all(flow) {
        changes |= Changes::VALUES.when(drop_steady_phis(func, looped));
    }
    func.settle();
    let choose = |func: &Function, looped: SimpleLoop| is_first_trip_special(func, looped).then_some(());
    changes | SimpleLoop::copy_chosen(func, flow, budget, choose, |func, copier, looped, ()| peel(func, copier, looped))
}

/// The one constant that a trip may assign to a phi of the header, if it otherwise leaves it as it is.
fn only_assigned(func: &Function, looped: SimpleLoop, phi: Inst) -> Option<Value> {
    let (mut pending, mut found) = (SmallVec::<[Value; 8]>::from_slice(&[incoming(func, phi, looped.latch)?]), None);
    let mut merges = 0;
    while let Some(value) = pending.pop() {
        match func.producer(value).map(|inst| (inst, func.op(inst))) {
            Some((inst, _)) if inst == phi => {}
            Some((inst, op @ (Op::Phi | Op::Select))) if merges < MAX_MERGES && func.args(inst).len() <= MAX_MERGES => {
                pending.extend_from_slice(&func.args(inst)[usize::from(op == Op::Select)..]);
                merges += 1;
            }
            _ if func.bits(value).is_some() && *found.get_or_insert(value) == value => {}
            _ => return None,
        }
    }
    found
}

fn is_first_trip_special(func: &Function, looped: SimpleLoop) -> bool {
    let own_phi = |value: Value| {
        let phi = looped.phi_of(func, value)?;
        Some((phi, func.bits(incoming(func, phi, looped.entry)?)?))
    };
    // As with Rust's `skip` and `step_by`.
    let is_spent = |value: Value| {
        let next = looped.phi_of(func, value).and_then(|phi| incoming(func, phi, looped.latch));
        next.is_some_and(|it| func.bits(it).is_some())
    };
    let is_flag = |value: Value| {
        is_spent(value) || own_phi(value).is_some_and(|(phi, _)| only_assigned(func, looped, phi).is_some())
    };
    let is_special = |condition: Value| match func.producer(condition).map(|it| (func.op(it), func.args(it))) {
        Some((Op::Trunc, &[flag])) => is_flag(flag),
        Some((Op::ICmp(cond), &[a, b])) if func.bits(b).is_some() => {
            let is_start =
                own_phi(a).is_some_and(|(phi, start)| func.bits(b) == Some(start) && steps_up(func, looped, phi));
            is_flag(a) || is_start && matches!(cond, IntCond::Eq | IntCond::Ne | IntCond::Sgt)
        }
        _ => is_flag(condition),
    };
    // Python's `a[i - 1]`.
    let wraps_once = |select: Inst| {
        let behind = signs::tested_by(func, select).map(|it| func.plus_constant(it)).filter(|it| it.1 == -1);
        behind.and_then(|it| own_phi(it.0)).is_some_and(|(phi, start)| start == 0 && steps_up(func, looped, phi))
    };
    let branches = looped.blocks().iter().filter(|&&block| block != looped.latch).filter_map(|&block| func.last(block));
    func.last(looped.latch).is_some_and(|back| func.flags(back).unroll() != Unroll::Never)
        && (branches.filter(|&it| func.op(it) == Op::Branch).any(|it| is_special(func.arg(it, 0)))
            || func.phis(looped.header).any(|phi| func.result_type(phi) == Type::I1 && is_spent(func.result(phi)))
            || looped.insts(func).any(wraps_once))
}

fn steps_up(func: &Function, looped: SimpleLoop, phi: Inst) -> bool {
    let next = incoming(func, phi, looped.latch).map(|next| func.plus_constant(next));
    next.is_some_and(|(from, step)| from == func.result(phi) && step > 0)
}

fn peel(func: &mut Function, copier: &mut Copier, looped: SimpleLoop) {
    let SimpleLoop { entry, header, latch, .. } = looped;
    let starts: Vec<Value> = func.phis(header).filter_map(|phi| incoming(func, phi, entry)).collect();
    let first = copier.copy(func, looped.blocks(), &starts);
    redirect(func, entry, header, first);
    looped.blocks().iter().for_each(|&block| looped.join_exits(func, copier, block));
    add_edge(func, header, copier.block(latch), latch, |value| copier.value(value));
    func.last(copier.block(latch)).into_iter().for_each(|back| func.insts[back].flags = Flags::NONE);
}
