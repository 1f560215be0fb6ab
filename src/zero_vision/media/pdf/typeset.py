"""Making lines of glyphs: where the spaces are, where a line ends, and what is raised."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from statistics import median

from ...text.lines import Line
from ...text.sheets import Rect
from .bars import Bars
from .bidi import logical_order
from .columns import cut_at_columns
from .contents import tab_entries
from .glyphs import GUESSED_SPACE, TAB, TYPED_SPACE, Glyph
from .listings import respace_listings
from .overflows import GUTTER, cell_ends, cut_overflows
from .runs import RIGHT_TO_LEFT, Run, gaps_in, runs_of, style_of, text_of

# In ems.
_SPACE, _GUESSED_SPACE, _WIDE_GAP = 0.15, 0.09, 0.95
_NARROWEST_GUTTER, _WIDEST_INDENT = 0.42, 3.5
_MARKER = re.compile(r"[•◦▪■●○‣⁃➢❖✓o]|\(?(?:\d{1,3}|[a-z]|[ivx]{1,4})[.)]")
_EXPONENT = re.compile(r"[-+−–]?\d")
_ORDINAL = re.compile(r"[^\W\d]{2,4}$|[aeoºª]$")


def typeset(
    glyphs: list[Glyph], rules: list[Rect], dashes: list[Rect]
) -> Iterator[tuple[Line, Run]]:
    """Glyphs that all run one way, and the rules among them. Each line comes with its glyphs."""
    runs = runs_of(glyphs)
    dividers = sorted(rule for rule in rules if rule.height > 2 * rule.width)
    bars = Bars(dashes, dividers)
    for run in runs if dashes else ():
        bars.type_into(run)
    respace_listings(runs)
    types_spaces = _types_spaces(glyphs, runs)
    gaps = [gaps_in(run) for run in runs]
    sizes = [style_of(run).size for run in runs]
    is_whole = [
        max(own, default=0) <= _WIDE_GAP * size for own, size in zip(gaps, sizes, strict=True)
    ]
    all_cuts = []
    for at, (run, own, size) in enumerate(zip(runs, gaps, sizes, strict=True)):
        cuts = []
        if not is_whole[at]:
            near = range(max(at - 3, 0), min(at + 4, len(runs)))
            if not _is_justified(
                run, own, size, [runs[other] for other in near if is_whole[other]]
            ):
                cuts = [place + 1 for place, gap in enumerate(own) if gap > _WIDE_GAP * size]
        if types_spaces[at] and max(own, default=0) > _NARROWEST_GUTTER * size:
            cuts += _gutters_in(run, own, size)
        cuts = [] if cuts and _is_an_item(run, sorted(set(cuts)), size) else cuts
        all_cuts.append(sorted({*cuts, *_dividers_in(run, own, size, dividers)}))
    cut_at_columns(runs, gaps, all_cuts, types_spaces)
    cut_overflows(runs, all_cuts)
    tab_entries(runs, all_cuts)
    ends = cell_ends(runs, all_cuts, types_spaces)
    for run, own, size, cuts in zip(runs, gaps, sizes, all_cuts, strict=True):
        for start, stop in pairwise([0, *cuts, len(run)]):
            line = _line(run[start:stop], own[start : stop - 1])
            is_close = stop < len(run) and own[stop - 1] < GUTTER * size
            if (end := ends.get(run[start], run[stop].left if is_close else None)) is not None:
                # It is arranged as if it left room for a gutter.
                right = max(line.left + 1, end - GUTTER * size)
                line = replace(line, level=replace(line, right=right))
            yield line, run[start:stop]


def _types_spaces(glyphs: list[Glyph], runs: list[Run]) -> list[bool]:
    """For each run. TeX does not: it leaves gaps between the words of one text object.

    PDFKit does that only in the lines that it justifies.
    """
    spaced = [(glyphs[at - 1], glyph) for at, glyph in enumerate(glyphs) if glyph.space]
    untyped = {b for a, b in spaced if b.space == GUESSED_SPACE and a.owner == b.owner}
    if len(untyped) <= 0.1 * len(spaced):
        return [True] * len(runs)
    is_mixed = sum(glyph.space == TYPED_SPACE for _, glyph in spaced) > 0.1 * len(spaced)
    return [
        is_mixed and untyped.isdisjoint(run) and not RIGHT_TO_LEFT.search(text_of(run))
        for run in runs
    ]


def _gutters_in(run: Run, gaps: list[float], size: float) -> Iterator[int]:
    """Where spaces are typed, two figures with room between them and no space are two cells."""
    for at, gap in enumerate(gaps, 1):
        is_a_figure = gap > _NARROWEST_GUTTER * size and run[at].text in "0123456789-−$€£"
        if is_a_figure and run[at - 1].text.isdigit() and _is_set_apart(run[at - 1], run[at]):
            yield at


def _is_set_apart(before: Glyph, glyph: Glyph) -> bool:
    is_untyped = glyph.space != TYPED_SPACE and glyph.owner != before.owner
    return is_untyped and glyph.baseline == before.baseline


def _is_an_item(run: Run, cuts: list[int], size: float) -> bool:
    """Of a list: its only wide gap is after its bullet or its number."""
    at = cuts[0]
    is_near = run[at].left - run[at - 1].right < _WIDEST_INDENT * size
    return len(cuts) == 1 and is_near and bool(_MARKER.fullmatch(text_of(run[:at])))


def _is_justified(run: Run, gaps: list[float], size: float, others: list[Run]) -> bool:
    """Its spaces are all stretched, to bring it level with both ends of an ordinary line."""
    spaces = [gap for gap in gaps if gap > _SPACE * size]
    widest = gaps.index(max(gaps))
    is_even = len(spaces) > 3 and max(spaces) < 1.05 * min(spaces)
    is_apart = gaps[widest] > _WIDEST_INDENT * size and _is_set_apart(*run[widest : widest + 2])
    if is_apart and not is_even:
        return False  # A row of a table, among others whose cells touch.
    return max(spaces) < 3.2 * min(spaces) and any(
        abs(other[0].left - run[0].left) < 0.2 * size
        and abs(other[-1].right - run[-1].right) < 0.2 * size
        and abs(other[0].baseline - run[0].baseline) < 4.5 * size
        and len(other) > len(run)
        for other in others
    )


def _dividers_in(run: Run, gaps: list[float], size: float, dividers: list[Rect]) -> Iterator[int]:
    """Where an upright rule parts two cells."""
    y = run[0].baseline - 0.3 * size
    for at, gap in enumerate(gaps if dividers else ()):
        if gap > _SPACE * size and not _is_within_a_phrase(run[at], run[at + 1]):
            first, last = (
                bisect_left(dividers, (x,)) for x in (run[at].right - 1, run[at + 1].left)
            )
            if any(divider.top < y < divider.bottom for divider in dividers[first:last]):
                yield at + 1


def _is_within_a_phrase(before: Glyph, glyph: Glyph) -> bool:
    """One that overflows its cell may have a space just where the rule is."""
    is_narrow = glyph.left - before.right < _NARROWEST_GUTTER * glyph.style.size
    return is_narrow and glyph.space == TYPED_SPACE and glyph.owner == before.owner


def _line(run: Run, gaps: list[float]) -> Line:
    style = style_of(run)
    size = style.size
    baseline = next(glyph.baseline for glyph in run if glyph.style is style)
    tracking = _tracking(run, gaps, size)
    wide, narrow = _SPACE * size + tracking, _GUESSED_SPACE * size + tracking
    pieces, centres = [g.text for g in run], [(g.left + g.right) / 2 for g in run]
    between, least = _marks(run, baseline, size), 0.03 * size
    for at in [at for at, gap in enumerate(gaps, 1) if gap > least]:
        space, gap = run[at].space, gaps[at - 1]
        if space == TYPED_SPACE or (
            gap > (narrow if space else wide)
            and (pieces[at] < "\u2e80" or not _are_square(pieces[at - 1], pieces[at], gap / size))
        ):
            between[at] = " "
    between |= {at: "\t" for at in range(1, len(run)) if run[at].space == TAB}
    for at in sorted(between, reverse=True):
        pieces.insert(at, between[at])
        centres.insert(at, run[at].left - gaps[at - 1] / 2)
    text = "".join(pieces)
    if RIGHT_TO_LEFT.search(text):
        order = logical_order(pieces)
        pieces, centres = [piece for _, piece in order], [centres[at] for at, _ in order]
        text = "".join(pieces)
    if len(text) != len(centres):
        centres = [
            x + 0.3 * size * (at - (len(piece) - 1) / 2)
            for piece, x in zip(pieces, centres, strict=True)
            for at in range(len(piece))
        ]
    left, right = min(run[0].left, min(centres)), max(run[-1].right, max(centres))
    is_bold = style.is_bold and run[0].style.is_bold and run[-1].style.is_bold
    box = left, baseline - 0.9 * size, right, baseline + 0.22 * size
    return Line(text, *box, centres=tuple(centres), loose=True, bold=is_bold)


def _are_square(before: str, after: str, gap: float) -> bool:
    """Chinese and Japanese are justified between their characters, and have no spaces."""
    return gap < 0.6 and all(
        "\u2e80" <= text < "\uac00" or text >= "\uff00" for text in (before, after)
    )


def _tracking(run: Run, gaps: list[float], size: float) -> float:
    """The room between the letters of a word, in a heading that is spaced out."""
    if len(gaps) < 3 or (usual := median(gaps)) < 0.04 * size:
        return 0
    inner = [
        gap
        for (before, after), gap in zip(pairwise(run), gaps, strict=True)
        if before.text.isalpha() and after.text.isalpha() and abs(gap - usual) < 0.12 * size
    ]
    has_words = max(gaps) > usual + _SPACE * size or all(g.space != GUESSED_SPACE for g in run[1:])
    return (
        usual if len(inner) >= max(3, 0.5 * len(gaps)) and (has_words or usual < 0.2 * size) else 0
    )


def _marks(run: Run, baseline: float, size: float) -> dict[int, str]:
    """What goes before the glyph at each place so that 10³ does not read as 103."""
    marks: dict[int, str] = {}
    if len({glyph.baseline for glyph in run}) == 1:
        return marks
    levels = [
        (rise > 0.2) - (rise < -0.1) if glyph.style.size < 0.95 * size or abs(rise) > 0.28 else 0
        for glyph in run
        for rise in [(baseline - glyph.baseline) / size]
    ]
    if len(run) > 1 and run[0].style.size > 1.1 * size and levels[0] < 0:
        levels = [level + 1 for level in levels]  # Most of it is the exponent.
    for at in range(1, len(run)):
        if levels[at] == levels[at - 1]:
            continue
        stop = next((n for n in range(at, len(run)) if levels[n] != levels[at]), len(run))
        before, text = run[at - 1].text, text_of(run[at:stop])
        if levels[at] > 0:
            is_power = before.isdecimal() and text[0].isalnum() and not _ORDINAL.match(text)
            marks |= {at: "^"} if is_power or _EXPONENT.match(text) else {}
        elif levels[at] < 0:
            is_under_a_power = levels[at - 1] > 0 and before.isdecimal()
            marks |= {at: "_"} if is_under_a_power or (before + text[0]).isdecimal() else {}
        elif before.isdecimal() and (text[0].isdecimal() or min(levels[:at]) > 0):
            marks[at] = " "
    return marks
