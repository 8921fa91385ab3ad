"""How kernels are compiled and cached."""

import hashlib
import inspect
import re
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from numba import njit
from numba.core.caching import FunctionCache

Function = TypeVar("Function", bound=Callable[..., Any])

# Kernels allocate nothing, so they need no reference counts, which would cost an atomic add for each view.
_OPTIONS = {"nogil": True, "error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}
_KERNEL_IMPORT = re.compile(r"^from topicite\.kernels\.(\w+) import", re.MULTILINE)


class _QuickCache(FunctionCache):  # type: ignore[misc]
    """Numba's cache, less its first step of importing the whole compiler, which takes 0.3 s and 50 MB.

    Machine code that uses none of Numba's runtime, as `_nrt` ensures, can be loaded without that.
    """

    def load_overload(self, signature: Any, context: Any) -> Any:
        with self._guard_against_spurious_io_errors():
            found = self._load_overload(signature, context)
            # Two processes that save at once can leave one's code under the other's argument types.
            return found if found and found.signature.args == tuple(signature) else None


def kernel(function: Function) -> Function:
    """Compile on first call, and keep the machine code beside the source or else in the user's cache."""
    # Numba names its cache file after the function, and would not notice an edit to a helper in another file.
    function.__qualname__ += "_" + _fingerprint(Path(inspect.getfile(function)))
    compiled = njit(function, **_OPTIONS)
    with suppress(RuntimeError):  # no folder can be written: compile in each process
        compiled._cache = _QuickCache(function)
    return compiled


def helper(function: Function) -> Function:
    """Compile into each kernel that calls it. It cannot be called from Python."""
    return njit(function, forceinline=True, no_cpython_wrapper=True, **_OPTIONS)


@cache
def _fingerprint(path: Path) -> str:
    """A hash of one source file and of every kernel file that it imports, directly or not."""
    source = path.read_text(encoding="utf-8")
    imported = [_fingerprint(path.with_name(f"{name}.py")) for name in _KERNEL_IMPORT.findall(source)]
    return hashlib.sha256("".join([source, *imported]).encode()).hexdigest()[:12]
