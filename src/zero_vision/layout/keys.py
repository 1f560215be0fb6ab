"""A column of terms, dates or speakers, each beside the first line of what belongs to it."""

import math
from bisect import bisect_left
from itertools import pairwise
from statistics import median

from ..text.cells import Cell, rows_of
from .gutters import is_level

_FEWEST = 3


def are_keys(left: list[Cell], right: list[Cell]) -> bool:
    """A sidebar's items keep their own step. Keys wait for the room that starts each entry."""
    baselines = [row[0].baseline for row in rows_of(right)]
    keyed: set[int] = set()
    strays, above = 0, -math.inf
    for *_, cell in rows_of(left):
        after = bisect_left(baselines, cell.baseline)
        near = range(max(0, after - 1), min(after + 1, len(baselines)))
        offset, at = min((abs(baselines[at] - cell.baseline), at) for at in near)
        if is_level(cell, offset):
            keyed.add(at)
        elif offset < cell.size:
            return False
        elif cell.baseline > max(baselines[0], above + 1.9 * cell.size):
            strays += 1  # No key's second line, but perhaps a heading.
        above = cell.baseline
    steps = dict(enumerate((b - a for a, b in pairwise(baselines)), 1))
    wraps = [step for at, step in steps.items() if at not in keyed]
    if len(keyed) < _FEWEST or strays > max(1, 0.4 * len(keyed)) or not wraps:
        return False
    least = median(wraps) + 0.15 * right[0].size
    starts = sum(not at or steps[at] > least for at in keyed)
    return starts >= max(_FEWEST, 0.7 * len(keyed))
