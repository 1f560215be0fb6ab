"""Joining the lines of a table into its rows, so that a cell that wraps stays one cell."""

import math
import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import pairwise

from ..text.cells import Cell, Row, Span, flat, gap_between, rows_of, size_of
from .bands import bands_of
from .sections import FIGURE, Paragraph, Section, Table

WITHIN_A_CELL = 0.62  # Sizes of room between two lines, at most.
_MOST_LINES = 4
_DATE = re.compile(
    r"\d+(?:[-./]\d+){2}|\d\d/\d\d|(?:\d\d?[- ]?[^\W\d]{3}|[^\W\d]{3}\.? \d\d?)(?:[-, ]+\d+)?"
)
_AMOUNT = re.compile(r"\d[.,]\d\d\b")


def slots_of(row: Row, columns: list[Span]) -> list[list[Cell]]:
    lefts = [left for left, _ in columns]
    slots: list[list[Cell]] = [[] for _ in columns]
    for cell in row:
        slots[max(bisect_right(lefts, cell.left) - 1, 0)].append(cell)
    return slots


def boxed_records(rows: list[Row], columns: list[Span], *, is_boxed: bool = True) -> list[Row]:
    """Of the lines between two rules. These may hold a whole body, unless it `is_boxed`."""
    slots = slots_of(flat(rows), columns)
    return [flat(slots)] if _is_one_row(slots) else records_of(rows, columns, is_boxed=is_boxed)


def _is_one_row(slots: list[list[Cell]]) -> bool:
    """It has single lines side by side, in half its cells or beside a sentence that wraps."""
    single = [slot[0] for slot in slots if len(slot) == 1]
    return (
        (2 * len(single) >= sum(map(bool, slots)) or any(map(_is_a_sentence, slots)))
        and len(rows_of(single)) == 1
        and not any(FIGURE.fullmatch(slot[0].text) for slot in slots if len(slot) > 1)
        and all(sum(bool(FIGURE.fullmatch(cell.text)) for cell in slot) < 2 for slot in slots)
    )


def _is_a_sentence(slot: list[Cell]) -> bool:
    """One that starts on its first line, and runs through all the others."""
    starts = 1 < len(slot) <= _MOST_LINES and slot[0].text[0].isupper()
    return starts and all(" " in a.text and b.text[0].islower() for a, b in pairwise(slot))


def records_of(rows: list[Row], columns: list[Span], *, is_boxed: bool = False) -> list[Row]:
    """`is_boxed` says that rules set these lines apart as one row, unless they plainly are not."""
    gaps = [gap_between(*pair) for pair in pairwise(rows)]
    tight = max(gaps, default=0) - 0.3 * size_of(flat(rows))
    if not is_boxed and (spaced := _spaced_records(rows, columns)):
        return spaced
    if not is_boxed and (entries := _entries(rows, columns)):
        return entries
    records = [rows[0]]
    for row, gap in zip(rows[1:], gaps, strict=True):
        if _carries_on(row, records[-1], columns, is_boxed, gap < min(tight, 0.7 * size_of(row))):
            records[-1] = flat(slots_of(records[-1] + row, columns))
        else:
            records.append(row)
    return records


def _spaced_records(rows: list[Row], columns: list[Span]) -> list[Row] | None:
    """If there is room between all its rows, then lines that have none between them are one."""
    bands = [slots_of(flat(band), columns) for band in bands_of(rows_of(flat(rows)), WITHIN_A_CELL)]
    are_rows = all(_is_one_row(slots) and sum(map(bool, slots)) > 1 for slots in bands)
    is_short = all(len(slot) <= _MOST_LINES for slots in bands for slot in slots)
    return list(map(flat, bands)) if len(bands) > 1 and are_rows and is_short else None


def _entries(rows: list[Row], columns: list[Span]) -> list[Row] | None:
    """Of a statement. Each has one line with amounts: always its first, or always its last."""
    slots = [slots_of(row, columns) for row in rows]
    is_dated = [bool(own[0] and _DATE.fullmatch(own[0][0].text)) for own in slots]
    is_paid = [any(_AMOUNT.search(cell.text) for cell in flat(own[2:])) for own in slots]
    if sum(is_dated) < 3 or 2 * sum(is_paid) < len(rows) - 1:
        return None
    start = is_dated.index(True)
    ends_paid = any(
        is_dated[at - 1] > is_paid[at - 1] and is_paid[at] > is_dated[at]
        for at in range(start + 1, len(rows))
    )
    gaps = [gap_between(*pair) / size_of(pair[1]) for pair in pairwise(rows)] + [math.inf]
    records = records_of(rows[:start], columns) if start else []
    for at, row in enumerate(rows[start:], start):
        if is_paid[at - 1 if ends_paid else at] or slots[at][0] or row[0].source.bold:
            records.append(row)
        elif gaps[at - 1] < min(1.2, gaps[at] + 0.2):
            records[-1] = flat(slots_of(records[-1] + row, columns))
        else:
            return None  # Its cells are centred, or the line heads those under it.
    return records


def _carries_on(row: Row, record: Row, columns: list[Span], is_boxed: bool, is_tight: bool) -> bool:
    above, below = slots_of(record, columns), slots_of(row, columns)
    pairs = [
        (upper[-1], lower[0], span)
        for upper, lower, span in zip(above, below, columns, strict=True)
        if upper and lower
    ]
    if any(FIGURE.fullmatch(a.text) and FIGURE.fullmatch(b.text) for a, b, _ in pairs):
        return False
    is_partial = len(pairs) < sum(map(bool, above))
    are_wrapped = all(_is_wrapped(*pair) for pair in pairs)
    if is_boxed:
        return is_partial or any(" " in pair[0].text and _is_wrapped(*pair) for pair in pairs)
    if not pairs:  # Centred beside a cell of two lines, or under an empty one.
        return is_tight and gap_between(record[-1:], row) < 0
    is_near = all(gap_between([a], [b]) < 0.7 * b.size for a, b, _ in pairs)
    reads_on = (not below[0] or bool(above[0] and above[0][0].text[0].isupper())) and all(
        " " in a.text and b.text[0].islower() for a, b, _ in pairs
    )
    return is_partial and is_near and are_wrapped and (is_tight or reads_on)


def _is_wrapped(upper: Cell, lower: Cell, column: Span) -> bool:
    """The lower line's first word would not have fitted on the upper."""
    word = lower.line.width * (len(lower.text.split()[0]) + 1) / len(lower.text)
    return upper.line.width + word + 1.5 * upper.size > column[1] - column[0]


def _is_under(paragraph: Paragraph, table: Table) -> bool:
    first = paragraph.rows[0][0]
    return first.baseline > table.rows[-1][0].top and first.left < table.columns[-1][1]


def with_whole_cells(sections: list[Section]) -> Iterator[Section]:
    rest = sections[::-1]
    while rest:
        section = rest.pop()
        if not isinstance(section, Table) or section.is_ruled:
            yield section
            continue
        records = records_of(section.rows, section.columns)
        # The last row's further lines were taken for a paragraph.
        if rest and isinstance(after := rest[-1], Paragraph) and _is_under(after, section):
            longer = records_of(section.rows + after.rows, section.columns)
            if len(longer) == len(records):
                records = longer
                rest.pop()
        yield Table(records, section.columns) if len(records) > 1 else section
