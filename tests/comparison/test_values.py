"""`diff` on tables and cards: a value that changed, against a row or an item that moved."""

import pytest

from zero_vision import diff_images

STYLE = """<style>body { font-size: 14px } table { border-collapse: collapse; width: 640px }
td, th { padding: 7px 9px; border-bottom: 1px solid #ddd } .fixed { table-layout: fixed }
.card { display: inline-block; border: 1px solid #ddd; padding: 16px; margin: 8px; width: 160px }
.card div { font-size: 28px }</style>"""
NOTE = "<div style='padding: 12px; background: #dcfce7'>Changes saved</div>"
NAMES = ["Alice Moreno", "Ben Carter", "Chloe Nguyen", "David Okafor", "Emma Schulz", "Grace Kim"]
FONTS = ["14px Inter", "14px serif", "13px 'Liberation Sans'", "14px 'Open Sans'"]
ORDERS = [
    (f"A-{1040 + at}", name, ["Paid", "Open"][at % 2], at % 3 + 1, amount)
    for at, (name, amount) in enumerate(
        zip(NAMES, ["120.50", "88.00", "1250.00", "42.10", "310.00", "9.99"], strict=True)
    )
]


def table(rows, kind="fixed"):
    body = "".join("<tr>" + "".join(f"<td>{cell}" for cell in row) for row in rows)
    return f"<h2>Accounts</h2><table class={kind}>{body}</table>"


def cards(values, between=""):
    pairs = zip(["Passed", "Failed", "Skipped"], values, strict=True)
    return between.join(f"<div class=card>{name}<div>{value}</div></div>" for name, value in pairs)


@pytest.fixture
def changes(screen):
    return lambda *pages: diff_images(*(screen.shot(STYLE + page) for page in pages)).changes


def edits(changes):
    return [(c.kind, c.text, c.before) for c in changes if c.kind != "moved"]


def expected(old, new):
    return [("changed", now, was) for was, now in zip(old, new, strict=True) if was != now]


@pytest.mark.parametrize("note", ["", NOTE], ids=["still", "pushed"])
@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("472.50 18.20 857.62 90.15", "857.62 18.20 472.50 90.15"),
        ("2 6 4 7 9", "3 7 4 6 9"),
        ("Paid Open Paid Open", "Open Paid Paid Open"),
        ("Sales Design Support Legal", "Legal Design Support Sales"),
        ("Sales Design Support Legal", "Design Support Sales Legal"),
        ("Draft Review Shipped", "Review Closed Shipped"),
    ],
)
def test_values_that_trade_rows_have_changed(changes, old, new, note):
    old, new = old.split(), new.split()
    before, after = (table(zip(NAMES, values, strict=False)) for values in (old, new))
    found = changes(before, note + after)
    assert edits(found) == [("added", "Changes saved", None)] * bool(note) + expected(old, new)
    assert sum(change.kind == "moved" for change in found) == bool(note)


def test_two_columns_that_trade_rows_have_changed(changes):
    old, new = ["Sales", "Paris", "Legal", "Madrid"], ["Legal", "Madrid", "Sales", "Paris"]
    pages = (table([(NAMES[0], *cells[:2]), (NAMES[1], *cells[2:])]) for cells in (old, new))
    assert edits(changes(*pages)) == expected(old, new)


@pytest.mark.parametrize("between", ["", "<br>"], ids=["across", "down"])
@pytest.mark.parametrize("old", [["53", "0", "4"], ["Many", "None", "Some"]], ids=str)
def test_values_that_trade_cards_have_changed(changes, old, between):
    new = [old[1], old[0], old[2]]
    found = changes(cards(old, between), cards(new, between))
    assert [(c.kind, c.text, c.before) for c in found] == expected(old, new)


def test_rows_that_are_sorted_have_moved(changes):
    found = changes(table(ORDERS), table(sorted(ORDERS, key=lambda row: float(row[-1]))))
    assert {change.kind for change in found} == {"moved"}


@pytest.mark.parametrize(
    "page",
    [
        "<h2>Menu</h2><p>{}<p>{}<p>Reports",
        "<h2>Menu</h2><p style='display: flex; gap: 60px'><b>Shop</b><a>{}</a><a>{}</a>",
    ],
    ids=["list", "toolbar"],
)
def test_items_that_trade_places_have_moved(changes, page):
    found = changes(page.format("Orders", "Drafts"), page.format("Drafts", "Orders"))
    assert {change.kind for change in found} == {"moved"}


def test_lines_that_slide_past_their_numbers_have_moved(changes):
    pages = (table(enumerate(names, 11)) for names in (NAMES[:5], [NAMES[5], *NAMES[:5]]))
    assert edits(changes(*pages)) == [("added", NAMES[5], None), ("added", "16", None)]


def test_a_deleted_row_that_shifts_the_columns(changes):
    found = changes(table(ORDERS, "auto"), table(ORDERS[:2] + ORDERS[3:], "auto"))
    assert sorted(edits(found)) == sorted(("removed", str(cell), None) for cell in ORDERS[2])


@pytest.mark.parametrize("font", FONTS)
@pytest.mark.parametrize("shift", [0.25, 2.5, 3.75])
def test_thin_strokes_that_fall_between_pixels_are_not_restyled(changes, font, shift):
    rows = table(zip(NAMES, ["1", "11", "1.1", "Ill", "7", "111"], strict=True))
    style = f"<style>td {{ font: {font} }} td + td {{ padding-left: %spx }}</style>"
    assert edits(changes(rows + style % 9, rows + style % (9 + shift))) == []


def slid(changes, font, shift, old, new):
    style = f"<style>td {{ font: {font} }} td + td {{ padding-left: %spx }}</style>"
    before, after = (table(zip(NAMES, values, strict=False)) for values in (old, new))
    return [
        c for c in changes(before + style % 9, after + style % (9 + shift)) if c.kind != "moved"
    ]


@pytest.mark.parametrize("font", FONTS)
@pytest.mark.parametrize("shift", [2.5, 10.3])
def test_text_that_slid_and_is_read_in_another_way_has_not_changed(changes, font, shift):
    codes = ["id: l0gin", "5 lb", "SoO5S12n", "al0SI8a1olm8", "amr1k58Ia0", "kB00I"]
    assert slid(changes, font, shift, codes, codes) == []


@pytest.mark.parametrize("shift", [0, 3.75, 7])
@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("v1.10.1", "v1.l0.1"),
        ("2053,22", "2O53,22"),
        (
            "Due <span style='color: #ccc'>in 3 days</span>",
            "Due <span style='color: #ccc'>in 8 days</span>",
        ),
    ],
    ids=["letter", "nought", "pale"],
)
def test_one_look_alike_in_text_that_slid_is_a_change(changes, shift, old, new):
    cells = (["Open", each, "Paid"] for each in (old, new))
    (change,) = slid(changes, "14px 'Noto Sans'", shift, *cells)
    assert change.kind == "changed" and change.text


@pytest.mark.parametrize(
    ("css", "detail"),
    [("font-weight: bold", "bolder"), ("color: #dc2626", "colour"), ("color: #444", "colour")],
)
def test_a_short_figure_can_be_restyled(changes, css, detail):
    cells = "17", f"<span style='{css}'>17</span>"
    (change,) = changes(*(table(zip(NAMES, ["25", c, "40"], strict=False)) for c in cells))
    assert (change.kind, change.text) == ("restyled", "17") and detail in change.detail
