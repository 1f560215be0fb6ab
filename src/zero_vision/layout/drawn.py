"""Arranging a picture's text with the help of what is drawn among it: cards, dialogs, legends."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace

from ..text.cells import Cell, Span, flat
from ..text.lines import Line
from ..text.sheets import RIM, Cues, Rect, around, lies_in, rect_of
from . import arrange
from .sections import Chart, Code, Section, Table
from .sidebars import sidebar_edges


def sections_with(cues: Cues, lines: Sequence[Line]) -> list[Section]:
    if cues.popups:
        return _with_popup_apart(cues, lines)
    sections = arrange(lines, cues.rules).sections
    own = set(lines)
    series = {value: name for value, name in cues.series.items() if {value, name} <= own}
    if pie := _pie(series, sections):
        taken = set(_lines_of([pie]))
        sections = _with_placed(
            pie, arrange([n for n in lines if n not in taken], cues.rules).sections
        )
    for divider in cues.dividers:
        level = [other for other in cues.dividers if abs(other.top - divider.top) < 8]
        sections = _parted(sections, level, divider, cues.rules)
    for wall in sorted(sidebar_edges(cues, sections), key=lambda wall: -wall.height):
        is_main = sum(wall.top < line.middle < wall.bottom for line in lines) >= 0.8 * len(lines)
        if is_main and (panes := _cards(lines, [wall], (wall.top, wall.bottom))):
            others = replace(cues, walls=[other for other in cues.walls if other != wall])
            return [section for pane in panes for section in sections_with(others, pane)]
        sections = _parted(sections, [wall], wall, cues.rules)
    names = set(series.values())
    for cell in (cell for section in sections for cell in flat(section.rows)):
        if cell.source in names:
            cell.text = _name_in(cell.source)
    return [_with_series(s, series) if isinstance(s, Chart) else s for s in sections]


def _with_popup_apart(cues: Cues, lines: Sequence[Line]) -> list[Section]:
    """What lies behind the foremost one, and then its own text."""
    *others, (box, _) = cues.popups
    inside = [line for line in lines if lies_in(box, line)]
    behind = [line for line in lines if not lies_in(box, line)]
    frame = box.grown(2 * RIM)
    rules = [rule for rule in cues.rules if rule.within(frame) != rule]
    own = [rule for rule in cues.rules if frame.holds(*rule.centre)]
    return [
        *sections_with(replace(cues, popups=others, rules=rules), behind),
        *sections_with(replace(cues, popups=[], rules=own), inside),
    ]


def _name_in(entry: Line) -> str:
    """A legend's square of colour looks like a checkbox."""
    return entry.text.removeprefix("[ ] ").removeprefix("[x] ")


def _lines_of(sections: Sequence[Section]) -> list[Line]:
    return [cell.source for section in sections for cell in flat(section.rows)]


def _parted(
    sections: list[Section], level: list[Rect], divider: Rect, rules: list[Rect]
) -> list[Section]:
    """If rows were read across the divider, read each card of that level by itself."""
    if not any(_crosses(section, divider) for section in sections):
        return sections
    top, bottom = divider.top, max(each.bottom for each in level)
    beside = [
        at for at, s in enumerate(sections) if any(top < n.middle < bottom for n in _lines_of([s]))
    ]
    first = next(at for at in beside if _crosses(sections[at], divider))
    last = first
    while last + 1 in beside:
        last += 1
    cards = _cards(_lines_of(sections[first : last + 1]), level, (top, bottom))
    if not cards:
        return sections
    parts = (section for card in cards for section in arrange(card, rules).sections)
    return [*sections[:first], *parts, *sections[last + 1 :]]


def _cards(lines: Sequence[Line], level: list[Rect], span: Span) -> list[list[Line]]:
    """What is over the span, what lies between each two dividers, and what is under it."""
    top, bottom = span
    cards: dict[int, list[Line]] = defaultdict(list)
    for line in lines:
        if top < line.middle < bottom:
            if any(line.left < each.left and each.right < line.right for each in level):
                return []  # Text runs through it, so it is only a pattern behind the text.
            cards[sum(each.left < line.left for each in level)].append(line)
        else:
            cards[-1 if line.middle <= top else len(level) + 1].append(line)
    return [card for _, card in sorted(cards.items())]


def _crosses(section: Section, divider: Rect) -> bool:
    if isinstance(section, Code) or (isinstance(section, Table) and section.is_ruled):
        return False
    rows = [row for row in section.rows if divider.top < row[0].source.middle < divider.bottom]
    across = sum(
        row[0].source.right <= divider.right and divider.left <= row[-1].source.left for row in rows
    )
    is_clear = not any(rect_of(cell.source).grown(-2).meets(divider) for cell in flat(rows))
    return across > 0 and is_clear and (len(rows) > 1 or divider.height > 6 * rows[0][0].size)


def _pie(series: Mapping[Line, Line], sections: list[Section]) -> Chart | None:
    """Each entry of a legend has one figure, and no other words stand among the figures."""
    charted = set(_lines_of([section for section in sections if isinstance(section, Chart)]))
    values = {name: value for value, name in series.items() if value not in charted}
    if len(values) < 2 or len(values) < sum(value not in charted for value in series):
        return None
    figures = around(map(rect_of, values.values()))
    others = (n for n in _lines_of(sections) if n not in series and any(map(str.isalpha, n.text)))
    is_in_line = min(figures.width, figures.height) < 1.2 * max(v.height for v in values.values())
    if is_in_line or sum(figures.holds(*rect_of(line).centre) for line in others) > 1:
        return None
    return Chart(
        [[Cell(n, n) for n in (name, values[name])] for name in sorted(values, key=_place)]
    )


def _place(line: Line) -> tuple[int, float]:
    return round(line.middle / max(line.height, 12)), line.left


def _with_placed(chart: Chart, sections: list[Section]) -> list[Section]:
    """After the last thing that stands over it."""
    own = around(map(rect_of, _lines_of([chart]))).grown(2 * chart.rows[0][0].size)
    rects = [around(map(rect_of, _lines_of([section]))) for section in sections]
    over = [at for at, r in enumerate(rects) if r.top < own.top and r.left < own.right]
    at = max(over, default=-1) + 1
    return [*sections[:at], chart, *sections[at:]]


def _with_series(chart: Chart, series: Mapping[Line, Line]) -> Chart:
    """Where a label has several values, each is named as in the legend."""
    if max(map(len, chart.rows)) > 2:
        for row in chart.rows:
            for cell in (cell for cell in row[1:] if cell.source in series):
                cell.text += f" ({_name_in(series[cell.source])})"
    return chart
