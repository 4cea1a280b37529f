//! Turns a branch around a few cheap instructions into selections, and leads edges past blocks that are empty.
//!
//! ptxas would predicate the branch too, but a selection is seen by the rules and leaves longer blocks.

use ptx_ir::{Block, Cursor, Effect, Flags, Function, Inst, Op, Table, Type, Value};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::Changes;
use super::duplicate::{add_edge, incoming, redirect};
use super::flow::Flow;
use super::memory::parameters::{Parameters, drop_promises};
use crate::env::Env;
use crate::target;

/// Of both arms together. Bit casts cost nothing, and as many again may come with them.
const MAX_SPECULATED: usize = 6;
const MAX_SELECTIONS: usize = 4;
/// A block that more edges lead to is not searched for its phis' operands.
const MAX_PREDECESSORS: usize = 32;

pub(crate) fn run(func: &mut Function, env: &Env, flow: &Flow) -> Changes {
    let mut is_changed: Table<Block, bool> = Table::filled(func.block_count(), false);
    let (parameters, mut changes) = (Parameters::new(env), Changes::NONE);
    for &block in flow.cfg.order.iter().rev() {
        if assume_outcome(func, block).is_some() {
            changes |= Changes::EDGES | Changes::VALUES;
        } else if let Some(diamond) =
            Diamond::under(func, &parameters, flow, block).filter(|it| it.arms.iter().all(|&arm| !is_changed[arm]))
        {
            diamond.arms.into_iter().for_each(|arm| is_changed[arm] = true);
            changes |= diamond.flatten(func, block);
        }
    }
    if changes == Changes::NONE {
        changes = Changes::EDGES
            .when(flow.cfg.order[1..].iter().fold(false, |any, &it| skip(func, flow, it, &mut is_changed) | any));
    }
    changes
}

/// Whether the ways that meet in a block will become selections.
pub(super) fn will_flatten(func: &Function, env: &Env, flow: &Flow, join: Block) -> bool {
    let fork = flow.dominators.parent(join).filter(|_| flow.cfg.preds(join).len() == 2);
    fork.and_then(|it| Diamond::under(func, &Parameters::new(env), flow, it)).is_some_and(|it| it.join == join)
}

/// Turns a branch into an assumption, if one of its ways is said never to be taken.
fn assume_outcome(func: &mut Function, block: Block) -> Option<()> {
    let branch = func.last(block).filter(|&inst| func.op(inst) == Op::Branch)?;
    let is_never_reached = |&target: &Block| {
        func.first(target).is_some_and(|first| match func.op(first) {
            Op::Assume => func.bits(func.arg(first, 0)) == Some(0),
            op => op == Op::Unreachable,
        })
    };
    let barred = func.targets(branch).iter().position(is_never_reached)?;
    let (condition, taken) = (func.arg(branch, 0), func.targets(branch)[1 - barred]);
    let mut at = Cursor::before(func, branch);
    let holds = if barred == 0 { at.xor(condition, 1) } else { condition };
    at.emit(Op::Assume, &[holds], &[]);
    func.jump_instead(block, taken);
    Some(())
}

pub(super) fn is_cheap(op: Op) -> bool {
    use Op::*;
    match op {
        ICmp(_) | FCmp(_) | Add | Sub | And | Or | Xor | Shl | LShr | AShr | Trunc | ZExt | SExt | Bitcast => true,
        FNeg | FAbs => true,
        Intrinsic(number, Effect::None) => target::Intrinsic(number).is_cheap(),
        _ => false,
    }
}

fn is_speculated(func: &Function, inst: Inst) -> bool {
    use Op::*;
    match func.op(inst) {
        // libdevice scales subnormal numbers so. Two calls with one argument can then share what follows.
        FMul => func.result_type(inst) == Type::F32 && func.bits(func.arg(inst, 1)).is_some(),
        FAdd | FSub | Fma => func.result_type(inst) == Type::F32,
        Select | PtrAdd | CopySign | FpExt | SMin | SMax | UMin | UMax | Abs | Ctlz | CtPop => true,
        op => is_cheap(op),
    }
}

/// Two ways from a branch to one block. An arm that has no block of its own is that of the branch.
struct Diamond {
    branch: Inst,
    arms: [Block; 2],
    join: Block,
}

impl Diamond {
    fn under(func: &Function, parameters: &Parameters, flow: &Flow, block: Block) -> Option<Self> {
        let branch = func.last(block).filter(|&inst| func.op(inst) == Op::Branch)?;
        let &[yes, no] = func.targets(branch) else { return None };
        let after = |arm: Block| match (flow.cfg.preds(arm), func.last(arm)) {
            ([_], Some(jump)) if func.op(jump) == Op::Jump => Some(func.targets(jump)[0]),
            _ => None,
        };
        let (arms, join) = match (after(yes), after(no)) {
            _ if yes == no => return None,
            (Some(a), Some(b)) if a == b => ([yes, no], a),
            (Some(join), _) if join == no => ([yes, block], join),
            (_, Some(join)) if join == yes => ([block, no], join),
            _ => return None,
        };
        let this = Self { branch, arms, join };
        let is_small = flow.cfg.preds(join).len() <= MAX_PREDECESSORS && !flow.loops.is_header(join);
        let work = || this.work(func, block);
        let is_light = work().nth(2 * MAX_SPECULATED).is_none()
            && work().all(|inst| is_speculated(func, inst) || parameters.is_load_of_field(func, inst))
            && work().filter(|&inst| func.op(inst) != Op::Bitcast).count() <= MAX_SPECULATED;
        let differs = |&phi: &Inst| incoming(func, phi, arms[0]) != incoming(func, phi, arms[1]);
        let is_wide = |phi: Inst| func.result_type(phi).bits() > 64;
        let is_worth =
            || func.phis(join).filter(differs).enumerate().all(|(index, phi)| index < MAX_SELECTIONS && !is_wide(phi));
        (is_small && is_light && is_worth() && !this.returns_null(func)).then_some(this)
    }

    /// A caller tests such a result, and once the function is inlined, `thread` leads each arm past that test.
    fn returns_null(&self, func: &Function) -> bool {
        let is_null = |&value: &Value| func.ty(value) == Type::PTR && func.bits(value) == Some(0);
        let merges_null = |&value: &Value| {
            func.producer(value).is_some_and(|phi| {
                func.block_of(phi) == Some(self.join) && func.is_phi(phi) && func.args(phi).iter().any(is_null)
            })
        };
        func.last(self.join).is_some_and(|end| func.op(end) == Op::Return && func.args(end).iter().any(merges_null))
    }

    fn work<'f>(&self, func: &'f Function, block: Block) -> impl Iterator<Item = Inst> + use<'f> {
        let own = self.arms.into_iter().filter(move |&arm| arm != block);
        own.flat_map(|arm| func.insts_of(arm)).filter(|&inst| !func.op(inst).is_terminator())
    }

    fn flatten(self, func: &mut Function, block: Block) -> Changes {
        let (condition, mut changes) = (func.arg(self.branch, 0), Changes::EDGES | Changes::DETAILS);
        for inst in self.work(func, block).collect::<SmallVec<[Inst; 8]>>() {
            func.remove(inst);
            func.insert(inst, block, Some(self.branch));
            drop_promises(func, inst);
            changes |= Changes::ACCESSES.when(matches!(func.op(inst), Op::Load(_)));
        }
        for phi in func.phis(self.join).collect::<SmallVec<[Inst; 8]>>() {
            let [Some(yes), Some(no)]: [Option<Value>; 2] = self.arms.map(|arm| incoming(func, phi, arm)) else {
                continue;
            };
            let chosen = if yes == no { yes } else { Cursor::before(func, self.branch).select(condition, yes, no) };
            if let Some(select) = func.producer(chosen).filter(|_| yes != no) {
                func.insts[select].flags = func.flags(phi) & Flags::NSZ;
            }
            // A condition may settle a branch.
            changes |= Changes::VALUES.when(func.ty(chosen) == Type::I1);
            func.retain_edges(phi, |pred| !self.arms.contains(&pred));
            func.add_incoming(phi, block, chosen);
        }
        func.jump_instead(block, self.join);
        changes
    }
}

/// Whether it led an edge past a block that only merges and jumps. Those before a header are kept, for hoisting
/// and for hints.
fn skip(func: &mut Function, flow: &Flow, block: Block, is_changed: &mut Table<Block, bool>) -> bool {
    let is_lone_jump = |&inst: &Inst| func.op(inst) == Op::Jump && func.prev(inst).is_none_or(|it| func.is_phi(it));
    let Some(jump) = func.last(block).filter(is_lone_jump) else { return false };
    let target = func.targets(jump)[0];
    let is_forward = flow.cfg.rank(target) > flow.cfg.rank(block) && func.flags(jump) == Flags::NONE;
    if !is_forward || flow.loops.is_header(target) || is_changed[block] {
        return false;
    }
    // The target has other ways in, so only its phis can use those of the block.
    let has_phis = func.phis(target).next().is_some();
    if has_phis && [block, target].iter().any(|&it| flow.cfg.preds(it).len() > MAX_PREDECESSORS) {
        return false;
    }
    let mut skipped = false;
    for &pred in flow.cfg.preds(block) {
        let successors = func.successors(pred);
        if successors.len() <= MAX_PREDECESSORS
            && successors.contains(&block)
            && !(has_phis && successors.contains(&target))
        {
            let merged: FxHashMap<Value, Value> =
                func.phis(block).filter_map(|phi| Some((func.result(phi), incoming(func, phi, pred)?))).collect();
            add_edge(func, target, pred, block, |value| merged.get(&value).copied().unwrap_or(value));
            redirect(func, pred, block, target);
            (is_changed[target], skipped) = (true, true);
        }
    }
    skipped
}
