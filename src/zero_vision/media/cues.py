"""What is drawn among a picture's text that tells how to arrange it."""

from collections.abc import Iterator, Sequence

import cv2
import numpy as np
from PIL import Image

from ..text.lines import Line
from ..text.sheets import Cues, Direction, Rect
from .bullets import with_bullets
from .pixmap import Pixels, pixels_of
from .popups import parted_at, popups_in
from .rules import rules_in, uprights_in

Colour = tuple[int, ...]

_STEP = 6  # Rows between samples.
_SHORTEST_WALL = 8  # Samples.
_GAPS = range(5, 100)  # Pixels between two cards.
_MOST_SIDES = 400
_MOST_LINES = 300
_FEWEST_CELLS = 8
_SAME = 12  # Levels of colour.


def with_cues(picture: Image.Image, lines: Sequence[Line]) -> Direction:
    if any(line.level for line in lines):
        return Direction(list(lines))
    pixels = pixels_of(picture)
    lines = with_bullets(pixels, lines)
    if len(lines) < 4:
        return Direction(lines)
    uprights = uprights_in(pixels)
    popups = popups_in(pixels, uprights, lines)
    for popup in (popup for popup in popups if popup.cut is not None):
        lines = [part for line in lines for part in parted_at(popup.box, line)]
    series = _series(pixels, lines) if len(lines) < _MOST_LINES else {}
    may_be_a_table = sum(not line.pitch for line in lines) >= _FEWEST_CELLS
    rules = list(rules_in(pixels)) if may_be_a_table else []
    rules += uprights if len(rules) > 2 else []
    walls = [upright for upright in uprights if upright.height > len(pixels) / 2]
    return Direction(list(lines), cues=Cues(list(_dividers(pixels)), series, rules, popups, walls))


def _dividers(pixels: Pixels) -> Iterator[Rect]:
    """The gaps between boxes that start level with each other. A table has one rule there."""
    green = np.ascontiguousarray(pixels[_STEP // 2 :: _STEP, :, 1])
    if min(green.shape) < 2:
        return
    steps = cv2.threshold(cv2.absdiff(green[:, 1:], green[:, :-1]), 3, 1, cv2.THRESH_BINARY)[1]
    upright = cv2.erode(steps, np.ones((_SHORTEST_WALL - 1, 1), np.uint8), borderValue=(0,))
    outlines = cv2.findContours(upright, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    sides = sorted(tuple(cv2.boundingRect(each)) for each in outlines[:_MOST_SIDES])
    for at, (x, y, width, height) in enumerate(sides):
        left = x + width
        level = (side for side in sides[at + 1 :] if side[0] > left and abs(side[1] - y) <= 1)
        right, _, _, other = next(level, (0, 0, 0, 0))
        shared = min(height, other)
        # The gap is clear, and opens at its top onto what the boxes stand on.
        gap = green[max(y - _SHORTEST_WALL // 2 - 1, 0) : y + shared, left + 2 : right - 1]
        if right - left in _GAPS and np.ptp(gap[:, gap.shape[1] // 2]) <= _SAME:
            top, bottom = y - _SHORTEST_WALL / 2, y + max(height, other) + _SHORTEST_WALL / 2
            yield Rect(left, top * _STEP, right, bottom * _STEP)


def _series(pixels: Pixels, lines: Sequence[Line]) -> dict[Line, Line]:
    """Figures on or at the end of a colour, and the entry of a legend that has that colour."""
    backgrounds = {line: _backgrounds(pixels, line) for line in lines if _is_figure(line.text)}
    if (
        len({colour for colours in backgrounds.values() for colour in colours if _has_hue(colour)})
        < 2
    ):
        return {}
    swatches = {n: found for n in lines if len(n.text) < 40 and (found := _swatch(pixels, n))}
    legend = {
        line: own
        for line, own in swatches.items()
        if sum(_is_same(own, other) for other in swatches.values()) == 1
        and any(_is_listed_with(line, other) for other in swatches if other is not line)
    }
    series = {}
    for line, colours in backgrounds.items():
        names = (
            name for colour in colours for name, own in legend.items() if _is_same(own, colour)
        )
        if line not in legend and (name := next(names, None)):
            series[line] = name
    return series


def _is_figure(text: str) -> bool:
    return len(text) < 12 and 0 < sum(map(str.isdigit, text)) >= sum(map(str.isalpha, text))


def _has_hue(colour: Colour) -> bool:
    return max(colour) - min(colour) > 2 * _SAME


def _colour(pixels: Pixels, x: float, y: float) -> Colour:
    height, width, _ = pixels.shape
    return tuple(pixels[min(max(int(y), 0), height - 1), min(max(int(x), 0), width - 1)].tolist())


def _backgrounds(pixels: Pixels, line: Line) -> list[Colour]:
    """Behind it, then under it, then before it."""
    under = (line.left + line.right) / 2, line.bottom + line.height
    places = (line.left - 2, line.middle), under, (line.left - line.height, line.middle)
    return [_colour(pixels, x, y) for x, y in places]


def _swatch(pixels: Pixels, line: Line) -> Colour | None:
    """A small patch of one colour before the text. An engine may count it into the line's box."""
    background, size, y = (
        _colour(pixels, line.right + 3, line.top - 2),
        max(line.height, 10),
        line.middle,
    )
    for x in range(int(line.left + 0.7 * size), int(line.left - 2.6 * size), -3):
        found = _colour(pixels, x, y)
        corners = (x - 5, y - 2), (x - 5, y + 2), (x, y - 2), (x - 3, y)
        if not _is_same(found, background) and all(
            _is_same(found, _colour(pixels, *c)) for c in corners
        ):
            beyond = (_colour(pixels, x - 2, y + way * 1.2 * size) for way in (-1, 1))
            return None if any(_is_same(found, each) for each in beyond) else found
    return None


def _is_listed_with(line: Line, other: Line) -> bool:
    size = max(line.height, other.height)
    is_stacked = max(abs(line.left - other.left), abs(line.middle - other.middle)) < 3.5 * size
    gap = max(line.left - other.right, other.left - line.right)
    return is_stacked or (abs(line.middle - other.middle) < size / 2 and gap < 8 * size)


def _is_same(colour: Colour, other: Colour) -> bool:
    return all(abs(a - b) <= _SAME for a, b in zip(colour, other, strict=True))
