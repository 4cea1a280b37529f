"""Kernels for the tests and the benchmark. Each takes two arrays of `float32`."""

import math

from numba import cuda, float32

SIGNATURE = (float32[::1], float32[::1])


def scale(x, out):
    i = cuda.grid(1)
    if i < x.size:
        out[i] = float32(2.5) * x[i] + out[i]


@cuda.jit(device=True)
def wave(x):
    return math.sin(x) * math.exp(-x)


def series(x, out):
    i = cuda.grid(1)
    total = 0.0
    for k in range(1, 2 + i % 5):
        total += wave(x[i] * k) / k
    out[i] = total


def block_sum(x, out):
    tile = cuda.shared.array(32, float32)
    i = cuda.threadIdx.x
    tile[i] = x[cuda.grid(1)]
    step = 16
    while step > 0:
        cuda.syncthreads()
        if i < step:
            tile[i] += tile[i + step]
        step //= 2
    if i == 0:
        cuda.atomic.add(out, 0, tile[0])


def compile_to_cubin(function, **options):
    """What `cuda.jit` does before it loads a kernel. Gives the kernel, which has its cubin by then."""
    from numba.cuda.dispatcher import _Kernel

    kernel = _Kernel(function, SIGNATURE, **options)
    assert bytes(kernel.library.get_cubin().code).startswith(b"\x7fELF")
    return kernel
