"""How the same line of text is drawn differently."""

from collections.abc import Iterator
from itertools import starmap

import cv2
import numpy as np
from numpy.typing import NDArray

from ..scene import Words
from ..scene.pixels import Pixels, distance
from ..text.sheets import Rect, around
from .findings import Ledger, recolouring
from .labels import wording_of
from .likeness import Likeness, Shift

_SAME_INK = 0.12  # The share by which a line's ink varies with where it falls between pixels.


def has_same_letters(likeness: Likeness, old: Words, new: Words) -> bool:
    """The pixels show it, however the two were read."""
    overlays = _overlays(likeness, old, new)
    rect, shift = overlays[0]
    if not (shared := likeness.shared(rect, shift)).area:
        return False
    # A slide redraws the whole line. One redrawn stroke may be an `l` that became an `I`.
    is_one_stroke = 0 < likeness.differences(shared, shift).any(axis=0).sum() < 0.3 * new.size
    return not is_one_stroke and any(starmap(likeness.has_same_strokes, overlays))


def has_other_letters(likeness: Likeness, old: Words, new: Words) -> bool:
    return all(starmap(likeness.has_other_strokes, _overlays(likeness, old, new)))


def _overlays(likeness: Likeness, old: Words, new: Words) -> list[tuple[Rect, Shift]]:
    """The best match comes first, but that of `III` may be a whole stroke off."""
    best, dy = likeness.shift_between(old.rect, new.rect)
    by_boxes = round(new.rect.centre[0] - old.rect.centre[0])
    return [
        (around([old.rect.moved(dx, dy), new.rect]).grown(2), (dx, dy))
        for dx in dict.fromkeys([best, by_boxes, by_boxes - 1, by_boxes + 1])
    ]


def restylings(ledger: Ledger, old: Words, new: Words, *, grows: bool) -> Iterator[str]:
    likeness = ledger.likeness
    contrast = max(distance(words.ink, words.background) for words in (old, new))
    is_redrawn = grows or likeness.is_noisy or round(old.rect.left) != round(new.rect.left)
    # The darkest pixel of a thin stroke depends on its background, and on where it falls.
    slack = 8 + (0.3 * contrast if is_redrawn else 0.25 * distance(old.background, new.background))
    inks = _ink(likeness.before, old), _ink(likeness.after, new)
    amounts = [max(float(ink.sum()), 1e-3) for ink in inks]
    # A stroke that falls between two pixels is wider and paler, but has as much ink.
    has_same_ink = (
        abs(amounts[1] / amounts[0] - 1) < _SAME_INK
        and distance(old.background, new.background) <= likeness.colour_slack
    )
    if distance(old.ink, new.ink) > slack:
        yield recolouring("text colour", old.ink, new.ink)
    inks = inks[0] / max(inks[0].max(), 1), inks[1] / max(inks[1].max(), 1)
    weight = max(inks[1].sum() / new.rect.width, 1e-3) / max(inks[0].sum() / old.rect.width, 1e-3)
    zoom = new.rect.width / old.rect.width
    if grows and abs(new.size / old.size - 1) > 0.07 and (zoom > 1) == (new.size > old.size):
        size = old.size * ledger.zoom
        yield f"text size from about {size:.0f} to {size * zoom:.0f} px"
    elif (rules := (_rule(inks[0]), _rule(inks[1])))[0] != rules[1] and len(wording_of(new)) > 3:
        yield f"now {rules[1]}" if rules[1] else f"no longer {rules[0]}"
    elif (
        not 0.8 < weight < 1.25
        and not has_same_ink
        and (grows or not likeness.is_noisy)
        and distance(old.background, new.background) < 40
    ):
        yield "bolder" if weight > 1 else "less bold"
    elif grows:
        yield f"text {abs(zoom - 1):.0%} {'wider' if zoom > 1 else 'narrower'}"


def _ink(pixels: Pixels, words: Words) -> NDArray[np.float64]:
    """How far each pixel is from the background, with room for an underline."""
    rect = words.rect.grown(1)
    rect = rect._replace(bottom=rect.bottom + 0.15 * words.size)
    grey = cv2.cvtColor(pixels[rect.slices], cv2.COLOR_RGB2GRAY)
    return np.asarray(np.abs(grey - np.median(grey[[0, -1]])))


def _rule(ink: NDArray[np.float64]) -> str | None:
    fullness = (ink > 0.5).mean(axis=1)
    if fullness.max() < 0.85:
        return None
    return "underlined" if fullness.argmax() > 0.62 * len(ink) else "struck through"
