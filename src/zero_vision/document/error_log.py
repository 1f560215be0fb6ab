"""From the events of Chrome's console to a page's errors, and the words that report them."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, get_args
from urllib.parse import urlsplit

from ..messages import Message, Option
from ..text.safe import one_line, printable
from .answers import ErrorKind, LoggedError, counted
from .model import Element
from .stacks import ended, split_stack

Json = Mapping[str, Any]
Describe = Callable[[Json], str]

MAX_FRAMES = 3
MAX_MESSAGE_CHARS = 700
HOT_UPDATE_SECONDS = 3
_STALE_SHOWN = 3
_NOUNS = {
    "overlay": "error overlay",
    "exception": "uncaught exception",
    "console": "console error",
    "request": "failed request",
}
_LIBRARY = re.compile(r"/node_modules/|/@vite/|/@react-refresh|<anonymous>\)?$")
_CACHE_BUSTER = re.compile(r"\?[tv]=\w+(?=[:\s)]|$)")
_PLACEHOLDER = re.compile(r"%[sdifoOc%]")
_FAILED_LOAD = re.compile(r"Failed to load resource: (?:the server .* status of (\d+) \((.*)\))?")
_LOGIN = re.compile(r"(?<=://)[^/\s@]{1,500}@")
_SECRET = re.compile(
    r"([?&#][\w-]{0,30}(?:token|key|secret|passw(?:or)?d|auth|sig|signature|session|credential|jwt)"
    r"(?:_?id)?=)[^&\s'\"):]+",
    re.IGNORECASE,
)
_HOT_UPDATE = re.compile(
    r"\[vite\] hot updated|\[webpack-dev-server\] App hot update|\[Fast Refresh\] rebuilding"
)


def value_of(remote: Json) -> str:
    """A value of the page, as Chrome describes it."""
    if remote.get("type") == "boolean" or remote.get("subtype") == "null":
        return {True: "true", False: "false", None: "null"}[remote.get("value")]
    return str(remote.get("description", remote.get("value", "undefined")))


def with_cause(error: str, cause: str) -> str:
    """The stack stays that of the outer error."""
    return f"{error}\nCaused by: {split_stack(cause)[0].rstrip()}"


def errors_in(
    events: Sequence[tuple[str, Json]], describe: Describe = value_of
) -> list[LoggedError]:
    """Each error once, with its count. The gravest kinds come first, and stale ones last."""
    updated = _last_hot_update(events)
    handled = {p["exceptionId"] for method, p in events if method == "Runtime.exceptionRevoked"}
    found: dict[object, LoggedError] = {}
    for method, params in events:
        if method == "Log.entryAdded":
            params = params["entry"]
            error = _from_log(params)
        elif method == "Runtime.consoleAPICalled":
            error = _from_console(params, describe)
        elif method == "Runtime.exceptionThrown":
            details = params["exceptionDetails"]
            error = None if details["exceptionId"] in handled else _from_throw(details, describe)
        else:
            continue
        if error is not None:
            stale = params["timestamp"] < updated or None
            place = error.stack[0] if error.stack else (error.url or "").partition("?")[0]
            key = (error.kind, error.text, _CACHE_BUSTER.sub("", place))
            count = found[key].count + 1 if key in found else 1
            found[key] = replace(error, count=count, stale=stale)
    return sorted(found.values(), key=lambda e: (bool(e.stale), get_args(ErrorKind).index(e.kind)))


def overlay_error(text: str) -> LoggedError:
    lines = [line.rstrip() for line in split_stack(text)[0].splitlines() if line.strip()]
    return LoggedError(kind="overlay", text=_safe("\n".join(lines)))


def drop_overlay(document: Element) -> None:
    """An overlay is no change to the page, and is reported as an error."""
    for overlay in document.outermost(lambda element: element.tag.endswith("-error-overlay")):
        overlay.children = []


def _last_hot_update(events: Iterable[tuple[str, Json]]) -> float:
    """When it began, in ms. It is announced at its end, after the errors that it caused."""
    announced = [
        params["timestamp"]
        for method, params in events
        if method == "Runtime.consoleAPICalled"
        and _HOT_UPDATE.match(" ".join(str(each.get("value")) for each in params["args"][:2]))
    ]
    return float(max(announced, default=0) - HOT_UPDATE_SECONDS * 1000)


def _from_log(entry: Json) -> LoggedError | None:
    url = entry.get("url", "")
    # The browser asks for the icon unbidden, and most sites in development have none.
    if entry["level"] != "error" or url.endswith("/favicon.ico"):
        return None
    if failed := _FAILED_LOAD.match(entry["text"]):
        status = int(failed[1]) if failed[1] else None
        text = f"{status} {failed[2]}".strip() if status else entry["text"][failed.end() :]
        return LoggedError(kind="request", text=_safe(text), url=_safe(url), status=status)
    is_thrown = entry["source"] == "worker" and entry["text"].startswith("Uncaught")
    return _error("exception" if is_thrown else "console", entry["text"], entry)


def _from_console(call: Json, describe: Describe) -> LoggedError | None:
    if call["type"] not in ("error", "assert"):
        return None
    values: Iterator[str] = (ended(describe(each)) for each in call["args"] or [{"value": ""}])

    def filled(placeholder: re.Match[str]) -> str:
        value = "%" if placeholder[0] == "%%" else next(values, placeholder[0])
        return "" if placeholder[0] == "%c" else value

    text = _PLACEHOLDER.sub(filled, next(values))
    for value in values:
        text += value if text.endswith("\n") else f" {value}"
    return _error("console", "Assertion failed: " * (call["type"] == "assert") + text, call)


def _from_throw(details: Json, describe: Describe) -> LoggedError:
    text = details["text"]
    if "exception" in details:
        lead = "Uncaught (in promise)" if "(in promise)" in text[:25] else "Uncaught"
        text = f"{lead} {describe(details['exception'])}"
    return _error("exception", text, details)


def _error(kind: ErrorKind, text: str, where: Json) -> LoggedError:
    """An Error's own stack says where it arose, and Chrome's only where it was reported."""
    calls = where.get("stackTrace", {}).get("callFrames") or [where]
    message, frames = split_stack(text)
    frames = frames or [_frame(call) for call in calls if call.get("url") and "lineNumber" in call]
    top = int(kind == "exception")  # Which line of a library logged a message tells nothing.
    own = [frame for frame in frames[top:] if not _LIBRARY.search(frame)]
    stack = tuple(_safe(frame) for frame in [*frames[:top], *own][:MAX_FRAMES])
    message = re.sub(r"\n\s*\n", "\n", message).strip()
    address = re.search(r"[\w-]+://.*?(?=:\d+(?::\d+)?\)?$)", stack[0]) if stack else None
    url = address[0] if address else _safe(where.get("url", ""))
    return LoggedError(kind=kind, text=_safe(message), url=url or None, stack=stack or None)


def _frame(call: Json) -> str:
    place = f"{call['url']}:{call['lineNumber'] + 1}:{call.get('columnNumber', 0) + 1}"
    return f"{call['functionName']} ({place})" if call.get("functionName") else place


def without_secrets(text: str) -> str:
    """Drop the logins and keys that addresses carry."""
    return _SECRET.sub(r"\1…", _LOGIN.sub("", text))


def _safe(text: str) -> str:
    text = without_secrets(text[: 2 * MAX_MESSAGE_CHARS])
    return printable(text if len(text) <= MAX_MESSAGE_CHARS else f"{text[:MAX_MESSAGE_CHARS]}…")


def warning_about(errors: Sequence[LoggedError]) -> Message:
    """For a read that did not ask for the errors. There is at least one."""
    current = [error for error in errors if not error.stale]
    if not current:
        total = counted(sum(error.count for error in errors), "error")
        said = f"the page logged {total} before its last hot update"
    elif current[0].kind == "overlay":
        said = f"the dev server shows an error overlay ({one_line(current[0].text, 200)})"
    else:
        said = f"the page has {_totals(current)}"
        if current[0].kind == "exception":
            said += f" ({one_line(current[0].text, 120)})"
    return Message(f"{said}; see ", Option("errors"))


def _totals(errors: Iterable[LoggedError]) -> str:
    totals = Counter[str]()
    for error in errors:
        totals[_NOUNS[error.kind]] += error.count
    return ", ".join(counted(count, noun) for noun, count in totals.items())


def report(errors: Sequence[LoggedError], page_url: str) -> list[str]:
    address = urlsplit(page_url)

    def short(text: str) -> str:
        if address.netloc:
            text = text.replace(f"{address.scheme}://{address.netloc}/", "/")
        return _CACHE_BUSTER.sub("", text)

    def headline(error: LoggedError) -> str:
        times = f", {error.count} times" if error.count > 1 else ""
        text = f"{error.text} {error.url}" if error.kind == "request" else short(error.text)
        return f"[{error.kind}{times}] {text}"

    blocks = [
        "\n".join([headline(error), *(f"at {short(f)}" for f in error.stack or ())]).replace(
            "\n", "\n  "
        )
        for error in errors
        if not error.stale
    ]
    if stale := [error for error in errors if error.stale]:
        lines = [f"  {one_line(headline(error), 110)}" for error in stale[:_STALE_SHOWN]]
        lines += [f"  and {len(stale) - _STALE_SHOWN} more"] * (len(stale) > _STALE_SHOWN)
        lead = "From before the last hot update, so perhaps fixed (a reload would tell):"
        blocks = [*(blocks or ["No errors since the last hot update."]), "\n".join([lead, *lines])]
    return blocks or ["No errors: no uncaught exception, console error or failed request."]
