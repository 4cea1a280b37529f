//! Instructions that touch memory.

use ptx_ir::fault::{Result, bail};
use ptx_ir::{Access, Flags, Op, Ordering, RmwOp, Scope, Type, Value};

use super::Decoder;
use super::codes::inst as code;
use super::stream::Record;
use crate::{limits, lower};

impl Decoder<'_, '_> {
    pub(super) fn alloca(&mut self, record: &mut Record) -> Result<Value> {
        let [ty, count_ty, count, packed] = record.take()?;
        let (ty, count_ty) = (self.ty(ty)?, self.ty(count_ty)?);
        let count = self.numbered(count as u32, count_ty)?;
        // Three flags stand between the low five bits of the alignment and the rest.
        let align = self.alignment(packed & 31 | (packed >> 8 & 7) << 5)?;
        let space =
            limits::space(record.optional().unwrap_or(self.module.types.layout.stack_space.0.into()), record.pos)?;
        self.builder.alloca(&self.module.types, ty, count, align, space)
    }

    pub(super) fn load(&mut self, record: &mut Record) -> Result<Value> {
        let (address, ty) = (self.operand(record)?, self.ty(record.next()?)?);
        let access = self.access(record, ty)?;
        Ok(self.builder.value(Op::Load(access), Flags::NONE, &[address], ty))
    }

    pub(super) fn store(&mut self, record: &mut Record) -> Result<()> {
        let args = [self.operand(record)?, self.operand(record)?];
        let access = self.access(record, self.builder.func.ty(args[1]))?;
        self.builder.emit(Op::Store(access), Flags::NONE, &args, &[]);
        Ok(())
    }

    /// What follows the operands of a load or a store.
    fn access(&self, record: &mut Record, ty: Type) -> Result<Access> {
        let align = self.alignment(record.next()?)?.unwrap_or_else(|| self.module.types.align(ty));
        let kind = lower::access_kind(record.next()? != 0);
        let is_atomic = matches!(record.code, code::ATOMIC_LOAD | code::ATOMIC_STORE);
        let (ordering, scope) = if is_atomic { self.atomicity(record)? } else { Default::default() };
        Ok(Access { ordering, scope, kind, ..Access::aligned(align) })
    }

    fn atomicity(&self, record: &mut Record) -> Result<(Ordering, Scope)> {
        let ordering = self.choose(&lower::ORDERINGS, record.next()?)?;
        let scope = match record.next()? {
            0 => Scope::Thread,
            1 => Scope::System,
            id => {
                let name = self.tables.scopes.get(id as usize).ok_or_else(|| self.damaged("a scope has no name"))?;
                lower::scope(name, record.pos)?
            }
        };
        Ok((ordering, scope))
    }

    pub(super) fn fence(&mut self, record: &mut Record) -> Result<()> {
        let (ordering, scope) = self.atomicity(record)?;
        self.builder.emit(Op::Fence(ordering, scope), Flags::NONE, &[], &[]);
        Ok(())
    }

    /// The fields of an operation on `value` that say how it is atomic. The alignment comes `gap` fields later.
    fn atomic_access(&self, record: &mut Record, value: Value, gap: usize) -> Result<Access> {
        let kind = lower::access_kind(record.next()? != 0);
        let (ordering, scope) = self.atomicity(record)?;
        let align = self.alignment(record.rest().get(gap).copied().unwrap_or(0))?;
        Ok(Access {
            ordering,
            scope,
            kind,
            ..Access::aligned(align.unwrap_or_else(|| self.builder.atomic_align(value)))
        })
    }

    pub(super) fn compare_exchange(&mut self, record: &mut Record) -> Result<Value> {
        let (address, [old, new]) = (self.operand(record)?, self.pair(record)?);
        let access = self.atomic_access(record, old, 2)?;
        let failure = self.choose(&lower::ORDERINGS, record.next()?)?;
        self.builder.compare_exchange(&mut self.module.types, [address, old, new], access, failure)
    }

    pub(super) fn read_modify_write(&mut self, record: &mut Record) -> Result<Value> {
        let address = self.operand(record)?;
        // The old record leaves the type to the pointer, whose pointee is not kept.
        let value = if record.code == code::RMW {
            Some(self.operand(record)?)
        } else {
            self.defined(self.absolute(record.next()?))?
        };
        let Some(value) = value else {
            bail!(
                record.pos,
                "before LLVM 13, an `atomicrmw` that stands above the definition of its operand is not supported"
            );
        };
        let op = self.choose(&RmwOp::ALL, record.next()?)?;
        let access = self.atomic_access(record, value, 0)?;
        Ok(self.builder.value(Op::Rmw(op, access), Flags::NONE, &[address, value], self.builder.func.ty(value)))
    }

    pub(super) fn va_arg(&mut self, record: &mut Record) -> Result<Value> {
        let list_ty = self.ty(record.next()?)?;
        let (list, ty) = (self.value(record, list_ty)?, self.ty(record.next()?)?);
        Ok(self.builder.value(Op::VaArg, Flags::NONE, &[list], ty))
    }
}
