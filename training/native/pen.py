"""One font at one size, turned into pixels as some system would."""

import ctypes
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from random import Random
from typing import NamedTuple

import cv2
import freetype
import numpy as np

THIRDS = 3  # Ink is kept for each third of a pixel, as a screen's stripes of colour show it.
_ONE = 0x10000
_HINTING = {
    "none": freetype.FT_LOAD_NO_HINTING,
    "slight": freetype.FT_LOAD_TARGET_LIGHT,
    "own": freetype.FT_LOAD_NO_AUTOHINT,
    "full": freetype.FT_LOAD_FORCE_AUTOHINT,
}


class Mark(NamedTuple):
    """One character. Lengths along the line are in thirds."""

    ink: np.ndarray
    left: int
    top: int
    advance: float


@dataclass(frozen=True)
class Hand:
    """A system's way of drawing, and changes of shape that stand for fonts that we lack."""

    hinting: str
    keeps_whole_pixels: bool
    has_stripes: bool
    spread: tuple[float, ...]  # How each third spills into its neighbours.
    gamma: float
    width: float
    boldness: float  # In sizes.
    tracking: float  # In sizes.
    kerning: float = 0  # In sizes: how far a full stop goes under the arm of a letter.

    @classmethod
    def pick(cls, random: Random) -> "Hand":
        uniform = random.uniform
        hinting = random.choice(("none", "none", "slight", "own", "own", "full"))
        has_stripes = random.random() < (0.65 if hinting == "own" else 0.35)
        spill = random.choice((0, uniform(0, 0.12), uniform(0, 0.12) * has_stripes))
        return cls(
            hinting,
            keeps_whole_pixels=hinting == "full" or random.random() < (0.3, 0.8)[hinting == "own"],
            has_stripes=has_stripes,
            spread=(spill, 1 / 3 - spill, 1 / 3, 1 / 3 - spill, spill),
            gamma=random.lognormvariate(-0.05, 0.22),
            width=1 if hinting == "full" else random.choice((1, 1, uniform(0.88, 1.1))),
            boldness=random.choice((0, 0, uniform(-0.012, 0.03))) * (hinting == "none"),
            tracking=random.choices((0, uniform(-0.045, 0.04), uniform(0, 0.2)), (18, 6, 1))[0],
            kerning=random.choice((0, uniform(0.03, 0.17), uniform(0.1, 0.17))),
        )

    def cover_of(self, thirds: np.ndarray) -> np.ndarray:
        """From the ink in each third to how much of each pixel's red, green and blue it covers."""
        smooth = cv2.filter2D(thirds, -1, np.array([self.spread]))
        cover = cv2.LUT(smooth, np.linspace(0, 1, 256, dtype=np.float32) ** self.gamma)
        cover = cover.reshape(len(thirds), -1, THIRDS)
        return cover if self.has_stripes else cover[..., 1:2]


# A bitmap font fills whole pixels.
BITMAP_HAND = Hand("own", True, False, spread=(1,), gamma=1, width=1, boldness=0, tracking=0)


@cache
def _face(path: Path) -> freetype.Face:
    return freetype.Face(str(path))


class Pen:
    def __init__(self, paths: list[Path], em: float, hand: Hand, is_struck_twice: bool) -> None:
        """Each character comes from the first of the files that has it."""
        self._faces, self._em, self._hand = list(map(_face, paths)), em, hand
        self._is_struck_twice = is_struck_twice
        self._marks: dict[str, Mark | None] = {}
        # As for Chromium's screens, a font's size is taken from its letters.
        self.size = (self.mark("H").top / 0.72 + self.mark("x").top / 0.53) / 2
        self.is_monospace = abs(self.mark("i").advance - self.mark("H").advance) < 0.5
        self.tuck = 0 if self.is_monospace else hand.kerning * em

    def mark(self, character: str) -> Mark | None:
        if character not in self._marks:
            face = next((f for f in self._faces if f.get_char_index(ord(character))), None)
            self._marks[character] = face and self._drawn(face, character)
        return self._marks[character]

    def _drawn(self, face: freetype.Face, character: str) -> Mark:
        mark = (self._from_outline if face.is_scalable else _from_bitmap)(face, character)
        if self._is_struck_twice:
            twice = (np.pad(mark.ink, ((0, 0), sides)) for sides in ((0, THIRDS), (THIRDS, 0)))
            mark = mark._replace(ink=np.maximum(*twice))
        tracking = self._hand.tracking * self._em
        advance = mark.advance / THIRDS + tracking
        advance = round(advance) if self._hand.keeps_whole_pixels else advance
        return mark._replace(left=mark.left + int(THIRDS * tracking / 2), advance=THIRDS * advance)

    def _from_outline(self, face: freetype.Face, character: str) -> Mark:
        hand = self._hand
        face.set_char_size(round(64 * self._em))
        widening = freetype.Matrix(round(THIRDS * hand.width * _ONE), 0, 0, _ONE)
        face.load_char(character, _HINTING[hand.hinting] | freetype.FT_LOAD_NO_BITMAP)
        slot = face.glyph
        outline = ctypes.byref(slot._FT_GlyphSlot.contents.outline)
        freetype.FT_Outline_Embolden(outline, ctypes.c_long(round(64 * hand.boldness * self._em)))
        freetype.FT_Outline_Transform(outline, ctypes.byref(widening))
        slot.render(freetype.FT_RENDER_MODE_NORMAL)
        advance = slot.advance.x / 64 if hand.hinting == "full" else slot.linearHoriAdvance / _ONE
        ink = _bytes_of(slot.bitmap)[:, : slot.bitmap.width]
        return Mark(ink, slot.bitmap_left, slot.bitmap_top, THIRDS * hand.width * advance)


def _from_bitmap(face: freetype.Face, character: str) -> Mark:
    face.select_size(0)
    face.load_char(character, freetype.FT_LOAD_RENDER)
    slot = face.glyph
    ink = 255 * np.unpackbits(_bytes_of(slot.bitmap), axis=1).repeat(THIRDS, axis=1)
    blank_rows = int(ink.any(axis=1).argmax()) if ink.size else 0
    top, advance = slot.bitmap_top - blank_rows, THIRDS * slot.advance.x / 64
    return Mark(ink[blank_rows:], THIRDS * slot.bitmap_left, top, advance)


def _bytes_of(bitmap: freetype.Bitmap) -> np.ndarray:
    """The wrapper's own `buffer` is a list, which takes longer than the drawing."""
    rows, pitch = bitmap.rows, bitmap.pitch
    data = ctypes.string_at(bitmap._FT_Bitmap.buffer, rows * pitch)
    return np.frombuffer(data, np.uint8).reshape(rows, pitch)
