"""An editor's text, from the rows that it drew in one view or in many."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress, pairwise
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
    # It showed the same numbered lines at two places, and its numbers then pass over some.
    is_stuck: bool


def listing_of(views: Sequence[Sequence[Row]], *, wraps_in_rows: bool) -> Listing:
    """`wraps_in_rows` is for an editor in which only its number sets a line's first row apart."""
    is_new = [True, *(not _is_stale(*pair) for pair in pairwise(views))]
    rows = stitch([Strip(*row) for row in view] for view in compress(views, is_new))
    # An editor that scrolls by whole lines puts one line at several places.
    rows[1:] = (b for a, b in pairwise(rows) if not b.content or _reading(a) != _reading(b))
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
    folded = (sum(steps) - len(steps)) * is_unbroken
    return Listing("\n".join(lines), len(rows), folded, bool(folded) and not all(is_new))


def _reading(row: Strip[int | None]) -> tuple[int | None, str]:
    return row.content, row.text


def _is_stale(before: Sequence[Row], view: Sequence[Row]) -> bool:
    numbers = [row[3] for row in view]
    is_same = any(numbers) and numbers == [row[3] for row in before]
    return is_same and abs(view[0][0] - before[0][0]) > sum(row[1] for row in view) / 2
