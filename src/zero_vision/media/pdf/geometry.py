"""Matrices, and a page's place in pixels."""

import math
from typing import NamedTuple

from ...text.sheets import Rect

PIXELS_PER_POINT = 200 / 72
LONGEST_SIDE = 6000


class Matrix(NamedTuple):
    """As in PDF: x becomes ax + cy + e, and y becomes bx + dy + f."""

    a: float
    b: float
    c: float
    d: float
    e: float = 0
    f: float = 0

    def then(self, other: "Matrix") -> "Matrix":
        a, b, c, d = other[:4]
        return Matrix(
            self.a * a + self.b * c,
            self.a * b + self.b * d,
            self.c * a + self.d * c,
            self.c * b + self.d * d,
            *other.point(self.e, self.f),
        )

    def point(self, x: float, y: float) -> tuple[float, float]:
        return self.a * x + self.c * y + self.e, self.b * x + self.d * y + self.f

    def rect(self, x0: float, y0: float, x1: float, y1: float) -> Rect:
        """The bounds of what becomes of the rectangle with these opposite corners."""
        a, b, c, d, e, f = self
        x, y, w, h = (x0 + x1) / 2, (y0 + y1) / 2, abs(x1 - x0) / 2, abs(y1 - y0) / 2
        x, y = a * x + c * y + e, b * x + d * y + f
        w, h = abs(a) * w + abs(c) * h, abs(b) * w + abs(d) * h
        return Rect(x - w, y - h, x + w, y + h)

    def levelling(self, angle: int) -> "Matrix":
        """This, and then the turn that makes text at `angle` level."""
        cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
        return self.then(Matrix(cos, -sin, sin, cos)) if angle else self


def to_pixels(box: Rect, turns: int) -> tuple[Matrix, tuple[int, int]]:
    """From the points of a page with this box and rotation to its pixels, and how many it has."""
    scale = min(PIXELS_PER_POINT, LONGEST_SIDE / max(box.width, box.height, 1))
    turned = Matrix(scale, 0, 0, -scale).levelling(-90 * turns)
    shown = turned.rect(*box)
    size = max(1, int(shown.width + 1e-6)), max(1, int(shown.height + 1e-6))
    return turned.then(Matrix(1, 0, 0, 1, -shown.left, -shown.top)), size
