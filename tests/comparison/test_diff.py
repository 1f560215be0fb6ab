"""`diff` on Chromium's screenshots of one page, before and after an edit."""

import io
import json

import numpy as np
import pytest
from PIL import Image
from shop import PAGE, PROSE, VIEW, edited
from support import zrv

from zero_vision import UnreadableError, UsageError, diff_images
from zero_vision.comparison.steps import compare
from zero_vision.text.lines import Line

NOTE = ("<h1>", "<div class=note>Maintenance starts at midnight</div><h1>")
NO_BAR = "html { overflow: hidden }"


@pytest.fixture(scope="module")
def before(screen):
    return screen.shot(PAGE, **VIEW)


@pytest.fixture
def changes(screen, before):
    return lambda page, **view: diff_images(before, screen.shot(page, **VIEW | view)).changes


def summary(changes):
    return [(change.kind, change.text, change.before or change.detail) for change in changes]


def saved(image, format, **options):
    image.save(file := io.BytesIO(), format, **options)
    return file.getvalue()


@pytest.mark.parametrize(
    ("old", "new"), [("$48,210", "$48,216"), ("$6.50", "$6,50"), ("Refunds", "Returns")]
)
def test_changed_text(changes, old, new):
    assert summary(changes(edited(old, new))) == [("changed", new, old)]


@pytest.mark.parametrize(
    ("css", "kind", "text", "detail"),
    [
        ("#save {background: #dc2626}", "restyled", "Save changes", "from #2563eb to #dc2626"),
        ("#revenue {background: #f0fdf4}", "restyled", "Revenue $48,210", "#ffffff to #f0fdf4"),
        ("h1 {color: #b91c1c}", "restyled", "Monthly report", "colour from #1f2937 to #b91c1c"),
        ("body {background: #fdf2f8}", "restyled", None, "background from #f3f4f6 to #fdf2f8"),
        ("input {border-color: #dc2626 !important}", "restyled", "north@example.org", "#dc2626"),
        ("#foot {font-weight: bold}", "restyled", "Last updated on Monday", "bolder"),
        ("#foot {text-decoration: underline}", "restyled", "Last updated on Monday", "underlined"),
        ("#save {border-radius: 0}", "restyled", "Save changes", "corners now square"),
        ("#art circle {fill: #e33}", "restyled", None, "colour from #ffcc33 to #ee3333"),
        ("#cancel {margin-left: 70px}", "moved", "Cancel", "right 60 px"),
        ("#art {top: 330px}", "moved", None, "down 80 px"),
        ("#cancel {display: none}", "removed", "Cancel", "#ffffff"),
        ("#art {display: none}", "removed", None, "#bbddee"),
    ],
)
def test_one_edit_is_one_change(changes, css, kind, text, detail):
    (change,) = changes(edited(css=css))
    assert (change.kind, change.text) == (kind, text) and detail in change.detail


def test_a_box_is_that_of_the_element(screen, changes):
    (change,) = changes(edited(css="#save {background: #dc2626}"))
    drawn = screen.browser.evaluate(screen.tab, "save.getBoundingClientRect().toJSON()")
    expected = [drawn[name] for name in ("x", "y", "width", "height")]
    assert list(vars(change.bbox).values()) == pytest.approx(expected, abs=1.5)


def test_another_picture_is_a_changed_area(changes):
    (change,) = changes(edited("M0 120 60 30 100 85 130 50 180 120z", "M0 10 90 110 180 60V120H0z"))
    box = change.bbox
    assert change.kind == "changed" and (box.x, box.w) == pytest.approx((680, 180), abs=3)


def test_an_insertion_pushes_the_rest_down_as_one_move(changes):
    added, moved = changes(edited(*NOTE, css=NO_BAR))
    assert (added.kind, added.text) == ("added", "Maintenance starts at midnight")
    assert (moved.kind, moved.text) == ("moved", "Monthly report")
    assert moved.detail.startswith("down 56 px")


def test_a_scroll_bar_that_narrows_the_page_adds_no_moves(changes):
    found = summary(changes(edited(*NOTE)))
    assert [kind for kind, _, _ in found] == ["added", "added", "moved"]
    assert found[0] == ("added", None, "a scroll bar")


def test_what_is_pushed_out_of_the_picture_is_not_removed(changes):
    found = changes(edited(*NOTE, css=NO_BAR + ".note {height: 90px}"))
    assert "removed" not in [change.kind for change in found]
    (moved,) = (change for change in found if change.kind == "moved")
    assert "out of view" in moved.detail


def test_a_deleted_row(changes):
    found = changes(edited(css="#clips {display: none}"))
    assert [c.text for c in found if c.kind == "removed"] == ["Brass clips", "3", "$6.50"]
    assert [c.detail[:8] for c in found if c.kind != "removed"] == ["up 37 px"]


def test_a_paragraph_that_wraps_anew_is_one_change(changes):
    longer = PROSE.replace("noon", "twelve noon on a weekday")
    changed, moved = changes(edited(PROSE, longer))
    assert (changed.text, changed.before, moved.kind) == (longer, PROSE, "moved")


def test_a_theme_is_said_in_a_few_lines(changes):
    found = changes(edited(css="body, .card {background: #111827; color: #e5e7eb}"))
    assert {change.kind for change in found} == {"restyled"} and len(found) < 8


def test_a_backdrop_is_said_once(changes):
    found = changes(PAGE + "<div style='position: fixed; inset: 0; background: #0008'></div>")
    assert summary(found) == [("restyled", None, "all is now dimmed, as behind a dialog")]


@pytest.mark.parametrize(
    ("format", "quality"), [("JPEG", 90), ("JPEG", 45), ("WEBP", 60), ("GIF", 0)]
)
def test_compression_is_no_change(before, format, quality):
    assert diff_images(before, saved(before, format, quality=quality)).changes == ()


def test_one_digit_shows_through_compression(screen, before):
    after = screen.shot(edited("<td>3<", "<td>8<"), **VIEW)
    diff = diff_images(saved(before, "JPEG", quality=80), saved(after, "JPEG", quality=60))
    assert summary(diff.changes) == [("changed", "8", "3")]


@pytest.mark.parametrize("view", [{"height": 760}, {"scale": 2}], ids=str)
def test_another_size_is_said(screen, before, view):
    after = screen.shot(edited("48,210", "48,216"), **VIEW | view)
    for diff, texts in ((diff_images(before, after), 1), (diff_images(after, before), -1)):
        assert summary(diff.changes) == [("changed", *("$48,216", "$48,210")[::texts])]
        assert "900x620" in diff.warnings[0] and "{}x{}".format(*after.size) in diff.warnings[0]


@pytest.mark.parametrize("size", [(1, 1), (3, 400), (400, 2)])
def test_tiny_pictures(size):
    white, red = (Image.new("RGB", size, colour) for colour in ("white", "red"))
    assert [change.kind for change in diff_images(white, red).changes] == ["restyled"]


def test_the_command(screen, before, tmp_path):
    before.save(old := tmp_path / "old.png")
    screen.shot(edited("Monday", "Friday", "Refunds", "Returns"), **VIEW).save(tmp_path / "new.png")
    done = zrv(
        "diff", old, "-", "--region", "0,400,900,220", stdin=(tmp_path / "new.png").read_bytes()
    )
    kind, place, _, said = done.stdout.split(" ", 3)
    assert (kind, said) == ("changed", '"Last updated on Friday" was "Last updated on Monday"\n')
    assert int(place.split(",")[1]) == pytest.approx(529, abs=4) and done.returncode == 0
    assert json.loads(zrv("diff", "--json", old, old).stdout)["changes"] == []
    assert zrv("diff", old, old).stdout.startswith("No changes")
    assert zrv("diff", old, tmp_path / "absent.png").returncode == 2
    assert zrv("diff", old, __file__).returncode == 4
    assert zrv("diff", "-", "-").returncode == 1


def test_what_cannot_be_compared(before):
    with pytest.raises(UsageError, match="no boxes"):
        diff_images(before, before, engine="cloud-vlm")
    with pytest.raises(UnreadableError, match="40 million pixels"):
        diff_images(before, Image.new("1", (8000, 5001)))


@pytest.mark.parametrize(("was", "now"), [("[ ]", "[x]"), ("[x]", "[ ]")])
def test_a_ticked_box_is_named_by_its_label(screen, was, now):
    form = (
        "<h2>Basket</h2><label><input type=checkbox checked> Gift wrap</label><br>"
        "<label><input type=checkbox {}> Newsletter</label>"
    )
    shots = (
        screen.shot(form.format("checked" * (mark == "[x]")), width=360, height=200)
        for mark in (was, now)
    )
    assert summary(diff_images(*shots).changes) == [
        ("changed", f"{now} Newsletter", f"{was} Newsletter")
    ]


def test_a_line_that_the_edge_cuts_and_only_one_reading_has_is_no_change():
    pixels = np.full((100, 300, 3), 255, np.uint8)
    pixels[:2, 140:170] = 0
    line = Line("──", 146, -8, 163, 5)
    assert compare(pixels, pixels, ([], [line]), scale=1) == []
    assert compare(pixels, pixels, ([line], []), scale=1) == []


def test_a_pdf_is_called_one(before):
    with pytest.raises(UnreadableError, match="is a PDF, not an image; read it as text"):
        diff_images(before, saved(before, "PDF"))
