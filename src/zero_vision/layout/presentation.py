"""Turning an engine's lines into the text and blocks of a result."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import get_args

from ..errors import UsageError, require_choice
from ..results import Block, Box, BoxStyle, Region
from ..text.lines import Line
from . import TextFormat, arrange, arrange_grid

MAX_GRID_SIDE = 50


def parse_grid(grid: str | tuple[int, int]) -> tuple[int, int]:
    spelled = grid if isinstance(grid, str) else "x".join(map(str, grid))
    match = re.fullmatch(r"\s*([1-9]\d?)\s*[xX×]\s*([1-9]\d?)\s*", spelled)
    if not match or max(map(int, match.groups())) > MAX_GRID_SIDE:
        raise UsageError(f"grid {grid!r} is not COLUMNSxROWS, each 1 to {MAX_GRID_SIDE}; try 3x3")
    return int(match[1]), int(match[2])


@dataclass(frozen=True)
class Presentation:
    format: TextFormat
    bbox: BoxStyle
    grid: tuple[int, int] | None

    def __post_init__(self) -> None:
        require_choice("format", self.format, get_args(TextFormat))
        require_choice("bbox", self.bbox, get_args(BoxStyle))

    def show(
        self, lines: Sequence[Line], region: Region, size: tuple[int, int], page: int | None
    ) -> tuple[str, list[Block]]:
        """`lines` are in the pixels of `region`, a part of an image of this size."""
        if self.grid is None:
            whole = arrange(lines)
            text, ordered = whole.text(self.format), list(whole.lines)
        else:
            cells = arrange_grid(lines, (region.width, region.height), self.grid)
            text = "\n\n".join(
                f"{label}\n{cell.text(self.format)}".rstrip() for label, cell in cells
            )
            ordered = [line for _, cell in cells for line in cell.lines]
        return text, [
            Block(
                text=line.text,
                confidence=None if line.confidence is None else round(line.confidence, 3),
                bbox=self._box(line.moved(region.x, region.y), *size),
                clipped=_touches_edge(line, region) or None,
                page=page,
            )
            for line in ordered
        ]

    def _box(self, line: Line, width: int, height: int) -> Box:
        left, right = (min(max(x, 0), width) for x in (line.left, line.right))
        top, bottom = (min(max(y, 0), height) for y in (line.top, line.bottom))
        if self.bbox == "px":
            return Box(
                round(left), round(top), round(right) - round(left), round(bottom) - round(top)
            )
        y = top if self.bbox == "css" else height - bottom
        shares = left / width, y / height, (right - left) / width, (bottom - top) / height
        return Box(*(round(share, 5) for share in shares))


def _touches_edge(line: Line, region: Region) -> bool:
    return min(line.left, line.top, region.width - line.right, region.height - line.bottom) < 1
