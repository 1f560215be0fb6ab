"""Icons and pictures: what is left once backgrounds, text, borders and rules are taken away."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from ..text.sheets import Rect
from .pixels import (
    Colour,
    Pixels,
    bounds_of,
    distance,
    ink_and_background,
    sampled,
    scaled,
    square,
    usual_colour,
)
from .surfaces import Areas, Surface

_MOST_FIGURES = 400
_SAME = 4  # Levels of colour.


@dataclass(frozen=True, eq=False)
class Figure:
    rect: Rect
    colour: Colour
    is_picture: bool

    def scaled(self, factor: int) -> "Figure":
        return replace(self, rect=scaled(self.rect, factor))


def figures_in(areas: Areas, surfaces: Sequence[Surface], unit: float) -> list[Figure]:
    """`unit` is the height of ordinary text."""
    left = _without_rules(_foreground(areas, surfaces), round(2.5 * unit))
    joined = cv2.dilate(left, square(2 * round(unit / 7) + 1))
    outlines = cv2.findContours(joined, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    boxes = sorted(map(cv2.boundingRect, outlines), key=lambda box: -box[2] * box[3])
    figures: list[Figure] = []
    for x, y, width, height in boxes[:_MOST_FIGURES]:
        part = left[y : y + height, x : x + width]
        dx, dy, width, height = cv2.boundingRect(part)
        rect = Rect(x + dx, y + dy, x + dx + width, y + dy + height)
        is_speck = max(width, height) < 0.6 * unit or min(width, height) < 4
        if is_speck or any(f.is_picture and f.rect.holds(*rect.centre) for f in figures):
            continue
        ink, _ = ink_and_background(areas.pixels, rect.grown(1))
        if cv2.countNonZero(part) > 0.7 * rect.area and min(width, height) > 2 * unit:
            crop = areas.pixels[rect.slices]
            ink = usual_colour(crop[sampled(crop)])
        is_picture = min(width, height) > 2 * unit and max(width, height) > 3.2 * unit
        figures.append(Figure(rect, ink, is_picture))
    return figures


def _foreground(areas: Areas, surfaces: Sequence[Surface]) -> Pixels:
    is_foreground = np.full(len(areas.stats), 255, np.uint8)
    boxes = [surface.label for surface in surfaces if surface.label]
    backgrounds = {areas.background, *map(areas.colour, areas.under_text)}
    is_foreground[[*boxes, *areas.under_text]] = 0
    for label in set(areas.largest()[:200]) - {*boxes, *areas.under_text}:
        colour = areas.colour(label)
        if any(distance(colour, background) <= _SAME for background in backgrounds):
            is_foreground[label] = 0
    mask = is_foreground.take(areas.labels)
    cv2.polylines(mask, [surface.outline for surface in surfaces], True, (0,), 7)
    for frame in (surface for surface in surfaces if surface.label is None):
        mask[frame.rect.grown(4).slices] = 0
    for text in areas.texts:
        mask[text.grown(2 + 0.1 * text.height).within(bounds_of(mask)).slices] = 0
    return mask


def _without_rules(mask: Pixels, length: int) -> Pixels:
    thin = cv2.morphologyEx(mask, cv2.MORPH_TOPHAT, square(7))
    across, down = (
        cv2.morphologyEx(thin, cv2.MORPH_OPEN, np.ones(shape, np.uint8))
        for shape in ((1, length | 1), (length | 1, 1))
    )
    return np.asarray(cv2.subtract(mask, cv2.dilate(cv2.max(across, down), square(5))), np.uint8)
