"""QR codes and barcodes.

Searching a whole screenshot would add much to the time of reading it, so the decoder is given
only the patches that are dense with edges and are not text.
"""

import math
from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps

from ..text.lines import Line
from ..text.sheets import Rect, rect_of
from .pixmap import Pixels, pixels_of

_STEPS = (2, 6, 18)  # Pixels between samples, for small, middling and large codes.
_TILE = 4  # Samples.
_LEAST_CONTRAST = 56
_QUIET_ZONE = 24
_MOST_STRIPES = 500
_BARS_SIDE, _SQUARES_SIDE = 1000, 400  # The most pixels for a second look at a patch.
_QR_FORMATS = ("QRCode", "MicroQRCode", "RMQRCode")


def with_barcodes(
    picture: Image.Image, lines: Sequence[Line], warnings: list[str] | None = None
) -> tuple[Line, ...]:
    """The lines and the codes, less whatever an engine made of the codes' patterns."""
    codes: list[Line] = []
    pixels = pixels_of(picture)
    for patch in _patches(pixels, lines):
        left, top, right, bottom = map(round, patch.within(Rect(0, 0, *picture.size)))
        part = Image.fromarray(pixels[top:bottom, left:right]).convert("L")
        if not _is_dithered(part):
            codes += (
                code.moved(left, top) for code in [*barcodes_in(part)] or _looking_again(part)
            )
    if not codes:
        return tuple(lines)
    rects: dict[Line, Rect] = {}
    for code in sorted(codes, key=lambda code: not code.text):
        if not any(rect.holds(*rect_of(code).centre) for rect in rects.values()):
            rects[code] = rect_of(code)
    if (unread := sum(not code.text for code in rects)) and warnings is not None:
        warnings.append(f"{unread} QR code(s) could not be decoded; use a sharper picture")
    text = (line for line in lines if _is_text(line) or not _lies_on(line, rects.values()))
    return (*text, *(code for code in rects if code.text))


def _lies_on(line: Line, codes: Collection[Rect]) -> bool:
    """Codes that stand side by side may have been read as one line."""
    rect = rect_of(line)
    covered = sum(rect.within(code).area for code in codes)
    return covered > rect.area / 2 or any(code.holds(*rect.centre) for code in codes)


def without_barcodes(picture: Image.Image, codes: Sequence[Line]) -> Image.Image:
    picture, whole = picture.copy(), Rect(0, 0, *picture.size)
    for code in codes:
        left, top, right, bottom = map(round, rect_of(code).grown(2).within(whole))
        picture.paste(picture.getpixel((left, top)) or 0, (left, top, right, bottom))
    return picture


def barcodes_in(picture: Image.Image) -> Iterator[Line]:
    return (code for code in _decoded(picture.convert("L")) if code.text)


def _decoded(grey: Image.Image, *, only_qr: bool = False) -> Iterator[Line]:
    """With `only_qr`, one that is found but cannot be decoded is given too, without text."""
    import zxingcpp

    kinds = zxingcpp.BarcodeFormat
    formats = zxingcpp.BarcodeFormats(kinds.QRCodeModel2 if only_qr else kinds.All)
    # A code that is cropped to its edge has lost the empty margin that the decoder looks for.
    margin = _QUIET_ZONE
    framed = ImageOps.expand(grey, margin, 255)
    for code in zxingcpp.read_barcodes(framed, formats, return_errors=only_qr):
        place = code.position
        corners = place.top_left, place.top_right, place.bottom_left, place.bottom_right
        xs, ys = [c.x - margin for c in corners], [c.y - margin for c in corners]
        kind = "qr-code" if code.format.name.startswith(_QR_FORMATS) else "barcode"
        text = code.text.replace("\r\n", "\n").strip() if code.valid else ""
        yield Line(text, min(xs), min(ys), max(xs) + 1, max(ys) + 1, kind=kind)


def _looking_again(grey: Image.Image) -> Iterator[Line]:
    """The decoder scans bars only along rows and columns, and misses squares of a pixel or two."""
    degrees = _slant_of(np.asarray(grey))
    zoom = min((_BARS_SIDE if degrees else _SQUARES_SIDE) / max(grey.size), 2)
    size = max(1, round(zoom * grey.width)), max(1, round(zoom * grey.height))
    resized = Image.fromarray(cv2.resize(np.asarray(grey), size))
    turned = resized.rotate(degrees, Image.Resampling.BILINEAR, True, fillcolor=255)
    for code in barcodes_in(turned) if degrees else _decoded(turned, only_qr=True):
        rect = rect_of(code).moved(-turned.width / 2, -turned.height / 2).turned(degrees)
        rect = Rect(*(edge / zoom for edge in rect)).moved(grey.width / 2, grey.height / 2)
        yield Line(code.text, *rect, kind=code.kind)


def _slant_of(grey: Pixels) -> float:
    """Degrees, or 0 unless most edges near its middle are parallel."""
    x, y = grey.shape[1] / 2, len(grey) / 2
    near = grey[Rect(x, y, x, y).grown(150).slices]
    dx, dy = (cv2.Scharr(near, cv2.CV_32F, *way) for way in ((1, 0), (0, 1)))
    xx, yy, xy = (float((a * b).sum()) for a, b in ((dx, dx), (dy, dy), (dx, dy)))
    degrees = math.degrees(math.atan2(2 * xy, xx - yy)) / 2
    are_parallel = math.hypot(2 * xy, xx - yy) > 0.35 * (xx + yy)
    return degrees if are_parallel and abs(math.remainder(degrees, 90)) > 1 else 0


def _is_dithered(part: Image.Image) -> bool:
    """It has far more stripes than a few codes have, and would keep the decoder for seconds."""
    row = part.crop((0, part.height // 2, part.width, part.height // 2 + 1)).tobytes()
    return sum(abs(a - b) > 127 for a, b in pairwise(row)) > _MOST_STRIPES


def _is_text(line: Line) -> bool:
    return (line.confidence or 0) > 0.8 and len(
        {c for c in line.text if c.isalnum()} - {*"Il1"}
    ) > 2


def _patches(pixels: Pixels, lines: Sequence[Line]) -> Iterator[Rect]:
    first = _STEPS[0]
    rows_kept = cv2.cvtColor(pixels[::first], cv2.COLOR_RGB2GRAY)
    samples = np.ascontiguousarray(rows_kept[:, ::first], np.uint8)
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
            if w * h < 20 * _TILE**2 or unread[patch].mean() <= 200:
                continue
            # A slanted code leaves the corners of its bounds empty.
            inside = np.zeros((h, w), np.uint8)
            cv2.fillConvexPoly(inside, cv2.convexHull(outline) * _TILE + _TILE // 2 - (x, y), (1,))
            if _is_code_like(grey[patch], inside > 0):
                yield Rect(*(step * n for n in (x, y, x + w, y + h))).grown(3 * _TILE * step)


def _is_code_like(samples: Pixels, inside: NDArray[np.bool_]) -> bool:
    """About half of a code is dark, unlike text; and it has many stripes, unlike an icon."""
    is_dark = samples < (int(samples.min()) + int(samples.max())) / 2
    across = (is_dark[:, 1:] != is_dark[:, :-1]).sum() / is_dark.shape[0]
    down = (is_dark[1:] != is_dark[:-1]).sum() / is_dark.shape[1]
    has_stripes = min(across, down) > 4.5 or max(across, down) > 12
    return bool(
        has_stripes and any(0.27 < each.mean() < 0.73 for each in (is_dark, is_dark[inside]))
    )
