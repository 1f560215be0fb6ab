"""Reading the images and pages of one file, one at a time."""

import os
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from functools import partial

from PIL import Image

from ..engines import Engine
from ..engines.contract import Reading, Request
from ..errors import UsageError
from ..layout.presentation import Frame
from ..media import pictures
from ..media.source import kind_of
from ..messages import Message, Option
from ..results import Perception, Tokens
from ..text.lines import Line
from ..text.safe import one_line
from ..text.sheets import Direction, Popup
from .image_options import ImageOptions

NO_TEXT = "no text was found"
_QUICKLY_DECODED = 16_000_000  # Pixels. Ctrl-C cannot stop a thread, so it gets no long job.


@dataclass(frozen=True)
class Sheet:
    """One image, or one page, as it was read. An engine without boxes fills `text`."""

    frame: Frame
    directions: list[Direction] | None
    text: str = ""
    warnings: tuple[str, ...] = ()

    @property
    def is_empty(self) -> bool:
        return not self.text and not any(way.lines for way in self.directions or ())


def read_with_codes(read: Callable[[Image.Image], Reading], picture: Image.Image) -> Reading:
    """The picture's text, and the content of its barcodes."""
    from ..media.barcodes import with_barcodes, without_barcodes
    from ..media.pixmap import pixmap_of

    reading = read(picture := pixmap_of(picture))
    unread: list[str] = []
    lines = with_barcodes(picture, reading.lines or (), unread)
    if reading.lines is None:
        text = "\n".join([reading.text, *(line.text for line in lines)])
        return replace(reading, text=text, warnings=(*reading.warnings, *unread))
    warnings = reading.warnings
    if warnings and (codes := [line for line in lines if line.kind]):
        # They may be about the codes' patterns, taken for text.
        warnings = read(without_barcodes(picture, codes)).warnings
    return replace(reading, lines=lines, warnings=(*warnings, *unread))


def direction_of(picture: Image.Image, lines: Sequence[Line]) -> Direction:
    from ..media.cues import with_cues

    return with_cues(picture, lines)


def covering(popups: Sequence[Popup]) -> Iterator[str]:
    if cuts := [popup.cut for popup in popups if popup.cut is not None]:
        examples = "; ".join([f'"{one_line(line.text, 40)}"' for cut in cuts for line in cut][:3])
        hides = f"cuts lines short, such as {examples}" if examples else "may hide some of it"
        yield f"a menu, dialog or window seems to lie over other text, and {hides}"


@dataclass
class Usage:
    """What a model's answers have added up to."""

    tokens: Tokens | None = None
    cost_usd: float | None = None
    model: str | None = None

    def add(self, used: Reading | Perception) -> None:
        self.model = self.model or used.model
        if used.tokens:
            before = self.tokens or Tokens(0, 0)
            self.tokens = Tokens(
                before.input + used.tokens.input, before.output + used.tokens.output
            )
        if used.cost_usd is not None:
            self.cost_usd = (self.cost_usd or 0) + used.cost_usd


@dataclass
class SheetReader:
    engine: Engine
    request: Request
    options: ImageOptions
    warnings: list[str] = field(default_factory=list)
    usage: Usage = field(default_factory=Usage)

    @property
    def name(self) -> str:
        return pictures.name_of(self.options.source)

    def sheets(self) -> Generator[Sheet]:
        source = self.options.source
        if isinstance(source, Image.Image):
            yield self._picture(pictures.upright(source, self.name))
        elif kind_of(data := pictures.load_bytes(source)) == "pdf":
            yield from self._pages(data)
        else:
            yield from self._frames(data)

    def read(self, picture: Image.Image) -> Reading:
        read = partial(self.engine.read, request=self.request)
        describes = self.request.task == "describe"
        reading = read(picture) if describes else read_with_codes(read, picture)
        self.usage.add(reading)
        return reading

    def _picture(self, picture: Image.Image, page: int | None = None) -> Sheet:
        from ..media.pixmap import pixmap_of

        region = pictures.fit_region(self.options.region, picture.size)
        reading = self.read(part := pixmap_of(pictures.crop(picture, region)))
        frame = Frame(region, picture.size, page)
        if reading.lines is None:
            return Sheet(frame, None, reading.text, reading.warnings)
        direction = direction_of(part, reading.lines)
        notes = covering(direction.cues.popups)
        return Sheet(frame, [direction], reading.text, (*reading.warnings, *notes))

    def _frames(self, data: bytes) -> Iterator[Sheet]:
        image = pictures.open_image(data, self.name)
        count = pictures.count_pages(image, self.name)
        if pictures.is_animation(image):
            self.warnings.append("only the first frame of this animation was read")
        for number in self._numbers(count):
            image.seek(number - 1)
            decode = partial(pictures.upright, image, self.name, data)
            is_quick = image.width * image.height < _QUICKLY_DECODED
            # A PNG's decoder loads the same libraries as the engine, so one would only wait.
            is_beside = is_quick and image.format != "PNG"
            picture = self.engine.loading_beside(decode) if is_beside else decode()
            yield self._picture(picture, number if count > 1 else None)

    def _pages(self, data: bytes) -> Iterator[Sheet]:
        from ..media.pdf.document import Pdf
        from .pdf_pages import PageReader

        options = self.options
        if not isinstance(options.password, str | None):
            raise UsageError(Message(Option("password"), " must be text; give it as a string"))
        password = options.password or os.environ.get("ZEROVISION_PDF_PASSWORD")
        wants_pixels = options.force_ocr or self.request.task == "describe"
        pages = PageReader(self.read)
        with closing(Pdf(data, self.name, password)) as pdf:
            if pdf.is_xfa:
                self.warnings.append("this is an XFA form, whose pages only Adobe Reader fills in")
            if pdf.attachments:
                self.warnings.append(f"{pdf.attachments} file(s) attached to the PDF were not read")
            numbers = self._numbers(pdf.count)
            for done, number in enumerate(numbers):
                if options.on_progress:
                    options.on_progress(done, len(numbers))
                with pdf.page(number) as canvas:
                    region = pictures.fit_region(options.region, canvas.size)
                    frame = Frame(region, canvas.size, number, is_document=True)
                    sheet = (pages.pixels if wants_pixels else pages.read)(canvas, frame)
                yield sheet

    def _numbers(self, count: int) -> list[int]:
        wanted = self.options.wanted_pages
        if wanted is None and count > 1:
            more = "1 more page" if count == 2 else f"{count - 1} more pages"
            rest = "2" if count == 2 else f"2-{count}"
            remedy = Message("use ", Option("pages"), f" {rest} or all")
            self.warnings.append(Message(f"read page 1 of {count}; {more}: ", remedy))
        return pictures.page_numbers(wanted, count, self.name)
