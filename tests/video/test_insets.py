"""Text that comes to a part of the picture that was taken for a webcam."""

import films
import pytest
from PIL import ImageDraw

from zero_vision import read_video

SMALL = films.Look(points=15)


def entries(overlay, seconds, tmp_path):
    film = films.slides([["Orders"]], hold=seconds).under(overlay)
    video = read_video(film.save(tmp_path / "a.mp4", rate=20, preset="veryfast"))
    return [(entry.t, entry.text.splitlines()[-1].strip()) for entry in video.transcript]


@pytest.mark.parametrize("message", ["Failed", "The export has failed with error 502"])
def test_a_message_takes_the_place_of_a_spinner(message, tmp_path):
    def overlay(image, t):
        pen = ImageDraw.Draw(image)
        if t < 3:
            for start in (500 * t, 500 * t + 180):
                pen.arc((280, 160, 350, 230), start, start + 90, "#36c", 14)
        else:
            pen.text((315, 195), message, "#111", SMALL.face, "mm")

    assert entries(overlay, 4.5, tmp_path) == [(0, "Orders"), (pytest.approx(3, abs=0.2), message)]


def test_each_speakers_name_is_given(tmp_path):
    names = ["Ann Lee", "Tom West", "Kim Ray"]

    def overlay(image, t):
        films.webcam(image, t)
        pen = ImageDraw.Draw(image)
        pen.rectangle((476, 322, 556, 344), "#222")
        pen.text((480, 324), names[int(t / 3)], "white", SMALL.face)

    assert [text for _, text in entries(overlay, 9, tmp_path)] == names
