"""A plugin for pytest, with which Numba's own tests use ptxc."""

import ptxc

ptxc.numba.install()
