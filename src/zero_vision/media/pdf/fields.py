"""Putting a form's values among the lines of its page."""

from dataclasses import replace

from ...text.lines import Line
from ...text.sheets import Rect
from .annotations import Field

_USUAL_SIZE = 30  # Pixels.


def with_fields(lines: list[Line], fields: list[Field], angle: int) -> list[Line]:
    lines = list(lines)
    values: list[Line] = []
    for field in fields:
        rect = field.rect.turned(-angle)
        if field.is_tick and (at := _label_after(rect, lines)) is not None:
            label = lines[at]
            text, left = f"{label.text} {field.text}", min(label.left, rect.left)
            lines[at] = replace(label, text=text, left=left, centres=(), level=None)
        else:
            values += _value(field, rect, lines)
    return lines + values


def _beside(rect: Rect, lines: list[Line]) -> list[int]:
    slack = 0.25 * min(rect.height, _USUAL_SIZE)
    return [
        at for at, line in enumerate(lines) if rect.top - slack < line.middle < rect.bottom + slack
    ]


def _label_after(box: Rect, lines: list[Line]) -> int | None:
    """The line that a tick box stands before, unless the box is nearer to the end of another."""
    x = box.centre[0]

    def distance(at: int) -> float:
        return lines[at].left - x if lines[at].left > x else 1.3 * (x - lines[at].right)

    nearest = min(_beside(box, lines), key=distance, default=None)
    if nearest is None or not 0 < lines[nearest].left - x < box.width + 1.5 * lines[nearest].height:
        return None
    return nearest


def _value(field: Field, rect: Rect, lines: list[Line]) -> list[Line]:
    """A value is set level with the label on its left, so that it is read after it."""
    texts = [text.strip() for text in field.text.splitlines() if text.strip()]
    height = min(1.12 * (field.size or _USUAL_SIZE), rect.height / len(texts))
    is_tall = len(texts) > 1 or rect.height > 3 * height
    top = rect.top if is_tall else rect.centre[1] - height / 2
    labels = [lines[at] for at in _beside(rect, lines) if lines[at].left < rect.left]
    if labels:
        label = min(labels, key=lambda line: (abs(line.top - top) // height, -line.right))
        height = min(label.height, rect.height / len(texts))
        top = label.middle - height / 2
    return [
        Line(
            text,
            rect.left,
            top + row * height,
            min(rect.right, rect.left + 0.45 * height * len(text)),
            top + (row + 1) * height,
            loose=True,
        )
        for row, text in enumerate(texts)
    ]
