"""Calls into PDFium with plain integers for handles.

pypdfium2's own wrappers run Python while ctypes converts their arguments, which is slow for a
call made once a character, and turns Ctrl-C into an `ArgumentError`. They also take
longer to import than a page takes to read.
"""

import ctypes
import struct
import threading
from collections.abc import Callable, Iterator, Sequence
from itertools import repeat
from typing import Any

import pypdfium2_raw  # type: ignore[import-untyped]

raw = pypdfium2_raw

# PDFium is not thread-safe, even across documents.
LOCK = threading.RLock()


class _Functions:
    def __getattr__(self, name: str) -> Callable[..., Any]:
        declared = getattr(raw, name)
        kinds = [
            ctypes.c_void_p if hasattr(kind, "contents") else kind
            for kind in (declared.restype, *declared.argtypes)
        ]
        address = ctypes.cast(declared, ctypes.c_void_p).value or 0
        # Only a slow call is worth letting other threads run for.
        prototype = ctypes.CFUNCTYPE if "Load" in name or "Render" in name else ctypes.PYFUNCTYPE
        function: Callable[..., Any] = prototype(*kinds)(address)
        setattr(self, name, function)
        return function


call = _Functions()
# This does nothing if the program has already started PDFium for its own use.
call.FPDF_InitLibraryWithConfig(ctypes.byref(raw.FPDF_LIBRARY_CONFIG(version=2)))


def outputs(function: Callable[..., Any], fields: str, *arguments: Any) -> tuple[Any, ...]:
    """What a function writes through its last arguments. `fields` are `struct` codes, all alike."""
    size = struct.calcsize(fields)
    buffer = ctypes.create_string_buffer(size)
    start = ctypes.addressof(buffer)
    function(*arguments, *range(start, start + size, size // len(fields)))
    return struct.unpack(fields, buffer)


def record(function: Callable[..., Any], fields: str, *arguments: Any) -> tuple[Any, ...]:
    """The structure that a function fills in through its last argument."""
    buffer = ctypes.create_string_buffer(struct.calcsize(fields))
    function(*arguments, buffer)
    return struct.unpack(fields, buffer)


def many(
    function: Callable[..., Any],
    fields: str,
    items: Sequence[int],
    *,
    of: int | None = None,
    whole: bool = False,
) -> Iterator[tuple[Any, ...]]:
    """`outputs`, or with `whole` the `record`, for each item. `of` is an argument before it."""
    size = struct.calcsize(fields)
    buffer = ctypes.create_string_buffer(size * len(items))
    start = ctypes.addressof(buffer)
    offsets = range(0, size, size if whole else size // len(fields))
    places = [range(start + offset, start + len(buffer), size) for offset in offsets]
    list(map(function, *([] if of is None else [repeat(of)]), items, *places))
    return struct.iter_unpack(fields, buffer.raw)


def children(count: Callable[..., Any], child: Callable[..., Any], parent: int) -> list[int]:
    return list(map(child, repeat(parent), range(count(parent))))


def string(function: Callable[..., Any], *arguments: Any, encoding: str = "utf-16-le") -> str:
    size = function(*arguments, None, 0)
    buffer = ctypes.create_string_buffer(size)
    function(*arguments, buffer, size)
    return buffer.raw.decode(encoding, "replace").rstrip("\0")
