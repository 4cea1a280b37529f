//! NVVM's intrinsics on floats, with each rounding, and with subnormals flushed or kept.

use rustc_apfloat::Round;

use super::operation::{Operation, nvvm};
use crate::reference::float::{Float, Unary};
use crate::reference::integer::power;
use crate::reference::{Bits, Scalar};

pub const ROUNDINGS: [(&str, Round); 4] = [
    ("rn", Round::NearestTiesToEven),
    ("rz", Round::TowardZero),
    ("rm", Round::TowardNegative),
    ("rp", Round::TowardPositive),
];
const INTEGERS: [(&str, u32, bool); 4] = [("i", 32, true), ("ui", 32, false), ("ll", 64, true), ("ull", 64, false)];

/// A format and its lanes, with the two parts of an intrinsic's name that choose it.
#[derive(Clone, Copy)]
struct Precision {
    float: Float,
    lanes: usize,
    ftz: &'static str,
    suffix: &'static str,
}

const fn precision(float: Float, lanes: usize, ftz: &'static str, suffix: &'static str) -> Precision {
    Precision { float, lanes, ftz, suffix }
}

const SINGLES: [Precision; 2] = [precision(Float::Single, 1, "", "f"), precision(Float::Single, 1, ".ftz", "f")];
const WORDS: [Precision; 3] = [SINGLES[0], SINGLES[1], precision(Float::Double, 1, "", "d")];
const HALVES: [Precision; 6] = [
    precision(Float::Half, 1, "", "f16"),
    precision(Float::Half, 1, ".ftz", "f16"),
    precision(Float::Half, 2, "", "f16x2"),
    precision(Float::Half, 2, ".ftz", "f16x2"),
    precision(Float::BFloat, 1, "", "bf16"),
    precision(Float::BFloat, 2, "", "bf16x2"),
];

impl Precision {
    fn flush(self, bits: &Bits) -> Bits {
        let is_flushed = !self.ftz.is_empty() && self.float.is_subnormal(bits);
        if is_flushed { bits & power(self.float.width() - 1) } else { bits.clone() }
    }

    /// `first` comes before `.ftz` in the name and `last` after it, where it may clamp the result.
    fn operation(self, first: &str, last: &'static str, count: usize, compute: impl Compute) -> Operation {
        let ty = Scalar::Float(self.float);
        let least_normal = power(self.float.precision() - 1);
        let text = nvvm(&format!("{first}{}{last}.{}", self.ftz, self.suffix), count);
        let reference = move |x: &[Bits]| {
            let result = self.flush(&compute(&x.iter().map(|bits| self.flush(bits)).collect::<Vec<_>>())?);
            // The manual does not say whether what rounds up to the least normal number is flushed first.
            let is_open = !self.ftz.is_empty() && &result % power(self.float.width() - 1) == least_normal;
            clamp(self.float, last, result).filter(|_| !is_open)
        };
        Operation::new(text, &vec![ty; count], ty, reference).with_lanes(self.lanes)
    }
}

trait Compute: Fn(&[Bits]) -> Option<Bits> + 'static {}
impl<F: Fn(&[Bits]) -> Option<Bits> + 'static> Compute for F {}

pub fn clamp(float: Float, mode: &str, bits: Bits) -> Option<Bits> {
    let value = float.decode(&bits);
    match mode {
        // The manual does not say which zero comes of it.
        ".sat" | ".relu" if value == 0.0 && value.is_sign_negative() => None,
        ".sat" => Some(float.encode(if value.is_nan() { 0.0 } else { value.clamp(0.0, 1.0) })),
        ".relu" if value < 0.0 => Some(Bits::ZERO),
        _ => Some(bits),
    }
}

pub fn operations() -> Vec<Operation> {
    let all = [arithmetic(), extremes(), whole_numbers(), conversions(), approximations()];
    all.into_iter().flatten().map(|operation| operation.with_constants(0)).collect()
}

fn arithmetic() -> Vec<Operation> {
    let mut all = Vec::new();
    for (rounding, round) in ROUNDINGS {
        for p in WORDS {
            for (name, count) in [("add", 2), ("mul", 2), ("div", 2), ("fma", 3), ("rcp", 1), ("sqrt", 1)] {
                let saturates = p.float == Float::Single && ["add", "fma"].contains(&name);
                for last in ["", ".sat"].into_iter().take(1 + usize::from(saturates)) {
                    let compute = move |x: &[Bits]| Some(p.float.rounded(name, x, round));
                    all.push(p.operation(&format!("{name}.{rounding}"), last, count, compute));
                }
            }
        }
    }
    for p in HALVES {
        for last in ["", ".relu", ".sat"].into_iter().take(2 + usize::from(p.float == Float::Half)) {
            all.push(p.operation("fma.rn", last, 3, move |x: &[Bits]| Some(p.float.rounded("fma", x, ROUNDINGS[0].1))));
        }
    }
    all
}

fn extremes() -> Vec<Operation> {
    let mut all = Vec::new();
    for p in WORDS.into_iter().chain(HALVES) {
        let modes = ["", ".nan", ".xorsign.abs", ".nan.xorsign.abs"];
        for mode in modes.into_iter().take(if p.float == Float::Double { 1 } else { modes.len() }) {
            for (name, pick) in [("fmin", f64::min as fn(f64, f64) -> f64), ("fmax", f64::max)] {
                let compute = move |x: &[Bits]| {
                    let [a, b] = [0, 1].map(|index| p.float.decode(&x[index]));
                    let has_nan = a.is_nan() || b.is_nan();
                    let value = match mode.ends_with("abs") {
                        _ if has_nan && mode.starts_with(".nan") => f64::NAN,
                        true if !has_nan => pick(a.abs(), b.abs()) * a.signum() * b.signum(),
                        false if a != 0.0 || b != 0.0 => pick(a, b),
                        _ => return None,
                    };
                    Some(p.float.encode(value))
                };
                all.push(p.operation(name, mode, 2, compute));
            }
        }
    }
    all
}

fn to_whole(value: f64, round: Round) -> f64 {
    match round {
        Round::TowardZero => value.trunc(),
        Round::TowardNegative => value.floor(),
        Round::TowardPositive => value.ceil(),
        _ => value.round_ties_even(),
    }
}

fn whole_numbers() -> Vec<Operation> {
    let mut all = Vec::new();
    for p in WORDS {
        for (name, (_, round)) in ["round", "trunc", "floor", "ceil"].into_iter().zip(ROUNDINGS) {
            let compute = move |x: &[Bits]| Some(p.float.encode(to_whole(p.float.decode(&x[0]), round)));
            all.push(p.operation(name, "", 1, compute));
        }
        all.push(p.operation("saturate", "", 1, move |x: &[Bits]| clamp(p.float, ".sat", x[0].clone())));
    }
    for p in WORDS.into_iter().chain(HALVES) {
        let magnitude = move |x: &[Bits]| Some(p.float.encode(p.float.decode(&x[0]).abs()));
        let is_bfloat = p.float == Float::BFloat;
        all.push(p.operation(if is_bfloat { "abs" } else { "fabs" }, "", 1, magnitude));
        all.extend(
            is_bfloat
                .then(|| p.operation("neg", "", 1, move |x: &[Bits]| Some(p.float.encode(-p.float.decode(&x[0]))))),
        );
    }
    for (name, float) in [("float", Float::Single), ("double", Float::Double)] {
        let ty = Scalar::Float(float);
        all.push(Operation::new(nvvm(&format!("move.{name}"), 1), &[ty], ty, |x| Some(x[0].clone())));
    }
    all
}

fn conversions() -> Vec<Operation> {
    let mut all = Vec::new();
    let [single, double] = [Float::Single, Float::Double].map(Scalar::Float);
    for (rounding, round) in ROUNDINGS {
        for (p, (letters, width, signed)) in WORDS.into_iter().flat_map(|p| INTEGERS.map(|it| (p, it))) {
            let (float, int) = (Scalar::Float(p.float), Scalar::Int(width));
            let least = if signed { -(1i128 << (width - 1)) } else { 0 };
            let saturated = move |x: &[Bits]| {
                let value = Some(p.float.decode(&p.flush(&x[0]))).filter(|value| !value.is_nan())?;
                Some((to_whole(value, round) as i128).clamp(least, least + (1 << width) - 1).into())
            };
            let text = nvvm(&format!("{}2{letters}.{rounding}{}", p.suffix, p.ftz), 1);
            all.push(Operation::new(text, &[float], int, saturated));
            if p.ftz.is_empty() {
                let text = nvvm(&format!("{letters}2{}.{rounding}", p.suffix), 1);
                all.push(Operation::on_integers(text, &[width], float, move |x| {
                    Some(p.float.rounded_integer(i128::try_from(x[0].read(signed)).ok()?, round))
                }));
            }
        }
        for p in SINGLES {
            let narrow = move |x: &[Bits]| Some(p.flush(&Float::Double.rounded_to(&x[0], Float::Single, round)));
            all.push(Operation::new(nvvm(&format!("d2f.{rounding}{}", p.ftz), 1), &[double], single, narrow));
        }
    }
    let word = Scalar::Int(32);
    let is_number = |bits: &&Bits| !Float::Double.is_nan(bits);
    all.extend([
        Operation::new(nvvm("d2i.lo", 1), &[double], word, move |x| x.iter().find(is_number).cloned()),
        Operation::new(nvvm("d2i.hi", 1), &[double], word, move |x| Some(x.iter().find(is_number)? >> 32)),
        Operation::new(nvvm("lohi.i2d", 2), &[word; 2], double, |x| Some(&x[1] << 32 | &x[0])),
    ]);
    all
}

/// These show that the right function is computed, not how precisely.
fn approximations() -> Vec<Operation> {
    const FUNCTIONS: [Unary; 7] = [
        ("sin", f64::sin),
        ("cos", f64::cos),
        ("lg2", f64::log2),
        ("ex2", f64::exp2),
        ("sqrt", f64::sqrt),
        ("rsqrt", |a| a.sqrt().recip()),
        ("rcp", f64::recip),
    ];
    type Exact = Box<dyn Fn(&[f64]) -> f64>;
    let operation = |p: Precision, name: &str, count: usize, function: Exact| {
        let decode = move |x: &[Bits]| x.iter().map(|bits| p.float.decode(bits)).collect::<Vec<f64>>();
        let mut operation = p.operation(name, "", count, move |x: &[Bits]| Some(p.float.encode(function(&decode(x)))));
        operation.tolerance = if p.float.width() == 16 { 1e-2 } else { 1e-3 };
        operation.values = vec![[0.01, 0.5, 1.0, 1.7, 3.0].map(|value| p.float.encode(value)).to_vec(); count];
        operation
    };
    let [.., ex2, _, rsqrt, rcp] = FUNCTIONS;
    let flushed = |p: Precision| Precision { ftz: ".ftz", ..p };
    let mut unary: Vec<(Precision, Unary)> = SINGLES.into_iter().flat_map(|p| FUNCTIONS.map(|it| (p, it))).collect();
    unary.extend([HALVES[0], HALVES[2], flushed(HALVES[4]), flushed(HALVES[5])].map(|p| (p, ex2)));
    unary.extend([(WORDS[2], rsqrt), (flushed(WORDS[2]), rsqrt), (flushed(WORDS[2]), rcp)]);
    unary.push((Precision { suffix: "f32", ..SINGLES[0] }, ("tanh", f64::tanh)));
    let of_one = |(p, (name, function)): (Precision, Unary)| {
        operation(p, &format!("{name}.approx"), 1, Box::new(move |x| function(x[0])))
    };
    let mut all: Vec<Operation> = unary.into_iter().map(of_one).collect();
    for p in SINGLES {
        all.push(operation(p, "div.approx", 2, Box::new(|x| x[0] / x[1])));
        all.push(operation(Precision { suffix: "f32", ..p }, "div.full", 2, Box::new(|x| x[0] / x[1])));
    }
    all
}
