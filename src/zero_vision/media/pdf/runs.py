"""Glyphs that follow one another along a baseline, with what is drawn rather than typed."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections import Counter
from dataclasses import replace
from itertools import groupby, pairwise
from operator import attrgetter

from ...text.sheets import Rect
from .glyphs import NO_SPACE, TYPED_SPACE, UNKNOWN, Glyph, Style

Run = list[Glyph]

_ACCENTS = dict(
    zip(
        "`´ˆ^˜~¯ˉ˘˙¨˚˝ˇ¸˛",
        "\u0300\u0301\u0302\u0302\u0303\u0303\u0304\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328",
        strict=True,
    )
)
_RINGS, _RINGED = UNKNOWN + "\u20dd◯○", {"c": "©", "R": "®"}
_NEEDS_JOINING = re.compile(f"[{re.escape(''.join(_ACCENTS))}\u0300-\u036f\ud800-\udfff{_RINGS}]")
RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")
_DOTTED = {"ı": "i", "ȷ": "j"}
_left = attrgetter("left")


def runs_of(glyphs: list[Glyph]) -> list[Run]:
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
            if carries_on and style.size >= 0.95 * largest and glyph.text not in _ACCENTS:
                baseline, largest = glyph.baseline, style.size
        else:
            carries_on = False
        if not carries_on:
            runs.append(run := [])
            baseline, largest = glyph.baseline, style.size
        run.append(glyph)
        last = glyph
    return [_tidied(run) for run in _with_columns(runs)]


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
    if _NEEDS_JOINING.search(text):
        run = _with_accents(run)
    return _left_to_right(run) if RIGHT_TO_LEFT.search(text) else run


def _with_accents(run: Run) -> Run:
    """TeX draws an accent as a glyph of its own, over the letter or under it."""
    kept: Run = []
    for at, glyph in enumerate(run):
        if kept and "\udc00" <= glyph.text <= "\udfff":
            pair = (kept[-1].text + glyph.text).encode("utf-16", "surrogatepass")
            kept[-1].text = pair.decode("utf-16", "replace")
            continue
        if kept and _is_ringed(kept[-1], glyph):
            kept[-1].text = _RINGED.get(glyph.text) or _RINGED[kept[-1].text]
            kept[-1].right = max(kept[-1].right, glyph.right)
            continue
        is_combining = "\u0300" <= glyph.text <= "\u036f"
        mark = glyph.text if is_combining else _ACCENTS.get(glyph.text)
        middle = (glyph.left + glyph.right) / 2
        near = [*run[at + 1 : at + 2], *kept[-1:]] if mark else []
        under = [g for g in near if g.text[0].isalpha() and g.left < middle < g.right]
        under = [g for g in under if g.text not in _ACCENTS] or kept[-1:] * is_combining
        if not mark or not under:
            kept.append(glyph)
            continue
        letter = under[0]
        letter.text = unicodedata.normalize("NFC", _DOTTED.get(letter.text, letter.text) + mark)
        if not kept or letter is not kept[-1]:
            letter.space = glyph.space
    return kept


def _is_ringed(first: Glyph, second: Glyph) -> bool:
    """TeX makes © of a letter and a circle."""
    ring, letter = (first, second) if first.text in _RINGS else (second, first)
    middle = (letter.left + letter.right) / 2
    return ring.text in _RINGS and letter.text in _RINGED and ring.left < middle < ring.right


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


def add_underscores(runs: list[Run], rules: list[Rect]) -> None:
    """TeX draws `_` as a short rule, in a gap of the text."""
    rules = sorted((r for r in rules if r.height < 0.4 * r.width < 30), key=attrgetter("bottom"))
    bottoms = [rule.bottom for rule in rules]
    used: set[Rect] = set()
    for run in runs if rules else ():
        middle = run[len(run) // 2]
        size, baseline = middle.style.size, middle.baseline
        start = bisect_left(bottoms, baseline - 0.08 * size)
        near = rules[start : bisect_right(bottoms, baseline + 0.25 * size)]
        # Outwards from the text, so that each of a pair has something to stand beside.
        for rule in sorted(near, key=lambda rule: abs(rule.left - run[0].left)):
            if rule not in used and 0.2 < rule.width / size < 0.7 and _insert(run, rule, middle):
                used.add(rule)


def _insert(run: Run, rule: Rect, like: Glyph) -> bool:
    size, at = like.style.size, bisect_left(run, rule.centre[0], key=_left)
    gaps = [rule.left - glyph.right for glyph in run[max(at - 1, 0) : at]]
    gaps += [glyph.left - rule.right for glyph in run[at : at + 1]]
    if not -0.15 * size < min(gaps) < 0.7 * size:
        return False
    margin = 0.07 * size
    run.insert(at, Glyph("_", rule.left - margin, rule.right + margin, like.baseline, like.style))
    for glyph in run[at + 1 : at + 2]:
        glyph.space = glyph.space if glyph.space == TYPED_SPACE else NO_SPACE
    return True


def gaps_in(run: Run) -> list[float]:
    return [after.left - before.right for before, after in pairwise(run)]
