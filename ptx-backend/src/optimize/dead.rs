//! Removes the instructions that no effect depends on, cycles of phis included.
//!
//! Most uses follow their definitions, so one walk backwards settles nearly all. What it finds unused is only a
//! suspect, which a use that the walk meets later clears.

use ptx_ir::{Effect, Function, Inst, Op, Table, Value};

use crate::env::Env;

#[derive(Default)]
pub(crate) struct Scratch {
    used: Table<Value, bool>,
    suspects: Vec<Inst>,
    cleared: Vec<Inst>,
}

#[inline]
fn is_used(func: &Function, used: &Table<Value, bool>, inst: Inst) -> bool {
    match func.results(inst).len() {
        1 => used[func.result(inst)],
        _ => func.results(inst).any(|it| used[it]),
    }
}

#[inline]
pub(super) fn must_stay(func: &Function, env: &Env, inst: Inst) -> bool {
    match func.op(inst) {
        Op::Call(_) => !env.is_idle_call(func, inst),
        op => op.effect() > Effect::Reads,
    }
}

/// Whether it removed any.
pub(crate) fn run(func: &mut Function, env: &Env, scratch: &mut Scratch) -> bool {
    debug_assert!(func.is_settled());
    let Scratch { used, suspects, cleared } = scratch;
    used.reset(func.value_count(), false);
    suspects.clear();
    for &block in func.layout.iter().rev() {
        for inst in func.insts_backwards(block) {
            if is_used(func, used, inst) || must_stay(func, env, inst) {
                func.any_arg(inst, |arg| std::mem::replace(&mut used[arg], true));
            } else {
                suspects.push(inst);
            }
        }
    }
    cleared.extend(suspects.iter().filter(|&&inst| is_used(func, used, inst)));
    while let Some(inst) = cleared.pop() {
        for &arg in func.args(inst) {
            if !used[arg] {
                cleared.extend(func.producer(arg).filter(|&producer| !is_used(func, used, producer)));
                used[arg] = true;
            }
        }
    }
    suspects.retain(|&inst| !is_used(func, used, inst));
    suspects.iter().for_each(|&inst| func.remove(inst));
    !suspects.is_empty()
}
