"""Lines with the measures of their type, and the rows and grids that they stand in."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from statistics import median

from .grid import Fit, fit_of, refined
from .lines import Line, extent_of


@dataclass(eq=False)
class Cell:
    """A line made ready for arranging: level, with a font size and a baseline."""

    source: Line
    line: Line  # The same, with the picture's tilt taken out.
    field: float | None = None  # Where a form's field starts, if this is its label.

    def __post_init__(self) -> None:
        line = self.line
        self.text, self.left, self.right = line.text, line.left, line.right
        self.top, self.bottom = line.top, line.bottom
        above, below = (0.9, 0.22) if line.loose else extent_of(self.text)
        self.size = max(line.height, 1) / (above + below)
        self.baseline = line.bottom - below * self.size

    @cached_property
    def fit(self) -> Fit | None:
        line = self.line
        if line.pitch and line.centres:
            return Fit(line.pitch, line.centres[0], max(len(line.text), 6))
        return fit_of([line])


Row = list[Cell]
Span = tuple[float, float]


def cells_of(lines: Sequence[Line]) -> list[Cell]:
    tilt = median((line.level or line).tilt for line in lines) if lines else 0.0
    return [Cell(line, _levelled(line.level or line, tilt)) for line in lines]


def _levelled(line: Line, tilt: float) -> Line:
    if abs(tilt) < 0.002:
        return line
    cos, sin = math.cos(tilt), math.sin(tilt)
    x, y = (line.left + line.right) / 2, line.middle
    x, y = x * cos + y * sin, y * cos - x * sin
    cos, sin = abs(math.cos(line.tilt)), abs(math.sin(line.tilt))
    if abs(cos - sin) < 0.1:  # At 45 degrees the bounds do not tell length from height.
        width = math.hypot(line.width, line.height)
        height = 1.6 * width / (len(line.text) + 1)
    else:
        width = abs((line.width * cos - line.height * sin) / (cos**2 - sin**2))
        height = abs((line.height * cos - line.width * sin) / (cos**2 - sin**2))
    half_width, half_height, count = width / 2, height / 2, len(line.text)
    return replace(
        line,
        left=x - half_width,
        top=y - half_height,
        right=x + half_width,
        bottom=y + half_height,
        centres=tuple(x + (at - (count - 1) / 2) * line.pitch for at in range(count))
        if line.pitch
        else (),
    )


def rows_of(cells: Sequence[Cell]) -> list[Row]:
    rows: list[Row] = []
    for cell in sorted(cells, key=lambda cell: cell.top + cell.bottom):
        if rows and _shares_row(cell, rows[-1]):
            rows[-1].append(cell)
        else:
            rows.append([cell])
    return [sorted(row, key=lambda cell: cell.left) for row in rows]


def _shares_row(cell: Cell, row: Row) -> bool:
    if not (_is_beside(cell, row[0]) or _is_beside(cell, row[-1])):
        return False
    left, right = cell.left, cell.right
    return not any(
        min(right, other.right) - max(left, other.left)
        > 0.5 * min(right - left, other.right - other.left)
        for other in row[-8:]
        if other.left < right and left < other.right
    )


def _is_beside(cell: Cell, other: Cell) -> bool:
    return cell.top <= other.bottom and (
        min(cell.bottom, other.bottom) - max(cell.top, other.top)
        >= 0.45 * min(cell.bottom - cell.top, other.bottom - other.top)
    )


def size_of(cells: Sequence[Cell]) -> float:
    return median(cell.size for cell in cells)


def baseline_of(row: Row) -> float:
    return max(row, key=lambda cell: len(cell.text)).baseline


def gap_between(upper: Row, lower: Row) -> float:
    """The empty height between two rows, as if both had tall and descending letters."""
    return baseline_of(lower) - baseline_of(upper) - 0.21 * size_of(upper) - 0.75 * size_of(lower)


def columns_of(cells: Sequence[Cell], least_gap: float = 0) -> list[Span]:
    spans: list[Span] = []
    for cell in sorted(cells, key=lambda cell: cell.left):
        if spans and cell.left < spans[-1][1] + least_gap:
            spans[-1] = spans[-1][0], max(spans[-1][1], cell.right)
        else:
            spans.append((cell.left, cell.right))
    return spans


def flat(rows: Sequence[Row]) -> list[Cell]:
    return [cell for row in rows for cell in row]


def grid_of(cells: Sequence[Cell]) -> Fit | None:
    """The character grid that most of this text stands on."""
    known = max(
        (cell for cell in cells if cell.line.pitch), key=lambda c: len(c.text), default=None
    )
    if known and known.fit and _holds_most(known.fit, cells):
        return known.fit
    fitting = [(cell, cell.fit) for cell in cells if cell.fit]
    if not fitting:
        return None
    usual = median(fit.pitch for _, fit in fitting for _ in range(1 + fit.characters // 8))
    alike = [
        cell for cell, fit in fitting if abs(fit.pitch / usual - 1) < 0.02 + 0.4 / fit.characters
    ]
    lines = [cell.line for cell in alike]
    fit = alike[0].fit if len(alike) == 1 else fit_of(lines)
    # Figures are evenly spaced in most fonts, so only letters are evidence.
    letters = sum(character.isalpha() for line in lines for character in line.text)
    if fit is None or letters < 10 or (letters < 20 and all(map(_is_even_by_chance, alike))):
        return None
    if _are_nearly_even(lines):
        return None
    fit = refined(fit, lines)
    return fit if _holds_most(fit, cells) else None


def _are_nearly_even(lines: list[Line]) -> bool:
    """Capitals, figures and some words are so in many fonts. Their look or exact places tell."""
    if not lines[0].loose or lines[0].confidence is not None:
        return all(line.is_monospace is False and not line.pitch for line in lines)
    text = "".join(line.text for line in lines)
    if 4 * sum(map(str.islower, text)) > len(text):
        return False
    pairs = (pair for n in lines for pair in pairwise(zip(n.text, n.centres, strict=False)))
    steps = [(a + b, y - x) for (a, x), (b, y) in pairs if " " not in a + b]
    figures = [step for both, step in steps if both.isdigit()]
    if len(figures) < 4 or max(figures) > 1.02 * min(figures):  # As in a scan's text layer.
        return False
    return 12 * sum(abs(step / figures[0] - 1) > 0.04 for _, step in steps) > len(steps)


def _holds_most(fit: Fit, cells: Sequence[Cell]) -> bool:
    on_grid = sum(len(cell.text) for cell in cells if fit.holds(cell.line))
    return on_grid >= 0.75 * sum(len(cell.text) for cell in cells)


def _is_even_by_chance(cell: Cell) -> bool:
    return sum(character in "iljtf.,:;'|!()[]mwMW " for character in cell.text) < 3


def line_pitch(rows: list[Row]) -> float:
    size = size_of(flat(rows))
    single = sorted(step for step in baseline_steps(rows) if 0.8 * size < step < 2.3 * size)
    alike = [step for step in single if step < 1.3 * single[len(single) // 4]]
    return sum(alike) / len(alike) if alike else 1.4 * size


def baseline_steps(rows: list[Row]) -> list[float]:
    return [below - above for above, below in pairwise(map(baseline_of, rows))]
