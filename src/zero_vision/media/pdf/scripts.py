"""Figures that a font draws raised or lowered, though they stand on the baseline in the file."""

from dataclasses import replace

from .glyphs import Glyph, Style, ink_of

# In ems.
_WIDEST, _SHIFT = 0.43, 0.33
_SMALLER = 0.65


def place_scripts(text_page: int, glyphs: list[Glyph]) -> None:
    """Move them to where they show, so that 10³ is not taken for 103."""
    narrow = [
        glyph
        for glyph in glyphs
        if glyph.text in "0123456789"
        and glyph.right - glyph.left < _WIDEST * glyph.style.size
        and glyph.style.name
        and not glyph.is_piece
    ]
    small: dict[Style, Style] = {}
    for glyph, ink in zip(narrow, ink_of(text_page, narrow), strict=True):
        is_low = ink.top > -0.36 and ink.bottom > 0.05
        if ink.area and (side := is_low - (ink.bottom < -0.2)):
            style = glyph.style
            glyph.baseline += side * _SHIFT * style.size
            glyph.style = small.setdefault(style, replace(style, size=_SMALLER * style.size))
