"""Whether what rules mark out on a screen is a table. They also part lists, panes and toolbars."""

from itertools import pairwise

from ..text.cells import Cell, flat, rows_of, size_of
from .open_rows import has_a_header
from .records import slots_of
from .sections import FIGURE, Table


def is_plainly_a_table(table: Table, cells: list[Cell], *, is_divided: bool) -> bool:
    """`cells` are its own and those around it."""
    slots = [[slot for slot in slots_of(row, table.columns) if slot] for row in table.rows]
    own, is_headed = flat(table.rows), has_a_header(table)
    if 2 * sum(bool(cell.line.pitch) for cell in own) >= len(own):
        return False
    if is_divided and min(len(table.rows), len(table.columns)) > 2:
        # A chart has grid lines too, with a figure here and there.
        worded = sum(not all(FIGURE.fullmatch(cell.text) for cell in row) for row in table.rows)
        return worded > 1 or sum(map(len, slots)) > 0.7 * len(slots) * len(table.columns)
    full = max(2 if is_headed else 3, 0.6 * len(table.columns))
    return (
        sum(len(row) >= full for row in slots) >= max(3, 0.6 * len(slots))
        and _has_distinct_rows(table, [slot for row in slots for slot in row])
        and (is_headed or all(len(row) < full for row in _rows_over(table, cells)))
    )


def lacks_a_wall(table: Table) -> bool:
    """One was too faint to see, so two figures, or two texts that stand apart, share a box."""
    slots = (slot for row in table.rows for slot in slots_of(row, table.columns) if len(slot) > 1)
    return any(
        after.left - cell.right > 0.7 * cell.size
        or all(FIGURE.fullmatch(each.text) for each in (cell, after))
        for slot in slots
        for line in rows_of(slot)
        for cell, after in pairwise(line)
    )


def _has_distinct_rows(table: Table, slots: list[list[Cell]]) -> bool:
    """A rule may be too faint to see, so a cell's lines must be closer than any two rows are."""
    closest = min(
        min(cell.baseline for cell in lower) - max(cell.baseline for cell in upper)
        for upper, lower in pairwise(table.rows)
    )
    steps = (b.baseline - a.baseline for slot in slots for a, b in pairwise(slot))
    size = size_of(table.rows[0])
    return all(size / 2 < step < 0.9 * closest for step in steps)


def _rows_over(table: Table, cells: list[Cell]) -> list[list[Cell]]:
    """One of them may be a header that did not fit."""
    top, size = min(cell.top for cell in table.rows[0]), size_of(table.rows[0])
    left, right = table.columns[0][0], table.columns[-1][1]
    near = (cell for cell in cells if top - 5 * size < cell.baseline < top)
    return rows_of([cell for cell in near if left < cell.right and cell.left < right])
