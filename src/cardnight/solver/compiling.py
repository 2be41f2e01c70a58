"""Numba where it is installed, and the same code uncompiled where it is not."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

F = TypeVar("F", bound=Callable[..., Any])

try:
    import numba
except ImportError:  # an Intel Mac
    COMPILED = False
else:
    COMPILED = not numba.config.DISABLE_JIT  # type: ignore[attr-defined]


def kernel(function: F) -> F:
    """Compiled at its first call, and kept on disk. It lets other threads run meanwhile."""
    if not COMPILED:
        return function
    try:
        return cast(F, numba.njit(cache=True, nogil=True, error_model="numpy")(function))
    except RuntimeError:  # no folder can be written, so each process compiles it
        return cast(F, numba.njit(nogil=True, error_model="numpy")(function))
