"""Tick boxes and radio buttons that are only drawn, as in a form that was flattened or printed."""

from collections import defaultdict

from ...text.sheets import Rect
from .annotations import Field
from .canvas import Canvas
from .glyphs import UNKNOWN, Glyph

_MOST_SHAPES = 600
_MARKS = frozenset("xX×✓✔✕✖✗✘●■◆★•" + UNKNOWN)
_INK = 70  # Of 255, from the paper.


def drawn_ticks(
    canvas: Canvas, squares: list[Rect], glyphs: list[Glyph], area: Rect
) -> tuple[list[Field], set[Glyph]]:
    """With the glyphs that mark them.

    Icons and a legend's keys are square too, so it takes a marked and an empty box of one size.
    """
    if not 1 < len(squares) < _MOST_SHAPES:
        return [], set()
    boxes: list[Rect] = []
    for square in sorted(squares, key=lambda square: -square.width):
        if area.holds(*square.centre) and not any(box.holds(*square.centre) for box in boxes):
            boxes.append(square)
    by_size: dict[int, list[tuple[Field, list[Glyph]]]] = defaultdict(list)
    places = [(glyph, (glyph.left + glyph.right) / 2) for glyph in glyphs if not glyph.style.angle]
    for box in boxes:
        row = [(g, x) for g, x in places if box.top < g.baseline - 0.3 * g.style.size < box.bottom]
        inside = [glyph for glyph, x in row if box.left < x < box.right]
        is_apart = sum(box.grown(2).meets(other) for other in boxes) == 1
        is_marked = len(inside) == 1 and (
            inside[0].text in _MARKS or "Dingbats" in inside[0].style.name
        )
        may_be_one = is_apart and len(row) > len(inside) and (is_marked or not inside)
        if may_be_one and (text := _state(canvas, box)):
            size = next((s for s in by_size if abs(s - box.width) < 4), round(box.width))
            by_size[size].append((Field(text, box, is_tick=True), inside))
    alike = [own for own in by_size.values() if len({"x" in tick.text for tick, _ in own}) == 2]
    found = [pair for own in alike for pair in own]
    return [tick for tick, _ in found], {glyph for _, inside in found for glyph in inside}


def _state(canvas: Canvas, box: Rect) -> str | None:
    """None if it has no outline, or is a patch of colour."""
    picture = canvas.draw(box).convert("L")

    def shades(*shares: float) -> bytes:
        left, top, right, bottom = (round(share * picture.width) for share in shares)
        return picture.crop((left, top, right, bottom)).tobytes()

    # A circle's outline comes near its middle, and the dot of a chosen one fills that.
    darkest, lightest = min(shades(0.3, 0.3, 0.7, 0.7)), max(shades(0.22, 0.22, 0.78, 0.78))
    outline, corner = min(shades(0, 0.4, 0.2, 0.6)), shades(0, 0, 0.13, 0.13)
    is_marked = lightest - darkest > _INK
    if not is_marked and (darkest < 200 or darkest - outline < _INK / 2):
        return None
    mark = "x" if is_marked else " "
    is_round = max(corner) - min(corner) < _INK / 2 < min(corner) - outline
    return f"({mark})" if is_round else f"[{mark}]"
