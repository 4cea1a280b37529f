//! Makes two loops of a small one that branches on what it never changes, and chooses between them before it.
//!
//! It pays only if all threads of a warp choose alike, since they would otherwise run one loop after the other, or if
//! one of the loops is empty or ends in its first trip.

use ptx_ir::{Block, Cursor, Def, Effect, Function, Inst, IntCond, Op, Type, Value};
use smallvec::SmallVec;

use super::SimpleLoop;
use crate::env::Env;
use crate::optimize::Changes;
use crate::optimize::duplicate::{Copier, incoming, redirect};
use crate::optimize::flow::Flow;

const MAX_CASES: usize = 6;
/// How many instructions are looked through for the parameters behind a condition.
const MAX_DEPTH: u32 = 5;

/// What a branch or a switch goes by, and for a switch its first case.
#[derive(Clone, Copy)]
struct Choice {
    value: Value,
    case: Option<Value>,
}

/// `budget` is how many instructions may still be added.
pub(crate) fn run(func: &mut Function, env: &Env, flow: &Flow, budget: &mut usize) -> Changes {
    // Only a kernel's parameters are the same for all threads.
    if !env.attributes(func).kernel {
        return Changes::NONE;
    }
    SimpleLoop::copy_chosen(func, flow, budget, choice, split)
}

fn choice(func: &Function, looped: SimpleLoop) -> Option<Choice> {
    let loops = &looped.flow.loops;
    // One from another loop has a copy for each of that loop's.
    let is_outside = |value: Value| {
        let home = func.producer(value).and_then(|inst| loops.around(func.block_of(inst)?));
        home.is_none_or(|home| home != looped.id && loops.contains(home, looped.header))
    };
    looped.blocks().iter().find_map(|&block| {
        let last = func.last(block)?;
        let (value, case) = match (func.op(last), func.args(last)) {
            (Op::Branch, &[value]) => (value, None),
            (Op::Switch, &[value, case, ..]) if func.args(last).len() <= 1 + MAX_CASES => (value, Some(case)),
            _ => return None,
        };
        let ends_first_trip = || case.is_none() && loops.exits(func, looped.id, block) && looped.runs_each_trip(block);
        let pays = || is_uniform(func, value, MAX_DEPTH) || guards_all(func, looped, value) || ends_first_trip();
        (func.bits(value).is_none() && is_outside(value) && pays()).then_some(Choice { value, case })
    })
}

/// Whether one outcome leaves the loop nothing to do but to count, so that ptxas removes it.
fn guards_all(func: &Function, looped: SimpleLoop, condition: Value) -> bool {
    let is_idle = |block: Block| {
        func.insts_of(block).all(|inst| func.op(inst).effect() == Effect::None || func.op(inst).is_terminator())
    };
    let branch = func.last(looped.header).filter(|&it| func.op(it) == Op::Branch && func.arg(it, 0) == condition);
    branch.is_some_and(|it| func.targets(it).contains(&looped.latch)) && is_idle(looped.header) && is_idle(looped.latch)
}

/// A guess, on which only speed depends.
fn is_uniform(func: &Function, value: Value, depth: u32) -> bool {
    let Def::Inst(inst) = func.def(value) else { return !func.is_slot_address(value) };
    let is_determined = match func.op(inst) {
        Op::Load(access) => access.is_plain(),
        Op::Phi | Op::Intrinsic(..) => false,
        op => op.effect() == Effect::None,
    };
    is_determined && depth > 0 && func.args(inst).iter().all(|&arg| is_uniform(func, arg, depth - 1))
}

/// The copy is for a true condition, or for the case.
fn split(func: &mut Function, copier: &mut Copier, looped: SimpleLoop, Choice { value, case }: Choice) {
    let mut at = looped.before(func);
    // The loop may never have come to branch on it, so it may be poison.
    let frozen = at.unary(Op::Freeze, value);
    let condition = case.map_or(frozen, |case| at.icmp(IntCond::Eq, frozen, case));
    add_twin(func, copier, looped, condition);
    let [no, yes] = [0, 1].map(|bit| func.int(Type::I1, bit));
    for &block in looped.blocks() {
        substitute(func, copier.block(block), value, case.unwrap_or(yes));
        match case {
            Some(case) => remove_case(func, block, value, case),
            None => substitute(func, block, value, no),
        }
    }
}

/// Makes a copy of a loop, which runs in its place if a condition holds.
pub(super) fn add_twin(func: &mut Function, copier: &mut Copier, looped: SimpleLoop, condition: Value) {
    let SimpleLoop { entry, header, latch, .. } = looped;
    let phis: SmallVec<[Inst; 8]> = func.phis(header).collect();
    let twins: SmallVec<[Inst; 8]> = phis.iter().map(|&phi| func.duplicate(phi)).collect();
    let arguments: SmallVec<[Value; 8]> = twins.iter().map(|&twin| func.result(twin)).collect();
    let start = copier.copy(func, looped.blocks(), &arguments);
    redirect(func, copier.block(latch), header, start);
    for (phi, twin) in phis.into_iter().zip(twins) {
        let next = incoming(func, phi, latch).expect("a phi has an operand for each edge");
        func.retain_edges(twin, |pred| pred == entry);
        func.add_incoming(twin, copier.block(latch), copier.value(next));
        func.insert(twin, start, func.first(start));
    }
    looped.blocks().iter().for_each(|&block| looped.join_exits(func, copier, block));
    let enter = func.last(entry).expect("it jumps to the header");
    Cursor::before(func, enter).branch(condition, start, header);
    func.remove(enter);
}

fn substitute(func: &mut Function, block: Block, old: Value, new: Value) {
    for inst in func.insts_of(block).filter(|&it| func.args(it).contains(&old)).collect::<SmallVec<[Inst; 8]>>() {
        func.args_mut(inst).iter_mut().filter(|arg| **arg == old).for_each(|arg| *arg = new);
    }
}

fn remove_case(func: &mut Function, block: Block, value: Value, case: Value) {
    let Some(switch) = func.last(block).filter(|&it| func.op(it) == Op::Switch && func.arg(it, 0) == value) else {
        return;
    };
    let (mut args, mut targets) = (func.args(switch).to_vec(), func.targets(switch).to_vec());
    match args.iter().position(|&it| it == case) {
        Some(_) if args.len() == 2 => func.jump_instead(block, targets[0]),
        Some(index) => {
            args.remove(index);
            targets.remove(index);
            func.set_args(switch, &args);
            func.set_targets(switch, &targets);
        }
        None => {}
    }
}
