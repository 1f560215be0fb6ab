"""Turning the lines of each image or page into the text, blocks and matches of a result."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple, get_args

from ..errors import UsageError, require_choice
from ..messages import Message, Option
from ..results import Block, Box, BoxStyle, ImageMatch, Region
from ..text.cells import flat
from ..text.lines import Line
from ..text.sheets import Cues, Direction, Rect, rect_of
from . import Arrangement, TextFormat, arrange, arrange_grid
from .choice import Tables
from .document import Document
from .drawn import sections_with
from .paragraphs import Unwrapper
from .records import with_whole_cells
from .render import markdown_table

MAX_GRID_SIDE = 50
_TURNED_TEXT = Message(
    "text that lies on its side was left out of the table; leave out ",
    Option("table"),
    " and ",
    Option("csv"),
    " to read it",
)


def parse_grid(grid: str | tuple[int, int]) -> tuple[int, int]:
    spelled = grid if isinstance(grid, str) else "x".join(map(str, grid))
    match = re.fullmatch(r"\s*([1-9]\d?)\s*[xX×]\s*([1-9]\d?)\s*", spelled)
    if not match or max(map(int, match.groups())) > MAX_GRID_SIDE:
        raise UsageError(f"grid {grid!r} is not COLUMNSxROWS, each 1 to {MAX_GRID_SIDE}; try 3x3")
    return int(match[1]), int(match[2])


@dataclass(frozen=True, kw_only=True)
class Presentation:
    format: TextFormat
    bbox: BoxStyle
    grid: tuple[int, int] | None = None
    unwrap: bool = False
    find: str | None = None
    table: int | None = None
    csv: bool = False

    def __post_init__(self) -> None:
        require_choice("format", self.format, get_args(TextFormat))
        require_choice("bbox", self.bbox, get_args(BoxStyle))
        if self.find is not None and not (isinstance(self.find, str) and self.find.strip()):
            raise UsageError(Message(Option("find"), " is empty; give the text to look for"))
        if self.table is not None:
            from ..text.tables import check_table_number

            check_table_number(self.table)
        given = {
            "find": self.find is not None,
            "table": self.table is not None,
            "csv": self.csv,
            "grid": self.grid is not None,
            "unwrap": self.unwrap,
            "layout": self.format == "layout",
            "md": self.format == "markdown",
        }
        for name, others in _CONFLICTS.items():
            for other in (other for other in others if given[name] and given[other]):
                parts = Option(name), " does not go with ", Option(other)
                raise UsageError(Message(*parts, "; drop one of them"))

    @property
    def wants_table(self) -> bool:
        return self.csv or self.table is not None


_CONFLICTS = {
    "find": ("table", "csv", "grid"),
    "csv": ("md", "layout", "grid"),
    "table": ("layout", "grid"),
    "unwrap": ("layout",),
}


class Frame(NamedTuple):
    """Where lines were read: their pixels are those of `region`, in an image of this size."""

    region: Region
    size: tuple[int, int]
    page: int | None = None
    is_document: bool = False


class Composer:
    """Takes the pages of one input in turn, and keeps only what the result needs of each."""

    def __init__(self, presentation: Presentation, *, keeps_blocks: bool = True) -> None:
        self.blocks: list[Block] = []
        self.matches: list[ImageMatch] = []
        self.warnings: list[str] = []
        self._asked, self._keeps_blocks = presentation, keeps_blocks
        self._document, self._tables = Document(), Tables()
        self._unwrapper = Unwrapper() if presentation.unwrap else None

    @property
    def is_done(self) -> bool:
        return self._asked.wants_table and self._tables.is_complete(self._asked.table or 1)

    def add(self, directions: list[Direction], frame: Frame) -> str:
        """The page's text. That of a table comes from `table`, once every page is in."""
        asked = self._asked
        if self._unwrapper:
            self._unwrapper.learn(line.text for way in directions for line in way.lines)
        parts = list(self._arranged(directions, frame))
        if asked.find is not None:
            return "\n".join(self._search(parts, asked.find, frame))
        sections = [(section, angle) for _, part, angle in parts for section in part.sections]
        blocks = [
            [self._block(cell.source, angle, frame) for cell in flat(section.rows)]
            if self._keeps_blocks
            else []
            for section, angle in sections
        ]
        if asked.wants_table:
            self._tables.add(sections, blocks, frame.region.height)
            return ""
        self.blocks += (block for own in blocks for block in own)
        texts = (
            f"{label}\n{part.text(asked.format, self._unwrapper)}".strip("\n")
            for label, part, _ in parts
        )
        return ("\n\n" if asked.grid or asked.format != "text" else "\n").join(filter(None, texts))

    def add_text(self, text: str, page: int | None) -> str:
        """From an engine that gives no boxes."""
        if self._asked.find is None:
            return text
        from .search import compiled

        lines = list(filter(compiled(self._asked.find).search, text.splitlines()))
        self.matches += (ImageMatch(text=line, page=page) for line in lines)
        return "\n".join(f"[page {page}] {line}" if page else line for line in lines)

    def table(self, source: str) -> str:
        from ..text.tables import nth_table, to_csv

        table = nth_table(self._tables.found, self._asked.table, source)
        self.blocks = table.blocks
        self.warnings += [_TURNED_TEXT] * table.lacks_turned_text
        if self._asked.csv:
            return to_csv(table.rows)
        if self._asked.format == "markdown":
            return markdown_table(table.rows)
        return "\n".join("\t".join(row).rstrip() for row in table.rows)

    def _arranged(
        self, directions: list[Direction], frame: Frame
    ) -> Iterator[tuple[str, Arrangement, int]]:
        """Each part of the page, with its label and its angle."""
        asked, size = self._asked, frame.region[2:]
        if asked.grid:
            lines = [_on_page(line, way.angle) for way in directions for line in way.lines]
            yield from ((label, cell, 0) for label, cell in arrange_grid(lines, size, asked.grid))
            return
        is_structured = asked.find is None and (asked.format == "markdown" or asked.wants_table)
        for way in directions:
            lines = way.lines
            if is_structured and frame.page and not way.angle:
                lines = self._document.without_repeats(lines, frame.page, size[1])
            if asked.format == "layout":
                sections = arrange(lines).sections
            elif way.cues != Cues():
                sections = sections_with(way.cues, lines)
            else:
                sections = arrange(lines, way.rules).sections
            if is_structured:
                sections = list(with_whole_cells(sections))
            if is_structured and frame.is_document and not asked.wants_table:
                sections = list(self._document.with_headings(sections))
            yield "", Arrangement(sections), way.angle

    def _search(
        self, parts: list[tuple[str, Arrangement, int]], phrase: str, frame: Frame
    ) -> Iterator[str]:
        from .search import compiled, hits_in

        pattern = compiled(phrase)
        for _, part, angle in parts:
            for section in part.sections:
                last = None
                for text, level in hits_in(section, pattern):
                    rect = level.turned(angle)
                    box = _box(rect, frame, self._asked.bbox)
                    self.matches.append(ImageMatch(text=text, page=frame.page, bbox=box))
                    x, y, w, h = vars(_box(rect, frame, "px")).values()
                    if last != (last := (text, round(level.top))):
                        page = f"page {frame.page}, " if frame.page else ""
                        yield f"[{page}box {x},{y},{w},{h}] {text}"

    def _block(self, line: Line, angle: int, frame: Frame) -> Block:
        rect, (_, _, width, height) = rect_of(line).turned(angle), frame.region
        return Block(
            text=line.text,
            confidence=None if line.confidence is None else round(line.confidence, 3),
            bbox=_box(rect, frame, self._asked.bbox),
            clipped=min(rect.left, rect.top, width - rect.right, height - rect.bottom) < 1 or None,
            page=frame.page,
            kind=line.kind,
        )


def _on_page(line: Line, angle: int) -> Line:
    if not angle:
        return line
    edges = rect_of(line).turned(angle)._asdict()
    return replace(line, **edges, centres=(), tilt=math.radians((angle + 180) % 360 - 180))


def _box(rect: Rect, frame: Frame, style: BoxStyle) -> Box:
    (x, y, _, _), (width, height) = frame.region, frame.size
    left, right = min(max(rect.left + x, 0), width), min(max(rect.right + x, 0), width)
    top, bottom = min(max(rect.top + y, 0), height), min(max(rect.bottom + y, 0), height)
    if style == "px":
        return Box(round(left), round(top), round(right) - round(left), round(bottom) - round(top))
    y0 = top if style == "css" else height - bottom
    shares = left / width, y0 / height, (right - left) / width, (bottom - top) / height
    return Box(*[round(share, 5) for share in shares])
