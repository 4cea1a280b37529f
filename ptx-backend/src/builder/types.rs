//! The Rust types that stand for the IR's. They also know their signs, which the IR's integers do not.

#![expect(private_bounds, reason = "private supertraits seal the traits and keep the IR out of the interface")]

use std::marker::PhantomData;

use ptx_ir as ir;
use rustc_apfloat::ieee::{BFloat, Double, Half};
use rustc_apfloat::{Float as _, FloatConvert};

/// What a [`Value`](super::Value) can be: `bool`, a number, a [`Vector`] or a [`Ptr`].
pub trait Type: Lowered + 'static {}

/// Any type but a [`Vector`].
pub trait Scalar: Type {}

/// The integers, the floating-point numbers, and vectors of them.
pub trait Number: Type {}

/// The integers and `bool`.
pub trait Bits: Type {}

/// From `i8` and `u8` to `i128` and `u128`.
pub trait Integer: Number + Bits + Scalar {}

/// `f32`, `f64`, [`F16`], [`Bf16`], and vectors of them.
pub trait Float: Number {}

/// A type whose Rust values are constants of a kernel: `bool` and the scalar numbers.
pub trait Literal: Scalar + Encoded {}

pub(super) trait Lowered {
    const IR: ir::Type;
    const SIGNED: bool = false;
}

pub(super) trait Encoded: Copy {
    fn bits(self) -> u128;
}

/// The bits of an IEEE half-precision number.
#[derive(Clone, Copy, Debug)]
pub struct F16(pub u16);

/// The bits of a bfloat16.
#[derive(Clone, Copy, Debug)]
pub struct Bf16(pub u16);

macro_rules! conversions {
    ($($name:ident = $format:ty),*) => {$(
        impl $name {
            /// The nearest number, which is a literal wherever a value of this type is wanted.
            pub fn from_f32(value: f32) -> Self {
                Self::from_f64(value.into())
            }

            /// The nearest number.
            pub fn from_f64(value: f64) -> Self {
                let narrow: $format = Double::from_bits(value.to_bits().into()).convert(&mut false).value;
                Self(narrow.to_bits() as u16)
            }

            /// Its exact value.
            pub fn to_f32(self) -> f32 {
                let wide: Double = <$format>::from_bits(self.0.into()).convert(&mut false).value;
                f64::from_bits(wide.to_bits() as u64) as f32
            }
        }
    )*};
}

conversions!(F16 = Half, Bf16 = BFloat);

/// `N` numbers that are loaded and stored together, as in CUDA's `float4`. `N` is 2, 4, 8 or 16.
///
/// Arithmetic works lane by lane, and on 16-bit floats pair by pair where the GPU can. For anything else,
/// [`lanes`](super::Value::lanes) takes a vector apart and [`Body::vector`](super::Body::vector) makes one.
#[derive(Debug)]
pub struct Vector<T, const N: usize>(PhantomData<T>);

macro_rules! vectors {
    ($($lanes:literal)*) => {$(
        impl<T: Number + Scalar> Type for Vector<T, $lanes> {}
        impl<T: Number + Scalar> Number for Vector<T, $lanes> {}
        impl<T: Float + Scalar> Float for Vector<T, $lanes> {}

        impl<T: Number + Scalar> Lowered for Vector<T, $lanes> {
            const IR: ir::Type = T::IR.vector($lanes);
            const SIGNED: bool = T::SIGNED;
        }
    )*};
}

vectors!(2 4 8 16);

/// The address of a `T`, in one of the [`space`]s.
#[derive(Debug)]
pub struct Ptr<T, S = space::Generic>(PhantomData<(T, S)>);

impl<T: Type, S: space::Space> Type for Ptr<T, S> {}
impl<T: Type, S: space::Space> Scalar for Ptr<T, S> {}

impl<T: Type, S: space::Space> Lowered for Ptr<T, S> {
    const IR: ir::Type = ir::Type::ptr(S::IR);
}

macro_rules! types {
    ($($rust:ty = $ir:ident, signed: $signed:literal, [$($class:ident),*], |$it:ident| $bits:expr;)*) => {$(
        impl Type for $rust {}
        impl Scalar for $rust {}
        impl Literal for $rust {}
        $(impl $class for $rust {})*

        impl Lowered for $rust {
            const IR: ir::Type = ir::Type::$ir;
            const SIGNED: bool = $signed;
        }

        impl Encoded for $rust {
            fn bits(self) -> u128 {
                let $it = self;
                $bits as u128
            }
        }
    )*};
}

types! {
    bool = I1, signed: false, [Bits], |it| it;
    i8 = I8, signed: true, [Number, Bits, Integer], |it| it;
    u8 = I8, signed: false, [Number, Bits, Integer], |it| it;
    i16 = I16, signed: true, [Number, Bits, Integer], |it| it;
    u16 = I16, signed: false, [Number, Bits, Integer], |it| it;
    i32 = I32, signed: true, [Number, Bits, Integer], |it| it;
    u32 = I32, signed: false, [Number, Bits, Integer], |it| it;
    i64 = I64, signed: true, [Number, Bits, Integer], |it| it;
    u64 = I64, signed: false, [Number, Bits, Integer], |it| it;
    i128 = I128, signed: true, [Number, Bits, Integer], |it| it;
    u128 = I128, signed: false, [Number, Bits, Integer], |it| it;
    f32 = F32, signed: true, [Number, Float], |it| it.to_bits();
    f64 = F64, signed: true, [Number, Float], |it| it.to_bits();
    F16 = F16, signed: true, [Number, Float], |it| it.0;
    Bf16 = BF16, signed: true, [Number, Float], |it| it.0;
}

/// Where a [`Ptr`] points. The compiler infers spaces, so they seldom need naming except for an intrinsic.
pub mod space {
    use ptx_ir as ir;

    /// One of the types of this module.
    pub trait Space: Numbered + 'static {}

    pub(super) trait Numbered {
        const IR: ir::Space;
    }

    macro_rules! spaces {
        ($($(#[$doc:meta])* $name:ident = $ir:ident;)*) => {$(
            $(#[$doc])*
            #[derive(Debug)]
            pub enum $name {}

            impl Space for $name {}

            impl Numbered for $name {
                const IR: ir::Space = ir::Space::$ir;
            }
        )*};
    }

    spaces! {
        /// Any memory.
        Generic = GENERIC;
        /// The device's memory.
        Global = GLOBAL;
        /// Memory that only the host writes.
        Constant = CONST;
        /// The memory of a block.
        Shared = SHARED;
        /// The shared memory of any block of the cluster.
        Cluster = CLUSTER;
        /// Tensor memory, which only intrinsics reach.
        Tensor = TENSOR;
    }
}
