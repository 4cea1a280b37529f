"""Compiles LLVM IR to NVIDIA PTX, without LLVM.

`ptxc.numba.install()` and `ptxc.triton.install()` make those compilers use this one.
"""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Literal

from . import _native, _output, numba, triton
from ._errors import CompileError
from ._output import Kernel, LaunchBounds, Output, Param

__all__ = [
    "GPUS",
    "CompileError",
    "Kernel",
    "LaunchBounds",
    "Library",
    "Output",
    "Param",
    "Source",
    "compile",
    "numba",
    "triton",
]
__version__ = _native.VERSION

GPUS: tuple[str, ...] = tuple(_native.GPUS)

Source = str | bytes | bytearray | memoryview | os.PathLike[str]
"""A module: its text, its bytes (text or bitcode), or a path such as `pathlib.Path`. A `str` is never a path."""


class Library:
    """A library such as libdevice, read once for all the compilations and threads that list it in `libraries`."""

    def __init__(self, source: Source) -> None:
        self._native = _native.Library(*_read_one(source, "<library>"))


def _read(
    sources: Source | Library | Sequence[Source | Library], role: str
) -> list[tuple[str, bytes] | _native.Library]:
    if isinstance(sources, str | bytes | bytearray | memoryview | os.PathLike | Library):
        named = [(sources, f"<{role}>")]
    else:
        named = [(source, f"<{role} {number}>") for number, source in enumerate(sources, 1)]
    return [source._native if isinstance(source, Library) else _read_one(source, name) for source, name in named]


def _read_one(source: Source, name: str) -> tuple[str, bytes]:
    if isinstance(source, os.PathLike):
        return os.fsencode(source).decode(errors="replace"), Path(source).read_bytes()
    if isinstance(source, str):
        return name, source.encode(errors="surrogateescape")
    return name, source if isinstance(source, bytes) else memoryview(source).tobytes()


def compile(
    ir: Source | Sequence[Source],
    gpu: str = "sm_75",
    *,
    libraries: Source | Library | Sequence[Source | Library] = (),
    entries: str | Sequence[str] = (),
    ptx_version: int | None = None,
    opt_level: int = 2,
    fp_contract: Literal["off", "on", "fast"] = "on",
    flags: Sequence[str] = (),
) -> Output:
    """Compiles a module, or several linked whole, with what they use of the `libraries`. Other threads run meanwhile.

    With `entries`, only the kernels of those names are compiled. `ptx_version` is ten times the version, by default the
    lowest that will do. `flags` are any others of the command `ptxc`. Raises `CompileError`.
    """
    if isinstance(flags, str):
        raise TypeError("`flags` is a list of flags, not one string")
    version = [] if ptx_version is None else [f"-mattr=+ptx{ptx_version}"]
    kernels = [f"--entry={name}" for name in ([entries] if isinstance(entries, str) else entries)]
    arguments = [f"-mcpu={gpu}", f"-O={opt_level}", f"-fp-contract={fp_contract}", *version, *kernels, *flags]
    return _output.parse(*_native.compile(_read(ir, "input"), _read(libraries, "library"), arguments))
