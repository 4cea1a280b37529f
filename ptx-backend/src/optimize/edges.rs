//! Gives a block of its own to an edge that changes a phi which most ways to its block leave as it is.
//!
//! A phi becomes a copy at the end of each predecessor. Before a branch, that copy runs on the other ways too, and each
//! of them must undo it.

use ptx_ir::{Block, Entity, Function, Inst, Value};

use super::Changes;
use super::duplicate::split_edge;
use super::flow::Flow;

const LEAST_WAYS: usize = 3;
const MAX_WAYS: usize = 256;
const MAX_PHIS: usize = 16;

pub(crate) fn run(func: &mut Function, flow: &Flow) -> Changes {
    let mut edges: Vec<(Block, Block)> = Vec::new();
    for &join in flow.cfg.order.iter().filter(|&&it| (LEAST_WAYS..=MAX_WAYS).contains(&flow.cfg.preds(it).len())) {
        for phi in func.phis(join).take(MAX_PHIS) {
            let Some((usual, home)) = usual_operand(func, phi) else { continue };
            let ways = func.args(phi).iter().zip(func.targets(phi));
            let changing = ways.filter(|&(&value, &pred)| {
                value != usual
                    && !func.is_undefined(value)
                    && func.successors(pred).len() > 1
                    && flow.dominators.dominates(home, pred)
            });
            edges.extend(
                changing.filter(|it| flow.cfg.rank(*it.1) < flow.cfg.rank(join)).map(|(_, &pred)| (pred, join)),
            );
        }
    }
    edges.sort_by_cached_key(|&(from, to)| (from.index(), to.index()));
    edges.dedup();
    edges.iter().for_each(|&(from, to)| _ = split_edge(func, from, to));
    Changes::EDGES.when(!edges.is_empty())
}

/// The one that varies and comes on half of the ways or more, with the block that defines it.
fn usual_operand(func: &Function, phi: Inst) -> Option<(Value, Block)> {
    let mut operands = func.args(phi).to_vec();
    operands.sort_by_cached_key(|it| it.index());
    let usual = operands.chunk_by(|a, b| a == b).find(|same| 2 * same.len() >= operands.len())?[0];
    Some((usual, func.block_of(func.producer(usual)?)?))
}
