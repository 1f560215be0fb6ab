"""Boxes that are drawn over something: they have free corners, and nothing crosses their sides."""

from collections.abc import Iterator, Sequence
from itertools import compress, islice

import numpy as np
from numpy.typing import NDArray

from ..text.sheets import Rect
from .pixmap import Pixels

Flags = NDArray[np.bool_]

_FAINT, _MARK = 2, 3  # Steps in lightness: a shadow's edge, and a rule.
_NARROWEST = 60  # Pixels.
_CORNER = 26  # The widest radius.
_BREAK = 8  # The longest gap in a side, where what is behind it has its colour.
_RUN = 24  # No letter has a level stroke so long.
_MOST_TRIES = 3  # A menu may have a gutter for icons, and a dialog has fields.


def boxes_in(green: Pixels, uprights: Sequence[Rect]) -> list[Rect]:
    """Each is found from a side at which some mark stops."""
    boxes: list[Rect] = []
    for side in uprights:
        if not any(_is_side(side, box) for box in boxes):
            for way in _ways_in(green, side):
                boxes += islice(_boxes_from(green, side, way), 1)
    return boxes


def rules_under(green: Pixels, box: Rect) -> list[int]:
    """The rows of the level lines that stop at one side and go on from the other."""
    left, top, right, bottom = map(int, box)
    rows = green[top + _BREAK : bottom - _BREAK]
    before, after = _ruled(rows, left - _RUN, left - 1), _ruled(rows, right + 1, right + _RUN)
    return [top + _BREAK + row for row in _firsts(before & after)]


def steps_down(plane: Pixels) -> NDArray[np.int16]:
    """In lightness, from each row to the next."""
    return np.abs(np.subtract(plane[1:], plane[:-1], dtype=np.int16))


def _ruled(rows: Pixels, start: int, stop: int) -> Flags:
    """Under which rows a line runs from one column to the other."""
    steps = steps_down(rows[:, max(start, 0) : max(stop, 0)])
    return steps.min(axis=1) > _MARK if steps.shape[1] >= 4 else np.zeros(len(steps), np.bool_)


def _firsts(rows: Flags) -> list[int]:
    """One row for each line, which has two edges."""
    edges = np.flatnonzero(rows)
    return list(edges[np.diff(edges, prepend=-_BREAK) >= _BREAK].tolist())


def _is_side(side: Rect, box: Rect) -> bool:
    is_in_line = min(abs(side.left - box.left), abs(side.right - box.right)) <= _BREAK
    return is_in_line and box.top < side.centre[1] < box.bottom


def _ways_in(green: Pixels, side: Rect) -> list[int]:
    """1 if marks run up to it from the left and stop, and -1 if some do from the right."""
    left, top, right, bottom = map(int, side)
    if left < _BREAK or right > green.shape[1] - _BREAK:
        return []
    strips = green[top + _BREAK : bottom - _BREAK, left - 2 : right + 2 : right - left + 3]
    steps = steps_down(strips)
    stop = ((steps > _MARK) & (4 * steps[:, ::-1] < steps)).sum(axis=0) > 2
    is_clear = 5 * (steps[:, ::-1] > 4 * _MARK).sum(axis=0) < len(steps)  # Unlike a letter's stem.
    return list(compress((1, -1), stop & is_clear))


def _boxes_from(green: Pixels, side: Rect, way: int) -> Iterator[Rect]:
    x = int(side.left if way > 0 else side.right)
    for other in _opposite_sides(green, side, x, way):
        left, right = sorted((x, other))
        if not (span := _span_of(green, (left, right), int(side.centre[1]))):
            continue
        top, bottom = (_lid(green, left, right, end) for end in span)
        if top and bottom and bottom - top > 3 * _BREAK:
            is_free = any(_has_free_corners(green, left, right, y) for y in (top, bottom))
            if is_free and _is_opaque(green[top + _BREAK : bottom - _BREAK], left, right):
                yield Rect(left, top, right, bottom)


def _opposite_sides(green: Pixels, side: Rect, x: int, way: int) -> list[int]:
    """The far edges of the nearest lines that run beside it."""
    rows = slice(int(side.top), int(side.bottom), int(side.height) // 16 + 1)
    strengths = _held_by(steps_down(green[rows, x::way].T[_NARROWEST:]), 0.75)
    return [
        x + way * (_NARROWEST + at) + (way > 0) for at in islice(_edges(strengths), _MOST_TRIES)
    ]


def _held_by(steps: NDArray[np.int16], share: float) -> NDArray[np.int16]:
    """For each row, the step that this share of its places reach."""
    return np.sort(steps, axis=1)[:, int((1 - share) * steps.shape[1])]


def _edges(strengths: NDArray[np.int16]) -> Iterator[int]:
    """A line has two edges, and a shadow many weak ones. Gives the last strong one of each."""
    end = -1
    for at in np.flatnonzero(strengths > _FAINT).tolist():
        if at > end and strengths[at] == strengths[at : at + 5].max():
            is_strong = 3 * strengths[at : at + 5] > max(strengths[at], 3 * _FAINT)
            yield at + int(np.flatnonzero(is_strong)[-1])
            end = at + _BREAK


def _span_of(green: Pixels, sides: tuple[int, int], middle: int) -> tuple[int, int] | None:
    """The rows around `middle` in which both of these upright lines are drawn."""
    left, right = (
        steps_down(green[:, max(x - 3, 0) : x + 3].T).max(axis=0) > _FAINT for x in sides
    )
    rows = np.flatnonzero(left & right)
    runs = np.split(rows, np.flatnonzero(np.diff(rows) > _BREAK) + 1)
    # The stems of letters that stand one under another leave more gaps.
    own = (r for r in runs if len(r) and r[0] <= middle <= r[-1] and len(r) > 0.93 * np.ptp(r))
    return next(((int(run[0]), int(run[-1])) for run in own), None)


def _lid(green: Pixels, left: int, right: int, end: int) -> int | None:
    """The row of the level line that joins two sides, which stop at about `end`."""
    start, inset = max(end - _CORNER, 0), min(_CORNER, (right - left) // 4)
    steps = steps_down(green[start : end + _CORNER, left + inset : right - inset : 3])
    rows = [start + y + 1 for y in _edges(_held_by(steps, 0.85))]
    rows = [y for y in rows if _turns_the_corners(green, left, right, y, abs(y - end))]
    rows.sort(key=lambda y: abs(y - end))
    free = (y for y in rows if _has_free_corners(green, left, right, y))
    return next(free, rows[0] if rows else None)


def _turns_the_corners(green: Pixels, left: int, right: int, y: int, short: int) -> bool:
    """It stops short of the sides by no more than they stop `short` of it."""
    rows, radius = green[max(y - 4, 0) : y + 4], 2 * short + 2
    ends = (
        rows[:, left + radius : left + _CORNER],
        rows[:, max(right - _CORNER, 0) : max(right - radius, 0)],
    )
    return all((steps_down(end).max(axis=0) > 1).all() for end in ends)


def _has_free_corners(green: Pixels, left: int, right: int, y: int) -> bool:
    """In a table or between panes, the level line would run on."""
    rows = green[max(y - 5, 0) : y + 4]
    before, after = _ruled(rows, left - _RUN, left - 4), _ruled(rows, right + 4, right + _RUN)
    return not (before.any() or after.any())


def _is_opaque(rows: Pixels, left: int, right: int) -> bool:
    """A table's rules and stripes run through the lines between its columns."""
    outer = _ruled(rows, left - _RUN, left - 4), _ruled(rows, right + 4, right + _RUN)
    inner = _ruled(rows, left + 4, left + _RUN), _ruled(rows, right - _RUN, right - 4)
    return all(
        2 * len(_firsts(a & b)) <= len(_firsts(a)) for a, b in zip(outer, inner, strict=True)
    )
