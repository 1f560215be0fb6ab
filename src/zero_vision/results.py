"""What a read of pixels returns, and the JSON form that all results share."""

from dataclasses import dataclass, fields, is_dataclass
from typing import Any, Literal, NamedTuple

from .messages import Message

Task = Literal["transcribe", "describe"]
Level = Literal["accurate", "fast"]
BoxStyle = Literal["vision", "css", "px"]


def json_form(value: Any, *, keep_none: bool = False) -> Any:
    """Turn dataclasses into dicts with camelCase names, leaving out fields that are None."""
    if is_dataclass(value):
        items = ((field.name, getattr(value, field.name)) for field in fields(value))
        return {
            camel(name): json_form(item, keep_none=keep_none)
            for name, item in items
            if keep_none or item is not None
        }
    if isinstance(value, tuple | list):
        return [json_form(item, keep_none=keep_none) for item in value]
    return str(value) if isinstance(value, Message) else value


def camel(name: str) -> str:
    first, *rest = name.split("_")
    return first + "".join(word.title() for word in rest)


class Region(NamedTuple):
    """A part of an image, in pixels from its top left."""

    x: int
    y: int
    width: int
    height: int


@dataclass(frozen=True)
class Box:
    """A rectangle on the whole upright image, in the style that `bbox` asked for."""

    x: float
    y: float
    w: float
    h: float


@dataclass(frozen=True, kw_only=True)
class Block:
    """A line of text, one cell of a table, or the content of a barcode."""

    text: str
    confidence: float | None = None
    bbox: Box
    clipped: bool | None = None
    page: int | None = None
    kind: str | None = None  # "qr-code" or "barcode".


@dataclass(frozen=True, kw_only=True)
class ImageMatch:
    """A line that holds the phrase of `find`. The box is that of the phrase alone."""

    text: str
    path: str | None = None  # In the result of a folder.
    page: int | None = None
    bbox: Box | None = None


@dataclass(frozen=True)
class Tokens:
    input: int
    output: int


@dataclass(frozen=True)
class TranscriptEntry:
    """Text that became readable `t` seconds into a video. `changes` asks for the other two."""

    t: float
    text: str
    removed: tuple[str, ...] | None = None  # Lines that vanished then.
    blank: bool | None = None  # The screen went blank then.


@dataclass(frozen=True, kw_only=True)
class Perception:
    """The result of every engine, for an image, a PDF or a video."""

    ok: bool = True
    engine: str
    task: Task
    path: str | None = None
    text: str
    blocks: tuple[Block, ...] | None = None
    matches: tuple[ImageMatch, ...] | None = None
    transcript: tuple[TranscriptEntry, ...] | None = None
    next_start: float | None = None
    ms: int
    tokens: Tokens | None = None
    cost_usd: float | None = None
    model: str | None = None
    warnings: tuple[str, ...] = ()

    def to_dict(self) -> dict[str, Any]:
        return dict(json_form(self))
