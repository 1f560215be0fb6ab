"""A page whose streams are cut off or corrupt says so."""

import base64
import io
import zlib

import pytest
from pdfs import pdf, raw_stream, text
from PIL import Image

from zero_vision import read_image

CONTENT = "".join(text(f"Entry {7**n}", y=700 - 20 * n) for n in range(20)).encode()
PACKED = zlib.compress(CONTENT)
STORED = zlib.compress(CONTENT, 0)
FLATE, BASE_85 = "/Filter/FlateDecode", "/Filter[/ASCII85Decode/FlateDecode]"
FORM = "/Subtype/Form /BBox[0 0 612 792]"
DAMAGED = "its content is damaged, so text may be missing or wrong; get or export the file again"


def page_of(*streams, contents="3 0 R"):
    return pdf("", objects=streams, page=f"/Contents {contents}")


def unclosed():
    packer = zlib.compressobj()
    return packer.compress(CONTENT) + packer.flush(zlib.Z_SYNC_FLUSH)


@pytest.mark.parametrize(
    ("data", "keys"),
    [
        (PACKED[:-60], FLATE),
        (PACKED[:-60] + b"\xff" * 60, FLATE),
        (STORED.replace(b"2401", b"2407"), FLATE),
        (base64.a85encode(PACKED[:-60]) + b"~>", BASE_85),
        (CONTENT[:300] + bytes(256) + CONTENT[556:], ""),
    ],
    ids=["cut", "overwritten", "one-byte", "base-85", "zeroed"],
)
def test_what_is_left_of_a_page_comes_with_a_warning(data, keys):
    result = read_image(page_of(raw_stream(data, keys)))
    assert result.text.startswith("Entry 1\nEntry 7\n")
    assert result.warnings == (f"page 1: {DAMAGED}",)


@pytest.mark.parametrize(
    ("data", "keys"),
    [
        (PACKED[:-4], FLATE),
        (PACKED + b"\r\n\0\0", FLATE),
        (unclosed(), FLATE),
        (base64.a85encode(PACKED, wrapcol=60) + b"~>", BASE_85),
        (CONTENT.hex().encode() + b">", "/Filter/ASCIIHexDecode"),
        (CONTENT + bytes(256), ""),
    ],
    ids=["no-checksum", "trailing-bytes", "unclosed", "base-85", "hex", "padded"],
)
def test_an_untidy_stream_that_is_whole_gets_none(data, keys):
    result = read_image(
        page_of(raw_stream(data, keys), raw_stream(b"", FLATE), contents="[3 0 R 4 0 R]")
    )
    assert (len(result.text.splitlines()), result.warnings) == (20, ())


def test_a_lost_part_of_the_content_is_damage():
    data = page_of(raw_stream(PACKED, FLATE), contents="[3 0 R 99 0 R]")
    assert read_image(data).warnings == (f"page 1: {DAMAGED}",)


def test_only_the_pages_that_draw_a_damaged_form_are_named():
    forms = [raw_stream(b"/In#20ner Do", FORM), raw_stream(PACKED[:-60], FORM + FLATE)]
    pages = [text("Minutes", y=750) + "/Outer Do" * (n in (3, 45)) for n in range(1, 51)]
    data = pdf(*pages, objects=forms, resources="/XObject <</Outer 3 0 R /In#20ner 4 0 R>>")
    (warning,) = read_image(data, pages="all").warnings
    assert warning == f"pages 3,45: {DAMAGED}"


def test_only_the_page_that_uses_a_damaged_font_is_named():
    font = "/W <</Type/Font/Subtype/TrueType/BaseFont/Lost/FontDescriptor <</FontFile2 3 0 R>> >>"
    program = raw_stream(PACKED[:-60], FLATE)
    data = pdf(text("Agenda"), text("Minutes", font="W"), objects=[program], fonts=font)
    assert read_image(data, pages="all").warnings[0] == f"page 2: {DAMAGED}"


@pytest.mark.parametrize("force_ocr", [False, True])
@pytest.mark.parametrize("is_cut", [False, True])
@pytest.mark.parametrize("kind", ["DCTDecode", "FlateDecode"])
def test_a_picture_that_is_cut_off_is_damage(kind, is_cut, force_ocr):
    image = Image.linear_gradient("L")
    image.save(saved := io.BytesIO(), "JPEG")
    data = saved.getvalue() if kind == "DCTDecode" else zlib.compress(image.tobytes())
    keys = "/Subtype/Image /Width 256 /Height 256 /ColorSpace/DeviceGray /BitsPerComponent 8"
    scan = raw_stream(data[:-200] if is_cut else data, f"{keys} /Filter/{kind}")
    content = text("Minutes") + "200 0 0 200 72 400 cm /I Do"
    result = read_image(
        pdf(content, objects=[scan], resources="/XObject <</I 3 0 R>>"), force_ocr=force_ocr
    )
    assert result.warnings == (f"page 1: {DAMAGED}",) * is_cut
