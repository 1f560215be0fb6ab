"""Turning the pixels of a line into a network's input. Training uses this too."""

import math
from collections.abc import Sequence

import cv2
import numpy as np
from numpy.typing import NDArray

from ..detection.box import LineBox
from ..pixels import Pixels, median_colour

Strip = NDArray[np.float32]

HEIGHT = 24
SIZES_HIGH = 4 / 3  # Room for stacked accents above a line, and for underscores below it.
STRIDE = 4  # The recogniser takes this many columns at a step.
COLUMNS_PER_FRAME = 2
SQUARE = 32  # The side of what the Hangul network sees.
# Lines are read end to end, with this between them. No pixels give it.
DIVIDER = np.zeros((2, HEIGHT, STRIDE), np.float32) - np.array([0, 1], np.float32)[:, None, None]

# Near to luma, which JPEG keeps sharp, but with enough blue to see blue text on black.
_WEIGHTS = np.array([[0.3, 0.5, 0.2]], np.float32)


def crop_of(
    pixels: Pixels, box: LineBox, height: int = HEIGHT, stretch: float = 1.0
) -> tuple[Pixels, float]:
    """The box made level and `height` rows high, and its columns for each pixel of the picture."""
    down = height / (SIZES_HIGH * box.size)
    across = down * stretch
    columns = STRIDE * max(1, math.ceil((box.right - box.left) * across / STRIDE))
    pixels = pixels[:, int(box.start) : int(min(box.stop, pixels.shape[1]))]
    x, y = box.left - box.start, box.middle_at(box.left) - SIZES_HIGH * box.size / 2
    step_x, step_y, slope = 1 / across, 1 / down, box.slope / across
    rise = slope * columns
    left, top = max(0, int(x) - 1), max(0, int(y + min(0, rise)) - 1)
    right, bottom = x + columns * step_x, y + height * step_y + max(0, rise)
    left, top = min(left, pixels.shape[1] - 1), min(top, len(pixels) - 1)
    part = pixels[top : max(top, int(bottom)) + 2, left : max(left, int(right)) + 2]
    is_inside = min(x, y) >= 0 and right <= pixels.shape[1] and bottom <= len(pixels)
    x, y = x - left, y - top
    if down < 0.55:  # Sampling alone would skip thin strokes.
        rows, width = part.shape[:2]
        smaller = max(1, round(width * down)), max(1, round(rows * down))
        part = np.asarray(cv2.resize(part, smaller, interpolation=cv2.INTER_AREA))
        x, step_x = x * smaller[0] / width, step_x * smaller[0] / width
        y, step_y, slope = (length * smaller[1] / rows for length in (y, step_y, slope))
    lean = box.slope * step_y
    source = np.array(
        [
            [step_x, -lean, x + step_x / 2 - 0.5 + lean * height / 2],
            [slope, step_y, y + step_y / 2 - 0.5],
        ]
    )
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    # Beyond the picture's edge lies more of the background.
    beyond = [0, 0, 0] if is_inside else median_colour(part[::2, ::5])
    border = cv2.BORDER_REPLICATE if is_inside else cv2.BORDER_CONSTANT
    crop = cv2.warpAffine(part, source, (columns, height), None, flags, border, beyond)
    return np.asarray(crop), across


def strip_of(crop: Pixels) -> Strip:
    """Two planes that look alike in every theme: distance from the background, and lightness.

    The first shows text that differs in hue alone. The second shows text within a selection.
    """
    height, width = crop.shape[:2]
    margin = min(3 * height // 4, width // 3)  # It may lie outside the text's button or chip.
    background = median_colour(crop[1::3, margin : width - margin : 1 + width // 40])
    difference = cv2.subtract(crop, (*background, 0), dtype=cv2.CV_32F)  # type: ignore[call-overload]
    strip = np.empty((2, height, width), np.float32)
    cv2.transform(np.abs(difference), _WEIGHTS, strip[0])
    cv2.transform(difference, _WEIGHTS, strip[1])
    body = strip[:, height // 4 : -height // 5]
    if body[1].sum() < 0:
        strip[1] *= -1
    # Dim spans, such as comments, are brought up to the strength of the rest.
    peak = cv2.dilate(body[0].max(axis=0, keepdims=True), np.ones((1, height + 1), np.uint8))
    strip /= np.maximum(cv2.blur(peak, (7, 1)), 0.25 * float(peak.max()) + 6)
    return strip.clip(-2, 2, out=strip)


def squares_of(pixels: Pixels, box: LineBox, xs: Sequence[float]) -> Strip:
    """A larger view of the characters at `xs`, each in the middle of a square."""
    box = box.spanning(min(xs) - box.size, max(xs) + box.size)
    crop, zoom = crop_of(pixels, box, SQUARE)
    strip = strip_of(crop)
    lefts = (round((x - box.left) * zoom) - SQUARE // 2 for x in xs)
    return np.stack([strip[..., left : left + SQUARE] for left in lefts])
