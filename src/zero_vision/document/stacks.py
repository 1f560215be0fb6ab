"""Telling the frames of a stack from the lines of a message, which may also begin with "at"."""

import re
from itertools import groupby

_AT = re.compile(r" +at (.+)")
# A script's name is an address or a path, or starts with a letter. So a time of day is none.
_SCRIPT = r"(?:[\w-]+://|[A-Za-z]:\\|\.{0,2}/).*|[^\s\d]\S*"
_PLACE = rf"(?:{_SCRIPT}):\d+:(?:\d+|0x[\da-f]+)|\w+://\S+:(?:\d+|0x[\da-f]+)|<anonymous>"
# A function's name may hold brackets, as those of C++ and Rust do, and a script's may hold spaces.
_NAME = r"[^(]+(?:\([^()]*\)[^(]*)*"
_CALLED_AT = rf"{_PLACE}|[\w -]+\.[a-z]+:\d+:\d+|eval at .*|native"
_PLACED = re.compile(rf"(?:async )?(?:{_PLACE})|{_NAME} \((?:{_CALLED_AT})\)")
# React names an element alone, and V8 a promise by its index.
_UNPLACED = re.compile(r"[\w$.-]+(?: \(.+\))?|\w+\(.*\)(?: \(.+\))?|async \S+ \(index \d+\)")


def split_stack(text: str) -> tuple[str, list[str]]:
    """The message, and the frames that stood in it."""
    message: list[str] = []
    frames: list[str] = []
    for could_be, group in groupby(text.split("\n"), _could_be_frame):
        lines = list(group)
        if could_be and any(_PLACED.fullmatch(_after_at(line)) for line in lines):
            frames += map(_after_at, lines)
        else:
            message += lines
    return "\n".join(message), frames


def ended(value: str) -> str:
    """With a line break after its stack, so that what is logged next does not join a frame."""
    return value + "\n" * _could_be_frame(value.rpartition("\n")[2])


def _after_at(line: str) -> str:
    found = _AT.match(line)
    return found[1].rstrip() if found else ""


def _could_be_frame(line: str) -> bool:
    said = _after_at(line)
    is_unplaced = line.startswith("    at ") and _UNPLACED.fullmatch(said)
    return bool(is_unplaced or _PLACED.fullmatch(said))
