"""Joining the lines that wrapping made, and mending the words that it broke."""

import re
from collections.abc import Iterable, Iterator

from ..text.cells import Row, Span, baseline_steps, size_of

LIST_MARKER = re.compile(
    r"(?:[-–*+]|\(?(?:\d{1,3}|[a-zA-Z]|[ivx]{1,4})[.)]|\[\w{1,3}\])\s|[•◦▪▫■●○‣▸►▶➢❖✓☐☑]"
)
_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_BROKEN = re.compile(r"(\S*[^\W_])[-‐]$")
_ENDS_SENTENCE = re.compile(r"[.!?:。！？][\"'’”)]?$")
_LEADER = re.compile(r"(?:\. ?){5}")
# These take a hyphen of their own far more often than a line breaks after them.
_HYPHENATED = frozenset("self well non cross half built".split())
_SHORTEST_WRAPPED = 9  # Ems. Narrower columns are menus and labels.
_MOST_WORDS = 200_000


class Unwrapper:
    """It learns a document's words, since they tell `re-sign` from `re-` + `sign`."""

    def __init__(self) -> None:
        self._words: set[str] = set()

    def learn(self, texts: Iterable[str]) -> None:
        if len(self._words) < _MOST_WORDS:
            self._words.update(_WORD.findall("\n".join(texts).lower()))

    def paragraphs(self, rows: list[Row], texts: list[str]) -> Iterator[str]:
        right = max(row[-1].right for row in rows)
        left = min(row[0].left for row in rows)
        steps = baseline_steps(rows)
        joined = texts[0]
        for at, step in enumerate(steps, 1):
            is_near = step < min(steps) + 0.25 * size_of(rows[at])
            if is_near and _is_wrapped(rows[at - 1], rows[at], joined, texts[at], (left, right)):
                joined = self._joined(joined, texts[at])
            else:
                yield joined
                joined = texts[at]
        yield joined

    def _joined(self, before: str, after: str) -> str:
        if broken := _BROKEN.search(before[-80:]):
            if re.match(r"(?:and|or|und|oder) ", after):  # As in "pre- and post-war".
                return f"{before} {after}"
            return before + after if self._keeps_hyphen(broken[1], after) else before[:-1] + after
        is_square = any("\u2e80" <= c < "\uac00" or c >= "\uff00" for c in (before[-1], after[0]))
        is_address = re.search(r"://\S*[/_=?&]$|\w—$", before[-200:])
        return before + ("" if is_square or is_address else " ") + after

    def _keeps_hyphen(self, start: str, after: str) -> bool:
        start, end = start.lstrip("(\"'“‘["), _WORD.match(after)
        if not end or not start.isalpha():
            return True
        if (start + end[0]).lower() in self._words:
            return False
        if f"{start}-{end[0]}".lower() in self._words or len(start) < 2 or "-" in end[0]:
            return True
        return start.lower() in _HYPHENATED or start[-1].isupper() != end[0][0].isupper()


def _is_wrapped(upper: Row, lower: Row, before: str, after: str, span: Span) -> bool:
    size, width = size_of(upper), span[1] - span[0]
    if "\t" in after or "\t" in before[12:] or LIST_MARKER.match(after) or _LEADER.search(before):
        return False
    if not 0.8 < size_of(lower) / size < 1.25 or width < _SHORTEST_WRAPPED * size:
        return False
    if upper[0].source.bold and not lower[0].source.bold and not after[0].islower():
        return False
    indent = (lower[0].left - upper[0].left) / size
    is_item = bool(LIST_MARKER.match(before))
    if (indent > 0.6 and not is_item and _ENDS_SENTENCE.search(before)) or abs(indent) > 6:
        return False
    # Had the next word fitted on the upper line, it would be there.
    is_square = after[0] >= "\u2e80"
    letters = 2 if is_square else len(after.split()[0]) + 1
    word = (lower[-1].right - lower[0].left) * letters / len(after)
    room = span[1] - upper[-1].right
    if after[0].islower() and not _ENDS_SENTENCE.search(before):
        return room < word + 0.25 * width and (" " in before or is_square)
    return room < word + 0.3 * size and (is_square or width > 1.6 * _SHORTEST_WRAPPED * size)
