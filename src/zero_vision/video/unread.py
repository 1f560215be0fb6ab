"""Where a picture has strokes that are in no line that was read."""

import math
from collections.abc import Sequence
from statistics import median

import cv2
import numpy as np

from ..media.frames import Plane
from ..text.lines import Line
from .rows import ScreenRow

_FAINTEST_EDGE = 22
_RIM = 3
_RULE_HEIGHTS = 3


def unread_rows(pixels: Plane, band: slice, lines: Sequence[Line]) -> list[ScreenRow]:
    """Rows with no text. Rules, frames and scroll bars do not count."""
    grey = cv2.cvtColor(pixels[band], cv2.COLOR_RGB2GRAY)
    # Only sideways, so that the edge of a bar is no stroke.
    edges = cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((1, 3), np.uint8))
    strokes = (edges > _FAINTEST_EDGE).astype(np.uint8)
    usual = median(line.height for line in lines)
    upright = np.ones((int(_RULE_HEIGHTS * usual) | 1, 1), np.uint8)
    rules = cv2.morphologyEx(strokes, cv2.MORPH_OPEN, upright, borderValue=(0,))
    strokes[cv2.dilate(rules, np.ones((4 * _RIM + 1,) * 2, np.uint8)) > 0] = 0
    for line in lines:
        top, bottom = int(line.top) - _RIM, math.ceil(line.bottom) + _RIM
        rows = slice(max(top - band.start, 0), max(bottom - band.start, 0))
        strokes[rows, max(int(line.left) - _RIM, 0) : math.ceil(line.right) + _RIM] = 0
    ends = np.flatnonzero(np.diff(strokes.max(axis=1), prepend=0, append=0)) + band.start
    return [
        ScreenRow("", (top + bottom) / 2, usual, bottom - top)
        for top, bottom in ends.reshape(-1, 2).tolist()
    ]
