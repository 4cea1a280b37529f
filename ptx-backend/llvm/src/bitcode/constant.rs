//! The numbering of values, and the constants among them.

use ptx_ir::fault::{Result, bail};
use ptx_ir::{Flags, InlineAsm, Op, Shape, Symbol, Type, Value};

use super::Decoder;
use super::codes::constant as code;
use super::stream::{Block, Kept, bytes, range_len, signed};
use crate::initializer::Flattener;
use crate::limits::{self, Nesting};

/// What the number of a value stands for.
#[derive(Clone, Copy)]
pub(super) enum Numbered {
    Local(Value),
    Symbol(Symbol),
    /// A variable that is no symbol.
    Reserved,
    /// With the number of its type, which is `i32` if there is none, and what it is in the function of a certain epoch.
    Constant(Kept, Option<u64>, Option<(u32, Value)>),
}

/// How many scalars the initialisers of a file may have. Constants are shared, so a small file can describe terabytes.
pub(super) fn fuel(file_len: usize) -> u64 {
    (1 << 24) + 8 * file_len as u64
}

impl<'a> Decoder<'_, 'a> {
    pub(super) fn constants(&mut self, block: Block<'a>) -> Result<()> {
        let mut ty = None;
        self.records(block, |Self { tables, .. }, record| {
            if record.code == code::SET_TYPE {
                ty = Some(record.next()?);
                return Ok(());
            }
            tables.values.push(Numbered::Constant(Kept::new(record, &mut tables.pool), ty, None));
            Ok(())
        })
    }

    pub(super) fn constant(&mut self, number: u64) -> Result<Value> {
        match self.tables.values.get(number as usize) {
            Some(&Numbered::Constant(_, _, Some((epoch, value)))) if epoch == self.tables.epoch => Ok(value),
            Some(&Numbered::Constant(record, id, _)) => {
                let ty = id.map_or(Ok(Type::I32), |id| self.ty(id))?;
                let value = self.decode(record, ty)?;
                self.tables.values[number as usize] = Numbered::Constant(record, id, Some((self.tables.epoch, value)));
                self.expect_type(value, ty)
            }
            Some(&Numbered::Symbol(symbol)) => self.builder.address(self.module, symbol, self.builder.pos),
            _ => Err(self.damaged("a constant is needed")),
        }
    }

    #[inline]
    pub(super) fn expect_type(&self, value: Value, ty: Type) -> Result<Value> {
        if self.builder.func.ty(value) == ty { Ok(value) } else { Err(self.damaged("a value has the wrong type")) }
    }

    fn decode(&mut self, record: Kept, ty: Type) -> Result<Value> {
        match record.code {
            code::AGGREGATE => self.compound(record, ty),
            code::NULL | code::UNDEF | code::POISON | code::INT | code::WIDE_INT | code::FLOAT => {
                self.simple(record, ty)
            }
            code::STRING | code::C_STRING | code::DATA => self.sequence(record, ty),
            _ => {
                self.nesting.enter(Nesting::EXPRESSION, self.builder.pos)?;
                let outer = std::mem::replace(&mut self.builder.in_constant, true);
                let value = self.expression(record, ty);
                self.builder.in_constant = outer;
                self.nesting.leave(Nesting::EXPRESSION);
                value
            }
        }
    }

    /// A number of vector type stands for the same in every lane.
    fn simple(&mut self, record: Kept, ty: Type) -> Result<Value> {
        let (func, lane) = (&mut self.builder.func, ty.lane());
        let scalar = match (record.code, record.fields(&self.tables.pool)) {
            (code::NULL, _) if ty.is_sized() => return Ok(func.zero(ty)),
            (code::NULL | code::UNDEF | code::POISON, _) if ty != Type::VOID => return Ok(func.undef(ty)),
            (code::INT, &[field]) if ty.is_int() => func.int(lane, signed(field) as u64),
            (code::WIDE_INT, fields) if ty.is_int() => {
                func.wide(lane, &fields.iter().map(|&field| signed(field) as u64).collect::<Vec<_>>())
            }
            (code::FLOAT, words) if ty.is_float() => func.wide(lane, words),
            _ => return Err(self.damaged("a constant does not suit its type")),
        };
        Ok(self.builder.splat(scalar, ty.lanes()))
    }

    /// The type of the scalars that a record of data lists, if they are as many as `ty` has.
    fn element_type(&self, record: Kept, ty: Type) -> Result<Type> {
        let (element, len) = match self.module.types.shape(ty) {
            Some(&Shape::Array { element, len }) => (element, len),
            _ => (ty.lane(), ty.lanes().into()),
        };
        let listed = record.fields(&self.tables.pool).len() as u64 + u64::from(record.code == code::C_STRING);
        let suits = listed == len && len > 0 && !element.is_vector() && matches!(element.bits(), 8 | 16 | 32 | 64);
        if suits { Ok(element) } else { Err(self.damaged("a constant does not suit its type")) }
    }

    fn sequence(&mut self, record: Kept, ty: Type) -> Result<Value> {
        let (element, terminator) = (self.element_type(record, ty)?, (record.code == code::C_STRING).then_some(0));
        Ok(self.builder.scalars(ty, element, record.fields(&self.tables.pool).iter().copied().chain(terminator)))
    }

    /// Starts on the members of an aggregate or a vector, and returns how many there are.
    fn open_members(&mut self, record: Kept, ty: Type) -> Result<usize> {
        self.nesting.enter(Nesting::MEMBER, self.builder.pos)?;
        let len = record.fields(&self.tables.pool).len();
        let suits = len > 0 && len as u64 == self.module.types.member_count(ty).max(ty.lanes().into());
        if suits { Ok(len) } else { Err(self.damaged("a constant does not suit its type")) }
    }

    /// The number, the type and the offset of a member.
    fn member(&self, record: Kept, ty: Type, index: usize) -> (u64, Type, u64) {
        let (member, offset) = self.module.types.member(ty, index as u64).unwrap_or((ty.lane(), 0));
        (record.fields(&self.tables.pool)[index], member, offset)
    }

    fn compound(&mut self, record: Kept, ty: Type) -> Result<Value> {
        let mut members = Vec::new();
        for index in 0..self.open_members(record, ty)? {
            let (number, member, _) = self.member(record, ty, index);
            let value = self.constant(number)?;
            members.push(self.expect_type(value, member)?);
        }
        self.nesting.leave(Nesting::MEMBER);
        Ok(self.builder.compound(ty, &members))
    }

    fn expression(&mut self, record: Kept, ty: Type) -> Result<Value> {
        let fields = record.fields(&self.tables.pool).to_vec();
        let (op, operands) = match (record.code, &fields[..]) {
            (code::CAST, &[op, _, operand]) => {
                let (cast, operand) = (self.cast_op(op)?, self.constant(operand)?);
                return self.builder.cast(self.module, cast, Flags::NONE, operand, ty);
            }
            (code::GEP_PLAIN | code::GEP_INBOUNDS, [source, pairs @ ..])
            | (code::GEP | code::GEP_INRANGE_INDEX, [source, _, pairs @ ..]) => return self.address(*source, pairs),
            (code::GEP_INRANGE, [source, _, bits, rest @ ..]) if !rest.is_empty() => {
                return self.address(*source, rest.get(range_len(*bits, rest[0]) as usize..).unwrap_or_default());
            }
            (code::LOCAL_EQUIVALENT | code::NO_CFI, &[_, symbol]) => return self.constant(symbol),
            (code::UNARY, &[_, a]) => (Op::FNeg, vec![a]),
            (code::BINARY, &[op, a, b, ..]) => (self.binary_op(op, ty)?, vec![a, b]),
            (code::COMPARE, &[_, a, b, condition]) => {
                let (op, a, b) = (self.comparison_op(condition)?, self.constant(a)?, self.constant(b)?);
                return Ok(self.builder.compare(op, Flags::NONE, a, b));
            }
            (code::SELECT, &[a, b, c]) => (Op::Select, vec![a, b, c]),
            (code::EXTRACT_ELEMENT, &[_, a, _, b]) => (Op::ExtractElement, vec![a, b]),
            (code::INSERT_ELEMENT, &[a, b, _, c]) => (Op::InsertElement, vec![a, b, c]),
            (code::SHUFFLE, &[a, b, c]) | (code::SHUFFLE_TYPED, &[_, a, b, c]) => (Op::Shuffle, vec![a, b, c]),
            (code::BLOCK_ADDRESS, _) => return Err(limits::unsupported("`blockaddress`", self.builder.pos)),
            (code, _) => bail!(self.builder.pos, "this constant, with code {code}, is damaged or not supported"),
        };
        let args = operands.into_iter().map(|number| self.constant(number)).collect::<Result<Vec<_>>>()?;
        Ok(self.builder.lanewise(op, Flags::NONE, &args))
    }

    /// `getelementptr`, whose operands come as pairs of a type and a value.
    fn address(&mut self, source: u64, pairs: &[u64]) -> Result<Value> {
        let source = self.ty(source)?;
        let operands = pairs.chunks_exact(2).map(|pair| self.constant(pair[1])).collect::<Result<Vec<_>>>()?;
        let (&pointer, indices) = operands.split_first().ok_or_else(|| self.damaged("an address has no base"))?;
        self.builder.element_address(&self.module.types, source, Flags::NONE, pointer, indices)
    }

    /// The inline assembly that a number stands for, if it does.
    pub(super) fn inline_asm(&self, number: u64) -> Option<InlineAsm> {
        let Numbered::Constant(record, ..) = self.tables.values.get(number as usize)? else { return None };
        let ((code::ASM_1 | code::ASM_2 | code::ASM_3, [flags, rest @ ..]) | (code::ASM, [_, flags, rest @ ..])) =
            (record.code, record.fields(&self.tables.pool))
        else {
            return None;
        };
        let (template, rest) = counted_string(rest)?;
        Some(InlineAsm {
            template,
            constraints: counted_string(rest)?.0,
            side_effects: flags & 1 != 0,
            convergent: false,
        })
    }

    /// Writes the constant of this number, which must have type `ty`, into `flat` at `offset`.
    pub(super) fn initializer(&mut self, flat: &mut Flattener, offset: u64, ty: Type, number: u64) -> Result<()> {
        let record = match self.tables.values.get(number as usize) {
            Some(&Numbered::Constant(record, ..)) if ty.is_aggregate() => Some(record),
            _ => None,
        };
        let Some(record) = record.filter(|record| record.code == code::AGGREGATE) else {
            return self.initial_leaf(flat, offset, ty, number, record);
        };
        for index in 0..self.open_members(record, ty)? {
            let (number, member, start) = self.member(record, ty, index);
            self.initializer(flat, offset + start, member, number)?;
        }
        self.nesting.leave(Nesting::MEMBER);
        Ok(())
    }

    /// `record` is that of an aggregate.
    fn initial_leaf(
        &mut self,
        flat: &mut Flattener,
        offset: u64,
        ty: Type,
        number: u64,
        record: Option<Kept>,
    ) -> Result<()> {
        let (pos, listed) = (self.builder.pos, record.map_or(0, |record| record.fields(&self.tables.pool).len()));
        let Some(fuel) = self.fuel.checked_sub(1 + listed as u64 + u64::from(ty.bytes() / 8)) else {
            bail!(pos, "this initialiser repeats its parts too often: it is far larger than the file");
        };
        self.fuel = fuel;
        match record.map(|record| (record, record.code)) {
            Some((record, code::STRING | code::C_STRING | code::DATA)) => {
                let size = self.element_type(record, ty)?.bytes() as usize;
                let fields = record.fields(&self.tables.pool).iter();
                flat.bytes(offset, fields.flat_map(|field| field.to_le_bytes().into_iter().take(size)));
                Ok(())
            }
            None | Some((_, code::NULL | code::UNDEF | code::POISON)) => {
                let value = self.constant(number).and_then(|value| self.expect_type(value, ty))?;
                flat.value(self.module, &self.builder.func, offset, value, pos)
            }
            Some(_) => Err(self.damaged("a constant does not suit its type")),
        }
    }
}

/// A length and as many characters, and what follows them.
fn counted_string(fields: &[u64]) -> Option<(String, &[u64])> {
    let (&len, rest) = fields.split_first()?;
    let (string, rest) = rest.split_at_checked(len as usize)?;
    Some((String::from_utf8_lossy(&bytes(string)).into_owned(), rest))
}
