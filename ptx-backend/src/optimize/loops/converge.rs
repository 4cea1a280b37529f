//! Leads both ways out of a search loop through one block, where much work follows the early one.
//!
//! ptxas lets the threads of a warp wait for each other only where all ways out of a loop meet. So without such a
//! block, the work runs once for each trip in which some thread finds what it seeks.

use ptx_ir::{Block, Cursor, Function, Inst, Op, Table, Value};
use smallvec::SmallVec;

use super::SimpleLoop;
use crate::optimize::Changes;
use crate::optimize::duplicate::{isolate, redirect, rename_predecessor};
use crate::optimize::flow::Flow;

/// Less costs no more than the second branch does.
const LEAST_WORK: usize = 12;
const MAX_BLOCKS_SEARCHED: usize = 8;

struct Search<'s> {
    looped: SimpleLoop<'s>,
    /// The block that leaves early, and where to.
    finder: Block,
    work: Block,
    /// Where the latch leaves to.
    end: Block,
}

pub(crate) fn run(func: &mut Function, flow: &Flow) -> Changes {
    let innermost = SimpleLoop::all(flow).filter(|it| flow.loops.is_innermost(it.id));
    let searches: Vec<Search> = innermost.filter_map(|looped| Search::of(func, looped)).collect();
    if searches.is_empty() {
        return Changes::NONE;
    }
    let mut regions: Table<Block, Option<Block>> = Table::filled(func.block_count(), None);
    for Search { looped, finder, .. } in &searches {
        let later = looped.blocks().iter().filter(|&&it| !flow.dominators.dominates(it, *finder));
        later.for_each(|&block| regions[block] = Some(looped.header));
    }
    let slots = Changes::SLOTS.when(isolate(func, &regions));
    searches.iter().for_each(|search| search.join_exits(func));
    Changes::EDGES | slots
}

fn exit_of(func: &Function, looped: SimpleLoop, block: Block) -> Option<Block> {
    let branch = func.last(block).filter(|&it| func.op(it) == Op::Branch)?;
    func.targets(branch).iter().copied().find(|&it| !looped.contains(it))
}

/// Whether much is done in the blocks that only a way out of a loop leads to, before a loop around it goes on.
fn has_much_work(func: &Function, flow: &Flow, exit: Block) -> bool {
    let mut blocks: SmallVec<[Block; MAX_BLOCKS_SEARCHED]> = SmallVec::from_slice(&[exit]);
    let (mut work, mut done) = (0, 0);
    while let Some(&block) = blocks.get(done).filter(|_| work < LEAST_WORK && done < MAX_BLOCKS_SEARCHED) {
        let is_dead_end = func.last(block).is_some_and(|it| func.op(it) == Op::Unreachable);
        work += match flow.loops.is_header(block) {
            true => LEAST_WORK,
            false => func.insts_of(block).take(if is_dead_end { 0 } else { LEAST_WORK }).count(),
        };
        let own = func.successors(block).iter().filter(|&&it| flow.dominators.parent(it) == Some(block));
        blocks.extend(own.copied().take(2));
        done += 1;
    }
    work >= LEAST_WORK
}

impl<'s> Search<'s> {
    fn of(func: &Function, looped: SimpleLoop<'s>) -> Option<Self> {
        let (flow, end) = (looped.flow, exit_of(func, looped, looped.latch)?);
        let mut early = looped.blocks().iter().filter(|&&it| it != looped.latch && looped.runs_each_trip(it));
        early.find_map(|&finder| {
            let work = exit_of(func, looped, finder).filter(|&it| flow.cfg.preds(it).len() == 1)?;
            let stays_near = flow.loops.around(work) == flow.loops.around(end) && !flow.loops.is_header(end);
            (stays_near && has_much_work(func, flow, work)).then_some(Self { looped, finder, work, end })
        })
    }

    fn join_exits(&self, func: &mut Function) {
        let &Self { looped: SimpleLoop { latch, .. }, finder, work, end } = self;
        let test = func.last(finder).expect("it is a branch");
        let (meeting, origin) = (func.add_block(), func.insts[test].origin);
        func.layout.push(meeting);
        for phi in func.phis(end).collect::<SmallVec<[Inst; 8]>>() {
            let Some(place) = func.targets(phi).iter().position(|&it| it == latch) else { continue };
            let (value, mut at): (Value, _) = (func.arg(phi, place), Cursor::at_end(func, meeting, origin));
            let ty = at.ty(value);
            let unused = at.undef(ty);
            let passed = at.with_targets(Op::Phi, &[unused, value], &[ty], &[finder, latch]);
            func.args_mut(phi)[place] = func.result(passed);
        }
        // The condition is still that of the last trip.
        let (condition, finds_if_true) = (func.arg(test, 0), func.targets(test)[0] == work);
        let [yes, no] = if finds_if_true { [work, end] } else { [end, work] };
        Cursor::at_end(func, meeting, origin).branch(condition, yes, no);
        for (from, to) in [(finder, work), (latch, end)] {
            redirect(func, from, to, meeting);
            rename_predecessor(func, to, from, meeting);
        }
    }
}
