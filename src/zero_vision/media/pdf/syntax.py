"""The objects of a file that PDFium has just written.

PDFium gives no way to a stream's bytes but to save them. What it saves is plain, whatever it read:
there is no encryption, no stream of objects, and one table that says where each object is.
"""

import ctypes
import re
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple

from .pdfium import call, raw

_TOKEN = re.compile(
    rb"\d+ 0 R|<<|>>|[][]|\((?:\\.|[^\\)])*\)|<\w*>|/?[^\s/<>()[\]]+|/",
    re.DOTALL,
)
_ENTRY = re.compile(rb"(\d+) (?:(\d+)|\d{5} ([nf]))\r\n")
_ESCAPE = re.compile(rb"#([0-9A-Fa-f]{2})")
_DEEPEST = 64


class Stream(NamedTuple):
    keys: dict[bytes, Any]
    data: memoryview  # Still compressed.


class Saved:
    """A value is a `Stream`, a dict, a list, a reference (an int), or the bytes of a token."""

    def __init__(self, document: int) -> None:
        self._data = _saved(document)
        self.size = len(self._data)
        self._starts: dict[int, int] = {}
        self._known: dict[int, Any] = {}
        table = self._data.rfind(b"\nxref\r\n")
        number = 0
        for first, count, kind in _ENTRY.findall(self._data, table):
            number = int(first) if count else number + 1
            if kind == b"n":
                self._starts[number - 1] = int(first)
        self.trailer = self._parsed(self._data.find(b"trailer", table))

    def value(self, value: Any) -> Any:
        """What a reference stands for, or None if the file lacks that."""
        if not isinstance(value, int):
            return value
        if value not in self._known and value in self._starts:
            self._known[value] = self._parsed(self._data.find(b"obj", self._starts[value]))
        return self._known.get(value)

    def get(self, value: Any, *keys: bytes) -> Any:
        """What is reached by following these keys, or None."""
        value = self.value(value)
        for key in keys:
            own = value.keys if isinstance(value, Stream) else value
            value = self.value(own.get(key)) if isinstance(own, dict) else None
        return value

    def listed(self, value: Any, key: bytes) -> list[Any]:
        """Where PDF allows one value or an array of them."""
        found = self.get(value, key)
        return list(map(self.value, found)) if isinstance(found, list) else [found] * bool(found)

    def _parsed(self, start: int) -> Any:
        tokens = _TOKEN.finditer(self._data, start)
        next(tokens, None)  # The keyword that leads it.
        value = next(_values(tokens, 0), None)
        after = next(tokens, None)
        if after and after[0] == b"stream" and isinstance(value, dict):
            start, length = after.end() + 2, int(self.get(value, b"/Length") or 0)
            return Stream(value, memoryview(self._data)[start : start + length])
        return value


def _values(tokens: Iterator[re.Match[bytes]], depth: int) -> Iterator[Any]:
    for match in tokens:
        token = bytes(match[0])
        if token in (b">>", b"]") or depth > _DEEPEST:
            return
        if token in (b"<<", b"["):
            items = list(_values(tokens, depth + 1))
            yield items if token == b"[" else _dictionary(items)
        else:
            yield int(token[:-4]) if token.endswith(b" 0 R") else token


def _dictionary(items: list[Any]) -> dict[bytes, Any]:
    pairs = zip(items[::2], items[1::2], strict=False)
    return {plain_name(key): value for key, value in pairs if isinstance(key, bytes)}


def plain_name(name: bytes) -> bytes:
    """Any of its bytes may be written as `#` and two digits."""
    return _ESCAPE.sub(lambda m: bytes([int(m[1], 16)]), name) if b"#" in name else name


def _saved(document: int) -> bytearray:
    data = bytearray()

    def write(_: int, start: int, size: int) -> int:
        data.extend(ctypes.string_at(start, size))
        return 1

    kind = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p, ctypes.c_void_p, ctypes.c_ulong)
    callback = kind(write)
    writer = raw.FPDF_FILEWRITE(version=1)
    writer.WriteBlock = ctypes.cast(callback, type(writer.WriteBlock))
    # In the main thread, Ctrl-C would be raised within `write`, and ctypes would swallow it.
    with ThreadPoolExecutor(1) as thread:
        thread.submit(call.FPDF_SaveAsCopy, document, ctypes.byref(writer), 0).result()
    return data
