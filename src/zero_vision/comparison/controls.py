"""Checkboxes, radio buttons and switches, whose state is in their label's text."""

import re
from collections.abc import Sequence

from .findings import Finding, gap_between

_MARK = re.compile(r"\[([x ])\] ")


def is_toggled(old: str | None, new: str | None) -> bool:
    was, now = (_MARK.match(text or "") for text in (old, new))
    return bool(was and now and was[1] != now[1])


def without_toggled_shapes(findings: Sequence[Finding], unit: float) -> list[Finding]:
    """That a control was turned on or off says all about its shape. `unit` is the text's height."""
    kept = list(findings)
    for label in [each.rect for each in findings if is_toggled(each.before, each.text)]:
        level = [
            each
            for each in kept
            if each.text is None
            and abs(each.rect.centre[1] - label.centre[1]) < unit
            and each.rect.height < 3 * unit
            and each.rect.width < 5 * unit
        ]
        if level:
            shape = min(level, key=lambda each: gap_between(each.rect, label)).rect.grown(unit / 2)
            kept = [each for each in kept if each not in level or not each.rect.meets(shape)]
    return kept
