"""Cells that are too small for their text, and the ways in which programs draw tables."""

import pytest
from pdfs import pdf, stream, text

from zero_vision import read_image

CUT_OFF = (
    "page 1: text is cut off at the edge of its cell or of the page, so its end may be missing"
)
LEFTS = (72, 130, 200, 300)
ROWS = [
    ["Code", "Item", "Owner", "State"],
    ["A17", "Rope", "Ann Lee", "Open"],
    ["B4", "Oil", "Tom Ek", "Paid"],
    ["C230", "Paint", "Jo West", "Open"],
]


def cell(words, x, y):
    return text(words, x, y, size=10) if words else ""


def drawn(rows, lefts=LEFTS):
    return "".join(
        cell(words, x, 700 - 14 * at)
        for at, row in enumerate(rows)
        for words, x in zip(row, lefts, strict=True)
    )


def grid(count):
    top, bottom = 710, 710 - 14 * count
    walls = "".join(f"{x - 2} {top} m {x - 2} {bottom} l S " for x in (*LEFTS, 360))
    return walls + "".join(f"70 {y} m 358 {y} l S " for y in range(bottom, top + 1, 14))


def table_in(content, **parts):
    return [row.split(",") for row in read_image(pdf(content, **parts), csv=True).text.splitlines()]


@pytest.mark.parametrize("is_ruled", [False, True])
@pytest.mark.parametrize(
    "item", ["Harbour licence", "Harbour licences", "Cable and hook for 2 tugs"], ids=len
)
def test_text_that_runs_up_to_or_over_the_next_cell_stays_in_its_own(item, is_ruled):
    rows = [*ROWS, *([f"D{n}", item, "Kim Ray", "Paid"] for n in range(4))]
    assert table_in(drawn(rows) + grid(len(rows)) * is_ruled) == rows


@pytest.mark.parametrize("is_ruled", [False, True])
def test_text_that_runs_into_an_empty_cell_stays_in_its_own(is_ruled):
    rows = [*ROWS, ["D9", "Cable and hook for tugs", "", "Paid"]]
    assert table_in(drawn(rows) + grid(len(rows)) * is_ruled) == rows


def test_text_that_runs_up_to_a_figure_on_the_right_is_parted_from_it():
    rows = [["Oil", "4"], ["Rope", "1200"], ["Tar", "75"], *[["Harbour licence", "318"]] * 4]
    content = "".join(
        cell(item, 72, 700 - 14 * at) + cell(figure, 158 - 5.56 * len(figure), 700 - 14 * at)
        for at, (item, figure) in enumerate(rows)
    )
    assert table_in(content) == rows


def test_a_cell_that_is_clipped_at_its_last_letter_gets_a_warning():
    clipped = "q 120 600 77 200 re W n " + cell("Annual switch su", 125, 644) + "Q "
    result = read_image(pdf(drawn(ROWS) + clipped))
    assert "Annual switch su" in result.text
    assert result.warnings == (CUT_OFF,)


@pytest.mark.parametrize(("x", "warnings"), [(540, (CUT_OFF,)), (480, ())])
def test_so_does_a_line_that_runs_off_the_page(x, warnings):
    assert read_image(pdf(text("Payable within 30 days", x))).warnings == warnings


@pytest.mark.parametrize("is_late", [False, True])
def test_a_cell_that_wraps_upwards_stays_in_its_row(is_late):
    content = drawn([["Code", "Owner", "Item"], ["A17", "Ann", "Rope"]], (72, 130, 200))
    late = ""
    for code, y in (("B4", 660), ("C9", 634)):
        wrapped = cell("Paint for the hull and", 200, y + 12) + cell("the deck", 200, y)
        content += cell(code, 72, y) + cell("Tom", 130, y) + wrapped * (not is_late)
        late += wrapped * is_late
    assert table_in(content + late)[1:] == [
        ["A17", "Ann", "Rope"],
        ["B4", "Tom", "Paint for the hull and the deck"],
        ["C9", "Tom", "Paint for the hull and the deck"],
    ]


def test_a_cell_that_is_drawn_late_is_parted_from_the_figure_before_it():
    rows = [["Code", "Qty", "Item", "State"], *([f"A{n}", "120", "Oil", "Paid"] for n in range(4))]
    early = [[*row[:2], row[2] * (at < 3), row[3]] for at, row in enumerate(rows)]
    content = drawn(early, (72, 130, 149, 300)) + cell("Oil", 149, 658) + cell("Oil", 149, 644)
    assert table_in(content) == rows


def test_close_columns_are_parted_under_a_paragraph_that_is_justified_without_spaces():
    words = " -400 ".join(f"({word})" for word in "Sums that are due to us by May".split())
    rows = [["Ann Lee", "8645", "1981-10-01"], ["Jo Ek", "4700", "1996-01-17"]] * 2
    content = f"BT /H 10 Tf 72 740 Td [{words}] TJ ET " + drawn(rows, (72, 150, 177.5))
    assert table_in(content) == rows


def test_close_columns_are_parted_on_a_page_with_no_headings():
    rows = [["Oak", "8645", "BT-8804"], ["Fir", "4700", "KT-19"], ["Elm", "9100", "AP-738"]]
    assert table_in(drawn(rows, (72, 150, 180))) == rows


def test_a_space_counts_as_typed_where_each_letter_is_placed_by_itself():
    """As Qt writes: its lines have no width, and it maps a space to a tab."""
    widths = dict(
        zip("abdeilnorst ", [556] * 4 + [222] * 2 + [556] * 2 + [333, 500, 278, 278], strict=True)
    )
    rows = [["a", "line and nail", "no"], ["b", "line", "no"], ["d", "line or rod", "no"]]
    rows += [["e", "line sold", "no"]]
    content = "0 w "
    for at, row in enumerate(rows):
        for words, x in zip(row, (72, 130, 260), strict=True):
            for letter in words:
                content += text(letter, round(x, 2), 700 - 14 * at, "Q", 10)
                x += widths[letter] / 100
    cmap = "1 begincodespacerange <00> <ff> endcodespacerange 1 beginbfchar <20> <0009> endbfchar"
    font = "/Q <</Type/Font/Subtype/Type1/BaseFont/Helvetica/ToUnicode 3 0 R>>"
    assert table_in(content, objects=[stream(f"begincmap {cmap} endcmap")], fonts=font) == rows


def test_code_that_changes_colour_is_not_parted_where_other_rows_have_a_column():
    content = ""
    for y in (700, 688, 676):
        content += text("id", 72, y, "C", 10) + text("name", 102, y, "C", 10)
    content += text("class", 72, 640, "C", 10) + "1 0 0 rg " + text("(rows)", 102, 640, "C", 10)
    assert "class(rows)" in read_image(pdf(content)).text


def test_a_heading_over_several_of_texs_columns_is_not_moved_into_one():
    def row(y, *cells):
        return "".join(
            f"BT /H 10 Tf {x} {y} Td [({') -330 ('.join(words.split())})] TJ ET "
            for x, words in cells
        )

    content = row(700, (72, "1"), (90, "Care of the boat in winter"), (300, "5"))
    for at, title in enumerate(["The hull", "The mast", "The sails"], 1):
        content += row(700 - 14 * at, (90, f"1.{at}"), (120, title), (300, str(at + 5)))
    assert "\t\t" not in read_image(pdf(content)).text


def test_a_line_that_is_stretched_far_is_still_one_line():
    """LibreOffice places each word of it by itself."""
    full = "m" * 12 + " " + "m" * 12 + " " + "m" * 12  # 305.44 points wide.
    words, widths = ["see", "open", "pages", "here", "soon"], [16.12, 22.24, 27.24, 20.01, 21.68]
    gap, x = (305.44 - sum(widths)) / 4, 72.0
    content = cell(full, 72, 700)
    for word, width in zip(words, widths, strict=True):
        content += cell(word, x, 688)
        x += width + gap
    assert " ".join(words) in read_image(pdf(content)).text


def test_a_cell_that_stands_a_little_lower_stays_in_a_row_that_wraps_upwards():
    content = drawn([["Code", "Owner", "State", "Item"], ["A17", "Ann", "Open", "Rope"]])
    for code, y in (("B4", 660), ("C9", 634)):
        content += cell(code, 72, y - 2) + cell("Tom", 130, y) + cell("Paid", 200, y)
        content += cell("Paint for the hull and", 300, y + 12) + cell("the deck", 300, y)
    assert "B4\tTom\tPaid\tPaint for the hull and" in read_image(pdf(content)).text


def test_hebrew_words_that_fall_in_line_keep_their_order():
    cmap = "1 begincodespacerange <00> <ff> endcodespacerange 1 beginbfrange <61> <7a> <05d0>"
    parts = {
        "objects": [stream(f"begincmap {cmap} endbfrange endcmap")],
        "fonts": "/Q <</Type/Font/Subtype/Type1/BaseFont/Helvetica/ToUnicode 3 0 R>>",
    }
    words = " -400 ".join(f"({word})" for word in "Sums that are due to us by May".split())
    content = f"BT /H 10 Tf 72 740 Td [{words}] TJ ET " + drawn(ROWS)
    for y in (560, 546, 532):
        content += text("aid", 72, y, "Q", 10) + text("lhe", 110, y, "Q", 10)
        content += text("bet", 129, y, "Q", 10)
    assert "ףהב החכ" in read_image(pdf(content, **parts)).text
