//! Removes the instructions that no effect depends on, cycles of phis included.
//!
//! Most uses follow their definitions, so one walk backwards settles nearly all. What it finds unused is only a
//! suspect, which a use that the walk meets later clears.

use crate::ir::{Effect, Function, Inst, Table, Value};

#[derive(Default)]
pub(crate) struct Scratch {
    used: Table<Value, bool>,
    suspects: Vec<Inst>,
    cleared: Vec<Inst>,
}

pub(crate) fn run(func: &mut Function, scratch: &mut Scratch) {
    debug_assert!(func.is_settled());
    let Scratch { used, suspects, cleared } = scratch;
    let is_used = |func: &Function, used: &Table<Value, bool>, inst: Inst| func.results(inst).any(|it| used[it]);
    used.reset(func.value_count(), false);
    suspects.clear();
    for &block in func.layout.iter().rev() {
        for inst in func.insts_backwards(block) {
            if is_used(func, used, inst) || func.op(inst).effect() > Effect::Reads {
                func.args(inst).iter().for_each(|&arg| used[arg] = true);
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
    for &inst in suspects.iter() {
        if !is_used(func, used, inst) {
            func.remove(inst);
        }
    }
}
