"""Things that move on a screen and bring no text: a webcam inset, a pointer and a caret."""

import math
from collections.abc import Sequence

import cv2
import numpy as np

from ..media.frames import Plane
from ..text.lines import Line
from .tiles import Mask, Patch, patches_of

_STIR = 3  # The least change of brightness that is movement.
_BUSY = 5.5  # Reached after about 0.7 s of movement, by when it has been read once.
_CALM = 2.5


class Insets:
    """Boxes in which the picture keeps moving, and which had no text when they were read."""

    def __init__(self, grid: tuple[int, ...]) -> None:
        self.boxes: list[Patch] = []
        self.tiles: Mask = np.zeros(grid, bool)
        self._activity = np.zeros(grid, np.float32)

    def update(self, step: Plane | None, seconds: float, lines: Sequence[Line]) -> None:
        """`step` is each tile's largest change since the last look, or None for no change."""
        self._activity *= 0.5**seconds
        if step is not None:
            self._activity += step >= _STIR
        if not self.boxes and self._activity.max() <= _BUSY:
            return
        busy = self._activity > np.where(self.tiles, _CALM, _BUSY)
        worded = [line for line in lines if len(line.text) > 3]
        self.boxes = [
            patch
            for patch in patches_of(busy, (1, 1))
            if self._is_boxlike(patch) and patch.count_lines(worded) < 2
        ]
        self.tiles = np.zeros_like(self.tiles)
        for box in self.boxes:
            rows, columns = (slice(max(span.start - 1, 0), span.stop + 1) for span in box.area)
            self.tiles[rows, columns] = True

    def _is_boxlike(self, patch: Patch) -> bool:
        rows, columns = patch.tiles.shape
        is_compact = min(rows, columns) >= 4 and columns < 3 * rows
        is_small = patch.tiles.size < self.tiles.size / 4
        return bool(is_compact and is_small and patch.tiles.mean() > 0.5)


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
