"""Telling `0` from `O`, in a font that puts a dot or a slash in its zero."""

import numpy as np

from ..pixels import Pixels
from .panes import Cells, Pane, Place
from .patches import patches_of

_HOLLOW, _MARKED = 0.15, 0.4  # The ink in the middle of a ring, as a share of its strongest.
_WITNESSES = 2
# Probabilities. Where the recogniser had not thought of the answer, the line gets a warning.
_SUSPECTED, _UNSUSPECTED = 0.85, 0.65


def with_true_zeros(pixels: Pixels, pane: Pane, cells: Cells) -> Cells:
    """The recogniser sees one line, which may not show how its font draws a zero."""
    places = [place for place, glyph in cells.items() if glyph.character in "0O"]
    if len(places) <= _WITNESSES:
        return cells
    marks = _marks(pixels, pane, places)
    zeros = marks[[cells[place].character == "0" for place in places]]
    if (zeros > _MARKED).sum() < max(_WITNESSES, len(zeros) / 2):
        return cells
    settled = dict(cells)
    for place, mark in zip(places, marks.tolist(), strict=True):
        glyph = cells[place]
        shown = "O" if mark < _HOLLOW else "0" if mark > _MARKED else glyph.character
        if shown != glyph.character:
            probability = _SUSPECTED if glyph.rival == shown else _UNSUSPECTED
            settled[place] = glyph._replace(character=shown, probability=probability)
    return settled


def _marks(pixels: Pixels, pane: Pane, places: list[Place]) -> np.ndarray:
    patches = patches_of(pixels, pane, places, 1.0)
    _, tall, wide = patches.shape
    across = patches.sum(axis=1)
    middles = (across * np.arange(wide)).sum(axis=1) / across.sum(axis=1).clip(1)
    nearness = (1 - np.abs(np.arange(wide) - middles[:, None])).clip(0)
    upright = (patches * nearness[:, None]).sum(axis=2)
    inside = upright[:, round(0.33 * tall) : round(0.6 * tall)]
    return np.asarray(inside.max(axis=1) / patches.max(axis=(1, 2)).clip(1))
