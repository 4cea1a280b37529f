//! Removes loads whose value is at hand: from a constant, from the last store, or from an equal load.

use ptx_ir::{Access, AccessKind, Def, Flags, Inst, Op, Type, Value};

use super::{Simplifier, Stage};
use crate::optimize::memory::constants;

/// Numbers the states of memory: two places with one number see the same contents.
#[derive(Default)]
pub(super) struct Memory {
    pub state: u32,
    states: u32,
    /// The plain store that began this state, if one in this block did.
    last_store: Option<Inst>,
}

impl Memory {
    /// Goes on from a known state, or else from a new one.
    pub fn resume(&mut self, state: Option<u32>) {
        self.states += 1;
        (self.state, self.last_store) = (state.unwrap_or(self.states), None);
    }
}

impl Simplifier<'_> {
    pub(super) fn write(&mut self, inst: Inst) {
        self.copy_as_word(inst);
        self.memory.resume(None);
        self.memory.last_store =
            matches!(self.at.op(inst), Op::Store(access) if access.is_plain() && access.narrow_bits == 0)
                .then_some(inst);
    }

    /// Makes a load and a store of a copy of one aligned word, so that its value can be forwarded.
    fn copy_as_word(&mut self, inst: Inst) {
        let (Op::MemCopy(to_align, from_align) | Op::MemMove(to_align, from_align)) = self.at.op(inst) else {
            return;
        };
        let [to, from, length] = [0, 1, 2].map(|index| self.at.arg(inst, index));
        let fits = |&bytes: &u64| bytes.is_power_of_two() && bytes <= to_align.min(from_align).bytes().min(8);
        let may_change = self.stage == Stage::Early && !self.at.flags(inst).has(Flags::VOLATILE);
        let Some(bytes) = self.at.bits(length).filter(|it| may_change && fits(it)) else { return };
        let value = self.at.load(Type::int(8 * bytes as u32), from, Access::aligned(from_align));
        self.at.set_op(inst, Op::Store(Access::aligned(to_align)));
        self.at.set_args(inst, &[to, value]);
    }

    pub(super) fn load(&mut self, inst: Inst, access: Access) {
        let (address, ty) = (self.at.arg(inst, 0), self.at.ty(self.at.result(inst)));
        if self.at.results(inst).len() == 1 && access.narrow_bits == 0 {
            let stored = self.memory.last_store.map(|store| (self.at.arg(store, 0), self.at.arg(store, 1)));
            let forwarded =
                stored.filter(|&(to, value)| to == address && self.at.ty(value) == ty).map(|(_, value)| value);
            if let Some(value) = forwarded.or_else(|| self.initial_value(address, ty)) {
                return self.at.replace_inst(inst, value);
            }
        }
        self.number_value(inst, if access.kind == AccessKind::Invariant { 0 } else { self.memory.state });
    }

    fn initial_value(&mut self, address: Value, ty: Type) -> Option<Value> {
        let Def::Address(base, offset) = self.at.def(address) else { return None };
        let def = constants::read(self.env.module, &self.at, base, offset, ty)?;
        Some(self.at.constant(ty, def))
    }
}
