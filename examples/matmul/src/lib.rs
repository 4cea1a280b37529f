//! The product of two matrices, a tile at a time through shared memory.

use ptx_backend::builder::{Axis, Module, Ptr};

/// A block is this many threads wide and high, and computes one tile of the product.
pub const TILE: u32 = 16;

/// `matmul(a, b, c, m, n, k)` sets the `m` by `n` matrix `c` to the product of `a`, which is `m` by `k`, and `b`.
/// All three are stored row by row.
pub fn matmul() -> Module {
    let mut module = Module::new();
    module.kernel("matmul", |f| {
        f.require_block([TILE, TILE, 1]);
        let [a, b, c] = [(); 3].map(|()| f.param::<Ptr<f32>>());
        let [m, n, k] = [(); 3].map(|()| f.param::<u32>());
        let (a_tile, b_tile) = (f.shared::<f32>(TILE * TILE), f.shared::<f32>(TILE * TILE));
        let (x, y) = (f.thread_index(Axis::X), f.thread_index(Axis::Y));
        let (column, row) = (f.global_index(Axis::X), f.global_index(Axis::Y));

        let sum = f.variable(0.0f32);
        f.for_step(0, k, TILE, |start| {
            // Each thread fetches one element of each tile, or a zero from beyond the edge.
            for (tile, matrix, (row, rows), (column, columns)) in
                [(a_tile, a, (row, m), (start + x, k)), (b_tile, b, (start + y, k), (column, n))]
            {
                let element = f.variable(0.0f32);
                f.if_(row.lt(rows) & column.lt(columns), || element.set(matrix.at(row * columns + column).load()));
                tile.at(y * TILE + x).store(element.get());
            }
            f.barrier();
            // Rust's own loop unrolls.
            let (a_row, b_column) = (a_tile.at(y * TILE), b_tile.at(x));
            for i in 0..TILE {
                sum.set(a_row.at(i).load().mul_add(b_column.at(i * TILE).load(), sum.get()));
            }
            f.barrier();
        });
        f.if_(row.lt(m) & column.lt(n), || c.at(row * n + column).store(sum.get()));
    });
    module
}

/// Two matrices of small whole numbers, and their product, which is exact in any order of summation.
pub fn sample(m: u32, n: u32, k: u32) -> [Vec<f32>; 3] {
    let a: Vec<f32> = (0..m * k).map(|i| (i % 7) as f32 - 2.0).collect();
    let b: Vec<f32> = (0..k * n).map(|i| (i % 11) as f32 - 4.0).collect();
    let dot = |at: u32| (0..k).map(|i| a[(at / n * k + i) as usize] * b[(i * n + at % n) as usize]).sum();
    let c = (0..m * n).map(dot).collect();
    [a, b, c]
}

#[test]
fn multiplies_matrices_that_end_inside_a_tile() -> Result<(), Box<dyn std::error::Error>> {
    let (m, n, k) = (19, 35, 21);
    let [a, b, expected] = sample(m, n, k);
    for configuration in ptx_harness::CONFIGURATIONS {
        let options = configuration.apply(&ptx_backend::Options::default());
        let output = ptx_backend::Compiler::new(options)?.compile_module(matmul(), &[])?;
        assert_eq!(output.kernels[0].shared_bytes, 2048);
        ptx_harness::assemble(&output.ptx)?;

        let mut device = ptx_sim::Device::new(&ptx_sim::Module::parse(&output.ptx)?);
        device.set_races(ptx_sim::Races::Report);
        let (a, b, c) = (device.upload(&a), device.upload(&b), device.allocate(4 * expected.len()));
        let launch = ptx_sim::Launch::new([n.div_ceil(TILE), m.div_ceil(TILE), 1], [TILE, TILE, 1]);
        device.launch("matmul", launch, &[a.into(), b.into(), c.into(), m.into(), n.into(), k.into()])?;
        assert_eq!(device.read::<f32>(c), expected, "{}", configuration.name);
    }
    Ok(())
}
