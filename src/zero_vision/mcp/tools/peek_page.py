"""`peek_page`: a page's text."""

from dataclasses import replace
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta

from ...api.read_page import Page, read_page_with
from ...config import Config, load_config
from ...document.options import PageOptions
from ...engines import choose_engine
from ...results import Perception
from ..arguments import Arguments
from ..calls import Call
from ..inputs import allowed_engine
from ..paging import Piece, Window, as_json, as_text, fit
from ..replies import held_by
from ..service import Service
from .ocr_image import read_in_worker
from .tool import Tool


class TabArguments(Arguments, frozen=True, kw_only=True):
    tab: Annotated[str, Meta(description="From peek_tabs")] | None = msgspec.field(
        default=None, name="targetId"
    )
    url: Annotated[str, Meta(description="Start of an open tab's URL")] | None = None
    navigate: Annotated[bool, Meta(description="Load url in a temporary tab")] = False
    fetch: Annotated[bool, Meta(description="GET url, with no browser")] = False
    selector: Annotated[str, Meta(description="Only this CSS selector")] | None = None
    main: Annotated[bool, Meta(description="Only the article")] = False
    find: Annotated[str, Meta(description="Only passages with this text")] | None = None
    outline: Annotated[bool, Meta(description="Only headings")] = False
    changes: Annotated[bool, Meta(description="Only what changed since the last read")] = False
    scroll: Annotated[bool, Meta(description="Read lists, grids, editors whole")] = False
    collapsed: Annotated[bool, Meta(description="Also closed tabs, details")] = False
    any_status: bool = False
    wait_ms: int | None = None
    wait_text: Annotated[str, Meta(description="Glob to wait for")] | None = None


class PageArguments(TabArguments, frozen=True, kw_only=True):
    format: Literal["text", "markdown"] = "text"
    clipped: Annotated[bool, Meta(description="Only text cut off by its container")] = False
    errors: Annotated[bool, Meta(description="Exceptions, console, failed requests")] = False
    check: Annotated[bool, Meta(description="Layout faults")] = False
    boxes: Annotated[bool, Meta(description="With find: box and selector to click")] = False
    table: Annotated[int, Meta(description="Only the Nth table, from 1")] | None = None
    csv: bool = False
    ocr_opaque: Annotated[bool, Meta(description="Also OCR canvases and videos")] = False
    engine: str | None = None


def run(service: Service, given: PageArguments, call: Call) -> str:
    config = load_config()
    if given.engine is not None:
        allowed_engine(given.engine, config)
    return read_and_reply(service, given, given.options(), config, call)


def read_and_reply(
    service: Service, given: TabArguments, options: dict[str, Any], config: Config, call: Call
) -> str:
    def read_pixels(data: bytes, engine: str | None) -> Perception:
        wanted = {"engine": engine, "pages": "all"}
        return read_in_worker(service, data, wanted, choose_engine(engine, config), config, call)

    window = service.window(given, config)
    # Leaving room for the notes lets the piece end where the page's own blocks do.
    size = min(window.size, window.cap - min(window.cap // 8, 500))
    options["since"] = service.last_reads if options.pop("changes") else None
    asked = PageOptions(
        offset=given.offset, max_chars=size, port=service.port, host=service.host, **options
    )
    read = read_page_with(
        asked,
        service.link,
        read_pixels=read_pixels,
        cancel=call.cancel,
        last_reads=service.last_reads,
    )
    return reply(read, window, name_the_tab=given.tab is None and given.url is None)


def reply(read: Page, window: Window, *, name_the_tab: bool) -> str:
    """`name_the_tab` is for the active tab, which may be another one by the next call."""
    read = replace(read, title=window.clip(read.title), url=window.clip(read.url))
    warnings = window.warnings(read.warnings)
    prefix = "# " if read.format == "a11y" else ""  # As comments, so that the YAML still parses.
    heading = f"{prefix}[{read.title} ({read.url})]" if read.title else f"{prefix}[{read.url}]"
    also = f"targetId={read.target_id} and " if name_the_tab else ""

    # Each piece holds a share of a list, in step with its share of the text.
    lists = {
        name: (items, [index * read.total_chars // len(items) for index in range(len(items))])
        for name in ("errors", "findings", "changes", "matches")
        if (items := getattr(read, name))
    }
    emptied: dict[str, Any] = dict.fromkeys(lists, ())
    read = replace(read, **emptied)

    def write(piece: Piece) -> str:
        if not window.json:
            return f"{heading}\n{as_text(piece.text, warnings + piece.notes(also), prefix)}"
        onward = None if piece.is_last else piece.end
        shown = replace(read, text=piece.text, next_offset=onward, warnings=tuple(warnings))
        held = {name: held_by(piece, items, places) for name, (items, places) in lists.items()}
        return as_json(shown.to_dict() | held)

    return fit(window, read.text, read.total_chars, write)


TOOL = Tool(
    "peek_page",
    "Read a web page: the active Chrome tab, or targetId or url. Prefer it over a screenshot. "
    "After editing a web app, ask for errors, check and changes in one call. On a long page, "
    "use find, outline or main first.",
    PageArguments,
    run,
)
