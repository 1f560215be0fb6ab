"""Spreadsheets and statements, set as their programs set them."""

import pytest
from pdfs import pdf, stream, text

from zero_vision import read_image

FIGURE = 5.56  # The width of each, in Helvetica of 10 points.


def cell(words, x, y, font="H"):
    return text(words, x, y, font, 10) if words else ""


def amount(figures, right, y):
    width = FIGURE * (len(figures) - figures.count(".") / 2)
    return cell(figures, round(right - width, 2), y)


def rows_in(data, **options):
    return [line.split("\t") for line in read_image(data, **options).text.splitlines()]


@pytest.mark.parametrize("gap", [1.5, 3.5, 6])
def test_a_figure_is_parted_from_the_one_note_that_stands_hard_against_it(gap):
    rows = [["Qty", "Note", "Owner"], *([str(7**n), "", "Ann"] for n in range(6))]
    rows[5][1] = "Sold out"
    content = ""
    for at, (qty, note, owner) in enumerate(rows):
        y = 700 - 13 * at
        content += amount(qty, 130, y) if at else cell(qty, 100, y)
        content += cell(note, 130 + gap, y) + cell(owner, 220, y)
    assert rows_in(pdf(content)) == rows


def test_columns_are_parted_that_are_close_in_every_row():
    content = cell("Item", 72, 700) + cell("Total", 127.77, 700) + cell("Date", 153.5, 700)
    rows = [["Oak", "8645", "1981-10-01"], ["Fir", "47", "1996-01-17"], ["Elm", "910", "n/a"]]
    for at, (item, total, date) in enumerate(rows, 1):
        y = 700 - 13 * at
        content += cell(item, 72, y) + amount(total, 150, y) + cell(date, 153.5, y)
    assert rows_in(pdf(content)) == [["Item", "Total", "Date"], *rows]


def test_words_that_are_placed_one_by_one_and_fall_in_line_stay_in_one_cell():
    content = ""
    for at, (name, unit) in enumerate([("Oak", "kg"), ("Fir", "litres"), ("Elm", "kg")]):
        y = 700 - 13 * at
        content += cell(name, 72, y) + amount("12", 150, y) + cell(unit, 152.78, y)
    assert rows_in(pdf(content)) == [["Oak", "12 kg"], ["Fir", "12 litres"], ["Elm", "12 kg"]]


def test_a_ligature_whose_bytes_are_swapped_is_its_letters():
    cmap = "1 begincodespacerange <00> <ff> endcodespacerange 1 beginbfchar <ae> <66006900>"
    data = pdf(
        text("The pro\xaet is \xaene", font="W"),
        objects=[stream(f"begincmap {cmap} endbfchar endcmap")],
        fonts="/W <</Type/Font/Subtype/Type1/BaseFont/Helvetica/ToUnicode 3 0 R>>",
    )
    assert read_image(data).text == "The profit is fine"
