"""A tab's errors. Chrome keeps its console, and replays it to whoever asks."""

import re
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path
from urllib.parse import urljoin

from ...document import error_log
from ...document.answers import LoggedError
from ...document.source_maps import original_place
from ...document.view import Capture, View
from ...text.safe import one_line
from ..connection import Json, Pending, RefusedError
from ..frame import Frame
from ..session import Session, TabError

# Chrome keeps this many messages of the console, and as many of its own.
KEPT_MESSAGES = 1000
_MOST_OBJECTS = 1000
_MOST_SCRIPTS = 50
_MOST_CAUSES = 4
# Of a logged object only these are shown, since the others may be headers or a body.
_TELLING_KEYS = ("name", "message", "error", "reason", "code", "status", "statusText", "type")
_PLACE = re.compile(r"(https?://.*):(\d+):(\d+)(?=\)?$)")


@cache
def _overlay_script() -> str:
    return (Path(__file__).parent / "scripts" / "overlay.js").read_text("utf-8")


class Console:
    """Asks at once and collects later, so that a read waits for no extra answer."""

    def __init__(self, top: Frame, view: View) -> None:
        self._view = view
        self._top = top
        self._replays = _replay(top.session)
        self._overlay = top.send_function(_overlay_script())
        self._objects_left = _MOST_OBJECTS
        self._scripts: dict[str, str] = {}

    def report(self, capture: Capture) -> None:
        """Add the errors to the capture's answers if they were asked for, or else warn of them."""
        errors = self._errors(in_detail=self._view.errors)
        if errors and errors[0].kind == "overlay" and self._view.since is not None:
            error_log.drop_overlay(capture.document)
        if self._view.errors:
            self._answer([self._at_source(error) for error in errors], capture)
        elif errors:
            place = 0 if errors[0].kind == "overlay" else len(capture.warnings)
            capture.warnings.insert(place, error_log.warning_about(errors))

    def _answer(self, errors: list[LoggedError], capture: Capture) -> None:
        capture.answers.errors = tuple(errors)
        capture.answers.blocks[:0] = error_log.report(errors, capture.url)
        domains = [method.partition(".")[0] for method, _ in self._top.session.console]
        if max(domains.count("Runtime"), domains.count("Log")) >= KEPT_MESSAGES:
            capture.warnings.append(
                f"Chrome keeps only a page's last {KEPT_MESSAGES} messages, so earlier errors may "
                "be missing; reload the page to see them"
            )

    def _errors(self, *, in_detail: bool) -> list[LoggedError]:
        session = self._top.session
        frames = [each for each in session.frame_sessions.values() if each.is_sound]
        replays = [(each, _replay(each)) for each in frames]
        for pending in self._replays:
            session.result(pending)
        events = list(session.console)
        for each, asked in replays:
            with suppress(TabError, RefusedError):  # A frame that fails is named by its reader.
                for pending in asked:
                    each.result(pending)
            events += each.console
        overlay = session.result(self._overlay)["result"].get("value")
        errors = error_log.errors_in(events, self._describe if in_detail else error_log.value_of)
        return [error_log.overlay_error(overlay), *errors] if overlay else errors

    def _properties(self, remote: error_log.Json) -> dict[str, Json]:
        """An object's own values. Only the process that holds it knows its id."""
        self._objects_left -= 1
        top = self._top.session
        for session in (top, *top.frame_sessions.values()) if self._objects_left >= 0 else ():
            with suppress(TabError, RefusedError):
                found = session.call(
                    "Runtime.getProperties", objectId=remote["objectId"], ownProperties=True
                )
                return {each["name"]: each["value"] for each in found["result"] if "value" in each}
        top.check()
        return {}

    def _describe(self, remote: error_log.Json, causes_left: int = _MOST_CAUSES) -> str:
        name = error_log.value_of(remote)
        if remote.get("type") != "object" or "objectId" not in remote:
            return name
        if remote.get("subtype") == "error" and causes_left:
            cause = self._properties(remote).get("cause")
            if cause and cause["type"] != "undefined":
                return error_log.with_cause(name, self._describe(cause, causes_left - 1))
        # An Error, an array or a node has a subtype. An instance of the page's own class has none.
        if "subtype" in remote:
            return name
        pairs = [
            f"{key}: {error_log.value_of(value)}"
            for key, value in self._properties(remote).items()
            if key in _TELLING_KEYS
        ]
        return f"{name} {{{', '.join(pairs)}}}".removeprefix("Object ") if pairs else name

    def _at_source(self, error: LoggedError) -> LoggedError:
        """A dev server compiles a file, which moves its lines. A stale error's file has changed."""
        if not error.stack or error.stale:
            return error
        return replace(error, stack=tuple(_PLACE.sub(self._mapped, each) for each in error.stack))

    def _mapped(self, place: re.Match[str]) -> str:
        url, line, column = place.groups()
        is_new = url not in self._scripts and "/node_modules/" not in url
        if is_new and len(self._scripts) < _MOST_SCRIPTS:
            self._scripts[url] = ""
            with suppress(RefusedError):
                self._scripts[url] = self._top.session.call(
                    "Page.getResourceContent", frameId=self._top.id, url=url
                )["content"]
        source = original_place(self._scripts.get(url, ""), int(line), int(column))
        if source is None:
            return place[0]
        with suppress(ValueError):
            url = one_line(urljoin(url, source[0]), 300)
        return f"{url}:{source[1]}:{source[2]}"


def _replay(session: Session) -> list[Pending]:
    return [session.send("Log.enable"), session.send("Runtime.enable")]
