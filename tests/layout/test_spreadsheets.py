"""Pictures of spreadsheets, whose cells are closer together than words are."""

import csv
import io

import pytest
from support import CASES

from zero_vision import read_image

ORDERS = [
    ["Units", "Item", "Total", "Ordered", "Grade", "Paid", "Contact"],
    ["111", "Widget", "864595", "2026-10-01", "C", "Y", "lmoreno@example.org"],
    ["7", "Long cable", "546961", "2026-04-18", "O", "-", "sales@example.com"],
    ["1043", "Gizmo", "263140", "2026-01-17", "A", "x", ""],
    ["58", "", "441817", "2025-03-26", "C", "-", "lwright@example.net"],
    ["9", "Sprocket", "401142", "2025-04-19", "B", "N", "desk@example.org"],
]
RIGHT = (0, 2, 3)
STYLE = """<style>
table { border-collapse: collapse; font: 13.3px 'Liberation Sans' }
td, th { border: 1px solid #d4d4d4; padding: 2px; min-width: 56px; white-space: nowrap }
th { background: #f1f1f1; font-weight: normal; text-align: center; min-width: 26px }
</style>"""


def sheet(rows=ORDERS, *, lettered=False, more=""):
    html = "<tr><th>" + "".join(f"<th>{letter}" for letter in "ABCDEFG") if lettered else ""
    for number, row in enumerate(rows, 1):
        html += "<tr>" + f"<th>{number}" * lettered
        for at, cell in enumerate(row):
            html += f"<td{' style=text-align:right' * (number > 1 and at in RIGHT)}>{cell}"
    return f"{STYLE}<style>{more}</style><table>{html}</table>"


def rows_in(picture):
    rows = csv.reader(io.StringIO(read_image(picture, csv=True).text))
    return [[cell.removeprefix("'") for cell in row] for row in rows]


def lettered(rows):
    return [["", *"ABCDEFG"], *([str(number), *row] for number, row in enumerate(rows, 1))]


@pytest.mark.parametrize("scale", [1, 1.5, 2])
def test_each_cell_of_a_sheet_is_its_own(screen, scale):
    assert rows_in(screen.shot(sheet(lettered=True), scale=scale)) == lettered(ORDERS)


@pytest.mark.parametrize("margin", ["24px", "-1px"])
def test_a_snip_of_a_sheet_needs_no_letters_and_no_outer_frame(screen, margin):
    assert rows_in(screen.shot(sheet(more=f"body {{ margin: {margin} }}"))) == ORDERS


def test_the_frame_of_a_selected_cell_does_not_join_it_to_the_next(screen):
    frame = "tr:nth-child(2) td:first-child { outline: 2px solid #217346; outline-offset: -1px }"
    assert rows_in(screen.shot(sheet(more=frame))) == ORDERS


def test_without_grid_lines_the_letters_part_the_columns(screen):
    picture = screen.shot(sheet(lettered=True, more="td { border-color: white }"), scale=1.5)
    assert [row[:5] for row in rows_in(picture)] == [row[:5] for row in lettered(ORDERS)]


def test_a_title_that_runs_on_into_empty_cells_stays_whole(screen):
    title = "Orders that were placed in the last two years"
    html = sheet().replace("<table>", f"<table><tr><td colspan=5>{title}<td><td>")
    assert rows_in(screen.shot(html)) == [[title, *[""] * 6], *ORDERS]


def test_a_sheet_in_libreoffice_is_read_cell_by_cell():
    text = read_image(CASES / "programs/calc.png").text
    rows = [row.split("\t") for row in text.splitlines()]
    start = [row[:2] for row in rows].index(["", "A"])
    assert [[*row, ""][:8] for row in rows[start : start + 7]] == lettered(ORDERS)


def test_a_line_behind_the_text_does_not_part_its_words(screen):
    lines = ["Measurements continued throughout", "Temperatures remained comfortable"] * 3
    behind = "repeating-linear-gradient(90deg, #ccc 0 1px, white 1px 70px)"
    picture = screen.shot(f"<p style='background: {behind}'>{'<br>'.join(lines)}")
    assert read_image(picture).text.splitlines() == lines


def test_a_column_of_figures_stays_apart_from_the_text_close_after_it(screen):
    rows = [[row[1] or "Bolt", row[2], row[4] + "-20"] for row in ORDERS]
    rows[0][2] = "Code"
    html = "".join(f"<tr><td>{a}<td style=text-align:right>{b}<td>{c}" for a, b, c in rows)
    style = "<style>td { padding: 4px; width: 160px; font-family: 'Liberation Sans' }</style>"
    assert rows_in(screen.shot(f"{style}<table cellspacing=0>{html}")) == rows


def test_a_cell_that_wraps_stays_in_its_row(screen):
    rows = [[cell.replace("Long cable", "Long<br>red<br>cable") for cell in row] for row in ORDERS]
    picture = screen.shot(sheet(rows, lettered=True, more="td { vertical-align: bottom }"))
    joined = [[cell.replace("<br>", " ") for cell in row] for row in rows]
    assert rows_in(picture) == lettered(joined)


@pytest.mark.parametrize("shift", range(0, 8, 2))
def test_a_charts_axis_does_not_cut_the_figure_that_it_runs_through(screen, shift):
    scale = "".join(
        f"<text x=56 y={40 + 50 * n} text-anchor=end>{9 - n},000</text>" for n in range(6)
    )
    drawing = f"{scale}<path d='M60.5 20v300' stroke=#bbb /><text x={32 + shift} y=165>5,405</text>"
    text = read_image(screen.shot(f"<svg width=400 height=340 font-size=13>{drawing}</svg>")).text
    assert "5,405" in text.split()


def test_a_caption_that_touches_a_table_is_not_cut_at_its_walls(screen):
    caption = "Invoice 93824219 holds the balance that fell due on 2026-03-15, with ref 1783926"
    html = sheet(more="td { border-color: #000 } div { font: 13px/13px 'Liberation Sans' }")
    html = html.replace("<table>", f"<div>{caption}</div><table>") + f"<div>{caption}</div>"
    assert read_image(screen.shot(html)).text.count(caption) == 2


def test_a_ring_alone_in_a_cell_is_no_sure_letter(screen):
    ring = "<svg width=14 height=14 fill=none stroke=#333><circle cx=7 cy=7 r=4.5 /></svg>"
    rows = [[*row[:4], ring if number % 2 else "", row[6]] for number, row in enumerate(ORDERS)]
    blocks = read_image(screen.shot(sheet(rows, more="svg { margin: 0 30px }"))).blocks
    assert all(block.confidence < 0.7 for block in blocks if block.text in "Oo0")
    assert "Gizmo" in [block.text for block in blocks]
