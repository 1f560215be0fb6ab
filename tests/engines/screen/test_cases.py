"""Awkward files, and screenshots of real programs."""

from itertools import chain

import pytest
from support import CASES, ROOT

from zero_vision import read_image

IMAGES = sorted(path for path in (CASES / "images").iterdir() if path.suffix != ".txt")


def program(name):
    return read_image(CASES / "programs" / f"{name}.png")


@pytest.mark.parametrize("path", IMAGES, ids=lambda path: path.stem)
def test_an_awkward_image_is_read_exactly(path):
    truth, text = path.with_suffix(".txt").read_text("utf-8"), read_image(path).text
    assert text == truth.rstrip("\n")


def test_a_traceback_in_a_bitmap_font_keeps_its_carets():
    truth = (ROOT / "examples/traceback.txt").read_text().splitlines()[1:-1]
    assert program("xterm").text.splitlines() == truth


def test_a_dialog_is_read_without_its_icon():
    assert program("zenity").text.splitlines() == [
        'Delete 3 files from "/srv/backups/2026-10"?',
        "This cannot be undone (error 0x80070005).",
        "No\tYes",
    ]


SHEET = [
    ["1", "Item", "Region", "Units", "Price", "Total"],
    ["2", "Widget A", "North", "120", "4.50", "540"],
    ["3", "Widget B", "South", "7", "19.99", "139.93"],
    ["4", "Gizmo", "East", "1043", "0.75", "782.25"],
    ["5", "Sprocket XL", "West", "58", "112.00", "6496"],
    ["6", "Cable 2m", "North", "", "3.10", "0"],
]


@pytest.fixture
def sheet_rows():
    return [row.split("\t") for row in program("gnumeric").text.splitlines()]


def test_a_spreadsheets_menu_and_cells_are_read(sheet_rows):
    assert sheet_rows[0] == ["File Edit View Insert Format Tools Statistics Data Help"]
    assert {cell for row in SHEET for cell in row if cell} <= set(chain(*sheet_rows))


def test_a_spreadsheet_keeps_its_rows_and_columns(sheet_rows):
    start = [row[0] for row in sheet_rows].index("1")
    rows = sheet_rows[start : start + len(SHEET)]
    assert [row[:6] for row in rows] == SHEET
    assert not any(cell for row in rows for cell in row[6:])


def test_a_spreadsheets_letters_stand_over_their_columns(sheet_rows):
    start = [row[0] for row in sheet_rows].index("1")
    assert sheet_rows[start - 1] == ["", *"ABCDEFGHIJ"]


def test_an_editor_is_read_apart_from_its_menu_and_sidebar():
    text = program("geany").text
    assert text.startswith("File Edit Search View Document Project Build Tools Help\n")
    assert text.index("total [4]") < text.index("import json")
    first, second = (line for line in text.splitlines() if "def total" in line or "return" in line)
    assert second.index("return") - first.index("def") == 4
    assert (first.split()[0], second.split()[0]) == ("4", "5")
