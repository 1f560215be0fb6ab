"""Giving cells that look the same the same character, and cells that do not, another."""

import math
from collections import defaultdict
from collections.abc import Iterator
from itertools import compress
from statistics import median_high

import numpy as np

from ..pixels import Pixels
from ..recognition.reading import Glyph
from .panes import Cells, Pane, Place
from .patches import patches_of

_SAME = 0.992  # The cosine between two cells. Any lower, and a small `6` passes for an `8`.
_DIFFERENT = 0.75  # One letter in two weights is more alike than this.
_CONFUSED = frozenset(("l1", "1l"))
_INFERRED = 0.65  # Low enough for a warning.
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
    return settled | _told_apart(pixels, pane, settled)


def _told_apart(pixels: Pixels, pane: Pane, cells: Cells) -> Cells:
    """One font's `1` is another's `l`. The pane's sure ones show how this font draws them."""
    sure, unsure = defaultdict(list), defaultdict(list)
    for place, glyph in cells.items():
        if glyph.character in _LOOK_ALIKES and not glyph.rival:
            sure[glyph.character].append(place)
        elif glyph.character + glyph.rival in _CONFUSED:
            unsure[glyph.character, glyph.rival].append(place)
    changed = {}
    for pair, places in unsure.items():
        shapes = _shapes(pixels, pane, places)
        own, rivals = (
            _cosines(shapes, _shapes(pixels, pane, sure[c][:_AT_ONCE])).max(axis=1)
            if sure[c]
            else np.ones(len(places))
            for c in pair
        )
        for place in compress(places, own < np.minimum(rivals, _DIFFERENT)):
            changed[place] = cells[place]._replace(character=pair[1], probability=_INFERRED)
    return changed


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
    # They have a rival if at least half of them do.
    rival = median_high(g.rival if g.character == character else g.character for g in glyphs)
    return best._replace(probability=min(best.probability, share), rival=rival)
