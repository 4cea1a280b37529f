"""Writes the IR that Numba gives libNVVM for the examples in its own wheel, as FOLDER/KERNEL/N.ll: FOLDER."""

import ast
import importlib
import inspect
import math
import sys
from collections.abc import Callable
from pathlib import Path

from support import pretend_gpu

pretend_gpu()

from numba import cuda, float32, float64, int32, types  # noqa: E402
from numba.cuda import random  # noqa: E402
from numba.cuda.cudadrv import nvvm  # noqa: E402
from numba.cuda.dispatcher import _Kernel  # noqa: E402
from numba.cuda.kernels.reduction import _gpu_reduce_factory  # noqa: E402

Function = Callable[..., object]


def example(module: str, *names: str, **constants: object) -> Function:
    """The last of the named functions, which may call the others. They are local to tests that need a GPU."""
    source = importlib.import_module(f"numba.cuda.tests.{module}")
    scope = vars(random) | vars(source) | {"cuda": cuda, "math": math, "float32": float32, "int32": int32} | constants
    found = {it.name: it for it in ast.walk(ast.parse(inspect.getsource(source))) if isinstance(it, ast.FunctionDef)}
    for name in names:
        found[name].decorator_list = []
        exec(compile(ast.Module([found[name]], []), module, "exec"), scope)
    scope.update({name: cuda.jit(device=True)(scope[name]) for name in names[:-1]})
    return scope[names[-1]]


def kernels() -> list[tuple[Function, tuple[types.Type, ...]]]:
    states, matrices = random.xoroshiro128p_type[::1], (float32[:, ::1],) * 3
    reduction = _gpu_reduce_factory(lambda a, b: a + b, float64).py_func
    laplace = example("cudapy.test_laplace", "get_max", "jocabi_relax_core")
    return [
        (example("doc_examples.test_matmul", "matmul"), matrices),
        (example("doc_examples.test_matmul", "fast_matmul", TPB=16), matrices),
        (example("doc_examples.test_reduction", "array_sum", nelem=1024), (int32[::1],)),
        (example("doc_examples.test_random", "random_3d"), (float32[:, :, ::1], states)),
        (
            example("doc_examples.test_montecarlo", "func", "mc_integrator_kernel"),
            (float32[::1], states, float64, float64),
        ),
        (example("cudapy.test_blackscholes", "cnd_cuda", "black_scholes_cuda"), (float64[:],) * 5 + (float64,) * 2),
        (laplace, (float64[:, :],) * 3),
        (reduction, (float64[::1], float64[::1], float64, types.boolean)),
    ]


for function, signature in kernels():
    folder = Path(sys.argv[1], function.__name__)
    folder.mkdir(parents=True)
    for number, text in enumerate(_Kernel(function, signature).library.llvm_strs):
        (folder / f"{number:02}.ll").write_text(nvvm.llvm_replace(text))
