//! The routines run on the host, against `rustc_apfloat`, Rust's integers, and references of higher precision.

use rustc_apfloat::ieee::{Double, Quad};
use rustc_apfloat::{Float, FloatConvert, Round};

use super::*;

/// SplitMix64.
struct Random(u64);

impl Random {
    fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    }

    /// Of any length, and often ending in a run of zeros or ones.
    fn wide(&mut self) -> u128 {
        let (bits, run) = (u128::from(self.next()) << 64 | u128::from(self.next()), (1 << (self.next() % 128)) - 1);
        [bits, bits | run, bits & !run][self.next() as usize % 3] >> (self.next() % 256).saturating_sub(128)
    }

    /// With exponents that meet one another and the ends of the range.
    fn quad(&mut self) -> u128 {
        let exponent = [0, 8191, 15360, 16383, 16383, 16383, 16490, 17400, 24575, 32767][self.next() as usize % 10];
        let spread = [1, 3, 120][self.next() as usize % 3];
        let exponent = (exponent + self.next() % (2 * spread)).saturating_sub(spread).min(32767);
        u128::from(self.next() & 1) << 127 | u128::from(exponent) << 112 | self.wide() >> 16
    }

    fn between(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * (self.next() >> 11) as f64 / (1u64 << 53) as f64
    }

    /// Any encoding, any magnitude that an exponential takes, or a number near 1 or near a multiple of half pi.
    fn argument(&mut self, single: bool) -> f64 {
        let sign = if self.next() & 1 == 0 { 1.0 } else { -1.0 };
        match self.next() % 5 {
            0 if single => f32::from_bits(self.next() as u32).into(),
            0 => f64::from_bits(self.next()),
            1 => 1.0 + sign * self.between(-50.0, 0.0).exp2(),
            2 => self.between(0.0, 32.0).exp2().round() * std::f64::consts::FRAC_PI_2,
            _ => sign * self.between(-8.0, 10.2).exp2(),
        }
    }
}

/// `ROUTINE_SAMPLES` makes a longer run, and `--nocapture` shows the worst errors.
fn samples() -> usize {
    std::env::var("ROUTINE_SAMPLES").map_or(2000, |count| count.parse().expect("a number of samples"))
}

#[test]
fn division_is_exact() {
    let mut random = Random(1);
    for _ in 0..20 * samples() {
        let (a, b) = (random.wide(), random.wide().max(1));
        assert_eq!(divide_u128(a, b), a / b, "{a} / {b}");
        let words = |x: u128| [x as u64, (x >> 64) as u64];
        let (mut quotient, mut remainder) = (words(a), [0; 2]);
        divide_words(&mut quotient, &mut remainder, &words(b));
        assert_eq!((quotient, remainder), (words(a / b), words(a % b)), "{a} / {b}");
    }
}

#[test]
fn quads_round_as_ieee_754_says() {
    let mut random = Random(2);
    for _ in 0..10 * samples() {
        let (a, b, mut c) = (random.quad(), random.quad(), random.quad());
        if random.next().is_multiple_of(4) {
            c = mul_f128(a, b) ^ 1 << 127 ^ u128::from(random.next() % 4);
        }
        let [x, y, z] = [a, b, c].map(Quad::from_bits);
        let whole = |mode| x.round_to_integral(mode).value;
        for (name, found, wanted) in [
            ("add", add_f128(a, b), (x + y).value),
            ("mul", mul_f128(a, b), (x * y).value),
            ("div", div_f128(a, b), (x / y).value),
            ("fma", fma_f128(a, b, c), x.mul_add(y, z).value),
            ("floor", floor_f128(a), whole(Round::TowardNegative)),
            ("ceil", ceil_f128(a), whole(Round::TowardPositive)),
            ("trunc", trunc_f128(a), whole(Round::TowardZero)),
            ("rint", rint_f128(a), whole(Round::NearestTiesToEven)),
            ("scale", scale_u128(a, b as u16 as i32 / 4), Quad::from_u128(a).value.scalbn(b as u16 as i32 / 4)),
            ("extend", extend_f64(f64::from_bits((a >> 64) as u64)), quad(f64::from_bits((a >> 64) as u64))),
        ] {
            let agrees = found == wanted.to_bits() || wanted.is_nan() && Quad::from_bits(found).is_nan();
            assert!(agrees, "{name} of {a:#x}, {b:#x}, {c:#x} is {:#x}, not {found:#x}", wanted.to_bits());
        }
        assert!(same(narrow_f128(a, 0), double(x)), "narrow {a:#x}");
        assert_eq!(compare_f128(a, b), x.partial_cmp(&y).map_or(8, |order| [4, 1, 2][(order as i32 + 1) as usize]));
        if !x.is_nan() && !y.is_nan() {
            assert_eq!((min_f128(a, b), max_f128(a, b)), (x.minimum(y).to_bits(), x.maximum(y).to_bits()));
        }
    }
}

#[test]
fn quad_roots_are_the_nearest() {
    let mut random = Random(3);
    for _ in 0..samples() {
        let x = Quad::from_bits(random.quad()).abs();
        if x.is_normal() && x.ilogb().abs() < 16000 {
            // The nearest root is the one whose square is nearest, but for less than the format can show.
            let root = Quad::from_bits(sqrt_f128(x.to_bits()));
            let miss = |root: Quad| root.mul_add(root, -x).value.abs();
            assert!(miss(root) <= miss(root.next_up().value) && miss(root) <= miss(root.next_down().value), "{x}");
        }
    }
}

#[test]
fn remainders_are_exact() {
    let mut random = Random(4);
    for (x, y) in pairs(&mut random, false) {
        assert!(same(rem_f64(x, y), x % y), "{x:e} % {y:e}");
        assert!(same(narrow_f128(rem_f128(extend_f64(x), extend_f64(y)), 0), x % y), "{x:e} % {y:e} as quads");
    }
    for (x, y) in pairs(&mut random, true).into_iter().map(|(x, y)| (x as f32, y as f32)) {
        assert!(same(rem_f32(x, y).into(), (x % y).into()), "{x:e} % {y:e}");
    }
}

fn same(a: f64, b: f64) -> bool {
    a.to_bits() == b.to_bits() || a.is_nan() && b.is_nan()
}

fn quad(x: f64) -> Quad {
    Double::from_bits(x.to_bits().into()).convert(&mut false).value
}

fn double(x: Quad) -> f64 {
    f64::from_bits(FloatConvert::<Double>::convert(x, &mut false).value.to_bits() as u64)
}

fn pairs(random: &mut Random, single: bool) -> Vec<(f64, f64)> {
    let edges = [0.0, 5e-324, 1e-45, 0.5, 1.0, 2.0, 3.0, 1e22, f64::MAX, f64::INFINITY, f64::NAN];
    let edges = || edges.into_iter().flat_map(|x| [x, -x]);
    let mut pairs: Vec<_> = edges().flat_map(|x| edges().map(move |y| (x, y))).collect();
    for index in 0..samples() {
        let x = random.argument(single);
        // Every other pair has a power that is neither zero nor infinite.
        let reach = if single { 150.0 } else { 1075.0 } / x.abs().log2();
        pairs.push((x, if index % 2 == 0 { random.argument(single) } else { random.between(-reach, reach) }));
    }
    pairs
}

/// `e^x - 1` to about 100 bits: a short series of `x / 2^k`, whose argument is then doubled `k` times.
fn expm1(x: Quad) -> Quad {
    let halvings = (x.ilogb().saturating_add(10)).max(0);
    let small = x.scalbn(-halvings);
    let step = |sum: Quad, n: i32| (((sum + quad(1.0)).value * small).value / quad(n.into())).value;
    (0..halvings).fold((1..12).rev().fold(Quad::ZERO, step), |e, _| (e * (e + quad(2.0)).value).value)
}

fn exp(x: Quad) -> Quad {
    let power = (expm1(x.abs()) + quad(1.0)).value;
    if x.is_negative() { (quad(1.0) / power).value } else { power }
}

/// One step of Newton's method from the host's logarithm.
fn ln(x: f64) -> Quad {
    let guess = quad(x.ln());
    (guess + quad(x).mul_add(exp(-guess), quad(-1.0)).value).value
}

/// A function of one or two arguments. The host's library judges special results and all of `f32`.
struct Case {
    name: &'static str,
    single: fn(f32, f32) -> f32,
    double: fn(f64, f64) -> f64,
    host: fn(f64, f64) -> f64,
    /// Without it the host judges `f64` too, and may itself be off by one.
    precise: Option<fn(f64, f64) -> Quad>,
}

macro_rules! unary {
    ($name:literal, $single:ident, $double:ident, $host:expr, $precise:expr) => {
        Case {
            name: $name,
            single: |x, _| $single(x),
            double: |x, _| $double(x),
            host: |x, _| $host(x),
            precise: $precise,
        }
    };
}

fn cases() -> [Case; 17] {
    let sinh = |x: f64, _| {
        (expm1(quad(x.abs())) * (exp(-quad(x.abs())) + quad(1.0)).value).value.scalbn(-1).copy_sign(quad(x))
    };
    let cosh = |x: f64, _| (exp(quad(x)) + exp(-quad(x))).value.scalbn(-1);
    let tanh = |x: f64, _| {
        let e = expm1(quad(2.0 * x.abs().min(100.0)));
        (e / (e + quad(2.0)).value).value.copy_sign(quad(x))
    };
    let pow = |x: f64, y: f64| exp((ln(x.abs()) * quad(y)).value).copy_sign(quad(x.powf(y)));
    [
        unary!("sin", sin_f32, sin_f64, f64::sin, None),
        unary!("cos", cos_f32, cos_f64, f64::cos, None),
        unary!("tan", tan_f32, tan_f64, f64::tan, None),
        unary!("asin", asin_f32, asin_f64, f64::asin, None),
        unary!("acos", acos_f32, acos_f64, f64::acos, None),
        unary!("atan", atan_f32, atan_f64, f64::atan, None),
        Case { name: "atan2", single: atan2_f32, double: atan2_f64, host: f64::atan2, precise: None },
        unary!("sinh", sinh_f32, sinh_f64, f64::sinh, Some(sinh)),
        unary!("cosh", cosh_f32, cosh_f64, f64::cosh, Some(cosh)),
        unary!("tanh", tanh_f32, tanh_f64, f64::tanh, Some(tanh)),
        unary!("exp", exp_f32, exp_f64, f64::exp, Some(|x, _| exp(quad(x)))),
        unary!("exp2", exp2_f32, exp2_f64, f64::exp2, Some(|x, _| exp((quad(x) * ln(2.0)).value))),
        unary!("exp10", exp10_f32, exp10_f64, |x| 10f64.powf(x), Some(|x, _| exp((quad(x) * ln(10.0)).value))),
        unary!("log", log_f32, log_f64, f64::ln, Some(|x, _| ln(x))),
        unary!("log2", log2_f32, log2_f64, f64::log2, Some(|x, _| (ln(x) / ln(2.0)).value)),
        unary!("log10", log10_f32, log10_f64, f64::log10, Some(|x, _| (ln(x) / ln(10.0)).value)),
        Case { name: "pow", single: pow_f32, double: pow_f64, host: f64::powf, precise: Some(pow) },
    ]
}

impl Case {
    /// In units of the last place.
    fn error(&self, x: f64, y: f64, single: bool) -> f64 {
        let round = |x: f64| if single { (x as f32).into() } else { x };
        let (x, y) = (round(x), round(y));
        let host = (self.host)(x, y);
        let found = if single { (self.single)(x as f32, y as f32).into() } else { (self.double)(x, y) };
        if !round(host).is_finite() || host == 0.0 || !x.is_finite() || !y.is_finite() && self.name == "pow" {
            return if same(found, round(host)) { 0.0 } else { f64::INFINITY };
        }
        let wanted = self.precise.filter(|_| !single && x != 0.0).map_or(quad(host), |precise| precise(x, y));
        let last_place = if single { wanted.ilogb().max(-126) - 23 } else { wanted.ilogb().max(-1022) - 52 };
        double((quad(found) - wanted).value.scalbn(-last_place)).abs()
    }
}

#[test]
fn elementary_functions_are_within_their_bound() {
    for (case, single) in cases().iter().flat_map(|case| [(case, true), (case, false)]) {
        let bound = if single || case.precise.is_some() { 2.0 } else { 1.0 };
        let mut worst = 0.0f64;
        for (x, y) in pairs(&mut Random(5), single) {
            let error = case.error(x, y, single);
            assert!(error <= bound, "{}({x:e}, {y:e}) is off by {error} ulp; single: {single}", case.name);
            worst = worst.max(error);
        }
        println!("{} f{}: {worst:.3} ulp", case.name, if single { 32 } else { 64 });
    }
}

/// No double is nearer to a multiple of half pi. The distance was worked out with 1,600 bits of pi.
#[test]
fn the_hardest_angle_is_reduced_exactly() {
    assert_eq!(cos_f64(5.319372648326541e255), -4.687165924254628e-19);
}

#[test]
fn whole_powers_that_fit_are_exact() {
    for (base, exponent) in (-12..=12).flat_map(|base| (0..7).map(move |exponent| (base, exponent))) {
        let (wanted, x) = (f64::from(i32::pow(base, exponent as u32)), f64::from(base));
        assert_eq!([pow_f64(x, exponent.into()), pow_f32(x as f32, exponent as f32).into()], [wanted; 2]);
        assert_eq!([powi_f64(x, exponent), powi_f32(x as f32, exponent).into()], [wanted; 2]);
        assert_eq!(narrow_f128(powi_f128(extend_f64(x), -exponent), 0), 1.0 / wanted);
    }
}
