"""What a page draws, in the order that it is painted, from however deep in its forms."""

import ctypes
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import compress, pairwise
from typing import NamedTuple

from ...text.sheets import Rect, around
from .canvas import Canvas
from .geometry import Matrix
from .pdfium import call, children, many, outputs, raw, record

THICKEST_RULE = 9  # Pixels.
_MOST_SEGMENTS_OF_A_GRID = 2000
_SMALLEST_BOX, _LARGEST_BOX = 18, 62
_DEEPEST = 30
# The colour that PDFium gives for a tiling pattern. A shape may also really be this grey.
PATTERN_GREY = (191, 191, 191)

Colour = tuple[int, int, int, int]


class Texts(NamedTuple):
    """The text objects of a page or of one form. There are too many to look at one by one."""

    handles: list[int]
    orders: list[int]
    modes: list[int]  # Whether each is filled, stroked, a clip or none of these.
    boxes: list[tuple[float, ...]]  # In the units that `matrix` takes.
    matrix: Matrix
    is_nested: bool
    clips: dict[int, Rect | None]  # Of those that have one, in pixels.

    def in_modes(self, modes: tuple[int, ...]) -> Iterator[int]:
        return compress(self.handles, map(modes.__contains__, self.modes))


class Paint(NamedTuple):
    """A picture, a shading, or a path that is filled or thickly stroked."""

    order: int
    rect: Rect
    colour: Colour | None = None  # Of a plain rectangle.
    segments: int = 0  # Of a filled path.
    pixels: int = 0  # Of a picture.
    may_be_tiled: bool = False


@dataclass
class Objects:
    texts: list[Texts] = field(default_factory=list)
    paints: list[Paint] = field(default_factory=list)
    rules: list[Rect] = field(default_factory=list)
    dashes: list[Rect] = field(default_factory=list)  # The rules that are no part of a frame.
    squares: list[Rect] = field(default_factory=list)  # Paths with the bounds of a tick box.
    shapes: list[int] = field(default_factory=list)  # Every object but texts and forms.
    count: int = 0

    def text_handles(self) -> list[int]:
        return [handle for texts in self.texts for handle in texts.handles]


def objects_of(canvas: Canvas) -> Objects:
    found = Objects()
    handles = children(call.FPDFPage_CountObjects, call.FPDFPage_GetObject, canvas.handle)
    _collect(found, handles, canvas.matrix, Rect(0, 0, *canvas.size), 0)
    return found


def _collect(found: Objects, handles: list[int], matrix: Matrix, clip: Rect, depth: int) -> None:
    kinds = list(map(call.FPDFPageObj_GetType, handles))
    is_text = [kind == raw.FPDF_PAGEOBJ_TEXT for kind in kinds]
    others = [at for at, text in enumerate(is_text) if not text]
    bounds = many(call.FPDFPageObj_GetBounds, "ffff", [handles[at] for at in others])
    found.shapes += [handles[at] for at in others if kinds[at] != raw.FPDF_PAGEOBJ_FORM]
    orders: list[int] = []
    done = 0
    for at, box in zip(others, bounds, strict=True):
        orders += range(found.count, found.count + at - done)
        found.count += at - done + 1
        done, handle, rect = at + 1, handles[at], matrix.rect(*box)
        if kinds[at] == raw.FPDF_PAGEOBJ_PATH:
            _add_path(found, handle, matrix, rect)
        elif kinds[at] == raw.FPDF_PAGEOBJ_FORM and depth < _DEEPEST:
            inner = children(call.FPDFFormObj_CountObjects, call.FPDFFormObj_GetObject, handle)
            inside = clip.within(clip_of(handle, matrix) or clip)
            _collect(found, inner, _matrix_of(handle).then(matrix), inside, depth + 1)
        elif kinds[at] == raw.FPDF_PAGEOBJ_IMAGE:
            _add_picture(found, handle, rect, clip.within(clip_of(handle, matrix) or clip))
        else:
            found.paints.append(Paint(found.count - 1, rect))
    orders += range(found.count, found.count + len(handles) - done)
    found.count += len(handles) - done
    if orders:
        texts = list(compress(handles, is_text))
        modes = list(map(call.FPDFTextObj_GetTextRenderMode, texts))
        boxes = list(many(call.FPDFPageObj_GetBounds, "ffff", texts))
        paths = map(call.FPDFClipPath_CountPaths, map(call.FPDFPageObj_GetClipPath, texts))
        clips = {h: clip_of(h, matrix) for h, count in zip(texts, paths, strict=True) if count > 0}
        found.texts.append(Texts(texts, orders, modes, boxes, matrix, depth > 0, clips))


def _add_picture(found: Objects, handle: int, rect: Rect, clip: Rect) -> None:
    width, height = outputs(call.FPDFImageObj_GetImagePixelSize, "II", handle)
    shown = rect.within(clip)
    if width * height == 1 and min(rect.width, rect.height) < THICKEST_RULE:
        found.rules.append(rect)  # As dvips draws them.
        found.dashes.append(rect)
    elif shown.area:
        pixels = round(width * height * shown.area / rect.area)
        found.paints.append(Paint(found.count - 1, shown, pixels=pixels))


def _add_path(found: Objects, handle: int, matrix: Matrix, rect: Rect) -> None:
    is_filled, is_stroked = outputs(call.FPDFPath_GetDrawMode, "ii", handle)
    count, order = call.FPDFPath_CountSegments(handle), found.count - 1
    is_thin = min(rect.width, rect.height) < THICKEST_RULE
    if _SMALLEST_BOX < rect.width < _LARGEST_BOX and abs(rect.width - rect.height) < 2:
        found.squares.append(rect)
    if is_filled:
        is_box = count <= 5 and not is_thin and len(list(_level_edges(handle, matrix))) == 4
        colour = None if is_thin else outputs(call.FPDFPageObj_GetFillColor, "IIII", handle)
        is_grey = colour is not None and colour[:3] == PATTERN_GREY
        found.paints.append(Paint(order, rect, colour if is_box else None, count, 0, is_grey))
        if is_thin and count <= 5:
            found.rules.append(rect)
            found.dashes.append(rect)
    if is_stroked and not (is_filled and is_thin):
        a, b, *_ = _matrix_of(handle).then(matrix)
        width = outputs(call.FPDFPageObj_GetStrokeWidth, "f", handle)[0] * abs(complex(a, b))
        if width > THICKEST_RULE:
            found.paints.append(Paint(order, rect))
        elif count <= _MOST_SEGMENTS_OF_A_GRID:
            edges = list(_level_edges(handle, matrix))
            found.rules += edges
            found.dashes += edges * (count == 2)


def _level_edges(path: int, matrix: Matrix) -> Iterator[Rect]:
    """The straight parts of a path that are level or upright, each as a rectangle with no area."""
    segments = children(call.FPDFPath_CountSegments, call.FPDFPath_GetPathSegment, path)
    placed = _matrix_of(path).then(matrix)
    points = [placed.point(*xy) for xy in many(call.FPDFPathSegment_GetPoint, "ff", segments)]
    for segment, ((x0, y0), (x1, y1)) in zip(segments[1:], pairwise(points), strict=True):
        is_level = (abs(x1 - x0) < 0.5) != (abs(y1 - y0) < 0.5)
        if is_level and call.FPDFPathSegment_GetType(segment) == raw.FPDF_SEGMENT_LINETO:
            yield Rect(min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1))


def _matrix_of(handle: int) -> Matrix:
    return Matrix(*record(call.FPDFPageObj_GetMatrix, "ffffff", handle))


def clip_of(handle: int, matrix: Matrix) -> Rect | None:
    """The bounds of the object's clipping path, if it has one."""
    path, clip = call.FPDFPageObj_GetClipPath(handle), None
    for number in range(call.FPDFClipPath_CountPaths(path)):
        count = call.FPDFClipPath_CountPathSegments(path, number)
        segments = [call.FPDFClipPath_GetPathSegment(path, number, at) for at in range(count)]
        if points := list(many(call.FPDFPathSegment_GetPoint, "ff", segments)):
            rect = matrix.rect(*around(Rect(x, y, x, y) for x, y in points))
            clip = rect.within(clip or rect)
    return clip


def is_optional(handle: int) -> bool:
    """Whether the object is on a layer, which may be switched off."""
    name, length = ctypes.create_string_buffer(8), ctypes.c_ulong()
    for mark in children(call.FPDFPageObj_CountMarks, call.FPDFPageObj_GetMark, handle):
        call.FPDFPageObjMark_GetName(mark, name, len(name), ctypes.byref(length))
        if name.raw.startswith(b"O\0C\0\0\0"):
            return True
    return False
