"""Talking to one tab, or to one frame that has its own process."""

import time
from collections.abc import Callable
from typing import Any

from ..errors import UnreadableError
from .connection import COMMAND_SECONDS, Connection, Json, Pending, RefusedError

WORK_SECONDS = 30.0


class TabError(UnreadableError):
    """The tab or frame cannot answer. `cause` says why in a few words."""

    def __init__(self, cause: str, remedy: str, code: str) -> None:
        super().__init__(f"the tab {cause}; {remedy}", code)
        self.cause = cause


_CRASHED = ("has crashed", "reload it", "TAB_CRASHED")
_CLOSED = ("was closed during the read", "list the tabs and choose another", "TAB_CLOSED")
_DIALOG = ("is showing a JavaScript dialog such as alert()", "answer it first", "TAB_DIALOG")
_REQUEST_ENDS = ("Network.loadingFinished", "Network.loadingFailed", "Network.webSocketClosed")
_FATAL_EVENTS = {
    "Inspector.targetCrashed": _CRASHED,
    "Target.detachedFromTarget": _CLOSED,
    "Page.javascriptDialogOpening": _DIALOG,
}


class Session:
    def __init__(
        self, connection: Connection, target_id: str, check_cancelled: Callable[[], None]
    ) -> None:
        self.connection = connection
        self.target_id = target_id
        self.check_cancelled = check_cancelled
        # When each request that may bring content began, while the Network domain is on.
        self.requests: dict[str, float] = {}
        # A WebSocket counts as a request until it answers. When one last did, or 0.
        self.sockets: set[str] = set()
        self.last_message = 0.0
        # The console's events, once asked for, and the sessions of the tab's cross-site frames.
        self.console: list[tuple[str, Json]] = []
        self.frame_sessions: dict[str, Session] = {}
        self._fault: tuple[str, str, str] | None = None
        try:
            attached = connection.call("Target.attachToTarget", targetId=target_id, flatten=True)
        except RefusedError:
            raise TabError(*_CLOSED) from None
        self._id: str = attached["sessionId"]
        connection.listen(self._id, self._on_event)
        self.send("Inspector.enable")
        self.send("Page.enable")

    def close(self) -> None:
        self.connection.detach(self._id)
        self.frame_sessions.pop(self.target_id, None)

    def of_frame(self, frame_id: str) -> "Session":
        # Chrome makes targets of a page's cross-site frames only once it is asked to attach.
        self.call(
            "Target.setAutoAttach",
            autoAttach=True,
            waitForDebuggerOnStart=False,
            flatten=True,
            filter=[{"type": "iframe"}],
        )
        session = Session(self.connection, frame_id, self.check_cancelled)
        session.frame_sessions = self.frame_sessions
        self.frame_sessions[frame_id] = session
        return session

    def send(self, method: str, **params: Any) -> Pending:
        return self.connection.send(method, params, self._id)

    def call(self, method: str, seconds: float = COMMAND_SECONDS, **params: Any) -> Json:
        self.check()
        return self.result(self.send(method, **params), seconds)

    def result(self, pending: Pending, seconds: float = COMMAND_SECONDS) -> Json:
        try:
            return self.connection.wait(pending, seconds, self.check)
        except RefusedError:
            self.pause(0.05)  # The event that names the cause can come just after the refusal.
            raise
        except TimeoutError:
            self._fault = (
                f"did not answer within {seconds:g} s: it is frozen, discarded or very large, "
                "or is showing a dialog such as alert()",
                "look at it in Chrome",
                "TAB_FROZEN",
            )
            raise TabError(*self._fault) from None

    def pause(self, seconds: float) -> None:
        deadline = time.monotonic() + seconds
        while (left := deadline - time.monotonic()) > 0:
            time.sleep(min(left, 0.05))
            self.check()

    def check(self) -> None:
        self.check_cancelled()
        self.connection.check_alive()
        if self._fault:
            raise TabError(*self._fault)

    @property
    def is_sound(self) -> bool:
        return self._fault is None and self.connection.alive

    def _on_event(self, method: str, params: Json) -> None:
        if method in _FATAL_EVENTS:
            self._fault = self._fault or _FATAL_EVENTS[method]
        elif method.startswith(("Log.", "Runtime.console", "Runtime.exception")):
            self.console.append((method, params))
        elif method == "Runtime.executionContextsCleared":
            self.console.clear()
        elif method == "Network.requestWillBeSent":
            if params.get("type") in ("XHR", "Fetch", "Script"):
                self.requests[params["requestId"]] = time.monotonic()
        elif method in ("Network.webSocketCreated", "Network.webSocketFrameSent"):
            self.sockets.add(params["requestId"])
            self.requests[params["requestId"]] = time.monotonic()
        elif method == "Network.webSocketFrameReceived":
            self.requests.pop(params["requestId"], None)
            self.last_message = time.monotonic()
        elif method in _REQUEST_ENDS:
            self.requests.pop(params["requestId"], None)
