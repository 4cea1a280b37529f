//! Removes loads whose value is at hand: from a constant, from the last store, or from an equal load.

use ptx_ir::{Access, AccessKind, Base, Def, Flags, Inst, Op, Type, Value};

use super::{Simplifier, Stage};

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

    /// What a constant variable holds at a fixed address.
    fn initial_value(&mut self, address: Value, ty: Type) -> Option<Value> {
        let Def::Address(Base::Symbol(symbol), offset) = self.at.def(address) else { return None };
        let module = self.env.module;
        let is_final = !module.symbols[symbol].linkage.is_replaceable();
        let variable = module
            .variable(symbol)
            .filter(|it| it.constant && !it.externally_initialized && is_final && ty.bits() <= 64)?;
        let (initializer, start) = (variable.initializer.as_ref()?, u64::try_from(offset).ok()?);
        let end = Some(start + u64::from(ty.bytes())).filter(|&end| end <= module.types.size(variable.ty))?;
        let relocations = &initializer.relocations;
        let first = relocations.get(relocations.partition_point(|it| it.offset + u64::from(it.bytes) <= start));
        if let Some(it) = first.filter(|it| it.offset < end) {
            let is_whole = (it.offset, u32::from(it.bytes), Type::ptr(it.space)) == (start, ty.bytes(), ty);
            return is_whole.then(|| self.at.address(ty, Base::Symbol(it.symbol), it.addend));
        }
        let byte_at = |offset: u64| {
            let (first, run) =
                &initializer.runs[initializer.runs.partition_point(|run| run.0 <= offset).checked_sub(1)?];
            run.get((offset - first) as usize).copied()
        };
        Some(
            self.at.int(
                ty,
                (start..end).rev().fold(0, |bits, offset| bits << 8 | u64::from(byte_at(offset).unwrap_or(0))),
            ),
        )
    }
}
