//! `memcpy`, `memmove` and `memset`: a row of the widest accesses that the alignment allows, or a loop of them.

use ptx_ir::fault::{Result, bail};
use ptx_ir::shorthand::{Place, Values};
use ptx_ir::{Access, AccessKind, Align, Base, Cursor, Def, Flags, Inst, IntCond, Module, Op, Space, Type, Value};
use smallvec::smallvec;

use super::access::known_align;

/// The widest access.
const MAX_UNIT: u64 = 16;
/// A known length is unrolled if it is less than so many bytes, or at most so many accesses.
const UNROLLED_BYTES: u64 = 128;
const UNROLLED_UNITS: u64 = 16;
/// Parameters are addressed by name, so no loop can copy them.
const MAX_PARAMETER_BYTES: u64 = 1 << 20;

#[derive(Clone, Copy)]
enum Source {
    Memory(Place),
    /// An `i32` with the byte in each of its places.
    Pattern(Value),
}

#[derive(Clone, Copy)]
struct Transfer {
    to: Place,
    from: Source,
    /// The bytes of the widest access that both addresses allow.
    unit: u64,
}

pub(super) fn expand(at: &mut Cursor<'_>, module: &Module, inst: Inst) -> Result<()> {
    let [to, from, length] = [0, 1, 2].map(|index| at.arg(inst, index));
    let kind = if at.flags(inst).has(Flags::VOLATILE) { AccessKind::Volatile } else { AccessKind::Ordinary };
    let (to_align, from_align, may_overlap) = match at.op(inst) {
        Op::MemCopy(to, from) => (to, Some(from), false),
        Op::MemMove(to, from) => (to, Some(from), true),
        Op::MemSet(to) => (to, None, false),
        _ => unreachable!("only copies and fills come here"),
    };
    let mut place = |address, align| {
        align_slot(at, address);
        Place { address, access: Access { kind, ..Access::aligned(known_align(at, module, address, align)) } }
    };
    let (to, source) = (place(to, to_align), from_align.map(|align| place(from, align)));
    let places = || std::iter::once(to).chain(source);
    let unit = places().fold(MAX_UNIT, |unit, place| unit.min(place.access.align.bytes()));
    let by_name = places()
        .any(|place| matches!(at.def(place.address), Def::Address(..)) && at.ty(place.address).space() == Space::PARAM);
    let from = source.map_or_else(|| Source::Pattern(splat(at, from)), Source::Memory);
    let transfer = Transfer { to, from, unit };
    match (at.bits(length), source) {
        (Some(bytes), _) if by_name && bytes > MAX_PARAMETER_BYTES => {
            bail!(at.origin.pos, "a parameter of {bytes} bytes is too large: the limit is {MAX_PARAMETER_BYTES}")
        }
        (Some(bytes), _) if by_name || bytes < UNROLLED_BYTES || bytes / unit <= UNROLLED_UNITS => {
            transfer.unrolled(at, 0..bytes, may_overlap);
        }
        (_, Some(source)) if may_overlap => {
            let backwards = lies_below(at, source.address, to.address);
            at.either(backwards, |at, backwards| {
                transfer.looped(at, length, backwards);
                None
            });
        }
        _ => transfer.looped(at, length, false),
    }
    Ok(())
}

/// The alignment of a slot is ours to choose, and frames are made of 8-byte words anyway.
fn align_slot(at: &mut Cursor<'_>, address: Value) {
    if let Def::Address(Base::Slot(slot), _) = at.def(address) {
        let slot = &mut at.slots[slot];
        slot.align = slot.align.max(Align::of(slot.size | 8));
    }
}

fn splat(at: &mut Cursor<'_>, byte: Value) -> Value {
    let word = at.resize(byte, Type::I32, false);
    at.mul(word, 0x0101_0101)
}

fn lies_below(at: &mut Cursor<'_>, a: Value, b: Value) -> Value {
    let are_alike = at.ty(a) == at.ty(b);
    let [a, b] = [a, b].map(|mut pointer| {
        let ty = at.ty(pointer);
        // In a small space an access ignores the upper half of its address, which may then be anything.
        if matches!(ty.space(), Space::SHARED | Space::CLUSTER | Space::LOCAL | Space::CONST) {
            let bits = at.bitcast(pointer, Type::I64);
            let low = at.resize(bits, Type::I32, false);
            if are_alike {
                return low;
            }
            let bits = at.resize(low, Type::I64, false);
            pointer = at.bitcast(bits, ty);
        }
        if are_alike { pointer } else { at.cast_space(pointer, Space::GENERIC) }
    });
    at.icmp(IntCond::Ult, a, b)
}

impl Transfer {
    fn read(self, at: &mut Cursor<'_>, offset: u64, bytes: u64) -> Values {
        let (ty, count) = if bytes == 16 { (Type::I64, 2) } else { (Type::int(8 * bytes as u32), 1) };
        match self.from {
            Source::Memory(from) => from.offset(at, offset).load(at, ty, count),
            Source::Pattern(word) if ty == Type::I64 => smallvec![at.pack(&[word, word], ty); count],
            Source::Pattern(word) => smallvec![at.resize(word, ty, false)],
        }
    }

    /// The range starts at a multiple of the unit. Loads go ahead of stores: all of them if the two may overlap.
    fn unrolled(self, at: &mut Cursor<'_>, range: std::ops::Range<u64>, may_overlap: bool) {
        let (mut offset, mut pending) = (range.start, Vec::new());
        while offset < range.end {
            let bytes = self.unit.min(1 << (range.end - offset).ilog2());
            pending.push((offset, self.read(at, offset, bytes)));
            offset += bytes;
            if offset == range.end || !may_overlap && pending.len() as u64 == UNROLLED_UNITS {
                pending.drain(..).for_each(|(offset, values)| self.to.offset(at, offset).store(at, &values));
            }
        }
    }

    /// Whole units and the bytes that remain, in the order of their addresses or against it.
    fn looped(self, at: &mut Cursor<'_>, length: Value, backwards: bool) {
        let zero = at.int(Type::I64, 0);
        let whole = if self.unit == 1 { length } else { at.and(length, !(self.unit - 1)) };
        for is_tail in [backwards, !backwards] {
            match (is_tail, at.bits(whole).zip(at.bits(length))) {
                (false, _) => self.sweep(at, zero, whole, backwards),
                (true, Some((whole, length))) => self.unrolled(at, whole..length, true),
                (true, None) if self.unit == 1 => {}
                (true, None) => Self { unit: 1, ..self }.sweep(at, whole, length, backwards),
            }
        }
    }

    /// A loop of one unit at a time over the offsets `start..end`.
    fn sweep(self, at: &mut Cursor<'_>, start: Value, end: Value, backwards: bool) {
        let (first, last) = if backwards { (end, start) } else { (start, end) };
        let any = at.test(IntCond::Ne, end, start);
        at.when(any, None, |at| {
            at.repeat(first, |at, offset| {
                let next = at.arithmetic(if backwards { Op::Sub } else { Op::Add }, offset, self.unit);
                self.advanced(at, if backwards { next } else { offset }).unrolled(at, 0..self.unit, true);
                (next, at.test(IntCond::Ne, next, last))
            });
            None
        });
    }

    /// By a multiple of the unit.
    fn advanced(self, at: &mut Cursor<'_>, offset: Value) -> Self {
        let mut advance = |place: Place| Place {
            address: at.binary(Op::PtrAdd, place.address, offset),
            access: Access { align: Align::of(self.unit), ..place.access },
        };
        let from = if let Source::Memory(from) = self.from { Source::Memory(advance(from)) } else { self.from };
        Self { to: advance(self.to), from, ..self }
    }
}
