"""A real Chromium and a site on loopback, for tests and benchmarks.

`running_chromium()` and `serving()` are plain context managers. A conftest that imports the
fixtures `chromium`, `site` and `open_tab` gets one of each for the tests of its folder.
"""

import itertools
import json
import os
import signal
import socket
import subprocess
import tempfile
import threading
import time
from contextlib import closing, contextmanager, suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import pytest
from support import CASES, require

from zero_vision.browser.connection import Connection
from zero_vision.browser.endpoint import Endpoint

FLAGS = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--no-proxy-server",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-extensions",
    "--disable-sync",
    "--site-per-process",
    "--window-size=1280,800",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
]
LENDER = "CHROMIUM_LENDER_PORT"
OFFLINE = {"Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'"}


def eventually(condition, seconds=30):
    """Poll until `condition` gives something true, and return that."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "the condition never held"
        time.sleep(0.02)
    return value


class Chromium:
    """The browser as its user sees it: tabs can be opened, scripted and closed."""

    def __init__(self, kill, port, path):
        self.kill, self.port, self.path = kill, port, path
        self.connection = Connection(Endpoint("127.0.0.1", port, path))
        self._sessions = {}

    def call(self, method, tab=None, *, wait=True, **params):
        if tab is not None and tab not in self._sessions:
            attached = self.call("Target.attachToTarget", targetId=tab, flatten=True)
            self._sessions[tab] = attached["sessionId"]
        pending = self.connection.send(method, params, self._sessions.get(tab))
        return self.connection.wait(pending, 60, lambda: None) if wait else None

    def evaluate(self, tab, expression):
        reply = self.call(
            "Runtime.evaluate", tab, expression=expression, returnByValue=True, awaitPromise=True
        )
        assert "exceptionDetails" not in reply, reply
        return reply["result"].get("value")

    def open(self, url, *, background=False, loaded=True):
        tab = self.call("Target.createTarget", url="about:blank", background=background)["targetId"]
        self.load(tab, url, loaded=loaded)
        return tab

    def load(self, tab, url, *, loaded=True):
        self.call("Page.getFrameTree", tab)  # A new tab must have started before it navigates.
        self.call("Page.navigate", tab, url=url)
        if loaded:
            eventually(lambda: self.evaluate(tab, "document.readyState") == "complete")

    def close(self, tab):
        if tab in self.tabs():
            self.call("Target.closeTarget", targetId=tab)
            eventually(lambda: tab not in self.tabs())

    def tabs(self):
        targets = self.call("Target.getTargets")["targetInfos"]
        return {each["targetId"]: each["url"] for each in targets if each["type"] == "page"}


def _kill(process):
    if process.poll() is None:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL) if os.name == "posix" else process.kill()
        process.wait()


def running_chromium(*flags, port=0):
    return (_borrowed if LENDER in os.environ else _started)(flags, port)


@contextmanager
def _borrowed(flags, port):
    """Under Wine, from `wine/lender.py`."""
    with socket.create_connection(("127.0.0.1", int(os.environ[LENDER]))) as loan:

        def give_back():
            with suppress(OSError):
                loan.shutdown(socket.SHUT_WR)
                loan.recv(1)

        loan.sendall(json.dumps([flags, port]).encode() + b"\n")
        with loan.makefile() as reply:
            browser = Chromium(give_back, *json.loads(reply.readline()))
        try:
            with closing(browser.connection):
                yield browser
        finally:
            give_back()


@contextmanager
def _started(flags, port):
    program = require("chromium", "chromium-browser", "google-chrome")
    as_root = ["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        log = Path(profile, "log")
        where = [f"--remote-debugging-port={port}", f"--user-data-dir={profile}"]
        with log.open("wb") as output:
            process = subprocess.Popen(
                [program, *FLAGS, *as_root, *where, *flags, "about:blank"],
                stdout=output,
                stderr=output,
                env={**os.environ, "TMPDIR": profile, "XDG_CONFIG_HOME": profile},
                start_new_session=True,
            )
        try:
            url = eventually(lambda: log.read_text().partition("listening on ws://")[2].split(), 60)
            address, slash, path = url[0].partition("/")
            # It listens before it answers, and a busy machine makes that a long time.
            build_opener(ProxyHandler({})).open(f"http://{address}/json/list", timeout=60).close()
            browser = Chromium(partial(_kill, process), int(address.split(":")[1]), slash + path)
            with closing(browser.connection):
                yield browser
        finally:
            _kill(process)


class Site(ThreadingHTTPServer):
    """Serves a folder, and whatever `add` is given."""

    def __init__(self, folder, headers):
        super().__init__(("127.0.0.1", 0), partial(_Handler, directory=str(folder)))
        self.headers, self.routes = headers, {}
        self._numbers = itertools.count()

    def url(self, name, host="127.0.0.1"):
        """`host="localhost"` is another site to the browser."""
        return f"http://{host}:{self.server_port}/{name}"

    def add(self, body, *, name=None, host="127.0.0.1", status=200, headers=None, delay=0):
        """Serve markup, bytes or a function of the request handler. Returns its URL."""
        name = name or f"page-{next(self._numbers)}.html"
        if isinstance(body, str):
            body = f"<!doctype html><meta charset=utf-8>{body}".encode()
        self.routes[f"/{name}"] = (
            body,
            status,
            {"Content-Type": "text/html"} | (headers or {}),
            delay,
        )
        return self.url(name, host)

    def handle_error(self, request, client_address):
        """Clients hang up on purpose."""


class _Handler(SimpleHTTPRequestHandler):
    def do_GET(self):
        if self.path not in self.server.routes:
            return super().do_GET()
        body, status, headers, delay = self.server.routes[self.path]
        time.sleep(delay)
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        return body(self) if callable(body) else self.wfile.write(body)

    def end_headers(self):
        for name, value in self.server.headers.items():
            self.send_header(name, value)
        super().end_headers()

    def log_message(self, *_):
        pass


@contextmanager
def serving(folder=CASES / "pages", headers=None):
    with Site(folder, headers or {}) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


@pytest.fixture(scope="session")
def chromium():
    with running_chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def site():
    with serving() as server:
        yield server


@pytest.fixture
def open_tab(chromium, site):
    """Open markup or a URL in a tab that is closed after the test. Returns the tab's id."""
    opened = []

    def open_one(page, **options):
        url = page if page.startswith(("http:", "file:", "chrome:")) else site.add(page)
        opened.append(chromium.open(url, **options))
        return opened[-1]

    yield open_one
    for tab in opened:
        chromium.close(tab)
