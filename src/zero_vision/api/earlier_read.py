"""An earlier read of a page, from a `Page` or from the file that its output was saved in."""

import codecs
import json
import os
import re
import threading
from collections.abc import Hashable, Mapping
from dataclasses import dataclass, fields, replace
from typing import Any, get_args

from ..document import changes
from ..document.options import PageOptions
from ..document.rendering import Rendering
from ..document.view import Capture, PageFormat, View
from ..errors import UnreadableError, UsageError
from ..messages import Message, Option
from ..text.safe import one_line

KEPT_READS = 32

_UNSCOPED = ("format", "errors", "check", "since")
_ANSWERS = ("errors", "findings", "changes", "matches")
_TRAILER = re.compile(r"\n(?:# )?\[\d+ of \d+ characters remain; continue with \S+ \d+\]\s*\Z")
# Enough to know the result of a page, of another reader, and of the list of tabs.
_RESULT_FIELDS = ({"text", "format"}, {"text", "ms"}, {"tabs"})
_RESULT_START = re.compile(r'\s*\{\s*"ok":\s*true,\s*"(?:source|text)":')
# What the command writes on stderr, in a file that was saved with 2>&1.
_NOTES = re.compile(r"\A(?:.* \(\w+://\S*\)|\w+://\S*)\n(?:zrv: .*\n)*")


@dataclass(frozen=True, kw_only=True)
class Earlier:
    text: str
    format: PageFormat | None = None
    url: str | None = None
    is_cut: bool = False
    # A first line that looks like the command's note of the address, but may be the page's own.
    head: str = ""


class LastReads:
    """A server's memory of each tab's text. As `since`, it stands for the last read of the tab."""

    def __init__(self) -> None:
        from cachetools import LRUCache

        # For each tab and scope: the last read, and the one that it was compared with.
        self._reads: LRUCache[Hashable, tuple[Earlier, Earlier | None]] = LRUCache(KEPT_READS)
        self._lock = threading.Lock()

    def recall(self, capture: Capture, options: PageOptions) -> Earlier | None:
        """A later piece of some changes is compared with the same read as the first was."""
        with self._lock:
            return self._reads.get(_key(capture, options), (None, None))[bool(options.offset)]

    def keep(
        self, text: str, compared: Earlier | None, capture: Capture, options: PageOptions
    ) -> None:
        if not (options.offset or options.find or options.outline or options.clipped):
            read = Earlier(text=text, format=options.format, url=capture.url)
            with self._lock:
                self._reads[_key(capture, options)] = read, compared


def _key(capture: Capture, options: PageOptions) -> Hashable:
    """The tab, or the address if it was loaded for this read, and which part of it was read."""
    page = options.url if options.navigate or options.fetch else capture.target_id
    asked = [getattr(options, field.name) for field in fields(View) if field.name not in _UNSCOPED]
    depth = options.scroll, options.ocr_opaque, options.collapsed
    return page, options.format == "a11y", options.fetch, *depth, *asked


def earlier_read(since: Any) -> Earlier | None:
    if since is None or isinstance(since, LastReads):
        return None
    if hasattr(since, "to_dict"):
        return _from_json(since.to_dict(), "the earlier result")
    if not isinstance(since, str | os.PathLike):
        raise UsageError(Message(Option("since"), " takes a Page, or the path of a saved one"))
    from ..media.source import read_file

    data = read_file(since)
    try:  # Windows PowerShell saves output as UTF-16.
        text = data.decode("utf-16" if data.startswith(codecs.BOM_UTF16_LE) else "utf-8-sig")
    except UnicodeDecodeError:
        raise UnreadableError(f"{since}: is not UTF-8 text; save the page's output again") from None
    text = text.replace("\r\n", "\n")
    head = _NOTES.match(text)
    text = text[head.end() :] if head else text
    whole, trailers = _TRAILER.subn("", text)
    if not trailers and (result := _result_in(text, os.fspath(since))):
        return _from_json(result, os.fspath(since))
    return Earlier(text=whole, is_cut=bool(trailers), head=head[0] if head else "")


def _result_in(text: str, name: str) -> Mapping[str, Any] | None:
    """The JSON of one of our commands. A page's own text may begin alike, as an API's does."""
    if not re.match(r'\s*\{\s*"ok":', text):
        return None
    try:
        found, end = json.JSONDecoder().raw_decode(text.strip())
    except (ValueError, RecursionError):
        is_sound = False
        if not _RESULT_START.match(text):
            return None
    else:
        is_sound = end == len(text.strip())
        if not _is_result(found):
            return None
    if not is_sound:
        raise UnreadableError(f"{name}: is damaged JSON; save the output again")
    return dict(found)


def _is_result(found: Mapping[str, Any]) -> bool:
    if found["ok"] is False:
        is_code = re.fullmatch(r"[A-Z_]+", str(found.get("code")))
        return bool(is_code) and found.keys() - {"path"} == {"ok", "error", "code"}
    return any(found.keys() >= names for names in _RESULT_FIELDS)


def _from_json(page: Mapping[str, Any], name: str) -> Earlier:
    is_page = isinstance(page.get("text"), str) and page.get("format") in get_args(PageFormat)
    if not is_page or page.get("offset") or any(answer in page for answer in _ANSWERS):
        raise UsageError(
            Message(
                f"{name}: does not hold a page's text from its start; give ",
                Option("since"),
                " the result of a plain read",
            )
        )
    url = str(page.get("url", "")) or None
    return Earlier(text=page["text"], format=page["format"], url=url, is_cut="nextOffset" in page)


def in_format_of(earlier: Earlier | None, options: PageOptions) -> PageOptions:
    """Two reads can be compared only in one format."""
    return replace(options, format=earlier.format) if earlier and earlier.format else options


def compare(earlier: Earlier, now: Rendering, capture: Capture, view: View) -> None:
    """Add the changes to the capture's answers."""
    is_note = capture.url in earlier.head and not now.text.startswith(earlier.head)
    text = earlier.text if is_note else earlier.head + earlier.text
    found = changes.changes_between(text, now, is_start_only=earlier.is_cut)
    capture.answers.changes = tuple(found)
    capture.answers.blocks += changes.report(found)
    if earlier.is_cut:
        capture.warnings.append(
            Message(
                f"the earlier read was cut at {len(earlier.text)} characters, so only that much "
                "was compared; make it with ",
                Option("max_chars"),
                " 0",
            )
        )
    if earlier.format is None and not text.strip() and found:
        capture.warnings.append("the saved file is empty, so every line counts as added")
    if earlier.url not in (None, capture.url):
        capture.warnings.append(f"the earlier read was of {one_line(earlier.url or '', 200)}")
    looks_marked_up = re.search(r"^#{1,6} |\]\(|\[uid=e\d", earlier.text, re.MULTILINE)
    is_in_doubt = earlier.format is None and view.format == "text"
    if is_in_doubt and looks_marked_up and looks_marked_up[0] not in now.text:
        capture.warnings.append(
            "the saved file looks like Markdown or YAML; compare in the format that it has"
        )
