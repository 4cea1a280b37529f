"""Names this build of the compiler, for the keys of hosts' caches."""

import functools
import hashlib
from pathlib import Path

from . import _native


@functools.cache
def cache_key() -> str:
    """Two builds of one version may write different code, so the library itself is hashed."""
    digest = hashlib.sha256(Path(_native.__file__).read_bytes()).hexdigest()
    return f"ptxc-{_native.VERSION}-{digest[:16]}"
