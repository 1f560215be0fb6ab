"""Reading a tab or a URL."""

import os
import threading
import time
from dataclasses import dataclass
from typing import Any, Literal

from ..browser.endpoint import plan_search
from ..browser.link import Link
from ..browser.request import PageRequest, PixelReader
from ..browser.tab_reader import read_tab
from ..document.answers import Finding, LineChange, LoggedError, PageMatch
from ..document.options import DEFAULT_MAX_CHARS, PageOptions, check_options
from ..document.rendering import Rendering, joined
from ..document.view import Capture, PageFormat, show
from ..errors import require_choice
from ..results import Perception, json_form
from .earlier_read import Earlier, LastReads, compare, earlier_read, in_format_of


@dataclass(frozen=True, kw_only=True)
class Page:
    """A page, or one piece of it. Offsets count characters in the uncapped text."""

    ok: bool = True
    source: Literal["cdp", "fetch"]
    target_id: str | None = None
    url: str
    title: str
    format: PageFormat
    text: str
    offset: int
    total_chars: int
    next_offset: int | None = None
    opaque: bool = False
    engine: str | None = None
    status: int | None = None
    errors: tuple[LoggedError, ...] | None = None
    findings: tuple[Finding, ...] | None = None
    changes: tuple[LineChange, ...] | None = None
    matches: tuple[PageMatch, ...] | None = None
    warnings: tuple[str, ...] = ()
    ms: int

    def to_dict(self) -> dict[str, Any]:
        return dict(json_form(self))


def read_page(
    *,
    tab: str | None = None,
    url: str | None = None,
    navigate: bool = False,
    fetch: bool = False,
    format: PageFormat = "text",
    verbose: bool = False,
    selector: str | None = None,
    main: bool = False,
    find: str | None = None,
    outline: bool = False,
    clipped: bool = False,
    table: int | None = None,
    csv: bool = False,
    collapsed: bool = False,
    any_status: bool = False,
    errors: bool = False,
    check: bool = False,
    since: Page | str | os.PathLike[str] | None = None,
    boxes: bool = False,
    max_chars: int = DEFAULT_MAX_CHARS,
    offset: int = 0,
    wait_ms: int = 0,
    wait_text: str | None = None,
    scroll: bool = False,
    ocr_opaque: bool = False,
    engine: str | None = None,
    port: int | None = None,
    host: str | None = None,
) -> Page:
    """Read a tab of a debug Chrome, or a URL, as "text", "markdown" or "a11y".

    With no `tab` or `url` it reads the active tab. `tab` is an id or part of a title or URL;
    `url` is the start of an open tab's URL, or with `navigate` or `fetch` an address to load.
    `selector` and `main` narrow the page. `find`, `outline` and `clipped` give a short answer
    about it. A text longer than `max_chars` goes on from `offset=page.next_offset`.
    `table` gives only that table, counted from 1, and `csv` gives it as CSV. `collapsed` adds the
    inside of closed parts. `any_status` reads a page whose HTTP status is an error.

    In place of the text, `errors` gives what the page logged, `check` its layout faults, and
    `since` the changes from an earlier `Page` or saved output. `boxes` places what `find` finds.
    """
    options = PageOptions(**locals())
    with Link() as link:
        return read_page_with(options, link)


def read_page_with(
    options: PageOptions,
    link: Link,
    *,
    read_pixels: PixelReader | None = None,
    cancel: threading.Event | None = None,
    last_reads: LastReads | None = None,
) -> Page:
    """Read over a connection that outlives the call, as a server does.

    `read_pixels` stands in for `read_image` on canvases, PDFs and images. Setting `cancel` from
    any thread makes the read raise CANCELLED, once it has restored the scroll position and closed
    a tab that it opened. `read_pixels` is not interrupted, so it should watch the same event.
    """
    check_options(vars(options))
    if options.engine is not None:
        from ..engines import ENGINES

        require_choice("engine", options.engine, ENGINES)
    start = time.perf_counter()
    earlier = earlier_read(options.since)
    options = in_format_of(earlier, options)
    request = PageRequest(
        **vars(options), read_pixels=read_pixels or _read_pixels, cancel=cancel or threading.Event()
    )
    request.check_cancelled()
    if options.fetch and options.url:
        from ..browser.fetch import fetch

        capture = fetch(options.url, request, options)
    else:
        capture = read_tab(link.connect(plan_search(options.port, options.host)), request, options)
    if isinstance(options.since, LastReads):
        earlier = options.since.recall(capture, options)
        options = in_format_of(earlier, options)
    whole, offset = _written(capture, options, earlier, last_reads), options.offset
    text, next_offset = whole.piece(offset, options.max_chars)
    if whole.text and not text:
        capture.warnings.append(f"offset {offset} is past the end, at {len(whole.text)}")
    return Page(
        source="fetch" if options.fetch else "cdp",
        target_id=capture.target_id,
        url=capture.url,
        title=capture.title,
        format=options.format,
        text=text,
        offset=offset,
        total_chars=len(whole.text),
        next_offset=next_offset,
        opaque=capture.opaque,
        engine=capture.engine,
        status=capture.status if options.any_status or (capture.status or 0) >= 400 else None,
        errors=capture.answers.errors,
        findings=capture.answers.findings,
        changes=capture.answers.changes,
        matches=capture.answers.matches,
        warnings=tuple(dict.fromkeys(capture.warnings)),
        ms=round((time.perf_counter() - start) * 1000),
    )


def _written(
    capture: Capture, options: PageOptions, earlier: Earlier | None, last_reads: LastReads | None
) -> Rendering:
    """The page's text, or the answers that were asked for in its place."""
    blocks = capture.answers.blocks
    if options.needs_text:
        whole = show(capture, options)
        if not whole.text:
            capture.warnings.append("the page shows no text")
        if last_reads is not None:
            last_reads.keep(whole.text, earlier, capture, options)
        if options.since is None:
            return whole
        if earlier is None:
            capture.warnings.append("this is the whole page: no earlier read had the same scope")
            blocks.append(whole.text)
        else:
            compare(earlier, whole, capture, options)
    return joined(blocks, "\n")


def _read_pixels(data: bytes, engine: str | None) -> Perception:
    from .read_image import read_image

    return read_image(data, engine=engine, pages="all")
