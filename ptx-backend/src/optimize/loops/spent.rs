//! Removes the loops that have no effect and whose results are unused, such as those that a derivative runs again.
//!
//! Only a language that has promised that such a loop ends allows this.

use ptx_ir::{Block, Function, Inst, Loop, Module, Op, Table};

use super::{MAX_DEPTH, SimpleLoop, may_not_return};
use crate::env::Env;
use crate::optimize::duplicate::{add_edge, incoming};
use crate::optimize::flow::Flow;
use crate::optimize::{Changes, dead};

/// A block that more edges lead to is not searched for its phis' operands.
const MAX_PREDECESSORS: usize = 16;

pub(crate) fn run(func: &mut Function, env: &Env, flow: &Flow) -> Changes {
    let idle: Vec<_> = SimpleLoop::all(flow).filter_map(|it| Some((it, only_exit(func, env, it)?))).collect();
    if idle.is_empty() || flow.loops.all().any(|id| flow.loops.depth(flow.loops.header(id)) > MAX_DEPTH) {
        return Changes::NONE;
    }
    let is_used = with_used_results(func, flow);
    let mut changes = Changes::NONE;
    for (looped, (last, exit)) in idle.into_iter().filter(|it| !is_used[it.0.id]) {
        add_edge(func, exit, looped.entry, last, |value| value);
        func.jump_instead(looped.entry, exit);
        changes = Changes::EDGES | Changes::VALUES | Changes::UNUSED;
    }
    changes
}

/// Whether a function asks for the loops around some place in it to be kept. Lowering has dropped the call, but not its name.
pub(crate) fn has_marker(module: &Module, func: &Function) -> bool {
    func.symbols().any(|symbol| *module.symbols[symbol].name == *b"llvm.sideeffect")
}

/// Whether nothing in a function can keep it from returning, but for its loops.
pub(crate) fn always_goes_on(func: &Function, env: &Env) -> bool {
    let is_idle_call = |inst: Inst| matches!(func.op(inst), Op::Call(_)) && env.is_idle_call(func, inst);
    func.all_insts().all(|inst| !may_not_return(func.op(inst)) || is_idle_call(inst))
}

/// An edge out of a loop without effects, if all others lead to the same block with the same values.
fn only_exit(func: &Function, env: &Env, looped: SimpleLoop) -> Option<(Block, Block)> {
    let is_idle =
        |inst: Inst| matches!(func.op(inst), Op::Jump | Op::Branch | Op::Switch) || !dead::must_stay(func, env, inst);
    if func.successors(looped.entry).len() != 1 || !looped.insts(func).all(is_idle) {
        return None;
    }
    let mut exits = looped.exit_edges(func);
    let (last, exit) = exits.next().filter(|it| looped.flow.cfg.preds(it.1).len() <= MAX_PREDECESSORS)?;
    let is_alike = |(from, to): (Block, Block)| {
        to == exit && func.phis(exit).all(|phi| incoming(func, phi, from) == incoming(func, phi, last))
    };
    let hands_on = func.phis(exit).any(|phi| incoming(func, phi, last).is_some_and(|it| looped.defines(func, it)));
    (!hands_on && exits.by_ref().take(MAX_PREDECESSORS).all(is_alike) && exits.next().is_none()).then_some((last, exit))
}

fn with_used_results(func: &Function, flow: &Flow) -> Table<Loop, bool> {
    let mut is_used: Table<Loop, bool> = Table::filled(flow.loops.len(), false);
    for &block in &flow.cfg.order {
        for &arg in func.insts_of(block).flat_map(|inst| func.args(inst)) {
            let home = func.producer(arg).and_then(|inst| flow.loops.around(func.block_of(inst)?));
            let around = std::iter::successors(home, |&id| flow.loops.parent(id));
            around.take_while(|&id| !flow.loops.contains(id, block)).for_each(|id| is_used[id] = true);
        }
    }
    is_used
}
