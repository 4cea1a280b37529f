//! Joins nested branches that share a way out, as in `if (a) { if (b) { ... } }`, into one branch on both conditions.
//!
//! ptxas predicates a short block behind one branch, but spends reconvergence points on two.

use ptx_ir::{Block, Cursor, Function, Inst, Op, Table, Type, Value};
use smallvec::SmallVec;

use super::Changes;
use super::duplicate::{incoming, redirect};
use super::flow::{Flow, is_dead_end, rename_predecessors};
use super::speculate::is_cheap;

/// How many instructions may come to run when the first condition fails.
const MAX_SPECULATED: usize = 3;
const MAX_SELECTIONS: usize = 2;
/// A block that more edges lead to is not searched for its phis' operands.
const MAX_PREDECESSORS: usize = 32;

pub(crate) fn run(func: &mut Function, flow: &Flow) -> Changes {
    let shares_returns = share_returns(func, flow);
    let mut absorbed_by: Table<Block, Option<Block>> = Table::default();
    for &outer in &flow.cfg.order {
        if let Some(arms) = crossing(func, flow, outer) {
            cross(func, outer, arms);
            absorbed_by.resize(func.block_count(), None);
            absorbed_by[arms[0]] = Some(outer);
            continue;
        }
        // The phis still name the last block that was absorbed.
        let mut alias = outer;
        while let Some((inner, exit)) = nested(func, flow, outer, alias) {
            join(func, (outer, alias), inner, exit);
            absorbed_by.resize(func.block_count(), None);
            absorbed_by[inner] = Some(outer);
            forget_edge(func, exit, alias);
            alias = inner;
        }
    }
    if !absorbed_by.is_empty() {
        rename_predecessors(func, &absorbed_by);
    }
    (Changes::EDGES | Changes::DETAILS).when(shares_returns || !absorbed_by.is_empty())
}

/// Leads the ways to all blocks that only return to one of them, and says whether there were several.
fn share_returns(func: &mut Function, flow: &Flow) -> bool {
    let is_bare =
        |&block: &Block| func.first(block).is_some_and(|it| func.op(it) == Op::Return && func.args(it).is_empty());
    let returns: SmallVec<[Block; 4]> = flow.cfg.order.iter().copied().filter(is_bare).collect();
    let [others @ .., last] = &returns[..] else { return false };
    let mut has_changed = false;
    for &other in others {
        for &pred in flow.cfg.preds(other) {
            if two_way(func, pred).is_some() {
                redirect(func, pred, other, *last);
                has_changed = true;
            }
        }
    }
    has_changed
}

fn two_way(func: &Function, block: Block) -> Option<(Inst, [Block; 2])> {
    let branch = func.last(block).filter(|&inst| func.op(inst) == Op::Branch)?;
    let &[yes, no] = func.targets(branch) else { return None };
    (yes != no).then_some((branch, [yes, no]))
}

fn is_light(func: &Function, block: Block) -> bool {
    let mut work = func.insts_of(block).filter(|&inst| !func.op(inst).is_terminator()).enumerate();
    work.all(|(index, inst)| index < MAX_SPECULATED && is_cheap(func.op(inst)))
}

/// Both successors of `outer`, if each chooses between the same two blocks, as in `a && b || !a && c`.
fn crossing(func: &Function, flow: &Flow, outer: Block) -> Option<[Block; 2]> {
    let (_, arms) = two_way(func, outer).filter(|it| it.1.iter().all(|&arm| flow.cfg.preds(arm).len() == 1))?;
    let ((_, targets), (_, others)) = (two_way(func, arms[0])?, two_way(func, arms[1])?);
    let is_shared = |target: Block| {
        others.contains(&target)
            && arms.iter().all(|&arm| flow.cfg.rank(target) > flow.cfg.rank(arm))
            && flow.cfg.preds(target).len() <= MAX_PREDECESSORS
            && func.phis(target).all(|phi| incoming(func, phi, arms[0]) == incoming(func, phi, arms[1]))
    };
    (arms.iter().all(|&arm| is_light(func, arm)) && targets.into_iter().all(is_shared)).then_some(arms)
}

/// The branch of the first arm stays.
fn cross(func: &mut Function, outer: Block, arms: [Block; 2]) {
    let [Some((first, _)), Some((kept, targets)), Some((other, others))] =
        [outer, arms[0], arms[1]].map(|it| two_way(func, it))
    else {
        return;
    };
    let [condition, yes, mut no] = [first, kept, other].map(|branch| func.arg(branch, 0));
    for (arm, branch) in [(arms[1], other), (arms[0], kept)] {
        func.move_rest(func.first(arm).unwrap_or(branch), outer);
    }
    [first, other].into_iter().for_each(|branch| func.remove(branch));
    let mut at = Cursor::before(func, kept);
    if targets != others {
        no = at.xor(no, 1);
    }
    at.args_mut(kept)[0] = at.select(condition, yes, no);
    targets.into_iter().for_each(|target| forget_edge(func, target, arms[1]));
}

/// The successor of `outer` that can be joined to it, and the exit that they share.
fn nested(func: &Function, flow: &Flow, outer: Block, alias: Block) -> Option<(Block, Block)> {
    let (_, [yes, no]) = two_way(func, outer)?;
    [(yes, no), (no, yes)].into_iter().find(|&(inner, exit)| {
        let Some((_, targets)) = two_way(func, inner).filter(|_| is_light(func, inner)) else { return false };
        let goes_forward = |block: Block| flow.cfg.rank(block) > flow.cfg.rank(inner);
        let differs = |&phi: &Inst| incoming(func, phi, alias) != incoming(func, phi, inner);
        // With a check that never fails out of the way, what is left is straight code.
        let selections = if targets.iter().any(|&it| it != exit && is_dead_end(func, it)) { MAX_SELECTIONS } else { 0 };
        flow.cfg.preds(inner).len() == 1
            && targets.contains(&exit)
            && targets.into_iter().all(goes_forward)
            && flow.cfg.preds(exit).len() <= MAX_PREDECESSORS
            && func.phis(exit).filter(differs).take(selections + 1).count() <= selections
    })
}

fn join(func: &mut Function, (outer, alias): (Block, Block), inner: Block, exit: Block) {
    let (Some((first, first_targets)), Some((second, second_targets))) = (two_way(func, outer), two_way(func, inner))
    else {
        return;
    };
    func.move_rest(func.first(inner).unwrap_or(second), outer);
    func.remove(first);
    // The second branch keeps its targets; the first condition is made to agree with it on what leads to the exit.
    let (mut at, exits_if_true) = (Cursor::before(func, second), second_targets[0] == exit);
    let [mut earlier, later]: [Value; 2] = [first, second].map(|branch| at.arg(branch, 0));
    for phi in at.phis(exit).collect::<Vec<Inst>>() {
        // Each outcome of the first branch reaches the exit directly, or else through the second.
        let preds = first_targets.map(|target| if target == exit { alias } else { inner });
        let places = preds.map(|pred| at.targets(phi).iter().position(|&it| it == pred));
        let [Some(yes), Some(no)] = places else { continue };
        if at.arg(phi, yes) != at.arg(phi, no) {
            let chosen = at.select(earlier, at.arg(phi, yes), at.arg(phi, no));
            [yes, no].into_iter().for_each(|place| at.args_mut(phi)[place] = chosen);
        }
    }
    if (first_targets[0] == exit) != exits_if_true {
        let one = at.int(Type::I1, 1);
        earlier = at.binary(Op::Xor, earlier, one);
    }
    at.args_mut(second)[0] = at.binary(if exits_if_true { Op::Or } else { Op::And }, earlier, later);
}

fn forget_edge(func: &mut Function, to: Block, from: Block) {
    for phi in func.phis(to).collect::<Vec<Inst>>() {
        func.retain_edges(phi, |pred| pred != from);
    }
}
