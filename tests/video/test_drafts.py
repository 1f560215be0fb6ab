"""Text that stood to be read is kept, whatever follows it. Only passing states of typing go."""

import films
import pytest

from zero_vision import read_video
from zero_vision.video.rows import ScreenRow
from zero_vision.video.transcript import TranscriptBuilder

FORM = ["Account settings", "Name: Ann Lee", "Plan: Business", "Region: Europe"]
ERROR = "Copy failed: permission denied"


def said(*states):
    """The lines reported of one row under a form, which holds each text for so many seconds."""
    transcript, t = TranscriptBuilder(), 0.0
    for text, seconds in [("", 3), *states]:
        screen = [ScreenRow(line, 30 * at, 20, 20) for at, line in enumerate([*FORM, text]) if line]
        transcript.add(t, screen, since=t)
        t += seconds
    return [entry.text for entry in transcript.settled(float("inf"))][1:]


def keys(text, start=1):
    return [(text[:end], 0.2) for end in range(start, len(text) + 1) if text[end - 1] != " "]


@pytest.mark.parametrize("seconds", [0.2, 0.5, 1.5])
@pytest.mark.parametrize("before", [1, 3])
@pytest.mark.parametrize(("label", "message"), [("Copy", ERROR), ("Save", "Saved")])
def test_a_message_is_kept_when_its_beginning_follows(label, message, before, seconds):
    assert said((label, before), (message, seconds), (label, 3)) == [label, message, label]
    assert said((message, seconds), (label, 3)) == [message, label]


@pytest.mark.parametrize("seconds", [0.6, 1.5])
@pytest.mark.parametrize(
    "texts", [("Save", "Saved"), ("Payment authorised", "Payment authorised but failed")]
)
def test_a_message_is_kept_when_a_longer_one_follows(texts, seconds):
    assert said((texts[0], seconds), (texts[1], 3)) == list(texts)


def test_typing_gives_the_finished_line_despite_pauses_and_slips():
    states = [
        ("$", 1.5),
        *keys("$ git", 3),
        ("$ git s", 1.5),
        ("$ git sy", 0.2),
        ("$ git syy", 0.4),
    ]
    states += [("$ git sy", 0.2), ("$ git s", 0.8), *keys("$ git status", 8)]
    assert said(*states) == ["$ git status"]


def test_the_last_keys_are_not_taken_for_the_pointer():
    transcript = TranscriptBuilder()
    for number, (text, _) in enumerate(keys("$ ls /tmp")):
        row = ScreenRow(text, sureness=1 if number < 4 else 0.75)
        transcript.add(number / 2, [row], has_pointer=True)
    assert [entry.text for entry in transcript.settled(float("inf"))] == ["$ ls /tmp"]


def test_words_that_come_one_by_one_are_not_repeated():
    words = "we will now look at costs".split()
    assert said(*((" ".join(words[:n]), 0.8) for n in range(1, 7))) == [" ".join(words)]


@pytest.mark.parametrize("is_at_once", [True, False])
def test_a_line_that_is_typed_and_then_cleared_is_kept(is_at_once):
    typed = keys("$ drop table")
    assert said(*typed, *([] if is_at_once else typed[-2:0:-1]), ("$", 3)) == ["$ drop table", "$"]


@pytest.mark.parametrize(
    ("first", "second"), [(("success", 11), ("Uploading", 20)), (("Building", 20), ("Done", 15))]
)
def test_a_last_line_that_is_replaced_as_a_log_scrolls_gives_both(first, second):
    def screen(top, text, ink, *more):
        lines = [(f"step {n}", 20) for n in range(top, 6)] + [(text, ink), *more]
        return [ScreenRow(line, 30 * at, 20, tall) for at, (line, tall) in enumerate(lines)]

    transcript = TranscriptBuilder()
    transcript.add(0, screen(0, *first))
    transcript.add(3, screen(1, *second, ("next", 20)), since=3)
    before, after = transcript.settled(float("inf"))
    assert before.text.endswith(first[0]) and after.text == f"{second[0]}\nnext"


@pytest.fixture(scope="module")
def toast(tmp_path_factory):
    label, message = (films.PLAIN.page([*FORM, text]) for text in ("Copy", ERROR))
    film = films.Film(lambda t: message if 3 <= t < 4.5 else label, 7, [])
    return film.save(tmp_path_factory.mktemp("video") / "toast.mp4")


@pytest.mark.parametrize("options", [{}, {"mode": "interval"}, {"interval": 0.5}], ids=str)
def test_a_brief_error_in_a_recording(toast, options):
    assert [entry.text for entry in read_video(toast, **options).transcript][1:] == [ERROR, "Copy"]


def test_a_brief_error_is_removed_when_it_goes(toast):
    shown, gone = read_video(toast, changes=True).transcript[1:]
    assert (shown.t, shown.text, gone.text, gone.removed) == (3, ERROR, "Copy", (ERROR,))


def test_several_more_letters_are_not_taken_for_the_pointer():
    transcript = TranscriptBuilder()
    transcript.add(0, [ScreenRow("# remove t", sureness=0.95)], has_pointer=True)
    transcript.add(0.4, [ScreenRow("# remove this", sureness=0.75)], has_pointer=True)
    assert [entry.text for entry in transcript.settled(float("inf"))] == ["# remove this"]
