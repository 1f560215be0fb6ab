"""Scans and photographs whose rows slope."""

import cv2
import numpy as np
import pytest
from PIL import Image

from zero_vision import read_image
from zero_vision.engines.screen.detection.detector import Detector
from zero_vision.engines.screen.straightening import straightened

ITEMS = [
    ("MILK", "1.89"), ("RYE BREAD", "3.49"), ("EGGS", "4.25"), ("GREEN APPLES", "2.46"),
    ("TEA", "7.99"), ("BUTTER", "3.15"), ("SUBTOTAL", "23.23"), ("TAX", "1.78"), ("SUM", "25.01"),
]  # fmt: skip
RECEIPT = "\n".join(name.ljust(36 - len(price)) + price for name, price in ITEMS)
ROWS = [" ".join(item) for item in ITEMS]


@pytest.fixture(scope="module", params=["typed", "table"])
def paper(screen, request):
    cells = "".join(f"<tr><td>{name}<td style=text-align:right>{price}" for name, price in ITEMS)
    html = f"<pre>{RECEIPT}</pre>" if request.param == "typed" else f"<table width=380>{cells}"
    return screen.shot(html, width=440, height=380, scale=2)


def turned(picture, degrees):
    return picture.rotate(degrees, Image.Resampling.BICUBIC, expand=True, fillcolor="white")


def rows_in(result):
    return [" ".join(line.split()) for line in result.text.splitlines() if line.strip()]


@pytest.mark.parametrize("degrees", [-5, 1.5, 3, 12, 184])
def test_each_price_stays_with_its_item(paper, degrees):
    assert rows_in(read_image(turned(paper, degrees))) == ROWS


def test_a_photograph_in_perspective_keeps_its_rows(paper):
    width, height = paper.size
    flat = np.float32([[0, 0], [width, 0], [width, height], [0, height]])
    seen = np.float32([[70, 30], [860, 90], [900, 720], [40, 800]])
    warp = cv2.getPerspectiveTransform(flat, seen)
    photo = cv2.warpPerspective(np.array(paper), warp, (940, 840), borderValue=(90, 70, 55))
    photo = 0.8 * cv2.GaussianBlur(photo, (0, 0), 1) + np.random.default_rng(0).normal(
        0, 4, photo.shape
    )
    assert rows_in(read_image(Image.fromarray(photo.clip(0, 255).astype(np.uint8)))) == ROWS


def test_a_crooked_scan_in_a_pdf_keeps_its_rows(paper, tmp_path):
    turned(paper, 3).save(tmp_path / "scan.pdf", resolution=200)
    assert rows_in(read_image(tmp_path / "scan.pdf")) == ROWS


def test_boxes_are_on_the_picture_as_it_was_given(paper):
    picture = turned(paper, 8)
    rest = np.array(picture.convert("L"))
    for box in (block.bbox for block in read_image(picture, bbox="px").blocks):
        x, y, width, height = map(round, (box.x, box.y, box.w, box.h))
        rest[y - 3 : y + height + 3, x - 3 : x + width + 3] = 255
    assert rest.min() > 128


@pytest.mark.parametrize("offset", [3, 6, 9])
def test_a_screenshot_is_not_turned_to_bring_two_panes_into_step(screen, offset):
    names = "<br>".join(name.title() for name, _ in ITEMS)
    panes = f"<div>{names}</div><div style='margin-top: {offset}px'>{names}</div>"
    html = f"<div style='display: flex; justify-content: space-between'>{panes}</div>"
    pixels = np.array(screen.shot(html))
    pixels[360:] = np.random.default_rng(0).integers(0, 255, pixels[360:].shape)
    pixels[:, 200:700] = np.random.default_rng(0).integers(0, 255, pixels[:, 200:700].shape)
    assert straightened(pixels, Detector().find(pixels)) is None


@pytest.mark.parametrize("degrees", [-9, 6])
def test_a_slanted_sign_does_not_turn_the_level_text_under_it(screen, degrees):
    sign = f"<p style='rotate: {degrees}deg; font-size: 34px; margin: 40px 0 70px; width: 560px'>"
    sign += "Everything must be sold today<br>Bring your own bags, please</p>"
    cells = "".join(
        f"<tr><td>{name}<td style=text-align:right>{price}" for name, price in ITEMS[:5]
    )
    picture = screen.shot(f"{sign}<table width=420 style='margin-left: 400px'>{cells}")
    assert set(ROWS[:5]) <= set(rows_in(read_image(picture)))
