"""Finding a phrase among arranged lines, with its own box."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ..text.cells import Cell, Row
from ..text.phrases import pattern_for
from ..text.sheets import Rect, around
from . import render
from .sections import Section


class Hit(NamedTuple):
    text: str  # Its line; or its lines, if it runs on to the next.
    rect: Rect


def compiled(phrase: str) -> re.Pattern[str]:
    # A word may be broken at the end of a line, with a hyphen that it has anyway or not.
    return pattern_for(phrase, r"(?:-\n|(?<=[-\u2e80-\u9fff])\n)?")


def hits_in(section: Section, pattern: re.Pattern[str]) -> Iterator[Hit]:
    starts: list[tuple[int, int, Cell]] = []
    text = ""
    for number, row in enumerate(section.rows):
        for cell in row:
            starts.append((len(text), number, cell))
            text += cell.source.text + ("\n" if cell is row[-1] else " ")
    shown: list[str] = []
    at = 0
    for match in pattern.finditer(text):
        shown = shown or _lines(section)
        while at + 1 < len(starts) and starts[at + 1][0] <= match.start():
            at += 1
        stop = next((n for n in range(at, len(starts)) if starts[n][0] >= match.end()), len(starts))
        parts = starts[at:stop]
        rects = (
            _part(cell, match.start() - start, match.end() - start) for start, _, cell in parts
        )
        yield Hit(" ".join(shown[parts[0][1] : parts[-1][1] + 1]), around(rects))


def _lines(section: Section) -> list[str]:
    text, rows = render.plain(section), section.rows
    return [text] if _is_code(rows[0]) else [line.strip() for line in text.split("\n") if line]


def _is_code(row: Row) -> bool:
    return row[0].source.kind is not None


def _part(cell: Cell, start: int, stop: int) -> Rect:
    line = cell.source
    count = len(line.text)
    start, stop = min(max(start, 0), count - 1), min(stop, count)
    if line.kind or abs(line.tilt) > 0.3 or (start, stop) == (0, count):
        return Rect(line.left, line.top, line.right, line.bottom)
    step = line.width / count
    centres = line.centres or [line.left + step * (at + 0.5) for at in range(count)]
    chosen = centres[start:stop]
    first, last = min(chosen), max(chosen)
    before = max((x for x in centres if x < first), default=2 * line.left - first)
    after = min((x for x in centres if x > last), default=2 * line.right - last)
    return Rect((before + first) / 2, line.top, (last + after) / 2, line.bottom)
