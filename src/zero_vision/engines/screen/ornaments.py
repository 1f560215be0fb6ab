"""Telling punctuation that is text from chevrons, carets, dividers and scraps of icons."""

import re
from bisect import bisect_left
from dataclasses import replace

from ...text.grid import fit_of
from ...text.lines import Line
from .alphabet import BOX_DRAWING, SHAPES

_WORDLIKE = re.compile(r"[^\W_]")
_STANDS_ALONE = re.compile(r"[-–—✓✗%$€£¥&=?…*#]|\.\.\.|--")
_DECORATION = SHAPES + BOX_DRAWING + " "
_ROUND_OR_STRAIGHT = frozenset("OoQCDIlixX0")


def without_ornaments(lines: list[Line]) -> list[Line]:
    worded = sorted(filter(_is_worded, lines), key=lambda line: line.middle)
    middles = [line.middle for line in worded]
    capitals = [line for line in lines if len(line.text) == 1 and line.text.isupper()][:200]
    kept = []
    for line in lines:
        if _is_a_capital_among(line, capitals):
            kept.append(replace(line, text=line.text.upper()))
            continue
        if _is_a_speck(line):
            continue
        text = line.text.strip(_DECORATION)
        if _is_worded(line) and text == line.text:
            kept.append(line)
            continue
        at = bisect_left(middles, line.middle)
        near = sorted(worded[max(0, at - 12) : at + 12], key=lambda other: _distance(line, other))
        if _is_on_a_grid(line, near[:5]):
            has_cursor = line.text.count("█") == 1
            kept += _trimmed(line, line.text.rstrip("█ ") if has_cursor else line.text)
        elif _is_text(line, text, near):
            kept += _trimmed(line, text)
    return kept


def _is_a_speck(line: Line) -> bool:
    """A lone mark that no code holds. Left of a terminal's text, it would shift every indent."""
    return len(line.text) == 1 and line.text in "²³°·‘’„‹›¡" and (line.confidence or 0) < 0.9


def _is_a_capital_among(line: Line, capitals: list[Line]) -> bool:
    """Alone, C and c look the same. In a row of column headings, its height tells."""
    if len(line.text) != 1 or line.text.upper() not in "COSUVWXZ":
        return False
    alike = (abs(c.top - line.top) + abs(c.bottom - line.bottom) <= 1 for c in capitals)
    return sum(alike) > 2


def _is_text(line: Line, text: str, near: list[Line]) -> bool:
    if _WORDLIKE.search(text):
        return _is_worded(line) or not _is_icon(line, near)
    return (line.confidence or 0) > 0.85 and bool(not near or _STANDS_ALONE.fullmatch(text))


def _is_worded(line: Line) -> bool:
    return len(_WORDLIKE.findall(line.text)) > 1


def _distance(line: Line, other: Line) -> float:
    aside = max(other.left - line.right, line.left - other.right, 0)
    return abs(line.middle - other.middle) + aside / 4


def _is_on_a_grid(line: Line, near: list[Line]) -> bool:
    for other in near:
        fit = fit_of([other]) if len(other.text) >= 7 else None
        is_near = fit and line.height < 3 * fit.pitch and _distance(line, other) < 14 * fit.pitch
        if fit and is_near and fit.holds(line):
            return True
    return False


def _is_icon(line: Line, near: list[Line]) -> bool:
    """A lone letter that is doubtful, or has an icon's shape and stands taller than its row."""
    sure = line.confidence or 0
    beside = [other for other in near[:2] if other.top < line.middle < other.bottom]
    is_tall = bool(beside) and all(line.height > 1.15 * other.height for other in beside)
    is_shape = line.text in _ROUND_OR_STRAIGHT
    return bool(near) and not line.text.isdigit() and (sure < 0.75 or (is_tall and is_shape))


def _trimmed(line: Line, text: str) -> list[Line]:
    if text == line.text or not text:
        return [line] if text else []
    start = line.text.index(text)
    centres = line.centres[start : start + len(text)]
    if not centres:
        return [replace(line, text=text)]
    left, right = centres[0] - 0.35 * line.height, centres[-1] + 0.35 * line.height
    return [
        replace(
            line,
            text=text,
            centres=centres,
            left=max(left, line.left),
            right=min(right, line.right),
        )
    ]
