"""Parts of a picture, and their colours."""

import math

import cv2
import numpy as np
from numpy.typing import NDArray

from ..text.sheets import Rect

Pixels = NDArray[np.uint8]
Colour = tuple[int, ...]

_SAMPLES = 400


def bounds_of(pixels: NDArray[np.generic]) -> Rect:
    return Rect(0, 0, pixels.shape[1], pixels.shape[0])


def scaled(rect: Rect, factor: float) -> Rect:
    return Rect(*(edge * factor for edge in rect))


def share_within(rect: Rect, other: Rect) -> float:
    return rect.within(other).area / max(rect.area, 1e-6)


def hex_of(colour: Colour) -> str:
    return "#" + bytes(colour).hex()


def distance(colour: Colour, other: Colour) -> int:
    return max(abs(a - b) for a, b in zip(colour, other, strict=True))


def usual_colour(samples: Pixels) -> Colour:
    """A colour that occurs among the samples, from the middle of their commonest shade."""
    listed = samples.reshape(-1, 3)
    listed = listed[:: len(listed) // _SAMPLES | 1]
    if not len(listed):
        return 0, 0, 0
    shades = (listed >> 5) @ np.array([64, 8, 1])
    alike = listed[shades == np.bincount(shades).argmax()]
    return tuple(alike[alike.sum(axis=1).argsort()[len(alike) // 2]].tolist())


def sampled(crop: NDArray[np.generic]) -> tuple[slice, slice]:
    """Enough of its rows and columns to tell its colours by."""
    side = math.isqrt(4 * _SAMPLES)
    return slice(None, None, crop.shape[0] // side + 1), slice(
        None, None, crop.shape[1] // side + 1
    )


def ink_and_background(pixels: Pixels, rect: Rect) -> tuple[Colour, Colour]:
    """Thin strokes blend with their background, so the ink is the colour furthest from it."""
    crop = pixels[rect.grown(1).slices]
    if not crop.size:
        return (0, 0, 0), (0, 0, 0)
    background = usual_colour(np.concatenate([crop[0], crop[-1]]))
    inner = crop[1:-1, 1:-1] if min(crop.shape[:2]) > 4 else crop
    away = cv2.cvtColor(cv2.absdiff(inner, (*background, 0)), cv2.COLOR_RGB2GRAY)  # type: ignore[call-overload]
    x, y = cv2.minMaxLoc(away)[3]
    return tuple(inner[y, x].tolist()), background


def largest_channel(pixels: cv2.typing.MatLike) -> Pixels:
    first, second, third = cv2.split(pixels)
    return np.asarray(cv2.max(cv2.max(first, second), third), np.uint8)


def square(side: int) -> Pixels:
    return np.ones((side, side), np.uint8)
