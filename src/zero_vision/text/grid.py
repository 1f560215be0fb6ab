"""The character grid of code and terminal text."""

import cmath
import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate, pairwise
from operator import mul, sub
from typing import NamedTuple
from unicodedata import east_asian_width

from .lines import Line

_LOOSEST = 0.11  # The most that characters may stray from their cells, as a share of the pitch.


def columns_taken(text: str) -> int:
    return len(text) if text.isascii() else sum(1 + (east_asian_width(c) in "WF") for c in text)


@dataclass(frozen=True)
class Fit:
    """Cell middles lie at `origin + n * pitch`."""

    pitch: float
    origin: float
    characters: int

    def holds(self, line: Line) -> bool:
        if line.pitch and line.centres:
            off = math.remainder(line.centres[0] - self.origin, self.pitch)
            return abs(line.pitch / self.pitch - 1) < 0.02 and abs(off) < 0.2 * self.pitch
        phase = _mean_phase([x - self.origin for x in _narrow_centres(line)], self.pitch)
        # A line with nothing but wide characters cannot show that it is off the grid.
        return phase.real > 0.45 if phase else bool(line.centres)

    def column(self, x: float) -> int:
        return round((x - self.origin) / self.pitch)

    def first_column(self, line: Line) -> int:
        middle = line.centres[0] if line.centres else line.left + self.pitch * 0.4
        return self.column(middle - (columns_taken(line.text[0]) - 1) * self.pitch / 2)

    def respaced(self, line: Line) -> str:
        """The line's text, with as many spaces as there are empty cells."""
        if line.pitch or not line.centres or not self.holds(line):
            return line.text
        if line.text.isascii() and self._is_spaced_right(line):
            return line.text
        own = fit_of([line])  # A short label in another font may lie on the grid by chance.
        is_typed = line.is_monospace or (own and abs(own.pitch / self.pitch - 1) < 0.08)
        places = [at for at, character in enumerate(line.text) if character != " "]
        text = line.text[places[0]]
        for before, at in pairwise(places):
            pair = line.text[before] + line.text[at]
            empty = (line.centres[at] - line.centres[before]) / self.pitch - columns_taken(pair) / 2
            spaces = at - before - 1
            # Wide characters seldom keep to the grid, and half a cell decides nothing.
            if (spaces or (is_typed and columns_taken(pair) == 2)) and abs(empty - spaces) > 0.65:
                spaces = max(min(spaces, 1), round(empty))  # A space that was seen stays.
            text += " " * spaces + line.text[at]
        return text

    def _is_spaced_right(self, line: Line) -> bool:
        steps = list(map(sub, line.centres[1:], line.centres))
        return 0.7 * self.pitch < min(steps, default=0) and max(steps) < 1.3 * self.pitch


def _narrow_centres(line: Line) -> list[float]:
    pairs = zip(line.text, line.centres, strict=False)
    return [x for character, x in pairs if character != " " and character < "\u2e80"]


def _mean_phase(xs: Sequence[float], pitch: float) -> complex:
    turn = 2j * math.pi / pitch
    return sum([cmath.exp(turn * x) for x in xs]) / len(xs) if xs else 0j


def fit_of(lines: Sequence[Line]) -> Fit | None:
    """The pitch that the characters within these lines keep, if they keep one."""
    spreads = [spread for line in lines if (spread := _spread(line.text, line.centres))]
    if not spreads:
        return None
    xx, xn, nn, steps = (sum(spread.sums[at] for spread in spreads) for at in range(4))
    every = [x for spread in spreads for x in spread.xs]
    pitch, freedom = xn / nn, len(every) - len(spreads) - 1
    if steps < 3 or pitch <= 0 or (xx - pitch * xn) / freedom > (_LOOSEST * pitch) ** 2:
        return None
    # In a proportional font, even letters may keep a pitch, but spaces take half a cell.
    spaces = [width for spread in spreads for width in spread.across_spaces]
    if 2 * sum(width < 1.7 * pitch for width in spaces) > len(spaces):
        return None
    phase = _mean_phase(every[:: len(every) // 200 + 1], pitch)
    return Fit(pitch, cmath.phase(phase) / (2 * math.pi) * pitch, len(every))


class _Spread(NamedTuple):
    xs: list[float]
    # For least squares of place x on cell number n: xx, xn and nn; then the pairs of neighbours.
    sums: tuple[float, float, float, int]
    across_spaces: list[float]


@lru_cache(maxsize=512)  # The engine and layout each ask about a line, alone and in its block.
def _spread(text: str, centres: tuple[float, ...]) -> _Spread | None:
    narrow = [at for at in range(len(centres)) if " " != text[at] < "\u2e80"]
    steps = [centres[b] - centres[a] for a, b in pairwise(narrow) if b == a + 1]
    if sum(steps) <= 0:
        return None
    rough, xs = sum(steps) / len(steps), [centres[at] for at in narrow]
    ns = [0, *accumulate([max(1, round((b - a) / rough)) for a, b in pairwise(xs)])]
    mean_x, mean_n = sum(xs) / len(xs), sum(ns) / len(ns)
    xx = sum(map(mul, xs, xs)) - len(xs) * mean_x**2
    xn = sum(map(mul, xs, ns)) - len(xs) * mean_x * mean_n
    nn = sum(map(mul, ns, ns)) - len(xs) * mean_n**2
    inner = range(1, len(centres) - 1)
    across = [centres[at + 1] - centres[at - 1] for at in inner if text[at] == " "]
    return _Spread(xs, (xx, xn, nn, len(steps)), across)


def refined(fit: Fit, lines: Sequence[Line]) -> Fit:
    """Fit again across lines, which short lines far apart need to agree on their columns."""
    xs = [x for line in lines for x in _narrow_centres(line)]
    xs = xs[:: len(xs) // 150 + 1]
    reach = max(xs) - min(xs)
    nudge = min(0.1 * fit.pitch**2 / reach, 0.004 * fit.pitch)
    pitch = max(
        (fit.pitch + nudge * n for n in (0, -1, 1, -2, 2, -3, 3, -5, 5)),
        key=lambda pitch: abs(_mean_phase(xs, pitch)),
    )
    origin = cmath.phase(_mean_phase(xs, pitch)) / (2 * math.pi) * pitch
    return Fit(pitch, origin, fit.characters)
