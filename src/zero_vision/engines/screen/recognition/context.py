"""Settling a doubtful character by the kind of those around it. A clear one is never changed."""

import string

import numpy as np

from ..networks import Floats
from .alphabet import CLASSES, CYRILLIC, LATIN, TWINS

_OTHER, _DIGIT, _SMALL, _CAPITAL = range(4)
_KINDS = np.array(
    [_DIGIT * (c in string.digits) + _SMALL * c.islower() + _CAPITAL * c.isupper() for c in CLASSES]
)
_KINDS[[CLASSES.index("I"), CLASSES.index("l")]] = _OTHER  # `uprights` tells these apart.
# How usual it is for a column's kind to follow a row's within a word.
_FOLLOWS = np.array([[1, 1, 1, 1], [1, 1, 0.5, 0.3], [1, 0.3, 1, 0.15], [1, 0.3, 1, 1]])
# Such letters are unlikely in a line that has no clear one of their group.
_GROUPS = (
    np.array([c in LATIN and not c.isascii() for c in CLASSES]),
    np.array([c in CYRILLIC and c not in "".join(TWINS) for c in CLASSES]),
)


def are_doubtful(scores: Floats, best: np.ndarray) -> np.ndarray:
    return np.asarray(scores[np.arange(len(best)), best] < 0.9)


def in_context(scores: Floats, follows_space: np.ndarray, is_monospace: bool) -> np.ndarray:
    """The class of each character of a line. Monospace words may be hashes, and say nothing."""
    best = scores.argmax(axis=1)
    is_clear = ~are_doubtful(scores, best)
    prior = np.ones(len(CLASSES))
    for group in _GROUPS:
        prior[group] = 1 if group[best[is_clear]].any() else 0.2
    for at in np.flatnonzero(~is_clear).tolist():
        odds = scores[at] * prior
        if not is_monospace and at and not follows_space[at]:
            odds *= _FOLLOWS[_KINDS[best[at - 1]], _KINDS]
        if not is_monospace and at + 1 < len(best) and not follows_space[at + 1]:
            odds *= _FOLLOWS[_KINDS, _KINDS[best[at + 1]]]
        best[at] = odds.argmax()
    return np.asarray(best)
