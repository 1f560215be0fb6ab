"""One line, snipped closely from a screen, where no other line shows the way."""

from html import escape

import pytest
from PIL import ImageOps

from zero_vision import read_image


def snipped(screen, text, font):
    page = f'<pre style="font:{font}">{escape(text)}</pre>'
    picture = screen.shot(page, width=2400, height=240)
    ink = picture.crop(ImageOps.invert(picture).getbbox())
    return ImageOps.expand(ink, ink.height // 4, "white")


@pytest.mark.parametrize("size", [13, 26, 39, 52])
@pytest.mark.parametrize("font", ["'DejaVu Sans Mono'", "'Liberation Mono'"])
@pytest.mark.parametrize(
    "text",
    [
        "notes.txt | 32 " + "+" * 32,
        ">>> print(total)",
        "...     return self.__name__",
        'sizes = {"small": [8, 16], "large": [64, 96]},',
    ],
)
def test_no_sign_of_a_line_is_lost(screen, text, font, size):
    assert read_image(snipped(screen, text, f"{size}px {font}")).text == text
