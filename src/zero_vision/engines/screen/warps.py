"""Finding the perspective in which a cloud of points falls most sharply into rows and columns."""

import math
from collections.abc import Callable
from functools import partial
from heapq import nlargest
from itertools import product, starmap

import cv2
import numpy as np

from .networks import Floats

_STEEPEST = 0.4  # Radians.
_MOST_TAPER = 0.12  # By how much the text at one side may be larger than in the middle.
_FINEST_STEP, _COARSEST_STEP = 0.008, 0.03  # Of the first pass.


def levelling(points: Floats, size: float) -> tuple[Floats, float]:
    """A turn and a taper about the origin, and how much sharper they make the rows of this size."""

    def warp_of(angle: float, taper: float) -> Floats:
        cos, sin = math.cos(angle), math.sin(angle)
        return np.array([[cos, sin, 0], [-sin, cos, 0], [taper * cos, taper * sin, 1]])

    return _sharpest(points, warp_of, _STEEPEST, size, axis=1)


def squaring(points: Floats, size: float) -> tuple[Floats, float]:
    """Likewise for the columns, once the rows are level."""

    def warp_of(lean: float, taper: float) -> Floats:
        return np.array([[1, -lean, 0], [0, 1, 0], [0, taper, 1]])

    return _sharpest(points, warp_of, _MOST_TAPER, size, axis=0)


def transformed(points: Floats, warp: Floats) -> Floats:
    return np.asarray(cv2.perspectiveTransform(points[None], warp)[0])


def shift(by: Floats) -> Floats:
    return np.array([[1, 0, by[0]], [0, 1, by[1]], [0, 0, 1]])


def _sharpest(
    points: Floats, warp_of: Callable[[float, float], Floats], most: float, size: float, axis: int
) -> tuple[Floats, float]:
    """The angle and the taper are sought in ever finer steps."""
    half, bin_width = float(np.abs(points).max()), size / (8 if axis else 4)

    def sharpness(angle: float, taper: float, *, every: int = 1) -> float:
        places = transformed(points[::every], warp_of(angle, taper / half))[:, axis]
        counts = np.bincount(((places - places.min()) / bin_width).astype(np.intp))
        return float(np.square(np.convolve(counts, [1, 2, 1])).sum())

    def refined(angle: float, taper: float) -> tuple[float, float]:
        for fine in (step, step / 2, step / 4):
            angle = max(_near(angle, 3 * fine, fine), key=partial(sharpness, taper=taper))
            taper = max(_near(taper, 3 * fine, fine), key=partial(sharpness, angle))
        return angle, taper

    step = min(max(size / half / 2, _FINEST_STEP), _COARSEST_STEP)
    angle = max(_near(0, most, step / 2), key=partial(sharpness, taper=0))
    # Under a taper, that is the angle of only some of the rows.
    pairs = product(_near(angle, _MOST_TAPER, step), _near(0, _MOST_TAPER, 2 * step))
    starts = [(angle, 0.0), *nlargest(2, pairs, lambda pair: sharpness(*pair, every=4))]
    angle, taper = max(starmap(refined, starts), key=lambda pair: sharpness(*pair))
    return warp_of(angle, taper / half), sharpness(angle, taper) / sharpness(0, 0)


def _near(value: float, reach: float, step: float) -> list[float]:
    count = round(reach / step)
    return [value + step * at for at in range(-count, count + 1)]
