"""`see`: four channels over one image, none of which can fail another."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import TypeVar

from PIL.Image import Image

from ..config import Config, load_config
from ..engines import ENGINES, Engine
from ..engines.answers import Answers
from ..engines.contract import Request
from ..errors import UnavailableError, UnreadableError, UsageError, ZeroVisionError
from ..layout import Arrangement, arrange
from ..layout.drawn import sections_with
from ..media.pictures import Source, crop, fit_region, load_picture, path_of
from ..media.profiles import to_srgb
from ..messages import Message, Option
from ..results import Region
from ..sight import brightness
from ..sight.choice import describing_engine, requests_for, transcribing_engine
from ..sight.description import MAX_ERROR_CHARS, ask_in_turn, compose_prompt, reduce
from ..sight.results import (
    AsciiChannel,
    Channel,
    Channels,
    ElementsChannel,
    Item,
    OcrChannel,
    Sight,
    Size,
    VlmChannel,
)
from ..system.deadlines import Deadline
from ..text.lines import Line
from ..text.safe import one_line
from .sheets import covering, direction_of, read_with_codes

BUDGET_SECONDS = 240

T = TypeVar("T")
C = TypeVar("C", bound=Channel)


@dataclass(frozen=True, kw_only=True)
class SeeOptions:
    """The arguments of `see`."""

    source: Source
    ocr: bool = True
    ascii: bool = True
    vlm: bool = True
    elements: bool = True
    engine: str | None = None
    model: str | None = None
    prompt: str | None = None
    region: Sequence[int] | None = None


def see(
    source: Source,
    *,
    ocr: bool = True,
    ascii: bool = True,
    vlm: bool = True,
    elements: bool = True,
    engine: str | None = None,
    model: str | None = None,
    prompt: str | None = None,
    region: Sequence[int] | None = None,
) -> Sight:
    """Give an image to a reader that has only text: its lines, elements, layout and description.

    `source` is a path, encoded bytes or a Pillow image, and `region` is X, Y, W, H in pixels.
    The description runs only if a describing engine is named, by `engine` or in the user's
    settings; `prompt` asks it a question instead. A channel that fails says so in the result.
    Only bad arguments, a bad config file or an unreadable image raise.
    """
    return see_with(SeeOptions(**locals()))


def see_with(options: SeeOptions, answers: Answers | None = None) -> Sight:
    source, model, prompt = options.source, options.model, options.prompt
    budget = Deadline(BUDGET_SECONDS, "that is all the time that see has, so try a region")
    for name, text in (("path", path_of(source)), ("model", model), ("prompt", prompt)):
        if text is not None and not (isinstance(text, str) and text.strip()):
            raise UsageError(f"the {name} is empty or not text; give one, or leave it out")
    config = load_config()
    describer = describing_engine(options.engine, config) if options.vlm else None
    describer = describer and describer.remembering(answers)
    transcriber = transcribing_engine(options.engine, config)
    warnings: list[str] = []
    try:
        whole = load_picture(source, warnings)
    except UnreadableError as error:
        raise UnreadableError(error.message, "NOT_AN_IMAGE") from error
    area = fit_region(options.region, whole.size)
    look = _Look(crop(whole, area), area, Size(*whole.size), config, budget, warnings=warnings)
    channels = Channels(
        ocr=_attempt(OcrChannel, options.ocr, lambda: look.transcribe(transcriber)),
        elements=_attempt(
            ElementsChannel, options.elements, lambda: look.outline(transcriber, whole)
        ),
        ascii=_attempt(AsciiChannel, options.ascii, look.draw),
        vlm=_attempt(VlmChannel, options.vlm, lambda: look.describe(describer, model, prompt)),
    )
    return Sight(
        path=path_of(source), image=look.size, channels=channels, warnings=tuple(look.warnings)
    )


def _attempt(kind: type[C], enabled: bool, work: Callable[[], C]) -> C:
    if not enabled:
        return kind(enabled=False, ok=False, error="turned off for this call")
    try:
        return work()
    except ZeroVisionError as error:
        reason: str = error.message
    except Exception as error:  # Whatever went wrong, the other channels still count.
        reason = f"{type(error).__name__}: {error}"
    return kind(ok=False, error=one_line(reason, MAX_ERROR_CHARS))


@dataclass
class _Look:
    """One call's picture, and what its channels have found so far."""

    picture: Image
    area: Region
    size: Size
    config: Config
    budget: Deadline
    text: str = ""
    warnings: list[str] = field(default_factory=list)
    _has_tried: bool = False
    _arranged: Arrangement | None = None

    def transcribe(self, engine: Engine) -> OcrChannel:
        lines = self._read_text(engine).lines
        self.text = "\n".join(line.text for line in lines)
        return OcrChannel(items=tuple(map(self._item, lines)))

    def outline(self, engine: Engine, whole: Image) -> ElementsChannel:
        from ..sight.outline import outline_of

        if not self._has_tried:
            with suppress(ZeroVisionError):
                self._read_text(engine)
        if self._arranged is None:
            self.warnings.append("the elements have no text, since it could not be read")
        text = self._arranged or Arrangement([])
        find = partial(outline_of, self.picture, text, self.area, to_srgb(whole))
        return self._resample("finding elements", find)

    def _read_text(self, engine: Engine) -> Arrangement:
        self._has_tried = True
        deadline = self._limit("ocrTimeoutMs", self.config.see.ocr_timeout_ms)
        request = Request(config=self.config, deadline=deadline)
        read = partial(read_with_codes, lambda picture: engine.read(picture, request), self.picture)
        reading = deadline.wait_for("OCR", read, daemon=False) if engine.in_process else read()
        direction = direction_of(self.picture, reading.lines or ())
        self._arranged = Arrangement(sections_with(direction.cues, direction.lines))
        self.warnings += [*reading.warnings, *covering(direction.cues.popups)]
        return self._arranged

    def draw(self) -> AsciiChannel:
        columns = self.config.see.ascii_width
        art = self._resample("the ASCII layout", lambda: brightness.draw(self.picture, columns))
        if (rows := brightness.rows_for(self.picture.size, columns)) > brightness.MAX_ROWS:
            self.warnings.append(
                f"the ASCII layout is squeezed from {rows} rows to {brightness.MAX_ROWS}; "
                "look at a region for its true shape"
            )
        return AsciiChannel(art=art)

    def describe(self, engine: Engine | None, model: str | None, ask: str | None) -> VlmChannel:
        if engine is None:
            names = ", ".join(name for name, known in ENGINES.items() if known.describes)
            raise UnavailableError(
                Message(
                    "no describing engine is named; to turn descriptions on, pass ",
                    Option("engine"),
                    f" or set `see.engine` in the config to one of {names}",
                )
            )
        settings = self.config.see
        requests = requests_for(engine, model, self.config)
        prompt, warnings = compose_prompt(ask, self.text, engine)
        picture = self._resample("reducing", lambda: reduce(self.picture, settings.max_image_side))
        deadline = self._limit("vlmTimeoutMs", settings.vlm_timeout_ms)
        reading = ask_in_turn(engine, requests, picture, prompt, deadline)
        self.warnings += [*warnings, *reading.warnings]
        if len(reading.text) > settings.vlm_max_chars:
            self.warnings.append(
                f"the description was cut from {len(reading.text)} characters to "
                f"{settings.vlm_max_chars}; raise `see.vlmMaxChars` in the config"
            )
        return VlmChannel(model=reading.model, text=reading.text[: settings.vlm_max_chars])

    def _limit(self, setting: str, milliseconds: int) -> Deadline:
        return Deadline.set_by(f"see.{setting}", milliseconds).or_sooner(self.budget)

    def _resample(self, what: str, work: Callable[[], T]) -> T:
        deadline = self._limit("asciiTimeoutMs", self.config.see.ascii_timeout_ms)
        return deadline.wait_for(what, work, daemon=False)

    def _item(self, line: Line) -> Item:
        def percent(pixels: float, side: int, least: int = 0) -> int:
            return max(least, min(100, round(100 * pixels / side)))

        line, width, height = line.moved(*self.area[:2]), self.size.width, self.size.height
        return Item(
            x=percent(line.left, width),
            y=percent(height - line.bottom, height),
            w=percent(line.width, width, least=1),
            h=percent(line.height, height, least=1),
            text=arrange([line]).text() if line.kind else line.text,
        )
