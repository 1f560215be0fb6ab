"""A warning about a sliced line goes if the line is read whole, and every other one stays."""

import films
import numpy as np
import pytest
from films import Look, sentence
from PIL import ImageDraw

from zero_vision import read_video
from zero_vision.engines import Reading
from zero_vision.text.lines import Line
from zero_vision.video import doubts
from zero_vision.video.rows import rows_of

LINES = [sentence(number) for number in range(16)]
UNREAD = "1 line(s) of text were found but could not be read"
DOUBT = '1 of 3 lines may hold a wrong character: "thlrd"'
HEIGHT = 100


@pytest.mark.parametrize(("points", "speed"), [(20, 150), (26, 97)])
def test_a_scroll_that_is_read_in_full_has_no_warning(points, speed, tmp_path):
    film = films.scroll(LINES, Look(points=points), speed=speed)
    result = read_video(film.save(tmp_path / "a.mp4", preset="veryfast"))
    assert [line for entry in result.transcript for line in entry.text.splitlines()] == LINES
    assert result.warnings == ()


def line(text, top, height=20, confidence=1.0):
    return Line(text, 10, top, 110, top + height, confidence)


def look(lines, *warnings, strokes=()):
    """`strokes` are the tops and bottoms of marks that were not read."""
    image = Look((200, HEIGHT)).page([])
    for top, bottom in strokes:
        for x in range(10, 110, 6):
            ImageDraw.Draw(image).line((x, top, x, bottom - 1), "black")
    bands = [(slice(0, HEIGHT), Reading(lines=tuple(lines), warnings=warnings))]
    return doubts.Look(np.asarray(image), bands, rows_of(lines, HEIGHT), lines)


def warned(*looks, said="first\nsecond\nthird"):
    """Each look comes with which picture it is of, and how far that has scrolled."""
    kept = doubts.Doubts()
    for t, (each, picture, scrolled) in enumerate(looks):
        kept.add(t, each, picture, scrolled)
    return [warning.partition(" s: ")[2] for warning in kept.warnings([said])]


TOP = [line("first", 34), line("second", 64)]
SLICED = look(TOP, UNREAD, strokes=[(94, 100)]), 1, 0
WHOLE = look([line("first", 4), line("second", 34), line("third", 64)]), 1, 30


def test_a_slice_that_is_read_later_or_earlier():
    assert warned(SLICED, WHOLE) == warned(WHOLE, SLICED) == []


def test_a_slice_that_is_never_read_whole():
    assert warned(SLICED) == [UNREAD]
    assert warned(SLICED, (look([line("first", 4), line("second", 34)]), 1, 30)) == [UNREAD]
    assert warned(SLICED, (WHOLE[0], 2, 30)) == [UNREAD]
    assert warned(SLICED, WHOLE, said="first\nsecond") == [UNREAD]


def test_an_illegible_line_beside_a_slice():
    assert warned((look(TOP, UNREAD, strokes=[(5, 22), (94, 100)]), 1, 0), WHOLE) == [UNREAD]


def test_an_illegible_line_that_other_text_replaces():
    blurred = look(TOP[:1], UNREAD, strokes=[(68, 80)]), 1, 0
    assert warned(blurred, (look(TOP), 1, 0), WHOLE) == [UNREAD]


def test_a_misreading_is_warned_of_only_if_it_is_in_the_transcript():
    misread = (
        look([line("first", 24), line("second", 54), line("thlrd", 84, 12, 0.6)], DOUBT),
        1,
        10,
    )
    assert warned(misread, WHOLE) == []
    assert warned(misread, WHOLE, said="first\nsecond\nthlrd\nthird") == [DOUBT]
