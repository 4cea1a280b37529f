//! The functions on floats.
//!
//! They compute in `f64`, which is more than twice as precise as the other formats, so a sum, product, quotient or root
//! may be rounded to it first.

use rustc_apfloat::ieee::{BFloat, Double, Half, Single};
use rustc_apfloat::{Float, FloatConvert};

use super::Bits;
use crate::Type;

/// Evaluates `$body` with `$format` as the software format of a type.
macro_rules! in_format {
    ($ty:expr, $format:ident => $body:expr) => {
        in_format!($ty, $format => $body; F16 Half, BF16 BFloat, F32 Single)
    };
    ($ty:expr, $format:ident => $body:expr; $($name:ident $known:ident),*) => {
        match $ty {
            $(Type::$name => { type $format = $known; $body })*
            _ => { type $format = Double; $body }
        }
    };
}

macro_rules! arithmetic {
    ($($name:ident($a:ident $(, $b:ident)?) = $body:expr;)*) => {$(
        pub fn $name($a: Self $(, $b: Self)?) -> Self {
            let ty = $a.ty;
            let $a = $a.to_f64();
            $(let $b = $b.to_f64();)?
            Self::float(ty, $body)
        }
    )*};
}

fn convert<From: Float + FloatConvert<To>, To: Float>(bits: u64) -> u64 {
    From::from_bits(bits.into()).convert(&mut false).value.to_bits() as u64
}

impl Bits {
    /// The nearest float of a type.
    pub fn float(ty: Type, value: f64) -> Self {
        let bits = match ty {
            Type::F16 => convert::<Double, Half>(value.to_bits()),
            Type::BF16 => convert::<Double, BFloat>(value.to_bits()),
            Type::F32 => (value as f32).to_bits().into(),
            _ => value.to_bits(),
        };
        Self::new(ty, bits)
    }

    pub fn to_f64(self) -> f64 {
        match self.ty {
            Type::F16 => f64::from_bits(convert::<Half, Double>(self.value)),
            Type::BF16 => f32::from_bits((self.value as u32) << 16).into(),
            Type::F32 => f32::from_bits(self.value as u32).into(),
            _ => f64::from_bits(self.value),
        }
    }

    arithmetic! {
        fp_add(a, b) = a + b;
        fp_sub(a, b) = a - b;
        fp_mul(a, b) = a * b;
        fp_div(a, b) = a / b;
        fp_sqrt(a) = a.sqrt();
        fp_round_down(a) = a.floor();
        fp_round_up(a) = a.ceil();
        fp_round_in(a) = a.trunc();
        fp_round_even(a) = a.round_ties_even();
    }

    pub fn fp_fma(a: Self, b: Self, c: Self) -> Self {
        let bits = in_format!(a.ty, Format => {
            let [a, b, c] = [a, b, c].map(|it| Format::from_bits(it.value.into()));
            a.mul_add(b, c).value.to_bits()
        });
        Self::new(a.ty, bits as u64)
    }

    pub fn fp_is_nan(a: Self) -> Self {
        a.to_f64().is_nan().into()
    }

    pub fn fp_is_infinite(a: Self) -> Self {
        a.to_f64().is_infinite().into()
    }

    pub fn fp_eq(a: Self, b: Self) -> Self {
        (a.to_f64() == b.to_f64()).into()
    }

    pub fn fp_lt(a: Self, b: Self) -> Self {
        (a.to_f64() < b.to_f64()).into()
    }

    pub fn fp_to_fp(a: Self, ty: Type) -> Self {
        Self::float(ty, a.to_f64())
    }

    pub fn fp_to_sbv(a: Self, ty: Type) -> Self {
        Self::number(ty, a.to_f64() as i64)
    }

    pub fn fp_to_ubv(a: Self, ty: Type) -> Self {
        Self::new(ty, a.to_f64() as u64)
    }

    fn from_integer(number: i128, ty: Type) -> Self {
        Self::new(ty, in_format!(ty, Format => Format::from_i128(number).value.to_bits()) as u64)
    }

    pub fn fp_from_sbv(a: Self, ty: Type) -> Self {
        Self::from_integer(a.signed().into(), ty)
    }

    pub fn fp_from_ubv(a: Self, ty: Type) -> Self {
        Self::from_integer(a.value.into(), ty)
    }

    pub fn fp_exceeds_sbv(a: Self, ty: Type) -> Self {
        let bound = f64::from(ty.bits() - 1).exp2();
        (!(-bound..bound).contains(&a.to_f64().trunc())).into()
    }

    pub fn fp_exceeds_ubv(a: Self, ty: Type) -> Self {
        (!(0.0..f64::from(ty.bits()).exp2()).contains(&a.to_f64().trunc())).into()
    }
}
