"""Reading level text: detect, recognise, assemble."""

from dataclasses import dataclass

from ...text.lines import Line
from ...text.sheets import Rect
from ..ink_cache import InkCache
from .assembly.bounds import fitted_to_ink
from .assembly.cells import cells_of, read_once
from .assembly.controls import with_controls
from .assembly.lines import lines_of, rows_of
from .assembly.panes import panes_of
from .detection.decoding import Found
from .detection.detector import Detector
from .detection.joining import lines_to_read
from .pixels import Pixels
from .ppocr import PpOcr
from .recognition.alphabet import BOX_DRAWING, FOREIGN, INVERTED
from .recognition.controls import controls_among
from .recognition.lone import with_lone_characters
from .recognition.other_scripts import UNREAD, with_other_scripts
from .recognition.reading import Reading
from .recognition.recalling import read_or_recall
from .recognition.recogniser import VIEWS, Recogniser
from .recognition.sifting import sifted
from .recognition.units import with_units
from .recognition.walls import parted_at_walls, walls_among

_SURE = 0.9
_ICON = 0.8
_LEGIBLE, _GUESS = 0.55, 0.3


@dataclass(frozen=True)
class LevelText:
    lines: list[Line]
    found: Found
    inverted: list[Rect]  # Lines that are upside down.
    illegible: int  # Lines in which no character could be made out.
    icons: list[Line]  # More likely those than the signs that they were read as.


@dataclass(frozen=True)
class LevelReader:
    ppocr: PpOcr
    threads: int
    looks_again: bool
    cache: InkCache[Reading] | None = None

    def read(self, pixels: Pixels) -> LevelText:
        found = Detector(self.threads).find(pixels)
        recogniser = Recogniser(pixels, self.threads)
        boxes = lines_to_read(found.lines)
        first = (
            read_or_recall(recogniser, boxes, self.cache) if self.cache else recogniser.read(boxes)
        )
        controls = controls_among(pixels, found)
        readings, illegible = sifted(first, controls)
        if walls := walls_among(pixels, readings):
            readings = parted_at_walls(recogniser, readings, walls, controls)
            readings = with_lone_characters(recogniser, readings, walls, controls)
        whole = [reading for reading in readings if not _is_sliced(reading, pixels)]
        readings, illegible = whole, illegible + len(readings) - len(whole)
        inverted = [r.box.rect for r in readings if _is_inverted(r)]
        readings = [reading for reading in readings if not _is_inverted(reading)]
        panes, others = panes_of([reading for reading in readings if not _is_garbled(reading)])
        others += filter(_is_garbled, readings)
        views = VIEWS[1:] if self.looks_again else VIEWS[:1]
        lines: list[Line] = []
        others = [reading for reading in map(_without_frames, others) if reading.glyphs]
        for at, pane in enumerate(panes):
            taken = [r.box.core for later in panes[at + 1 :] for r in later.readings]
            taken += [Rect(n.left, n.top, n.right, n.bottom).padded(-n.height / 4) for n in lines]
            taken += [earlier.rect for earlier in panes[:at]]
            cells, others = read_once(
                pane, cells_of(pane, others, taken, recogniser, views), others
            )
            apart = others + [r for other in panes if other is not pane for r in other.readings]
            lines += rows_of(pane, cells, apart)
        if self.looks_again:
            doubtful = [reading for reading in others if reading.confidence < _SURE]
            again = recogniser.read([reading.box for reading in doubtful], VIEWS)
            again = list(map(_without_frames, again))
            others, _ = sifted([r for r in others if r.confidence >= _SURE] + again, controls)
        others = with_units(others, [r for pane in panes for r in pane.readings], recogniser)
        for reading in with_other_scripts(pixels, others, self.ppocr, self.threads):
            if _is_garbled(reading):
                illegible += 1
            else:
                lines += lines_of(reading)
        icons = [line for line in lines if self.looks_again and _is_like_an_icon(line)]
        lines = [fitted_to_ink(pixels, line) for line in lines if line not in icons]
        return LevelText(with_controls(lines, controls), found, inverted, illegible, icons)


def _is_like_an_icon(line: Line) -> bool:
    """Of a few doubtful signs on their own, three in four are an icon. Brackets are code."""
    is_signs = not any(c.isalnum() or c in "()[]{}" + UNREAD for c in line.text)
    return is_signs and not line.pitch and len(line.text) < 5 and (line.confidence or 0) < _ICON


def _without_frames(reading: Reading) -> Reading:
    """Off the grid, an upright rule is a frame, and so is any rule or pipe that stands alone."""
    if reading.is_monospace and len(reading.glyphs) > 3:
        return reading
    is_alone = not reading.letters.strip("|" + BOX_DRAWING)
    return reading.holding([g for g in reading.glyphs if not is_alone and g.character not in "│┃║"])


def _is_inverted(reading: Reading) -> bool:
    return 2 * reading.letters.count(INVERTED) > max(len(reading.glyphs), 3)


def _is_garbled(reading: Reading) -> bool:
    return 0 < reading.mean_probability < (_LEGIBLE if len(reading.glyphs) > 3 else _GUESS)


def _is_sliced(reading: Reading, pixels: Pixels) -> bool:
    """The picture's edge leaves only the tips of its letters, which read as odd signs."""
    (height, width, _), x = pixels.shape, reading.glyphs[0].x
    if len(reading.glyphs) == 1 and min(x, width - x) < 0.15 * reading.box.size:
        return True
    room = min(reading.box.middle, height - reading.box.middle) / reading.box.size
    if room > 0.42:
        return False
    is_odd = bool({FOREIGN, INVERTED} & set(reading.letters)) or (
        room < 0.25 and 2 * reading.alphanumerics < len(reading.glyphs)
    )
    return is_odd and reading.confidence < _SURE
