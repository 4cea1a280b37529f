"""A plugin for pytest, with which more of Numba's own tests get as far as compiling."""

import pytest
from numba.cuda import codegen, dispatcher, testing
from support import pretend_gpu

pretend_gpu()
testing.devices = codegen.devices
# A kernel is taken as far as its cubin, and not loaded.
dispatcher._Kernel.bind = lambda self: self.library.get_cubin()


@pytest.fixture(scope="class")
def initialize_from_pytest_config(request):
    """Most of the tests ask for this, which is in Numba's repository and not in its wheel."""
    request.cls._dump_failed_filechecks = False
