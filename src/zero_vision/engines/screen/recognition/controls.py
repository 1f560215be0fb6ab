"""A closer look at each place where the detector suspects a control. Many hold an icon."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ....text.sheets import Rect
from ..detection.box import LineBox
from ..detection.decoding import Found
from ..networks import WEIGHTS, load_network
from ..pixels import Pixels
from .strip import SIZES_HIGH, crop_of

KINDS = ("neither", "unticked", "ticked")
ROWS, COLUMNS = 40, 64
_SIZES_HIGH = 3.1  # Of the nearest text. A switch is far larger than its label.
_AT_ONCE = 64


class Control(NamedTuple):
    """The middle of a checkbox, a radio button or a switch."""

    rect: Rect
    is_ticked: bool
    probability: float = 1.0


def controls_among(pixels: Pixels, found: Found) -> list[Control]:
    controls = []
    suspects = found.controls if found.lines else []
    sizes = sizes_beside(suspects, found.lines)
    for start in range(0, len(suspects), _AT_ONCE):
        rects = suspects[start : start + _AT_ONCE]
        views = [view_of(pixels, *r.centre, s) for r, s in zip(rects, sizes[start:], strict=False)]
        (scores,) = load_network(WEIGHTS / "controls.onnx")(np.stack(views))
        controls += [
            Control(rect, ticked > unticked, max(ticked, unticked))
            for rect, (neither, unticked, ticked) in zip(rects, scores.tolist(), strict=True)
            if neither < 0.5
        ]
    return controls


def sizes_beside(rects: Sequence[Rect], lines: Sequence[LineBox]) -> list[float]:
    """For each, the size of the nearest line, where one in its own row counts as nearer."""
    left, right, middle, size, _, score, *_ = np.array(lines).reshape(-1, len(LineBox._fields)).T
    penalty = 300 * (score < 0.7)
    return [
        size[(np.maximum(left - x, x - right).clip(0) + 5 * abs(middle - y) + penalty).argmin()]
        for x, y in (rect.centre for rect in rects)
    ]


def view_of(pixels: Pixels, x: float, y: float, size: float) -> np.ndarray:
    """How each colour differs from the view's mean. Faint differences are made stronger."""
    height = _SIZES_HIGH * size
    half = height * COLUMNS / ROWS / 2
    crop, _ = crop_of(pixels, LineBox(x - half, x + half, y, height / SIZES_HIGH), ROWS)
    planes = crop[:, :COLUMNS].transpose(2, 0, 1).astype(np.float32)
    planes -= planes.mean(axis=(1, 2), keepdims=True)
    return np.asarray(planes / np.sqrt(64 * (np.abs(planes) + 4)))
