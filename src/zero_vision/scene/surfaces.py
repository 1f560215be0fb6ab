"""Flat boxes, such as panels, buttons and fields: areas without an edge that have a plain shape."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np

from ..text.sheets import Rect
from .pixels import Colour, Pixels, bounds_of, distance, sampled, scaled, usual_colour

_SMALLEST = 9
_MOST_AREAS = 1500
_WIDEST_BORDER = 4
_REACH = _WIDEST_BORDER + 3


@dataclass(frozen=True, eq=False)
class Surface:
    rect: Rect  # With its border.
    inside: Rect
    fill: Colour
    border: Colour | None
    is_rounded: bool
    label: int | None  # Among the `Areas`, if it is one of them.
    outline: cv2.typing.MatLike

    def scaled(self, factor: int) -> "Surface":
        return replace(self, rect=scaled(self.rect, factor), inside=scaled(self.inside, factor))


class Areas:
    """A picture, cut along its edges."""

    def __init__(self, pixels: Pixels, edges: Pixels, texts: Sequence[Rect]) -> None:
        self.pixels, self.edges, self.texts = pixels, edges, texts
        _, labels, stats, _ = cv2.connectedComponentsWithStats(~edges, connectivity=4)
        self.labels, self.stats = np.asarray(labels, np.int32), np.asarray(stats, np.int32)
        self.stats[0] = 0  # The edges themselves.

    def largest(self) -> list[int]:
        wide = np.flatnonzero(self.stats[:, 2:4].min(axis=1) >= _SMALLEST)
        return list(wide[np.argsort(-self.stats[wide, 4], kind="stable")[:_MOST_AREAS]].tolist())

    def rect(self, label: int) -> Rect:
        """An area's last row and column are counted among the edges."""
        x, y, width, height = self.stats[label, :4].tolist()
        return Rect(x, y, x + width + 1, y + height + 1).within(bounds_of(self.labels))

    def colour(self, label: int) -> Colour:
        area = self.rect(label).slices
        labels, pixels = self.labels[area], self.pixels[area]
        some = sampled(labels)
        chosen = pixels[some][labels[some] == label]
        return usual_colour(chosen if len(chosen) else pixels[labels == label])

    @cached_property
    def background(self) -> Colour:
        """The colour of the area that reaches furthest."""
        spans = self.stats[:, 2].astype(np.int64) * self.stats[:, 3]
        label = int(spans.argmax())
        return self.colour(label) if label else usual_colour(self.pixels[sampled(self.labels)])

    @cached_property
    def under_text(self) -> set[int]:
        found = set()
        for rect in self.texts:
            around = self.labels[rect.grown(3).slices]
            if around.size and len(rim := (rim := around[[0, -1]].ravel())[rim > 0]):
                labels, counts = np.unique(rim, return_counts=True)
                found.add(int(labels[counts.argmax()]))
        return found

    def bears_text(self, surface: Surface) -> bool:
        return surface.label is None or surface.label in self.under_text

    def surfaces(self, noisy: bool) -> list[Surface]:
        """The largest first."""
        in_text = np.zeros(self.labels.shape, bool)
        for text in self.texts:
            in_text[text.grown(1).slices] = True
        found = []
        for label in self.largest():
            rect = self.rect(label)
            is_in_a_letter = in_text[rect.slices][::3, ::3].all()
            if not is_in_a_letter and (surface := self._surface(label, rect, noisy)):
                found.append(surface)
        return sorted(found, key=lambda surface: -surface.rect.area)

    def grids(self, surfaces: Sequence[Surface]) -> list[Rect]:
        """The bounds of the joined edges around each blank box that shares its border."""
        blank = [each for each in surfaces if each.border and not self.bears_text(each)]
        edges, found = self.edges.copy() if blank else self.edges, []
        for surface in blank:
            x, y = surface.outline[0, 0].tolist()
            if edges[y - 1, x] == 255:
                left, top, width, height = cv2.floodFill(edges, None, (x, y - 1), (1,), flags=8)[3]
                if width * height > 3 * surface.rect.area:
                    found.append(Rect(left + 1, top + 1, left + width, top + height))
        return found

    def _surface(self, label: int, rect: Rect, noisy: bool) -> Surface | None:
        inside = (self.labels[rect.slices] == label).view(np.uint8)
        corner = int(rect.left), int(rect.top)
        (outline,), _ = cv2.findContours(
            inside, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE, offset=corner
        )
        hull = cv2.contourArea(cv2.convexHull(outline))
        whole = max((rect.width - 2) * (rect.height - 2), 1)
        # The corners of a pill or a circle take 0.21 of the square of its shorter side.
        least_hull = 0.97 * whole - 0.26 * min(rect.width, rect.height) ** 2
        # Text or an icon that touches the rim bites into it.
        least = 0.55 if label in self.under_text and rect.height < 60 else 0.8 if noisy else 0.88
        if hull < least_hull or cv2.contourArea(outline) < least * hull:
            return None
        fill = self.colour(label)
        border, outer = self._border(rect, fill, 10 if noisy else 4)
        if not border and hull < whole - 0.15 * rect.height**2 and rect.left:
            outer = outer._replace(left=rect.left - 1, right=rect.right + 1)  # A pill's ends blend.
        return Surface(outer, rect, fill, border, not inside[0, 0] and not noisy, label, outline)

    def _border(self, rect: Rect, fill: Colour, tolerance: int) -> tuple[Colour | None, Rect]:
        """Its colour, if all four sides have one, and the rectangle that includes it."""
        left, top, right, bottom = map(int, rect)
        if min(left, top) < 1 or right >= self.labels.shape[1] or bottom >= len(self.labels):
            return None, rect
        x, y = (left + right) // 2, (top + bottom) // 2
        rays = (
            self.pixels[y, left - 1 :: -1],
            self.pixels[top - 1 :: -1, x],
            self.pixels[y, right:],
            self.pixels[bottom:, x],
        )
        sides = [_stripe([*map(tuple, ray[:_REACH].tolist())], fill, tolerance) for ray in rays]
        colours = [colour for colour, width in sides if width]
        if len(colours) < 3:
            return None, rect
        a, b, c, d = (width for _, width in sides)
        return sorted(colours)[len(colours) // 2], Rect(left - a, top - b, right + c, bottom + d)


def _stripe(ray: list[Colour], fill: Colour, tolerance: int) -> tuple[Colour, int]:
    """The colour and width of a line at the start of the ray. A shadow or a blend is none."""
    colour = max(ray[:2], key=lambda each: distance(each, fill))
    start = ray.index(colour)
    width = next(
        (at for at in range(start, len(ray)) if distance(ray[at], colour) > tolerance), len(ray)
    )
    if width > _WIDEST_BORDER or width == len(ray) or distance(colour, fill) <= tolerance:
        return colour, 0
    beyond = ray[min(width + 2, len(ray) - 1)]
    is_blend = all(
        min(a, b) - 2 <= level <= max(a, b) + 2
        for level, a, b in zip(colour, fill, beyond, strict=True)
    )
    ends_sharply = (
        distance(ray[min(width + 1, len(ray) - 1)], beyond) < distance(colour, beyond) / 4
    )
    return colour, width if ends_sharply and not is_blend else 0
