"""A plugin for pytest, with which more of Numba's own tests get as far as compiling."""

from support import pretend_gpu

pretend_gpu()
