//! Loads and stores of aggregates and vectors.
//!
//! The members of an aggregate are accessed one by one. A vector stays one access of several values, which
//! legalisation cuts to what the alignment allows.

use ptx_ir::shorthand::{Place, Values};
use ptx_ir::{Access, AccessKind, Align, Base, Def, Flags, Inst, Op, Ordering, SlotData, Space, Type, Value};
use smallvec::SmallVec;

use super::Lowerer;
use super::split::{MAX_LEAVES, for_each_member, leaves_of};

/// No GPU moves more bytes at once.
const MAX_ACCESS: u32 = 32;
/// An aggregate of more leaves is copied or cleared as bytes, where that is all that happens to it.
const MAX_COPIED_LEAVES: usize = 64;

/// The type and the number of the values as which a scalar or a vector is moved.
fn units(ty: Type, access: Access) -> (Type, usize) {
    let (piece, count) = ty.pieces();
    let word = [32, 16].into_iter().find(|&word| {
        piece.bits() < word
            && word % piece.bits() == 0
            && ty.bits().is_multiple_of(word)
            && access.align.bytes() >= u64::from(word / 8)
    });
    match word {
        _ if ty.is_vector() && access.ordering != Ordering::NotAtomic => (Type::int(ty.bits()), 1),
        Some(word) if ty.is_vector() => (Type::int(word), (ty.bits() / word) as usize),
        _ => (piece, count as usize),
    }
}

impl Lowerer<'_> {
    /// Each scalar or vector of a value in memory, and where it is.
    fn members(&mut self, ty: Type, place: Place) -> SmallVec<[(Type, Place); 4]> {
        let mut members = SmallVec::new();
        for_each_member(&self.module.types, ty, 0, &mut |member, offset| {
            members.push((member, place.offset(&mut self.at, offset)));
        });
        members
    }

    /// Yields the leaves.
    pub(super) fn load(&mut self, ty: Type, address: Value, access: Access) -> Values {
        let mut leaves = Values::new();
        for (member, place) in self.members(ty, Place { address, access }) {
            let ((unit, count), mut values) = (units(member, place.access), Values::new());
            while values.len() < count {
                let place = place.offset(&mut self.at, values.len() as u64 * u64::from(unit.bytes()));
                values.extend(place.load(&mut self.at, unit, per_access(unit).min(count - values.len())));
            }
            leaves.extend(self.at.regroup(&values, leaves_of(member).0));
        }
        leaves
    }

    pub(super) fn store(&mut self, address: Value, value: Value, access: Access) {
        let leaves = self.leaves(value);
        let mut rest = &leaves[..];
        for (member, place) in self.members(self.at.ty(value), Place { address, access }) {
            let (own, unit) = (&rest[..leaves_of(member).1], units(member, place.access).0);
            rest = &rest[own.len()..];
            let (values, mut offset) = (self.at.regroup(own, unit), 0);
            for run in values.chunks(per_access(unit)) {
                place.offset(&mut self.at, offset).store(&mut self.at, run);
                offset += run.len() as u64 * u64::from(unit.bytes());
            }
        }
    }

    /// `va_arg`. A `va_list` points into a buffer in which each argument has the alignment of its type.
    pub(super) fn next_argument(&mut self, list: Value, ty: Type) -> Values {
        let (of_list, align) = (Access::aligned(Type::PTR.align()), self.module.types.align(ty));
        let next = self.at.load(Type::PTR, list, of_list);
        let bits = self.at.bits_of(next);
        let back = self.at.neg(bits);
        let padding = self.at.and(back, align.bytes() - 1);
        let address = self.at.binary(Op::PtrAdd, next, padding);
        let after = self.at.offset(address, self.module.types.size(ty) as i64);
        self.at.store(list, after, of_list);
        self.load(ty, address, Access::aligned(align))
    }

    /// Handles the load or store of a large aggregate as bytes, if it should be.
    pub(super) fn copy_through_memory(&mut self, inst: Inst) -> bool {
        let (access, value) = match self.at.op(inst) {
            Op::Load(access) => (access, self.at.result(inst)),
            Op::Store(access) => (access, self.at.arg(inst, 1)),
            _ => return false,
        };
        let (ty, place) = (self.at.ty(value), Place { address: self.at.arg(inst, 0), access });
        let leaves = self.split.leaf_count(&self.module.types, ty);
        if !ty.is_aggregate() || leaves <= MAX_COPIED_LEAVES {
            return false;
        }
        let (size, align) = (self.module.types.size(ty), self.module.types.align(ty));
        let in_slot = |address| Place { address, access: Access::aligned(align) };
        match (self.at.def(value), self.split.in_memory.get(&value)) {
            (Def::Inst(load), _) if load == inst => {
                if let Some((store, to)) = self.only_store(inst) {
                    self.transfer(Op::MemMove, to, place, size);
                    self.at.remove(store);
                } else if leaves > MAX_LEAVES {
                    let slot = self.at.slots.push(SlotData { size, align });
                    let address = self.at.address(Type::ptr(Space::LOCAL), Base::Slot(slot), 0);
                    self.transfer(Op::MemCopy, in_slot(address), place, size);
                    self.split.in_memory.insert(value, address);
                } else {
                    return false;
                }
            }
            (_, Some(&address)) => self.transfer(Op::MemCopy, place, in_slot(address), size),
            (Def::Zero, _) => {
                let zero = Place { address: self.at.int(Type::I8, 0), access: Access::default() };
                self.transfer(|align, _| Op::MemSet(align), place, zero, size);
            }
            (Def::Undef, _) => {}
            _ => return false,
        }
        self.at.remove(inst);
        true
    }

    /// The store that directly follows a load and is the only use of its value.
    fn only_store(&mut self, load: Inst) -> Option<(Inst, Place)> {
        let (store, value) = (self.at.next(load)?, self.at.result(load));
        let Op::Store(access) = self.at.op(store) else { return None };
        let is_it = self.at.arg(store, 1) == value && self.split.is_used_once(&self.at, value);
        is_it.then(|| (store, Place { address: self.at.arg(store, 0), access }))
    }

    fn transfer(&mut self, op: fn(Align, Align) -> Op, to: Place, from: Place, size: u64) {
        let size = self.at.int(Type::I64, size);
        let inst = self.at.emit(op(to.access.align, from.access.align), &[to.address, from.address, size], &[]);
        if [to, from].iter().any(|place| place.access.kind == AccessKind::Volatile) {
            self.at.insts[inst].flags = Flags::VOLATILE;
        }
    }
}

/// Only values that fill a power of two of bytes are moved together.
fn per_access(unit: Type) -> usize {
    if unit.bits().is_power_of_two() && (8..=64).contains(&unit.bits()) {
        (MAX_ACCESS / unit.bytes()) as usize
    } else {
        1
    }
}
