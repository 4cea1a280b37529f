//! Values, and arithmetic on them. It means what Rust's does in a release build, but that nothing panics.

use std::marker::PhantomData;
use std::{fmt, ops};

use ptx_ir::{self as ir, FloatCond, IntCond, Op};

use super::body::Region;
use super::types::Lowered;
use super::{Argument, Bits, Body, Float, Integer, Literal, Number, Scalar, Type, Vector};

/// A `T` that each thread computes. It never changes; a [`Variable`](super::Variable) does.
///
/// The operators take values and literals. Integers wrap, the amount of a shift is taken modulo the width, and
/// division by zero, or of the least value by -1, is undefined. Floating-point operations round one by one, unless
/// [`Contraction::Always`](crate::Contraction::Always) lets them fuse.
pub struct Value<'f, T> {
    pub(super) body: &'f Body,
    id: ir::Value,
    region: Region,
    ty: PhantomData<T>,
}

impl<T> Clone for Value<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Value<'_, T> {}

impl<T> fmt::Debug for Value<'_, T> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.id.fmt(out)
    }
}

/// A [`Value`] of type `T`, or a literal `T`.
pub trait Operand<T: Type>: Argument + Copy {}

impl<T: Type> Operand<T> for Value<'_, T> {}
impl<T: Literal> Operand<T> for T {}

pub(super) trait Lower {
    /// What stands for this in `body`, where it is about to be used.
    #[track_caller]
    fn lower(&self, body: &Body) -> ir::Value;
    fn is_signed(&self) -> bool;
}

impl<T: Literal> Lower for T {
    fn lower(&self, body: &Body) -> ir::Value {
        let bits = self.bits();
        body.edit(|state| state.func.wide(T::IR, &[bits as u64, (bits >> 64) as u64]))
    }

    fn is_signed(&self) -> bool {
        T::SIGNED
    }
}

impl<T: Type> Lower for Value<'_, T> {
    fn lower(&self, body: &Body) -> ir::Value {
        body.edit(|state| {
            if !std::ptr::eq(self.body, body) {
                state.fail("this uses a value of another kernel or function");
            } else if !state.is_open[self.region] {
                state.fail("this uses a value outside the `if_` or the loop that made it; a variable can carry it out");
            } else {
                return self.id;
            }
            state.func.undef(T::IR)
        })
    }

    fn is_signed(&self) -> bool {
        T::SIGNED
    }
}

/// Of three alternatives, the one for what `T` is.
pub(super) fn by_kind<T: Type, R>(signed: R, unsigned: R, float: R) -> R {
    match (T::IR.is_float(), T::SIGNED) {
        (true, _) => float,
        (false, true) => signed,
        (false, false) => unsigned,
    }
}

impl<'f, T: Type> Value<'f, T> {
    pub(super) fn new(body: &'f Body, id: ir::Value, region: Region) -> Self {
        Self { body, id, region, ty: PhantomData }
    }

    #[track_caller]
    pub(super) fn unary<U: Type>(self, op: Op) -> Value<'f, U> {
        let a = self.lower(self.body);
        self.body.value(|state| if T::IR == U::IR && op == Op::Bitcast { a } else { state.at().value(op, &[a], U::IR) })
    }

    #[track_caller]
    pub(super) fn binary<U: Type>(self, op: Op, other: impl Argument) -> Value<'f, U> {
        let args = [self.lower(self.body), other.lower(self.body)];
        self.body.value(|state| state.at().value(op, &args, U::IR))
    }

    /// The same bits as another type of the same width. Pointers convert to and from `u64` so.
    #[track_caller]
    pub fn bitcast<U: Type>(self) -> Value<'f, U> {
        if T::IR.space() != U::IR.space() && T::IR.is_ptr() && U::IR.is_ptr() {
            self.body.edit(|state| state.fail("`bitcast` cannot change a pointer's space; `to_space` can"));
        }
        self.unary(Op::Bitcast)
    }
}

macro_rules! comparisons {
    ($($(#[$doc:meta])* $name:ident = $signed:ident, $unsigned:ident, $float:ident;)*) => {
        /// Comparisons. With a NaN all are false but `ne`.
        impl<'f, T: Scalar> Value<'f, T> {$(
            $(#[$doc])*
            #[track_caller]
            pub fn $name(self, other: impl Operand<T>) -> Value<'f, bool> {
                let [signed, unsigned] = [IntCond::$signed, IntCond::$unsigned].map(Op::ICmp);
                self.binary(by_kind::<T, _>(signed, unsigned, Op::FCmp(FloatCond::$float)), other)
            }
        )*}
    };
}

comparisons! {
    /// `==`
    eq = Eq, Eq, Oeq;
    /// `!=`
    ne = Ne, Ne, Une;
    /// `<`
    lt = Slt, Ult, Olt;
    /// `<=`
    le = Sle, Ule, Ole;
    /// `>`
    gt = Sgt, Ugt, Ogt;
    /// `>=`
    ge = Sge, Uge, Oge;
}

impl<'f> Value<'f, bool> {
    /// `yes` if this is true, else `no`. Both have been computed already.
    #[track_caller]
    pub fn select<T: Type>(self, yes: impl Operand<T>, no: impl Operand<T>) -> Value<'f, T> {
        let (condition, yes, no) = (self.lower(self.body), yes.lower(self.body), no.lower(self.body));
        self.body.value(|state| state.at().select(condition, yes, no))
    }
}

impl Body {
    /// A vector of these lanes; `[x; 4]` repeats one.
    #[track_caller]
    pub fn vector<T: Scalar, const N: usize>(&self, lanes: [impl Operand<T>; N]) -> Value<'_, Vector<T, N>>
    where
        Vector<T, N>: Type,
    {
        let mut vector = self.edit(|state| state.func.undef(Vector::<T, N>::IR));
        for (index, lane) in (0..).zip(lanes) {
            let lane = lane.lower(self);
            vector = self.edit(|state| {
                let index = state.func.int(ir::Type::I32, index);
                state.at().value(Op::InsertElement, &[vector, lane, index], Vector::<T, N>::IR)
            });
        }
        self.value(|_| vector)
    }
}

impl<'f, T: Scalar, const N: usize> Value<'f, Vector<T, N>>
where
    Vector<T, N>: Type,
{
    /// The lanes, from that with the lowest address.
    #[track_caller]
    pub fn lanes(self) -> [Value<'f, T>; N] {
        // A closure would hide the caller's line.
        let mut lanes = [self.binary(Op::ExtractElement, 0u32); N];
        for (index, lane) in (0u32..).zip(&mut lanes).skip(1) {
            *lane = self.binary(Op::ExtractElement, index);
        }
        lanes
    }
}

impl<'f, T: Number + Scalar> Value<'f, T> {
    /// Converts as `as` does: a floating-point number rounds towards zero and saturates, and NaN becomes 0.
    #[track_caller]
    pub fn cast<U: Number + Scalar>(self) -> Value<'f, U> {
        use std::cmp::Ordering::{Equal, Greater, Less};
        match (T::IR.is_float(), U::IR.is_float(), T::IR.bits().cmp(&U::IR.bits())) {
            _ if T::IR == U::IR => self.bitcast(),
            (true, false, _) => {
                self.body.call::<U>(if U::SIGNED { "llvm.fptosi.sat" } else { "llvm.fptoui.sat" }, &[&self])
            }
            (false, true, _) => self.unary(if T::SIGNED { Op::SiToFp } else { Op::UiToFp }),
            (true, true, Equal) => self.unary::<f32>(Op::FpExt).unary(Op::FpTrunc),
            (_, _, Greater) => self.unary(by_kind::<T, _>(Op::Trunc, Op::Trunc, Op::FpTrunc)),
            (_, _, Less | Equal) => self.unary(by_kind::<T, _>(Op::SExt, Op::ZExt, Op::FpExt)),
        }
    }
}

impl<T: Number> Value<'_, T> {
    /// The lesser; of a NaN and a number, the number.
    #[track_caller]
    pub fn min(self, other: impl Operand<T>) -> Self {
        self.body.call::<T>(by_kind::<T, _>("llvm.smin", "llvm.umin", "llvm.minnum"), &[&self, &other])
    }

    /// The greater; of a NaN and a number, the number.
    #[track_caller]
    pub fn max(self, other: impl Operand<T>) -> Self {
        self.body.call::<T>(by_kind::<T, _>("llvm.smax", "llvm.umax", "llvm.maxnum"), &[&self, &other])
    }

    /// The magnitude. That of the least integer is itself.
    #[track_caller]
    pub fn abs(self) -> Self {
        match (T::IR.is_float(), T::SIGNED) {
            (true, _) => self.body.call::<T>("llvm.fabs", &[&self]),
            (false, true) => self.body.call::<T>("llvm.abs", &[&self, &false]),
            (false, false) => self,
        }
    }
}

impl<T: Float> Value<'_, T> {
    /// `self * factor + addend`, rounded once.
    #[track_caller]
    pub fn mul_add(self, factor: impl Operand<T>, addend: impl Operand<T>) -> Self {
        self.body.call::<T>("llvm.fma", &[&self, &factor, &addend])
    }

    /// The square root.
    #[track_caller]
    pub fn sqrt(self) -> Self {
        self.body.call::<T>("llvm.sqrt", &[&self])
    }

    /// The greatest whole number that is not greater.
    #[track_caller]
    pub fn floor(self) -> Self {
        self.body.call::<T>("llvm.floor", &[&self])
    }

    /// The least whole number that is not less.
    #[track_caller]
    pub fn ceil(self) -> Self {
        self.body.call::<T>("llvm.ceil", &[&self])
    }
}

macro_rules! operators {
    ($($class:ident $literals:tt { $($name:ident::$method:ident = $signed:ident, $unsigned:ident, $float:ident;)* })*) => {$($(
        impl<T: $class, R: Operand<T>> ops::$name<R> for Value<'_, T> {
            type Output = Self;

            #[track_caller]
            fn $method(self, other: R) -> Self {
                self.binary(by_kind::<T, _>(Op::$signed, Op::$unsigned, Op::$float), other)
            }
        }
        operators!(@literal_first $name::$method $literals);
    )*)*};
    (@literal_first $name:ident::$method:ident [$($literal:ty),*]) => {$(
        impl<'f> ops::$name<Value<'f, $literal>> for $literal {
            type Output = Value<'f, $literal>;

            #[track_caller]
            fn $method(self, other: Self::Output) -> Self::Output {
                ops::$name::$method(other.body.constant(self), other)
            }
        }
    )*};
}

operators! {
    Number [i8, u8, i16, u16, i32, u32, i64, u64, i128, u128, f32, f64] {
        Add::add = Add, Add, FAdd;
        Sub::sub = Sub, Sub, FSub;
        Mul::mul = Mul, Mul, FMul;
        Div::div = SDiv, UDiv, FDiv;
        Rem::rem = SRem, URem, FRem;
    }
    Bits [] {
        BitAnd::bitand = And, And, And;
        BitOr::bitor = Or, Or, Or;
        BitXor::bitxor = Xor, Xor, Xor;
    }
}

impl<T: Integer> Value<'_, T> {
    #[track_caller]
    fn shift(self, op: Op, amount: impl Operand<T>) -> Self {
        let mask = self.body.value::<T>(|state| state.func.int(T::IR, (T::IR.bits() - 1).into()));
        self.binary(op, self.body.constant(amount) & mask)
    }
}

impl<T: Integer, R: Operand<T>> ops::Shl<R> for Value<'_, T> {
    type Output = Self;

    #[track_caller]
    fn shl(self, amount: R) -> Self {
        self.shift(Op::Shl, amount)
    }
}

impl<T: Integer, R: Operand<T>> ops::Shr<R> for Value<'_, T> {
    type Output = Self;

    #[track_caller]
    fn shr(self, amount: R) -> Self {
        self.shift(if T::SIGNED { Op::AShr } else { Op::LShr }, amount)
    }
}

impl<T: Number> ops::Neg for Value<'_, T> {
    type Output = Self;

    #[track_caller]
    fn neg(self) -> Self {
        if T::IR.is_float() {
            self.unary(Op::FNeg)
        } else {
            self.body.value::<T>(|state| state.func.zero(T::IR)) - self
        }
    }
}

impl<T: Bits> ops::Not for Value<'_, T> {
    type Output = Self;

    #[track_caller]
    fn not(self) -> Self {
        self ^ self.body.value::<T>(|state| state.func.wide(T::IR, &[u64::MAX; 2]))
    }
}
