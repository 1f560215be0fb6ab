"""The pages of a PDF: the text that they hold, and pictures of them."""

import re
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import pypdfium2
from PIL import Image

from ..errors import UnreadableError
from ..text.lines import Line

PIXELS_PER_POINT = 200 / 72
_LONGEST_SIDE = 6000

# PDFium is not thread-safe, even across documents.
_pdfium = threading.RLock()


@dataclass(frozen=True)
class PdfPage:
    size: tuple[int, int]
    lines: list[Line]  # Its own text; empty if it has none, or none that maps to Unicode.
    picture_share: float  # How much of the page is covered by images.


class Pdf:
    def __init__(self, data: bytes, name: str) -> None:
        self._name = name
        with self._locked():
            self._document = pypdfium2.PdfDocument(data)
            self._document.init_forms()
            self.count = len(self._document)

    def close(self) -> None:
        with _pdfium:
            self._document.close()

    def page(self, number: int) -> PdfPage:
        with self._opened(number) as (page, scale, size):
            area = 0.0
            for image in page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]):
                left, bottom, right, top = image.get_bounds()
                area += (right - left) * (top - bottom) * scale**2
            return PdfPage(size, _own_lines(page, scale), area / (size[0] * size[1]))

    def picture(self, number: int) -> Image.Image:
        with self._opened(number) as (page, scale, size):
            bitmap = page.render(scale=scale)
            picture: Image.Image = bitmap.to_pil().convert("RGB").crop((0, 0, *size))
            bitmap.close()
            return picture

    @contextmanager
    def _opened(self, number: int) -> Iterator[tuple[Any, float, tuple[int, int]]]:
        with self._locked():
            page = self._document[number - 1]
            try:
                width, height = page.get_size()
                scale = min(PIXELS_PER_POINT, _LONGEST_SIDE / max(width, height, 1))
                yield page, scale, (max(1, int(width * scale)), max(1, int(height * scale)))
            finally:
                page.close()

    @contextmanager
    def _locked(self) -> Iterator[None]:
        try:
            with _pdfium:
                yield
        except pypdfium2.PdfiumError as error:
            if "password" in str(error).lower() or "security" in str(error).lower():
                message = f"{self._name}: the PDF is encrypted; save a copy without its password"
                raise UnreadableError(message, "ENCRYPTED") from error
            message = f"{self._name}: the PDF is cut off or damaged; export it again"
            raise UnreadableError(message) from error


_Character = tuple[str, float, float, float, float]


def _own_lines(page: Any, scale: float) -> list[Line]:
    lines: list[Line] = []
    run: list[_Character] = []
    spaced = False
    for character in _characters(page, scale):
        text, left, top, _, bottom = character
        if text.isspace():
            spaced = True
            continue
        if run:
            _, last_left, last_top, last_right, last_bottom = run[-1]
            height = max(bottom - top, last_bottom - last_top)
            is_level = abs(top + bottom - last_top - last_bottom) < height
            if not is_level or left - last_right > 0.9 * height or left < last_left - 2 * height:
                lines.append(_line(run))
                run = []
            elif spaced:
                run.append((" ", last_right, top, left, bottom))
        run.append(character)
        spaced = False
    lines += [_line(run)] if run else []
    text = "".join(line.text for line in lines)
    unmapped = len(re.findall("[\x00-\x1f\ue000-\uf8ff\ufffd]", text))
    return [] if unmapped > 0.2 * len(text) else lines


def _characters(page: Any, scale: float) -> Iterator[_Character]:
    """Each character with its cell, in pixels of the page as it is shown."""
    left, bottom, right, top = page.get_bbox()
    turns = page.get_rotation() // 90
    text_page = page.get_textpage()
    try:
        for index in range(text_page.count_chars()):
            code = pypdfium2.raw.FPDFText_GetUnicode(text_page, index)
            x0, y0, x1, y1 = text_page.get_charbox(index, loose=True)
            box = x0 - left, top - y1, x1 - left, top - y0
            width, height = right - left, top - bottom
            is_shown = box[2] >= 0 and box[3] >= 0 and box[0] <= width and box[1] <= height
            for _ in range(turns):
                box, width, height = (
                    (height - box[3], box[0], height - box[1], box[2]),
                    height,
                    width,
                )
            if is_shown and code <= 0x10FFFF:
                x0, y0, x1, y1 = (edge * scale for edge in box)
                # PDFium gives a hyphen at the end of a line as U+0002.
                yield "-" if code in (2, 0xFFFE) else chr(code), x0, y0, x1, y1
    finally:
        text_page.close()


def _line(run: list[_Character]) -> Line:
    texts, lefts, tops, rights, bottoms = zip(*run, strict=True)
    centres = tuple((left + right) / 2 for left, right in zip(lefts, rights, strict=True))
    text = "".join(texts).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    edges = min(lefts), min(tops), max(rights), max(bottoms)
    return Line(text, *edges, centres=centres if len(text) == len(centres) else (), loose=True)
