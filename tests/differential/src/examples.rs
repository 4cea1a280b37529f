//! The kernels in `examples/`, in which many threads work together.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use fastrand::Rng;
use ptx_backend::Options;
use ptx_harness::{Argument, CONFIGURATIONS, Program};
use ptx_sim::Launch;

/// Runs the kernel of the file of the same name. Its last argument must come to hold `expected`.
fn check(name: &str, launch: Launch, arguments: &[Argument], expected: Argument) -> Result<()> {
    let ir = std::fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../../examples/{name}.ll")))?;
    for (gpu, configuration) in ["sm_52", "sm_90"].iter().flat_map(|gpu| CONFIGURATIONS.iter().map(move |it| (gpu, it)))
    {
        let run = || {
            let ptx = ptx_backend::compile(&ir, &configuration.apply(&Options::new(*gpu)))?.ptx;
            ptx_harness::assemble(&ptx)?;
            let mut arguments = arguments.to_vec();
            Program::load(&ptx)?.launch(name, launch, &mut arguments)?;
            let mut pairs = arguments[arguments.len() - 1].bytes().chunks(4).zip(expected.bytes().chunks(4));
            ensure!(arguments.last() == Some(&expected), "element {:?} is wrong", pairs.position(|(a, b)| a != b));
            Ok(())
        };
        run().with_context(|| format!("{gpu}, {}", configuration.name))?;
    }
    Ok(())
}

fn count(n: usize) -> Argument {
    Argument::Value((n as u32).to_le_bytes().into())
}

fn integers(values: &[i32]) -> Argument {
    Argument::Buffer(values.iter().flat_map(|value| value.to_le_bytes()).collect())
}

fn floats(values: &[f32]) -> Argument {
    Argument::Buffer(values.iter().flat_map(|value| value.to_le_bytes()).collect())
}

fn random<T>(count: usize, seed: u64, make: fn(&mut Rng) -> T) -> Vec<T> {
    let rng = &mut Rng::with_seed(seed);
    (0..count).map(|_| make(rng)).collect()
}

#[test]
fn saxpy() -> Result<()> {
    let (n, a) = (300, 2.5f32);
    let [x, y] = [1, 2].map(|seed| random(384, seed, Rng::f32));
    let expected: Vec<f32> = (0..y.len()).map(|i| if i < n { a.mul_add(x[i], y[i]) } else { y[i] }).collect();
    let arguments = [count(n), Argument::Value(a.to_le_bytes().into()), floats(&x), floats(&y)];
    check("saxpy", Launch::new(3, 128), &arguments, floats(&expected))
}

#[test]
fn reduce() -> Result<()> {
    let data = random(1000, 3, |rng| rng.i32(..));
    let total = data.iter().copied().fold(7, i32::wrapping_add);
    check("reduce", Launch::new(3, 96), &[count(data.len()), integers(&data), integers(&[7])], integers(&[total]))
}

#[test]
fn scan() -> Result<()> {
    let data = random(300, 4, |rng| rng.i32(-1000..1000));
    let sums: Vec<i32> = (0..data.len()).map(|i| data[i - i % 100..=i].iter().sum()).collect();
    check("scan", Launch::new(3, 100).shared(800), &[integers(&data)], integers(&sums))
}

#[test]
fn matrix_product() -> Result<()> {
    const N: usize = 24;
    let [a, b] = [5, 6].map(|seed| random(N * N, seed, |rng| rng.f32() - 0.5));
    let element = |at: usize| (0..N).fold(0.0, |sum, k| a[at / N * N + k].mul_add(b[k * N + at % N], sum));
    let product: Vec<f32> = (0..N * N).map(element).collect();
    let arguments = [count(N), floats(&a), floats(&b), floats(&[f32::NAN; N * N])];
    check("matrix_product", Launch::new([3, 3], [8, 8]), &arguments, floats(&product))
}

#[test]
fn histogram() -> Result<()> {
    let bytes = random(5000, 7, |rng| rng.u8(..) | rng.u8(..));
    let mut counts = [1; 256];
    bytes.iter().for_each(|&byte| counts[usize::from(byte)] += 1);
    let arguments = [count(bytes.len()), Argument::Buffer(bytes), integers(&[1; 256])];
    check("histogram", Launch::new(3, 256), &arguments, integers(&counts))
}

#[test]
fn sort() -> Result<()> {
    let keys = random(512, 8, |rng| rng.i32(..) >> rng.u32(..32));
    let mut sorted = keys.clone();
    sorted.chunks_mut(256).for_each(<[i32]>::sort_unstable);
    check("sort", Launch::new(2, 256), &[integers(&keys)], integers(&sorted))
}
