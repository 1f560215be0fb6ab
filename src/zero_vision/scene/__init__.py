"""The things that a picture shows: text, flat boxes, icons and pictures. No I/O."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median

import cv2
import numpy as np

from ..text.cells import Cell
from ..text.lines import Line
from ..text.sheets import Rect, rect_of
from .edges import edges_of, is_noisy
from .figures import Figure, figures_in
from .frames import close_notch, frame_around
from .pixels import Colour, Pixels, ink_and_background, scaled, share_within
from .surfaces import Areas, Surface

_MOST_PIXELS = 9_000_000  # A larger picture is searched at a reduced size.
_USUAL_TEXT_HEIGHT = 14.0
_MOST_LABELS = 500


@dataclass(frozen=True, eq=False)
class Words:
    """A line of text and its colours."""

    line: Line
    size: float  # Of its type.
    ink: Colour
    background: Colour

    @property
    def rect(self) -> Rect:
        return rect_of(self.line)


@dataclass(frozen=True)
class Scene:
    background: Colour
    words: list[Words]
    surfaces: list[Surface]
    figures: list[Figure]
    text_height: float  # The measure of what is small and what is large.
    is_noisy: bool
    grids: list[Rect]  # The bounds of lines that enclose several blank boxes.


def scene_of(pixels: Pixels, lines: Sequence[Line]) -> Scene:
    sizes = [Cell(line, line).size for line in lines]
    text_height = median(sizes) if lines else _USUAL_TEXT_HEIGHT
    area = pixels.shape[0] * pixels.shape[1]
    is_doubled = text_height >= 24 and area > 1_500_000
    factor = max(1 + is_doubled, math.ceil(math.sqrt(area / _MOST_PIXELS)))
    factor = min(factor, *pixels.shape[:2])
    small = pixels
    if factor > 1:
        height, width = (side // factor for side in pixels.shape[:2])
        whole = pixels[: height * factor, : width * factor]
        small = np.asarray(cv2.resize(whole, (width, height), interpolation=cv2.INTER_AREA))
    noisy, unit = is_noisy(pixels), min(max(text_height / factor, 9), 28)
    rects = [scaled(rect_of(line), 1 / factor) for line in lines]
    edges = edges_of(small, noisy)
    labels = [rect for rect in rects if rect.width < 30 * rect.height][:_MOST_LABELS]
    for label in labels:
        close_notch(edges, label)
    areas = Areas(small, edges, rects)
    surfaces = areas.surfaces(noisy)
    low = [surface.rect for surface in surfaces if surface.rect.height < 5 * unit]
    for label in labels:
        is_boxed = any(rect.holds(*label.centre) and rect.width > label.width for rect in low)
        if not is_boxed and (frame := frame_around(small, label)):
            surfaces = [s for s in surfaces if share_within(s.rect, frame.rect.grown(3)) < 0.8]
            surfaces.append(frame)
            low.append(frame.rect)
    figures = figures_in(areas, surfaces, unit)
    pictures = [figure.rect for figure in figures if figure.is_picture]
    shown = [
        surface
        for surface in surfaces
        if areas.bears_text(surface) or not any(p.holds(*surface.rect.centre) for p in pictures)
    ]
    return Scene(
        areas.background,
        [
            Words(line, size, *ink_and_background(pixels, rect_of(line)))
            for line, size in zip(lines, sizes, strict=True)
        ],
        [surface.scaled(factor) for surface in shown],
        [figure.scaled(factor) for figure in figures],
        unit * factor,
        noisy,
        [scaled(grid, factor) for grid in areas.grids(surfaces)],
    )
