"""Short level rules among text: underscores, the bars of fractions and roots, and strikes."""

from bisect import bisect_left, bisect_right
from itertools import pairwise
from operator import attrgetter

from ...text.sheets import Rect
from .glyphs import NO_SPACE, TYPED_SPACE, Glyph
from .runs import Run, style_of, text_of

_left, _bottom = attrgetter("left"), attrgetter("bottom")
_OPERATORS = frozenset("+−-±×·/=")


class Bars:
    def __init__(self, dashes: list[Rect], dividers: list[Rect]) -> None:
        """`dividers` are upright rules, in order. A dash that touches one is an axis's tick."""
        level = (dash for dash in dashes if dash.height < 0.4 * dash.width)
        self._bars, self._dividers = sorted(level, key=_bottom), dividers
        self._used: set[Rect] = set()

    def type_into(self, run: Run) -> None:
        """Give the run what each of its bars stands for."""
        style = style_of(run)
        like, size = next(glyph for glyph in run if glyph.style is style), style.size
        for bar in self._near(run, like, -1.3, -0.1):
            if not _mark_root(run, bar):
                _mark_fraction(run, bar, like)
        for bar in self._near(run, like, -0.5, -0.15):
            _mark_strike(run, bar, like)
        # Outwards from the text, so that each of a pair has something to stand beside.
        for bar in sorted(
            self._near(run, like, -0.08, 0.25), key=lambda b: abs(b.left - like.left)
        ):
            is_free = bar not in self._used and 0.2 < bar.width / size < 0.7
            if is_free and not self._is_a_tick(bar) and _add_underscore(run, bar, like):
                self._used.add(bar)

    def _near(self, run: Run, like: Glyph, highest: float, lowest: float) -> list[Rect]:
        """The heights are in ems, downwards from the baseline."""
        size = like.style.size
        start = bisect_left(self._bars, like.baseline + highest * size, key=_bottom)
        stop = bisect_right(self._bars, like.baseline + lowest * size, key=_bottom)
        left, right = run[0].left - 4 * size, run[-1].right + 4 * size
        return [bar for bar in self._bars[start:stop] if left < bar.left and bar.right < right]

    def _is_a_tick(self, bar: Rect) -> bool:
        start, stop = (bisect_left(self._dividers, (x,)) for x in (bar.left - 3, bar.right + 2))
        return any(rule.top <= bar.bottom <= rule.bottom + 2 for rule in self._dividers[start:stop])


def _along(bar: Rect, run: Run) -> Run:
    return [glyph for glyph in run if bar.left < (glyph.left + glyph.right) / 2 < bar.right]


def _bracket(part: Run) -> None:
    part[0].text = "(" + part[0].text
    part[-1].text += ")"


def _is_one_term(part: Run) -> bool:
    return len(part) == 1 or text_of(part).replace(".", "").isdigit()


def _mark_root(run: Run, bar: Rect) -> bool:
    under = _along(bar, run)
    at = run.index(under[0]) if under else 0
    if not at or not run[at - 1].text.endswith("√"):
        return False
    if not _is_one_term(under):
        _bracket(under)
    return True


def _mark_fraction(run: Run, bar: Rect, like: Glyph) -> None:
    """Set it on the line, as `3/4`."""
    parts = _along(bar, run)
    above = [glyph for glyph in parts if glyph.baseline < bar.top]
    below = [glyph for glyph in parts if glyph.baseline > like.baseline + 0.1 * like.style.size]
    at = run.index(parts[0]) if parts else 0
    if not above or not below or set(run[at : at + len(parts)]) != {*above, *below}:
        return
    if _OPERATORS.intersection(text_of(above[1:])):
        _bracket(above)
    if not _is_one_term(below):
        _bracket(below)
    above[-1].text += "/"
    run[at : at + len(parts)] = above + below
    half = bar.width / 2
    for part, start in ((above, bar.left), (below, bar.left + half)):
        drop, step = like.baseline - part[0].baseline, half / len(part)
        for place, glyph in enumerate(part):
            glyph.left, glyph.right = start + place * step, start + (place + 1) * step
            glyph.baseline += drop
    for first, second in pairwise(run):
        if (first in below) != (second in above) and (first.text[-1] + second.text[0]).isalnum():
            second.space = TYPED_SPACE


def _mark_strike(run: Run, bar: Rect, like: Glyph) -> None:
    """A longer bar is a rule that the text lies on, such as a chart's."""
    under = [glyph for glyph in _along(bar, run) if glyph.style.size > 0.9 * like.style.size]
    if len(under) > 1 and bar.width < under[-1].right - under[0].left + like.style.size:
        for glyph in under:
            glyph.is_struck = glyph.baseline == like.baseline


def _add_underscore(run: Run, bar: Rect, like: Glyph) -> bool:
    """TeX draws `_` as a bar, in a gap of the text."""
    size, at = like.style.size, bisect_left(run, bar.centre[0], key=_left)
    gaps = [bar.left - glyph.right for glyph in run[max(at - 1, 0) : at]]
    gaps += [glyph.left - bar.right for glyph in run[at : at + 1]]
    if not -0.15 * size < min(gaps) < 0.7 * size:
        return False
    margin = 0.07 * size
    run.insert(at, Glyph("_", bar.left - margin, bar.right + margin, like.baseline, like.style))
    for glyph in run[at + 1 : at + 2]:
        glyph.space = glyph.space if glyph.space == TYPED_SPACE else NO_SPACE
    return True
