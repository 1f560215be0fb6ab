"""Text that is upside down, lies on its side or runs down columns: turn the picture and read it."""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from ...text.lines import Line
from ...text.sheets import Rect
from .columns import as_a_line
from .level import LevelReader, LevelText
from .pixels import Pixels, gathered


def with_turned_text(pixels: Pixels, level: LevelText, reader: LevelReader) -> list[Line]:
    """The level lines and the turned ones, all in the picture's own coordinates."""
    lines = level.lines
    whole = Rect(0, 0, *pixels.shape[1::-1])
    for rects, turns in ((level.inverted, (2,)), (level.found.turned, (1, 3))):
        # Characters of a column may also be found one by one, as short level lines.
        short = [
            Rect(n.left, n.top, n.right, n.bottom)
            for n in lines
            if rects and n.width < 2 * n.height
        ]
        regions = [
            r
            for r in gathered(rects + short, pixels.shape)
            if any(r.holds(s.right, s.bottom) for s in rects)
        ]
        length = sum(max(rect.width, rect.height) for rect in rects)
        is_most = length > sum(line.width for line in lines)
        for region in [whole] if is_most else regions:
            found = max(_readings(pixels, region, turns, reader), key=_worth)
            found = [line for line in found if is_most or _is_meant(line, rects)]
            old = [line for line in lines if any(_overlap(line, new) for new in found)]
            if _worth(found) > _worth(old):
                lines = [line for line in lines if line not in old] + found
    for column in level.found.turned:
        lines = _with_column(pixels, lines, column, reader)
    return lines


def _is_meant(line: Line, rects: list[Rect]) -> bool:
    """Icons and level letters also read as a character or two when they are turned."""
    is_seen = any(_overlap(line, Line("", *rect)) for rect in rects)
    return _worth([line]) > 2.4 or (is_seen and (line.confidence or 0) > 0.9)


def _with_column(pixels: Pixels, lines: list[Line], rect: Rect, reader: LevelReader) -> list[Line]:
    """Read sideways, small kana and stops are lost."""
    column = Line("", *rect, tilt=math.pi / 2)
    old = [line for line in lines if line.tilt > 1 and _overlap(line, column)]
    text = "".join(line.text for line in old)
    if 2 * sum("\u3040" < character < "\ua000" for character in text) <= len(text):
        return lines
    top, bottom = min(n.top for n in (column, *old)), max(n.bottom for n in (column, *old))
    rect = rect._replace(top=top, bottom=bottom)
    new = sorted(reader.read(as_a_line(pixels, rect)).lines, key=lambda line: line.left)
    if _worth(new) < 0.8 * _worth(old):
        return lines
    confidence = min(line.confidence or 0 for line in new)
    column = Line(
        "".join(n.text for n in new).replace(" ", ""), *rect, confidence, tilt=column.tilt
    )
    return [*(line for line in lines if not _overlap(line, column)), column]


def _readings(
    pixels: Pixels, region: Rect, turns: tuple[int, ...], reader: LevelReader
) -> Iterator[list[Line]]:
    """`turns` are quarter turns against the clock. The first that is clearly right is the last."""
    part = pixels[region.slices]
    for turn in turns:
        text = reader.read(np.ascontiguousarray(np.rot90(part, turn)))
        lines = [
            _turned_back(line, turn, part.shape).moved(region.left, region.top)
            for line in text.lines
        ]
        yield lines
        if not text.inverted and _worth(lines) > 15:
            return


def _turned_back(line: Line, turn: int, shape: tuple[int, ...]) -> Line:
    height, width = shape[:2]
    left, top, right, bottom = {
        1: (width - line.bottom, line.left, width - line.top, line.right),
        2: (width - line.right, height - line.bottom, width - line.left, height - line.top),
        3: (line.top, height - line.right, line.bottom, height - line.left),
    }[turn]
    tilt = line.tilt + math.remainder(turn, 4) * math.pi / 2
    return replace(line, left=left, top=top, right=right, bottom=bottom, centres=(), tilt=tilt)


def _overlap(line: Line, other: Line) -> bool:
    across = min(line.right, other.right) - max(line.left, other.left)
    down = min(line.bottom, other.bottom) - max(line.top, other.top)
    return min(across, down) > 0.3 * min(line.height, line.width)


def _worth(lines: list[Line]) -> float:
    return sum(sum(map(str.isalnum, line.text)) * (0.2 + (line.confidence or 0)) for line in lines)
