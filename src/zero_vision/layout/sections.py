"""Dividing a pane's rows into code, tables, cards and paragraphs."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import groupby, pairwise

from ..text.cells import Cell, Row, Span, columns_of, flat, gap_between, rows_of, size_of
from ..text.grid import Fit
from .bands import with_centred_cells
from .code import code_runs

FIGURE = re.compile(r"[^\w]*[\d.,:/' \xa0-]*\d[\d.,]*\s?\S{0,3}")
SECTION_NUMBER = re.compile(r"(?:\d+|[A-Z])(?:\.\d+)*\.?")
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
    is_ruled: bool = False  # Then a row holds every line of its cells.


@dataclass(frozen=True)
class Chart(Table):
    """Each row is a label and then its values, wherever they stand. There is no header."""

    columns: list[Span] = field(default_factory=list)
    is_ruled: bool = True


@dataclass(frozen=True)
class Heading:
    rows: list[Row]
    level: int


Section = Paragraph | Code | Table | Heading


def sections_of(rows: list[Row]) -> Iterator[Section]:
    done = 0
    for run, grid in _code_runs(rows):
        yield from _proportional(rows[done : run.start])
        yield Code([[_respaced(cell, grid) for cell in rows[at]] for at in run], grid)
        done = run.stop
    yield from _proportional(rows[done:])


def _code_runs(rows: list[Row]) -> Iterator[tuple[range, Fit]]:
    for may_be_code, group in groupby(range(len(rows)), lambda at: _may_be_code(rows[at])):
        places = list(group)
        start = places[0]
        for run, grid in code_runs(rows[start : places[-1] + 1]) if may_be_code else ():
            yield range(start + run.start, start + run.stop), grid


def is_exact(cell: Cell) -> bool:
    """It is a PDF's own text, and was not read from pixels."""
    return cell.source.confidence is None and cell.source.loose


def _may_be_code(row: Row) -> bool:
    """A line that is placed exactly, and keeps no pitch, is prose."""
    first = row[0]
    if not is_exact(first) or len(first.text) < 12:
        return True
    # The first word or two nearly always tell, at a small part of the cost of a fit.
    start = list(zip(first.text[:12], first.line.centres, strict=False))
    steps = [y - x for (a, x), (b, y) in pairwise(start) if (a + b).isascii() and (a + b).isalpha()]
    return (not steps or max(steps) <= 1.25 * min(steps)) and bool(first.fit)


def _respaced(cell: Cell, grid: Fit) -> Cell:
    respaced = grid.respaced(cell.line)
    if not is_exact(cell) or respaced.split() == cell.text.split():
        cell.text = respaced
    if cell.text != cell.source.text:
        cell.source = replace(cell.source, text=cell.text, centres=())
    return cell


def _proportional(rows: list[Row]) -> Iterator[Section]:
    rows, start = list(with_centred_cells(rows)), 0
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
        own, gap = _columns([rows[at]]), _gap(rows[at - 1], rows[at])
        joined = merged(columns + own)
        size = size_of(rows[at])
        is_far = gap > (2.6 * widest_gap + size if at > start + 1 else 5 * size)
        if (
            len(joined) < max(len(columns), len(own))
            or is_far
            or _is_heading(rows[at], rows[at - 1])
        ):
            break
        is_run_together = any(sum(a <= x < b for x, _ in own) > 1 for a, b in joined)
        if at > stop and is_run_together:
            break  # Under a title, another table begins.
        shared = len(columns) + len(own) - len(joined)
        is_under_header = at == start + 1 and shared and _take_turns(columns, own)
        is_bar = shared and all(map(_is_labelled_figure, rows[at - 1 : at + 1]))
        if len(own) > 1 and shared < min(2, len(own)) and not (is_under_header or is_bar):
            break
        if at == start + 1 and any(sum(a < y and x < b for x, y in own) > 1 for a, b in columns):
            break  # The first row is something else, which lies across the columns.
        columns, widest_gap = joined, max(widest_gap, gap)
        if len(own) > 1 or (stop == at > start + 1 and _is_a_later_cell(rows[at], rows[at - 1])):
            stop = at + 1
    return stop - (start + 1 < stop < len(rows) and _heads_the_next(*rows[stop - 2 : stop + 1]))


def _is_a_later_cell(row: Row, above: Row) -> bool:
    """On a line of its own, it would seem to be in the first column."""
    x = row[0].left
    return x > above[0].right and any(abs(cell.left - x) < cell.size for cell in above)


def _heads_the_next(above: Row, row: Row, below: Row) -> bool:
    """A table's headings may happen to fit the columns of a toolbar over them."""
    own = _columns([row])

    def has_its_columns(other: Row) -> bool:
        theirs = _columns([other])
        return len(own) == len(theirs) == len(merged(own + theirs))

    is_nearer = _gap(row, below) < _gap(above, row) + 0.3 * size_of(row)
    return is_nearer and has_its_columns(below) and not has_its_columns(above)


def _is_heading(row: Row, above: Row) -> bool:
    if not is_exact(row[0]):
        return False
    is_bolder = len(row) == 1 and row[0].source.bold and not above[0].source.bold
    return is_bolder or min(cell.size for cell in row) > 1.15 * max(cell.size for cell in above)


def _is_labelled_figure(row: Row) -> bool:
    return len(row) == 2 and bool(FIGURE.fullmatch(row[1].text))


def _has_amounts(row: Row) -> bool:
    """Labels and figures take turns in it. Cards side by side have the same kind of line."""
    figures = [bool(FIGURE.fullmatch(cell.text)) for cell in row]
    return len(row) > 2 and figures == [False, True] * (len(row) // 2)


def _gap(upper: Row, lower: Row) -> float:
    """A row with a cell of several lines reaches above and below its neighbours' baseline."""
    if all(cell.right <= after.left for row in (upper, lower) for cell, after in pairwise(row)):
        return gap_between(upper, lower)
    return gap_between(rows_of(upper)[-1], rows_of(lower)[0])


def _take_turns(header: list[Span], own: list[Span]) -> bool:
    """Each cell lies between its heading's neighbours, as figures on the right do."""
    return len(header) == len(own) and all(
        max(a[1], b[1]) < min(c[0], d[0])
        for (a, b), (c, d) in pairwise(zip(header, own, strict=True))
    )


def merged(spans: list[Span]) -> list[Span]:
    joined: list[Span] = []
    for left, right in sorted(spans):
        if joined and left < joined[-1][1]:
            joined[-1] = joined[-1][0], max(joined[-1][1], right)
        else:
            joined.append((left, right))
    return joined


def _table_or_cards(rows: list[Row]) -> Iterator[Section]:
    gaps = [_gap(upper, lower) for upper, lower in pairwise(rows)]
    wide = 1.8 * max(min(gaps), 0) + 0.5 * size_of(flat(rows))
    cuts = [0, *(at + 1 for at, gap in enumerate(gaps) if gap > wide), len(rows)]
    bands = [rows[start:stop] for start, stop in pairwise(cuts)]
    in_a_grid = len(bands) > 1 and all(map(_is_full, bands)) and not any(map(_has_amounts, rows))
    if not in_a_grid and _is_full(rows) and _reads_downwards(rows):
        bands = [rows]
    plain: list[Row] = []
    for band in bands:
        if _is_full(band) and (in_a_grid or _changes_size(band) or _reads_downwards(band)):
            yield from _table(plain)
            plain = []
            for left, right in _columns(band):
                yield Paragraph(rows_of([c for c in flat(band) if left <= c.left <= right]))
        else:
            plain += band
    yield from _table(plain)


def _table(rows: list[Row]) -> Iterator[Section]:
    if len(rows) == 1:
        yield Paragraph(rows)
    elif rows and _are_bars(rows[:-1]) and all(FIGURE.fullmatch(cell.text) for cell in rows[-1]):
        yield from (Chart(rows[:-1]), Paragraph(rows[-1:]))  # Bars, and the scale under them.
    elif rows:
        yield Chart(rows) if _are_bars(rows) else Table(rows, table_columns(rows))


def _are_bars(rows: list[Row]) -> bool:
    """Each label has one figure, which stands further right the larger it is."""
    if len(rows) < 3 or not all(map(_is_labelled_figure, rows)) or len(_columns(rows)) < 3:
        return False
    figures = [re.search(r"\d+(?:\.\d+)?", row[1].text.replace(",", "")) for row in rows]
    bars = sorted((float(m[0]), row[1].right) for m, row in zip(figures, rows, strict=True) if m)
    slack = size_of(rows[0])
    return len(bars) == len(rows) and all(a[1] < b[1] + slack for a, b in pairwise(bars))


def table_columns(rows: list[Row]) -> list[Span]:
    """A heading on the left and its figures on the right are one column, and not two."""
    size = size_of(rows[0])
    spans = merged([span for row in rows for span in columns_of(row, 0.5 * size)])
    lefts = [left for left, _ in spans]
    users: list[set[int]] = [set() for _ in spans]
    for number, row in enumerate(rows):
        for cell in row:
            users[bisect_right(lefts, cell.left) - 1].add(number)
    columns, used = spans[:1], users[0]
    for span, own in zip(spans[1:], users[1:], strict=True):
        gap = span[0] - columns[-1][1]
        if not used & own and (gap < 0.5 * size or ({0} in (used, own) and gap < 12 * size)):
            columns[-1], used = (columns[-1][0], span[1]), used | own
        else:
            columns.append(span)
            used = own
    return columns


def _is_full(band: list[Row]) -> bool:
    """A few lines, with two or more in every column."""
    if not 2 <= len(band) <= _MOST_LINES_ON_A_CARD or len(rows_of(flat(band))) > len(band):
        return False
    labels = sum(row[0].text.endswith(":") and not row[-1].text.endswith(":") for row in band)
    if labels > 1 or any(row[0].field and len(row) == 2 for row in band):
        return False  # Labels with their values.
    lefts = [cell.left for cell in flat(band)]
    return all(sum(left <= x <= right for x in lefts) > 1 for left, right in _columns(band))


def _reads_downwards(band: list[Row]) -> bool:
    """Cards repeat each other's wording across, or each hold a sentence that wraps."""
    if any(len(row) != len(band[0]) for row in band):
        return False
    wordings = [[re.sub(r"[\d\W]+", "", cell.text) for cell in row] for row in band]
    repeats = (len(own[0]) > 3 and own.count(own[0]) > 0.6 * len(own) for own in wordings)
    if sum(repeats) >= max(2, len(band) / 2):
        return True
    return any(
        all(
            above.text.count(" ") > 2 and above.text[-1].isalpha() and below.text[0].islower()
            for above, below in zip(upper, lower, strict=True)
        )
        for upper, lower in pairwise(band)
    )


def _changes_size(band: list[Row]) -> bool:
    if all(len(row) == 2 and SECTION_NUMBER.fullmatch(row[0].text) for row in band):
        return False  # Numbered headings.
    sizes = [size_of(row) for row in band]
    is_tight = all(gap_between(*pair) < 1.2 * max(sizes) for pair in pairwise(band))
    return is_tight and max(sizes) > 1.27 * min(sizes)
