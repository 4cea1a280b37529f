//! The encodings of floating-point types, and the operations that are only about their bits.

use crate::{Cursor, FloatCond, Op, Type, Value};

#[derive(Clone, Copy)]
pub struct Format {
    /// The bits after the leading one.
    pub fraction: u32,
    /// Also the greatest exponent of a finite number.
    pub bias: i32,
}

impl Format {
    pub fn of(ty: Type) -> Self {
        let (fraction, bias) = match ty.lane() {
            Type::F16 => (10, 15),
            Type::BF16 => (7, 127),
            Type::F32 => (23, 127),
            Type::F64 => (52, 1023),
            _ => (112, 16383),
        };
        Self { fraction, bias }
    }

    /// The bits of a power of two that is not subnormal; infinity if it is too large.
    pub fn power_of_two(self, exponent: i32) -> u128 {
        ((exponent.min(self.bias + 1) + self.bias) as u128) << self.fraction
    }

    pub fn infinity(self) -> u128 {
        self.power_of_two(self.bias + 1)
    }

    pub fn quiet_nan(self) -> u128 {
        self.infinity() | 1 << (self.fraction - 1)
    }
}

impl Cursor<'_> {
    /// The constant with these bits in each lane.
    pub fn encoded(&mut self, ty: Type, bits: u128) -> Value {
        let bits = if ty.is_vector() { bits << ty.lane_bits() | bits } else { bits };
        self.wide(ty, &[bits as u64, (bits >> 64) as u64])
    }

    pub fn power_of_two(&mut self, ty: Type, exponent: i32) -> Value {
        self.encoded(ty, Format::of(ty).power_of_two(exponent))
    }

    /// Two to the power of an `i32`, which is at least the least normal exponent and at most that of infinity.
    pub fn exp2_of_int(&mut self, ty: Type, exponent: Value) -> Value {
        let format = Format::of(ty);
        let biased = self.add(exponent, format.bias);
        let biased = self.resize(biased, ty.as_int(), false);
        let bits = self.shl(biased, format.fraction);
        self.cast(bits, ty)
    }

    /// The bits of a scalar or a pair, as one integer.
    pub fn bits_of(&mut self, a: Value) -> Value {
        self.cast(a, Type::int(self.ty(a).bits()))
    }

    /// The bits of a scalar float without its sign.
    pub fn magnitude_bits(&mut self, a: Value) -> Value {
        let (bits, ty) = (self.bits_of(a), self.ty(a));
        let mask = self.ones(ty.as_int(), 0..ty.bits() - 1);
        self.and(bits, mask)
    }

    /// Extends or rounds a scalar float to `ty`, as needed.
    pub fn resize_float(&mut self, a: Value, ty: Type) -> Value {
        match self.ty(a) {
            from if from == ty => a,
            from => self.value(if from.bits() < ty.bits() { Op::FpExt } else { Op::FpTrunc }, &[a], ty),
        }
    }

    /// A NaN if `a` or `b` is one, else `otherwise`.
    pub fn propagate_nan(&mut self, a: Value, b: Value, otherwise: Value) -> Value {
        let (unordered, ty) = (self.fcmp(FloatCond::Uno, a, b), self.ty(a));
        let nan = self.encoded(ty, Format::of(ty).quiet_nan());
        self.select(unordered, nan, otherwise)
    }
}
