//! Turns stack slots into SSA values.
//!
//! A slot qualifies if it is only loaded from, stored to, copied and filled, at constant offsets. It is cut into
//! cells so that every access covers whole cells, and each cell becomes a variable.

mod cells;
mod copies;
mod phis;
mod rename;

use ptx_ir::{Base, Def, Flags, Function, Inst, Op, Slot, Table, Type, Value};

use super::Changes;
use super::flow::Flow;

/// Larger copies and fills are left as they are, and keep their slots in memory.
const MAX_COPY_BYTES: u64 = 1024;

/// One scalar that is loaded or stored.
#[derive(Clone, Copy)]
struct Slice {
    slot: Slot,
    offset: u64,
    ty: Type,
}

#[derive(Default)]
pub(crate) struct Scratch {
    escapes: Table<Slot, bool>,
    /// By slot and offset, without repeats.
    slices: Vec<Slice>,
    copies: Vec<Inst>,
    markers: Vec<(Inst, Slot)>,
    cells: cells::Cells,
    rename: rename::Scratch,
}

/// The function has no unreachable block.
pub(crate) fn run(func: &mut Function, flow: &Flow, scratch: &mut Scratch) -> Changes {
    if func.slots.is_empty() {
        return Changes::NONE;
    }
    scratch.survey(func);
    if copies::expand(func, scratch) {
        scratch.survey(func);
    }
    if !scratch.slices.is_empty() {
        scratch.cells.cut(func.slots.len(), &scratch.slices);
        rename::run(func, flow, &scratch.cells, &mut scratch.rename);
    }
    scratch.markers.iter().filter(|&&(_, slot)| !scratch.escapes[slot]).for_each(|&(marker, _)| func.remove(marker));
    (Changes::VALUES | Changes::UNUSED).when(!scratch.slices.is_empty())
}

fn slot_at(func: &Function, address: Value) -> Option<(Slot, u64)> {
    if let Def::Address(Base::Slot(slot), offset) = func.def(address) { Some((slot, offset as u64)) } else { None }
}

/// The entries of a sorted list that have this key.
fn with_key<T, K: Ord + Copy>(sorted: &[T], key_of: impl Fn(&T) -> K, key: K) -> &[T] {
    &sorted[sorted.partition_point(|it| key_of(it) < key)..sorted.partition_point(|it| key_of(it) <= key)]
}

/// The type and the number of the values that a load or a store moves.
fn moved(func: &Function, inst: Inst) -> (Type, u64) {
    match func.op(inst) {
        Op::Load(_) => (func.ty(func.result(inst)), func.results(inst).len() as u64),
        _ => (func.ty(func.args(inst)[1]), func.args(inst).len() as u64 - 1),
    }
}

impl Scratch {
    /// For a function that it has not run on since it ran on another.
    pub fn forget(&mut self) {
        self.escapes.reset(1, true);
    }

    /// Whether the last run on `func` left a slot that another might promote.
    pub fn left_slots(&self, func: &Function) -> bool {
        !func.slots.is_empty() && self.escapes.contains(&true)
    }

    fn survey(&mut self, func: &Function) {
        debug_assert!(func.is_settled());
        self.escapes.reset(func.slots.len(), false);
        self.slices.clear();
        self.copies.clear();
        self.markers.clear();
        for inst in func.all_insts().filter(|&inst| func.any_arg(inst, |arg| func.is_slot_address(arg))) {
            for (index, &arg) in func.args(inst).iter().enumerate() {
                if let Some((slot, offset)) = slot_at(func, arg) {
                    let bytes = self.note(func, inst, index, slot, offset);
                    self.escapes[slot] |=
                        bytes.and_then(|bytes| offset.checked_add(bytes)).is_none_or(|end| end > func.slots[slot].size);
                }
            }
        }
        self.copies.dedup();
        self.slices.retain(|slice| !self.escapes[slice.slot]);
        self.slices.sort_by_key(|slice| (slice.slot, slice.offset));
        self.slices.dedup_by_key(|slice| (slice.slot, slice.offset, slice.ty));
    }

    /// How many bytes the use touches, if it is one that promotion can rewrite.
    fn note(&mut self, func: &Function, inst: Inst, index: usize, slot: Slot, offset: u64) -> Option<u64> {
        match (func.op(inst), index) {
            (Op::Load(access) | Op::Store(access), 0) if access.is_plain() => {
                let (ty, count) = moved(func, inst);
                let size = u64::from(ty.bytes());
                self.slices.extend((0..count).map(|index| Slice {
                    slot,
                    offset: offset.wrapping_add(index * size),
                    ty,
                }));
                Some(size * count).filter(|_| 8 * size <= Type::MAX_BITS.into())
            }
            (Op::MemCopy(..) | Op::MemMove(..), _) | (Op::MemSet(_), 0) if !func.flags(inst).has(Flags::VOLATILE) => {
                let is_fixed = !matches!(func.op(inst), Op::MemSet(_)) || func.bits(func.arg(inst, 1)).is_some();
                let bytes = func.bits(func.arg(inst, 2)).filter(|&bytes| bytes <= MAX_COPY_BYTES && is_fixed)?;
                self.copies.push(inst);
                Some(bytes)
            }
            (Op::LifeStart | Op::LifeEnd, _) => {
                self.markers.push((inst, slot));
                Some(0)
            }
            _ => None,
        }
    }
}
