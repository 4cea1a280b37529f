//! Gives a counter of its own to an index of 32 bits that grows evenly but may wrap, and so cannot become a pointer.
//!
//! Only a counted loop gets any: one that is shared among threads makes too few trips to pay for the first values.

use ptx_ir::{Function, Inst, Op, Value};
use smallvec::SmallVec;

use super::SimpleLoop;
use super::induction::{Growth, Induction};
use super::partial::Counted;
use crate::optimize::Changes;
use crate::optimize::flow::Flow;
use crate::optimize::memory::element::Element;
use crate::optimize::ranges::Ranges;

/// Each takes a register for the whole loop, and may take another for its step.
const MAX_COUNTERS: usize = 4;

pub(crate) fn run(func: &mut Function, flow: &Flow, ranges: &mut Ranges) -> Changes {
    ranges.reset(true);
    let mut made = Vec::new();
    for looped in SimpleLoop::all(flow) {
        if Counted::of(func, looped).is_some() {
            add_counters(func, looped, ranges, &mut made);
        }
    }
    made.iter().for_each(|&(index, counter)| func.replace_inst(index, counter));
    func.settle();
    (Changes::VALUES | Changes::UNUSED).when(!made.is_empty())
}

/// Adds to `made` each sum with the counter that is to replace it.
fn add_counters(func: &mut Function, looped: SimpleLoop, ranges: &Ranges, made: &mut Vec<(Inst, Value)>) {
    let mut indices: SmallVec<[(Value, Growth); MAX_COUNTERS]> = SmallVec::new();
    let blocks = looped.own_blocks().filter(|&block| looped.runs_each_trip(block));
    for element in blocks.flat_map(|block| func.insts_of(block)).filter_map(|inst| Element::of(func, inst)) {
        let (index, _) = func.plus_constant(element.index);
        if indices.iter().all(|it| it.0 != index)
            && let Some(growth @ Growth::Operation(..)) =
                (Induction { func, looped, ranges, is_small: false }).growth(index)
            && growth.counters() > 0
            && !is_one_sum(&growth)
        {
            if indices.len() == MAX_COUNTERS {
                return;
            }
            indices.push((index, growth));
        }
    }
    for (index, growth) in &indices {
        let mut at = looped.before(func);
        let (start, step) = (growth.start(&mut at), growth.step(&mut at));
        made.push((func.producer(*index).expect("it is an operation"), looped.add_counter(func, start, step)));
    }
}

/// A counter would only put another sum in its place.
fn is_one_sum(growth: &Growth) -> bool {
    matches!(growth, Growth::Operation(Op::Add | Op::Sub, _)) && growth.operations() == 1
}
