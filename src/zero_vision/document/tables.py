"""Telling a table of data from one that lays out a page, and putting its cells on a grid."""

from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass

from .model import Element, Node, text_of, whole_number

# Spans may multiply a table's size by this much; past it each cell is given once, unpadded.
MAX_GROWTH = 20
_LONG_CELL = 800


@dataclass(frozen=True)
class DataTable:
    captions: list[Node]
    rows: list[list[Element]]

    @property
    def has_header(self) -> bool:
        return any(map(_is_header, self.rows[0]))

    def grid(self, render: Callable[[Element], str], *, repeat_across: bool) -> list[list[str]]:
        """A merged cell's text is repeated in each row, and if asked each column, it covers."""
        texts = [[render(cell) for cell in row] for row in self.rows]
        budget = MAX_GROWTH * sum(len(text) + 5 for row in texts for text in row) + 10_000
        placed: list[list[tuple[int, int, str]]] = [[] for _ in self.rows]
        for index, row in enumerate(self.rows):
            from_above, column = sorted(placed[index], reverse=True), 0
            for cell, text in zip(row, texts[index], strict=True):
                while from_above and from_above[-1][0] <= column:
                    column = max(column, from_above.pop()[1])
                across, down = _span(cell, "colspan") or 1, _span(cell, "rowspan") or len(placed)
                for covered in placed[index : index + down]:
                    covered.append((column, column + across, text))
                    budget -= (len(text) + 1) * min(across, 10)
                if budget < 0:
                    return texts
                column += across
        # Only columns in which a cell starts count: colspan="100" just means "to the end".
        starts = sorted({start for row in placed for start, _, _ in row})
        if len(starts) * len(placed) > budget:
            return texts
        grid = [[""] * len(starts) for _ in placed]
        for line, spans in zip(grid, placed, strict=True):
            for start, end, text in spans:
                first = bisect_left(starts, start)
                last = bisect_left(starts, end) if repeat_across else first + 1
                line[first:last] = [text] * (last - first)
                budget -= len(text) * (last - first - 1)
        return grid if budget >= 0 else texts


def as_data(element: Element) -> DataTable | None:
    if element.attributes.get("role") in ("presentation", "none"):
        return None
    table = DataTable([], [])
    _gather(element, table)
    cells = [cell for row in table.rows for cell in row]
    if len(cells) < 2 or any(element.outermost(_is_layout)):
        return None
    if any(map(_is_header, cells)):
        return table
    if len(cells) == len(table.rows) or any(element.outermost(Element.heading_level)):
        return None
    return None if any(len(text_of([cell])) > _LONG_CELL for cell in cells) else table


def _gather(element: Element, table: DataTable) -> None:
    # A footer is drawn last, wherever it is written.
    for child in sorted(element.children, key=lambda node: getattr(node, "tag", "") == "tfoot"):
        if isinstance(child, str):
            table.captions.append(child)
        elif child.kind == "row":
            if cells := _cells(child):
                table.rows.append(cells)
        elif any(child.outermost(lambda inner: inner.kind == "row")):
            _gather(child, table)
        else:
            table.captions.append(child)


def _cells(row: Element) -> list[Element]:
    cells = []
    for child in row.children:
        if isinstance(child, str):
            cells += [Element("td", "cell", {}, [child])] if child.strip() else []
        elif child.kind != "cell" and any(child.outermost(lambda inner: inner.kind == "cell")):
            cells += _cells(child)
        else:
            cells.append(child)
    return cells


def _is_layout(element: Element) -> bool:
    return element.kind == "table" or (element.tag == "pre" and _has_lines(element))


def _has_lines(element: Element) -> bool:
    return any(
        "\n" in child.strip("\n") or child == "\n" if isinstance(child, str) else _has_lines(child)
        for child in element.children
    )


def _is_header(cell: Element) -> bool:
    return cell.tag == "th" or cell.attributes.get("role") in ("columnheader", "rowheader")


def _span(cell: Element, name: str) -> int:
    return max(whole_number(cell.attributes[name], 1), 0) if name in cell.attributes else 1
