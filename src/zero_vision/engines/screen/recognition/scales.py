"""Choosing between readings of large type, which a finer scale also finds, whole or as strokes."""

from ....text.lines import width_of
from ....text.sheets import Rect
from ..detection.box import LARGE
from ..detection.sizes import UNLIKE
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
        if _is_better(large, [kept[n].holding(glyphs) for n, glyphs in shared.items()]):
            sure = large.holding([glyph for glyph in large.glyphs if glyph.probability > 0.6])
            for n in shared:
                glyphs = _under(sure, other := kept.pop(n))
                if _worth(rest := [glyph for glyph in other.glyphs if glyph not in glyphs]) > 0.5:
                    kept[n] = other.holding(rest)
            kept[at] = _without_specks(large, list(kept.values()))
        elif large.box.score > 0.9 and (own := _beyond(large, [kept[n].box.core for n in shared])):
            kept[at] = large.holding(own)
    return [kept[at] for at in sorted(kept)]


def _is_better(large: Reading, rivals: list[Reading]) -> bool:
    """Where both read the same, the finer scale knows the size better, as far as it reaches."""
    half, worth = large.box.size / 2, _worth(large.glyphs)
    return worth >= 0.8 * sum(_worth(r.glyphs) for r in rivals if r.box.size <= half) and not any(
        half < r.box.size <= LARGE and r.box.score > 0.9 and 1.1 * _worth(r.glyphs) > worth
        for r in rivals
    )


def _beyond(large: Reading, cores: list[Rect]) -> list[Glyph]:
    """Its sure digits that no rival covers, as when the rival is only its unit."""
    sure = (g for g in large.glyphs if g.probability > 0.6 and g.character.isdigit())
    return [glyph for glyph in sure if not any(c.left < glyph.x < c.right for c in cores)]


def _under(large: Reading, other: Reading) -> list[Glyph]:
    """The glyphs of the other that were read from the ink of the large one's letters."""
    if not other.box.crosses(large.box):
        return []
    size = large.box.size
    core = large.box.core.grown(0.1 * size)
    letters = (
        g for g in large.glyphs if g.character not in _STOPS and core.left < g.x < core.right
    )
    cells = [(glyph.x, 0.4 * size * width_of(glyph.character)) for glyph in letters]
    return [glyph for glyph in other.glyphs if any(abs(glyph.x - x) < half for x, half in cells)]


def _without_specks(large: Reading, others: list[Reading]) -> Reading:
    """At a large size, a small word looks like a few full stops."""
    size = large.box.size
    small = (other for other in others if other.alphanumerics and UNLIKE * other.box.size < size)
    beside = (r for r in small if abs(r.box.baseline - large.box.baseline) < size / 4)
    cells = [(glyph.x, 0.4 * r.box.size) for r in beside for glyph in r.glyphs]
    return large.holding(
        [
            glyph
            for glyph in large.glyphs
            if glyph.character not in _STOPS or all(abs(glyph.x - x) > half for x, half in cells)
        ]
    )


def _worth(glyphs: list[Glyph]) -> float:
    return sum(
        glyph.probability**2
        for glyph in glyphs
        if glyph.character.isalnum() or glyph.character > "\ue003"
    )
