"""The quick decoder gives what Pillow alone gives."""

import io
import random
import struct
import zlib

import numpy as np
import pytest
from PIL import Image, PngImagePlugin

from zero_vision import UnreadableError
from zero_vision.media import png
from zero_vision.media.pictures import crop, load_picture
from zero_vision.media.pixmap import Pixmap, pixels_of
from zero_vision.results import Region

NOISE = np.random.default_rng(0).integers(0, 256, (13, 21, 4), np.uint8)
RGB = Image.fromarray(NOISE[..., :3])


def saved(image, **options):
    image.save(file := io.BytesIO(), "PNG", **options)
    return file.getvalue()


def chunk(kind, body):
    return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))


def written(colour_type, rows, *, depth=8, interlaced=0, before=b"", after=b""):
    """A PNG of a kind that Pillow does not write."""
    header = struct.pack(">IIBBBBB", *RGB.size, depth, colour_type, 0, 0, interlaced)
    body = chunk(b"IDAT", zlib.compress(b"".join(b"\0" + row.tobytes() for row in rows)))
    return saved(RGB)[:8] + chunk(b"IHDR", header) + before + body + after + chunk(b"IEND", b"")


def interlaced_rows():
    passes = (0, 0, 8, 8), (4, 0, 8, 8), (0, 4, 4, 8), (2, 0, 4, 4), (0, 2, 2, 4), (1, 0, 2, 2)
    for x, y, across, down in (*passes, (0, 1, 1, 2)):
        yield from NOISE[y::down, x::across, :3]


def turned():
    exif = Image.Exif()
    exif[0x0112] = 6
    return exif.tobytes()[6:]


def by_pillow(data):
    return np.asarray(load_picture(Image.open(io.BytesIO(data))))


QUICK = {
    "rgb": saved(RGB),
    "opaque": saved(RGB.convert("RGBA")),
    "translucent": saved(Image.fromarray(NOISE)),
    "palette": saved(RGB.quantize(200)),
    "short palette": written(3, NOISE[..., 0], before=chunk(b"PLTE", bytes(range(90)))),
    "interlaced": written(2, interlaced_rows(), interlaced=1),
    "turned": written(2, NOISE[..., :3], before=chunk(b"eXIf", turned())),
    "one pixel": saved(RGB.resize((1, 1))),
}
RARE = {
    "grey": saved(RGB.convert("L")),
    "grey and alpha": saved(Image.fromarray(NOISE[..., :2])),
    "four bits": saved(RGB.quantize(16), bits=4),
    "sixteen bits": written(2, (NOISE[..., :3].astype(np.uint16) * 250).astype(">u2"), depth=16),
    "clear colour": saved(RGB, transparency=RGB.getpixel((0, 0))),
    "clear index": saved(RGB.quantize(200), transparency=3),
    "animated": saved(RGB, save_all=True, append_images=[RGB.rotate(180)]),
    "turned at its end": written(2, NOISE[..., :3], after=chunk(b"eXIf", turned())),
    "turned by XMP at its end": written(
        2,
        NOISE[..., :3],
        after=chunk(b"iTXt", b'XML:com.adobe.xmp\0\0\0\0\0<x tiff:Orientation="6"/>'),
    ),
}


@pytest.mark.parametrize("kind", QUICK | RARE)
def test_every_kind_has_the_same_pixels_as_through_pillow(kind):
    data = (QUICK | RARE)[kind]
    picture, expected = load_picture(data), by_pillow(data)
    assert np.array_equal(pixels_of(picture), expected)
    assert np.array_equal(np.asarray(picture), expected)
    assert (picture.size == RGB.size[::-1]) == kind.startswith("turned")


@pytest.mark.parametrize("kind", QUICK)
def test_pillow_does_not_decode_the_usual_kinds(kind, monkeypatch):
    pytest.importorskip("kornia_rs")
    monkeypatch.setattr(PngImagePlugin.PngImageFile, "load", lambda _: pytest.fail("decoded"))
    assert load_picture(QUICK[kind]).mode == "RGB"


def test_a_region_has_the_same_pixels_as_through_pillow():
    part = crop(load_picture(QUICK["rgb"]), Region(2, 3, 7, 6))
    assert np.array_equal(pixels_of(part), RGB.crop((2, 3, 9, 9)))


def test_it_stays_known_as_a_png_so_that_no_model_gets_it_as_a_jpeg():
    assert Pixmap(load_picture(QUICK["rgb"])).format == "PNG"


def test_a_python_without_the_quick_decoder_reads_the_same(monkeypatch):
    monkeypatch.setattr(png, "find_spec", lambda name: None)
    assert np.array_equal(load_picture(QUICK["rgb"]), RGB)


@pytest.mark.parametrize("kind", ["rgb", "palette", "interlaced"])
def test_a_damaged_file_is_refused_or_read_as_pillow_reads_it(kind, capfd):
    whole, chance, refused = QUICK[kind], random.Random(0), 0
    for _ in range(150):
        at = chance.randrange(len(whole))
        data = whole[:at] + chance.choice([b"", chance.randbytes(1) + whole[at + 1 :]])
        try:
            picture = load_picture(data)
        except UnreadableError:
            refused += 1
        else:
            is_whole = np.array_equal(picture, by_pillow(whole))
            assert is_whole or np.array_equal(picture, by_pillow(data))
    assert refused > 100
    assert not capfd.readouterr().err


def test_a_file_with_too_few_rows_is_not_filled_with_stale_memory():
    data = written(2, NOISE[:5, :, :3])
    assert np.array_equal(load_picture(data), by_pillow(data))


@pytest.mark.parametrize("source", [RGB, NOISE[..., :3]])
def test_a_pixmap_is_both_an_image_and_an_array(source):
    pixmap = Pixmap(source)
    assert np.array_equal(pixmap.pixels, RGB)
    assert pixmap.crop((2, 3, 9, 9)) == RGB.crop((2, 3, 9, 9))
    assert saved(Pixmap(source)) == saved(RGB)
    pixmap.copy().paste(0, (0, 0, 5, 5))
    assert np.array_equal(pixmap, RGB)
