"""The pixels of a pane's cells."""

from collections.abc import Sequence

import cv2
import numpy as np
from numpy.typing import NDArray

from ..networks import Floats
from ..pixels import Pixels, Rect
from .panes import Cells, Pane, Place

_MIDDLE = 0.31  # In sizes above the baseline: where a box-drawing rule runs.
_COLUMNS_BEYOND = 80
_ROWS_BEYOND = 3


def patches_of(pixels: Pixels, pane: Pane, places: Sequence[Place], height: float) -> Floats:
    """Each cell's distance from its background, `height` sizes tall."""
    rows, columns = np.array(places).T
    middles = {row: pane.baseline_of(row) - _MIDDLE * pane.size for row in set(rows.tolist())}
    tall, wide = round(height * pane.size), max(3, round(pane.pitch))
    tops = np.rint([middles[row] - tall / 2 for row in rows.tolist()]).astype(np.intp)
    lefts = np.rint(pane.origin + columns * pane.pitch - wide / 2).astype(np.intp)
    ys = (tops[:, None] + np.arange(tall)).clip(0, len(pixels) - 1)
    xs = (lefts[:, None] + np.arange(wide)).clip(0, pixels.shape[1] - 1)
    colours = pixels.reshape(-1, 3).take(ys[:, :, None] * pixels.shape[1] + xs[:, None], axis=0)
    grey = cv2.cvtColor(colours.reshape(len(places), -1, 3), cv2.COLOR_RGB2GRAY)
    grey = grey.reshape(-1, tall, wide).astype(np.float32)
    background = np.median(grey[:, 1::2, [0, -1]].reshape(len(grey), -1), axis=1)
    return np.asarray(np.abs(grey - background[:, None, None]))


def crossed(pixels: Pixels, pane: Pane, places: Sequence[Place]) -> list[bool]:
    """Whether a line or the edge of a panel runs right through each cell."""
    if not places:
        return []
    patches = patches_of(pixels, pane, places, min(1.4, pane.leading / pane.size))
    is_inked = patches > 0.3 * patches.max(axis=(1, 2), keepdims=True)
    return list(is_inked.any(axis=1).all(axis=1) | is_inked.any(axis=2).all(axis=1))


def is_a_cursors_top(pixels: Pixels, pane: Pane, cells: Cells, place: Place) -> bool:
    """What looks like an underscore in a space has ink under it, where no character is."""
    row, column = place
    beside = [cells.get((row, column + step)) for step in (-1, 1)]
    if any(glyph and glyph.character == "_" for glyph in beside) or any(
        (row + 1, column + step) in cells for step in (-1, 0, 1)
    ):
        return False
    y = pane.baseline_of(row + 1) - _MIDDLE * pane.size
    under = pixels[Rect(pane.x_of(column - 1), y, pane.x_of(column + 1), y + 2).area]
    return bool(under.size and np.ptp(under, axis=(0, 1)).max() > 60)


def inked_cells(
    pixels: Pixels, pane: Pane, rows: range, columns: range, blocked: Sequence[Rect]
) -> set[Place]:
    """The cells with ink among these rows and columns, or joined to them by other such cells."""
    first = max(columns.start - _COLUMNS_BEYOND, int(-pane.origin // pane.pitch) + 1)
    last = min(
        columns.stop + _COLUMNS_BEYOND, int((pixels.shape[1] - pane.origin) // pane.pitch) + 1
    )
    middles = pane.origin + np.arange(first, last) * pane.pitch
    around = range(rows.start - _ROWS_BEYOND, rows.stop + _ROWS_BEYOND)
    baselines = np.array([pane.baseline_of(row) for row in around])
    contrast = np.array([_contrast(pixels, y, middles, pane) for y in baselines.tolist()])
    near = slice(max(0, columns.start - first - 2), columns.stop - first + 2)
    text = slice(_ROWS_BEYOND - 1, 1 - _ROWS_BEYOND), near
    is_inked = contrast > max(16, 0.12 * contrast[text].max(initial=0))
    tops, bottoms = baselines - 0.7 * pane.size, baselines + 0.1 * pane.size
    for rect in blocked:
        beside = slice(
            *middles.searchsorted([rect.left - pane.pitch / 2, rect.right + pane.pitch / 2])
        )
        is_inked[(tops < rect.bottom) & (bottoms > rect.top), beside] = False
    _, labels = cv2.connectedComponents(is_inked.view(np.uint8))
    is_inked &= np.isin(labels, labels[text])
    return {(around[row], first + column) for row, column in np.argwhere(is_inked).tolist()}


def _contrast(pixels: Pixels, baseline: float, middles: NDArray[np.float64], pane: Pane) -> Pixels:
    """Between the lightest and the darkest pixel in the middle of each cell of a row."""
    edges = np.rint(middles[:, None] + np.array([-0.35, 0.35]) * pane.pitch).astype(np.intp).ravel()
    left = max(0, int(edges[0]))
    top, bottom = (max(0, round(baseline + share * pane.size)) for share in (-0.76, 0.3))
    band = pixels[top:bottom, left : edges[-1] + 1]
    if not band.size:
        return np.zeros(len(middles), np.uint8)
    edges = (edges - left).clip(0, band.shape[1] - 1)
    lightest = np.maximum.reduceat(band.max(axis=0), edges)[::2]
    return np.asarray((lightest - np.minimum.reduceat(band.min(axis=0), edges)[::2]).max(axis=1))
