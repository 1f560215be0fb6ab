"""What `see` returns. Every field is always present."""

from dataclasses import dataclass
from typing import Any, Literal

from ..results import Box, json_form

ElementKind = Literal[
    "window", "panel", "table", "button", "field", "control", "picture", "icon", "text"
]


@dataclass(frozen=True)
class Size:
    width: int
    height: int


@dataclass(frozen=True)
class Item:
    """A line of text. Its box is in whole percentages of the image, from the bottom left."""

    x: int
    y: int
    w: int
    h: int
    text: str


@dataclass(frozen=True, kw_only=True)
class Element:
    """It lies within the last element before it that is less deep. Its box is in pixels."""

    kind: ElementKind
    depth: int
    box: Box
    text: str | None = None
    color: str | None = None
    background: str | None = None
    border: str | None = None

    @property
    def line(self) -> str:
        """As the report shows it."""
        box = self.box
        parts = [
            f"{' ' * self.depth}{self.kind} {box.x},{box.y} {box.w}x{box.h}",
            self.text and f'"{self.text}"',
            self.color,
            self.background and f"on {self.background}",
            self.border and f"border {self.border}",
        ]
        return " ".join(filter(None, parts))


@dataclass(frozen=True, kw_only=True)
class Channel:
    enabled: bool = True
    ok: bool = True
    error: str | None = None


@dataclass(frozen=True, kw_only=True)
class OcrChannel(Channel):
    items: tuple[Item, ...] = ()


@dataclass(frozen=True, kw_only=True)
class AsciiChannel(Channel):
    art: str = ""


@dataclass(frozen=True, kw_only=True)
class VlmChannel(Channel):
    model: str | None = None
    text: str | None = None


@dataclass(frozen=True, kw_only=True)
class ElementsChannel(Channel):
    items: tuple[Element, ...] = ()
    omitted: int = 0  # Lesser elements, for which there was no room.


@dataclass(frozen=True)
class Channels:
    ocr: OcrChannel
    ascii: AsciiChannel
    vlm: VlmChannel
    elements: ElementsChannel = ElementsChannel()


@dataclass(frozen=True, kw_only=True)
class Sight:
    """One image as text: its words, its elements, its brightness, and a model's description."""

    path: str | None
    image: Size
    channels: Channels
    warnings: tuple[str, ...] = ()

    def to_dict(self) -> dict[str, Any]:
        return dict(json_form(self, keep_none=True))
