import pytest

from zero_vision import TranscriptEntry, UsageError
from zero_vision.media.frames import VideoFrame
from zero_vision.video.formats import Subtitles, seconds_of, stamped
from zero_vision.video.sampling import between, every


def frames(*times):
    return [VideoFrame(t, lambda t=t: t, None) for t in times]


def test_a_span_begins_with_the_frame_on_show():
    chosen = between(frames(0, 2, 5, 9), 3, 9)
    assert [(frame.t, frame.brightness()) for frame in chosen] == [(3, 2), (5, 5)]


def test_ticks_take_the_frame_on_show_and_the_last_one():
    assert [frame.t for frame in every(frames(0, 0.5, 1.9, 2.1, 7, 7.5), 2)] == [0, 1.9, 2.1, 7.5]


@pytest.mark.parametrize(("time", "seconds"), [(90, 90), ("1:30.5", 90.5), ("1:02:03", 3723)])
def test_times(time, seconds):
    assert seconds_of("start", time) == seconds


@pytest.mark.parametrize("time", ["", "-1", -1, "1:2:3:4", "soon", float("nan"), float("inf")])
def test_bad_times(time):
    with pytest.raises(UsageError, match="write it like 90 or 1:30"):
        seconds_of("start", time)


def test_stamps_keep_indentation():
    assert stamped(TranscriptEntry(3723.5, "  x = 1")) == "[01:02:03.500]\n  x = 1"


def test_a_cue_lasts_until_the_next_and_holds_no_blank_line():
    subtitles = Subtitles()
    cues = subtitles.add(TranscriptEntry(0, "a\n\nb")) + subtitles.add(
        TranscriptEntry(59.9996, "c")
    )
    assert cues + subtitles.finish() == (
        "1\n00:00:00,000 --> 00:01:00,000\na\nb\n\n2\n00:01:00,000 --> 00:01:03,000\nc\n\n"
    )
