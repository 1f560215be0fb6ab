"""Crashes, cancels, restarts and shutdowns, and what they leave behind."""

import json
import signal
import subprocess
from concurrent.futures import Future
from functools import partial
from itertools import pairwise
from pathlib import Path

import psutil
import pytest
from chromium import eventually, running_chromium
from engines.stand_ins import HELLO, Reply, chat, is_gone
from mcp_client import hosting, text_of
from support import CASES, ZRV

SLIDES = str(CASES / "videos" / "slides-differ-by-digits.mp4")


@pytest.fixture
def stuck_runner(programs, scratch, configure, tmp_path):
    """A model runner that never ends. Gives a function that waits for it, and gives its pids."""
    for name in ("eye.gguf", "mmproj-eye.gguf"):
        (tmp_path / name).write_bytes(b"GGUF")
    configure({"engines": {"local-vlm": {"modelPath": str(tmp_path / "eye.gguf")}}})
    programs.add("llama-mtmd-cli", "hang()")

    def started():
        (call,) = eventually(lambda: programs.calls("llama-mtmd-cli")[1:])
        assert list(scratch.glob("zrv-*/*")), "the runner was given a private file"
        return call["pid"], call["helper"]

    return started


def test_a_crash_costs_one_call_and_others_run_beside_it(host, model, hello):
    model.replies = [Reply(None, hangs=True)]
    stuck = host.begin("ocr_video", path=SLIDES, engine="local-vlm")
    eventually(lambda: model.received, 120)  # Its worker may have to start first.
    assert host.json("peek_tabs")["ok"] and host.json("ocr_image", path=hello)["text"] == HELLO
    (busy,) = [worker for worker in host.workers() if worker.net_connections()]
    busy.kill()
    assert text_of(stuck.result(), failed=True).startswith("WORKER_CRASHED")
    assert host.json("ocr_image", path=hello)["text"] == HELLO


def test_long_calls_report_rising_progress(each_host, model):
    model.replies = [chat("One"), Reply(None, hangs=True)]
    seen = []

    async def note(*progress):
        seen.append(progress)

    call = each_host.begin("ocr_video", note, path=SLIDES, engine="local-vlm")
    eventually(lambda: len([each for each in seen if each[1]]) > 1 and model.received[1:])
    call.cancel()
    assert all(earlier[0] < later[0] for earlier, later in pairwise(seen))
    assert seen[-1][1] == pytest.approx(24, abs=1) and "of the video" in seen[-1][2]


def test_cancelling_a_page_closes_its_tab(each_host, chromium, site):
    url = site.add("<p>Nothing yet")
    call = each_host.begin("peek_page", url=url, navigate=True, waitMs=200_000)
    eventually(lambda: url in chromium.tabs().values())
    call.cancel()
    eventually(lambda: url not in chromium.tabs().values())


def test_cancelling_stops_the_runner_and_deletes_its_file(stuck_runner, scratch, hello):
    with hosting() as host:
        assert not host.workers(), "nothing is loaded before a call needs it"
        call = host.begin("ocr_image", path=hello, engine="local-vlm")
        pids = stuck_runner()
        call.cancel()
        eventually(lambda: all(map(is_gone, pids)) and not list(scratch.glob("zrv-*")))
        assert host.json("ocr_image", path=hello)["text"] == HELLO
        assert host.stderr() == "" and not list(scratch.iterdir())


def test_a_busy_worker_ends_with_its_call_and_with_its_server(model, hello):
    model.replies = [Reply(None, hangs=True)]
    with hosting() as host:
        for number, end in enumerate([Future.cancel, lambda _: host.process.kill()], 1):
            call = host.begin("ocr_image", path=hello, engine="local-vlm")
            eventually(lambda count=number: len(model.received) == count, 120)
            (worker,) = host.workers()
            end(call)
            eventually(partial(is_gone, worker.pid))


def test_the_worker_stays_warm(host, hello):
    host.text("ocr_image", path=hello)
    workers = host.workers()
    host.text("see", file_path=hello)
    assert workers and host.workers() == workers


def test_one_connection_is_held_and_made_again_after_a_restart(site):
    def connections():
        held = host.process.net_connections()
        if psutil.WINDOWS:  # There, asyncio wakes itself through sockets of its own.
            held = [each for each in held if each.raddr[1:] == (first.port,)]
        return [each.laddr for each in held]

    with running_chromium() as first, hosting("--port", first.port, "--max-chars", 500) as host:
        first.open(site.add("<p>Before" + "<p>More" * 200))
        text = host.text("peek_page")
        assert "Before" in text and len(text) <= 500
        held = connections()
        host.text("peek_tabs")
        assert len(held) == 1 and connections() == held
        first.kill()
        assert "Chrome" in host.error("peek_tabs")
        with running_chromium(port=first.port) as second:
            second.open(site.add("<p>After"))
            assert "After" in host.text("peek_page")


@pytest.mark.parametrize(("ending", "status"), [(None, 0), ("SIGTERM", 130), ("SIGKILL", -9)])
def test_however_it_ends_nothing_is_left(stuck_runner, scratch, hello, ending, status):
    command = [ZRV, "mcp"] if ending else [Path(ZRV).with_name("zrv-mcp")]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, text=True, **pipes) as process:

        def send(**message):
            print(json.dumps({"jsonrpc": "2.0", **message}), file=process.stdin, flush=True)

        try:
            client = {"name": "test", "version": "1"}
            opening = {"protocolVersion": "2024-11-05", "capabilities": {}, "clientInfo": client}
            send(id=1, method="initialize", params=opening)
            reply = json.loads(process.stdout.readline())["result"]
            assert reply["serverInfo"]["name"] == "zero-vision"
            send(method="notifications/initialized")
            call = {"name": "see", "arguments": {"file_path": hello, "engine": "local-vlm"}}
            send(id=2, method="tools/call", params=call)
            pids = [*stuck_runner(), *(each.pid for each in psutil.Process(process.pid).children())]
            process.send_signal(getattr(signal, ending)) if ending else process.stdin.close()
            assert process.wait(30) == status
        finally:
            process.kill()
        eventually(lambda: all(map(is_gone, pids)) and not list(scratch.iterdir()))
        assert all(json.loads(line)["jsonrpc"] for line in process.stdout)
        assert process.stderr.read() == ""


def test_the_clipboard(programs, hello):
    programs.add("xclip", f"sys.stdout.buffer.write(open({hello!r}, 'rb').read())")
    if not psutil.LINUX:
        pytest.skip("the stand-in is for X11")
    with hosting(env={"DISPLAY": ":stand-in", "WAYLAND_DISPLAY": ""}) as host:
        assert host.json("ocr_image", clipboard=True)["text"] == HELLO
        programs.add("xclip", "sys.exit('Error: target image/png not available')")
        assert host.error("ocr_image", clipboard=True).startswith("CLIPBOARD_EMPTY")
