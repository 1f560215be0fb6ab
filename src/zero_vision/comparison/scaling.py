"""Telling a picture that was scaled from one that shows more or less."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from statistics import median

import cv2
import numpy as np

from ..scene.pixels import Pixels
from ..text.lines import Line


def scale_between(
    before: Pixels, after: Pixels, lines: tuple[Sequence[Line], Sequence[Line]]
) -> float:
    """How many times larger the later picture draws the same things."""
    down, across = (b / a for a, b in zip(before.shape[:2], after.shape[:2], strict=True))
    if abs(across - 1) < 0.04:
        return 1.0
    counts = Counter(line.text for side in lines for line in side)
    widths = {line.text: line.width for line in lines[0] if counts[line.text] == 2}
    zooms = [n.width / widths[n.text] for n in lines[1] if len(n.text) > 3 and widths.get(n.text)]
    if zooms:
        return across if abs(median(zooms) - across) < abs(median(zooms) - 1) else 1.0
    if abs(down / across - 1) > 0.02:
        return 1.0
    height, width = map(min, before.shape[:2], after.shape[:2])
    stretched, cropped = (
        cv2.absdiff(_thumbnail(old), _thumbnail(new)).sum()
        for old, new in ((before, after), (before[:height, :width], after[:height, :width]))
    )
    return across if stretched < cropped else 1.0


def _thumbnail(pixels: Pixels) -> Pixels:
    return np.asarray(cv2.resize(pixels, (64, 64), interpolation=cv2.INTER_AREA))


def scaled_picture(
    pixels: Pixels, lines: Sequence[Line], scale: float
) -> tuple[Pixels, list[Line]]:
    size = max(round(pixels.shape[1] * scale), 1), max(round(len(pixels) * scale), 1)
    method = cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC
    return np.asarray(cv2.resize(pixels, size, interpolation=method)), [
        replace(
            n,
            left=n.left * scale,
            top=n.top * scale,
            right=n.right * scale,
            bottom=n.bottom * scale,
            centres=(),
        )
        for n in lines
    ]
