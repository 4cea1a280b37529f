from collections.abc import Sequence
from typing import TypeAlias, final

@final
class Library:
    def __new__(cls, name: str, contents: bytes) -> Library: ...

_Inputs: TypeAlias = Sequence[tuple[str, bytes] | Library]
_Compiled: TypeAlias = tuple[str, str, list[str]]

VERSION: str
GPUS: list[str]
PTX_VERSIONS: list[int]

def compile(modules: _Inputs, libraries: _Inputs, flags: list[str]) -> _Compiled: ...
def compile_as_nvvm(modules: _Inputs, libraries: _Inputs, flags: list[str]) -> _Compiled: ...
def verify_as_nvvm(modules: _Inputs, libraries: _Inputs, flags: list[str]) -> None: ...
def run_command(arguments: list[str]) -> int: ...
