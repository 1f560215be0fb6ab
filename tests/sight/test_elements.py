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
