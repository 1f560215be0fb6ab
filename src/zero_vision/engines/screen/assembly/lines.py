"""From glyphs to the lines that layout arranges."""

import math
import re
from bisect import bisect
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise
from statistics import median

from ....text.lines import Line, extent_of, width_of
from ..detection.box import LineBox
from ..detection.maps import MIDDLE_HEIGHT
from ..recognition.alphabet import FULL_WIDTH
from ..recognition.pairing import paired
from ..recognition.reading import Glyph, Reading
from .panes import Cells, Pane

_CELL_GAP = 0.7  # In sizes; wider than any space between words.
_SURELY_TEXT = 0.85  # Above this, the detector's score says nothing of mistakes.
# How much each kind of doubt counts, as a power. What is passed over is mostly an icon or a frame.
_MISREAD, _PASSED_OVER = 1.3, 0.5
_SUPERSCRIPTS = {"2": "²", "3": "³"}
_UNSPACED = re.compile("[\u3041-\u30ff](?=[\u3041-\u30ff])")  # Two kana.
_UNMARKED = re.compile(r"st|nd|rd|th|[\[.].*")


def lines_of(reading: Reading) -> Iterator[Line]:
    """One line, or several where an icon or a wide gap parts it."""
    glyphs, size = _with_exponents(_evenly_set(reading)), reading.box.size
    halves = [size * width_of(glyph.character, reading.is_monospace) / 2 for glyph in glyphs]
    cuts = [
        at
        for at, glyph in enumerate(glyphs)
        if at > reading.letters.startswith("•")
        if glyph.x - halves[at] - glyphs[at - 1].x - halves[at - 1]
        > size * (_CELL_GAP if glyph.follows_space and not reading.is_monospace else 1)
    ]
    for start, stop in pairwise([0, *cuts, len(glyphs)]):
        part = glyphs[start:stop]
        text, centres = part[0].character, [part[0].x]
        for before, glyph in pairwise(part):
            if glyph.follows_space and not _has_own_space(before.character, glyph.character):
                text += " "
                centres.append((before.x + glyph.x) / 2)
            text += glyph.character
            centres.append(glyph.x)
        box = reading.box.spanning(part[0].x - halves[start], part[-1].x + halves[stop - 1])
        found = box.score if box.score < _SURELY_TEXT else 1
        confidence = min(found, reading.completeness**_PASSED_OVER, _sureness_of(part))
        yield _line(text, centres, box, confidence, is_monospace=reading.is_monospace)


def _sureness_of(glyphs: Iterable[Glyph]) -> float:
    return float(min(glyph.probability for glyph in glyphs) ** _MISREAD)


def _has_own_space(before: str, after: str) -> bool:
    """Half of a full-width stop or bracket is blank."""
    return before in "，。、：；？！）」』】》" or (after in FULL_WIDTH[:-1] and before > "\u2e80")


def _evenly_set(reading: Reading) -> list[Glyph]:
    """A narrow kana has room beside it, which is no space if it keeps to the line's usual step."""
    glyphs = list(reading.glyphs)
    pairs = [match.start() + 1 for match in _UNSPACED.finditer(reading.letters)]
    if len(pairs) > 2 and len(reading.letters) == len(glyphs):
        steps = [glyphs[at].x - glyphs[at - 1].x for at in pairs]
        widest = 1.1 * median(steps)
        for at, step in zip(pairs, steps, strict=True):
            if step < widest:
                glyphs[at] = glyphs[at]._replace(follows_space=False)
    return glyphs


def _with_exponents(glyphs: list[Glyph]) -> list[Glyph]:
    """`10^5` for a power, but `m²` for a unit, `1st`, `[7]` for a note and `$9.99`."""
    if not any(glyph.is_raised for glyph in glyphs[1:]):
        return glyphs
    marked: list[Glyph] = []
    for is_raised, group in groupby(glyphs, lambda glyph: glyph.is_raised):
        run = list(group)
        text = "".join(glyph.character for glyph in run)
        if is_raised and marked and not run[0].follows_space and not _UNMARKED.fullmatch(text):
            if text in _SUPERSCRIPTS and marked[-1].character.isalpha():
                run = [run[0]._replace(character=_SUPERSCRIPTS[text])]
            elif any(map(str.isalnum, text)) and marked[-1].character != ":":
                marked.append(run[0]._replace(character="^", x=(marked[-1].x + run[0].x) / 2))
        marked += run
    return marked


def rows_of(pane: Pane, cells: Cells, others: list[Reading]) -> Iterator[Line]:
    """Each row of a pane as one line, with a space for every empty cell within it.

    It is parted where one of the `others` stands, such as the line number of the next editor.
    """
    partings: dict[int, list[float]] = defaultdict(list)
    for x, y in sorted(other.box.core.centre for other in others):
        row = pane.row_at(y + MIDDLE_HEIGHT * pane.size)
        partings[row] += [x] * ((row, round((x - pane.origin) / pane.pitch)) not in cells)
    for (row, _), places in groupby(
        sorted(cells), lambda place: (place[0], bisect(partings[place[0]], pane.x_of(place[1])))
    ):
        glyphs = {column: cells[row, column] for _, column in places}
        columns = range(min(glyphs), max(glyphs) + 1)
        text = "".join([_in_cell(glyphs, column) for column in columns])
        middle = pane.baseline_of(row) - MIDDLE_HEIGHT * pane.size
        box = LineBox(
            pane.x_of(columns.start - 0.4), pane.x_of(columns.stop - 0.6), middle, pane.size
        )
        confidence = _sureness_of(glyphs.values())
        yield _line(text, [pane.x_of(column) for column in columns], box, confidence, pane.pitch)


def _in_cell(glyphs: dict[int, Glyph], column: int) -> str:
    if not (glyph := glyphs.get(column)):
        return " "
    is_a_power = glyph.is_raised and column - 1 in glyphs
    return _SUPERSCRIPTS.get(glyph.character, glyph.character) if is_a_power else glyph.character


def _line(
    text: str,
    centres: list[float],
    box: LineBox,
    confidence: float,
    pitch: float | None = None,
    *,
    is_monospace: bool = False,
) -> Line:
    above, below = extent_of(text)
    rise = abs(box.slope) * (box.right - box.left) / 2
    top, bottom = box.baseline - above * box.size - rise, box.baseline + below * box.size + rise
    return Line(
        paired(text),
        box.left,
        top,
        box.right,
        bottom,
        confidence,
        tuple(centres),
        math.atan(box.slope),
        pitch=pitch,
        is_monospace=is_monospace,
    )
