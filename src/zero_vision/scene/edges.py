"""Where one colour ends and another begins."""

from collections.abc import Sequence

import cv2
import numpy as np

from .pixels import Pixels, largest_channel, square

_FAINTEST = 2  # A gradient or a soft shadow changes by no more than this from pixel to pixel.
_STRONG = 60
_BLOCK = 16


def is_noisy(pixels: Pixels) -> bool:
    """Whether lossy compression has left ripples beside the edges."""
    green = pixels[:: max(3, pixels.size // 600_000) | 1, :, 1].astype(np.int16)
    steps = np.abs(np.diff(green))
    blocks = steps[:, : steps.shape[1] // _BLOCK * _BLOCK].reshape(-1, _BLOCK)
    beside_edges = blocks[blocks.max(axis=1) > _STRONG]
    ripples = np.count_nonzero((beside_edges > 0) & (beside_edges < 6))
    return bool(ripples > 0.3 * np.count_nonzero(beside_edges == 0))


def edges_of(pixels: Pixels, noisy: bool) -> Pixels:
    """255 where a pixel differs from the one to its right or below it."""
    if noisy:
        light, *hues = cv2.split(cv2.cvtColor(pixels, cv2.COLOR_RGB2YCrCb))
        return _edges_despite_noise(np.asarray(light), hues)
    padded = cv2.copyMakeBorder(pixels, 0, 1, 0, 1, cv2.BORDER_REPLICATE)
    steps = cv2.max(cv2.absdiff(pixels, padded[:-1, 1:]), cv2.absdiff(pixels, padded[1:, :-1]))
    return np.asarray(cv2.threshold(largest_channel(steps), _FAINTEST, 255, cv2.THRESH_BINARY)[1])


def _edges_despite_noise(grey: Pixels, hues: Sequence[cv2.typing.MatLike]) -> Pixels:
    """An edge stands out from the ripples of stronger ones, and a straight one evens them out."""

    def steps(across: cv2.typing.MatLike, down: cv2.typing.MatLike) -> cv2.typing.MatLike:
        right, below = (
            cv2.copyMakeBorder(p, 0, 1, 0, 1, cv2.BORDER_REPLICATE) for p in (across, down)
        )
        return cv2.max(cv2.absdiff(across, right[:-1, 1:]), cv2.absdiff(down, below[1:, :-1]))

    plain, straight = steps(grey, grey), steps(cv2.blur(grey, (1, 7)), cv2.blur(grey, (7, 1)))
    nearby = np.asarray(cv2.dilate(plain, square(9)))
    found = (plain > 4 + nearby // 4) | ((straight > 2 + nearby // 6) & (plain > 1 + nearby // 8))
    # Hue is kept so coarsely that it is asked only where the lightness shows no edge.
    tints = cv2.max(*(cv2.morphologyEx(hue, cv2.MORPH_GRADIENT, square(3)) for hue in hues))
    found |= (np.asarray(tints) > 7) & (nearby < 14)
    return np.asarray(cv2.morphologyEx(found.view(np.uint8) * 255, cv2.MORPH_CLOSE, square(3)))
