"""An element while it is being worked out."""

from collections.abc import Iterator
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

    def walk(self) -> Iterator["Node"]:
        for child in self.children:
            yield child
            yield from child.walk()
