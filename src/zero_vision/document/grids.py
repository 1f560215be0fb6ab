"""An ARIA grid's rows and columns, from the indices and places of its cells.

A grid may write its rows and cells in any order, keep pinned columns in containers of their own,
and draw only those in view. scripts/grids.js gives each row and cell the attribute `at`.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from .model import Element, Node, text_of, whole_number
from .stitching import Strip, stitch

# Edges that differ by no more than this many pixels are one.
_SLACK = 3
_HEADER_BAND = -2


@dataclass
class _Row:
    index: int | None
    # Headers, then rows that are pinned above (-1), that scroll (0) and that are pinned below (1).
    band: int
    top: int
    height: int
    attributes: dict[str, Any]
    cells: dict[object, Element] = field(default_factory=dict)

    def absorb(self, other: "_Row") -> None:
        self.attributes = other.attributes | self.attributes
        for key, cell in other.cells.items():
            # A grid may cover a pinned cell with an empty copy.
            if key not in self.cells or text_of([cell]):
                self.cells[key] = cell

    def in_order(self) -> list[Element]:
        cells = list(self.cells.values())
        places = [cell.attributes.get("at", {}) for cell in cells]
        for name in ("index", "left"):
            if all(name in at for at in places):
                return sorted(cells, key=lambda cell: cell.attributes["at"][name])
        return cells


@dataclass(frozen=True)
class Extent:
    header_rows: int
    body_rows: int
    columns: int
    # Rows with several cells, but not one for each column.
    short_rows: int


def lay_out(grid: Element) -> tuple[list[Node], list[list[Element]]]:
    """What the grid holds besides rows, and its rows with a cell for each column."""
    others: list[Node] = []
    rows = _merged(_rows(grid, others))
    return others, _in_columns([row.in_order() for row in rows])


def extent_of(grid: Element) -> Extent:
    rows = _merged(_rows(grid, []))
    body = [row for row in rows if row.band != _HEADER_BAND]
    widths = [
        sum(cell.attributes.get("at", {}).get("span", 1) for cell in row.cells.values())
        for row in body or rows
    ]
    columns = max(widths, default=0)
    return Extent(len(rows) - len(body), len(body), columns, sum(1 < w < columns for w in widths))


def join(passes: Sequence[Sequence[Element]]) -> list[Node]:
    """The children of the whole grid. Each pass is the views across it at one height."""
    others: list[Node] = []
    levels = [
        _merged(
            row for view in views for row in _rows(view, others if view is passes[0][0] else [])
        )
        for views in passes
    ]
    is_indexed = all(map(_is_indexed, levels))
    if is_indexed:
        rows = [row for level in levels for row in level]
    else:
        strips = stitch([_strip(row) for row in level if not row.band] for level in levels)
        body = [replace(strip.content, top=strip.top, index=None) for strip in strips]
        rows = body + [row for row in levels[0] if row.band]
    return others + [_element(row) for row in _merged(rows, is_indexed)]


def _strip(row: _Row) -> Strip[_Row]:
    return Strip(row.top, row.height, text_of(row.in_order()), row)


def _element(row: _Row) -> Element:
    at = {"index": row.index, "band": row.band, "top": row.top, "height": row.height}
    return Element("tr", "row", row.attributes | {"at": at}, list(row.in_order()))


def _rows(element: Element, others: list[Node]) -> Iterator[_Row]:
    for child in element.children:
        if isinstance(child, Element) and child.kind == "row" and "at" in child.attributes:
            cells = list(_cells(child, []))
            at = child.attributes["at"]
            is_header = all(map(_heads_a_column, cells)) or (
                any(cell.attributes.get("role") == "columnheader" for cell in cells)
                and not any(text_of([cell]) for cell in cells if not _heads_a_column(cell))
            )
            band = _HEADER_BAND if is_header and not _is_footer(element, at) else at["band"]
            if cells:
                keyed: dict[object, Element] = {}
                for position, cell in enumerate(cells):
                    key = _key(cell, position)
                    keyed[(key, position) if key in keyed else key] = cell
                yield _Row(at.get("index"), band, at["top"], at["height"], child.attributes, keyed)
        elif isinstance(child, Element) and any(child.outermost(lambda e: e.kind == "row")):
            yield from _rows(child, others)
        else:
            others.append(child)


def _is_footer(parent: Element, at: dict[str, Any]) -> bool:
    return parent.tag == "tfoot" or at["band"] > 0


def _heads_a_column(cell: Element) -> bool:
    role = cell.attributes.get("role")
    return role == "columnheader" or (cell.tag == "th" and role is None)


def _cells(element: Element, title: list[Node]) -> Iterator[Element]:
    """A header that holds the headers of its group lends them its title."""
    for child in element.children:
        if isinstance(child, str):
            if child.strip() and element.kind == "row":
                yield Element("td", "cell", {}, [child])
        elif any(child.outermost(_is_placed_cell)) and (
            child.kind != "cell" or _heads_a_column(child)
        ):
            own = [n for n in child.children if not _holds_cells(n)] * (child.kind == "cell")
            yield from _cells(child, title + own)
        elif _is_placed_cell(child):
            yield child.with_children([*title, *child.children]) if title else child
        elif text_of([child]) and not title:
            yield child


def _is_placed_cell(element: Element) -> bool:
    return element.kind == "cell" and "at" in element.attributes


def _holds_cells(node: Node) -> bool:
    return isinstance(node, Element) and (
        _is_placed_cell(node) or any(node.outermost(_is_placed_cell))
    )


def _key(cell: Element, position: int) -> object:
    at = cell.attributes.get("at", {})
    if at.get("index") is not None:
        return "index", at["index"]
    return ("left", at["left"]) if at.get("width") else ("position", position)


def _is_indexed(rows: Sequence[_Row]) -> bool:
    """Whether each row of one view has an index, which no row elsewhere in it shares."""
    tops: dict[int | None, int] = {}
    return all(
        row.index is not None and abs(tops.setdefault(row.index, row.top) - row.top) <= _SLACK
        for row in rows
        if not row.band
    )


def _merged(found: Iterable[_Row], is_indexed: bool | None = None) -> list[_Row]:
    """The rows in order, with the pieces of each put together."""
    rows = list(found)
    if is_indexed is None:
        is_indexed = _is_indexed(rows)
    merged: dict[tuple[int, float], _Row] = {}
    for position, row in enumerate(rows):
        if is_indexed and row.index is not None:
            key = (_HEADER_BAND if row.band == _HEADER_BAND else 0, float(row.index))
        elif row.height:
            nearby = ((row.band, float(row.top + dy)) for dy in range(-_SLACK, _SLACK + 1))
            key = next((each for each in nearby if each in merged), (row.band, row.top))
        else:
            key = (row.band, position)
        if key in merged:
            merged[key].absorb(row)
        else:
            merged[key] = replace(row, cells=dict(row.cells))
    return [merged[key] for key in sorted(merged)]


def _in_columns(rows: list[list[Element]]) -> list[list[Element]]:
    spans = _spans(rows)
    if spans is None:
        return rows
    starts = sorted({start for row in spans for start, _ in row})
    placed: list[dict[int, Element]] = [{} for _ in rows]
    for number, (row, row_spans) in enumerate(zip(rows, spans, strict=True)):
        free = 0  # Cells that overlap take the next column, so that none is lost.
        for cell, (start, end) in zip(row, row_spans, strict=True):
            column = max(bisect_right(starts, start) - 1, free)
            across = max(bisect_left(starts, end) - column, 1)
            free = column + 1
            down = max(whole_number(cell.attributes.get("rowspan"), 1), 1)
            for covered in placed[number : number + down]:
                attributes = cell.attributes | {"colspan": across, "rowspan": 1}
                covered[column] = Element(cell.tag, "cell", attributes, cell.children)
    return [_with_blanks(row) for row in placed]


def _spans(rows: list[list[Element]]) -> list[list[tuple[float, float]]] | None:
    """Where each cell starts and ends, or None if the cells are best taken in turn."""
    places = [[cell.attributes.get("at") for cell in row] for row in rows]
    known = [at for row in places for at in row if at]
    if known and all(at.get("index") is not None for at in known):
        first = min(at["index"] for at in known)
        return [
            [(at["index"], at["index"] + at.get("span", 1)) if at else (first, 0) for at in row]
            for row in places
        ]
    if len(set(map(len, rows))) == 1 or not all(at["width"] for at in known):
        return None
    edges: list[int] = []
    for left in sorted({at["left"] for at in known}):
        if not edges or left - edges[-1] > _SLACK:
            edges.append(left)
    if not edges or len(edges) > 2 * max(map(len, rows)):
        return None

    def span(at: dict[str, int]) -> tuple[float, float]:
        start = edges[bisect_right(edges, at["left"]) - 1]
        return start, at["left"] + at["width"] - _SLACK

    return [[span(at) if at else (edges[0], 0) for at in row] for row in places]


def _with_blanks(placed: dict[int, Element]) -> list[Element]:
    cells: list[Element] = []
    column = 0
    for start, cell in sorted(placed.items()):
        if start < column:
            cells[-1].attributes["colspan"] -= column - start
        cells += (Element("td", "cell") for _ in range(start - column))
        cells.append(cell)
        column = start + cell.attributes["colspan"]
    return cells
