"""The long level lines of a picture, such as those between a table's rows."""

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


def rules_in(pixels: Pixels) -> Iterator[Rect]:
    """The edge of a stripe counts too."""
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
