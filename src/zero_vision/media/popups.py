"""Menus, dialogs and windows that lie over the rest of a picture's text."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from statistics import median

import cv2
import numpy as np

from ..text.cells import Cell
from ..text.lines import Line, width_of
from ..text.sheets import RIM, Popup, Rect, lies_in, rect_of
from .boxes import boxes_in, rules_under, steps_down
from .pixmap import Pixels

_STEP = 6  # Pixels between samples.
_LIGHT, _DIM, _DARK = 225, 195, 140
_INK = 28  # The least step in lightness at the edge of a letter.
_OUTSIDE, _PADDING = (-2, 0), (3, 6)  # Pixels from a side. A menu keeps its own text further in.
_NUMBER = re.compile(r"\d{1,7}(?!\S)")
_LEVEL = 0.05  # Radians.
_FEWEST_ITEMS = 4
_MOST_POPUPS = 4  # More are the events of a calendar, or the bars of a chart.


def popups_in(pixels: Pixels, uprights: Sequence[Rect], lines: Sequence[Line]) -> list[Popup]:
    """From the back to the front, as far as their sizes tell."""
    green = pixels[:, :, 1]
    boxes = boxes_in(green, uprights)
    found = [popup for box in boxes if (popup := _as_popup(green, box, lines))]
    found = found if len(found) <= _MOST_POPUPS else []
    if (dialog := _dialog(green)) and _dims(green, dialog, lines):
        found.append(Popup(dialog, None))
    popups: list[Popup] = []
    for popup in found:
        if not any(_are_one(popup.box, other.box) for other in popups):
            popups.append(popup)
    return sorted(popups, key=lambda popup: -popup.box.area)


def parted_at(box: Rect, line: Line) -> list[Line]:
    """A covered line may have been read as one with the line in the box that stands beside it."""
    if line.pitch or not line.centres or line.top < box.top or line.bottom > box.bottom:
        return [line]
    zones: dict[int, list[int]] = {}
    for at, (character, x) in enumerate(zip(line.text, line.centres, strict=False)):
        is_side = character == "|" and min(abs(x - box.left), abs(x - box.right)) < RIM
        if character != " " and not is_side:
            zones.setdefault((x > box.left + RIM) + (x > box.right - RIM), []).append(at)
    return [_part(line, own[0], own[-1]) for own in zones.values()] if len(zones) > 1 else [line]


def _part(line: Line, first: int, last: int) -> Line:
    text, centres = line.text[first : last + 1], line.centres[first : last + 1]
    half = Cell(line, line).size / 2
    left = round(centres[0] - half * width_of(text[0])) if first else line.left
    right = round(centres[-1] + half * width_of(text[-1])) if line.text[last + 1 :] else line.right
    return replace(line, text=text, centres=centres, left=left, right=right)


def _are_one(box: Rect, other: Rect) -> bool:
    return box.within(other).area > 0.6 * max(box.area, other.area)


def _dialog(green: Pixels) -> Rect | None:
    """The one large, light box on a page that is dark or dimmed around it."""
    grey = np.ascontiguousarray(green[::_STEP, ::_STEP])
    outlines, _ = cv2.findContours(
        (grey > _LIGHT).view(np.uint8), cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE
    )
    boxes = []
    for outline in (each for each in outlines if cv2.contourArea(each) > 0.03 * grey.size):
        x, y, width, height = cv2.boundingRect(outline)
        near = grey[max(y - 2, 0) : y + height + 2, max(x - 2, 0) : x + width + 2]
        sides = near[0], near[-1], near[:, 0], near[:, -1]
        if cv2.contourArea(outline) > 0.85 * width * height and max(map(np.mean, sides)) < _DIM:
            boxes.append(Rect(*(_STEP * edge for edge in (x, y, x + width, y + height))).grown(RIM))
    return boxes[0] if len(boxes) == 1 else None


def _sides_of(box: Rect, lines: Sequence[Line]) -> tuple[list[Line], list[Line]]:
    """The lines within it, and those beside it. It parts no row of a character grid."""
    level = [n for n in lines if box.top < n.middle < box.bottom and abs(n.tilt) < _LEVEL]
    inside = [line for line in level if lies_in(box, line)]
    beside = [line for line in level if not lies_in(box, line)]
    return ([] if any(_runs_into(box, line) for line in beside) else inside), beside


def _dims(green: Pixels, box: Rect, lines: Sequence[Line]) -> bool:
    """Beside a white card on a dark page, the text is bright."""
    inside, beside = _sides_of(box, lines)
    patches = (green[rect_of(line).grown(1).slices] for line in beside)
    dim = sum(each.max(initial=0) < _DIM or each.mean() > _DARK for each in patches)
    return bool(inside) and 2 * dim > len(beside) and not _are_in_rows(inside, beside)


def _as_popup(green: Pixels, box: Rect, lines: Sequence[Line]) -> Popup | None:
    """It takes two signs that something runs on under the box."""
    parted = [parted_at(box, line) for line in lines]
    if any(_are_joined(*pair) for parts in parted for pair in pairwise(parts)):
        return None
    inside, beside = _sides_of(box, [part for parts in parted for part in parts])
    if not any(sum(c.isalpha() * (1 + (c > "\u2e80")) for c in n.text) > 2 for n in inside):
        return None  # Such as a picture that text flows around.
    cut = [line for line in _may_be_cut(box, beside) if _touches(green, box, line, _OUTSIDE)]
    if len(cut) < 2:
        rules = rules_under(green, box)
        if len(cut) + len(rules) < 2 or not (len(inside) > 2 if cut else _is_a_menu(inside, rules)):
            return None
    clear = [n for n in inside + beside if box.top + RIM < n.top and n.bottom < box.bottom - RIM]
    if sum(_touches(green, box, line, _PADDING) for line in clear) > 1 + len(inside) // 12:
        return None
    return Popup(box, cut) if beside else None


def _is_a_menu(inside: list[Line], rules: list[int]) -> bool:
    """Rules also pass under a chart's bars, a calendar's events, cards and a raised column.

    But those have few lines one under another, or a heading, or keep between the rules.
    """
    lefts = np.array([line.left for line in inside])
    is_a_list = (np.abs(lefts - lefts[:, None]) < RIM).sum(axis=1).max() >= _FEWEST_ITEMS
    sizes = [Cell(line, line).size for line in inside]
    is_a_list &= max(sizes) < 1.3 * median(sizes)
    return bool(is_a_list) and any(n.top + 1 < y < n.bottom - 1 for n in inside for y in rules)


def _are_joined(first: Line, second: Line) -> bool:
    """There is no room between them for a menu's padding."""
    return second.centres[0] - first.centres[-1] < 0.7 * first.height


def _may_be_cut(box: Rect, lines: list[Line]) -> Iterator[Line]:
    """A label's colon, an axis's tick and a line's number may touch a frame, and yet be whole."""
    numbers = {int(found[0]) for line in lines if (found := _NUMBER.match(line.text))}
    are_numbered = sum(number + 1 in numbers for number in numbers) > 2
    for line in lines:
        end = line.text[-1 if line.left < box.left else 0]
        if (
            end not in ":-–—=[]"
            and any(map(str.isalnum, line.text))
            and not (are_numbered and _NUMBER.match(line.text))
        ):
            yield line


def _touches(green: Pixels, box: Rect, line: Line, inward: tuple[int, int]) -> bool:
    """Whether it has ink between these distances from a side."""
    rows = green[max(int(line.top) - 1, 0) : int(line.bottom) + 1]
    reach = max(5, line.height / 2)
    for x, way in ((int(box.left), 1), (int(box.right), -1)):
        start, stop = sorted(x + way * distance for distance in inward)
        is_near = line.left - reach < x < line.right + reach
        steps = steps_down(rows[:, max(start, 0) : stop])
        if inward == _PADDING:  # A menu's separators and its chosen item run on to its sides.
            steps = np.abs(np.diff(steps))
        if is_near and steps.max(initial=0) > _INK:
            return True
    return False


def _runs_into(box: Rect, line: Line) -> bool:
    """The box is then drawn on a grid of characters, and each row of that stays whole."""
    places = zip(line.text, line.centres, strict=False)
    return bool(line.pitch) and any(c.isalnum() and box.left < x < box.right for c, x in places)


def _are_in_rows(inside: Sequence[Line], beside: Sequence[Line]) -> bool:
    """As a table's chosen column is."""
    baselines = np.array([Cell(line, line).baseline for line in beside])
    own = (Cell(line, line) for line in inside)
    level = sum(np.abs(baselines - cell.baseline).min() < 0.24 * cell.size + 0.5 for cell in own)
    return bool(level >= 0.7 * len(inside))
