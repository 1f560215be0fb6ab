"""Text that is too long for its cell, and runs up to the next, over it or into an empty one.

A table is drawn row by row, and each cell is a text object. The rows nearby show where its columns
are, whatever room is left between the cells of this one.
"""

import math
import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from .columns import is_monospace
from .glyphs import Glyph
from .runs import RIGHT_TO_LEFT, Run, text_of

# In ems.
GUTTER = 0.65  # Enough for layout to see two columns.
_SLACK, _CLASH, _FURTHEST_ROW = 0.04, 0.15, 30
_FIGURES = "0123456789.,-−+()%$€£"
_MOST_OBJECTS = 4  # With more, its words or letters are placed one by one.
_LEADER = re.compile(r"[._·…]{5}")


class _Piece(NamedTuple):
    """The glyphs from `start` to `stop` of the run with this `number`."""

    number: int
    start: int
    stop: int
    left: float
    right: float
    is_figure: bool


class _Row(NamedTuple):
    baseline: float
    size: float
    pieces: list[_Piece]


def cut_overflows(runs: list[Run], cuts: list[list[int]]) -> None:
    """Add to each run's `cuts` where one cell's text has reached the next's."""
    rows = _rows(runs, cuts)
    full = [row for row in rows if len(row.pieces) > 1]
    for row in rows if full else ():
        for piece in row.pieces:
            run = runs[piece.number]
            if run[piece.start].owner == run[piece.stop - 1].owner:
                continue
            inner = range(piece.start + 1, piece.stop)
            joints = [at for at in inner if run[at].owner != run[at - 1].owner]
            if len(joints) >= _MOST_OBJECTS:
                continue
            start = piece.start
            for at, stop in pairwise([*joints, piece.stop]):
                if _are_two_cells(run[start:at], run[at:stop], _near(row, full)):
                    cuts[piece.number] = sorted([*cuts[piece.number], at])
                    start = at


def _are_two_cells(one: Run, other: Run, rows: list[_Row]) -> bool:
    before, glyph, size = one[-1], other[0], other[0].style.size
    is_clash = before.right - glyph.left > _CLASH * size
    if len(one) < 4 or before.baseline != glyph.baseline or before.style is not glyph.style:
        return False
    if not any(glyph.text.isalnum() for glyph in other):
        return False
    if abs(before.right - glyph.left) < _SLACK * size and is_monospace(one + other):
        return False  # Code that changes colour, with its letters in line as ever.
    # Any line's last part ends where the line does, so only a figure counts as set flush right.
    is_figure = _is_a_figure(other) and (is_clash or not _is_a_figure(one[-1:]))
    count = 0
    for row in rows:
        later = _after(row, one[0].left)
        count += any(
            abs(piece.left - glyph.left) < _SLACK * size
            or (is_figure and abs(piece.right - other[-1].right) < _SLACK * size)
            for piece in later
        )
    return count > (0 if is_clash else 1)


def _is_a_figure(run: Run) -> bool:
    return not text_of(run).strip(_FIGURES)


def cell_ends(
    runs: list[Run], cuts: list[list[int]], types_spaces: list[bool]
) -> dict[Glyph, float]:
    """For the first glyph of each cell that is too long, where the next column starts.

    TeX makes a column as wide as its text, so there a long piece is several cells or a heading.
    """
    ends: dict[Glyph, float] = {}
    full = [row for row in _rows(runs, cuts) if len(row.pieces) > 1]
    nearest = _nearest_columns(full)
    for row in full:
        near = _near(row, full)
        for piece, following in zip(row.pieces, [*row.pieces[1:], None], strict=True):
            if following and _is_drawn_apart(piece, following, near):
                ends[runs[piece.number][piece.start]] = following.left
            if not types_spaces[piece.number]:
                continue
            if piece.stop - piece.start < 4 or piece.right <= nearest[round(piece.left)]:
                continue
            crossed = [
                (later[0].left, other)
                for other in near
                if (later := _after(other, piece.left)) and later[0].left < piece.right
            ]
            lefts = [left for left, other in crossed if _share_a_column(row, piece, other)]
            is_clash = following is not None and following.left < piece.right
            if lefts and (is_clash or (len(lefts) > 1 and _is_in_place(following, near, row.size))):
                lefts += [following.left] if following else []
                ends[runs[piece.number][piece.start]] = min(lefts)
    return ends


def _nearest_columns(rows: list[_Row]) -> dict[int, float]:
    """By about where a cell starts, the first place at which any row has the next."""
    nearest: dict[int, float] = defaultdict(lambda: math.inf)
    pairs = {(round(a.left), b.left) for row in rows for a, b in pairwise(row.pieces)}
    for left, following in pairs:
        for x in range(left - 2, left + 3):
            nearest[x] = min(nearest[x], following)
    return nearest


def _is_drawn_apart(piece: _Piece, following: _Piece, rows: list[_Row]) -> bool:
    """They are close, but of different runs, and the second starts a column."""
    size = rows[0].size if rows else 0
    if piece.number == following.number or following.left - piece.right > GUTTER * size:
        return False
    lefts = (other.left for row in rows for other in row.pieces[1:])
    return any(abs(left - following.left) < _SLACK * size for left in lefts)


def _share_a_column(row: _Row, piece: _Piece, other: _Row) -> bool:
    """Besides that of the piece."""
    return any(_is_in_place(own, [other], row.size) for own in row.pieces if own is not piece)


def _is_in_place(piece: _Piece | None, rows: list[_Row], size: float) -> bool:
    """It is in one of their columns, as what follows a stretched space is not."""
    return piece is None or any(
        abs(piece.left - other.left) < _SLACK * size
        or (piece.is_figure and abs(piece.right - other.right) < _SLACK * size)
        for row in rows
        for other in row.pieces
    )


def _after(row: _Row, left: float) -> list[_Piece]:
    """Its cells beyond one that starts at `left`."""
    slack = _SLACK * row.size
    at = bisect_left(row.pieces, left - slack, key=lambda piece: piece.left)
    is_there = at < len(row.pieces) and row.pieces[at].left < left + slack
    return row.pieces[at + 1 :] if is_there else []


def _near(row: _Row, rows: list[_Row]) -> list[_Row]:
    reach = _FURTHEST_ROW * row.size
    return [each for each in rows if 0 < abs(each.baseline - row.baseline) < reach]


def _rows(runs: list[Run], cuts: list[list[int]]) -> list[_Row]:
    """Runs that are drawn one after another on a baseline, as two columns of prose are not."""
    rows: list[_Row] = []
    for number, run in enumerate(runs):
        first, text = run[0], text_of(run)
        if not any(map(str.isalnum, text)):
            continue  # Signs from another font may be drawn into a line afterwards.
        if _LEADER.search(text) or RIGHT_TO_LEFT.search(text):
            continue  # Neither overflows to the right.
        if not rows or abs(first.baseline - rows[-1].baseline) > _SLACK * first.style.size:
            rows.append(_Row(first.baseline, first.style.size, []))
        rows[-1].pieces.extend(_pieces(number, run, cuts[number]))
    for row in rows:
        row.pieces.sort(key=lambda piece: piece.left)
    return list(_with_late_cells(rows))


def _with_late_cells(rows: list[_Row]) -> Iterator[_Row]:
    """LibreOffice draws the cells that may wrap after all the others."""
    full: dict[int, _Row] = {}
    for row in rows:
        own, first = full.get(round(row.baseline)), row.pieces[0]
        if own and own.pieces[0].left < first.left < own.pieces[-1].right + GUTTER * row.size:
            own.pieces[:] = sorted(own.pieces + row.pieces, key=lambda piece: piece.left)
            continue
        if len(row.pieces) > 1:
            full[round(row.baseline)] = row
        yield row


def _pieces(number: int, run: Run, cuts: list[int]) -> Iterator[_Piece]:
    for start, stop in pairwise([0, *cuts, len(run)]):
        first, last = run[start], run[stop - 1]
        is_figure = first.text in _FIGURES and last.text in _FIGURES
        yield _Piece(number, start, stop, first.left, last.right, is_figure)
