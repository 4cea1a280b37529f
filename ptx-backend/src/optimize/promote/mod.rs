//! Turns stack slots into SSA values.
//!
//! A slot qualifies if it is only loaded from, stored to, copied and filled, at constant offsets. It is cut into
//! cells so that every access covers whole cells, and each cell becomes a variable.

mod cells;
pub(crate) mod choices;
mod copies;
pub(crate) mod indexed;
mod merges;
mod phis;
mod rename;
mod widen;

use ptx_ir::{Base, Block, Def, Flags, Function, Inst, Op, Slot, Table, Type, Value};

use super::Changes;
use super::flow::Flow;
use super::memory::accesses::moved;

/// Larger copies and fills are left as they are, and keep their slots in memory.
const MAX_COPY_BYTES: u64 = 1024;
const MAX_REVISITED_OPERANDS: usize = 16;

/// One scalar that is loaded or stored.
#[derive(Clone, Copy)]
struct Slice {
    slot: Slot,
    offset: u64,
    ty: Type,
    /// Whether it is only ever a constant that is stored.
    is_constant: bool,
}

#[derive(Default)]
pub(crate) struct Scratch {
    /// For each slot that stays in memory, a use that keeps it there.
    escapes: Table<Slot, Option<Inst>>,
    /// Whether `escapes` is of the function at hand.
    has_run: bool,
    /// How often `choices` has made selections of its phis, and then freed nothing.
    vain_merges: u8,
    /// The instructions that have the address of a slot as an operand, block by block.
    users: Vec<(Block, Inst)>,
    /// By slot and offset, without repeats.
    slices: Vec<Slice>,
    copies: Vec<Inst>,
    markers: Vec<(Inst, Slot)>,
    cells: cells::Cells,
    rename: rename::Scratch,
}

/// The function has no unreachable block.
pub(crate) fn run(func: &mut Function, flow: &Flow, scratch: &mut Scratch) -> Changes {
    if func.slots.is_empty() || scratch.is_still_stuck(func, flow) {
        return Changes::NONE;
    }
    scratch.survey(func);
    if widen::run(func, scratch) {
        scratch.survey(func);
    }
    let has_new_accesses = copies::expand(func, scratch);
    if has_new_accesses {
        scratch.survey(func);
    }
    if !scratch.slices.is_empty() {
        scratch.cells.cut(func.slots.len(), &scratch.slices);
        rename::run(func, flow, &scratch.cells, &scratch.users, &mut scratch.rename);
    }
    scratch.markers.iter().filter(|it| scratch.escapes[it.1].is_none()).for_each(|&(marker, _)| func.remove(marker));
    (Changes::VALUES | Changes::UNUSED).when(!scratch.slices.is_empty())
        | Changes::ACCESSES.when(has_new_accesses && scratch.left_slots(func))
}

fn slot_at(func: &Function, address: Value) -> Option<(Slot, u64)> {
    if let Def::Address(Base::Slot(slot), offset) = func.def(address) { Some((slot, offset as u64)) } else { None }
}

fn sort_slices(slices: &mut [Slice]) {
    slices.sort_by_key(|slice| (slice.slot, slice.offset));
}

/// The entries of a sorted list that have this key.
fn with_key<T, K: Ord + Copy>(sorted: &[T], key_of: impl Fn(&T) -> K, key: K) -> &[T] {
    &sorted[sorted.partition_point(|it| key_of(it) < key)..sorted.partition_point(|it| key_of(it) <= key)]
}

/// How many bytes an operand touches, if promotion can rewrite that use of an address.
#[inline]
fn accessed_bytes(func: &Function, inst: Inst, index: usize) -> Option<u64> {
    Some(match (func.op(inst), index) {
        (Op::Load(access) | Op::Store(access), 0) if access.is_plain() => {
            let (ty, count) = moved(func, inst);
            Some(u64::from(ty.bytes()) * count).filter(|_| 8 * ty.bytes() <= Type::MAX_BITS)?
        }
        (Op::MemCopy(..) | Op::MemMove(..), _) | (Op::MemSet(_), 0) if !func.flags(inst).has(Flags::VOLATILE) => {
            let is_fixed = !matches!(func.op(inst), Op::MemSet(_))
                || matches!(func.def(func.arg(inst, 1)), Def::Bits(_) | Def::Undef);
            func.bits(func.arg(inst, 2)).filter(|&bytes| bytes <= MAX_COPY_BYTES && is_fixed)?
        }
        (Op::LifeStart | Op::LifeEnd, _) => 0,
        _ => return None,
    })
}

/// The same, if it stays within the slot.
fn touched_bytes(func: &Function, inst: Inst, index: usize, (slot, offset): (Slot, u64)) -> Option<u64> {
    let bytes = accessed_bytes(func, inst, index)?;
    (offset.checked_add(bytes)? <= func.slots[slot].size).then_some(bytes)
}

impl Scratch {
    /// For a function that it has not run on since it ran on another.
    pub fn forget(&mut self) {
        self.has_run = false;
        self.vain_merges = 0;
    }

    /// Whether the last run on `func` left a slot that another might promote.
    pub fn left_slots(&self, func: &Function) -> bool {
        !func.slots.is_empty() && (!self.has_run || self.escapes.iter().any(Option::is_some))
    }

    /// Whether there is no new slot, and each that the last run left is still kept by the same use.
    fn is_still_stuck(&self, func: &Function, flow: &Flow) -> bool {
        let keeps = |slot: Slot, inst: Inst| {
            let uses =
                func.args(inst).iter().enumerate().filter_map(|(index, &arg)| Some((index, slot_at(func, arg)?)));
            func.block_of(inst).is_some_and(|block| flow.cfg.is_reachable(block)) && { uses }
                .any(|(index, place)| place.0 == slot && touched_bytes(func, inst, index, place).is_none())
        };
        // One instruction may keep every slot, and asking it for each would be quadratic.
        let is_short = |inst: Inst| func.args(inst).len() <= MAX_REVISITED_OPERANDS;
        self.has_run
            && self.escapes.len() == func.slots.len()
            && self.escapes.entries().all(|(slot, inst)| inst.is_none_or(|inst| is_short(inst) && keeps(slot, inst)))
    }

    fn survey(&mut self, func: &Function) {
        debug_assert!(func.is_settled());
        self.escapes.reset(func.slots.len(), None);
        self.has_run = true;
        self.users.clear();
        self.slices.clear();
        self.copies.clear();
        self.markers.clear();
        for &block in &func.layout {
            for inst in func.insts_of(block).filter(|&inst| func.any_arg(inst, |arg| func.is_slot_address(arg))) {
                self.users.push((block, inst));
                for (index, &arg) in func.args(inst).iter().enumerate() {
                    slot_at(func, arg).into_iter().for_each(|place| self.note(func, inst, index, place));
                }
            }
        }
        self.copies.dedup();
        self.slices.retain(|slice| self.escapes[slice.slot].is_none());
        sort_slices(&mut self.slices);
        self.slices.dedup_by(|later, kept| {
            let is_same = (later.slot, later.offset, later.ty) == (kept.slot, kept.offset, kept.ty);
            kept.is_constant &= later.is_constant || !is_same;
            is_same
        });
    }

    fn note(&mut self, func: &Function, inst: Inst, index: usize, (slot, offset): (Slot, u64)) {
        if self.escapes[slot].is_some() {
            return;
        }
        match func.op(inst) {
            _ if touched_bytes(func, inst, index, (slot, offset)).is_none() => self.escapes[slot] = Some(inst),
            Op::Load(_) | Op::Store(_) => {
                let (ty, count) = moved(func, inst);
                let offsets = (0..count).map(|index| offset + index * u64::from(ty.bytes()));
                let is_constant = matches!(*func.args(inst), [_, value] if func.bits(value).is_some());
                self.slices.extend(offsets.map(|offset| Slice { slot, offset, ty, is_constant }));
            }
            Op::LifeStart | Op::LifeEnd => self.markers.push((inst, slot)),
            _ => self.copies.push(inst),
        }
    }
}
