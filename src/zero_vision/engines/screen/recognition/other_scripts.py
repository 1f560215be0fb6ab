"""Naming the characters of which the recogniser gives only the script."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import partial

from ..pixels import Pixels
from ..ppocr import PpOcr
from ..threads import spread
from .alphabet import FOREIGN, HAN, HANGUL, INVERTED, KANA, PLACEHOLDERS, UNKNOWN
from .hangul import with_hangul
from .ideographs import with_ideographs
from .reading import Reading
from .spelling import narrowed

UNREAD = "\ufffd"
_PLACEHOLDER = re.compile(f"[{PLACEHOLDERS}]")
_SCRIPT_OF = {HANGUL: HANGUL, HAN: HAN, KANA: HAN, FOREIGN: FOREIGN}


def with_other_scripts(
    pixels: Pixels, readings: list[Reading], ppocr: PpOcr, threads: int
) -> Iterator[Reading]:
    """A character that none can name is given as UNREAD."""
    unnamed = [reading for reading in readings if _PLACEHOLDER.search(reading.letters)]
    on_screen = sum(map(_scripts, unnamed), Counter[str]())
    plain = (reading for reading in readings if not _PLACEHOLDER.search(reading.letters))
    yield from plain if on_screen else map(narrowed, plain)
    is_japanese = 10 * sum(reading.letters.count(KANA) for reading in unnamed) > on_screen[HAN]
    named = spread(partial(_named, pixels, ppocr, on_screen, is_japanese), unnamed, threads)
    yield from (reading for reading in named if reading.glyphs)


def _scripts(reading: Reading) -> Counter[str]:
    """How much of each script it surely holds."""
    return Counter(
        _SCRIPT_OF[g.character]
        for g in reading.glyphs
        if g.character in _SCRIPT_OF and g.probability > 0.6
    )


def _named(
    pixels: Pixels, ppocr: PpOcr, on_screen: Counter[str], is_japanese: bool, reading: Reading
) -> Reading:
    own, total = _scripts(reading), max(1, on_screen.total())
    # A line is in one of these scripts. A short one follows the rest of the screen.
    script = max(
        (HANGUL, HAN, FOREIGN), key=lambda script: own[script] + 1.9 * on_screen[script] / total
    )
    is_attested = on_screen[script] > 1 or any(
        g.probability > 0.9 for g in reading.glyphs if g.character == script != FOREIGN
    )
    glyphs = []
    for glyph in reading.glyphs:
        if glyph.character == INVERTED or (glyph.character in _SCRIPT_OF and not is_attested):
            glyph = glyph._replace(character=UNKNOWN)
        elif _SCRIPT_OF.get(glyph.character, script) != script:
            glyph = glyph._replace(character=script)
        glyphs.append(glyph)
    reading = reading.holding(glyphs)
    if HANGUL in reading.letters:
        reading = with_hangul(pixels, reading)
    is_foreign = FOREIGN in reading.letters and not ppocr.is_users_own
    if _PLACEHOLDER.search(reading.letters) and not is_foreign:
        reading = with_ideographs(pixels, reading, ppocr, is_japanese)
    kept = [
        g._replace(character=UNREAD) if g.character in PLACEHOLDERS else g
        for g in reading.glyphs
        if g.character != UNKNOWN
    ]
    is_whole = len(kept) == len(reading.glyphs)
    return Reading(
        reading.box, kept, reading.is_monospace, reading.completeness if is_whole else 0.25
    )
