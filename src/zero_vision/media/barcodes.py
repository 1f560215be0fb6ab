"""QR codes and barcodes.

Searching a whole screenshot would add much to the time of reading it, so the decoder is given
only the patches that are dense with edges and are not text.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import cv2
import numpy as np
from PIL import Image, ImageOps

from ..text.lines import Line
from ..text.sheets import Rect, rect_of
from .pixmap import Pixels, pixels_of

_STEPS = (2, 6, 18)  # Pixels between samples, for small, middling and large codes.
_TILE = 4  # Samples.
_LEAST_CONTRAST = 56
_QUIET_ZONE = 24
_MOST_STRIPES = 500
_QR_FORMATS = ("QRCode", "MicroQRCode", "RMQRCode")


def with_barcodes(picture: Image.Image, lines: Sequence[Line]) -> tuple[Line, ...]:
    """The lines and the codes, less whatever an engine made of the codes' patterns."""
    codes: list[Line] = []
    pixels = pixels_of(picture)
    for patch in _patches(pixels, lines):
        left, top, right, bottom = map(round, patch.within(Rect(0, 0, *picture.size)))
        part = Image.fromarray(pixels[top:bottom, left:right])
        for found in () if _is_dithered(part) else barcodes_in(part):
            code = found.moved(left, top)
            if not any(rect_of(other).holds(*rect_of(code).centre) for other in codes):
                codes.append(code)
    if not codes:
        return tuple(lines)
    rects = [rect_of(code) for code in codes]
    text = (
        line
        for line in lines
        if _is_text(line) or not any(rect.holds(*rect_of(line).centre) for rect in rects)
    )
    return (*text, *codes)


def without_barcodes(picture: Image.Image, codes: Sequence[Line]) -> Image.Image:
    picture, whole = picture.copy(), Rect(0, 0, *picture.size)
    for code in codes:
        left, top, right, bottom = map(round, rect_of(code).grown(2).within(whole))
        picture.paste(picture.getpixel((left, top)) or 0, (left, top, right, bottom))
    return picture


def barcodes_in(picture: Image.Image) -> Iterator[Line]:
    import zxingcpp

    grey = picture.convert("L")
    # A code that is cropped to its edge has lost the empty margin that the decoder looks for.
    margin = _QUIET_ZONE
    for code in zxingcpp.read_barcodes(ImageOps.expand(grey, margin, 255)):
        place = code.position
        corners = place.top_left, place.top_right, place.bottom_left, place.bottom_right
        xs, ys = [c.x - margin for c in corners], [c.y - margin for c in corners]
        kind = "qr-code" if code.format.name.startswith(_QR_FORMATS) else "barcode"
        if text := code.text.replace("\r\n", "\n").strip():
            yield Line(text, min(xs), min(ys), max(xs) + 1, max(ys) + 1, kind=kind)


def _is_dithered(part: Image.Image) -> bool:
    """It has far more stripes than a few codes have, and would keep the decoder for seconds."""
    row = part.crop((0, part.height // 2, part.width, part.height // 2 + 1)).convert("L").tobytes()
    return sum(abs(a - b) > 127 for a, b in pairwise(row)) > _MOST_STRIPES


def _is_text(line: Line) -> bool:
    return (line.confidence or 0) > 0.8 and len(
        {c for c in line.text if c.isalnum()} - {*"Il1"}
    ) > 2


def _patches(pixels: Pixels, lines: Sequence[Line]) -> Iterator[Rect]:
    first = _STEPS[0]
    samples = np.ascontiguousarray(pixels[1::first, 1::first, 1])
    free = np.full(samples.shape, 255, np.uint8)
    for line in filter(_is_text, lines):
        left, top, right, bottom = (max(0, int(x / first)) for x in rect_of(line).grown(2))
        free[top : bottom + 1, left : right + 1] = 0
    for step in _STEPS:
        every = step // first
        grey, unread = (np.ascontiguousarray(plane[::every, ::every]) for plane in (samples, free))
        rows, columns = (grey.shape[0] - 1) // _TILE, (grey.shape[1] - 1) // _TILE
        if min(rows, columns) < 2:
            return
        here = np.s_[: rows * _TILE, : columns * _TILE]
        change = cv2.absdiff(grey[here], grey[1:, 1:][here])
        change = cv2.max(change, cv2.absdiff(grey[here], grey[:, 1:][here]))
        edges = cv2.min(
            cv2.threshold(change, _LEAST_CONTRAST, 255, cv2.THRESH_BINARY)[1], unread[here]
        )
        busy = cv2.resize(edges, (columns, rows), interpolation=cv2.INTER_AREA) > 24
        # Wide bars are filled in, and frames are too thin to last.
        square = np.ones((3, 3), np.uint8)
        solid = cv2.morphologyEx(busy.view(np.uint8), cv2.MORPH_CLOSE, square)
        solid = cv2.morphologyEx(solid, cv2.MORPH_OPEN, square)
        for outline in cv2.findContours(solid, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
            x, y, w, h = (_TILE * n for n in cv2.boundingRect(outline))
            patch = np.s_[y : y + h, x : x + w]
            if w * h >= 20 * _TILE**2 and unread[patch].mean() > 200 and _is_code_like(grey[patch]):
                yield Rect(*(step * n for n in (x, y, x + w, y + h))).grown(3 * _TILE * step)


def _is_code_like(samples: Pixels) -> bool:
    """About half of a code is dark, unlike text; and it has many stripes, unlike an icon."""
    is_dark = samples < (int(samples.min()) + int(samples.max())) / 2
    across = (is_dark[:, 1:] != is_dark[:, :-1]).sum() / is_dark.shape[0]
    down = (is_dark[1:] != is_dark[:-1]).sum() / is_dark.shape[1]
    has_stripes = min(across, down) > 4.5 or max(across, down) > 12
    return bool(has_stripes and 0.27 < is_dark.mean() < 0.73)
