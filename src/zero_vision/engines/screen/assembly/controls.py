"""Putting each checkbox, radio button and switch before its label, as `[x]` or `[ ]`."""

import math
from collections.abc import Callable
from dataclasses import replace
from itertools import dropwhile, pairwise, product

from ....text.lines import Line
from ....text.sheets import Rect
from ..recognition.controls import Control

_FURTHEST_HEADING = 8  # In heights of the control.
_TALLEST_ITEM = 5  # In heights of a line, above and below the control.
_NEAR = 3.5  # In heights of the label: room for an icon between the two.


def with_controls(lines: list[Line], controls: list[Control]) -> list[Line]:
    marks: dict[int, Line] = {}
    alone = []
    controls = [control for control in controls if not _is_within_text(lines, control)]
    cells = _in_cells(lines, [control for control in controls if _after(lines, control) is None])
    # Those with a label beside them come first, so that no far one takes it.
    for control in sorted(controls, key=lambda control: _after(lines, control) is None):
        rect = control.rect.padded(0 if control in cells else control.rect.height // 2)
        mark = Line("[x]" if control.is_ticked else "[ ]", *rect, control.probability)
        at = None if control in cells else _label_of(lines, control, controls)
        if at is not None and at not in marks:
            marks[at] = mark
        elif _beside(lines, control, 0.7):  # In a row of a table, say.
            alone.append(mark)
    return [
        _marked(line, marks[at]) if at in marks else line for at, line in enumerate(lines)
    ] + alone


def _is_within_text(lines: list[Line], control: Control) -> bool:
    """It is a part of a large letter, or the empty box of a terminal's cursor."""
    x, y = control.rect.centre
    return any(n.left < x < n.right + 2.5 * (n.pitch or 0) and n.top < y < n.bottom for n in lines)


def _in_cells(lines: list[Line], controls: list[Control]) -> set[Control]:
    """Those in a column of a table, whose label is its heading and not their neighbour."""
    cells: set[Control] = set()
    for column in _runs(controls, lambda rect: rect.left):
        column.sort(key=lambda control: control.rect.top)
        cells.update(dropwhile(lambda control: not _is_under_a_heading(lines, control), column))
    for row in _runs(controls, lambda rect: rect.top):
        row.sort(key=lambda control: control.rect.left)
        for first, second in pairwise(row):
            lefts = (lines[at].left for at in _beside(lines, first, 0.7))
            if not any(first.rect.left < x < second.rect.left for x in lefts):
                cells |= {first, second}
    return cells


def _runs(controls: list[Control], place: Callable[[Rect], float]) -> list[list[Control]]:
    runs: list[list[Control]] = []
    for control in sorted(controls, key=lambda control: place(control.rect)):
        if runs and place(control.rect) - place(runs[-1][-1].rect) < control.rect.height / 2:
            runs[-1].append(control)
        else:
            runs.append([control])
    return runs


def _is_under_a_heading(lines: list[Line], control: Control) -> bool:
    """That is one of three or more in a row, and all the text beside the control has one too."""
    rect = control.rect
    reach = _FURTHEST_HEADING * rect.height
    over = [n for n in lines if _overlap(n, rect) and 0 < rect.top - n.bottom < reach]
    row = [lines[at] for at in _beside(lines, control, 0.7)]
    if not over or not row:
        return False
    heading = max(over, key=lambda line: line.bottom)
    others = [
        n for n in lines if n is not heading and abs(n.middle - heading.middle) < n.height / 2
    ]
    return len(others) > 1 and all(
        not _overlap(line, heading) and any(_overlap(line, other) for other in others)
        for line in row
    )


def _overlap(line: Line, other: Line | Rect) -> bool:
    return line.left < other.right and other.left < line.right


def _label_of(lines: list[Line], control: Control, controls: list[Control]) -> int | None:
    after = _after(lines, control)
    return _before(lines, control, controls) if after is None else after


def _beside(lines: list[Line], control: Control, reach: float) -> list[int]:
    _, y = control.rect.centre
    return [
        at
        for at, line in enumerate(lines)
        if abs(line.middle - y) < reach * line.height and not line.pitch
    ]


def _after(lines: list[Line], control: Control) -> int | None:
    rect = control.rect
    near = [
        at
        for at in _beside(lines, control, 1.1)
        if -rect.width / 2
        < lines[at].left - rect.right
        < _NEAR * max(lines[at].height, rect.height)
    ]
    _, y = rect.centre
    # Of a title and the line under it, the title.
    return min(near, key=lambda at: lines[at].left + 3 * abs(lines[at].bottom - y), default=None)


def _before(lines: list[Line], control: Control, controls: list[Control]) -> int | None:
    """In a list of settings, the control is at the far end of its title's row."""
    near = [at for at in _beside(lines, control, 2.6) if lines[at].right < control.rect.left]
    if not near:
        return None
    x, y = control.rect.centre
    title = min(near, key=lambda at: abs(lines[at].middle - y) - lines[at].left / 20)
    left, height = lines[title].left, lines[title].height
    levels = [other.rect.centre[1] for other in controls if abs(other.rect.centre[0] - x) < height]
    item = sorted(
        (line.top, line.bottom, at)
        for at, line in enumerate(lines)
        if abs(line.left - left) < height and abs(line.middle - y) < _TALLEST_ITEM * height
        if not any(abs(level - line.middle) < min(height, abs(y - line.middle)) for level in levels)
    )
    # It is the first of the lines that the control is centred on, if those stand apart.
    own = next((n for n, (*_, at) in enumerate(item) if at == title), 0)
    gaps = [math.inf, *(lower[0] - upper[1] for upper, lower in pairwise(item)), math.inf]
    for first, last in product(range(own - 1, -1, -1), range(own, len(item))):
        inner, outer = max(gaps[first + 1 : last + 1]), min(gaps[first], gaps[last + 1])
        is_whole = inner < 1.1 * height and (last == first + 1 or outer > inner + 0.4 * height)
        if is_whole and abs((item[first][0] + item[last][1]) / 2 - y) < 0.4 * height:
            title = item[first][2]
    return title


def _marked(line: Line, mark: Line) -> Line:
    confidence = min(line.confidence or 0, mark.confidence or 0)
    return replace(line, text=f"{mark.text} {line.text}", centres=(), confidence=confidence)
