"""From boxes to text: reading order, indentation, tables and grids. No I/O."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import compress
from typing import Literal

from ..text.cells import Cell, cells_of, flat, rows_of
from ..text.lines import Line
from ..text.sheets import Rect
from . import render
from .charts import charts
from .crowded import parted_at_columns
from .forms import mark_labels
from .islands import sections_around
from .paragraphs import Unwrapper
from .ruled import ruled_tables
from .sections import Paragraph, Section
from .spreadsheets import spreadsheet_in

TextFormat = Literal["text", "markdown", "layout"]

_PARALLEL = 0.25  # Radians.


@dataclass(frozen=True)
class Arrangement:
    sections: list[Section]

    @property
    def lines(self) -> tuple[Line, ...]:
        """Every line once, in reading order."""
        return tuple(c.source for section in self.sections for row in section.rows for c in row)

    def rows(self) -> Iterator[tuple[str, list[Line]]]:
        """Each line of the plain text, with what it was made from. A blank one has nothing."""
        for section in self.sections:
            rows = iter(section.rows)
            for text in render.plain(section).split("\n"):
                yield text, [cell.source for cell in next(rows, [])] if text else []

    def text(self, format: TextFormat = "text", unwrap: Unwrapper | None = None) -> str:
        if format == "markdown":
            return "\n\n".join(render.markdown(section, unwrap) for section in self.sections)
        if format == "layout" and self.sections:
            return render.spatial(self.sections)
        return "\n".join(render.plain(section, unwrap) for section in self.sections)


def arrange(lines: Sequence[Line], rules: Sequence[Rect] = ()) -> Arrangement:
    """`rules` are the straight lines that are drawn among the text, where those are known."""
    sections: list[Section] = []
    for parallel in _by_direction([line for line in lines if line.text.strip()]):
        cells = parted_at_columns(cells_of(parallel))
        islands, rest = _islands(cells, () if sections else rules)
        mark_labels(rest, () if sections else rules)
        sections += sections_around(islands, rest)
    return Arrangement(sections)


def _by_direction(lines: list[Line]) -> Iterator[list[Line]]:
    """The text that runs most lines' way, then the rest, such as a watermark or an axis label."""
    while lines:
        levels = [line.level or line for line in lines]
        tilts = sorted(line.tilt for line in levels for _ in range(1 + len(line.text) // 8))
        usual = (
            0.0
            if 4 * sum(abs(tilt) < _PARALLEL for tilt in tilts) > len(tilts)
            else tilts[len(tilts) // 2]
        )
        is_parallel = [
            abs(math.remainder(line.tilt - usual, math.tau)) < _PARALLEL for line in levels
        ]
        yield list(compress(lines, is_parallel))
        lines = [line for line, is_taken in zip(lines, is_parallel, strict=True) if not is_taken]


def _islands(cells: list[Cell], rules: Sequence[Rect]) -> tuple[list[Section], list[Cell]]:
    """What is whole by itself, and the cells that are left."""
    islands: list[Section] = [Paragraph([[cell]]) for cell in cells if cell.source.kind]
    rest = [cell for cell in cells if not cell.source.kind]
    rows = rows_of(rest)

    def add(found: Iterable[Section], cells: Iterable[Cell] = ()) -> None:
        nonlocal rest, rows
        islands.extend(new := list(found))
        if taken := {*cells, *(cell for island in new for cell in flat(island.rows))}:
            rest = [cell for cell in rest if cell not in taken]
            rows = rows_of(rest)

    if sheet := spreadsheet_in(rows, rules):
        add([sheet.table], sheet.cells)
    add(ruled_tables(flat(rows), rules))
    add(charts(rows))
    return islands, rest


def arrange_grid(
    lines: Sequence[Line], size: tuple[int, int], grid: tuple[int, int]
) -> list[tuple[str, Arrangement]]:
    """Arrange each cell of a contact sheet of `grid` columns and rows, with its label."""
    (width, height), (columns, rows) = size, grid
    shares = defaultdict(list)
    for line in lines:
        column = int((line.left + line.right) / 2 * columns / width)
        row = int(line.middle * rows / height)
        shares[max(0, min(row, rows - 1)), max(0, min(column, columns - 1))].append(line)
    return [
        (f"[row {row + 1}, column {column + 1}]", arrange(shares[row, column]))
        for row in range(rows)
        for column in range(columns)
    ]
