"""`zrv` with no subcommand: read a tab."""

from typing import Any

import click

from ..errors import UsageError
from .options import engine_option, json_option
from .output import note, print_json, print_text, warn
from .paths import require_name, typed_path

_EXAMPLES = """\b
Examples:
  zrv                                      the active tab, as text
  zrv --tab invoice --md                   the tab with that title, as Markdown
  zrv --find "retry limit"                 only the passages that match
  zrv --errors --check                     what is wrong with it after an edit
  zrv --url https://example.com --fetch    a page, with no browser
  zrv ocr screenshot.png                   the text of an image
"""


@click.command(epilog=_EXAMPLES)
@click.option("--tabs", is_flag=True, help="List the open tabs.")
@click.option("--tab", metavar="ID|TEXT", help="A tab, by id or by part of its title or URL.")
@click.option("--url", metavar="URL", help="The tab whose URL starts with this.")
@click.option("--navigate", is_flag=True, help="Load --url in a background tab, then close it.")
@click.option("--fetch", is_flag=True, help="Get --url over plain HTTP, with no browser.")
@click.option("--md", is_flag=True, help="Print Markdown.")
@click.option("--a11y", is_flag=True, help="Print the accessibility tree as YAML.")
@click.option("--verbose", is_flag=True, help="With --a11y, print Chrome's raw nodes.")
@json_option
@click.option("--selector", metavar="CSS", help="Read only what matches this selector.")
@click.option("--main", is_flag=True, help="Read only the article.")
@click.option("--find", metavar="TEXT", help="Print only the passages that hold this text.")
@click.option("--outline", is_flag=True, help="Print only the headings, with their offsets.")
@click.option("--clipped", is_flag=True, help="Print only text that its container cuts off.")
@click.option("--errors", is_flag=True, help="Print exceptions, console errors, failed requests.")
@click.option("--check", is_flag=True, help="Print layout faults, such as overlapping text.")
@click.option(
    "--since",
    metavar="FILE",
    callback=typed_path,
    help="Print what changed since the output in this file.",
)
@click.option("--boxes", is_flag=True, help="With --find, print each match's box and selector.")
@click.option("--table", type=int, metavar="N", help="Print only the Nth table, counted from 1.")
@click.option("--csv", is_flag=True, help="Print that table, or the first, as CSV.")
@click.option("--collapsed", is_flag=True, help="Also read closed details, tabs, menus, slides.")
@click.option("--any-status", is_flag=True, help="Read a page whose HTTP status is an error.")
@click.option("--max-chars", type=int, metavar="N", help="Stop after N (24000); 0 is no cap.")
@click.option("--offset", type=int, metavar="N", help="Start at this character.")
@click.option("--wait-ms", type=int, metavar="N", help="Wait this much longer before reading.")
@click.option("--wait-text", metavar="GLOB", help="Wait up to 10 s for matching text.")
@click.option("--scroll", is_flag=True, help="Scroll through lists, grids, editors, terminals.")
@click.option("--ocr-opaque", is_flag=True, help="Also read the pixels of canvases and videos.")
@engine_option
@click.option("--port", type=int, metavar="N", help="Chrome's debug port.")
@click.option("--host", metavar="HOST", help="Chrome's host, if it is not this machine.")
def command(*, tabs: bool, md: bool, a11y: bool, as_json: bool, **options: Any) -> None:
    """Read a Chrome tab, a screenshot, a PDF or a video as text.

    With no command, zrv reads a tab of a Chrome that was started with --remote-debugging-port.
    """
    given = {name: v for name, v in options.items() if v is not None and v is not False}
    if md and a11y:
        raise UsageError("--md and --a11y do not go together; drop one")
    if not tabs:
        _print_page(as_json, format="markdown" if md else "a11y" if a11y else "text", **given)
    elif md or a11y or given.keys() - {"port", "host"}:
        raise UsageError("--tabs only lists the tabs; use it with just --json, --port or --host")
    else:
        _print_tabs(as_json, **given)


def _print_page(as_json: bool, **options: Any) -> None:
    from ..api.read_page import read_page

    if "since" in options:
        require_name(options["since"])
    if options.get("csv"):  # It is meant for a file, which a cut would spoil.
        options.setdefault("max_chars", 0)
    page = read_page(**options)
    note(f"{page.title} ({page.url})" if page.title else page.url)
    warn(page.warnings)
    if as_json:
        print_json(page.to_dict())
    elif page.next_offset is not None:
        # As a comment, so that a piece of YAML still parses.
        rest = f"{page.total_chars - page.next_offset} of {page.total_chars} characters remain"
        trailer = f"[{rest}; continue with --offset {page.next_offset}]"
        print_text(f"{page.text}\n{'# ' * (page.format == 'a11y')}{trailer}")
    elif page.text:
        print_text(page.text)


def _print_tabs(as_json: bool, **options: Any) -> None:
    from ..api.list_tabs import list_tabs

    tabs = list_tabs(**options)
    if as_json:
        print_json({"ok": True, "tabs": [tab.to_dict() for tab in tabs]})
        return
    for tab in tabs:
        print_text(tab.line())
    if not tabs:
        note("zrv: Chrome has no web page open")
