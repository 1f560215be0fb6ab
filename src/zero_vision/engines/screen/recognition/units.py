"""The small unit of a large figure, as in `98%` or `3h 12m`. It needs a crop of its own size."""

import re
from collections.abc import Iterator
from itertools import pairwise

import cv2
import numpy as np

from ....text.lines import width_of
from ....text.sheets import Rect
from ..detection.box import MARGIN, LineBox
from ..detection.maps import MIDDLE_HEIGHT
from ..detection.sizes import UNLIKE
from ..pixels import Pixels, ink_of
from .alphabet import HAN, HANGUL
from .reading import Reading
from .recogniser import Recogniser

_FIGURE = re.compile(r"\D{0,3}\d[\d\W]{0,11}\D{0,2}")
_UNIT = re.compile(rf"[\w%€$£¥°{HAN}{HANGUL}]")
_SMALL_DEGREES = re.compile("·.?$|°?c$")  # As they look beside a figure.
_LARGE_DEGREES = re.compile("[-·•°]?[cCF]")  # As they look when they are found, but too large.
_LONGEST_UNIT = 4
_LEAST_SIZE = 18
_LOW = 0.48  # Of the figure's size: nothing in small type is taller.
_HEIGHTS = (0.73, 0.54)  # In sizes: of a tall letter, and of a short one.


def with_units(readings: list[Reading], more: list[Reading], reader: Recogniser) -> list[Reading]:
    """Each figure takes in its units, which may not have been found yet. `more` stay apart."""
    figures = list(filter(_may_have_units, readings))
    if not figures:
        return readings
    unsized = [r for r in readings if _LARGE_DEGREES.fullmatch(r.letters) and r not in figures]
    sized = [r for r in readings if r not in unsized] + more
    taken = np.array([(*r.extent.grown(0.25 * r.box.size), r.box.size) for r in sized])
    marks = [mark for figure in figures for mark in _low_marks(reader.pixels, figure, taken)]
    tries = iter(reader.read([_box_of(mark, height) for mark in marks for height in _HEIGHTS]))
    best = (max((_within(mark, next(tries)) for _ in _HEIGHTS), key=_fit) for mark in marks)
    found = [unit for unit in best if _UNIT.search(unit.letters) and unit.mean_probability > 0.6]
    found = [u for u in found if "°" in u.letters or not any(_covers(u, r) for r in unsized)]
    replaced = {id(r) for r in unsized if any(_covers(unit, r) for unit in found)}
    readings = [r for r in readings if id(r) not in replaced]
    small = [r for r in readings + found if len(r.glyphs) <= _LONGEST_UNIT]
    changed: dict[int, Reading | None] = {}
    for figure in figures:
        own = [r for r in small if _belongs_to(r, figure) and id(r) not in changed]
        if own and id(figure) not in changed:
            changed |= {id(figure): _joined(figure, own)} | dict.fromkeys(map(id, own))
    return [new for r in readings + found if (new := changed.get(id(r), r))]


def _may_have_units(reading: Reading) -> bool:
    """It is a large figure, or a heading whose box runs on past its last letter."""
    box = reading.box
    return box.size >= _LEAST_SIZE and bool(
        _FIGURE.fullmatch(reading.letters) or box.core.right > reading.extent.right + 0.7 * box.size
    )


def _low_marks(pixels: Pixels, figure: Reading, taken: np.ndarray) -> Iterator[Rect]:
    """Runs of low ink near the figure's baseline, and that no line has taken."""
    box, size = figure.box, figure.box.size
    left, right = max(box.left, box.start), min(box.right, box.stop)
    area = Rect(left, box.baseline - 0.85 * size, right, box.baseline + size / 5).padded(0)
    if not (ink := ink_of(pixels[area.slices])).size:
        return
    stats = cv2.connectedComponentsWithStats((ink > ink.max() // 5).view(np.uint8))[2][1:].tolist()
    marks = sorted((Rect(x, y, x + w, y + h).moved(*area[:2]), n) for x, y, w, h, n in stats)
    bottoms = [mark.bottom for mark, _ in marks if _LOW < mark.height / size < 0.9]
    baseline = bottoms[len(bottoms) // 2] if bottoms else box.baseline
    letters = figure.glyphs[: len(_SMALL_DEGREES.sub("", figure.letters))]
    others, run = taken[taken[:, 4] != size], None
    for mark, inked in marks:
        stands = mark.bottom > baseline - 0.1 * size and mark.height >= 4
        is_a_degree = not stands and mark.height >= 3 and 0.6 < mark.width / mark.height < 1.5
        is_low = mark.top > baseline - _LOW * size and (stands or is_a_degree)
        if not is_low or mark.left == area.left or mark.right > area.right - 1:
            continue
        read = {c for c, x, *_ in letters if 2 * abs(x - mark.centre[0]) < width_of(c) * size}
        if mark.height >= 6 and inked < 0.65 * mark.area:
            read.discard(".")  # A true full stop is solid.
        if read or ((others[:, :2] < mark.centre) & (others[:, 2:4] > mark.centre)).all(1).any():
            continue
        if run and mark.left > run.right + 0.25 * size:
            yield run
            run = None
        run = Rect((run or mark).left, min((run or mark).top, mark.top), mark.right, baseline)
    if run:
        yield run


def _box_of(mark: Rect, height: float) -> LineBox:
    size = max(mark.height / height, 7)
    left, right = mark.left - MARGIN * size, mark.right + MARGIN * size
    return LineBox(left, right, mark.bottom - MIDDLE_HEIGHT * size, size)


def _within(mark: Rect, reading: Reading) -> Reading:
    return reading.holding([g for g in reading.glyphs if mark.left - 1 < g.x < mark.right + 1])


def _fit(unit: Reading) -> float:
    """At too large a size, `°C` is a sure `°c`, and `°F` a sure `F`."""
    return unit.mean_probability + ("°C" in unit.letters or "°F" in unit.letters)


def _covers(unit: Reading, reading: Reading) -> bool:
    return (
        unit.extent.left < reading.glyphs[-1].x < unit.extent.right
        and abs(unit.box.baseline - reading.box.baseline) < unit.box.size / 2
    )


def _belongs_to(unit: Reading, figure: Reading) -> bool:
    size, own, other = figure.box.size, figure.extent, unit.extent
    return (
        unit.box.size * UNLIKE < size
        and abs(unit.box.baseline - figure.box.baseline) < 0.2 * size
        and max(own.left, other.left) - min(own.right, other.right) < 0.35 * size
    )


def _joined(figure: Reading, units: list[Reading]) -> Reading:
    spans = [unit.extent.grown(0.2 * unit.box.size) for unit in units]
    digits = [g.x for g in figure.glyphs if g.character.isdigit() and g.probability > 0.9]
    placed = [
        (glyph, unit.box.size)
        for unit in units
        for glyph in unit.glyphs
        if all(abs(glyph.x - x) > 0.2 * figure.box.size for x in digits)
    ] + [
        (g, figure.box.size)
        for g in figure.glyphs
        if g.x in digits or not any(span.left < g.x < span.right for span in spans)
    ]
    placed.sort(key=lambda pair: pair[0].x)
    glyphs = [placed[0][0]]
    for (before, size), (glyph, own) in pairwise(placed):
        ink = (size * width_of(before.character) + own * width_of(glyph.character)) / 2
        is_spaced = (
            glyph.x - before.x - ink > 0.08 * min(size, own) and glyph.character not in "%.,"
        )
        is_spaced |= before.character.isalpha() and glyph.character.isdigit()
        glyphs.append(glyph if own == size else glyph._replace(follows_space=is_spaced))
    return figure.holding(glyphs)
