import numpy as np
import pytest
from numba.cuda import codegen
from numba.cuda.cudadrv import nvvm
from numba_kernels import block_sum, compile_to_cubin, scale, series
from support import pretend_gpu, simulate

import ptxc

pretend_gpu()
NVIDIAS_KEY = codegen.JITCUDACodegen("").magic_tuple()
ptxc.numba.install()

X = np.linspace(0, 3, 64, dtype=np.float32)
OPTIONS = [{"lto": True}, {"fastmath": True, "lineinfo": True}, {"opt": False, "debug": True}]
EXPECTED = {
    scale: 2.5 * X,
    series: [sum(np.sin(x * k) * np.exp(-x * k) / k for k in range(1, 2 + i % 5)) for i, x in enumerate(X)],
    block_sum: [X.sum()] + [0] * 63,
}


def fields(array):
    """Numba passes an array as its owner, its parent, its length, an item's size, its data, shape and strides."""
    return ["i64=0", "i64=0", f"i64={array.size}", "i64=4", array, f"i64={array.size}", "i64=4"]


@pytest.mark.parametrize("options", OPTIONS, ids=str)
@pytest.mark.parametrize("function", EXPECTED)
def test_kernels_give_the_right_results(function, options):
    kernel = compile_to_cubin(function, **options)
    ptx = kernel.library.get_asm_str()
    assert "ptx-backend" in ptx
    out = np.zeros_like(X)
    simulate(ptx, kernel.entry_name, "--grid 2 --block 32 --races", fields(X.copy()) + fields(out))
    np.testing.assert_allclose(out, EXPECTED[function], rtol=1e-4, atol=1e-5)


def test_the_cache_has_another_key_and_a_second_install_does_nothing():
    key = codegen.JITCUDACodegen("").magic_tuple()
    ptxc.numba.install()
    assert codegen.JITCUDACodegen("").magic_tuple() == key != NVIDIAS_KEY


def test_an_error_is_numbas_and_ours():
    with pytest.raises(nvvm.nvvmError, match="<module 1>:1:1: error") as caught:
        nvvm.compile_ir("nonsense")
    assert isinstance(caught.value, ptxc.CompileError)
