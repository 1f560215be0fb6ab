"""Giving a QR code's or barcode's change as that of its content, and not of its pattern."""

from collections.abc import Iterator, Sequence
from itertools import product

from ..scene.pixels import share_within
from ..text.lines import CODE_NAMES, Line
from ..text.sheets import rect_of
from .findings import Finding, gap_between, resizing

_Pair = tuple[Line | None, Line | None]


def with_codes_named(
    findings: list[Finding], olds: Sequence[Line], news: Sequence[Line], zoom: float
) -> list[Finding]:
    for old, new in _pairs(olds, news):
        others = [finding for finding in findings if not _is_about(finding, old, new)]
        # A code that looks as it did may have been too blurred to decode in one of the pictures.
        if (len(others) < len(findings) or (old and new)) and (named := _change(old, new, zoom)):
            findings = [*others, named]
    return findings


def _pairs(olds: Sequence[Line], news: Sequence[Line]) -> Iterator[_Pair]:
    """Codes with one content, then those that are near each other, and then the rest alone."""
    lone_olds, lone_news = dict.fromkeys(olds), dict.fromkeys(news)
    for old, new in sorted(product(olds, news), key=_unlikeness):
        is_near = gap_between(rect_of(old), rect_of(new)) < max(new.width, new.height)
        if (old.text == new.text or is_near) and old in lone_olds and new in lone_news:
            del lone_olds[old], lone_news[new]
            yield old, new
    yield from ((old, None) for old in lone_olds)
    yield from ((None, new) for new in lone_news)


def _unlikeness(pair: tuple[Line, Line]) -> tuple[bool, float]:
    old, new = pair
    return old.text != new.text, abs(old.left - new.left) + abs(old.top - new.top)


def _is_about(finding: Finding, old: Line | None, new: Line | None) -> bool:
    codes = [old] if finding.kind == "removed" else [old, new]
    return finding.text is None and any(
        share_within(finding.rect, rect_of(code).grown(4)) > 0.7 for code in codes if code
    )


def _change(old: Line | None, new: Line | None, zoom: float) -> Finding | None:
    code = new or old
    assert code and code.kind
    rect, name = rect_of(code), f"a {CODE_NAMES[code.kind]}"
    if not (old and new):
        return Finding("added" if new else "removed", rect, code.text, detail=name)
    if old.text != new.text:
        return Finding("changed", rect, new.text, old.text, name)
    if abs(new.width - old.width) > 4 + 0.03 * old.width:
        detail = f"{name}; {resizing(rect_of(old), rect, zoom)}"
        return Finding("restyled", rect, new.text, detail=detail)
    return None
