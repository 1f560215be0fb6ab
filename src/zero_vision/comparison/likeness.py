"""Whether a part of one picture looks like a part of the other, but for compression."""

from collections.abc import Sequence

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image

from ..scene.pixels import Pixels, bounds_of, largest_channel, square
from ..text.sheets import Rect

Shift = tuple[int, int]
Mask = NDArray[np.bool_]
Floats = NDArray[np.float32]

STILL: Shift = (0, 0)
_SEARCH = 4  # Pixels by which the boxes of one thing may disagree.
_STRONG = 60
_STRENGTHS = (0.9, 1, 1.1)  # A stroke between two pixels comes out a little lighter or heavier.
_TILE = 16


class Likeness:
    """Rectangles are on the later picture. A shift is how far a thing went to get there."""

    def __init__(self, before: Pixels, after: Pixels, is_noisy: bool, was_scaled: bool) -> None:
        self.before, self.after, self.was_scaled = before, after, was_scaled
        self.is_noisy = is_noisy or was_scaled or _differ_faintly_throughout(before, after)
        self._looks = [self._look(pixels) for pixels in (before, after)]
        # The least change of colour that counts, and of place.
        self.colour_slack = 9 if self.is_noisy else 1
        self.slack = 3 if was_scaled else 0

    def _look(self, pixels: Pixels) -> tuple[Pixels, Pixels]:
        """The picture as it is compared, and how far each pixel of that may be off."""
        if not self.is_noisy:
            spread = largest_channel(cv2.morphologyEx(pixels, cv2.MORPH_GRADIENT, square(3)))
            return pixels, 2 + spread // 20
        light, *hues = cv2.split(cv2.cvtColor(pixels, cv2.COLOR_RGB2YCrCb))
        # Compression keeps hue coarsely, and leaves ripples as far as a block from any edge.
        planes = [cv2.GaussianBlur(light, (0, 0), 2.0 if self.was_scaled else 0.75)]
        planes += (cv2.GaussianBlur(hue, (0, 0), 2.5) for hue in hues)
        spreads = cv2.morphologyEx(cv2.merge([light, *hues]), cv2.MORPH_GRADIENT, square(15))
        shares = np.array(
            [[0.2 if self.was_scaled else 0.125, 0.06, 0.06, 7], [0, 0.3, 0.1, 9], [0, 0.1, 0.3, 9]]
        )
        return np.asarray(cv2.merge(planes)), np.asarray(cv2.transform(spreads, shares))

    def shared(self, rect: Rect, shift: Shift) -> Rect:
        """The part of it that both pictures show, in whole pixels."""
        whole = Rect(*map(round, rect)).within(bounds_of(self.after))
        return whole.within(bounds_of(self.before).moved(*shift))

    def differences(self, rect: Rect, shift: Shift = STILL) -> Mask:
        """For a rectangle that is `shared`."""
        here, there = rect.slices, rect.moved(-shift[0], -shift[1]).slices
        (old, old_slack), (new, new_slack) = self._looks
        away = cv2.absdiff(old[there], new[here])
        slack = cv2.max(old_slack[there], new_slack[here])
        if self.is_noisy:
            return largest_channel(cv2.subtract(away, slack)) > 0
        return largest_channel(away) > slack

    def is_same(self, rect: Rect, shift: Shift = STILL) -> bool:
        shared = self.shared(rect, shift)
        if shared.area < max(0.6 * rect.area, 1):
            return False
        return int(np.count_nonzero(self.differences(shared, shift))) <= self.is_noisy

    def shift_between(self, old: Rect, new: Rect) -> Shift:
        """The exact shift of a thing whose boxes are only roughly right."""
        dx, dy = (round(b - a) for a, b in zip(old.centre, new.centre, strict=True))
        rough = Rect(*map(round, old.grown(1))).within(bounds_of(self.before))
        near = rough.moved(dx, dy).grown(_SEARCH).within(bounds_of(self.after))
        if not rough.area or near.width < rough.width or near.height < rough.height:
            return dx, dy
        field, sought = (
            cv2.cvtColor(pixels[rect.slices], cv2.COLOR_RGB2GRAY)
            for pixels, rect in ((self.after, near), (self.before, rough))
        )
        scores = np.abs(cv2.matchTemplate(field, sought, cv2.TM_CCOEFF_NORMED))
        _, best, _, (x, y) = cv2.minMaxLoc(scores)
        return (
            (int(near.left + x - rough.left), int(near.top + y - rough.top))
            if best > 0.5
            else (dx, dy)
        )

    def has_slid(self, rect: Rect, shift: Shift) -> bool:
        """Whether it only went a further part of a pixel sideways, and so was drawn anew."""
        if not (pair := self._smeared(rect, shift)):
            return False
        old, new = pair
        away = (new - old)[:, 1:-1]
        if abs(away.sum()) > 0.3 * np.abs(away).sum():
            return False  # Ink came or went.
        most = min(0.7 * np.abs(away).max(), 0.06 * np.ptp(old, axis=(0, 1)).max())
        return bool(_left_by_a_slide(old, new, [1]).max() < most)

    def has_same_strokes(self, rect: Rect, shift: Shift) -> bool:
        """Whether a slide surely explains the text in it. Noise leaves that open."""
        if self.is_noisy or not (pair := self._smeared(rect, shift)):
            return False
        old, new = map(_strokes, pair)
        # Part of a line may be much paler than the rest.
        contrast = cv2.dilate(np.maximum(old, new).max(axis=(0, 2))[None], np.ones((1, 9)))
        most = 0.09 * np.maximum(contrast[0, 1:-1], 20)
        return bool((_left_by_a_slide(old, new, _STRENGTHS) < most).all())

    def has_other_strokes(self, rect: Rect, shift: Shift) -> bool:
        """Whether surely no slide explains the text in it."""
        if self.is_noisy or not (pair := self._smeared(rect, shift)):
            return False
        old, new = map(_strokes, pair)
        contrast = max(old.max(), 1)
        # An underline's gaps around descenders open and close by whole pixels.
        is_rule = np.minimum(old, new).max(axis=2).mean(axis=1) > 0.7 * contrast
        old[is_rule] = new[is_rule] = 0
        return bool(_left_by_a_slide(old, new, _STRENGTHS).max() > 0.15 * contrast)

    def _smeared(self, rect: Rect, shift: Shift) -> tuple[Floats, Floats] | None:
        shared = self.shared(rect, shift)
        if shared.width < 4 or shared.area < 0.6 * rect.area:
            return None
        crops = self.before[shared.moved(-shift[0], -shift[1]).slices], self.after[shared.slices]
        old, new = (cv2.GaussianBlur(crop.astype(np.float32), (7, 1), 1.2) for crop in crops)
        return np.asarray(old, np.float32), np.asarray(new, np.float32)

    def has_same_shape(self, rect: Rect, shift: Shift) -> bool:
        """Whether it differs in nothing but its colours."""
        shared = self.shared(rect, shift)
        if shared.area < max(0.6 * rect.area, 4):
            return False
        old = _ink(self.before[shared.moved(-shift[0], -shift[1]).slices])
        new = _ink(self.after[shared.slices])
        return bool(np.abs(old - new).max() < (0.55 if self.is_noisy else 0.42))


def _strokes(crop: Floats) -> Floats:
    return np.asarray(np.abs(crop - np.median(crop[[0, -1]], axis=(0, 1))))


def _left_by_a_slide(old: Floats, new: Floats, strengths: Sequence[float]) -> Floats:
    """Each letter's place is rounded by itself, so each column may have gone its own way."""
    middle = old[:, 1:-1]
    misses = [
        np.abs(new[:, 1:-1] - strength * (middle + part * (beside - middle))).max(axis=(0, 2))
        for beside in (old[:, :-2], old[:, 2:])
        for part in (0, 0.25, 0.5, 0.75)
        for strength in strengths
    ]
    return np.asarray(np.min(misses, axis=0))


def _ink(crop: Pixels) -> Floats:
    """From 0 for the background to 1 for the strongest ink."""
    grey = cv2.GaussianBlur(cv2.cvtColor(crop, cv2.COLOR_RGB2GRAY), (3, 3), 0.6)
    away = np.abs(grey - np.median(grey[[0, -1]])).astype(np.float32)
    return np.asarray(away / max(away.max(), 1))


def _differ_faintly_throughout(before: Pixels, after: Pixels) -> bool:
    """As they do when one was given a palette, smoothed, or drawn with other anti-aliasing."""
    height, width = (
        min(a, b) // _TILE * _TILE for a, b in zip(before.shape[:2], after.shape, strict=False)
    )
    if not height or not width:
        return False

    def tiles(pixels: cv2.typing.MatLike) -> Pixels:
        rows = pixels.reshape(height // _TILE, _TILE, -1).max(axis=1)
        return np.asarray(rows.reshape(len(rows), width // _TILE, -1).max(axis=2))

    old, new = before[:height, :width], after[:height, :width]
    contrast = tiles(cv2.morphologyEx(new, cv2.MORPH_GRADIENT, square(3)))
    away = tiles(cv2.absdiff(old, new))[contrast > _STRONG]
    faint = np.count_nonzero((away > 2) & (away < contrast[contrast > _STRONG] // 3))
    away_flat = tiles(cv2.absdiff(old, new))[contrast == 0]
    # A new colour for the background or for all the text is just as faint, but is even.
    is_even = len(np.unique(away)) < 6 or np.count_nonzero(away_flat > 2) > len(away_flat) / 2 > 0
    has_palette = any(Image.fromarray(pixels).getcolors(256) for pixels in (before, after))
    return bool(faint > (0.1 if has_palette else 0.7) * len(away) > 0 and not is_even)
