"""Telling glibc when to keep freed memory, and when to give it back to the system."""

import ctypes
import sys

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8
_LARGEST_REUSED = 32 * 2**20

_libc = ctypes.CDLL(None) if sys.platform == "linux" else None


def use_one_heap() -> None:
    """Call it before any thread starts: the ends of the threads' own heaps cannot be trimmed."""
    _set(_M_ARENA_MAX, 1)


def reuse_freed() -> None:
    """glibc reaches these limits by itself, but a short run is over before it does."""
    _set(_M_MMAP_THRESHOLD, _LARGEST_REUSED)
    _set(_M_TRIM_THRESHOLD, 2 * _LARGEST_REUSED)


def release_freed() -> None:
    if _libc and hasattr(_libc, "malloc_trim"):
        _libc.malloc_trim(0)


def _set(parameter: int, value: int) -> None:
    if _libc and hasattr(_libc, "mallopt"):
        _libc.mallopt(parameter, value)
