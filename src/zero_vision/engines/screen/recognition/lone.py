"""Characters that stand alone between the walls of a table.

The detector takes a lone `-`, `C` or `O` for an icon, and cannot tell the size of an `x`. The rest
of the row shows that it is text, and how large.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from ....text.sheets import Rect
from ..detection.box import MARGIN, LineBox
from ..pixels import Pixels
from .controls import Control
from .reading import Reading
from .recogniser import Recogniser
from .walls import is_typed

_FEWEST_WALLS = 2
_WIDEST = 0.75  # In sizes. An icon is wider.
_WIDEST_CELL = 15
_FAINTEST = 40  # Levels of green.
_RINGS = "Oo0"
_SURE, _UNSURE = 0.8, 0.4


def with_lone_characters(
    recogniser: Recogniser, readings: list[Reading], walls: list[Rect], controls: Sequence[Control]
) -> list[Reading]:
    boxes = [box for row in _rows(readings) for box in _lone_marks(recogniser.pixels, row, walls)]
    taken = [r.extent for r in readings if len(r.glyphs) > 1] + [c.rect for c in controls]
    found = [
        reading
        for reading in recogniser.read([b for b in boxes if not any(map(b.core.meets, taken))])
        if len(reading.glyphs) == 1 and reading.confidence > _SURE
        if reading.letters in "-–—" or reading.letters.isalnum()
    ]
    lone = [reading for reading in readings if len(reading.glyphs) == 1]
    # A ring may as well be an icon, so it is no surer than the detector was of it.
    rings = [r for r in found if r.letters in _RINGS and not _meets_any(r, lone)]
    found = [r for r in found if r.letters not in _RINGS]
    kept = [r for r in readings if len(r.glyphs) > 1 or not _meets_any(r, found)]
    return kept + found + [replace(ring, completeness=_UNSURE) for ring in rings]


def _meets_any(reading: Reading, others: list[Reading]) -> bool:
    return any(reading.extent.meets(other.extent) for other in others)


def _rows(readings: list[Reading]) -> Iterator[list[Reading]]:
    rows: list[list[Reading]] = []
    for reading in sorted(readings, key=lambda reading: reading.box.baseline):
        if rows and reading.box.baseline - rows[-1][0].box.baseline < reading.box.size / 3:
            rows[-1].append(reading)
        else:
            rows.append([reading])
    return (row for row in rows if len(row) > 1)


def _lone_marks(pixels: Pixels, row: list[Reading], walls: list[Rect]) -> Iterator[LineBox]:
    model = max(row, key=lambda reading: (reading.alphanumerics, reading.confidence))
    size, middle = model.box.size, model.box.middle
    own = sorted(wall for wall in walls if wall.top < middle < wall.bottom)
    if len(own) < _FEWEST_WALLS or model.box.slope or is_typed(model):
        return
    band = pixels[max(0, int(middle - 0.45 * size)) : int(middle + 0.45 * size) + 1]
    (inked,) = (np.ptp(band, axis=0)[:, 1] > _FAINTEST).nonzero()
    starts, stops = (
        [0, *(wall.right for wall in own)],
        [*(wall.left for wall in own), band.shape[1]],
    )
    firsts, lasts = inked.searchsorted([starts, stops]).tolist()
    for start, stop, first, last in zip(starts, stops, firsts, lasts, strict=True):
        if first < last and stop - start < _WIDEST_CELL * size:
            left, right = int(inked[first]), int(inked[last - 1]) + 1
            if right - left < _WIDEST * size:
                margin = MARGIN * size
                yield LineBox(left - margin, right + margin, middle, size, start=start, stop=stop)
