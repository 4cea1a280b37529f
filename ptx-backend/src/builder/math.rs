//! The functions of numbers that are not operators.

use super::value::by_kind;
use super::{Float, Integer, Number, Operand, Value};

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

/// Methods that pass their operands, and then any constants, to one of LLVM's intrinsics.
macro_rules! methods {
    ($($(#[$doc:meta])* $name:ident($($operand:ident),*) = $intrinsic:literal $(, $constant:literal)?;)*) => {$(
        $(#[$doc])*
        #[track_caller]
        pub fn $name(self $(, $operand: impl Operand<T>)*) -> Self {
            self.body.call::<T>($intrinsic, &[&self $(, &$operand)* $(, &$constant)?])
        }
    )*};
}

impl<T: Integer> Value<'_, T> {
    methods! {
        /// How many bits are set.
        count_ones() = "llvm.ctpop";
        /// How many bits stand above the highest that is set.
        leading_zeros() = "llvm.ctlz", false;
        /// How many bits stand below the lowest that is set.
        trailing_zeros() = "llvm.cttz", false;
        /// The bits in the opposite order.
        reverse_bits() = "llvm.bitreverse";
    }
}

impl<T: Float> Value<'_, T> {
    methods! {
        /// `self * factor + addend`, rounded once.
        mul_add(factor, addend) = "llvm.fma";
        /// The square root.
        sqrt() = "llvm.sqrt";
        /// The greatest whole number that is not greater.
        floor() = "llvm.floor";
        /// The least whole number that is not less.
        ceil() = "llvm.ceil";
        /// The whole part.
        trunc() = "llvm.trunc";
        /// The nearest whole number, with ties away from zero.
        round() = "llvm.round";
        /// The nearest whole number, with ties to the even one.
        round_ties_even() = "llvm.roundeven";
        /// This magnitude with the sign of `sign`.
        copysign(sign) = "llvm.copysign";
    }
}

/// The built-in routines, which need no library. [`FastMath::APPROXIMATE`](super::FastMath::APPROXIMATE) lets those
/// for which the GPU has an instruction use it.
impl<T: Float> Value<'_, T> {
    methods! {
        /// *e* to this power.
        exp() = "llvm.exp";
        /// 2 to this power.
        exp2() = "llvm.exp2";
        /// 10 to this power.
        exp10() = "llvm.exp10";
        /// The natural logarithm.
        #[doc(alias = "ln")]
        log() = "llvm.log";
        /// The logarithm to base 2.
        log2() = "llvm.log2";
        /// The logarithm to base 10.
        log10() = "llvm.log10";
        /// This to the power of `exponent`.
        #[doc(alias = "powf")]
        pow(exponent) = "llvm.pow";
        /// The sine of an angle in radians.
        sin() = "llvm.sin";
        /// The cosine.
        cos() = "llvm.cos";
        /// The tangent.
        tan() = "llvm.tan";
        /// The inverse sine.
        asin() = "llvm.asin";
        /// The inverse cosine.
        acos() = "llvm.acos";
        /// The inverse tangent.
        atan() = "llvm.atan";
        /// The angle of the point (`x`, `self`).
        atan2(x) = "llvm.atan2";
        /// The hyperbolic sine.
        sinh() = "llvm.sinh";
        /// The hyperbolic cosine.
        cosh() = "llvm.cosh";
        /// The hyperbolic tangent.
        tanh() = "llvm.tanh";
    }
}
