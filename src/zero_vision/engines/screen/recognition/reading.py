"""What the recogniser makes of one line."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from ....text.lines import width_of
from ....text.sheets import Rect
from ..detection.box import LineBox


class Glyph(NamedTuple):
    character: str
    x: float
    probability: float
    follows_space: bool = False
    is_raised: bool = False
    rival: str = ""  # What else it may be, among digits, capitals and `l`.


@dataclass(frozen=True)
class Reading:
    box: LineBox
    glyphs: list[Glyph]
    is_monospace: bool = False
    completeness: float = 1.0  # The probability that no character was passed over.

    @cached_property
    def confidence(self) -> float:
        return min([self.completeness, *(glyph.probability for glyph in self.glyphs)])

    @property
    def mean_probability(self) -> float:
        return sum(glyph.probability for glyph in self.glyphs) / max(len(self.glyphs), 1)

    @cached_property
    def letters(self) -> str:
        """Its characters, without spaces."""
        return "".join([glyph.character for glyph in self.glyphs])

    @cached_property
    def alphanumerics(self) -> int:
        """Signs tell less than these do of a line's size, baseline and font."""
        return sum(map(str.isalnum, self.letters))

    @cached_property
    def extent(self) -> Rect:
        """From its first character to its last, as high as its box's core."""
        first, last, size = self.glyphs[0], self.glyphs[-1], self.box.size
        return self.box.core._replace(
            left=first.x - 0.4 * size * width_of(first.character),
            right=last.x + 0.4 * size * width_of(last.character),
        )

    def holding(self, glyphs: list[Glyph]) -> "Reading":
        return replace(self, glyphs=glyphs)
