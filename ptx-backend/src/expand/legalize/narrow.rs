//! Integers of widths that no register has are held in the low bits of a wider one.
//!
//! The bits above are left as they fall until an operation depends on them. What is known of them is recorded, so a
//! value is masked or sign-extended at most once in a block, and not at all when it comes that way.

use ptx_ir::fault::Result;
use ptx_ir::{Access, Block, Inst, IntCond, Op, Type, Value};

use super::Legalizer;

pub(super) fn is_narrow(ty: Type) -> bool {
    ty.is_int() && !super::is_register(ty) && !ty.bits().is_multiple_of(64)
}

/// The type that holds a narrow one. A GPU computes on 32 bits, so an `i16` would only add conversions.
pub(super) fn promoted(ty: Type) -> Type {
    Type::int(if ty.bits() <= 32 { 32 } else { ty.bits().next_multiple_of(64) })
}

/// Whether an operation that is not legal on this type of register should be done on its promoted type.
pub(super) fn needs_wider_register(op: Op, operand: Type) -> bool {
    matches!(operand, Type::I1 | Type::I16) && !matches!(op, Op::Select | Op::Trunc | Op::ZExt | Op::SExt)
}

/// What an operation needs in the upper bits of an operand.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Fill {
    Zero,
    Sign,
    Any,
}

/// What the upper bits are known to be. For a number that is not negative, both may hold.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Known {
    zero: bool,
    sign: bool,
}

impl Known {
    pub const NOTHING: Self = Self { zero: false, sign: false };
    pub const ZERO: Self = Self { zero: true, sign: false };
    pub const SIGN: Self = Self { zero: false, sign: true };
    pub const BOTH: Self = Self { zero: true, sign: true };

    fn satisfies(self, fill: Fill) -> bool {
        [self.zero, self.sign, true][fill as usize]
    }
}

impl std::ops::BitAnd for Known {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self { zero: self.zero && other.zero, sign: self.sign && other.sign }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Narrow {
    holder: Value,
    known: Known,
    /// The load that defines it, until the first use settles whether that extends by zeros or by the sign.
    open_load: Option<Inst>,
    /// The latest extensions by zeros and by the sign, each with the block in which it may be reused.
    extensions: [Option<(Block, Value)>; 2],
}

impl Legalizer<'_> {
    /// Says that the low bits of `holder` are the value of `result`.
    pub(super) fn define(&mut self, result: Value, holder: Value, known: Known) {
        let ty = self.at.ty(result);
        if is_narrow(ty) {
            self.forms.narrow.insert(result, Narrow { holder, known, open_load: None, extensions: [None; 2] });
        } else {
            let value = self.at.resize(holder, ty, false);
            self.at.replace(result, value);
        }
    }

    /// The same for the only result of a load that fills the upper bits with zeros, unless its first use objects.
    pub(super) fn define_loaded(&mut self, result: Value, load: Inst) {
        let narrow =
            Narrow { holder: self.at.result(load), known: Known::ZERO, open_load: Some(load), extensions: [None; 2] };
        self.forms.narrow.insert(result, narrow);
    }

    /// What is known of `extend(value, Fill::Any)`. Nothing is of a value that the walk has yet to reach.
    pub(super) fn known(&mut self, value: Value) -> Known {
        if let Some(words) = self.at.constant_words(value) {
            let top = self.at.ty(value).bits() as usize - 1;
            return Known { zero: true, sign: words[top / 64] >> (top % 64) == 0 };
        }
        let Some(narrow) = self.forms.narrow.get_mut(&self.at.resolve(value)) else { return Known::NOTHING };
        narrow.open_load = None;
        narrow.known
    }

    /// An integer in its promoted type.
    pub(super) fn extend(&mut self, value: Value, fill: Fill) -> Value {
        let (value, ty) = (self.at.resolve(value), self.at.ty(value));
        if !is_narrow(ty) {
            return self.at.resize(value, promoted(ty), fill == Fill::Sign);
        }
        let Some(narrow) = self.forms.narrow.get_mut(&value) else {
            let words = self.at.constant_words(value).expect("a narrow value is defined before it is used");
            let holder = self.at.wide(promoted(ty), &words);
            return if self.known(value).satisfies(fill) { holder } else { self.fill(holder, ty, fill) };
        };
        if let (Some(load), Fill::Sign) = (narrow.open_load.take(), fill)
            && let Op::Load(access) = self.at.op(load)
        {
            self.at.set_op(load, Op::Load(Access { signed: true, ..access }));
            narrow.known = Known::SIGN;
        }
        let mut narrow = *narrow;
        if narrow.known.satisfies(fill) {
            return narrow.holder;
        }
        if let Some((_, extended)) = narrow.extensions[fill as usize].filter(|&(block, _)| block == self.at.block) {
            return extended;
        }
        let extended = self.fill(narrow.holder, ty, fill);
        narrow.extensions[fill as usize] = Some((self.at.block, extended));
        self.forms.narrow.insert(value, narrow);
        extended
    }

    fn fill(&mut self, holder: Value, ty: Type, fill: Fill) -> Value {
        let wide = self.at.ty(holder);
        if fill == Fill::Zero {
            let mask = self.at.ones(wide, 0..ty.bits());
            return self.at.and(holder, mask);
        }
        let spare = wide.bits() - ty.bits();
        if let Some(bits) = self.at.bits(holder) {
            let spare = 64 - ty.bits();
            return self.at.int(wide, ((bits << spare) as i64 >> spare) as u64);
        }
        let spare = self.at.int(Type::I32, spare.into());
        let raised = self.at.shl(holder, spare);
        self.at.ashr(raised, spare)
    }

    /// The `i32` by which to shift, for an amount of any type.
    pub(super) fn shift_amount(&mut self, amount: Value) -> Value {
        let ty = self.at.ty(amount);
        let fill = if ty.bits() < 32 { Fill::Zero } else { Fill::Any };
        let amount = if is_narrow(ty) { self.extend(amount, fill) } else { amount };
        let low = self.words(amount)[0];
        self.at.resize(low, Type::I32, false)
    }

    /// Does an operation on the promoted type.
    pub(super) fn promote(&mut self, inst: Inst, args: &[Value]) -> Result<()> {
        use Op::*;
        let (op, result) = (self.at.op(inst), self.at.result(inst));
        let ty = self.at.ty(result);
        let (holder, known) = match op {
            Add | Sub | Mul => (self.binary(op, args, Fill::Any), Known::NOTHING),
            UDiv | URem | UMin | UMax => (self.binary(op, args, Fill::Zero), Known::ZERO),
            SDiv | SRem | SMin | SMax => (self.binary(op, args, Fill::Sign), Known::SIGN),
            And | Or | Xor => {
                let (a, b) = (self.known(args[0]), self.known(args[1]));
                let zero = if op == And { a.zero || b.zero } else { a.zero && b.zero };
                (self.binary(op, args, Fill::Any), Known { zero, ..a & b })
            }
            Shl => (self.shift(op, args, Fill::Any), Known::NOTHING),
            LShr => (self.shift(op, args, Fill::Zero), Known::ZERO),
            AShr => (self.shift(op, args, Fill::Sign), Known::SIGN),
            Select => {
                let known = self.known(args[1]) & self.known(args[2]);
                let (yes, no) = (self.extend(args[1], Fill::Any), self.extend(args[2], Fill::Any));
                (self.at.choose(args[0], yes, no), known)
            }
            ICmp(cond) => (self.compare(cond, args[0], args[1]), Known::NOTHING),
            Abs | CtPop | Ctlz | Cttz | BSwap | BitReverse => (self.on_bits(op, args[0]), Known::ZERO),
            Trunc | Bitcast => (self.convert(args[0], ty, Fill::Any), Known::NOTHING),
            ZExt => (self.convert(args[0], ty, Fill::Zero), Known::BOTH),
            SExt => (self.convert(args[0], ty, Fill::Sign), Known::SIGN),
            FpToUi => (self.at.value(op, args, promoted(ty)), Known::ZERO),
            FpToSi => (self.at.value(op, args, promoted(ty)), Known::SIGN),
            UiToFp | SiToFp => {
                let number = self.extend(args[0], if op == SiToFp { Fill::Sign } else { Fill::Zero });
                (self.at.value(op, &[number], ty), Known::NOTHING)
            }
            _ => return Err(self.unsupported(inst)),
        };
        self.define(result, holder, known);
        Ok(())
    }

    fn binary(&mut self, op: Op, args: &[Value], fill: Fill) -> Value {
        let (a, b) = (self.extend(args[0], fill), self.extend(args[1], fill));
        self.at.arithmetic(op, a, b)
    }

    fn shift(&mut self, op: Op, args: &[Value], fill: Fill) -> Value {
        let (a, amount) = (self.extend(args[0], fill), self.shift_amount(args[1]));
        self.at.arithmetic(op, a, amount)
    }

    fn compare(&mut self, cond: IntCond, a: Value, b: Value) -> Value {
        // Extension by the sign keeps the unsigned order too, so it serves if both come that way.
        let by_sign = cond.is_signed() || self.known(a).sign && (self.known(b).sign || self.at.bits(b).is_some());
        let fill = if by_sign { Fill::Sign } else { Fill::Zero };
        let (a, b) = (self.extend(a, fill), self.extend(b, fill));
        self.at.test(cond, a, b)
    }

    /// The result has zeros in its upper bits.
    fn on_bits(&mut self, op: Op, value: Value) -> Value {
        let ty = self.at.ty(value);
        let spare = promoted(ty).bits() - ty.bits();
        let mut holder = match op {
            Op::Abs => self.extend(value, Fill::Sign),
            Op::CtPop | Op::Ctlz => self.extend(value, Fill::Zero),
            _ => self.extend(value, Fill::Any),
        };
        if op == Op::Cttz {
            let stop = self.at.ones(promoted(ty), ty.bits()..ty.bits() + 1);
            holder = self.at.or(holder, stop);
        }
        let result = self.at.unary(op, holder);
        match op {
            Op::Ctlz => self.at.sub(result, spare),
            Op::BSwap | Op::BitReverse => self.at.lshr(result, spare),
            _ => result,
        }
    }

    fn convert(&mut self, value: Value, to: Type, fill: Fill) -> Value {
        let value = if is_narrow(self.at.ty(value)) { self.extend(value, fill) } else { value };
        self.at.resize(value, if is_narrow(to) { promoted(to) } else { to }, fill == Fill::Sign)
    }
}
