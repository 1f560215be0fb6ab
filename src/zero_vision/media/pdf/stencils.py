"""Text that has no ink of its own, and shows because something is painted in its shape.

A gradient heading is a clip, or a mask with transparent text laid over it. Taking such text away
changes no pixel, so its shape is drawn alone and looked for on the page.
"""

from collections.abc import Iterator
from itertools import groupby
from operator import attrgetter

from PIL import Image, ImageStat

from ...text.sheets import Rect, around
from .canvas import Canvas
from .figures import Figure
from .glyphs import Glyph
from .hidden import changes
from .objects import Objects
from .pdfium import call, outputs, raw

_SIZE = 40  # Pixels, at which a thin stroke still covers some whole ones.
_INK, _BACKGROUND = [255] * 64 + [0] * 192, [0] * 255 + [255]


def painted_through(
    canvas: Canvas, objects: Objects, hidden: list[Glyph], figures: list[Figure]
) -> Iterator[Glyph]:
    """Those of `hidden` that show after all."""
    owners = {glyph.owner for glyph in hidden}
    clips = {
        owner
        for owner in owners
        if call.FPDFTextObj_GetTextRenderMode(owner) == raw.FPDF_TEXTRENDERMODE_CLIP
    }
    clear = {owner for owner in owners if not _fill(owner)[3]}
    # Transparent text over a picture is another program's reading of it.
    glyphs = [
        glyph
        for glyph in hidden
        if glyph.owner in clips
        or (glyph.owner in clear and not any(f.rect.holds(*glyph.rect.centre) for f in figures))
    ]
    if not glyphs:
        return
    area = around(glyph.rect for glyph in glyphs).grown(8).within(Rect(0, 0, *canvas.size))
    zoom = min(2, _SIZE / min(glyph.style.size for glyph in glyphs))
    shapes = _shapes(canvas, objects, {glyph.owner for glyph in glyphs}, area, zoom)
    page = canvas.draw(area, zoom, objects.text_handles())
    for _, run in groupby(glyphs, attrgetter("owner")):
        verdicts = {}
        for glyph in run:
            x0, y0, x1, y1 = (e * zoom for e in glyph.rect.moved(-area.left, -area.top))
            box = int(x0) - 1, int(y0), int(x1) + 2, int(y1) + 1
            verdicts[glyph] = _has_shape(page.crop(box), shapes.crop(box))
        found = list(verdicts.values())
        if found.count(True) > found.count(False):  # One bar may match by chance.
            yield from (glyph for glyph, verdict in verdicts.items() if verdict is not False)


def _fill(handle: int) -> tuple[int, ...]:
    return outputs(call.FPDFPageObj_GetFillColor, "IIII", handle)


def _shapes(
    canvas: Canvas, objects: Objects, owners: set[int], area: Rect, zoom: float
) -> Image.Image:
    """These text objects alone, in black."""
    others = {*objects.shapes, *objects.text_handles()} - owners
    before = [(owner, call.FPDFTextObj_GetTextRenderMode(owner), _fill(owner)) for owner in owners]
    try:
        for owner in owners:
            call.FPDFTextObj_SetTextRenderMode(owner, raw.FPDF_TEXTRENDERMODE_FILL)
            call.FPDFPageObj_SetFillColor(owner, 0, 0, 0, 255)
        return canvas.draw(area, zoom, others).convert("L")
    finally:
        for owner, mode, colour in before:
            call.FPDFTextObj_SetTextRenderMode(owner, mode)
            call.FPDFPageObj_SetFillColor(owner, *colour)


def _has_shape(seen: Image.Image, shape: Image.Image) -> bool | None:
    """Whether `seen` stands out just where `shape` has ink. None if it has none."""
    ink, background = shape.point(_INK), shape.point(_BACKGROUND)
    if not ink.getbbox() or not background.getbbox():
        return None
    plain = Image.new("RGB", seen.size, tuple(ImageStat.Stat(seen, background).median))
    painted = changes(seen, plain).point([0] + [1] * 255)
    inside, outside = (ImageStat.Stat(painted, mask).mean[0] for mask in (ink, background))
    return inside > 0.8 and outside < 0.2
