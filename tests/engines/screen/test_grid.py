"""The rules of a terminal's grid, on cells that are drawn by hand."""

from dataclasses import replace

import numpy as np
import pytest

from zero_vision.engines.screen.assembly.likeness import agreed
from zero_vision.engines.screen.assembly.panes import Pane, panes_of
from zero_vision.engines.screen.assembly.patches import is_a_cursors_top
from zero_vision.engines.screen.assembly.strokes import with_drawings
from zero_vision.engines.screen.detection.box import LineBox
from zero_vision.engines.screen.recognition.reading import Glyph, Reading

PANE = Pane(pitch=10.0, origin=15.0, size=16.0, leading=20.0, baselines={0: 26.0}, rows={})


def drawn(shapes):
    pixels = np.zeros((90, 120, 3), np.uint8)
    for (row, column), shape in shapes.items():
        cell = pixels[11 + 20 * row :, 10 + 10 * column :][:20, :10]
        if shape in ("ring", "dotted ring"):
            cell[3:15, 2:8], cell[4:14, 3:7] = 255, 0
            cell[7:11, 4:6] = 255 * (shape == "dotted ring")
        elif shape == "stroke":
            cell[:, 5] = 255
        else:
            cell[:], cell[1:-1, 1:-1] = 255, 255 * (shape == "block")
    return pixels


def letters(cells):
    return "".join(cells[place].character for place in sorted(cells))


def test_cells_with_the_same_pixels_get_the_same_character():
    pixels = drawn({(0, 0): "ring", (0, 2): "ring", (1, 0): "ring"})
    cells = {(0, 0): Glyph("O", 0, 0.99), (0, 2): Glyph("0", 0, 0.6)}
    assert letters(agreed(pixels, PANE, cells, {(1, 0)})) == "OOO"


@pytest.mark.parametrize(("column", "expected"), [(1, "O0O"), (2, "000")])
def test_two_shapes_in_one_word_are_two_characters(column, expected):
    """Another word may be in bold or italics."""
    pixels = drawn({(0, 0): "ring", (0, column): "dotted ring", (1, 0): "ring"})
    likely = Glyph("0", 0, 0.9, rival="O")
    cells = {(0, 0): likely, (0, column): Glyph("0", 0, 1.0), (1, 0): likely}
    assert letters(agreed(pixels, PANE, cells, set())) == expected


@pytest.mark.parametrize("cursor", ["block", "outline"])
def test_the_top_of_a_cursor_is_no_underscore(cursor):
    cells = {(0, 2): Glyph("_", 0, 1.0)}
    assert is_a_cursors_top(drawn({(1, 2): cursor}), PANE, cells, (0, 2))
    assert not is_a_cursors_top(drawn({(1, 6): cursor}), PANE, cells, (0, 2))


def test_the_side_of_a_window_is_no_pipe():
    cells = {(0, 0): Glyph("│", 0, 0.9), (0, 2): Glyph("O", 0, 1.0)}
    pixels = drawn({(0, 0): "stroke", (0, 2): "ring"})
    assert letters(with_drawings(pixels, PANE, cells, set())) == "O"


def test_a_row_that_was_found_too_low_is_placed_by_the_others():
    glyphs = [Glyph(letter, 15 + 10 * at, 1.0) for at, letter in enumerate("assertion")]
    rows = [Reading(LineBox(-10, 120, 20 * row, 16), glyphs, True) for row in range(12)]
    rows[5] = replace(rows[5], box=rows[5].box._replace(middle=103))
    ((pane,), _) = panes_of(rows)
    assert np.diff([pane.baseline_of(row) for row in sorted(pane.rows)]) == pytest.approx([20] * 11)


@pytest.mark.parametrize(("sure_shape", "expected"), [("ring", "1l"), ("dotted ring", "ll")])
def test_a_doubtful_letter_is_its_rival_if_the_sure_ones_look_otherwise(sure_shape, expected):
    pixels = drawn({(0, 0): "dotted ring", (1, 4): sure_shape})
    cells = {(0, 0): Glyph("l", 0, 0.6, rival="1"), (1, 4): Glyph("l", 0, 1.0)}
    assert letters(agreed(pixels, PANE, cells, set())) == expected
