"""Putting each checkbox, radio button and switch before its label, as `[x]` or `[ ]`."""

from dataclasses import replace
from itertools import pairwise

import numpy as np

from ....text.lines import Line
from ..detection.decoding import Control
from ..pixels import Pixels
from ..recognition.reading import Reading

_NEAR = 3.5  # In heights of the label: room for an icon between the two.


def with_controls(lines: list[Line], controls: list[Control]) -> list[Line]:
    marks: dict[int, str] = {}
    alone = []
    controls = [control for control in controls if not _is_within_text(lines, control)]
    # Those with a label beside them come first, so that no far one takes it.
    for control in sorted(controls, key=lambda control: _after(lines, control) is None):
        mark = "[x]" if control.is_ticked else "[ ]"
        at = _label_of(lines, control)
        if at is not None and at not in marks:
            marks[at] = mark
        elif _beside(lines, control, 0.7):  # In a row of a table, say.
            alone.append(Line(mark, *control.rect.padded(control.rect.height // 2), 1.0))
    return [
        _marked(line, marks[at]) if at in marks else line for at, line in enumerate(lines)
    ] + alone


def is_a_letter(readings: list[Reading], control: Control) -> bool:
    """A large `O` or `B` looks like a control. But it is read, and joins the rest of its word."""
    x, y = control.rect.centre
    return any(
        abs(glyph.x - x) < reading.box.size / 2
        and min(glyph.probability, following.probability) > 0.8
        and (glyph.character + following.character).isalnum()
        and not following.follows_space
        for reading in readings
        if abs(reading.box.middle - y) < reading.box.size / 2
        for glyph, following in pairwise(reading.glyphs)
    )


def is_a_plain_patch(pixels: Pixels, control: Control) -> bool:
    """A blank, or a swatch of one strong colour. A control has a rim, a tick or a knob."""
    x, y = map(int, control.rect.centre)
    reach = 2 * round(control.rect.height) + 8
    column = pixels[max(0, y - reach) : y + reach, min(max(x, 0), pixels.shape[1] - 1)]
    if np.ptp(column, axis=0).max() < 6:
        return True
    for reach in (round(control.rect.width) + 5, 3 * round(control.rect.width) + 15):
        row = pixels[min(max(y, 0), len(pixels) - 1), max(0, x - reach) : x + reach + 1].astype(int)
        if np.ptp(row, axis=0).max() > 24:  # Otherwise it is larger, as an avatar is.
            break
    is_inside, is_outside = (np.abs(row - row[at]).max(axis=1) < 24 for at in (len(row) // 2, 0))
    is_strong = np.abs(row[0] - row[len(row) // 2]).max() > 60
    edges = np.count_nonzero(np.diff(is_inside))
    return bool(is_strong and edges == 2 and np.count_nonzero(~is_inside & ~is_outside) <= 3)


def _is_within_text(lines: list[Line], control: Control) -> bool:
    """It is a part of a large letter, or the empty box of a terminal's cursor."""
    x, y = control.rect.centre
    return any(n.left < x < n.right + 2.5 * (n.pitch or 0) and n.top < y < n.bottom for n in lines)


def _label_of(lines: list[Line], control: Control) -> int | None:
    after = _after(lines, control)
    return _before(lines, control) if after is None else after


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


def _before(lines: list[Line], control: Control) -> int | None:
    """In a list of settings, the control is at the far end of its title's row."""
    near = [at for at in _beside(lines, control, 2.6) if lines[at].right < control.rect.left]
    if not near:
        return None
    _, y = control.rect.centre
    nearest = lines[min(near, key=lambda at: abs(lines[at].middle - y) - lines[at].right / 20)]
    item = [
        at
        for at in near
        if abs(lines[at].left - nearest.left) < nearest.height
        # It is the first of the lines that the control is centred on.
        and (
            lines[at] is nearest
            or any(
                abs((lines[at].top + lines[n].bottom) / 2 - y) < 0.4 * nearest.height
                for n in near
                if lines[n].top > lines[at].top
            )
        )
        and -2.2 * nearest.height < lines[at].middle - nearest.middle <= 0
    ]
    return min(item, key=lambda at: lines[at].top)


def _marked(line: Line, mark: str) -> Line:
    return replace(line, text=f"{mark} {line.text}", centres=())
