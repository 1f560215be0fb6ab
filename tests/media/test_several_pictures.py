"""An image file that holds several pictures never gives the first alone in silence."""

import io

import films
import pytest
from pillow_heif import register_heif_opener

from zero_vision import UnreadableError, read_image

TEXTS = ["First slide", "Second slide", "Third slide"]
FIRST, *REST = (films.Look((320, 120)).page([text]) for text in TEXTS)


def saved(kind, rest=REST):
    register_heif_opener()
    FIRST.copy().save(file := io.BytesIO(), kind, save_all=True, append_images=rest, quality=90)
    return file.getvalue()


@pytest.mark.parametrize("kind", ["AVIF", "HEIF", "MPO"])
def test_further_pictures_are_pages(kind):
    data = saved(kind)
    first = read_image(data)
    assert first.text == TEXTS[0]
    assert first.warnings == ("read page 1 of 3; 2 more pages: use --pages 2-3 or all",)
    assert read_image(data, pages="all").text == "\n\n".join(
        f"--- page {number} ---\n{text}" for number, text in enumerate(TEXTS, 1)
    )


@pytest.mark.parametrize("extra", [FIRST.reduce(2), FIRST.convert("L")], ids=["preview", "map"])
def test_a_photos_preview_or_gain_map_is_no_page(extra):
    result = read_image(saved("MPO", [extra]))
    assert (result.text, result.warnings) == (TEXTS[0], ())


def test_a_photo_that_lists_pictures_it_has_lost_is_read():
    data = saved("MPO")
    assert read_image(data[: data.index(b"\xff\xd9\xff\xd8") + 2]).text == TEXTS[0]


def test_an_icon_file_is_refused():
    FIRST.save(file := io.BytesIO(), "ICO")
    with pytest.raises(UnreadableError, match="is not an image; give one of"):
        read_image(file.getvalue())
