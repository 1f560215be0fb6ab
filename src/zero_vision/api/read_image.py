"""Reading an image, a PDF or a folder of them."""

import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from itertools import groupby
from typing import TYPE_CHECKING

from msgspec import structs

from ..engines.choice import prepare
from ..errors import UsageError
from ..layout import TextFormat
from ..layout.presentation import Composer, Presentation
from ..media import pictures
from ..media.pictures import Source
from ..messages import Message
from ..results import BoxStyle, Level, Perception, Task
from .image_options import ImageOptions
from .sheets import NO_TEXT, Sheet, SheetReader

if TYPE_CHECKING:
    from ..engines.answers import Answers

__all__ = ["NO_MATCH", "ImageOptions", "read_file", "read_image", "read_image_with"]

NO_MATCH = "No match: the text that was read does not hold that."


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
    password: str | None = None,
    unwrap: bool = False,
    find: str | None = None,
    table: int | None = None,
    csv: bool = False,
    on_progress: Callable[[int, int], None] | None = None,
) -> Perception:
    """Read an image or a PDF, given as a path, as bytes or as a Pillow image; or a folder of them.

    The options are those of `zrv ocr`. `md` and `layout` are short for a `format`.
    `on_progress` is told how many pages of a PDF, or files of a folder, are done, and of how many.
    """
    return read_image_with(ImageOptions(**locals()))


def read_image_with(
    options: ImageOptions, answers: "Answers | None" = None, *, seconds: float | None = None
) -> Perception:
    """After `seconds`, no further file of a folder is begun."""
    if folder := pictures.folder_of(options.source):
        from .read_folder import read_folder

        def read(path: str, threads: int | None) -> Perception:
            each = replace(options, source=path, on_progress=None)
            return read_file(each, answers, threads=threads)

        return read_folder(folder, options, read, seconds)
    return read_file(options, answers)


def read_file(
    options: ImageOptions,
    answers: "Answers | None" = None,
    *,
    keeps_blocks: bool = True,
    threads: int | None = None,
) -> Perception:
    started = time.perf_counter()
    presentation = options.presentation()
    engine, request = prepare(
        options.engine, options.level, options.lang, options.task, options.prompt
    )
    if threads:
        request = replace(request, config=structs.replace(request.config, threads=threads))
    reader = SheetReader(engine.remembering(answers), request, options)
    with closing(reader.sheets()) as sheets:
        composer = Composer(presentation, keeps_blocks=keeps_blocks)
        result = _result(sheets, presentation, composer, reader)
    ms = round((time.perf_counter() - started) * 1000)
    return replace(result, path=pictures.path_of(options.source), ms=ms)


def _result(
    sheets: Iterable[Sheet], asked: Presentation, composer: Composer, reader: SheetReader
) -> Perception:
    texts: list[tuple[int | None, str]] = []
    pages_of: dict[str, list[int | None]] = defaultdict(list)
    has_boxes = False
    for sheet in sheets:
        notes, page = list(sheet.warnings), sheet.frame.page
        if sheet.directions is not None:
            has_boxes = True
            texts.append((page, composer.add(sheet.directions, sheet.frame)))
        else:
            no_boxes = f"engine {reader.engine.name} gives no boxes"
            if asked.wants_table:
                raise UsageError(f"{no_boxes}, so no table can be picked; use another engine")
            if asked.grid or asked.unwrap or asked.format != "text":
                notes.append(f"{no_boxes}, so no layout was applied")
            texts.append((page, composer.add_text(sheet.text, page)))
        if sheet.is_empty and not notes:
            notes.append(NO_TEXT)
        for note in dict.fromkeys(notes):
            pages_of[note].append(page)
        if composer.is_done:
            break
    if asked.wants_table:
        text = composer.table(reader.name)
    elif asked.find is not None:
        text = "\n".join(text for _, text in texts if text) or NO_MATCH
    elif len(texts) == 1:
        text = texts[0][1]
    else:
        text = "\n\n".join(f"--- page {page} ---\n{text}".rstrip() for page, text in texts)
    return Perception(
        engine=reader.engine.name,
        task=reader.request.task,
        text=text,
        blocks=tuple(composer.blocks) if has_boxes and asked.find is None else None,
        matches=None if asked.find is None else tuple(composer.matches),
        ms=0,
        tokens=reader.usage.tokens,
        cost_usd=reader.usage.cost_usd,
        model=reader.usage.model,
        warnings=(*reader.warnings, *_by_page(pages_of), *composer.warnings),
    )


def _by_page(pages_of: dict[str, list[int | None]]) -> Iterator[str]:
    """Each warning once, with the pages that it is about."""
    for note, pages in pages_of.items():
        runs = groupby(enumerate(filter(None, pages)), lambda pair: pair[1] - pair[0])
        ranges = ([page for _, page in run] for _, run in runs)
        named = ",".join(f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in ranges)
        yield Message(f"page{'s' * (len(pages) > 1)} {named}: ", note) if named else note
