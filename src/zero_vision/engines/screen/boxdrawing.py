"""Reading a terminal's trees and boxes, whose strokes run on from one row into the next.

No line of text can be cut out around them, so each cell of the character grid is looked at.
"""

from collections import ChainMap
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import groupby, pairwise

import cv2
import numpy as np

from ...text.cells import baseline_of, cells_of, grid_of, line_pitch, rows_of
from ...text.grid import Fit
from ...text.lines import Line
from .alphabet import BOX_DRAWING
from .shapes import Rect, bounds
from .strip import CHANNEL_WEIGHTS, Pixels

_BY_ARMS = {
    "lr": "─", "ud": "│", "dr": "┌", "dl": "┐", "ur": "└", "ul": "┘",
    "udr": "├", "udl": "┤", "dlr": "┬", "ulr": "┴", "udlr": "┼",
}  # fmt: skip
_ROUNDED = dict(zip("┌┐└┘", "╭╮╰╯", strict=True))
_STEPS = {"u": (-1, 0, "d"), "d": (1, 0, "u"), "l": (0, -1, "r"), "r": (0, 1, "l")}
_MOST_HINTS = 30
# A cell is looked at as this many samples across, and 1.7 times its width up and down.
_ACROSS, _DOWN = 12, 20

Place = tuple[int, int]


@dataclass(frozen=True)
class _Stroke:
    arms: str
    character: str
    ground: Pixels


@dataclass(frozen=True)
class Drawing:
    """The box-drawing characters of one terminal, by row and column."""

    grid: Fit
    middles: list[float]
    leading: float
    strokes: dict[Place, _Stroke]

    def lines(self) -> Iterator[Line]:
        pitch = self.grid.pitch
        places = enumerate(sorted(self.strokes))
        for (row, _), group in groupby(places, lambda item: (item[1][0], item[1][1] - item[0])):
            run = [place for _, place in group]
            xs = tuple(self.grid.origin + column * pitch for _, column in run)
            text = "".join(self.strokes[place].character for place in run)
            top, bottom = self.middles[row] - 0.85 * pitch, self.middles[row] + 0.75 * pitch
            yield Line(text, xs[0] - pitch / 2, top, xs[-1] + pitch / 2, bottom, 1.0, xs)

    def erase(self, pixels: Pixels) -> None:
        pitch = self.grid.pitch
        for (row, column), stroke in self.strokes.items():
            x, y = self.grid.origin + column * pitch, self.middles[row]
            reach = max(self.leading / 2 + 1, 1.35 * pitch)
            up, down = (reach if arm in stroke.arms else 0 for arm in "ud")
            for half, above, below in ((0.65, 0.6 * pitch, 0.6 * pitch), (0.3, up, down)):
                columns = slice(max(0, round(x - half * pitch)), round(x + half * pitch))
                pixels[max(0, round(y - above)) : round(y + below), columns] = stroke.ground


def drawings_in(pixels: Pixels, hints: list[Rect], lines: list[Line]) -> Iterator[Drawing]:
    """`hints` are where ink looked like line art."""
    searched: list[Rect] = []
    for hint in sorted(hints, key=lambda hint: -hint.height)[:_MOST_HINTS]:
        if min(hint.width, hint.height) < 6 or any(bounds([hint, s]) == s for s in searched):
            continue
        near = [line for line in lines if _is_near(line, hint)]
        grid = grid_of(cells_of(sorted(near, key=lambda line: -len(line.text))[:12]))
        if grid is None:
            continue
        on_grid = [line for line in lines if line.height < 2.6 * grid.pitch and grid.holds(line)]
        rects = [Rect(*map(round, (on.left, on.top, on.right, on.bottom))) for on in on_grid]
        if on_grid:
            searched.append(bounds([hint, *rects]))
            if (drawing := _search(pixels, grid, on_grid, lines, searched[-1])).strokes:
                yield drawing


def _is_near(line: Line, hint: Rect) -> bool:
    reach = 12 * line.height
    is_level = hint.top - 4 * line.height < line.middle < hint.bottom + 4 * line.height
    return is_level and line.right > hint.left - reach and line.left < hint.right + reach


def _search(
    pixels: Pixels, grid: Fit, lines: list[Line], every_line: list[Line], area: Rect
) -> Drawing:
    rows = rows_of(cells_of(lines))
    leading = line_pitch(rows) if len(rows) > 1 else 2 * grid.pitch
    known = [baseline_of(row) - 0.54 * grid.pitch for row in rows]
    before = round((known[0] - area.top) / leading) + 1
    after = round((area.bottom - known[-1]) / leading) + 1
    known = [known[0] - before * leading, *known, known[-1] + after * leading]
    middles = [
        y
        for upper, lower in pairwise(known)
        for y in np.linspace(upper, lower, round((lower - upper) / leading), False).tolist()
    ]
    first = max(grid.column(area.left) - 8, grid.column(0.9 * grid.pitch))
    last = min(grid.column(area.right) + 8, grid.column(pixels.shape[1] - 0.9 * grid.pitch))
    strokes = {
        (row, column): stroke
        for row, y in enumerate(middles)
        for column, stroke in _read_row(pixels, grid, y, range(first, last + 1))
        if not _is_on_a_word(grid.origin + column * grid.pitch, y, lines)
    }

    def leads_somewhere(place: Place) -> bool:
        x, y = grid.origin + place[1] * grid.pitch, middles[0] + place[0] * leading
        if place in strokes or not (0 < x < pixels.shape[1] and 0 < y < len(pixels)):
            return True
        y = middles[place[0]] if 0 <= place[0] < len(middles) else y
        return any(text.left < x < text.right and text.top < y < text.bottom for text in every_line)

    figures = (f for f in _figures(strokes) if _is_drawn_in_characters(f, leads_somewhere))
    return Drawing(grid, middles, leading, _in_one_style(dict(ChainMap(*figures))))


def _in_one_style(strokes: dict[Place, _Stroke]) -> dict[Place, _Stroke]:
    """A lone rounded corner among square ones was misjudged."""
    squared = {rounded: square for square, rounded in _ROUNDED.items()}
    rounded = [place for place, stroke in strokes.items() if stroke.character in squared]
    if len(rounded) == 1 and any(stroke.character in _ROUNDED for stroke in strokes.values()):
        stroke = strokes[rounded[0]]
        strokes[rounded[0]] = replace(stroke, character=squared[stroke.character])
    return strokes


def _is_on_a_word(x: float, y: float, lines: list[Line]) -> bool:
    """Braces and the feet of letters can pass for strokes."""
    for line in lines:
        if line.left < x < line.right and abs(y - line.middle) < 0.7 * line.height:
            at = min(range(len(line.centres)), key=lambda at: abs(line.centres[at] - x))
            around = line.text[max(0, at - 2) : at + 3]
            is_clear = (line.confidence or 0) > 0.3 and set(BOX_DRAWING).isdisjoint(around)
            if is_clear and 2 < at < len(line.text) - 1 and line.text[at] not in " |-+":
                return True
    return False


def _read_row(
    pixels: Pixels, grid: Fit, middle: float, columns: range
) -> Iterator[tuple[int, _Stroke]]:
    left, right = (grid.origin + (n - 0.5) * grid.pitch for n in (columns.start, columns.stop))
    rows = slice(
        max(0, round(middle - 0.85 * grid.pitch)), max(0, round(middle + 0.85 * grid.pitch))
    )
    crop = pixels[rows, max(0, round(left)) : round(right)]
    if len(crop) < 1.3 * grid.pitch or not crop.size:
        return
    ground = np.median(crop[::2, ::9].reshape(-1, 3), axis=0).astype(np.uint8)
    ink = cv2.transform(cv2.absdiff(crop, np.tile(ground, (*crop.shape[:2], 1))), CHANNEL_WEIGHTS)
    ink = cv2.resize(ink, (len(columns) * _ACROSS, _DOWN), interpolation=cv2.INTER_AREA)
    cells = ink.reshape(_DOWN, -1, _ACROSS).transpose(1, 0, 2)
    inked = cells > np.maximum(0.33 * cells.max(axis=(1, 2), keepdims=True), 14)
    upright, level = inked[:, :, 3:9], inked[:, 6:14]
    reaches = {
        "u": upright[:, 1:7].any(axis=2).all(axis=1),
        "d": upright[:, 13:19].any(axis=2).all(axis=1),
        "l": level[:, :, :4].any(axis=1).all(axis=1),
        "r": level[:, :, 8:].any(axis=1).all(axis=1),
    }
    corners = inked[:, [1, 2, 3, 4, 15, 16, 17, 18]][:, :, [0, 1, 10, 11]].any(axis=(1, 2))
    for at in np.flatnonzero((sum(reaches.values()) > 1) & ~corners).tolist():
        arms = "".join(arm for arm, reach in reaches.items() if reach[at])
        if _is_thin(inked[at], arms):
            yield columns[at], _Stroke(arms, _character(inked[at], arms), ground)


def _is_thin(inked: Pixels, arms: str) -> bool:
    """Its arms are lines, and it has no ink where it has no arm."""
    ends = {"u": inked[2:5], "d": inked[15:18], "l": inked[:, 1:2].T, "r": inked[:, 10:11].T}
    return all(end.any(axis=0).sum() <= (5 if arm in arms else 0) for arm, end in ends.items())


def _character(inked: Pixels, arms: str) -> str:
    character = _BY_ARMS[arms]
    if character not in _ROUNDED:
        return character
    rows = np.flatnonzero(inked[:, 0 if "l" in arms else -1])
    columns = np.flatnonzero(inked[1 if "u" in arms else -2])
    is_square = inked[np.ix_(rows, columns)].mean() > 0.6
    return character if is_square else _ROUNDED[character]


def _figures(strokes: dict[Place, _Stroke]) -> Iterator[dict[Place, _Stroke]]:
    """Strokes joined to a corner or a branch. Lone bars and dashes are text, or a divider."""
    left = dict(strokes)
    for start, first in strokes.items():
        figure, pending = {}, [start] * (first.character not in "─│")
        while pending:
            if (place := pending.pop()) in left:
                figure[place] = left.pop(place)
                for arm in figure[place].arms:
                    other = _beyond(place, arm)
                    if other in left and _STEPS[arm][2] in left[other].arms:
                        pending.append(other)
        if len(figure) > 1:
            yield figure


def _beyond(place: Place, arm: str, steps: int = 1) -> Place:
    return place[0] + steps * _STEPS[arm][0], place[1] + steps * _STEPS[arm][1]


def _is_drawn_in_characters(
    figure: dict[Place, _Stroke], leads_somewhere: Callable[[Place], bool]
) -> bool:
    """A tree's branches lead to text, and a box is closed. A window's frame meets the grid by
    chance, and its ends hang loose.
    """
    ends = [
        (arm, any(leads_somewhere(_beyond(place, arm, n)) for n in (1, 2, 3)[: 2 + (arm in "lr")]))
        for place, stroke in figure.items()
        for arm in stroke.arms
        if _beyond(place, arm) not in figure
    ]
    branches = ends.count(("r", True))
    loose = [arm for arm, is_met in ends if not is_met and not (branches and arm in "ud")]
    return len(loose) <= branches
