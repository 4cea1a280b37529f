//! Lets stack slots that are never live together share their bytes, and removes the markers of lifetimes.
//!
//! A slot with a `LifeStart` is live from there to a `LifeEnd`; any other from the entry. Markers touch no memory, so a
//! pass may clone them, and may move a load up across them or reuse its value. It may move any access across them if
//! the address is plainly in a slot, since such an access makes the slot live too. It must not so move a store through
//! a pointer of unknown origin.
//!
//! Slots that share become parts of one, which then cannot be promoted, so this comes after the last promotion.

mod chosen;
mod liveness;

use std::collections::BTreeMap;
use std::ops::Range;

use liveness::Liveness;
use ptx_ir::{Align, Base, Cfg, Function, Op, OpKind, Slot, SlotData, Table, Walk};

use super::Changes;

/// ptxas turns an access through a local pointer that joins slots into a comparison and a move for each of them.
pub(super) const MAX_SLOTS_JOINED: usize = 4;
/// Later passes raise the alignment of slots up to this, for wider accesses.
const PLACE_ALIGN: Align = Align::of(16);
/// Bounds the work, which keeps the pass linear. The slots that are left over share nothing.
const STEPS_PER_INSTRUCTION: usize = 32;
const FREE_STEPS: usize = 1 << 16;

/// Some bytes of the largest slot of a group.
#[derive(Clone)]
struct Place {
    host: Slot,
    offset: u64,
    size: u64,
    /// The end of each range of points at which the bytes are taken, by its start.
    taken: BTreeMap<u32, u32>,
}

impl Place {
    fn fits(&self, slot: SlotData, live: &[Range<u32>], steps: &mut usize) -> bool {
        let is_free = |range: &Range<u32>| {
            *steps += 1;
            self.taken.range(..range.end).next_back().is_none_or(|(_, &end)| end <= range.start)
        };
        slot.size <= self.size && self.offset.is_multiple_of(slot.align.bytes()) && live.iter().all(is_free)
    }

    /// Keeps `size` bytes, and gives the rest.
    fn split(&mut self, size: u64) -> Option<Self> {
        let kept = PLACE_ALIGN.round_up(size.max(1));
        let rest = self.size.checked_sub(kept).filter(|&rest| rest > 0)?;
        self.size = kept;
        Some(Self { offset: self.offset + kept, size: rest, ..self.clone() })
    }
}

pub(crate) fn run(func: &mut Function, cfg: &Cfg) -> Changes {
    share(func, cfg) | chosen::join(func)
}

fn share(func: &mut Function, cfg: &Cfg) -> Changes {
    let is_marker = |op: Op| matches!(op, Op::LifeStart | Op::LifeEnd);
    if !func.may_have(&[OpKind::LifeStart, OpKind::LifeEnd]) || Walk::default().find(func, is_marker).is_none() {
        return Changes::NONE;
    }
    let homes = assign(func, Liveness::new(func, cfg));
    let mut walk = Walk::default();
    while let Some(marker) = walk.find(func, is_marker) {
        func.remove(marker);
    }
    relocate(func, &homes);
    Changes::ORDER
}

/// For each slot that moves, the slot and the offset at which it is to lie.
type Homes = Table<Slot, Option<(Slot, u64)>>;

fn relocate(func: &mut Function, homes: &Homes) {
    func.edit_addresses(|base, offset| {
        if let Base::Slot(slot) = base
            && let Some((host, start)) = homes[*slot]
        {
            (*slot, *offset) = (host, offset.wrapping_add(start as i64));
        }
    });
}

/// The first place that fits, for the largest slot first.
fn assign(func: &mut Function, mut liveness: Liveness) -> Homes {
    let mut slots = liveness.marked_slots();
    slots.sort_by_cached_key(|&slot| u64::MAX - func.slots[slot].size);
    let mut homes = Table::filled(func.slots.len(), None);
    let mut places: Vec<Place> = Vec::new();
    let mut steps = 0;
    for slot in slots {
        if steps > FREE_STEPS + STEPS_PER_INSTRUCTION * func.insts.len() {
            break;
        }
        let data = func.slots[slot];
        let live = liveness.ranges(func, slot, &mut steps);
        let index = places.iter().position(|place| place.fits(data, &live, &mut steps)).unwrap_or(places.len());
        if index == places.len() {
            places.push(Place { host: slot, offset: 0, size: data.size, taken: BTreeMap::new() });
        }
        let place = &mut places[index];
        let rest = place.split(data.size);
        place.taken.extend(live.iter().map(|range| (range.start, range.end)));
        homes[slot] = Some((place.host, place.offset));
        func.slots[place.host].align = func.slots[place.host].align.max(data.align);
        steps += index + rest.as_ref().map_or(0, |rest| rest.taken.len());
        places.extend(rest);
    }
    homes
}
