//! Lays the many slots that a phi chooses among side by side in one, so that the phi need only choose an offset.
//!
//! LLVM leaves such phis where it has cut an array into its elements after unrolling a loop over it.

use ptx_ir::{Base, Def, Entity, Function, Slot, Value};

use super::{Homes, MAX_SLOTS_JOINED, relocate};
use crate::optimize::Changes;

pub(super) fn join(func: &mut Function) -> Changes {
    if func.slots.len() <= MAX_SLOTS_JOINED {
        return Changes::NONE;
    }
    let slot = |&arg: &Value| if let Def::Address(Base::Slot(slot), _) = func.def(arg) { Some(slot) } else { None };
    let choices = func.layout.iter().flat_map(|&block| func.phis(block)).map(|phi| func.args(phi));
    let many = choices.filter(|args| args.iter().filter_map(slot).nth(MAX_SLOTS_JOINED).is_some());
    let mut slots: Vec<Slot> = many.flatten().filter_map(slot).collect();
    slots.sort_by_cached_key(|it| it.index());
    slots.dedup();
    let [host, ref others @ ..] = slots[..] else { return Changes::NONE };
    let mut homes = Homes::filled(func.slots.len(), None);
    for &slot in others {
        let (guest, whole) = (func.slots[slot], &mut func.slots[host]);
        let start = guest.align.round_up(whole.size);
        (whole.size, whole.align) = (start + guest.size, whole.align.max(guest.align));
        homes[slot] = Some((host, start));
    }
    relocate(func, &homes);
    Changes::ORDER
}
