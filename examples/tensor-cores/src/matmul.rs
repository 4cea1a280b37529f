//! A matrix product that copies the next tiles while it multiplies the present ones.

use std::array;

use ptx_backend::builder::space::Global;
use ptx_backend::builder::{Axis, F16, Module, Ptr, Variable};

use crate::tile::{self, SIDE, THREADS, Tile};

/// `matmul(a, b, c, n, k)` sets the `f32` matrix `c` to the product of the halves `a`, with `k` columns, and `b`, with
/// `n`. All are stored row by row, and every side is a multiple of [`SIDE`]. Block (x, y) computes tile (y, x) of `c`.
pub fn matmul(module: &mut Module) {
    module.kernel("matmul", |f| {
        f.require_block([THREADS, 1, 1]);
        let [a, b] = [(); 2].map(|()| f.param::<Ptr<F16, Global>>().read_only());
        let c = f.param::<Ptr<f32>>().restrict();
        let [n, k] = [(); 2].map(|()| f.param::<u32>());
        let [left, top] = [Axis::X, Axis::Y].map(|axis| f.block_index(axis) * SIDE);
        // Each warp computes a quarter of the block's tile.
        let warp = f.thread_index(Axis::X) / 32;
        let (row, column) = (warp / 2 * 32, warp % 2 * 32);

        // Each factor has two tiles, which take turns.
        let [a_tiles, b_tiles] = [(); 2].map(|()| Tile::new(f, 2));
        let zero = f.constant(0);
        let fetch = |start| {
            let start = f.constant::<u32>(start);
            let turn = start & SIDE;
            a_tiles.from(turn, zero).fetch(a.at(top * k + start), k);
            b_tiles.from(turn, zero).fetch(b.at(start * n + left), n);
            tile::commit(f);
        };

        let sums: [[[Variable<f32>; 4]; 4]; 2] =
            array::from_fn(|_| array::from_fn(|_| array::from_fn(|_| f.variable(0.0))));
        fetch(zero);
        f.for_step(0, k, SIDE, |start| {
            // After this barrier every warp is done with the other tiles, too.
            tile::wait(f, 0);
            f.if_((start + SIDE).lt(k), || fetch(start + SIDE));
            let a_tile = a_tiles.from((start & SIDE) + row, zero);
            let b_tile = b_tiles.from(start & SIDE, column);
            for depth in (0..SIDE).step_by(16) {
                let [b0, b1, b2, b3] = b_tile.load(depth, 0, true);
                let [b4, b5, b6, b7] = b_tile.load(depth, 16, true);
                for (first, sums) in [0, 16].into_iter().zip(sums) {
                    let a = a_tile.load(first, depth, false);
                    for (b, sums) in [[b0, b1], [b2, b3], [b4, b5], [b6, b7]].into_iter().zip(sums) {
                        let new = tile::multiply_add(f, a, b, sums.map(Variable::get));
                        sums.iter().zip(new).for_each(|(sum, new)| sum.set(new));
                    }
                }
            }
        });
        for (first, sums) in [0, 16].into_iter().zip(sums) {
            let corner = c.at((top + row + first) * n + left + column);
            tile::store(f, corner, n, &sums.map(|sums| sums.map(Variable::get)));
        }
    });
}
