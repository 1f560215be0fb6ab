"""Which class each character belongs to, and what the recogniser should give for a crop."""

import unicodedata
from functools import cache
from typing import NamedTuple

import numpy as np

from zero_vision.engines.screen.detection.box import LineBox
from zero_vision.engines.screen.recognition import alphabet
from zero_vision.engines.screen.recognition.alphabet import CLASSES

_DRAWN_ALIKE = dict(zip("−‐‑―µ²³¹∙⋅‧′″ʼÐ►✔✘✕〜･", "----μ231···'\"’Đ▶✓✗×～・", strict=True))
_FOREIGN = ("ARABIC", "HEBREW", "THAI", "DEVANAGARI", "BENGALI", "TAMIL", "GEORGIAN")
_SCRIPTS = {
    "HANGUL SYLLABLE": alphabet.HANGUL,
    "CJK": alphabet.HAN,
    "IDEOGRAPHIC ITER": alphabet.HAN,
}
_SCRIPTS |= dict.fromkeys(("HIRAGANA", "KATAKANA", "HALFWIDTH KATAKANA"), alphabet.KANA)
_SCRIPTS |= dict.fromkeys(_FOREIGN, alphabet.FOREIGN)
_IS_UNORDERED = np.array([c in alphabet.FOREIGN + alphabet.INVERTED for c in CLASSES])


class Labels(NamedTuple):
    """Places are in the strip's columns."""

    middles: np.ndarray
    widths: np.ndarray
    classes: np.ndarray
    traits: np.ndarray  # -1 where one cannot be known.
    is_known: np.ndarray  # For each column: nothing in it is cut off, or of another line.
    codes: np.ndarray


@cache
def class_of(code: int) -> int:
    character = _DRAWN_ALIKE.get(chr(code), chr(code))
    if character not in CLASSES:
        name = unicodedata.name(character, "")
        script = next((mark for start, mark in _SCRIPTS.items() if name.startswith(start)), None)
        plain = unicodedata.normalize("NFKC", character)
        character = script or (
            plain if len(plain) == 1 and "FULLWIDTH" in name else alphabet.UNKNOWN
        )
    return CLASSES.index(character) if character in CLASSES else CLASSES.index(alphabet.UNKNOWN)


def with_plain_dots(characters: np.ndarray) -> np.ndarray:
    """Outside monospace, an ellipsis cannot be told from three dots, so it is labelled as them."""
    is_ellipsis = (characters["code"] == ord("…")) & (characters["mono"] == 0)
    plain = np.repeat(characters, 1 + 2 * is_ellipsis)
    dots = np.flatnonzero(np.repeat(is_ellipsis, 1 + 2 * is_ellipsis))
    place, width = np.arange(len(dots)) % 3, (plain["right"] - plain["left"])[dots] / 3
    plain["left"][dots] += place * width
    plain["right"][dots] = plain["left"][dots] + width
    plain["spaced"][dots] *= place == 0
    plain["code"][dots] = ord(".")
    return plain


def labels_of(characters: np.ndarray, box: LineBox, zoom: float, columns: int) -> Labels:
    near = characters[
        np.abs(characters["baseline"] - box.baseline) < 0.45 * (box.size + characters["size"])
    ]
    near = near[(near["right"] > box.left) & (near["left"] < box.left + columns / zoom)]
    near = near[np.argsort(near["left"] + near["right"], kind="stable")]
    lefts, rights = (near["left"] - box.left) * zoom, (near["right"] - box.left) * zoom
    middles, widths = (lefts + rights) / 2, rights - lefts
    offsets, ratios = np.abs(near["baseline"] - box.baseline) / box.size, near["size"] / box.size
    is_own = (offsets < 0.27) & (ratios > 0.55) & (ratios < 1.5) & (near["cut"] == 0)
    is_own &= (lefts > -0.15 * widths) & (rights < columns + 0.15 * widths)
    is_known = np.ones(columns, bool)
    # Far smaller type is taught as nothing, since it gets a crop of its own.
    is_in_the_way = ~is_own & ((offsets < 0.7) | (ratios > 1.5)) & (ratios > 0.5)
    for left, right in zip(lefts[is_in_the_way], rights[is_in_the_way], strict=True):
        is_known[max(0, int(left) - 1) : int(right) + 2] = False
    is_own[1:] &= middles[1:] > middles[:-1] + 0.5  # The letters of a cluster share one box.
    follows_unknown = _previous(is_in_the_way & (offsets < 0.27))[is_own]
    own, middles, widths = near[is_own], middles[is_own], widths[is_own]
    codes = own["code"].astype(np.int64)
    classes = np.array(list(map(class_of, codes.tolist())), np.int64)
    gaps = (own["left"] - _previous(own["right"])) / box.size
    is_raised = (
        (own["raised"] > 0) | (codes == ord("¹")) | (codes == ord("²")) | (codes == ord("³"))
    )
    spaced = ((own["spaced"] > 0) & (gaps > 0.08)) | (gaps > 0.5)
    traits = np.stack([spaced, own["mono"], is_raised], 1).astype(np.float32)
    traits[:1, 0] = -1
    is_unordered = _IS_UNORDERED[classes]
    traits[is_unordered | _previous(is_unordered) | follows_unknown, 0] = -1
    return Labels(middles, widths, classes, traits, is_known, codes)


def _previous(values: np.ndarray) -> np.ndarray:
    return np.concatenate([values[:1], values[:-1]])
