//! Instructions that compute and that branch.

use ptx_ir::fault::{Result, bail};
use ptx_ir::{Block, Flags, FloatCond, IntCond, Op, Type, Value};
use smallvec::SmallVec;

use super::Decoder;
use super::codes::inst as code;
use super::stream::{Record, signed};
use crate::limits;
use crate::lower::Cast;

/// From the least significant bit. The first is the old `fast`.
pub(super) const FAST_MATH: &[Flags] =
    &[Flags::FAST, Flags::NNAN, Flags::NINF, Flags::NSZ, Flags::ARCP, Flags::CONTRACT, Flags::AFN, Flags::REASSOC];

/// `meanings` lists the flag of each bit.
pub(super) fn flags(field: Option<u64>, meanings: &[Flags]) -> Flags {
    let Some(field) = field else { return Flags::NONE };
    let set = meanings.iter().enumerate().filter(|(bit, _)| field >> bit & 1 != 0);
    set.fold(Flags::NONE, |flags, (_, &flag)| flags | flag)
}

/// The flags that end the record of an operation, if it has any.
fn flags_of(op: Op, record: &mut Record) -> Flags {
    let meanings = match op {
        Op::Add | Op::Sub | Op::Mul | Op::Shl | Op::Trunc => &[Flags::NUW, Flags::NSW],
        Op::UDiv | Op::SDiv | Op::LShr | Op::AShr => &[Flags::EXACT][..],
        Op::Or => &[Flags::DISJOINT],
        Op::ZExt | Op::UiToFp => &[Flags::NNEG],
        Op::ICmp(_) => &[],
        _ => FAST_MATH,
    };
    flags(record.optional(), meanings)
}

impl Decoder<'_, '_> {
    pub(super) fn instruction(&mut self, record: &mut Record) -> Result<Option<Value>> {
        let pos = record.pos;
        let value = match record.code {
            code::BINARY => {
                let args = self.pair(record)?;
                let op = self.binary_op(record.next()?, self.builder.func.ty(args[0]))?;
                self.builder.lanewise(op, flags_of(op, record), &args)
            }
            code::UNARY | code::FREEZE => {
                let (value, op) =
                    (self.operand(record)?, if record.code == code::UNARY { Op::FNeg } else { Op::Freeze });
                record.skip(1);
                self.builder.lanewise(op, flags_of(op, record), &[value])
            }
            code::COMPARE => {
                let ([a, b], op) = (self.pair(record)?, self.comparison_op(record.next()?)?);
                self.builder.compare(op, flags_of(op, record), a, b)
            }
            code::SELECT => {
                let ([yes, no], condition) = (self.pair(record)?, self.operand(record)?);
                self.builder.lanewise(Op::Select, flags_of(Op::Select, record), &[condition, yes, no])
            }
            code::CAST => self.cast(record)?,
            code::EXTRACT_ELEMENT | code::INSERT_ELEMENT | code::SHUFFLE => self.vector_operation(record)?,
            code::EXTRACT_VALUE | code::INSERT_VALUE => self.member_access(record)?,
            code::GEP => self.element_address(record)?,
            code::PHI => self.phi(record)?,
            code::ALLOCA => self.alloca(record)?,
            code::LOAD | code::ATOMIC_LOAD => self.load(record)?,
            code::CMPXCHG => self.compare_exchange(record)?,
            code::RMW | code::RMW_UNTYPED => self.read_modify_write(record)?,
            code::VA_ARG => self.va_arg(record)?,
            code::LANDING_PAD => self.ty(record.next()?).map(|ty| self.builder.landing_pad(ty))?,
            code::CALL => return self.call(record),
            code::INVOKE => return self.invoke(record),
            code::STORE | code::ATOMIC_STORE => return self.store(record).map(|()| None),
            code::FENCE => return self.fence(record).map(|()| None),
            code::RET | code::BR | code::SWITCH | code::UNREACHABLE | code::RESUME => {
                return self.terminator(record).map(|()| None);
            }
            code::INDIRECT_BR => return Err(limits::unsupported("`indirectbr`", pos)),
            code::CALL_BR => return Err(limits::unsupported("`callbr`", pos)),
            code::FIRST_FUNCLET..=code::LAST_FUNCLET => return Err(limits::unsupported("exception handling", pos)),
            code => {
                bail!(Unsupported: pos, "the instruction with code {code} is not supported; bitcode from LLVM 3.8 to 22 is")
            }
        };
        Ok(Some(value))
    }

    /// The entry that a field selects from a list.
    pub(super) fn choose<T: Copy>(&self, list: &[T], field: u64) -> Result<T> {
        list.get(field as usize).copied().ok_or_else(|| self.damaged("an operation is unknown"))
    }

    pub(super) fn binary_op(&self, field: u64, ty: Type) -> Result<Op> {
        use Op::*;
        // Those that floats lack are left for the verifier to refuse.
        let on_floats = [FAdd, FSub, FMul, UDiv, FDiv, URem, FRem];
        let on_ints = [Add, Sub, Mul, UDiv, SDiv, URem, SRem, Shl, LShr, AShr, And, Or, Xor];
        self.choose(if ty.is_float() { &on_floats } else { &on_ints }, field)
    }

    pub(super) fn comparison_op(&self, field: u64) -> Result<Op> {
        match field.checked_sub(32) {
            Some(index) => self.choose(&IntCond::ALL, index).map(Op::ICmp),
            None => self.choose(&FloatCond::ALL, field).map(Op::FCmp),
        }
    }

    pub(super) fn cast_op(&self, field: u64) -> Result<Cast> {
        use Op::*;
        match field {
            9 | 13 => Ok(Cast::PtrToInt),
            10 => Ok(Cast::IntToPtr),
            11 => Ok(Cast::Plain(Bitcast)),
            12 => Ok(Cast::Plain(SpaceCast)),
            _ => self
                .choose(&[Trunc, ZExt, SExt, FpToUi, FpToSi, UiToFp, SiToFp, FpTrunc, FpExt], field)
                .map(Cast::Plain),
        }
    }

    fn cast(&mut self, record: &mut Record) -> Result<Value> {
        let (value, to, cast) = (self.operand(record)?, self.ty(record.next()?)?, self.cast_op(record.next()?)?);
        let flags = if let Cast::Plain(op) = cast { flags_of(op, record) } else { Flags::NONE };
        self.builder.cast(self.module, cast, flags, value, to)
    }

    fn vector_operation(&mut self, record: &mut Record) -> Result<Value> {
        let vector = self.operand(record)?;
        let ty = self.builder.func.ty(vector);
        let (op, args): (_, &[Value]) = match record.code {
            code::EXTRACT_ELEMENT => (Op::ExtractElement, &[vector, self.operand(record)?]),
            code::INSERT_ELEMENT => {
                (Op::InsertElement, &[vector, self.value(record, ty.lane())?, self.operand(record)?])
            }
            _ => (Op::Shuffle, &[vector, self.value(record, ty)?, self.operand(record)?]),
        };
        Ok(self.builder.lanewise(op, Flags::NONE, args))
    }

    fn member_access(&mut self, record: &mut Record) -> Result<Value> {
        let aggregate = self.operand(record)?;
        if record.code == code::EXTRACT_VALUE {
            return self.builder.extract_value(&self.module.types, aggregate, record.rest());
        }
        let value = self.operand(record)?;
        self.builder.insert_value(&self.module.types, aggregate, value, record.rest())
    }

    fn element_address(&mut self, record: &mut Record) -> Result<Value> {
        let flags = flags(Some(record.next()?), &[Flags::IN_BOUNDS, Flags::NSW, Flags::NUW]);
        let (ty, pointer) = (self.ty(record.next()?)?, self.operand(record)?);
        let mut indices = SmallVec::<[Value; 8]>::new();
        while !record.rest().is_empty() {
            indices.push(self.operand(record)?);
        }
        self.builder.element_address(&self.module.types, ty, flags, pointer, &indices)
    }

    fn phi(&mut self, record: &mut Record) -> Result<Value> {
        let ty = self.ty(record.next()?)?;
        let (mut values, mut blocks) = (SmallVec::<[Value; 8]>::new(), SmallVec::<[Block; 8]>::new());
        while record.rest().len() >= 2 {
            let [distance, block] = record.take()?;
            values.push(self.numbered(self.absolute(signed(distance) as u64), ty)?);
            blocks.push(self.block(block)?);
        }
        self.builder.phi(ty, flags_of(Op::Phi, record), &mut values, &mut blocks)
    }

    fn terminator(&mut self, record: &mut Record) -> Result<()> {
        let (op, args, targets): (_, &[Value], &[Block]) = match (record.code, record.rest().len()) {
            (code::RET, 0) => (Op::Return, &[], &[]),
            (code::RET, _) => (Op::Return, &[self.operand(record)?], &[]),
            (code::BR, 1) => (Op::Jump, &[], &[self.block(record.next()?)?]),
            (code::BR, _) => {
                let [yes, no] = record.take()?;
                (Op::Branch, &[self.value(record, Type::I1)?], &[self.block(yes)?, self.block(no)?])
            }
            (code::SWITCH, _) => return self.switch(record),
            _ => (Op::Unreachable, &[], &[]),
        };
        self.builder.terminate(op, args, targets);
        Ok(())
    }

    fn switch(&mut self, record: &mut Record) -> Result<()> {
        let ty = self.ty(record.next()?)?;
        let (mut args, mut targets) = (vec![self.value(record, ty)?], vec![self.block(record.next()?)?]);
        while let Some(case) = record.optional() {
            args.push(self.constant(case)?);
            targets.push(self.block(record.next()?)?);
        }
        self.builder.terminate(Op::Switch, &args, &targets);
        Ok(())
    }
}
