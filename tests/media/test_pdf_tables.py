"""Spreadsheets, statements and scans, set as their programs set them."""

import pytest
from pdfs import pdf, picture, stream, text
from PIL import Image
from support import CASES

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


def statement(entries, *, ends_paid=False):
    """Its lines are evenly spaced, and nothing is drawn between them."""
    content, y = "", 700
    for date, details, *amounts in [["Date", "Details", "Out", "In"], *entries]:
        lines = details.split("\n")
        content += cell(date, 72, y)
        for at, line in enumerate(lines):
            content += cell(line, 140, y - 12 * at)
            if at == (len(lines) - 1) * ends_paid:
                content += amount(amounts[0], 380, y - 12 * at)
                content += amount(amounts[1], 450, y - 12 * at)
        y -= 12 * len(lines)
    return content


ENTRIES = [
    ["01 Mar", "Balance brought forward", "", "928.86"],
    ["", "Dalton\nRef 3343", "23.06", ""],
    ["03 Mar", "Anderson Group\nCard 2561 Leeds", "", "12.92"],
    ["04 Mar", "Jones", "122.61", ""],
    ["05 Mar", "Transfer to Harris and Mullen", "335.69", ""],
    ["", "West\nRef 9029", "42.26", ""],
]


@pytest.mark.parametrize("ends_paid", [False, True])
def test_each_entry_of_a_statement_is_one_row(ends_paid):
    read = read_image(pdf(statement(ENTRIES, ends_paid=ends_paid)), csv=True).text
    assert read.splitlines()[1:] == [",".join(row).replace("\n", " ") for row in ENTRIES]


def scan(rows, lefts, slope=0.0, pitches=(4.4, 5.6, 5, 6)):
    """With an OCR layer as Tesseract writes it: each word is stretched to its place."""
    content = "q 612 0 0 792 0 0 cm /I Do Q 3 Tr "
    for number, row in enumerate(rows):
        for column, (x, words) in enumerate(zip(lefts, row, strict=True)):
            for at, word in enumerate(words.split()):
                pitch = pitches[(number + column + at) % len(pitches)]
                content += f"{pitch / 0.06:.1f} Tz "
                content += cell(word + " ", x, round(700 - 15 * number + slope * x, 2), "C")
                x += pitch * (len(word) + 1)
    paper = picture(Image.new("L", (850, 1100), 255))
    return pdf(content, objects=[paper], resources="/XObject <</I 3 0 R>>")


@pytest.mark.parametrize("slope", [0, 0.012, -0.04])
def test_the_rows_of_an_ocr_layer_stay_whole_on_a_crooked_scan(slope):
    rows = [[f"0{day} Mar 2024", "Card payment Harris", f"{day}4.50"] for day in range(1, 9)]
    data = scan(rows, (72, 180, 500), slope)
    assert rows_in(data) == rows
    box = read_image(data, find="14.50", bbox="px").matches[0].bbox
    assert box.y + box.h / 2 == pytest.approx((92 - 3.4 - slope * 512) * 200 / 72, abs=4)


def test_an_ocr_layer_over_typewriting_keeps_its_indentation():
    data = scan([["while lines remain:", ""], ["", "print(lines.pop())"]] * 2, (72, 96), 0, [6])
    assert read_image(data).text.splitlines()[1] == "    print(lines.pop())"


def test_a_cells_second_line_is_no_title_between_two_ruled_tables():
    rows = [["Date", "Details", "Out", "In"], *ENTRIES]
    content, y = "70 712 m 460 712 l S\n", 700
    for date, details, out, paid_in in rows:
        content += cell(date, 72, y) + amount(out, 380, y) + amount(paid_in, 450, y)
        for line in details.split("\n"):
            content, y = content + cell(line, 140, y), y - 19
        content += f"70 {y + 12} m 460 {y + 12} l S\n"
    lines = read_image(pdf(content), csv=True).text.splitlines()
    assert lines == [",".join(row).replace("\n", " ") for row in rows]


def test_a_lists_bullets_are_no_column():
    report = read_image(CASES / "programs/libreoffice-report.pdf", pages="all").text
    assert "• Berth 4 is closed.\n• Fuel is sold until noon." in report


def test_text_that_runs_out_of_the_last_column_does_not_end_the_table():
    rows = [["Item", "Status", "Note"], ["Valve", "Open", "Short"], ["Cable", "Paid", "Short"]]
    rows += [["Switch", "", "A note that is far too long for the narrow column that it is in"]]
    rows += [["Paper", "", "And another one that goes well past the right side of the table"]]
    lefts, bottom = (70, 140, 210, 280), 712 - 16 * len(rows)
    content = "".join(f"{x} 712 m {x} {bottom} l S\n" for x in lefts)
    content += "".join(f"70 {y} m 280 {y} l S\n" for y in range(bottom, 713, 16))
    for number, row in enumerate(rows):
        places = zip(row, lefts, strict=False)
        content += "".join(cell(words, x + 2, 700 - 16 * number) for words, x in places)
    assert read_image(pdf(content), csv=True).text.splitlines() == list(map(",".join, rows))
