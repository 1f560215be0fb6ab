"""Giving freed memory back to the system, which glibc does not do by itself."""

import ctypes
import sys

_M_ARENA_MAX = -8

_libc = ctypes.CDLL(None) if sys.platform == "linux" else None


def use_one_heap() -> None:
    """Call it before any thread starts: the ends of the threads' own heaps cannot be trimmed."""
    if _libc and hasattr(_libc, "mallopt"):
        _libc.mallopt(_M_ARENA_MAX, 1)


def release_freed() -> None:
    if _libc and hasattr(_libc, "malloc_trim"):
        _libc.malloc_trim(0)
