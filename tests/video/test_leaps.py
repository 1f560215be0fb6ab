"""Scrolls that go faster than they were going, or than can be followed."""

import films
import pytest

from zero_vision import read_video
from zero_vision.video.rows import ScreenRow
from zero_vision.video.transcript import TranscriptBuilder

LINES = [films.sentence(number) for number in range(90)]
LOOK = films.Look(points=16)


def read(tops, tmp_path):
    """`tops` is the first line of each frame."""
    frames = ((n / 10, LOOK.page(LINES[top : top + 14])) for n, top in enumerate(tops))
    return read_video(films.encode(tmp_path / "a.mp4", frames, preset="veryfast"))


def test_a_page_that_shows_briefly_after_a_slow_start_is_read(tmp_path):
    video = read([0] * 10 + [1, 1, 13, 13, 25, 25] + [37] * 10, tmp_path)
    assert [line for e in video.transcript for line in e.text.splitlines()] == LINES[:51]
    assert not video.warnings


def test_a_scroll_of_more_than_a_screen_gets_a_warning(tmp_path):
    video = read([0] * 10 + [3, 6, 9, 12, 40] + [70] * 10, tmp_path)
    (warning,) = video.warnings
    assert warning.endswith("text scrolled too fast to follow, so lines may be missing")


@pytest.mark.parametrize(
    ("step", "tops", "beside"),
    [(0.4, (0, 20, 40), ""), (3, (0, 2, 40), ""), (0.1, (0, 2, 4, 6), "file{}.py  │")],
    ids=["quick slides", "a pause", "two panes"],
)
def test_what_is_no_leap(step, tops, beside):
    transcript = TranscriptBuilder()
    for number, top in enumerate(tops):
        lines = enumerate(LINES[top : top + 14])
        rows = [ScreenRow(beside.format(at) + line, 30 * at, 20, 20) for at, line in lines]
        transcript.add(number * step, rows)
    assert not transcript.leaps
