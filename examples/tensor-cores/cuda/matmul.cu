// The twin of src/matmul.rs.
#include "tile.cuh"

KERNEL void matmul(const half *__restrict__ a, const half *__restrict__ b, float *__restrict__ c, unsigned n, unsigned k) {
  SHARED half a_tiles[2 * SIDE * STRIDE], b_tiles[2 * SIDE * STRIDE];
  unsigned left = blockIdx.x * SIDE, top = blockIdx.y * SIDE;
  unsigned warp = threadIdx.x / 32, row = warp / 2 * 32, column = warp % 2 * 32;
  auto fetch_both = [&](unsigned start) {
    fetch(a_tiles + (start & SIDE) * STRIDE, a + (top * k + start), k);
    fetch(b_tiles + (start & SIDE) * STRIDE, b + (start * n + left), n);
    commit();
  };

  float sums[2][4][4] = {};
  fetch_both(0);
  for (unsigned start = 0; start < k; start += SIDE) {
    wait<0>();
    if (start + SIDE < k) fetch_both(start + SIDE);
    const half *a_tile = a_tiles + ((start & SIDE) + row) * STRIDE, *b_tile = b_tiles + (start & SIDE) * STRIDE + column;
#pragma unroll
    for (unsigned depth = 0; depth < SIDE; depth += 16) {
      unsigned x[4], y[2][4];
      load<true>(y[0], b_tile, depth, 0);
      load<true>(y[1], b_tile, depth, 16);
#pragma unroll
      for (int i = 0; i < 2; i++) {
        load<false>(x, a_tile, 16 * i, depth);
#pragma unroll
        for (int j = 0; j < 4; j++) multiply_add(x, y[j / 2][j % 2 * 2], y[j / 2][j % 2 * 2 + 1], sums[i][j]);
      }
    }
  }
#pragma unroll
  for (int i = 0; i < 2; i++) store(c + ((top + row + 16 * i) * n + left + column), n, sums[i]);
}
