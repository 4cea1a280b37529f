"""The tools that `cargo xtask hosts` provides, and a Numba that needs no GPU."""

import os
import subprocess
import sysconfig
import tempfile
from pathlib import Path
from types import SimpleNamespace

import numpy as np

CUDA = Path(sysconfig.get_path("purelib")) / "nvidia/cu13"
LIBDEVICE = CUDA / "nvvm/libdevice/libdevice.10.bc"


def built(name):
    return Path(os.environ["PTXC_BUILD"]) / name


def run(*command, **options):
    outcome = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert outcome.returncode == 0, outcome.stdout + outcome.stderr
    return outcome.stdout


def assemble(ptx):
    run(os.environ["PTXAS"], "-arch=sm_80", "-o", os.devnull, "-", input=ptx)


def simulate(ptx, kernel, flags, arguments):
    """An argument is an array, which is changed in place, or a word for ptx-sim."""
    with tempfile.TemporaryDirectory() as folder:
        files = {i: Path(folder, str(i)) for i, it in enumerate(arguments) if isinstance(it, np.ndarray)}
        for i, file in files.items():
            arguments[i].tofile(file)
        Path(folder, "ptx").write_text(ptx)
        words = [f"buf={files[i]}" if i in files else it for i, it in enumerate(arguments)]
        run(built("ptx-sim"), Path(folder, "ptx"), "--kernel", kernel, *flags.split(), *words)
        for i, file in files.items():
            arguments[i].flat = np.fromfile(file, arguments[i].dtype)


def pretend_gpu():
    """Numba asks the GPU for its version, even when it only compiles."""
    from numba import cuda
    from numba.cuda import codegen, compiler, dispatcher

    device = SimpleNamespace(compute_capability=(8, 0))
    cuda.get_current_device = compiler.get_current_device = dispatcher.get_current_device = lambda: device
    codegen.devices = SimpleNamespace(get_context=lambda: SimpleNamespace(device=device))
