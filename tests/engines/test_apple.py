import os
import sys
from importlib.util import find_spec

import pytest
from engines.apple_stand_in.Vision import BARE_FALSE, BLANK, CRASHES, FAILS, HANGS
from engines.stand_ins import HELLO, is_gone, picture, read

from zero_vision import UnavailableError, UnreadableError, UsageError
from zero_vision.config import Config
from zero_vision.engines import apple_fm
from zero_vision.system.deadlines import Deadline


def test_vision_is_pinned_detects_the_language_and_stays_warm(vision):
    assert read("apple-vision").lines[0].loose
    read("apple-vision", level="fast", languages=("de", "en-GB"))
    first, second = vision()
    usual = {"Revision": 3, "UsesLanguageCorrection": True, "pid": first["pid"]}
    usual["MinimumTextHeight"] = 0
    assert first == {**usual, "RecognitionLevel": 0, "AutomaticallyDetectsLanguage": True}
    assert second == {**usual, "RecognitionLevel": 1, "RecognitionLanguages": ["de-DE", "en-US"]}
    assert first["pid"] != os.getpid()


def test_vision_names_the_languages_that_a_level_has(vision):
    with pytest.raises(UsageError, match=r"'ja-JP'.*en-US, de-DE"):
        read("apple-vision", level="fast", languages=("ja-JP",))


@pytest.mark.parametrize(
    ("width", "cause"),
    [(FAILS, "e5rt error 13"), (CRASHES, "crashed"), (BARE_FALSE, "failed"), (HANGS, "timed out")],
)
def test_a_vision_failure_costs_one_call(vision, width, cause):
    assert read("apple-vision", picture(size=(BLANK, 50))).lines == ()
    deadline = Deadline(0.3) if width == HANGS else None
    with pytest.raises(UnreadableError, match=cause):
        read("apple-vision", picture(size=(width, 50)), deadline=deadline)
    assert is_gone(vision()[0]["pid"])
    assert read("apple-vision").lines[0].text == HELLO


@pytest.mark.skipif(find_spec("Vision") is not None, reason="Vision is here")
def test_vision_is_unavailable_without_pyobjc():
    with pytest.raises(UnavailableError, match="macOS 13"):
        read("apple-vision")


def test_fm_runs_the_on_device_model_on_a_private_file(programs):
    programs.add("fm", r"print('\x1b[1mYes\x1b[0m')")
    reading = read("apple-fm", task="describe", prompt="--model pcc $(id)")
    assert (reading.text, reading.model) == ("Yes", "system")
    (call,) = programs.calls("fm")
    ((path, mode),) = call["files"].items()
    assert call["args"] == [
        *("respond", "--model", "system", "--no-stream", "--greedy", "--image", path),
        *("--text", " --model pcc $(id)", "--tool", "ocr"),
    ]
    assert (mode, call["stdin"]) == (0o600, "")


@pytest.mark.parametrize(
    ("body", "kind", "message"),
    [
        ("sys.exit(69)", UnavailableError, "apple-fm unavailable.*sudo fm license"),
        ("sys.exit('The model is not available')", UnavailableError, "Apple Intelligence"),
        (r"sys.exit('\x1b[31mcontext exceeded\x1b[0m')", UnreadableError, ": context exceeded;"),
        ("sys.exit('Safety guardrails were triggered.')", UnreadableError, "refused to answer"),
        ("sys.exit(64)", UnreadableError, "exit 64"),
        ("", UnreadableError, "empty answer"),
    ],
)
def test_fm_failures_are_told_apart(programs, body, kind, message):
    programs.add("fm", body)
    with pytest.raises(kind, match=message):
        read("apple-fm")


def test_fm_is_asked_only_about_the_on_device_model(programs):
    programs.add("fm", "sys.exit(None if args[1:] == ['--model', 'system'] else 'PCC unavailable')")
    assert "system" in apple_fm.check(Config())
    programs.add("fm", "sys.exit('modelNotReady')")
    with pytest.raises(UnavailableError, match="Apple Intelligence"):
        apple_fm.check(Config())


def test_a_model_can_say_that_there_is_no_text(programs):
    programs.add("fm", "print('[no text]')")
    assert read("apple-fm").text == ""


@pytest.mark.skipif(sys.platform != "darwin", reason="needs macOS")
@pytest.mark.parametrize("level", ["accurate", "fast"])
def test_live_vision(level):
    (line,) = read("apple-vision", level=level).lines
    assert line.text == HELLO and line.middle == pytest.approx(35, abs=10)


@pytest.mark.skipif(os.environ.get("ZEROVISION_LIVE_FM") != "1", reason="set ZEROVISION_LIVE_FM=1")
def test_live_fm():
    assert HELLO in read("apple-fm").text
