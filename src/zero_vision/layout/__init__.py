"""From boxes to text: reading order, indentation, tables and grids. No I/O."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from ..text.cells import Cell, cells_of, flat, rows_of
from ..text.lines import Line
from ..text.sheets import Rect
from . import render
from .charts import charts
from .islands import sections_around
from .paragraphs import Unwrapper
from .ruled import ruled_tables
from .sections import Paragraph, Section
from .spreadsheets import spreadsheets

TextFormat = Literal["text", "markdown", "layout"]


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
    cells = cells_of([line for line in lines if line.text.strip()])
    return Arrangement(list(sections_around(_islands(cells, rules), cells)))


def _islands(cells: list[Cell], rules: Sequence[Rect]) -> list[Section]:
    islands: list[Section] = [Paragraph([[cell]]) for cell in cells if cell.source.kind]
    rest = [cell for cell in cells if not cell.source.kind]
    islands += ruled_tables(rest, rules)
    rows = rows_of(rest)
    for find in (spreadsheets, charts):
        if taken := {cell for island in islands for cell in flat(island.rows)}:
            rows = rows_of([cell for cell in rest if cell not in taken])
        islands += find(rows)
    return islands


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
