//! Integer arithmetic.

use super::builder::CARRY;
use super::{Decoder, SINK};
use crate::error::Result;
use crate::types::{Kind, Type};

const INTEGERS: &str = "u16 u32 u64 s16 s32 s64";
const WITH_PACKED: &str = "u16 u32 u64 s16 s32 s64 u16x2 s16x2";
const S32: Type = Type::scalar(Kind::Signed, 32);

/// The bits of `a` × `b` from `shift` up, the factors being of type `ty`.
fn product(ty: Type, a: u64, b: u64, shift: u32) -> u64 {
    (ty.integer(a).wrapping_mul(ty.integer(b)) >> shift) as u64
}

/// The `index`th number of type `ty` in `packed`.
fn element(ty: Type, packed: u64, index: u32) -> i128 {
    ty.integer(packed >> (index * ty.bits))
}

impl Decoder<'_, '_> {
    pub(super) fn add_or_subtract(&mut self) -> Result<()> {
        let ty = self.ty(if self.instruction.opcode == "add" { WITH_PACKED } else { INTEGERS })?;
        match (self.instruction.opcode, ty == S32 && self.flag("sat")) {
            ("add", false) => self.lanewise(ty, |[a, b]| a.wrapping_add(b)),
            ("add", true) => self.lanewise(ty, |[a, b]| S32.saturate(S32.integer(a) + S32.integer(b))),
            (_, false) => self.lanewise(ty, |[a, b]| a.wrapping_sub(b)),
            (_, true) => self.lanewise(ty, |[a, b]| S32.saturate(S32.integer(a) - S32.integer(b))),
        }
    }

    /// `add.cc`, `addc`, `sub.cc`, `subc`, `mad.cc` and `madc`.
    ///
    /// As in the hardware, a subtraction adds the complement, so its carry is set when it does not borrow.
    pub(super) fn with_carry(&mut self) -> Result<()> {
        let ty = self.ty("u32 u64 s32 s64")?;
        let carry_out = if self.flag("cc") { CARRY } else { SINK };
        let (operation, uses_carry) = self.instruction.opcode.split_at(3);
        let carry_in = if uses_carry.is_empty() { self.builder.constant((operation == "sub").into()) } else { CARRY };
        let add = move |a: u64, b: u64, carry: u64| {
            let sum = u128::from(ty.truncate(a)) + u128::from(ty.truncate(b)) + u128::from(carry & 1);
            [sum as u64, (sum >> ty.bits) as u64]
        };
        if operation == "mad" {
            let shift = if self.required("lo hi")? == "hi" { ty.bits } else { 0 };
            let (d, [a, b, c]) = self.result_and_sources([ty; 3])?;
            let outputs = [self.destination(d, ty)?, carry_out];
            return self.compute(outputs, [a, b, c, carry_in], move |[a, b, c, carry]| {
                add(product(ty, a, b, shift), c, carry)
            });
        }
        let complement = if operation == "sub" { u64::MAX } else { 0 };
        let (d, [a, b]) = self.result_and_sources([ty; 2])?;
        let outputs = [self.destination(d, ty)?, carry_out];
        self.compute(outputs, [a, b, carry_in], move |[a, b, carry]| add(a, b ^ complement, carry))
    }

    /// `mul`, `mad`, `mul24` and `mad24`.
    pub(super) fn multiply(&mut self) -> Result<()> {
        let (adds, is_24) = (self.instruction.opcode.starts_with("mad"), self.instruction.opcode.ends_with("24"));
        let ty = self.ty(if is_24 { "u32 s32" } else { INTEGERS })?;
        let factor = if is_24 { Type { bits: 24, ..ty } } else { ty };
        let (result, shift) = match self.required(if is_24 || ty.bits == 64 { "lo hi" } else { "lo hi wide" })? {
            "lo" => (ty, 0),
            "hi" => (ty, if is_24 { 16 } else { ty.bits }),
            _ => (ty.doubled(), 0),
        };
        if !adds {
            self.pure(result, [ty; 2], move |[a, b]| product(factor, a, b, shift))
        } else if ty == S32 && shift > 0 && self.flag("sat") {
            self.lanewise(ty, move |[a, b, c]| S32.saturate(S32.integer(product(factor, a, b, shift)) + S32.integer(c)))
        } else {
            self.pure(result, [ty, ty, result], move |[a, b, c]| product(factor, a, b, shift).wrapping_add(c))
        }
    }

    /// `div` and `rem`. The ISA leaves division by zero open; it gives all ones.
    pub(super) fn divide(&mut self) -> Result<()> {
        let ty = self.ty(INTEGERS)?;
        let divide = if self.instruction.opcode == "div" { i128::checked_div } else { i128::checked_rem };
        self.lanewise(ty, move |[a, b]| divide(ty.integer(a), ty.integer(b)).unwrap_or(-1) as u64)
    }

    pub(super) fn min_max(&mut self) -> Result<()> {
        let ty = self.ty(WITH_PACKED)?;
        let floor = if ty.is_signed() && ty.width() == 32 && self.flag("relu") { 0 } else { i128::MIN };
        let choose = if self.instruction.opcode == "min" { i128::min } else { i128::max };
        self.lanewise(ty, move |[a, b]| choose(ty.integer(a), ty.integer(b)).max(floor) as u64)
    }

    /// `abs` and `neg`.
    pub(super) fn sign(&mut self) -> Result<()> {
        let ty = self.ty("s16 s32 s64")?;
        match self.instruction.opcode {
            "abs" => self.lanewise(ty, move |[a]| ty.integer(a).unsigned_abs() as u64),
            _ => self.lanewise(ty, |[a]| a.wrapping_neg()),
        }
    }

    pub(super) fn sad(&mut self) -> Result<()> {
        let ty = self.ty(INTEGERS)?;
        self.lanewise(ty, move |[a, b, c]| c.wrapping_add(ty.integer(a).abs_diff(ty.integer(b)) as u64))
    }

    /// `dp4a` and `dp2a`.
    pub(super) fn dot_product(&mut self) -> Result<()> {
        let count = if self.instruction.opcode == "dp4a" { 4 } else { 2 };
        let first = if count == 2 && self.required("lo hi")? == "hi" { 2 } else { 0 };
        let left = Type { bits: 32 / count, ..self.ty("u32 s32")? };
        let right = Type { bits: 8, ..self.ty("u32 s32")? };
        self.lanewise(Type::B32, move |[a, b, c]| {
            c.wrapping_add((0..count).map(|i| element(left, a, i) * element(right, b, first + i)).sum::<i128>() as u64)
        })
    }

    /// The SIMD video instructions on `count` elements, with their default selectors and mask.
    pub(super) fn video(&mut self, count: u32) -> Result<()> {
        let mut element_type = || self.ty("u32 s32").map(|ty| Type { bits: 32 / count, ..ty });
        let (result, left, right) = (element_type()?, element_type()?, element_type()?);
        let operation: fn(i128, i128) -> i128 = match self.instruction.opcode.trim_end_matches(['2', '4']) {
            "vadd" => |a, b| a + b,
            "vsub" => |a, b| a - b,
            "vavrg" => |a, b| (a + b + i128::from(a + b >= 0)) >> 1,
            "vabsdiff" => |a, b| (a - b).abs(),
            "vmin" => i128::min,
            _ => i128::max,
        };
        let mode = self.optional("sat add");
        let (saturates, accumulates) = (mode == Some("sat"), mode == Some("add"));
        self.lanewise(Type::B32, move |[a, b, c]| {
            let values = (0..count).map(|i| operation(element(left, a, i), element(right, b, i)));
            if accumulates {
                return c.wrapping_add(values.sum::<i128>() as u64);
            }
            let narrow = |value| result.truncate(if saturates { result.saturate(value) } else { value as u64 });
            values.rfold(0, |packed, value| packed << result.bits | narrow(value))
        })
    }
}
