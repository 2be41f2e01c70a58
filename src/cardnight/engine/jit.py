"""Numba where it is installed, and the same code uncompiled where it is not."""

import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

F = TypeVar("F", bound=Callable[..., Any])

try:
    import numba
    import numba.extending
except ImportError:  # an Intel Mac
    COMPILED = False
else:
    COMPILED = not numba.config.DISABLE_JIT  # type: ignore[attr-defined]


def kernel(function: F) -> F:
    """Compiled at its first call, and kept on disk. It lets other threads run meanwhile."""
    if not COMPILED:
        return function
    # Numba sees a change to the kernel's own file, but not to those beside it that it calls.
    sources = sorted(Path(function.__code__.co_filename).parent.glob("*.py"))
    function.__qualname__ += f"_{zlib.crc32(b''.join(path.read_bytes() for path in sources)):08x}"
    try:
        return cast(F, numba.njit(cache=True, nogil=True, error_model="numpy")(function))
    except RuntimeError:  # no folder can be written, so each process compiles it
        return cast(F, numba.njit(nogil=True, error_model="numpy")(function))


def inner(function: F) -> F:
    """A kernel that only other kernels call. With no way in from Python, it compiles in half the time."""
    if not COMPILED:
        return function
    options: dict[str, Any] = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True}
    return cast(F, numba.njit(error_model="numpy", **options)(function))


def bare(function: F) -> F:
    """An inner kernel that makes no array, so it need not count references to those that it is given."""
    if not COMPILED:
        return function
    options: dict[str, Any] = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True, "_nrt": False}
    return cast(F, numba.njit(error_model="numpy", forceinline=True, **options)(function))
