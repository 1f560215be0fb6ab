"""Image files as they are saved, and Pillow's warning about large ones."""

import io
import struct
import subprocess
import sys

import pytest
from PIL import Image, ImageCms, ImageDraw, ImageFont
from support import zrv

from zero_vision import UnreadableError, read_image, see

IMPORT_EVERYTHING = """
import importlib, pkgutil, sys, warnings, zero_vision

def import_all():
    for module in pkgutil.walk_packages(zero_vision.__path__, "zero_vision."):
        if not module.name.endswith("child"):
            importlib.import_module(module.name)

import_all()  # Other libraries add filters of their own, the first time only.
for name in [name for name in sys.modules if name.startswith("zero_vision.")]:
    del sys.modules[name]
warnings.resetwarnings()
import_all()
print(warnings.filters)
"""


@pytest.fixture
def large(tmp_path):
    Image.new("1", (10_000, 9_000)).save(tmp_path / "large.png")
    return tmp_path / "large.png"


def test_importing_the_package_changes_no_warning_filter():
    assert subprocess.check_output([sys.executable, "-c", IMPORT_EVERYTHING]).strip() == b"[]"


def test_the_command_is_quiet_about_an_image_within_its_limit(large):
    done = zrv("ocr", "--region", "0,0,50,50", large)
    assert (done.returncode, done.stderr) == (0, "zrv: no text was found\n")


@pytest.mark.filterwarnings("error")
def test_a_caller_that_makes_warnings_errors_is_told_the_cause(large):
    with pytest.raises(UnreadableError, match="ignore Pillow's DecompressionBombWarning"):
        read_image(large)


@pytest.mark.parametrize(
    ("box", "inside", "labels"),
    [
        ("#dae8fc", "black", ["black", "black"]),
        ("#202040", "white", ["white", "white"]),
        ("#ffffff", "black", ["black", "white"]),
        ("#ffffff60", "black", ["#c00000", "#777777"]),
        ("#00000060", "white", ["#bbbbbb", "white"]),
    ],
)
def test_labels_on_a_clear_background_are_read_whatever_colour_the_rest_is(box, inside, labels):
    diagram = Image.new("RGBA", (700, 420))
    draw, font = ImageDraw.Draw(diagram), ImageFont.load_default(20)
    draw.rounded_rectangle((20, 60, 680, 360), 12, box)
    texts = ["Retry queue", "Billing service", "Dead letters"]
    for y, text, ink in zip((15, 190, 380), texts, (labels[0], inside, labels[1]), strict=True):
        draw.text((60, y), text, ink, font)
    assert read_image(diagram).text.split() == " ".join(texts).split()


def saved(image, format, **options):
    image.save(file := io.BytesIO(), format, **options)
    return file.getvalue()


def notice():
    image = Image.new("RGB", (600, 100), "white")
    ImageDraw.Draw(image).text((20, 30), "Berth 12 is free on Monday", "black", font_size=32)
    return image


def test_a_standard_fax_is_stretched_to_its_true_shape():
    squat = notice().resize((600, 48), Image.Resampling.BOX).convert("1", dither=Image.Dither.NONE)
    result = read_image(saved(squat, "TIFF", compression="group3", dpi=(204, 98)), bbox="px")
    assert result.text == "Berth 12 is free on Monday"
    assert result.blocks[0].bbox.y == pytest.approx(38, abs=4)


@pytest.mark.parametrize("format", ["PNG", "WEBP", "JPEG"])
def test_bad_exif_data_does_not_spoil_a_picture(format):
    data = saved(notice(), format, exif=b"Exif\0\0no directory here")
    assert read_image(data).text == "Berth 12 is free on Monday"


def test_a_picture_that_is_clear_all_over_is_read_as_opaque():
    (image := notice()).putalpha(0)
    assert read_image(saved(image, "PNG")).text == "Berth 12 is free on Monday"


def display_p3():
    """It is sRGB with other primaries."""
    profile = bytearray(ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes())
    for tag, xyz in (
        (b"rXYZ", (0.51512, 0.24120, -0.00105)),
        (b"gXYZ", (0.29198, 0.69225, 0.04189)),
        (b"bXYZ", (0.15710, 0.06657, 0.78407)),
    ):
        (start,) = struct.unpack_from(">I", profile, profile.index(tag) + 4)
        struct.pack_into(">3i", profile, start + 8, *(round(65536 * part) for part in xyz))
    return bytes(profile)


@pytest.mark.parametrize("has_a_shadow", [False, True])
@pytest.mark.parametrize(
    ("profile", "colour"),
    [(display_p3(), (255, 0, 0)), (b"damaged", (234, 51, 35))],
    ids=["P3", "bad"],
)
def test_see_gives_a_wide_gamut_screenshots_colours_in_srgb(profile, colour, has_a_shadow):
    image = Image.new("RGBA", (200, 100), (234, 51, 35))
    image.putpixel((0, 0), (0, 0, 0, 80 if has_a_shadow else 255))
    sight = see(saved(image, "PNG", icc_profile=profile), region=(10, 10, 100, 50), vlm=False)
    found = bytes.fromhex(sight.channels.elements.items[0].background[1:])
    assert tuple(found) == pytest.approx(colour, abs=1)
