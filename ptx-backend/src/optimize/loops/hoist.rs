//! Moves what a loop computes or loads anew in each trip to before it, and keeps in a register what it stores anew.

use ptx_ir::{Access, Block, Cursor, Effect, Function, Inst, Loop, Module, Op, Table};
use smallvec::SmallVec;

use super::SimpleLoop;
use crate::env::Env;
use crate::optimize::duplicate::{slot_for, split_edge};
use crate::optimize::flow::Flow;
use crate::optimize::memory::accesses::{Accesses, Action, Touch};
use crate::optimize::memory::alias::{Anchor, Location};
use crate::optimize::memory::forward::moved_value;
use crate::optimize::memory::objects::Object;
use crate::optimize::speculate::is_cheap;
use crate::optimize::{Changes, divide};
use crate::target::Intrinsic;

/// In a loop that touches memory more often, only what nothing writes is hoisted.
const MAX_TOUCHES: usize = 128;
/// In a loop of more blocks, costly work that only some trips do stays there: each result would take a register.
const MAX_BLOCKS_SPECULATED: usize = 8;

struct Hoister<'h> {
    env: &'h Env<'h>,
    accesses: &'h Accesses,
    looped: SimpleLoop<'h>,
    /// `None` if there are too many.
    touches: Option<Vec<Touch>>,
}

pub(crate) fn run(func: &mut Function, env: &Env, flow: &Flow, accesses: &Accesses) -> Changes {
    let mut changes = Changes::NONE;
    let mut is_stale: Table<Loop, bool> = Table::filled(flow.loops.len(), false);
    for looped in SimpleLoop::all(flow) {
        if is_stale[looped.id] || func.successors(looped.entry) != [looped.header] {
            continue;
        }
        let touches = looped.blocks().iter().flat_map(|&block| accesses.of(block)).take(MAX_TOUCHES + 1);
        let touches = Some(touches.copied().collect::<Vec<Touch>>()).filter(|all| all.len() <= MAX_TOUCHES);
        let hoister = Hoister { env, accesses, looped, touches };
        let stores = hoister.hoist(func, &mut changes);
        if hoister.keep_in_slots(func, &stores) {
            changes |= Changes::EDGES | Changes::SLOTS | Changes::LOOPS | Changes::ACCESSES;
            std::iter::successors(Some(looped.id), |&id| flow.loops.parent(id)).for_each(|id| is_stale[id] = true);
        }
    }
    changes
}

fn may_not_return(op: Op) -> bool {
    match op {
        Op::Intrinsic(number, _) => Intrinsic(number).never_returns(),
        _ => matches!(op, Op::Call(_) | Op::Asm(_) | Op::Trap),
    }
}

impl Hoister<'_> {
    /// Gives the stores to one address that run in each trip.
    fn hoist(&self, func: &mut Function, changes: &mut Changes) -> SmallVec<[Inst; 8]> {
        let (looped, loops) = (self.looped, &self.looped.flow.loops);
        let (mut stores, mut may_have_left) = (SmallVec::new(), false);
        for &block in looped.blocks() {
            // An inner cycle may never end, and one with two entries may be left before the blocks that come first.
            may_have_left |= looped.begins_inner_cycle(block);
            if loops.around(block) != Some(looped.id) {
                continue;
            }
            let runs_each_trip = looped.runs_each_trip(block);
            let mut next = func.after_phis(block);
            while let Some(inst) = next {
                next = func.next(inst);
                let (op, is_sure) = (func.op(inst), runs_each_trip && !may_have_left);
                may_have_left |= may_not_return(op);
                if matches!(op, Op::Store(_)) && is_sure && !looped.defines(func, func.arg(inst, 0)) {
                    stores.push(inst);
                }
                let is_movable = || match op {
                    Op::Load(access) if access.is_plain() => self.may_hoist_load(func, inst, access, is_sure),
                    Op::Call(_) => is_sure && self.may_hoist_call(func, inst),
                    _ => {
                        op.effect() == Effect::None
                            && (runs_each_trip
                                || looped.blocks().len() <= MAX_BLOCKS_SPECULATED
                                || is_cheap(op)
                                || matches!(op, Op::PtrAdd | Op::Mul | Op::FAdd | Op::FSub | Op::FMul | Op::FNeg))
                    }
                };
                if !func.any_arg(inst, |arg| looped.defines(func, arg)) && is_movable() {
                    func.remove(inst);
                    func.insert(inst, looped.entry, func.last(looped.entry));
                    *changes |= if matches!(op, Op::Load(_) | Op::Call(_)) { Changes::VALUES } else { Changes::ORDER };
                } else if op == Op::FDiv && runs_each_trip && self.hoist_reciprocal(func, inst) {
                    *changes |= Changes::VALUES;
                }
            }
            may_have_left |= loops.exits(func, looped.id, block);
        }
        stores
    }

    /// Whether a division by what the loop does not change was allowed to become a product.
    fn hoist_reciprocal(&self, func: &mut Function, division: Inst) -> bool {
        if !divide::may_multiply(func, division) || self.looped.defines(func, func.arg(division, 1)) {
            return false;
        }
        let mut at = Cursor::before(func, func.last(self.looped.entry).expect("it jumps to the header"));
        let reciprocal = divide::reciprocal(&mut at, division);
        divide::multiply_instead(func, division, reciprocal);
        true
    }

    fn location(&self, func: &Function, inst: Inst, access: Access) -> Location {
        let values = func.results(inst).chain(func.args(inst)[1..].iter().copied());
        let bytes = values.map(|value| func.ty(value).bytes()).sum();
        Location {
            class: access.class,
            ..Location::of(func, self.env, &self.accesses.objects, func.arg(inst, 0), Some(bytes))
        }
    }

    fn may_hoist_load(&self, func: &Function, load: Inst, access: Access, is_sure: bool) -> bool {
        let (module, place) = (self.env.module, self.location(func, load, access));
        let is_unwritten = |touches: &Vec<Touch>| {
            !touches.iter().any(|it| it.may_write(&place, module) && !is_beside(func, it, &place))
        };
        (is_sure || self.is_in_parameter(func, &place, access))
            && (self.accesses.is_invariant(module, access, &place) || self.touches.as_ref().is_some_and(is_unwritten))
    }

    fn may_hoist_call(&self, func: &Function, call: Inst) -> bool {
        let effect = self.env.effect_of_call(func, call);
        // It may never return, which must not hide a volatile access from others.
        let may_pass = |touch: &Touch| match touch.action {
            Action::Load(_) | Action::Read(_) | Action::ReadAny => true,
            Action::Store(_) | Action::Write(_) => effect == Effect::None,
            Action::Synchronize(_) => false,
        };
        effect != Effect::Writes && self.touches.as_ref().is_some_and(|touches| touches.iter().all(may_pass))
    }

    /// Such a load cannot fault, so it may run though the loop would not have come to it.
    fn is_in_parameter(&self, func: &Function, place: &Location, access: Access) -> bool {
        let (module, Object::ByValue(number)) = (self.env.module, place.region.object) else { return false };
        let param = module.signature(self.env.declaration(func).signature).params[number as usize];
        let (Some(ty), Ok(start)) = (param.by_value, u64::try_from(place.offset)) else { return false };
        matches!(place.region.anchor, Anchor::Value(base) if func.producer(base).is_none())
            && start + u64::from(place.bytes.unwrap_or(u32::MAX)) <= module.types.size(ty)
            && access.align <= module.types.align(ty).at(place.offset)
    }

    /// Whether it moved any address into a slot for the time of the loop, which promotion then makes a register.
    fn keep_in_slots(&self, func: &mut Function, stores: &[Inst]) -> bool {
        let (Some(touches), looped) = (&self.touches, self.looped) else { return false };
        let insts = || looped.blocks().iter().flat_map(|&block| func.insts_of(block));
        if stores.is_empty() || insts().any(|inst| matches!(func.op(inst), Op::LifeStart | Op::LifeEnd)) {
            return false;
        }
        let mut exits: Option<Vec<Block>> = None;
        for &store in stores {
            let (Op::Store(access), &[address, value]) = (func.op(store), func.args(store)) else { continue };
            let (place, ty) = (self.location(func, store, access), func.ty(value));
            let Some(users) = only_users(func, self.env.module, touches, &place, store) else { continue };
            let slot = slot_for(func, ty);
            let own = Access::aligned(ty.align());
            let mut at = Cursor::before(func, func.last(looped.entry).expect("it jumps to the header"));
            let first = at.load(ty, address, Access::aligned(access.align));
            at.store(slot, first, own);
            for user in users {
                func.args_mut(user)[0] = slot;
                func.set_op(user, if func.first_result(user).is_some() { Op::Load(own) } else { Op::Store(own) });
            }
            for &exit in exits.get_or_insert_with(|| self.split_exits(func)).iter() {
                let mut at = Cursor::at_start(func, exit, func.insts[store].origin);
                let last = at.load(ty, slot, own);
                at.store(address, last, Access::aligned(access.align));
            }
        }
        exits.is_some()
    }

    /// A new block on each edge that leaves the loop.
    fn split_exits(&self, func: &mut Function) -> Vec<Block> {
        let edges =
            self.looped.blocks().iter().flat_map(|&from| func.successors(from).iter().map(move |&to| (from, to)));
        let mut edges: Vec<(Block, Block)> = edges.filter(|&(_, to)| !self.looped.contains(to)).collect();
        edges.sort_unstable();
        edges.dedup();
        edges.into_iter().map(|(from, to)| split_edge(func, from, to)).collect()
    }
}

/// For a place whose address is the same in each trip.
fn is_beside(func: &Function, touch: &Touch, place: &Location) -> bool {
    matches!(touch.action, Action::Load(own) | Action::Store(own) if own.is_in_other_element(place, func))
}

/// The loads and stores of just the bytes of `store`, if nothing else may touch those.
fn only_users(func: &Function, module: &Module, touches: &[Touch], place: &Location, store: Inst) -> Option<Vec<Inst>> {
    // One that has moved already has another address now.
    let own =
        touches.iter().find(|it| it.inst == store && matches!(it.action, Action::Store(own) if own.is_same(place)))?;
    let moved_type = |inst: Inst| func.ty(moved_value(func, inst));
    let meeting = touches
        .iter()
        .filter(|it| func.block_of(it.inst).is_some() && (it.may_read(place, module) || it.may_write(place, module)))
        .filter(|it| !is_beside(func, it, place));
    let is_alike = |it: &Touch| {
        matches!(it.action, Action::Load(other) | Action::Store(other) if other.is_same(place) && other.class == place.class)
            && moved_type(it.inst) == moved_type(own.inst)
    };
    meeting.map(|touch| is_alike(touch).then_some(touch.inst)).collect()
}
