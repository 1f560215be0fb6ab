"""A form's rows of boxes that hold one character each."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from ...text.sheets import Rect, around
from .annotations import Field
from .glyphs import NO_SPACE, TYPED_SPACE, Glyph
from .objects import Objects
from .runs import text_of

# In pixels.
_NARROWEST, _WIDEST, _TALLEST, _SLACK = 22, 80, 100, 4
_FEWEST_BOXES = 3
_MOST_WALLS = 5000
_LONGEST_LABEL = 60  # Glyphs.
# The choices of a scale, the days of a week, and crosses, whose place is their meaning.
_NO_ANSWER = re.compile(r"0?12345(?:6?|67|6789)|S?MTWTFS?S?|[xX×✓✔✗✘●•]+")


class Comb(NamedTuple):
    boxes: list[Rect]
    glyphs: list[Glyph]  # From left to right, with any signs between the boxes.
    baseline: float = 0  # That of its label, if that is beside it, so that the two make a row.

    @property
    def rect(self) -> Rect:
        return around(self.boxes).grown(_SLACK)


def combs_of(objects: Objects, glyphs: list[Glyph]) -> list[Comb]:
    """Those that are filled in."""
    combs = []
    for boxes in _rows_of_boxes(_walls(objects)):
        whole = around(boxes)
        level = (glyph for glyph in glyphs if not glyph.style.angle)
        near = [g for g in level if whole.top - 3 * g.style.size < g.baseline < whole.bottom]
        inside = [
            glyph
            for glyph in near
            if whole.left < _middle(glyph) < whole.right
            and glyph.baseline > min(whole.top, whole.bottom - glyph.style.size) + _SLACK
        ]
        comb = Comb(boxes, sorted(inside, key=_middle))
        if _is_an_answer(comb) and _has_a_label(whole, set(near).difference(inside)):
            first = comb.glyphs[0]
            beside = [
                glyph
                for glyph in near
                if glyph.right < whole.left
                and abs(glyph.baseline - first.baseline) < 0.6 * first.style.size
            ]
            combs.append(comb._replace(baseline=max(beside, key=_middle, default=first).baseline))
    return combs


def _middle(glyph: Glyph) -> float:
    return (glyph.left + glyph.right) / 2


def _walls(objects: Objects) -> list[Rect]:
    """Upright lines that are one row tall. Those of a table run on through several."""
    walls = [rule for rule in objects.rules if rule.height > rule.width]
    for paint in objects.paints:
        left, top, right, bottom = paint.rect
        if paint.colour and _NARROWEST < right - left < _WIDEST:
            walls += [Rect(x, top, x, bottom) for x in (left, right)]
    if not _FEWEST_BOXES < len(walls) < _MOST_WALLS:
        return []
    joined: list[Rect] = []
    for x, top, bottom in sorted((round(w.centre[0]), w.top, w.bottom) for w in walls):
        if joined and joined[-1].left == x and top < joined[-1].bottom + 2 * _SLACK:
            joined[-1] = joined[-1]._replace(bottom=max(bottom, joined[-1].bottom))
        else:
            joined.append(Rect(x, top, x, bottom))
    return joined


def _rows_of_boxes(walls: list[Rect]) -> Iterator[list[Rect]]:
    rows: list[list[Rect]] = []
    for wall in sorted(walls, key=lambda wall: wall.bottom):
        if not rows or wall.bottom - rows[-1][0].bottom > _SLACK:
            rows.append([])
        rows[-1].append(wall)
    for row in rows:
        chains: list[list[Rect]] = []
        for wall, after in pairwise(sorted(row)):
            box = Rect(wall.left, max(wall.top, after.top), after.left, wall.bottom)
            if not _NARROWEST < box.width < _WIDEST or box.height > _TALLEST:
                continue
            last = chains[-1][-1] if chains else None
            if not last or box.left - last.right > 1.6 * last.width:
                chains.append([box])
            elif abs(box.width - last.width) < _SLACK:
                chains[-1].append(box)
            elif len(chains[-1]) == 1:
                chains[-1] = [box]
        yield from (chain for chain in chains if len(chain) >= _FEWEST_BOXES)


def _places(comb: Comb) -> list[int | None]:
    """The box of each glyph."""
    lefts = [box.left for box in comb.boxes]
    places = [bisect_right(lefts, _middle(glyph)) - 1 for glyph in comb.glyphs]
    return [
        at if _middle(glyph) < comb.boxes[at].right else None
        for glyph, at in zip(comb.glyphs, places, strict=True)
    ]


def _is_an_answer(comb: Comb) -> bool:
    places = _places(comb)
    filled = [at for at in places if at is not None]
    between = [g.text for g, at in zip(comb.glyphs, places, strict=True) if at is None]
    if len(filled) < 2 or len(set(filled)) < len(filled) or any(map(str.isalnum, between)):
        return False
    is_dense = len(filled) > 0.6 * (filled[-1] - filled[0] + 1)
    is_narrow = comb.boxes[0].width < 3 * comb.glyphs[0].style.size
    text = text_of(comb.glyphs)
    is_printed = _NO_ANSWER.fullmatch(text) and (
        len(filled) == len(comb.boxes) < 8 or len(set(text)) == 1
    )
    return is_dense and is_narrow and not is_printed


def _has_a_label(comb: Rect, near: set[Glyph]) -> bool:
    """A few words before it or over it. The cells of a figure, such as an array's, have none."""
    lines: dict[int, int] = defaultdict(int)
    for glyph in near:
        lines[round(glyph.baseline)] += glyph.text.isalpha() and glyph.left < comb.right
    return any(1 < count < _LONGEST_LABEL for count in lines.values())


def closed_up(glyphs: list[Glyph], combs: list[Comb]) -> list[Glyph]:
    """Each comb's glyphs follow one another, and are widened until only empty boxes part them."""
    own = {glyph: comb for comb in combs for glyph in comb.glyphs}
    ordered: list[Glyph] = []
    for glyph in glyphs:
        if glyph not in own:
            ordered.append(glyph)
        elif glyph is own[glyph].glyphs[0]:
            ordered += _widened(own[glyph])
    return ordered


def _widened(comb: Comb) -> list[Glyph]:
    first, width = comb.glyphs[0], comb.boxes[0].width
    glyphs = [replace(glyph, baseline=comb.baseline, space=NO_SPACE) for glyph in comb.glyphs]
    middles = list(map(_middle, glyphs))
    for (before, glyph), (x, after) in zip(pairwise(glyphs), pairwise(middles), strict=True):
        is_apart = after - x > 1.5 * width and before.text.isalnum() and glyph.text.isalnum()
        room = 0.15 * first.style.size * is_apart
        before.right, glyph.left = (x + after) / 2 - room, (x + after) / 2 + room
        glyph.space = TYPED_SPACE if is_apart else NO_SPACE
    return glyphs


def joined_fields(fields: list[Field], glyphs: list[Glyph]) -> tuple[list[Field], set[Glyph]]:
    """Some forms have a field for each box. They take in the signs that are printed between."""
    boxes = [field for field in fields if field.is_box]
    joined: list[Field] = []
    taken: set[Glyph] = set()
    for box in sorted(boxes, key=lambda box: (round(box.rect.top / _SLACK), box.rect.left)):
        last, width = joined[-1] if joined else None, box.rect.width
        gap = box.rect.left - last.rect.right if last else 0
        if last and abs(box.rect.top - last.rect.top) < _SLACK and -_SLACK < gap < 1.6 * width:
            room = box.rect._replace(left=last.rect.right, right=box.rect.left)
            signs = [g for g in glyphs if room.holds(*g.rect.centre)] if gap > _SLACK else []
            if not any(sign.text.isalnum() for sign in signs):
                text = last.text + (text_of(signs) or " " * (gap > 0.5 * width)) + box.text
                joined[-1] = last._replace(text=text, rect=around([last.rect, box.rect]))
                taken.update(signs)
                continue
        joined.append(box)
    return [field for field in fields if not field.is_box] + joined, taken
