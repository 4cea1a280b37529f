"""Prints the least CPU time that libNVVM takes for some modules, or nothing if it refuses them.

The arguments are LIBNVVM PTX GPU ROUNDS LIBRARY MODULE..., where LIBRARY may be empty.
"""

import ctypes
import sys
import time
from pathlib import Path


def compile_once(nvvm: ctypes.CDLL, modules: list[bytes], library: bytes, ptx: Path, gpu: str) -> float:
    program = ctypes.c_void_p()
    options = (ctypes.c_char_p * 1)(gpu.replace("sm_", "-arch=compute_").encode())
    start = time.process_time()
    if (
        nvvm.nvvmCreateProgram(ctypes.byref(program))
        or any(nvvm.nvvmAddModuleToProgram(program, ir, ctypes.c_size_t(len(ir)), b"input") for ir in modules)
        or (library and nvvm.nvvmLazyAddModuleToProgram(program, library, ctypes.c_size_t(len(library)), b"library"))
        or nvvm.nvvmCompileProgram(program, len(options), options)
    ):
        sys.exit(0)
    seconds = time.process_time() - start
    size = ctypes.c_size_t()
    nvvm.nvvmGetCompiledResultSize(program, ctypes.byref(size))
    text = ctypes.create_string_buffer(size.value)
    nvvm.nvvmGetCompiledResult(program, text)
    ptx.write_bytes(text.value)
    nvvm.nvvmDestroyProgram(ctypes.byref(program))
    return seconds


libnvvm, output, gpu, rounds, lazy, *files = sys.argv[1:]
inputs = [Path(file).read_bytes() for file in files], Path(lazy).read_bytes() if lazy else b""
print(min(compile_once(ctypes.CDLL(libnvvm), *inputs, Path(output), gpu) for _ in range(int(rounds))))
