"""`cargo xtask bench numba`: the CPU time from a Python function to a cubin, with libNVVM and with ptxc."""

import json
import sys
import time

from support import pretend_gpu, run

ROUNDS = 3
# Numba's default is LTO, where the linker does much of libNVVM's work.
BACKENDS = ["libNVVM", "libNVVM, LTO", "ptxc"]


def measure(backend):
    pretend_gpu()
    from numba_kernels import block_sum, compile_to_cubin, scale, series

    if backend == "ptxc":
        import ptxc

        ptxc.numba.install()

    def seconds(function):
        start = time.process_time()
        compile_to_cubin(function, lto="LTO" in backend)
        return time.process_time() - start

    first = {"first in a process": seconds(scale)}
    return first | {it.__name__: min(seconds(it) for _ in range(5)) for it in (scale, series, block_sum)}


def main():
    rounds = [{it: json.loads(run(sys.executable, __file__, it)) for it in BACKENDS} for _ in range(ROUNDS)]
    print(f"{'CPU ms':20}" + "".join(f"{it:>14}" for it in [*BACKENDS, "libNVVM/ptxc"]))
    for case in rounds[0]["ptxc"]:
        best = [min(times[backend][case] for times in rounds) for backend in BACKENDS]
        print(f"{case:20}" + "".join(f"{1000 * it:14.0f}" for it in best) + f"{best[0] / best[-1]:14.2f}")


if __name__ == "__main__":
    print(json.dumps(measure(sys.argv[1]))) if sys.argv[1:] else main()
