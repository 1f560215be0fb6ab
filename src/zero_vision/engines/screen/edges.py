"""Lines that the edge of the picture or of a pane cuts through, as scrolling leaves them.

What is left of a character is often a clear picture of another: `,` becomes `.`, and `8` becomes
`3`. The networks cannot tell, so the line's place has to.
"""

from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ...text.lines import Line, extent_of, width_of
from .pixels import Pixels
from .recognition.alphabet import BOX_DRAWING

_CUT = 0.6  # A confidence that is low enough for a warning.
# In sizes from the baseline: the room in which every character shows enough of itself.
_ABOVE, _BELOW = 0.7, 0.17
_TIPS = 0.4  # With less of the room above the baseline, there is nothing to read.
_ASIDE = 0.35  # From a character's middle, in its widths.
_AFTER = 0.65  # Off a grid, where half of an `m` is a whole `n`.
_LEVEL = 0.05  # Radians.
_BAR_ABOVE, _BAR_BELOW = 0.66, 0.13  # A terminal's next row may begin sooner than a picture ends.
_SAME = 5  # Levels of green.


class Trimmed(NamedTuple):
    lines: list[Line]
    cut: int  # Of those.
    illegible: int  # Left out, since only the tips of their letters show.


def at_the_edges(pixels: Pixels, lines: list[Line]) -> Trimmed:
    (height, width, _), kept, cut = pixels.shape, [], 0
    for line in lines:
        above, below = extent_of(line.text)
        size = max(line.height, 1) / (above + below)
        baseline = line.top + above * size
        is_cropped_to_it = max(abs(height - line.height), abs(width - line.width)) <= 2
        if is_cropped_to_it or abs(line.tilt) > _LEVEL:
            kept.append(line)
        elif min(baseline, height - baseline + _ABOVE * size) < _TIPS * size:
            continue
        elif any(test(pixels, line, baseline, size) for test in _CUTS):
            kept.append(replace(line, confidence=min(line.confidence or 0, _CUT)))
            cut += 1
        else:
            kept.append(line)
    return Trimmed(kept, cut, len(lines) - len(kept))


def _is_cut_across(pixels: Pixels, line: Line, baseline: float, size: float) -> bool:
    rows = pixels[:, max(0, int(line.left)) : int(line.right), 1]
    if baseline < _ABOVE * size and not _is_blank(rows[:1]):
        return True
    # An underscore goes without a trace, and leaves a space.
    may_have_lost_one = " " in line.text and bool(line.pitch or line.is_monospace)
    is_low = len(pixels) - baseline < _BELOW * size
    return is_low and (may_have_lost_one or not _is_blank(rows[-1:]))


def _is_cut_aside(pixels: Pixels, line: Line, baseline: float, size: float) -> bool:
    if not line.centres:
        return False
    is_monospace = bool(line.pitch or line.is_monospace)
    may_be_wider = not is_monospace and not line.text[-1].isdigit()
    top = max(0, int(baseline - 2 * size))
    columns = pixels[top : int(baseline + 1.4 * size), :, 1].T
    own = slice(max(0, int(baseline - size) - top), int(baseline + size / 4) - top)
    ends = (
        (line.text[0], columns[::-1], len(columns) - line.centres[0], _ASIDE),
        (line.text[-1], columns, line.centres[-1], _AFTER if may_be_wider else _ASIDE),
    )
    return any(
        _meets_a_wall(outward, own, middle, size * width_of(character, is_monospace), room)
        for character, outward, middle, room in ends
        if character not in BOX_DRAWING
    )


def _meets_a_wall(columns: Pixels, own: slice, middle: float, width: float, room: float) -> bool:
    """Within a character, its ink ends at the last column, or at an edge taller than a caret."""
    stop = int(middle + room * width)
    if stop >= len(columns):
        return not _is_blank(columns[-1:, own])
    start = max(0, int(middle - _ASIDE * width))
    for x, (one, other) in enumerate(pairwise(columns[start : stop + 1, -1].tolist()), start + 1):
        if abs(one - other) > _SAME and _is_straight(columns, x):
            return not _is_blank(columns[x - 1 : x, own]) and _is_blank(columns[x : x + 3, own])
    return False


def _is_under_a_bar(pixels: Pixels, line: Line, baseline: float, size: float) -> bool:
    """Its top or bottom is blank from a straight edge on, which unlike an underline outruns it."""
    top, bottom = round(baseline - _BAR_ABOVE * size), round(baseline + _BAR_BELOW * size)
    left, right = max(0, int(line.left)), int(line.right)
    band = pixels[top : max(bottom, 0 if line.pitch else round(line.bottom) + 1), :, 1]
    for x in (round(left - size / 2), round(right + size / 2)):
        beside = band[:, x].tolist() if 0 <= x < band.shape[1] else []
        for row, (upper, lower) in enumerate(pairwise(beside), 1):
            if abs(upper - lower) <= _SAME:
                continue
            if top + row >= bottom and _is_blank(band[row - 1 : row, left:right]):
                break  # That low, it hides nothing unless the letters' tails reach it.
            span = band[:, min(x, left) : max(x + 1, right)]
            if _is_straight(span, row) and any(map(_is_blank, (span[:row], span[row:]))):
                return True
    return False


_CUTS = _is_cut_across, _is_cut_aside, _is_under_a_bar


def _is_straight(rows: Pixels, at: int) -> bool:
    """Nearly all of this row differs from the one before it."""
    steps = np.subtract(rows[at], rows[at - 1], dtype=np.int16)
    return int(np.count_nonzero(abs(steps) > _SAME)) > 0.9 * len(steps)


def _is_blank(rows: Pixels) -> bool:
    return not rows.size or bool(np.ptp(rows, axis=1).max() <= _SAME)
