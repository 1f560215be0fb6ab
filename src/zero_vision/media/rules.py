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
    green = np.asarray(cv2.extractChannel(pixels[::_ROWS_APART], 1), np.uint8)
    if min(green.shape) < 2:
        return []
    left, right = green[:, :-1], green[:, 1:]
    sides = cv2.bitwise_or(_long_steps(left, right), _long_steps(right, left))
    lines = cv2.morphologyEx(sides, cv2.MORPH_CLOSE, np.ones((1, 3), np.uint8))
    outlines = cv2.findContours(lines, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]
    bounds = map(cv2.boundingRect, outlines) if len(outlines) < _MOST_UPRIGHTS else ()
    return [
        Rect(x + 1, _ROWS_APART * y, x + width, _ROWS_APART * (y + height))
        for x, y, width, height in bounds
        if width <= _THICKEST
    ]


def _long_steps(lighter: Pixels, darker: Pixels) -> Pixels:
    steps = (cv2.subtract(lighter, darker) > _FAINTEST_UPRIGHT).view(np.uint8)
    steps[1:-1] |= steps[:-2] & steps[2:]  # A level line may cross it just where it is sampled.
    upright = np.ones((_SHORTEST_UPRIGHT, 1), np.uint8)
    return np.asarray(cv2.morphologyEx(steps, cv2.MORPH_OPEN, upright))
