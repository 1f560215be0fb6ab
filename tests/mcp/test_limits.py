"""The limits on time and on workers. The workers are real; the tests say when time is up."""

import json
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
from chromium import eventually
from engines.stand_ins import HELLO, Reply, chat, is_gone
from support import CASES

from zero_vision import ZeroVisionError
from zero_vision.mcp import pool, service
from zero_vision.mcp.calls import Call
from zero_vision.mcp.tools import TOOLS, ocr_video
from zero_vision.system.deadlines import Deadline

SLIDES = str(CASES / "videos" / "slides-differ-by-digits.mp4")


class Running:
    def __init__(self):
        self.service = service.Service(max_chars=None, port=None, host=None)
        self.threads, self.calls = ThreadPoolExecutor(8), []
        self._others = set(psutil.Process().children())

    def begin(self, name, **arguments):
        self.calls.append(Call())
        given = TOOLS[name].parse({"json": True, **arguments})
        return self.threads.submit(TOOLS[name].run, self.service, given, self.calls[-1])

    def workers(self):
        return set(psutil.Process().children()) - self._others


@pytest.fixture
def running():
    yield (running := Running())
    for call in running.calls:
        call.cancel.set()
    running.threads.shutdown()
    running.service.close()
    assert not running.workers()


def test_a_frozen_worker_costs_one_call(running, hello):
    with pytest.raises(ZeroVisionError, match="is not an image"):
        running.begin("ocr_image", base64="AAAA").result()
    (worker,) = running.workers()
    worker.suspend()
    # More than a pipe holds, so that even handing the job over blocks.
    call = running.begin("ocr_image", base64="A" * 400_000)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Deadline, "left", 0.0)
        assert "timed out after 245 s; read fewer pages" in str(call.exception())
    assert is_gone(worker.pid)
    assert json.loads(running.begin("ocr_image", path=hello).result())["text"] == HELLO


def test_a_video_stuck_on_a_frame_returns_what_it_has(running, monkeypatch, model):
    words = ["Alpha", "Second slide", "No. 3", "Fourth of them", "V", "Half a dozen"]
    model.replies = [*map(chat, words), Reply(None, hangs=True)]
    call = running.begin("ocr_video", path=SLIDES, engine="local-vlm")
    eventually(lambda: len(model.received) > len(words) or call.done(), 120)
    monkeypatch.setattr(Deadline, "left", 0.0)
    partial = json.loads(call.result())
    texts = [entry["text"] for entry in partial["transcript"]]
    assert texts and texts == words[: len(texts)]
    assert partial["nextStart"] == pytest.approx(3 * len(texts), abs=0.6)
    assert "timed out after 180 s; continue with `start`" in partial["warnings"][0]


def test_a_video_out_of_time_says_where_to_continue(running, monkeypatch):
    monkeypatch.setattr(ocr_video, "VIDEO_MARGIN_SECONDS", ocr_video.VIDEO_SECONDS)
    partial = json.loads(running.begin("ocr_video", path=SLIDES).result())
    assert partial["nextStart"] > 0
    assert "the time limit; continue with `start`" in partial["warnings"][0]


def test_an_idle_worker_is_released(running, monkeypatch):
    assert running.begin("ocr_image", base64="AAAA").exception().code == "NOT_AN_IMAGE"
    assert running.workers()
    monkeypatch.setattr(pool, "IDLE_SECONDS", 0)
    eventually(lambda: not running.workers())
    assert running.begin("ocr_image", base64="AAAA").exception().code == "NOT_AN_IMAGE"


def test_videos_leave_a_worker_for_images(running, monkeypatch, model, hello):
    monkeypatch.setattr(pool, "MAX_WORKERS", 2)
    monkeypatch.setitem(pool.LANES, "video", 1)
    model.replies = [Reply(None, hangs=True)]
    running.begin("ocr_video", path=SLIDES, engine="local-vlm")
    eventually(lambda: model.received, 120)
    waiting = running.begin("ocr_video", path=SLIDES, engine="local-vlm", start=10)
    assert json.loads(running.begin("ocr_image", path=hello).result(120))["text"] == HELLO
    running.calls[1].cancel.set()
    assert waiting.exception().code == "CANCELLED" and len(model.received) == 1
