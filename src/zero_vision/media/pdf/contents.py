"""The entries of a table of contents or an index, whose dots may run right up to a page number."""

import math
import re

from .columns import is_monospace
from .glyphs import TAB
from .runs import Run, text_of

_PAGES = r"(\d{1,4}(?:[-–,]\d{1,4})*|[ivxl]{1,7})$"
_LED = re.compile(r"[^._·…](?:[._·]{4,}|…{2,})" + _PAGES)
_LEADER = frozenset("._·…")
_SECTION = re.compile(r"(?:\d+|[A-Z]|[IVX]+)(?:\.\d+)*\.?")
_SUBSECTION = re.compile(r"(?:\d+|[A-Z])\.\d")
_SLACK, _FURTHEST_ENTRY = 0.15, 12  # In ems.


def tab_entries(runs: list[Run], cuts: list[list[int]]) -> None:
    """Put a tab before each number. Dots lead to most, and those show where the others are.

    An entry stays one line, since cells under headings of several sizes could be taken for cards.
    """
    numbered = {n: run for n, run in enumerate(runs) if run[-1].text in "0123456789ivxl"}
    led = {n: at for n, run in numbered.items() if (at := _after_leader(run))}
    led = {n: at for n, at in led.items() if not is_monospace(runs[n])}
    has_levels = sum(bool(_SUBSECTION.match(text_of(runs[n][:8]))) for n in led) > len(led) / 2
    if len(led) < 2 or (not has_levels and all(at in cuts[n] for n, at in led.items())):
        return  # With room before every number and no indents, it is a table already.
    for number, run in numbered.items():
        reach = math.inf if number in led else _FURTHEST_ENTRY
        is_among = any(_end_together(run, runs[n], reach) for n in led if n != number)
        if is_among and (at := led.get(number) or _last_figure(run, cuts[number])):
            cuts[number] = [cut for cut in cuts[number] if cut < at and _parts_cells(run, cut)]
            run[at].space = TAB


def _after_leader(run: Run) -> int | None:
    match = _LED.search(text_of(run))
    return len(run) - len(match[1]) if match and len(match[1]) < len(run) else None


def _end_together(run: Run, other: Run, reach: float) -> bool:
    size = run[-1].style.size
    is_near = abs(run[-1].baseline - other[-1].baseline) < reach * size
    return is_near and abs(run[-1].right - other[-1].right) < _SLACK * size


def _last_figure(run: Run, cuts: list[int]) -> int | None:
    """Where it starts, if it is placed by itself or follows a few dots."""
    for at in range(len(run) - 1, max(len(run) - 5, 0), -1):
        before, glyph = run[at - 1], run[at]
        if not glyph.text.isdigit():
            break
        is_led = text_of(run[at - 2 : at]) == ".."
        is_own = before.owner != glyph.owner and (
            at == len(run) - 1 or glyph.owner == run[-1].owner
        )
        if at in cuts or is_led or (is_own and run[max(at - 2, 0)].owner == before.owner):
            return at
    return None


def _parts_cells(run: Run, cut: int) -> bool:
    """A title keeps its section's number and its dots."""
    return run[cut].text not in _LEADER and not _SECTION.fullmatch(text_of(run[:cut]))
