//! Intrinsics on floating-point numbers that are a few operations or a routine each, for one lane of any type.

use ptx_ir::fault::{Result, bail};
use ptx_ir::shorthand::{Format, Values};
use ptx_ir::{Cursor, Flags, FloatCond, IntCond, Op, Type, Value};
use smallvec::smallvec;

use super::Lowerer;

#[derive(Clone, Copy)]
pub(super) enum FloatExpansion {
    /// With ties away from zero.
    Round,
    RoundToInt {
        ties_to_even: bool,
    },
    Saturate {
        signed: bool,
    },
    IsClass,
    Canonicalize,
    /// `ldexp`.
    Scale,
    /// `frexp`.
    SplitExponent,
    /// `modf`.
    SplitFraction,
    IntPower,
    SinCos,
    Elementary(Function),
    FromHalfBits,
    ToHalfBits,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Function {
    Sin,
    Cos,
    Tan,
    Asin,
    Acos,
    Atan,
    Atan2,
    Sinh,
    Cosh,
    Tanh,
    Exp,
    Exp2,
    Exp10,
    Log,
    Log2,
    Log10,
    Pow,
}

impl Function {
    /// Each with the name of its routines, in the order of the enum.
    const ALL: [(Self, &str); 17] = [
        (Self::Sin, "sin"),
        (Self::Cos, "cos"),
        (Self::Tan, "tan"),
        (Self::Asin, "asin"),
        (Self::Acos, "acos"),
        (Self::Atan, "atan"),
        (Self::Atan2, "atan2"),
        (Self::Sinh, "sinh"),
        (Self::Cosh, "cosh"),
        (Self::Tanh, "tanh"),
        (Self::Exp, "exp"),
        (Self::Exp2, "exp2"),
        (Self::Exp10, "exp10"),
        (Self::Log, "log"),
        (Self::Log2, "log2"),
        (Self::Log10, "log10"),
        (Self::Pow, "pow"),
    ];

    fn name(self) -> &'static str {
        Self::ALL[self as usize].1
    }

    /// The instruction that approximates it, with the factors for its operand and for its result.
    fn approximation(self) -> Option<(Op, f32, f32)> {
        use std::f32::consts::{LN_2, LOG2_10, LOG2_E, LOG10_2};
        Some(match self {
            Self::Sin => (Op::ApproxSin, 1.0, 1.0),
            Self::Cos => (Op::ApproxCos, 1.0, 1.0),
            Self::Tanh => (Op::ApproxTanh, 1.0, 1.0),
            Self::Exp => (Op::ApproxExp2, LOG2_E, 1.0),
            Self::Exp2 => (Op::ApproxExp2, 1.0, 1.0),
            Self::Exp10 => (Op::ApproxExp2, LOG2_10, 1.0),
            Self::Log => (Op::ApproxLog2, 1.0, LN_2),
            Self::Log2 => (Op::ApproxLog2, 1.0, 1.0),
            Self::Log10 => (Op::ApproxLog2, 1.0, LOG10_2),
            _ => return None,
        })
    }
}

impl Lowerer<'_> {
    /// `types` are those of the results.
    pub(super) fn expand_float(
        &mut self,
        how: FloatExpansion,
        flags: Flags,
        args: &[Value],
        types: &[Type],
    ) -> Result<Values> {
        use FloatExpansion::*;
        let (at, x, ty) = (&mut self.at, args[0], types[0]);
        let value = match how {
            Round => round(at, x),
            RoundToInt { ties_to_even } => {
                let whole = if ties_to_even { at.unary(Op::RoundEven, x) } else { round(at, x) };
                at.value(Op::FpToSi, &[whole], ty)
            }
            Saturate { signed } => saturate(at, x, ty, signed),
            IsClass => {
                let classes = self.immediate(args[1])?;
                is_class(&mut self.at, x, classes)
            }
            // The rules would remove a plain product with one.
            Canonicalize => {
                let (one, zero) = (at.power_of_two(ty, 0), at.zero(ty));
                let minus_zero = at.unary(Op::FNeg, zero);
                at.value(Op::Fma, &[x, one, minus_zero], ty)
            }
            Scale => {
                let wide = widened(at, x);
                let scaled = scale(at, wide, args[1]);
                at.resize_float(scaled, ty)
            }
            SplitExponent => return Ok(split_exponent(at, x, types[1])),
            SplitFraction => return Ok(split_fraction(at, x)),
            IntPower => self.int_power(x, args[1]),
            SinCos => {
                return [Function::Sin, Function::Cos].map(|it| self.elementary(it, flags, args)).into_iter().collect();
            }
            Elementary(function) => self.elementary(function, flags, args)?,
            FromHalfBits => {
                let half = at.cast(x, Type::F16);
                let wide = widened(at, half);
                at.resize_float(wide, ty)
            }
            ToHalfBits => {
                let wide = widened(at, x);
                let half = at.resize_float(wide, Type::F16);
                at.cast(half, ty)
            }
        };
        Ok(smallvec![value])
    }

    pub(super) fn may_approximate(&self, flags: Flags) -> bool {
        flags.has(Flags::AFN) || self.module.declaration(self.at.symbol).is_some_and(|it| it.attributes.unsafe_math)
    }

    fn elementary(&mut self, function: Function, flags: Flags, args: &[Value]) -> Result<Value> {
        let ty = self.at.ty(args[0]);
        if ty == Type::F128 {
            bail!(self.at.origin.pos, "`{}` of `fp128` is not supported", function.name());
        }
        let args: Values = args.iter().map(|&arg| widened(&mut self.at, arg)).collect();
        let wide = self.at.ty(args[0]);
        // The instruction for a power of two is within the routines' bound of 2 ulp.
        let is_allowed = function == Function::Exp2 || self.may_approximate(flags);
        let result = match function.approximation() {
            Some((op, before, after)) if is_allowed && self.target.is_legal(op, wide, wide) => {
                let operand = times(&mut self.at, args[0], before);
                let result = self.at.unary(op, operand);
                times(&mut self.at, result, after)
            }
            _ => self.call_routine_for(function.name(), &args, wide),
        };
        Ok(self.at.resize_float(result, ty))
    }

    fn int_power(&mut self, base: Value, exponent: Value) -> Value {
        let (ty, base) = (self.at.ty(base), widened(&mut self.at, base));
        let (wide, exponent) = (self.at.ty(base), self.at.resize(exponent, Type::I32, true));
        let Some(exponent) = self.at.signed(exponent) else {
            let power = self.call_routine_for("powi", &[base, exponent], wide);
            return self.at.resize_float(power, ty);
        };
        let (at, mut product) = (&mut self.at, None);
        let (mut rest, mut square, one) = (exponent.unsigned_abs(), base, at.power_of_two(wide, 0));
        while rest > 0 {
            if rest & 1 == 1 {
                product = Some(product.map_or(square, |product| at.binary(Op::FMul, product, square)));
            }
            rest >>= 1;
            square = if rest > 0 { at.binary(Op::FMul, square, square) } else { square };
        }
        let product = product.unwrap_or(one);
        let power = if exponent < 0 { at.binary(Op::FDiv, one, product) } else { product };
        at.resize_float(power, ty)
    }
}

/// A 16-bit float as an `f32`, and any other as it is.
pub(super) fn widened(at: &mut Cursor<'_>, x: Value) -> Value {
    if at.ty(x).bits() == 16 { at.resize_float(x, Type::F32) } else { x }
}

fn times(at: &mut Cursor<'_>, x: Value, factor: f32) -> Value {
    if factor == 1.0 {
        return x;
    }
    let factor = at.int(Type::F32, factor.to_bits().into());
    at.binary(Op::FMul, x, factor)
}

/// Adding just less than a half carries exactly when the fraction is at least a half.
fn round(at: &mut Cursor<'_>, x: Value) -> Value {
    let (ty, x) = (at.ty(x), widened(at, x));
    let almost_half = at.encoded(at.ty(x), Format::of(at.ty(x)).power_of_two(-1) - 1);
    let outwards = at.binary(Op::CopySign, almost_half, x);
    let moved = at.binary(Op::FAdd, x, outwards);
    let whole = at.unary(Op::FTrunc, moved);
    at.resize_float(whole, ty)
}

fn saturate(at: &mut Cursor<'_>, x: Value, ty: Type, signed: bool) -> Value {
    let x = widened(at, x);
    let (from, (least, greatest)) = (at.ty(x), at.limits(ty, ty.bits(), signed));
    let convert = |at: &mut Cursor<'_>, x: Value| at.value(if signed { Op::FpToSi } else { Op::FpToUi }, &[x], ty);
    if from != Type::F128 && ty.bits() <= Format::of(from).fraction {
        let to_float = if signed { Op::SiToFp } else { Op::UiToFp };
        let [low, high] = [least, greatest].map(|limit| at.value(to_float, &[limit], from));
        let raised = at.binary(Op::MaxNum, x, low);
        let clamped = at.binary(Op::MinNum, raised, high);
        let converted = convert(at, clamped);
        return if signed { zero_if_nan(at, x, converted) } else { converted };
    }
    let bound = Format::of(from).power_of_two((ty.bits() - u32::from(signed)) as i32);
    let (above, below) =
        (at.encoded(from, bound), at.encoded(from, if signed { bound | 1 << (from.bits() - 1) } else { 0 }));
    let (too_high, too_low) = (at.fcmp(FloatCond::Oge, x, above), at.fcmp(FloatCond::Ule, x, below));
    let converted = convert(at, x);
    let raised = at.select(too_low, least, converted);
    let clamped = at.select(too_high, greatest, raised);
    if signed { zero_if_nan(at, x, clamped) } else { clamped }
}

fn zero_if_nan(at: &mut Cursor<'_>, x: Value, otherwise: Value) -> Value {
    let is_nan = at.fcmp(FloatCond::Uno, x, x);
    at.choose(is_nan, 0, otherwise)
}

fn is_class(at: &mut Cursor<'_>, x: Value, classes: u64) -> Value {
    // A set of NaNs, infinities and finite numbers, each as a whole, is one comparison of the magnitude with infinity.
    let outcomes = [(0x003, FloatCond::Uno), (0x204, FloatCond::Oeq), (0x1f8, FloatCond::Olt)];
    if at.ty(x) == Type::F128 || outcomes.iter().any(|&(set, _)| classes & set != 0 && classes & set != set) {
        return is_class_by_bits(at, x, classes);
    }
    let cond = outcomes.iter().filter(|&&(set, _)| classes & set != 0).map(|&(_, cond)| cond as usize).sum::<usize>();
    let (magnitude, infinity) = (at.unary(Op::FAbs, x), at.encoded(at.ty(x), Format::of(at.ty(x)).infinity()));
    at.fcmp(FloatCond::ALL[cond], magnitude, infinity)
}

/// In the order of magnitudes, each class is one range of encodings.
fn is_class_by_bits(at: &mut Cursor<'_>, x: Value, classes: u64) -> Value {
    let (format, ty) = (Format::of(at.ty(x)), at.ty(x).as_int());
    let sign = 1 << (ty.bits() - 1);
    // Zero, subnormal, normal, infinite, signalling and quiet: where each starts, and its bit for either sign.
    let starts = [0, 1, 1 << format.fraction, format.infinity(), format.infinity() + 1, format.quiet_nan(), sign];
    let wanted = |bits: [u32; 6]| bits.map(|bit| classes >> bit & 1 == 1);
    let (positive, negative) = (wanted([6, 7, 8, 9, 0, 1]), wanted([5, 4, 3, 2, 0, 1]));
    let mut result = at.int(Type::I1, 0);
    for (has_positive, has_negative) in [(true, true), (true, false), (false, true)] {
        let mut class = 0;
        for run in [0, 1, 2, 3, 4, 5].map(|it| (positive[it], negative[it])).chunk_by(|a, b| a == b) {
            let (start, end) = (starts[class], starts[class + run.len()]);
            class += run.len();
            if run[0] == (has_positive, has_negative) {
                let bits = if has_positive && has_negative { at.magnitude_bits(x) } else { at.bits_of(x) };
                let (first, count) =
                    (at.encoded(ty, if has_positive { start } else { start | sign }), at.encoded(ty, end - start));
                let distance = at.sub(bits, first);
                let is_inside = at.test(IntCond::Ult, distance, count);
                result = at.or(result, is_inside);
            }
        }
    }
    result
}

/// Up to three factors, of which only the last can round: a step down leaves the significand room above the subnormals.
fn scale(at: &mut Cursor<'_>, mut x: Value, exponent: Value) -> Value {
    let (ty, Format { fraction, bias }) = (at.ty(x), Format::of(at.ty(x)));
    let (least, down) = (1 - bias, 2 - bias + fraction as i32);
    let exponent = at.resize(exponent, Type::int(at.ty(exponent).bits().max(32)), true);
    let exponent = at.clamp(exponent, least + 2 * down, 3 * bias);
    let mut rest = at.resize(exponent, Type::I32, true);
    for _ in 0..2 {
        let (too_high, too_low) = (at.test(IntCond::Sgt, rest, bias), at.test(IntCond::Slt, rest, least));
        let none = at.like(rest, 0);
        let step = at.choose(too_low, down, none);
        let step = at.choose(too_high, bias, step);
        let factor = at.exp2_of_int(ty, step);
        (x, rest) = (at.binary(Op::FMul, x, factor), at.sub(rest, step));
    }
    let factor = at.exp2_of_int(ty, rest);
    at.binary(Op::FMul, x, factor)
}

fn split_exponent(at: &mut Cursor<'_>, x: Value, exponent_ty: Type) -> Values {
    let (ty, format) = (at.ty(x), Format::of(at.ty(x)));
    let (bits, magnitude) = (at.bits_of(x), at.magnitude_bits(x));
    // A subnormal number is shifted until its leading one is where that of the others is implied.
    let length = at.excess_bits(magnitude, 0);
    let full = at.like(length, format.fraction + 1);
    let missing = at.sub(full, length);
    let missing = at.arithmetic(Op::SMax, missing, 0);
    let amount = at.resize(missing, ty.as_int(), false);
    let normal = at.shl(magnitude, amount);
    let field = at.lshr(normal, format.fraction);
    let field = at.resize(field, Type::I32, false);
    let exponent = at.sub(field, missing);
    let exponent = at.sub(exponent, format.bias - 1);

    let (fraction_mask, half) =
        (at.ones(ty.as_int(), 0..format.fraction), at.encoded(ty.as_int(), format.power_of_two(-1)));
    let (fraction, sign) = (at.and(normal, fraction_mask), at.xor(bits, magnitude));
    let signed = at.or(fraction, sign);
    let significand = at.or(signed, half);

    let (before, greatest) = (at.sub(magnitude, 1), at.encoded(ty.as_int(), format.infinity() - 1));
    let is_special = at.test(IntCond::Uge, before, greatest);
    let (significand, exponent) = (at.select(is_special, bits, significand), at.choose(is_special, 0, exponent));
    smallvec![at.cast(significand, ty), at.resize(exponent, exponent_ty, true)]
}

fn split_fraction(at: &mut Cursor<'_>, x: Value) -> Values {
    let whole = at.unary(Op::FTrunc, x);
    // An infinity would leave a NaN.
    let (is_whole, difference) = (at.fcmp(FloatCond::Oeq, x, whole), at.binary(Op::FSub, x, whole));
    let fraction = at.choose(is_whole, 0, difference);
    smallvec![at.binary(Op::CopySign, fraction, x), whole]
}
