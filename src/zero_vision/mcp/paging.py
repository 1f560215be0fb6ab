"""Cutting a result into pieces that fit the host's cap, with the notes that go on each. No I/O."""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from ..document.rendering import Rendering
from ..text.safe import one_line, printable
from .spelling import for_model

# Under a very small cap, the notes alone may fill it. A piece still gets this much room.
_LEAST_ROOM = 40
_LEAST_NOTE_CHARS = 160


@dataclass(frozen=True)
class Window:
    """`max_chars` bounds the text that was read, if it is not 0. `cap` bounds the whole result."""

    offset: int
    max_chars: int
    cap: int
    json: bool

    @property
    def size(self) -> int:
        return min(self.max_chars or self.cap, self.cap)

    def clip(self, text: str) -> str:
        """A title, an address or a warning, at a length that leaves room for the text."""
        return one_line(text, max(self.cap // 8, _LEAST_NOTE_CHARS))

    def warnings(self, warnings: Sequence[str]) -> list[str]:
        """As many as fit in a quarter of the cap."""
        kept: list[str] = []
        room = self.cap // 4
        for warning in warnings:
            line = self.clip(for_model(warning))
            room -= len(line)
            if kept and room < 0:
                return [*kept, f"{len(warnings) - len(kept)} more warning(s) did not fit"]
            kept.append(line)
        return kept


@dataclass(frozen=True)
class Piece:
    text: str
    offset: int
    total: int

    @property
    def end(self) -> int:
        return self.offset + len(self.text)

    @property
    def is_last(self) -> bool:
        return self.end >= self.total

    def holds(self, position: int) -> bool:
        return self.offset <= position < self.end

    def part_of(self, text: str, position: int) -> str:
        """What this piece has of a text that starts at `position` of the whole."""
        return text[max(self.offset - position, 0) : max(self.end - position, 0)]

    def fields(self) -> dict[str, int]:
        """The JSON fields that place it. A result that is whole has none."""
        if self.is_last and not self.offset:
            return {}
        onward = {} if self.is_last else {"nextOffset": self.end}
        return {"offset": self.offset, "totalChars": self.total, **onward}

    def notes(self, also: str = "") -> list[str]:
        if self.is_last:
            return []
        rest = f"{self.total - self.end} of {self.total} characters remain"
        return [f"{rest}; repeat the call with {also}offset={self.end}"]


def fit(window: Window, rest: str, total: int, write: Callable[[Piece], str]) -> str:
    """Write as much as fits of `rest`, which is the text from the window's offset on."""
    cap = max(window.cap, len(write(Piece("", window.offset, total))) + _LEAST_ROOM)
    size = window.size
    while True:
        text, _ = Rendering(rest).piece(0, size)
        written = write(Piece(text, window.offset, total))
        if len(written) <= cap or len(text) <= 1:
            return printable(written)
        size = max(1, int(len(text) * min(cap / len(written), 0.97)))


def fit_whole(window: Window, whole: str, write: Callable[[Piece], str]) -> str:
    return fit(window, whole[window.offset :], len(whole), write)


def past_the_end(window: Window, whole: str) -> list[str]:
    is_past = window.offset and window.offset >= len(whole)
    return [f"offset {window.offset} is past the end, at {len(whole)}"] if is_past else []


def as_text(text: str, notes: Sequence[str], prefix: str = "") -> str:
    return "\n".join([text] * bool(text) + [f"{prefix}[{note}]" for note in notes])


def as_json(value: Mapping[str, Any]) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
