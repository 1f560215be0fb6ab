"""Laying a column of Chinese or Japanese out as a level line, which is read far better."""

import numpy as np

from ...text.sheets import Rect
from .pixels import Pixels, ink_of, median_colour


def as_a_line(pixels: Pixels, column: Rect) -> Pixels:
    """The column's squares side by side, with a margin around them."""
    part = pixels[column.padded(column.width / 4).slices]
    ink = ink_of(part)
    is_inked = ink > ink.max() / 3
    ys, xs = is_inked.nonzero()
    left, right = np.percentile(xs, [0.2, 99.8])
    pitch, start = _spacing(is_inked.sum(axis=1), right - left + 1, int(ys[0]))
    side = round(pitch)
    background = median_colour(part)
    padded = np.full((len(part) + 2 * side, part.shape[1] + 2 * side, 3), background, np.uint8)
    padded[side:-side, side:-side] = part
    x = round((left + right + side) / 2)
    tops = np.rint(np.arange(start, ys[-1], pitch) + side).astype(int)
    squares = np.hstack([_upright(padded[top : top + side, x : x + side]) for top in tops])
    line = np.full((3 * side, squares.shape[1] + 2 * side, 3), background, np.uint8)
    line[side:-side, side:-side] = squares
    return line


def _spacing(ink: np.ndarray, width: float, first: int) -> tuple[float, float]:
    """The even steps that cut through the least ink."""
    rows = np.arange(len(ink))
    grids = (
        (pitch, start)
        for pitch in np.linspace(0.95 * width, 1.45 * width, 120).tolist()
        for start in np.linspace(first - pitch / 2, first, 8).tolist()
    )
    smooth = np.convolve(ink, np.hanning(3 + 2 * round(width / 8)), "same")
    return min(grids, key=lambda g: np.interp(np.arange(g[1], len(ink), g[0]), rows, smooth).mean())


def _upright(square: Pixels) -> Pixels:
    """In a column, stops sit in the upper right, and brackets and long vowels are turned."""
    ink, side = ink_of(square), len(square)
    ys, xs = (ink > max(ink.max() / 3, 24)).nonzero()
    if not len(ys):
        return square
    if ys.max() < side / 2 < xs.min():
        return np.roll(square, (round(0.6 * side), -round(0.6 * side)), (0, 1))
    is_bracket = np.ptp(xs) > side / 2 and not ys.min() < side / 2 < ys.max() + side / 10
    return np.rot90(square) if is_bracket or np.ptp(xs) < side / 4 < np.ptp(ys) else square
