"""Filling in a frame's editors, terminals, grids and lists, and saying what they leave out."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import reduce
from itertools import chain

from ..document import grids, scrolled
from ..document.editors import listing_of
from ..document.model import Element, Kept, Node, clean
from ..messages import Message, Option
from .connection import Json
from .frame import Frame
from .scrolling import Scrolling
from .sweeping import Sweep
from .terminal import buffer_text

_SCROLL_READS = Message("; ", Option("scroll"), " reads the rest")


@dataclass
class _Content:
    """`children` is None to keep what the pane's element holds."""

    children: list[Node] | None = None
    gaps: list[str] = field(default_factory=list)
    is_swept: bool = False


class Panes:
    """The panes of one frame. With `scrolling`, each is swept when it first comes into view."""

    def __init__(
        self, frame: Frame, scrolling: Scrolling | None, options: Json, depth: int
    ) -> None:
        self._frame = frame
        self._scrolling = scrolling
        self._sweep = scrolling and Sweep(frame, scrolling, options, depth)
        self._contents: dict[int, _Content] = {}

    @property
    def gaps(self) -> list[str]:
        return [gap for content in self._contents.values() for gap in content.gaps]

    def fill(self, document: Element, described: list[Json]) -> None:
        """Panes that are not described lie outside what was asked for."""
        elements = {element.attributes["pane"]: element for element in _with_panes(document)}
        for facts in described:
            key, element = facts["key"], elements.get(facts["key"])
            if key not in self._contents or not self._contents[key].is_swept:
                self._contents[key] = self._content(facts, element or Element("div"))
            if element and (children := self._contents[key].children) is not None:
                element.children = children
                if facts["kind"] == "terminal":
                    element.tag = "pre"

    def _content(self, facts: Json, element: Element) -> _Content:
        readers = {"editor": self._editor, "terminal": self._terminal, "grid": self._grid}
        return readers.get(facts["kind"], self._list)(facts, element)

    def _passes(self, facts: Json, *, across: bool = False) -> list[list[Element]]:
        return self._sweep.passes(facts["key"], across=across) if self._sweep else []

    def _remedy(self, is_swept: bool) -> str:
        if not self._scrolling:
            return _SCROLL_READS
        if self._scrolling.stopped_early:
            return "; scrolling reached its limit"
        return "; scrolling brought no more" if is_swept else "; it could not be scrolled"

    def _editor(self, facts: Json, element: Element) -> _Content:
        passes = self._passes(facts) if facts["total"] else []
        views = [view.attributes.get("lines", []) for (view,) in passes or [[element]]]
        listing = listing_of(views, wraps_in_rows=bool(facts.get("wrapsInRows")))
        content = _Content([Kept(clean(listing.text))], is_swept=bool(passes))
        name = "an editor" if facts["kind"] == "editor" else "a terminal"
        if facts["total"] and not (
            passes and self._scrolling and not self._scrolling.stopped_early
        ):
            cause = f"only {listing.rows} of about {facts['total']} lines of {name} were read"
            content.gaps.append(Message(cause, self._remedy(bool(passes))))
        if listing.is_stuck:
            content.gaps.append(f"{name} did not follow its scrollbar, so lines may be missing")
        elif listing.folded:
            content.gaps.append(f"{listing.folded} lines of {name} are folded, and were not read")
        if facts["cutsLines"]:
            content.gaps.append(f"{name} draws only part of a very long line")
        return content

    def _terminal(self, facts: Json, element: Element) -> _Content:
        if self._scrolling and (text := buffer_text(self._frame, facts["key"])) is not None:
            self._frame.run("endSweep", facts["key"])
            return _Content([Kept(clean(text))], is_swept=True)
        if "lines" in element.attributes:
            return self._editor(facts, element)
        if self._scrolling:
            return _Content(gaps=["a terminal's scrollback was not read"], is_swept=True)
        cause = "a terminal paints its text on a canvas; "
        return _Content(gaps=[Message(cause, Option("scroll"), " reads it, with its scrollback")])

    def _grid(self, facts: Json, element: Element) -> _Content:
        counts, content = element.attributes.get("grid", {}), _Content()
        drawn = grids.extent_of(element)
        rows, columns = _totals(counts, drawn, facts["moreRows"])
        lacks_columns = columns > drawn.columns or facts["hasMoreColumns"]
        lacks_rows = rows > drawn.body_rows or counts.get("rows") == -1
        is_partial = lacks_rows or lacks_columns
        if is_partial and (passes := self._passes(facts, across=lacks_columns)):
            content = _Content(grids.join(passes), is_swept=True)
            drawn = grids.extent_of(element.with_children(content.children or []))
            if self._scrolling and not self._scrolling.stopped_early:
                if lacks_columns and drawn.short_rows:
                    content.gaps.append(f"{drawn.short_rows} rows of a grid may lack some cells")
                rows, columns = _totals(counts, drawn, 0)
                lacks_rows, lacks_columns = rows > drawn.body_rows, columns > drawn.columns
        about = "" if counts.get("rows", 0) > 0 else "about "
        parts = [
            _share(drawn.body_rows, rows, about, "rows") * lacks_rows,
            _share(drawn.columns, columns, "", "columns") * lacks_columns,
        ]
        if any(parts):
            cause = f"only {' and '.join(filter(None, parts))} of a grid were read"
            content.gaps.append(Message(cause, self._remedy(content.is_swept)))
        return content

    def _list(self, facts: Json, element: Element) -> _Content:
        if self._scrolling and not facts["needsSweep"]:
            return _Content()  # It is scrolled with the rest of the page.
        is_wide = facts["hasMoreColumns"]
        if passes := self._passes(facts, across=is_wide):
            whole = reduce(scrolled.merge, chain.from_iterable(passes))
            return _Content((scrolled.tabulated(whole) if is_wide else whole).children, [], True)
        parts = [
            f"{facts['shown']} of about {facts['total']} rows" * bool(facts["total"]),
            "some columns" * is_wide,
        ]
        if not any(parts):
            return _Content()
        cause = f"only {' and '.join(filter(None, parts))} of a list were read"
        return _Content(gaps=[Message(cause, self._remedy(False))])


def _with_panes(element: Element) -> Iterator[Element]:
    for found in element.outermost(lambda each: "pane" in each.attributes):
        yield found
        yield from _with_panes(found)


def _totals(counts: Json, drawn: grids.Extent, more_rows: int) -> tuple[int, int]:
    """A grid's own count of rows takes in its headers."""
    stated = counts.get("rows", 0) - drawn.header_rows
    rows = stated if stated > 0 and (stated > drawn.body_rows or not more_rows) else 0
    return rows or drawn.body_rows + more_rows, counts.get("columns", 0)


def _share(read: int, total: int, about: str, unit: str) -> str:
    return f"{read} of {about}{total} {unit}" if total > read else f"{read} of the {unit}"
