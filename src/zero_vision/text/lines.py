"""The unit that engines produce and layout arranges."""

import re
from dataclasses import dataclass, replace

CODE_NAMES = {"qr-code": "QR code", "barcode": "barcode"}

_TALL = re.compile(r"[^acegmnopqrsuvwxyz\s.,:;_=+~<>а-яё-]|[бйфё]")
_DESCENDING = re.compile(r"[gjpqy()\[\]{}|@_çąęруф]")
_DIPPING = re.compile(r"[,;/$Q]")
_WIDTHS = dict.fromkeys("iljItfr.,:;'’‘|!()[]", 0.3) | dict.fromkeys("mwMW@%—…", 0.88)
_SQUARE = "[\u2e80-\ud7a3\uff00-\uffef─-╿]"  # Slow to compile, and seldom needed.


@dataclass(frozen=True, slots=True)
class Line:
    """A run of text with no wide gap in it. Edges are pixels from the image's top left."""

    text: str
    left: float
    top: float
    right: float
    bottom: float
    confidence: float | None = None
    # The x of each character's middle, spaces included, from engines that know it.
    centres: tuple[float, ...] = ()
    # Radians clockwise from level. The edges bound the tilted line.
    tilt: float = 0.0
    # The box is as tall as the font, whichever letters it holds.
    loose: bool = False
    bold: bool = False  # Known only of a PDF's own text.
    # "qr-code" or "barcode", when the text is a code's content and the box is the code's.
    kind: str | None = None
    # The width of a cell, if the engine knows this to be a whole row of a character grid.
    pitch: float | None = None
    # By the look of its letters, though it is on no grid. None if the engine cannot tell.
    is_monospace: bool | None = None
    # The same line as it is arranged: on a straightened copy of a crooked picture, or in a PDF
    # with room made for a gutter.
    level: "Line | None" = None

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def middle(self) -> float:
        return (self.top + self.bottom) / 2

    def moved(self, dx: float, dy: float) -> "Line":
        return replace(
            self,
            left=self.left + dx,
            top=self.top + dy,
            right=self.right + dx,
            bottom=self.bottom + dy,
            centres=tuple(x + dx for x in self.centres),
            level=self.level and self.level.moved(dx, dy),
        )


def width_of(character: str, is_monospace: bool = False) -> float:
    """A character's usual width, in font sizes."""
    return 1.0 if character > "\u2e80" else 0.6 if is_monospace else _WIDTHS.get(character, 0.57)


def extent_of(text: str) -> tuple[float, float]:
    """How far these characters reach above and below their baseline, in font sizes."""
    if not text.isascii() and re.search(_SQUARE, text):
        return 0.84, 0.12
    above = 0.75 if _TALL.search(text) or not text.islower() else 0.55
    return above, 0.21 if _DESCENDING.search(text) else 0.12 * bool(_DIPPING.search(text))
