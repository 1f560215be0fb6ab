"""Finding text where ink alone cannot: in photos, over pictures, and at a tilt."""

import math
from collections.abc import Iterator
from dataclasses import replace

import cv2
import numpy as np
from numpy.typing import NDArray

from ...text.grid import fit_of
from ...text.lines import Line
from .decoding import text_of
from .flat import FlatText
from .shapes import Rect, rect_of
from .strip import Pixels, ink_of
from .threads import spread
from .transcribe import LineReader, Transcript, tidy

_CELL = 8
_SMALLEST_REGION = 90
_DETECTED_PIXELS = 1_600_000  # The detector's time and memory grow with this.
_OVERLAP = 300
_UPRIGHT = 1.8  # A box that is this much taller than it is wide holds turned text.

Quad = NDArray[np.float32]


def regions_of(flat: FlatText, height: int, width: int) -> list[Rect]:
    """Gather scattered ink into the areas that are big enough to hold a word."""
    scraps = sum(len(line.text) <= 3 and (line.confidence or 0) < 0.85 for line in flat.lines)
    # Text that lies on its side is found as single letters.
    if (flat.unexplained and not flat.lines) or scraps > max(5, len(flat.lines) / 2):
        return [Rect(0, 0, width, height)]
    if not flat.unexplained:
        return []
    cells = np.zeros((height // _CELL + 1, width // _CELL + 1), np.uint8)
    for rect in flat.unexplained:
        left, top, right, bottom = (edge // _CELL for edge in rect)
        cells[top : bottom + 1, left : right + 1] = 1
    outlines, _ = cv2.findContours(
        cv2.dilate(cells, np.ones((5, 7), np.uint8)), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE
    )
    regions = []
    for outline in outlines:
        rect = rect_of(outline)
        inked = cv2.countNonZero(cells[rect.area]) * _CELL**2
        left, top, right, bottom = (edge * _CELL for edge in rect)
        if max(right - left, bottom - top) - 6 * _CELL >= _SMALLEST_REGION and inked > 1800:
            regions.append(Rect(left, top, min(right, width), min(bottom, height)))
    covered = sum(rect.width * rect.height for rect in regions)
    if covered > 0.4 * height * width or len(regions) > 4 + height * width // 200_000:
        return [Rect(0, 0, width, height)]
    return regions


def read_photos(
    pixels: Pixels, regions: list[Rect], found_flat: FlatText, reader: LineReader, threads: int
) -> list[Line]:
    """All of the picture's lines: those found from ink, mended and added to by the detector."""
    flat, loose_ink = found_flat.lines, np.array(found_flat.unexplained).reshape(-1, 4)
    quads = [quad for region in regions for quad in _detect(pixels, region, reader, threads)]
    unread, confirmed = [], set()
    for quad in quads:
        under = [line for line in flat if _lies_under(line, quad)]
        length, tilt = _length_and_tilt(quad)
        # The general reader is the better on a picture, and the worse at code.
        is_sure = all((line.confidence or 0) > (0.6 if fit_of([line]) else 0.85) for line in under)
        height = np.linalg.norm(quad[3] - quad[0])
        is_level = abs(tilt) * length < 0.25 * height and height <= _UPRIGHT * length
        covered = sum(line.width + line.height for line in under) / length
        is_whole = covered > 0.9 or (covered > 0.4 and not _touches(quad, loose_ink))
        if is_sure and is_level and is_whole:
            confirmed.update(under)
        else:
            unread.append((quad, under))
    found = spread(lambda item: _read_quad(pixels, item[0], reader), unread, threads)
    replaced = {old for (_, under), new in zip(unread, found, strict=True) if new for old in under}

    def stays(line: Line) -> bool:
        is_inside = any(
            region.left <= line.left
            and line.right <= region.right
            and region.top <= line.middle <= region.bottom
            for region in regions
        )
        is_convincing = len(line.text) > 3 and (line.confidence or 0) > 0.8
        return line not in replaced and (line in confirmed or is_convincing or not is_inside)

    return [*filter(stays, flat), *filter(None, found)]


def _detect(pixels: Pixels, region: Rect, reader: LineReader, threads: int) -> Iterator[Quad]:
    """A long region is searched in overlapping pieces, each of which owns its middle."""
    step = max(1400, 2 * region.width)
    for start in range(region.top, region.bottom, step):
        top, bottom = max(region.top, start - _OVERLAP), min(region.bottom, start + step + _OVERLAP)
        piece = pixels[top:bottom, region.left : region.right]
        scale = min(
            math.sqrt(_DETECTED_PIXELS / piece[..., 0].size), max(1, 640 / max(piece.shape)), 2
        )
        for quad in reader.general.detect(piece, scale, threads):
            quad += (region.left, top)
            if start <= quad[:, 1].mean() < start + step:
                yield quad


def _length_and_tilt(quad: Quad) -> tuple[float, float]:
    dx, dy = (quad[1] - quad[0] + quad[2] - quad[3]) / 2
    return math.hypot(dx, dy), math.atan2(dy, dx)


def _touches(quad: Quad, rects: NDArray[np.intp]) -> bool:
    overlaps = (rects[:, :2] < quad.max(axis=0)) & (rects[:, 2:] > quad.min(axis=0))
    return bool(overlaps.all(axis=1).any())


def _lies_under(line: Line, quad: Quad) -> bool:
    x = min(max(float(quad[:, 0].mean()), line.left + line.width / 4), line.right - line.width / 4)
    return bool(cv2.pointPolygonTest(quad, (x, line.middle), False) >= 0)


def _read_quad(pixels: Pixels, quad: Quad, reader: LineReader) -> Line | None:
    is_upright = np.linalg.norm(quad[3] - quad[0]) > _UPRIGHT * np.linalg.norm(quad[1] - quad[0])
    best = None
    for turns in (1, 3, 0) if is_upright else (0, 2):
        turned = np.roll(quad, turns, axis=0)
        transcript = _read_level(_straightened(pixels, turned), reader)
        if best is None or transcript.mean_probability > best[0].mean_probability + 0.05:
            best = transcript, turned
        if transcript.mean_probability > 0.85:
            break
    assert best is not None
    transcript, turned = best
    letters = sum(glyph.character.isalnum() for glyph in transcript.glyphs)
    if transcript.verdict != "foreign" and transcript.mean_probability < (
        0.7 if letters > 1 else 0.9 if letters else 2
    ):
        return None
    # The detector's box is looser than the text, by about a sixth of its height on each side.
    inward = (turned[3] - turned[0]) / 6
    corners = turned + np.array([inward, inward, -inward, -inward])
    (left, top), (right, bottom) = corners.min(axis=0).tolist(), corners.max(axis=0).tolist()
    line = Line(text_of(transcript.glyphs), left, top, right, bottom, transcript.confidence)
    return replace(line, tilt=_length_and_tilt(turned)[1], loose=True)


def _straightened(pixels: Pixels, quad: Quad) -> Pixels:
    width, height = (max(4, round(float(np.linalg.norm(quad[n] - quad[0])))) for n in (1, 3))
    level = np.array([[0, 0], [width, 0], [width, height], [0, height]], np.float32)
    transform = cv2.getPerspectiveTransform(quad, level)
    return np.asarray(
        cv2.warpPerspective(
            pixels, transform, (width, height), None, cv2.INTER_CUBIC, cv2.BORDER_REPLICATE
        )
    )


def _read_level(crop: Pixels, reader: LineReader) -> Transcript:
    general = Transcript(tidy(reader.general.recognise(crop)))
    if general.confidence > 0.9:
        return general
    # Ours knows Cyrillic, and knows the scripts that neither can read when it sees them.
    ink = ink_of(crop)
    rows = np.flatnonzero((ink > 0.5 * int(ink.max())).any(axis=1))
    if not len(rows):
        return general
    own = reader.read(ink[max(0, rows[0] - 1) : rows[-1] + 2])
    if (
        own.verdict == "foreign"
        and general.mean_probability < 0.8
        and crop.shape[1] > 2 * len(crop)
    ):
        return own
    return (
        own
        if own.verdict == "text" and own.mean_probability > max(0.9, general.mean_probability)
        else general
    )
