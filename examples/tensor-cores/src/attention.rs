//! Attention in one kernel. The softmax is kept up to date tile by tile, so the scores never leave the registers.

use std::array;

use ptx_backend::builder::space::Global;
use ptx_backend::builder::{Axis, F16, FastMath, Module, Ptr, Variable};

use crate::tile::{self, SIDE, Sums, THREADS, Tile};

/// The length of a query, a key and a value.
pub const HEAD: u32 = SIDE;

/// `attention(q, k, v, out, keys)` sets the `f32`s of `out` to softmax(`q` `k`ᵀ / √[`HEAD`]) `v`, from halves with a
/// row for each query, key and value. A block takes [`SIDE`] queries, and `keys` is a positive multiple of that.
pub fn attention(module: &mut Module) {
    module.kernel("attention", |f| {
        f.require_block([THREADS, 1, 1]);
        f.set_fast_math(FastMath::CONTRACT | FastMath::APPROXIMATE);
        f.flush_subnormals();
        let [q, k, v] = [(); 3].map(|()| f.param::<Ptr<F16, Global>>().read_only());
        let out = f.param::<Ptr<f32>>().restrict();
        let keys = f.param::<u32>();
        let [q_tile, k_tile, v_tile] = [(); 3].map(|()| Tile::new(f, 1));
        let top = f.block_index(Axis::X) * SIDE;
        let head = f.constant(HEAD);
        // Each warp takes 16 queries. A lane sees two of them, each with three other lanes.
        let row = f.thread_index(Axis::X) / 32 * 16;
        let quad = f.warp().segments(4);
        let scale = std::f32::consts::LOG2_E / (HEAD as f32).sqrt();

        q_tile.fetch(q.at(top * HEAD), head);
        tile::commit(f);
        tile::wait(f, 0);
        let queries = [0, 16, 32, 48].map(|depth| q_tile.from(row, f.constant(0)).load(0, depth, false));

        let sums: [[Variable<f32>; 4]; 8] = array::from_fn(|_| array::from_fn(|_| f.variable(0.0)));
        let peaks = [(); 2].map(|()| f.variable(f32::NEG_INFINITY));
        let totals = [(); 2].map(|()| f.variable(0.0f32));
        f.for_step(0, keys, SIDE, |start| {
            for (tile, matrix) in [(k_tile, k), (v_tile, v)] {
                tile.fetch(matrix.at(start * HEAD), head);
                tile::commit(f);
            }
            tile::wait(f, 1);
            let mut scores: [Sums; 8] = [[f.constant(0.0); 4]; 8];
            for (depth, queries) in (0..).step_by(16).zip(queries) {
                for (key, scores) in (0..).step_by(16).zip(scores.chunks_mut(2)) {
                    let [k0, k1, k2, k3] = k_tile.load(key, depth, false);
                    scores[0] = tile::multiply_add(f, queries, [k0, k2], scores[0]);
                    scores[1] = tile::multiply_add(f, queries, [k1, k3], scores[1]);
                }
            }

            // Turn the scores into weights relative to each query's peak so far, and shrink what was summed before.
            let mut output = sums.map(|sums| sums.map(Variable::get));
            for (query, own) in [0..2, 2..4].into_iter().enumerate() {
                let own_scores = scores.iter().flat_map(|scores| &scores[own.clone()]);
                let peak = own_scores.fold(peaks[query].get(), |peak, &score| peak.max(score));
                let peak = quad.max(peak);
                let shrink = ((peaks[query].get() - peak) * scale).exp2();
                let mut total = totals[query].get() * shrink;
                for score in scores.iter_mut().flat_map(|scores| &mut scores[own.clone()]) {
                    *score = score.mul_add(scale, peak * -scale).exp2();
                    total = total + *score;
                }
                output.iter_mut().flat_map(|sums| &mut sums[own.clone()]).for_each(|sum| *sum = *sum * shrink);
                peaks[query].set(peak);
                totals[query].set(total);
            }

            tile::wait(f, 0);
            for (key, weights) in (0..).step_by(16).zip(scores.chunks(2)) {
                // Two neighbouring sums have just the layout of a left factor.
                let weights = weights.as_flattened();
                let weights =
                    [0, 2, 4, 6].map(|at| f.vector([weights[at], weights[at + 1]].map(|weight| weight.cast::<F16>())));
                for (column, output) in (0..).step_by(16).zip(output.chunks_mut(2)) {
                    let [v0, v1, v2, v3] = v_tile.load(key, column, true);
                    output[0] = tile::multiply_add(f, weights, [v0, v1], output[0]);
                    output[1] = tile::multiply_add(f, weights, [v2, v3], output[1]);
                }
            }
            sums.as_flattened().iter().zip(output.as_flattened()).for_each(|(sum, &new)| sum.set(new));
            // The next round overwrites the tiles.
            f.barrier();
        });

        let factors = totals.map(|total| 1.0 / quad.sum(total.get()));
        let output = sums.map(|sums| array::from_fn(|index| sums[index].get() * factors[index / 2]));
        tile::store(f, out.at((top + row) * HEAD), head, &output);
    });
}
