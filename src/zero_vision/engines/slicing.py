"""Cutting a tall picture into strips, for engines that shrink or refuse one."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from PIL.Image import Image

from ..text.lines import Line

_SEARCH_ROWS = 400


def slices(image: Image, tallest: int) -> Iterator[tuple[int, Image]]:
    """Each strip and its top edge. A cut falls on the row that crosses the least ink."""
    top = 0
    while image.height - top > tallest:
        start = top + max(tallest // 2, tallest - _SEARCH_ROWS)
        rows = np.asarray(image.crop((0, start, image.width, top + tallest)).convert("L"), np.int16)
        busyness = np.abs(np.diff(rows, axis=1)).sum(axis=1)
        # Its neighbours count too, or the gap under the dot of an i would do.
        cut = start + int(np.convolve(busyness, [1, 2, 4, 2, 1])[4:-4].argmin()) + 2
        yield top, image.crop((0, top, image.width, cut))
        top = cut
    yield top, image.crop((0, top, image.width, image.height)) if top else image


def within(line: Line, size: tuple[int, int]) -> Line:
    """The line with its box trimmed to the picture, which such engines overshoot a little."""
    left, right = (min(max(x, 0.0), size[0]) for x in (line.left, line.right))
    top, bottom = (min(max(y, 0.0), size[1]) for y in (line.top, line.bottom))
    return replace(line, left=left, top=top, right=right, bottom=bottom)
