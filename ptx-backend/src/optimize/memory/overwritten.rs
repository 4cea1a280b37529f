//! Removes the stores that nothing reads: those that a later one repeats on every way, and all to a slot without readers.

use std::ops::Range;

use ptx_ir::{AliasClass, Base, Block, Function, Slot, Table};
use smallvec::SmallVec;

use super::accesses::{Accesses, Action};
use super::alias::Location;
use super::objects::Object;
use crate::env::Env;
use crate::optimize::flow::Flow;

/// How many later stores are remembered.
const MAX_PENDING: usize = 8;

/// Whether it removed any.
pub(super) fn run(func: &mut Function, env: &Env, accesses: &Accesses, flow: &Flow) -> bool {
    let mut is_read: Table<Slot, bool> = Table::filled(func.slots.len(), false);
    for touch in &accesses.touches {
        if let Action::Load(place) | Action::Read(place) | Action::Synchronize(Some(place)) = touch.action
            && let Object::Named(Base::Slot(slot)) = place.region.object
        {
            is_read[slot] = true;
        }
    }
    let is_unread = |place: &Location| matches!(place.region.object, Object::Named(Base::Slot(it)) if !is_read[it] && place.is_private());
    let (mut later, mut changed) = (SmallVec::<[Location; MAX_PENDING]>::new(), false);
    // What is pending at the start of each block. A way back finds none.
    let (mut pending, mut at_start) =
        (Vec::<Location>::new(), Table::<Block, Range<u32>>::filled(func.block_count(), 0..0));
    for &block in flow.cfg.order.iter().rev() {
        let of = |next: Block| &pending[at_start[next].start as usize..at_start[next].end as usize];
        later.clear();
        if let [first, others @ ..] = func.successors(block) {
            let is_everywhere =
                |place: &&Location| others.iter().all(|&next| of(next).iter().any(|it| it.is_same(place)));
            later.extend(of(*first).iter().filter(is_everywhere).copied());
        }
        for touch in accesses.of(block).iter().rev() {
            match touch.action {
                Action::Store(place) | Action::Write(place)
                    if is_unread(&place) || later.iter().any(|it| it.is_same(&place)) =>
                {
                    func.remove(touch.inst);
                    changed = true;
                }
                Action::Store(place) | Action::Write(place) => {
                    later.truncate(MAX_PENDING - 1);
                    // An earlier store may be of another type, and be read as that.
                    later.insert(0, Location { class: AliasClass::ANY, ..place });
                }
                _ => later.retain(|place| !touch.may_read(place, env.module)),
            }
        }
        at_start[block] = pending.len() as u32..(pending.len() + later.len()) as u32;
        pending.extend_from_slice(&later);
    }
    changed
}
