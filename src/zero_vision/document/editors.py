"""An editor's text, from the rows that it drew in one view or in many."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from .stitching import Strip, stitch

# A row as scripts/editors.js gives it: its top, its height, its text, and its number or None.
Row = Sequence[Any]


@dataclass(frozen=True)
class Listing:
    text: str
    rows: int
    # Lines that its numbers pass over, since they are folded away.
    folded: int


def listing_of(views: Iterable[Sequence[Row]], *, wraps_in_rows: bool) -> Listing:
    """`wraps_in_rows` is for an editor in which only its number sets a line's first row apart."""
    rows = stitch([Strip(*row) for row in view] for view in views)
    steps = [b - a for a, b in pairwise(row.content for row in rows if row.content is not None)]
    numbers_each_line = bool(steps) and min(steps) == 1 and 2 * steps.count(1) >= len(steps)
    is_one_line = not steps and bool(rows) and rows[0].content == 1
    lines: list[str] = []
    for row in rows:
        if wraps_in_rows and (numbers_each_line or is_one_line) and lines and row.content is None:
            lines[-1] += row.text.lstrip(" ")
        else:
            lines.append(row.text)
    is_unbroken = numbers_each_line and (wraps_in_rows or len(steps) + 1 == len(rows))
    return Listing("\n".join(lines), len(rows), (sum(steps) - len(steps)) * is_unbroken)
