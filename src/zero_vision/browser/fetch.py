"""Reading a URL over plain HTTP, with no browser and no scripts."""

import time
from dataclasses import dataclass

import httpx2

from ..document.decoding import decoded
from ..document.markup import Markup, forwarding
from ..document.model import Element, build, plain_events, text_of
from ..document.view import Capture, View
from ..errors import UnreadableError, UsageError
from ..media.source import HEAD_BYTES, kind_of
from ..messages import Message, Option
from ..system.http import USER_AGENT, http_client
from ..text.safe import one_line
from .request import MAX_DOWNLOAD_BYTES, PageRequest, load_failed, too_large

MAX_HTML_BYTES = 10_000_000
MAX_REDIRECTS = 10
SILENCE_SECONDS = 10.0
TOTAL_SECONDS = 20.0

# Other names in Content-Encoding, such as utf-8, are mistakes that do no harm.
_COMPRESSIONS = frozenset({"br", "zstd", "compress"})
_HEADERS = {
    "User-Agent": USER_AGENT,
    "Accept": "text/html,application/xhtml+xml,*/*;q=0.8",
}


@dataclass(frozen=True)
class _Download:
    url: str
    media_type: str
    charset: str | None
    body: bytes
    status: int
    refresh: str


def fetch(url: str, request: PageRequest, view: View) -> Capture:
    try:
        got = _download(url, request)
    except httpx2.TimeoutException:
        raise load_failed(url, f"the server was silent for {SILENCE_SECONDS:g} s") from None
    except (httpx2.HTTPError, httpx2.InvalidURL, ValueError) as error:
        raise load_failed(url, one_line(str(error)) or type(error).__name__) from None
    capture = Capture(url=one_line(got.url), title="", document=Element("#document"))
    capture.note_status(got.status)
    if got.status == 206:
        capture.note_gap("the server sent only a part of this page, with HTTP 206")
    for gap in forwarding(got.refresh, got.url):
        capture.note_gap(one_line(gap, 300))
    if _is_picture(got.body):
        capture.document = build(request.transcribe(got.body, capture))
        return capture
    form, source = decoded(got.body, got.media_type, got.charset)
    if form == "binary":
        raise UnreadableError(
            f"{url} is binary data sent as {got.media_type or 'no type'}, "
            "not a page, an image or a PDF; download it instead"
        )
    if form == "html":
        _read_html(Markup(source, got.url), got, view, capture, request.collapsed)
    else:
        capture.document = build(plain_events(source))
    may_have_lost = "\ufffd" in source and "\ufffd".encode() not in got.body
    if may_have_lost and "\ufffd" in text_of([capture.document]):
        capture.warnings.append(
            Message(
                "the page does not name its true encoding, so some letters read as \ufffd; ",
                Option("navigate"),
                " lets Chrome detect it",
            )
        )
    return capture


def _read_html(
    markup: Markup, got: _Download, view: View, capture: Capture, collapsed: bool
) -> None:
    capture.title = markup.title
    capture.document = build(markup.events(view.selector, collapsed=collapsed))
    text = text_of([capture.document])
    if got.status < 400 and markup.is_app_shell(text):
        raise UsageError(
            Message(
                f"{got.url} is an app shell whose text comes from scripts; "
                "open it in debug Chrome, or use ",
                Option("navigate"),
                " instead of ",
                Option("fetch"),
            ),
            "APP_SHELL",
        )
    for gap in markup.gaps(text):
        capture.note_gap(one_line(gap, 300))
    for frame in capture.document.outermost(lambda element: element.tag in ("iframe", "frame")):
        name = one_line(frame.attributes.get("src", ""), 200) or "without an address"
        capture.note_gap(
            Message(f"the frame {name} was not read: ", Option("fetch"), " gets one document")
        )


def _download(url: str, request: PageRequest) -> _Download:
    deadline = time.monotonic() + TOTAL_SECONDS

    def check() -> None:
        request.check_cancelled()
        if time.monotonic() > deadline:
            raise load_failed(url, f"it took over {TOTAL_SECONDS:g} s")

    with http_client(url, "LOAD_FAILED", headers=_HEADERS, timeout=SILENCE_SECONDS) as client:
        outgoing = client.build_request("GET", url)
        for _ in range(MAX_REDIRECTS + 1):
            check()
            response = client.send(outgoing, stream=True)
            if response.next_request is None:
                break
            response.close()
            outgoing = response.next_request
        else:
            raise load_failed(url, f"it redirects more than {MAX_REDIRECTS} times")
        request.check_status(url, response.status_code)
        if response.is_informational or response.is_redirect:
            raise load_failed(url, f"HTTP {response.status_code}")
        _require_decodable(url, response)
        body = bytearray()
        for chunk in response.iter_bytes():
            check()
            body += chunk
            limit = MAX_DOWNLOAD_BYTES if _is_picture(body) else MAX_HTML_BYTES
            if len(body) > limit:
                raise too_large(url, limit)
    media_type = response.headers.get("Content-Type", "").partition(";")[0].strip().lower()
    charset, refresh = response.charset_encoding, response.headers.get("Refresh", "")
    return _Download(
        str(response.url), media_type, charset, bytes(body), response.status_code, refresh
    )


def _require_decodable(url: str, response: httpx2.Response) -> None:
    """A file host sends what it stores, whatever was asked for, and the client passes that on."""
    used = response.headers.get("Content-Encoding", "").lower().replace(",", " ").split()
    for name in _COMPRESSIONS.intersection(used):
        if name not in response.request.headers.get("Accept-Encoding", ""):
            raise UnreadableError(
                Message(
                    f"{url} is compressed as {name}, which was not asked for; use ",
                    Option("navigate"),
                    " instead of ",
                    Option("fetch"),
                ),
                "LOAD_FAILED",
            )


def _is_picture(body: bytes | bytearray) -> bool:
    head = bytes(body[:HEAD_BYTES])
    return kind_of(head) == "image" or head.lstrip().startswith(b"%PDF-")
