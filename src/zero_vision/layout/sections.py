"""Dividing a pane's rows into code, tables, cards and paragraphs."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

from ..text.cells import Cell, Row, Span, columns_of, flat, gap_between, rows_of, size_of
from ..text.grid import Fit
from .code import code_runs

_MOST_LINES_ON_A_CARD = 4


@dataclass(frozen=True)
class Paragraph:
    rows: list[Row]


@dataclass(frozen=True)
class Code:
    rows: list[Row]
    grid: Fit


@dataclass(frozen=True)
class Table:
    rows: list[Row]
    columns: list[Span]


Section = Paragraph | Code | Table


def sections_of(rows: list[Row]) -> Iterator[Section]:
    done = 0
    for run, grid in code_runs(rows):
        yield from _proportional(rows[done : run.start])
        yield Code([[_respaced(cell, grid) for cell in rows[at]] for at in run], grid)
        done = run.stop
    yield from _proportional(rows[done:])


def _respaced(cell: Cell, grid: Fit) -> Cell:
    cell.text = grid.respaced(cell.line)
    if cell.text != cell.source.text:
        cell.source = replace(cell.source, text=cell.text, centres=())
    return cell


def _proportional(rows: list[Row]) -> Iterator[Section]:
    start = 0
    while start < len(rows):
        stop = _end_of_table(rows, start)
        if stop > start + 1:
            yield from _table_or_cards(rows[start:stop])
        else:
            stop = start + 1
            while stop < len(rows) and _is_same_paragraph(rows[stop - 1], rows[stop]):
                stop += 1
            yield Paragraph(rows[start:stop])
        start = stop


def _columns(rows: list[Row]) -> list[Span]:
    return columns_of(flat(rows), 0.5 * size_of(rows[0]))


def _is_same_paragraph(upper: Row, lower: Row) -> bool:
    return len(_columns([lower])) == 1 and gap_between(upper, lower) < 0.9 * size_of(lower)


def _end_of_table(rows: list[Row], start: int) -> int:
    """Rows belong together while they keep each other's columns apart."""
    columns = _columns([rows[start]])
    if len(columns) < 2:
        return start
    stop, widest_gap = start + 1, 0.0
    for at in range(start + 1, len(rows)):
        own, gap = _columns([rows[at]]), gap_between(rows[at - 1], rows[at])
        merged = _merged(columns + own)
        size = size_of(rows[at])
        is_far = gap > (2.6 * widest_gap + size if at > start + 1 else 5 * size)
        if len(merged) < max(len(columns), len(own)) or is_far:
            break
        shared = len(columns) + len(own) - len(merged)
        if len(own) > 1 and shared < min(2, len(own)):
            break
        if at == start + 1 and any(sum(a < y and x < b for x, y in own) > 1 for a, b in columns):
            break  # The first row is something else, which lies across the columns.
        columns, widest_gap = merged, max(widest_gap, gap)
        if len(own) > 1:
            stop = at + 1
    return stop


def _merged(spans: list[Span]) -> list[Span]:
    merged: list[Span] = []
    for left, right in sorted(spans):
        if merged and left < merged[-1][1]:
            merged[-1] = merged[-1][0], max(merged[-1][1], right)
        else:
            merged.append((left, right))
    return merged


def _table_or_cards(rows: list[Row]) -> Iterator[Section]:
    gaps = [gap_between(upper, lower) for upper, lower in pairwise(rows)]
    wide = 1.8 * max(min(gaps), 0) + 0.5 * size_of(flat(rows))
    cuts = [0, *(at + 1 for at, gap in enumerate(gaps) if gap > wide), len(rows)]
    bands = [rows[start:stop] for start, stop in pairwise(cuts)]
    in_a_grid = len(bands) > 1 and all(map(_is_full, bands))
    plain: list[Row] = []
    for band in bands:
        if _is_full(band) and (in_a_grid or _changes_size(band)):
            yield from _table(plain)
            plain = []
            for left, right in _columns(band):
                yield Paragraph(rows_of([c for c in flat(band) if left <= c.left <= right]))
        else:
            plain += band
    yield from _table(plain)


def _table(rows: list[Row]) -> Iterator[Section]:
    if rows:
        yield Table(rows, _columns(rows)) if len(rows) > 1 else Paragraph(rows)


def _is_full(band: list[Row]) -> bool:
    """A few lines, with two or more in every column."""
    if not 2 <= len(band) <= _MOST_LINES_ON_A_CARD:
        return False
    lefts = [cell.left for cell in flat(band)]
    return all(sum(left <= x <= right for x in lefts) > 1 for left, right in _columns(band))


def _changes_size(band: list[Row]) -> bool:
    sizes = [size_of(row) for row in band]
    is_tight = all(gap_between(*pair) < 1.2 * max(sizes) for pair in pairwise(band))
    return is_tight and max(sizes) > 1.27 * min(sizes)
