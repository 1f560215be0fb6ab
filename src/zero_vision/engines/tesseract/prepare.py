"""Making a screenshot look like the scanned page that Tesseract was trained on."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL.Image import Image

MARGIN = 16

# Tesseract reads best when a typical letter is about this many pixels tall.
_LETTER_HEIGHT = 22
_MOST_ENLARGED = 3.5
_MOST_PIXELS = 30_000_000
_LONGEST_SIDE = 32_000
_FAINTEST_INK = 24

Grey = NDArray[np.uint8]


@dataclass(frozen=True)
class PreparedImage:
    """A position on it is `MARGIN + scale * position` on the picture that it was made from."""

    png: bytes
    scale: float


def prepare(image: Image, *, longest_side: int = _LONGEST_SIDE) -> PreparedImage | None:
    """Dark text on white, at a size that suits Tesseract. None for a picture with no ink."""
    pixels = np.asarray(image)
    letter = _letter_height(pixels)
    ink = _ink(pixels, letter)
    if ink.max() < _FAINTEST_INK // 2:
        return None
    scale = min(
        max(_LETTER_HEIGHT / letter, min(1.0, 2 * _LETTER_HEIGHT / letter)),
        _MOST_ENLARGED,
        (_MOST_PIXELS / ink.size) ** 0.5,
        longest_side / max(ink.shape),
    )
    size = [max(1, round(side * scale)) for side in image.size]
    smoothing = cv2.INTER_CUBIC if scale > 1 else cv2.INTER_AREA
    page = 255 - cv2.resize(_darken(ink, letter), size, interpolation=smoothing)
    padded = np.pad(page, MARGIN, constant_values=255)
    return PreparedImage(cv2.imencode(".png", padded)[1].tobytes(), scale)


def _letter_height(pixels: Grey) -> float:
    marked = (_edges(pixels, 2) > _FAINTEST_INK).astype(np.uint8)
    shapes = cv2.connectedComponentsWithStats(marked)[2][1:]
    width, height = shapes[:, cv2.CC_STAT_WIDTH], shapes[:, cv2.CC_STAT_HEIGHT]
    heights = height[(height > 5) & (height < 400) & (width > 2)]
    return float(np.median(heights)) - 1 if heights.size else _LETTER_HEIGHT


def _ink(pixels: Grey, letter: float) -> Grey:
    """Each pixel's distance from the background around it, which makes every theme the same."""
    ink = _strongest(np.asarray(cv2.absdiff(pixels, _background(pixels, letter)), np.uint8))
    # Rules and frames would be read as dashes and bars.
    length = round(8 * letter) | 1
    for shape in ((1, length), (length, 1)):
        rules = cv2.morphologyEx(ink, cv2.MORPH_OPEN, np.ones(shape, np.uint8), borderValue=0)
        ink = np.asarray(cv2.subtract(ink, rules), np.uint8)
    return ink


def _background(pixels: Grey, letter: float) -> Grey:
    """For each pixel, the colour of the nearest plain surface: a page, a pane or a button."""
    smooth = np.asarray(cv2.blur(pixels, (3, 3)), np.uint8)
    plain = _edges(smooth, 3) < _FAINTEST_INK // 3
    _, labels, shapes, _ = cv2.connectedComponentsWithStats(plain.astype(np.uint8), connectivity=4)
    width, height, area = shapes[:, 2:].T
    # The strokes of a large heading are plain too, but they are neither vast nor wide.
    is_surface = (area > 200 * letter**2) | ((area > 5 * letter**2) & (width > 1.25 * height))
    is_surface[0] = False
    surface = is_surface[labels]
    if surface.mean() < 0.2:
        return np.full_like(pixels, np.median(pixels.reshape(-1, 3), axis=0))
    _, nearest = cv2.distanceTransformWithLabels(
        (~surface).astype(np.uint8), cv2.DIST_L2, 3, labelType=cv2.DIST_LABEL_PIXEL
    )
    return np.asarray(smooth[surface][nearest - 1], np.uint8)


def _darken(ink: Grey, letter: float) -> Grey:
    """Bring faint text up to the strength of the rest, so that one threshold suits all."""
    reach = np.ones((round(1.5 * letter) | 1,) * 2, np.uint8)
    nearby = np.maximum(cv2.dilate(ink, reach), 2 * _FAINTEST_INK)
    return np.asarray(cv2.divide(ink, nearby, scale=255), np.uint8)


def _edges(pixels: Grey, reach: int) -> Grey:
    kernel = np.ones((reach, reach), np.uint8)
    return _strongest(np.asarray(cv2.morphologyEx(pixels, cv2.MORPH_GRADIENT, kernel), np.uint8))


def _strongest(colours: Grey) -> Grey:
    return np.maximum(np.maximum(colours[..., 0], colours[..., 1]), colours[..., 2])
