"""Pictures as arrays, and rectangles on them."""

import cv2
import numpy as np
from numpy.typing import NDArray

from ...media.pixmap import Pixels as Pixels
from ...text.sheets import Rect

_CELL = 8


def resized(pixels: Pixels, scale: float) -> Pixels:
    if scale == 1:
        return pixels
    method = cv2.INTER_AREA if scale < 1 else cv2.INTER_LINEAR
    return np.asarray(cv2.resize(pixels, None, fx=scale, fy=scale, interpolation=method))


def gathered(rects: list[Rect], shape: tuple[int, ...]) -> list[Rect]:
    """Regions of a picture of this shape that hold the rectangles, with room around them."""
    cells = np.zeros((shape[0] // _CELL + 1, shape[1] // _CELL + 1), np.uint8)
    for rect in rects:
        margin = 16 + min(rect.width, rect.height, 60)
        left, top, right, bottom = (int(edge) // _CELL for edge in rect.padded(margin))
        cells[top : bottom + 1, left : right + 1] = 1
    outlines = (
        cv2.findContours(cells, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0] if rects else ()
    )
    bounds = map(cv2.boundingRect, outlines)
    return [Rect(*(_CELL * edge for edge in (x, y, x + w, y + h))) for x, y, w, h in bounds]


def median_along(values: NDArray[np.floating], axis: int = 0) -> NDArray[np.floating]:
    """It keeps the axis. `np.median` is slower, and loads a large module on its first call."""
    count = values.shape[axis]
    middle = np.sort(values, axis).take([(count - 1) // 2, count // 2], axis)
    return np.asarray(middle.mean(axis, keepdims=True))


def median_colour(pixels: Pixels) -> list[int]:
    channels = pixels.reshape(-1, 3).T.copy()
    channels.sort(kind="stable")  # For bytes, that is a quick count.
    return list(channels[:, channels.shape[1] // 2].tolist())


def ink_of(crop: Pixels) -> Pixels:
    """How far each pixel's lightness is from the background's."""
    if not crop.size:
        return crop[..., 0]
    grey = cv2.cvtColor(crop, cv2.COLOR_RGB2GRAY)
    sample = np.sort(grey[::2, :: 2 + grey.shape[1] // 40], axis=None, kind="stable")
    return np.asarray(cv2.absdiff(grey, np.full_like(grey, sample[len(sample) // 2])))
