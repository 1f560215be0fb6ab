"""Telling O from 0 by the other zeros on the screen, where the font dots or slashes them."""

from dataclasses import replace
from statistics import median

import numpy as np

from ...text.grid import fit_of
from ...text.lines import Line
from .strip import Pixels, ink_of

_MARKED = 0.3
_MOST_EXAMPLES = 6


def settle_zeros(pixels: Pixels, lines: list[Line], doubts: dict[Line, list[int]]) -> list[Line]:
    """`doubts` are the places in each line of an O or 0 that might be the other."""
    if not doubts:
        return lines
    with_zeros = [line for line in lines if "0" in line.text and line.centres]
    settled = {}
    for line, places in doubts.items():
        fit = fit_of([line]) if len(line.text) > 7 else None
        if fit is None:
            continue
        nearest = sorted(with_zeros, key=lambda other: abs(other.middle - line.middle))
        examples = [
            mark
            for other in nearest[:4]
            if (its := fit_of([other])) and abs(its.pitch / fit.pitch - 1) < 0.03
            for mark in _marks(pixels, other, _clear_zeros(other, doubts.get(other, [])))
        ]
        if examples and (usual := median(examples)) > _MARKED:
            text = list(line.text)
            for at, mark in zip(places, _marks(pixels, line, places), strict=True):
                text[at] = "O" if mark < 0.25 * usual else "0" if mark > 0.8 * usual else text[at]
            settled[line] = replace(line, text="".join(text))
    return [settled.get(line, line) for line in lines]


def _clear_zeros(line: Line, doubtful: list[int]) -> list[int]:
    places = [at for at, c in enumerate(line.text) if c == "0" and at not in doubtful]
    return places[:_MOST_EXAMPLES]


def _marks(pixels: Pixels, line: Line, places: list[int]) -> list[float]:
    """How strong the ink in the middle of each of these rings is, beside the ring's own."""
    top, left = max(0, int(line.top) - 1), max(0, int(line.left) - 1)
    ink = ink_of(pixels[top : int(line.bottom) + 1, left : int(line.right) + 1])
    marks = []
    for at in places:
        x = round(line.centres[at]) - left
        across = ink[:, max(0, x - 1) : x + 1]
        rows = np.flatnonzero(across.max(axis=1, initial=0) > 0.4 * across.max(initial=0))
        if len(rows) < 2 or (height := rows[-1] - rows[0]) < 7:
            marks.append(_MARKED)  # Too small to tell.
            continue
        middle = across[rows[0] + round(0.35 * height) : rows[0] + round(0.65 * height) + 1]
        marks.append(float(middle.max(axis=0).mean() / across.max()))
    return marks
