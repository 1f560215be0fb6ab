"""Code as LaTeX's listings set it: the letters of each word spread over cells of one width."""

import cmath
import math
from collections import defaultdict
from itertools import pairwise
from statistics import median

from .glyphs import NO_SPACE, TYPED_SPACE
from .runs import Run, style_of

_LEAST_SPREAD = 0.025  # Ems between letters, beyond which they do not count as touching.
_LEAST_SPACE = 0.47


def respace_listings(runs: list[Run]) -> None:
    """Move the glyphs of each listing into their cells, as if its font were monospace."""
    by_size: dict[int, list[tuple[Run, bool | None]]] = defaultdict(list)
    verdicts = [_is_spread(run) for run in runs]
    if True not in verdicts:
        return
    for run, verdict in zip(runs, verdicts, strict=True):
        by_size[round(style_of(run).size)].append((run, verdict))
    for size, alike in by_size.items():
        block: list[tuple[Run, bool | None]] = []
        for run, verdict in alike:
            is_far = block and abs(run[-1].baseline - block[-1][0][-1].baseline) > 3.8 * size
            if verdict is False or is_far:
                _respace(block, size)
                block = []
            block += [] if verdict is False else [(run, verdict)]
        _respace(block, size)


def _is_spread(run: Run) -> bool | None:
    """None when it has too few letters to tell."""
    touching = spread = 0
    for before, after in pairwise(run):
        if before.text.isalpha() and after.text.isalpha() and after.text < "\u0590":
            gap = (after.left - before.right) / after.style.size
            if after.space == TYPED_SPACE:
                return False
            touching += abs(gap) < _LEAST_SPREAD
            spread += _LEAST_SPREAD <= gap < _LEAST_SPACE
            if touching > 3 + spread:
                return False
    if spread >= 4 and spread > 2.5 * touching:
        return True
    return False if touching > max(2, spread) else None


def _words(run: Run, size: float) -> list[Run]:
    words = [run[:1]]
    for before, glyph in pairwise(run):
        if glyph.left - before.right > _LEAST_SPACE * size:
            words.append([])
        words[-1].append(glyph)
    return words


def _holds_a_space(word: Run, size: float) -> bool:
    """A listing spreads a word's letters evenly. Slanted or spaced-out prose only looks spread."""
    gaps = [b.left - a.right for a, b in pairwise(word) if (a.text + b.text).isalpha()]
    return len(gaps) > 2 and max(gaps) - median(gaps) > 0.15 * size


def _length(word: Run) -> int:
    return sum(len(glyph.text) for glyph in word)


def _middle(word: Run) -> float:
    return (word[0].left + word[-1].right) / 2


def _respace(block: list[tuple[Run, bool | None]], size: float) -> None:
    if not any(verdict for _, verdict in block):
        return
    lines = [_words(run, size) for run, _ in block]
    every = [word for words in lines for word in words]
    grid = _grid(every)
    if grid is None or 8 * sum(_holds_a_space(word, size) for word in every) > len(every):
        return
    pitch, origin = grid
    for words in lines:
        end = -math.inf
        for word in words:
            column = round((_middle(word) - _length(word) * pitch / 2 - origin) / pitch)
            column = int(max(column, end + 1))
            for glyph in word:
                glyph.left, glyph.space = origin + column * pitch, NO_SPACE
                column += len(glyph.text)
                glyph.right = origin + column * pitch
            word[0].space, end = TYPED_SPACE, column


def _grid(words: list[Run]) -> tuple[float, float] | None:
    """The width of a cell and where one starts, if the words keep to cells."""
    long = [word for word in words if len(word) > 2]
    if not long or len(words) < 3:
        return None
    rough = median((_middle(word[-1:]) - _middle(word[:1])) / (_length(word) - 1) for word in long)
    if rough <= 0:
        return None
    places = [(_middle(word), _length(word)) for word in words[:80]]

    def phase(pitch: float) -> complex:
        turns = (cmath.exp(2j * math.pi * (x / pitch - length / 2)) for x, length in places)
        return sum(turns) / len(places)

    pitch = max((rough * (1 + step / 500) for step in range(-50, 51)), key=lambda p: abs(phase(p)))
    if abs(phase(pitch)) < 0.8:
        return None
    return pitch, cmath.phase(phase(pitch)) / (2 * math.pi) * pitch
