"""Moving a line's box, which the networks only estimate, to the edges of its ink."""

from dataclasses import replace

import numpy as np

from ....text.lines import Line
from ....text.sheets import Rect
from ..pixels import Pixels, ink_of


def fitted_to_ink(pixels: Pixels, line: Line) -> Line:
    """An edge stays where it is if a frame or a neighbour is in the way."""
    left, top, right, bottom = map(round, (line.left, line.top, line.right, line.bottom))
    if not line.pitch and not line.tilt and any(map(str.isalnum, line.text)):
        reach = round(0.2 * line.height) + 1
        around = Rect(left, top, right, bottom).padded(reach)
        ink = ink_of(pixels[around.slices])
        is_inked = ink > ink.max(initial=0) // 4
        x, y = int(around.left), int(around.top)
        left, right = _span(is_inked[top - y : bottom - y].any(axis=0), x, (left, right), reach + 1)
        top, bottom = _span(is_inked[:, left - x : right - x].any(axis=1), y, (top, bottom), reach)
    return replace(line, left=left, top=top, right=right, bottom=bottom)


def _span(is_inked: np.ndarray, origin: int, guess: tuple[int, int], reach: int) -> tuple[int, int]:
    (places,) = is_inked.nonzero()
    if not len(places):
        return guess
    start, stop = origin + int(places[0]), origin + int(places[-1]) + 1
    return (
        guess[0] if is_inked[0] or start > guess[0] + reach else start,
        guess[1] if is_inked[-1] or stop < guess[1] - reach else stop,
    )
