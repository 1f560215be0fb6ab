"""Parting a line where the wall between two cells of a table runs through it.

In a spreadsheet, a figure is closer to the text in the next cell than two words are to each other.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import compress

import numpy as np

from ....media.rules import uprights_in
from ....text.lines import width_of
from ....text.sheets import Rect
from ..detection.box import MARGIN, LineBox
from ..pixels import Pixels
from .alphabet import BOX_DRAWING
from .controls import Control
from .reading import Reading
from .recogniser import Recogniser
from .sifting import sifted

# In sizes.
_ON_IT = 0.12
_HALF = 0.3  # Of a character.
_BESIDE = 0.9  # From a wall to the middle of the character that stands against it.
_SHORTEST = 3
_BROKEN = 2.5  # The frame of a selected cell interrupts a wall for this long.
_FEWEST_LINES = 3
_LETTERS_OR_RULES = re.compile(rf"[^\W\d]{{3}}|[|{BOX_DRAWING}]")


def walls_among(pixels: Pixels, readings: list[Reading]) -> list[Rect]:
    """The upright lines of a picture that may hold a table."""
    may_be_a_table = sum(not is_typed(reading) for reading in readings) >= _FEWEST_LINES
    return uprights_in(pixels) if may_be_a_table else []


def parted_at_walls(
    recogniser: Recogniser, readings: list[Reading], walls: list[Rect], controls: Sequence[Control]
) -> list[Reading]:
    """Each part is read again by itself, so that no wall passes for an `l`."""
    own: dict[int, list[Rect]] = defaultdict(list)
    for wall, crossed in _crossings(recogniser.pixels, readings, walls):
        for reading in crossed:
            own[id(reading)].append(wall)
    if not own:
        return readings
    boxes = [box for r in readings if id(r) in own for box in _parts(r, sorted(own[id(r)]))]
    return sifted([r for r in readings if id(r) not in own] + recogniser.read(boxes), controls)[0]


def _crossings(
    pixels: Pixels, readings: list[Reading], walls: list[Rect]
) -> Iterator[tuple[Rect, list[Reading]]]:
    """Each wall with the lines that it parts."""
    readings = [reading for reading in readings if not reading.box.slope]
    places = [(*_span(r), r.box.middle, r.box.size) for r in readings]
    firsts, lasts, middles, sizes = np.reshape(places, (-1, 4)).T
    for wall in walls:
        outside = np.maximum(firsts - wall.right, wall.left - lasts) / sizes
        beyond = np.maximum(wall.top - middles, middles - wall.bottom) / sizes
        is_near = (outside < _BESIDE) & (beyond < _BROKEN) & (wall.height > _SHORTEST * sizes)
        is_crossed = is_near & (outside < _ON_IT)
        if not is_crossed.any():
            continue
        beside = list(compress(readings, is_near & ~is_crossed & (beyond < 0)))
        crossed = [r for r in compress(readings, is_crossed) if _is_drawn(pixels, wall, r.box)]
        yield wall, _parted_by(wall, beside, crossed)


def _is_drawn(pixels: Pixels, wall: Rect, box: LineBox) -> bool:
    """Text that runs on into an empty cell hides the wall in its row."""
    half = 0.55 * box.size
    if wall.top < box.middle - half and box.middle + half < wall.bottom:
        return True
    rect = Rect(wall.left - 3, box.middle - half, wall.right + 3, box.middle + half)
    steps = np.diff(pixels[rect.slices][..., 1].astype(np.int16))
    return bool(((steps > 8).all(axis=0) | (steps < -8).all(axis=0)).any())


def _parted_by(wall: Rect, beside: list[Reading], crossed: list[Reading]) -> list[Reading]:
    """A pattern behind the text runs through words, and a terminal's rule is a character."""
    clear = [r for r in crossed if not is_typed(r) and _is_clear_of(r, wall)]
    spaced = [reading for reading in clear if _has_a_space_at(reading, wall)]
    if len(clear) + sum(not is_typed(r) for r in beside) < 0.6 * (len(beside) + len(crossed)):
        return []
    # A space is seen less often between close cells, but a chart's axis runs through one label.
    is_a_column = len(clear) >= max(_FEWEST_LINES, 0.65 * len(crossed))
    return [r for r in crossed if not is_typed(r)] if is_a_column else spaced


def _has_a_space_at(reading: Reading, wall: Rect) -> bool:
    after = (glyph for glyph in reading.glyphs if glyph.x > wall.right)
    return reading.glyphs[0].x > wall.right or next((g.follows_space for g in after), True)


def is_typed(reading: Reading) -> bool:
    """Figures alone look monospace in any font."""
    return reading.is_monospace and bool(_LETTERS_OR_RULES.search(reading.letters))


def _is_clear_of(reading: Reading, wall: Rect) -> bool:
    """No letter lies on the wall, though the wall may have been read as one."""
    x, size = wall.centre[0], reading.box.size
    return all(
        abs(glyph.x - x) > size * width_of(glyph.character) / 2
        for glyph in reading.glyphs
        if glyph.character not in "|│Il"
    )


def _span(reading: Reading) -> tuple[float, float]:
    """The middles of its first and last characters, which may not have been made out."""
    core, half = reading.box.core, _HALF * reading.box.size
    return min(reading.glyphs[0].x, core.left + half), max(reading.glyphs[-1].x, core.right - half)


def _parts(reading: Reading, walls: list[Rect]) -> Iterator[LineBox]:
    box, (first, last) = reading.box, _span(reading)
    starts, stops = [0, *(wall.right for wall in walls)], [*(wall.left for wall in walls), box.stop]
    for start, stop in zip(starts, stops, strict=True):
        if min(last - start, stop - first, stop - start) > _ON_IT * box.size:
            left, right = max(first - _HALF * box.size, start), min(last + _HALF * box.size, stop)
            part = box.spanning(left - MARGIN * box.size, right + MARGIN * box.size)
            yield part._replace(start=start, stop=stop)
