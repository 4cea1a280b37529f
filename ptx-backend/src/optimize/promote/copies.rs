//! Turns the copies and fills of promotable slots into loads and stores, shaped like the slots' other accesses.

use std::borrow::Cow;

use ptx_ir::{Access, Align, Cursor, Flags, Function, Inst, Op, Slot, Type, Value};

use super::{Scratch, Slice, slot_at, sort_slices, with_key};

/// Whether it changed anything.
pub(super) fn expand(func: &mut Function, scratch: &Scratch) -> bool {
    let (slices, mut changed) = (with_copied_slices(func, scratch), false);
    for &inst in &scratch.copies {
        let guide = |(slot, offset)| (with_key(&slices, |it| it.slot, slot), offset);
        let guides: Vec<(&[Slice], u64)> =
            promotable_ends(func, scratch, inst).into_iter().flatten().map(guide).collect();
        if !guides.is_empty() {
            let length = func.bits(func.arg(inst, 2)).unwrap_or(0);
            write_chunks(func, inst, &chunks(&guides, length, widest_chunk(func.op(inst))));
            func.remove(inst);
            changed = true;
        }
    }
    changed
}

fn promotable_ends(func: &Function, scratch: &Scratch, copy: Inst) -> [Option<(Slot, u64)>; 2] {
    [0, 1].map(|index| slot_at(func, func.arg(copy, index)).filter(|&(slot, _)| scratch.escapes[slot].is_none()))
}

/// Gives a slot that is only copied the slices of those at the other ends. Its copies would else cut it in different
/// ways, and so into bytes.
fn with_copied_slices<'s>(func: &Function, scratch: &'s Scratch) -> Cow<'s, [Slice]> {
    let (own, mut all) = (|slot: Slot| with_key(&scratch.slices, |it| it.slot, slot), Cow::from(&scratch.slices[..]));
    for &inst in &scratch.copies {
        let ([Some(to), Some(from)], Some(length)) =
            (promotable_ends(func, scratch, inst), func.bits(func.arg(inst, 2)))
        else {
            continue;
        };
        for [(slot, start), (other, its_start)] in
            [[to, from], [from, to]].into_iter().filter(|it| own(it[0].0).is_empty())
        {
            let later = &own(other)[own(other).partition_point(|it| it.offset < its_start)..];
            let copied = later.iter().take_while(|it| it.offset < its_start + length);
            copied.for_each(|it| all.to_mut().push(Slice { slot, offset: it.offset - its_start + start, ..*it }));
        }
    }
    if let Cow::Owned(all) = &mut all {
        sort_slices(all);
    }
    all
}

/// A struct that is aligned only to words has no wider field, and its words may be forwarded one by one.
fn widest_chunk(op: Op) -> Align {
    match op {
        Op::MemCopy(to, from) | Op::MemMove(to, from) if to.min(from) == Align::of(4) => Align::of(4),
        _ => Align::of(8),
    }
}

/// Offsets and types that cover `length` bytes. Each guide is a slot's slices, and where in it the bytes begin.
fn chunks(guides: &[(&[Slice], u64)], length: u64, widest: Align) -> Vec<(i64, Type)> {
    let (mut chunks, mut done) = (Vec::new(), 0);
    while done < length {
        let ahead = guides.iter().filter_map(|&(slices, start)| {
            let slice = slices.get(slices.partition_point(|it| it.offset < start + done))?;
            Some((slice.offset - start - done, slice.ty))
        });
        let ty = match ahead.min_by_key(|&(distance, _)| distance) {
            Some((0, ty)) if ty.bits().is_multiple_of(8) && u64::from(ty.bytes()) <= length - done => ty,
            Some((0, ty)) if !ty.bits().is_multiple_of(8) => Type::I8,
            // Up to the next slice, or to the end if the one here is longer than what is left.
            next => {
                let room =
                    next.filter(|it| it.0 > 0).map_or(length - done, |(distance, _)| distance.min(length - done));
                Type::int(8 * widest.at((guides[0].1 + done) as i64).bytes().min(1 << room.ilog2()) as u32)
            }
        };
        chunks.push((done as i64, ty));
        done += u64::from(ty.bytes());
    }
    chunks
}

/// Everything is loaded before anything is stored, since the two may overlap.
fn write_chunks(func: &mut Function, inst: Inst, chunks: &[(i64, Type)]) {
    let (op, to, from) = (func.op(inst), func.arg(inst, 0), func.arg(inst, 1));
    let (Op::MemCopy(to_align, _) | Op::MemMove(to_align, _) | Op::MemSet(to_align)) = op else { return };
    let length = func.signed(func.arg(inst, 2)).unwrap_or(0);
    let mut at = Cursor::before(func, inst);
    let read = |&(offset, ty): &(i64, Type)| match op {
        Op::MemCopy(_, align) | Op::MemMove(_, align) => {
            let address = at.offset(from, offset);
            let value = at.load(ty, address, Access::aligned(align.at(offset)));
            let four = 4 * u64::from(ty.bytes().min(4));
            if let Some(load) =
                at.producer(value).filter(|_| align.at(offset).bytes() >= four && offset + four as i64 <= length)
            {
                at.insts[load].flags = Flags::FIRST_OF_FOUR;
            }
            value
        }
        _ => {
            let word = at.bits(from).unwrap_or(0) * 0x0101_0101_0101_0101;
            at.wide(ty, &vec![word; ty.bits().div_ceil(64) as usize])
        }
    };
    let values: Vec<Value> = chunks.iter().map(read).collect();
    for (&(offset, _), value) in chunks.iter().zip(values) {
        let address = at.offset(to, offset);
        at.store(address, value, Access::aligned(to_align.at(offset)));
    }
}
