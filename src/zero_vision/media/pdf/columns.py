"""Where the cells of a table stand as close as words do, or touch.

A spreadsheet sets a figure flush right and the next cell's text flush left. The file types no space
between the two, and the rows above and below have an edge at exactly that place.
"""

from bisect import bisect_left
from collections.abc import Iterator
from operator import attrgetter
from typing import NamedTuple

from .glyphs import TYPED_SPACE, Glyph
from .runs import Run

# In ems.
_SLACK, _WIDEST_KERN, _WIDEST_SPACE, _FURTHEST_ROW = 0.04, 0.1, 0.42, 12
_MOST_OVERFLOWS = 2  # Rows, one after another, whose text runs on into the next cell.


class _Row(NamedTuple):
    run: Run
    cuts: list[int]
    baseline: float
    types_spaces: bool


class _Joint(NamedTuple):
    """The place in a row between the glyph `at` and the one before it."""

    row: _Row
    at: int

    @property
    def glyphs(self) -> tuple[Glyph, Glyph]:
        return self.row.run[self.at - 1], self.row.run[self.at]

    @property
    def is_cut(self) -> bool:
        return self.at in self.row.cuts

    @property
    def is_open(self) -> bool:
        """The two have more room between them, or less, than kerning gives."""
        before, glyph = self.glyphs
        return abs(glyph.left - before.right) > _WIDEST_KERN * glyph.style.size

    @property
    def is_a_gutter(self) -> bool:
        """Wider than a space, and not after a list's number, since the row has an earlier cell."""
        before, glyph = self.glyphs
        is_wide = glyph.left - before.right > _WIDEST_SPACE * glyph.style.size
        return is_wide and self.row.types_spaces and any(cut < self.at for cut in self.row.cuts)

    @property
    def starts_a_name(self) -> bool:
        before, glyph = self.glyphs
        return glyph.text.isupper() and (before.text.isdigit() or before.text.islower())


def cut_at_columns(
    runs: list[Run], gaps: list[list[float]], cuts: list[list[int]], types_spaces: list[bool]
) -> None:
    """Add to each run's `cuts`, which are the places where it plainly has a new cell."""
    if not any(cuts):
        return
    rows = [
        _Row(run, own, run[0].baseline, types)
        for run, own, types in zip(runs, cuts, types_spaces, strict=True)
    ]
    order = sorted(range(len(rows)), key=lambda number: rows[number].baseline)
    rows = [rows[number] for number in order]
    seen: set[tuple[Glyph, int]] = set()
    found: list[_Joint] = []
    for number, row in enumerate(rows):
        if not (row.cuts or row.types_spaces):
            continue  # TeX's prose, in which every space would have to be looked at.
        least = _WIDEST_KERN * row.run[0].style.size
        for at in [at for at, gap in enumerate(gaps[order[number]], 1) if abs(gap) > least]:
            if not _may_part(row, at) or at in row.cuts:
                continue
            for side in (0, 1):
                if (row.run[at], side) not in seen:
                    column = [joint := _Joint(row, at)]
                    for others in (rows[:number][::-1], rows[number + 1 :]):
                        column += _in_line_with(joint, side, others)
                    seen.update((each.glyphs[1], side) for each in column)
                    found += _parted(column)
    for row, at in found:
        row.cuts[:] = sorted({*row.cuts, at})


def _may_part(row: _Row, at: int) -> bool:
    run = row.run
    before, glyph = run[at - 1], run[at]
    if glyph.space == TYPED_SPACE or glyph.baseline != before.baseline:
        return False
    if at == 1 and not before.text.isalnum():
        return False  # A list's bullet.
    if row.types_spaces and glyph.owner != before.owner:
        is_wide = glyph.left - before.right > _WIDEST_SPACE * glyph.style.size
        is_odd = is_wide or before.text.isdigit() or glyph.style is before.style
    else:
        is_odd = before.text.isdigit() and glyph.style is before.style
    return is_odd and not is_monospace(run[max(at - 6, 0) : at + 6])


def is_monospace(glyphs: Run) -> bool:
    """Then any two rows have their letters in line."""
    widths = [glyph.right - glyph.left for glyph in glyphs]
    return max(widths) < 1.04 * min(widths)


def _in_line_with(joint: _Joint, side: int, rows: list[_Row]) -> Iterator[_Joint]:
    """Those at which a cell ends (`side` 0) or starts (1) there too, until text lies across."""
    edge = attrgetter(("right", "left")[side])
    glyph, last = joint.glyphs[side], joint.row
    x, size, across = edge(glyph), glyph.style.size, 0
    for row in rows:
        if abs(row.baseline - last.baseline) > _FURTHEST_ROW * size:
            return
        if not row.run[0].left + _SLACK * size < x < row.run[-1].right - _SLACK * size:
            continue
        place = bisect_left(row.run, x - _SLACK * size, key=edge)
        other = _Joint(row, at := place + 1 - side)
        is_in_line = 0 < at < len(row.run) and abs(edge(row.run[place]) - x) < _SLACK * size
        if is_in_line and (other.is_cut or _may_part(row, at)):
            last, across = row, 0
            yield other
        elif bisect_left(row.run, x, key=lambda g: (g.left + g.right) / 2) not in row.cuts:
            across += 1
            if across > _MOST_OVERFLOWS * joint.row.types_spaces:
                return


def _parted(column: list[_Joint]) -> list[_Joint]:
    """Those of these joints that part two cells."""
    clear = [joint for joint in column if joint.is_open]
    own = [joint for joint in clear if joint.glyphs[0].owner != joint.glyphs[1].owner]
    if any(joint.is_cut for joint in clear):
        return [j for j in column if j.is_open or j.starts_a_name] if len(clear) > 2 else own
    if sum(joint.is_a_gutter for joint in own) > 2:
        return own
    # Figures under a heading. Words that are each placed by themselves also fall in line.
    figures = sum(joint.glyphs[0].text.isdigit() for joint in own)
    return own if 1 < figures < len(own) else []
