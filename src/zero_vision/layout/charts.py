"""Giving each value that a chart prints to the label on its axis."""

from collections.abc import Iterator
from itertools import pairwise
from statistics import median

from ..text.cells import Cell, Row, flat
from .sections import Chart

_MOST_SERIES = 4


def charts(rows: list[Row]) -> Iterator[Chart]:
    """Columns and lines: figures at uneven heights, over labels that are evenly spaced."""
    taken: set[Cell] = set()
    for at, row in enumerate(rows):
        for labels in _evenly_spaced([cell for cell in row if cell not in taken]):
            values = _values_over(labels, rows[max(at - 60, 0) : at], taken)
            if values and _is_plotted(values, labels[0].baseline):
                chart = Chart([[label, *own] for label, own in zip(labels, values, strict=True)])
                taken.update(flat(chart.rows))
                yield chart


def _middle(cell: Cell) -> float:
    return (cell.left + cell.right) / 2


def _evenly_spaced(row: Row) -> Iterator[Row]:
    start = 0
    while start + 2 < len(row):
        stop, step = start + 2, _middle(row[start + 1]) - _middle(row[start])
        while (
            stop < len(row) and abs(_middle(row[stop]) - _middle(row[stop - 1]) - step) < 0.1 * step
        ):
            stop += 1
        if stop - start > 2:
            yield row[start:stop]
        start = stop if stop - start > 2 else start + 1


def _values_over(labels: Row, rows: list[Row], taken: set[Cell]) -> list[Row]:
    """From the labels upwards, as far as the first words, which are a title or a legend."""
    first, step = _middle(labels[0]), _middle(labels[1]) - _middle(labels[0])
    values: list[Row] = [[] for _ in labels]
    for row in reversed(rows):
        over = [c for c in row if first - 0.42 * step < _middle(c) < _middle(labels[-1]) + step / 2]
        if any(cell in taken or not _is_value(cell.text) for cell in over):
            if len(over) == len(labels):
                return []  # The header of a table.
            break
        if len(over) == len(labels) or max(map(len, values)) > 3 * _MOST_SERIES:
            return []
        for cell in over:
            nearest = min(
                range(len(labels)), key=lambda at: abs(_middle(labels[at]) - _middle(cell))
            )
            values[nearest].append(cell)
    # The figures of the upright axis may stand close to the first column.
    if (most := max(map(len, values[1:]))) < len(values[0]):
        values[0] = sorted(values[0], key=lambda cell: abs(_middle(cell) - first))[:most]
    return [sorted(own, key=lambda cell: round(_middle(cell) / cell.size)) for own in values]


def _is_value(text: str) -> bool:
    """Such as 120, $4.5k or 36 ms."""
    return any(map(str.isdigit, text)) and sum(map(str.isalpha, text)) <= 3


def _is_plotted(values: list[Row], axis: float) -> bool:
    """In a table, the figures of one row share a baseline, and the rows are evenly spaced."""
    filled = [own for own in values if own]
    if len(filled) < max(3, 0.6 * len(values)) or max(map(len, filled)) > _MOST_SERIES:
        return False
    cells = flat(filled)
    levels = sorted(cell.baseline for cell in cells)
    size = median(cell.size for cell in cells)
    steps = [b - a for a, b in pairwise([*levels, axis]) if b - a > 0.2 * size]
    if len(steps) <= max(map(len, filled)):
        return False
    return max(steps) > 1.15 * min(steps) or min(steps) > 3.5 * size
