"""Things that move on a screen and bring no text: a webcam inset, a pointer and a caret."""

import math
from collections.abc import Sequence

import cv2
import numpy as np

from ..media.frames import Plane
from ..text.lines import Line
from .tiles import TILE, Area, Mask, Patch, patches_of

_STIR = 3  # The least change of brightness that is movement.
_BUSY = 5.5  # Reached after about 0.7 s of movement, by when it has been read once.
_CALM = 2.5
_FLICKER = 0.005  # A share of a box's pixels.
_STOPPED = 0.35  # Seconds without movement, as when a spinner gives way to what it waited for.


class Insets:
    """Boxes in which the picture keeps moving, and which had no more than a label when read."""

    def __init__(self, grid: tuple[int, ...]) -> None:
        self.boxes: list[Patch] = []
        self.tiles: Mask = np.zeros(grid, bool)
        self._activity = np.zeros(grid, np.float32)
        self._still_for = np.zeros(grid, np.float32)
        self._unseen: Mask = np.zeros(grid, bool)  # No inset until it has been read again.
        self._labels: list[tuple[Area, Patch]] = []

    def update(self, step: Plane | None, seconds: float, lines: Sequence[Line]) -> None:
        """`step` is each tile's largest change since the last look, or None for no change."""
        self._activity *= 0.5**seconds
        self._still_for += seconds
        if step is not None:
            self._activity += step >= _STIR
            self._still_for[step >= _STIR] = 0
        if not self.boxes and self._activity.max() <= _BUSY:
            return
        busy = (self._activity > np.where(self.tiles, _CALM, _BUSY)) & ~self._unseen
        worded = [line for line in lines if len(line.text) > 3]
        self.boxes = [
            patch
            for patch in patches_of(busy, (1, 1))
            if self._is_boxlike(patch)
            and patch.count_lines(worded) < 2
            and patch.of(self._still_for).min() < _STOPPED
        ]
        self.tiles = np.zeros_like(self.tiles)
        for box in self.boxes:
            rows, columns = (slice(max(span.start - 1, 0), span.stop + 1) for span in box.area)
            self.tiles[rows, columns] = True

    def drop_flicker(self, change: Plane, step: Plane) -> None:
        """Clear the `step` of a box in which only stray pixels change, as a GIF's dither does."""
        for box in self.boxes:
            if (change[box.pixels] >= _STIR).mean() < _FLICKER:
                step[box.area] = 0

    def follow_labels(self, read: Plane, now: Plane, lines: Sequence[Line]) -> None:
        """A box is read again when a line that stood still in it goes, as a speaker's name does."""
        for area, box in self._labels:
            if not _keeps_its_ink(read[area], now[area]):
                self._unseen[box.area] = True
        # A box may be lost for a look, when something moves beside it.
        found = [(_label_area(line, box), box) for box in self.boxes for line in lines]
        self._labels = [
            (area, box)
            for area, box in (found if self.boxes else self._labels)
            if area and _keeps_its_ink(read[area], now[area])
        ]

    def mark_read(self) -> None:
        self._unseen &= self.tiles

    @property
    def labels(self) -> list[Area]:
        """In pixels."""
        return [area for area, _ in self._labels] if self.boxes else []

    def may_uncover(self, patch: Patch) -> bool:
        """Whether it touches a box that has paused, and so may hide the rest of it."""
        return any(
            box.of(self._still_for).min() > 0
            and all(
                own.start <= other.stop + 1 and other.start <= own.stop + 1
                for own, other in zip(box.area, patch.area, strict=True)
            )
            for box in self.boxes
        )

    def _is_boxlike(self, patch: Patch) -> bool:
        rows, columns = patch.tiles.shape
        is_compact = min(rows, columns) >= 4 and columns < 3 * rows
        is_small = patch.tiles.size < self.tiles.size / 4
        return bool(is_compact and is_small and patch.tiles.mean() > 0.5)


def _label_area(line: Line, box: Patch) -> Area | None:
    rows, columns = box.pixels
    is_within = columns.start - TILE <= line.left and line.right <= columns.stop + TILE
    is_sure = len(line.text) > 3 and (line.confidence is None or line.confidence >= 0.9)
    if not (is_within and is_sure and box.count_lines([line])):
        return None
    room = line.height / 3
    return (
        slice(max(round(line.top - room), rows.start), min(round(line.bottom + room), rows.stop)),
        slice(
            max(round(line.left - room), columns.start), min(round(line.right + room), columns.stop)
        ),
    )


def _keeps_its_ink(before: Plane, after: Plane) -> bool:
    """Whatever moves behind the letters."""
    darkest, brightest, _, _ = cv2.minMaxLoc(before)
    span = brightest - darkest
    ink = brightest if np.median(before) < darkest + span / 2 else darkest
    change = np.asarray(cv2.absdiff(before, after))[abs(before - np.float32(ink)) <= span / 4]
    return bool((change > 0.4 * span).mean() < 0.1)


class Pointer:
    """A small change that keeps leaving one place as it arrives at another."""

    def __init__(self, grid: tuple[int, ...]) -> None:
        self.tiles: Mask = np.zeros(grid, bool)
        # When it first moved from where it stood on the picture that was read.
        self.set_off = math.inf

    def is_small(self, patch: Patch) -> bool:
        return bool(max(patch.tiles.shape) <= max(4, len(self.tiles) // 14))

    def is_in(self, patch: Patch) -> bool:
        return self.is_small(patch) and bool(patch.of(self.tiles).any())

    def follow(self, left: dict[float, Patch], arrived: Sequence[Patch]) -> None:
        """`left` holds the changes that were just undone, by the time at which each began."""
        arrived = [patch for patch in arrived if self.is_small(patch)]
        left = {since: patch for since, patch in left.items() if self.is_small(patch)}
        if left and arrived:
            nearest = min(arrived, key=lambda new: min(map(new.distance_to, left.values())))
            self.tiles = np.zeros_like(self.tiles)
            self.tiles[nearest.area] = nearest.tiles
            self.set_off = min(self.set_off, *left)


def is_caret(change: Plane) -> bool:
    """Whether all that changed is one solid, upright bar."""
    strong = (change > change.max() // 2).astype(np.uint8)
    _, _, width, height = cv2.boundingRect(strong)
    return bool(height > max(1.5 * width, 9) and strong.sum() > 0.93 * width * height)
