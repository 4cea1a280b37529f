//! Calls of functions, intrinsics and inline assembly.

use ptx_ir::fault::Result;
use ptx_ir::{Flags, Op, Param, SignatureData, Type, Value};
use smallvec::SmallVec;

use super::Decoder;
use super::constant::Numbered;
use super::instruction::{FAST_MATH, flags};
use super::metadata::Listed;
use super::stream::{Kept, Record};
use crate::lower::Callee;

impl Decoder<'_, '_> {
    pub(super) fn call(&mut self, record: &mut Record) -> Result<Option<Value>> {
        const HAS_FAST_MATH: u64 = 1 << 17;
        let [attributes, markers] = record.take()?;
        let flags = flags(if markers & HAS_FAST_MATH != 0 { record.optional() } else { None }, FAST_MATH);
        self.finish_call(record, attributes, flags)
    }

    /// Nothing unwinds on a GPU, so this is a call and a jump.
    pub(super) fn invoke(&mut self, record: &mut Record) -> Result<Option<Value>> {
        let [attributes, _, next, _] = record.take()?;
        let (value, next) = (self.finish_call(record, attributes, Flags::NONE)?, self.block(next)?);
        self.builder.terminate(Op::Jump, &[], &[next]);
        Ok(value)
    }

    /// From the type of the callee on.
    fn finish_call(&mut self, record: &mut Record, attributes: u64, flags: Flags) -> Result<Option<Value>> {
        let mut signature = std::mem::take(&mut self.tables.signature);
        let ty = self.function_type(record.next()?, &mut signature)?;
        if self.tables.lines.has_variables {
            self.note_binding(record.rest())?;
        }
        let number = self.absolute(record.rest().first().copied().unwrap_or(0));
        let callee = match (self.tables.values.get(number as usize), self.inline_asm(number.into())) {
            (Some(&Numbered::Symbol(symbol)), _) => {
                record.next().map(|_| Callee::Value(self.builder.callee(self.module, symbol)))
            }
            (_, Some(asm)) => record.next().map(|_| Callee::Asm(asm)),
            _ => self.operand(record).map(Callee::Value),
        }?;
        let mut args = self.arguments(record, ty, &mut signature)?;
        let attributes = self.apply_attributes(attributes, ty, &mut signature)?;
        let value = self.builder.call(self.module, callee, &signature, &attributes, flags, &mut args);
        self.tables.signature = signature;
        Ok(value)
    }

    /// A node is named by its distance, as if it were a value.
    fn metadata_argument(&mut self, distance: u64) -> Value {
        let node = self.tables.nodes.get(self.absolute(distance) as usize);
        self.builder.func.word(if let Some(Listed::String(text)) = node { text } else { b"" })
    }

    /// The arguments, after a spare entry for the callee. Variadic ones are added to `signature`.
    fn arguments(
        &mut self,
        record: &mut Record,
        ty: Kept,
        signature: &mut SignatureData,
    ) -> Result<SmallVec<[Value; 16]>> {
        let mut args = SmallVec::from_slice(&[Value::ANY]);
        for (index, param) in signature.params.iter().enumerate() {
            let is_value =
                param.ty != Type::OPAQUE || !self.is_metadata_or_label(ty.fields(&self.tables.pool)[2 + index]);
            args.push(if is_value { self.value(record, param.ty)? } else { self.metadata_argument(record.next()?) });
        }
        while signature.variadic_after.is_some() && !record.rest().is_empty() {
            let arg = self.operand(record)?;
            signature.params.push(Param::of(self.builder.func.ty(arg)));
            args.push(arg);
        }
        Ok(args)
    }
}
