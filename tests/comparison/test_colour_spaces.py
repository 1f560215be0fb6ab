"""`diff` on screenshots that were saved for different displays."""

import io
import re

import pytest
from media.test_pictures import display_p3
from PIL import ImageCms
from shop import PAGE, VIEW, edited

from zero_vision import diff_images

SRGB = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
P3 = display_p3()
# The space that the pixels are in, and the profile that the file carries.
SAVINGS = {
    "plain": (SRGB, None),
    "sRGB": (SRGB, SRGB),
    "P3": (P3, P3),
    "stripped": (P3, None),
    "damaged": (SRGB, b"damaged"),
}


def saved(image, how):
    space, profile = SAVINGS[how]
    image = ImageCms.profileToProfile(image, io.BytesIO(SRGB), io.BytesIO(space))
    image.save(file := io.BytesIO(), "PNG", icc_profile=profile)
    return file.getvalue()


@pytest.fixture(scope="module")
def before(screen):
    return screen.shot(PAGE, **VIEW)


@pytest.mark.parametrize(
    ("old", "new"), [("plain", "P3"), ("P3", "sRGB"), ("P3", "damaged"), ("stripped", "P3")]
)
def test_only_the_edit_is_a_change(old, new, screen, before):
    assert diff_images(saved(before, old), saved(before, new)).changes == ()
    after = screen.shot(edited("Refunds", "Returns"), **VIEW)
    [change] = diff_images(saved(before, old), saved(after, new), region=(0, 0, 880, 600)).changes
    assert (change.text, change.before) == ("Returns", "Refunds")


@pytest.mark.parametrize(("old", "new"), [("P3", "P3"), ("plain", "P3"), ("P3", "plain")])
def test_colours_are_named_as_the_style_sheet_has_them(old, new, screen, before):
    after = screen.shot(edited(css="#save { background: #b45339 }"), **VIEW)
    [change] = diff_images(saved(before, old), saved(after, new)).changes
    named = bytes.fromhex("".join(re.findall(r"#(\w{6})", change.detail)))
    assert list(named) == pytest.approx(list(bytes.fromhex("2563eb b45339")), abs=2)
