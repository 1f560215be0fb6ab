"""Keeping each character once, where the crops of two lines, or a line and a control, overlap."""

from collections.abc import Sequence

import numpy as np

from ..detection.box import LARGE, MARGIN, LineBox
from ..detection.sizes import UNLIKE
from ..networks import Floats
from .controls import Control
from .reading import Glyph, Reading
from .scales import at_one_scale

_NO_CORES = np.empty((0, 4), np.float32)


def sifted(readings: list[Reading], controls: Sequence[Control]) -> tuple[list[Reading], int]:
    """Also counts the lines that were surely text, and in which nothing was read."""
    readings = at_one_scale([_trimmed(r, _NO_CORES) if r.box.size > LARGE else r for r in readings])
    cores = np.array(
        [r.box.core.within(r.extent) for r in readings if r.glyphs] + [c.rect for c in controls]
    ).reshape(-1, 4)
    kept, illegible = [], 0
    for reading in readings:
        box, own = reading.box, _trimmed(reading, cores)
        if box.score * reading.confidence < 0.4 and box.score < 0.75 and len(own.glyphs) < 4:
            continue  # Neither network takes it for text.
        if own.glyphs:
            kept.append(own)
        elif box.score > 0.85 and box.core.width > 4 * box.size:
            illegible += 1
    return kept, illegible


def _trimmed(reading: Reading, cores: Floats) -> Reading:
    box, glyphs = reading.box, reading.glyphs
    start, stop = 0, len(glyphs)
    while start < stop and _is_anothers(glyphs[start], box, cores):
        start += 1
    while start < stop and _is_anothers(glyphs[stop - 1], box, cores):
        stop -= 1
    return reading if stop - start == len(glyphs) else reading.holding(glyphs[start:stop])


def _is_anothers(glyph: Glyph, box: LineBox, cores: Floats) -> bool:
    """It lies in the margin of its crop, and is doubtful or within some other thing."""
    beyond = MARGIN - min(glyph.x - box.left, box.right - glyph.x) / box.size
    if beyond < 0:
        return False
    if beyond < 0.4 and glyph.probability > 0.9:  # Where larger type ends is known less well.
        cores = cores[cores[:, 3] - cores[:, 1] < UNLIKE * box.core.height]
    x, y, reach = glyph.x, box.middle_at(glyph.x), 0.3 * box.size
    is_within = ((cores[:, :2] < (x, y + reach)) & (cores[:, 2:] > (x, y - reach))).all(axis=1)
    return glyph.probability < min(0.5 + beyond / 2, 0.85) or beyond > 1.05 or bool(is_within.any())
