"""What `diff_images` returns, and its form as text."""

from dataclasses import dataclass
from typing import Any, Literal

from ..results import Box, json_form

ChangeKind = Literal["added", "removed", "changed", "moved", "restyled"]

UNCHANGED = "No changes: the pictures look the same."


@dataclass(frozen=True, kw_only=True)
class ImageChange:
    """`bbox` is in pixels from the top left: of the earlier image if removed, else of the later."""

    kind: ChangeKind
    text: str | None = None
    before: str | None = None
    bbox: Box
    detail: str | None = None

    @property
    def line(self) -> str:
        box = self.bbox
        parts = [
            f"{self.kind} {box.x},{box.y} {box.w}x{box.h}",
            self.text and f'"{self.text}"',
            self.before and f'was "{self.before}"',
            self.detail and f"({self.detail})",
        ]
        return " ".join(filter(None, parts)).replace("\n", r"\n")


@dataclass(frozen=True, kw_only=True)
class ImageDiff:
    """`text` has a line for each change."""

    ok: bool = True
    engine: str
    text: str
    changes: tuple[ImageChange, ...]
    ms: int
    warnings: tuple[str, ...] = ()

    def to_dict(self) -> dict[str, Any]:
        return dict(json_form(self))
