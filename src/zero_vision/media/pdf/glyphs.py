"""A page's characters, each placed along its own direction of writing."""

import ctypes
import math
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import groupby, repeat
from statistics import median

from ...text.sheets import Rect
from .geometry import Matrix
from .pdfium import call, many, raw, string
from .tex import signs_of, text_sign

UNKNOWN = "\ufffd"
# Whether a space comes before a glyph: PDFium guesses some, and others are in the file.
NO_SPACE, GUESSED_SPACE, TYPED_SPACE, TAB = range(4)

_LIGATURES = dict(zip(range(0xFB00, 0xFB07), "ff fi fl ffi ffl st st".split(), strict=True))
# The bullets and ticks of Symbol and Wingdings, which office programs map to private use.
_PRIVATE_SIGNS = {0xF0B7: "•", 0xF0A7: "▪", 0xF0D8: "➢", 0xF0FC: "✓", 0xF076: "❖", 0xF06C: "●"}
# Adobe's variants of signs, its old-style figures and its small capitals.
_PRIVATE_SIGNS |= dict(
    zip((0xF6D9, 0xF6DA, 0xF6DB, 0xF8E9, 0xF8E8, 0xF8EA), "©®™" * 2, strict=True)
)
_PRIVATE_SIGNS |= {0xF700 + code: chr(code) for code in (*range(0x30, 0x3A), *range(0x61, 0x7B))}
_SWAPPED_LETTERS = {chr(ord(letter) << 8): letter for letter in "bfhijklty"}
_BOLD_NAMES = ("bold", "black", "heavy", "demi", "cmbx", "sfbx", "sfsx", "cmssbx", "-medi", "cmb10")


@dataclass(eq=False, slots=True)
class Style:
    font: int
    name: str  # Empty for a Type 3 font.
    size: float  # In pixels.
    angle: int
    matrix: Matrix  # From the page's points to pixels in which this text is level.
    is_bold: bool
    lean: float = 0  # Of an upright font that is sheared into italics: how far right, going down.


@dataclass(eq=False, slots=True)
class Glyph:
    text: str
    left: float
    right: float
    baseline: float
    style: Style
    space: int = NO_SPACE
    owner: int = 0  # Its text object.
    index: int = -1  # In PDFium's text page.
    is_piece: bool = False  # Of an ActualText or a ligature, so its box says nothing of its shape.
    is_struck: bool = False

    @property
    def rect(self) -> Rect:
        """Where most of its ink is, in pixels of the page."""
        size = self.style.size
        level = Rect(self.left, self.baseline - 0.7 * size, self.right, self.baseline + 0.1 * size)
        return level.turned(self.style.angle)


def glyphs_of(text_page: int, matrix: Matrix, area: Rect) -> list[Glyph]:
    """Those whose middles lie in `area`, in the order of the page's content."""
    characters = _characters(text_page, max(call.FPDFText_CountChars(text_page), 0))
    inked = characters.replace("\r\n", "  ")
    indices = [index for index, character in enumerate(inked) if character != " "]
    blanks = [index for index, character in enumerate(characters) if character == " "]
    guesses = map(call.FPDFText_IsGenerated, repeat(text_page), blanks)
    spaces = {
        index + 1: GUESSED_SPACE if is_guess else TYPED_SPACE
        for index, is_guess in zip(blanks, guesses, strict=True)
    }
    left, bottom, right, top = _in_points(area, matrix)
    owners = list(map(call.FPDFText_GetTextObject, repeat(text_page), indices))
    styles = dict(_styles(text_page, dict(zip(owners, indices, strict=True)), matrix))
    glyphs: list[Glyph] = []
    last_owner = None
    last_x = last_y = last_x1 = math.nan
    for index, text, owner, (x, y), (x0, y0, x1, y1) in zip(
        indices,
        inked.replace(" ", ""),
        owners,
        many(call.FPDFText_GetCharOrigin, "dd", indices, of=text_page),
        many(call.FPDFText_GetLooseCharBox, "ffff", indices, of=text_page, whole=True),
        strict=True,
    ):
        if not owner:
            continue
        if owner != last_owner:
            last_owner, last_x, style = owner, math.nan, styles[owner]
            a, b, c, d, e, f = style.matrix
            is_signs = signs_of(style.name) is not None
        if not "!" <= text <= "~" or is_signs:
            is_mapped = not call.FPDFText_HasUnicodeMapError(text_page, index)
            text = _text_of(ord(text)) if is_mapped else _guessed(ord(text), style)
            if text in ("", " "):
                spaces[index + 1] = TYPED_SPACE if text else spaces.get(index, NO_SPACE)
                continue
        # The characters of an ActualText share one origin, and have its box in equal parts.
        is_piece = (
            x == last_x and y == last_y and x < last_x1 < x0 + 0.01 and _runs_rightwards(text)
        )
        last_x, last_y, last_x1 = x, y, x1
        middle_x, middle_y = (x0 + x1) / 2, (y0 + y1) / 2
        if left <= middle_x <= right and bottom <= middle_y <= top:
            start = a * (x0 if is_piece else x) + c * y + e
            end = 2 * (a * middle_x + c * middle_y + e) - start
            if style.lean and not is_piece:  # Its box leans too, which moves the middle.
                end -= 2 * style.lean * (b * (middle_x - x) + d * (middle_y - y))
            elif x0 < x and not c and a > 0 and (x < middle_x or a * (x1 - x) > 0.4 * style.size):
                end = a * x1 + e  # So does the tail of a `j`, or the start of a ligature.
            if end < start:  # A mark that hangs over the letter before it.
                start, end = end, start
            space = spaces.get(index, NO_SPACE)
            glyphs.append(Glyph(text, start, end, b * x + d * y + f, style, space, owner, index))
            if is_piece:
                for glyph in glyphs[-2:]:
                    glyph.is_piece = True
    if any(letter in characters for letter in _SWAPPED_LETTERS):
        _mend_ligatures(glyphs)
    _measure_type_3(glyphs, {style for style in styles.values() if not style.name})
    return glyphs


def _mend_ligatures(glyphs: list[Glyph]) -> None:
    """Ghostscript may swap the two bytes of each of their letters, so `fi` comes as `昀椀`."""
    for _, group in groupby(glyphs, lambda glyph: (glyph.owner, glyph.left)):
        ligature = list(group)
        if len(ligature) > 1 and all(glyph.text in _SWAPPED_LETTERS for glyph in ligature):
            for glyph in ligature:
                glyph.text = _SWAPPED_LETTERS[glyph.text]


def _runs_rightwards(text: str) -> bool:
    return unicodedata.bidirectional(text[0]) not in ("R", "AL")


def _characters(text_page: int, count: int) -> str:
    """One for each index. They come in one call, unless PDFium leaves some out of that."""
    buffer = ctypes.create_string_buffer(2 * count + 4)
    written = call.FPDFText_GetText(text_page, 0, count, buffer) - 1
    text = buffer.raw[: 2 * max(written, 0)].decode("utf-16-le", "surrogatepass")
    if len(text) == written == count:
        return text
    codes = map(call.FPDFText_GetUnicode, repeat(text_page), range(count))
    return "".join([chr(code) if code <= 0x10FFFF else UNKNOWN for code in codes])


def _in_points(area: Rect, matrix: Matrix) -> Rect:
    a, b, c, d, e, f = matrix
    det = a * d - b * c
    return Matrix(d / det, -b / det, -c / det, a / det).rect(*area.moved(-e, -f))


def _styles(text_page: int, places: dict[int, int], page: Matrix) -> Iterator[tuple[int, Style]]:
    """`places` has a character of each text object."""
    places = {owner: index for owner, index in places.items() if owner}
    known: dict[tuple[float, ...], Style] = {}
    for owner, font, (size,), matrix in zip(
        places,
        map(call.FPDFTextObj_GetFont, places),
        many(call.FPDFTextObj_GetFontSize, "f", list(places)),
        many(call.FPDFText_GetMatrix, "ffffff", list(places.values()), of=text_page, whole=True),
        strict=True,
    ):
        key = font, size, *matrix[:4]
        if key not in known:
            known[key] = _style(font, size, Matrix(*matrix[:4]), page)
        yield owner, known[key]


def _style(font: int, size: float, matrix: Matrix, page: Matrix) -> Style:
    a, b, c, d, *_ = matrix.then(page)
    exact = math.degrees(math.atan2(b * size, a * size))
    square = 90 * round(exact / 90)
    angle = (square if abs(exact - square) < 5 else round(exact)) % 360
    height = abs(size * (a * d - b * c)) / (math.hypot(a, b) or 1)
    name = string(call.FPDFFont_GetBaseFontName, font, encoding="latin-1")
    is_bold = any(part in name.lower() for part in _BOLD_NAMES)
    is_bold |= bool(max(call.FPDFFont_GetFlags(font), 0) & 1 << 18)
    lean = (a * c + b * d) / ((a * d - b * c) or math.inf)
    return Style(font, name, max(height, 0.1), angle, page.levelling(angle), is_bold, lean)


def _measure_type_3(glyphs: list[Glyph], styles: set[Style]) -> None:
    """Such a font has units of its own, so its stated size may mean nothing."""
    widths: dict[Style, list[float]] = {style: [] for style in styles}
    for glyph in glyphs if styles else ():
        if glyph.style in widths:
            widths[glyph.style].append(glyph.right - glyph.left)
    for style, own in widths.items():
        if own and (usual := median(own)) > 0 and not 0.2 < usual / style.size < 1.5:
            style.size = 2 * usual


@cache
def _text_of(code: int) -> str:
    if code in (2, 0xFFFE, 0xAD):  # PDFium gives a hyphen at the end of a line as U+0002.
        return "-"
    if code in (0x200B, 0x200E, 0x200F, 0xFEFF):
        return ""
    if known := _LIGATURES.get(code) or _PRIVATE_SIGNS.get(code):
        return known
    if 0xE000 <= code <= 0xF8FF:
        return UNKNOWN
    if chr(code) in "\t\r\n" or (code >= 32 and chr(code).isspace()):
        return " "
    return UNKNOWN if code < 32 or 0x7F <= code < 0xA0 else chr(code)


def _guessed(code: int, style: Style) -> str:
    """PDFium passes on the font's own code, which is often ASCII's. `fonts` tests that."""
    if not style.name and (sign := text_sign(code)):
        return sign
    if (signs := signs_of(style.name)) is not None:
        return signs.get(code, UNKNOWN)
    return (
        chr(code)
        if 32 <= code < 127 or 0xC0 <= code <= 0xFF
        else "-"
        if code in (2, 0xFFFE)
        else UNKNOWN
    )


def is_unmapped(text_page: int, glyph: Glyph) -> bool:
    return bool(call.FPDFText_HasUnicodeMapError(text_page, glyph.index))


def ink_of(text_page: int, glyphs: list[Glyph]) -> Iterator[Rect]:
    """Each one's tight box in ems, downwards from its baseline."""
    boxes = many(call.FPDFText_GetCharBox, "dddd", [glyph.index for glyph in glyphs], of=text_page)
    for glyph, (left, right, bottom, top) in zip(glyphs, boxes, strict=True):
        rect = glyph.style.matrix.rect(left, bottom, right, top).moved(-glyph.left, -glyph.baseline)
        yield Rect(*(edge / glyph.style.size for edge in rect))


def outlines_in(font: int, character: str) -> int:
    """How many closed curves draw it, or 0 if that is not known."""
    path = call.FPDFFont_GetGlyphPath(font, ord(character), 10.0)
    count = call.FPDFGlyphPath_CountGlyphSegments(path)
    segments = map(call.FPDFGlyphPath_GetGlyphPathSegment, repeat(path), range(count))
    return list(map(call.FPDFPathSegment_GetType, segments)).count(raw.FPDF_SEGMENT_MOVETO)
