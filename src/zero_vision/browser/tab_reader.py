"""Reading a tab from start to finish: choose or open it, wait, read, and tidy up."""

import base64
import sys
import time
from contextlib import ExitStack
from dataclasses import replace
from fnmatch import fnmatchcase
from urllib.parse import urlsplit

from ..document.model import Element, build, folded
from ..document.view import Capture, View, bad_selector, show
from ..errors import UnreadableError
from ..messages import Message, Option
from ..text.safe import one_line
from . import waiting
from .connection import Connection, Json, RefusedError
from .frame import Frame, ScriptError
from .inspection.console import Console
from .request import MAX_DOWNLOAD_BYTES, PageRequest, load_failed, too_large
from .screen import Screen
from .session import WORK_SECONDS, Session
from .snapshot import Snapshot
from .tabs import choose_tab, own_tab

WAIT_TEXT_SECONDS = 10.0
_ATTEMPTS = 6


def read_tab(connection: Connection, request: PageRequest, view: View) -> Capture:
    with ExitStack() as cleanup:
        if request.navigate:
            target_id = cleanup.enter_context(own_tab(connection))
        else:
            target_id = choose_tab(connection, request.tab, request.url)
        session = Session(connection, target_id, request.check_cancelled)
        cleanup.callback(session.close)
        if request.navigate and request.url:
            waiting.navigate(session, request.url)
        reading = _Reading(session, request, view)
        for tries in range(_ATTEMPTS):
            try:
                # A tab's id is nearly always that of its top frame too.
                return reading.attempt(_top_frame(session)["id"] if tries else target_id)
            except RefusedError as error:
                refusal = error  # The page went elsewhere by itself: read where it arrived.
        raise refusal


def _top_frame(session: Session) -> Json:
    return dict(session.call("Page.getFrameTree")["frameTree"]["frame"])


def path_of(url: str) -> str:
    """A file's URL has a host on Windows, when the file is on a share or in WSL."""
    from urllib.request import url2pathname

    address = urlsplit(url)
    path = url2pathname(address.path)
    is_shared = sys.platform == "win32" and address.netloc not in ("", "localhost")
    return rf"\\{address.netloc}{path}" if is_shared else path


class _Reading:
    def __init__(self, session: Session, request: PageRequest, view: View) -> None:
        self._session = session
        self._request = request
        self._view = view
        self._waited_until: float | None = None

    def attempt(self, frame_id: str) -> Capture:
        session, request, view = self._session, self._request, self._view
        with ExitStack() as cleanup:
            top = Frame(session, frame_id)
            cleanup.callback(top.finish)
            if view.selector is not None and not top.run("isSelector", view.selector):
                raise bad_selector(view.selector)
            warnings: list[str] = []
            state = waiting.settle(top, warnings)
            self._check_loaded(state)
            if state.get("isEmpty"):
                return self._blank(state)
            screen = Screen(session, state)
            if request.wait_ms or request.wait_text is not None:
                self._wait_as_asked(top, screen)
                state = top.state()
            capture = self._blank(state)
            console = Console(top, view)
            for warning in warnings:
                capture.note_gap(warning)
            is_picture = state["type"].startswith("image/") and "svg" not in state["type"]
            is_file = is_picture or state["type"] == "application/pdf"
            if view.check or view.boxes or not view.needs_text:
                from .inspection.inspector import Inspection

                Inspection(capture, view, cleanup).take(top, is_file=is_file)
            if view.needs_text and is_file:
                data = self._download(top, state["url"])
                capture.document = build(request.transcribe(data, capture))
            elif view.needs_text:
                Snapshot(capture, request, view, screen, cleanup).take(top)
            console.report(capture)
            return capture

    def _blank(self, state: Json) -> Capture:
        capture = Capture(
            url=one_line(state["url"]),
            title=folded(state["title"]),
            document=Element("#document"),
            target_id=self._session.target_id,
        )
        capture.note_status(state["status"])
        return capture

    def _check_loaded(self, state: Json) -> None:
        if state["url"].startswith("chrome-error:"):
            frame = _top_frame(self._session)
            state["url"] = frame.get("unreachableUrl", "the tab's page")
            if state["status"] < 400 or not (self._request.navigate or self._request.any_status):
                raise load_failed(state["url"], "Chrome is showing its error page")
            state["isEmpty"] = True  # Chrome's own page stands in for an empty body.
        if self._request.navigate:
            self._request.check_status(state["url"], state["status"])

    def _wait_as_asked(self, top: Frame, screen: Screen) -> None:
        request = self._request
        if self._waited_until is None:
            self._waited_until = time.monotonic() + request.wait_ms / 1000
        self._session.pause(self._waited_until - time.monotonic())
        if request.wait_text is None:
            return
        pattern = f"*{folded(request.wait_text)}*"
        glance = replace(request, scroll=False, ocr_opaque=False)
        while True:
            start, capture = time.monotonic(), self._blank(top.state())
            with ExitStack() as cleanup:
                Snapshot(capture, glance, View(), screen, cleanup).take(top)
            if fnmatchcase(folded(show(capture, View()).text), pattern):
                return
            if time.monotonic() > self._waited_until + WAIT_TEXT_SECONDS:
                raise UnreadableError(
                    Message(
                        f"no text matched {request.wait_text!r} within {WAIT_TEXT_SECONDS:g} s; "
                        "check the pattern, or add ",
                        Option("wait_ms"),
                        " to wait longer",
                    ),
                    "WAIT_TIMEOUT",
                )
            self._session.pause(max(0.1, time.monotonic() - start))

    def _download(self, top: Frame, url: str) -> bytes:
        """The file that the tab shows, fetched by the tab so that its cookies and cache apply."""
        if url.startswith("file:") and self._session.connection.endpoint.is_local:
            from ..media.source import read_file

            return read_file(path_of(url))
        try:
            encoded = top.run("bytes", MAX_DOWNLOAD_BYTES, seconds=WORK_SECONDS)
        except ScriptError:
            raise UnreadableError(
                f"the tab's file could not be fetched from {url}; save it and run zrv ocr on it",
                "LOAD_FAILED",
            ) from None
        if encoded is None:
            raise too_large(url, MAX_DOWNLOAD_BYTES)
        return base64.b64decode(encoded)
