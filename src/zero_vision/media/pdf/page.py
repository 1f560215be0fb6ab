"""What a page shows: its own text, tested, and the parts that only pixels can tell."""

from collections import defaultdict
from dataclasses import dataclass, field
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from ...text.lines import Line
from ...text.sheets import Rect
from .annotations import Field, take_annotations
from .blanks import reveal_blanks, without_bare_blanks
from .canvas import Canvas
from .combs import Comb, closed_up, combs_of, joined_fields
from .figures import Figure, figures_of, merged
from .fonts import Doubt, Fonts
from .glyphs import Glyph, glyphs_of
from .hidden import hidden_glyphs, invisible_objects, is_cut_off
from .objects import Paint, objects_of
from .patterns import patterns_of
from .pdfium import LOCK, call
from .scans import typeset_layer
from .scripts import place_scripts
from .stencils import painted_through
from .ticks import drawn_ticks
from .typeset import typeset
from .wrapped import with_tops_level


class OwnLine(NamedTuple):
    line: Line  # Level, in pixels that are turned by `angle`.
    angle: int
    glyphs: list[Glyph]


@dataclass
class Content:
    lines: list[OwnLine] = field(default_factory=list)
    rules: list[Rect] = field(default_factory=list)
    fields: list[Field] = field(default_factory=list)
    figures: list[Figure] = field(default_factory=list)
    doubts: list[Doubt] = field(default_factory=list)
    hidden: int = 0  # Characters that do not show, and are not among the lines.
    is_cut_off: bool = False  # Some text runs on past the side of its clip or the page.
    comments: int = 0
    layered_notes: int = 0
    has_ocr_layer: bool = False
    is_blank: bool = False


def content_of(canvas: Canvas, area: Rect, fonts: Fonts) -> Content:
    """Of the part of the page in `area`."""
    with LOCK:
        annotations = take_annotations(canvas)
        objects = objects_of(canvas)
        content = Content(
            rules=objects.rules,
            fields=[item for item in annotations.fields if area.holds(*item.rect.centre)],
            figures=figures_of(objects.paints, area),
            comments=annotations.comments,
            layered_notes=annotations.layered,
            is_blank=not objects.count,
        )
        blanks = reveal_blanks(objects)
        text_page = call.FPDFText_LoadPage(canvas.handle)
        try:
            every = glyphs_of(text_page, canvas.matrix, area)
            every = without_bare_blanks(text_page, every, blanks) if blanks else every
            invisible = invisible_objects(objects)
            drawn = [g for g in every if g.owner not in invisible] if invisible else every
            hidden = hidden_glyphs(canvas, objects, drawn)
            content.is_cut_off = is_cut_off(canvas, objects, drawn)
            unseen = [glyph for glyph in drawn if glyph in hidden] if hidden else []
            stencils = set(painted_through(canvas, objects, unseen, content.figures))
            hidden -= stencils
            shown = [glyph for glyph in drawn if glyph not in hidden] if hidden else drawn
            content.doubts = list(fonts.doubts(text_page, shown))
            place_scripts(text_page, shown)
        finally:
            call.FPDFText_ClosePage(text_page)
        combs = combs_of(objects, shown)
        content.fields, signs = joined_fields(content.fields, shown)
        taken = [field.rect for field in content.fields] + [comb.rect for comb in combs]
        squares = [each for each in objects.squares if not any(map(each.meets, taken))]
        ticks, marks = drawn_ticks(canvas, squares, shown, area)
        if ticks:
            content.fields += ticks
            content.figures = figures_of(_outside(ticks, objects.paints), area)
        patterns = [
            pattern
            for pattern in patterns_of(canvas, objects, area)
            if not any(pattern.rect.holds(*glyph.rect.centre) for glyph in stencils)
        ]
    layer = _ocr_layer([g for g in every if g.owner in invisible], content) if invisible else []
    if patterns:
        legible = [figure for figure in content.figures if figure.may_hold_text]
        codes = [figure for figure in content.figures if not figure.may_hold_text]
        content.figures = merged(legible + patterns) + codes
    content.hidden = len(every) - len(shown) - len(layer)
    if used := marks | signs:
        shown = [glyph for glyph in shown if glyph not in used]
    if combs:
        shown = closed_up(shown, combs)
        content.rules, objects.dashes = (
            _beyond(combs, content.rules),
            _beyond(combs, objects.dashes),
        )
    for angle, glyphs in _by_angle(shown).items():
        rules, dashes = (
            [] if angle % 90 else [rect.turned(-angle) for rect in rects]
            for rects in (content.rules, objects.dashes)
        )
        own = list(typeset(glyphs, rules, dashes))
        lines = with_tops_level([line for line, _ in own])
        content.lines += [
            OwnLine(line, run[0].style.angle, run)
            for line, (_, run) in zip(lines, own, strict=True)
        ]
    for glyphs in _by_angle(layer).values():
        content.lines += [
            OwnLine(line, run[0].style.angle, run) for line, run in typeset_layer(glyphs)
        ]
    return content


def _outside(ticks: list[Field], paints: list[Paint]) -> list[Paint]:
    """A column of boxes would pass for letters that are drawn as outlines."""
    boxes = [tick.rect.grown(4) for tick in ticks]
    return [paint for paint in paints if all(paint.rect.within(b) != paint.rect for b in boxes)]


def _beyond(combs: list[Comb], rules: list[Rect]) -> list[Rect]:
    """A comb's own lines part no cells."""
    rects = [comb.rect for comb in combs]
    return [
        rule
        for rule in rules
        if not any(
            rect.holds(*rule.centre) and rule.width < rule.height < rect.height for rect in rects
        )
    ]


def _by_angle(glyphs: list[Glyph]) -> dict[int, list[Glyph]]:
    by_angle: dict[int, list[Glyph]] = defaultdict(list)
    for angle, stretch in groupby(glyphs, attrgetter("style.angle")):
        by_angle[angle] += stretch
    return by_angle


def _ocr_layer(invisible: list[Glyph], content: Content) -> list[Glyph]:
    """Invisible text over a picture stands for the picture, which is then not read."""
    layer: list[Glyph] = []
    for figure in list(content.figures):
        if over := [glyph for glyph in invisible if figure.rect.holds(*glyph.rect.centre)]:
            content.figures.remove(figure)
            layer += over
    content.has_ocr_layer = bool(layer)
    return layer
