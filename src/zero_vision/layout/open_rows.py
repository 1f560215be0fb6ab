"""The first and last rows of a table that has rules only between its rows, or under each."""

from bisect import bisect
from collections.abc import Iterator

from ..text.cells import Cell, Row, Span, columns_of, flat, gap_between, rows_of, size_of
from .bands import bands_of
from .records import WITHIN_A_CELL, boxed_records, slots_of
from .sections import FIGURE, Table, merged, table_columns

_MOST_LINES = 6


def with_open_rows(table: Table, rules: list[float], span: Span, cells: list[Cell]) -> Table:
    """`rules` are the heights of its rules, which have this `span`."""
    own, size = set(flat(table.rows)), size_of(flat(table.rows))
    first, last = (bisect(rules, table.rows[at][0].baseline) for at in (0, -1))
    top, bottom = rules[first - 1], rules[min(last, len(rules) - 1)]
    padding = bottom - max(cell.baseline for cell in table.rows[-1])
    reach = _MOST_LINES * (size + padding)
    near = [c for c in cells if c not in own and c.left < span[1] and span[0] < c.right]
    above = rows_of([cell for cell in near if top - reach < cell.baseline < top])[::-1]
    below = rows_of([cell for cell in near if bottom < cell.top < bottom + reach])
    rows = table.rows
    if above and abs(top - above[0][0].baseline - padding) < 0.6 * size:
        rows = _head(list(_fitting(above, table, span, padding)), table) + rows
    if below and below[0][0].baseline - bottom < padding + 1.3 * size:
        foot = _joined(list(_fitting(below, table, span, padding)), table)[:1]
        rows = rows + [row for row in foot if len(columns_of(row)) > 1 and _lines_up(row, own)]
    return Table(rows, table_columns(rows), is_ruled=True) if rows != table.rows else table


def _fitting(rows: list[Row], table: Table, span: Span, padding: float) -> Iterator[Row]:
    """As far as they keep to its columns, and to its size of type."""
    size = size_of(flat(table.rows))
    for at, row in enumerate(rows):
        spans = [(cell.left, cell.right) for cell in row]
        if (
            len(merged(table.columns + spans)) < len(table.columns)
            or not span[0] - size < row[0].left < row[-1].right < span[1] + size
            or size_of(row) > 1.3 * size
            or (at and _gap(row, rows[at - 1]) > 2 * padding + size / 2)
        ):
            return
        yield row


def _head(upwards: list[Row], table: Table) -> list[Row]:
    """The header, and any row under it. A header with a colour of its own often has no rule."""
    least = max(2, len(table.columns) - 1)
    full = [at for at, row in enumerate(upwards) if len(row) >= least]
    if (
        not full
        or has_a_header(table)
        or (_is_bold(table.rows[0]) and not _is_bold(upwards[full[0]]))
    ):
        return []
    bold = [at for at in full if _is_bold(upwards[at])]
    worded = [at for at in full if not any(FIGURE.fullmatch(cell.text) for cell in upwards[at])]
    return _joined(upwards[: (bold or worded or full)[0] + 1][::-1], table)


def has_a_header(table: Table) -> bool:
    """A word stands over a column of figures."""
    columns = zip(*(slots_of(row, table.columns) for row in table.rows), strict=True)
    kinds = ([bool(FIGURE.fullmatch(slot[0].text)) for slot in own if slot] for own in columns)
    return any(len(own) > 2 and not own[0] and all(own[1:]) for own in kinds)


def _lines_up(row: Row, others: set[Cell]) -> bool:
    """Buttons under a table keep to its columns only by chance. A total's label need not."""

    def is_in_line(cell: Cell, other: Cell) -> bool:
        left, right = cell.left - other.left, cell.right - other.right
        return min(abs(left), abs(right), abs(left + right) / 2) < 0.3 * cell.size

    return any(is_in_line(row[-1], other) for other in others)


def _joined(lines: list[Row], table: Table) -> list[Row]:
    columns = table_columns(lines + table.rows)
    return [row for band in bands_of(lines, WITHIN_A_CELL) for row in boxed_records(band, columns)]


def _gap(one: Row, other: Row) -> float:
    return max(gap_between(one, other), gap_between(other, one))


def _is_bold(row: Row) -> bool:
    return all(cell.source.bold for cell in row)
