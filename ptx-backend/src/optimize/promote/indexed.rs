//! Frees the small arrays that stay in memory only because an index varies, as the axis of a vector does.
//!
//! An access becomes one to each element, with selections by the index. ptxas may do that too, at many times the cost.

use ptx_ir::{Access, Cursor, Flags, Function, Inst, IntCond, Op, Slot, Table, Value};

use super::{Scratch, accessed_bytes, moved, slot_at, touched_bytes};
use crate::optimize::Changes;
use crate::optimize::flow::Flow;

const MAX_ELEMENTS: usize = 4;
/// Of a load that is in no loop.
const MAX_ELEMENTS_READ_ONCE: usize = 8;
/// Unless it has only one row.
const MAX_SLOT_BYTES: u64 = 64;
const MAX_ROW_BYTES: i64 = 1024;
/// From a counter to an index.
const MAX_STEPS: usize = 4;

/// The address `slot + offset + index * stride`.
#[derive(Clone, Copy)]
struct Element {
    slot: Slot,
    /// Some fixed address in the slot.
    start: Value,
    offset: i64,
    index: Value,
    stride: i64,
}

pub(crate) fn run(func: &mut Function, flow: &Flow, scratch: &Scratch) -> Changes {
    let is_small = |slot: Slot| func.slots[slot].size <= MAX_ROW_BYTES as u64;
    let is_indexed =
        |(slot, user): (Slot, &Option<Inst>)| is_small(slot) && user.is_some_and(|it| func.op(it) == Op::PtrAdd);
    if !scratch.left_slots(func) || !scratch.escapes.entries().any(is_indexed) {
        return Changes::NONE;
    }
    let insts = || flow.cfg.order.iter().flat_map(|&block| func.insts_of(block));
    let mut elements: Table<Value, Option<Element>> = Table::filled(func.value_count(), None);
    for inst in insts().filter(|&inst| func.op(inst) == Op::PtrAdd) {
        elements[func.result(inst)] =
            Element::of(func, &elements, inst).filter(|it| it.is_only_row(func) || it.is_in_small_array(func, flow));
    }
    let mut is_stuck: Table<Slot, bool> = Table::filled(func.slots.len(), false);
    let mut accesses: Vec<(Inst, Element)> = Vec::new();
    for inst in insts().filter(|&inst| func.first_result(inst).is_none_or(|it| elements[it].is_none())) {
        for (operand, &arg) in func.args(inst).iter().enumerate() {
            match (elements[arg], slot_at(func, arg)) {
                (Some(element), _) if operand == 0 && element.is_worth(func, flow, inst) => {
                    accesses.push((inst, element))
                }
                (Some(element), _) => is_stuck[element.slot] = true,
                (_, Some(place)) => is_stuck[place.0] |= touched_bytes(func, inst, operand, place).is_none(),
                _ => {}
            }
        }
    }
    accesses.retain(|it| !is_stuck[it.1.slot]);
    accesses.iter().for_each(|&(inst, element)| element.expand(func, inst));
    func.settle();
    (Changes::VALUES | Changes::UNUSED | Changes::SLOTS | Changes::ACCESSES).when(!accesses.is_empty())
}

impl Element {
    fn of(func: &Function, elements: &Table<Value, Option<Self>>, sum: Inst) -> Option<Self> {
        let (start, bytes) = (func.arg(sum, 0), func.arg(sum, 1));
        if let Some(more) = func.signed(bytes) {
            return elements[start].and_then(|it| Some(Self { offset: it.offset.checked_add(more)?, ..it }));
        }
        let (slot, offset) = slot_at(func, start)?;
        let product = func.producer(bytes).filter(|&it| func.flags(it).has(Flags::NSW));
        let scaled = product.and_then(|it| match (func.op(it), func.signed(*func.args(it).get(1)?)?) {
            (Op::Shl, amount @ 0..=10) => Some((func.arg(it, 0), 1 << amount)),
            (Op::Mul, factor @ 1..=MAX_ROW_BYTES) => Some((func.arg(it, 0), factor)),
            _ => None,
        });
        let (index, stride) = scaled.unwrap_or((bytes, 1));
        Some(Self { slot, start, offset: offset as i64, index, stride })
    }

    /// As in `tile[ROWS][COLUMNS]`, where a template has made `ROWS` one.
    fn is_only_row(self, func: &Function) -> bool {
        func.slots[self.slot].size <= self.stride as u64
    }

    fn is_in_small_array(self, func: &Function, flow: &Flow) -> bool {
        func.slots[self.slot].size <= MAX_SLOT_BYTES && !self.follows_a_loop(func, flow)
    }

    /// A loop over the elements would select among all of them in each trip.
    fn follows_a_loop(self, func: &Function, flow: &Flow) -> bool {
        let is_step = |&inst: &Inst| matches!(func.op(inst), Op::SExt | Op::ZExt | Op::Add | Op::Sub);
        let before = |inst: &Inst| func.producer(func.arg(Some(*inst).filter(is_step)?, 0));
        let source = std::iter::successors(func.producer(self.index), before).take(MAX_STEPS).last();
        source.is_some_and(|it| func.is_phi(it) && func.block_of(it).is_some_and(|block| flow.loops.is_header(block)))
    }

    /// The places in the slot at which an access of so many bytes may be.
    fn places(self, func: &Function, bytes: u64) -> impl Iterator<Item = i64> + use<> {
        let last = func.slots[self.slot].size as i64 - bytes as i64;
        (self.offset.rem_euclid(self.stride)..=last).step_by(self.stride as usize)
    }

    /// An element that is not chosen is stored as it was loaded, so the type must fill its bytes. A far offset could
    /// wrap in a short pointer.
    fn is_worth(self, func: &Function, flow: &Flow, access: Inst) -> bool {
        let most = match func.op(access) {
            Op::Load(_) if func.block_of(access).is_some_and(|it| flow.loops.around(it).is_none()) => {
                MAX_ELEMENTS_READ_ONCE
            }
            Op::Load(_) | Op::Store(_) => MAX_ELEMENTS,
            _ => return false,
        };
        let is_word = matches!(moved(func, access), (ty, 1) if matches!(ty.bits(), 32 | 64));
        accessed_bytes(func, access, 0).is_some_and(|bytes| {
            (is_word || self.is_only_row(func))
                && i16::try_from(self.offset).is_ok()
                && (1..=most).contains(&self.places(func, bytes).count())
        })
    }

    /// An index beyond the array is undefined, so a load gives the first element unless the index is that of another.
    fn expand(self, func: &mut Function, access: Inst) {
        if self.is_only_row(func) {
            let from_start =
                self.offset.rem_euclid(self.stride) - slot_at(func, self.start).map_or(0, |it| it.1 as i64);
            func.args_mut(access)[0] = Cursor::before(func, access).offset(self.start, from_start);
            return;
        }
        let stored = func.args(access).get(1).map(|&it| func.resolve(it));
        let ty = stored.map_or_else(|| func.result_type(access), |it| func.ty(it));
        let index_ty = func.ty(self.index);
        let (align, start) = (func.slots[self.slot].align, slot_at(func, self.start).map_or(0, |it| it.1 as i64));
        let (places, mut at, mut loaded) = (self.places(func, ty.bytes().into()), Cursor::before(func, access), None);
        for place in places {
            let address = at.offset(self.start, place.wrapping_sub(start));
            let old = at.load(ty, address, Access::aligned(align.at(place)));
            let number = at.number(index_ty, (place - self.offset) / self.stride);
            let is_this = at.icmp(IntCond::Eq, self.index, number);
            match stored {
                Some(value) => {
                    let new = at.select(is_this, value, old);
                    at.store(address, new, Access::aligned(align.at(place)));
                }
                None => loaded = Some(loaded.map_or(old, |earlier| at.select(is_this, old, earlier))),
            }
        }
        match loaded {
            Some(value) => func.replace_inst(access, value),
            None => func.remove(access),
        }
    }
}
