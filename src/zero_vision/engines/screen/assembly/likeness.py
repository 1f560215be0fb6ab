"""Giving cells that look the same the same character, and cells that do not, another."""

import math
from collections import defaultdict
from functools import cache

import numpy as np

from ..pixels import Pixels
from ..recognition.reading import Glyph
from .panes import Cells, Pane, Place
from .patches import patches_of

_SAME = 0.975  # The cosine between the pixels of two cells.
_DIFFERENT = 0.93
_CERTAIN = 0.99
_MOST_EXAMPLES = 1200
_AT_ONCE = 500
# The recogniser leans on the neighbours of these, and can be sure and wrong.
_LOOK_ALIKES = frozenset("O0Il1")


def agreed(pixels: Pixels, pane: Pane, cells: Cells, unread: set[Place]) -> Cells:
    """Each doubtful or unread cell takes the character of those that it is identical to."""
    doubtful = [p for p, g in cells.items() if g.probability < 0.9 or g.character in _LOOK_ALIKES]
    asking = [*doubtful, *sorted(unread)]
    if not asking:
        return cells
    by_character = defaultdict(list)
    for place, glyph in cells.items():
        by_character[glyph.character].append(place)
    each = _MOST_EXAMPLES // max(40, len(by_character))
    examples = [p for places in by_character.values() for p in places[:: len(places) // each + 1]]
    shapes, settled = _shapes(pixels, pane, examples), dict(cells)

    @cache
    def verdict(alike: frozenset[Place]) -> Glyph:
        glyph = _elected([cells[place] for place in alike])
        is_open = (
            glyph.rival
            and glyph.character in _LOOK_ALIKES
            and len(alike) > 1
            and pane.pitch.is_integer()
        )
        if is_open and any(
            _has_unlike_twin(pixels, pane, cells, p, glyph.character) for p in alike
        ):
            return glyph._replace(character=glyph.rival, probability=0.65)
        return glyph

    for start in range(0, len(asking), _AT_ONCE):
        places = asking[start : start + _AT_ONCE]
        for place, is_same in zip(
            places, _shapes(pixels, pane, places) @ shapes.T > _SAME, strict=True
        ):
            voters = {examples[at] for at in np.flatnonzero(is_same).tolist()} | {place}
            if alike := frozenset(voters & cells.keys()):
                settled[place] = verdict(alike)
    return settled


def _has_unlike_twin(pixels: Pixels, pane: Pane, cells: Cells, place: Place, letter: str) -> bool:
    """Whether its word surely holds this letter in another shape. A word has one font."""
    twins = []
    for step in (-1, 1):
        other = place
        while (other := (other[0], other[1] + step)) in cells and cells[other].character.isalnum():
            if cells[other].character == letter and cells[other].probability > _CERTAIN:
                twins.append(other)
    own, *theirs = _shapes(pixels, pane, [place, *twins])
    return bool(theirs) and all(own @ shape < _DIFFERENT for shape in theirs)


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
