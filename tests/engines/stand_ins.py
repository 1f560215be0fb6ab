"""Stand-ins for what cannot run in a test: model servers, model runners and Apple's tools."""

import base64
import io
import json
import os
import re
import sys
import threading
import time
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import psutil
import pytest
from PIL import Image, ImageDraw, ImageFont

from zero_vision.config import load_config
from zero_vision.engines import ENGINES, Request, apple_vision
from zero_vision.engines.models import exchange

KEY = "test-key-0123456789"
HELLO = "HELLO ZEROVISION"


def picture(*placed, size=(480, 120), background="white", ink="black", height=24):
    """Each of `placed` is (x, y, text)."""
    image = Image.new("RGB", size, background)
    for x, y, text in placed or [(20, 20, HELLO)]:
        ImageDraw.Draw(image).text((x, y), text, ink, ImageFont.load_default(height))
    return image


def read(engine, image=None, **options):
    return ENGINES[engine].read(image or picture(), Request(config=load_config(), **options))


def wait_until(condition, seconds=30):
    end = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < end, "the condition never came true"
        time.sleep(0.02)
    return True


def is_gone(pid):
    try:
        process = psutil.Process(pid)
        # It shows as a zombie while its other threads are still ending, and cannot be reaped yet.
        return process.status() == psutil.STATUS_ZOMBIE and process.num_threads() <= 1
    except psutil.NoSuchProcess:
        return True


@dataclass
class Reply:
    body: object
    status: int = 200
    headers: dict = field(default_factory=dict)
    hangs: bool = False


def chat(content=HELLO, *, finish="stop", model=None, usage=None, **message):
    choice = {"message": {"role": "assistant", "content": content, **message}}
    counts = {"prompt_tokens": 11, "completion_tokens": 7, **(usage or {})}
    return Reply(
        {"model": model, "choices": [{**choice, "finish_reason": finish}], "usage": counts}
    )


def failure(status, message="no", **headers):
    return Reply({"error": {"message": message}}, status, headers)


@dataclass
class Received:
    path: str
    headers: dict
    body: dict

    @property
    def prompt(self):
        return self.body["messages"][0]["content"][1]["text"]

    @property
    def image(self):
        data = re.search(r'(?:base64,|"data": ")([\w+/=-]+)', json.dumps(self.body))[1]
        return Image.open(io.BytesIO(base64.b64decode(data.replace("-", "+").replace("_", "/"))))


class ModelServer(ThreadingHTTPServer):
    """Gives `replies` in turn, and then the last one for ever."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.replies, self.received, self.closing = [chat()], [], threading.Event()
        self.pages = {}


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send(self.server.pages.get(self.path, failure(404)))

    def do_POST(self):
        server = self.server
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        reply = server.replies[min(len(server.received), len(server.replies) - 1)]
        headers = {name.lower(): value for name, value in self.headers.items()}
        server.received.append(Received(self.path, headers, body))
        if reply.hangs:
            server.closing.wait()
        else:
            self.send(reply)

    def send(self, reply):
        data = reply.body if isinstance(reply.body, bytes) else json.dumps(reply.body).encode()
        self.send_response(reply.status)
        usual = {"Content-Type": "application/json", "Content-Length": len(data)}
        for name, value in {**usual, **reply.headers}.items():
            self.send_header(name.replace("_", "-"), value)
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, *_):
        pass


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("TEST_KEY", KEY)
    monkeypatch.setattr(exchange, "FIRST_WAIT_SECONDS", 0)
    with ModelServer() as running:
        threading.Thread(target=running.serve_forever, args=(0.01,)).start()
        yield running
        running.closing.set()
        running.shutdown()


def cloud(server, **settings):
    usual = {"provider": "custom", "model": "eye", "baseUrl": server.url, "apiKeyEnv": "TEST_KEY"}
    return {"engines": {"cloud-vlm": {**usual, **settings}}}


_PROGRAM = """#!{python} -S
import json, os, subprocess, sys, time
args, stdin = sys.argv[1:], sys.stdin.buffer.read()
def record(**more):
    with open({log!r}, "a") as log:
        print(json.dumps({{"args": args, "pid": os.getpid(), **more}}), file=log)
def hang():
    helper = subprocess.Popen([sys.executable, "-S", "-c", "import time; time.sleep(120)"])
    record(helper=helper.pid)
    time.sleep(120)
files = {{a: os.stat(a).st_mode & 0o777 for a in args if os.path.isfile(a)}}
record(stdin=stdin.hex(), files=files, offline=os.environ.get("HF_HUB_OFFLINE"))
{body}
"""


class Programs:
    """A folder that is all of PATH. Each program in it records how it was called."""

    def __init__(self, folder):
        self.folder = folder

    def add(self, name, body=f"print({HELLO!r})"):
        log = str(self.folder / f"{name}.log")
        (self.folder / name).write_text(_PROGRAM.format(python=sys.executable, log=log, body=body))
        (self.folder / name).chmod(0o755)

    def calls(self, name):
        log = self.folder / f"{name}.log"
        return [json.loads(s) for s in log.read_text().split("\n")[:-1]] if log.exists() else []


@pytest.fixture
def programs(tmp_path, monkeypatch):
    if os.name != "posix":
        pytest.skip("the stand-in programs are scripts")
    (tmp_path / "bin").mkdir()
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    return Programs(tmp_path / "bin")


@pytest.fixture
def scratch(tmp_path, monkeypatch):
    """The temporary folder, for this process and its children."""
    (folder := tmp_path / "scratch").mkdir()
    monkeypatch.setenv("TMPDIR", str(folder))
    monkeypatch.setattr("tempfile.tempdir", str(folder))
    return folder


@pytest.fixture
def vision(tmp_path, monkeypatch):
    """Put the stand-in for PyObjC in place. Gives a function that lists the requests it saw."""
    folder, log = str(Path(__file__).parent / "apple_stand_in"), tmp_path / "vision.log"
    monkeypatch.syspath_prepend(folder)
    monkeypatch.setenv("PYTHONPATH", folder)
    monkeypatch.setenv("VISION_LOG", str(log))
    apple_vision.helper.close()
    yield lambda: [json.loads(line) for line in log.read_text().splitlines()]
    apple_vision.helper.close()
