"""A plugin for pytest, with which Numba's own tests use ptxc."""

import without_gpu  # noqa: F401

import ptxc

ptxc.numba.install()
