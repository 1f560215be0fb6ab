"""Tables, forms, cards, charts and paragraphs, from boxes that are written out here."""

from dataclasses import replace

import pytest

from zero_vision import read_image
from zero_vision.layout import Arrangement, arrange
from zero_vision.layout.paragraphs import Unwrapper
from zero_vision.layout.records import with_whole_cells
from zero_vision.layout.sections import Chart
from zero_vision.text.lines import Line


def at(text, x, y, size=16):
    return Line(text, x, y, x + 7 * len(text) * size / 16, y + size, loose=True)


def centred(text, x, y):
    return at(text, x - 3.5 * len(text), y)


def grid(rows, lefts, step=30):
    return [
        at(text, x, step * number)
        for number, row in enumerate(rows)
        for text, x in zip(row, lefts, strict=True)
        if text
    ]


def cells(lines):
    return [row.split("\t") for row in arrange(lines).text().splitlines()]


@pytest.mark.parametrize("step", [22, 30, 48, 64])
def test_a_wide_gap_does_not_cut_a_table(step):
    rows = [["ID", "Customer", "Status", "Total"]]
    rows += [[str(7500 + n), "Quay stores" + "s" * n, "Done", f"{n}6.43"] for n in range(6)]
    assert cells(grid(rows, [0, 80, 900, 1010], step)) == rows


def test_figures_on_the_right_stay_under_headings_on_the_left():
    rows = [["Item", "Units", "Price"], ["Rope", "12", "4.50"], ["Tar", "", "9.99"]]
    lines = grid([rows[0], ["Rope", "", ""], ["Tar", "", ""]], [0, 120, 260])
    lines += [at("12", 226, 30), at("4.50", 350, 30), at("9.99", 350, 60)]
    assert cells(lines) == rows


def test_a_cell_centred_beside_two_lines_stays_in_its_row():
    lines = []
    for number, name in enumerate(["North", "South", "West"]):
        y = 70 * number
        lines += [at(name, 0, y + 10), at("2 days", 200, y), at("ago", 200, y + 20)]
        lines += [at(str(number), 400, y + 10)]
    assert cells(lines) == [
        [name, "2 days ago", str(n)] for n, name in enumerate(["North", "South", "West"])
    ]


def test_a_wrapped_cell_is_made_whole_without_rules():
    lines = [at("Code", 0, 0), at("Item", 100, 0), at("Qty", 300, 0)]
    for y, code in ((32, "A1"), (84, "B2")):
        lines += [at(code, 0, y), at("Oak shelf with a pack", 100, y), at("4", 300, y)]
        lines += [at("of screws", 100, y + 20)]
    whole = Arrangement(list(with_whole_cells(arrange(lines).sections)))
    assert whole.text().splitlines()[1:] == [
        f"{code}\tOak shelf with a pack of screws\t4" for code in ("A1", "B2")
    ]


def test_a_label_stays_with_its_value():
    lines = [at(text, 0, 30 * n) for n, text in enumerate(["Colours", "Text", "Font:", "Size:"])]
    lines += [at("Reset", 300, 15), at("Consolas", 300, 60), at("14", 300, 90)]
    assert cells(lines)[-2:] == [["Font:", "Consolas"], ["Size:", "14"]]


@pytest.mark.parametrize(
    "cards",
    [
        [["Home", "6 ms overall", "2 queries"], ["Search", "90 ms overall", "14 queries"]],
        [
            ["Basic", "For one person who works", "alone"],
            ["Team", "For any group that has", "grown"],
        ],
    ],
)
def test_cards_are_read_one_at_a_time(cards):
    lines = grid(zip(*cards, strict=True), [0, 260], 22)
    assert arrange(lines).text().splitlines() == cards[0] + cards[1]


def test_a_heading_under_two_columns_comes_after_both():
    prose = [
        "the river had risen over the",
        "lower field by the morning and",
        "nobody could get out",
    ]
    lines = grid(zip(prose, prose, strict=True), [0, 300], 22)
    lines += [at("Costs", 0, 90, 24), at("A line that runs right across the page " * 2, 0, 130)]
    assert arrange(lines).text().splitlines()[:7] == [*prose, *prose, "Costs"]


MONTHS = {"Jan": "120", "Feb": "340", "Mar": "95", "Apr": "335"}


def test_a_column_chart_gives_each_value_with_its_label():
    lines = [at("Orders", 200, 0), *(at(str(n), 0, 450 - n) for n in range(0, 401, 100))]
    for number, (month, value) in enumerate(MONTHS.items()):
        x = 110 + 100 * number
        lines += [centred(month, x, 470), centred(value, x, 440 - int(value))]
    assert cells(lines)[-4:] == [list(pair) for pair in MONTHS.items()]


def test_a_bar_chart_gives_each_value_with_its_label():
    lines = []
    for number, (month, value) in enumerate(MONTHS.items()):
        lines += [at(month, 0, 36 * number), at(value, 50 + int(value), 36 * number)]
    assert cells(lines) == [list(pair) for pair in MONTHS.items()]


def test_a_table_with_its_names_at_the_foot_is_no_chart():
    rows = [["1", "2", "3"], ["4", "", "6"], ["Ann", "Bob", "Cy"]]
    assert cells(grid(rows, [0, 100, 200])) == rows


def test_a_drawn_chart(screen):
    bars = "".join(
        f"<div style='width: 90px'>{value}"
        f"<div style='height: {value}px; margin: 10px 0; background: #47c'></div>{month}</div>"
        for month, value in MONTHS.items()
    )
    style = "display: flex; gap: 30px; align-items: end; text-align: center"
    text = read_image(screen.shot(f"<div style='{style}'>{bars}</div>")).text
    assert text.splitlines() == [f"{month}\t{value}" for month, value in MONTHS.items()]


def unwrapped(*texts):
    unwrapper = Unwrapper()
    unwrapper.learn(texts)
    lines = [at(text, 0, 20 * number) for number, text in enumerate(texts)]
    return arrange(lines).text("text", unwrapper).splitlines()


def test_unwrapping_mends_words_and_keeps_real_hyphens():
    assert unwrapped(
        "The long-term plan for the harbour is out-",
        "lined below. It rests on a new and long-",
        "term lease that is held by the old Anglo-",
        "Danish firm.",
        "A new paragraph starts after a short line.",
    ) == [
        "The long-term plan for the harbour is outlined below. It rests on a new and long-term "
        "lease that is held by the old Anglo-Danish firm.",
        "A new paragraph starts after a short line.",
    ]


def test_unwrapping_leaves_lists_and_menus():
    items = ["1. Check the ropes and all the fenders", "2. Start the engine and let it warm up"]
    assert unwrapped(*items) == items
    assert unwrapped("Open file", "Save file", "Close all") == [
        "Open file",
        "Save file",
        "Close all",
    ]


def test_a_barcode_keeps_its_place_between_lines():
    code = replace(at("a\nb", 0, 30), right=200, bottom=230, kind="qr-code")
    text = arrange([at("Below", 0, 240), code, at("Above", 0, 0)]).text()
    assert text == "Above\n[QR code] a\nb\nBelow"


def test_a_table_with_many_empty_cells_is_no_chart():
    rows = [["10", "", ""], ["", "20", ""], ["", "", "30"], ["11", "21", "31"]]
    lines = [at("Takings", 0, -30), *grid(rows, [0, 100, 200])]
    assert not any(isinstance(section, Chart) for section in arrange(lines).sections)


def test_a_large_sheet_is_one_table_whose_gutters_are_not_weighed(monkeypatch):
    monkeypatch.setattr("zero_vision.layout.panes._divides_panes", lambda *_: pytest.fail("slow"))
    rows = [[f"{37 * row * column % 9973}.50" for column in range(30)] for row in range(40)]
    assert cells(grid(rows, range(0, 2400, 80), 20)) == rows


def test_a_column_of_dates_that_not_every_line_fills_is_no_sidebar():
    rows = [["Date", "Details", "Paid"]]
    rows += [[f"{n:02} Mar" * (n % 3 == 0), f"Shop {n}", f"{n}.50"] for n in range(12)]
    assert cells([at("Statement", 0, -40), *grid(rows, [0, 100, 300])])[1:] == rows


def test_two_blocks_of_labels_and_amounts_are_no_cards():
    who = [["Employee", "Ann Lee", "Tax code", "BR"], ["Department", "Sales", "Paid by", "Bank"]]
    pay = [["Earnings", "Amount", "Deductions", "Amount"], ["Basic", "624.11", "Tax", "149.04"]]
    lines = grid(who, [0, 120, 300, 420], 22)
    lines += [line.moved(0, 62) for line in grid(pay, [0, 120, 300, 420], 22)]
    assert cells(lines) == who + pay
