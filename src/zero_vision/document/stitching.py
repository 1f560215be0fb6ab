"""Joining overlapping views of a long run of rows, so that each row comes once.

A row's place says which it is. But an editor or a grid corrects its estimates as it scrolls, which
moves every row a little, so the text that two views share decides how they line up.
"""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Generic, TypeVar

_Content = TypeVar("_Content")

# How many ways to line two views up are tried, nearest first.
_MAX_SHIFTS = 40


@dataclass(frozen=True)
class Strip(Generic[_Content]):
    top: int
    height: int
    text: str
    content: _Content

    @property
    def middle(self) -> float:
        return self.top + self.height / 2


def stitch(views: Iterable[Sequence[Strip[_Content]]]) -> list[Strip[_Content]]:
    """The views come from the top down, each with its rows in order. A later reading wins."""
    joined: list[Strip[_Content]] = []
    shift = previous = 0
    for view in filter(None, views):
        shift = _best_shift(joined[-previous:], view, shift)
        new = [replace(row, top=row.top + shift) for row in view]
        tops, kept = [row.top for row in new], []
        while joined and joined[-1].middle > new[0].top:
            old = joined.pop()
            over = new[bisect_right(tops, old.middle) - 1]
            if old.middle > over.top + over.height:
                kept.append(old)
        joined += sorted(new + kept, key=lambda row: row.top)
        previous = len(new) + len(kept)
    return joined


def _best_shift(old: Sequence[Strip[_Content]], new: Sequence[Strip[_Content]], usual: int) -> int:
    tops = defaultdict(list)
    for row in old:
        tops[row.text].append(row.top)
    shifts = {top - row.top for row in new[:_MAX_SHIFTS] for top in tops[row.text]}
    reach = max(new[-1].top - new[0].top, 0) / 2
    near = sorted((s for s in shifts if abs(s - usual) <= reach), key=lambda s: abs(s - usual))
    best, best_score = usual, 0
    for shift in (usual, *near[:_MAX_SHIFTS]):
        same, different = _agreement(old, new, shift)
        if not different and (shift == usual or same >= 2):
            return shift
        if same - different > max(best_score, shift != usual):
            best, best_score = shift, same - different
    return best


def _agreement(
    old: Sequence[Strip[_Content]], new: Sequence[Strip[_Content]], shift: int
) -> tuple[int, int]:
    """How many rows that then lie in the same place read the same, and how many do not."""
    same = different = index = 0
    for row in new:
        while index < len(old) and old[index].top + old[index].height < row.middle + shift:
            index += 1
        if index < len(old) and old[index].top <= row.middle + shift:
            is_same = old[index].text == row.text
            same, different = same + is_same, different + (not is_same)
    return same, different
