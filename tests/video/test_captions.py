"""Subtitles with an outline, over a picture that keeps moving."""

import films
import numpy as np
import pytest
from PIL import Image, ImageDraw

from zero_vision import read_video
from zero_vision.text.lines import Line
from zero_vision.video.captions import with_second_looks

LOOK = films.Look((640, 120), 24)
LINES = ["We left the harbour before sunrise.", "Platform 3 is closed", "Platform 8 is closed"]


def captioned(shades):
    """Fine and coarse detail, between these two shades, pans behind each line for 2.5 s."""
    random = np.random.default_rng(2)
    coarse, fine = (
        Image.fromarray(random.integers(*shades, (rows, 6 * rows, 3), np.uint8)).resize(
            (1200, 200), Image.Resampling.BICUBIC
        )
        for rows in (4, 50)
    )
    scenery = Image.blend(coarse, fine, 0.5)

    def draw(t):
        x, y = round(60 * t), round(8 * t)
        image, line = scenery.crop((x, y, x + 640, y + 120)), LINES[int(t / 2.5)]
        outline = {"stroke_width": 2, "stroke_fill": "black"}
        ImageDraw.Draw(image).text((320, 70), line, "white", LOOK.face, "mm", **outline)
        return image

    return films.Film(draw, 7.5, [(2.5 * number, line) for number, line in enumerate(LINES)])


@pytest.mark.parametrize("shades", [(0, 120), (0, 256), (170, 256)], ids=str)
def test_each_is_one_entry_even_if_one_digit_differs(tmp_path, shades):
    film = captioned(shades)
    transcript = read_video(film.save(tmp_path / "a.mp4", rate=20)).transcript
    assert [entry.text for entry in transcript] == LINES
    assert films.score(film.truth, [(entry.t, entry.text) for entry in transcript]) == ([], [])


def test_a_gifs_dither_is_no_background_to_take_away():
    pixels = np.random.default_rng(1).integers(26, 34, (60, 400, 3), np.uint8)
    line = Line("[32/110] Building it", 40, 24, 360, 36, 0.88)
    thinned = Line("32 110  Bui ding it", 0, 7, 320, 19, 0.97)
    assert with_second_looks(pixels, [line], lambda *_: [thinned]) == [line]


def test_spaces_do_not_make_up_for_letters_that_a_second_look_loses():
    pixels = np.asarray(films.footage((400, 60), 0))
    line = Line("[32/110] Building it", 40, 24, 360, 36, 0.88)
    thinned = Line("32 110  B i ding   t", 0, 7, 320, 19, 0.97)
    assert with_second_looks(pixels, [line], lambda *_: [thinned]) == [line]
