"""Whether an upright stroke is `I` or `l`, by the spelling around it. Many fonts draw them alike.

The model is logistic, with a weight for each stretch of text that holds the stroke: once as it is
spelt, and once as capitals, vowels and consonants.
"""

import re
import string
from functools import cache
from operator import add

import numpy as np

from ..networks import WEIGHTS, Floats
from .alphabet import CLASSES, PLACEHOLDERS, SCRIPTS

BITS = 18  # Stretches are hashed to so many.
STEP = 1 / 40  # Of a stored weight.
_REACH = 5  # Characters on each side.
_ALIKE = str.maketrans(
    "I’" + string.digits + PLACEHOLDERS, "l'" + "0" * 10 + " " * len(PLACEHOLDERS)
)
# What a word has in common with others, such as `CGI` with `API`.
_KINDS = np.array(
    [
        ord(
            "A" if c.isupper() else "a" if c in "aeiouy" else "b" if c.islower() and c != "l" else c
        )
        for c in map(chr, range(0x180))
    ],
    np.uint32,
)
_OFFSETS = np.arange(-_REACH, _REACH + 1)
_STRETCHES = np.array(
    [
        (-before <= _OFFSETS) & (after >= _OFFSETS)
        for before in range(_REACH + 1)
        for after in range(min(_REACH, 7 - before) + 1)
    ]
)
_MULTIPLIERS = np.full(_STRETCHES.size, 0x9E3779B1, np.uint32).cumprod(dtype=np.uint32)
_MULTIPLIERS = (_MULTIPLIERS.reshape(_STRETCHES.shape) * _STRETCHES).T

_CAPITAL_I, _SMALL_L = CLASSES.index("I"), CLASSES.index("l")
_CHARACTERS = np.array([*CLASSES.replace("I", "l")], object)
_GAPS = np.array(["", " ", " " * _REACH], object)
_WORD = re.compile(r"[^\W_]+")
_CHANGE_OF_KIND = re.compile(r"(?=[a-z][A-Z\d]|[A-Z]\d|\d[A-Za-z])")
# The `@` of `lsmith@example.org` is too far off for the model to see.
_SMALL_ADDRESS, _SMALL = re.compile(r"(?<![\w.+-])[a-z\d._+-]+@[a-z\d-]+\.[a-z]"), -6
_OTHER_LETTERS = frozenset("".join(SCRIPTS[1:]))
# How much a stroke's look counts, and how much the spelling. The recogniser leans on spelling too,
# which in a hash only misleads it. Both pairs are fitted to drawn screens.
_IN_A_WORD, _IN_A_HASH, _AS_SEEN = (0.5, 0.7), (0.4, 0.0), (1.0, 0.0)


def weigh_uprights(scores: Floats, best: np.ndarray, gaps: np.ndarray, may: np.ndarray) -> None:
    """Mend `scores` and `best` where they `may` be. A gap is 1 for a space and 2 for a new line."""
    (places,) = ((best == _CAPITAL_I) | (best == _SMALL_L)).nonzero()
    if not (may := may[places]).any():
        return
    text = "".join(map(add, _GAPS[gaps].tolist(), _CHARACTERS[best].tolist()))
    words = [word for word in _WORD.findall(text) if "l" in word]
    shares = np.repeat(list(map(_shares_in, words)), [word.count("l") for word in words], axis=0)
    spelling = _weights()[stretches_in(text)].sum(axis=1) * STEP
    for address in _SMALL_ADDRESS.finditer(text) if "@" in text else ():
        spelling[text.count("l", 0, address.start()) : text.count("l", 0, address.end())] = _SMALL
    places, spelling, (of_look, of_spelling) = places[may], spelling[may], shares[may].T
    capital, small = scores[places, _CAPITAL_I] + 1e-30, scores[places, _SMALL_L] + 1e-30
    odds = (capital / small) ** of_look * np.exp(of_spelling * spelling)
    scores[places, _SMALL_L] = (capital + small) / (1 + odds)
    scores[places, _CAPITAL_I] = (capital + small) * odds / (1 + odds)
    best[places] = np.where(odds > 1, _CAPITAL_I, _SMALL_L)


def _shares_in(word: str) -> tuple[float, float]:
    if not word.isascii():
        return _IN_A_WORD if _OTHER_LETTERS.isdisjoint(word) else _AS_SEEN
    if word.isalpha() and word[1:].islower():
        return _IN_A_WORD
    rest = word.replace("l", "")
    changes = len(_CHANGE_OF_KIND.findall(rest))
    has_syllable = re.search("[a-z]{3}", word)
    is_hash = changes >= (max(3, 0.3 * len(word)) if has_syllable else max(2, 0.2 * len(word)))
    return _IN_A_HASH if is_hash else _IN_A_WORD


def stretches_in(text: str) -> np.ndarray:
    """A row of hashes for each `I` or `l`, which do not tell which of the two it is."""
    padded = (" " * _REACH + text + " " * _REACH).translate(_ALIKE)
    codes = np.frombuffer(padded.encode("utf-32-le"), np.uint32)
    letters = codes[np.flatnonzero(codes == ord("l"))[:, None] + _OFFSETS]
    kinds = _KINDS[np.minimum(letters, len(_KINDS) - 1)]
    return np.asarray(np.hstack([letters @ _MULTIPLIERS, ~(kinds @ _MULTIPLIERS)]) >> 32 - BITS)


@cache
def _weights() -> np.ndarray:
    return np.asarray(np.load(WEIGHTS / "uprights.npy"))
