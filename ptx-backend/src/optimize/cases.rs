//! Makes one switch of a chain of `else if`s that compare one value with constants.

use ptx_ir::{Block, Entity, Flags, Function, Inst, IntCond, Op, Value};

use super::Changes;
use super::duplicate::split_edge;
use super::flow::Flow;
use super::lookup::{MAX_CASES, MAX_ENTRIES_PER_CASE};

/// A shorter chain would become the same comparisons again.
const LEAST_CASES: usize = 5;

/// A block that leaves the chain if the key is a constant.
#[derive(Clone, Copy)]
struct Link {
    block: Block,
    test: Inst,
    key: Value,
    case: Value,
    matched: Block,
    otherwise: Block,
}

pub(crate) fn run(func: &mut Function, flow: &Flow) -> Changes {
    let (mut chain, mut changes) = (Vec::new(), Changes::NONE);
    for &block in &flow.cfg.order {
        chain.clear();
        chain.extend(Link::of(func, block));
        while let Some(next) = chain.last().and_then(|last| last.next(func, flow))
            && chain.len() < MAX_CASES
            && chain.iter().all(|it| func.bits(it.case) != func.bits(next.case))
        {
            chain.push(next);
        }
        if chain.len() >= LEAST_CASES && is_worth(func, &chain) {
            join(func, &chain);
            changes = Changes::EDGES | Changes::UNUSED;
        }
    }
    changes
}

impl Link {
    fn of(func: &Function, block: Block) -> Option<Self> {
        let branch = func.last(block).filter(|&it| func.op(it) == Op::Branch && func.flags(it) == Flags::NONE)?;
        let test = func.producer(func.arg(branch, 0))?;
        let (matched, otherwise) = match (func.op(test), func.targets(branch)) {
            (Op::ICmp(IntCond::Eq), &[yes, no]) => (yes, no),
            (Op::ICmp(IntCond::Ne), &[yes, no]) => (no, yes),
            _ => return None,
        };
        let [key, case] = [0, 1].map(|index| func.arg(test, index));
        let is_link = matched != otherwise && func.ty(key).is_int() && func.bits(case).is_some();
        is_link.then_some(Self { block, test, key, case, matched, otherwise })
    }

    /// The one that follows, which does nothing but its test.
    fn next(&self, func: &Function, flow: &Flow) -> Option<Self> {
        let has_one_way_in =
            self.otherwise.index() < flow.cfg.block_count() && flow.cfg.preds(self.otherwise).len() == 1;
        let next = has_one_way_in.then(|| Self::of(func, self.otherwise))??;
        let only_tests = func.insts_backwards(next.block).skip(1).all(|it| it == next.test);
        (next.key == self.key && only_tests).then_some(next)
    }
}

/// Whether it makes a table or a set. ptxas predicates a sparse chain, which serves a warp better than a search tree.
fn is_worth(func: &Function, chain: &[Link]) -> bool {
    let cases = || chain.iter().filter_map(|it| func.signed(it.case));
    let span = cases().max().zip(cases().min()).map_or(u64::MAX, |(most, least)| most.abs_diff(least));
    span < MAX_ENTRIES_PER_CASE * chain.len() as u64 || chain.iter().all(|it| it.matched == chain[0].matched)
}

/// The later blocks stay as the ways to their targets, whose phis tell them apart.
fn join(func: &mut Function, chain: &[Link]) {
    let [first, rest @ .., last] = chain else { return };
    let switch = func.last(first.block).expect("it ends in a branch");
    let (mut args, mut targets) =
        (vec![first.key, first.case], vec![split_edge(func, last.block, last.otherwise), first.matched]);
    for link in rest.iter().chain([last]) {
        if func.block_of(link.test) == Some(link.block) {
            func.remove(link.test);
            func.insert(link.test, first.block, Some(switch));
        }
        func.jump_instead(link.block, link.matched);
        args.push(link.case);
        targets.push(link.block);
    }
    func.set_op(switch, Op::Switch);
    func.set_args(switch, &args);
    func.set_targets(switch, &targets);
}
