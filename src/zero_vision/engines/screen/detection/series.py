"""The place of a character that is missing from an even row of them, such as a sheet's letters."""

from collections.abc import Iterator
from itertools import pairwise

from .box import LineBox

_WIDEST = 1.6  # In sizes: of a character that stands alone.
_SCORE = 0.75


def missing_among(boxes: list[LineBox]) -> Iterator[LineBox]:
    """The detector cannot see that far, and takes a lone `C` for an icon of a circling arrow."""
    for row in _rows(boxes):
        xs = [(box.left + box.right) / 2 for box in row]
        is_lone = [box.right - box.left < _WIDEST * box.size for box in row]
        steps = [after - before for before, after in pairwise(xs)]
        for at, step in enumerate(steps):
            box, x = row[at], xs[at] + step / 2
            if is_lone[at] and is_lone[at + 1] and step > 3 * box.size:
                near = range(max(0, at - 2), min(at + 3, len(steps)))
                halves = [n for n in near if abs(2 * steps[n] - step) < box.size / 2]
                if sum(is_lone[n] and is_lone[n + 1] for n in halves) > 1:
                    yield box.spanning(x - box.size / 2, x + box.size / 2)._replace(score=_SCORE)


def _rows(boxes: list[LineBox]) -> list[list[LineBox]]:
    rows: list[list[LineBox]] = []
    for box in sorted(boxes, key=lambda box: box.middle):
        if rows and box.middle - rows[-1][0].middle < box.size / 3:
            rows[-1].append(box)
        else:
            rows.append([box])
    return [sorted(row) for row in rows]
