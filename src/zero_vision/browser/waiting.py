"""Waiting for a page to load and to stop changing."""

import time

from ..errors import UnreadableError
from ..messages import Message, Option
from .connection import Json
from .frame import Frame
from .request import load_failed
from .session import WORK_SECONDS, Session, TabError

NAVIGATE_SECONDS = 20.0
LOAD_SECONDS = 8.0
QUIET_SECONDS = 0.25
SETTLE_SECONDS = 5.0
# A page that says it is busy, or is blank while it asks for more, gets this long in all.
BUSY_SECONDS = 20.0
# A socket's messages come in bursts, with the server's work between them.
SOCKET_SECONDS = 0.75
# A page that finished loading longer ago than this has settled.
YOUNG_SECONDS = 3.0
# A request that is open for longer is a long poll, not content on its way.
REQUEST_SECONDS = 3.0
POLL_SECONDS = 0.025
EMPTY_ERROR_PAGE = "net::ERR_HTTP_RESPONSE_CODE_FAILURE"


def navigate(session: Session, url: str) -> None:
    """Load a URL in a tab of our own, which runs as if it were in front."""
    # One at a time: a new tab crashes if it navigates while these are still queued.
    session.call("Network.enable", NAVIGATE_SECONDS)
    session.call("Emulation.setFocusEmulationEnabled", enabled=True)
    try:
        reply = session.call("Page.navigate", NAVIGATE_SECONDS, url=url)
    except TabError as error:
        if error.code != "TAB_FROZEN":
            raise
        raise load_failed(url, f"no answer within {NAVIGATE_SECONDS:g} s") from None
    if reply.get("isDownload"):
        raise UnreadableError(
            Message(f"{url} is a download, not a page; try ", Option("fetch")), "LOAD_FAILED"
        )
    # An error status with an empty body is judged by its status, as any other is.
    if (cause := reply.get("errorText")) and cause != EMPTY_ERROR_PAGE:
        raise load_failed(url, cause)


def settle(frame: Frame, warnings: list[str]) -> Json:
    """Wait, unless the page has settled already. Returns the page's state."""
    state = frame.first_state
    if state["ready"] == "complete" and (state["settled"] or state["sinceLoad"] > YOUNG_SECONDS):
        return state
    await_load(frame, LOAD_SECONDS)
    unfinished = _await_content(frame)
    frame.run("markSettled")
    state = frame.state()
    if state["ready"] != "complete":
        warnings.append(f"the page was still loading after {LOAD_SECONDS:g} s")
    warnings += unfinished
    return state


def _await_content(frame: Frame) -> list[str]:
    """Wait for an app to fill itself in. Returns warnings."""
    session, start = frame.session, time.monotonic()
    advice = Message("; ", Option("wait_text"), " or ", Option("wait_ms"), " waits longer")
    while True:
        is_quiet = await_quiet(frame, QUIET_SECONDS, SETTLE_SECONDS)
        is_asking = bool(session.requests) or session.last_message > 0
        is_busy = frame.run("isBusy", is_asking, seconds=WORK_SECONDS)
        if not (is_quiet or is_busy):
            return [f"the page was still changing after {SETTLE_SECONDS:g} s"]
        now = time.monotonic()
        is_listening = now - session.last_message < SOCKET_SECONDS and now - start < SETTLE_SECONDS
        if not (is_listening or is_busy):
            break
        if now - start > (BUSY_SECONDS if is_asking else SETTLE_SECONDS):
            return [
                Message(f"the page still seemed to be loading after {now - start:.0f} s", advice)
            ]
    if session.requests.copy().keys() - session.sockets:
        return [Message("one of the page's requests had not been answered yet", advice)]
    return []


def await_load(frame: Frame, seconds: float) -> bool:
    deadline = time.monotonic() + seconds
    while frame.state()["ready"] != "complete":
        if time.monotonic() > deadline:
            return False
        frame.session.pause(POLL_SECONDS)
    return True


def await_quiet(frame: Frame, quiet: float, seconds: float) -> bool:
    """Wait until nothing has changed or been on its way for `quiet` seconds."""
    start = changed = time.monotonic()
    changes = frame.run("countChanges")
    while (now := time.monotonic()) - changed < quiet:
        if now - start > seconds:
            return False
        frame.session.pause(POLL_SECONDS)
        before, changes = changes, frame.run("countChanges")
        if changes != before or is_fetching(frame.session):
            changed = time.monotonic()
    return True


def is_fetching(session: Session) -> bool:
    newest = max(session.requests.copy().values(), default=None)
    return newest is not None and time.monotonic() - newest < REQUEST_SECONDS
