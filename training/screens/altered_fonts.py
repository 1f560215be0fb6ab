"""Open monospace fonts, redrawn with the habits of those that Windows and macOS ship.

Lucida Console, Andale Mono and Courier cannot be trained on. Between them they have a zero with no
dot or slash, capitals that are shorter than digits, and an `l` with no foot.
"""

from pathlib import Path

from fontTools.pens.recordingPen import DecomposingRecordingPen
from fontTools.pens.transformPen import TransformPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.subset import Options as SubsetOptions
from fontTools.subset import Subsetter, load_font
from fontTools.ttLib import TTFont
from fontTools.ttLib.tables._g_l_y_f import Glyph

from .fonts import ALTERED_FONTS

_CAPITALS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"


def alter_all(folder: Path) -> None:
    for name, (source, zero_width, capital_height) in ALTERED_FONTS.items():
        if (path := folder / f"{name}.ttf").exists():
            continue
        font = _without_hints(f"/usr/share/fonts/{source}.ttf")
        _redraw(font, "0", "O", zero_width, _glyph(font, "0").yMax / _glyph(font, "O").yMax)
        if capital_height < 1:
            _draw_footless_l(font)
            for capital in _CAPITALS:
                _redraw(font, capital, capital, 1, capital_height)
        font["name"].names = []
        for number, value in ((1, name), (2, "Regular"), (4, name), (6, name.replace(" ", ""))):
            font["name"].setName(value, number, 3, 1, 0x409)
        font.save(path)


def _without_hints(path: str) -> TTFont:
    """Or the redrawn letters alone would be blurred, and could be known by that."""
    options = SubsetOptions(hinting=False)
    options.drop_tables += ["FFTM"]
    font, subsetter = load_font(path, options, lazy=False), Subsetter(options)
    subsetter.populate(unicodes=range(0x2800))
    subsetter.subset(font)
    return font


def _glyph(font: TTFont, character: str) -> Glyph:
    return font["glyf"][font.getBestCmap()[ord(character)]]


def _redraw(font: TTFont, character: str, model: str, width: float, height: float) -> None:
    glyphs = font.getGlyphSet()
    outline, pen = DecomposingRecordingPen(glyphs), TTGlyphPen(None)
    (original := glyphs[font.getBestCmap()[ord(model)]]).draw(outline)
    outline.replay(TransformPen(pen, (width, 0, 0, height, original.width * (1 - width) / 2, 0)))
    _replace(font, character, pen)


def _draw_footless_l(font: TTFont) -> None:
    bar, top, pen = _glyph(font, "|"), _glyph(font, "l").yMax, TTGlyphPen(None)
    stem = 1.15 * (bar.xMax - bar.xMin)
    left, tip = bar.xMin + 0.4 * stem, 0.35 * bar.xMin
    under = top - 0.8 * stem
    pen.moveTo((left, 0))
    for corner in ((left, under), (tip, under), (tip, top), (left + stem, top), (left + stem, 0)):
        pen.lineTo(corner)
    pen.closePath()
    _replace(font, "l", pen)


def _replace(font: TTFont, character: str, pen: TTGlyphPen) -> None:
    name, glyph = font.getBestCmap()[ord(character)], pen.glyph()
    glyph.recalcBounds(font["glyf"])
    font["glyf"][name], font["hmtx"][name] = glyph, (font["hmtx"][name][0], glyph.xMin)
