import numpy as np
import triton
import triton.language as tl
from support import simulate
from triton.backends.compiler import GPUTarget
from triton.compiler import ASTSource

import ptxc


@triton.jit
def softmax(x, out, columns):
    column = tl.arange(0, 256)
    offsets = tl.program_id(0) * columns + column
    row = tl.load(x + offsets, mask=column < columns, other=-float("inf"))
    weights = tl.exp(row - tl.max(row, 0))
    tl.store(out + offsets, weights / tl.sum(weights, 0), mask=column < columns)


@triton.jit
def product(a, b, out):
    offsets = tl.arange(0, 32)[:, None] * 32 + tl.arange(0, 32)[None, :]
    tl.store(out + offsets, tl.dot(tl.load(a + offsets), tl.load(b + offsets)))


def compiled(kernel, types):
    signature = dict(zip(kernel.arg_names, types.split(), strict=True))
    return triton.compile(ASTSource(kernel, signature), target=GPUTarget("cuda", 80, 32))


def launch(kernel, grid, arguments):
    assert "ptx-backend" in kernel.asm["ptx"] and kernel.asm["cubin"].startswith(b"\x7fELF")
    flags = f"--grid {grid} --block {32 * kernel.metadata.num_warps} --shared {kernel.metadata.shared}"
    # Triton adds two pointers to scratch memory.
    simulate(kernel.asm["ptx"], kernel.name, flags, [*arguments, "i64=0", "i64=0"])


def test_kernels_are_right_though_the_cache_has_llvms(tmp_path, monkeypatch):
    monkeypatch.setenv("TRITON_CACHE_DIR", str(tmp_path))
    assert "LLVM" in compiled(softmax, "*fp32 *fp32 i32").asm["ptx"]
    ptxc.triton.install()
    random = np.random.default_rng(0)

    x, out = random.normal(size=(3, 200)).astype(np.float32), np.zeros((3, 200), np.float32)
    launch(compiled(softmax, "*fp32 *fp32 i32"), 3, [x, out, "i32=200"])
    np.testing.assert_allclose(out, np.exp(x) / np.exp(x).sum(1, keepdims=True), rtol=1e-5)

    (a, b), out = random.integers(-4, 5, (2, 32, 32)).astype(np.float16), np.zeros((32, 32), np.float32)
    launch(compiled(product, "*fp16 *fp16 *fp32"), 1, [a, b, out])
    np.testing.assert_array_equal(out, a.astype(np.float32) @ b.astype(np.float32))
