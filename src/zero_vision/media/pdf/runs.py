"""Glyphs that follow one another along a baseline."""

import re
import unicodedata
from collections import Counter
from dataclasses import replace
from itertools import groupby, pairwise
from operator import attrgetter

from .composites import ACCENTS, MAY_BE_COMPOSITE, composed
from .glyphs import NO_SPACE, UNKNOWN, Glyph, Style
from .tex import hangs

Run = list[Glyph]

RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")
_MAY_HANG = frozenset("√∑∏∫∮⋃⋂()[]{}" + UNKNOWN)
_LONGEST_LINE = 1000  # Glyphs.
_left = attrgetter("left")


def runs_of(glyphs: list[Glyph]) -> list[Run]:
    _lower_hanging(glyphs)
    runs: list[Run] = []
    run: Run = []
    last, baseline, largest = None, 0.0, 0.0
    for glyph in glyphs:
        style = glyph.style
        if last and style is last.style and glyph.baseline == last.baseline:
            carries_on = glyph.left > last.left - 1.2 * style.size or _goes_leftwards(glyph, run)
        elif last and style.angle == last.style.angle:
            size = max(largest, style.size)
            carries_on = (
                abs(glyph.baseline - baseline) < 0.55 * size
                and (glyph.left > last.left - 1.2 * size or _goes_leftwards(glyph, run))
                and size < 2.2 * min(largest, style.size)
            )
            if carries_on and style.size >= 0.95 * largest and glyph.text not in ACCENTS:
                baseline, largest = glyph.baseline, style.size
        else:
            carries_on = False
        if not carries_on:
            runs.append(run := [])
            baseline, largest = glyph.baseline, style.size
        run.append(glyph)
        last = glyph
    return _in_place([_tidied(run) for run in _with_columns(runs)])


def _lower_hanging(glyphs: list[Glyph]) -> None:
    """Give a root, a sum or a tall bracket the baseline of what it stands beside."""
    for at in [at for at, glyph in enumerate(glyphs) if glyph.text in _MAY_HANG]:
        glyph, size = glyphs[at], glyphs[at].style.size
        for other in glyphs[max(at - 1, 0) : at + 2] if hangs(glyph.text, glyph.style.name) else ():
            gap = max(other.left - glyph.right, glyph.left - other.right)
            drop = other.baseline - glyph.baseline
            if -0.1 * size < gap < 0.6 * size and 0.3 * size < drop < 1.5 * size:
                glyph.baseline = other.baseline
                break


def _in_place(runs: list[Run]) -> list[Run]:
    """LibreOffice leaves a gap for a letter that its font lacks, and fills it in afterwards."""
    placed: list[Run] = []
    for run in runs:
        if placed and _is_drawn_back(placed[-1], run) and (both := _fitted(placed[-1] + run)):
            placed[-1] = both
        else:
            lefts = list(map(_left, run))
            placed.append(run if lefts == sorted(lefts) else _fitted(run) or run)
    return placed


def _is_drawn_back(before: Run, run: Run) -> bool:
    """Whether the run touches a glyph of the one before, on the same baseline."""
    first, last = run[0], before[-1]
    reach = 0.1 * first.style.size
    is_level = (
        abs(first.baseline - last.baseline) <= reach and first.style.angle == last.style.angle
    )
    if not is_level or len(before) > _LONGEST_LINE:
        return False
    return (
        any(
            abs(first.left - glyph.right) < reach or abs(first.right - glyph.left) < reach
            for glyph in before
        )
        or abs(run[-1].right - before[0].left) < reach
    )


def _fitted(glyphs: Run) -> Run | None:
    """From left to right, if each has a place of its own."""
    run = sorted(glyphs, key=_left)
    is_clash = any(
        a.right - b.left > 0.3 * min(a.right - a.left, b.right - b.left)
        for a, b in pairwise(run)
        if a.left != b.left or a.owner != b.owner  # The letters of a ligature share one place.
    )
    return None if is_clash or RIGHT_TO_LEFT.search(text_of(run)) else run


def _goes_leftwards(glyph: Glyph, run: Run) -> bool:
    return any(RIGHT_TO_LEFT.match(other.text) for other in (glyph, *run[-40:]))


def text_of(run: Run) -> str:
    return "".join([glyph.text for glyph in run])


def style_of(run: Run) -> Style:
    """That of most of it."""
    return Counter([glyph.style for glyph in run[:: len(run) // 12 + 1]]).most_common(1)[0][0]


def _with_columns(runs: list[Run]) -> list[Run]:
    """Chinese and Japanese may be written downwards, with upright glyphs."""
    stacks: list[list[Run]] = []
    for run in runs:
        if stacks and len(run) == len(stacks[-1][-1]) == 1 and _is_under(run[0], stacks[-1][-1][0]):
            stacks[-1].append(run)
        else:
            stacks.append([run])
    joined = []
    for stack in stacks:
        if len(stack) < 3 or sum(run[0].text >= "\u2e80" for run in stack) < 0.6 * len(stack):
            joined += stack
            continue
        first = stack[0][0]
        style = replace(first.style, angle=(first.style.angle + 90) % 360)
        baseline = 0.35 * style.size - (first.left + first.right) / 2
        tops = [glyph.baseline - 0.88 * style.size for (glyph,) in stack]
        joined.append(
            [
                replace(g, left=y, right=y + style.size, baseline=baseline, style=style, space=0)
                for (g,), y in zip(stack, tops, strict=True)
            ]
        )
    return joined


def _is_under(glyph: Glyph, above: Glyph) -> bool:
    size = above.style.size
    return (
        abs(glyph.left - above.left) < 0.5 * size
        and 0 < glyph.baseline - above.baseline < 1.12 * size
    )


def _tidied(run: Run) -> Run:
    text = text_of(run)
    if MAY_BE_COMPOSITE.search(text):
        run = composed(run)
    return _left_to_right(run) if RIGHT_TO_LEFT.search(text) else run


def _left_to_right(run: Run) -> Run:
    """As the glyphs stand. PDFium's own order is partly that, and partly the order of reading."""
    clusters = []
    for _, same in groupby(run, lambda glyph: (glyph.left, glyph.right)):
        first, *rest = same
        # PDFium turns the letters of a ligature around, and lam comes before alef.
        first.text = re.sub("^([اآأإ])ل$", r"ل\1", first.text + text_of(rest))
        clusters.append(first)
    letters = [glyph for glyph in clusters if not unicodedata.combining(glyph.text[0])]
    # A mirrored bracket may be given the place of the glyph on its left.
    letters.sort(key=lambda glyph: glyph.left + 0.5 * (not glyph.text[0].isalpha()))
    for mark in clusters:
        if letters and unicodedata.combining(mark.text[0]):
            x = mark.left + mark.right
            min(letters, key=lambda g: abs(g.left + g.right - x)).text += mark.text
    for glyph in letters:
        glyph.space = NO_SPACE
    return letters or clusters


def gaps_in(run: Run) -> list[float]:
    return [after.left - before.right for before, after in pairwise(run)]
