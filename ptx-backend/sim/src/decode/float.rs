//! Floating-point arithmetic.
//!
//! An approximate instruction gives the nearly exact result, within the error that the ISA allows. `mul` and
//! `add` are never fused.

use rustc_apfloat::Round;

use super::Decoder;
use crate::error::Result;
use crate::float::{Arithmetic, Format, power_of_two};
use crate::types::{Kind, Type};

const FLOATS: &str = "f16 f16x2 bf16 bf16x2 f32 f64";
const NEAREST: Round = Round::NearestTiesToEven;

/// Reads a rounding modifier, without the `i` of one that rounds to an integer.
pub(super) fn rounding(name: &str) -> Option<Round> {
    match name {
        "rn" => Some(NEAREST),
        "rz" => Some(Round::TowardZero),
        "rm" => Some(Round::TowardNegative),
        "rp" => Some(Round::TowardPositive),
        _ => None,
    }
}

/// The lesser or greater number, where -0 is less than +0. A NaN loses, unless `nan_wins`.
pub(super) fn extreme(format: Format, [a, b]: [u64; 2], greater: bool, nan_wins: bool) -> u64 {
    match (format.is_nan(a), format.is_nan(b)) {
        (false, false) if format.decode(a).total_cmp(&format.decode(b)).is_gt() == greater => a,
        (false, true) if !nan_wins => a,
        (false, false) => b,
        (true, false) if !nan_wins => b,
        _ => format.nan_from(&[a, b]),
    }
}

impl Decoder<'_, '_> {
    fn float_type(&mut self, names: &str) -> Result<(Type, Format)> {
        let ty = self.ty(names)?;
        Ok((ty, ty.format().ok_or_else(|| self.unsupported())?))
    }

    /// Takes `.ftz`, which `f64` does not have.
    pub(super) fn flushes(&mut self, format: Format) -> bool {
        format != Format::F64 && self.flag("ftz")
    }

    /// Like `lanewise`, with subnormal operands and results flushed if `ftz`.
    fn flushing<const N: usize>(
        &mut self,
        (ty, format): (Type, Format),
        ftz: bool,
        f: impl Fn([u64; N]) -> u64 + Send + Sync + 'static,
    ) -> Result<()> {
        self.lanewise(ty, move |values| format.flush(f(values.map(|bits| format.flush(bits, ftz))), ftz))
    }

    /// `add`, `sub`, `mul`, `div`, `fma` and `mad`.
    pub(super) fn float_arithmetic(&mut self) -> Result<()> {
        let operation = match self.instruction.opcode {
            "add" => Arithmetic::Add,
            "sub" => Arithmetic::Subtract,
            "mul" => Arithmetic::Multiply,
            "div" => Arithmetic::Divide,
            _ => Arithmetic::MultiplyAdd,
        };
        let divides = operation == Arithmetic::Divide;
        let float @ (ty, format) =
            self.float_type(if divides { "f32 f64" } else { "f16 f16x2 bf16 bf16x2 f32 f32x2 f64" })?;
        let is_mixed = !divides && operation != Arithmetic::Multiply && ty == Type::scalar(ty.kind, 32);
        let narrow =
            self.take(|name| Type::parse(name).filter(|ty| is_mixed && ty.width() == 16 && ty.lanes == 1)?.format());
        let ftz = narrow.is_none() && self.flushes(format);
        if divides && format == Format::F32 && self.flag("approx") {
            return self.flushing(float, ftz, approximate_quotient);
        }
        let round = match self.take(rounding) {
            Some(round) => round,
            None if divides && format == Format::F32 && self.flag("full") => NEAREST,
            None if divides || operation == Arithmetic::MultiplyAdd => return Err(self.unsupported()),
            None => NEAREST,
        };
        let saturates = !divides && matches!(format, Format::F16 | Format::F32) && self.flag("sat");
        let relu = operation == Arithmetic::MultiplyAdd && ty.bits == 16 && self.flag("relu");
        let evaluate = move |operands: [u64; 3]| match format.arithmetic(operation, operands, round) {
            result if divides && ftz && is_tiny_quotient(operands[0], operands[1]) => result & format.sign(),
            result if saturates => format.saturate(result),
            result if relu => format.relu(result),
            result => result,
        };
        if let Some(narrow) = narrow {
            // Mixed precision: all but the last operand are 16-bit floats, which widen exactly.
            let half = Type::scalar(Kind::Float(narrow), 16);
            let widen = move |bits| format.encode(narrow.decode(bits), NEAREST);
            return match operation {
                Arithmetic::MultiplyAdd => {
                    self.pure(ty, [half, half, ty], move |[a, b, c]| evaluate([widen(a), widen(b), c]))
                }
                _ => self.pure(ty, [half, ty], move |[a, c]| evaluate([widen(a), c, 0])),
            };
        }
        match operation {
            Arithmetic::MultiplyAdd => self.flushing(float, ftz, evaluate),
            _ => self.flushing(float, ftz, move |[a, b]| evaluate([a, b, 0])),
        }
    }

    pub(super) fn float_min_max(&mut self) -> Result<()> {
        let float @ (_, format) = self.float_type(FLOATS)?;
        let (ftz, greater) = (self.flushes(format), self.instruction.opcode == "max");
        let nan_wins = format != Format::F64 && self.flag("NaN");
        let (xorsign, absolute) =
            (format != Format::F64 && self.flag("xorsign"), format != Format::F64 && self.flag("abs"));
        let choose = move |a: u64, b: u64| {
            let operands = [a, b].map(|bits| if absolute { format.magnitude(bits) } else { bits });
            match extreme(format, operands, greater, nan_wins) {
                result if xorsign && !format.is_nan(result) => result | (a ^ b) & format.sign(),
                result => result,
            }
        };
        match self.instruction.operands.len() {
            4 if format == Format::F32 && !xorsign => {
                self.flushing(float, ftz, move |[a, b, c]| choose(choose(a, b), c))
            }
            _ if xorsign == absolute => self.flushing(float, ftz, move |[a, b]| choose(a, b)),
            _ => Err(self.unsupported()),
        }
    }

    /// `abs` and `neg`. The ISA lets a NaN change; here only its sign does.
    pub(super) fn float_sign(&mut self) -> Result<()> {
        let float @ (_, format) = self.float_type(FLOATS)?;
        let ftz = self.flushes(format);
        match self.instruction.opcode {
            "abs" => self.flushing(float, ftz, move |[a]| format.magnitude(a)),
            _ => self.flushing(float, ftz, move |[a]| a ^ format.sign()),
        }
    }

    /// `rcp` and `sqrt`.
    pub(super) fn reciprocal_or_root(&mut self) -> Result<()> {
        let float @ (_, format) = self.float_type("f32 f64")?;
        let is_root = self.instruction.opcode == "sqrt";
        let round = match self.take(rounding) {
            Some(round) => round,
            None if format == Format::F32 && self.flag("approx") => NEAREST,
            None if !is_root && self.flag("approx") && self.flag("ftz") => return self.coarse(float, f64::recip),
            None => return Err(self.unsupported()),
        };
        let ftz = self.flushes(format);
        if is_root {
            self.flushing(float, ftz, move |[a]| format.square_root(a, round))
        } else {
            self.flushing(float, ftz, move |[a]| {
                match format.arithmetic(Arithmetic::Divide, [format.one(), a, 0], round) {
                    result if ftz && is_tiny_quotient(format.one(), a) => result & format.sign(),
                    result => result,
                }
            })
        }
    }

    /// `rsqrt`, `sin`, `cos`, `lg2`, `ex2` and `tanh`.
    pub(super) fn approximation(&mut self) -> Result<()> {
        let (types, f): (_, fn(f64) -> f64) = match self.instruction.opcode {
            "rsqrt" => ("f32 f64", |x| x.sqrt().recip()),
            "sin" => ("f32", f64::sin),
            "cos" => ("f32", f64::cos),
            "lg2" => ("f32", f64::log2),
            "ex2" => ("f16 f16x2 bf16 bf16x2 f32", f64::exp2),
            _ => ("f16 f16x2 bf16 bf16x2 f32", f64::tanh),
        };
        self.required("approx")?;
        let float @ (_, format) = self.float_type(types)?;
        match self.instruction.opcode != "tanh" && self.flag("ftz") {
            true if format == Format::F64 => self.coarse(float, f),
            ftz => self.flushing(float, ftz, move |[a]| match f(format.decode(a)) {
                result if result.is_nan() => format.nan_from(&[a]),
                result => format.encode(result, NEAREST),
            }),
        }
    }

    /// An `.approx.ftz.f64` instruction, which reads and writes the upper 32 bits alone.
    fn coarse(&mut self, float: (Type, Format), f: fn(f64) -> f64) -> Result<()> {
        const UPPER: u64 = 0xffff_ffff << 32;
        self.flushing(float, true, move |[a]| match f(f64::from_bits(a & UPPER)) {
            result if result.is_nan() || Format::F64.is_nan(a) => UPPER >> 1 & UPPER,
            result => result.to_bits() & UPPER,
        })
    }

    pub(super) fn copysign(&mut self) -> Result<()> {
        let (ty, format) = self.float_type("f32 f64")?;
        self.lanewise(ty, move |[sign, value]| sign & format.sign() | format.magnitude(value))
    }

    pub(super) fn testp(&mut self) -> Result<()> {
        let test: fn(f64, bool) -> bool = match self.required("finite infinite number notanumber normal subnormal")? {
            "finite" => |value, _| value.is_finite(),
            "infinite" => |value, _| value.is_infinite(),
            "number" => |value, _| !value.is_nan(),
            "notanumber" => |value, _| value.is_nan(),
            // The ISA counts zero as normal.
            "normal" => |value, subnormal| value.is_finite() && !subnormal,
            _ => |_, subnormal| subnormal,
        };
        let (ty, format) = self.float_type("f32 f64")?;
        self.pure(Type::PRED, [ty], move |[a]| test(format.decode(a), format.is_subnormal(a)).into())
    }
}

/// NVIDIA's division flushes an `f32` quotient that is subnormal before it is rounded, even if it then is not.
fn is_tiny_quotient(a: u64, b: u64) -> bool {
    (Format::F32.decode(a) / Format::F32.decode(b)).abs() < power_of_two(-126)
}

/// `div.approx.f32` multiplies by the reciprocal, which is zero for a divisor above 2^126.
fn approximate_quotient(operands: [u64; 2]) -> u64 {
    let [a, b] = operands.map(|bits| Format::F32.decode(bits));
    Format::F32.encode(if b.abs() > power_of_two(126) { a * 0f64.copysign(b) } else { a / b }, NEAREST)
}
