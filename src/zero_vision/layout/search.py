"""Finding a phrase among arranged lines, with its own box."""

import re
from collections.abc import Iterator
from itertools import zip_longest
from typing import NamedTuple

from ..text.cells import Cell, Row, flat
from ..text.phrases import pattern_for
from ..text.sheets import Rect, around
from . import render
from .records import records_of
from .sections import Section, Table


class Hit(NamedTuple):
    text: str  # Its line; or its lines, if it runs on to the next; or its row of a table.
    rect: Rect


def compiled(phrase: str) -> re.Pattern[str]:
    # A word may be broken at the end of a line, with a hyphen that it has anyway or not.
    return pattern_for(phrase, r"(?:-\n|(?<=[-\u2e80-\u9fff])\n)?")


class _Match(NamedTuple):
    start: tuple[Cell, int]
    rows: slice
    rect: Rect


def hits_in(section: Section, pattern: re.Pattern[str]) -> Iterator[Hit]:
    hits: dict[tuple[Cell, int], Hit] = {}
    for reading in _readings(section):
        if matches := [m for m in _matches(reading.rows, pattern) if m.start not in hits]:
            shown = _lines(reading)
            hits |= {m.start: Hit(" ".join(shown[m.rows]), m.rect) for m in matches}
    order = {cell: at for at, cell in enumerate(flat(section.rows))} if hits else {}
    return (hits[start] for start in sorted(hits, key=lambda start: (order[start[0]], start[1])))


def _readings(section: Section) -> Iterator[Section]:
    """Line by line; and a table also cell by cell, since a cell's text may wrap."""
    yield section
    if isinstance(section, Table) and not section.is_ruled:
        records = records_of(section.rows, section.columns)
        if len(records) < len(section.rows):
            yield Table(records, section.columns)


def _matches(rows: list[Row], pattern: re.Pattern[str]) -> Iterator[_Match]:
    starts: list[tuple[int, int, Cell]] = []
    text = ""
    for number, row in enumerate(rows):
        for cell, after in zip_longest(row, row[1:]):
            starts.append((len(text), number, cell))
            ends_line = after is None or (after.left < cell.right and after.top > cell.line.middle)
            text += cell.source.text + ("\n" if ends_line else " ")
    at = 0
    for match in pattern.finditer(text):
        while at + 1 < len(starts) and starts[at + 1][0] <= match.start():
            at += 1
        stop = next((n for n in range(at, len(starts)) if starts[n][0] >= match.end()), len(starts))
        parts = starts[at:stop]
        rects = (
            _part(cell, match.start() - start, match.end() - start) for start, _, cell in parts
        )
        offset, number, first = parts[0]
        yield _Match(
            (first, match.start() - offset), slice(number, parts[-1][1] + 1), around(rects)
        )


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
