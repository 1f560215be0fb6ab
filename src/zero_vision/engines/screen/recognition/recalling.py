"""Reading only those lines of a video's frame that no earlier frame showed."""

from dataclasses import replace

from ...ink_cache import InkCache
from ..detection.box import LineBox
from ..pixels import ink_of
from .reading import Reading
from .recogniser import Recogniser


def read_or_recall(
    recogniser: Recogniser, boxes: list[LineBox], cache: InkCache[Reading]
) -> list[Reading]:
    readings, new = [], []
    for box in boxes:
        rect = box.rect.padded(0)
        ink = ink_of(recogniser.pixels[rect.slices])
        if ink.size and (match := cache.find(ink)):
            readings.append(_moved(match[0], rect.left + match[1], box))
        else:
            new.append((box, rect.left, ink))
    for (box, left, ink), reading in zip(
        new, recogniser.read([box for box, *_ in new]), strict=True
    ):
        readings.append(reading)
        if ink.size:
            cache.add(ink, _moved(reading, -left, box))
    return readings


def _moved(reading: Reading, dx: float, box: LineBox) -> Reading:
    return replace(
        reading, box=box, glyphs=[glyph._replace(x=glyph.x + dx) for glyph in reading.glyphs]
    )
