//! `cvt`. A result is extended to the whole slot, since its register may be wider than its type.

use rustc_apfloat::Round;

use super::Decoder;
use super::float::rounding;
use super::operand::Fit;
use crate::error::Result;
use crate::float::{Format, power_of_two, round_to_integral};
use crate::types::{Kind, Type};

const TYPES: &str =
    "u8 u16 u32 u64 s8 s16 s32 s64 f16 bf16 f32 f64 tf32 f16x2 bf16x2 e4m3x2 e5m2x2 e2m3x2 e3m2x2 e2m1x2";

impl Decoder<'_, '_> {
    pub(super) fn cvt(&mut self) -> Result<()> {
        if self.flag("pack") {
            return self.pack();
        } else if self.modifiers.contains(&"ue8m0x2") {
            return self.scale_factors();
        }
        let (to, from) = (self.ty(TYPES)?, self.ty(TYPES)?);
        let ftz = [to, from].iter().any(|ty| ty.format() == Some(Format::F32)) && self.flag("ftz");
        let saturates = self.flag("sat");
        match (to.format(), from.format()) {
            (_, Some(Format::TF32)) => Err(self.unsupported()),
            (Some(target), Some(source)) => {
                let convert = self.float_to_float(target, source, ftz, saturates)?;
                self.conversion(to, from, convert)
            }
            _ if to.lanes + from.lanes > 2 || to.format() == Some(Format::TF32) => Err(self.unsupported()),
            (None, None) if saturates => self.conversion(to, from, move |a| to.saturate(from.integer(a))),
            (None, None) => self.conversion(to, from, move |a| to.integer(from.integer(a) as u64) as u64),
            (Some(target), None) => {
                let round = self.take(rounding).ok_or_else(|| self.unsupported())?;
                self.conversion(to, from, move |a| match target.encode_integer(from.integer(a), round) {
                    result if saturates => target.saturate(result),
                    result => result,
                })
            }
            (None, Some(source)) => {
                let round = self.integer_rounding().ok_or_else(|| self.unsupported())?;
                let nan =
                    if source == Format::F64 || to.bits == 64 { to.integer(1 << (to.bits - 1)) as u64 } else { 0 };
                self.conversion(to, from, move |a| match source.decode(source.flush(a, ftz)) {
                    value if value.is_nan() => nan,
                    value => to.saturate(round_to_integral(value, round) as i128),
                })
            }
        }
    }

    fn integer_rounding(&mut self) -> Option<Round> {
        self.take(|name| rounding(name.strip_suffix('i')?))
    }

    fn float_to_float(
        &mut self,
        target: Format,
        source: Format,
        ftz: bool,
        saturates: bool,
    ) -> Result<impl Fn(u64) -> u64 + Send + Sync + use<>> {
        let integral = if target == source { self.integer_rounding() } else { None };
        let round = match self.take(rounding) {
            Some(round) => round,
            None if target == Format::TF32 && self.flag("rna") => Round::NearestTiesToAway,
            None if target.sign() >= source.sign() => Round::NearestTiesToEven,
            None => return Err(self.unsupported()),
        };
        let is_narrow = !matches!(target, Format::F32 | Format::F64);
        let (relu, finite) = (is_narrow && self.flag("relu"), is_narrow && self.flag("satfinite"));
        Ok(move |a| {
            let value = source.decode(source.flush(a, ftz && source == Format::F32));
            let mut result = match (target, source) {
                // A payload survives only between these two.
                (Format::F32, Format::F64) if value.is_nan() => a >> 63 << 31 | 0x7fc0_0000 | a >> 29 & 0x3f_ffff,
                (Format::F64, Format::F32) if value.is_nan() => (a >> 31) << 63 | 0x7ff8 << 48 | (a & 0x3f_ffff) << 29,
                _ if value.is_nan() => target.nan_from(&[if source == target { a } else { 0 }]),
                _ => target.encode(integral.map_or(value, |round| round_to_integral(value, round)), round),
            };
            result = target.flush(result, ftz && target == Format::F32);
            result = if saturates { target.saturate(result) } else { result };
            result = if relu { target.relu(result) } else { result };
            result = if finite { target.finite(result) } else { result };
            if target == Format::TF32 { result << 13 } else { result }
        })
    }

    /// Applies `f` to each lane. Two scalars make a packed result, with the first in its upper half.
    fn conversion(&mut self, to: Type, from: Type, f: impl Fn(u64) -> u64 + Send + Sync + 'static) -> Result<()> {
        let pack = move |high: u64, low: u64| to.truncate(high) << to.bits | to.truncate(low);
        let (destination, sources) = self.instruction.operands.split_first().ok_or_else(|| self.bad_operands())?;
        let output = self.fitting_destination(destination, to, Fit::AtLeast)?;
        let inputs: Result<Vec<_>> = sources.iter().map(|a| self.fitting_source(a, from, Fit::AtLeast)).collect();
        match (to.lanes, from.lanes, &inputs?[..]) {
            (1, 1, &[a]) => self.compute([output], [a], move |[a]| [f(a)]),
            (2, 1, &[a, b]) => self.compute([output], [a, b], move |[a, b]| [pack(f(a), f(b))]),
            (2, 2, &[a]) => self.compute([output], [a], move |[a]| [pack(f(a >> from.bits), f(a))]),
            _ => Err(self.bad_operands()),
        }
    }

    /// `cvt.pack.sat`
    fn pack(&mut self) -> Result<()> {
        self.required("sat")?;
        let name = self.required("u16 s16 u8 s8 u4 s4 u2 s2")?;
        let kind = if name.starts_with('s') { Kind::Signed } else { Kind::Unsigned };
        let to = Type::scalar(kind, name[1..].parse().map_err(|_| self.unsupported())?);
        let from = self.ty("s32")?;
        let narrow = move |value| to.truncate(to.saturate(from.integer(value)));
        if to.bits == 16 {
            return self.lanewise(from, move |[a, b]| narrow(a) << 16 | narrow(b));
        }
        self.ty("b32")?;
        self.lanewise(from, move |[a, b, c]| (c << to.bits | narrow(a)) << to.bits | narrow(b))
    }

    /// Conversions to and from `.ue8m0x2`, whose lanes are bare `f32` exponents with 0xff for NaN.
    fn scale_factors(&mut self) -> Result<()> {
        let scales = Type { kind: Kind::Bits, bits: 8, lanes: 2 };
        let is_source = self.modifiers.last() == Some(&"ue8m0x2");
        self.required("ue8m0x2")?;
        if is_source {
            self.required("rn")?;
            let to = self.ty("bf16x2")?;
            return self.conversion(to, scales, |a| match a & 0xff {
                0xff => Format::BF16.canonical_nan(),
                exponent => Format::BF16.encode(power_of_two(exponent as i32 - 127), Round::TowardZero),
            });
        }
        let (upward, greatest) = (self.required("rz rp")? == "rp", if self.flag("satfinite") { 0xfe } else { 0xff });
        let from = self.ty("f32 bf16x2")?;
        let source = from.format().ok_or_else(|| self.unsupported())?;
        self.conversion(scales, from, move |a| match source.decode(a).abs() {
            value if value.is_nan() => 0xff,
            value => {
                let bits = value.to_bits() + if upward { (1 << 52) - 1 } else { 0 };
                (bits >> 52).saturating_sub(1023 - 127).min(greatest)
            }
        })
    }
}
