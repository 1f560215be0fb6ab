"""Choosing between readings of large type, which a finer scale also finds, whole or as strokes."""

from ....text.lines import width_of
from ..detection.box import LARGE
from .reading import Glyph, Reading

_STOPS = ".,…"


def at_one_scale(readings: list[Reading]) -> list[Reading]:
    kept = dict(enumerate(readings))
    larges = [at for at, reading in kept.items() if reading.box.size > LARGE]
    for at in sorted(larges, key=lambda at: _worth(kept[at].glyphs), reverse=True):
        if at not in kept:
            continue
        large = kept.pop(at)
        shared = {n: glyphs for n, other in kept.items() if (glyphs := _under(large, other))}
        rivalry = sum(_worth(glyphs) * _trust(kept[n], large) for n, glyphs in shared.items())
        if _worth(large.glyphs) >= rivalry:
            for n, glyphs in shared.items():
                other = kept.pop(n)
                if _worth(rest := [glyph for glyph in other.glyphs if glyph not in glyphs]) > 0.5:
                    kept[n] = other.holding(rest)
            kept[at] = _without_specks(large, list(kept.values()))
    return [kept[at] for at in sorted(kept)]


def _trust(other: Reading, large: Reading) -> float:
    """Where both read the same, the finer scale knows the size better, as far as it reaches."""
    return 1.1 if large.box.size / 2 < other.box.size <= LARGE else 0.8


def _under(large: Reading, other: Reading) -> list[Glyph]:
    """The glyphs of the other that were read from the ink of the large one's letters."""
    size = large.box.size
    if abs(other.box.middle - large.box.middle) > 0.5 * size:
        return []
    letters = (glyph for glyph in large.glyphs if glyph.character not in _STOPS)
    cells = [(glyph.x, 0.45 * size * width_of(glyph.character)) for glyph in letters]
    return [glyph for glyph in other.glyphs if any(abs(glyph.x - x) < half for x, half in cells)]


def _without_specks(large: Reading, others: list[Reading]) -> Reading:
    """At a large size, a small word looks like a few full stops."""
    words = [
        other.extent.grown(0.2 * other.box.size)
        for other in others
        if other.alphanumerics and abs(other.box.baseline - large.box.baseline) < large.box.size / 4
    ]
    return large.holding(
        [
            glyph
            for glyph in large.glyphs
            if glyph.character not in _STOPS or not any(w.left < glyph.x < w.right for w in words)
        ]
    )


def _worth(glyphs: list[Glyph]) -> float:
    return sum(
        glyph.probability**2
        for glyph in glyphs
        if glyph.character.isalnum() or glyph.character > "\ue003"
    )
