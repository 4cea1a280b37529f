//! NVVM's conversions to and from the floats of 19 bits and fewer, and pairs of them.

use rustc_apfloat::Round;

use super::nvvm_floats::{ROUNDINGS, clamp};
use super::operation::{Operation, nvvm};
use crate::reference::float::Float;
use crate::reference::integer::{power, wrap};
use crate::reference::{Bits, Scalar};

const SINGLE: Scalar = Scalar::Float(Float::Single);

/// A format so small that its numbers can be listed.
#[derive(Clone, Copy)]
pub struct Small {
    pub name: &'static str,
    exponent: u32,
    fraction: u32,
    /// The bits of its greatest finite number.
    greatest: u32,
}

const fn small(name: &'static str, exponent: u32, fraction: u32, greatest: u32) -> Small {
    Small { name, exponent, fraction, greatest }
}

pub const SMALL: [Small; 5] = [
    small("e4m3", 4, 3, 0x7e),
    small("e5m2", 5, 2, 0x7b),
    small("e2m3", 2, 3, 0x1f),
    small("e3m2", 3, 2, 0x1f),
    small("e2m1", 2, 1, 0x7),
];

impl Small {
    fn sign(self) -> u32 {
        1 << (self.exponent + self.fraction)
    }

    /// The bits that it takes in a pair.
    fn lane(self) -> u32 {
        (1 + self.exponent + self.fraction).next_power_of_two()
    }

    fn decode(self, bits: u32) -> f64 {
        let (exponent, fraction) = ((bits % self.sign()) >> self.fraction, bits % (1 << self.fraction));
        let scale = exponent.max(1) as i32 - ((1 << (self.exponent - 1)) - 1) - self.fraction as i32;
        let magnitude = f64::from(fraction + (exponent.min(1) << self.fraction)) * 2f64.powi(scale);
        if bits & self.sign() == 0 { magnitude } else { -magnitude }
    }

    /// The nearest finite number, or of two the even one.
    pub fn encode(self, value: f64) -> u32 {
        let magnitude = value.abs().min(self.decode(self.greatest));
        let key = |bits: &u32| ((self.decode(*bits) - magnitude).abs().to_bits(), bits % 2);
        (0..=self.greatest).min_by_key(key).unwrap_or(0) | (self.sign() * u32::from(value.is_sign_negative()))
    }

    fn narrow(self, value: f64, relu: &str) -> Option<Bits> {
        match self.encode(value) {
            _ if value.is_nan() => None,
            bits if !relu.is_empty() && bits >= self.sign() => (bits > self.sign()).then_some(Bits::ZERO),
            bits => Some(bits.into()),
        }
    }

    /// Ties, their neighbours, and numbers that are too large.
    fn edges(self, from: Float) -> Vec<Bits> {
        let tie = |bits: u32| from.encode((self.decode(bits) + self.decode(bits + 1)) / 2.0);
        let ties = [0, 1, 2, self.greatest / 2, self.greatest - 1].into_iter().map(tie);
        let others = [0.0, -1.3, -0.0, 1e5, f64::NEG_INFINITY].map(|value| from.encode(value));
        ties.flat_map(|tie| [&tie - 1, &tie + 1, tie]).chain(others).collect()
    }
}

pub fn operations() -> Vec<Operation> {
    let mut all = [halves(), tensor_floats(), scales()].into_iter().flatten().collect::<Vec<_>>();
    for (format, relu) in SMALL.into_iter().flat_map(|it| [(it, ""), (it, ".relu")]) {
        let (pair, finite) = (format!("{}x2", format.name), if format.sign() < 0x80 { ".satfinite" } else { "" });
        let narrow = move |float: Float, bits: &Bits| format.narrow(float.decode(bits), relu);
        let edges = format.edges(Float::Single);
        all.push(of_two(&format!("ff.to.{pair}.rn{relu}{finite}"), format.lane(), edges, narrow));
        if finite.is_empty() {
            all.push(of_pair(&format!("f16x2.to.{pair}.rn{relu}"), Float::Half, 8, format.edges(Float::Half), narrow));
        }
        all.push(widening(&format!("{pair}.to.f16x2.rn{relu}"), format, Float::Half, relu));
    }
    all.into_iter().map(|operation| operation.with_constants(0)).collect()
}

pub fn after_ptx_9() -> Vec<Operation> {
    let mut all = Vec::new();
    for (format, relu) in SMALL.iter().flat_map(|&it| [(it, ""), (it, ".relu")]) {
        let narrow = move |float: Float, bits: &Bits| format.narrow(float.decode(bits), relu);
        let name = format!("cvt.rn.satfinite{relu}.{}x2.bf16x2", format.name);
        all.push(of_pair(&name, Float::BFloat, format.lane(), format.edges(Float::BFloat), narrow));
        if format.sign() < 0x80 {
            let name = name.replace(".bf16x2", ".f16x2");
            all.push(of_pair(&name, Float::Half, format.lane(), format.edges(Float::Half), narrow));
        }
        all.push(widening(&format!("cvt.rn{relu}.bf16x2.{}x2", format.name), format, Float::BFloat, relu));
    }
    all.into_iter().map(|operation| operation.with_constants(0)).collect()
}

trait Narrow: Fn(Float, &Bits) -> Option<Bits> + 'static {}
impl<F: Fn(Float, &Bits) -> Option<Bits> + 'static> Narrow for F {}

/// Two floats become a pair of small ones, the first in the upper lane.
fn of_two(name: &str, lane: u32, edges: Vec<Bits>, narrow: impl Narrow) -> Operation {
    let reference = move |x: &[Bits]| Some(narrow(Float::Single, &x[0])? << lane | narrow(Float::Single, &x[1])?);
    Operation::new(nvvm(name, 2), &[SINGLE; 2], Scalar::Int(16), reference)
        .with_values(0, edges.clone())
        .with_values(1, edges)
}

/// A pair of halves becomes a pair of small floats.
fn of_pair(name: &str, float: Float, lane: u32, edges: Vec<Bits>, narrow: impl Narrow) -> Operation {
    let pair = format!("<2 x {}>", float.name());
    let text = format!("%pair = bitcast i32 $a to {pair}\n%r = call i16 @llvm.nvvm.{name}({pair} %pair)");
    let reference =
        move |x: &[Bits]| Some(narrow(float, &(&x[0] >> 16))? << lane | narrow(float, &wrap(x[0].clone(), 16))?);
    let pairs = edges.iter().zip(edges.iter().cycle().skip(4)).flat_map(|(a, b)| [a << 16 | b, b << 16 | a]).collect();
    Operation::new(text, &[Scalar::Int(32)], Scalar::Int(16), reference).with_values(0, pairs)
}

fn giving_pair(name: &str, float: Float, count: usize) -> String {
    let pair = format!("<2 x {}>", float.name());
    format!("%pair = {}\n%r = bitcast {pair} %pair to i32", nvvm(name, count).replace("$R", &pair))
}

/// Every finite number is tried in each lane.
fn widening(name: &str, format: Small, to: Float, relu: &'static str) -> Operation {
    let widen = move |bits: u32| clamp(to, relu, to.encode(format.decode(bits)));
    let reference = move |x: &[Bits]| {
        let pair = u32::try_from(&x[0]).ok()?;
        Some(widen(pair >> format.lane())? << 16 | widen(pair % (1 << format.lane()))?)
    };
    let numbers = (0..=format.greatest).flat_map(|bits| [bits, bits | format.sign()]);
    let pairs =
        numbers.flat_map(|bits| [bits << format.lane() | 1, 1 << format.lane() | bits]).map(Bits::from).collect();
    Operation::new(giving_pair(name, to, 1), &[Scalar::Int(16)], Scalar::Int(32), reference).with_values(0, pairs)
}

fn clamps() -> [(&'static str, &'static str); 4] {
    [("", ""), (".relu", ""), ("", ".satfinite"), (".relu", ".satfinite")]
}

fn halves() -> Vec<Operation> {
    let mut all = Vec::new();
    for (rounding, round) in ROUNDINGS.into_iter().take(2) {
        for ((suffix, to), (relu, finite)) in
            [("f16", Float::Half), ("bf16", Float::BFloat)].into_iter().flat_map(|to| clamps().map(|it| (to, it)))
        {
            let narrow = move |bits: &Bits| {
                let rounded = Some(Float::Single.rounded_to(bits, to, round)).filter(|it| !to.is_nan(it))?;
                clamp(to, relu, &rounded - u32::from(!finite.is_empty() && to.decode(&rounded).is_infinite()))
            };
            let mode = format!("{rounding}{relu}{finite}");
            all.push(Operation::new(nvvm(&format!("f2{suffix}.{mode}"), 1), &[SINGLE], Scalar::Float(to), move |x| {
                narrow(&x[0])
            }));
            let text = giving_pair(&format!("ff2{suffix}x2.{mode}"), to, 2);
            all.push(Operation::new(text, &[SINGLE; 2], Scalar::Int(32), move |x| {
                Some(narrow(&x[0])? << 16 | narrow(&x[1])?)
            }));
        }
    }
    // A subnormal float is too small for `.ftz` to matter when it is rounded to the nearest half.
    for (rounding, round) in ROUNDINGS.into_iter().chain([("rn.ftz", ROUNDINGS[0].1)]) {
        let narrow = move |x: &[Bits]| {
            Some(Float::Single.rounded_to(&x[0], Float::Half, round)).filter(|it| !Float::Half.is_nan(it))
        };
        all.push(Operation::new(nvvm(&format!("f2h.{rounding}"), 1), &[SINGLE], Scalar::Int(16), narrow));
    }
    all
}

/// They are floats with the last 13 bits cut off.
fn tensor_floats() -> Vec<Operation> {
    let mut all = Vec::new();
    for (rounding, round) in [ROUNDINGS[0], ROUNDINGS[1], ("rna", Round::NearestTiesToAway)] {
        for (relu, finite) in clamps().into_iter().filter(|it| rounding != "rna" || it.0.is_empty()) {
            let narrow = move |x: &[Bits]| {
                let bits = u32::try_from(&x[0]).ok().filter(|&it| !f32::from_bits(it).is_nan())?;
                let carry = match round {
                    Round::TowardZero => 0,
                    Round::NearestTiesToAway => 0x1000,
                    _ => 0xfff + (bits >> 13 & 1),
                };
                let rounded = (bits + carry) & !0x1fff;
                let is_too_large = !finite.is_empty() && f32::from_bits(rounded).is_infinite();
                clamp(Float::Single, relu, (rounded - 0x2000 * u32::from(is_too_large)).into())
            };
            let text =
                format!("%all = {}\n%r = and i32 %all, -8192", nvvm(&format!("f2tf32.{rounding}{relu}{finite}"), 1));
            let mut operation = Operation::new(text, &[SINGLE], Scalar::Int(32), narrow);
            operation.values[0].extend([0x3f80_1000u32, 0x3f80_3000, 0xbf80_1001, 0x3f80_0fff].map(Bits::from));
            all.push(operation);
        }
    }
    all
}

/// Bare exponents, of which 0xff is no number.
fn scales() -> Vec<Operation> {
    let mut all = Vec::new();
    let edges = |float: Float| [1.0, 1.5, 0.3, 2e-38, 1024.0, 3e38].map(|value| float.encode(value)).to_vec();
    for mode in ["rz", "rp", "rz.satfinite", "rp.satfinite"] {
        let narrow = move |float: Float, bits: &Bits| {
            let exponent = float.decode(bits).log2() + 127.0;
            let rounded = if mode.starts_with("rz") { exponent.floor() } else { exponent.ceil() };
            Some((rounded as u32).min(if mode.ends_with("finite") { 0xfe } else { 0xff }).into())
        };
        all.push(of_two(&format!("ff.to.ue8m0x2.{mode}"), 8, edges(Float::Single), narrow));
        all.push(of_pair(&format!("bf16x2.to.ue8m0x2.{mode}"), Float::BFloat, 8, edges(Float::BFloat), narrow));
    }
    let widen = |x: &[Bits]| Some((&x[0] >> 8) * power(23) + wrap(x[0].clone(), 8) * power(7));
    let operation =
        Operation::new(giving_pair("ue8m0x2.to.bf16x2", Float::BFloat, 1), &[Scalar::Int(16)], Scalar::Int(32), widen);
    all.push(operation.with_values(0, [0x017f, 0x7ffe, 0xfe01].map(Bits::from).to_vec()));
    all
}
