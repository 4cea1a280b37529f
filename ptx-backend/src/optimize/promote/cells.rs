//! Cuts slots into cells. Where accesses overlap, their bytes are cut evenly, so each access is some equal cells.

use std::ops::Range;

use ptx_ir::{Cursor, Entity, Function, Inst, Op, Slot, Table, Type, Value, entity};

use super::{Slice, slot_at};

const MAX_RESET_CELLS: usize = 256;

entity!(
    /// A variable.
    Cell
);

#[derive(Default)]
pub(super) struct Cells {
    pub types: Table<Cell, Type>,
    offsets: Vec<u64>,
    of_slot: Table<Slot, Range<u32>>,
}

impl Cells {
    pub fn cut(&mut self, slots: usize, mut slices: &[Slice]) {
        self.types.clear();
        self.offsets.clear();
        self.of_slot.reset(slots, 0..0);
        while let [first, ..] = *slices {
            let (mut end, mut size, mut count) = (first.offset + 1, 0, 0);
            while let Some(slice) = slices.get(count).filter(|it| it.slot == first.slot && it.offset < end) {
                end = end.max(slice.offset + u64::from(slice.ty.bytes()));
                size = gcd(gcd(size, slice.ty.bytes().into()), slice.offset - first.offset);
                count += 1;
            }
            // A cell keeps a type that it is accessed by, unless that would lose bits of another.
            let cluster = &slices[..count];
            let whole = || cluster.iter().map(|it| it.ty).filter(|ty| u64::from(ty.bits()) == 8 * size);
            // As an integer, a pointer would hide its space and its object.
            let exact = whole().find(|ty| ty.is_ptr()).or_else(|| whole().next());
            let ty = if count == 1 { first.ty } else { exact.unwrap_or(Type::int(8 * size as u32)) };
            let start = if self.of_slot[first.slot].is_empty() {
                self.offsets.len() as u32
            } else {
                self.of_slot[first.slot].start
            };
            self.offsets.extend((first.offset..end).step_by(size as usize));
            self.types.resize(self.offsets.len(), ty);
            self.of_slot[first.slot] = start..self.offsets.len() as u32;
            slices = &slices[count..];
        }
    }

    pub fn is_promoted(&self, slot: Slot) -> bool {
        !self.of_slot[slot].is_empty()
    }

    /// The cells that an instruction leaves undefined. Knowing them saves phis, unless a large slot makes it costly.
    #[inline]
    pub fn reset_by(&self, func: &Function, inst: Inst) -> impl Iterator<Item = Cell> + use<> {
        let slot = matches!(func.op(inst), Op::LifeStart).then(|| slot_at(func, func.arg(inst, 0))).flatten();
        let cells = slot.map(|(slot, _)| self.of_slot[slot].clone()).filter(|cells| cells.len() <= MAX_RESET_CELLS);
        cells.unwrap_or(0..0).map(|cell| Cell::new(cell as usize))
    }

    /// The cells that a value of type `ty` covers.
    pub fn at(&self, slot: Slot, offset: u64, ty: Type) -> impl ExactSizeIterator<Item = Cell> + use<> {
        let Range { start, end } = self.of_slot[slot];
        let first = start as usize + self.offsets[start as usize..end as usize].partition_point(|&it| it < offset);
        (first..first + (ty.bytes() / self.types[Cell::new(first)].bytes()) as usize).map(Cell::new)
    }
}

fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

/// A value of type `ty` from the contents of its cells.
pub(super) fn join(at: &mut Cursor, contents: &[Value], ty: Type) -> Value {
    let whole = match *contents {
        [only] => only,
        _ => at.value(Op::Pack, contents, padded(ty)),
    };
    reinterpret(at, whole, ty)
}

/// Hands `store` the contents of each of `count` cells of type `cell`.
pub(super) fn split(at: &mut Cursor, value: Value, cell: Type, count: usize, mut store: impl FnMut(Value)) {
    if count == 1 {
        return store(reinterpret(at, value, cell));
    }
    let ty = padded(at.ty(value));
    let whole = reinterpret(at, value, ty);
    let unpack = at.emit(Op::Unpack, &[whole], &vec![cell; count]);
    at.results(unpack).for_each(store);
}

/// The type itself, or for an integer that does not fill its bytes, one that does.
fn padded(ty: Type) -> Type {
    if ty.bits().is_multiple_of(8) { ty } else { Type::int(8 * ty.bytes()) }
}

/// Between two types of the same size in memory.
fn reinterpret(at: &mut Cursor, value: Value, to: Type) -> Value {
    let from = at.ty(value);
    if from.bits() == to.bits() {
        return at.bitcast(value, to);
    }
    let bits = at.bitcast(value, Type::int(from.bits()));
    let resized = at.resize(bits, Type::int(to.bits()), false);
    at.bitcast(resized, to)
}
