"""Changes to the whole window, which would otherwise be said of each thing in it."""

from typing import NamedTuple

import cv2
import numpy as np

from ..scene.pixels import Pixels
from ..text.sheets import Rect

_WIDEST_BAR = 36


class Veil(NamedTuple):
    """A see-through sheet over everything, such as the backdrop of a dialog."""

    clearness: float
    tint: tuple[float, ...]

    def over(self, pixels: Pixels) -> Pixels:
        return np.asarray(cv2.transform(pixels, np.c_[np.eye(3) * self.clearness, self.tint]))

    def lifted_from(self, pixels: Pixels) -> Pixels:
        matrix = np.c_[np.eye(3), np.negative(self.tint)] / self.clearness
        return np.asarray(cv2.transform(pixels, matrix))


def veil_between(clear: Pixels, veiled: Pixels) -> Veil | None:
    height, width = map(min, clear.shape[:2], veiled.shape[:2])
    some = slice(0, height, height // 200 + 1), slice(0, width, width // 200 + 1)
    was, now = (pixels[some].reshape(-1, 3).astype(np.float32) for pixels in (clear, veiled))
    light = was.mean(axis=1)
    ends = light < light.min() + 50, light > light.max() - 30
    if np.ptp(light) < 120:
        return None
    spans = [
        np.median(side[ends[1]], axis=0) - np.median(side[ends[0]], axis=0) for side in (was, now)
    ]
    clearness = float(spans[1].sum() / spans[0].sum())
    tint = np.median(now - clearness * was, axis=0)
    fits = np.abs(now - clearness * was - tint).max(axis=1) < 6
    # Paler text on the same background fits too, so the background itself must have changed.
    has_changed = np.median(np.abs(now - was)) > 8 and np.median(np.abs(now - was)[ends[0]]) > 2
    is_veil = 0.05 < clearness < 0.9 and has_changed and min(fits[end].mean() for end in ends) > 0.5
    return Veil(clearness, tuple(tint.tolist())) if is_veil else None


def scroll_bar_of(pixels: Pixels) -> Rect | None:
    """An even track down the right edge, with one thumb in it."""
    height, width = pixels.shape[:2]
    if min(height, width) < 4 * _WIDEST_BAR:
        return None
    strip = pixels[:, -_WIDEST_BAR:, 1].astype(np.int16)
    is_track = np.abs(strip - np.median(strip[:, -1])) <= 8
    if is_track[:, -1].mean() < 0.97:
        return None
    _, _, stats, _ = cv2.connectedComponentsWithStats((~is_track).view(np.uint8), connectivity=4)
    for x, _, across, down, area in stats[1:].tolist():
        margin = _WIDEST_BAR - x - across
        is_thumb = x > 0 and 4 <= across <= 22 and down > 3 * across and area > 0.85 * across * down
        if is_thumb and margin <= across:
            return Rect(width - across - 2 * margin, 0, width, height)
    return None
