"""Characters that are drawn as several glyphs, as TeX's accents and many of its signs are."""

import re
import unicodedata

from .glyphs import UNKNOWN, Glyph

_ACCENTS = dict(
    zip(
        "`´ˆ^˜~¯ˉ˘˙¨˚˝ˇ¸˛",
        "\u0300\u0301\u0302\u0302\u0303\u0303\u0304\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328",
        strict=True,
    )
)
ACCENTS = frozenset(_ACCENTS)
_DOTTED = {"ı": "i", "ȷ": "j"}
_NEGATION = "\u0338"
_RINGS, _RINGED = UNKNOWN + "\u20dd◯○", {"c": "©", "R": "®"}
# Pairs of glyphs that are one sign where they overlap.
_SIGNS = {"/∈": "∉", "∈/": "∉", "↦→": "↦", "↪→": "↪", "←↩": "↩"}
_SIGNS |= {"=⇒": "⟹", "⇐=": "⟸", "⇐⇒": "⟺", "−→": "⟶", "←−": "⟵", "←→": "⟷"}
_HALF_A_CHARACTER = re.compile("[\ud800-\udfff]")
MAY_BE_COMPOSITE = re.compile(
    f"[{re.escape(''.join(_ACCENTS))}\u0300-\u036f\ud800-\udfff{_RINGS}◦]|"
    + "|".join(map(re.escape, _SIGNS))
)


def composed(run: list[Glyph]) -> list[Glyph]:
    kept: list[Glyph] = []
    for at, glyph in enumerate(run):
        if kept and (whole := _whole_of(kept[-1], glyph)):
            last = kept[-1]
            last.text, last.baseline = whole, max(last.baseline, glyph.baseline)
            last.left, last.right = min(last.left, glyph.left), max(last.right, glyph.right)
        elif kept and glyph.text == "◦" and _is_a_degree(kept[-1], glyph):
            glyph.text = "°"
            kept.append(glyph)
        elif not _put_on_its_base(glyph, kept[-1:], run[at + 1 : at + 2]):
            kept.append(glyph)
    for glyph in kept:
        glyph.text = _HALF_A_CHARACTER.sub(UNKNOWN, glyph.text)
    return kept


def _whole_of(first: Glyph, second: Glyph) -> str | None:
    if "\udc00" <= second.text <= "\udfff":
        pair = (first.text + second.text).encode("utf-16", "surrogatepass")
        return pair.decode("utf-16", "replace")
    overlaps = second.left != first.left and first.right - second.left > 0.08 * second.style.size
    if (overlaps or first.text == "↦") and (sign := _SIGNS.get(first.text + second.text)):
        return sign
    ring, letter = (first, second) if first.text in _RINGS else (second, first)
    is_ringed = ring.text in _RINGS and ring.left < (letter.left + letter.right) / 2 < ring.right
    return _RINGED.get(letter.text) if is_ringed else None


def _is_a_degree(figure: Glyph, ring: Glyph) -> bool:
    return figure.text.isdigit() and ring.baseline < figure.baseline - 0.2 * figure.style.size


def _put_on_its_base(glyph: Glyph, before: list[Glyph], after: list[Glyph]) -> bool:
    """Whether it is an accent, or the stroke of `≠`, and is now a part of a neighbour."""
    is_combining = "\u0300" <= glyph.text <= "\u036f"
    if not (mark := glyph.text if is_combining else _ACCENTS.get(glyph.text)):
        return False
    middle = (glyph.left + glyph.right) / 2
    bases = [
        base
        for base in after + before
        if (base.text[0].isalpha() or mark == _NEGATION)
        and base.text not in _ACCENTS
        and base.left <= middle < base.right
    ]
    for base in (bases or before * is_combining)[:1]:
        base.text = unicodedata.normalize("NFC", _DOTTED.get(base.text, base.text) + mark)
        if base in after:
            base.space = glyph.space
        return True
    return False
