//! Both kernels give the host's results in the simulator, with no race.

use ptx_backend::builder::{F16, Module};
use ptx_backend::{Compiler, Options};
use ptx_sim::{Device, Launch, Races};
use tensor_cores::{HEAD, SIDE, THREADS};

/// A device for each of the ways to compile a kernel.
fn devices(add_kernel: fn(&mut Module)) -> impl Iterator<Item = Device> {
    ptx_harness::CONFIGURATIONS.iter().map(move |configuration| {
        let mut module = Module::new();
        module.record_source_lines();
        add_kernel(&mut module);
        let mut compiler = Compiler::new(configuration.apply(&Options::new("sm_80"))).unwrap();
        let ptx = compiler.compile_module(module, &[]).unwrap().ptx;
        ptx_harness::assemble(&ptx).unwrap();
        let mut device = Device::new(&ptx_sim::Module::parse(&ptx).unwrap());
        device.set_races(Races::Report);
        device
    })
}

/// Eighths between -2 and 2, which halves hold exactly and whose products sum exactly.
fn matrix(rows: u32, columns: u32, seed: u32) -> Vec<Vec<f32>> {
    let element = |at: u32| ((at + seed).wrapping_mul(2_654_435_761).wrapping_pow(2) >> 27) as f32 / 8.0 - 2.0;
    (0..rows).map(|row| (0..columns).map(|column| element(row * columns + column)).collect()).collect()
}

fn halves(matrix: &[Vec<f32>]) -> Vec<u16> {
    matrix.iter().flatten().map(|&element| F16::from_f32(element).0).collect()
}

fn times(row: &[f32], matrix: &[Vec<f32>]) -> Vec<f32> {
    (0..matrix[0].len()).map(|column| row.iter().zip(matrix).map(|(x, other)| x * other[column]).sum()).collect()
}

#[test]
fn the_product_is_exact() {
    let (m, n, k) = (2 * SIDE, 2 * SIDE, 3 * SIDE);
    let (a, b) = (matrix(m, k, 1), matrix(k, n, 77_777));
    let expected: Vec<f32> = a.iter().flat_map(|row| times(row, &b)).collect();
    for mut device in devices(tensor_cores::matmul) {
        let [a, b] = [&a, &b].map(|matrix| device.upload(&halves(matrix)));
        let c = device.allocate(4 * expected.len());
        let launch = Launch::new([n / SIDE, m / SIDE], THREADS);
        device.launch("matmul", launch, &[a.into(), b.into(), c.into(), n.into(), k.into()]).unwrap();
        assert!(device.read::<f32>(c) == expected);
    }
}

#[test]
fn attention_is_as_close_as_weights_in_halves_allow() {
    let (queries, keys) = (2 * SIDE, 3 * SIDE);
    let (q, k, v) = (matrix(queries, HEAD, 1), matrix(keys, HEAD, 77_777), matrix(keys, HEAD, 999_999));
    let attend = |query: &Vec<f32>| {
        let score = |key: &Vec<f32>| query.iter().zip(key).map(|(x, y)| x * y).sum::<f32>() / (HEAD as f32).sqrt();
        let weights: Vec<f32> = k.iter().map(|key| score(key).exp()).collect();
        let total: f32 = weights.iter().sum();
        times(&weights, &v).into_iter().map(move |sum| sum / total)
    };
    let expected: Vec<f32> = q.iter().flat_map(attend).collect();
    for mut device in devices(tensor_cores::attention) {
        let [q, k, v] = [&q, &k, &v].map(|matrix| device.upload(&halves(matrix)));
        let out = device.allocate(4 * expected.len());
        let launch = Launch::new(queries / SIDE, THREADS);
        device.launch("attention", launch, &[q.into(), k.into(), v.into(), out.into(), keys.into()]).unwrap();
        for (index, (actual, expected)) in device.read::<f32>(out).into_iter().zip(&expected).enumerate() {
            assert!((actual - expected).abs() < 1e-3, "element {index} is {actual}, not {expected}");
        }
    }
}
