"""Pillow's warning about large images, whose filter belongs to whoever owns the process."""

import subprocess
import sys

import pytest
from PIL import Image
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
