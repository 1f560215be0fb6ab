"""Barcodes are found among text, and text is not searched for them."""

import pytest
import zxingcpp
from PIL import Image, ImageOps
from support import ROOT

from zero_vision import read_image, see
from zero_vision.engines.contract import Reading
from zero_vision.media import barcodes
from zero_vision.sight.report import render_report


def drawn(content, format, scale):
    code = zxingcpp.create_barcode(content, getattr(zxingcpp.BarcodeFormat, format))
    pixels = memoryview(code.to_image(scale=scale))
    return Image.frombytes("L", pixels.shape[::-1], pixels.tobytes())


@pytest.mark.parametrize("is_inverted", [False, True])
@pytest.mark.parametrize("scale", [2, 3, 7, 12, 24])
def test_a_qr_code_is_found_at_any_size(scale, is_inverted):
    screen = Image.new("RGB", (1600, 1000), "white")
    screen.paste(drawn("https://example.com/ü", "QRCode", scale), (301, 97))
    (line,) = barcodes.with_barcodes(ImageOps.invert(screen) if is_inverted else screen, [])
    assert (line.text, line.kind) == ("https://example.com/ü", "qr-code")
    assert line.left == pytest.approx(301 + 4 * scale, abs=3)


@pytest.mark.parametrize("turn", [0, 90, 8])
@pytest.mark.parametrize(
    ("format", "content"),
    [("EAN13", "4006381333931"), ("Code128", "BIN-0042"), ("DataMatrix", "lot 7731 of 9000")],
)
def test_other_codes_are_found(format, content, turn):
    screen = Image.new("RGB", (900, 700), "white")
    code = drawn(content, format, 3).rotate(turn, Image.Resampling.BILINEAR, True, fillcolor=255)
    screen.paste(code, (200, 100))
    assert [(line.text, line.kind) for line in barcodes.with_barcodes(screen, [])] == [
        (content, "barcode")
    ]


def test_a_code_is_a_block_with_a_kind():
    (block,) = read_image(drawn("WIFI:S:Quay;;", "QRCode", 6)).to_dict()["blocks"]
    assert (block["text"], block["kind"]) == ("WIFI:S:Quay;;", "qr-code")


def test_only_the_warnings_about_a_codes_pattern_go(monkeypatch):
    def read(picture, request):
        has_pattern = picture.convert("L").getextrema()[0] == 0
        warnings = ("about the text",) + ("about the pattern",) * has_pattern
        return Reading(lines=(), warnings=warnings)

    monkeypatch.setattr("zero_vision.engines.screen.read", read)
    assert read_image(drawn("WIFI:S:Quay;;", "QRCode", 6)).warnings == ("about the text",)


def test_a_screen_of_text_never_reaches_the_decoder(monkeypatch):
    monkeypatch.setattr(barcodes, "barcodes_in", lambda picture: pytest.fail("searched"))
    assert read_image(ROOT / "examples" / "traceback.png").text


def test_a_dithered_picture_never_reaches_the_decoder(monkeypatch):
    monkeypatch.setattr(barcodes, "barcodes_in", lambda picture: pytest.fail("searched"))
    picture = Image.new("L", (1600, 900), 118).convert("1").convert("RGB")
    assert barcodes.with_barcodes(picture, []) == ()


def test_see_gives_a_code_and_outlines_it_as_a_picture():
    sight = see(drawn("Quay 7\nBerth 12", "QRCode", 6), ascii=False, vlm=False)
    channels = sight.channels
    assert [item.text for item in channels.ocr.items] == ["[QR code] Quay 7\nBerth 12"]
    assert "|[QR code] Quay 7 / Berth 12\n" in render_report(sight)
    assert channels.elements.ok and not any(item.text for item in channels.elements.items)
