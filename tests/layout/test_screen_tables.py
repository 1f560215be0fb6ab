"""Tables, cards and chats in screenshots."""

import csv
import io

import pytest

from zero_vision import read_image, see

RULED = """<style>
table { border-collapse: collapse; width: 100% } small { color: #666 }
td, th { padding: 8px 12px; border-bottom: 1px solid #ddd }
</style>"""
INVOICE = [
    ["Description", "Qty", "Rate", "Amount"],
    ["Logo", "12", "259.00", "3,108.00"],
    ["Hosting<br><small>May to July</small>", "3", "20.00", "60.00"],
    ["Support<br><small>Home page and five inner pages</small>", "4", "370.00", "1,480.00"],
]
ISSUES = [
    ["ID", "Summary", "Steps", "Owner"],
    ["101", "Login fails when the password has a space at the end", "Export is slow", "Ann Moreno"],
    ["102", "Mail is sent twice", "Open the page, type the password and press the button", "Ben"],
    ["103", "The legend covers the last bar on narrow screens", "Resize", "Chloe Nguyen"],
]
PAGES = [["Page", "Views", "Bounce"], ["Home", "493", "39%"], ["Docs", "606", "25%"]]
COUNTRIES = [["Country", "Users", "Share"], ["Spain", "238", "37%"], ["Japan", "391", "12%"]]
CONTROLS = {"[x]": "<input type=checkbox checked>", "[ ]": "<input type=checkbox>"}


def table(rows):
    cells = ("<tr>" + "".join(f"<td>{CONTROLS.get(cell, cell)}" for cell in row) for row in rows)
    return f"<table>{''.join(cells)}</table>"


def rows_in(picture, number=None):
    return list(csv.reader(io.StringIO(read_image(picture, csv=True, table=number).text)))


def plain(rows):
    return [[c.replace("<br><small>", " ").removesuffix("</small>") for c in row] for row in rows]


@pytest.mark.parametrize("scale", [1, 2])
@pytest.mark.parametrize("alignment", ["top", "middle"])
def test_an_invoice_keeps_its_descriptions_beside_their_figures(screen, alignment, scale):
    style = f"<style>td {{ vertical-align: {alignment} }} td + td {{ text-align: right }}</style>"
    totals = table([["Subtotal", "4,648.00"], ["Tax", "929.60"], ["Total", "5,577.60"]])
    body = f"<h1>Invoice 2041</h1><p>Bill to: Globex</p>{table(INVOICE)}"
    body += f"<div style='width: 220px; margin: 20px 0 0 auto'>{totals}</div>"
    picture = screen.shot(RULED + style + body, height=620, scale=scale)
    assert rows_in(picture) == plain(INVOICE)
    texts = [item.text for item in see(picture, elements=False).channels.ocr.items]
    assert texts[texts.index("Logo") :][:4] == INVOICE[1]


@pytest.mark.parametrize("width", [560, 640, 720])
def test_cells_that_wrap_and_are_centred_stay_in_their_rows(screen, width):
    assert rows_in(screen.shot(RULED + table(ISSUES), width=width)) == ISSUES


@pytest.mark.parametrize("direction", ["row", "column"])
def test_the_tables_of_two_cards_are_two(screen, direction):
    look = "border: 1px solid #ccc; border-radius: 8px; padding: 0 16px 16px; width: 360px"
    rows = [[*own, ["Other", "75", "8%"]] for own in (PAGES, COUNTRIES)]
    cards = (f"<div style='{look}'><h3>Top three</h3>{table(own)}</div>" for own in rows)
    body = f"<div style='display: flex; flex-direction: {direction}; gap: 24px'>{''.join(cards)}"
    picture = screen.shot(RULED + body, height=640)
    assert [rows_in(picture, number) for number in (1, 2)] == rows


@pytest.mark.parametrize("count", [1, 3])
def test_a_checkbox_in_a_table_stays_in_its_column(screen, count):
    rows = [
        ["Name", "Role", "Active", "Admin", "Billing"],
        ["Alice Moreno", "Editor", "[x]", "[ ]", "[ ]"],
        ["Ben Carter", "Owner", "[ ]", "[x]", "[x]"],
        ["Chloe Nguyen", "Viewer", "[x]", "[x]", "[ ]"],
    ]
    rows = [row[: 2 + count] for row in rows]
    assert rows_in(screen.shot(RULED + table(rows))) == rows


def test_a_list_with_rules_is_no_table(screen):
    items = [("Alice Moreno", "See you later then"), ("Ben Carter", "Thanks"), ("Grace", "Not yet")]
    rows = [[f"{name}<br><small>{said}</small>", "Today"] for name, said in items]
    body = RULED + "<style>td { vertical-align: top }</style>" + table(rows)
    lines = read_image(screen.shot(body, width=420)).text.splitlines()
    assert [any(said == line.strip() for line in lines) for _, said in items] == [True] * 3


def test_a_last_cell_that_is_alone_on_its_line_keeps_its_column(screen):
    rows = [["City", "Postcode"], ["Leeds", "LS1 4AB"], ["County", "Country"], ["", "England"]]
    body = "<style>td { width: 250px }</style>" + table(rows) + "<p>Thank you."
    lines = read_image(screen.shot(body)).text.splitlines()
    assert lines == [*map("\t".join, rows), "Thank you."]


@pytest.mark.parametrize("sides", ["lrlrlrrrr", "rllrlrlrl", "lrrlrllrl"])
def test_a_chat_beside_its_contacts_is_read_from_the_top(screen, sides):
    said = "Are we on for Friday?|Yes, that works|Bring the keys|And the contract|Sam has them"
    said = (said + "|Ask him then|Thanks a lot|Did you pay?|Not yet").split("|")
    names = "Alice Ben Chloe David Emma Farid Grace Hugo".split()
    contacts = "".join(
        f"<p style='margin: 10px'><b>{n}</b><br><small>See you</small>" for n in names
    )
    bubbles = "".join(
        f"<p style='margin: 8px; text-align: {'left' if side == 'l' else 'right'}'>"
        f"<span style='display: inline-block; padding: 8px 14px; background: #eee'>{text}</span>"
        for side, text in zip(sides, said, strict=True)
    )
    body = f"<div style='display: flex'><div style='width: 240px'>{contacts}</div>"
    lines = read_image(screen.shot(f"{body}<div style='flex: 1'>{bubbles}", height=560)).text
    assert [line for line in lines.splitlines() if line in said] == said


@pytest.mark.parametrize("kind", ["shot", "pdf"])
def test_a_table_of_capitals_and_figures_is_no_code(screen, kind):
    rows = [["Ticker", "Order"]]
    tickers = ["CUDR", "BROH", "KOCG", "RVUD", "DTUR", "ANBX", "KHRE", "GTRX"]
    rows += [[ticker, str(9167870 - 731_259 * at)] for at, ticker in enumerate(tickers)]
    cells = "".join("<tr><td>" + "<td>".join(row) for row in rows)
    style = "<style>body { font: 14px/1.3 Carlito } td { padding: 1px 16px }</style>"
    result = read_image(getattr(screen, kind)(f"{style}<table>{cells}</table>"), csv=True)
    assert result.text.splitlines() == list(map(",".join, rows))
