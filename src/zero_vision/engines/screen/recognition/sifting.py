"""Keeping each character once, where the crops of two lines, or a line and a control, overlap."""

from collections.abc import Sequence

import numpy as np

from ..detection.box import MARGIN, LineBox
from ..detection.detector import LARGE
from ..networks import Floats
from .controls import Control
from .reading import Glyph, Reading


def sifted(readings: list[Reading], controls: Sequence[Control]) -> tuple[list[Reading], int]:
    """Also counts the lines that were surely text, and in which nothing was read."""
    readings = _at_one_scale(readings)
    cores = np.array(
        [r.box.core for r in readings if r.glyphs] + [c.rect for c in controls]
    ).reshape(-1, 4)
    kept, illegible = [], 0
    for reading in readings:
        box, glyphs = reading.box, reading.glyphs
        start, stop = 0, len(glyphs)
        while start < stop and _is_anothers(glyphs[start], box, cores):
            start += 1
        while start < stop and _is_anothers(glyphs[stop - 1], box, cores):
            stop -= 1
        if box.score * reading.confidence < 0.4 and box.score < 0.75 and stop - start < 4:
            continue  # Neither network takes it for text.
        if start < stop:
            kept.append(
                reading if stop - start == len(glyphs) else reading.holding(glyphs[start:stop])
            )
        elif box.score > 0.85 and box.core.width > 4 * box.size:
            illegible += 1
    return kept, illegible


def _is_anothers(glyph: Glyph, box: LineBox, cores: Floats) -> bool:
    """It lies in the margin of its crop, and is doubtful or within some other thing."""
    beyond = MARGIN - min(glyph.x - box.left, box.right - glyph.x) / box.size
    if beyond < 0:
        return False
    point = glyph.x, box.middle_at(glyph.x)
    is_within = ((cores[:, :2] < point) & (cores[:, 2:] > point)).all(axis=1)
    return glyph.probability < min(0.5 + beyond / 2, 0.85) or beyond > 1.05 or bool(is_within.any())


def _at_one_scale(readings: list[Reading]) -> list[Reading]:
    """Large letters are also found at a finer scale, whole or as their strokes."""
    dropped = set()
    for large in sorted((r for r in readings if r.box.size > LARGE), key=_worth, reverse=True):
        if id(large) not in dropped:
            rect = large.box.core.padded(0.2 * large.box.size)
            within = [
                other
                for other in readings
                if other is not large
                and rect.holds((other.box.left + other.box.right) / 2, other.box.middle)
            ]
            is_better = _worth(large) >= 0.8 * sum(
                _worth(other) for other in within if other.box.size < 0.6 * large.box.size
            )
            dropped |= {id(reading) for reading in (within if is_better else [large])}
    return [reading for reading in readings if id(reading) not in dropped]


def _worth(reading: Reading) -> float:
    return sum(
        glyph.probability**2
        for glyph in reading.glyphs
        if glyph.character.isalnum() or glyph.character > "\ue003"
    )
