"""Box drawing, from the strokes that leave each cell.

Within one line, a terminal's rule looks just like a window's frame or a pipe. What tells them
apart is that it keeps to the middle of the cells and joins up with its neighbours.
"""

import unicodedata
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from statistics import median

import numpy as np

from ..networks import Floats
from ..pixels import Pixels
from ..recognition.alphabet import BOX_DRAWING
from ..recognition.reading import Glyph
from .panes import Cells, Pane, Place
from .patches import patches_of

_STEPS = {"UP": (-1, 0), "DOWN": (1, 0), "LEFT": (0, -1), "RIGHT": (0, 1)}
_OPPOSITE = {"UP": "DOWN", "DOWN": "UP", "LEFT": "RIGHT", "RIGHT": "LEFT"}
_BOTH = {"VERTICAL": ("UP", "DOWN"), "HORIZONTAL": ("LEFT", "RIGHT")}
_STRAIGHT = [set(arms) for arms in _BOTH.values()]
_LINES = BOX_DRAWING.rstrip("█░")
_ROUNDED = dict(zip("┌┐└┘", "╭╮╰╯", strict=True))
_HEIGHT = 1.4  # Of a patch, in sizes.
_FAINT = 0.3  # Against the ink of letters.
_HEAVY = 0.235  # In pitches.

Arms = dict[str, float]  # The ink across each arm that a cell has.


def with_drawings(pixels: Pixels, pane: Pane, cells: Cells, unread: set[Place]) -> Cells:
    likely = unread | {place for place, glyph in cells.items() if _may_be_drawn(glyph)}
    ruled = {row for row, _ in likely}
    places = sorted(likely | {p for p, g in cells.items() if g.character == "-" and p[0] in ruled})
    if not places:
        return cells
    patches = dict(zip(places, patches_of(pixels, pane, places, _HEIGHT), strict=True))
    distinct = {patch.tobytes(): patch for patch in patches.values()}  # A rule repeats one cell.
    known = {key: _arms(patch, pane.pitch) for key, patch in distinct.items()}
    measured = {place: known[patch.tobytes()] for place, patch in patches.items()}
    arms = {
        place: set(measured[place] or _arms_of(cells[place].character if place in cells else " "))
        for place in places
    }
    text = {place: glyph for place, glyph in cells.items() if glyph.character not in _LINES}
    drawn = dict(text)
    rows, columns = (
        range(min(side), max(side) + 1) for side in zip(*text or [(0, 0)], strict=True)
    )
    corners = sum(own not in _STRAIGHT for own in arms.values() if own)
    letters = list(text)[:: len(text) // 20 + 1] or places
    faint = _FAINT * pane.pitch * median(patches_of(pixels, pane, letters, 1).max(axis=(1, 2)))
    for drawing in _drawings(arms):
        is_straight = all(arms[place] in _STRAIGHT for place in drawing)
        strength = max(float(patches[place].max()) for place in drawing) * pane.pitch
        is_likely = drawing[0] in text or (drawing[0] in cells and drawing[0][1] in columns)
        if is_straight and len(drawing) == 1 and not is_likely:
            continue  # A caret, or the side of a cursor or a window.
        # A bold pipe may fill its row. A drawn line that is as thick has corners somewhere.
        is_bold = measured[drawing[0]].get("UP", 0) > 0.18 * strength and not corners
        is_bold &= 3 * sum(place in cells for place in drawing) > len(drawing)
        if (
            is_straight
            and "UP" in arms[drawing[0]]
            and (is_bold or not _are_joined([patches[p] for p in drawing]))
        ):
            pipes = [p for p in drawing if p not in text and (is_bold or p in cells)]
            drawn |= {place: Glyph("|", 0, 1.0) for place in pipes}
        elif strength < faint and corners < 4 and len(drawing) > 1:
            continue  # A divider or an indent guide that crosses the middles of cells by chance.
        elif not _is_a_frame(drawing, arms, rows, columns):
            traced = _traced({p: measured[p] for p in drawing}, patches, _HEAVY * strength)
            if not is_straight and _is_an_icon(traced, cells):
                for place in drawing:
                    drawn.pop(place, None)
                continue
            for place, character in traced.items():
                if character and not (
                    is_straight and place in text and text[place].character != "|"
                ):
                    drawn[place] = Glyph(character, 0, 1.0)
                elif place in cells:
                    drawn[place] = cells[place]
    return drawn


def _is_an_icon(traced: dict[Place, str], cells: Cells) -> bool:
    """Thick strokes in a cell or two, which join nothing and were not surely read."""
    is_heavy = any(any(_arms_of(character).values()) for character in traced.values() if character)
    is_sure = any(cells[place].probability > 0.9 for place in traced if place in cells)
    return is_heavy and len(traced) < 3 and not is_sure


def _may_be_drawn(glyph: Glyph) -> bool:
    return glyph.character in _LINES + "|" or (
        glyph.probability < 0.9 and not glyph.character.isalnum()
    )


def _arms(patch: Floats, pitch: float) -> Arms:
    """None, if the cell holds anything but strokes from its middle to its edges."""
    height, width = patch.shape
    is_inked = patch > 0.3 * patch.max()
    ys, xs = (np.abs(np.arange(side) - (side - 1) / 2) / pitch for side in patch.shape)
    if is_inked[(ys > 0.45) & (ys < 0.75)][:, xs > 0.34].any():
        return {}
    top = max(0, round((height - 1) / 2 - 0.65 * pitch))
    body = np.flatnonzero(ys < 0.75)
    across = {
        "UP": (patch[top], xs), "DOWN": (patch[height - 1 - top], xs),
        "LEFT": (patch[body, :2].min(axis=1), ys[body]),
        "RIGHT": (patch[body, width - 2 :].min(axis=1), ys[body]),
    }  # fmt: skip
    arms = {}
    for name, (ink, distances) in across.items():
        (inked,) = (ink > 0.3 * patch.max()).nonzero()
        if len(inked):
            if np.ptp(inked) >= len(inked) or distances[inked].min() > (
                0.17 if distances is xs else 0.25
            ):
                return {}
            arms[name] = float(ink.sum())
    return arms if len(arms) > 1 else {}


def _are_joined(patches: list[Floats]) -> bool:
    """Upright strokes, one under the other. Pipes leave a gap between their rows."""
    half = len(patches[0]) // 2
    pairs = (np.concatenate([upper[half:], lower[:half]]) for upper, lower in pairwise(patches))
    return any(between.max(axis=1).min() > 0.5 * between.max() for between in pairs)


def _drawings(arms: dict[Place, set[str]]) -> Iterator[list[Place]]:
    """Each set of cells whose arms meet."""
    free = {place for place, own in arms.items() if own}
    for start in sorted(free):
        if start in free:
            free.remove(start)
            drawing = [start]
            for place in drawing:
                for neighbour in _met(place, arms):
                    if neighbour in free:
                        free.remove(neighbour)
                        drawing.append(neighbour)
            yield drawing


def _met(place: Place, arms: dict[Place, set[str]]) -> list[Place]:
    ahead = {name: (place[0] + _STEPS[name][0], place[1] + _STEPS[name][1]) for name in arms[place]}
    return [other for name, other in ahead.items() if _OPPOSITE[name] in arms.get(other, ())]


def _is_a_frame(
    drawing: list[Place], arms: dict[Place, set[str]], rows: range, columns: range
) -> bool:
    """It runs outside all the text, and has neither a branch nor four corners on the grid."""
    if any(len(arms[p]) > 2 for p in drawing) or all(len(_met(p, arms)) == 2 for p in drawing):
        return False
    is_beside = (
        all(row in rows for row, _ in drawing)
        and len(drawing) < 12
        and any("RIGHT" in arms[p] and columns.start - 5 < p[1] for p in drawing)
    )
    return not is_beside and not any(row in rows and column in columns for row, column in drawing)


def _traced(
    arms: dict[Place, Arms], patches: dict[Place, Floats], heavy: float
) -> dict[Place, str]:
    """The characters of one drawing. Its corners are all round or all square."""
    characters = {
        place: _by_arms().get(frozenset((name, width > heavy) for name, width in own.items()), "")
        for place, own in arms.items()
    }
    arcs = [_is_an_arc(arms[p], patches[p]) for p in arms if characters[p] in _ROUNDED]
    styles = _ROUNDED if 2 * sum(arcs) >= len(arcs) else {}
    return {place: styles.get(character, character) for place, character in characters.items()}


def _is_an_arc(arms: Arms, patch: Floats) -> bool:
    """An arc cuts the corner where its two arms would meet."""
    y, reach = patch[:, 0 if "LEFT" in arms else -1].argmax(), 2 * patch.shape[1] // 3
    x = patch[y - reach if "UP" in arms else min(y + reach, len(patch) - 1)].argmax()
    return bool(patch[y, x] < 0.3 * patch.max())


@cache
def _arms_of(character: str) -> dict[str, bool]:
    """Whether each arm is heavy, from the character's name in Unicode."""
    name = unicodedata.name(character, "").partition("BOX DRAWINGS ")[2]
    return {
        arm: "HEAVY" in clause or (name.startswith("HEAVY") and "LIGHT" not in clause)
        for clause in name.split(" AND ")
        for word in clause.split()
        for arm in _BOTH.get(word, (word,))
        if arm in _STEPS
    }


@cache
def _by_arms() -> dict[frozenset[tuple[str, bool]], str]:
    solid = (c for c in map(chr, range(0x2500, 0x254C)) if "DASH" not in unicodedata.name(c))
    return {frozenset(_arms_of(character).items()): character for character in solid}
