"""Whether a font's Unicode map is to be believed, from the shapes of its glyphs.

This is only grounds for suspicion, which a reading of the pixels then settles.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count
from operator import attrgetter
from typing import NamedTuple

from ...text.sheets import Rect
from .glyphs import UNKNOWN, Glyph, ink_of, is_unmapped, outlines_in
from .tex import signs_of

_SHORT = frozenset("acemnorsuvwxz" + "авеикмнопстхчшыьэюя")
_TALL = frozenset("ABCDEFGHIKLMNOPRSTUVWXYZ")
_RISING, _FALLING = frozenset("bdhkl"), frozenset("gpqy")
_LOW = frozenset(".,")
_OUTLINES = {"0": (2, 3), "4": (1, 2), "6": (2,), "8": (3,), "9": (2,)}
_OUTLINES |= dict.fromkeys("12357", (1,))
_TOLERANCE = 0.13  # Ems.
_kind = attrgetter("style", "text")


class Doubt(NamedTuple):
    font: int
    name: str
    characters: set[str]  # Those that may not be what they claim.
    is_unmapped: bool


@dataclass
class Fonts:
    """What is known so far of a document's fonts, by name."""

    sound: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))  # Characters.
    wrong: set[str] = field(default_factory=set)

    def doubts(self, text_page: int, glyphs: list[Glyph]) -> Iterator[Doubt]:
        fonts: dict[int, dict[str, int]] = defaultdict(dict)
        for (style, text), at in dict(zip(map(_kind, glyphs), count())).items():
            fonts[style.font][text] = at
        for font, places in fonts.items():
            name = glyphs[next(iter(places.values()))].style.name
            sound = self.sound[name]
            if name in self.wrong:
                yield Doubt(font, name, set(places), is_unmapped=False)
            elif not sound.issuperset(places) and (samples := _samples(glyphs, places)):
                # TeX's bitmap fonts have no name and no map, and their codes are right even so.
                # The codes of its mathematical fonts are known.
                needs_map = name and signs_of(name) is None
                unmapped = {
                    t for t, g in samples.items() if needs_map and is_unmapped(text_page, g)
                }
                odd = {*unmapped, *_odd(text_page, samples, sound)} - sound
                if odd:
                    yield Doubt(font, name, odd, bool(unmapped))
                elif name:
                    sound.update(samples)


def _samples(glyphs: list[Glyph], places: dict[str, int]) -> dict[str, Glyph]:
    """The letters of a ligature share one box, which says nothing of either."""
    return {
        text: glyphs[at]
        for text, at in places.items()
        if text == UNKNOWN
        or (
            not glyphs[at].is_piece
            and [g.left for g in glyphs[max(at - 1, 0) : at + 2]].count(glyphs[at].left) == 1
        )
    }


def _odd(text_page: int, samples: dict[str, Glyph], sound: set[str]) -> Iterator[str]:
    style = next(iter(samples.values())).style
    if UNKNOWN in samples:
        yield UNKNOWN
    accented = [text for text in samples if "À" <= text <= "ÿ"]
    if len(accented) > max(4, sum(text.isascii() and text.isalpha() for text in samples)):
        yield from accented  # Another alphabet, taken for Latin-1.
    if style.angle % 90 == 0:
        inks = zip(samples, ink_of(text_page, list(samples.values())), strict=True)
        yield from _misshapen({text: ink for text, ink in inks if ink.area})
    for digit in (_OUTLINES.keys() & samples.keys()) - sound:
        if outlines_in(style.font, digit) not in (0, *_OUTLINES[digit]):
            yield digit


def _misshapen(inks: dict[str, Rect]) -> Iterator[str]:
    for group in (_SHORT, _TALL):
        tops = sorted(ink.top for text, ink in inks.items() if text in group)
        for text in group & inks.keys():
            ink = inks[text]
            if ink.bottom > _TOLERANCE or abs(ink.top - tops[len(tops) // 2]) > _TOLERANCE:
                yield text
    has_small_capitals = all(inks[text].bottom < _TOLERANCE for text in _FALLING & inks.keys())
    for text, ink in inks.items():
        if text in _LOW:
            is_odd = ink.top < -0.3
        elif text in _RISING:
            is_odd = ink.bottom > _TOLERANCE or (ink.top > -0.56 and not has_small_capitals)
        elif "\u4e00" <= text <= "\u9fff":
            is_odd = max(ink.width, ink.height) < 0.55
        else:
            is_odd = text.isascii() and text.isalnum() and ink.height < 0.25
        if is_odd:
            yield text
