//! Keeps in a register what a loop stores at one address. The value goes through a slot, which promotion then removes.

use ptx_ir::shorthand::Place;
use ptx_ir::{Access, Block, Cursor, Function, Inst, Module, Op, Type};

use super::SimpleLoop;
use crate::optimize::duplicate::{slot_for, split_edge};
use crate::optimize::memory::accesses::{Accesses, Action, Touch, moved, moved_values};
use crate::optimize::memory::alias::{Location, anchor};

/// How many blocks and touches before a loop are searched for an access to the address.
const MAX_BLOCKS_BEFORE: usize = 4;
const MAX_TOUCHES_BEFORE: usize = 16;

pub(super) struct Cache<'c> {
    pub module: &'c Module,
    pub accesses: &'c Accesses,
    pub looped: SimpleLoop<'c>,
    /// All those of the loop.
    pub touches: &'c [Touch],
    /// The loads and stores that run whenever the loop is entered.
    pub sure: &'c [Inst],
}

struct Plan {
    /// The loads and stores of the address.
    users: Vec<Inst>,
    /// What holds of the address even if no trip comes to a store.
    access: Access,
    /// Whether one store after the loop may stand for those in it. If a thread may store nothing, or another load may
    /// read them, they stay, and only the loads go.
    stores_once: bool,
}

impl Cache<'_> {
    /// Whether it moved any address into a slot.
    pub fn run(&self, func: &mut Function) -> bool {
        let (looped, mut exits, mut has_moved) = (self.looped, None, false);
        let is_fixed = |func: &Function, touch: &Touch| {
            matches!(touch.action, Action::Store(_)) && !looped.defines(func, func.arg(touch.inst, 0))
        };
        if !self.touches.iter().any(|touch| is_fixed(func, touch))
            || looped.insts(func).any(|inst| matches!(func.op(inst), Op::LifeStart | Op::LifeEnd))
        {
            return false;
        }
        let mut seen: Vec<Location> = Vec::new();
        for touch in self.touches {
            let Action::Store(place) = touch.action else { continue };
            if !is_fixed(func, touch) || seen.iter().any(|it| it.is_same(&place)) {
                continue;
            }
            seen.push(place);
            if let Some(plan) = self.plan(func, touch.inst, &place) {
                self.carry_out(func, touch.inst, plan, &mut exits);
                has_moved = true;
            }
        }
        has_moved
    }

    fn plan(&self, func: &Function, store: Inst, place: &Location) -> Option<Plan> {
        let (users, has_other_readers) = self.users(func, store, place)?;
        let is_store = |inst: &Inst| func.first_result(*inst).is_none();
        let sure = || users.iter().copied().filter(|it| self.sure.contains(it));
        let storing = sure().find(is_store).filter(|_| !has_other_readers);
        let loading =
            || sure().next().or_else(|| self.access_before(func, place)).filter(|_| !users.iter().all(is_store));
        let access = Access::aligned(func.op(storing.or_else(loading)?).access()?.align);
        Some(Plan { users, access, stores_once: storing.is_some() })
    }

    /// The loads and stores of just the bytes of `store`, if nothing else may write those; and whether others read them.
    fn users(&self, func: &Function, store: Inst, place: &Location) -> Option<(Vec<Inst>, bool)> {
        let meeting = (self.touches.iter())
            // What has been hoisted comes before the slot is filled.
            .filter(|it| func.block_of(it.inst).is_some_and(|block| self.looped.contains(block)))
            .filter(|it| it.may_read(place, self.module) || it.may_write(place, self.module))
            .filter(|it| !it.is_beside(place, func));
        let is_alike = |it: &Touch| {
            matches!(it.action, Action::Load(other) | Action::Store(other) if other.is_same(place) && other.class == place.class)
                && moved(func, it.inst) == moved(func, store)
        };
        let (mut own, mut has_other_readers) = (Vec::new(), false);
        for touch in meeting {
            if is_alike(touch) {
                own.push(touch.inst);
            } else if place.is_private() || touch.may_write(place, self.module) {
                // A slot is better left whole, for promotion once the loop is unrolled.
                return None;
            } else {
                has_other_readers = true;
            }
        }
        Some((own, has_other_readers))
    }

    /// A load or a store of a place that has just run when the loop is entered, so that another load cannot fault.
    fn access_before(&self, func: &Function, place: &Location) -> Option<Inst> {
        let blocks = self.looped.flow.cfg.line_above(self.looped.entry).take(MAX_BLOCKS_BEFORE);
        let touches = blocks.flat_map(|block| self.accesses.of(block).iter().rev()).take(MAX_TOUCHES_BEFORE);
        let quiet = touches.take_while(|it| !matches!(it.action, Action::Synchronize(_)));
        let same = quiet.filter(|it| matches!(it.action, Action::Load(own) | Action::Store(own) if own.is_same(place)));
        // One that another loop has moved has another address now.
        same.map(|it| it.inst).find(|&inst| anchor(func, func.arg(inst, 0)) == (place.region.anchor, place.offset))
    }

    fn carry_out(&self, func: &mut Function, store: Inst, plan: Plan, exits: &mut Option<Vec<Block>>) {
        let (ty, count) = moved(func, store);
        let whole = if count == 1 { ty } else { Type::int(ty.bits() * count as u32) };
        let memory = Place { address: func.arg(store, 0), access: plan.access };
        let slot = Place { address: slot_for(func, whole), access: Access::aligned(whole.align()) };
        let mut at = self.looped.before(func);
        let first = memory.load(&mut at, ty, count as usize);
        slot.store(&mut at, &first);
        for user in plan.users {
            let is_load = func.first_result(user).is_some();
            if is_load || plan.stores_once {
                func.args_mut(user)[0] = slot.address;
                func.set_op(user, func.op(user).with_access(slot.access));
            } else {
                let values = moved_values(func, user);
                slot.store(&mut Cursor::before(func, user), &values);
            }
        }
        if plan.stores_once {
            for &exit in exits.get_or_insert_with(|| self.split_exits(func)).iter() {
                let mut at = Cursor::at_start(func, exit, func.insts[store].origin);
                let last = slot.load(&mut at, ty, count as usize);
                memory.store(&mut at, &last);
            }
        }
    }

    /// A new block on each edge that leaves the loop.
    fn split_exits(&self, func: &mut Function) -> Vec<Block> {
        let mut edges: Vec<(Block, Block)> = self.looped.exit_edges(func).collect();
        edges.sort_unstable();
        edges.dedup();
        edges.into_iter().map(|(from, to)| split_edge(func, from, to)).collect()
    }
}
