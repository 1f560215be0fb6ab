"""Which lines of a page were added, removed or changed since an earlier read."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import groupby
from os.path import commonprefix

from ..text.safe import one_line
from .answers import LineChange
from .rendering import Rendering

UNCHANGED = "No changes: the page reads as it did."
_CONTEXT_CHARS = 60
_REMOVED_SHOWN = 10
_ALIKE = 0.5
# Comparing each line of one stretch with each of another is kept to stretches this small.
_MOST_PAIRS = 40_000
_LOOK_AHEAD = 8
_UID = re.compile(r" \[uid=e\d+\]")
_WORD = re.compile(r"\w+")

# The start and end of a stretch of the old lines, and of the new lines that took its place.
_Gap = tuple[int, int, int, int]


def changes_between(earlier: str, now: Rendering, *, is_start_only: bool) -> list[LineChange]:
    """`is_start_only` says that the earlier text was cut, so that what follows it is not news."""
    old, new = _lines(earlier)[0], _lines(now.text)
    lines, offsets = new
    if is_start_only and old and not earlier.endswith("\n") and old[-1] not in lines:
        old.pop()  # It may be half a line.
    heading_offsets = [heading.offset for heading in now.headings]

    def heading(line: int) -> str | None:
        index = bisect_right(heading_offsets, offsets[line]) if line >= 0 else 0
        return now.headings[index - 1].title if index else None

    changes = []
    for old_start, old_end, start, end in _gaps(old, lines):
        is_past_the_cut = is_start_only and old_end == len(old)
        if is_past_the_cut:
            end = min(end, start + old_end - old_start)
        last = start - 1
        for was, at in _paired(old[old_start:old_end], lines, start, end):
            last = last if at is None else at
            if at is None:
                change = LineChange(kind="removed", text=was or "", heading=heading(last))
            elif was is None:
                change = LineChange(kind="added", text=lines[at], heading=heading(at))
            else:
                change = LineChange(kind="changed", text=lines[at], before=was, heading=heading(at))
            if change.text != change.before:
                changes.append(change)
    return changes


def _lines(text: str) -> tuple[list[str], list[int]]:
    """The lines that are not blank, and their offsets. A uid counts nodes, so it is dropped."""
    found = [line for line in re.finditer(r".+", text) if not line[0].isspace()]
    return [_UID.sub("", line[0]).rstrip() for line in found], [line.start() for line in found]


def _gaps(old: Sequence[str], new: Sequence[str]) -> Iterator[_Gap]:
    """A patience diff: lines that occur once on each side hold the rest in place."""
    stack = [(0, len(old), 0, len(new))]
    while stack:
        a, a_end, b, b_end = stack.pop()
        while a < a_end and b < b_end and old[a] == new[b]:
            a, b = a + 1, b + 1
        while a < a_end and b < b_end and old[a_end - 1] == new[b_end - 1]:
            a_end, b_end = a_end - 1, b_end - 1
        if anchors := _anchors(old[a:a_end], new[b:b_end]):
            starts = [(a, b), *((a + i + 1, b + j + 1) for i, j in anchors)]
            ends = [*((a + i, b + j) for i, j in anchors), (a_end, b_end)]
            stack += [(i, k, j, m) for (i, j), (k, m) in zip(starts, ends, strict=True)][::-1]
        elif (a_end - a) * (b_end - b) <= _MOST_PAIRS:
            steps = SequenceMatcher(None, old[a:a_end], new[b:b_end], autojunk=False).get_opcodes()
            yield from ((a + i, a + k, b + j, b + m) for how, i, k, j, m in steps if how != "equal")
        else:
            yield a, a_end, b, b_end


def _anchors(old: Sequence[str], new: Sequence[str]) -> list[tuple[int, int]]:
    """The most pairs of unique lines that stand in the same order on both sides."""
    old_counts, new_counts = Counter(old), Counter(new)
    places = {line: j for j, line in enumerate(new) if old_counts[line] == new_counts[line] == 1}
    tails: list[int] = []
    links: dict[int, tuple[int, int | None]] = {}
    for i, line in enumerate(old):
        if (j := places.get(line)) is not None:
            length = bisect_left(tails, j)
            links[j] = (i, tails[length - 1] if length else None)
            tails[length : length + 1] = [j]
    anchors, j = [], tails[-1] if tails else None
    while j is not None:
        anchors.append((links[j][0], j))
        j = links[j][1]
    return anchors[::-1]


def _paired(
    old: Sequence[str], new: Sequence[str], start: int, end: int
) -> Iterator[tuple[str | None, int | None]]:
    """Each old line with the index of the new line that it became; None for either that lacks."""
    if len(old) == end - start == 1:
        yield old[0], start
        return
    for index, line in enumerate(old):
        ahead = range(start, min(start + _LOOK_AHEAD, end))
        best = max(ahead, key=lambda at: _likeness(line, new[at]), default=None)
        likeness = 0 if best is None else _likeness(line, new[best])
        rivals = old[index + 1 : index + _LOOK_AHEAD]
        if (
            best is None
            or likeness < _ALIKE
            or any(_likeness(rival, new[best]) > likeness for rival in rivals)
        ):
            yield line, None
        else:
            yield from ((None, at) for at in range(start, best))
            yield line, best
            start = best + 1
    yield from ((None, at) for at in range(start, end))


def _likeness(first: str, second: str) -> float:
    """The share of their words that two lines have in common. All numbers are half alike."""
    shares = []
    for pair in ((first, second), (re.sub(r"\d+", "0", first), re.sub(r"\d+", "0", second))):
        a, b = (set(_WORD.findall(line)) or {line} for line in pair)
        shares.append(2 * len(a & b) / (len(a) + len(b)))
    return sum(shares) / 2


def report(changes: Sequence[LineChange]) -> list[str]:
    blocks = []
    for heading, group in groupby(changes, lambda change: change.heading):
        lines = [] if heading is None else [f"[under {one_line(heading, 100)}]"]
        for kind, alike in groupby(group, lambda change: change.kind):
            run = [_line(change) for change in alike]
            # The reader has seen the removed lines before, and a crash removes them all.
            if kind == "removed" and len(run) > 2 * _REMOVED_SHOWN:
                run[_REMOVED_SHOWN:-1] = [f"[{len(run) - _REMOVED_SHOWN - 1} more removed lines]"]
            lines += run
        blocks.append("\n".join(lines))
    return blocks or [UNCHANGED]


def _line(change: LineChange) -> str:
    if change.before is None:
        return f"{'+' if change.kind == 'added' else '-'} {change.text}"
    old, new = change.before, change.text
    head = len(commonprefix([old, new]))  # noqa: RUF071
    tail = len(commonprefix([old[head:][::-1], new[head:][::-1]]))  # noqa: RUF071
    # Of a long line, only the part around the change.
    start, spare = (max(same - _CONTEXT_CHARS, 0) for same in (head, tail))
    old, new = (
        "…" * (start > 0) + t[start : len(t) - spare] + "…" * (spare > 0) for t in (old, new)
    )
    return f"~ {new}\n  was: {old}"
