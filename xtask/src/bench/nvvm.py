"""Prints the least CPU time that libNVVM takes for a file, or nothing if it refuses it: LIBRARY FILE PTX GPU ROUNDS."""

import ctypes
import sys
import time
from pathlib import Path


def compile_once(nvvm: ctypes.CDLL, ir: bytes, ptx: Path, gpu: str) -> float:
    program = ctypes.c_void_p()
    options = (ctypes.c_char_p * 1)(gpu.replace("sm_", "-arch=compute_").encode())
    start = time.process_time()
    if (
        nvvm.nvvmCreateProgram(ctypes.byref(program))
        or nvvm.nvvmAddModuleToProgram(program, ir, ctypes.c_size_t(len(ir)), b"input")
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


library, file, output, gpu, rounds = sys.argv[1:]
print(min(compile_once(ctypes.CDLL(library), Path(file).read_bytes(), Path(output), gpu) for _ in range(int(rounds))))
