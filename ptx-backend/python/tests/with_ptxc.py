"""A plugin for pytest, with which Numba's own tests use ptxc."""

from without_gpu import initialize_from_pytest_config  # noqa: F401

import ptxc

ptxc.numba.install()
