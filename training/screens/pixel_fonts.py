"""X's bitmap fonts as outlines of square pixels, which is the only way Chromium draws them."""

from pathlib import Path

import freetype
import numpy as np
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen

from .fonts import PIXEL_FONTS

_UNIT = 64


def convert_all(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name, height in PIXEL_FONTS.items():
        if not (path := folder / f"{name}.ttf").exists():
            _convert(name, height, path)


def _convert(name: str, height: int, path: Path) -> None:
    sources = (Path("/usr/share/fonts/X11", kind, f"{name}.pcf.gz") for kind in ("misc", "75dpi"))
    face = freetype.Face(str(next(source for source in sources if source.exists())))
    face.select_size(0)
    names = {code: f"u{code:04x}" for code, index in face.get_chars() if index and code < 0x2800}
    glyphs, advances = {".notdef": TTGlyphPen(None).glyph()}, {".notdef": (0, 0)}
    for code, glyph_name in names.items():
        face.load_char(code, freetype.FT_LOAD_RENDER)
        slot, pen = face.glyph, TTGlyphPen(None)
        packed = np.array(slot.bitmap.buffer, np.uint8).reshape(-1, max(1, slot.bitmap.pitch))
        rows, columns = np.unpackbits(packed, axis=1).nonzero()
        lefts = (columns + slot.bitmap_left) * _UNIT
        for x, y in zip(lefts.tolist(), ((slot.bitmap_top - rows) * _UNIT).tolist(), strict=True):
            pen.moveTo((x, y))
            for corner in ((x + _UNIT, y), (x + _UNIT, y - _UNIT), (x, y - _UNIT)):
                pen.lineTo(corner)
            pen.closePath()
        glyphs[glyph_name] = pen.glyph()
        advances[glyph_name] = slot.advance.x, int(lefts.min()) if len(lefts) else 0
    builder = FontBuilder(height * _UNIT)
    builder.setupGlyphOrder(list(glyphs))
    builder.setupCharacterMap(names)
    builder.setupGlyf(glyphs)
    builder.setupHorizontalMetrics(advances)
    builder.setupHorizontalHeader(ascent=face.size.ascender, descent=face.size.descender)
    builder.setupNameTable({"familyName": name, "styleName": "Regular"})
    builder.setupOS2(fsSelection=0x40)
    builder.setupPost()
    builder.save(path)
