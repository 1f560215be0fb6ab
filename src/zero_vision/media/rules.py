"""The long straight lines of a picture, such as those between a table's rows and columns."""

from collections.abc import Iterator

import cv2
import numpy as np

from ..text.sheets import Rect
from .pixmap import Pixels

_STEP = 6  # Columns between samples.
_SHORTEST = 7  # Samples in a row. Letters never line up for so long.
_SHORTEST_RULE = 150  # Pixels.
_FAINTEST = 4  # Levels.
_MOST_PIECES = 3000

_ROWS_APART = 3  # Between samples. Two lines of text have more than one between them.
_SHORTEST_UPRIGHT = 15  # Samples.
_FAINTEST_UPRIGHT = 8
_THICKEST = 5  # Pixels.
_MOST_UPRIGHTS = 400


def rules_in(pixels: Pixels) -> Iterator[Rect]:
    """The level ones. The edge of a stripe counts too."""
    green = np.ascontiguousarray(pixels[:, _STEP // 2 :: _STEP, 1])
    if min(green.shape) < 2:
        return
    steps = cv2.threshold(cv2.absdiff(green[1:], green[:-1]), _FAINTEST, 1, cv2.THRESH_BINARY)[1]
    lengths = cv2.reduce(steps, 1, cv2.REDUCE_SUM, dtype=cv2.CV_32S)[:, 0] * _STEP
    (rows,) = (lengths >= _SHORTEST_RULE).nonzero()
    if not len(rows):
        return
    steps = cv2.morphologyEx(steps[rows], cv2.MORPH_OPEN, np.ones((1, _SHORTEST), np.uint8))
    # An upright line may cross it just where it is sampled.
    steps = cv2.morphologyEx(steps, cv2.MORPH_CLOSE, np.ones((1, 2), np.uint8))
    at, ends = np.diff(np.pad(steps, ((0, 0), (1, 1)))).nonzero()
    if len(ends) < 2 * _MOST_PIECES:
        pieces = zip(
            (rows[at[::2]] + 1).tolist(), (ends * _STEP).reshape(-1, 2).tolist(), strict=True
        )
        yield from (Rect(a, y, b, y) for y, (a, b) in pieces if b - a >= _SHORTEST_RULE)


def uprights_in(pixels: Pixels) -> list[Rect]:
    """Each is as wide as its line, or has no width if it is the edge of a filled area."""
    grey = np.asarray(cv2.cvtColor(pixels[::_ROWS_APART], cv2.COLOR_RGB2GRAY), np.uint8)
    if min(grey.shape) <= _SHORTEST_UPRIGHT:
        return []
    left, right = grey[:, :-1], grey[:, 1:]
    sides = _tops_of_steps(left, right) | _tops_of_steps(right, left)
    sides[:, 1:-1] |= sides[:, :-2] & sides[:, 2:]  # The two of a thick line.
    outlines = cv2.findContours(sides, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]
    bounds = map(cv2.boundingRect, outlines) if len(outlines) < _MOST_UPRIGHTS else ()
    return [
        Rect(x + 1, _ROWS_APART * y, x + width, _ROWS_APART * (y + height + _SHORTEST_UPRIGHT - 1))
        for x, y, width, height in bounds
        if width <= _THICKEST
    ]


def _tops_of_steps(lighter: Pixels, darker: Pixels) -> Pixels:
    """The samples from which a step in lightness runs down far enough."""
    steps = (cv2.subtract(lighter, darker) > _FAINTEST_UPRIGHT).view(np.uint8)
    steps[1:-1] |= steps[:-2] & steps[2:]  # A level line may cross it just where it is sampled.
    for length in (1, 2, 4, _SHORTEST_UPRIGHT - 8):
        steps = steps[:-length] & steps[length:]
    return steps
