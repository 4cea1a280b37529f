"""Makes Triton turn its LLVM IR into PTX with ptxc."""

import functools
from types import ModuleType

from . import _native
from ._identity import cache_key


@functools.cache
def install() -> None:
    """From now on Triton's PTX is written by ptxc, and cached apart from LLVM's. A second call does nothing."""
    from triton.backends.nvidia import compiler

    compiler.llvm = _Llvm(compiler.llvm)
    backend_hash = compiler.CUDABackend.hash
    compiler.CUDABackend.hash = lambda self: f"{backend_hash(self)}-{cache_key()}"


class _Llvm:
    """Triton's binding of LLVM but for one function, so that the rest of its stage, and users' hooks, still run."""

    def __init__(self, llvm: ModuleType) -> None:
        self._llvm = llvm

    def __getattr__(self, name: str) -> object:
        return getattr(self._llvm, name)

    def translate_to_asm(
        self,
        ir: str,
        triple: str,
        gpu: str,
        features: str,
        llvm_flags: list[str],
        fuses: bool,
        *tuning: object,
        **more_tuning: object,
    ) -> str:
        """The arguments that are not used tune LLVM's passes, and do not change what the code means."""
        contraction = "fast" if fuses else "on"
        flags = [f"-mtriple={triple}", f"-mcpu={gpu}", f"-mattr={features}", f"-fp-contract={contraction}"]
        ptx, _, _ = _native.compile([("<triton>", ir.encode())], [], flags)
        return ptx
