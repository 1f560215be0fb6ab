"""Giving cells that look the same the same character."""

import math
from collections import defaultdict

import numpy as np

from ..pixels import Pixels
from ..recognition.reading import Glyph
from .panes import Cells, Pane, Place
from .patches import patches_of

_SAME = 0.975  # The cosine between the pixels of two cells.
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
    for start in range(0, len(asking), _AT_ONCE):
        places = asking[start : start + _AT_ONCE]
        for place, is_same in zip(
            places, _shapes(pixels, pane, places) @ shapes.T > _SAME, strict=True
        ):
            voters = {examples[at] for at in np.flatnonzero(is_same).tolist()} | {place}
            if alike := [cells[voter] for voter in voters if voter in cells]:
                settled[place] = _elected(alike)
    return settled


def _shapes(pixels: Pixels, pane: Pane, places: list[Place]) -> np.ndarray:
    patches = patches_of(pixels, pane, places, 1.1).reshape(len(places), -1)
    return np.asarray(patches / (np.linalg.norm(patches, axis=1, keepdims=True) + 1))


def _elected(glyphs: list[Glyph]) -> Glyph:
    votes: dict[str, float] = defaultdict(float)
    for glyph in glyphs:
        votes[glyph.character] -= math.log(1.003 - min(glyph.probability, 1)) - 0.01
    character = max(sorted(votes), key=votes.__getitem__)
    best = max((g for g in glyphs if g.character == character), key=lambda g: g.probability)
    return best._replace(probability=min(best.probability, votes[character] / sum(votes.values())))
