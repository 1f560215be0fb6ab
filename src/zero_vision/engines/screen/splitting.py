"""From a line's glyphs to its pieces of text, each with a tight box."""

from collections.abc import Iterator
from itertools import pairwise

import cv2
import numpy as np

from ...text.grid import fit_of
from ...text.lines import Line
from .decoding import Glyph, text_of
from .shapes import Rect
from .strip import Pixels
from .transcribe import Transcript

_CELL_GAP = 0.85  # In heights; wider than any space between words.


def lines_of(
    transcript: Transcript, rect: Rect, ink: Pixels, shape: tuple[int, ...]
) -> Iterator[Line]:
    """One line with a tight box, or several where an icon or a wide gap parts it."""
    glyphs = transcript.glyphs
    inked = ink > 0.2 * int(ink.max())
    if rect.left > 0:
        inked[:, 0] = False
    if rect.right < shape[1] - 1:
        inked[:, -1] = False
    for icon in transcript.icons:
        reach = icon.width / 2 + 0.15 * rect.height
        inked[:, max(0, round(icon.x - reach)) : max(0, round(icon.x + reach))] = False
    columns = np.flatnonzero(inked.any(axis=0))
    before_gaps = np.flatnonzero(columns[1:] - columns[:-1] > _CELL_GAP * rect.height)
    if len(before_gaps) and (len(glyphs) < 6 or fit_of([_line(glyphs, rect, rect.left)])):
        before_gaps = before_gaps[:0]  # Wide spaces are usual in monospace.
    cuts = [(columns[at] + columns[at + 1]) / 2 for at in before_gaps]
    spaces = [at for at, glyph in enumerate(glyphs) if glyph.character == " "] if cuts else []
    parts = [at for at in spaces if any(glyphs[at - 1].x < x < glyphs[at + 1].x for x in cuts)]
    for start, stop in pairwise([-1, *parts, len(glyphs)]):
        part = glyphs[start + 1 : stop]
        box = rect._replace(
            left=rect.left + (rect.left > 0),
            top=rect.top + (rect.top > 0),
            right=rect.right + (rect.right >= shape[1] - 1),
            bottom=rect.bottom + (rect.bottom >= shape[0] - 1),
        )
        if parts or transcript.icons:
            left = 0 if start < 0 else round(glyphs[start].x)
            right = ink.shape[1] if stop == len(glyphs) else round(glyphs[stop].x)
            x, y, width, height = cv2.boundingRect(inked[:, left:right].astype(np.uint8))
            if width:
                x, y = rect.left + left + x, rect.top + y
                box = Rect(x, y, x + width, y + height)
        yield _line(part, box, rect.left)


def _line(glyphs: list[Glyph], box: Rect, origin: float) -> Line:
    centres = tuple([origin + glyph.x for glyph in glyphs])
    return Line(text_of(glyphs), *box, Transcript(glyphs).confidence, centres)
