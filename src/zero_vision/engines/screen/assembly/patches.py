"""The pixels of a pane's cells."""

from collections.abc import Sequence

import cv2
import numpy as np

from ....text.sheets import Rect
from ..networks import Floats
from ..pixels import Pixels, median_along, median_colour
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
    background = median_along(grey[:, 1::2, [0, -1]].reshape(len(grey), -1), 1)
    return np.asarray(np.abs(grey - background[..., None]))


def crossed(pixels: Pixels, pane: Pane, places: Sequence[Place]) -> list[bool]:
    """Whether a line or the edge of a panel runs right through each cell."""
    if not places:
        return []
    patches = patches_of(pixels, pane, places, min(1.4, pane.leading / pane.size))
    is_inked = patches > 0.3 * patches.max(axis=(1, 2), keepdims=True)
    return list(is_inked.any(axis=1).all(axis=1) | is_inked.any(axis=2).all(axis=1))


def are_inked_low(pixels: Pixels, pane: Pane, places: Sequence[Place]) -> list[bool]:
    """Whether each cell is blank down to the baseline, and has ink under it."""
    if not places:
        return []
    rows = patches_of(pixels, pane, places, 1.4)[..., 1:-1].mean(axis=2)
    body, under = np.array_split(rows, [round(1.1 * pane.size)], axis=1)
    return list(under.max(axis=1) > 4 * body[:, rows.shape[1] // 4 :].max(axis=1) + 16)


def are_edges(pixels: Pixels, pane: Pane, cells: Cells, places: Sequence[Place]) -> list[bool]:
    """Whether each underscore is really the top of a bar, or a faint divider in a blank row."""
    if not places:
        return []
    around = [(row, column + step) for row, column in places for step in (-2, -1, 0, 1, 2)]
    patches = patches_of(pixels, pane, around, 1.75)[:, round(1.15 * pane.size) :, 1:-1]
    rows = patches.mean(axis=2).reshape(len(places), 5, -1)
    under = rows[:, 2]
    so_far = np.maximum.accumulate(under, axis=1)
    # A stroke ends, though the next row's letter may be darker.
    is_bar = ~((so_far >= np.minimum(40, so_far[:, -1:])) & (under <= 0.8 * so_far)).any(axis=1)
    # One that rests on an edge has a row of ink where its neighbours have the edge alone.
    strong = 0.4 * under.max(axis=1)[:, None]
    rests = (rows[..., -1] > strong) & ((under[:, None] - rows).max(axis=2) > strong)
    is_in_a_word = [(row, c - 1) in cells or (row, c + 1) in cells for row, c in places]
    is_bar &= [pane.baseline_of(row) + 0.45 * pane.size < len(pixels) for row, _ in places]
    is_bar &= ~(rests.any(axis=1) & is_in_a_word)
    return list(is_bar | (under.max(axis=1) < [48 * (row not in pane.rows) for row, _ in places]))


def is_a_cursors_top(pixels: Pixels, pane: Pane, cells: Cells, place: Place) -> bool:
    """What looks like an underscore in a space has ink right down the next row, past its end."""
    row, column = place
    beside = [cells.get((row, column + step)) for step in (-1, 1)]
    if any(glyph and glyph.character == "_" for glyph in beside) or any(
        (row + 1, column + step) in cells for step in (-1, 0, 1)
    ):
        return False
    top, bottom = pane.baseline_of(row) + 0.45 * pane.size, pane.baseline_of(row + 1)
    band = pixels[Rect(pane.x_of(column - 0.7), top, pane.x_of(column + 2), bottom).slices]
    if not band.size:
        return False
    is_inked = np.abs(band - np.array(median_colour(band))).max(axis=2) > 40
    return bool(is_inked[:, : round(1.4 * pane.pitch)].all(axis=0).any())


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
    contrast = _contrast(pixels, baselines, middles, pane)
    near = slice(max(0, columns.start - first - 2), columns.stop - first + 2)
    text = slice(_ROWS_BEYOND - 1, 1 - _ROWS_BEYOND), near
    is_inked = contrast > max(16, 0.12 * contrast[text].max(initial=0))
    tops, bottoms = baselines - 0.7 * pane.size, baselines + 0.1 * pane.size
    for rect in blocked:
        beside = slice(
            *middles.searchsorted([rect.left - pane.pitch / 2, rect.right + pane.pitch / 2])
        )
        is_inked[(tops < rect.bottom) & (bottoms > rect.top), beside] = False
    count, labels = cv2.connectedComponents(is_inked.view(np.uint8))
    is_joined = np.bincount(labels[text].ravel(), minlength=count) > 0
    ys, xs = (is_inked & is_joined[np.asarray(labels, np.intp)]).nonzero()
    return set(zip((around.start + ys).tolist(), (first + xs).tolist(), strict=True))


def _contrast(pixels: Pixels, baselines: np.ndarray, middles: np.ndarray, pane: Pane) -> Pixels:
    """Between the lightest and the darkest pixel in the middle of each cell."""
    edges = np.rint(middles[:, None] + np.array([-0.35, 0.35]) * pane.pitch).astype(np.intp)
    lefts, rights = edges.clip(0, pixels.shape[1] - 1).T
    below = min(max(0.36, pane.leading / pane.size - 1), 0.45)  # Underscores use the room there.
    bands = np.rint(baselines[:, None] + np.array([-0.76, below]) * pane.size).astype(np.intp)
    across = pixels[:, lefts[0] : rights[-1] + 1]
    lightest, darkest = np.zeros((2, len(bands), *across.shape[1:]), np.uint8)
    for row, (top, bottom) in enumerate(bands.clip(0, len(pixels)).tolist()):
        if top < bottom:
            across[top:bottom].max(axis=0, out=lightest[row])
            across[top:bottom].min(axis=0, out=darkest[row])
    steps = np.arange(max(1, (rights - lefts).max()))[:, None]
    xs = lefts - lefts[0] + np.minimum(steps, np.maximum(rights - lefts - 1, 0))
    spans = lightest.take(xs, axis=1).max(axis=1) - darkest.take(xs, axis=1).min(axis=1)
    return np.asarray(np.maximum(np.maximum(spans[..., 0], spans[..., 1]), spans[..., 2]))
