//! The table of types.

use ptx_ir::fault::Result;
use ptx_ir::{Param, Shape, SignatureData, Type};

use super::Decoder;
use super::codes::ty as code;
use super::stream::{Block, Kept};
use crate::limits::{self, Nesting};

#[derive(Clone, Copy)]
pub(super) struct Listed {
    record: Kept,
    decoded: Option<Type>,
}

impl<'a> Decoder<'_, 'a> {
    pub(super) fn type_table(&mut self, block: Block<'a>) -> Result<()> {
        self.records(block, |Self { tables, .. }, record| {
            if !matches!(record.code, code::COUNT | code::NAME) {
                tables.types.push(Listed { record: Kept::new(record, &mut tables.pool), decoded: None });
            }
            Ok(())
        })
    }

    #[inline]
    fn listed_type(&self, id: u64) -> Result<&Listed> {
        self.tables.types.get(id as usize).ok_or_else(|| self.damaged("it names a type that it does not have"))
    }

    #[inline]
    pub(super) fn ty(&mut self, id: u64) -> Result<Type> {
        let &Listed { record, decoded } = self.listed_type(id)?;
        if let Some(ty) = decoded {
            return Ok(ty);
        }
        let is_nested = matches!(record.code, code::ARRAY | code::VECTOR | code::STRUCT | code::NAMED_STRUCT);
        let ty = if is_nested { self.nested_type(record) } else { self.simple_type(record) }?;
        self.tables.types[id as usize].decoded = Some(ty);
        Ok(ty)
    }

    fn simple_type(&self, record: Kept) -> Result<Type> {
        let pos = self.builder.pos;
        match (record.code, record.fields(&self.tables.pool)) {
            (code::VOID, _) => Ok(Type::VOID),
            (code::HALF, _) => Ok(Type::F16),
            (code::BFLOAT, _) => Ok(Type::BF16),
            (code::FLOAT, _) => Ok(Type::F32),
            (code::DOUBLE, _) => Ok(Type::F64),
            (code::FP128, _) => Ok(Type::F128),
            (code::LABEL | code::METADATA | code::TOKEN | code::OPAQUE | code::FUNCTION, _) => Ok(Type::OPAQUE),
            (code::INT, &[bits]) => limits::int(bits, pos),
            (code::POINTER, &[space]) | (code::TYPED_POINTER, &[_, space]) => {
                limits::space(space, pos).map(|space| self.module.types.layout.pointer(space))
            }
            (code::X86_FP80, _) => Err(limits::unsupported("the type `x86_fp80`", pos)),
            (code::PPC_FP128, _) => Err(limits::unsupported("the type `ppc_fp128`", pos)),
            (code, _) => Err(limits::unsupported(&format!("the type with code {code}"), pos)),
        }
    }

    fn nested_type(&mut self, record: Kept) -> Result<Type> {
        let (pos, fields) = (self.builder.pos, record.fields(&self.tables.pool).to_vec());
        self.nesting.enter(Nesting::MEMBER, pos)?;
        let is_struct = matches!(record.code, code::STRUCT | code::NAMED_STRUCT);
        let mut members = Vec::new();
        for &id in fields.iter().skip(1).take(if is_struct { usize::MAX } else { 1 }) {
            members.push(self.ty(id)?);
        }
        self.nesting.leave(Nesting::MEMBER);
        self.compose(record.code, &fields, members)
    }

    fn compose(&mut self, code: u64, fields: &[u64], members: Vec<Type>) -> Result<Type> {
        let (pos, types) = (self.builder.pos, &mut self.module.types);
        match (code, fields) {
            (code::ARRAY, &[len, _]) => limits::aggregate(types, Shape::Array { element: members[0], len }, pos),
            (code::VECTOR, &[len, _] | &[len, _, 0]) => limits::vector(types, members[0], len, pos),
            (code::VECTOR, &[_, _, _]) => Err(limits::unsupported("a scalable vector", pos)),
            (code::STRUCT | code::NAMED_STRUCT, &[packed, ..]) => {
                limits::aggregate(types, Shape::Struct { fields: members.into(), packed: packed != 0 }, pos)
            }
            _ => Err(self.damaged("a type is malformed")),
        }
    }

    /// What a typed pointer points to.
    pub(super) fn pointee(&self, id: u64) -> Result<u64> {
        let record = self.listed_type(id)?.record;
        match (record.code, record.fields(&self.tables.pool)) {
            (code::TYPED_POINTER, &[pointee, ..]) => Ok(pointee),
            _ => Err(self.damaged("a typed pointer is needed")),
        }
    }

    /// Whether an argument of this type is a number that is not that of a value.
    pub(super) fn is_metadata_or_label(&self, id: u64) -> bool {
        self.listed_type(id).is_ok_and(|ty| matches!(ty.record.code, code::METADATA | code::LABEL))
    }

    /// Fills `signature` with the types of a function, and returns its record: whether it is variadic, the number of
    /// the result's type, and those of the parameters'.
    pub(super) fn function_type(&mut self, id: u64, signature: &mut SignatureData) -> Result<Kept> {
        let record = self.listed_type(id)?.record;
        let (code::FUNCTION, &[variadic, result, ref params @ ..]) = (record.code, record.fields(&self.tables.pool))
        else {
            return Err(self.damaged("a function type is needed"));
        };
        let count = params.len();
        signature.variadic_after = (variadic != 0).then_some(count as u32);
        signature.result = Param::of(self.ty(result)?);
        signature.params.clear();
        for index in 0..count {
            signature.params.push(Param::of(self.ty(record.fields(&self.tables.pool)[2 + index])?));
        }
        Ok(record)
    }
}
