"""What stands side by side in a window, as Chromium draws it."""

import pytest

from zero_vision import read_image

NAV = ["Dashboard", "Orders", "Products", "Customers", "Reports", "Billing"]
TASKS = [
    "Renew the lease of the harbour office",
    "Order paper for the third floor",
    "Call the bank about the new account",
    "Book a room for the yearly meeting",
    "Send the minutes to every member",
    "Ask for a quote on the roof",
    "Pay the invoice for the van",
    "Return the borrowed projector",
]
EDGES = {
    "filled": "background: #e6e8eb",
    "dark": "background: #212b3a; color: #eee",
    "line": "border-right: 1px solid #bbb",
}
FRAME = "border: 1px solid #bbb; border-radius: 4px; padding: 5px 12px; box-sizing: border-box"


def rows(texts, style=""):
    return "".join(
        f'<div style="height: 36px; margin-bottom: 8px; {style}">{t}</div>' for t in texts
    )


def window(main, edge):
    sidebar = f"width: 170px; height: 100vh; padding: 20px; {edge}"
    return (
        "<style>body { margin: 0; display: flex }</style>"
        f'<nav style="{sidebar}">{rows(NAV, "line-height: 36px")}</nav>'
        f'<main style="flex: 1; padding: 20px 30px">{main}</main>'
    )


@pytest.mark.parametrize("edge", EDGES)
@pytest.mark.parametrize("count", [4, 8])
@pytest.mark.parametrize("style", ["line-height: 36px", FRAME], ids=["plain", "framed"])
def test_a_sidebar_in_step_with_a_list_stays_apart_from_it(screen, edge, count, style):
    picture = screen.shot(window(rows(TASKS[:count], style), EDGES[edge]))
    assert read_image(picture).text.splitlines() == NAV + TASKS[:count]


def columns(table, wall):
    """As a file manager draws them, with lines between the columns that run to the bottom."""
    return "<style>body { margin: 0; display: flex }</style>" + "".join(
        f'<div style="width: 230px; height: 100vh; padding: 20px; {wall}">{rows(column)}</div>'
        for column in zip(*table, strict=True)
    )


@pytest.mark.parametrize(
    "table",
    [
        [["Name", "Owner"], ["Budget", "Alice Moreau"], ["Minutes", "Tom Baker"], ["Plan", "Eve"]],
        [
            ["Name", "Kind", "Size"],
            ["Budget", "Sheet", "12 kB"],
            ["Drafts", "", ""],
            ["Old", "", ""],
        ],
        [["Name", "Value"], ["Window", ""], ["Width", "640"], ["Font", ""], ["Family", "Serif"]],
        [
            ["Jan 12", "Placed"],
            ["", "We have it"],
            ["Jan 13", "Packed"],
            ["", "In two boxes"],
            ["Jan 16", "Delivered"],
            ["", "Left at the door"],
            ["", "Signed for"],
        ],
        [["", "Free"], ["Projects", "Three"], ["Storage", "2 GB"], ["Support", "Email"]],
        [["Editing", ""], ["Copy", "Ctrl+C"], ["Paste", "Ctrl+V"], ["Undo", "Ctrl+Z"]],
        [
            ["Item", "Hours", "Amount"],
            ["Design", "12", "960.00"],
            ["Hosting", "3", "240.00"],
            ["Support", "1", "80.00"],
            ["", "Tax", "128.00"],
            ["", "Total", "1,408.00"],
        ],
    ],
    ids=["full", "empty rows at the end", "branches", "timeline", "corner", "group", "invoice"],
)
def test_long_lines_between_a_tables_columns_do_not_part_it(screen, table):
    lines = read_image(screen.shot(columns(table, EDGES["line"]))).text.splitlines()
    assert [line.strip() for line in lines] == ["\t".join(row).strip() for row in table]


def field(label, value, under="", height=36):
    note = f'<div style="font-size: 13px">{under}</div>' if under else ""
    return (
        '<div style="display: flex; margin-bottom: 12px">'
        f'<div style="width: 180px; padding-top: 6px">{label}</div><div style="flex: 1">'
        f'<div style="height: {height}px; {FRAME}">{value}</div>{note}</div></div>'
    )


@pytest.mark.parametrize(
    "fields",
    [
        [
            ("Nickname", "Joyce"),
            ("Phone", "555 0142"),
            ("Department", "Research and planning", "", 96),
            ("Manager", "Tom Baker"),
            ("City", "Port Madeline", "", 96),
            ("Company", "Globex"),
            ("Job title", "Surveyor"),
        ],
        [
            ("Full name", "Joyce Morrow", "As it stands in your passport"),
            ("Nickname", ""),
            ("Email", "joyce@example.org", "We send the receipt here"),
            ("Phone", ""),
            ("Company", "Globex", "Leave this empty if you have none"),
        ],
    ],
    ids=["tall fields", "notes and empty fields"],
)
def test_a_label_without_a_colon_stays_with_its_field(screen, fields):
    picture = screen.shot("".join(field(*each) for each in fields), height=620)
    lines = read_image(picture).text.splitlines()
    wanted = [f"{label}\t{value}".rstrip() for label, value, *_ in fields]
    assert [line for line in lines if line in wanted] == wanted


ENTRIES = {
    "Latency": ["Time between a request and its first byte"],
    "Throughput": ["Number of requests served in a second,", "measured over one minute"],
    "Backoff": ["A pause between retries", "that grows each time", "up to a limit"],
    "Quorum": [
        "The fewest nodes that must agree",
        "before a write is accepted,",
        "by default most",
    ],
}


@pytest.mark.parametrize("head", ["", "<h1>Glossary</h1><p>For operators<h3>Terms</h3>"])
@pytest.mark.parametrize("gap", [6, 20])
def test_a_term_stays_beside_the_first_line_of_its_entry(screen, head, gap):
    entries = "".join(
        f'<div style="display: flex; margin-bottom: {gap}px">'
        f'<div style="width: 180px">{term}</div>{"<br>".join(text)}</div>'
        for term, text in ENTRIES.items()
    )
    lines = read_image(screen.shot(head + entries, height=560)).text.splitlines()
    wanted = [n for term, (first, *rest) in ENTRIES.items() for n in (f"{term}\t{first}", *rest)]
    assert [line.strip() for line in lines[-len(wanted) :]] == wanted


def test_short_lines_in_a_few_rows_part_no_column_from_them(screen):
    items = {
        "Walnut desk with two drawers and a cable tray,<br>oiled,<br>delivered in parts": "Oslo",
        "Office chair with arms that fold away and<br>a mesh back": "Bergen",
        "Reading lamp with a weighted foot and<br>a spare bulb": "Tromso",
        "Paper bin": "Stavanger",
    }
    page = "".join(
        '<div style="display: flex; align-items: center; padding: 6px 0">'
        f'<div style="width: 420px">{item}</div>{place}</div>'
        for item, place in items.items()
    )
    text = read_image(screen.shot(page)).text
    words = [word for item, place in items.items() for word in (item.split()[0], place)]
    assert sorted(words, key=text.index) == words


def test_a_sidebar_with_two_items_to_each_entry_holds_no_keys(screen):
    nav = "".join(f'<div style="height: 40px">{item}</div>' for item in NAV)
    mails = [(f"Message {number}", task) for number, task in enumerate(TASKS[:5], 1)]
    listed = "".join(f'<div style="height: 80px">{a}<br>{b}</div>' for a, b in mails)
    page = f'<div style="display: flex; line-height: 20px"><nav style="width: 220px">{nav}</nav>'
    lines = read_image(screen.shot(f"{page}<main>{listed}")).text
    assert lines.splitlines() == [*NAV, *(line for mail in mails for line in mail)]
