"""Markdown, tables, search and folders."""

import json

import pytest
from pdfs import pdf, table, text
from support import zrv

from zero_vision import InputMissingError, UsageError, read_image

HEADER = ["Code", "Item", "Change"]
STOCK = [
    HEADER,
    ["A1", "Oak shelf with two brackets and\nbrass screws", "-4.50"],
    ["B2", "=1+1", ""],
]


def test_markdown_has_headings_and_gives_the_margins_once():
    def page(number, title):
        body = text(title, font="B", size=20) + text("Scope", y=660, font="B")
        body += text("The body of the page goes on for a while.", y=640)
        return text("Annual report", y=760) + body + text(f"Page {number + 6} of 9", 280, 40)

    read = read_image(pdf(page(1, "Ships"), page(2, "Crews")), pages="all", md=True).text
    assert read.count("Annual report") == read.count(" of 9") == 1
    assert [line for line in read.splitlines() if line.startswith("#")] == [
        "# Ships",
        "#### Scope",
        "# Crews",
        "#### Scope",
    ]


def test_a_table_is_picked_from_any_page_and_written_as_csv():
    data = pdf(table([HEADER, ["Z9", "Glue", "1"]]), text("Stock", y=730) + table(STOCK))
    assert read_image(data, table=1).text == "Code\tItem\tChange\nZ9\tGlue\t1"
    assert read_image(data, table=2, csv=True).text.splitlines() == [
        "Code,Item,Change",
        "A1,Oak shelf with two brackets and brass screws,-4.50",
        "B2,'=1+1,",
    ]
    with pytest.raises(InputMissingError, match="has 2 tables"):
        read_image(data, table=3)


def test_a_table_that_runs_on_to_the_next_page_is_one():
    data = pdf(
        table([HEADER, ["A1", "Nails", "7"]], top=120), table([HEADER, ["B2", "Tacks", "9"]])
    )
    assert read_image(data, csv=True).text == "Code,Item,Change\nA1,Nails,7\nB2,Tacks,9"


def test_find_searches_every_page_and_boxes_the_match_alone():
    data = pdf(text("Nothing here"), text("see the INVOICE today", font="C", size=10))
    result = read_image(data, find="invoice", bbox="px")
    (match,) = result.matches
    scale = 200 / 72
    assert (match.text, match.page, result.warnings) == ("see the INVOICE today", 2, ())
    assert (match.bbox.x, match.bbox.w) == pytest.approx((120 * scale, 42 * scale), abs=2)
    assert result.text.startswith(f"[page 2, box {match.bbox.x},")
    missed = read_image(data, find="receipt")
    assert missed.matches == () and missed.text.startswith("No match")


def test_find_follows_a_phrase_over_a_broken_word():
    data = pdf(text("Please pay the outstand-") + text("ing balance today", y=686))
    (match,) = read_image(data, find="outstanding balance").matches
    assert match.text == "Please pay the outstand- ing balance today"


@pytest.mark.parametrize(
    "options", [{"find": " "}, {"table": 0}, {"find": "a", "csv": True}, {"csv": True, "md": True}]
)
def test_options_that_make_no_sense_are_refused(options):
    with pytest.raises(UsageError):
        read_image(pdf(text("a")), **options)


@pytest.fixture
def folder(tmp_path):
    root = tmp_path / "papers"
    (root / "old").mkdir(parents=True)
    for name, words in {"10.pdf": "Invoice ten", "2.pdf": "Letter", "old/1": "Invoice one"}.items():
        (root / name).write_bytes(pdf(text(words)))
    (root / "3.png").write_bytes(b"\x89PNG cut off")
    (root / "notes.txt").write_text("An invoice begins with %PDF-1.7")
    (root / "old" / "loop").symlink_to(root)
    return root


def test_a_folder_is_read_in_order_past_a_bad_file(folder):
    done = zrv("ocr", folder, "--json")
    rows = [json.loads(line) for line in done.stdout.splitlines()]
    assert [(row["path"], row.get("text")) for row in rows] == [
        (str(folder / "2.pdf"), "Letter"),
        (str(folder / "3.png"), None),
        (str(folder / "10.pdf"), "Invoice ten"),
        (str(folder / "old" / "1"), "Invoice one"),
    ]
    assert done.returncode == 4 and "passed over 1 file that" in done.stderr


def test_a_folder_is_searched_alike_by_the_command_and_the_library(folder):
    result = read_image(folder, find="invoice")
    assert [match.path for match in result.matches] == [
        str(folder / "10.pdf"),
        str(folder / "old" / "1"),
    ]
    assert "3.png" in result.warnings[0] and "2.pdf" not in result.text
    assert zrv("ocr", folder, "--find", "invoice").stdout == result.text + "\n"


def test_a_folder_with_nothing_to_read_is_missing_input(tmp_path):
    (tmp_path / "notes.txt").write_text("words")
    with pytest.raises(InputMissingError, match="no image or PDF"):
        read_image(tmp_path)


def test_numbered_headings_in_a_row_are_no_table(screen):
    head = "<h{0} style='margin: 8px 0'><span style='display: inline-block; width: 70px'>{1}</h{0}>"
    page = head.format(1, "2</span>Routines") + head.format(2, "2.1</span>Reading a problem")
    text = read_image(
        screen.pdf(page + "<p>The routine reads a problem from a file." * 5), md=True
    ).text
    assert text.startswith("# 2 Routines\n\n## 2.1 Reading a problem\n\nThe routine")
