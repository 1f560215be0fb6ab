"""From the scores of each class to characters, with each word in one script.

There is no dictionary: a character that is clear stays as it was read, however odd the word.
"""

import re
import string
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import pairwise, starmap

import numpy as np

from ..detection.box import BESIDE, LineBox
from ..networks import Floats
from .alphabet import (
    CLASSES,
    FOREIGN,
    HAN,
    HANGUL,
    INVERTED,
    KANA,
    LATIN,
    NOTHING,
    PLACEHOLDERS,
    SCRIPTS,
    TWINS,
)
from .context import are_doubtful, in_context
from .counting import Counted
from .reading import Glyph, Reading
from .uprights import weigh_uprights

_CHARACTERS = np.array(list(CLASSES), object)
_WORD = re.compile(f"[{''.join(SCRIPTS)}]+")
_NOT_LATIN = re.compile(f"[{''.join(SCRIPTS[1:])}]")
_IDEOGRAPHIC = re.compile(f"[{HAN}{KANA}{HANGUL}]")
_NARROW = str.maketrans("，：；？！（）～", ",:;?!()~")
_SCRIPTS = (LATIN + "μΩΔπ", *SCRIPTS[1:])  # As in μs, kΩ, Δt and 2πr.
_LETTERS = [np.array([CLASSES.index(letter) for letter in script]) for script in _SCRIPTS]
_TALL = np.array([CLASSES.index(c) for c in string.digits + string.ascii_uppercase + "l"])
_INVERTED = CLASSES.index(INVERTED)
_OTHER_SCRIPTS = [[CLASSES.index(c) for c in marks] for marks in (FOREIGN, HANGUL + HAN + KANA)]
_SHARED = frozenset("".join(TWINS))
_LEAST = 0.01  # A letter is not put into its word's script if it is less likely than this there.
_OUT_OF_PLACE = 0.7  # It is then no likelier than this, which brings a warning.


def _twin_table() -> np.ndarray:
    """For each class, itself and its twins, filled up with the class that means nothing."""
    table = np.zeros((len(CLASSES), 3), np.intp)
    table[:, 0] = np.arange(len(CLASSES))
    for twins in TWINS:
        for letter in twins:
            table[CLASSES.index(letter), : len(twins)] = [CLASSES.index(twin) for twin in twins]
    return table


_TWINS = _twin_table()
_as_glyph = partial(tuple.__new__, Glyph)  # Twice as fast as `Glyph._make`.


def spelled(
    boxes: Sequence[LineBox], counted: Counted, scores: Floats, traits: Floats
) -> Iterator[Reading]:
    """`scores` and `traits` have a row for each character that was `counted`."""
    lines, xs = counted.lines, counted.xs
    starts = lines.searchsorted(np.arange(len(boxes) + 1))
    spans = list(starmap(slice, pairwise(starts.tolist())))
    best = scores.argmax(axis=1)
    spaced, monospace, raised = traits.T
    are_monospace = (np.bincount(lines, monospace - 0.5, len(boxes)) > 0).tolist()
    gaps = np.maximum(spaced > 0.5, 2 * (np.diff(lines, prepend=-1) > 0))
    weigh_uprights(scores, best, gaps, ~np.array(are_monospace)[lines])
    is_open = are_doubtful(scores, best) | ((best > 0) & (best < len(PLACEHOLDERS)))
    for line in set(lines[is_open].tolist()):
        span = spans[line]
        _rule_out_lone_scripts(scores[span])
        best[span] = in_context(scores[span], spaced[span] > 0.5, are_monospace[line])
    twins = _TWINS[best]
    likeness = (scores[np.arange(len(best))[:, None], twins] * (twins > 0)).sum(axis=1)
    spaced[starts[starts < len(spaced)]] = 0
    sure = np.minimum(np.minimum(likeness, counted.sureness), np.maximum(spaced, 1 - spaced))
    characters, rivals = _CHARACTERS[best].tolist(), _rivals(scores, best, likeness)
    columns = (column.tolist() for column in (xs, sure, spaced > 0.5, raised > 0.5, rivals))
    glyphs = list(map(_as_glyph, zip(characters, *columns, strict=True)))
    for box, span, whole, is_monospace in zip(
        boxes, spans, counted.completeness.tolist(), are_monospace, strict=True
    ):
        own, letters = glyphs[span], "".join(characters[span])
        if not letters.isascii() and _NOT_LATIN.search(letters):
            own = _in_one_script(own, scores[span])
        if NOTHING in letters:
            reach = (box.right - box.left) / 2 - BESIDE * box.size
            is_within = np.abs(xs[span] - (box.left + box.right) / 2) < reach
            whole = float(scores[span, 0][is_within & (best[span] == 0)].min(initial=whole))
            own = [glyph for glyph in own if glyph.character != NOTHING]
        reading = Reading(box, own, is_monospace and bool(own), whole)
        yield narrowed(reading) if is_monospace and not _IDEOGRAPHIC.search(letters) else reading


def narrowed(reading: Reading) -> Reading:
    """With no full-width signs. Away from ideographs, they are widely spaced ordinary ones."""
    if reading.letters.isascii():
        return reading
    return reading.holding(
        [glyph._replace(character=glyph.character.translate(_NARROW)) for glyph in reading.glyphs]
    )


def _rivals(scores: Floats, best: np.ndarray, likeness: Floats) -> np.ndarray:
    rivals = np.full(len(best), "", object)
    (doubtful,) = (likeness < 0.98).nonzero()
    others = scores[doubtful[:, None], _TALL] * (best[doubtful, None] != _TALL)
    rivals[doubtful] = np.where(
        others.max(axis=1) > 0.01, _CHARACTERS[_TALL][others.argmax(axis=1)], ""
    )
    return rivals


def _rule_out_lone_scripts(scores: Floats) -> None:
    """A line is upside down as a whole, and a doubtful sign alone is seldom of another script."""
    is_ruled_out = np.zeros(len(CLASSES), bool)
    is_ruled_out[_INVERTED] = scores[:, _INVERTED].mean() < 0.35
    for script in _OTHER_SCRIPTS:
        shares = scores[:, script].sum(axis=1)
        is_ruled_out[script] = shares.max() < 0.9 and shares.sum() < 1.5
    scores[:, is_ruled_out] = 0
    scores /= np.maximum(scores.sum(axis=1, keepdims=True), 0.3)


def _words(glyphs: list[Glyph]) -> Iterator[range]:
    for match in _WORD.finditer("".join(glyph.character for glyph in glyphs)):
        starts = [
            at for at in range(*match.span()) if at == match.start() or glyphs[at].follows_space
        ]
        yield from map(range, starts, [*starts[1:], match.end()])


def _in_one_script(glyphs: list[Glyph], scores: Floats) -> list[Glyph]:
    shapes = (scores[:, _TWINS] * (_TWINS > 0)).sum(axis=2)
    fits = np.stack([shapes[:, letters].max(axis=1) for letters in _LETTERS], axis=1)
    leanings = np.stack([scores[:, letters].sum(axis=1) for letters in _LETTERS], axis=1)
    # A word of shared shapes alone follows the line's other letters, and the network's leaning.
    is_telling = [glyph.character not in _SHARED for glyph in glyphs]
    usual = leanings[is_telling].sum(axis=0) + np.array([0.5, 0.01, 0.01])
    settled = list(glyphs)
    for word in _words(glyphs):
        prior = (usual / usual.sum() + 0.01) * (leanings[word].mean(axis=0) + 0.05)
        script = int((np.log(fits[word] + 1e-4).sum(axis=0) + 0.5 * np.log(prior)).argmax())
        for at in word:
            glyph = glyphs[at]
            if fits[at, script] > _LEAST:
                index = _LETTERS[script][shapes[at, _LETTERS[script]].argmax()]
                is_same_shape = CLASSES.index(glyph.character) in _TWINS[index]
                probability = min(
                    glyph.probability, 1 if is_same_shape else float(fits[at, script])
                )
                letter = "µ" if (CLASSES[index], script) == ("μ", 0) else CLASSES[index]
                settled[at] = glyph._replace(character=letter, probability=probability)
            else:
                settled[at] = glyph._replace(probability=min(glyph.probability, _OUT_OF_PLACE))
    return settled
