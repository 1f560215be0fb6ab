"""Shapes that are filled with a tiling pattern, whose text PDFium draws but does not list."""

from collections.abc import Iterator

from PIL import ImageFilter

from ...text.sheets import Rect, around
from .canvas import Canvas
from .figures import Figure, is_legible
from .objects import PATTERN_GREY, Objects

_ZOOM = 0.36
_REALLY_GREY = 0.03  # Of its bounds. A ring or an arrow fills little of them.
_SOFTEST_EDGE = 48  # Of 255. A gradient has none as sharp.


def patterns_of(canvas: Canvas, objects: Objects, area: Rect) -> Iterator[Figure]:
    """Those that have marks in them."""
    greys = (p.rect for p in objects.paints if p.may_be_tiled)
    rects = [rect for grey in greys if is_legible(Figure(rect := grey.within(area)))]
    if not rects:
        return
    whole = around(rects)
    page = canvas.draw(whole, _ZOOM, objects.text_handles())
    for rect in rects:
        x0, y0, x1, y1 = (round(e * _ZOOM) for e in rect.moved(-whole.left, -whole.top))
        seen = page.crop((x0, y0, x1, y1))
        size = seen.width * seen.height
        counts = {colour: count for count, colour in seen.getcolors(size) or ()}
        if counts.get(PATTERN_GREY, 0) >= _REALLY_GREY * size:
            continue
        edges = seen.convert("L").filter(ImageFilter.FIND_EDGES)
        inner = edges.crop((2, 2, seen.width - 2, seen.height - 2))
        if any(inner.histogram()[_SOFTEST_EDGE:]):
            yield Figure(rect)
