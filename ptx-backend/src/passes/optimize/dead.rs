//! Removes the instructions that no effect depends on, cycles of phis included.

use crate::ir::{Effect, Function, Inst, Table};

#[derive(Default)]
pub(crate) struct Scratch {
    live: Table<Inst, bool>,
    pending: Vec<Inst>,
}

pub(crate) fn run(func: &mut Function, scratch: &mut Scratch) {
    let Scratch { live, pending } = scratch;
    live.reset(func.insts.len(), false);
    for root in func.all_insts().filter(|&inst| func.op(inst).effect() > Effect::Reads) {
        live[root] = true;
        pending.push(root);
    }
    while let Some(inst) = pending.pop() {
        for producer in func.args(inst).iter().filter_map(|&arg| func.producer(arg)) {
            if !std::mem::replace(&mut live[producer], true) {
                pending.push(producer);
            }
        }
    }
    live.entries().filter(|&(_, &is_live)| !is_live).for_each(|(inst, _)| func.remove(inst));
}
