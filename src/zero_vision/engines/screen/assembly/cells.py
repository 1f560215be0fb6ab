"""Reading a pane cell by cell, so that every inked cell gives a character."""

from collections.abc import Iterator, Sequence
from itertools import compress

import numpy as np

from ....text.sheets import Rect
from ..detection.box import LineBox
from ..detection.maps import MIDDLE_HEIGHT
from ..recognition.alphabet import BOX_DRAWING, FOREIGN, HAN, HANGUL, KANA, PLACEHOLDERS
from ..recognition.reading import Reading
from ..recognition.recogniser import Recogniser, View
from .dots import without_space_marks
from .likeness import agreed
from .panes import Cells, Pane, Place, is_crowded
from .patches import are_edges, are_inked_low, crossed, inked_cells, is_a_cursors_top
from .strokes import with_drawings
from .zeros import with_true_zeros

_SURE = 0.9
_LIKELY = 0.6
_POSSIBLE = 0.4
_LIKE_A_FRAME = PLACEHOLDERS + BOX_DRAWING + "-–—~=|/\\[]"
_LOWERED = (View(zoom=0.9, drop=0.09),)
_OFF_CENTRE = 0.65  # What is left of a probability when its character lies between two cells.


def cells_of(
    pane: Pane,
    others: list[Reading],
    taken: list[Rect],
    recogniser: Recogniser,
    views: Sequence[View],
) -> Cells:
    """The ink of `others`, and what other panes have `taken`, is not this pane's to read."""
    pixels, (cells, doubtful) = recogniser.pixels, _placed(pane)
    rows, columns = (
        range(min(side), max(side) + 1) for side in zip(*cells, *doubtful, strict=True)
    )
    blocked = [other.box.core for other in others if not _may_be_misplaced(other, pane)]
    inked = inked_cells(pixels, pane, rows, columns, blocked + taken)
    # One row does not tell where others would lie.
    inked = {place for place in inked if len(pane.rows) > 1 or place[0] in rows} | doubtful.keys()
    new = sorted(inked - cells.keys() - doubtful.keys())
    lined = set(compress(new, crossed(pixels, pane, new)))
    new = [place for place in new if place not in lined]
    # Ink from edge to edge is a frame, unless it is read as underscores or as a wide letter.
    seen = {*cells, *doubtful, *(place for place in new if place[0] in rows)}
    wide = [
        place
        for run in _runs(sorted(lined), 1)
        if _adjoins(run, seen) or (len(run) < 4 and run[0][1] in columns)
        for place in run
    ]
    asked = sorted([*new, *wide, *doubtful])
    read = _read_at(pane, asked, recogniser, views)
    for place, glyph in read.items():
        is_inside = place[0] in rows and place[1] in columns and place not in lined
        is_likely = glyph.probability > (_LIKELY if is_inside else _SURE)
        is_named = glyph.character not in (_LIKE_A_FRAME if place in lined else PLACEHOLDERS)
        if is_named and (place in doubtful or is_likely):
            cells[place] = glyph._replace(rival=glyph.rival or doubtful.get(place, glyph).rival)
    # What was seen at first and is now read as nothing stays, as doubtful as it was.
    cells = {
        place: glyph for place, glyph in doubtful.items() if glyph.probability > _LIKELY
    } | cells
    letters = {place for place, glyph in cells.items() if glyph.character.isalnum()}
    # An unclear letter that touches a word is nearly always a part of it.
    unclear = [p for p, glyph in read.items() if p not in cells and glyph.character.isalnum()]
    for run in (run for run in _runs(sorted(unclear), 1) if _adjoins(run, letters, 1)):
        cells |= {p: read[p]._replace(probability=min(read[p].probability, _LIKELY)) for p in run}
    # Some fonts hang their underscores so low that the usual crop cuts them off.
    unread = [place for place in asked if place not in cells]
    runs = _runs(list(compress(unread, are_inked_low(pixels, pane, unread))), 1)
    low = [place for run in runs if len(run) < 4 and _adjoins(run, letters) for place in run]
    for place, glyph in _read_at(pane, low, recogniser, _LOWERED).items():
        if glyph.character == "_" and glyph.probability > _LIKELY:
            cells[place] = glyph._replace(probability=_LIKELY)  # It may be an underline's dash.
    if cells:
        cells = agreed(pixels, pane, cells, set(asked) - cells.keys())
        cells = with_true_zeros(pixels, pane, cells)
    cells = with_drawings(pixels, pane, cells, inked - cells.keys())
    cells = _doubting_gaps(cells, doubtful)
    scores = [place for place, glyph in cells.items() if glyph.character == "_"]
    tops = set(compress(scores, are_edges(pixels, pane, cells, scores)))
    tops.update(place for place in scores if is_a_cursors_top(pixels, pane, cells, place))
    cells = {place: glyph for place, glyph in cells.items() if place not in tops}
    return without_space_marks(pixels, pane, cells, inked)


def _doubting_gaps(cells: Cells, guesses: Cells) -> Cells:
    """A cell that is left empty, though a character was seen there, puts its neighbour in doubt."""
    doubted = {}
    for row, column in guesses.keys() - cells.keys():
        guess = guesses[row, column]
        if guess.probability > _POSSIBLE and guess.character not in PLACEHOLDERS + BOX_DRAWING:
            for place in cells.keys() & {(row, column + step) for step in (-2, -1, 1, 2)}:
                glyph = cells[place]
                doubted[place] = glyph._replace(probability=min(glyph.probability, _LIKELY))
    return cells | doubted


def _adjoins(run: list[Place], cells: set[Place], reach: int = 2) -> bool:
    (row, first), (_, last) = run[0], run[-1]
    return any({(row, first - n), (row, last + n)} & cells for n in range(1, reach + 1))


def _may_be_misplaced(reading: Reading, pane: Pane) -> bool:
    """Such as a row of underscores, whose baseline is hard to find."""
    scripts = HAN + HANGUL + KANA + FOREIGN * (len(reading.glyphs) > 4)
    unnamed = [glyph.probability for glyph in reading.glyphs if glyph.character in scripts]
    is_unnamed = 3 * len(unnamed) > len(reading.glyphs) or max(unnamed, default=0) > _SURE
    is_signs = 2 * reading.alphanumerics < len(reading.glyphs)
    is_weak = is_signs or (
        reading.confidence < _LIKELY and (reading.is_monospace or len(reading.glyphs) < 3)
    )
    is_alike = 0.6 < reading.box.size / pane.size < 1.6
    return is_weak and is_alike and not is_unnamed and not is_crowded(reading)


def read_once(pane: Pane, cells: Cells, others: list[Reading]) -> tuple[Cells, list[Reading]]:
    """Where cells and a line come from the same ink, the cells stay if they hold most of it."""
    kept, echoes = [], set[Place]()
    for reading in others:
        if _may_be_misplaced(reading, pane):
            rows = {pane.row_at(reading.box.baseline + shift * pane.size) for shift in (-0.3, 0.3)}
            columns = [round((glyph.x - pane.origin) / pane.pitch) for glyph in reading.glyphs]
            shared = [cells.keys() & {(row, column) for column in columns} for row in rows]
            if max(map(len, shared)) > (0.6 if reading.confidence < _SURE else 0.9) * len(columns):
                continue
            echoes.update(*shared)
        kept.append(reading)
    if echoes:
        echoes.difference_update(*_placed(pane))
    return {place: glyph for place, glyph in cells.items() if place not in echoes}, kept


def _placed(pane: Pane) -> tuple[Cells, Cells]:
    """The glyphs that are sure and alone in the middle of a cell, and the others."""
    placed: Cells = {}
    doubtful: Cells = {}
    for row, readings in pane.rows.items():
        for reading in readings:
            box, glyphs = reading.box, reading.glyphs
            if _is_a_tail_and_carets(reading):
                glyphs = glyphs[1:]  # If that cell has ink of its own, it is read for that.
            error = max(abs(box.size - pane.size), abs(box.baseline - pane.baseline_of(row)))
            least = _SURE if error < 0.12 * pane.size else 1  # A bad crop is read again.
            for glyph in glyphs:
                exact = (glyph.x - pane.origin) / pane.pitch
                place = row, round(exact)
                is_clear = glyph.probability > least and abs(exact - place[1]) < 0.25
                if is_clear and place not in placed and place not in doubtful:
                    placed[place] = glyph
                else:
                    placed.pop(place, None)
                    doubtful[place] = (
                        glyph
                        if abs(exact - place[1]) < 0.25
                        else glyph._replace(probability=_OFF_CENTRE * glyph.probability)
                    )
    return placed, doubtful


def _is_a_tail_and_carets(reading: Reading) -> bool:
    """Carets are cropped so high that the tail of a `(` in the row above passes for a backtick."""
    return reading.letters.startswith("`^") and not reading.letters[1:].strip("^~")


def _read_at(
    pane: Pane, places: list[Place], recogniser: Recogniser, views: Sequence[View]
) -> Cells:
    runs = list(_runs(places, 7))
    xs = [np.array([pane.x_of(column) for _, column in run], np.float32) for run in runs]
    boxes = [
        LineBox(
            pane.x_of(run[0][1] - 3.5), pane.x_of(run[-1][1] + 3.5),
            pane.baseline_of(run[0][0]) - MIDDLE_HEIGHT * pane.size, pane.size,
        )
        for run in runs
    ]  # fmt: skip
    return {
        (run[0][0], round((glyph.x - pane.origin) / pane.pitch)): glyph
        for run, reading in zip(runs, recogniser.read(boxes, views, xs), strict=True)
        for glyph in reading.glyphs
    }


def _runs(places: list[Place], widest_step: int) -> Iterator[list[Place]]:
    run: list[Place] = []
    for row, column in places:
        if run and (row != run[-1][0] or column > run[-1][1] + widest_step):
            yield run
            run = []
        run.append((row, column))
    if run:
        yield run
