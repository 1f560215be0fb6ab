"""Naming Chinese and Japanese characters, and signs outside our alphabet, with PP-OCR.

Spaces, punctuation and Latin letters stay as our recogniser read them, since PP-OCR drops spaces
and guesses the width of brackets.
"""

import re
import unicodedata

import cv2
import numpy as np

from ..pixels import Pixels
from ..ppocr import PpOcr
from .alphabet import HAN, KANA, PLACEHOLDERS
from .reading import Glyph, Reading
from .strip import crop_of, strip_of

_WIDE = "[々〆\u3041-\u30fa\u30fc-\u9fff\uff66-\uff9f]"  # Slow to compile, and seldom needed.
_LONG_VOWEL = re.compile("(?<=[ァ-ヶ])[一—―-](?![0-9A-Za-z]{2})")
_SURE = 0.9


def with_ideographs(pixels: Pixels, reading: Reading, ppocr: PpOcr, is_japanese: bool) -> Reading:
    box = reading.box
    crop, zoom = crop_of(pixels, box, 48)
    page = 255 - cv2.convertScaleAbs(strip_of(crop)[0].clip(0, 1), alpha=255)
    theirs = [
        glyph._replace(x=box.left + glyph.x / zoom)
        for glyph in ppocr.recognise(np.dstack([page] * 3), is_japanese)
        if not glyph.character.isspace()
    ]
    first, last = reading.glyphs[0].x - 0.6 * box.size, reading.glyphs[-1].x + 0.6 * box.size
    theirs = [g for g in theirs if min(first, box.core.left) < g.x < max(last, box.core.right)]
    glyphs = merged(reading.glyphs, theirs, box.size)
    text = _LONG_VOWEL.sub("ー", "".join(glyph.character for glyph in glyphs))
    return reading.holding([g._replace(character=c) for g, c in zip(glyphs, text, strict=True)])


def merged(ours: list[Glyph], theirs: list[Glyph], size: float) -> list[Glyph]:
    """One line from both readings. What only one of them saw is kept as a doubt."""
    has_ideographs = any(glyph.character in HAN + KANA for glyph in ours)
    glyphs: list[Glyph] = []
    for own, other in _aligned(ours, theirs, size):
        if own and other:
            glyphs.append(_chosen(own, other))
        elif other and has_ideographs and other.probability > _SURE:
            is_clear = all(abs(other.x - glyph.x) > 0.5 * size for glyph in ours)
            if re.match(_WIDE, other.character) or (is_clear and other.character in "、。，"):
                glyphs.append(other._replace(probability=0.8))
        elif own and own.character in PLACEHOLDERS:
            if own.probability > 0.6 and not _is_within(own, theirs, size):
                glyphs.append(own._replace(probability=0.0))
        elif own and (own.probability > 0.97 or not _is_within(own, theirs, size)):
            glyphs.append(own)
    return glyphs


def _is_within(own: Glyph, theirs: list[Glyph], size: float) -> bool:
    """It is a stroke of one of their wide characters."""
    return any(re.match(_WIDE, g.character) and abs(g.x - own.x) < 0.5 * size for g in theirs)


def _chosen(own: Glyph, other: Glyph) -> Glyph:
    if own.character in PLACEHOLDERS:
        return own._replace(character=other.character, probability=other.probability)
    if _are_alike(own, other) and other.character in "？！，":  # Their blank half may not show.
        own = own._replace(character=other.character)
    if _are_alike(own, other) or other.character == "…":
        return own._replace(probability=max(own.probability, 0.8 * other.probability))
    if other.probability > max(own.probability, _SURE) or (
        re.match(_WIDE, other.character) and other.probability > own.probability - 0.1
    ):
        return own._replace(character=other.character, probability=0.75 * other.probability)
    return own


def _are_alike(own: Glyph, other: Glyph) -> bool:
    if own.character in PLACEHOLDERS:
        return bool(re.match(_WIDE, other.character))
    return len({unicodedata.normalize("NFKC", g.character) for g in (own, other)}) == 1


def _aligned(
    ours: list[Glyph], theirs: list[Glyph], size: float
) -> list[tuple[Glyph | None, Glyph | None]]:
    """Pairs that stand in the same place, in order. Like ones are paired first."""
    offers = sorted(
        (distance - _are_alike(own, other), mine, yours)
        for mine, own in enumerate(ours)
        for yours, other in enumerate(theirs)
        if (distance := abs(own.x - other.x) / size) < 0.6
    )
    partners: dict[int, int] = {}
    alone = dict(enumerate(theirs))
    for _, mine, yours in offers:
        if mine not in partners and yours in alone:
            partners[mine] = yours
            del alone[yours]
    pairs: list[tuple[float, Glyph | None, Glyph | None]] = [
        (own.x, own, theirs[partners[at]] if at in partners else None)
        for at, own in enumerate(ours)
    ]
    pairs += [(other.x, None, other) for other in alone.values()]
    return [(own, other) for _, own, other in sorted(pairs, key=lambda pair: pair[0])]
