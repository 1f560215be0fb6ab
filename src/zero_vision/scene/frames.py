"""Frames around text that leave no flat, closed area: notched fields and glossy buttons."""

import numpy as np

from ..text.sheets import Rect
from .pixels import Pixels, bounds_of, usual_colour
from .surfaces import Surface

_STEP = 18  # Levels. A frame is sharper than any gradient within it.
_RULE = 20  # Pixels of straight edge that show a frame to go on.


def close_notch(edges: Pixels, label: Rect) -> None:
    """Draw a frame's upper side on through a label that interrupts it."""
    left, right, gap = int(label.left), round(label.right), round(label.height)
    rows = label.slices[0]
    beyond = edges[rows, right + gap : right + gap + _RULE]
    if beyond.shape[1] < _RULE or not beyond.any():
        return
    on = np.flatnonzero(beyond.all(axis=1) & edges[rows, max(left - gap, 0) : left].any(axis=1))
    if 0 < len(on) <= 4:
        edges[rows.start + on[-1], max(left - gap, 0) : right + gap] = 255


def frame_around(pixels: Pixels, text: Rect) -> Surface | None:
    """A small box with the text near its middle, whatever it is filled with."""
    reach = 1.6 * text.height
    near = Rect(
        text.left - 4 * reach, text.top - reach, text.right + 4 * reach, text.bottom + reach
    )
    near = near.within(bounds_of(pixels))
    rows, columns = near.slices
    inner = text.grown(1).moved(-columns.start, -rows.start)
    top, bottom, left, right = (max(0, round(inner[side])) for side in (1, 3, 0, 2))
    crop = pixels[rows, columns, 1].astype(np.int16)
    if not crop[top:bottom, left:right].size:
        return None
    level = np.abs(np.diff(crop[:, left:right], axis=0)).min(axis=1) > _STEP
    if not (level[:top].any() and level[bottom:].any()):
        return None
    top, bottom = top - int(level[:top][::-1].argmax()), bottom + int(level[bottom:].argmax()) + 1
    quarter = (bottom - top) // 4
    upright = (
        np.abs(np.diff(crop[top + quarter : bottom - quarter], axis=1)).min(axis=0) > _STEP / 2
    )
    if not (upright[:left].any() and upright[right:].any()):
        return None
    left -= int(upright[:left][::-1].argmax())
    right += int(upright[right:].argmax()) + 1
    rect = Rect(left, top, right, bottom).moved(columns.start, rows.start)
    x, y, x2, y2 = map(int, rect)
    outline = np.array([[[x, y]], [[x2, y]], [[x2, y2]], [[x, y2]]], np.int32)
    return Surface(rect, rect, usual_colour(pixels[rect.slices]), None, True, None, outline)
