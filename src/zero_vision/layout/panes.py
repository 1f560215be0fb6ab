"""Splitting a screen into panes and columns, each of which is read from top to bottom."""

import math
from bisect import bisect_left
from collections.abc import Iterator
from itertools import pairwise

from ..text.cells import Cell, Row, columns_of, flat, grid_of, rows_of
from .bands import bands_of, line_counts
from .forms import is_label
from .gutters import Gutter, bars_over, gutters_in, has_a_title, is_level
from .keys import are_keys
from .prose import is_prose, justified
from .sections import FIGURE, is_exact

_DEEPEST = 40
_LONGEST_VALUE, _MOST_LINES = 25, 5


def flows_of(cells: list[Cell], depth: int = 0) -> Iterator[list[Row]]:
    """Yield runs of rows, in reading order."""
    rows = rows_of(cells)
    splits: list[tuple[Gutter, list[Row], list[Cell], list[Cell]]] = []
    taken = [False] * len(rows)
    gutters = gutters_in(rows) if depth < _DEEPEST else []
    in_tables: list[Gutter] = []
    for gutter in gutters:
        if any(gutter.is_a_stretch_of(taller) for taller in in_tables):
            continue
        beside = rows[gutter.start : gutter.stop]
        bars = bars_over(gutter, beside)
        beside = beside[len(bars) :]
        if not any(taken[gutter.start : gutter.stop]) and not _is_within_a_sheet(gutter, beside):
            left = [cell for cell in flat(beside) if cell.left < gutter.left]
            right = [cell for cell in flat(beside) if cell.left >= gutter.left]
            if left and right and _divides_panes(beside, left, right):
                if _is_within_a_chat(gutter, gutters, left, right):
                    continue
                if not bars and has_a_title(gutter, beside) and len(right) > 1:
                    bars, right = beside[:1], right[1:]
                splits.append((gutter, bars, left, right))
                taken[gutter.start : gutter.stop] = [True] * (gutter.stop - gutter.start)
            elif left and right and _are_entries_of_a_table(beside, left, right):
                in_tables.append(gutter)
    done = 0
    for gutter, bars, left, right in sorted(splits, key=lambda split: split[0]):
        if done < gutter.start:
            yield rows[done : gutter.start]
        yield from ([bar] for bar in bars)
        yield from flows_of(left, depth + 1)
        yield from flows_of(right, depth + 1)
        done = gutter.stop
    if done < len(rows):
        yield rows[done:]


def _is_within_a_chat(
    gutter: Gutter, gutters: list[Gutter], left: list[Cell], right: list[Cell]
) -> bool:
    """Its two sides take turns, once a list of contacts beside them is left aside."""
    tall = [g for g in gutters if g.start <= gutter.start + 1 and g.stop >= gutter.stop - 1]
    first = max((g.left for g in tall if g.right < gutter.left), default=-math.inf)
    last = min((g.left for g in tall if g.left > gutter.right), default=math.inf)
    near = [[c for c in side if first <= c.left < last] for side in (left, right)]
    if not all(near) or sum(map(len, near)) == len(left) + len(right):
        return False
    few, many = sorted(map(rows_of, near), key=len)
    return len(few) > 1 and not _pairing(few, many)[0]


def _is_within_a_sheet(gutter: Gutter, rows: list[Row]) -> bool:
    """Wide rows run across it. Weighing each gutter of a spreadsheet would take long."""
    across = sum(len(row) > 8 and row[0].left < gutter.left < row[-1].left for row in rows)
    return across > max(5, 0.8 * len(rows))


def _divides_panes(rows: list[Row], left: list[Cell], right: list[Cell]) -> bool:
    """Whether two sides are separate things, and not columns of one table or terminal."""
    if {cell.line.pitch for cell in left} & {cell.line.pitch for cell in right} - {None}:
        return False  # The engine found them on one grid.
    few, many = sorted((rows_of(left), rows_of(right)), key=len)
    beside, aligned = _pairing(few, many)
    if beside < 0.2 * len(few) or (len(few) < 3 and len(rows) == len(few) + len(many)):
        return False  # They take turns, as in a chat.
    if len(few) < 5 and aligned == beside < len(few):
        return False  # Rows with a gap, and a heading or an indented line that leaves it clear.
    if len(few) == 1 and few[0][0] in rows[0] and not set(rows[0]) <= set(few[0]):
        return False  # Buttons beside a heading.
    if beside >= 0.6 * len(few) and sum(cell.text.isdigit() for cell in left) > 0.8 * len(left):
        return False  # Line numbers.
    if len(few) == 2 < len(few[0]) and few[0][0] in rows[0] and _pairing(few[:1], many)[1]:
        return False  # The headings of empty columns.
    if _is_form(left) and _is_form(right) and _has_values(left):
        return True
    if _has_bullets(left) and _has_bullets(right) and not _has_values(left):
        return True
    sides = _sides_of_bands(rows, set(left))
    if _are_labels_and_values(left, right) or _are_centred_rows(sides) or _are_entries(sides):
        return False
    if are_keys(left, right) or (beside == len(few) <= 2 * aligned and _are_amounts(right)):
        return False
    # Such as a button beside a title. Of two rows, the stray must at least be in its row.
    has_one_stray = aligned + 1 == beside == len(many) and (aligned > 1 or len(rows) == len(many))
    if aligned < 0.7 * len(few) and not has_one_stray:
        return not _is_table_with_wrapped_cells(few, many) or bool(grid_of(flat(many)))
    if len(few) < 2:
        return False
    near_left = [row[-1] for row in rows_of(left)]
    near_right = [row[0] for row in rows_of(right)]
    if is_prose(justified(left) or near_left) and is_prose(justified(right) or near_right):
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
        indents = {round(cell.left / right_grid.pitch) for cell in near_right}
        return len(indents) > 2 or not (is_paired or aligned == len(few))
    if aligned == beside and (is_exact(left[0]) or _are_dates(left)):
        return False  # A table's first column, which not every line fills.
    starts_later = rows[0][0] not in left or rows[0][-1] not in right
    return (
        starts_later and len(near_left) < 0.6 * len(near_right) and len(near_left) == len(left) > 2
    )


def _are_entries_of_a_table(rows: list[Row], left: list[Cell], right: list[Cell]) -> bool:
    few, many = sorted((rows_of(left), rows_of(right)), key=len)
    return are_keys(left, right) or _is_table_with_wrapped_cells(few, many)


def _are_amounts(side: list[Cell]) -> bool:
    """Columns of figures, which mean nothing without what stands on their left."""
    figures = sum(bool(FIGURE.fullmatch(cell.text)) for cell in side)
    return figures > max(2, 0.6 * len(side)) and len(side) > len(rows_of(side))


def _are_dates(side: list[Cell]) -> bool:
    return sum(any(map(str.isdigit, cell.text)) for cell in side) > 0.6 * len(side)


def _is_form(side: list[Cell]) -> bool:
    if sum(map(is_label, side)) < 2:
        return False
    rows = rows_of(side)
    return sum(is_label(row[0]) for row in rows) >= max(2, 0.5 * len(rows))


def _has_values(side: list[Cell]) -> bool:
    return any(len(row) > 1 for row in rows_of(side))


def _are_labels_and_values(left: list[Cell], right: list[Cell]) -> bool:
    first = min(cell.left for cell in right)
    if any(cell.field is not None and abs(first - cell.field) < 3 * cell.size for cell in left):
        return True
    if not any(map(is_label, left)):
        return False
    labels = [row[-1:] for row in rows_of(left) if is_label(row[-1])]
    values = [row for row in rows_of(right) if not is_label(row[0])]
    return bool(labels and values) and 3 * _pairing(values, labels)[1] >= len(rows_of(right))


def _has_bullets(side: list[Cell]) -> bool:
    """Some may have been taken for icons."""
    return 6 * sum(cell.text.startswith(("• ", "◦ ")) for cell in side) >= len(side)


def _sides_of_bands(rows: list[Row], left: set[Cell]) -> list[list[list[Cell]]]:
    bands = (flat(band) for band in bands_of(rows))
    return [
        [[c for c in band if (c in left) == is_left] for is_left in (True, False)] for band in bands
    ]


def _are_entries(sides: list[list[list[Cell]]]) -> bool:
    """Each has a title and what is said under it, and a short value at the far end."""
    entries = [
        len(left)
        for left, right in sides
        if 0 < len(right) <= min(2, len(left))
        and len(left) <= _MOST_LINES
        and all(len(cell.text) < _LONGEST_VALUE for cell in right)
    ]
    is_list = len(entries) >= max(3, 0.75 * len(sides)) and 2 * entries.count(1) < len(entries)
    ends = [max(right, key=lambda cell: cell.right) for _, right in sides[1:] if right]
    return is_list and len(columns_of(ends)) == 1


def _are_centred_rows(sides: list[list[list[Cell]]]) -> bool:
    """A table in which some cells take more lines than their neighbours."""
    if len(sides) < 2:
        return False
    counts = [own for pair in sides if (own := line_counts(pair, 0.3))]
    filled = min(sum(bool(pair[side]) for pair in sides) for side in (0, 1))
    least = max(2, min(3, filled), 0.8 * filled, len(sides) / 2)
    return len(counts) >= least and any(a != b for a, b in counts)


def _pairing(few: list[Row], many: list[Row]) -> tuple[int, int]:
    """How many rows of one side have a row of the other beside them, and on their baseline."""
    others = sorted(flat(many), key=lambda cell: cell.baseline)
    baselines = [cell.baseline for cell in others]
    beside = aligned = 0
    for cell, *_ in few:
        at = bisect_left(baselines, cell.baseline)
        offset = min(abs(y - cell.baseline) for y in baselines[max(0, at - 1) : at + 1])
        beside += offset < cell.size
        aligned += is_level(cell, offset)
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
