//! Addresses, and accesses of several values.

use smallvec::SmallVec;

use super::Values;
use crate::{Access, Cursor, Function, Inst, Op, Space, Type, Value};

/// An address and how it is accessed.
#[derive(Clone, Copy)]
pub struct Place {
    pub address: Value,
    pub access: Access,
}

impl Place {
    /// Where a load or a store goes.
    pub fn of(func: &Function, inst: Inst) -> Self {
        Self { address: func.arg(inst, 0), access: func.op(inst).access().expect("it is a load or a store") }
    }

    pub fn offset(self, at: &mut Cursor<'_>, bytes: u64) -> Self {
        let access = Access { align: self.access.align.at(bytes as i64), ..self.access };
        Self { address: at.offset(self.address, bytes as i64), access }
    }

    pub fn load(self, at: &mut Cursor<'_>, ty: Type, count: usize) -> Values {
        let load = at.emit(Op::Load(self.access), &[self.address], &SmallVec::<[Type; 8]>::from_elem(ty, count));
        at.results(load).collect()
    }

    pub fn store(self, at: &mut Cursor<'_>, values: &[Value]) {
        let args: Values = std::iter::once(self.address).chain(values.iter().copied()).collect();
        at.emit(Op::Store(self.access), &args, &[]);
    }
}

impl Cursor<'_> {
    /// The same place in another address space, by way of the generic one if need be.
    pub fn cast_space(&mut self, pointer: Value, space: Space) -> Value {
        let from = self.ty(pointer).space();
        if from == space {
            return pointer;
        }
        let is_direct = from == Space::GENERIC || space == Space::GENERIC;
        let pointer = if is_direct { pointer } else { self.cast_space(pointer, Space::GENERIC) };
        self.value(Op::SpaceCast, &[pointer], Type::ptr(space))
    }
}
