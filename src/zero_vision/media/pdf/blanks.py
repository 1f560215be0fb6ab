"""Text objects with no ink, which PDFium leaves out of a page's text.

They are spaces, and in a font such as Fira Code the `!` of `!=`: its `=` draws the whole ligature.
"""

from itertools import groupby

from .glyphs import Glyph, ink_of
from .objects import Objects
from .pdfium import call, raw

_NARROWEST = 0.01  # Points, as in PDFium.


def reveal_blanks(objects: Objects) -> set[int]:
    """Give them a width, in memory only, so that a text page that is loaded later holds them."""
    blanks = set()
    for texts in objects.texts:
        for handle, mode, box in zip(texts.handles, texts.modes, texts.boxes, strict=True):
            if box[2] - box[0] < _NARROWEST:
                # An object is measured anew when it is moved, and a stroke adds to its bounds.
                call.FPDFPageObj_SetStrokeWidth(handle, 1)  # Qt leaves it at 0.
                call.FPDFTextObj_SetTextRenderMode(handle, raw.FPDF_TEXTRENDERMODE_STROKE)
                call.FPDFPageObj_Transform(handle, 1, 0, 0, 1, 0, 0)
                call.FPDFTextObj_SetTextRenderMode(handle, mode)
                blanks.add(handle)
    return blanks


def without_bare_blanks(text_page: int, glyphs: list[Glyph], blanks: set[int]) -> list[Glyph]:
    """A character with no ink shows only where a neighbour's ink stands for it."""
    groups = [list(group) for _, group in groupby(glyphs, lambda glyph: glyph.owner in blanks)]
    kept: list[Glyph] = []
    for at, group in enumerate(groups):
        if group[0].owner not in blanks:
            kept += group
            continue
        beside = kept[-1:] + [after[0] for after in groups[at + 1 : at + 2]]
        spans = [
            (glyph.left + ink.left * glyph.style.size, glyph.left + ink.right * glyph.style.size)
            for glyph, ink in zip(beside, ink_of(text_page, beside), strict=True)
            if glyph.baseline == group[0].baseline
        ]
        for glyph, following in zip(group, [*group[1:], *beside[-1:]], strict=False):
            if glyph.right - glyph.left < 1:  # The box of an ActualText is that of its ink.
                glyph.right = min(max(following.left, glyph.left), glyph.left + glyph.style.size)
            shared = (min(glyph.right, right) - max(glyph.left, left) for left, right in spans)
            if max(shared, default=0) > 0.05 * glyph.style.size:
                glyph.is_piece = True
                kept.append(glyph)
    return kept
