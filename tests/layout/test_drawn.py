"""Cards, columns and charts, as Chromium and Plotly draw them."""

import json

import pytest
from support import CASES, ROOT

from zero_vision import read_image

PLOTLY = ROOT / "node_modules" / "plotly.js-basic-dist-min" / "plotly-basic.min.js"
REGIONS, ONLINE, SHOPS = ["North", "South", "East"], [420, 268, 355], [380, 305, 290]
PLANS = [
    ["Starter", "$9 a month", "Three projects", "Email support"],
    ["Team", "$29 a month", "Ten projects", "Chat support", "Audit log"],
    ["Business", "$99 a month", "No limit", "Phone support", "Audit log", "Single sign-on"],
]


def lines(image):
    return read_image(image).text.splitlines()


def cards(contents, style="border: 1px solid #ccc"):
    boxes = (
        f"<div style='{style}; padding: 14px; flex: 1'>{'<br>'.join(c)}</div>" for c in contents
    )
    return f"<div style='display: flex; gap: 16px; align-items: start'>{''.join(boxes)}</div>"


def table(rows):
    return "<table>" + "".join("<tr><td>" + "<td>".join(row) for row in rows) + "</table>"


@pytest.fixture
def plot(screen):
    def read(*traces, **layout):
        layout |= {"font": {"size": 15, "family": "Open Sans"}, "width": 760, "height": 460}
        call = (
            f"Plotly.newPlot('c', {json.dumps(traces)}, {json.dumps(layout)}, {{staticPlot: true}})"
        )
        return lines(
            screen.shot(f"<div id=c></div><script>{PLOTLY.read_text('utf-8')};{call}</script>")
        )

    return read


@pytest.mark.parametrize(
    "style", ["border: 1px solid #ccc", "background: #eef; border-radius: 9px"]
)
def test_cards_of_unequal_length_do_not_merge(screen, style):
    assert lines(screen.shot(cards(PLANS, style))) == [line for plan in PLANS for line in plan]


def test_a_ruled_table_is_no_row_of_cards(screen):
    rows = [list(row) for row in zip(*PLANS, strict=False)]
    ruled = "<style>table { border-collapse: collapse } td { border: 1px solid #999 }</style>"
    assert lines(screen.shot(ruled + table(rows))) == ["\t".join(row) for row in rows]


def test_a_table_under_cards_keeps_its_last_column(screen):
    rows = [
        ["Order", "Customer", "Total"],
        ["1041", "Ada Byron", "$18"],
        ["1042", "Tom Reed", "$240"],
    ]
    figures = [[name, f"<big><big>{n}7</big></big>"] for n, name in enumerate(REGIONS, 2)]
    page = f"{cards(figures, '')}<p>Recent orders</p>{table(rows)}"
    assert lines(screen.shot(page))[-3:] == ["\t".join(row) for row in rows]


def test_a_line_under_columns_comes_after_them_all(screen):
    text = "tells how the boats came in early that morning, and the market opened before sunrise."
    columns = "".join(
        f"<p style='margin: 0 0 14px; break-inside: avoid'>Part {n} {text}</p>" for n in range(5)
    )
    page = f"<div style='columns: 3'>{columns}</div><p>Printed in Bergen"
    assert lines(screen.shot(page))[-1] == "Printed in Bergen"


def test_a_pies_figures_take_their_names_from_the_legend(plot):
    colours = {"colors": ["#9cf", "#fc9", "#ae9"]}
    pie = {"type": "pie", "labels": REGIONS, "values": [50, 30, 20], "marker": colours}
    assert plot(pie) == ["North\t50%", "South\t30%", "East\t20%"]


def test_a_pie_in_one_pane_is_given_once(screen):
    pie = {"type": "pie", "labels": REGIONS, "values": [50, 30, 20]}
    pie["marker"] = {"colors": ["#9cf", "#fc9", "#ae9"]}
    layout = {"font": {"size": 15, "family": "Open Sans"}, "width": 560, "height": 380}
    call = f"Plotly.newPlot('c', [{json.dumps(pie)}], {json.dumps(layout)}, {{staticPlot: true}})"
    items, notes = ["Home", "Orders", "Reports", "Billing"], ["Sales by region", "Last month"]
    page = (
        "<style>body { margin: 0; display: flex; line-height: 36px }</style>"
        f"<nav style='width: 170px; height: 100vh; background: #ddd'>{'<br>'.join(items)}</nav>"
        f"<main style='margin-left: 30px'>{'<br>'.join(notes)}<div id=c></div></main>"
        f"<script>{PLOTLY.read_text('utf-8')};{call}</script>"
    )
    assert lines(screen.shot(page)) == [*items, *notes, "North\t50%", "South\t30%", "East\t20%"]


@pytest.mark.parametrize(("mode", "place"), [("stack", "inside"), ("group", "outside")])
def test_each_series_is_named(plot, mode, place):
    bars = (
        {
            "type": "bar",
            "name": name,
            "x": REGIONS,
            "y": y,
            "text": y,
            "textposition": place,
            "marker": {"color": colour},
        }
        for name, y, colour in (("Online", ONLINE, "#9cf"), ("Shops", SHOPS, "#fc9"))
    )
    assert "South\t268 (Online)\t305 (Shops)" in plot(*bars, barmode=mode)


def test_lying_bars_stay_apart_from_their_scale(plot):
    bars = {"type": "bar", "orientation": "h", "y": REGIONS, "x": ONLINE, "text": ONLINE}
    assert plot(bars | {"textposition": "outside"})[:3] == ["East\t355", "South\t268", "North\t420"]


def test_a_dialog_comes_whole_after_the_page_that_it_dims(screen):
    page = [["Order", "Customer", "Action"], *([f"104{n}", "Globex", "Edit"] for n in range(5))]
    dialog = ["Delete this order?", "Its invoice will be removed too."]
    style = "table { width: 100% } td:nth-child(2) { width: 65% } ::backdrop { background: #0007 }"
    style += "dialog { margin: 50px 0 0 330px; border: 0; padding: 30px; outline: 0 }"
    html = f"<style>{style}</style>{table(page)}<dialog id=d>{'<br>'.join(dialog)}</dialog>"
    picture = screen.shot(html + "<script>d.showModal()</script>")
    assert lines(picture) == [*map("\t".join, page), *dialog]


def test_bars_with_words_on_them_are_no_menus_over_the_grid_lines(plot):
    bars = (
        {"type": "bar", "name": name, "x": REGIONS, "y": ys, "text": [f"{y} GWh" for y in ys]}
        for name, ys in (("Online", ONLINE), ("Shops", SHOPS))
    )
    found = plot(*bars, barmode="stack")
    assert "South\t268 GWh (Online)\t305 GWh (Shops)" in found


def test_a_charts_grid_lines_make_no_table():
    names, values = (
        ["Howard", "Doris", "Matthew", "James", "Tracy", "Troy"],
        [682, 137, 503, 232, 424, 612],
    )
    pairs = {f"{name}\t{value}" for name, value in zip(names, values, strict=True)}
    assert pairs <= set(lines(CASES / "programs/chartjs.png"))


def test_a_calendars_events_stay_in_their_days(screen):
    events = {2: "Dentist", 9: "Team lunch", 11: "Release", 20: "Flight home"}
    days = [f"{day} {events.get(day, '')}".strip() for day in range(1, 29)]
    weeks = [days[start : start + 7] for start in range(0, 28, 7)]
    cells = [["<div align=right>" + day.replace(" ", "</div>", 1) for day in w] for w in weeks]
    style = "table { border-collapse: collapse; table-layout: fixed; width: 100%; font-size: 13px }"
    style += "td { border: 1px solid #ccc; height: 120px; vertical-align: top; padding: 4px }"
    picture = screen.shot(f"<style>{style}</style>{table(cells)}", height=600)
    assert lines(picture) == ["\t".join(week) for week in weeks]


def test_a_board_is_read_column_by_column(screen):
    board = [
        ["Backlog", "Fix login"],
        ["In progress", "Write the notes<br>for the release", "Ship"],
        ["Done", "Plan", "Test", "Review"],
    ]
    note = "<div style='background: white; margin-top: 12px; padding: 10px'>"
    columns = [[title + "".join(f"{note}{each}</div>" for each in rest)] for title, *rest in board]
    picture = screen.shot(cards(columns, "background: #dde; min-height: 200px"))
    assert lines(picture) == [
        line for column in board for line in "<br>".join(column).split("<br>")
    ]


def test_lists_side_by_side_are_no_table(screen):
    lists = [
        ["Quick to start", "Works offline", "Free to use"],
        ["Needs Python", "No handwriting", "Large download"],
    ]
    columns = "".join(f"<ul style='flex: 1'><li>{'<li>'.join(items)}</ul>" for items in lists)
    picture = screen.shot(f"<div style='display: flex; font-size: 22px'>{columns}</div>")
    assert [line.removeprefix("• ") for line in lines(picture)] == [*lists[0], *lists[1]]


def test_each_entry_of_a_list_keeps_the_value_at_its_far_end(screen):
    entries = [
        ("Theme", "How the window looks", "Dark"),
        ("Language", "Used for menus and dates,<br>and for spelling", "English"),
        ("Updates", "When to look for<br>a new version", "Weekly"),
        ("Downloads", "Where files are saved", "Desktop"),
    ]
    row = "<div style='display: flex; justify-content: space-between; margin-bottom: 22px'>"
    value = "<span style='padding-top: 9px'>"
    html = "".join(
        f"{row}<div>{a}<br><small>{b}</small></div>{value}{c}</span></div>" for a, b, c in entries
    )
    text = read_image(screen.shot(html, width=600)).text
    places = [text.index(word) for title, _, chosen in entries for word in (title, chosen)]
    assert places == sorted(places)


def test_a_light_column_on_a_dark_page_is_no_dialog(screen):
    rows = [["Feature", "Free", "Team", "Company"]]
    rows += [[name, "43", "199", "390"] for name in ("Users", "Storage", "Projects", "Seats")]
    style = "body { background: #064; color: white } table { border-collapse: collapse }"
    style += "td { padding: 14px 40px } td:nth-child(3) { background: white; color: black }"
    assert lines(screen.shot(f"<style>{style}</style>{table(rows)}")) == list(map("\t".join, rows))


def test_a_windows_title_comes_before_its_sidebar(screen):
    pages = ["General", "Editor", "Files", "Tools", "Printing"]
    settings = ["Open new documents from the command line and restore the files of the last run"]
    settings += ["Ensure a new line at the end", "Strip trailing spaces", "Replace tabs"] * 2
    sides = f"<div style='line-height: 2.3'>{'<br>'.join(pages)}</div><p>{'<br>'.join(settings)}"
    html = f"<center>Preferences</center><div style='display: flex; gap: 60px'>{sides}</div>"
    assert lines(screen.shot(html, width=800)) == ["Preferences", *pages, *settings]
