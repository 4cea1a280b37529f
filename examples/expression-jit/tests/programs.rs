//! Programs compute what the same code does in Rust, and bad ones are refused at their line.

use ptx_backend::{Compiler, Options};
use ptx_sim::{Device, Launch, Races};

/// A device for each of the ways to compile a program.
fn devices(source: &str) -> impl Iterator<Item = Device> {
    ptx_harness::CONFIGURATIONS.iter().map(move |configuration| {
        let mut compiler = Compiler::new(configuration.apply(&Options::new("sm_80"))).unwrap();
        let ptx = expression_jit::compile(&mut compiler, "program", source).unwrap().ptx;
        ptx_harness::assemble(&ptx).unwrap();
        let mut device = Device::new(&ptx_sim::Module::parse(&ptx).unwrap());
        device.set_races(Races::Report);
        device
    })
}

/// Checks the function `map` of `functions` on the numbers from -5 to 14.
fn check(functions: &str, expected: impl Fn(i32) -> i32) {
    let inputs: Vec<i32> = (-5..15).collect();
    for mut device in devices(&format!("{functions} kernel k(p: *i32) {{ p[thread()] = map(p[thread()]); }}")) {
        let data = device.upload(&inputs);
        device.launch("k", Launch::new(2, 10), &[data.into()]).unwrap();
        assert_eq!(device.read::<i32>(data), inputs.iter().map(|&n| expected(n)).collect::<Vec<_>>(), "{functions}");
    }
}

#[test]
fn the_sample_counts_as_the_host_does() {
    let points: Vec<[f32; 2]> = (0..50).map(|i| [(i % 10) as f32 / 4.0 - 2.0, (i / 10) as f32 / 4.0]).collect();
    let count = |c: &[f32; 2]| {
        let step = |&[re, im]: &[f32; 2]| Some([re * re - im * im + c[0], 2.0 * re * im + c[1]]);
        let path = std::iter::successors(Some([0.0; 2]), step).take(50);
        path.take_while(|[re, im]| (re * re + im * im).sqrt() < 2.0).count() as i32
    };
    for mut device in devices(include_str!("../mandelbrot.txt")) {
        let (input, counts) = (device.upload(points.as_flattened()), device.allocate(200));
        device.launch("escape", Launch::new(2, 32), &[input.into(), counts.into(), 50.into()]).unwrap();
        assert_eq!(device.read::<i32>(counts), points.iter().map(count).collect::<Vec<_>>());
    }
}

#[test]
fn loops_and_choices() {
    let sum = "fn map(n: i32) -> i32 { let sum = 0; for i in 0..n { if sum > 40 { break; } sum = sum + i * i; } return sum; }";
    check(sum, |n| (0..n).fold(0, |sum, i| if sum > 40 { sum } else { sum + i * i }));
    let choice =
        "fn map(n: i32) -> i32 { match n % 4 { 0 => { return 7; } 3 => { n = -n; } _ => { n = n * 2; } } return n; }";
    check(choice, |n| [7, n * 2, n * 2, -n][(n % 4).try_into().unwrap_or(1)]);
    let signs = "fn map(n: i32) -> i32 { if n == 0 || 12 / n > 3 { return 1; } else if !(n < 0) { return 2; } else { return 3; } }";
    check(signs, |n| [3, 1, 2][usize::from(n >= 0) + usize::from(n > 3)]);
}

#[test]
fn functions_recurse_and_are_values() {
    let fibonacci = "fn map(n: i32) -> i32 { if n < 2 { return n; } return map(n - 1) + map(n - 2); }";
    check(fibonacci, |n| if n < 2 { n } else { (1..n).fold((0, 1), |(a, b), _| (b, a + b)).1 });
    let chosen = "struct Rule { apply: fn(f64) -> f64, offset: i64 }
        fn half(x: f64) -> f64 { return x / 2.0 as f64; }
        fn grow(x: f64) -> f64 { return floor(exp(x)); }
        fn map(n: i32) -> i32 {
            let rule = Rule(half, 1 as i64);
            if n > 2 { rule = Rule(grow, -3 as i64); }
            return (rule.apply(n as f64) as i64 + rule.offset) as i32;
        }";
    check(chosen, |n| if n > 2 { f64::from(n).exp() as i32 - 3 } else { n / 2 + 1 });
}

#[test]
fn a_race_is_reported_at_its_source_line() {
    let source = "struct Cell { tag: i32, value: f64 }\nkernel k(p: *Cell) {\n  p[0].value = thread() as f64;\n}";
    for mut device in devices(source) {
        let cell = device.upload(&[0.0f64; 2]);
        let error = device.launch("k", Launch::new(1, 2), &[cell.into()]).unwrap_err();
        assert_eq!(error.source_line().unwrap().to_string(), "program:3");
        assert_eq!(device.read::<f64>(cell), [0.0, 1.0]);
    }
}

#[test]
fn a_bad_program_is_refused() {
    for (source, expected) in [
        ("kernel k() { let x = 1 + 2.0; }", "1:26: expected `i32`, found `f32`"),
        ("fn f(x: i32) -> i32 {\n if x > 0 { return 1; } }", "1:4: `f` can reach its end without a result"),
        ("fn f() {}\nkernel k() { let x = f(); }", "2:22: this has no value"),
        ("kernel k(p: *i32) { p[0].x = 1; }", "1:25: `.` does not apply to `i32`"),
        ("kernel k() { match 1 { 2 => {} 2 => {} } }", "1:32: expected a new number or `_`, found `2`"),
        ("kernel k() { for i in 0..2 {} i = 1; }", "1:31: `i` is not defined"),
        ("kernel k() { while true { ", "1:26: expected an expression, found the end"),
        (&format!("kernel k() {{ {}", "(".repeat(10_000)), "1:113: this is nested too deeply"),
    ] {
        let error = expression_jit::compile(&mut Compiler::new(Options::default()).unwrap(), "program", source);
        assert_eq!(error.unwrap_err().to_string(), format!("program:{expected}"));
    }
}
