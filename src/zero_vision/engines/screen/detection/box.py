"""Where a line of text is."""

import math
from typing import NamedTuple

from ....text.sheets import Rect
from .maps import MIDDLE_HEIGHT

# In sizes. A line is read with this much more at each end, where a short word may have been missed.
MARGIN = 1.3
BESIDE = 1.1  # This much of it is clear of the line, and mostly holds icons and frames.
LARGE = 56.0  # In pixels. Text from this size up is also looked for at a coarser scale.


class LineBox(NamedTuple):
    """A band of the picture. It is as tall as the font, whichever letters it holds."""

    left: float
    right: float
    middle: float  # Halfway along.
    size: float
    slope: float = 0.0
    score: float = 1.0
    lean: float = 0.0  # Its slope as it was measured, though that may be noise.
    # The columns between the walls of its cell, if it is in a table. A crop shows no others.
    start: float = 0
    stop: float = math.inf

    @property
    def baseline(self) -> float:
        return self.middle + MIDDLE_HEIGHT * self.size

    @property
    def rect(self) -> Rect:
        half = self.size / 2 + abs(self.slope) * (self.right - self.left) / 2
        return Rect(self.left, self.middle - half, self.right, self.middle + half)

    @property
    def core(self) -> Rect:
        """Of a box that has its margins: where only its own letters can be."""
        margin, half = MARGIN * self.size, 0.4 * self.size
        return Rect(self.left + margin, self.middle - half, self.right - margin, self.middle + half)

    def middle_at(self, x: float) -> float:
        return self.middle + self.slope * (x - (self.left + self.right) / 2)

    def crosses(self, large: "LineBox") -> bool:
        """It is level with the large one's letters. A sure line under them is their label."""
        drop = self.middle - large.middle_at((self.left + self.right) / 2)
        return -0.45 < drop / large.size < (MIDDLE_HEIGHT if self.score > 0.9 else 0.5)

    def spanning(self, left: float, right: float) -> "LineBox":
        return self._replace(left=left, right=right, middle=self.middle_at((left + right) / 2))
