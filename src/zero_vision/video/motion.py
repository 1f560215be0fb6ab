"""Telling how a part of a picture is changing."""

import math
from collections.abc import Sequence

import cv2
import numpy as np

from ..media.frames import Plane
from .tiles import edges_of

_FADE_SAMPLES = 150_000
_SLOWEST_FADE = 0.06  # The share of the whole change that came in the last three looks.
_SHIFT_SCALE = 3


def is_fading(read: Plane, looks: Sequence[Plane]) -> bool:
    """In a fade, the same edges keep changing in the same direction."""
    stride = 1 + read.size // _FADE_SAMPLES
    origin, *recent, latest = (
        np.diff(plane[::stride].astype(np.float32)).ravel() for plane in (read, *looks)
    )
    lately, in_all = latest - recent[0], latest - origin
    if (lately * lately).sum() < _SLOWEST_FADE**2 * (in_all * in_all).sum():
        return False  # Only the codec is still sharpening it.
    is_quick = _likeness(recent[-1] - recent[-2], latest - recent[-1]) > 0.3
    return is_quick or _likeness(lately, in_all) > 0.65


def is_pushed_aside(before: Plane, after: Plane) -> bool:
    """Whether one sideways shift explains most of the change."""
    old, new = _coarse_edges(before), _coarse_edges(after)
    spare = cv2.getOptimalDFTSize(2 * old.shape[1]) - old.shape[1]  # So that no shift wraps round.
    spectra = [cv2.dft(np.pad(p, ((0, 0), (0, spare))), flags=cv2.DFT_ROWS) for p in (old, new)]
    products = cv2.mulSpectrums(spectra[0], spectra[1], cv2.DFT_ROWS, conjB=True)
    agreement = cv2.idft(products.sum(axis=0, keepdims=True), flags=cv2.DFT_SCALE)[0]
    energy = min(float((old * old).sum()), float((new * new).sum()))
    return bool(agreement[1:].max() > max(0.5 * energy, 1.5 * agreement[0]))


def _coarse_edges(plane: Plane) -> np.ndarray:
    height, width = (max(side // _SHIFT_SCALE, 2) for side in plane.shape)
    whole = plane[: height * _SHIFT_SCALE, : width * _SHIFT_SCALE]  # Shrinks four times as fast.
    coarse = cv2.resize(whole, (width, height), interpolation=cv2.INTER_AREA)
    return np.diff(coarse.astype(np.float32))


def is_still_near(read: Plane, now: Plane) -> bool:
    """Whether the middle of what was read has scrolled by no more than a quarter of its height."""
    height = len(read)
    start, stop, reach = height * 2 // 5, height * 3 // 5, height // 4
    middle, around = (
        cv2.resize(part, None, fx=1 / _SHIFT_SCALE, fy=1, interpolation=cv2.INTER_AREA)
        for part in (read[start:stop], now[start - reach : stop + reach])
    )
    return bool(cv2.matchTemplate(around, middle, cv2.TM_CCOEFF_NORMED).max() > 0.85)


def has_settled_ink(read: Plane, before: Plane, after: Plane) -> bool:
    """Whether there are new, sharp edges that hold still, as a caption's do on footage."""
    edges = edges_of(after)
    is_steady = cv2.absdiff(before, after) < edges // 8
    is_new = cv2.absdiff(read, after) > edges // 3
    return bool(np.count_nonzero((edges > 60) & is_steady & is_new) > 20)


def _likeness(a: np.ndarray, b: np.ndarray) -> float:
    """The cosine between two vectors."""
    return float((a * b).sum() / max(math.sqrt(float((a * a).sum()) * float((b * b).sum())), 1))
