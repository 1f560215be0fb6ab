"""Giving cells that look the same the same character."""

import math
from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from ..pixels import Pixels
from ..recognition.reading import Glyph
from .panes import Cells, Pane, Place
from .patches import patches_of

_SAME = 0.992  # The cosine between two cells. Any lower, and a small `6` passes for an `8`.
_EXAMPLES = 14  # Of each character.
_AT_ONCE = 500
# The recogniser leans on the neighbours of these, and can be sure and wrong.
_LOOK_ALIKES = frozenset("O0Il1")


def agreed(pixels: Pixels, pane: Pane, cells: Cells, unread: set[Place]) -> Cells:
    """Each doubtful or unread cell takes the character of those that it is identical to."""
    look_alikes = {p: glyph for p, glyph in cells.items() if glyph.character in _LOOK_ALIKES}
    doubtful = [p for p, glyph in cells.items() if glyph.probability < 0.9] + sorted(unread)
    settled = dict(cells)
    for asking, among in ((list(look_alikes), look_alikes), (doubtful, cells)):
        for place, same in _identical(pixels, pane, asking, among) if asking else ():
            if alike := {other for other in (*same, place) if other in cells}:
                settled[place] = _elected([cells[other] for other in alike])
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


def _shapes(pixels: Pixels, pane: Pane, places: list[Place]) -> np.ndarray:
    patches = patches_of(pixels, pane, places, 1.1).reshape(len(places), -1)
    return np.asarray(patches / np.linalg.norm(patches, axis=1, keepdims=True).clip(1))


def _elected(glyphs: list[Glyph]) -> Glyph:
    votes: dict[str, float] = defaultdict(float)
    for glyph in glyphs:
        votes[glyph.character] -= math.log(1.003 - min(glyph.probability, 1)) - 0.01
    character = max(sorted(votes), key=votes.__getitem__)
    best = max((g for g in glyphs if g.character == character), key=lambda g: g.probability)
    share = votes[character] / sum(votes.values())
    return best._replace(probability=min(best.probability, share))
