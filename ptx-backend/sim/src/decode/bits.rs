//! Logic, shifts, bit fields and byte permutations.

use super::Decoder;
use crate::error::Result;
use crate::types::{Type, low_bits, sign_extend};

const NOT_FOUND: u64 = 0xffff_ffff;

impl Decoder<'_, '_> {
    pub(super) fn logic(&mut self) -> Result<()> {
        let ty = self.ty("pred b16 b32 b64")?;
        match self.instruction.opcode {
            "and" => self.pure(ty, [ty; 2], |[a, b]| a & b),
            "or" => self.pure(ty, [ty; 2], |[a, b]| a | b),
            "xor" => self.pure(ty, [ty; 2], |[a, b]| a ^ b),
            "not" => self.pure(ty, [ty], |[a]| !a),
            _ => self.lanewise(ty, |[a]| (a == 0).into()),
        }
    }

    pub(super) fn lop3(&mut self) -> Result<()> {
        let ty = self.ty("b32")?;
        let lookup = move |a: u64, b: u64, c: u64, table: u64| {
            let literal = |value: u64, row: u32, bit: u32| if row >> bit & 1 == 1 { value } else { !value };
            let rows = (0..8).filter(|row| table >> row & 1 == 1);
            ty.truncate(rows.fold(0, |d, row| d | literal(a, row, 2) & literal(b, row, 1) & literal(c, row, 0)))
        };
        let Some(is_and) = self.optional("and or").map(|name| name == "and") else {
            return self.pure(ty, [ty; 4], move |[a, b, c, table]| lookup(a, b, c, table));
        };
        let (destination, inputs) = self.result_and_sources([ty, ty, ty, ty, Type::PRED])?;
        let outputs = self.destination_pair(destination, ty)?;
        self.compute(outputs, inputs, move |[a, b, c, table, q]| {
            let d = lookup(a, b, c, table);
            [d, if is_and { u64::from(d != 0) & q } else { u64::from(d != 0) | q }]
        })
    }

    /// `shl` and `shr`. An amount beyond the width acts as the width.
    pub(super) fn shift(&mut self) -> Result<()> {
        let is_left = self.instruction.opcode == "shl";
        let ty = self.ty(if is_left { "b16 b32 b64" } else { "b16 b32 b64 u16 u32 u64 s16 s32 s64" })?;
        let types = [ty, Type::B32];
        if is_left {
            self.pure(ty, types, |[a, n]| a.unbounded_shl(n as u32))
        } else if ty.is_signed() {
            self.pure(ty, types, move |[a, n]| sign_extend(a, ty.bits).unbounded_shr(n as u32) as u64)
        } else {
            self.pure(ty, types, move |[a, n]| ty.truncate(a).unbounded_shr(n as u32))
        }
    }

    /// Takes `.clamp` or `.wrap`, as what it does to a 32-bit count of bits.
    fn count_mode(&mut self) -> Result<fn(u64) -> u32> {
        Ok(if self.required("clamp wrap")? == "clamp" { |n| (n as u32).min(32) } else { |n| n as u32 & 31 })
    }

    pub(super) fn funnel_shift(&mut self) -> Result<()> {
        let (is_left, count, ty) = (self.required("l r")? == "l", self.count_mode()?, self.ty("b32")?);
        self.lanewise(ty, move |[low, high, n]| (high << 32 | low) >> if is_left { 32 - count(n) } else { count(n) })
    }

    /// `popc`, `clz` and `brev`.
    pub(super) fn whole_word(&mut self) -> Result<()> {
        let ty = self.ty("b32 b64")?;
        match self.instruction.opcode {
            "popc" => self.pure(Type::B32, [ty], move |[a]| ty.truncate(a).count_ones().into()),
            "clz" => self.pure(Type::B32, [ty], move |[a]| (ty.truncate(a).leading_zeros() + ty.bits - 64).into()),
            _ => self.pure(ty, [ty], move |[a]| a.reverse_bits() >> (64 - ty.bits)),
        }
    }

    pub(super) fn bfind(&mut self) -> Result<()> {
        let (from_top, ty) = (self.flag("shiftamt"), self.ty("u32 u64 s32 s64")?);
        self.pure(Type::B32, [ty], move |[a]| {
            let value = ty.integer(a);
            let highest = value.max(!value).checked_ilog2();
            highest.map_or(NOT_FOUND, |bit| if from_top { ty.bits - 1 - bit } else { bit }.into())
        })
    }

    pub(super) fn fns(&mut self) -> Result<()> {
        let ty = self.ty("b32")?;
        self.lanewise(ty, |[mask, base, offset]| {
            let offset = sign_extend(offset, 32);
            let mut set_bits = (0..32).filter(|bit| mask >> bit & 1 == 1);
            let found = match offset {
                0 => set_bits.find(|&bit| bit == base),
                1.. => set_bits.filter(|&bit| bit >= base).nth(offset as usize - 1),
                _ => set_bits.filter(|&bit| bit <= base).nth_back(!offset as usize),
            };
            found.unwrap_or(NOT_FOUND)
        })
    }

    pub(super) fn bfe(&mut self) -> Result<()> {
        let ty = self.ty("u32 u64 s32 s64")?;
        self.pure(ty, [ty, Type::B32, Type::B32], move |[a, start, length]| {
            // Bits above the top of `a` repeat its sign, as the extension of `a` does.
            let shifted = ty.integer(a).unbounded_shr(start as u32 & 0xff) as u64;
            match (length as u32 & 0xff).min(64) {
                0 => 0,
                bits => Type { bits, ..ty }.integer(shifted) as u64,
            }
        })
    }

    pub(super) fn bfi(&mut self) -> Result<()> {
        let ty = self.ty("b32 b64")?;
        self.pure(ty, [ty, ty, Type::B32, Type::B32], |[field, base, start, length]| {
            let start = start as u32 & 0xff;
            let mask = low_bits(length as u32 & 0xff).unbounded_shl(start);
            base & !mask | field.unbounded_shl(start) & mask
        })
    }

    pub(super) fn bmsk(&mut self) -> Result<()> {
        let (count, ty) = (self.count_mode()?, self.ty("b32")?);
        self.lanewise(ty, move |[start, length]| low_bits(count(length)) << count(start))
    }

    pub(super) fn szext(&mut self) -> Result<()> {
        let (count, ty) = (self.count_mode()?, self.ty("u32 s32")?);
        self.lanewise(ty, move |[a, n]| match count(n) {
            0 => 0,
            bits => Type { bits, ..ty }.integer(a) as u64,
        })
    }

    pub(super) fn prmt(&mut self) -> Result<()> {
        let ty = self.ty("b32")?;
        // A mode is a choice among four selectors, made by the low two bits of `c`.
        let selectors = self.take(|mode| match mode {
            "f4e" => Some([0x3210, 0x4321, 0x5432, 0x6543]),
            "b4e" => Some([0x5670, 0x6701, 0x7012, 0x0123]),
            "rc8" => Some([0x0000, 0x1111, 0x2222, 0x3333]),
            "ecl" => Some([0x3210, 0x3211, 0x3222, 0x3333]),
            "ecr" => Some([0x0000, 0x1110, 0x2210, 0x3210]),
            "rc16" => Some([0x1010, 0x3232, 0x1010, 0x3232]),
            _ => None,
        });
        self.lanewise(ty, move |[a, b, c]| {
            let selector = selectors.map_or(c, |selectors| selectors[c as usize & 3]);
            let bytes = (b << 32 | a).to_le_bytes();
            let pick = |nibble: u64| match bytes[nibble as usize & 7] {
                byte if nibble & 8 == 0 => byte,
                byte => (byte as i8 >> 7) as u8,
            };
            u32::from_le_bytes([0, 4, 8, 12].map(|shift| pick(selector >> shift))).into()
        })
    }
}
