"""The C programs in `capi/tests`. They check themselves, and print PTX. `PTXC_RUNNER` may name valgrind."""

import os
from pathlib import Path

import pytest
from support import CUDA, LIBDEVICE, assemble, built, run

CAPI = Path(__file__).parents[2] / "capi"


def output_of(source, headers, library, folder):
    flags = ["-std=c99", "-Wall", "-Wextra", "-Werror", f"-I{headers}", f"-Wl,-rpath,{library.parent}"]
    run("cc", *flags, CAPI / "tests" / source, library, "-lpthread", "-ldl", "-lm", "-o", folder / "program")
    runner = os.environ.get("PTXC_RUNNER", "") if "ptxc" in library.name else ""
    return run(*runner.split(), folder / "program", LIBDEVICE)


@pytest.mark.parametrize("name", ["libnvvm.so.4", "libptxc.so", "libptxc.a"])
def test_a_program_for_nvidias_header_works_with_either_library(name, tmp_path):
    is_ours = "ptxc" in name
    ptx = output_of("nvvm_client.c", CUDA / "include", built(name) if is_ours else CUDA / "lib" / name, tmp_path)
    assert ("ptx-backend" in ptx) == is_ours
    assemble(ptx)


def test_a_program_that_is_linked_already_takes_ours_by_preloading(tmp_path):
    output_of("nvvm_client.c", CUDA / "include", CUDA / "lib/libnvvm.so.4", tmp_path)
    assert "ptx-backend" in run(tmp_path / "program", LIBDEVICE, env={"LD_PRELOAD": built("libptxc.so")})


def test_our_header_with_julias_interface_and_misuse(tmp_path):
    assemble(output_of("own_header.c", CAPI / "include", built("libptxc.so"), tmp_path))
