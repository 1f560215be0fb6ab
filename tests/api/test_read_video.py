"""Modes, bounds and output, through the library and the command."""

import json
import os
import signal
import subprocess
import sys

import films
import pytest
from engines.stand_ins import chat, cloud, server  # noqa: F401
from support import ZRV, zrv

from zero_vision import read_video

TEXTS = [films.sentence(number) for number in range(4)]
EXPECTED = [(2 * number, text) for number, text in enumerate(TEXTS)]
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs signals and a pty")


@pytest.fixture(scope="module")
def talk(tmp_path_factory):
    film = films.slides([[text] for text in TEXTS], films.Look((640, 120)))
    return film.save(tmp_path_factory.mktemp("video") / "talk.mp4", g="40", sc_threshold="0")


def entries(result):
    return [(entry.t, entry.text) for entry in result.transcript]


def test_plain_output(talk):
    done = zrv("ocr", talk)
    assert done.stdout == "".join(f"[00:00:0{t}.000]\n{text}\n" for t, text in EXPECTED)
    assert (done.returncode, done.stderr) == (0, "")


def test_json(talk):
    result = json.loads(zrv("ocr", "--json", talk).stdout)
    assert result["transcript"] == [{"t": t, "text": text} for t, text in EXPECTED]
    assert set(result) == {"ok", "engine", "task", "path", "text", "transcript", "ms", "warnings"}


def test_subtitles(talk):
    assert zrv("ocr", "--srt", "--start", "0:03", "--end", 6, talk).stdout == (
        f"1\n00:00:03,000 --> 00:00:04,000\n{TEXTS[1]}\n\n"
        f"2\n00:00:04,000 --> 00:00:07,000\n{TEXTS[2]}\n\n"
    )


def test_modes(talk):
    assert entries(read_video(talk, mode="interval")) == EXPECTED
    assert [t for t, _ in entries(read_video(talk, interval=3))] == [0, 3, 6]
    assert entries(read_video(talk, mode="all-idr")) == EXPECTED[::2]


def test_a_region(tmp_path):
    film = films.slides([[f"Page {number}", "Footer"] for number in (5, 6)], hold=1)
    path = film.save(tmp_path / "a.mov", rotation=90)
    assert entries(read_video(path, region=(0, 0, 300, 56))) == [(0, "Page 5"), (1, "Page 6")]
    assert entries(read_video(path, region=(0, 58, 300, 60))) == [(0, "Footer")]


@pytest.mark.parametrize("mode", ["scene", "interval", "all-idr"])
def test_bounded_reads_join_into_the_whole(talk, mode):
    found, start = [], 0
    while start is not None:
        result = read_video(talk, mode=mode, start=start, max_frames=1)
        assert result.next_start is None or result.next_start > start
        found, start = found + [text for _, text in entries(result)], result.next_start
    assert list(dict.fromkeys(found)) == [text for _, text in entries(read_video(talk, mode=mode))]


def test_a_bound_names_the_start_that_continues(talk):
    done = zrv("ocr", "--json", "--max-frames", 2, talk)
    assert json.loads(done.stdout)["nextStart"] == 4
    assert "stopped at 4 s by the limit of 2 frames; continue with --start 4" in done.stderr
    assert read_video(talk, max_frames=4).next_start is None


def test_a_time_limit_still_makes_progress(talk):
    result = read_video(talk, time_limit=0)
    assert entries(result) == EXPECTED[:1] and result.next_start == 0.1
    assert "the time limit" in result.warnings[0]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--interval", "0"], "not a length of time"),
        (["--interval", "1", "--mode", "scene"], "does not go with"),
        (["--start", "5", "--end", "2"], "is not after start"),
        (["--max-frames", "0"], "1 or more"),
        (["--region", "900,0,10,10"], "region"),
        (["--task", "describe"], "can only be transcribed"),
    ],
)
def test_bad_options(talk, arguments, cause):
    done = zrv("ocr", *arguments, talk)
    assert (done.returncode, done.stdout) == (1, "")
    assert cause in done.stderr and done.stderr.count("\n") == 1


def test_options_for_images_are_not_dropped_in_silence(talk):
    done = zrv("ocr", "--md", "--end", 1, talk)
    assert TEXTS[0] in done.stdout and "--md does not apply to a video" in done.stderr


def test_a_cloud_engine_is_sent_nothing(talk, server, configure):  # noqa: F811
    configure(cloud(server))
    done = zrv("ocr", "--engine", "cloud-vlm", talk)
    assert (done.returncode, server.received) == (1, []) and "does not read video" in done.stderr


def test_an_engine_without_boxes(talk, server, configure):  # noqa: F811
    configure({"engines": {"local-vlm": {"baseUrl": server.url, "model": "any"}}})
    server.replies = [chat(text) for text in ("a\nb\nc", "a\nb\nc", "b\nc\nd", "other")]
    assert entries(read_video(talk, engine="local-vlm")) == [(0, "a\nb\nc"), (4, "d"), (6, "other")]


@posix_only
def test_progress_shows_on_a_terminal(talk):
    terminal, other_end = os.openpty()
    subprocess.run([ZRV, "ocr", talk], stdout=subprocess.DEVNULL, stderr=other_end, check=True)
    shown = os.read(terminal, 4096)
    os.close(terminal)
    os.close(other_end)
    assert b"3 s of 8" in shown


@posix_only
def test_ctrl_c_keeps_what_was_printed(tmp_path):
    look = films.Look((640, 120))
    frames = ((number, look.page([films.sentence(number)])) for number in range(600))
    path = films.encode(tmp_path / "long.mp4", frames, rate=1, preset="ultrafast")
    with subprocess.Popen(
        [ZRV, "ocr", path], stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as process:
        printed = process.stdout.readline()
        process.send_signal(signal.SIGINT)
        printed += process.stdout.read()
        assert (process.wait(), process.stderr.read()) == (130, "")
    assert printed.startswith(f"[00:00:00.000]\n{TEXTS[0]}\n") and printed.count("\n") < 1200
