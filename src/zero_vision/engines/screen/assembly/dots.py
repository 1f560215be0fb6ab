"""Telling a full stop from the dot that an editor draws for a space."""

import re
import string
from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from ..networks import Floats
from ..pixels import Pixels, median_along
from ..recognition.reading import Glyph
from .panes import Cells, Pane, Place
from .patches import patches_of

Rows = dict[int, dict[int, str]]

_TALL, _TOP = 1.2, 0.91  # Of a cell's patch, in sizes. The top is counted from the baseline.
_RAISED = 0.15  # From the foot of a row's letters to the foot of a dot.
_DIM = 0.62  # Beside those letters.
_LIKELY = 0.9
_STANDING = re.compile("[0-9A-PR-Za-fhik-or-xz]")  # On the baseline.
_BESIDE_A_WORD = re.compile(r"(?<=[^ ·])·+|·+(?=[^ ·])")  # Not as in `3 · 4`.
_BLANK = re.compile(r"\S (?=\S)")


def without_space_marks(pixels: Pixels, pane: Pane, cells: Cells, inked: set[Place]) -> Cells:
    """A dot at mid height is `·`, or a space if it is dim or the pane is indented with dots."""
    rows: Rows = defaultdict(dict)
    for (row, column), glyph in cells.items():
        rows[row][column] = glyph.character
    dots = [place for place, glyph in cells.items() if glyph.character in ".·"]
    are_dim = dict(_raised(pixels, pane, rows, dots))
    cells = cells | {place: cells[place]._replace(character="·") for place in are_dim}
    if len(are_dim) < 3:
        return cells
    # The recogniser passes over some of a row of dim dots.
    latest = dict(are_dim)
    while latest:
        beside = {(row, column + step) for row, column in latest for step in (-1, 1)}
        latest = dict(_raised(pixels, pane, rows, sorted(beside & inked - cells.keys())))
        cells |= {place: Glyph("·", pane.x_of(place[1]), _LIKELY) for place in latest}
        are_dim |= latest
    for row, column in are_dim:
        rows[row][column] = "·"
    first = min(column for _, column in cells)
    texts = {
        row: "".join(own.get(column, " ") for column in range(first, max(own) + 1))
        for row, own in rows.items()
    }
    is_indented = sum("··" in _margin_of(text) for text in texts.values()) > 1
    marks = {(row, first + at) for row, at in _marks(texts)}
    spaces = {place for place, is_dim in are_dim.items() if is_dim or is_indented} & marks
    return {place: glyph for place, glyph in cells.items() if place not in spaces}


def _margin_of(text: str) -> str:
    """Its line number and its indent."""
    return text.removesuffix(text.lstrip(" │").lstrip(string.digits).lstrip(" │·"))


def _marks(texts: dict[int, str]) -> Iterator[Place]:
    """Dots stand for spaces where few spaces are blank. In a hex dump they stand for bytes."""

    def has_few_blanks(text: str) -> bool:
        return len(_BLANK.findall(text)) <= 2 * len(_BESIDE_A_WORD.findall(text))

    is_all_marked = has_few_blanks("\n".join(texts.values()))
    for row, text in texts.items():
        if "··" in (margin := _margin_of(text)):
            yield from ((row, at) for at in range(len(margin)))
        if is_all_marked or has_few_blanks(text):
            runs = _BESIDE_A_WORD.finditer(text)
            yield from ((row, at) for run in runs for at in range(*run.span()))


def _raised(
    pixels: Pixels, pane: Pane, rows: Rows, dots: list[Place]
) -> Iterator[tuple[Place, bool]]:
    """Each, and whether it is dim. A row may lie a little off the grid, so its letters count."""
    if not dots:
        return
    patches = patches_of(pixels, pane, dots, _TALL)
    rim = patches.shape[2] // 4  # Indent guides run there.
    inks = patches[..., rim : -rim or None].max(axis=2)
    inks -= median_along(inks, 1)
    feet, letters = _feet_of(inks, pane), {}
    for at in np.flatnonzero((feet > 0.8 * _RAISED) & (feet < 0.6)).tolist():
        if (row := dots[at][0]) not in letters:
            letters[row] = _letters_of(pixels, pane, row, rows[row])
        foot, strength = letters[row]
        if feet[at] - foot > _RAISED:
            yield dots[at], bool(inks[at].max() < _DIM * strength)


def _letters_of(pixels: Pixels, pane: Pane, row: int, own: dict[int, str]) -> tuple[float, float]:
    """Their foot, and the strength of their ink."""
    places = [(row, column) for column, sign in own.items() if _STANDING.match(sign)]
    if not places:
        return 0, 0
    patches = patches_of(pixels, pane, places[:: len(places) // 5 + 1], _TALL)
    ink = median_along(patches.max(axis=2))
    return float(_feet_of(ink, pane)[0]), float(ink.max())


def _feet_of(inks: Floats, pane: Pane) -> Floats:
    """How far above the grid's baseline the lowest ink of each cell is."""
    heights = _TOP - (np.arange(inks.shape[1]) + 0.5) / pane.size
    is_inked = inks >= 0.55 * inks.max(axis=1, keepdims=True)
    return np.asarray(np.where(is_inked, heights, _TOP).min(axis=1))
