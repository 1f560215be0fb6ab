"""Naming Korean syllables, each by its three letters."""

from functools import cache

import numpy as np

from ..networks import WEIGHTS, Floats, load_network
from ..pixels import Pixels
from .alphabet import FIRST_SYLLABLE, HANGUL, JAMO_COUNTS
from .reading import Reading
from .strip import squares_of

_RARITY = 0.01


def with_hangul(pixels: Pixels, reading: Reading) -> Reading:
    glyphs = list(reading.glyphs)
    places = [at for at, glyph in enumerate(glyphs) if glyph.character == HANGUL]
    squares = squares_of(pixels, reading.box, [glyphs[at].x for at in places])
    first, vowel, last = load_network(WEIGHTS / "hangul.onnx")(squares)
    scores = np.einsum("na,nb,nc->nabc", first, vowel, last).reshape(len(places), -1) * _prior()
    for at, own in zip(places, scores, strict=True):
        number = int(own.argmax())
        probability = min(glyphs[at].probability, float(own[number] / own.sum()))
        glyphs[at] = glyphs[at]._replace(
            character=chr(FIRST_SYLLABLE + number), probability=probability
        )
    return reading.holding(glyphs)


@cache
def _prior() -> Floats:
    """The 2,350 syllables in everyday use are the ones that EUC-KR spells in two bytes."""
    syllables = (chr(FIRST_SYLLABLE + number) for number in range(np.prod(JAMO_COUNTS)))
    return np.array([1 if len(s.encode("euc-kr")) == 2 else _RARITY for s in syllables], np.float32)
