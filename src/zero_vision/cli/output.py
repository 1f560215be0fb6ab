"""The payload goes to stdout; everything for people goes to stderr."""

import errno
import io
import os
import sys
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any, TextIO

from ..errors import ZeroVisionError
from ..text.safe import json_line, one_line, printable

# The older console of Windows prints an escape sequence as it stands.
_CLEAR_LINE = "\r" + (" " * 78 + "\r" if sys.platform == "win32" else "\x1b[K")


def prepare_streams() -> None:
    """Write UTF-8 whatever the locale, and stand in for a stream that was closed."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode))  # noqa: PTH123, SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace", newline="\n")


def discard(stream: TextIO) -> None:
    """Drop what is still to be written, so that the interpreter's last flush is quiet too."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def flush_or_discard() -> None:
    """A write to a closed pipe leaves its text in the buffer."""
    try:
        sys.stdout.flush()
    except OSError:
        discard(sys.stdout)


def print_text(text: str, *, end: str = "\n") -> None:
    _write(printable(text) + end)


def print_json(value: Mapping[str, Any]) -> None:
    _write(json_line(value) + "\n")


def note(message: str) -> None:
    show_progress("")
    try:
        print(one_line(message), file=sys.stderr, flush=True)
    except OSError:  # With nobody to read the notes, the payload still goes out.
        discard(sys.stderr)


def warn(warnings: Iterable[str]) -> None:
    for warning in warnings:
        note(f"zrv: {warning}")


def show_progress(message: str) -> None:
    """Overwrite the status line on a terminal. An empty message clears it."""
    if sys.stderr.isatty():
        print(_CLEAR_LINE + one_line(message, 78), end="", file=sys.stderr, flush=True)


def report_failure(error: ZeroVisionError, *, as_json: bool, path: str | None = None) -> int:
    note(f"zrv: {error}")
    if as_json:
        where = {} if path is None else {"path": path}
        with suppress(BrokenPipeError):  # It is still a failure.
            print_json({"ok": False, **where, "error": one_line(str(error)), "code": error.code})
    return error.exit_code


def _write(text: str) -> None:
    show_progress("")
    try:
        sys.stdout.write(text)
        sys.stdout.flush()
    except OSError as error:
        if sys.platform == "win32" and error.errno == errno.EINVAL:  # Its word for a closed pipe.
            raise BrokenPipeError from error
        raise
