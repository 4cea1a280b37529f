//! Floats. `float` and `double` use the host's arithmetic, and `rustc_apfloat` serves for the types that Rust lacks.

use std::cmp::Ordering;

use num_traits::{FromPrimitive, ToPrimitive};
use rustc_apfloat::ieee::{BFloat, Double, Half, Quad, Single};
use rustc_apfloat::{Float as _, FloatConvert, Round};

use super::Bits;
use super::integer::{Int, power, relation_holds};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(clippy::enum_variant_names, reason = "they are the names of `rustc_apfloat`'s types")]
pub enum Float {
    Half,
    BFloat,
    Single,
    Double,
    Quad,
}

/// Evaluates an expression with `$name` standing for the `rustc_apfloat` type of a format.
macro_rules! with_type {
    ($float:expr, $name:ident => $body:expr) => {
        with_type!($float, $name => $body; Half, BFloat, Single, Double, Quad)
    };
    ($float:expr, $name:ident => $body:expr; $($format:ident),*) => {
        match $float {
            $(Float::$format => {
                type $name = $format;
                $body
            })*
        }
    };
}

fn raw(bits: &Bits) -> u128 {
    bits.to_u128().expect("a float has at most 128 bits")
}

fn convert<From: FloatConvert<To>, To: rustc_apfloat::Float>(value: From) -> To {
    value.convert(&mut false).value
}

impl Float {
    pub const ALL: [Self; 5] = [Self::Half, Self::BFloat, Self::Single, Self::Double, Self::Quad];

    pub fn name(self) -> &'static str {
        ["half", "bfloat", "float", "double", "fp128"][self as usize]
    }

    pub fn width(self) -> u32 {
        with_type!(self, T => T::BITS as u32)
    }

    pub fn precision(self) -> u32 {
        with_type!(self, T => T::PRECISION as u32)
    }

    /// Every format fits a `Quad` exactly.
    fn widen(self, bits: &Bits) -> Quad {
        with_type!(self, T => convert(T::from_bits(raw(bits))))
    }

    pub fn convert(self, bits: &Bits, to: Self) -> Bits {
        match (self, to) {
            (Self::Double, Self::Single) => to.encode(self.decode(bits)),
            _ => with_type!(to, T => convert::<Quad, T>(self.widen(bits)).to_bits().into()),
        }
    }

    /// Exact, but for a `Quad`.
    pub fn decode(self, bits: &Bits) -> f64 {
        match self {
            Self::Single => f32::from_bits(raw(bits) as u32).into(),
            Self::Double => f64::from_bits(raw(bits) as u64),
            _ => Self::Double.decode(&self.convert(bits, Self::Double)),
        }
    }

    /// An `f64` is so much more precise than the narrower types that computing in it first rounds no differently.
    pub fn encode(self, value: f64) -> Bits {
        match self {
            Self::Single => (value as f32).to_bits().into(),
            Self::Double => value.to_bits().into(),
            _ => Self::Double.convert(&value.to_bits().into(), self),
        }
    }

    pub fn is_nan(self, bits: &Bits) -> bool {
        with_type!(self, T => T::from_bits(raw(bits)).is_nan())
    }

    pub fn is_subnormal(self, bits: &Bits) -> bool {
        with_type!(self, T => T::from_bits(raw(bits)).is_denormal())
    }

    pub fn literal(self, bits: &Bits) -> String {
        match self {
            Self::Half => format!("0xH{bits:04X}"),
            Self::BFloat => format!("0xR{bits:04X}"),
            Self::Single | Self::Double => format!("0x{:016X}", self.decode(bits).to_bits()),
            Self::Quad => format!("0xL{:032X}", raw(bits).rotate_left(64)),
        }
    }

    pub fn edges(self) -> Vec<Bits> {
        let one = self.encode(1.0);
        let (infinity, least_normal) = (self.encode(f64::INFINITY), power(self.precision() - 1));
        let below_half = self.encode(0.5) - 1;
        let last_fraction = self.encode(2f64.powi(self.precision() as i32 - 1)) - 1;
        let plain = [0.0, -0.0, 0.5, -1.0, 1.5, -2.5, 3.0, 1.0 / 3.0, f64::NEG_INFINITY, f64::NAN];
        let subnormals = [Bits::from(1), power(self.width() - 1) + &least_normal - 1];
        let odd = [&one + 1, one, below_half, last_fraction, least_normal, &infinity - 1, infinity];
        plain.map(|value| self.encode(value)).into_iter().chain(subnormals).chain(odd).collect()
    }

    pub fn fused_multiply_add(self, [a, b, c]: [&Bits; 3]) -> Bits {
        let [x, y, z] = [a, b, c].map(|bits| self.decode(bits));
        match self {
            Self::Single => (x as f32).mul_add(y as f32, z as f32).to_bits().into(),
            Self::Double => x.mul_add(y, z).to_bits().into(),
            _ => with_type!(self, T => {
                let [a, b, c] = [a, b, c].map(|bits| T::from_bits(raw(bits)));
                a.mul_add(b, c).value.to_bits().into()
            }),
        }
    }

    /// `add`, `mul`, `div`, `fma`, `rcp` or `sqrt`, correctly rounded.
    pub fn rounded(self, name: &str, operands: &[Bits], round: Round) -> Bits {
        if name == "sqrt" {
            return self.rounded_root(&operands[0], round);
        }
        with_type!(self, T => {
            let x = |index: usize| T::from_bits(raw(&operands[index]));
            let result = match name {
                "add" => x(0).add_r(x(1), round),
                "mul" => x(0).mul_r(x(1), round),
                "div" => x(0).div_r(x(1), round),
                "fma" => x(0).mul_add_r(x(1), x(2), round),
                "rcp" => T::from_u128(1).value.div_r(x(0), round),
                _ => panic!("`{name}` is no operation"),
            };
            result.value.to_bits().into()
        })
    }

    /// The nearest root, moved if its square, which a `Quad` holds exactly, lies on the wrong side.
    fn rounded_root(self, bits: &Bits, round: Round) -> Bits {
        let nearest = self.encode(self.decode(bits).sqrt());
        let square = (self.widen(&nearest) * self.widen(&nearest)).value;
        match (round, square.partial_cmp(&self.widen(bits))) {
            (Round::TowardZero | Round::TowardNegative, Some(Ordering::Greater)) => nearest - 1,
            (Round::TowardPositive, Some(Ordering::Less)) => nearest + 1,
            _ => nearest,
        }
    }

    pub fn rounded_to(self, bits: &Bits, to: Self, round: Round) -> Bits {
        with_type!(to, T => FloatConvert::<T>::convert_r(self.widen(bits), round, &mut false).value.to_bits().into())
    }

    pub fn rounded_integer(self, value: i128, round: Round) -> Bits {
        with_type!(self, T => T::from_i128_r(value, round).value.to_bits().into())
    }

    pub fn compare(self, predicate: &str, a: &Bits, b: &Bits) -> bool {
        let order: Option<Ordering> = match self {
            Self::Quad => self.widen(a).partial_cmp(&self.widen(b)),
            _ => self.decode(a).partial_cmp(&self.decode(b)),
        };
        match order {
            _ if matches!(predicate, "true" | "false") => predicate == "true",
            None => predicate.starts_with('u'),
            Some(order) => predicate == "ord" || relation_holds(&predicate[1..], order),
        }
    }

    /// Of at most 128 bits.
    pub fn nearest_to(self, int: &Int, signed: bool) -> Option<Bits> {
        let (is_negative, magnitude) = (*int.read(signed) < Bits::ZERO, int.read(signed).magnitude().to_u128()?);
        let bits: Bits = match self {
            Self::Single => (magnitude as f32).to_bits().into(),
            Self::Double => (magnitude as f64).to_bits().into(),
            _ => with_type!(self, T => T::from_u128(magnitude).value.to_bits().into()),
        };
        Some(bits | Bits::from(is_negative) << (self.width() - 1))
    }

    /// Rounded towards zero. An infinity gives a number beyond every integer type.
    pub fn truncate(self, bits: &Bits) -> Option<Bits> {
        let (wide, rounded) = (self.widen(bits), self.decode(bits).clamp(-1e100, 1e100));
        if self != Self::Quad || rounded.is_nan() || wide.abs() >= Quad::from_u128(1).value.scalbn(128) {
            return Bits::from_f64(rounded.trunc());
        }
        let magnitude = Bits::from(wide.abs().to_u128(128).value);
        Some(if wide.is_negative() { -magnitude } else { magnitude })
    }
}

pub const PREDICATES: &[&str] = &[
    "oeq", "one", "olt", "ole", "ogt", "oge", "ord", "ueq", "une", "ult", "ule", "ugt", "uge", "uno", "true", "false",
];

pub type Unary = (&'static str, fn(f64) -> f64);
pub type Binary = (&'static str, fn(f64, f64) -> Option<f64>);

/// A name that starts with `@` is an intrinsic's.
pub const UNARY: &[Unary] = &[
    ("fneg", |a| -a),
    ("@fabs", f64::abs),
    ("@sqrt", f64::sqrt),
    ("@floor", f64::floor),
    ("@ceil", f64::ceil),
    ("@trunc", f64::trunc),
    ("@round", f64::round),
    ("@roundeven", f64::round_ties_even),
    ("@rint", f64::round_ties_even),
    ("@nearbyint", f64::round_ties_even),
    ("@canonicalize", |a| a),
];

pub const BINARY: &[Binary] = &[
    ("fadd", |a, b| Some(a + b)),
    ("fsub", |a, b| Some(a - b)),
    ("fmul", |a, b| Some(a * b)),
    ("fdiv", |a, b| Some(a / b)),
    ("frem", |a, b| Some(a % b)),
    ("@copysign", |a, b| Some(a.copysign(b))),
    ("@minnum", |a, b| (a != 0.0 || b != 0.0).then(|| a.min(b))),
    ("@maxnum", |a, b| (a != 0.0 || b != 0.0).then(|| a.max(b))),
    ("@minimumnum", |a, b| Some(least(a, b).unwrap_or(a.min(b)))),
    ("@maximumnum", |a, b| Some(least(-a, -b).map_or(a.max(b), |least| -least))),
    ("@minimum", |a, b| Some(least(a, b).unwrap_or(f64::NAN))),
    ("@maximum", |a, b| Some(-least(-a, -b).unwrap_or(f64::NAN))),
];

/// The lesser of two numbers, where -0 is less than 0.
fn least(a: f64, b: f64) -> Option<f64> {
    (!a.is_nan() && !b.is_nan()).then(|| std::cmp::min_by(a, b, f64::total_cmp))
}

pub fn quad_arithmetic(name: &str, a: &Bits, b: &Bits) -> Option<Bits> {
    let [a, b] = [a, b].map(|bits| Quad::from_bits(raw(bits)));
    let result = match name {
        "fadd" => a + b,
        "fsub" => a - b,
        "fmul" => a * b,
        "fdiv" => a / b,
        _ => return None,
    };
    Some(result.value.to_bits().into())
}
