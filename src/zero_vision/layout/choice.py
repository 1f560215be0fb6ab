"""The tables of a run of pages. One that runs on to the next page is still one."""

from dataclasses import dataclass, field

from ..results import Block
from ..text.cells import Span, flat, size_of
from ..text.sheets import Rect, around, rect_of
from .document import MARGIN
from .render import table_texts
from .sections import Section, Table


@dataclass
class WholeTable:
    rows: list[list[str]]
    blocks: list[Block] = field(default_factory=list)
    lacks_turned_text: bool = False


@dataclass
class Tables:
    found: list[WholeTable] = field(default_factory=list)
    _open: list[Span] | None = None  # The columns of a table that reached the end of its page.

    def is_complete(self, number: int) -> bool:
        return len(self.found) > number - (self._open is None)

    def add(
        self, sections: list[tuple[Section, int]], blocks: list[list[Block]], height: float
    ) -> None:
        """One page's sections with their angles, and the blocks of each."""
        columns, self._open = self._open, None
        turned = [_bounds(s).turned(angle) for s, angle in sections if angle in (90, 270)]
        for at, ((section, angle), own) in enumerate(zip(sections, blocks, strict=True)):
            if not isinstance(section, Table):
                if section.rows[0][0].top < (1 - MARGIN) * height:
                    self._open = None
                continue
            rows = table_texts(section)
            if at == 0 and columns and self._continues(rows[0], section.columns, columns):
                whole = self.found[-1]
                whole.rows += rows[rows[0] == whole.rows[0] :]
                whole.blocks += own
            else:
                self.found.append(WholeTable(rows, list(own)))
            reach = _bounds(section).grown(size_of(section.rows[0]))
            self.found[-1].lacks_turned_text |= not angle and any(map(reach.meets, turned))
            is_at_foot = section.rows[-1][0].bottom > (1 - 2 * MARGIN) * height
            self._open = section.columns if is_at_foot else None

    def _continues(self, first: list[str], columns: list[Span], before: list[Span]) -> bool:
        return len(columns) == len(before) and (
            first == self.found[-1].rows[0]
            or all(a < y and x < b for (a, b), (x, y) in zip(columns, before, strict=True))
        )


def _bounds(section: Section) -> Rect:
    return around(rect_of(cell.source) for cell in flat(section.rows))
