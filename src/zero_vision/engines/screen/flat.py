"""Reading level text on a flat ground, which is nearly all the text on a screen."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

import cv2
import numpy as np

from ...text.lines import Line
from .decoding import text_of
from .edges import edge_mask
from .finder import find_lines
from .recropping import bands_for, core_of
from .rules import without_scraps
from .shapes import Rect, bounds, find_shapes
from .splitting import lines_of
from .strip import Pixels, ink_of
from .threads import spread_in_turns
from .transcribe import LineReader, Transcript
from .zeros import settle_zeros

_TALLEST = 420
_WORTH_ANOTHER_CROP = 0.6
_LETTER = re.compile(r"[^\W_Iil1]")
_BRANCH = re.compile("[┌┐└┘├┤┬┴┼╭╮╰╯]")


@dataclass
class FlatText:
    lines: list[Line]
    unexplained: list[Rect]  # Ink that is neither level text, an icon nor a frame.
    line_art: list[Rect]  # Where there may be box-drawing characters.


@dataclass(frozen=True)
class _Crop:
    rect: Rect
    ink: Pixels
    transcript: Transcript | None  # None if its ground is not flat.
    lines: list[Line]

    @property
    def confidence(self) -> float:
        return self.transcript.confidence if self.transcript else 0


def read_flat(pixels: Pixels, reader: LineReader, threads: int) -> FlatText:
    mask = edge_mask(pixels, threads)
    shapes = find_shapes(mask)
    shapes.glyphs = without_scraps(pixels, shapes.glyphs)
    found = find_lines(mask, shapes)
    boxes = [rect for rect in found.lines if rect.height <= _TALLEST]
    boxes.sort(key=lambda rect: -rect.width / rect.height)
    read = partial(spread_in_turns, partial(_read, pixels, reader), threads=threads)
    result = _sorted_out(pixels, _recropped(pixels, read(boxes), found.marks, read))
    result.unexplained += found.tilted + [
        rect
        for rect in found.lines
        if rect.height > _TALLEST
        and cv2.countNonZero(mask[rect.area]) > 0.01 * rect.width * rect.height
    ]
    result.line_art += shapes.frames + result.unexplained
    return result


def _read(pixels: Pixels, reader: LineReader, rect: Rect) -> _Crop:
    ink = ink_of(pixels[rect.top : rect.bottom + 1, rect.left : rect.right + 1])
    strongest = ink.max(axis=0)
    inked = np.flatnonzero(strongest > 0.1 * int(strongest.max()))
    if len(inked):  # Compression leaves faint edges beside a line.
        ink[:, : max(0, inked[0] - 2)] = ink[:, inked[-1] + 3 :] = 0
    if not _is_on_flat_ground(ink):
        return _Crop(rect, ink, None, [])
    transcript = reader.read(ink)
    lines = list(lines_of(transcript, rect, ink, pixels.shape[:2])) if transcript.glyphs else []
    return _Crop(rect, ink, transcript, lines)


def _recropped(
    pixels: Pixels,
    crops: list[_Crop],
    marks: list[Rect],
    read: Callable[[Sequence[Rect]], list[_Crop]],
) -> list[_Crop]:
    """Read lone punctuation at its line's height, and doubtful lines without their clutter."""
    best = {crop.rect: crop for crop in crops}
    is_worded = {crop.rect: _is_worded(crop.transcript) for crop in crops if crop.transcript}
    bare = [rect for rect, worded in is_worded.items() if not worded]
    bands = bands_for(bare + marks, [rect for rect in is_worded if is_worded[rect]], len(pixels))
    again = bands | {
        crop.rect: core
        for crop in crops
        if crop.confidence < _WORTH_ANOTHER_CROP and crop.rect not in bands
        if (core := core_of(pixels, crop.rect, crop.ink))
    }
    for rect, new in zip(again, read(list(again.values())), strict=True):
        if rect in bands or new.confidence > (best[rect].confidence or _WORTH_ANOTHER_CROP):
            best.pop(rect, None)
            best[new.rect] = new
    return list(best.values())


def _sorted_out(pixels: Pixels, crops: list[_Crop]) -> FlatText:
    result = FlatText([], [], [])
    large = [crop.rect for crop in crops if _is_large_type(crop)][:50]
    doubts: dict[Line, list[int]] = {}
    for crop in crops:
        rect, transcript = crop.rect, crop.transcript
        if any(rect != other == bounds([rect, other]) for other in large):
            continue  # A piece of a large letter's outline.
        if transcript is None or _is_nonsense(transcript):
            is_a_toolbar = transcript is not None and len(transcript.icons) > 1
            if rect.height > 8 and not is_a_toolbar:
                result.unexplained.append(rect)
        elif transcript.verdict != "icon":
            result.lines += crop.lines
            doubts |= _doubtful_rings(transcript, crop.lines, rect)
            if _BRANCH.search(text_of(transcript.glyphs)):
                result.line_art.append(rect)
        elif min(rect.width, rect.height) >= 100 or rect.height >= 3 * rect.width:
            result.unexplained.append(rect)
        elif not 0.8 < rect.width / rect.height < 1.25:
            result.line_art.append(rect)
    result.lines = settle_zeros(pixels, result.lines, doubts)
    return result


def _is_large_type(crop: _Crop) -> bool:
    if crop.rect.height <= 40 or crop.transcript is None:
        return False
    return _is_worded(crop.transcript) and crop.transcript.mean_probability > 0.85


def _doubtful_rings(transcript: Transcript, lines: list[Line], rect: Rect) -> dict[Line, list[int]]:
    xs = {
        rect.left + g.x for g in transcript.glyphs if g.character in "O0" and g.probability < 0.99
    }
    places = {line: [at for at, x in enumerate(line.centres) if x in xs] for line in lines if xs}
    return {line: some for line, some in places.items() if some}


def _is_on_flat_ground(ink: Pixels) -> bool:
    """Its top or bottom row is empty, or much of it is, as when it is cropped tightly."""
    strongest = int(ink.max())
    rim = min(np.count_nonzero(row > 0.3 * strongest) for row in (ink[0], ink[-1]))
    return strongest > 6 and bool(
        rim < 0.12 * ink.shape[1] or np.count_nonzero(ink < 0.1 * strongest) > 0.35 * ink.size
    )


def _is_worded(transcript: Transcript) -> bool:
    """Not just punctuation, nor bare strokes, which enlarged quotes look like."""
    letters = sum(bool(_LETTER.match(g.character)) for g in transcript.glyphs)
    if letters > 3:
        return letters > 8 or transcript.mean_probability > 0.85
    return letters > 0 and transcript.confidence > 0.8


def _is_nonsense(transcript: Transcript) -> bool:
    least = 0.45 if len(transcript.glyphs) < 3 else 0.65
    return transcript.verdict == "text" and transcript.mean_probability < least
