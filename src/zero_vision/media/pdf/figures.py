"""The parts of a page that may hold text as pixels or as outlines, or a barcode."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from ...text.sheets import Rect, around
from .geometry import LONGEST_SIDE
from .objects import Paint

_LEAST_SIDE = 14  # Pixels. No letter can be read in less.
_LARGEST_ICON = 72
_MOST_PIXELS = 4_000_000  # A sharper picture is drawn smaller, but never under 200 dpi.
_TALLEST_LETTER = 200


class Figure(NamedTuple):
    rect: Rect
    zoom: float = 1  # At which its own pixels are drawn one for one.
    may_hold_text: bool = True


def figures_of(paints: list[Paint], area: Rect) -> list[Figure]:
    pictures = (
        Figure(paint.rect, math.sqrt(paint.pixels / paint.rect.area))
        for paint in paints
        if paint.pixels > 1
    )
    drawings = list(_drawings(paints))
    found = merged([*pictures, *(drawing for drawing in drawings if drawing.may_hold_text)])
    found += [
        drawing
        for drawing in drawings
        if not drawing.may_hold_text and not any(f.rect.meets(drawing.rect) for f in found)
    ]
    shown = (_fitted(figure, area) for figure in found)
    return [figure for figure in shown if is_legible(figure)]


def is_legible(figure: Figure) -> bool:
    short, long = sorted((figure.rect.width, figure.rect.height))
    is_icon = long < _LARGEST_ICON and long < 1.5 * short and figure.may_hold_text
    return short >= _LEAST_SIDE and short * figure.zoom >= 7 and not is_icon


def _fitted(figure: Figure, area: Rect) -> Figure:
    rect = figure.rect.within(area)
    if not rect.area:
        return figure._replace(rect=rect)
    most = min(math.sqrt(_MOST_PIXELS / rect.area), LONGEST_SIDE / max(rect.width, rect.height), 8)
    return figure._replace(rect=rect, zoom=min(figure.zoom, max(most, 1)))


def merged(figures: list[Figure]) -> list[Figure]:
    """Those that touch become one, since a scan may be stored in strips or in layers."""
    if len(figures) > 500:
        return [Figure(around(figure.rect for figure in figures))]
    done: list[Figure] = []
    for figure in figures:
        while touching := [other for other in done if other.rect.meets(figure.rect.grown(2))]:
            done = [other for other in done if other not in touching]
            parts = [figure, *touching]
            figure = Figure(around(part.rect for part in parts), max(part.zoom for part in parts))
        done.append(figure)
    return done


def _drawings(paints: list[Paint]) -> Iterator[Figure]:
    """Letters and barcodes are small filled shapes, close together and drawn one after another."""
    group: list[Paint] = []
    bounds = Rect(0, 0, 0, 0)
    for paint in paints:
        short = min(paint.rect.width, paint.rect.height)
        if not paint.segments or (paint.segments < 60 and short > _TALLEST_LETTER):
            continue
        if group and not bounds.grown(min(max(short, 25), 60)).meets(paint.rect):
            yield from _drawing(group, bounds)
            group = []
        bounds = around([bounds, paint.rect]) if group else paint.rect
        group.append(paint)
    yield from _drawing(group, bounds)


def _drawing(group: list[Paint], bounds: Rect) -> Iterator[Figure]:
    segments = sum(paint.segments for paint in group)
    if segments < 60 or bounds.area > 1500 * segments:
        return
    # Bullets, buttons and the marks of a plot repeat one shape, and letters do not.
    shapes = {paint.segments for paint in group if paint.segments > 8}
    has_letters = len(shapes) > 2 or max(shapes, default=0) >= 60
    if has_letters or (segments >= 80 and min(bounds.width, bounds.height) > 30):
        yield Figure(bounds.grown(16), may_hold_text=has_letters)
