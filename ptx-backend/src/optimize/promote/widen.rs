//! Widens the store of a small constant into a word that is otherwise accessed whole, as an empty `optional` has.
//!
//! The store would cut the word into bytes, each with phis of its own.

use ptx_ir::bits::mask;
use ptx_ir::{Access, Cursor, Function, Op, Type};

use super::{Scratch, Slice, slot_at};

const MAX_WORD_BYTES: u64 = 8;

/// Whether it changed anything.
pub(super) fn run(func: &mut Function, scratch: &Scratch) -> bool {
    let slices = &scratch.slices;
    let is_wanted = |it: &Slice| it.is_constant && word_around(slices, *it).is_some();
    if !slices.windows(2).any(|pair| pair[0].overlaps(pair[1])) || !slices.iter().any(is_wanted) {
        return false;
    }
    for &(_, store) in &scratch.users {
        let (Op::Store(_), &[address, value]) = (func.op(store), func.args(store)) else { continue };
        let (Some((slot, offset)), Some(bits)) = (slot_at(func, address), func.bits(value)) else { continue };
        let part = Slice { slot, offset, ty: func.ty(value), is_constant: true };
        let Some(word) = word_around(slices, part) else { continue };
        let (ty, before) = (Type::int(word.ty.bits()), offset - word.offset);
        let access = Access::aligned(func.slots[slot].align.at(word.offset as i64));
        let mut at = Cursor::before(func, store);
        let address = at.offset(address, -(before as i64));
        let old = at.load(ty, address, access);
        // Poison in the other bytes must not spread to these.
        let old = at.unary(Op::Freeze, old);
        let cleared = at.and(old, !(mask(8 * part.ty.bytes()) << (8 * before)) & mask(ty.bits()));
        let new = at.arithmetic(Op::Or, cleared, bits << (8 * before));
        at.store(address, new, access);
        func.remove(store);
    }
    true
}

/// A wider slice that holds `part`, and that nothing but constants cuts.
fn word_around(slices: &[Slice], part: Slice) -> Option<Slice> {
    let index_of = |offset: u64| slices.partition_point(|it| (it.slot, it.offset) < (part.slot, offset));
    let near = &slices[index_of(part.offset.saturating_sub(MAX_WORD_BYTES))..index_of(part.offset + MAX_WORD_BYTES)];
    let is_word = |it: &&Slice| !it.is_constant && matches!(it.ty.bits(), 16 | 32 | 64);
    let is_whole = |word: &Slice| near.iter().all(|it| it.is_constant || it.holds(*word) || !it.overlaps(*word));
    near.iter().filter(is_word).copied().find(|word| word.holds(part) && !part.holds(*word) && is_whole(word))
}

impl Slice {
    fn end(self) -> u64 {
        self.offset + u64::from(self.ty.bytes())
    }

    fn holds(self, other: Self) -> bool {
        self.offset <= other.offset && other.end() <= self.end()
    }

    fn overlaps(self, other: Self) -> bool {
        self.slot == other.slot && self.offset < other.end() && other.offset < self.end()
    }
}
