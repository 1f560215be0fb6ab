"""The steps of a comparison, in order."""

from collections.abc import Sequence

from ..scene import scene_of
from ..scene.pixels import Pixels, bounds_of
from ..text.lines import Line
from .boxes import compare_boxes, compare_figures
from .codes import with_codes_named
from .controls import without_toggled_shapes
from .findings import Finding, Ledger, grouped
from .leftovers import compare_leftovers
from .likeness import Likeness
from .moves import moves_of
from .texts import compare_texts
from .window import scroll_bar_of, veil_between


def compare(
    before: Pixels,
    after: Pixels,
    lines: tuple[Sequence[Line], Sequence[Line]],
    *,
    scale: float,
) -> list[Finding]:
    """`scale` is how many times larger the later picture was, before both were made one size."""
    # The earlier picture is dimmed or cleared to match, so that the later keeps its colours.
    veil, unveil = veil_between(before, after), veil_between(after, before)
    before = veil.over(before) if veil else unveil.lifted_from(before) if unveil else before
    old_texts, new_texts = ([line for line in side if not line.kind] for side in lines)
    old_codes, new_codes = ([line for line in side if line.kind] for side in lines)
    old, new = scene_of(before, old_texts), scene_of(after, new_texts)
    is_noisy = old.is_noisy or new.is_noisy
    likeness = Likeness(before, after, is_noisy or bool(veil or unveil), scale != 1)
    ledger = Ledger(old, new, likeness, max(scale, 1))
    if veil or unveil:
        detail = f"all is {'now' if veil else 'no longer'} dimmed, as behind a dialog"
        ledger.findings.append(Finding("restyled", bounds_of(after), detail=detail))
    _compare_widths(ledger)
    compare_texts(ledger)
    compare_boxes(ledger)
    compare_figures(ledger)
    moves = moves_of(ledger)
    compare_leftovers(ledger)
    findings = without_toggled_shapes([*ledger.findings, *moves], new.text_height)
    return grouped(with_codes_named(findings, old_codes, new_codes, ledger.zoom))


def _compare_widths(ledger: Ledger) -> None:
    """A page has less room beside a scroll bar."""
    before, after = ledger.likeness.before, ledger.likeness.after
    old, new = scroll_bar_of(before), scroll_bar_of(after)
    ledger.widening = after.shape[1] - before.shape[1]
    ledger.explain(old, new)
    if (bar := old or new) and not (old and new):
        ledger.findings.append(Finding("removed" if old else "added", bar, detail="a scroll bar"))
        ledger.widening += round(bar.width) * (1 if old else -1)
        ledger.explain(bar, bar)
