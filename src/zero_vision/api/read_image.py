"""Reading an image or a PDF."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from PIL import Image

from ..engines import Engine
from ..engines.answers import Answers
from ..engines.choice import prepare
from ..engines.contract import Reading, Request
from ..errors import UsageError
from ..layout import TextFormat
from ..layout.presentation import Presentation, parse_grid
from ..media import pictures
from ..media.pictures import Source, crop, fit_region
from ..media.source import kind_of
from ..messages import Message, Option
from ..results import Block, BoxStyle, Level, Perception, Region, Task, Tokens
from ..text.lines import Line

if TYPE_CHECKING:
    from ..media.pdf import Pdf

# A page this full of images may be a scan with a few words of its own, such as a stamp.
_SCANNED_SHARE = 0.5
_FEW_CHARACTERS = 200


@dataclass(frozen=True)
class _Sheet:
    """One image, or one page, as it was read."""

    reading: Reading
    region: Region
    size: tuple[int, int]
    page: int | None = None


@dataclass(frozen=True, kw_only=True)
class ImageOptions:
    """The arguments of `read_image`."""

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
    on_progress: Callable[[int, int], None] | None = None


def read_image(
    source: Source,
    *,
    engine: str | None = None,
    task: Task | None = None,
    level: Level = "accurate",
    lang: str | Sequence[str] = (),
    prompt: str | None = None,
    region: Sequence[int] | None = None,
    bbox: BoxStyle = "vision",
    format: TextFormat = "text",
    md: bool = False,
    layout: bool = False,
    grid: str | tuple[int, int] | None = None,
    pages: str | int | None = None,
    force_ocr: bool = False,
    on_progress: Callable[[int, int], None] | None = None,
) -> Perception:
    """Read an image or a PDF, given as a path, as bytes or as a Pillow image.

    The options are those of `zrv ocr`. `md` and `layout` are short for a `format`.
    `on_progress` is told how many pages of a PDF are done, and of how many.
    """
    return read_image_with(ImageOptions(**locals()))


def read_image_with(options: ImageOptions, answers: Answers | None = None) -> Perception:
    started = time.perf_counter()
    presentation, source = _presentation(options), options.source
    engine, request = prepare(
        options.engine, options.level, options.lang, options.task, options.prompt
    )
    reader = _Reader(engine.remembering(answers), request, pictures.name_of(source), options, [])
    if isinstance(source, Image.Image):
        sheets = [reader.picture(pictures.upright(source, reader.name))]
    elif kind_of(data := pictures.load_bytes(source)) == "pdf":
        sheets = list(reader.pdf(data))
    else:
        sheets = list(reader.frames(data))
    result = _result(sheets, presentation, reader)
    ms = round((time.perf_counter() - started) * 1000)
    return replace(result, path=pictures.path_of(source), ms=ms)


def _presentation(options: ImageOptions) -> Presentation:
    if options.md + options.layout + (options.format != "text") > 1:
        raise UsageError("choose one format: Markdown or layout")
    format: TextFormat = (
        "markdown" if options.md else "layout" if options.layout else options.format
    )
    grid = None if options.grid is None else parse_grid(options.grid)
    return Presentation(format, options.bbox, grid)


@dataclass(frozen=True)
class _Reader:
    engine: Engine
    request: Request
    name: str
    options: ImageOptions
    warnings: list[str]

    def picture(self, picture: Image.Image, page: int | None = None) -> _Sheet:
        region = fit_region(self.options.region, picture.size)
        reading = self.engine.read(crop(picture, region), self.request)
        return _Sheet(reading, region, picture.size, page)

    def frames(self, data: bytes) -> Iterator[_Sheet]:
        image = pictures.open_image(data, self.name)
        count = pictures.count_pages(image, self.name)
        if image.format in ("GIF", "WEBP", "PNG") and getattr(image, "is_animated", False):
            self.warnings.append("only the first frame of this animation was read")
        for number in self._numbers(count):
            image.seek(number - 1)
            yield self.picture(pictures.upright(image, self.name), number if count > 1 else None)

    def pdf(self, data: bytes) -> Iterator[_Sheet]:
        from ..media.pdf import Pdf

        with closing(Pdf(data, self.name)) as pdf:
            numbers = self._numbers(pdf.count)
            for done, number in enumerate(numbers):
                if self.options.on_progress:
                    self.options.on_progress(done, len(numbers))
                wants_pixels = self.options.force_ocr or self.request.task == "describe"
                own = None if wants_pixels else self._own_text(pdf, number)
                yield own or self.picture(pdf.picture(number), number)

    def _own_text(self, pdf: "Pdf", number: int) -> _Sheet | None:
        page = pdf.page(number)
        characters = sum(len(line.text) for line in page.lines)
        if not characters or (page.picture_share > _SCANNED_SHARE and characters < _FEW_CHARACTERS):
            return None
        region = fit_region(self.options.region, page.size)
        lines = (_within(line.moved(-region.x, -region.y), region) for line in page.lines)
        unread = Message(
            "its pictures were not read; ", Option("force_ocr"), " reads any text in them"
        )
        reading = Reading(
            lines=tuple(line for line in lines if line),
            warnings=(unread,) if 0.15 < page.picture_share < 0.9 else (),
        )
        return _Sheet(reading, region, page.size, number)

    def _numbers(self, count: int) -> list[int]:
        numbers = pictures.page_numbers(self.options.pages, count)
        if self.options.pages is None and count > 1:
            more = "1 more page" if count == 2 else f"{count - 1} more pages"
            remedy = Message("use ", Option("pages"), f" 2-{count} or all")
            self.warnings.append(Message(f"read page 1 of {count}; {more}: ", remedy))
        return numbers


def _within(line: Line, region: Region) -> Line | None:
    """The part of a PDF's own line that lies in the region."""
    if not (0 <= line.middle <= region.height and line.right > 0 and line.left < region.width):
        return None
    if not line.centres or (line.left >= 0 and line.right <= region.width):
        return line
    kept = [
        at for at, x in enumerate(line.centres) if 0 <= x <= region.width and line.text[at] != " "
    ]
    if not kept:
        return None
    part = slice(kept[0], kept[-1] + 1)
    left, right = max(line.left, 0), min(line.right, region.width)
    return replace(line, text=line.text[part], centres=line.centres[part], left=left, right=right)


def _result(sheets: list[_Sheet], presentation: Presentation, reader: _Reader) -> Perception:
    texts, warnings = [], reader.warnings
    blocks: list[Block] = []
    readings = [sheet.reading for sheet in sheets]
    for sheet in sheets:
        text, notes = sheet.reading.text, list(sheet.reading.warnings)
        if sheet.reading.lines is not None:
            text, found = presentation.show(
                sheet.reading.lines, sheet.region, sheet.size, sheet.page
            )
            blocks += found
        elif presentation.grid or presentation.format != "text":
            notes.append(f"engine {reader.engine.name} gives no boxes, so no layout was applied")
        if not (sheet.reading.lines or sheet.reading.text or notes):
            notes.append("no text was found")
        warnings += [
            Message(f"page {sheet.page}: ", note) if sheet.page else note for note in notes
        ]
        texts.append(f"--- page {sheet.page} ---\n{text}".rstrip() if len(sheets) > 1 else text)
    used = [reading.tokens for reading in readings if reading.tokens]
    costs = [reading.cost_usd for reading in readings if reading.cost_usd is not None]
    return Perception(
        engine=reader.engine.name,
        task=reader.request.task,
        text="\n\n".join(texts),
        blocks=tuple(blocks) if any(reading.lines is not None for reading in readings) else None,
        ms=0,
        tokens=Tokens(sum(t.input for t in used), sum(t.output for t in used)) if used else None,
        cost_usd=sum(costs) if costs else None,
        model=next((reading.model for reading in readings if reading.model), None),
        warnings=tuple(warnings),
    )
