"""Listing the tabs, and choosing one."""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any

from ..errors import InputMissingError, UnreadableError, UsageError
from ..messages import Message, Option
from ..results import json_form
from ..text.safe import one_line
from .connection import Connection, Json

_INTERNAL = ("chrome:", "chrome-", "devtools:", "edge:", "brave:", "opera:", "vivaldi:")
_LISTED_IN_ERRORS = 20
_CLOSE_SECONDS = 5.0


@dataclass(frozen=True, kw_only=True)
class Tab:
    """An open page. `active` means that it is the tab in front in its window."""

    target_id: str
    title: str
    url: str
    active: bool = False

    def to_dict(self) -> dict[str, Any]:
        return dict(json_form(self))

    def line(self) -> str:
        return f"{self.target_id}\t{'*' if self.active else ' '} {self.title}\t{self.url}"


def open_tabs(connection: Connection) -> list[Tab]:
    """The active tabs first, then the most recently used."""
    targets = _targets(connection)
    pages = _pages(connection, targets)
    recent = connection.endpoint.ids_by_recency() if len(pages) > 1 else []
    rank = {id_: index for index, id_ in enumerate(recent)}
    pages.sort(key=lambda page: rank.get(page["targetId"], len(rank)))
    active = {
        _page_of(connection, target, pages)
        for target in targets
        if target.get("embedderData", {}).get("tabActive") and target["type"] == "tab"
    }
    tabs = [_tab(page, active=page["targetId"] in active) for page in pages]
    return sorted(tabs, key=lambda tab: not tab.active)


def choose_tab(connection: Connection, wanted: str | None, url: str | None) -> str:
    if wanted is None and url is None:
        if tabs := open_tabs(connection):
            return tabs[0].target_id
        raise InputMissingError(
            Message(
                "Chrome has no web page open; open one, or use ",
                Option("url"),
                " URL ",
                Option("navigate"),
            ),
            "NO_SUCH_TAB",
        )
    tabs = [_tab(page) for page in _pages(connection, _targets(connection))]
    if wanted is None:
        matches = [tab for tab in tabs if tab.url.startswith(url or "")]
        missing = Message(
            f"no tab's URL starts with {url!r}; add ",
            Option("navigate"),
            " to open it, or see ",
            Option("tabs"),
        )
    else:
        part = wanted.casefold()
        matches = (
            [tab for tab in tabs if tab.target_id.casefold() == part]
            or [tab for tab in tabs if part in tab.title.casefold() or part in tab.url.casefold()]
            or [tab for tab in tabs if len(part) >= 4 and part in tab.target_id.casefold()]
        )
        missing = Message(f"no tab matches {wanted!r}; see ", Option("tabs"))
    if not matches:
        raise InputMissingError(missing, "NO_SUCH_TAB")
    if len(matches) > 1:
        listing = " | ".join(
            f"{tab.target_id} {one_line(tab.title, 60)} {one_line(tab.url, 100)}"
            for tab in matches[:_LISTED_IN_ERRORS]
        )
        raise UsageError(
            f"{len(matches)} tabs match {wanted or url!r}; choose one by its id: {listing}",
            "AMBIGUOUS_TAB",
        )
    return matches[0].target_id


@contextmanager
def own_tab(connection: Connection) -> Iterator[str]:
    """A blank background tab that is closed afterwards, however the read ends."""
    creating = connection.send("Target.createTarget", {"url": "about:blank", "background": True})
    try:
        target_id = connection.result(creating)["targetId"]
        connection.own_tabs.add(target_id)
        yield target_id
    finally:
        with suppress(UnreadableError):
            # Asked for again, since an interrupt may have come before the answer did.
            target_id = connection.result(creating)["targetId"]
            _close(connection, target_id)


def _close(connection: Connection, target_id: str) -> None:
    """Asks until the tab is gone, since a request made while it navigates may be lost."""
    deadline, asked = time.monotonic() + _CLOSE_SECONDS, -math.inf
    while time.monotonic() < deadline:
        if time.monotonic() - asked > 0.5:
            asked = time.monotonic()
            with suppress(UnreadableError):  # It may have just closed.
                connection.call("Target.closeTarget", targetId=target_id)
        if all(target["targetId"] != target_id for target in _targets(connection)):
            connection.own_tabs.discard(target_id)
            return
        time.sleep(0.01)


def _targets(connection: Connection) -> list[Json]:
    wanted = [{"type": "page"}, {"type": "tab"}]
    return list(connection.call("Target.getTargets", filter=wanted)["targetInfos"])


def _pages(connection: Connection, targets: list[Json]) -> list[Json]:
    return [
        target
        for target in targets
        if target["type"] == "page"
        and not target.get("subtype")
        and not target["url"].startswith(_INTERNAL)
        and target["targetId"] not in connection.own_tabs
    ]


def _page_of(connection: Connection, tab: Json, pages: list[Json]) -> str | None:
    """The id of the page in a tab. They share a URL; only when that is not enough, ask."""
    alike: list[str] = [page["targetId"] for page in pages if page["url"] == tab["url"]]
    if len(alike) > 1:
        children: list[str] = []
        attached = connection.call("Target.attachToTarget", targetId=tab["targetId"], flatten=True)
        session_id = attached["sessionId"]
        connection.listen(
            session_id,
            lambda _, event: children.append(event.get("targetInfo", {}).get("targetId")),
        )
        params = {"autoAttach": True, "waitForDebuggerOnStart": False, "flatten": True}
        try:
            connection.result(connection.send("Target.setAutoAttach", params, session_id))
        finally:
            connection.detach(session_id)
        alike = [each for each in alike if each in children]
    return alike[0] if alike else None


def _tab(page: Json, *, active: bool = False) -> Tab:
    title, url = one_line(page["title"]), one_line(page["url"])
    return Tab(target_id=page["targetId"], title=title, url=url, active=active)
