"""Menus and dialogs that lie over other text, as Chromium draws them."""

import pytest

from zero_vision import read_image, see

ITEMS = ["Rename", "Move to folder", "Copy link", "Delete forever"]
ROWS = [
    ["Customer", "Description", "Amount"],
    *(
        [name, f"Yearly maintenance of the {thing}", f"${price}.50"]
        for name, thing, price in [
            ("Globex", "northern warehouse", 412),
            ("Initech", "conference building", 96),
            ("Umbrella", "research laboratory", 730),
            ("Hooli", "employee restaurant", 188),
            ("Soylent", "packaging department", 265),
            ("Vandelay", "harbour office", 57),
            ("Wonka", "chocolate fountain", 841),
        ]
    ),
]
PROSE = (
    "<p>The committee met on Thursday to review the budget for the coming year, and agreed that "
    "the harbour office should move before the winter. Several members asked whether the lease "
    "could be ended early, and the treasurer promised to answer in writing. " * 3
)
LOOKS = {
    "framed": "background: white; border: 1px solid #aaa",
    "shadowed": "background: white; border-radius: 8px; box-shadow: 0 2px 8px #0005",
    "dark": "background: #2b2b2b; color: #eee; border-radius: 4px",
}
RULED = "table { border-collapse: collapse; width: 100% } td { border-bottom: 1px solid #ccc }"


def table(rows, style=RULED):
    cells = "".join("<tr><td>" + "<td>".join(row) for row in rows)
    return f"<style>{style}</style><table>{cells}</table>"


def menu(look, left=330, top=70):
    place = f"position: fixed; left: {left}px; top: {top}px; padding: 6px 30px 6px 14px"
    font = "font: 14px/27px 'Open Sans'"
    return f'<div style="{place}; {font}; {LOOKS[look]}">{"<br>".join(ITEMS)}</div>'


def covering(result):
    return [warning for warning in result.warnings if "over other text" in warning]


@pytest.mark.parametrize("look", LOOKS)
@pytest.mark.parametrize("page", [table(ROWS), PROSE], ids=["table", "prose"])
def test_a_menu_comes_whole_after_the_text_that_it_covers(screen, page, look):
    result = read_image(screen.shot(page + menu(look)))
    assert result.text.splitlines()[-len(ITEMS) :] == ITEMS
    assert "cuts lines short" in covering(result)[0]


def test_see_gives_a_menu_last_too_and_warns_of_it(screen):
    sight = see(screen.shot(table(ROWS) + menu("framed")))
    assert [item.text for item in sight.channels.ocr.items[-len(ITEMS) :]] == ITEMS
    assert "cuts lines short" in covering(sight)[0]


def test_a_table_keeps_its_rows_behind_a_menu(screen):
    rows = read_image(screen.shot(table(ROWS) + menu("framed"))).text.splitlines()[: len(ROWS)]
    assert [(row.split("\t")[0], row.split("\t")[-1]) for row in rows] == [
        (row[0], row[-1]) for row in ROWS
    ]


def test_a_menu_over_whole_cells_is_told_by_the_rules_under_it(screen):
    rows = [[name, "Paid", amount] for name, _, amount in ROWS]
    style = RULED + "td:nth-child(2) { width: 300px; text-align: center }"
    result = read_image(screen.shot(table(rows, style) + menu("framed", left=400, top=76)))
    assert result.text.splitlines()[-len(ITEMS) :] == ITEMS
    assert "may hide some" in covering(result)[0]


def test_a_menu_over_code_leaves_its_indents(screen):
    code = ["def totals(orders, currency):", "    result = collections.defaultdict(float)"]
    code += ["    for order in sorted(orders, key=by_customer):"]
    code += ["        result[order.customer] += order.amount_in(currency)"] * 4
    code += ["    return dict(result)"]
    html = "<pre>" + "\n".join(code) + "</pre>" + menu("framed", left=300, top=42)
    lines = read_image(screen.shot(html)).text.splitlines()
    assert lines[-len(ITEMS) :] == ITEMS
    assert [line[:25] for line in lines[: len(code)]] == [line[:25] for line in code]


def test_the_blocks_of_a_menu_and_of_the_lines_that_it_cuts_are_apart(screen):
    blocks = read_image(screen.shot(PROSE + menu("framed")), bbox="px").blocks
    assert [block.text for block in blocks if 330 < block.bbox.x < 400][-len(ITEMS) :] == ITEMS


CHOSEN = "td:nth-child(2) { background: white; outline: 2px solid #06c; position: relative }"
FIELDS = "".join(
    f"<tr><td align=right>{label}:<td><input value='{label.lower()} of the server'>"
    for label in ("Name", "Address", "Folder", "Owner")
)
TIGHT = "table { border-collapse: collapse } td { padding: 0; border: 1px solid black }"


@pytest.mark.parametrize(
    "html",
    [
        table(ROWS, RULED + CHOSEN),
        table(ROWS, TIGHT),
        f"<style>td {{ padding: 0 }}</style><table cellspacing=0>{FIELDS}</table>",
        "<div style='float: left; width: 200px; height: 90px; border: 1px solid'></div>" + PROSE,
    ],
    ids=["chosen column", "tight table", "tight form", "text around a picture"],
)
def test_a_box_that_covers_nothing_gets_no_warning(screen, html):
    assert not covering(read_image(screen.shot(html)))


def test_a_raised_column_with_notes_stays_in_its_table(screen):
    rows = [["Feature", "Free", "Team", "Company"]]
    rows += [[name, "Three", "Twenty<br>for each office", "Unlimited"] for name in ITEMS]
    style = RULED + "td:nth-child(3) { background: #eef4ff; border: 0; position: relative }"
    style += "tr:first-child td:nth-child(3) { box-shadow: 0 -20px #eef4ff }"
    style += "tr:last-child td:nth-child(3) { box-shadow: 0 20px #eef4ff } body { margin: 50px }"
    result = read_image(screen.shot(table(rows, style)), csv=True)
    assert result.text.splitlines()[0] == "Feature,Free,Team,Company"
    assert not covering(result)


def test_a_white_bubble_in_a_dark_chat_is_no_dialog(screen):
    said = ["How can I help?", "When is the vote?", "<br>".join(ITEMS), "Thank you.", "Goodbye."]
    bubbles = "".join(
        f"<p style='margin-left: {200 + 330 * (at % 2)}px; padding: 8px; width: 280px; "
        f"background: {'#087' if at % 2 else 'white; color: black'}'>{text}</p>"
        for at, text in enumerate(said)
    )
    rooms = "<div style='position: fixed; line-height: 43px'>" + "Support<br>" * 8 + "</div>"
    style = "<style>body { background: #1c3a4a; color: white }</style>"
    text = read_image(screen.shot(style + rooms + bubbles)).text
    assert text.index("Delete forever") < text.index("Goodbye.")
