"""The arguments of `read_image`, and what they ask for."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from ..errors import UsageError
from ..layout import TextFormat
from ..layout.presentation import Presentation, parse_grid
from ..media.pictures import Source
from ..results import BoxStyle, Level, Task


@dataclass(frozen=True, kw_only=True)
class ImageOptions:
    source: Source
    engine: str | None = None
    task: Task | None = None
    level: Level = "accurate"
    lang: str | Sequence[str] = ()
    prompt: str | None = None
    region: Sequence[int] | None = None
    bbox: BoxStyle = "vision"
    format: TextFormat = "text"
    md: bool = False
    layout: bool = False
    grid: str | tuple[int, int] | None = None
    pages: str | int | None = None
    force_ocr: bool = False
    password: str | None = field(default=None, repr=False)
    unwrap: bool = False
    find: str | None = None
    table: int | None = None
    csv: bool = False
    on_progress: Callable[[int, int], None] | None = None

    def presentation(self) -> Presentation:
        if self.md + self.layout + (self.format != "text") > 1:
            raise UsageError("choose one format: Markdown or layout")
        return Presentation(
            format="markdown" if self.md else "layout" if self.layout else self.format,
            bbox=self.bbox,
            grid=None if self.grid is None else parse_grid(self.grid),
            unwrap=self.unwrap,
            find=self.find,
            table=self.table,
            csv=self.csv,
        )

    @property
    def wanted_pages(self) -> str | int | None:
        """A search, for a phrase or for a table, covers every page unless it is told otherwise."""
        is_search = self.find is not None or self.table is not None or self.csv
        return "all" if self.pages is None and is_search else self.pages
