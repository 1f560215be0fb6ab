"""Parting the cells of a table that stand so close that they were read as one line."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from statistics import fmean

from ..text.cells import Cell, Row, rows_of
from ..text.lines import width_of

# In sizes. A space between words is about 0.3.
_NARROWEST, _USUAL = 0.28, 0.41
_GUTTER = 0.65  # Enough for the rest of layout to see two columns.
_SLACK = 0.45
_FURTHEST_ROW = 4
_FEWEST_NEIGHBOURS = 2
_FIGURE_FIRST = re.compile(r"\S*\d%? (?=\S)")

Start = tuple[Cell, int]  # Of a word: its line, and the place of its first character there.


def parted_at_columns(cells: list[Cell]) -> list[Cell]:
    """A column begins where one row has a cell, and the rows next to it have a wide space."""
    rows = rows_of(cells)
    lefts = [[cell.left for cell in row] for row in rows]
    cuts: dict[Cell, set[int]] = defaultdict(set)
    seen: set[Start] = set()
    for number, row in enumerate(rows):
        for start in _starts_in(row):
            if start not in seen:
                ways = range(number - 1, -1, -1), range(number + 1, len(rows))
                starts = [s for way in ways for s in _in_line_with(start, way, rows, lefts)]
                seen.update(starts)
                is_backed = len(starts) >= _FEWEST_NEIGHBOURS + bool(start[1])
                for other, at in (
                    [start, *starts] if is_backed and _is_a_column([start, *starts]) else ()
                ):
                    cuts[other] |= {at} - {0, 2 * other.text.startswith(("• ", "◦ "))}
    return [p for cell in cells for p in parts_of(cell, cuts[cell])]


def _starts_in(row: Row) -> Iterator[Start]:
    """Its later cells, and the words that follow a figure and a wide space."""
    yield from ((cell, 0) for cell in row[1:])
    for cell in row if len(row) > 1 else ():
        figure = _FIGURE_FIRST.match(cell.text)
        if figure and _is_read_freely(cell) and _space_before(cell, figure.end()) > _USUAL:
            yield cell, figure.end()


def _is_read_freely(cell: Cell) -> bool:
    """From pixels, and on no grid."""
    line = cell.line
    return bool(line.centres) and line.confidence is not None and not line.pitch


def _is_a_column(starts: list[Start]) -> bool:
    inner = [(cell, at) for cell, at in starts if at]
    if not inner:
        return False
    is_typed = all(cell.fit for cell, _ in inner)  # Then every space is wide.
    spaces = (min(_space_before(*start), _GUTTER) for start in inner)
    return not is_typed and fmean(spaces) > _USUAL


def _in_line_with(
    start: Start, numbers: range, rows: list[Row], lefts: list[list[float]]
) -> Iterator[Start]:
    """The words that start where it does, until a word lies across that place."""
    cell = last = start[0]
    x, slack = edge_of(*start, -1) if start[1] else cell.left, _SLACK * cell.size
    for number in numbers:
        other = rows[number][max(0, bisect_right(lefts[number], x + slack) - 1)]
        if abs(other.baseline - last.baseline) > _FURTHEST_ROW * cell.size:
            return
        if other.left <= x + slack and x < other.right:
            at = 0 if other.left >= x - slack else _word_at(other, x, slack)
            if at is None:
                return
            yield (last := other), at


def _word_at(cell: Cell, x: float, slack: float) -> int | None:
    line = cell.line
    if _is_read_freely(cell):
        for at in (space.end() for space in re.finditer(r"(?<=\S) (?=\S)", line.text)):
            if abs(edge_of(cell, at, -1) - x) < slack and _space_before(cell, at) > _NARROWEST:
                return at
    return None


def edge_of(cell: Cell, at: int, side: int) -> float:
    """The left (-1) or the right (1) of a character."""
    return cell.line.centres[at] + side * cell.size * _width(cell.text[at]) / 2


def _width(character: str) -> float:
    return width_of(character) + 0.1 * (character.isupper() or character in "<>=+")


def _space_before(cell: Cell, at: int) -> float:
    """In sizes. The letters around it show how wide the font is."""
    near = slice(max(0, at - 9), at + 8)
    pairs = pairwise(zip(cell.text[near], cell.line.centres[near], strict=True))
    steps = [(y - x, (_width(a) + _width(b)) / 2) for (a, x), (b, y) in pairs if " " not in a + b]
    size = (cell.size + sum(real for real, _ in steps)) / (1 + sum(usual for _, usual in steps))
    step = cell.line.centres[at] - cell.line.centres[at - 2]
    return step / size - (_width(cell.text[at]) + _width(cell.text[at - 2])) / 2


def parts_of(cell: Cell, cuts: set[int]) -> Iterator[Cell]:
    """`cuts` are the places of words that start a part."""
    if not cuts:
        yield cell
        return
    line, end = cell.line, len(cell.text) + 1
    for start, stop in pairwise([0, *sorted(cuts), end]):
        part = replace(
            line,
            text=line.text[start : stop - 1],
            centres=line.centres[start : stop - 1],
            left=round(edge_of(cell, start, -1)) if start else line.left,
            right=round(edge_of(cell, stop - 2, 1)) if stop < end else line.right,
        )
        room = edge_of(cell, stop, -1) - _GUTTER * cell.size if stop < end else part.right
        own = Cell(part, replace(part, right=max(part.left + 1, min(part.right, room))))
        own.size, own.baseline = cell.size, cell.baseline  # Its box is as tall as the whole line's.
        yield own
