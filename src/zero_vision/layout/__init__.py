"""From boxes to text: reading order, indentation, tables and grids. No I/O."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from ..text.cells import cells_of
from ..text.lines import Line
from . import render
from .panes import flows_of
from .sections import Section, sections_of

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

    def text(self, format: TextFormat = "text") -> str:
        if format == "markdown":
            return "\n\n".join(map(render.markdown, self.sections))
        if format == "layout" and self.sections:
            return render.spatial(self.sections)
        return "\n".join(map(render.plain, self.sections))


def arrange(lines: Sequence[Line]) -> Arrangement:
    cells = cells_of([line for line in lines if line.text.strip()])
    return Arrangement([section for rows in flows_of(cells) for section in sections_of(rows)])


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
