"""Giving cells that look the same the same character, and cells that do not, another."""

import math
from collections import defaultdict
from collections.abc import Iterator
from functools import cache

import numpy as np

from ..pixels import Pixels
from ..recognition.reading import Glyph
from .panes import Cells, Pane, Place
from .patches import patches_of

_SAME = 0.975  # The cosine between the pixels of two cells.
_DIFFERENT = 0.93
_CERTAIN = 0.99
_OPEN = 0.85
_EXAMPLES = 14  # Of each character.
_AT_ONCE = 500
# The recogniser leans on the neighbours of these, and can be sure and wrong.
_LOOK_ALIKES = frozenset("O0Il1")


def agreed(pixels: Pixels, pane: Pane, cells: Cells, unread: set[Place]) -> Cells:
    """Each doubtful or unread cell takes the character of those that it is identical to."""

    @cache
    def sure_shapes(character: str) -> np.ndarray | None:
        sure = [
            p for p, g in cells.items() if g.character == character and g.probability > _CERTAIN
        ]
        return _shapes(pixels, pane, sure[: 3 * _EXAMPLES]) if sure else None

    def is_unlike_the_sure(alike: frozenset[Place], glyph: Glyph) -> bool:
        """One font's `1` is another's `l`. The pane's sure ones show how this font draws them."""
        shapes = _shapes(pixels, pane, sorted(alike))
        own, rivals = (
            1 if (sure := sure_shapes(character)) is None else _cosines(shapes, sure).max()
            for character in (glyph.character, glyph.rival)
        )
        return own < min(rivals, _SAME if pane.pitch.is_integer() else _DIFFERENT)

    @cache
    def verdict(alike: frozenset[Place]) -> Glyph:
        glyph = _elected([cells[place] for place in alike])
        if not glyph.rival or glyph.character not in _LOOK_ALIKES:
            return glyph
        is_wrong = glyph.probability < _OPEN and is_unlike_the_sure(alike, glyph)
        if len(alike) > 1 and not is_wrong:
            is_wrong = any(_has_unlike_twin(pixels, pane, cells, place, glyph) for place in alike)
        return glyph._replace(character=glyph.rival, probability=0.65) if is_wrong else glyph

    look_alikes = {p: glyph for p, glyph in cells.items() if glyph.character in _LOOK_ALIKES}
    doubtful = [p for p, glyph in cells.items() if glyph.probability < 0.9] + sorted(unread)
    settled = dict(cells)
    for asking, among in ((list(look_alikes), look_alikes), (doubtful, cells)):
        for place, same in _identical(pixels, pane, asking, among) if asking else ():
            if alike := frozenset([*same, place] if place in cells else same):
                settled[place] = verdict(alike)
    return settled


def _identical(
    pixels: Pixels, pane: Pane, asking: list[Place], among: Cells
) -> Iterator[tuple[Place, list[Place]]]:
    by_character = defaultdict(list)
    for place, glyph in among.items():
        by_character[glyph.character].append(place)
    examples = [p for own in by_character.values() for p in own[:: len(own) // _EXAMPLES + 1]]
    shapes = _shapes(pixels, pane, examples)
    for start in range(0, len(asking), _AT_ONCE):
        places = asking[start : start + _AT_ONCE]
        cosines = _cosines(_shapes(pixels, pane, places), shapes)
        for place, own in zip(places, cosines, strict=True):
            yield place, [examples[at] for at in np.flatnonzero(own > _SAME).tolist()]


def _cosines(shapes: np.ndarray, others: np.ndarray) -> np.ndarray:
    """Not with `@`, whose threads go on spinning and take a core from the networks."""
    return np.asarray(np.einsum("ik,jk->ij", shapes, others))


def _has_unlike_twin(pixels: Pixels, pane: Pane, cells: Cells, place: Place, glyph: Glyph) -> bool:
    """Whether its word surely holds this letter in another shape. A word has one font."""
    twins = []
    for step in (-1, 1):
        other = place
        while (other := (other[0], other[1] + step)) in cells and cells[other].character.isalnum():
            if cells[other].character == glyph.character and cells[other].probability > _CERTAIN:
                twins.append(other)
    own, *theirs = _shapes(pixels, pane, [place, *twins])
    is_exact = pane.pitch.is_integer()  # Otherwise a letter's pixels depend on its column.
    return is_exact and bool(theirs) and all(own @ shape < _DIFFERENT for shape in theirs)


def _shapes(pixels: Pixels, pane: Pane, places: list[Place]) -> np.ndarray:
    patches = patches_of(pixels, pane, places, 1.1).reshape(len(places), -1)
    return np.asarray(patches / np.linalg.norm(patches, axis=1, keepdims=True).clip(1))


def _elected(glyphs: list[Glyph]) -> Glyph:
    votes: dict[str, float] = defaultdict(float)
    for glyph in glyphs:
        votes[glyph.character] -= math.log(1.003 - min(glyph.probability, 1)) - 0.01
    character, *others = sorted(sorted(votes), key=votes.__getitem__, reverse=True)
    best = max((g for g in glyphs if g.character == character), key=lambda g: g.probability)
    share = votes[character] / sum(votes.values())
    return best._replace(probability=min(best.probability, share), rival=[*others, best.rival][0])
