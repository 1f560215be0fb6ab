"""The lines of a scan's OCR layer, whose sizes and places are another program's estimates."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby, pairwise
from operator import attrgetter
from statistics import median, quantiles

from ...text.lines import Line
from ...text.sheets import rect_of
from .glyphs import TYPED_SPACE, Glyph
from .runs import Run
from .typeset import typeset

_SLOPES = [step / 400 for step in sorted(range(-28, 29), key=abs)]  # Up to four degrees.
_MOST_POINTS = 300
_SHARPER = 1.1


def typeset_layer(glyphs: list[Glyph]) -> Iterator[tuple[Line, Run]]:
    """Each line has a twin, in which its rows are level, to be arranged by."""
    words = [list(word) for _, word in groupby(glyphs, attrgetter("owner"))]
    size = median(glyph.style.size for glyph in glyphs)
    for style in {glyph.style for glyph in glyphs}:
        style.size = size if 0.7 < style.size / size < 1.3 else style.size
    slope, is_monospace = _slope([word[0] for word in words], size), _keeps_a_pitch(words)
    for glyph in glyphs if slope else ():
        across = slope * glyph.baseline
        glyph.baseline -= slope * glyph.left
        glyph.left, glyph.right = glyph.left + across, glyph.right + across
    glyphs = _row_by_row(words, size) if slope else glyphs
    for before, glyph in () if is_monospace else pairwise(glyphs):
        # Tesseract fits a word and its space into the word's box.
        if glyph.space == TYPED_SPACE and (room := glyph.left - before.right - size / 4) > 0:
            before.right += min(room, before.right - before.left)
    for line, run in typeset(glyphs, [], []):
        x, y = rect_of(line).centre
        level = line.level or line
        # The letters of each word are spread evenly, which would pass for code.
        level = level if is_monospace else replace(level, centres=())
        yield replace(line.moved(-slope * (y + slope * x), slope * x), level=level), run


def _row_by_row(words: list[Run], size: float) -> list[Glyph]:
    """PDFium mixes the words of rows that slope."""
    rows: list[list[Run]] = []
    for word in sorted(words, key=lambda word: word[0].baseline):
        if not rows or word[0].baseline - rows[-1][0][0].baseline > size / 2:
            rows.append([])
        rows[-1].append(word)
    return [g for row in rows for word in sorted(row, key=lambda w: w[0].left) for g in word]


def _slope(starts: list[Glyph], size: float) -> float:
    """That at which the most words share their baselines."""
    step = size / 4
    points = [(g.left / step, g.baseline / step) for g in starts[:_MOST_POINTS]]

    def sharpness(slope: float) -> int:
        counts = Counter([round(y - slope * x) for x, y in points])
        return sum(count * (count + counts[at + 1]) for at, count in counts.items())

    best = max(_SLOPES, key=sharpness)
    return best if sharpness(best) > _SHARPER * sharpness(0) else 0


def _keeps_a_pitch(words: list[Run]) -> bool:
    pitches = [(word[-1].right - word[0].left) / len(word) for word in words if len(word) > 3]
    if len(pitches) < 2:
        return False
    low, usual, high = quantiles(pitches)
    return high - low < 0.06 * usual
