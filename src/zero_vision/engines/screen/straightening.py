"""A scan or a photograph whose rows slope: warp it until they are level, and put its lines back.

Half a degree is enough to part a column of prices from their items.
"""

import math
from dataclasses import dataclass, replace
from itertools import product
from statistics import median

import cv2
import numpy as np

from ...text.lines import Line
from ...text.sheets import Rect, rect_of
from .detection.box import LineBox
from .detection.decoding import Found
from .networks import Floats
from .photos import is_grainy
from .pixels import Pixels, median_colour, resized
from .warps import levelling, shift, squaring, transformed

_FEWEST_LINES = 4
_LONGEST_SIDE = 32_000  # That OpenCV can warp.
_SIZE = 10  # Pixels. Text is shrunk to this for the search.
_FEWEST_POINTS, _MOST_POINTS = 200, 6000
# In sizes: a drop from one end of a row to the other. The detector sees only a part of it.
_HARMLESS, _SUSPECT = 0.2, 0.08
_SHARPER, _PLAINLY_SHARPER = 1.03, 1.35
_MOST_TILTED = 0.2
_AGREEMENT, _AGREEMENT_IN_A_PHOTO = 0.8, 0.6


@dataclass(frozen=True)
class Straightened:
    pixels: Pixels
    back: Floats  # The warp to the picture as it was given.
    origin: Floats  # Moved by this, its text lies about where it did.

    def put_back(self, line: Line) -> Line:
        x, y = rect_of(line).centre
        along = x + math.cos(line.tilt), y + math.sin(line.tilt)
        points = [*product((line.left, line.right), (line.top, line.bottom)), (x, y), along]
        *corners, (x, y), (to_x, to_y) = transformed(np.array(points), self.back).tolist()
        xs, ys = zip(*corners, strict=True)
        bounds = Rect(min(xs), min(ys), max(xs), max(ys))._asdict()
        tilt, level = math.atan2(to_y - y, to_x - x), line.moved(*self.origin.tolist())
        return replace(line, **bounds, centres=(), tilt=tilt, level=level)


def straightened(pixels: Pixels, found: Found) -> Straightened | None:
    """None if it is level already."""
    boxes = [box for box in found.lines if box.right - box.left > box.size and box.score > 0.6]
    if (count := len(boxes) + len(found.slanted)) < _FEWEST_LINES:
        return None
    is_a_photo, is_steep = is_grainy(pixels), 8 * len(found.slanted) > len(boxes)
    if not (is_a_photo or is_steep or _seem_to_slope(boxes)):
        return None
    size = median(box.size for box in boxes) if boxes else 2 * _SIZE
    points = _strokes(pixels, [box.rect for box in boxes] + found.slanted, min(1, _SIZE / size))
    if len(points) < _FEWEST_POINTS:
        return None
    middle = points.mean(axis=0)  # So that a taper shrinks as much as it stretches.
    points -= middle
    warp, gain = levelling(points, size)
    level = transformed(points, warp)
    if gain < _SHARPER or np.ptp(level[:, 1] - points[:, 1]) < _HARMLESS * size:
        return None
    # A slight turn also sharpens a screenshot, if it brings the rows of two panes into step.
    least = _AGREEMENT_IN_A_PHOTO if is_a_photo else _AGREEMENT
    is_plain = is_steep and gain > _PLAINLY_SHARPER
    if not is_plain and _agreement(boxes, warp @ shift(-middle)) < least:
        return None
    if _count_tilted(boxes, points + middle, level) > _MOST_TILTED * count:
        return None  # It is only a sign or a stamp that slants.
    upright, gain = squaring(level, size)
    return _warped(pixels, upright @ warp if gain > _SHARPER else warp, middle)


def _weights(boxes: list[LineBox]) -> Floats:
    """A long line shows its slope far better than a short one."""
    weights = np.array([min((b.right - b.left) / b.size, 15) ** 3 * b.score for b in boxes])
    return np.asarray(weights / weights.sum())


def _seem_to_slope(boxes: list[LineBox]) -> bool:
    """All one way, or like a fan. This spares nearly every screenshot the search."""
    lefts, rights, middles, sizes, _, _, leans, *_ = np.array(boxes).T
    weights = _weights(boxes)
    heights = middles - weights @ middles
    fan = weights @ (leans * heights) / math.sqrt(weights @ heights**2 + 1)
    shared = math.hypot(weights @ leans, fan)
    is_steady = shared > _AGREEMENT * math.sqrt(weights @ leans**2)
    return bool(is_steady and shared * (rights.max() - lefts.min()) > _SUSPECT * (weights @ sizes))


def _agreement(boxes: list[LineBox], warp: Floats) -> float:
    """The cosine between the slopes that the detector saw and those that the warp undoes."""
    if not boxes:
        return 0
    centres, weights = np.array([box.rect.centre for box in boxes]), np.sqrt(_weights(boxes))
    across, down = (transformed(centres + np.array([1, 0]), warp) - transformed(centres, warp)).T
    seen, undone = weights * [box.lean for box in boxes], weights * -down / across
    return float(seen @ undone / (np.linalg.norm(seen) * np.linalg.norm(undone) + 1e-12))


def _count_tilted(boxes: list[LineBox], before: Floats, after: Floats) -> int:
    """The clear, level lines whose strokes a warp sets on a slope."""
    count, (xs, ys) = 0, before.T
    for left, top, right, bottom in (b.rect for b in boxes if b.score > 0.9 and not b.slope):
        own = (left < xs) & (xs < right) & (top < ys) & (ys < bottom)
        if own.sum() > 10:
            was, now = (abs(np.polyfit(p[own, 0], p[own, 1], 1)[0]) for p in (before, after))
            count += now > was + 0.03
    return int(count)


def _strokes(pixels: Pixels, rects: list[Rect], scale: float) -> Floats:
    """Points on the sides of the letters. Level rules have none."""
    grey = cv2.cvtColor(resized(pixels, scale), cv2.COLOR_RGB2GRAY)
    within = np.zeros(grey.shape, bool)
    for rect in rects:
        within[Rect(*(scale * edge for edge in rect)).grown(2).slices] = True
    steps = cv2.absdiff(grey[:, 1:], grey[:, :-1]) * within[:, 1:]
    points = np.argwhere(steps > max(8, steps.max(initial=0) // 5))[:, ::-1]
    chance = np.random.default_rng(0)
    points = points[chance.permutation(len(points))[:_MOST_POINTS]]
    # Spread over their pixels, or the picture's own rows would look sharpest.
    return np.asarray((points + chance.random(points.shape)) / scale)


def _warped(pixels: Pixels, warp: Floats, middle: Floats) -> Straightened | None:
    """None if the warp would make the picture far larger."""
    height, width, _ = pixels.shape
    corners = np.array([*product((0, width), (0, height))]) - middle
    if (corners @ warp[2, :2]).min() < -0.4:
        return None
    corners = transformed(corners, warp)
    least = corners.min(axis=0)
    forth = shift(-least) @ warp @ shift(-middle)
    shape = np.ceil(corners.max(axis=0) - least).astype(int).tolist()
    if max(*shape, width, height) > _LONGEST_SIDE or math.prod(shape) > 3 * width * height:
        return None
    beyond = median_colour(pixels[::16, ::16])
    level = cv2.warpPerspective(pixels, forth, shape, flags=cv2.INTER_CUBIC, borderValue=beyond)
    return Straightened(np.asarray(level), np.asarray(np.linalg.inv(forth)), least + middle)
