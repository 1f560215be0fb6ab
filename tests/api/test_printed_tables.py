"""Tables and lists, as browsers and office programs print them."""

import csv
import io

import pytest
from pdfs import pdf, table, text

from zero_vision import read_image

LOOKS = {
    "under": "tr { border-bottom: 1px solid #ccc }",
    "over": "tr { border-top: 1px solid #ccc }",
    "between": "tr + tr { border-top: 1px solid #ccc }",
    "grid": "td, th { border: 1px solid #999 }",
    "dark header": "th { background: #234; color: #fff } td { border-bottom: 1px solid #ccc }",
    "around": "table { border-block: 2px solid } th { border-bottom: 1px solid }",
    "none": "",
}
STATEMENT = [
    ["Details", "Date", "Out", "Balance"],
    ["Card payment<br>Corner shop", "1 Mar", "12.40", "987.60"],
    ["Transfer<br>Acme Ltd<br>Order of May", "2 Mar", "", "1,487.60"],
    ["Fee", "3 Mar", "5.00", "1,482.60"],
    ["Interest<br>Second quarter", "4 Mar", "0.60", "1,482.00"],
]


def rows_in(data):
    result = read_image(data, csv=True)
    assert not result.warnings
    return list(csv.reader(io.StringIO(result.text)))


@pytest.mark.parametrize("count", [2, 5])
@pytest.mark.parametrize("alignment", ["top", "middle"])
@pytest.mark.parametrize("look", LOOKS)
def test_a_table_has_its_header_and_whole_rows_however_it_is_ruled(screen, look, alignment, count):
    style = "table { border-collapse: collapse; width: 100%; print-color-adjust: exact }"
    style += f"td, th {{ padding: 8px; vertical-align: {alignment} }} {LOOKS[look]}"
    header, *rows = STATEMENT[:count]
    body = "<tr><th>" + "<th>".join(header) + "".join("<tr><td>" + "<td>".join(r) for r in rows)
    data = screen.pdf(f"<style>{style}</style><h2>March</h2><table>{body}</table><p>Thank you.")
    assert rows_in(data) == [[c.replace("<br>", " ") for c in row] for row in STATEMENT[:count]]


def test_a_line_over_a_table_that_has_its_header_stays_outside():
    rules = "".join(f"72 {y} m 300 {y} l S " for y in (700, 680, 660, 640))
    content = text("Account", y=706) + text("Savings", 200, 706)
    for y, font, row in ((686, "B", ("Item", "Sum")), (666, "H", "A1"), (646, "H", "B2")):
        content += text(row[0], y=y, font=font) + text(row[1], 200, y, font)
    assert rows_in(pdf(rules + content)) == [["Item", "Sum"], ["A", "1"], ["B", "2"]]


def test_a_figure_that_ends_where_the_next_column_begins_is_a_cell_of_its_own():
    header, rows = (
        ["ID", "Name", "Qty", "Code"],
        [["1", "Figs", "12", "450"], ["20", "Pears", "7", "A9"]],
    )
    content = "".join(text(cell, 73 + 60 * at, size=10) for at, cell in enumerate(header))
    for number, row in enumerate(rows, 1):
        for at, cell in enumerate(row):
            x = 73 + 60 * at if at % 2 else 131 + 60 * at - 5.56 * len(cell)
            content += text(cell, x, 700 - 14 * number, size=10)
    assert rows_in(pdf(content)) == [header, *rows]


def test_headings_on_their_side_are_not_left_out_in_silence():
    turned = "BT /H 8 Tf 0 1 -1 0 170 680 Tm (Mon) Tj ET"
    data = pdf(table([["Name", "", "Total"], ["Ann", "1", "4"], ["Bob", "2", "5"]]) + turned)
    (warning,) = read_image(data, csv=True).warnings
    assert "on its side was left out of the table" in warning
    assert "Mon" in read_image(data).text


@pytest.mark.parametrize("markers", [("1.", "2.", "3."), ("\x95",) * 3, ("a\\)", "b\\)", "c\\)")])
@pytest.mark.parametrize("indent", [20, 36])
def test_a_list_is_no_table(markers, indent):
    items = ["Unplug the unit", "Open the lid", "Rinse it"]
    content = "".join(
        text(marker, y=700 - 15 * at) + text(item, 72 + indent, 700 - 15 * at)
        for at, (marker, item) in enumerate(zip(markers, items, strict=True))
    )
    lines = read_image(pdf(content), md=True).text.splitlines()
    assert [line.partition(" ")[2] for line in lines] == items


@pytest.mark.parametrize(
    ("form", "kept"),
    [
        ("Invoice {}", 3),
        ("Order #{}", 3),
        ("INV-{}", 3),
        ("{} March", 3),
        ("Page {}", 1),
        ("- {} -", 1),
        ("Annual report | {}", 1),
        ("Seite {} von 40", 1),
    ],
)
def test_a_number_that_rises_with_the_page_is_dropped_only_if_it_is_the_pages(form, kept):
    margins = [form.format(number) for number in (21, 22, 23)]
    data = pdf(*(text(margin, y=760) + text("The body of the page.", y=600) for margin in margins))
    read = read_image(data, pages="all", md=True).text
    assert [margin in read for margin in margins] == [at < kept for at in range(3)]


@pytest.mark.parametrize("look", ["under", "over", "grid"])
def test_tables_of_one_width_are_parted_by_a_short_title(screen, look):
    tables = [
        [["Item", "Sum"], *([f"{name} {row}", f"{row}.50"] for row in range(1, 5))]
        for name in ("Nail", "Bolt")
    ]
    body = "<h4>Next</h4>".join(
        "<table>" + "".join(f"<tr><td>{item}<td>{total}" for item, total in rows) + "</table>"
        for rows in tables
    )
    style = f"table {{ border-collapse: collapse; width: 400px }} {LOOKS[look]}"
    data = screen.pdf(f"<style>{style}</style>{body}")
    for number, rows in enumerate(tables, 1):
        assert read_image(data, table=number).text.splitlines() == list(map("\t".join, rows))


def test_tight_rows_keep_their_figures_beside_a_cell_that_wraps(screen):
    rows = [
        ["Item", "Quantity", "Price", "Total"],
        ["Annual support plan for all offices in the north", "1", "1,500.00", "1,500.00"],
        ["Discount", "2", "25.00", "-50.00"],
        ["Cable", "12", "3.25", "39.00"],
    ]
    style = "body { line-height: 1.15 } td { padding: 4px } td:first-child { width: 200px }"
    body = "".join("<tr><td>" + "<td>".join(row) for row in rows)
    data = screen.pdf(f"<style>{style}</style><table cellspacing=0>{body}</table>")
    assert rows_in(data) == rows
