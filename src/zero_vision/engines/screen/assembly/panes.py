"""Finding the terminals and editors of a screen: lines that stand on one character grid."""

import math
from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from statistics import median

import numpy as np

from ....text.sheets import Rect
from ..detection.box import MARGIN
from ..networks import Floats
from ..recognition.alphabet import BOX_DRAWING, FULL_WIDTH, PLACEHOLDERS
from ..recognition.reading import Glyph, Reading

_FEWEST_LETTERS = 4
_MOST_BLANK_ROWS = 40
_LINES_CHECKED = 9
_MOST_STRANGERS = 0.25  # In letters, for each of a pane's own.
_NARROWEST_CELL, _WIDEST_LEADING = 0.42, 1.8  # In sizes.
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

    @property
    def readings(self) -> list[Reading]:
        return [reading for row in self.rows.values() for reading in row]

    @property
    def rect(self) -> Rect:
        lefts, tops, rights, bottoms = zip(*(r.box.core for r in self.readings), strict=True)
        return Rect(min(lefts), min(tops), max(rights), max(bottoms))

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
        is_level = not reading.box.slope
        return is_level and _OFF_THE_GRID.isdisjoint(reading.letters) and not is_crowded(reading)

    readings = [part for reading in readings for part in _number_and_code(reading)]
    # Rules of dashes may be miscounted, so the grid starts from the line with most letters.
    free = sorted(filter(may_be_on_a_grid, readings), key=lambda r: -r.alphanumerics)
    panes, taken = [], set[int]()
    for seed in free:
        if id(seed) in taken or not _is_telling(seed):
            continue
        alike = [r for r in free if id(r) not in taken and _is_alike(r, seed)]
        pane = _grown_from(seed, alike)
        if pane and (strangers := _strangers_in(pane, free)):
            pane = _grown_from(seed, _in_the_block_of(seed, alike, strangers))
        if pane and (walls := _labels_of_pictures(pane, free)):
            block = bisect(walls, seed.box.baseline)
            pane = _grown_from(
                seed, [r for r in pane.readings if bisect(walls, r.box.baseline) == block]
            )
        if pane:
            taken.update(map(id, pane.readings))
            panes += [pane] * (_is_dense(pane) and not _is_code_in_prose(pane))
    held = {id(reading) for pane in panes for reading in pane.readings}
    return panes, [reading for reading in readings if id(reading) not in held]


def _is_telling(reading: Reading) -> bool:
    """It is surely typewritten. Figures alone are evenly spaced in most fonts."""
    is_long = reading.alphanumerics >= _FEWEST_LETTERS
    return is_long and reading.is_monospace and any(map(str.isalpha, reading.letters))


def is_crowded(reading: Reading) -> bool:
    """Two of its letters are closer than any cells, as in `fi` or in a word of another font."""
    pairs = list(pairwise(reading.glyphs)) if reading.is_monospace else []
    steps = [b.x - a.x for a, b in pairs]
    closest = 0.62 * sorted(steps)[len(steps) // 3] if len(steps) > 5 else 0
    return any(
        (a.character + b.character).isalpha() and min(a.probability, b.probability) > 0.6
        for (a, b), step in zip(pairs, steps, strict=True)
        if step < closest
    )


def _number_and_code(reading: Reading) -> list[Reading]:
    """An editor's line number may stand half a cell off the grid of its code."""
    glyphs, box = reading.glyphs, reading.box
    start = next((at for at, glyph in enumerate(glyphs) if at and glyph.follows_space), 0)
    if not reading.is_monospace or not reading.letters[:start].isdigit() or len(glyphs) < start + 5:
        return [reading]
    pitch, origin = _grid_of(glyphs[start:])
    if math.cos(2 * math.pi * (glyphs[start - 1].x - origin) / pitch) > 0:
        return [reading]
    reach = pitch / 2 + MARGIN * box.size
    return [
        replace(reading, box=box.spanning(part[0].x - reach, part[-1].x + reach), glyphs=part)
        for part in (glyphs[:start], glyphs[start:])
    ]


def _strangers_in(pane: Pane, readings: list[Reading]) -> list[Reading]:
    """Words among its own that are off its grid, if they are many. Then others fit by chance."""
    rect, own = pane.rect, set(map(id, pane.readings))
    strangers = [
        r
        for r in readings
        if id(r) not in own and r.alphanumerics > 3 and rect.holds(*r.box.core.centre)
    ]
    theirs, ours = (sum(r.alphanumerics for r in side) for side in (strangers, pane.readings))
    return strangers if theirs > _MOST_STRANGERS * ours else []


def _labels_of_pictures(pane: Pane, readings: list[Reading]) -> list[float]:
    """The sorted baselines of what is off the grid between its rows, as in a notebook's plot."""
    rect, own = pane.rect, set(map(id, pane.readings))
    typed = sorted(r.box.baseline for r in pane.readings if _is_telling(r))
    gaps = defaultdict(list)
    for r in readings:
        y, gap = r.box.baseline, bisect(typed, r.box.baseline)
        is_clear = all(abs(y - near) > pane.leading for near in typed[max(0, gap - 1) : gap + 1])
        is_label = id(r) not in own and r.alphanumerics and r.confidence > 0.8
        if is_clear and is_label and rect.holds(*r.box.core.centre):
            gaps[gap].append(y)
    return sorted(y for labels in gaps.values() if len(labels) > 2 for y in labels)


def _in_the_block_of(
    seed: Reading, readings: list[Reading], strangers: list[Reading]
) -> list[Reading]:
    """Those straight above and below the seed, as far as the nearest strangers."""
    walls = sorted(r.box.baseline for r in strangers if _overlap(r, seed))
    block = bisect(walls, seed.box.baseline)
    return [r for r in readings if _overlap(r, seed) and bisect(walls, r.box.baseline) == block]


def _is_dense(pane: Pane) -> bool:
    """A table or a browser's console may be monospace, but its rules are not characters."""
    steps = [b - a for a, b in pairwise(sorted(pane.rows))]
    return not steps or (pane.leading < _WIDEST_LEADING * pane.size and median(steps) < 3)


def _is_code_in_prose(pane: Pane) -> bool:
    """Half of its lines have a character between two cells, or a space that takes no cell."""

    def leaves_the_grid(reading: Reading) -> bool:
        glyphs = [glyph for glyph in reading.glyphs if glyph.character not in BOX_DRAWING]
        offsets = (math.remainder(glyph.x - pane.origin, pane.pitch) for glyph in glyphs)
        has_blanks = "·" not in reading.letters  # An editor's dot may pass for a space as well.
        return max(map(abs, offsets), default=0) > 0.27 * pane.pitch or any(
            b.x - a.x < (0.7 + has_blanks * b.follows_space) * pane.pitch
            for a, b in pairwise(glyphs)
        )

    longest = sorted(pane.readings, key=lambda r: -r.alphanumerics)[:_LINES_CHECKED]
    is_too_fine = pane.pitch < _NARROWEST_CELL * pane.size  # Any line keeps to such a grid.
    return is_too_fine or 2 * sum(map(leaves_the_grid, longest)) >= len(longest)


def _is_alike(reading: Reading, seed: Reading) -> bool:
    return abs(reading.box.size / seed.box.size - 1) < (0.25 if _is_words(reading) else 0.45)


def _xs(reading: Reading) -> list[float]:
    """Where its letters are, or its signs if it has few."""
    letters = [glyph.x for glyph in reading.glyphs if glyph.character.isalnum()]
    return letters if len(letters) > 2 else [glyph.x for glyph in reading.glyphs]


def _fitted(xs: Floats, columns: Floats) -> tuple[float, float]:
    across = columns - columns.mean()
    pitch = float(across @ xs / (across @ across))
    return pitch, float(xs.mean() - pitch * columns.mean())


def _grid_of(glyphs: list[Glyph]) -> tuple[float, float]:
    xs = np.array([glyph.x for glyph in glyphs])
    steps = np.diff(xs)
    ranked = sorted(steps.tolist())
    rough = median(step for step in ranked if step < 1.5 * ranked[(3 * len(ranked)) // 10])
    return _fitted(xs, np.r_[0, np.maximum(1, np.rint(steps / rough)).cumsum()])


def _grown_from(seed: Reading, candidates: list[Reading]) -> Pane | None:
    pitch, origin = _grid_of(seed.glyphs)
    places = [_xs(reading) for reading in candidates]
    xs, counts = np.concatenate(places), np.array([len(own) for own in places])
    owners = np.repeat(np.arange(len(places)), counts)
    is_rule = [len(set(reading.letters)) < 3 < len(reading.glyphs) for reading in candidates]
    pane = None
    for _ in range(2):  # The second time, the grid is known from all of the lines.
        columns = (xs - origin) / pitch
        agreement = np.bincount(owners, np.cos(2 * math.pi * columns)) / counts
        members = [
            r
            for r, fit, rule in zip(candidates, agreement, is_rule, strict=True)
            if fit > (0.6 if r.is_monospace or len(r.glyphs) < 4 else 0.88) or rule
        ]
        if not any(reading is seed for reading in members):
            return pane
        pane = _in_rows(seed, members, pitch, origin)
        kept = set(map(id, pane.readings))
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
    longest = {row: max(own, key=lambda r: r.alphanumerics) for row, own in rows.items()}
    baselines = {row: own.box.baseline for row, own in longest.items() if own.alphanumerics > 2}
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
        is_even = errors <= np.sort(errors)[math.ceil(0.85 * (len(errors) - 1))]
        numbers, ys = numbers[is_even], ys[is_even]
    return None


def _is_words(reading: Reading) -> bool:
    return 2 * reading.alphanumerics > len(reading.glyphs)


def _leading(readings: list[Reading], size: float) -> float:
    baselines = sorted(r.box.baseline for r in readings if r.alphanumerics > 2)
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
        if abs(step - round(step)) < (0.17 if reading.alphanumerics > 2 else 0.3):
            yield row + round(step), reading
            if reading.alphanumerics > 2:
                row, baseline = row + round(step), reading.box.baseline


def _overlap(reading: Reading, other: Reading) -> bool:
    return reading.box.left < other.box.right and other.box.left < reading.box.right
