"""Rows that change places are given in their new order."""

import films
from hypothesis import given
from hypothesis import strategies as st

from zero_vision import read_video
from zero_vision.video.rows import ScreenRow
from zero_vision.video.transcript import TranscriptBuilder

NAMES = ["Ann Lee", "Bob Ray", "Cy Young", "Di Prince", "Ed Stone", "Flo Marsh"]


def merged(*screens):
    transcript = TranscriptBuilder()
    for number, lines in enumerate(screens):
        transcript.add(3 * number, [ScreenRow(s, 30 * at, 20, 20) for at, s in enumerate(lines)])
    return [entry.text.splitlines() for entry in transcript.settled(float("inf"))]


@given(st.lists(st.permutations(NAMES), min_size=1, max_size=4, unique_by=tuple))
def test_any_new_order_gives_the_whole_screen(orders):
    screens = [["Ranking", *order] for order in orders]
    assert merged(*screens) == screens


def test_a_heading_may_change_with_the_order():
    screens = ["By name", *NAMES], ["By score", NAMES[1], NAMES[0], *NAMES[2:]]
    assert merged(*screens) == list(screens)


def test_a_full_screen_gives_the_rows_that_moved():
    rest = [f"row {number}" for number in range(14)]
    assert merged([*NAMES[:2], *rest], [*NAMES[1::-1], *rest])[1] == NAMES[1::-1]


def test_a_log_that_gains_the_line_it_loses_has_scrolled():
    log = ["start", "ok", *NAMES, "ok"]
    assert merged(log[:7], log[1:8], log[2:]) == [log[:7], [NAMES[-1]], ["ok"]]
    assert merged(log[1:7], log[3:]) == [log[1:7], log[7:]]


def test_two_rows_swap_in_a_recording(tmp_path):
    screens = [["Ranking", *NAMES[:4]], ["Ranking", *NAMES[1::-1], *NAMES[2:4]]]
    path = films.slides(screens).save(tmp_path / "a.mp4")
    found = [(e.text.splitlines(), e.removed) for e in read_video(path, changes=True).transcript]
    assert found == [(screen, None) for screen in screens]
