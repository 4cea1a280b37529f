// The twin of src/tile.rs. It needs no CUDA toolkit:
// clang++ -x cuda --cuda-device-only -nocudainc -nocudalib --cuda-gpu-arch=sm_80 --cuda-feature=+ptx80 -O3 -S FILE.cu
#include <__clang_cuda_builtin_vars.h>

#define DEVICE __attribute__((device, always_inline)) inline
#define KERNEL extern "C" __attribute__((global, launch_bounds(THREADS)))
#define SHARED __attribute__((shared, aligned(16)))

using half = _Float16;
struct __attribute__((aligned(8))) float2 { float x, y; };
constexpr unsigned THREADS = 128, SIDE = 64, CHUNK = 8, STRIDE = SIDE + CHUNK;

DEVICE unsigned shared_address(const half *pointer) {
  return (unsigned long)(__attribute__((address_space(3))) const half *)pointer;
}

DEVICE void fetch(half *tile, const half *corner, unsigned stride) {
  constexpr unsigned ROWS_AT_ONCE = THREADS * CHUNK / SIDE;
  unsigned row = threadIdx.x * CHUNK / SIDE, column = threadIdx.x * CHUNK % SIDE;
  unsigned to = shared_address(tile + row * STRIDE + column);
  const half *from = corner + (row * stride + column);
#pragma unroll
  for (unsigned first = 0; first < SIDE; first += ROWS_AT_ONCE, from += stride * ROWS_AT_ONCE)
    asm volatile("cp.async.cg.shared.global [%0], [%1], 16;" ::"r"(to + first * STRIDE * 2), "l"(from));
}

template <bool transposes> DEVICE void load(unsigned (&r)[4], const half *tile, unsigned row, unsigned column) {
  unsigned lane = threadIdx.x % 32;
  unsigned address = shared_address(tile + lane % 16 * STRIDE + lane / 16 * CHUNK) + (row * STRIDE + column) * 2;
  if (transposes)
    asm volatile("ldmatrix.sync.aligned.m8n8.x4.trans.shared.b16 {%0, %1, %2, %3}, [%4];"
                 : "=r"(r[0]), "=r"(r[1]), "=r"(r[2]), "=r"(r[3]) : "r"(address));
  else
    asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"
                 : "=r"(r[0]), "=r"(r[1]), "=r"(r[2]), "=r"(r[3]) : "r"(address));
}

DEVICE void commit() { asm volatile("cp.async.commit_group;"); }

template <int pending> DEVICE void wait() {
  asm volatile("cp.async.wait_group %0;" ::"n"(pending));
  __syncthreads();
}

DEVICE void multiply_add(const unsigned (&a)[4], unsigned b0, unsigned b1, float (&s)[4]) {
  asm volatile("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 "
               "{%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
               : "+f"(s[0]), "+f"(s[1]), "+f"(s[2]), "+f"(s[3])
               : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b0), "r"(b1));
}

template <int N> DEVICE void store(float *corner, unsigned stride, const float (&row)[N][4]) {
  unsigned lane = threadIdx.x % 32;
  float *upper = corner + (lane / 4 * stride + lane % 4 * 2), *lower = upper + stride * 8;
#pragma unroll
  for (int i = 0; i < N; i++) {
    *(float2 *)(upper + 8 * i) = {row[i][0], row[i][1]};
    *(float2 *)(lower + 8 * i) = {row[i][2], row[i][3]};
  }
}
