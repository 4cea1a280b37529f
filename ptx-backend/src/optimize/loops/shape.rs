//! Makes each small loop go round when its test is true. ptxas does not unroll one whose back edge is `@!%p bra`.

use ptx_ir::{Cursor, Function, Op};

use crate::optimize::Changes;
use crate::optimize::flow::Flow;

/// In a larger loop the test counts for little, and unrolled it takes many more registers.
const MAX_SIZE: usize = 40;

pub(crate) fn run(func: &mut Function, flow: &Flow) -> Changes {
    let mut changes = Changes::NONE;
    for id in flow.loops.all() {
        if flow.loops.blocks(id).iter().flat_map(|&block| func.insts_of(block)).nth(MAX_SIZE).is_some() {
            continue;
        }
        for latch in flow.loops.latches(&flow.cfg, id) {
            let Some(branch) = func.last(latch).filter(|&inst| func.op(inst) == Op::Branch) else { continue };
            let Some(test) = func.producer(func.arg(branch, 0)) else { continue };
            let (Op::ICmp(cond), &[exit, _]) = (func.op(test), func.targets(branch)) else { continue };
            if !flow.loops.contains(id, exit) && !flow.loops.is_header(exit) {
                let [a, b] = [0, 1].map(|index| func.arg(test, index));
                func.args_mut(branch)[0] = Cursor::before(func, test).icmp(cond.inverse(), a, b);
                // The graph has the same edges as before.
                func.targets_mut(branch).swap(0, 1);
                changes = Changes::UNUSED;
            }
        }
    }
    changes
}
