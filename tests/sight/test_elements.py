"""The elements channel, on Chromium's screenshots."""

import io
import json

import pytest
from PIL import Image
from shop import PAGE, VIEW, edited
from support import zrv

from zero_vision import see
from zero_vision.layout import arrange
from zero_vision.results import Region
from zero_vision.sight.outline import outline_of
from zero_vision.sight.report import render_report
from zero_vision.text.lines import Line


def elements(image, **options):
    return see(image, ascii=False, vlm=False, **options).channels.elements.items


def named(items, text):
    (item,) = (item for item in items if text in (item.text or ""))
    return item


def parent_of(items, item):
    return next(each for each in reversed(items[: items.index(item)]) if each.depth < item.depth)


def box_of(screen, selector, scale=1):
    rect = f"document.querySelector('{selector}').getBoundingClientRect().toJSON()"
    drawn = screen.browser.evaluate(screen.tab, rect)
    return pytest.approx(
        [scale * drawn[side] for side in ("x", "y", "width", "height")], abs=2 * scale
    )


@pytest.mark.parametrize("scale", [1, 2])
def test_kinds_colours_boxes_and_nesting(screen, scale):
    items = elements(screen.shot(PAGE, **VIEW, scale=scale))
    save, cancel, field = (named(items, text) for text in ("Save changes", "Cancel", "north@"))
    assert (items[0].kind, items[0].background) == ("window", "#f3f4f6")
    assert (save.kind, save.color, save.background) == ("button", "#ffffff", "#2563eb")
    assert (cancel.kind, cancel.background, cancel.border) == ("button", "#ffffff", "#6b7280")
    assert (field.kind, field.border) == ("field", "#9ca3af")
    card, (picture,) = (
        parent_of(items, named(items, "$48,210")),
        (i for i in items if i.kind == "picture"),
    )
    assert (card.kind, card.background, card.border) == ("panel", "#ffffff", "#d1d5db")
    assert parent_of(items, named(items, "Harbour")).background == "#1e3a5f"
    assert named(items, "Brass clips | 3 | $6.50").kind == "table"
    for item, selector in (
        (save, "#save"),
        (field, "input"),
        (card, "#revenue"),
        (picture, "#art"),
    ):
        assert list(vars(item.box).values()) == box_of(screen, selector, scale)


def test_a_jpeg(screen):
    screen.shot(PAGE, **VIEW).save(file := io.BytesIO(), "JPEG", quality=80)
    items = elements(file.getvalue())
    kinds = [named(items, text).kind for text in ("Save changes", "Cancel", "north@")]
    assert kinds == ["button", "button", "field"]


@pytest.mark.parametrize(
    "css",
    [
        "background: linear-gradient(#60a5fa, #1e3a8a)",
        "border-radius: 20px; box-shadow: 0 2px 6px #0006",
        "background: none; color: #2563eb; border: 2px solid",
    ],
)
def test_other_buttons(screen, css):
    items = elements(screen.shot(edited(css=f"#save {{ {css} }}"), **VIEW))
    save = named(items, "Save changes")
    assert save.kind == "button" and list(vars(save.box).values()) == box_of(screen, "#save")


def test_a_field_with_its_label_in_its_frame(screen):
    page = "<fieldset style='width: 300px; border: 1px solid #888'><legend>City</legend>Bergen"
    assert named(elements(screen.shot(page)), "Bergen").kind == "field"


def test_a_dialog_in_three_parts_is_one_panel(screen):
    parts = "<div>Delete this order?</div><div>It cannot be undone</div><div><button id=save>Delete"
    css = "body {background: #777} section {margin: 60px; width: 400px; background: #fff}"
    css += "section div {padding: 14px; border-bottom: 1px solid #ccc}"
    items = elements(
        screen.shot(edited(css=css).replace(PAGE[PAGE.index("<header") :], f"<section>{parts}"))
    )
    (button,) = (item for item in items if item.kind == "button")
    assert parent_of(items, button) == parent_of(items, named(items, "this order")) != items[0]


def test_a_marked_line_is_a_control_that_takes_in_its_mark(screen):
    image = screen.shot("<input type=checkbox checked> <span>Remember me</span>")
    x, y, w, h = box_of(screen, "span").expected
    lines = [Line("[x] Remember me", x, y + 5, x + w, y + h - 4)]
    _, control = outline_of(image, arrange(lines), Region(0, 0, *image.size)).items
    assert (control.kind, control.text) == ("control", "[x] Remember me")
    assert control.box.x == pytest.approx(box_of(screen, "input").expected[0], abs=2)


def test_a_crowded_window_stays_short_and_says_so(screen):
    cards = "".join(
        f"<div class=card>Item {n}<b>{n * 37}</b><button id=save>Buy {n}</button></div>"
        for n in range(30)
    )
    page = edited("<div class=cards>", f"<div class=cards style='flex-wrap: wrap'>{cards}")
    sight = see(screen.shot(page, width=1440, height=900), ocr=False, ascii=False, vlm=False)
    section = render_report(sight).split("## ")[2]
    assert section.startswith("Elements") and len(section) < 2000
    assert f"{sight.channels.elements.omitted} lesser ones" in section and '"Buy 0"' in section


def test_a_region_keeps_the_whole_images_pixels(screen):
    image = screen.shot(PAGE, **VIEW)
    whole, part = elements(image), elements(image, region=(10, 455, 600, 65))
    assert named(part, "Save changes").box == named(whole, "Save changes").box


def test_turning_it_off(tmp_path):
    Image.new("RGB", (1, 1), "teal").save(path := tmp_path / "dot.png")
    on, off = (json.loads(zrv("see", path, "--json", *f).stdout) for f in ([], ["--no-elements"]))
    assert on["channels"]["elements"]["items"][0]["background"] == "#008080"
    off = off["channels"]["elements"]
    assert (off["enabled"], off["ok"], off["items"]) == (False, False, [])


def test_a_field_close_to_its_label_keeps_its_value(screen):
    form = '<p style="font: 16px sans-serif">Email <input value="ann@example.org">'
    items = elements(screen.shot(form, width=400, height=120))
    assert [(item.kind, item.text) for item in items[1:]] == [
        ("text", "Email"),
        ("field", "ann@example.org"),
    ]


def test_an_empty_cell_keeps_its_column(screen):
    table = (
        "<table><tr><th>Item<th>Count<th>Price<tr><td>Rope<td>12<td>4.00"
        "<tr><td>Hook<td><td>2.00<tr><td>Sail<td>30<td>9.00</table>"
    )
    assert (
        "Hook |  | 2.00" in named(elements(screen.shot(table, width=400, height=220)), "Hook").text
    )


def kinds_of(screen, body, css="", scale=1):
    style = "body {font: 16px sans-serif; margin: 20px} * {box-sizing: border-box}"
    style += "input, textarea, .box {display: block; width: 320px; margin: 12px 0; padding: 9px;"
    style += "font: inherit; border: 1px solid #999; border-radius: 6px}"
    image = screen.shot(f"<style>{style}{css}</style>{body}", width=640, height=400, scale=scale)
    return [(item.kind, item.text) for item in elements(image)[1:]]


def test_labels_beside_their_fields_are_no_table(screen):
    values = {"Name": "Ann Berg", "Street": "Quay 7", "City": "Bergen", "Country": "Norway"}
    rows = "".join(f"<tr><td>{name}<td><input value='{value}'>" for name, value in values.items())
    assert kinds_of(screen, f"<table>{rows}</table>", "td {padding-right: 40px}") == [
        item for name, value in values.items() for item in (("text", name), ("field", value))
    ]


@pytest.mark.parametrize(
    ("css", "kind"),
    [
        ("background: #fff2f0; border-color: #ffccc7", "panel"),
        ("background: #edf7ed; border: none", "panel"),
        ("background: #fef2f2; border-color: #ef4444", "field"),
        ("background: #eaf1fb; border: none", "field"),
    ],
)
def test_a_faintly_tinted_notice_is_no_field(screen, css, kind):
    assert kinds_of(screen, "<div class=box>Two orders</div>", f".box {{{css}}}")[0][0] == kind


def test_a_white_field_on_a_dark_page(screen):
    css = "body {background: #222} input {border: none}"
    assert kinds_of(screen, "<input value=Bergen>", css) == [("field", "Bergen")]


@pytest.mark.parametrize("scale", [1, 2])
@pytest.mark.parametrize(
    ("sizes", "first"),
    [
        ((12, 16), ("field", "Balance / $48,210")),
        ((12, 30), ("panel", None)),
        ((16, 12), ("panel", None)),
    ],
    ids=["field", "figure", "list item"],
)
def test_a_box_with_two_lines(screen, sizes, first, scale):
    label, value = (f"<div style='font-size: {size}px; line-height: 1.1'>" for size in sizes)
    body = f"<div class=box>{label}Balance</div>{value}$48,210</div></div>"
    assert kinds_of(screen, body + "<p>Paid in March<p>Due in April", scale=scale)[0] == first


def test_a_text_area_is_a_field_and_a_card_is_not(screen):
    form = "<input value=Ann><input value=Bergen><textarea rows=4>Ring twice</textarea>"
    card = "<div class=box style='height: 90px; border-color: #ddd'>Ships on Monday</div>"
    assert kinds_of(screen, form + card)[2:] == [
        ("field", "Ring twice"),
        ("panel", None),
        ("text", "Ships on Monday"),
    ]


GRID = "".join(f"M{x} 0V180" for x in range(0, 401, 100))
GRID += "".join(f"M0 {y}H400" for y in range(0, 181, 30))
LINE = "<path d='M0 90 100 10 200 170 300 120 400 40' fill=none stroke=teal stroke-width=3 />"
BARS = "<path d='M20 45h60V180H20zM120 100h60V180h-60zM220 15h60V180h-60z' fill=teal />"


@pytest.mark.parametrize(("series", "bars"), [(LINE, 0), (BARS, 3)], ids=["line", "bars"])
def test_a_charts_grid_is_one_picture_and_no_fields(screen, series, bars):
    chart = f"<svg width=420 height=200 viewBox='-.5 -.5 420 200'><path d='{GRID}' stroke=#ccc />"
    found = kinds_of(screen, f"<p>Visits this year</p>{chart}{series}</svg>")
    assert [kind for kind, _ in found] == ["text", "picture", *["panel"] * bars]


def test_a_mostly_empty_table_is_no_chart(screen):
    table = "<table><tr><td>Item<td>Count<td>Price" + "<tr><td><td><td>" * 5
    css = (
        "table {border-collapse: collapse} td {border: 1px solid #ccc; width: 120px; height: 36px}"
    )
    assert "picture" not in dict(kinds_of(screen, table, css))


def test_an_icon_with_a_hollow_is_one_icon(screen):
    glass = "<circle cx=13 cy=13 r=11 /><path d='M21 21l9 9' />"
    body = f"<p>Search</p><svg width=32 height=32 fill=none stroke=black stroke-width=2>{glass}"
    assert [kind for kind, _ in kinds_of(screen, body)] == ["text", "icon"]
