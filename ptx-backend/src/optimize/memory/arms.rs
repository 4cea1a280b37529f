//! Takes out of the arms of a branch what all do: a load goes above the branch, and a store below the join.
//!
//! What is left is often small enough to become a selection.

use ptx_ir::{Access, AliasClass, Block, Cursor, Effect, Function, Inst, Op, Value};
use smallvec::SmallVec;

use super::accesses::moved;
use super::alias::anchor;
use crate::optimize::Changes;
use crate::optimize::flow::Flow;

/// How far into an arm a load is sought.
const MAX_DISTANCE: usize = 12;
/// Each needs a phi, which takes a register until the join.
const MAX_STORED_VALUES: usize = 8;
const MAX_WAYS: usize = 16;

pub(crate) fn run(func: &mut Function, flow: &Flow) -> Changes {
    let mut has_moved = false;
    for &block in flow.cfg.order.iter().rev() {
        if let Some(arms) = arms_of(func, flow, block) {
            has_moved |= raise_loads(func, block, arms, flow.cfg.preds(arms[1]).len() == 1);
        }
        let ways = flow.cfg.preds(block);
        let only_leads_here = |&way: &Block| func.successors(way).len() == 1 || is_overwritten(func, flow, way, ways);
        if (2..=MAX_WAYS).contains(&ways.len()) && !flow.loops.is_header(block) && ways.iter().all(only_leads_here) {
            has_moved |= sink_stores(func, ways, block);
        }
    }
    func.settle();
    (Changes::VALUES | Changes::ACCESSES).when(has_moved)
}

/// The first has no other way in. The second may be entered from the first, as in `if (a || p[i] < m) m = p[i]`.
fn arms_of(func: &Function, flow: &Flow, block: Block) -> Option<[Block; 2]> {
    let branch = func.last(block).filter(|&inst| func.op(inst) == Op::Branch)?;
    let &[yes, no] = func.targets(branch) else { return None };
    [[yes, no], [no, yes]].into_iter().find(|&[own, other]| {
        let is_entered_from_own = flow.cfg.preds(other) == [block, own];
        own != other && flow.cfg.preds(own).len() == 1 && (flow.cfg.preds(other).len() == 1 || is_entered_from_own)
    })
}

/// Whether the first of two ways to a block branches to the second, which does nothing to memory but to store.
fn is_overwritten(func: &Function, flow: &Flow, first: Block, ways: &[Block]) -> bool {
    let only_stores = |op: Op| matches!(op, Op::Store(access) if access.is_plain()) || op.effect() == Effect::None;
    let is_second = |&way: &Block| {
        flow.cfg.preds(way) == [first] && func.insts_backwards(way).skip(1).all(|it| only_stores(func.op(it)))
    };
    ways.len() == 2 && func.successors(first).len() == 2 && ways.iter().any(is_second)
}

/// Those that nothing with an effect comes before.
fn first_loads(func: &Function, arm: Block) -> SmallVec<[Inst; 4]> {
    let is_plain_load = |inst: Inst| matches!(func.op(inst), Op::Load(access) if access.is_plain());
    let first = func.insts_of(arm).take(MAX_DISTANCE);
    let quiet = first.take_while(|&inst| func.op(inst).effect() == Effect::None || is_plain_load(inst));
    quiet.filter(|&inst| is_plain_load(inst)).collect()
}

/// What holds of accesses to one address.
fn common(func: &Function, accesses: &[Inst]) -> Option<Access> {
    accesses.iter().all(|&it| func.arg(it, 0) == func.arg(accesses[0], 0)).then(|| common_access(func, accesses))?
}

/// What holds of all the accesses, if they are of one kind.
pub(super) fn common_access(func: &Function, accesses: &[Inst]) -> Option<Access> {
    let model = func.op(accesses[0]).access().filter(|it| it.is_plain())?;
    accesses[1..].iter().try_fold(model, |first, &inst| {
        let second = func.op(inst).access()?;
        let class = if first.class == second.class { first.class } else { AliasClass::ANY };
        let [first, second] = [first, second].map(|it| Access { align: first.align.min(second.align), class, ..it });
        (first == second).then_some(first)
    })
}

/// Whether a load has a neighbour that `vectorize` will join it with, if they stay in one block.
fn is_in_vector(func: &Function, load: Inst) -> bool {
    let (Some(arm), (own, offset)) = (func.block_of(load), anchor(func, func.arg(load, 0))) else { return false };
    let neighbours = first_loads(func, arm).into_iter().filter_map(|other| {
        let (its, its_offset) = anchor(func, func.arg(other, 0));
        (its == own).then_some((its_offset, func.op(other).access()?.align.bytes().min(16) as i64))
    });
    let neighbours: SmallVec<[(i64, i64); 4]> = neighbours.collect();
    neighbours.iter().any(|&(start, width)| {
        let holds = |offset: i64| (0..width).contains(&offset.wrapping_sub(start));
        holds(offset) && neighbours.iter().any(|other| other.0 != offset && holds(other.0))
    })
}

/// Where the second arm has another way in, its load is left for `forward`.
fn raise_loads(func: &mut Function, block: Block, [yes, no]: [Block; 2], is_only_way: bool) -> bool {
    let mut has_moved = false;
    for load in first_loads(func, yes) {
        let alike = |other: Inst| Some((other, common(func, &[load, other])?));
        let twins = first_loads(func, no).into_iter().filter(|&it| moved(func, it) == moved(func, load));
        // Both arms use the address, so it is computed above them.
        if let Some((twin, access)) = { twins }.find_map(alike)
            && ![load, twin].iter().any(|&it| is_in_vector(func, it))
        {
            func.remove(load);
            func.insert(load, block, func.last(block));
            func.set_op(load, Op::Load(access));
            func.insts[load].flags = func.flags(load) & func.flags(twin);
            if is_only_way {
                func.results(twin).zip(func.results(load)).for_each(|(old, new)| func.replace(old, new));
                func.remove(twin);
            }
            has_moved = true;
        }
    }
    has_moved
}

/// The last instruction with an effect, if it is a store.
fn last_store(func: &Function, arm: Block) -> Option<Inst> {
    let last = func.insts_backwards(arm).skip(1).take(MAX_DISTANCE).find(|&it| func.op(it).effect() != Effect::None)?;
    matches!(func.op(last), Op::Store(_)).then_some(last)
}

/// The last stores of some blocks as one, if they are alike.
fn last_stores(func: &Function, ways: &[Block]) -> Option<(SmallVec<[Inst; 4]>, Access)> {
    let stores: SmallVec<[Inst; 4]> = ways.iter().map(|&way| last_store(func, way)).collect::<Option<_>>()?;
    let access =
        common(func, &stores).filter(|_| stores.iter().all(|&it| moved(func, it) == moved(func, stores[0])))?;
    Some((stores, access))
}

fn sink_stores(func: &mut Function, ways: &[Block], join: Block) -> bool {
    let mut count = 0;
    while count < MAX_STORED_VALUES
        && let Some((stores, access)) = last_stores(func, ways)
    {
        let kept = stores[0];
        for index in 1..func.args(kept).len() {
            let values: SmallVec<[Value; 4]> = stores.iter().map(|&it| func.arg(it, index)).collect();
            let (ty, origin) = (func.ty(values[0]), func.insts[kept].origin);
            let phi = Cursor::at_start(func, join, origin).with_targets(Op::Phi, &values, &[ty], ways);
            func.args_mut(kept)[index] = func.result(phi);
            count += 1;
        }
        stores.into_iter().for_each(|store| func.remove(store));
        let first = func.seek_after_phis(join);
        func.insert(kept, join, first);
        func.set_op(kept, Op::Store(access));
    }
    count > 0
}
