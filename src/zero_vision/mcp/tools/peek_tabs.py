"""`peek_tabs`: Chrome's open tabs."""

from collections.abc import Sequence
from dataclasses import replace

from ...api.list_tabs import list_tabs_with
from ...browser.tabs import Tab
from ...config import load_config
from ..arguments import Arguments
from ..calls import Call
from ..paging import Piece, Window, as_json, as_text, fit_whole, past_the_end
from ..replies import held_by, line_starts
from ..service import Service
from .tool import Tool


def run(service: Service, given: Arguments, call: Call) -> str:
    window = service.window(given, load_config())
    return reply(list_tabs_with(service.link, port=service.port, host=service.host), window)


def reply(found: Sequence[Tab], window: Window) -> str:
    found = [replace(tab, title=window.clip(tab.title), url=window.clip(tab.url)) for tab in found]
    lines = [tab.line() for tab in found]
    whole = "\n".join(lines)
    notes = past_the_end(window, whole) if found else ["Chrome has no web page open"]

    def write(piece: Piece) -> str:
        if not window.json:
            return as_text(piece.text, notes + piece.notes())
        return as_json(
            {"ok": True, "tabs": held_by(piece, found, line_starts(lines)), **piece.fields()}
        )

    return fit_whole(window, whole, write)


TOOL = Tool(
    "peek_tabs",
    "List Chrome's tabs (* is active), for the targetId of one that is not in front.",
    Arguments,
    run,
)
