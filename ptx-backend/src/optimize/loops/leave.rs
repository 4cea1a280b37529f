//! Sends each value that is used after its loop through a phi in the loop's one exit.

use ptx_ir::{Block, Cursor, Function, Inst, Op, Table, Value};
use smallvec::SmallVec;

use crate::optimize::flow::Flow;

/// `exits` gives that new block for each block of a loop. `flow` is from before any was made.
pub(super) fn leave_through_phis(func: &mut Function, flow: &Flow, exits: &Table<Block, Option<Block>>) {
    let exit_of = |block: Block| exits.get(block).copied().flatten();
    let mut sources: Table<Block, SmallVec<[Block; 2]>> = Table::filled(func.block_count(), SmallVec::new());
    for (block, exit) in exits.entries().filter_map(|(block, &exit)| Some((block, exit?))) {
        sources[exit].extend(func.successors(block).contains(&exit).then_some(block));
    }
    let mut phis: Table<Value, Option<Value>> = Table::filled(func.value_count(), None);
    for user in func.all_insts().collect::<Vec<Inst>>() {
        for index in 0..func.args(user).len() {
            let value = func.args(user)[index];
            let Some(home) = func.producer(value).and_then(|inst| func.block_of(inst)) else { continue };
            let place = if func.is_phi(user) { Some(func.targets(user)[index]) } else { func.block_of(user) };
            let Some(exit) = exit_of(home).filter(|&exit| place.is_some_and(|place| exit_of(place) != Some(exit)))
            else {
                continue;
            };
            func.args_mut(user)[index] = *phis[value].get_or_insert_with(|| {
                let (ty, origin) = (func.ty(value), func.insts[user].origin);
                let operand =
                    |&from: &Block| if flow.dominators.dominates(home, from) { value } else { func.undef(ty) };
                let values: SmallVec<[Value; 2]> = sources[exit].iter().map(operand).collect();
                let phi = Cursor::at_start(func, exit, origin).with_targets(Op::Phi, &values, &[ty], &sources[exit]);
                func.result(phi)
            });
        }
    }
}
