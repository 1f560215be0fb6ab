"""A sidebar whose items are in step with the rows beside it looks like a table's first column."""

from ..text.cells import Cell, Row, flat, rows_of, size_of
from ..text.sheets import Cues, Rect, rect_of
from .forms import is_label
from .sections import FIGURE, Code, Section, Table

_FURTHER = 3  # Sizes by which a sidebar's edge goes on under the rows that were read across it.
_MOST_WALLS = 24


def sidebar_edges(cues: Cues, sections: list[Section]) -> list[Rect]:
    """The walls after a list that rows were read across, though no drawn line crosses them."""
    if len(cues.walls) > _MOST_WALLS:
        return []
    rows = [row for section in sections if not _is_whole(section) for row in section.rows]
    crossed = {wall: own for wall in cues.walls if (own := _across(wall, rows))}
    cells = [cell for section in sections for cell in flat(section.rows)] if crossed else []
    return [
        wall
        for wall, joined in crossed.items()
        if _is_clear(wall, joined, cues.rules)
        and not any(_are_twins(wall, other) for other in crossed)
        and _follows_a_list(wall, joined, cells)
    ]


def _is_whole(section: Section) -> bool:
    return isinstance(section, Code) or (isinstance(section, Table) and section.is_ruled)


def _across(wall: Rect, rows: list[Row]) -> list[Row]:
    beside = (row for row in rows if wall.top < row[0].source.middle < wall.bottom)
    return [row for row in beside if row[0].source.right <= wall.left <= row[-1].source.left]


def _is_clear(wall: Rect, joined: list[Row], rules: list[Rect]) -> bool:
    """A table's wall ends with its rows, or has lines across it."""
    size, middles = size_of(flat(joined)), [row[0].source.middle for row in joined]
    top, bottom = min(middles), max(middles)
    return wall.bottom - bottom > _FURTHER * size and not any(
        top < rule.top < bottom and rule.left + 2 * size < wall.left < rule.right - 2 * size
        for rule in rules
    )


def _are_twins(wall: Rect, other: Rect) -> bool:
    """As the lines between a file list's columns are, which run on under its last row."""
    ends = abs(wall.top - other.top) + abs(wall.bottom - other.bottom)
    return ends < 7 and abs(wall.left - other.left) > 30


def _follows_a_list(wall: Rect, joined: list[Row], cells: list[Cell]) -> bool:
    beside = [cell for cell in cells if wall.top < cell.source.middle < wall.bottom]
    if any(rect_of(cell.source).grown(-2).meets(wall) for cell in beside):
        return False
    left = [cell for cell in beside if cell.source.left < wall.left]
    items = len(rows_of(left))
    others = sum(bool(FIGURE.fullmatch(cell.text)) or is_label(cell) for cell in left)
    is_a_list = items + len(joined) > 3 and 3 * others < len(left) < 1.5 * items
    return is_a_list and _goes_on_alone(wall, joined, beside)


def _goes_on_alone(wall: Rect, joined: list[Row], beside: list[Cell]) -> bool:
    """One side does, at its end. Between a table's rows lie wrapped cells, or a tree's branches."""
    paired, middles = set(flat(joined)), [row[0].source.middle for row in joined]
    top, bottom = min(middles), max(middles)
    rest = [cell for cell in beside if cell not in paired and cell.source.middle > top]
    if any(cell.source.middle < bottom for cell in rest):
        return False
    sides = (
        [c for c in rest if (c.source.left < wall.left) == is_left] for is_left in (True, False)
    )
    return any(len(rows_of(side)) > 1 for side in sides)  # One more row may be a table's total.
