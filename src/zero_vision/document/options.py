"""A page's options, and refusing those that are out of range or contradict each other."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import combinations
from typing import Any, get_args
from urllib.parse import urlsplit

from ..errors import UsageError, require_choice
from ..messages import Message, Option
from ..text.tables import check_table_number
from .view import PageFormat, View

DEFAULT_MAX_CHARS = 24_000
MAX_WAIT_MS = 300_000
MAX_ARGUMENT_CHARS = 1000

# A scheme, a path, a login or a port. An IPv6 address has at least two colons.
_MORE_THAN_A_HOST = re.compile(r"[/@\s]|\]:|^[^:]*:[^:]*$")
_AT_MOST_ONE = (("tab", "url"), ("navigate", "fetch"), ("find", "outline", "clipped"))
_TEXT_ONLY = ("fetch", "main", "outline", "clipped", "scroll", "ocr_opaque", "verbose")
_NOT_OF_TABLES = ("outline", "clipped", "errors", "check", "boxes")
_EXCLUDES = {
    "fetch": ("wait_ms", "wait_text", "scroll", "ocr_opaque", "clipped", "verbose"),
    "verbose": ("selector", "main", "scroll", "ocr_opaque", "outline", "clipped", "collapsed"),
    "errors": ("find", *_TEXT_ONLY),
    "check": ("find", *_TEXT_ONLY),
    "boxes": _TEXT_ONLY,
    "since": ("find", "outline", "clipped", "verbose"),
}


@dataclass(frozen=True, kw_only=True)
class PageOptions(View):
    """The arguments of `read_page`: those of the view, and how to reach the page and cut it."""

    tab: str | None = None
    url: str | None = None
    navigate: bool = False
    fetch: bool = False
    max_chars: int = DEFAULT_MAX_CHARS
    offset: int = 0
    wait_ms: int = 0
    wait_text: str | None = None
    scroll: bool = False
    collapsed: bool = False
    any_status: bool = False
    ocr_opaque: bool = False
    engine: str | None = None
    port: int | None = None
    host: str | None = None


def check_options(options: Mapping[str, Any]) -> None:
    require_choice("format", options["format"], get_args(PageFormat))
    check_address(options["port"], options["host"])
    _check_number("max_chars", options["max_chars"], 0, None)
    _check_number("offset", options["offset"], 0, None)
    _check_number("wait_ms", options["wait_ms"], 0, MAX_WAIT_MS)
    for name in ("tab", "selector", "find", "wait_text"):
        _check_text(name, options[name], MAX_ARGUMENT_CHARS)
    _check_text("url", options["url"], 32 * MAX_ARGUMENT_CHARS)
    clashes = [pair for names in _AT_MOST_ONE for pair in combinations(names, 2)]
    clashes += [(name, other) for name, others in _EXCLUDES.items() for other in others]
    clashes += [(name, other) for name in ("table", "csv") for other in _NOT_OF_TABLES]
    check_table_number(options["table"])
    for first, second in clashes:
        if options[first] and options[second]:
            raise UsageError(
                Message(Option(first), " and ", Option(second), " do not go together; drop one")
            )
    for name, formats in (("table", ("text", "markdown")), ("csv", ("text",))):
        if options[name] and options["format"] not in formats:
            cause = f" cannot be written in the {options['format']} format; drop one of the two"
            raise UsageError(Message(Option(name), cause))
    if options["verbose"] and options["format"] != "a11y":
        raise UsageError(
            Message(Option("verbose"), " is for the accessibility tree; add ", Option("a11y"))
        )
    if options["boxes"] and not options["find"]:
        raise UsageError(Message(Option("boxes"), " says where text is; add ", Option("find")))
    for name in ("navigate", "fetch"):
        if options[name] and not _is_web_address(options["url"] or ""):
            cause = " takes an http or https address; give one with "
            raise UsageError(Message(Option(name), cause, Option("url")))


def check_address(port: object, host: object) -> None:
    if port is not None:
        _check_number("port", port, 1, 65535)
    _check_text("host", host, 255)
    if isinstance(host, str) and _MORE_THAN_A_HOST.search(host):
        cause = " takes only a name or an IP address, such as 127.0.0.1; give the port with "
        raise UsageError(Message(Option("host"), cause, Option("port")))


def _check_number(name: str, value: object, least: int, most: int | None) -> None:
    if type(value) is not int or value < least or (most is not None and value > most):
        allowed = f"of {least} or more" if most is None else f"from {least} to {most}"
        raise UsageError(Message(Option(name), f" is {value!r}; give a whole number {allowed}"))


def _check_text(name: str, value: object, longest: int) -> None:
    if value is not None and not (
        isinstance(value, str) and value.strip() and len(value) <= longest
    ):
        raise UsageError(
            Message(Option(name), f" is blank or too long; give 1 to {longest} characters")
        )


def _is_web_address(url: str) -> bool:
    try:
        parts = urlsplit(url)
        return parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False
