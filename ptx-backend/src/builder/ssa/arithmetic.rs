//! Constants, arithmetic, comparisons and conversions.

use ptx_ir::{self as ir, Flags, FloatCond, IntCond, Op};

use super::{Builder, Type, Value, mirror};
use crate::builder::{Bf16, F16};

mirror! {
    /// An operation on two values of one type. Division by zero is undefined, as is a shift by the width or more.
    BinaryOp: Op {
        Add = Op::Add,
        Sub = Op::Sub,
        Mul = Op::Mul,
        SDiv = Op::SDiv,
        UDiv = Op::UDiv,
        SRem = Op::SRem,
        URem = Op::URem,
        Shl = Op::Shl,
        /// Shifts right, filling with zeros.
        LShr = Op::LShr,
        /// Shifts right, filling with the sign.
        AShr = Op::AShr,
        And = Op::And,
        Or = Op::Or,
        Xor = Op::Xor,
        FAdd = Op::FAdd,
        FSub = Op::FSub,
        FMul = Op::FMul,
        FDiv = Op::FDiv,
        FRem = Op::FRem,
    }
}

mirror! {
    /// A test of two integers or pointers, signed or unsigned, or of two floating-point numbers. With a NaN all of
    /// the last are false but `FNe` and `Unordered`.
    Comparison: Op {
        Eq = Op::ICmp(IntCond::Eq),
        Ne = Op::ICmp(IntCond::Ne),
        Slt = Op::ICmp(IntCond::Slt),
        Sle = Op::ICmp(IntCond::Sle),
        Sgt = Op::ICmp(IntCond::Sgt),
        Sge = Op::ICmp(IntCond::Sge),
        Ult = Op::ICmp(IntCond::Ult),
        Ule = Op::ICmp(IntCond::Ule),
        Ugt = Op::ICmp(IntCond::Ugt),
        Uge = Op::ICmp(IntCond::Uge),
        FEq = Op::FCmp(FloatCond::Oeq),
        FNe = Op::FCmp(FloatCond::Une),
        FLt = Op::FCmp(FloatCond::Olt),
        FLe = Op::FCmp(FloatCond::Ole),
        FGt = Op::FCmp(FloatCond::Ogt),
        FGe = Op::FCmp(FloatCond::Oge),
        /// Either is a NaN.
        Unordered = Op::FCmp(FloatCond::Uno),
    }
}

mirror! {
    /// A change of type.
    Conversion: Op {
        Trunc = Op::Trunc,
        ZExt = Op::ZExt,
        SExt = Op::SExt,
        FpTrunc = Op::FpTrunc,
        FpExt = Op::FpExt,
        /// Undefined out of range, like the next; the intrinsic `llvm.fptosi.sat` saturates.
        FpToSi = Op::FpToSi,
        FpToUi = Op::FpToUi,
        SiToFp = Op::SiToFp,
        UiToFp = Op::UiToFp,
        /// The same bits, between types of one width. Pointers convert to and from integers so.
        Bitcast = Op::Bitcast,
        /// The same place, as an address in another space.
        SpaceCast = Op::SpaceCast,
    }
}

mirror! {
    /// What a front end knows of a sum, a difference, a product or a left shift. If it is wrong, the result is
    /// undefined. Indices that never overflow make cheaper addresses.
    Overflow: Flags {
        /// Nothing.
        Wraps = Flags::NONE,
        /// LLVM's `nsw`, as in C's signed arithmetic.
        NeverSigned = Flags::NSW,
        /// LLVM's `nuw`.
        NeverUnsigned = Flags::NUW,
    }
}

/// The liberties that the compiler may take with floating-point operations. They combine with `|`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FastMath(pub(super) Flags);

impl FastMath {
    /// Each operation is rounded as IEEE 754 says.
    pub const NONE: Self = Self(Flags::NONE);
    /// A product and a sum may be fused, as CUDA does by default.
    pub const CONTRACT: Self = Self(Flags::CONTRACT);
    /// Division, square roots, `exp`, `log`, `sin` and their kin may use the GPU's quick approximations.
    pub const APPROXIMATE: Self = Self(Flags::AFN);
    /// A division may become a product with the reciprocal.
    pub const RECIPROCAL: Self = Self(Flags::ARCP);
    /// Operations may be regrouped.
    pub const REASSOCIATE: Self = Self(Flags::REASSOC);
    /// No operand or result is a NaN.
    pub const NO_NANS: Self = Self(Flags::NNAN);
    /// No operand or result is infinite.
    pub const NO_INFINITIES: Self = Self(Flags::NINF);
    /// The sign of a zero does not matter.
    pub const NO_SIGNED_ZEROS: Self = Self(Flags::NSZ);
    /// All of these.
    pub const ALL: Self = Self(Flags::FAST);
}

impl std::ops::BitOr for FastMath {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// Constants. One of a vector type is the same in every lane.
impl Builder {
    /// An integer, which must fit `ty` as a signed or as an unsigned number.
    #[track_caller]
    pub fn int(&mut self, ty: Type, value: i128) -> Value {
        if !ty.is_int() {
            return self.wrong_type("an integer", ty);
        }
        let width = ty.ir.lane_bits();
        if width < 127 && !(-1 << (width - 1)..1 << width).contains(&value) {
            return self.mistake(ty, format!("{value} does not fit `{ty:?}`"));
        }
        let mut words = vec![value as u64, (value >> 64) as u64];
        words.resize(width.div_ceil(64) as usize, if value < 0 { u64::MAX } else { 0 });
        self.splat(ty, &words)
    }

    /// The floating-point number of type `ty` that is nearest to `value`.
    #[track_caller]
    pub fn float(&mut self, ty: Type, value: f64) -> Value {
        let bits = match ty.ir.lane() {
            ir::Type::F16 => F16::from_f64(value).0.into(),
            ir::Type::BF16 => Bf16::from_f64(value).0.into(),
            ir::Type::F32 => (value as f32).to_bits().into(),
            ir::Type::F64 => value.to_bits(),
            _ => return self.wrong_type("a floating-point number", ty),
        };
        self.splat(ty, &[bits])
    }

    /// The value of any type whose bits are all zero, such as a null pointer.
    #[track_caller]
    pub fn zero(&mut self, ty: Type) -> Value {
        let id = self.func.zero(self.module.sized(ty));
        self.wrap(id)
    }

    /// A value of any type that must not matter.
    #[track_caller]
    pub fn undefined(&mut self, ty: Type) -> Value {
        let id = self.func.undef(self.module.sized(ty));
        self.wrap(id)
    }

    /// A scalar or vector with these bits, low word first, in each lane.
    pub(in crate::builder) fn splat(&mut self, ty: Type, words: &[u64]) -> Value {
        let lane = self.func.wide(ty.ir.lane(), words);
        let id = ty.lanes().map_or(lane, |lanes| self.func.compound(ty.ir, &vec![lane; lanes as usize]));
        self.wrap(id)
    }

    /// The value of an integer constant of at most 64 bits, read as signed.
    #[track_caller]
    pub(in crate::builder) fn known_int(&mut self, value: Value) -> Option<i64> {
        let id = self.id(value);
        self.func.signed(id)
    }
}

/// Arithmetic. Whatever is not here, from `llvm.smin` to `llvm.exp`, is an [`intrinsic`](Self::intrinsic).
impl Builder {
    /// Gives the floating-point operations that follow these liberties, and returns those that held before.
    pub fn set_fast_math(&mut self, liberties: FastMath) -> FastMath {
        std::mem::replace(&mut self.fast_math, liberties)
    }

    pub(super) fn liberties(&self, ty: Type) -> Flags {
        if ty.is_float() { self.fast_math.0 } else { Flags::NONE }
    }

    /// `a op b`. Integers wrap.
    #[track_caller]
    pub fn binary(&mut self, op: BinaryOp, a: Value, b: Value) -> Value {
        self.binary_with(op, Overflow::Wraps, a, b)
    }

    /// `a op b`, with a promise about overflow.
    #[track_caller]
    pub fn binary_with(&mut self, op: BinaryOp, overflow: Overflow, a: Value, b: Value) -> Value {
        if overflow != Overflow::Wraps && !matches!(op, BinaryOp::Add | BinaryOp::Sub | BinaryOp::Mul | BinaryOp::Shl) {
            return self.mistake(a.ty(), format!("`{op:?}` takes no promise about overflow"));
        }
        let args = [self.id(a), self.id(b)];
        self.emit(op.ir(), overflow.ir() | self.liberties(a.ty()), &args, self.func.ty(args[0]))
    }

    /// `-a`, of an integer or a floating-point number.
    #[track_caller]
    pub fn negate(&mut self, a: Value) -> Value {
        if a.ty().is_float() {
            let id = self.id(a);
            return self.emit(Op::FNeg, self.fast_math.0, &[id], a.ty().ir);
        }
        let zero = self.zero(a.ty());
        self.binary(BinaryOp::Sub, zero, a)
    }

    /// An integer or a [`Type::BOOL`] with each bit flipped.
    #[track_caller]
    pub fn not(&mut self, a: Value) -> Value {
        let ones = self.int(a.ty(), -1);
        self.binary(BinaryOp::Xor, a, ones)
    }

    /// A [`Type::BOOL`], or a vector of them.
    #[track_caller]
    pub fn compare(&mut self, comparison: Comparison, a: Value, b: Value) -> Value {
        let args = [self.id(a), self.id(b)];
        self.emit(comparison.ir(), self.liberties(a.ty()), &args, ir::Type::I1.vector(a.ty().ir.lanes()))
    }

    /// `yes` if the condition is true, else `no`. They may be of any type.
    #[track_caller]
    pub fn select(&mut self, condition: Value, yes: Value, no: Value) -> Value {
        let args = [self.id(condition), self.id(yes), self.id(no)];
        self.emit(Op::Select, Flags::NONE, &args, self.func.ty(args[1]))
    }

    /// `value` as another type. If it has that type already, it is returned.
    #[track_caller]
    pub fn convert(&mut self, conversion: Conversion, value: Value, to: Type) -> Value {
        let id = self.id(value);
        let [from, target] = [self.func.ty(id), self.module.sized(to)];
        let are_pointers = from.is_ptr() && target.is_ptr();
        let skips_generic = from.space() != ir::Space::GENERIC && target.space() != ir::Space::GENERIC;
        match conversion {
            _ if from == target => self.wrap(id),
            Conversion::Bitcast if are_pointers && from.space() != target.space() => {
                self.mistake(to, "a bitcast cannot change a pointer's space; `to_space` and `SpaceCast` can")
            }
            Conversion::SpaceCast if skips_generic => {
                let generic = self.at().value(Op::SpaceCast, &[id], ir::Type::PTR.vector(from.lanes()));
                self.emit(Op::SpaceCast, Flags::NONE, &[generic], target)
            }
            _ => self.emit(conversion.ir(), Flags::NONE, &[id], target),
        }
    }

    /// An integer, truncated or extended to `to` as needed.
    #[track_caller]
    pub fn resize(&mut self, value: Value, to: Type, is_signed: bool) -> Value {
        if let Some(&other) = [value.ty(), to].iter().find(|ty| !ty.is_int()) {
            return self.wrong_type("an integer", other);
        } else if value.ty().lanes() != to.lanes() {
            return self.mistake(to, format!("`{:?}` and `{to:?}` differ in their lanes", value.ty()));
        }
        let id = self.id(value);
        let id = self.at().resize(id, to.ir, is_signed);
        self.wrap(id)
    }
}
