"""The labels of a form need no colon. A column of fields beside them tells what they are."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import median

from ..text.cells import Cell, size_of
from ..text.sheets import Rect

_LOWEST, _TALLEST = 1.4, 4  # A field of one line, in sizes.
_FURTHEST = 25
_THICKEST = 3  # Pixels between the two edges of a frame's line.
_MOST_RULES = 400


def is_label(cell: Cell) -> bool:
    return cell.text.endswith((":", "："))


def mark_labels(cells: list[Cell], rules: Sequence[Rect]) -> None:
    if not cells or len(rules) > _MOST_RULES:
        return
    size = size_of(cells)
    for frames in _columns_of_frames(rules, size):
        labels = _labels_of(frames, cells, size)
        # A table's rows share their lines. So does the room between two fields, with them.
        if len(labels) < 2 or any(_touch(*pair) for pair in pairwise(labels)):
            continue
        fields = [f for f in frames if f in labels or not any(_touch(f, own) for own in labels)]
        is_titled = all(any(_is_over(cell, field) for cell in cells) for field in fields)
        edges = zip(*((label.left, label.right) for label in labels.values()), strict=True)
        is_a_column = any(max(xs) - min(xs) < size / 2 for xs in edges)
        if is_a_column and not is_titled and len(labels) >= 0.7 * len(fields):
            for field, label in labels.items():
                label.field = field.left


def _touch(frame: Rect, other: Rect) -> bool:
    return max(frame.top, other.top) - min(frame.bottom, other.bottom) <= _THICKEST


def _labels_of(frames: list[Rect], cells: list[Cell], size: float) -> dict[Rect, Cell]:
    """Those that stand at one height beside their frames."""
    found = {frame: label for frame in frames if (label := _beside(frame, cells, size))}
    offsets = {frame: label.baseline - frame.centre[1] for frame, label in found.items()}
    usual = median(offsets.values() or [0])
    return {frame: found[frame] for frame, y in offsets.items() if abs(y - usual) < size / 6}


def _columns_of_frames(rules: Sequence[Rect], size: float) -> Iterator[list[Rect]]:
    """Pairs of level lines, one pair under another, that are equally far apart."""
    by_left: dict[float, list[Rect]] = defaultdict(list)
    for rule in (rule for rule in rules if rule.width > rule.height):
        left = next((x for x in by_left if abs(x - rule.left) < size), rule.left)
        by_left[left].append(rule)
    for own in by_left.values():
        own.sort(key=lambda rule: rule.top)
        frames = [
            Rect(upper.left, upper.top, upper.right, lower.top)
            for upper, lower in pairwise(own)
            if _LOWEST * size < lower.top - upper.top < _TALLEST * size
            and abs(upper.right - lower.right) < size
        ]
        while len(frames) > 1:
            alike = [f for f in frames if abs(f.height - frames[0].height) < _THICKEST]
            frames = [frame for frame in frames if frame not in alike]
            if len(alike) > 1:
                yield alike


def _beside(field: Rect, cells: list[Cell], size: float) -> Cell | None:
    """The nearest line before it, if that is level with it and is not one of a close list."""
    y = field.centre[1]
    level = (c for c in cells if abs(c.baseline - 0.33 * c.size - y) < 0.2 * field.height)
    before = (c for c in level if -size / 2 < field.left - c.right < _FURTHEST * size)
    if not (label := max(before, key=lambda cell: cell.right, default=None)):
        return None
    in_line = (cell for cell in cells if abs(cell.left - label.left) < size / 2)
    near = sum(abs(cell.baseline - label.baseline) < 0.8 * field.height for cell in in_line)
    return label if near == 1 and label.size < 1.4 * size else None


def _is_over(cell: Cell, field: Rect) -> bool:
    """As a label is that stands over its field. The text of another field is indented."""
    indent, gap = (cell.left - field.left) / cell.size, (field.top - cell.baseline) / cell.size
    return -1 < indent < 0.4 and 0 < gap < 1.5
