"""Labelling a real screenshot where two readers agree: the shipped networks, and PP-OCR.

What they differ on is marked as cut, so nothing is learnt from it.
"""

import unicodedata
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import pairwise

import numpy as np

from zero_vision.config import Config
from zero_vision.engines.screen.detection.box import LineBox
from zero_vision.engines.screen.detection.detector import Detector
from zero_vision.engines.screen.detection.joining import lines_to_read
from zero_vision.engines.screen.ppocr import ppocr_for
from zero_vision.engines.screen.recognition.controls import controls_among
from zero_vision.engines.screen.recognition.reading import Glyph, Reading
from zero_vision.engines.screen.recognition.recogniser import VIEWS, Recogniser
from zero_vision.engines.screen.recognition.sifting import sifted
from zero_vision.engines.screen.recognition.strip import crop_of
from zero_vision.text.lines import width_of
from zero_vision.text.sheets import Rect

from ..truth import Truth, runs_of

_FEWEST_AGREED = 40
_SMALLEST = 8.5
# PP-OCR is no judge of these: it misreads them in screen fonts, and is sure of itself.
_LOOK_ALIKES = frozenset("Il1iO0o5SsCcVvWwXxZzPpKkUu")
_LIKE_ICONS = [ord(sign) for sign in "<>‹›«»❯•·.:|=_~^×✗▶▼▲→➜"]
_PLAIN = str.maketrans("‘’“”–—", "''\"\"--")

Verdict = tuple[Glyph, bool]  # And whether it can be trusted.


def agreed_truth(pixels: np.ndarray) -> Truth | None:
    """None for a picture with little text, or with any that is not level."""
    found = Detector().find(pixels)
    if found.turned or found.slanted or found.tiny or len(found.lines) < 5:
        return None
    readings = Recogniser(pixels).read(lines_to_read(found.lines), VIEWS)
    readings, _ = sifted(readings, controls_among(pixels, found))
    quads = ppocr_for(Config()).detect(pixels, min(1, 1400 / max(pixels.shape)), 1)
    theirs = [Rect(*quad.min(axis=0), *quad.max(axis=0)) for quad in quads]
    rows = []
    for reading in readings:
        is_seen = any(rect.holds(*reading.box.core.centre) for rect in theirs)
        if is_seen or not _is_like_an_icon(reading):
            rows += _rows(reading, list(verdicts(reading, second_opinion(pixels, reading.box))))
    for rect in theirs:
        _, y = rect.centre
        if not any(rect.left < r[1] < rect.right and abs(r[3] - y) < rect.height / 2 for r in rows):
            rows += [
                (63, rect.left, rect.right, y + rect.height / 4, 0.8 * rect.height, 1, 0, 0, 1)
            ]
    if sum(not row[-1] for row in rows) < max(_FEWEST_AGREED, 0.7 * len(rows)):
        return None
    height, width = pixels.shape[:2]
    no_controls = ["cut", 0, 0, width, height, width / 2, height / 2, 0, 0, 0]
    truth = Truth.measured({"characters": rows, "areas": [no_controls]}, 1)
    return Truth(without_icons(truth.characters), truth.areas)


def without_icons(characters: np.ndarray) -> np.ndarray:
    """Both readers take chevrons, grips and an editor's marks for spaces to be signs.

    Alone and outside code, those are icons. At the ends of a line they may be either.
    """
    kept = []
    for run in runs_of(characters.copy(), 1):
        words = np.split(run, np.flatnonzero(run["spaced"][1:]) + 1)
        are_signs = [np.isin(word["code"], _LIKE_ICONS).all() for word in words]
        if all(are_signs) and not run["mono"].any():
            continue
        for at, word in enumerate(words):
            if are_signs[at] and (all(are_signs[:at]) or all(are_signs[at:])):
                word["cut"] = 1
        kept.append(run)
    return np.concatenate([characters[:0], *kept])


def _is_like_an_icon(reading: Reading) -> bool:
    """Asked only of what PP-OCR did not find, which also misses the lone brackets of code."""
    letters = reading.letters
    if letters.isalnum() and letters.isascii():
        return len(letters) < 3 and reading.confidence < 0.8
    is_a_sign = len(letters) < 4 and not any(c.isalnum() and c.isascii() for c in letters)
    is_usual = not letters.strip("{}[]();,*/#$-+~")
    return is_a_sign and "✓" not in letters and (reading.confidence < 0.8 or not is_usual)


def second_opinion(pixels: np.ndarray, box: LineBox) -> list[Glyph]:
    box = box.spanning(box.left + 0.6 * box.size, box.right - 0.6 * box.size)
    crop, zoom = crop_of(pixels, box._replace(size=1.1 * box.size), 48)
    return [
        glyph._replace(x=box.left + glyph.x / zoom, follows_space=before.character == " ")
        for before, glyph in pairwise([Glyph("", 0, 0), *ppocr_for(Config()).recognise(crop)])
        if not glyph.character.isspace()
    ]


def verdicts(reading: Reading, theirs: list[Glyph]) -> Iterator[Verdict]:
    """Each character of the line. One of ours that is surely an icon is left out."""
    ours = reading.glyphs
    spellings = (
        [unicodedata.normalize("NFKC", glyph.character.translate(_PLAIN)) for glyph in glyphs]
        for glyphs in (ours, theirs)
    )
    matcher = SequenceMatcher(None, *spellings, autojunk=False)
    is_like = matcher.ratio() > 0.7 and reading.box.size >= _SMALLEST
    for kind, start, stop, first, last in matcher.get_opcodes():
        own, other = ours[start:stop], theirs[first:last]
        is_an_end = start == 0 or stop == len(ours)
        if is_like and len(own) == len(other) and (kind == "equal" or len(own) == 1):
            yield from map(_settled, own, other, [kind == "equal"] * len(own))
        elif is_like and is_an_end and not other and _stands_apart(reading, start, stop):
            continue
        elif own or not is_an_end or any(glyph.character.isalnum() for glyph in other):
            yield from ((glyph, False) for glyph in sorted(own + other, key=lambda g: g.x))


def _settled(own: Glyph, other: Glyph, are_equal: bool) -> Verdict:
    # PP-OCR drops spaces, so its lack of one counts only against a doubtful one of ours.
    is_spaced_alike = own.follows_space == other.follows_space or (
        own.follows_space and own.probability > 0.9
    )
    if are_equal:
        is_open = own.character in "Il'\"‘’“”" and own.probability < 0.7
        return own, is_spaced_alike and not is_open
    pair = own.character + other.character
    is_corrected = other.probability > 0.98 and own.probability < 0.85
    is_corrected &= pair.isalnum() and pair.isascii() and not set(pair) <= _LOOK_ALIKES
    return own._replace(character=other.character), is_corrected and is_spaced_alike


def _stands_apart(reading: Reading, start: int, stop: int) -> bool:
    glyphs = reading.glyphs
    is_parted = start < stop < len(glyphs) and glyphs[stop].follows_space
    is_parted |= 0 < start < stop and glyphs[start].follows_space
    is_doubtful = all(glyph.probability < 0.85 for glyph in glyphs[start:stop])
    return is_parted and is_doubtful and stop - start < 3 and not reading.is_monospace


def _rows(reading: Reading, line: list[Verdict]) -> Iterator[tuple[float, ...]]:
    """In the order of `truth.FIELDS`. Neighbours within a word share an edge."""
    box, glyphs = reading.box, [glyph for glyph, _ in line]
    halves = [box.size * width_of(glyph.character, reading.is_monospace) / 2 for glyph in glyphs]
    edges = [[glyph.x - half, glyph.x + half] for glyph, half in zip(glyphs, halves, strict=True)]
    for at, (before, glyph) in enumerate(pairwise(glyphs)):
        step = max(0.0, glyph.x - before.x - 0.15 * box.size * glyph.follows_space)
        share = min(1.0 if glyph.follows_space else 1.3, step / (halves[at] + halves[at + 1]))
        edges[at][1] = before.x + share * halves[at]
        edges[at + 1][0] = glyph.x - share * halves[at + 1]
    for (glyph, is_trusted), (left, right) in zip(line, edges, strict=True):
        half = (right - left) / 2
        baseline = box.baseline + box.middle_at(glyph.x) - box.middle
        traits = glyph.follows_space, reading.is_monospace, glyph.is_raised, not is_trusted
        yield ord(glyph.character[0]), glyph.x - half, glyph.x + half, baseline, box.size, *traits
