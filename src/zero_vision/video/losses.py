"""What a screen has lost since the last one."""

from collections import Counter
from collections.abc import Sequence

import cv2
import numpy as np

from ..media.frames import Plane
from .rows import ScreenRow, extends, is_leaving, is_misread, places_of
from .tiles import edges_of, strongest

_EDGE = 24
_BLANK_SHARE = 0.7  # Of the height. The rest may hold a browser's bars, or a task bar.
_POINTER_TILES = 3


def is_blank(pixels: Plane, screen: Sequence[ScreenRow]) -> bool:
    """Whether one band across most of it shows nothing, or no more than a pointer."""
    busy = strongest(edges_of(cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY))) > _EDGE
    busy &= busy.mean(axis=0) < 0.9  # A window's side, or a scroll bar.
    is_used = busy.sum(axis=1) > _POINTER_TILES
    for row in (row for row in screen if row.key and not (row.is_doubtful and len(row.key) < 3)):
        is_used[min(max(int(row.y * len(busy) / len(pixels)), 0), len(busy) - 1)] = True
    longest = np.diff(np.flatnonzero(np.r_[True, is_used, True])).max() - 1
    return bool(longest >= _BLANK_SHARE * len(busy))


def vanished(
    before: Sequence[ScreenRow], after: Sequence[ScreenRow], shift: float
) -> list[ScreenRow]:
    """The rows that the new screen lacks, but for those that were typed on or scrolled off."""
    was, now = places_of(before), places_of(after)
    fresh = [row for row in after if row.key and not was[row.key]]
    spare = Counter(row.key for row in before) - Counter(row.key for row in after)
    lost = []
    for old in before:
        stays = old.is_among(now) or any(old.is_near(y + shift) for y in now[old.key])
        if stays or not spare[old.key] or old.is_cut or (old.is_garbled and len(old.key) < 3):
            continue
        heirs = (row for row in fresh if row.is_near(old.y - shift, 0.6))
        if not any(
            extends(row, old) or _is_reread(row, old, shift, is_leaving(row, after, was, shift))
            for row in heirs
        ):
            spare[old.key] -= 1
            lost.append(old)
    if not (shift and lost):
        return lost
    moved = [row.y for row in before if not row.is_among(now) and now[row.key]]
    # A list that closes up over a deleted row gains nothing at its far end, as a scroll would.
    stayed = [row.y for row in before if row.is_among(now)]
    has_gained = any(
        (row.y + shift - (max if shift > 0 else min)(moved, default=0)) * shift > 0 for row in fresh
    )
    is_under_a_list = (
        shift > 0 and sum(0 < lost[0].y - y < 3.2 * shift / len(lost) for y in stayed) > 2
    )
    if shift > 0 and (not has_gained or is_under_a_list):
        return lost
    return [old for old in lost if min(moved, default=0) < old.y < max(moved, default=0)]


def _is_reread(row: ScreenRow, old: ScreenRow, shift: float, is_at_edge: bool) -> bool:
    if shift:
        return is_misread(row, old, is_at_edge)
    return row.key.replace(" ", "") == old.key.replace(" ", "")
