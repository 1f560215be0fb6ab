"""Settling a doubtful `o`, `s` or `c` by its height, which is all that tells it from a capital."""

import numpy as np

from ..pixels import Pixels
from .reading import Glyph, Reading
from .strip import SIZES_HIGH, crop_of, strip_of

_SAME_SHAPE = frozenset("cosxzCOSXZ")
_ROWS = 48
_SMALL, _TALL = 0.57, 0.63  # In sizes.


def with_true_cases(pixels: Pixels, reading: Reading) -> Reading:
    return reading.holding(
        [
            _measured(pixels, reading, glyph)
            if glyph.probability < 0.9 and glyph.character in _SAME_SHAPE
            else glyph
            for glyph in reading.glyphs
        ]
    )


def _measured(pixels: Pixels, reading: Reading, glyph: Glyph) -> Glyph:
    size = reading.box.size
    crop, zoom = crop_of(pixels, reading.box.spanning(glyph.x - size, glyph.x + size), _ROWS)
    ink = strip_of(crop)[0, :, round(0.82 * size * zoom) : round(1.18 * size * zoom)].max(axis=1)
    (blank,) = (ink < ink.max() / 2).nonzero()
    gaps = np.diff(blank) - 1
    height = gaps.max(initial=0) * SIZES_HIGH / _ROWS
    if height > _TALL and glyph.character.islower():
        is_zero = glyph.character + glyph.rival == "o0"
        return glyph._replace(character="0" if is_zero else glyph.character.upper())
    return glyph._replace(character=glyph.character.lower()) if 0.4 < height < _SMALL else glyph
