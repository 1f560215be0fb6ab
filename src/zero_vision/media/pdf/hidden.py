"""Which of a page's characters do not show: painted over, clipped, or the colour of the background.

Few could be hidden, and only those are tested, by drawing the page with them and without.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import compress

from PIL import Image, ImageChops

from ...text.sheets import Rect, around
from .canvas import Canvas
from .glyphs import Glyph
from .objects import THICKEST_RULE, Colour, Objects, Paint, Texts, is_optional
from .pdfium import call, many, raw

_INVISIBLE = (raw.FPDF_TEXTRENDERMODE_INVISIBLE,)
# The colour of their fill says nothing of whether these show.
_UNFILLED = (
    raw.FPDF_TEXTRENDERMODE_STROKE,
    raw.FPDF_TEXTRENDERMODE_STROKE_CLIP,
    raw.FPDF_TEXTRENDERMODE_CLIP,
)
_FAINTEST = 12  # Of 255.
_NOTICED = ([0] * _FAINTEST + [255] * (256 - _FAINTEST)) * 3
_BAND = 64  # Pixels. Paints are looked up by the bands of the page that they reach.
_FURTHEST_COPY = 8  # Objects.
_OVERHANG = 0.15  # Ems. The tail of an italic letter may be clipped by as much.
_WHITE = (255, 255, 255, 255)


def invisible_objects(objects: Objects) -> set[int]:
    """Text that is set not to be drawn, as the OCR layer of a scan is."""
    return {handle for texts in objects.texts for handle in texts.in_modes(_INVISIBLE)}


def hidden_glyphs(canvas: Canvas, objects: Objects, glyphs: list[Glyph]) -> set[Glyph]:
    bands: dict[int, list[Paint]] = defaultdict(list)
    for paint in objects.paints:
        rect = paint.rect.within(Rect(0, 0, *canvas.size))
        if min(rect.width, rect.height) >= THICKEST_RULE:
            for band in range(int(rect.top // _BAND), int(rect.bottom // _BAND) + 1):
                bands[band].append(paint)
    suspects: dict[int, set[int]] = defaultdict(set)
    for texts in objects.texts:
        for handle, covers in _suspects(texts, bands):
            suspects[min(covers, 2)].add(handle)
    # Text that replaces covered text is drawn in another round, or it would vouch for it.
    hidden: set[Glyph] = set()
    copies = _copies(objects, {glyph.owner for glyph in glyphs}) if suspects else {}
    for handles in suspects.values():
        tested = [glyph for glyph in glyphs if glyph.owner in handles]
        owners = {glyph.owner for glyph in tested}
        owners.update(copy for copy, original in copies.items() if original in handles)
        hidden.update(_unseen(canvas, tested, owners))
    return hidden


def is_cut_off(canvas: Canvas, objects: Objects, glyphs: list[Glyph]) -> bool:
    """Whether text runs on past the right of the page or of its clip.

    A spreadsheet may write no more of a cell's text than reaches its edge, so that none is hidden.
    """
    width = canvas.size[0]
    last = {glyph.owner: glyph for glyph in glyphs}
    for texts in objects.texts:
        for handle, box in zip(texts.handles, texts.boxes, strict=True):
            if (glyph := last.get(handle)) and not glyph.style.angle:
                size = glyph.style.size
                edge = min(clip.right, width) if (clip := texts.clips.get(handle)) else width
                is_near = glyph.left < edge < glyph.right + size
                if is_near and texts.matrix.rect(*box).right > edge + _OVERHANG * size:
                    return True
    return False


def _copies(objects: Objects, listed: set[int]) -> dict[int, int]:
    """Of text that is drawn again in its place, as over its shadow, PDFium lists only the first."""
    copies: dict[int, int] = {}
    for texts in objects.texts:
        for at, handle in enumerate(texts.handles):
            if handle not in listed and (rect := Rect(*texts.boxes[at])).area:
                for earlier in range(max(at - _FURTHEST_COPY, 0), at):
                    other = Rect(*texts.boxes[earlier])
                    is_alike = abs(other.area / rect.area - 1) < 0.3
                    if is_alike and rect.within(other).area > rect.area / 2:
                        copies.setdefault(handle, texts.handles[earlier])
    return copies


def _suspects(texts: Texts, bands: dict[int, list[Paint]]) -> Iterator[tuple[int, int]]:
    """Each object that may not show, and how many things are painted over it."""
    handles = texts.handles
    colours = list(many(call.FPDFPageObj_GetFillColor, "IIII", handles))
    marked = compress(handles, map(call.FPDFPageObj_CountMarks, handles))
    optional = set(filter(is_optional, marked))
    doubtful = optional.union(texts.in_modes(_UNFILLED))
    is_pale = {colour: _are_alike(colour, _WHITE) for colour in set(colours)}
    _, b, _, d, _, f = texts.matrix
    for handle, order, colour, box in zip(handles, texts.orders, colours, texts.boxes, strict=True):
        # A form may be clipped or on a layer as a whole, which its objects do not tell.
        is_suspect = texts.is_nested or handle in doubtful
        is_faint, covers = is_pale[colour], 0
        middle = (b * (box[0] + box[2]) + d * (box[1] + box[3])) / 2 + f
        paints = bands.get(int(middle // _BAND), ())
        if paints or handle in texts.clips:
            rect = texts.matrix.rect(*box)
            core = rect.grown(-0.2 * min(rect.width, rect.height))
            for paint in paints:
                if not paint.rect.meets(core):
                    continue
                if paint.order > order:
                    covers += 1
                elif paint.colour and paint.colour[3] == 255 and core.within(paint.rect) == core:
                    is_faint = _are_alike(colour, paint.colour)
                else:
                    is_faint = is_faint or not paint.colour or _are_alike(colour, paint.colour)
            if handle in texts.clips and not is_suspect:
                is_suspect = core.within(texts.clips[handle] or core) != core
        if is_suspect or is_faint or covers:
            yield handle, covers


def _are_alike(ink: Colour, background: Colour) -> bool:
    contrast = max(abs(a - b) for a, b in zip(ink[:3], background[:3], strict=True))
    return contrast * ink[3] / 255 < 2 * _FAINTEST


def changes(one: Image.Image, other: Image.Image) -> Image.Image:
    """Black wherever the two look alike."""
    return ImageChops.difference(one, other).point(_NOTICED).convert("L")


def _unseen(canvas: Canvas, glyphs: list[Glyph], owners: set[int]) -> Iterator[Glyph]:
    if not glyphs:
        return
    rects = [glyph.rect for glyph in glyphs]
    area = around(rects).grown(8).within(Rect(0, 0, *canvas.size))
    zoom = min(1, max(0.36, 10 / min(glyph.style.size for glyph in glyphs)))
    shown = canvas.draw(area, zoom)
    change = changes(shown, canvas.draw(area, zoom, owners))
    change_in = change.im.crop  # Pillow's own method takes ten times as long.
    unseen = set()
    for glyph, rect in zip(glyphs, rects, strict=True):
        x0, y0, x1, y1 = (edge * zoom for edge in rect.moved(-area.left, -area.top))
        if not change_in((int(x0), int(y0), int(x1) + 1, int(y1) + 1)).getbbox():
            unseen.add(glyph)
    # A sign such as _ may have no ink where letters do, so it goes only with its neighbours.
    for at, glyph in enumerate(glyphs):
        if glyph in unseen and (
            glyph.text.isalnum() or unseen.issuperset(glyphs[max(at - 1, 0) : at + 2])
        ):
            yield glyph
