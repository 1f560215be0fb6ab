"""Reading a PDF's page as it looks: its own text where that holds, and pixels for the rest."""

import unicodedata
from collections import Counter
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field, replace
from difflib import SequenceMatcher
from hashlib import blake2b
from itertools import pairwise

from PIL import Image

from ..engines.contract import Reading
from ..layout.presentation import Frame
from ..media.pdf.answers import with_answers
from ..media.pdf.canvas import Canvas
from ..media.pdf.fields import with_fields
from ..media.pdf.figures import Figure, merged
from ..media.pdf.fonts import Doubt, Fonts
from ..media.pdf.glyphs import UNKNOWN
from ..media.pdf.page import Content, OwnLine, content_of
from ..messages import Message, Option
from ..text.lines import Line
from ..text.safe import one_line
from ..text.sheets import Direction, Rect, around, rect_of
from .sheets import Sheet

_SAMPLED_LINES = 3
_KEPT_READINGS = 32
_SHARPER = 1.3
_OCR_LAYER = Message(
    "its text is an invisible OCR layer, which may hold mistakes or lack lines; ",
    Option("force_ocr"),
    " reads the scan afresh",
)
_DAMAGED = "its content is damaged, so text may be missing or wrong; get or export the file again"


@dataclass
class PageReader:
    read_pixels: Callable[[Image.Image], Reading]
    _fonts: Fonts = field(default_factory=Fonts)
    # A logo or a slide's background is on every page, and is read once.
    _readings: dict[bytes, Reading] = field(default_factory=dict)

    def pixels(self, canvas: Canvas, frame: Frame) -> Sheet:
        return _with_damage(canvas, self._pixels(canvas, frame))

    def read(self, canvas: Canvas, frame: Frame) -> Sheet:
        return _with_damage(canvas, self._read(canvas, frame))

    def _pixels(self, canvas: Canvas, frame: Frame) -> Sheet:
        reading = self.read_pixels(canvas.draw(_area(frame)))
        directions = None if reading.lines is None else [Direction(list(reading.lines))]
        return Sheet(frame, directions, reading.text, reading.warnings)

    def _read(self, canvas: Canvas, frame: Frame) -> Sheet:
        area = _area(frame)
        content = content_of(canvas, area, self._fonts)
        wrong = self._wrong_lines(canvas, content)
        trusted = [own for own in content.lines if id(own) not in wrong]
        notes = list(_notes(content, trusted))
        is_sharp = any(figure.zoom > _SHARPER for figure in content.figures)
        if not (content.lines or content.fields or content.is_blank or is_sharp):
            sheet = self._pixels(canvas, frame)
            return replace(sheet, warnings=(*notes, *sheet.warnings))
        ways = _directions(content, trusted)
        drawn = {glyph.owner for own in trusted for glyph in own.glyphs}
        drawn -= {0, *(glyph.owner for own in wrong.values() for glyph in own.glyphs)}
        for figure, angle in _unread(content, wrong.values(), area):
            reading = self._figure(canvas, figure, angle, drawn)
            notes += reading.warnings
            known = ways[angle].lines
            known += [line for line in reading.lines or () if not _is_among(line, known)]
        # Upright text comes first, and is often the caption of what lies on its side.
        ordered = sorted(ways.values(), key=lambda way: (way.angle != 0, -len(way.lines)))
        return Sheet(frame, [_moved(way, area) for way in ordered], warnings=tuple(notes))

    def _wrong_lines(self, canvas: Canvas, content: Content) -> dict[int, OwnLine]:
        wrong: dict[int, OwnLine] = {}
        for doubt in content.doubts:
            font = doubt.font
            lines = [own for own in content.lines if any(g.style.font == font for g in own.glyphs)]
            if not lines or not self._is_wrong(canvas, doubt, lines):
                lines = [own for own in lines if _has_broken_word(own)]
            wrong |= {id(own): own for own in lines}
        return wrong

    def _is_wrong(self, canvas: Canvas, doubt: Doubt, lines: list[OwnLine]) -> bool:
        """Whether the pixels of a few lines disagree with what the font says they are."""
        font, name, odd, _ = doubt
        glyphs = [glyph for own in lines for glyph in own.glyphs if glyph.style.font == font]
        if name in self._fonts.wrong:
            return True
        lines = [own for own in lines if _longest_stretch(own, font) >= 3]
        if not lines:
            return False  # A font of signs, which no engine would read better.
        if sum(glyph.text == UNKNOWN for glyph in glyphs) > 0.3 * len(glyphs):
            return sum(glyph.right - glyph.left < glyph.style.size for glyph in glyphs) > 8
        odd = odd - {UNKNOWN}
        lines = sorted(lines, key=lambda own: -len(odd.intersection(own.line.text)))
        tally: Counter[bool] = Counter()
        for own in (own for own in lines[:_SAMPLED_LINES] if odd.intersection(own.line.text)):
            rect = rect_of(own.line).grown(0.5 * own.line.height).turned(own.angle)
            others = {g.owner for line in lines for g in line.glyphs} - {
                g.owner for g in own.glyphs
            }
            reading = self._figure(canvas, Figure(rect), own.angle, others - {0})
            seen = [
                line
                for line in reading.lines or ()
                if own.line.top < line.middle < own.line.bottom and (line.confidence or 1) > 0.5
            ]
            if seen or doubt.is_unmapped:
                text = "".join(line.text for line in sorted(seen, key=lambda line: line.left))
                tally.update(_agreement(own.line.text, text, odd))
        if tally[False] > max(1, 0.5 * tally[True]):
            self._fonts.wrong.update([name] if name else [])
            return True
        self._fonts.sound[name] |= odd
        return False

    def _figure(
        self, canvas: Canvas, figure: Figure, angle: int, without: Collection[int]
    ) -> Reading:
        """Its lines, in the page's pixels as they are when turned by `angle`."""
        rect = figure.rect.within(Rect(0, 0, *canvas.size))
        if not rect.area:
            return Reading(lines=())
        picture = canvas.draw(rect, figure.zoom, without)
        if angle:
            picture = picture.rotate(angle, Image.Resampling.BICUBIC, True, fillcolor="white")
        level = rect.turned(-angle)
        reading = self._remembered(picture, figure.may_hold_text)
        lines = _stacked(reading.text, picture.size) if reading.lines is None else reading.lines
        placed = (_scaled(line, 1 / figure.zoom).moved(level.left, level.top) for line in lines)
        return replace(reading, lines=tuple(placed))

    def _remembered(self, picture: Image.Image, may_hold_text: bool) -> Reading:
        darkest, brightest = picture.convert("L").getextrema()
        if darkest == brightest:
            return Reading(lines=())
        if not may_hold_text:
            from ..media.barcodes import barcodes_in

            return Reading(lines=tuple(barcodes_in(picture)))
        key = blake2b(picture.tobytes()).digest()
        known = self._readings.pop(key, None)
        self._readings[key] = known or self.read_pixels(picture)
        if len(self._readings) > _KEPT_READINGS:
            del self._readings[next(iter(self._readings))]
        return self._readings[key]


def _with_damage(canvas: Canvas, sheet: Sheet) -> Sheet:
    return replace(sheet, warnings=(_DAMAGED, *sheet.warnings)) if canvas.is_damaged else sheet


def _area(frame: Frame) -> Rect:
    x, y, width, height = frame.region
    return Rect(x, y, x + width, y + height)


def _notes(content: Content, trusted: list[OwnLine]) -> Iterator[str]:
    if content.has_ocr_layer:
        yield _OCR_LAYER
    if content.hidden:
        yield "text that does not show was left out: it is painted over, clipped or invisible"
    elif content.is_cut_off:
        yield "text is cut off at the edge of its cell or of the page, so its end may be missing"
    if len(trusted) < len(content.lines):
        yield "a font's Unicode map is missing or wrong, so its lines were read from the pixels"
    if any(UNKNOWN in own.line.text for own in trusted):
        yield f"{UNKNOWN} stands for a sign that its font does not name"
    if struck := [f'"{one_line(text, 40)}"' for own in trusted if (text := _struck_in(own))]:
        yield f"{len(struck)} line(s) hold text that is struck through: {'; '.join(struck[:3])}"
    if content.comments:
        yield "comments that show only when they are clicked were left out"
    if content.layered_notes:
        yield "a note or a field on a layer was read, though the layer may be switched off"


def _struck_in(own: OwnLine) -> str:
    struck = [glyph for glyph in own.glyphs if glyph.is_struck]
    places = zip(own.line.text, own.line.centres, strict=True) if struck else ()
    return "".join(c for c, x in places if struck[0].left <= x <= struck[-1].right)


def _directions(content: Content, trusted: list[OwnLine]) -> dict[int, Direction]:
    main = _main_angle(content)
    ways = {angle: Direction([], angle) for angle in (main, *(own.angle for own in content.lines))}
    for own in trusted:
        ways[own.angle].lines.append(own.line)
    for way in ways.values():
        way.rules = [] if way.angle % 90 else [rule.turned(-way.angle) for rule in content.rules]
    ways[main].lines = with_answers(with_fields(ways[main].lines, content.fields, main))
    return ways


def _main_angle(content: Content) -> int:
    lengths: Counter[int] = Counter({0: 0})
    for own in content.lines:
        lengths[own.angle] += len(own.glyphs) * (own.angle % 90 == 0)
    return lengths.most_common(1)[0][0]


def _unread(
    content: Content, wrong: Collection[OwnLine], area: Rect
) -> Iterator[tuple[Figure, int]]:
    """The parts to be read from pixels, each with the angle of its text."""
    main = _main_angle(content)
    for angle in {main, *(own.angle for own in wrong)}:
        figures = content.figures if angle == main else []
        rects = [
            rect_of(own.line).grown(own.line.height / 2) for own in wrong if own.angle == angle
        ]
        if rects:
            block = Figure(around(rects).turned(angle).within(area))
            figures = merged([*figures, block])
        yield from ((figure, angle) for figure in figures)


def _moved(way: Direction, area: Rect) -> Direction:
    if not area.left and not area.top:
        return way
    x, y, _, _ = Rect(area.left, area.top, area.left, area.top).turned(-way.angle)
    rules = [rule.moved(-x, -y) for rule in way.rules]
    return Direction([line.moved(-x, -y) for line in way.lines], way.angle, rules)


def _scaled(line: Line, factor: float) -> Line:
    edges = {name: edge * factor for name, edge in rect_of(line)._asdict().items()}
    level = line.level and _scaled(line.level, factor)
    return replace(line, **edges, centres=tuple(x * factor for x in line.centres), level=level)


def _stacked(text: str, size: tuple[int, int]) -> list[Line]:
    """An engine without boxes has its lines set down the picture that they came from."""
    texts = [line for line in text.splitlines() if line.strip()]
    step = min(size[1] / max(len(texts), 1), 40)
    return [
        Line(line, 0, at * step, size[0], (at + 1) * step, loose=True)
        for at, line in enumerate(texts)
    ]


def _is_among(seen: Line, known: list[Line]) -> bool:
    """A picture may show the very text that is typed over it."""
    x, y = rect_of(seen).centre
    near = (line.text for line in known if rect_of(line).holds(x, y))
    return any(
        seen.text in text or SequenceMatcher(None, seen.text, text).ratio() > 0.7 for text in near
    )


def _has_broken_word(own: OwnLine) -> bool:
    """As when a font names all its glyphs but its ligatures."""
    return UNKNOWN in own.line.text and any(
        a.style is b.style
        and b.left - a.right < 0.1 * a.style.size
        and (a.text + b.text).count(UNKNOWN) == 1
        and (a.text + b.text).replace(UNKNOWN, "").isalpha()
        for a, b in pairwise(own.glyphs)
    )


def _longest_stretch(own: OwnLine, font: int) -> int:
    marks = "".join("x" if glyph.style.font == font else " " for glyph in own.glyphs)
    return max(map(len, marks.split()), default=0)


def _agreement(claimed: str, seen: str, odd: set[str]) -> Iterator[bool]:
    """For each of the odd characters in a line, whether it was seen there."""
    claimed, seen = ("".join(text.split()) for text in (claimed, seen))
    bare = [[unicodedata.normalize("NFD", c)[0].lower() for c in text] for text in (claimed, seen)]
    blocks = SequenceMatcher(None, bare[0], bare[1], autojunk=False).get_matching_blocks()
    matched = {at for start, _, size in blocks if size > 1 for at in range(start, start + size)}
    return (at in matched for at, character in enumerate(claimed) if character in odd)
