//! Makes one loop of the two that Python's `while` becomes when it has a `continue`, and Rust's `filter` in a `for`.
//!
//! Both end in the same test. Threads that go round the outer one would wait until all others had left the inner one.

use ptx_ir::{Block, Cursor, Function, Inst, Op, Value};
use smallvec::SmallVec;

use super::{ExitTest, SimpleLoop};
use crate::optimize::duplicate::{incoming, may_diverge, redirect};
use crate::optimize::flow::Flow;

struct Nest<'n> {
    outer: SimpleLoop<'n>,
    inner: SimpleLoop<'n>,
    /// Of the outer loop and of the inner one.
    tests: [ExitTest; 2],
}

/// Whether there was such a nest.
pub(super) fn flatten(func: &mut Function, flow: &Flow) -> bool {
    let nest = SimpleLoop::all(flow).find_map(|inner| Nest::around(func, inner));
    nest.map(|it| it.flatten(func)).is_some()
}

impl<'n> Nest<'n> {
    fn around(func: &Function, inner: SimpleLoop<'n>) -> Option<Self> {
        let outer = SimpleLoop::of(inner.flow, inner.flow.loops.parent(inner.id)?)?;
        func.after_phis(outer.header).filter(|&it| outer.header == inner.entry && func.op(it) == Op::Jump)?;
        let tests @ [a, b] = [outer.exit_test(func, outer.latch)?, inner.exit_test(func, inner.latch)?];
        let is_same_test = (a.cond, a.bound, a.exit) == (b.cond, b.bound, b.exit) && outer.latch != inner.latch;
        (is_same_test && outer.insts(func).all(|inst| may_diverge(func.op(inst)))).then_some(Self {
            outer,
            inner,
            tests,
        })
    }

    /// The outer header goes, and both latches lead to a new one.
    fn flatten(self, func: &mut Function) {
        let Self { outer, inner, tests: [test, inner_test] } = self;
        let (ways, branch) = ([outer.latch, inner.latch], func.last(inner.latch).expect("it is the test"));
        let (latch, origin, hint) = (func.add_block(), func.insts[branch].origin, func.flags(branch));
        func.layout.push(latch);
        let merge = |func: &mut Function, values: [Value; 2]| {
            let ty = func.ty(values[0]);
            let phi = Cursor::at_end(func, latch, origin).with_targets(Op::Phi, &values, &[ty], &ways);
            func.result(phi)
        };
        let operand = |func: &Function, phi: Inst, pred: Block| incoming(func, phi, pred).expect("it has the edge");
        let phis = |func: &Function, block: Block| func.phis(block).collect::<SmallVec<[Inst; 8]>>();
        for phi in phis(func, inner.header) {
            let first = operand(func, phi, outer.header);
            let from = |pred: Block| outer.phi_of(func, first).map_or(first, |it| operand(func, it, pred));
            let (start, values) = (from(outer.entry), [from(outer.latch), operand(func, phi, inner.latch)]);
            let next = merge(func, values);
            func.set_args(phi, &[start, next]);
            func.set_targets(phi, &[outer.entry, latch]);
        }
        for phi in phis(func, outer.header) {
            let (start, values) =
                (operand(func, phi, outer.entry), [operand(func, phi, outer.latch), func.result(phi)]);
            let next = merge(func, values);
            func.set_args(phi, &[start, next]);
            func.set_targets(phi, &[outer.entry, latch]);
            func.remove(phi);
            func.insert(phi, inner.header, func.first(inner.header));
        }
        for phi in phis(func, test.exit) {
            let values = ways.map(|way| operand(func, phi, way));
            let last = merge(func, values);
            func.retain_edges(phi, |pred| !ways.contains(&pred));
            func.add_incoming(phi, latch, last);
        }
        let tested = merge(func, [test.tested, inner_test.tested]);
        let mut at = Cursor::at_end(func, latch, origin);
        let goes_round = at.icmp(test.cond, tested, test.bound);
        let back = at.branch(goes_round, inner.header, test.exit);
        func.insts[back].flags = hint;
        redirect(func, outer.entry, outer.header, inner.header);
        ways.into_iter().for_each(|way| func.jump_instead(way, latch));
    }
}
