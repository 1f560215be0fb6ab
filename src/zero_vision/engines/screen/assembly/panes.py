"""Finding the terminals and editors of a screen: lines that stand on one character grid."""

import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from statistics import median

import numpy as np

from ..networks import Floats
from ..recognition.alphabet import FULL_WIDTH, PLACEHOLDERS
from ..recognition.reading import Glyph, Reading

_FEWEST_LETTERS = 4
_MOST_BLANK_ROWS = 40
_WIDEST_LEADING = 1.8  # In sizes.
_OFF_THE_GRID = frozenset(PLACEHOLDERS + FULL_WIDTH)

Place = tuple[int, int]  # A row and a column.
Cells = dict[Place, Glyph]


@dataclass(frozen=True)
class Pane:
    """The middles of its cells lie at `origin + column * pitch`."""

    pitch: float
    origin: float
    size: float
    leading: float
    baselines: dict[int, float]  # Of some of the rows.
    rows: dict[int, list[Reading]]

    def x_of(self, column: float) -> float:
        return self.origin + column * self.pitch

    def baseline_of(self, row: int) -> float:
        if row in self.baselines:
            return self.baselines[row]
        nearest = min(self.baselines, key=lambda known: abs(known - row))
        return self.baselines[nearest] + (row - nearest) * self.leading

    def row_at(self, baseline: float) -> int:
        nearest = min(self.baselines, key=lambda known: abs(self.baselines[known] - baseline))
        return nearest + round((baseline - self.baselines[nearest]) / self.leading)


def panes_of(readings: list[Reading]) -> tuple[list[Pane], list[Reading]]:
    """The panes, and the lines that are in none."""

    def may_be_on_a_grid(reading: Reading) -> bool:
        return not reading.box.slope and _OFF_THE_GRID.isdisjoint(reading.letters)

    # Rules of dashes may be miscounted, so the grid starts from the line with most letters.
    letters = {id(r): sum(map(str.isalnum, r.letters)) for r in readings if may_be_on_a_grid(r)}
    free = sorted((r for r in readings if id(r) in letters), key=lambda r: -letters[id(r)])
    panes, taken = [], set[int]()
    for seed in free:
        # Figures are evenly spaced in most fonts.
        is_telling = letters[id(seed)] >= _FEWEST_LETTERS and any(map(str.isalpha, seed.letters))
        if id(seed) in taken or not is_telling or not seed.is_monospace:
            continue
        alike = [r for r in free if id(r) not in taken and _is_alike(r, seed)]
        if pane := _grown_from(seed, alike):
            taken.update(id(reading) for row in pane.rows.values() for reading in row)
            panes += [pane] * _is_dense(pane)
    held = {id(reading) for pane in panes for row in pane.rows.values() for reading in row}
    return panes, [reading for reading in readings if id(reading) not in held]


def _is_dense(pane: Pane) -> bool:
    """A table or a browser's console may be monospace, but its rules are not characters."""
    steps = [b - a for a, b in pairwise(sorted(pane.rows))]
    return not steps or (pane.leading < _WIDEST_LEADING * pane.size and median(steps) < 3)


def _is_alike(reading: Reading, seed: Reading) -> bool:
    return abs(reading.box.size / seed.box.size - 1) < (0.25 if _is_words(reading) else 0.45)


def _xs(reading: Reading) -> list[float]:
    """Where its letters are, or its signs if it has few."""
    letters = [glyph.x for glyph in reading.glyphs if glyph.character.isalnum()]
    return letters if len(letters) > 2 else [glyph.x for glyph in reading.glyphs]


def _fitted(xs: Floats, columns: Floats) -> tuple[float, float]:
    across = columns - columns.mean()
    pitch = float(across @ xs / (across @ across))
    if abs(pitch - round(pitch)) * np.ptp(columns) < 0.5:  # Most terminals keep to whole pixels.
        pitch = float(round(pitch))
    return pitch, float(xs.mean() - pitch * columns.mean())


def _grown_from(seed: Reading, candidates: list[Reading]) -> Pane | None:
    xs = np.array([glyph.x for glyph in seed.glyphs])
    steps = np.diff(xs)
    rough = float(np.median(steps[steps < 1.5 * np.percentile(steps, 30)]))
    pitch, origin = _fitted(xs, np.r_[0, np.maximum(1, np.rint(steps / rough)).cumsum()])
    places = [_xs(reading) for reading in candidates]
    xs, counts = np.concatenate(places), np.array([len(own) for own in places])
    owners = np.repeat(np.arange(len(places)), counts)
    pane = None
    for _ in range(2):  # The second time, the grid is known from all of the lines.
        columns = (xs - origin) / pitch
        agreement = np.bincount(owners, np.cos(2 * math.pi * columns)) / counts
        is_rule = [len(set(reading.letters)) < 3 < len(reading.glyphs) for reading in candidates]
        members = [
            r
            for r, fit, rule in zip(candidates, agreement, is_rule, strict=True)
            if fit > (0.6 if r.is_monospace or len(r.glyphs) < 4 else 0.88) or rule
        ]
        if not any(reading is seed for reading in members):
            return pane
        pane = _in_rows(seed, members, pitch, origin)
        kept = {id(reading) for row in pane.rows.values() for reading in row}
        is_used = (np.array([id(r) in kept for r in candidates]) & (agreement > 0.6))[owners]
        if np.ptp(np.rint(columns[is_used])) if is_used.any() else 0:
            pitch, origin = _fitted(xs[is_used], np.rint(columns[is_used]))
    return pane


def _in_rows(seed: Reading, members: list[Reading], pitch: float, origin: float) -> Pane:
    sure = [reading for reading in members if reading.is_monospace and len(reading.glyphs) > 3]
    left = min(reading.box.left for reading in sure) - 12 * pitch
    right = max(reading.box.right for reading in sure) + 4 * pitch
    members = [r for r in members if left < r.box.right and r.box.left < right]
    size = median(reading.box.size for reading in sure)
    leading = _leading([r for r in members if _overlap(r, seed)], size)
    rows: dict[int, list[Reading]] = defaultdict(list)
    for direction in (1, -1):
        side = [r for r in members if (r.box.baseline >= seed.box.baseline) == (direction > 0)]
        for row, reading in _numbered(
            sorted(side, key=lambda r: direction * r.box.baseline), seed, leading
        ):
            rows[row].append(reading)
    longest = {row: max(own, key=_reliability) for row, own in rows.items()}
    baselines = {row: own.box.baseline for row, own in longest.items() if _reliability(own) > 2}
    worded = {row: y for row, y in baselines.items() if _is_words(longest[row])}
    if even := _evenly_spaced(worded, size):  # They place each other better than each does itself.
        leading, top = even
        for reading in members:  # Underscores may have put a row further off than usual.
            exact = (reading.box.baseline - top) / leading
            is_near = abs(exact - round(exact)) < 0.3 and min(rows) < exact < max(rows)
            if is_near and not _is_words(reading):
                rows.setdefault(round(exact), [reading])
        baselines = {row: top + leading * row for row in rows}
    return Pane(pitch, origin, size, leading, baselines, dict(rows))


def _evenly_spaced(baselines: dict[int, float], size: float) -> tuple[float, float] | None:
    """The step between rows and the baseline of row 0, if all but a few rows keep to them."""
    if len(baselines) < 3:
        return None
    numbers, ys = np.array(list(baselines.items())).T
    for _ in range(2):
        step, top = _fitted(ys, numbers)
        errors = np.abs(top + step * numbers - ys)
        if errors.max() < 0.13 * size:
            return step, top
        is_even = errors <= np.percentile(errors, 85, method="higher")
        numbers, ys = numbers[is_even], ys[is_even]
    return None


def _is_words(reading: Reading) -> bool:
    """Signs show their size and baseline less well than letters do."""
    return 2 * _reliability(reading) > len(reading.glyphs)


def _reliability(reading: Reading) -> int:
    return sum(map(str.isalnum, reading.letters))


def _leading(readings: list[Reading], size: float) -> float:
    baselines = sorted(r.box.baseline for r in readings if _reliability(r) > 2)
    steps = sorted(b - a for a, b in pairwise(baselines) if 0.85 * size < b - a < 2.2 * size)
    alike = [step for step in steps if step < 1.25 * steps[len(steps) // 4]]
    return median(alike) if alike else 1.3 * size


def _numbered(
    readings: list[Reading], seed: Reading, leading: float
) -> Iterator[tuple[int, Reading]]:
    """Going away from the seed, those that lie a whole number of rows from the one before."""
    row, baseline = 0, seed.box.baseline
    for reading in readings:
        step = (reading.box.baseline - baseline) / leading
        if abs(step) > _MOST_BLANK_ROWS:
            return
        if abs(step - round(step)) < (0.17 if _reliability(reading) > 2 else 0.3):
            yield row + round(step), reading
            if _reliability(reading) > 2:
                row, baseline = row + round(step), reading.box.baseline
        elif _is_words(reading) and _reliability(reading) > 3 and _overlap(reading, seed):
            return  # The rows from here on are spaced in their own way, as in a browser's console.


def _overlap(reading: Reading, other: Reading) -> bool:
    return reading.box.left < other.box.right and other.box.left < reading.box.right
