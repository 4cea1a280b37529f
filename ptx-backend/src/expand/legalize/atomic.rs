//! Atomic operations: an instruction where there is one, else a loop of compare-and-swap on the value or on the word
//! around it. No other thread sees the stack, where they are plain loads and stores.

use ptx_ir::fault::{Result, bail};
use ptx_ir::shorthand::Values;
use ptx_ir::{Access, AccessKind, Align, Cursor, Inst, IntCond, Op, Ordering, RmwOp, Scope, Space, Type, Value};

use super::stack::{OnStack, Reach};
use crate::target::{Requirement, Target};

struct Atomic<'a> {
    target: &'a Target,
    op: Op,
    access: Access,
    address: Value,
    /// After the address. The parts of a vector are changed together.
    operands: Values,
    /// Of the value in memory; an integer if that has several parts.
    ty: Type,
}

pub(super) fn expand(at: &mut Cursor<'_>, target: &Target, stack: &Reach, inst: Inst) -> Result<()> {
    at.settle_args(inst);
    let (op, address, operands) = (at.op(inst), at.arg(inst, 0), Values::from_slice(&at.args(inst)[1..]));
    let results: Values = at.results(inst).collect();
    let part = at.ty(*results.first().unwrap_or_else(|| &operands[0]));
    let ty = if results.len() > 1 { Type::int(part.bits() * results.len() as u32) } else { part };
    let atomic = Atomic { target, op, access: op.access().unwrap_or_default(), address, operands, ty };
    let old = match (stack.of(at, address), op, at.ty(address).space()) {
        (OnStack::Yes, ..) | (_, Op::Load(_) | Op::Store(_), Space::CONST | Space::PARAM) => {
            atomic.private(at, address)
        }
        (_, _, Space::CONST | Space::PARAM) => bail!(at.origin.pos, "this atomic operation is on read-only memory"),
        (OnStack::Maybe, Op::Rmw(..) | Op::CmpXchg(_), _) => {
            atomic.check(at)?;
            let is_local = at.value(Op::IsLocal, &[address], Type::I1);
            at.either(is_local, |at, is_local| {
                if !is_local {
                    return atomic.shared(at);
                }
                let address = at.cast_space(address, Space::LOCAL);
                atomic.private(at, address)
            })
        }
        _ => {
            atomic.check(at)?;
            atomic.shared(at)
        }
    };
    if let Some(old) = old {
        results.iter().zip(at.unpack(old, part)).for_each(|(&result, value)| at.replace(result, value));
    }
    Ok(())
}

/// A value narrower than the narrowest compare-and-swap, as a field of the word around it.
struct Field {
    word: Value,
    shift: Value,
    /// The bits of the word that are not the field's.
    others: Value,
}

impl Field {
    fn new(at: &mut Cursor<'_>, address: Value, align: Align, ty: Type) -> Self {
        let skew = if align.bytes() >= 4 {
            at.int(Type::I64, 0)
        } else {
            let bits = at.bits_of(address);
            at.and(bits, 3)
        };
        let back = at.neg(skew);
        let word = if back == skew { address } else { at.binary(Op::PtrAdd, address, back) };
        let skew = at.resize(skew, Type::I32, false);
        let (shift, ones) = (at.shl(skew, 3), at.ones(Type::I32, 0..ty.bits()));
        let mask = at.shl(ones, shift);
        Self { word, shift, others: at.not(mask) }
    }

    fn place(&self, at: &mut Cursor<'_>, value: Value) -> Value {
        let bits = at.bits_of(value);
        let bits = at.resize(bits, Type::I32, false);
        at.shl(bits, self.shift)
    }

    fn insert(&self, at: &mut Cursor<'_>, word: Value, value: Value) -> Value {
        let (kept, placed) = (at.and(word, self.others), self.place(at, value));
        at.or(kept, placed)
    }

    fn extract(&self, at: &mut Cursor<'_>, word: Value, ty: Type) -> Value {
        let moved = at.lshr(word, self.shift);
        let bits = at.resize(moved, Type::int(ty.bits()), false);
        at.cast(bits, ty)
    }
}

impl Atomic<'_> {
    fn check(&self, at: &Cursor<'_>) -> Result<()> {
        let (pos, bytes) = (at.origin.pos, u64::from(self.ty.bytes()));
        if bytes > 16 {
            bail!(pos, "an atomic access of {bytes} bytes is not supported: the widest is of 16");
        }
        if self.access.align.bytes() < bytes {
            bail!(pos, "an atomic access of {bytes} bytes must be aligned to {bytes}");
        }
        Ok(())
    }

    fn private(&self, at: &mut Cursor<'_>, address: Value) -> Option<Value> {
        let access = Access { ordering: Ordering::NotAtomic, ..self.access };
        if let Op::Store(_) = self.op {
            at.store(address, self.operands[0], access);
            return None;
        }
        let old = at.load(self.ty, address, access);
        if !matches!(self.op, Op::Load(_)) {
            let new = self.updated(at, old);
            at.store(address, new, access);
        }
        Some(old)
    }

    /// With the fences that the ordering needs.
    fn shared(&self, at: &mut Cursor<'_>) -> Option<Value> {
        use Ordering::*;
        let Access { ordering, scope, .. } = self.access;
        // A volatile load or store cannot state an ordering.
        let is_volatile = self.access.kind == AccessKind::Volatile && matches!(self.op, Op::Load(_) | Op::Store(_));
        let by_fences = is_volatile || !self.target.meets(Requirement::HAS_MEMORY_MODEL);
        let is_store = matches!(self.op, Op::Store(_));
        let fence = |at: &mut Cursor<'_>, needed: bool| {
            if needed && scope != Scope::Thread {
                at.emit(Op::Fence(if ordering == SeqCst { SeqCst } else { AcqRel }, scope), &[], &[]);
            }
        };
        fence(at, ordering == SeqCst || by_fences && matches!(ordering, Release | AcqRel));
        let old = match self.op {
            Op::Store(access) => {
                at.store(self.address, self.operands[0], access);
                None
            }
            Op::Load(access) => Some(at.load(self.ty, self.address, access)),
            _ => Some(self.modify(at)),
        };
        fence(at, by_fences && !is_store && matches!(ordering, Acquire | AcqRel | SeqCst));
        old
    }

    fn is_native(&self, op: Op, ty: Type) -> bool {
        self.target.is_legal(op, Type::PTR, ty)
    }

    fn modify(&self, at: &mut Cursor<'_>) -> Value {
        let (access, ty, bits) = (self.access, self.ty, Type::int(self.ty.bits()));
        let (op, negation) = match self.op {
            Op::Rmw(RmwOp::Sub, _) => (Op::Rmw(RmwOp::Add, access), Some(Op::Sub)),
            Op::Rmw(RmwOp::FSub, _) => (Op::Rmw(RmwOp::FAdd, access), Some(Op::FNeg)),
            op => (op, None),
        };
        // Where a wide swap is missing there is no other way, and selection says which GPUs have it.
        let is_only_way = matches!(op, Op::CmpXchg(_)) && ty.bits() >= 32;
        if is_only_way || self.is_native(op, ty) {
            let mut args = self.operands.clone();
            args[0] = match negation {
                Some(Op::FNeg) => at.unary(Op::FNeg, args[0]),
                Some(_) => at.neg(args[0]),
                None => args[0],
            };
            args.insert(0, self.address);
            return at.value(op, &args, ty);
        }
        if ty.bits() >= 32 {
            let old = self.swap_loop(at, self.address, bits, |at, old| {
                let old = at.cast(old, ty);
                let new = self.updated(at, old);
                at.cast(new, bits)
            });
            return at.cast(old, ty);
        }
        let field = Field::new(at, self.address, access.align, ty);
        let word = self.modify_field(at, &field);
        field.extract(at, word, ty)
    }

    /// Yields the old word.
    fn modify_field(&self, at: &mut Cursor<'_>, field: &Field) -> Value {
        if let Op::Rmw(op @ (RmwOp::And | RmwOp::Or | RmwOp::Xor), access) = self.op {
            let placed = field.place(at, self.operands[0]);
            let operand = if op == RmwOp::And { at.or(placed, field.others) } else { placed };
            return at.value(Op::Rmw(op, Access { align: Align::of(4), ..access }), &[field.word, operand], Type::I32);
        }
        self.swap_loop(at, field.word, Type::I32, |at, word| {
            let old = field.extract(at, word, self.ty);
            let new = self.updated(at, old);
            field.insert(at, word, new)
        })
    }

    /// Swaps in `update` of the integer at an address until nothing has come between, and yields the old integer.
    fn swap_loop(
        &self,
        at: &mut Cursor<'_>,
        address: Value,
        ty: Type,
        update: impl FnOnce(&mut Cursor<'_>, Value) -> Value,
    ) -> Value {
        let align = Align::of(ty.bytes().into());
        // The first load is only a guess, so it orders nothing. A plain one would be a race.
        let guess = at.load(ty, address, Access { align, ordering: Ordering::Relaxed, ..self.access });
        at.repeat(guess, |at, expected| {
            let new = update(at, expected);
            let found = at.value(Op::CmpXchg(Access { align, ..self.access }), &[address, expected, new], ty);
            (found, at.test(IntCond::Ne, found, expected))
        })
    }

    /// What the operation leaves in memory, where it finds `old`.
    fn updated(&self, at: &mut Cursor<'_>, old: Value) -> Value {
        let Op::Rmw(op, _) = self.op else {
            let matches = at.icmp(IntCond::Eq, old, self.operands[0]);
            return at.select(matches, self.operands[1], old);
        };
        let parts = at.unpack(old, at.ty(self.operands[0]));
        let parts: Values =
            parts.iter().zip(&self.operands).map(|(&old, &operand)| combine(at, op, old, operand)).collect();
        at.pack(&parts, self.ty)
    }
}

fn combine(at: &mut Cursor<'_>, op: RmwOp, old: Value, operand: Value) -> Value {
    let op = match op {
        RmwOp::Add => Op::Add,
        RmwOp::Sub => Op::Sub,
        RmwOp::And => Op::And,
        RmwOp::Or => Op::Or,
        RmwOp::Xor => Op::Xor,
        RmwOp::Max => Op::SMax,
        RmwOp::Min => Op::SMin,
        RmwOp::UMax => Op::UMax,
        RmwOp::UMin => Op::UMin,
        RmwOp::FAdd => Op::FAdd,
        RmwOp::FSub => Op::FSub,
        RmwOp::FMax | RmwOp::FMaximumNum => Op::MaxNum,
        RmwOp::FMin | RmwOp::FMinimumNum => Op::MinNum,
        RmwOp::FMaximum => Op::Maximum,
        RmwOp::FMinimum => Op::Minimum,
        RmwOp::Xchg => return operand,
        RmwOp::Nand => {
            let both = at.and(old, operand);
            return at.not(both);
        }
        RmwOp::UIncWrap => {
            let (wraps, next) = (at.test(IntCond::Uge, old, operand), at.add(old, 1));
            return at.choose(wraps, 0, next);
        }
        RmwOp::UDecWrap => {
            // Zero wraps round to the greatest number, so one minimum covers both ways to start again.
            let previous = at.add(old, -1);
            return at.binary(Op::UMin, previous, operand);
        }
        RmwOp::USubCond | RmwOp::USubSat => {
            let (borrows, difference) = (at.test(IntCond::Ult, old, operand), at.sub(old, operand));
            let instead = if op == RmwOp::USubSat { at.like(old, 0) } else { old };
            return at.select(borrows, instead, difference);
        }
    };
    at.binary(op, old, operand)
}
