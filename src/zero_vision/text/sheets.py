"""What is written on one image or page, ready for arranging."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from .lines import Line

RIM = 4  # Pixels within a box that its frame, its shadow or a half-covered letter may take.


class Rect(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def area(self) -> float:
        return max(self.width, 0) * max(self.height, 0)

    @property
    def centre(self) -> tuple[float, float]:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    @property
    def slices(self) -> tuple[slice, slice]:
        """Its rows and columns on a picture."""
        left, top, right, bottom = (max(0, round(edge)) for edge in self)
        return slice(top, bottom), slice(left, right)

    def holds(self, x: float, y: float) -> bool:
        return self.left <= x <= self.right and self.top <= y <= self.bottom

    def meets(self, other: "Rect") -> bool:
        left, top, right, bottom = other
        return left < self.right and self.left < right and top < self.bottom and self.top < bottom

    def within(self, other: "Rect") -> "Rect":
        """The part that they share. It has no area if they do not meet."""
        return Rect(*map(max, self[:2], other[:2]), *map(min, self[2:], other[2:]))

    def grown(self, margin: float) -> "Rect":
        return Rect(
            self.left - margin, self.top - margin, self.right + margin, self.bottom + margin
        )

    def padded(self, margin: float) -> "Rect":
        """Grown, with its corner on the pixel where its `slices` start."""
        left, top = max(0, round(self.left - margin)), max(0, round(self.top - margin))
        return Rect(left, top, self.right + margin, self.bottom + margin)

    def moved(self, dx: float, dy: float) -> "Rect":
        return Rect(self.left + dx, self.top + dy, self.right + dx, self.bottom + dy)

    def turned(self, degrees: float) -> "Rect":
        """Its bounds once it is turned clockwise about the origin."""
        if not degrees:
            return self
        cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
        corners = [(x, y) for x in self[::2] for y in self[1::2]]
        xs, ys = [x * cos - y * sin for x, y in corners], [x * sin + y * cos for x, y in corners]
        return Rect(min(xs), min(ys), max(xs), max(ys))


def rect_of(line: Line) -> Rect:
    return Rect(line.left, line.top, line.right, line.bottom)


def around(rects: Iterable[Rect]) -> Rect:
    lefts, tops, rights, bottoms = zip(*rects, strict=True)
    return Rect(min(lefts), min(tops), max(rights), max(bottoms))


def lies_in(box: Rect, line: Line) -> bool:
    """Not so a sliver at its rim, or a row that runs on behind it with only its middle there."""
    inner = box.grown(-RIM)
    if line.top < box.top - 1 or line.bottom > box.bottom + 1:
        return False
    is_row = line.pitch and line.centres
    places = (line.centres[0], line.centres[-1]) if is_row else rect_of(line).centre[:1]
    return all(inner.holds(x, line.middle) for x in places)


class Popup(NamedTuple):
    """A menu, dialog or window that lies over other text."""

    box: Rect
    cut: list[Line] | None  # The lines that run on under it. None if it may hide nothing at all.


@dataclass(frozen=True)
class Cues:
    """What a picture's pixels say about its text."""

    dividers: list[Rect] = field(default_factory=list)  # Gaps between boxes side by side.
    series: dict[Line, Line] = field(default_factory=dict)  # A figure's entry in a chart's legend.
    rules: list[Rect] = field(default_factory=list)  # Level and upright lines.
    popups: list[Popup] = field(default_factory=list)  # From the back to the front.
    walls: list[Rect] = field(default_factory=list)  # Upright lines as tall as most of the picture.


@dataclass
class Direction:
    """The lines that run one way, in pixels that are turned so as to make them level."""

    lines: list[Line]
    angle: int = 0  # Degrees clockwise. Turning a box by this puts it back on the page.
    rules: list[Rect] = field(default_factory=list)  # Drawn lines, which may frame a table.
    cues: Cues = field(default_factory=Cues)
