"""Formats, boxes, regions and grids."""

import io
from dataclasses import astuple

import numpy as np
import pillow_heif
import pytest
from PIL import Image

from zero_vision import UsageError, read_image

NOTICE = "Order 4471 has shipped"
ROWS = [["Item", "Units", "Total"], ["Blue paint", "12", "$54.00"], ["Brushes", "3", "$8.97"]]
TABLE = "<table>" + "".join("<tr><td>" + "<td>".join(row) for row in ROWS) + "</table>"


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP", "GIF", "BMP", "TIFF", "HEIF", "AVIF"])
def test_a_format_is_known_by_its_content(notice, kind, tmp_path):
    path = tmp_path / "picture.txt"
    if kind == "HEIF":
        pillow_heif.from_pillow(notice).save(path, quality=90)
    else:
        notice.save(path, kind)
    assert read_image(path).text == read_image(path.read_bytes()).text == NOTICE


def test_a_tiff_has_pages(notice):
    blank = Image.new("RGB", (50, 50))
    blank.save(saved := io.BytesIO(), "TIFF", save_all=True, append_images=[notice])
    assert read_image(saved.getvalue()).warnings[0].endswith("1 more page: use --pages 2 or all")
    assert read_image(saved.getvalue(), pages=2).text == NOTICE


def test_the_three_kinds_of_box_agree(notice):
    px, css, vision = (
        read_image(notice, bbox=kind).blocks[0].bbox for kind in ("px", "css", "vision")
    )
    ink = notice.convert("L").point(lambda value: value < 200).getbbox()
    assert (px.x, px.y, px.x + px.w, px.y + px.h) == pytest.approx(ink, abs=1)
    assert astuple(css) == pytest.approx((px.x / 320, px.y / 72, px.w / 320, px.h / 72), abs=1e-4)
    assert astuple(vision) == pytest.approx((css.x, 1 - css.y - css.h, css.w, css.h), abs=1e-4)


def test_a_region_keeps_the_whole_images_coordinates(screen):
    picture = screen.shot("<p>First line here</p><p>Second line here</p>")
    _, whole = read_image(picture, bbox="px").blocks
    region = 10, whole.bbox.y - 8, 5000, 5000
    (part,) = read_image(picture, bbox="px", region=region).blocks
    assert (part.text, part.bbox, part.clipped) == ("Second line here", whole.bbox, None)


def test_a_region_may_be_given_in_numpys_integers(notice):
    result = read_image(notice, region=list(np.array([0, 0, 320, 72])), bbox="px")
    assert result.blocks == read_image(notice, bbox="px").blocks


def test_a_line_that_the_edge_cuts_is_marked(notice):
    (block,) = read_image(notice.crop((0, 0, 150, 72))).blocks
    assert block.clipped and block.text.startswith("Order 4471")


def test_a_table_is_rows_or_markdown(screen):
    picture = screen.shot(TABLE)
    assert read_image(picture).text == "\n".join("\t".join(row) for row in ROWS)
    assert read_image(picture, md=True).text.splitlines() == [
        "| Item | Units | Total |",
        "| --- | --- | --- |",
        "| Blue paint | 12 | $54.00 |",
        "| Brushes | 3 | $8.97 |",
    ]
    rows = [row for row in read_image(picture, layout=True).text.splitlines() if row]
    assert len({row.index(cells[2]) for row, cells in zip(rows, ROWS, strict=True)}) == 1


def test_code_is_fenced_in_markdown(screen):
    code = "for name in names:\n    print(name.title())"
    assert read_image(screen.terminal(code), md=True).text == f"```\n{code}\n```"


def test_a_grid_labels_each_cell(screen):
    cells = "".join(f"<div>{word} frame</div>" for word in ("Red", "Green", "Blue"))
    sheet = f"<div style='display: grid; grid: 240px 200px / 1fr 1fr'>{cells}</div>"
    assert read_image(screen.shot(sheet), grid="2x2").text.split("\n\n") == [
        "[row 1, column 1]\nRed frame",
        "[row 1, column 2]\nGreen frame",
        "[row 2, column 1]\nBlue frame",
        "[row 2, column 2]",
    ]


@pytest.mark.parametrize(
    "options",
    [
        {"region": (400, 0, 10, 10)},
        {"region": (0, 0, 0, 10)},
        {"region": (1, 2, 3)},
        {"grid": "3"},
        {"bbox": "inches"},
        {"level": "best"},
        {"engine": "eyes"},
        {"md": True, "layout": True},
        {"pages": "2"},
        {"pages": "first"},
    ],
    ids=str,
)
def test_a_wrong_option_is_a_usage_error(notice, options):
    notice.save(saved := io.BytesIO(), "PNG")
    with pytest.raises(UsageError):
        read_image(saved.getvalue(), **options)
