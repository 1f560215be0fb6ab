"""What the caller wants to see of a page, and getting that from what was read."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from ..errors import InputMissingError, UsageError
from ..messages import Message, Option
from ..text.safe import one_line
from ..text.tables import nth_table
from . import aria, chrome_tree, prose, roles, search
from .answers import Answers, counted
from .article import article_of
from .lists import fix_numbers
from .model import Element
from .rendering import Rendering
from .tables import tables_in

PageFormat = Literal["text", "markdown", "a11y"]


@dataclass(frozen=True, kw_only=True)
class View:
    format: PageFormat = "text"
    verbose: bool = False
    selector: str | None = None
    main: bool = False
    find: str | None = None
    outline: bool = False
    clipped: bool = False
    table: int | None = None
    csv: bool = False
    errors: bool = False
    check: bool = False
    boxes: bool = False
    since: object = None

    @property
    def needs_text(self) -> bool:
        return self.since is not None or not (self.errors or self.check or self.boxes)


@dataclass(kw_only=True)
class Capture:
    """A page as it was read, from a tab or over HTTP."""

    url: str
    title: str
    document: Element
    tree: chrome_tree.FrameTree | None = None
    target_id: str | None = None
    opaque: bool = False
    engine: str | None = None
    warnings: list[str] = field(default_factory=list)
    answers: Answers = field(default_factory=Answers)
    status: int | None = None
    # Some of the page was not read, and a warning says which.
    is_partial: bool = False

    def note_gap(self, warning: str) -> None:
        self.is_partial = True
        self.warnings.append(warning)

    def note_status(self, status: int) -> None:
        self.status = status or None
        if status >= 400:
            self.warnings.append(f"the server sent this page with HTTP {status}")


def show(capture: Capture, view: View) -> Rendering:
    document = _scoped(capture, view)
    if view.clipped:
        return search.clipped(document)
    if view.table or view.csv:
        table = nth_table(tables_in(document), view.table, "the page")
        whole = prose.render_table(table, as_markdown=view.format == "markdown", as_csv=view.csv)
    elif view.format != "a11y":
        whole = prose.render(document, as_markdown=view.format == "markdown")
    elif capture.tree is None:
        whole = aria.to_yaml(roles.derive(document))
    elif view.verbose:
        whole = chrome_tree.verbose(capture.tree)
    else:
        whole = aria.to_yaml(chrome_tree.interesting(capture.tree))
    if view.find is not None:
        return search.find(whole, view.find, view.format, is_partial=capture.is_partial)
    return search.outline(whole) if view.outline else whole


def bad_selector(selector: str) -> UsageError:
    return UsageError(f"{selector!r} is not a CSS selector; give one such as 'main' or '#prices'")


def nothing_matches(selector: str) -> InputMissingError:
    return InputMissingError(
        f"nothing visible matches {selector!r}; read the page without a selector", "NO_SUCH_ELEMENT"
    )


def _chosen_parts(scope: Element) -> Iterator[Element]:
    """Each match as a block. The chosen rows of a table are still a table."""
    for found in scope.outermost(
        lambda each: each.attributes.get("chosen") or each.kind == "table"
    ):
        if found.attributes.get("chosen"):
            yield Element("div", children=[found])
            continue
        parts = list(_chosen_parts(found))
        if parts and all(map(_is_rows, parts)):
            rows = (part.children[0] for part in parts)
            yield Element("div", children=[Element("div", "table", {}, list(rows))])
        else:
            yield from parts


def _is_rows(part: Element) -> bool:
    first = next(part.outermost(lambda each: each.kind in ("row", "table")), None)
    return first is not None and first.kind == "row"


def _scoped(capture: Capture, view: View) -> Element:
    document = capture.document
    if view.selector is not None:
        fix_numbers(document)
        document = document.with_children(_chosen_parts(document))
        if not document.children:
            raise nothing_matches(view.selector)
    if view.main:
        if found := article_of(document):
            article, left_out = found
            if left_out:
                capture.warnings.append(_passages_left_out(left_out))
            return article
        capture.warnings.append("no article was found, so this is the whole page")
    return document


def _passages_left_out(passages: list[str]) -> Message:
    longest = one_line(max(passages, key=len), 60)
    return Message(
        Option("main"),
        f' left out {counted(len(passages), "passage")} beside the article\'s text ("{longest}"); ',
        Option("selector"),
        " takes an element whole",
    )
