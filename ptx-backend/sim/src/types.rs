//! PTX's scalar and packed types.
//!
//! Every value travels as a `u64` whose bits above its type's width mean nothing, so a reader extends or
//! truncates and a writer need not.

use crate::float::Format;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Predicate,
    Bits,
    Unsigned,
    Signed,
    Float(Format),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Type {
    pub kind: Kind,
    /// The width of one lane.
    pub bits: u32,
    /// 2 for a packed type such as `.f16x2`, otherwise 1.
    pub lanes: u32,
}

impl Type {
    pub const PRED: Self = Self::scalar(Kind::Predicate, 1);
    pub const B32: Self = Self::scalar(Kind::Bits, 32);
    pub const B64: Self = Self::scalar(Kind::Bits, 64);

    pub const fn scalar(kind: Kind, bits: u32) -> Self {
        Self { kind, bits, lanes: 1 }
    }

    /// Reads a name such as `s32` or `bf16x2`.
    pub fn parse(name: &str) -> Option<Self> {
        let (lane, lanes) = name.strip_suffix("x2").map_or((name, 1), |lane| (lane, 2));
        let (kind, bits) = match lane {
            "pred" => (Kind::Predicate, 1),
            "f16" => (Kind::Float(Format::F16), 16),
            "bf16" => (Kind::Float(Format::BF16), 16),
            "tf32" => (Kind::Float(Format::TF32), 32),
            "f32" => (Kind::Float(Format::F32), 32),
            "f64" => (Kind::Float(Format::F64), 64),
            "e4m3" => (Kind::Float(Format::E4M3), 8),
            "e5m2" => (Kind::Float(Format::E5M2), 8),
            "e2m3" => (Kind::Float(Format::E2M3), 8),
            "e3m2" => (Kind::Float(Format::E3M2), 8),
            "e2m1" => (Kind::Float(Format::E2M1), 4),
            "b8" | "b16" | "b32" | "b64" | "b128" => (Kind::Bits, lane[1..].parse().ok()?),
            "u8" | "u16" | "u32" | "u64" => (Kind::Unsigned, lane[1..].parse().ok()?),
            "s8" | "s16" | "s32" | "s64" => (Kind::Signed, lane[1..].parse().ok()?),
            _ => return None,
        };
        Some(Self { kind, bits, lanes })
    }

    /// The width of all lanes together.
    pub fn width(self) -> u32 {
        self.bits * self.lanes
    }

    pub fn bytes(self) -> usize {
        self.width().div_ceil(8) as usize
    }

    pub fn is_signed(self) -> bool {
        self.kind == Kind::Signed
    }

    pub fn format(self) -> Option<Format> {
        match self.kind {
            Kind::Float(format) => Some(format),
            _ => None,
        }
    }

    /// The same kind of integer, twice as wide.
    pub fn doubled(self) -> Self {
        Self { bits: 2 * self.bits, ..self }
    }

    /// The low lane of `value`, zero-extended.
    pub fn truncate(self, value: u64) -> u64 {
        value & low_bits(self.bits)
    }

    /// The number that the low lane of `value` stands for.
    pub fn integer(self, value: u64) -> i128 {
        if self.is_signed() { sign_extend(value, self.bits).into() } else { self.truncate(value).into() }
    }

    /// The nearest value of this integer type, extended to 64 bits.
    pub fn saturate(self, value: i128) -> u64 {
        let least = if self.is_signed() { -(1 << (self.bits - 1)) } else { 0 };
        value.clamp(least, least + i128::from(low_bits(self.bits))) as u64
    }

    /// Applies `f` to each lane of the operands, and packs the results.
    #[inline]
    pub fn map_lanes<const N: usize>(self, operands: [u64; N], f: impl Fn([u64; N]) -> u64) -> u64 {
        let lane = |shift: u32| self.truncate(f(operands.map(|value| self.truncate(value >> shift)))) << shift;
        (0..self.lanes).fold(0, |packed, index| packed | lane(index * self.bits))
    }
}

/// A mask of the `count` lowest bits, for any `count`.
pub(crate) fn low_bits(count: u32) -> u64 {
    !u64::MAX.unbounded_shl(count)
}

/// The signed value of the lowest `bits` (1 to 64) of `value`.
pub(crate) fn sign_extend(value: u64, bits: u32) -> i64 {
    (value << (64 - bits)) as i64 >> (64 - bits)
}
