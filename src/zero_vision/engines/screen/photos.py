"""Text at a slant, and text in photographs that our own networks do not read well."""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate, pairwise

import cv2
import numpy as np
from numpy.typing import NDArray

from ...text.lines import Line
from ...text.sheets import Rect, rect_of
from .level import LevelReader
from .pixels import Pixels
from .threads import spread

_DETECTED_PIXELS = 1_600_000  # The time and memory of PP-OCR's detector grow with this.
_OVERLAP = 300
_UPRIGHT = 1.8  # A box that is this much taller than it is wide holds turned text.
_SURE = 0.85
_LONG = 12  # In heights. A longer line, such as a subtitle, shows its slope plainly.

Quad = NDArray[np.float32]


def with_photographed_text(
    pixels: Pixels, lines: list[Line], slanted: list[Rect], reader: LevelReader
) -> list[Line]:
    """The lines, with those at a slant, or all those of a hard photograph, read by PP-OCR."""
    is_a_photo = is_grainy(pixels)
    doubts = sum((line.confidence or 0) < _SURE and not line.pitch for line in lines)
    whole = Rect(0, 0, *pixels.shape[1::-1])
    if is_a_photo and reader.looks_again and 4 * doubts >= len(lines):
        return _mended(pixels, lines, whole, reader, least_tilt=0)
    slanted = slanted + [rect_of(line) for line in lines if _may_slope(pixels, line)]
    if not slanted:
        return lines
    near = np.array([rect.padded(100 + max(rect.width, rect.height)) for rect in slanted])
    around = Rect(*near[:, :2].min(axis=0), *near[:, 2:].max(axis=0))
    return _mended(pixels, lines, whole if is_a_photo else around, reader, least_tilt=0.02)


def is_grainy(pixels: Pixels) -> bool:
    sample = pixels[:: len(pixels) // 64 + 1, :, 1]
    return int(np.count_nonzero(sample[:, 1:] != sample[:, :-1])) > 0.4 * sample.size


def _may_slope(pixels: Pixels, line: Line) -> bool:
    """Our detector may lose the ends of a steep line, or take a large one for level."""
    confidence = line.confidence or 0
    is_tilted = (0.03 if confidence < _SURE else 0.08) < abs(line.tilt) < 1
    is_large = line.height > max(28, line.width / _LONG)
    is_garbled = confidence < _SURE and is_large and not line.tilt % math.pi
    if is_garbled and confidence >= 0.5:  # A milder doubt counts only on a photograph.
        is_garbled = is_grainy(pixels[rect_of(line).padded(line.height).slices])
    return (is_tilted or is_garbled) and sum(map(str.isalnum, line.text)) > 3


def _mended(
    pixels: Pixels, lines: list[Line], region: Rect, reader: LevelReader, least_tilt: float
) -> list[Line]:
    unread, quads = [], list(_detect(pixels, region, reader))
    if not least_tilt:  # A photograph's grain and edges are easily taken for a few signs.
        lines = [n for n in lines if len(n.text) > 3 or any(_lies_along(n, q) for q in quads)]
    for quad in quads:
        length, tilt = _length_and_tilt(quad)
        if abs(tilt) < least_tilt or any(_is_a_piece_of(line, quad) for line in lines):
            continue
        under = [line for line in lines if _lies_along(line, quad)]
        is_covered = (
            sum(max(line.width, line.height) + min(line.width, line.height) for line in under)
            > 0.8 * length
        )
        if not is_covered or any(
            (line.confidence or 0) < _SURE and not line.pitch for line in under
        ):
            unread.append((quad, under))
    alone = replace(reader, threads=1)
    found = spread(lambda item: _read_quad(pixels, item[0], alone), unread, reader.threads)
    for (_, under), new in zip(unread, found, strict=True):
        if new and _worth(new) > sum(map(_worth, under)):
            lines = [*(line for line in lines if line not in under), _with_spaces(new, under)]
    return lines


def _with_spaces(new: Line, old: list[Line]) -> Line:
    """PP-OCR often runs words together. Ours has the spaces, even where a letter is wrong."""
    ours, theirs = (
        [0, *accumulate(map(len, text.split()))]
        for text in (old[0].text if len(old) == 1 else "", new.text)
    )
    if ours[-1] != theirs[-1]:
        return new
    letters, edges = new.text.replace(" ", ""), sorted({*ours, *theirs})
    return replace(new, text=" ".join(letters[start:stop] for start, stop in pairwise(edges)))


def _worth(line: Line) -> float:
    return len(line.text) * (1 + (line.confidence or 0))


def _detect(pixels: Pixels, region: Rect, reader: LevelReader) -> Iterator[Quad]:
    """A long picture is searched in overlapping pieces, each of which owns its middle."""
    step, part = max(1400, 2 * pixels.shape[1]), pixels[region.slices]
    usual = pixels[: step + 2 * _OVERLAP, :, 0]
    scale = min(math.sqrt(_DETECTED_PIXELS / usual.size), max(1, 640 / max(usual.shape)), 2)
    for start in range(0, len(part), step):
        top = max(0, start - _OVERLAP)
        for quad in reader.ppocr.detect(part[top : start + step + _OVERLAP], scale, reader.threads):
            if start <= top + quad[:, 1].mean() < start + step:
                yield quad + np.array([region.left, region.top + top], np.float32)


def _length_and_tilt(quad: Quad) -> tuple[float, float]:
    dx, dy = (quad[1] - quad[0] + quad[2] - quad[3]) / 2
    return math.hypot(dx, dy), math.atan2(dy, dx)


def _lies_along(line: Line, quad: Quad) -> bool:
    """A line that only crosses it, as under a watermark, does not."""
    x = min(max(float(quad[:, 0].mean()), line.left + line.width / 4), line.right - line.width / 4)
    is_parallel = abs(math.remainder(_length_and_tilt(quad)[1] - line.tilt, math.pi / 2)) < 0.17
    return (is_parallel or len(line.text) < 4) and cv2.pointPolygonTest(
        quad, (x, line.middle), False
    ) >= 0


def _is_a_piece_of(line: Line, quad: Quad) -> bool:
    """PP-OCR parts a level line at its wide gaps."""
    (x, y), (length, tilt) = quad.mean(axis=0), _length_and_tilt(quad)
    is_within = line.left < x < line.right and line.top < y < line.bottom
    return bool(is_within) and abs(tilt) + abs(line.tilt) < 0.1 and length < 0.6 * line.width


def _read_quad(pixels: Pixels, quad: Quad, reader: LevelReader) -> Line | None:
    is_upright = np.linalg.norm(quad[3] - quad[0]) > _UPRIGHT * np.linalg.norm(quad[1] - quad[0])
    best = "", 0.0, quad
    for turns in (1, 3, 0) if is_upright else (0, 2):
        turned = np.roll(quad, turns, axis=0)
        text, confidence = _read_level(_straightened(pixels, turned), reader)
        if confidence > best[1] + 0.05:
            best = text, confidence, turned
        if confidence > 0.7:
            break
    text, confidence, turned = best
    letters = sum(map(str.isalnum, text))
    if not letters or confidence < (0.3 if letters > 2 else 0.9):
        return None
    # The detector's box is looser than the text, by about a sixth of its height on each side.
    inward = (turned[3] - turned[0]) / 6
    corners = turned + np.array([inward, inward, -inward, -inward])
    (left, top), (right, bottom) = corners.min(axis=0).tolist(), corners.max(axis=0).tolist()
    return Line(
        text, left, top, right, bottom, confidence, tilt=_length_and_tilt(turned)[1], loose=True
    )


def _straightened(pixels: Pixels, quad: Quad) -> Pixels:
    width, height = (max(4, round(float(np.linalg.norm(quad[n] - quad[0])))) for n in (1, 3))
    level = np.array([[0, 0], [width, 0], [width, height], [0, height]], np.float32)
    transform = cv2.getPerspectiveTransform(quad, level)
    flat = cv2.warpPerspective(
        pixels, transform, (width, height), None, cv2.INTER_CUBIC, cv2.BORDER_REPLICATE
    )
    return np.asarray(flat)


def _read_level(crop: Pixels, reader: LevelReader) -> tuple[str, float]:
    glyphs = reader.ppocr.recognise(crop)
    theirs = "".join(glyph.character for glyph in glyphs).strip()
    confidence = min((glyph.probability for glyph in glyphs if glyph.character != " "), default=0.0)
    if confidence > 0.9:
        return theirs, confidence
    # Ours knows Cyrillic, Greek, Korean and Vietnamese.
    ours = sorted(reader.read(crop).lines, key=lambda line: line.left)
    sure = min((line.confidence or 0 for line in ours), default=0.0)
    text = " ".join(line.text for line in ours)
    return (
        (text, sure)
        if sure > confidence and len(text) > 0.7 * len(theirs)
        else (theirs, confidence)
    )
