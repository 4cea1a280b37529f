"""Numba's own tests of NVVM and of `compile_ptx`: one that fails with ptxc must fail with libNVVM too."""

import os
import re
import subprocess
import sys
from pathlib import Path

# `NUMBA_MODULES` may add others, such as cudapy.test_libdevice, which takes a minute.
MODULES = [
    "cudadrv.test_nvvm_driver",
    "cudapy.test_compiler",
    "cudapy.test_const_string",
    "cudapy.test_mandel",
    "nocuda.test_function_resolution",
    "nocuda.test_nvvm",
    *os.environ.get("NUMBA_MODULES", "").split(),
]

KNOWN_DIFFERENCES = {
    # It wants libNVVM's warning that a kernel may be inlined despite `noinline`. ptxc does no such thing.
    "TestNvvmDriver::test_nvvm_warning",
    # It wants the PTX to say that NVIDIA's compiler wrote it.
    "TestInspect::test_monotyped",
    # It looks for `__local_depot0`, which is LLVM's name for a stack frame.
    "TestOptimization::test_eager_noopt",
}


def outcomes(plugin, *flags):
    """The tests that pass, and those that fail in whole or in part."""
    command = [
        sys.executable,
        "-m",
        "pytest",
        "-p",
        plugin,
        "-p",
        "no:cacheprovider",
        "--import-mode=importlib",
        *flags,
    ]
    command += ["-q", "-rA", "--tb=no", "--pyargs", *(f"numba.cuda.tests.{name}" for name in MODULES)]
    environment = os.environ | {"PYTHONPATH": str(Path(__file__).parent)}
    report = subprocess.run(command, capture_output=True, text=True, env=environment).stdout
    assert not re.search("^ERROR", report, re.M), report
    # pytest leaves out the name of a file that is not below the working directory.
    passed, failed = (set(re.findall(rf"^{it}.*?::(\S+)", report, re.M)) for it in ("PASSED", "(?:SUB)?FAILED"))
    return passed - failed, failed


def test_what_passes_with_libnvvm_passes_with_ptxc():
    passed, failed = outcomes("with_ptxc")
    print(f"{len(passed)} pass, and {len(failed)} fail: {sorted(failed)}")
    assert len(passed) >= 30
    passed_there, _ = outcomes("without_gpu", "-k", " or ".join(name.split("::")[-1] for name in failed))
    assert failed & passed_there == KNOWN_DIFFERENCES & (passed | failed)
