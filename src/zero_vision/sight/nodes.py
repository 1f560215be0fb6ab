"""An element while it is being worked out."""

from dataclasses import dataclass, field

from ..scene.pixels import Colour
from ..text.sheets import Rect
from .results import ElementKind


@dataclass(eq=False)
class Node:
    kind: ElementKind
    rect: Rect
    lines: list[str] = field(default_factory=list)
    ink: Colour | None = None
    size: float = 0.0  # Of its type.
    table: int | None = None  # The same for all the cells of one table.
    fill: Colour | None = None
    border: Colour | None = None
    is_rounded: bool = False
    is_whole: bool = False  # It was put together from boxes that touch.
    children: list["Node"] = field(default_factory=list)

    @property
    def has_text(self) -> bool:
        return bool(self.lines) or any(child.has_text for child in self.children)
