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


def test_pixels_that_flicker_in_a_gif_do_not_keep_a_message_hidden(tmp_path):
    frames = []
    for number in range(45):
        frames.append(films.PLAIN.page(["Orders"]))
        pen = ImageDraw.Draw(frames[-1])
        if number < 30:
            pen.pieslice((280, 160, 350, 230), 100 * number, 100 * number + 180, "#36c")
        else:
            pen.text((315, 195), "Failed", "#111", SMALL.face, "mm")
            pen.point((300 + number, 175), "#e8e8e8")
    frames[0].save(tmp_path / "a.gif", save_all=True, append_images=frames[1:], duration=100)
    assert "Failed" in read_video(tmp_path / "a.gif").text
