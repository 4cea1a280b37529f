"""What a compilation gives: the PTX, and all that a launcher needs to know of it."""

import json
from dataclasses import dataclass, fields
from typing import Any, TypeVar

_Record = TypeVar("_Record", "Param", "LaunchBounds", "Kernel", "Output")


@dataclass(frozen=True)
class Param:
    """The place of a parameter in a kernel's buffer of arguments, in bytes."""

    offset: int
    size: int
    align: int


@dataclass(frozen=True)
class LaunchBounds:
    """The bounds that a kernel declares. Dimensions are x, y and z."""

    required_block: tuple[int, int, int] | None
    max_threads: int | None
    min_resident_blocks: int | None
    max_registers: int | None
    required_cluster: tuple[int, int, int] | None
    max_cluster_blocks: int | None


@dataclass(frozen=True)
class Kernel:
    """An entry point. Launch it by `name`, which differs from `source_name` if PTX does not allow that."""

    name: str
    source_name: str
    params: tuple[Param, ...]
    shared_bytes: int
    uses_dynamic_shared: bool
    local_bytes: int
    bounds: LaunchBounds


@dataclass(frozen=True)
class Output:
    """A compiled module. It must be linked before it is loaded if anything is `unresolved`."""

    ptx: str
    gpu: str
    ptx_version: int
    kernels: tuple[Kernel, ...]
    unresolved: tuple[str, ...]
    warnings: tuple[str, ...]

    def kernel(self, source_name: str) -> Kernel | None:
        """A kernel, by the name that it had in the input."""
        return next((kernel for kernel in self.kernels if kernel.source_name == source_name), None)


def _record(kind: type[_Record], values: dict[str, Any]) -> _Record:
    frozen: dict[str, Any] = {name: tuple(it) if isinstance(it, list) else it for name, it in values.items()}
    return kind(**{field.name: frozen[field.name] for field in fields(kind)})


def _kernel(values: dict[str, Any]) -> Kernel:
    params = [_record(Param, param) for param in values["params"]]
    return _record(Kernel, values | {"params": params, "bounds": _record(LaunchBounds, values["bounds"])})


def parse(ptx: str, metadata: str, warnings: list[str]) -> Output:
    values = json.loads(metadata)
    kernels = [_kernel(kernel) for kernel in values["kernels"]]
    return _record(Output, values | {"ptx": ptx, "kernels": kernels, "warnings": warnings})
