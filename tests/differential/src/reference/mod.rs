//! What LLVM's operations mean, written from the language reference with nothing from the backend.
//!
//! A value is its bits, as a natural number. An operation gives `None` where its result is poison, its behaviour
//! undefined, or more than one result right.

pub mod float;
pub mod integer;

use std::fmt;

pub use num_bigint::BigInt as Bits;

use float::Float;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scalar {
    Int(u32),
    Float(Float),
}

impl Scalar {
    pub fn width(self) -> u32 {
        match self {
            Self::Int(width) => width,
            Self::Float(float) => float.width(),
        }
    }

    /// The values at which operations go wrong.
    pub fn edges(self) -> Vec<Bits> {
        match self {
            Self::Int(width) => integer::edges(width),
            Self::Float(float) => float.edges(),
        }
    }

    /// Any NaN is as good as another.
    pub fn same(self, a: &Bits, b: &Bits) -> bool {
        a == b || matches!(self, Self::Float(float) if float.is_nan(a) && float.is_nan(b))
    }

    /// As it stands in the name of an intrinsic.
    pub fn suffix(self) -> String {
        match self {
            Self::Float(Float::BFloat) => "bf16".into(),
            Self::Float(float) => format!("f{}", float.width()),
            Self::Int(_) => self.to_string(),
        }
    }

    pub fn literal(self, bits: &Bits) -> String {
        match self {
            Self::Int(1) => (bits.bit(0)).to_string(),
            Self::Int(width) => integer::Int::new(bits.clone(), width).signed.to_string(),
            Self::Float(float) => float.literal(bits),
        }
    }
}

impl fmt::Display for Scalar {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Int(width) => write!(out, "i{width}"),
            Self::Float(float) => out.write_str(float.name()),
        }
    }
}

pub fn to_bytes(bits: &Bits, count: usize) -> Vec<u8> {
    let mut bytes = bits.magnitude().to_bytes_le();
    bytes.resize(count, 0);
    bytes
}

pub fn from_bytes(bytes: &[u8]) -> Bits {
    num_bigint::BigUint::from_bytes_le(bytes).into()
}
