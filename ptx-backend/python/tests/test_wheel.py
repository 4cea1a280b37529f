import os
import pickle
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from support import LIBDEVICE, assemble, run

import ptxc

FILL = 'define ptx_kernel void @fill(ptr %p, i32 %x) "nvvm.reqntid"="32" { store i32 %x, ptr %p  ret void }'
EXP = "declare float @__nv_expf(float) define float @f(float %x) { %y = call float @__nv_expf(float %x) ret float %y }"


def test_the_output_has_what_a_launcher_needs():
    output = ptxc.compile(FILL, gpu="sm_80", ptx_version=78)
    assemble(output.ptx)
    assert (output.gpu, output.ptx_version, output.unresolved, output.warnings) == ("sm_80", 78, (), ())
    assert output.kernel("fill").params == (ptxc.Param(0, 8, 8), ptxc.Param(8, 4, 4))
    assert output.kernel("fill").bounds.required_block == (32, 1, 1)


def test_every_kind_of_source_gives_the_same(tmp_path):
    (tmp_path / "fill.ll").write_text(FILL)
    for source in [FILL.encode(), bytearray(FILL.encode()), tmp_path / "fill.ll", [FILL], f"\ufeff{FILL}\r\n"]:
        assert ptxc.compile(source) == ptxc.compile(FILL)


def test_modules_and_libraries_are_linked():
    assert ptxc.compile([FILL, EXP]).unresolved == ("__nv_expf",)
    assert ptxc.compile([FILL, EXP], libraries=[LIBDEVICE]).unresolved == ()


def test_threads_share_a_library():
    libdevice = ptxc.Library(LIBDEVICE)
    with ThreadPoolExecutor(4) as pool:
        outputs = list(pool.map(lambda it: ptxc.compile(EXP, libraries=it), [libdevice, [libdevice]] * 4))
    assert outputs == [ptxc.compile(EXP, libraries=LIBDEVICE)] * 8
    with pytest.raises(ptxc.CompileError, match="<library>:1:1: error"):
        ptxc.compile(EXP, libraries=ptxc.Library("nonsense"))


def test_entries_choose_kernels():
    both = [FILL, FILL.replace("@fill", "@other")]
    for entries, expected in [("other", ["other"]), (["other", "fill"], ["fill", "other"])]:
        assert [kernel.name for kernel in ptxc.compile(both, entries=entries).kernels] == expected
    with pytest.raises(ptxc.CompileError, match="did you mean `fill`"):
        ptxc.compile(both, entries=["fil"])


def test_an_error_has_its_kind_and_place_and_can_be_pickled():
    with pytest.raises(ptxc.CompileError, match="<input>:2:3: error") as caught:
        ptxc.compile("define i32 @f() {\n  ret i64 0\n}")
    error = pickle.loads(pickle.dumps(caught.value))
    assert (error.kind, error.file, error.line, error.column) == ("invalid_input", "<input>", 2, 3)


@pytest.mark.parametrize("options", [{"gpu": "sm_1"}, {"opt_level": 9}, {"flags": ["-o", "x"]}, {"flags": ["--help"]}])
def test_wrong_options_are_refused(options):
    with pytest.raises(ptxc.CompileError) as caught:
        ptxc.compile(FILL, **options)
    assert (caught.value.kind, caught.value.line) == ("invalid_options", None)


def test_other_threads_run_during_a_compilation():
    """With switching turned off, this thread gets a turn only if the compiler gives up the GIL."""
    large = "".join(FILL.replace("@fill", f"@fill{i}") + "\n" for i in range(5000))
    outputs = []
    worker = threading.Thread(target=lambda: outputs.append(ptxc.compile(large)))
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    try:
        worker.start()
        assert outputs == []
        worker.join()
    finally:
        sys.setswitchinterval(interval)
    assert len(outputs[0].kernels) == 5000


def test_the_wheel_and_its_command_work_in_an_empty_environment(tmp_path):
    python, command = tmp_path / "bin/python", tmp_path / "bin/ptxc"
    assert "-abi3-" in os.environ["PTXC_WHEEL"]
    run(sys.executable, "-m", "venv", "--without-pip", tmp_path)
    run(sys.executable, "-m", "pip", "--python", python, "install", "--no-index", os.environ["PTXC_WHEEL"])
    expected = ptxc.compile(FILL, "sm_80").ptx
    assert run(python, "-c", f"import ptxc; print(ptxc.compile({FILL!r}, gpu='sm_80').ptx, end='')") == expected
    assert run(command, "-mcpu=sm_80", input=FILL) == expected
    assert subprocess.run([command, "-O4"], capture_output=True).returncode == 2
    assert list(tmp_path.glob("lib/*/site-packages/ptxc/_native.pyi"))
