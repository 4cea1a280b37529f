// The twin of src/attention.rs. Add -fgpu-flush-denormals-to-zero.
#include "tile.cuh"

constexpr unsigned HEAD = SIDE;

DEVICE float exp2_fast(float x) { return __nvvm_ex2_approx_ftz_f(x); }
DEVICE float neighbour(float x, int bits) { return __nvvm_shfl_sync_bfly_f32(~0u, x, bits, 0x1c1f); }

KERNEL void attention(const half *__restrict__ q, const half *__restrict__ k, const half *__restrict__ v,
                      float *__restrict__ out, unsigned keys) {
  SHARED half q_tile[SIDE * STRIDE], k_tile[SIDE * STRIDE], v_tile[SIDE * STRIDE];
  unsigned top = blockIdx.x * SIDE, row = threadIdx.x / 32 * 16;
  constexpr float scale = 1.44269504f / 8;

  fetch(q_tile, q + top * HEAD, HEAD);
  commit();
  wait<0>();
  unsigned queries[4][4];
#pragma unroll
  for (int i = 0; i < 4; i++) load<false>(queries[i], q_tile + row * STRIDE, 0, 16 * i);

  float sums[8][4] = {}, peaks[2] = {-__builtin_inff(), -__builtin_inff()}, totals[2] = {};
  for (unsigned start = 0; start < keys; start += SIDE) {
    fetch(k_tile, k + start * HEAD, HEAD);
    commit();
    fetch(v_tile, v + start * HEAD, HEAD);
    commit();
    wait<1>();
    float scores[8][4] = {};
    unsigned r[4];
#pragma unroll
    for (int depth = 0; depth < 4; depth++)
#pragma unroll
      for (int key = 0; key < 4; key++) {
        load<false>(r, k_tile, 16 * key, 16 * depth);
        multiply_add(queries[depth], r[0], r[2], scores[2 * key]);
        multiply_add(queries[depth], r[1], r[3], scores[2 * key + 1]);
      }

#pragma unroll
    for (int query = 0; query < 2; query++) {
      float peak = peaks[query];
#pragma unroll
      for (int i = 0; i < 16; i++) peak = __builtin_fmaxf(peak, scores[i / 2][2 * query + i % 2]);
      peak = __builtin_fmaxf(peak, neighbour(peak, 2));
      peak = __builtin_fmaxf(peak, neighbour(peak, 1));
      float shrink = exp2_fast((peaks[query] - peak) * scale);
      totals[query] *= shrink;
#pragma unroll
      for (int i = 0; i < 16; i++) {
        float &score = scores[i / 2][2 * query + i % 2];
        score = exp2_fast(__builtin_fmaf(score, scale, peak * -scale));
        totals[query] += score;
        sums[i / 2][2 * query + i % 2] *= shrink;
      }
      peaks[query] = peak;
    }

    wait<0>();
#pragma unroll
    for (int key = 0; key < 4; key++) {
      unsigned weights[4];
#pragma unroll
      for (int i = 0; i < 4; i++) {
        const float *pair = &scores[2 * key + i / 2][i % 2 * 2];
        asm("cvt.rn.f16x2.f32 %0, %2, %1;" : "=r"(weights[i]) : "f"(pair[0]), "f"(pair[1]));
      }
#pragma unroll
      for (int column = 0; column < 4; column++) {
        load<true>(r, v_tile, 16 * key, 16 * column);
        multiply_add(weights, r[0], r[1], sums[2 * column]);
        multiply_add(weights, r[2], r[3], sums[2 * column + 1]);
      }
    }
    __syncthreads();
  }

#pragma unroll
  for (int query = 0; query < 2; query++) {
    totals[query] += neighbour(totals[query], 2);
    totals[query] += neighbour(totals[query], 1);
    float factor = __nvvm_div_approx_ftz_f(1, totals[query]);
#pragma unroll
    for (int i = 0; i < 16; i++) sums[i / 2][2 * query + i % 2] *= factor;
  }
  store(out + (top + row) * HEAD, HEAD, sums);
}
