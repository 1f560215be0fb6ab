"""The rules of a terminal's grid, on cells that are drawn by hand."""

from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest

from zero_vision.engines.screen.assembly.cells import cells_of, read_once
from zero_vision.engines.screen.assembly.likeness import agreed
from zero_vision.engines.screen.assembly.lines import rows_of
from zero_vision.engines.screen.assembly.panes import Pane, panes_of
from zero_vision.engines.screen.assembly.patches import are_edges, is_a_cursors_top
from zero_vision.engines.screen.assembly.strokes import with_drawings
from zero_vision.engines.screen.assembly.zeros import with_true_zeros
from zero_vision.engines.screen.detection.box import MARGIN, LineBox
from zero_vision.engines.screen.recognition.reading import Glyph, Reading

PANE = Pane(pitch=10.0, origin=15.0, size=16.0, leading=20.0, baselines={0: 26.0}, rows={})


def drawn(shapes):
    pixels = np.zeros((90, 120, 3), np.uint8)
    for (row, column), shape in shapes.items():
        cell = pixels[11 + 20 * row :, 10 + 10 * column :][:20, :10]
        if shape in ("ring", "dotted ring"):
            cell[3:15, 2:8], cell[4:14, 3:7] = 255, 0
            cell[8:10, 4:6] = 255 * (shape == "dotted ring")
        elif shape == "stroke":
            cell[:, 5] = 255
        elif shape == "rule":
            cell[10] = 255
        elif shape == "hyphen":
            cell[10, 2:8] = 255
        elif shape == "corner":
            cell[10, :6] = cell[10:, 5] = 255
        else:
            cell[:], cell[1:-1, 1:-1] = 255, 255 * (shape == "block")
    return pixels


def letters(cells):
    return "".join(cells[place].character for place in sorted(cells))


def test_cells_with_the_same_pixels_get_the_same_character():
    pixels = drawn({(0, 0): "ring", (0, 2): "ring", (1, 0): "ring"})
    cells = {(0, 0): Glyph("O", 0, 0.99), (0, 2): Glyph("0", 0, 0.6)}
    assert letters(agreed(pixels, PANE, cells, {(1, 0)})) == "OOO"


def test_cells_that_differ_by_a_dot_keep_their_own_characters():
    pixels = drawn({(0, 0): "ring", (0, 2): "ring"})
    pixels[20, 35] = 255
    cells = {(0, 0): Glyph("O", 0, 0.99), (0, 2): Glyph("0", 0, 0.6)}
    assert letters(agreed(pixels, PANE, cells, set())) == "O0"


def rings(dots, read, rival=""):
    """What becomes of some rings, of which those with a `.` in `dots` have one in the middle."""
    shapes = {(0, at): "dotted ring" if dot == "." else "ring" for at, dot in enumerate(dots)}
    cells = {(0, at): Glyph(c, 0, 0.8, rival=rival) for at, c in enumerate(read)}
    return with_true_zeros(drawn(shapes), PANE, cells)


@pytest.mark.parametrize(
    ("dots", "read", "expected"),
    [
        ("..  ", "0000", "00OO"),
        ("... ", "00OO", "000O"),
        ("    ", "00O0", "00O0"),
        ("..      ", "00000000", "00000000"),
    ],
)
def test_where_zeros_have_a_dot_it_tells_them_from_the_letter(dots, read, expected):
    assert letters(rings(dots, read)) == expected


def test_a_zero_that_was_changed_against_the_recogniser_is_doubtful():
    assert rings(".. ", "000")[0, 2].probability < 0.7 < rings(".. ", "000", "O")[0, 2].probability


@pytest.mark.parametrize("cursor", ["block", "outline"])
def test_the_top_of_a_cursor_is_no_underscore(cursor):
    cells = {(0, 2): Glyph("_", 0, 1.0)}
    assert is_a_cursors_top(drawn({(1, 2): cursor}), PANE, cells, (0, 2))
    assert not is_a_cursors_top(drawn({(1, 6): cursor}), PANE, cells, (0, 2))


@pytest.mark.parametrize(
    ("bottom", "lightness", "is_edge"), [(30, 255, False), (50, 255, True), (30, 30, True)]
)
def test_the_top_of_a_bar_or_a_faint_divider_is_no_underscore(bottom, lightness, is_edge):
    pixels = drawn({})
    pixels[28:bottom, 10:70] = lightness
    assert are_edges(pixels, PANE, {}, [(0, 2)]) == [is_edge]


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


@pytest.mark.parametrize(("column", "expected"), [(2, "└O"), (9, "O")])
def test_a_corner_is_part_of_a_row_only_near_its_text(column, expected):
    cells = {(0, 0): Glyph("└", 0, 0.9), (0, column): Glyph("O", 0, 1.0)}
    assert letters(with_drawings(drawn({(0, column): "ring"}), PANE, cells, set())) == expected


@pytest.mark.parametrize(("shape", "expected"), [("rule", "O──┐O"), ("hyphen", "O--┐O")])
def test_a_dash_that_runs_into_a_corner_is_a_rule(shape, expected):
    pixels = drawn({(0, 0): "ring", (0, 1): shape, (0, 2): shape, (0, 3): "corner"})
    cells = {(0, at): Glyph(character, 0, 1.0) for at, character in enumerate("O--┐O")}
    assert letters(with_drawings(pixels, PANE, cells, set())) == expected


def line_at(left, baseline, text, pitch=10):
    glyphs = [
        Glyph(letter, left + pitch * at, 1.0, text[at - 1] == " ")
        for at, letter in enumerate(text)
        if letter != " "
    ]
    reach = 5 + 16 * MARGIN
    return Reading(LineBox(left - reach, glyphs[-1].x + reach, baseline - 5, 16), glyphs, True)


def test_a_line_number_half_a_cell_off_does_not_bend_the_grid():
    def numbered(row):
        number, code = line_at(20, 20 * row, f"3{row}"), line_at(55, 20 * row, "iy = func(ix)")
        glyphs = [*number.glyphs, code.glyphs[0]._replace(follows_space=True), *code.glyphs[1:]]
        return Reading(number.box._replace(right=code.box.right), glyphs, True)

    (pane,), others = panes_of([numbered(row) for row in range(4)])
    assert (pane.pitch, pane.origin % 10) == pytest.approx((10, 5))
    assert [other.letters for other in others] == ["30", "31", "32", "33"]


def test_a_column_that_fits_by_chance_beyond_other_text_is_in_another_pane():
    columns = ((15, "interface"), (160, "running"), (305, "firefox"))
    panes, _ = panes_of([line_at(x, 20 * row, word) for x, word in columns for row in range(4)])
    assert [{reading.letters for reading in pane.readings} for pane in panes] == [
        {word} for _, word in columns
    ]


def test_a_row_is_parted_where_other_text_stands_in_it():
    cells = {(0, column): Glyph("x", 0, 1.0) for column in (0, 1, 8)}
    assert [row.text for row in rows_of(PANE, cells, [line_at(50, 26, "27")])] == ["xx", "x"]
    assert [row.text for row in rows_of(PANE, cells, [line_at(50, 46, "27")])] == ["xx      x"]


def test_a_three_that_follows_nothing_is_no_power():
    three = Glyph("3", 0, 1.0, is_raised=True)
    cells = {(0, 0): three, (0, 2): Glyph("m", 0, 1.0), (0, 3): three}
    assert [row.text for row in rows_of(PANE, cells, [])] == ["3 m³"]


@pytest.mark.parametrize(("seen", "kept", "lines"), [(" ...)", "", 1), ("(...)", "(...)", 0)])
def test_signs_between_two_rows_are_given_once_and_whole(seen, kept, lines):
    cells = {(0, at): Glyph(sign, 0, 1.0) for at, sign in enumerate(seen) if sign != " "}
    cells, others = read_once(PANE, cells, [line_at(15, 34, "(...)")])
    assert (letters(cells), len(others)) == (kept, lines)


@pytest.mark.parametrize(("sure_shape", "expected"), [("ring", "1l"), ("stroke", "ll")])
def test_a_doubtful_letter_is_its_rival_if_the_sure_ones_look_otherwise(sure_shape, expected):
    pixels = drawn({(0, 0): "stroke", (1, 4): sure_shape})
    cells = {(0, 0): Glyph("l", 0, 0.8, rival="1"), (1, 4): Glyph("l", 0, 1.0)}
    settled = agreed(pixels, PANE, cells, set())
    assert letters(settled) == expected
    assert (settled[0, 0].probability < 0.7) == (expected == "1l")


@pytest.mark.parametrize(("leading", "count"), [(20, 1), (32, 0)])
def test_rows_that_are_as_far_apart_as_a_tables_are_no_pane(leading, count):
    panes, _ = panes_of([line_at(15, leading * row, "Header: queue") for row in range(5)])
    assert len(panes) == count


def test_a_line_with_two_letters_in_one_cell_is_not_read_as_cells():
    rows = [line_at(15, 20 * row, "load the records") for row in range(4)]
    joined = line_at(15, 80, "open the f le now")
    f = joined.letters.index("f")
    pair = [Glyph("f", 103, 1.0, True), Glyph("i", 107, 1.0)]
    joined = joined.holding([*joined.glyphs[:f], *pair, *joined.glyphs[f + 1 :]])
    assert panes_of([*rows, joined])[1] == [joined]


def looked_at_again(first, inked, again):
    """The rows of a pane, whose second look gives the glyphs in `again` by their columns."""
    pane = replace(PANE, rows={0: [first], 1: [line_at(15, 46, "more words")]})

    def read(boxes, views, places):
        for box, xs in zip(boxes, places, strict=True):
            columns = {round((x - 15) / 10): x for x in xs}
            yield Reading(box, [again[n]._replace(x=x) for n, x in columns.items() if n in again])

    recogniser = SimpleNamespace(pixels=drawn({(0, inked): "ring"}), read=read)
    return list(rows_of(pane, cells_of(pane, [], [], recogniser, ()), []))


def test_an_unclear_letter_that_touches_a_word_is_kept_and_doubted():
    row, _ = looked_at_again(line_at(15, 26, "hell"), 4, {4: Glyph("o", 0, 0.4)})
    assert (row.text, row.confidence < 0.7) == ("hello", True)


def test_a_likely_sign_that_a_second_look_misses_is_kept_and_doubted():
    first = line_at(15, 26, "{ id }")
    first = first.holding([*first.glyphs[:-1], first.glyphs[-1]._replace(probability=0.7)])
    row, _ = looked_at_again(first, 5, {})
    assert (row.text, row.confidence < 0.7) == ("{ id }", True)


def test_an_unlikely_sign_that_a_second_look_misses_leaves_its_row_in_doubt():
    first = line_at(15, 26, "{ id }")
    first = first.holding([*first.glyphs[:-1], first.glyphs[-1]._replace(probability=0.5)])
    row, other = looked_at_again(first, 5, {})
    assert (row.text, row.confidence < 0.7, other.confidence) == ("{ id", True, 1)
