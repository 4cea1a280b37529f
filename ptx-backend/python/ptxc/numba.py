"""Makes numba-cuda compile with ptxc instead of libNVVM."""

import functools
import warnings
from typing import Any

from . import _native
from ._errors import CompileError
from ._identity import cache_key

# What libptxc answers too.
_NVVM_VERSION = (2, 0)
_IR_VERSION = (2, 0, 3, 2)


@functools.cache
def install() -> None:
    """From now on Numba's kernels are compiled by ptxc, and cached apart from libNVVM's. A second call does nothing.

    Kernels are linked as PTX whatever `lto` says. An explicit request for LTO-IR, which only NVIDIA's library can
    write, still goes to that library.
    """
    from numba.cuda import codegen
    from numba.cuda.cudadrv import nvvm

    nvidia_unit = nvvm.CompilationUnit
    nvvm.CompilationUnit = lambda options: nvidia_unit(options) if _wants_lto(options) else _Unit(options)
    nvvm.NVVM.get_version = lambda self: _NVVM_VERSION
    nvvm.NVVM.get_ir_version = lambda self: _IR_VERSION
    nvvm.is_available = lambda: True
    codegen.CUDACodeLibrary._lto = property(lambda self: False, lambda self, value: None)
    magic_tuple = codegen.JITCUDACodegen.magic_tuple
    codegen.JITCUDACodegen.magic_tuple = lambda self: (*magic_tuple(self), cache_key())


def _wants_lto(options: dict[str, Any]) -> bool:
    return "gen-lto" in options or "gen_lto" in options


def _flag(name: str, value: object) -> str:
    flag = "-" + name.replace("_", "-")
    return flag if value is None else f"{flag}={int(value) if isinstance(value, bool) else value}"


@functools.cache
def _toolkit_ptx_version() -> int:
    """The newest PTX that the installed toolkit, whose linker gets ours, is sure to read."""
    from numba.cuda.cudadrv import runtime

    major, minor = runtime.get_version()
    # CUDA 12.6 brought no new PTX.
    return int(min(10 * (major - 4) + minor - (major == 12 and minor >= 6), _native.PTX_VERSIONS[-1]))


@functools.lru_cache(maxsize=8)
def _library(name: str, contents: bytes) -> _native.Library:
    """Numba gives the same libdevice to every kernel."""
    return _native.Library(name, contents)


def _as_nvvm_error(error: CompileError) -> Exception:
    """The same error, which code that was written for libNVVM catches too."""
    from numba.cuda.cudadrv import nvvm

    both: type[CompileError] = type("CompileError", (CompileError, nvvm.nvvmError), {})
    return both(*error.args)


class _Unit:
    """Stands in for Numba's `CompilationUnit`."""

    def __init__(self, options: dict[str, Any]) -> None:
        self._flags = [_flag(*option) for option in {"ptx-version-target": _toolkit_ptx_version(), **options}.items()]
        self._modules: list[tuple[str, bytes]] = []
        self._libraries: list[_native.Library] = []
        self.log = ""

    def add_module(self, buffer: bytes) -> None:
        self._modules.append((f"<module {len(self._modules) + 1}>", bytes(buffer)))

    def lazy_add_module(self, buffer: bytes) -> None:
        self._libraries.append(_library(f"<library {len(self._libraries) + 1}>", bytes(buffer)))

    def verify(self) -> None:
        try:
            _native.verify_as_nvvm(self._modules, self._libraries, self._flags)
        except CompileError as error:
            raise _as_nvvm_error(error) from None

    def compile(self) -> bytes:
        from numba.cuda.cudadrv.error import NvvmWarning

        try:
            ptx, _, log = _native.compile_as_nvvm(self._modules, self._libraries, self._flags)
        except CompileError as error:
            raise _as_nvvm_error(error) from None
        self.log = "\n".join(log)
        if self.log:
            warnings.warn(self.log, NvvmWarning, stacklevel=2)
        return ptx.encode() + b"\0"

    def get_log(self) -> str:
        return self.log
