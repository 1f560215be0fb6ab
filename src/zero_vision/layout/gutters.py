"""The empty upright strips of a screen, which may part its panes."""

from bisect import bisect_left
from itertools import pairwise, takewhile
from statistics import median
from typing import NamedTuple

from ..text.cells import Cell, Row, Span, columns_of, flat, gap_between, size_of
from .prose import is_prose
from .sections import is_exact


class Gutter(NamedTuple):
    """An empty upright strip beside rows `start` to `stop`."""

    start: int
    stop: int
    left: float
    right: float

    def is_a_stretch_of(self, taller: "Gutter") -> bool:
        """It is wider for a few rows, where the lines beside it are short."""
        is_within = taller.start <= self.start and self.stop <= taller.stop
        return is_within and self.left <= taller.left and taller.right <= self.right


def gutters_in(rows: list[Row]) -> list[Gutter]:
    """The likeliest to be the edge of a pane comes first."""
    found = (_without_footer(_without_next_heading(strip, rows), rows) for strip in _strips(rows))
    return sorted(found, key=lambda g: (g.start - g.stop, _rows_cut(g, rows), g.left))


def _strips(rows: list[Row]) -> list[Gutter]:
    """Every strip that cannot be made taller and has text on both sides."""
    if len(rows) < 2:
        return []
    cells = flat(rows)
    narrowest = 0.75 * size_of(cells)
    first, last = min(cell.left for cell in cells), max(cell.right for cell in cells)
    found: list[Gutter] = []
    growing: dict[Span, int] = {}
    for number, row in enumerate([*rows, []]):
        edges = [first, *(x for span in columns_of(row) for x in span), last]
        pairs = zip(edges[::2], edges[1::2], strict=True)
        gaps = [(left, right) for left, right in pairs if right - left >= narrowest and row]
        # Cards in a grid go row by row, so a wide empty band ends every strip.
        is_joined = number and row and gap_between(rows[number - 1], row) < 3.2 * size_of(row)
        grown = dict.fromkeys(gaps, number)
        for (left, right), start in growing.items():
            parts = [
                (max(left, a), min(right, b))
                for a, b in gaps
                if is_joined and a < right and b > left
            ]
            parts = [part for part in parts if part[1] - part[0] >= narrowest]
            for part in parts:
                grown[part] = min(start, grown.get(part, start))
            if not parts and number - start > 1 and first < left and right < last:
                top = start + _is_menu_bar(rows[start])
                found.append(Gutter(top, number - _is_menu_bar(rows[number - 1]), left, right))
        growing = grown
    return found


def _is_menu_bar(row: Row) -> bool:
    """Single words, close together. A gutter passes between two of them by chance."""
    if len(row) < 4 or any(cell.text.count(" ") > 1 for cell in row):
        return False
    return all(after.left - cell.right < 2.2 * cell.size for cell, after in pairwise(row))


def _without_next_heading(gutter: Gutter, rows: list[Row]) -> Gutter:
    """A heading under both columns is no part of the left one, however short it is."""
    last, before = rows[gutter.stop - 1], rows[gutter.start : gutter.stop - 1]
    if gutter.stop == len(rows) or len(before) < 2 or last[-1].left >= gutter.left:
        return gutter
    stands_out = size_of(last) > 1.12 * size_of(flat(before)) or last[0].source.bold
    is_apart = gap_between(before[-1], last) > 0.8 * size_of(before[-1])
    return gutter._replace(stop=gutter.stop - 1) if stands_out and is_apart else gutter


def _without_footer(gutter: Gutter, rows: list[Row]) -> Gutter:
    """Nor is a lone line under columns of prose that end level with each other."""
    last, before = rows[gutter.stop - 1], rows[gutter.start : gutter.stop - 1]
    if len(before) < 4 or last[-1].left >= gutter.left:
        return gutter
    ends_level = before[-1][0].left < gutter.left and len(before[-1]) > 1
    if not ends_level or gap_between(before[-1], last) < 0.8 * size_of(before[-1]):
        return gutter
    left = [row[0] for row in before if row[0].left < gutter.left]
    is_short = last[-1].right - last[0].left < 0.8 * max(cell.line.width for cell in left)
    is_footer = is_short and len(left) > 3 and is_prose(left)
    return gutter._replace(stop=gutter.stop - 1) if is_footer else gutter


def _rows_cut(gutter: Gutter, rows: list[Row]) -> int:
    """Those that go on across it at the same baseline. A sidebar's edge has fewer than a table."""
    count = 0
    for row in rows[gutter.start : gutter.stop]:
        if 0 < (at := bisect_left(row, gutter.left, key=lambda cell: cell.left)) < len(row):
            count += is_level(row[at], abs(row[at].baseline - row[at - 1].baseline))
    return count


def is_level(cell: Cell, offset: float) -> bool:
    return offset < 0.24 * cell.size + 0.5


def bars_over(gutter: Gutter, rows: list[Row]) -> list[Row]:
    """A window's title, menus and toolbar run on over both its sidebar and its main pane."""
    edge = min((cell.left for cell in flat(rows[3:]) if cell.left >= gutter.left), default=0)
    top = takewhile(lambda row: len(row) == 1 or _is_a_bar_across(gutter, edge, row), rows[:3])
    count = max((at + 1 for at, row in enumerate(top) if len(row) > 1), default=0)
    if not count:
        return []
    on_the_left = [sum(cell.left < gutter.left for cell in row) for row in rows[count:]]
    is_a_list = on_the_left.count(1) >= max(2, sum(cells > 1 for cells in on_the_left))
    return rows[:count] if is_a_list else []


def has_a_title(gutter: Gutter, rows: list[Row]) -> bool:
    """That is centred over both panes, and in line with nothing in the one that it stands over."""
    if len(rows) < 4 or len(rows[0]) > 1 or is_exact(title := rows[0][0]):
        return False
    rest = flat(rows[1:])
    left, right = min(cell.left for cell in rest), max(cell.right for cell in rest)
    is_centred = abs(title.left + title.right - left - right) < 0.2 * (right - left)
    is_in_line = any(abs(cell.left - title.left) < 0.3 * title.size for cell in rest)
    is_plain = title.size < 1.25 * size_of(rest) and not title.line.pitch
    return title.left >= gutter.left and is_centred and is_plain and not is_in_line


def _is_a_bar_across(gutter: Gutter, edge: float, row: Row) -> bool:
    """Evenly spaced, with two or more items before the `edge` of the main pane."""
    at = bisect_left(row, gutter.left, key=lambda cell: cell.left)
    if len(row) < 3 or not 0 < at < len(row) or row[1].right > max(edge, gutter.right):
        return False
    gaps = [after.left - cell.right for cell, after in pairwise(row)]
    across, step = gaps.pop(at - 1), abs(row[at].baseline - row[at - 1].baseline)
    return is_level(row[at], step) and across < min(5 * size_of(row), 1.5 * median(gaps))
