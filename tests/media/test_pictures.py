"""Pillow's warning about large images, whose filter belongs to whoever owns the process."""

import subprocess
import sys

import pytest
from PIL import Image, ImageDraw, ImageFont
from support import zrv

from zero_vision import UnreadableError, read_image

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
