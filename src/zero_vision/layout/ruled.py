"""Tables that drawn rules mark out."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, pairwise
from typing import NamedTuple

from ..text.cells import Cell, Row, Span, columns_of, flat, rows_of, size_of
from ..text.sheets import Rect
from .bands import bands_of
from .open_rows import with_open_rows
from .records import WITHIN_A_CELL, boxed_records, slots_of
from .screen_tables import is_plainly_a_table, lacks_a_wall
from .sections import Table, is_exact, merged
from .stacks import SLACK, Rule, closed, joined, stacks_of, walls_of

_MOST_RULES = 20_000


class _Band(NamedTuple):
    """What lies between two level rules."""

    cells: list[Cell]
    dividers: list[float]
    is_framed: bool


def ruled_tables(cells: list[Cell], rules: Sequence[Rect]) -> Iterator[Table]:
    if not cells or not 2 < len(rules) < _MOST_RULES:
        return
    size = size_of(cells)
    level = joined([Rule(r.centre[1], r.left, r.right) for r in rules if r.width > r.height])
    dividers = joined([Rule(r.centre[0], r.top, r.bottom) for r in rules if r.width < r.height])
    level = [rule for rule in level if rule.stop - rule.start > 2 * size]
    free = sorted(cells, key=lambda cell: cell.line.middle)
    for stack in stacks_of(level):
        # A screen's upright lines also frame its panes and buttons, so only a grid's count.
        is_on_screen = not is_exact(cells[0])
        walls = walls_of(stack, dividers, size) if is_on_screen else dividers
        tables = list(_tables_in(closed(stack, walls, size), walls, level, free))
        if is_on_screen and walls and any(map(lacks_a_wall, tables)):
            tables = list(_tables_in(stack, [], level, free))
        yield from tables
        if taken := {cell for table in tables for cell in flat(table.rows)}:
            free = [cell for cell in free if cell not in taken]


def _tables_in(
    stack: list[Rule], walls: list[Rule], level: list[Rule], free: list[Cell]
) -> Iterator[Table]:
    bands = [_band(*pair, free, level, walls) for pair in pairwise(stack)]
    bands = [None if _is_between_tables(at, bands) else band for at, band in enumerate(bands)]
    for is_tabular, group in groupby(bands, lambda band: band is not None):
        filled = [band for parts in group if parts for band in parts if band.cells]
        if is_tabular and (table := _table(filled)):
            is_divided = any(band.dividers for band in filled)
            is_on_screen = not is_exact(table.rows[0][0])
            if len(table.rows) == len(filled) and (is_on_screen or not is_divided):
                whole = with_open_rows(table, [rule.at for rule in stack], stack[0][1:], free)
                table = replace(table, rows=whole.rows) if is_divided else whole
            if not is_on_screen or is_plainly_a_table(table, free, is_divided=is_divided):
                yield table
                taken = set(flat(table.rows))
                free = [cell for cell in free if cell not in taken]


def _band(
    upper: Rule, lower: Rule, cells: list[Cell], level: list[Rule], dividers: list[Rule]
) -> list[_Band] | None:
    """The band, cut where shorter rules cross it; or None if it is no part of a table."""
    left, right = upper.start - SLACK, upper.stop + SLACK
    first, last = (bisect_left(cells, r.at, key=lambda c: c.line.middle) for r in (upper, lower))
    inside = [cell for cell in cells[first:last] if cell.left < right and cell.right > left]
    middle = (upper.at + lower.at) / 2
    crossing = [
        divider.at
        for divider in dividers[bisect_left(dividers, (left,)) : bisect_right(dividers, (right,))]
        if divider.start - SLACK < middle < divider.stop + SLACK and divider.stop > lower.at - SLACK
    ]
    if not inside:
        return [] if crossing or lower.at - upper.at < 2 * SLACK else None
    beyond = (c for c in inside if c.left < left - c.size or c.right > right + c.size)
    if not all(_runs_out(cell, crossing[1:-1]) for cell in beyond):
        return None
    if not crossing and len(columns_of(inside, 0.5 * size_of(inside))) < 2:
        return None
    inner = [x for x in crossing if left + 2 * SLACK < x < right - 2 * SLACK]
    between = level[bisect_right(level, (upper.at + 1,)) : bisect_left(level, (lower.at,))]
    cuts = [
        rule.at for rule in between if any(abs(x - end) < SLACK for x in inner for end in rule[1:])
    ]
    parts = groupby(inside, lambda cell: bisect_left(cuts, cell.line.middle))
    return [_Band(list(part), inner, bool(crossing)) for _, part in parts]


def _runs_out(cell: Cell, dividers: list[float]) -> bool:
    """It starts in its column, and is too long for the table."""
    return is_exact(cell) and any(0 < cell.left - x < cell.size for x in dividers)


def _is_between_tables(at: int, bands: list[list[_Band] | None]) -> bool:
    """Tables of one width share a stack of rules, and a title may be all that parts them."""
    parts = bands[at]
    if not parts or parts[0].is_framed or not 0 < at < len(bands) - 1:
        return False
    before = bands[at - 1]
    groups = bands_of(rows_of([cell for part in parts for cell in part.cells]), WITHIN_A_CELL)
    if before and before[-1].is_framed:
        return len(groups) > 1
    # A later cell's further line starts where the cell does.
    first = min(cell.left for part in parts + (bands[0] or []) for cell in part.cells)
    lefts = {round(c.left) for c in groups[0][0] if len(groups[0][0]) > 1 and c.left > first + 1}
    has_a_title = any(
        len(columns_of(flat(group))) == 1 and round(group[0][0].left) not in lefts
        for group in groups
    )
    is_in_a_boxed_table = before and len(bands_of(rows_of(before[-1].cells), WITHIN_A_CELL)) == 1
    return has_a_title and bool(is_in_a_boxed_table) and len(groups) > 1 and len(bands) > 3


def _table(bands: list[_Band]) -> Table | None:
    while bands and not bands[0].dividers and len(columns_of(bands[0].cells)) < 2:
        bands = bands[1:]  # A title in the same frame.
    if len(bands) < 2:
        return None
    lines = [rows_of(band.cells) for band in bands]
    has_dividers = 2 * sum(bool(band.dividers) for band in bands) > len(bands)
    first = slots_of(bands[0].cells, columns_of(bands[0].cells))
    if not has_dividers and max(len(rows_of(slot)) for slot in first) > 3:
        return None
    columns = _columns(bands, [row for rows in lines for row in rows])
    if len(columns) < 2:
        return None
    rows: list[Row] = []
    for at, own in enumerate(lines):
        # With rules only around its header and its body, a table's rows are not boxed.
        is_boxed = len(bands) > 3 or at == 0 or (len(bands) == 3 and has_dividers and len(own) < 5)
        rows += boxed_records(own, columns, is_boxed=is_boxed)
    return Table(rows, columns, is_ruled=True)


def _columns(bands: list[_Band], rows: list[Row]) -> list[Span]:
    cells = flat(rows)
    # A heading may lie across columns, so the fullest rows say where they are.
    most = max(map(len, rows))
    spaced = columns_of(flat([row for row in rows if len(row) == most]), 0.4 * size_of(cells))
    for cell in cells:
        if sum(cell.left < right and left < cell.right for left, right in spaced) < 2:
            spaced = merged([*spaced, (cell.left, cell.right)])
    dividers = [
        divider.at for divider in joined([Rule(x, 0, 0) for band in bands for x in band.dividers])
    ]
    edges = [
        min(cell.left for cell in cells),
        *(x - 2 for x in dividers),
        max(c.right for c in cells),
    ]
    divided = list(pairwise(edges))
    divided = [span for span, own in zip(divided, slots_of(cells, divided), strict=True) if own]
    is_crowded = sum(max(map(len, slots_of(row, divided))) > 1 for row in rows) > len(rows) / 2
    return spaced if not dividers or (is_crowded and len(spaced) > len(divided)) else divided
