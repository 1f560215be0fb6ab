"""Telling rows that changed places from rows that scrolled."""

from collections.abc import Sequence
from itertools import pairwise

from .rows import ScreenRow, places_of


def is_reordered(
    before: Sequence[ScreenRow], after: Sequence[ScreenRow], shift: float, is_flowing: bool
) -> bool:
    """`shift` is how far it would have scrolled, and `is_flowing` that it was just doing so."""
    was, now = places_of(before), places_of(after)
    rows = sorted((row for row in after if row.key), key=lambda row: row.y)
    moved = [
        row
        for row in rows
        if len(was[row.key]) == len(now[row.key]) == 1 and not (row.is_cut or row.is_among(was))
    ]
    if not any(
        was[upper.key][0] - was[lower.key][0] > lower.height / 2 < lower.y - upper.y
        for upper, lower in pairwise(moved)
    ):
        return False
    scrolled = [row for row in moved if row.is_near(was[row.key][0] - shift)]
    if len(scrolled) < 2:
        return True
    # A scroll may bring in a line like one that it takes away.
    end = scrolled[-1 if shift > 0 else 0].y
    entering = [row for row in rows if (row.y - end) * shift > 0]
    if any(not was[row.key] for row in entering):
        return False
    return not (is_flowing and all(row in scrolled or row in entering for row in moved))
