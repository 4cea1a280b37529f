//! Jump threading: an edge on which the branch of its target is already settled goes straight on, through a copy.
//!
//! Front ends merge control only to branch again on a flag, as for `a && b` or for the end of an iterator.

use ptx_ir::{Bits, Block, Def, Effect, Function, Inst, Op, Table, Type, Value};
use smallvec::SmallVec;

use super::Changes;
use super::duplicate::{Copier, incoming, isolate, may_diverge};
use super::flow::Flow;
use super::ranges::implied;
use super::speculate::will_flatten;
use crate::env::Env;

/// Of a block that is copied, without its phis.
const MAX_SIZE: usize = 8;
const MAX_PHIS: usize = 32;
const MAX_PREDECESSORS: usize = 16;
const MAX_DEPTH: u32 = 4;

struct Thread {
    block: Block,
    preds: SmallVec<[Block; 4]>,
    /// `None` for a block that only jumps.
    target: Option<Block>,
}

pub(crate) fn run(func: &mut Function, env: &Env, flow: &Flow) -> Changes {
    let mut regions: Table<Block, Option<Block>> = Table::default();
    let mut threads: Vec<Thread> = Vec::new();
    for &block in &flow.cfg.order {
        let preds = flow.cfg.preds(block);
        let Some(branch) = func.last(block).filter(|_| (2..=MAX_PREDECESSORS).contains(&preds.len())) else { continue };
        // Copying a block changes the edges of its neighbours, which wait for the next run.
        let is_taken = |other: &Block| regions.get(*other).is_some_and(Option::is_some);
        let is_relay = only_hands_on_a_flag(func, flow, block);
        if !(is_relay || is_candidate(func, flow, block, branch))
            || preds.iter().chain(func.successors(block)).any(is_taken)
        {
            continue;
        }
        let first = threads.len();
        for &pred in preds {
            let target = (!is_relay).then(|| Edge { func, flow, pred, block }.target(branch)).flatten();
            if target.is_none() && !is_relay {
                continue;
            }
            match threads[first..].iter_mut().find(|thread| thread.target == target && !is_relay) {
                Some(thread) => thread.preds.push(pred),
                None => threads.push(Thread { block, preds: smallvec::smallvec![pred], target }),
            }
        }
        // A warp that parts runs both copies, where selections would let it do the block's work once.
        if threads.len() > first && func.after_phis(block) != Some(branch) && will_flatten(func, env, flow, block) {
            threads.truncate(first);
        }
        if threads.len() > first {
            regions.resize(func.block_count(), None);
            regions[block] = Some(block);
        }
    }
    if threads.is_empty() {
        return Changes::NONE;
    }
    let slots = Changes::SLOTS.when(isolate(func, &regions));
    let mut copier = Copier::new(func);
    threads.iter().for_each(|it| copier.peel(func, it.block, &it.preds, it.target));
    Changes::EDGES | Changes::VALUES | slots
}

/// Whether a block only merges constants for the next to branch on. With a copy for each edge, the next sees them.
fn only_hands_on_a_flag(func: &Function, flow: &Flow, block: Block) -> bool {
    let Some(jump) = func.after_phis(block).filter(|&inst| func.op(inst) == Op::Jump) else { return false };
    let next = func.targets(jump)[0];
    let is_small = flow.cfg.preds(block).len() + flow.cfg.preds(next).len() <= MAX_PREDECESSORS;
    let Some(branch) = func.last(next).filter(|_| is_small && func.first(block) != Some(jump)) else { return false };
    let first_operand = |&inst: &Inst| func.producer(*func.args(inst).first()?);
    let mut chain = std::iter::successors(Some(branch), first_operand).take(MAX_DEPTH as usize);
    let tested = chain.find(|&inst| func.is_phi(inst)).filter(|&phi| func.block_of(phi) == Some(next));
    let flag = tested.and_then(|phi| func.producer(incoming(func, phi, block)?));
    flag.is_some_and(|phi| {
        func.block_of(phi) == Some(block) && func.args(phi).iter().all(|&it| func.bits(it).is_some())
    }) && flow.cfg.preds(block).iter().all(|&pred| flow.cfg.rank(pred) < flow.cfg.rank(block))
        && is_candidate(func, flow, next, branch)
        && func.phis(block).nth(MAX_PHIS).is_none()
}

/// A copy of a header would give its loop a second entry, and a copy of a latch a second way back.
fn is_candidate(func: &Function, flow: &Flow, block: Block, branch: Inst) -> bool {
    let body = || std::iter::successors(func.after_phis(block), |&inst| func.next(inst));
    matches!(func.op(branch), Op::Branch | Op::Switch)
        && body().nth(MAX_SIZE).is_none()
        && func.phis(block).nth(MAX_PHIS).is_none()
        && body().all(|inst| may_diverge(func.op(inst)))
        && flow.cfg.preds(block).iter().all(|&pred| flow.cfg.rank(pred) < flow.cfg.rank(block))
        && func.successors(block).iter().all(|&next| flow.cfg.rank(next) > flow.cfg.rank(block))
}

#[derive(Clone, Copy)]
struct Edge<'e> {
    func: &'e Function,
    flow: &'e Flow,
    pred: Block,
    block: Block,
}

impl Edge<'_> {
    fn target(self, branch: Inst) -> Option<Block> {
        let chosen = self.value(self.func.arg(branch, 0), MAX_DEPTH)?;
        Some(self.func.target_for(branch, chosen.value))
    }

    /// What a value is in the block when it is entered by this edge.
    fn value(self, value: Value, depth: u32) -> Option<Bits> {
        let func = self.func;
        let Some(inst) = func.producer(value).filter(|&inst| func.block_of(inst) == Some(self.block)) else {
            return self.before(value);
        };
        if func.is_phi(inst) {
            return self.before(incoming(func, inst, self.pred)?);
        }
        let (op, ty) = (func.op(inst), func.ty(value));
        let is_outside = |&arg: &Value| func.producer(arg).is_none_or(|it| func.block_of(it) != Some(self.block));
        if matches!(op, Op::ICmp(_)) && func.args(inst).iter().all(is_outside) {
            return self.before(value);
        }
        let args = func.args(inst).iter().map(|&arg| self.value(arg, depth.checked_sub(1)?));
        let args: SmallVec<[Option<Bits>; 3]> = args.take(3).collect();
        let deciding = Bits::from(op == Op::Or);
        if matches!(op, Op::And | Op::Or) && args.contains(&Some(deciding)) {
            return Some(deciding);
        }
        let args: SmallVec<[Bits; 3]> = args.into_iter().collect::<Option<_>>()?;
        // A null pointer is how a search says that it has found nothing.
        (ty.is_word() && args.iter().all(|it| it.ty.is_word())).then(|| op.evaluate(&args, ty))?
    }

    /// Threads that part here meet again late. Unless that ends a loop, it pays only where the same test comes again,
    /// and no access is copied.
    fn is_worth(self, known: Value, asked: Value) -> bool {
        let (func, loops) = (self.func, &self.flow.loops);
        let is_pure =
            |inst: Inst| func.op(inst).is_terminator() || func.is_phi(inst) || func.op(inst).effect() == Effect::None;
        [false, true].into_iter().all(|outcome| implied(func, known, outcome, asked).is_some())
            && func.insts_of(self.block).all(is_pure)
            || loops.around(self.block).is_some_and(|id| loops.exits(func, id, self.block))
    }

    /// A constant, or a condition that the branch of one of the last few blocks settles.
    fn before(self, value: Value) -> Option<Bits> {
        let func = self.func;
        if !matches!(func.def(value), Def::Inst(_) | Def::Param(_)) || func.ty(value) != Type::I1 {
            return func.scalar(value);
        }
        self.flow.cfg.edges_above(self.pred, self.block).take(MAX_DEPTH as usize).find_map(|(from, to)| {
            let branch = func.last(from).filter(|&inst| func.op(inst) == Op::Branch)?;
            let &[yes, no] = func.targets(branch) else { return None };
            let known = func.arg(branch, 0);
            implied(func, known, yes == to, value).filter(|_| yes != no && self.is_worth(known, value)).map(Bits::from)
        })
    }
}
