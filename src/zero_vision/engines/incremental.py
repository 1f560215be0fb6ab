"""Showing an outside engine only those lines of a frame that it has not read before."""

from dataclasses import replace

import numpy as np

from ..media.pixmap import Pixmap
from ..text.lines import Line
from ..text.sheets import Rect
from . import Engine
from .contract import Reading, Request
from .ink_cache import InkCache
from .screen.detection.detector import Detector
from .screen.detection.joining import lines_to_read
from .screen.pixels import Pixels, ink_of


def read_new_lines(
    engine: Engine, pixels: Pixels, request: Request, known: InkCache[list[Line]]
) -> Reading:
    found = Detector().find(pixels)
    unread, lines, new = pixels.copy(), [], []
    for box in lines_to_read(found.lines):
        rect = box.rect.padded(0.1 * box.size)
        if not (ink := ink_of(pixels[area := rect.slices])).size:
            continue
        if match := known.find(ink):
            lines += [line.moved(rect.left + match[1], rect.top) for line in match[0]]
            unread[area] = np.median(pixels[area][0], axis=0)
        else:
            new.append((rect, ink))
    if lines and not new and not found.slanted and not found.turned:
        return Reading(lines=tuple(lines))
    reading = engine.read(Pixmap(unread), request)
    if reading.lines is None:
        return reading
    for rect, ink in new:
        over = [line for line in reading.lines if _overlaps(line, rect)]
        if over and all(_lies_within(line, rect) for line in over):
            known.add(ink, [line.moved(-rect.left, -rect.top) for line in over])
    return replace(reading, lines=(*lines, *reading.lines))


def _overlaps(line: Line, rect: Rect) -> bool:
    return (
        rect.top <= line.middle <= rect.bottom and line.left < rect.right and line.right > rect.left
    )


def _lies_within(line: Line, rect: Rect) -> bool:
    return line.left > rect.left - rect.height and line.right < rect.right + rect.height
