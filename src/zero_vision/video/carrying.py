"""Carrying lines over from one picture to the next, so that only what is new needs reading."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median

import cv2
import numpy as np

from ..engines.ink_cache import is_same_ink
from ..media.frames import Plane
from ..text.lines import Line
from .captions import is_footage, is_steady
from .tiles import TILE, Area, around, edges_of, strongest

_MOST_SEARCHES = 4
_MOST_BANDS = 3
_FAINTEST_EDGE = 14
_LEAST_CONTRAST = 30
_RIM = 3


@dataclass(frozen=True)
class _Known:
    """A line and its ink, with enough on each side to show that nothing was added."""

    line: Line
    area: Area
    ink: Plane
    background: float
    look: Plane  # As it was read, background and all.

    def moved(self, dy: int) -> "_Known":
        rows, columns = self.area
        area = slice(rows.start + dy, rows.stop + dy), columns
        return (
            _Known(self.line.moved(0, dy), area, self.ink, self.background, self.look)
            if dy
            else self
        )

    def shows_in(self, grey: Plane, dy: int) -> bool:
        rows, columns = self.area
        if dy and (min(rows.start, rows.start + dy) <= 0 or rows.stop + max(dy, 0) >= len(grey)):
            return False  # The picture's edge cuts it, or did.
        crop = grey[rows.start + dy : rows.stop + dy, columns]
        return is_same_ink(self.ink, _ink(crop, self.background))

    def stays_over_footage(self, pixels: Plane, grey: Plane) -> bool:
        crop = grey[self.area]
        return is_footage(pixels[self.area]) and is_steady(self.look, crop, self.line.height)

    def likeliest_shift(self, grey: Plane) -> int:
        rows, columns = self.area
        narrow = max(self.ink.shape[1] // 4, 1)
        column, wanted = (
            cv2.resize(ink, (narrow, len(ink)), interpolation=cv2.INTER_AREA)
            for ink in (_ink(grey[:, columns], self.background), self.ink)
        )
        # The squared distance of each row from each wanted row, less what no shift changes.
        column, wanted = column.astype(np.float32), wanted.astype(np.float32)
        distances = np.square(column).sum(axis=1) - 2 * np.einsum("wx,yx->wy", wanted, column)
        places = len(column) - len(wanted) + 1
        totals = sum((own[at : at + places] for at, own in enumerate(distances)), np.zeros(places))
        return int(totals.argmin() - rows.start)


class Carried:
    """Ask for a picture's `bands`, read them, and hand the lines that are new to `joined`."""

    def __init__(self) -> None:
        self._grey: Plane = np.zeros((0, 0), np.uint8)
        self._known: list[_Known] = []
        self._new_rows = np.zeros(0, bool)
        self._scroll = 0

    def bands(self, pixels: Plane) -> list[slice]:
        """The runs of rows that hold something new, with a line or so of context."""
        before, self._grey = self._grey, np.asarray(cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY))
        height, earlier = len(pixels), self._known if before.shape == self._grey.shape else []
        self._known, lost = self._find(earlier, pixels)
        self._new_rows = np.ones(height, bool)
        if not self._known:
            return [slice(0, height)]
        self._new_rows = self._unexplained_rows(before, lost)
        margin = round(2 * median(known.line.height for known in self._known)) + 8
        column = self._new_rows.astype(np.uint8)[:, None]
        wide = cv2.dilate(column, np.ones((2 * margin + 1, 1), np.uint8))
        for known in self._known:  # Half a line would be taken for something hard to read.
            wide[known.area[0]] = wide[known.area[0]].max()
        ends = np.flatnonzero(np.diff(wide.ravel(), prepend=0, append=0)).tolist()
        if len(ends) > 2 * _MOST_BANDS:
            ends = [ends[0], ends[-1]]
        return [slice(top, bottom) for top, bottom in zip(ends[::2], ends[1::2], strict=True)]

    def new_among(self, read: Sequence[Line]) -> list[Line]:
        return [
            line
            for line in read
            if self._new_rows[max(int(line.top), 0) : math.ceil(line.bottom)].any()
            and not any(_covers(known.line, line) for known in self._known)
        ]

    def joined(self, new: Sequence[Line]) -> list[Line]:
        """All of the picture's lines."""
        self._known = [k for k in self._known if not any(_covers(line, k.line) for line in new)]
        self._known += map(self._learn, new)
        return [known.line for known in self._known]

    def _find(self, earlier: list[_Known], pixels: Plane) -> tuple[list[_Known], list[_Known]]:
        """The lines that still show, where they were or scrolled, and those that do not."""
        found: list[_Known] = []
        by_row: dict[int, list[Line]] = defaultdict(list)
        lost, shifts, searches = [], [0], _MOST_SEARCHES
        middle = median(known.line.middle for known in earlier) if earlier else 0
        for known in sorted(earlier, key=lambda known: abs(known.line.middle - middle)):
            shift = None
            if known.ink.max(initial=0) >= _LEAST_CONTRAST:
                shift = next((dy for dy in shifts if known.shows_in(self._grey, dy)), None)
                if shift is None and len(shifts) == 1:
                    if known.stays_over_footage(pixels, self._grey):
                        shift = 0
                    elif searches:
                        searches -= 1
                        shift = self._scroll_of(known)
                        shifts += [shift] if shift else []
            if shift is None:
                lost.append(known)
                continue
            moved = known.moved(shift)
            row = round(moved.line.middle / TILE)
            near = (line for at in (row - 1, row, row + 1) for line in by_row[at])
            if not any(_covers(line, moved.line) for line in near):  # Two equal lines.
                found.append(moved)
                by_row[row].append(moved.line)
        return found, lost

    def _scroll_of(self, known: _Known) -> int | None:
        """A log scrolls as far each time, which spares the search."""
        if not (self._scroll and known.shows_in(self._grey, self._scroll)):
            guess = known.likeliest_shift(self._grey)
            if not known.shows_in(self._grey, guess):
                return None
            self._scroll = guess
        return self._scroll

    def _unexplained_rows(self, before: Plane, lost: list[_Known]) -> np.ndarray:
        """Where there is ink that is in no carried line, and was not there before."""
        change = edges_of(cv2.absdiff(self._grey, before))
        for known in lost:
            change[known.area] = 255
        edges = edges_of(self._grey)
        floor = np.maximum(around(strongest(edges)) // 3, _FAINTEST_EDGE)
        change = np.minimum(change, edges)
        for known in self._known:
            change[_area(known.line, _RIM, change.shape)] = 0
        rows = np.zeros(len(change), bool)
        for index in np.flatnonzero((strongest(change) > floor).any(axis=1)):
            span = slice(index * TILE, (index + 1) * TILE)
            limit = np.repeat(floor[index], TILE)[: change.shape[1]]
            rows[span] = (change[span] > limit).any(axis=1)
        return rows

    def _learn(self, line: Line) -> _Known:
        area = _area(line, 1.5 * line.height, self._grey.shape)
        crop = self._grey[area]
        background = float(np.median(crop[[0, -1]])) if crop.size else 0
        return _Known(
            line, area, _ink(crop, background) if crop.size else crop, background, crop.copy()
        )


def _ink(crop: Plane, background: float) -> Plane:
    return np.asarray(cv2.absdiff(crop, np.array([float(int(background))])))


def _area(line: Line, aside: float, shape: tuple[int, ...]) -> Area:
    return (
        slice(max(int(line.top) - _RIM, 0), min(math.ceil(line.bottom) + _RIM, shape[0])),
        slice(max(int(line.left - aside), 0), min(math.ceil(line.right + aside), shape[1])),
    )


def _covers(line: Line, other: Line) -> bool:
    """Whether `other` lies within `line`, give or take a letter."""
    slack = other.height
    is_within = line.left - slack <= other.left and other.right <= line.right + slack
    return line.top <= other.middle <= line.bottom and is_within
