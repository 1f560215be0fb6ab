"""Splitting a screen into panes and columns, each of which is read from top to bottom."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from ..text.cells import Cell, Row, Span, columns_of, flat, gap_between, grid_of, rows_of, size_of
from .bands import bands_of, line_counts

_DEEPEST = 40


class _Gutter(NamedTuple):
    """An empty upright strip beside rows `start` to `stop`."""

    start: int
    stop: int
    left: float
    right: float


def flows_of(cells: list[Cell], depth: int = 0) -> Iterator[list[Row]]:
    """Yield runs of rows, in reading order."""
    rows = rows_of(cells)
    splits: list[tuple[_Gutter, list[Cell], list[Cell]]] = []
    taken = [False] * len(rows)
    found = _gutters(rows) if depth < _DEEPEST else []
    gutters = [_without_footer(_without_next_heading(gutter, rows), rows) for gutter in found]
    for gutter in sorted(gutters, key=lambda g: (g.start - g.stop, _rows_cut(g, rows), g.left)):
        beside = rows[gutter.start : gutter.stop]
        if not any(taken[gutter.start : gutter.stop]) and not _is_within_a_sheet(gutter, beside):
            left = [cell for cell in flat(beside) if cell.left < gutter.left]
            right = [cell for cell in flat(beside) if cell.left >= gutter.left]
            if left and right and _divides_panes(beside, left, right):
                splits.append((gutter, left, right))
                taken[gutter.start : gutter.stop] = [True] * len(beside)
    done = 0
    for gutter, left, right in sorted(splits, key=lambda split: split[0]):
        if done < gutter.start:
            yield rows[done : gutter.start]
        yield from flows_of(left, depth + 1)
        yield from flows_of(right, depth + 1)
        done = gutter.stop
    if done < len(rows):
        yield rows[done:]


def _gutters(rows: list[Row]) -> list[_Gutter]:
    """Every strip that cannot be made taller and has text on both sides."""
    if len(rows) < 2:
        return []
    cells = flat(rows)
    narrowest = 0.75 * size_of(cells)
    first, last = min(cell.left for cell in cells), max(cell.right for cell in cells)
    found: list[_Gutter] = []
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
                found.append(_Gutter(top, number - _is_menu_bar(rows[number - 1]), left, right))
        growing = grown
    return found


def _rows_cut(gutter: _Gutter, rows: list[Row]) -> int:
    """Those that go on across it at the same baseline. A sidebar's edge has fewer than a table."""
    count = 0
    for row in rows[gutter.start : gutter.stop]:
        if 0 < (at := bisect_left(row, gutter.left, key=lambda cell: cell.left)) < len(row):
            count += _is_level(row[at], abs(row[at].baseline - row[at - 1].baseline))
    return count


def _is_level(cell: Cell, offset: float) -> bool:
    return offset < 0.24 * cell.size + 0.5


def _is_within_a_sheet(gutter: _Gutter, rows: list[Row]) -> bool:
    """Wide rows run across it. Weighing each gutter of a spreadsheet would take long."""
    across = sum(len(row) > 8 and row[0].left < gutter.left < row[-1].left for row in rows)
    return across > max(5, 0.8 * len(rows))


def _is_menu_bar(row: Row) -> bool:
    """Single words, close together. A gutter passes between two of them by chance."""
    if len(row) < 4 or any(cell.text.count(" ") > 1 for cell in row):
        return False
    return all(after.left - cell.right < 2.2 * cell.size for cell, after in pairwise(row))


def _divides_panes(rows: list[Row], left: list[Cell], right: list[Cell]) -> bool:
    """Whether two sides are separate things, and not columns of one table or terminal."""
    if {cell.line.pitch for cell in left} & {cell.line.pitch for cell in right} - {None}:
        return False  # The engine found them on one grid.
    few, many = sorted((rows_of(left), rows_of(right)), key=len)
    beside, aligned = _pairing(few, many)
    if beside < 0.2 * len(few) or (len(few) < 3 and len(rows) == len(few) + len(many)):
        return False  # They take turns, as in a chat.
    if len(few) < 3 and aligned == beside < len(few):
        return False  # An indented line, and then a row that has a gap at that indent.
    if len(few) == 1 and few[0][0] in rows[0] and not set(rows[0]) <= set(few[0]):
        return False  # Buttons beside a heading.
    if beside >= 0.6 * len(few) and sum(cell.text.isdigit() for cell in left) > 0.8 * len(left):
        return False  # Line numbers.
    if len(few) == 2 < len(few[0]) and few[0][0] in rows[0] and _pairing(few[:1], many)[1]:
        return False  # The headings of empty columns.
    if _is_form(left) and _is_form(right) and _has_values(left):
        return True
    if _are_labels_and_values(left, right) or _are_centred_rows(rows, set(left)):
        return False
    has_one_stray = aligned + 1 == beside == len(many)  # Such as a button beside a title.
    if aligned < 0.7 * len(few) and not has_one_stray:
        return not _is_table_with_wrapped_cells(few, many) or bool(grid_of(flat(many)))
    if len(few) < 2:
        return False
    near_left = [row[-1] for row in rows_of(left)]
    near_right = [row[0] for row in rows_of(right)]
    if _is_prose(_justified(left) or near_left) and _is_prose(_justified(right) or near_right):
        return True
    is_paired = aligned >= 0.8 * len(many)
    left_grid, right_grid = grid_of(left), grid_of(right)
    if left_grid and right_grid:
        are_wide = all(
            max(cell.line.width for cell in side) > 24 * left_grid.pitch for side in (left, right)
        )
        are_apart = sum(left_grid.holds(cell.line) for cell in right) < 0.4 * len(right)
        return are_wide and len(few) > 3 and (are_apart or aligned < 0.85 * len(few))
    if right_grid and len(many) > 3:  # A sidebar beside an editor.
        if all(cell.text.isdigit() or right_grid.holds(cell.line) for cell in left):
            return False
        return (
            not is_paired or len({round(cell.left / right_grid.pitch) for cell in near_right}) > 2
        )
    starts_later = rows[0][0] not in left or rows[0][-1] not in right
    return (
        starts_later and len(near_left) < 0.6 * len(near_right) and len(near_left) == len(left) > 2
    )


def _is_label(cell: Cell) -> bool:
    return cell.text.endswith((":", "："))


def _is_form(side: list[Cell]) -> bool:
    if sum(map(_is_label, side)) < 2:
        return False
    rows = rows_of(side)
    return sum(_is_label(row[0]) for row in rows) >= max(2, 0.5 * len(rows))


def _has_values(side: list[Cell]) -> bool:
    return any(len(row) > 1 for row in rows_of(side))


def _are_labels_and_values(left: list[Cell], right: list[Cell]) -> bool:
    if not any(map(_is_label, left)):
        return False
    labels = [row[-1:] for row in rows_of(left) if _is_label(row[-1])]
    values = [row for row in rows_of(right) if not _is_label(row[0])]
    return bool(labels and values) and 3 * _pairing(values, labels)[1] >= len(rows_of(right))


def _are_centred_rows(rows: list[Row], left: set[Cell]) -> bool:
    """A table in which some cells take more lines than their neighbours."""
    bands = [flat(band) for band in bands_of(rows)]
    if len(bands) < 2:
        return False
    sides = [
        [[c for c in band if (c in left) == is_left] for is_left in (True, False)] for band in bands
    ]
    counts = [own for pair in sides if (own := line_counts(pair, 0.3))]
    filled = min(sum(bool(pair[side]) for pair in sides) for side in (0, 1))
    return len(counts) >= max(min(3, len(bands)), 0.8 * filled) and any(a != b for a, b in counts)


def _without_next_heading(gutter: _Gutter, rows: list[Row]) -> _Gutter:
    """A heading under both columns is no part of the left one, however short it is."""
    last, before = rows[gutter.stop - 1], rows[gutter.start : gutter.stop - 1]
    if gutter.stop == len(rows) or len(before) < 2 or last[-1].left >= gutter.left:
        return gutter
    stands_out = size_of(last) > 1.12 * size_of(flat(before)) or last[0].source.bold
    is_apart = gap_between(before[-1], last) > 0.8 * size_of(before[-1])
    return gutter._replace(stop=gutter.stop - 1) if stands_out and is_apart else gutter


def _without_footer(gutter: _Gutter, rows: list[Row]) -> _Gutter:
    """Nor is a lone line under columns of prose that end level with each other."""
    last, before = rows[gutter.stop - 1], rows[gutter.start : gutter.stop - 1]
    if len(before) < 4 or last[-1].left >= gutter.left:
        return gutter
    ends_level = before[-1][0].left < gutter.left and len(before[-1]) > 1
    if not ends_level or gap_between(before[-1], last) < 0.8 * size_of(before[-1]):
        return gutter
    left = [row[0] for row in before if row[0].left < gutter.left]
    is_short = last[-1].right - last[0].left < 0.8 * max(cell.line.width for cell in left)
    is_footer = is_short and len(left) > 3 and _is_prose(left)
    return gutter._replace(stop=gutter.stop - 1) if is_footer else gutter


def _pairing(few: list[Row], many: list[Row]) -> tuple[int, int]:
    """How many rows of one side have a row of the other beside them, and on their baseline."""
    others = sorted(flat(many), key=lambda cell: cell.baseline)
    baselines = [cell.baseline for cell in others]
    beside = aligned = 0
    for cell, *_ in few:
        at = bisect_left(baselines, cell.baseline)
        offset = min(abs(y - cell.baseline) for y in baselines[max(0, at - 1) : at + 1])
        beside += offset < cell.size
        aligned += _is_level(cell, offset)
    return beside, aligned


def _is_table_with_wrapped_cells(few: list[Row], many: list[Row]) -> bool:
    """A cell is centred beside a neighbour that takes two lines."""
    middles = [row[0].baseline for row in many]
    middles += [(a + b) / 2 for a, b in pairwise(middles) if b - a < 1.7 * many[0][0].size]
    middles.sort()

    def is_centred(cell: Cell) -> bool:
        at = bisect_left(middles, cell.baseline)
        return any(
            abs(y - cell.baseline) < 0.15 * cell.size for y in middles[max(0, at - 1) : at + 1]
        )

    return len(few) > 2 and len(many) > len(few) and all(is_centred(row[0]) for row in few)


def _justified(cells: list[Cell]) -> list[Cell]:
    """Whole lines, if this is a column whose spaces were stretched to fill it."""
    rows, size = rows_of(cells), size_of(cells)
    left, right = min(cell.left for cell in cells), max(cell.right for cell in cells)
    full = sum(row[0].left - left + right - row[-1].right < 0.4 * size for row in rows)
    if full < 0.6 * len(rows) or all(len(row) > 1 for row in rows):
        return []
    lines = (
        replace(row[0].line, text=" ".join(cell.text for cell in row), right=row[-1].right)
        for row in rows
    )
    return [Cell(line, line) for line in lines]


def _is_prose(cells: list[Cell]) -> bool:
    """Wrapped sentences: full lines, close together, that carry on from each other."""
    widths = [cell.line.width for cell in cells]
    step = median(below.baseline - above.baseline for above, below in pairwise(cells))
    if step > 2.1 * size_of(cells) or median(widths) < 0.65 * max(widths):
        return False
    if all(cell.text[0] > "\u2e80" for cell in cells):
        return median(len(cell.text) for cell in cells) >= 10
    words = [cell.text.split() for cell in cells]
    plain = sum(word.strip(".,;:!?\"'’“”()").isalpha() for line in words for word in line)
    carried_on = sum(cell.text[0].islower() for cell in cells[1:])
    is_wordy = median(map(len, words)) >= 3 and plain > 0.75 * sum(map(len, words))
    return is_wordy and carried_on >= 0.3 * (len(cells) - 1)
