"""Telling a column of wrapped sentences from a list or a column of a table."""

from dataclasses import replace
from itertools import pairwise
from statistics import median

from ..text.cells import Cell, rows_of, size_of


def is_prose(cells: list[Cell]) -> bool:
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


def justified(cells: list[Cell]) -> list[Cell]:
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
