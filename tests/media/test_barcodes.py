"""Barcodes are found among text, and text is not searched for them."""

import pytest
import zxingcpp
from PIL import Image, ImageOps
from support import ROOT

from zero_vision import diff_images, read_image, see
from zero_vision.engines.contract import Reading
from zero_vision.media import barcodes
from zero_vision.sight.report import render_report
from zero_vision.text.lines import Line
from zero_vision.text.sheets import rect_of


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


@pytest.mark.parametrize("turn", [20, 60, -35])
@pytest.mark.parametrize("format", ["Code128", "PDF417"])
def test_slanted_bars_are_found_where_they_are(format, turn):
    code = drawn("1Z999AA10123456784", format, 3)
    code = code.resize((code.width, min(code.height, code.width // 5)))
    code = code.rotate(turn, Image.Resampling.BICUBIC, True, fillcolor=255)
    screen = Image.new("RGB", (1400, 1000), "white")
    screen.paste(code, (500 - code.width // 2, 450 - code.height // 2))
    (line,) = barcodes.with_barcodes(screen, [])
    assert line.text == "1Z999AA10123456784"
    assert rect_of(line).centre == pytest.approx((500, 450), abs=15)


@pytest.mark.parametrize(("ink", "paper"), [("#25d366", "white"), ("white", "#1ed760")])
def test_a_green_code_is_found(ink, paper):
    code = ImageOps.colorize(drawn("Quay 7", "QRCode", 6), ink, paper)
    assert [line.text for line in barcodes.with_barcodes(code, [])] == ["Quay 7"]


@pytest.mark.parametrize("scale", [1.3, 1.4, 1.5, 1.6])
def test_a_shrunken_qr_code_is_decoded(scale):
    code, screen = (
        drawn("Berth 12, " * 25 + "end", "QRCode", 8),
        Image.new("RGB", (400, 300), "white"),
    )
    screen.paste(ImageOps.scale(code, scale / 8, Image.Resampling.BILINEAR), (100, 100))
    assert [line.text[-7:] for line in barcodes.with_barcodes(screen, [])] == ["12, end"]


def test_a_qr_code_that_cannot_be_decoded_is_not_passed_over_in_silence():
    code = drawn("https://example.com/pay/41?ref=QX-7731", "QRCode", 6)
    code.paste(255, (84, 84, code.width, code.height))
    result = read_image(ImageOps.expand(code, 40, 255))
    assert "1 QR code(s) could not be decoded; use a sharper picture" in result.warnings
    assert result.text == ""


def test_what_was_made_of_two_codes_as_one_line_goes():
    screen = shown(("Quay 7", "QRCode", 5, 100), ("Quay 8", "QRCode", 5, 280))
    lines = barcodes.with_barcodes(screen, [Line("器器", 120, 120, 405, 225, 0.9)])
    assert sorted(line.text for line in lines) == ["Quay 7", "Quay 8"]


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


def shown(*codes):
    screen = Image.new("RGB", (900, 400), "white")
    for content, format, scale, left in codes:
        screen.paste(drawn(content, format, scale), (left, 100))
    return screen


PAY, OTHER = (("https://example.com/pay/" + number, "QRCode", 5, 100) for number in ("41", "47"))
KEPT = ("https://example.com/help", "QRCode", 5, 300)


@pytest.mark.parametrize(
    ("before", "after", "change"),
    [
        ([PAY, KEPT], [OTHER, KEPT], ("changed", OTHER[0], PAY[0], "a QR code")),
        ([KEPT], [PAY, KEPT], ("added", PAY[0], None, "a QR code")),
        ([PAY, KEPT], [KEPT], ("removed", PAY[0], None, "a QR code")),
        ([PAY], [(*PAY[:3], 400)], ("moved", None, None, "right 300 px")),
        (
            [PAY],
            [(*PAY[:2], 7, 100)],
            ("restyled", PAY[0], None, "a QR code; size from 126x126 to 176x176"),
        ),
        (
            [("BIN-0042", "Code128", 2, 100)],
            [("BIN-0043", "Code128", 2, 100)],
            ("changed", "BIN-0043", "BIN-0042", "a barcode"),
        ),
    ],
)
def test_a_comparison_gives_a_code_by_its_content(before, after, change):
    changes = diff_images(shown(*before), shown(*after)).changes
    assert [(c.kind, c.text, c.before, c.detail) for c in changes] == [change]


def test_a_code_of_several_lines_is_one_line_of_a_comparison():
    result = diff_images(shown(), shown(("NAME:Shop\nTEL:555", *PAY[1:])))
    assert result.changes[0].text == "NAME:Shop\nTEL:555"
    assert result.text.endswith(r'"NAME:Shop\nTEL:555" (a QR code)')
