"""From the detector's maps to boxes."""

from dataclasses import dataclass, field

import cv2
import numpy as np
from numpy.typing import NDArray

from ....text.sheets import Rect
from ..networks import Floats
from . import maps
from .box import LineBox
from .sizes import lines_among

# Logits. What is found in error is cheap, since the recogniser reads it as nothing.
_TEXT_FROM = -0.7
_SURE_FROM = 1.5
_SUSPICION = 3  # Added to those of a control, since another network has the last word.


@dataclass(frozen=True)
class Found:
    lines: list[LineBox] = field(default_factory=list)
    controls: list[Rect] = field(default_factory=list)  # The middles of what may be such.
    turned: list[Rect] = field(default_factory=list)
    slanted: list[Rect] = field(default_factory=list)
    tiny: list[Rect] = field(default_factory=list)


def found_in(output: Floats, rim: int, scale: float) -> Found:
    """`output` is for a picture that was scaled, and then given a rim."""

    def rects_of(logits: Floats, least_cells: int) -> list[Rect]:
        return [
            Rect(*((maps.STRIDE * edge - rim) / scale for edge in (x, y, x + w, y + h)))
            for x, y, w, h in _blobs(logits, least_cells)
        ]

    controls = rects_of(np.maximum(output[maps.TICKED], output[maps.UNTICKED]) + _SUSPICION, 2)
    others = (rects_of(output[kind], 10) for kind in (maps.TURNED, maps.SLANTED, maps.TINY))
    return Found(_lines(output, rim, scale), controls, *others)


def _blobs(logits: Floats, least_cells: int) -> list[list[int]]:
    if logits.max() < _SURE_FROM:
        return []
    _, _, stats, _ = cv2.connectedComponentsWithStats((logits > 0).view(np.uint8))
    return [
        [x, y, w, h]
        for x, y, w, h, cells in stats[1:].tolist()
        if cells >= least_cells and logits[y : y + h, x : x + w].max() >= _SURE_FROM
    ]


def _lines(output: Floats, rim: int, scale: float) -> list[LineBox]:
    text = output[: maps.TEXT_BELOW + 1].transpose(1, 0, 2).reshape(-1, output.shape[2])
    halves, columns = np.divmod(np.flatnonzero(text > _TEXT_FROM), text.shape[1])
    if not len(columns):
        return []
    rows = halves // 2
    chances = 1 / (1 + np.exp(-text[halves, columns]))
    sizes = maps.USUAL_SIZE * np.exp(output[maps.LOG_SIZE, rows, columns])
    xs = (columns + 0.5) * maps.STRIDE - rim
    ys = (rows + 0.5) * maps.STRIDE - rim + output[maps.OFFSET, rows, columns] * sizes
    # Each cell points at the middle of its line. Joined there, close lines stay apart.
    levels = np.clip((ys + rim) // 2, 0, len(text) - 1).astype(np.intp)
    weights = chances**2
    owners = lines_among(levels, columns, sizes, weights)
    totals = np.bincount(owners, weights)

    def mean(values: NDArray[np.floating]) -> Floats:
        return np.asarray(np.bincount(owners, weights * values) / totals)

    x, y, size = mean(xs), mean(ys), mean(sizes)
    across = xs - x[owners]
    lean = mean(across * (ys - y[owners])) / (mean(across**2) + 4 * size**2)
    lefts, rights = np.full(len(totals), np.inf), np.full(len(totals), -np.inf)
    np.minimum.at(lefts, owners, xs - maps.STRIDE / 2)
    np.maximum.at(rights, owners, xs + maps.STRIDE / 2)
    slope = lean * (np.abs(lean) * (rights - lefts) > 0.2 * size)  # Less is noise.
    lengths = np.array([lefts, rights, y + slope * ((lefts + rights) / 2 - x), size]) / scale
    return list(map(LineBox, *np.vstack([lengths, slope, mean(chances), lean]).tolist()))
