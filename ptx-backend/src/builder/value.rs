//! Values, and arithmetic on them. It means what Rust's does in a release build, but that nothing panics.

use std::marker::PhantomData;
use std::{fmt, ops};

use ptx_ir::Align;

use super::body::Region;
use super::ssa::{self, BinaryOp, Comparison, Conversion};
use super::{Argument, Bf16, Bits, Body, F16, Integer, Literal, Number, Scalar, Type, Vector};

/// A `T` that each thread computes. It never changes; a [`Variable`](super::Variable) does.
///
/// The operators take values and literals. Integers wrap, the amount of a shift is taken modulo the width, and
/// division by zero, or of the least value by -1, is undefined. Floating-point operations round one by one, unless
/// [`FastMath`](super::FastMath) or [`Contraction::Always`](crate::Contraction::Always) lets them fuse.
pub struct Value<'f, T> {
    pub(super) body: &'f Body,
    id: ssa::Value,
    region: Region,
    /// What is known of a pointer beyond what its type says.
    pub(super) align: Align,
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
#[expect(private_bounds, reason = "a private supertrait seals the trait")]
pub trait Operand<T: Type>: Argument + Lower + Copy {}

impl<T: Type> Operand<T> for Value<'_, T> {}
impl<T: Literal> Operand<T> for T {}

pub(super) trait Lower {
    /// What stands for this in `body`, where it is about to be used.
    #[track_caller]
    fn lower(&self, body: &Body) -> ssa::Value;
    fn is_signed(&self) -> bool;
}

impl<T: Literal> Lower for T {
    fn lower(&self, body: &Body) -> ssa::Value {
        let bits = self.bits();
        body.builder().splat(ssa::Type::of::<T>(), &[bits as u64, (bits >> 64) as u64])
    }

    fn is_signed(&self) -> bool {
        T::SIGNED
    }
}

impl<T: Type> Lower for Value<'_, T> {
    fn lower(&self, body: &Body) -> ssa::Value {
        let mistake = if !std::ptr::eq(self.body, body) {
            "this uses a value of another kernel or function"
        } else if !body.is_open.borrow()[self.region] {
            "this uses a value outside the `if_` or the loop that made it; a variable can carry it out"
        } else {
            return self.id;
        };
        body.builder().mistake(ssa::Type::of::<T>(), mistake)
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
    pub(super) fn new(body: &'f Body, id: ssa::Value, region: Region) -> Self {
        Self { body, id, region, align: Align::ONE, ty: PhantomData }
    }

    #[track_caller]
    pub(super) fn convert<U: Type>(self, conversion: Conversion) -> Value<'f, U> {
        let value = self.lower(self.body);
        self.body.typed(self.body.builder().convert(conversion, value, ssa::Type::of::<U>()))
    }

    #[track_caller]
    fn binary(self, op: BinaryOp, other: impl Operand<T>) -> Self {
        let [a, b] = [self.lower(self.body), other.lower(self.body)];
        self.body.typed(self.body.builder().binary(op, a, b))
    }

    /// The same bits as another type of the same width. Pointers convert to and from `u64` so.
    #[track_caller]
    pub fn bitcast<U: Type>(self) -> Value<'f, U> {
        self.convert(Conversion::Bitcast)
    }
}

macro_rules! comparisons {
    ($($(#[$doc:meta])* $name:ident = $signed:ident, $unsigned:ident, $float:ident;)*) => {
        /// Comparisons. With a NaN all are false but `ne`.
        impl<'f, T: Scalar> Value<'f, T> {$(
            $(#[$doc])*
            #[track_caller]
            pub fn $name(self, other: impl Operand<T>) -> Value<'f, bool> {
                let comparison = by_kind::<T, _>(Comparison::$signed, Comparison::$unsigned, Comparison::$float);
                let [a, b] = [self.lower(self.body), other.lower(self.body)];
                self.body.typed(self.body.builder().compare(comparison, a, b))
            }
        )*}
    };
}

comparisons! {
    /// `==`
    eq = Eq, Eq, FEq;
    /// `!=`
    ne = Ne, Ne, FNe;
    /// `<`
    lt = Slt, Ult, FLt;
    /// `<=`
    le = Sle, Ule, FLe;
    /// `>`
    gt = Sgt, Ugt, FGt;
    /// `>=`
    ge = Sge, Uge, FGe;
}

impl<'f> Value<'f, bool> {
    /// `yes` if this is true, else `no`. Both have been computed already.
    #[track_caller]
    pub fn select<T: Type>(self, yes: impl Operand<T>, no: impl Operand<T>) -> Value<'f, T> {
        let (condition, yes, no) = (self.lower(self.body), yes.lower(self.body), no.lower(self.body));
        self.body.typed(self.body.builder().select(condition, yes, no))
    }
}

impl Body {
    /// A small constant of a type that is not known to be a [`Literal`].
    #[track_caller]
    pub(super) fn integer<T: Integer>(&self, value: i128) -> Value<'_, T> {
        self.typed(self.builder().int(ssa::Type::of::<T>(), value))
    }

    /// A vector of these lanes; `[x; 4]` repeats one.
    #[track_caller]
    pub fn vector<T: Scalar, const N: usize>(&self, lanes: [impl Operand<T>; N]) -> Value<'_, Vector<T, N>>
    where
        Vector<T, N>: Type,
    {
        let mut members = Vec::new();
        for lane in lanes {
            members.push(lane.lower(self));
        }
        self.typed(self.builder().compose(ssa::Type::of::<Vector<T, N>>(), &members))
    }
}

impl<'f, T: Scalar, const N: usize> Value<'f, Vector<T, N>>
where
    Vector<T, N>: Type,
{
    /// The lanes, from that with the lowest address.
    #[track_caller]
    pub fn lanes(self) -> [Value<'f, T>; N] {
        let vector = self.lower(self.body);
        // A closure would hide the caller's line.
        let mut lanes = [self.body.typed(self.body.builder().extract(vector, 0)); N];
        for (index, lane) in (0..).zip(&mut lanes).skip(1) {
            *lane = self.body.typed(self.body.builder().extract(vector, index));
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
            (false, true, _) => self.convert(if T::SIGNED { Conversion::SiToFp } else { Conversion::UiToFp }),
            (true, true, Equal) => self.convert::<f32>(Conversion::FpExt).convert(Conversion::FpTrunc),
            (_, _, Greater) => self.convert(if T::IR.is_float() { Conversion::FpTrunc } else { Conversion::Trunc }),
            (_, _, Less | Equal) => {
                self.convert(by_kind::<T, _>(Conversion::SExt, Conversion::ZExt, Conversion::FpExt))
            }
        }
    }
}

macro_rules! operators {
    ($($class:ident $literals:tt { $($name:ident::$method:ident = $signed:ident, $unsigned:ident, $float:ident;)* })*) => {$($(
        impl<T: $class, R: Operand<T>> ops::$name<R> for Value<'_, T> {
            type Output = Self;

            #[track_caller]
            fn $method(self, other: R) -> Self {
                self.binary(by_kind::<T, _>(BinaryOp::$signed, BinaryOp::$unsigned, BinaryOp::$float), other)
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
    Number [i8, u8, i16, u16, i32, u32, i64, u64, i128, u128, f32, f64, F16, Bf16] {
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
    fn shift(self, op: BinaryOp, amount: impl Operand<T>) -> Self {
        let mask = self.body.integer::<T>((T::IR.bits() - 1).into());
        self.binary(op, self.body.constant(amount) & mask)
    }
}

impl<T: Integer, R: Operand<T>> ops::Shl<R> for Value<'_, T> {
    type Output = Self;

    #[track_caller]
    fn shl(self, amount: R) -> Self {
        self.shift(BinaryOp::Shl, amount)
    }
}

impl<T: Integer, R: Operand<T>> ops::Shr<R> for Value<'_, T> {
    type Output = Self;

    #[track_caller]
    fn shr(self, amount: R) -> Self {
        self.shift(if T::SIGNED { BinaryOp::AShr } else { BinaryOp::LShr }, amount)
    }
}

impl<T: Number> ops::Neg for Value<'_, T> {
    type Output = Self;

    #[track_caller]
    fn neg(self) -> Self {
        let value = self.lower(self.body);
        self.body.typed(self.body.builder().negate(value))
    }
}

impl<T: Bits> ops::Not for Value<'_, T> {
    type Output = Self;

    #[track_caller]
    fn not(self) -> Self {
        let value = self.lower(self.body);
        self.body.typed(self.body.builder().not(value))
    }
}
