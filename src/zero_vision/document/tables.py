"""Telling a table of data from one that lays out a page, and putting its cells on a grid."""

from bisect import bisect_left
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import pairwise, zip_longest

from . import grids
from .model import Element, Node, folded, text_of, whole_number

# Spans may multiply a table's size by this much; past it each cell is given once, unpadded.
MAX_GROWTH = 20
_LONG_CELL = 800
# A header is drawn first and a footer last, wherever they are written.
_GROUP_ORDER = {"thead": -1, "tfoot": 1}


@dataclass(frozen=True)
class DataTable:
    captions: list[Node]
    rows: list[list[Element]]

    @property
    def has_header(self) -> bool:
        return any(map(_is_header, self.rows[0]))

    def grid(self, render: Callable[[Element], str], *, repeat_across: bool) -> list[list[str]]:
        """A merged cell's text is repeated in each row, and if asked each column, it covers."""
        texts = [[render(cell) or render(_as_icon(cell)) for cell in row] for row in self.rows]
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


def as_data(element: Element, *, may_nest: bool = False) -> DataTable | None:
    """With `may_nest`, a table whose columns have headers may hold other tables of data."""
    if element.attributes.get("role") in ("presentation", "none"):
        return None
    if "grid" in element.attributes:
        table = DataTable(*grids.lay_out(element))
        return table if table.rows else None
    table = DataTable([], [])
    _gather(element, table)
    cells = [cell for row in table.rows for cell in row]
    if len(cells) < 2:
        return None
    if inner := list(element.outermost(_is_table)):
        head = table.rows[0]
        has_columns = len(table.rows) > 1 and len(head) > 1 and all(map(_is_header, head))
        return table if has_columns and (may_nest or not any(map(_holds_rows, inner))) else None
    if len(table.rows) == 1 and holds_code_lines(element):
        return None
    return table if _is_data(table.rows, element) else None


def _is_data(rows: list[list[Element]], whole: Element) -> bool:
    cells = [cell for row in rows for cell in row]
    if any(map(_is_header, cells)):
        return True
    if len(cells) == len(rows) or any(whole.outermost(Element.heading_level)):
        return False
    return all(len(text_of([cell])) <= _LONG_CELL for cell in cells)


def with_details(element: Element) -> list[DataTable | Element]:
    """A table's stretches of plain rows, parted by the wide cells that give a row's details.

    Empty unless those cells hold all of its inner tables.
    """
    if element.attributes.get("role") in ("presentation", "none"):
        return []
    table = DataTable([], [])
    _gather(element, table)
    parts: list[DataTable | Element] = []
    for row in table.rows:
        last = parts[-1] if parts else None
        if not any(any(cell.outermost(_is_table)) for cell in row):
            if not isinstance(last, DataTable):
                parts.append(last := DataTable([] if parts else table.captions, []))
            last.rows.append(row)
        elif isinstance(last, DataTable) and (detail := _detail_in(row, last.rows[-1])):
            parts.append(detail)
        else:
            return []
    rows = [row for part in parts if isinstance(part, DataTable) for row in part.rows]
    plain = Element("div", children=[cell for row in rows for cell in row])
    return parts if len(parts) > 1 and _is_data(rows, plain) else []


def _detail_in(row: list[Element], above: list[Element]) -> Element | None:
    filled = [cell for cell in row if cell.children]
    is_detail = len(filled) == 1 and _span(filled[0], "colspan") > 1 and len(above) > 1
    return filled[0] if is_detail else None


def tables_in(document: Element) -> list[DataTable]:
    """Each table of data. A header that is a table of its own joins the body after it."""
    tables: list[DataTable] = []
    for table in _data_tables(document):
        head = tables[-1].rows if tables and not table.has_header else []
        is_head = bool(head) and all(_is_header(cell) for row in head for cell in row)
        if is_head and 0 <= len(head[-1]) - len(table.rows[-1]) <= 1:
            head += table.rows
        else:
            tables.append(table)
    return tables


def _data_tables(element: Element) -> Iterator[DataTable]:
    for found in element.outermost(_is_table):
        if as_code(found):
            continue
        if table := as_data(found, may_nest=True):
            yield table
        if not (table and "grid" in found.attributes):
            yield from _data_tables(found)


def as_code(element: Element) -> Element | None:
    """The code of a table that only sets line numbers beside it."""
    if not any(element.outermost(_is_code)):
        return None
    table = DataTable([], [])
    _gather(element, table)
    if not table.rows or any(len(row) != 2 for row in table.rows) or text_of(table.captions):
        return None
    numbers = text_of(row[0] for row in table.rows).split()
    if not all(number.isdecimal() and len(number) < 9 for number in numbers):
        return None
    cells = [row[1] for row in table.rows]
    if any(int(b) != int(a) + 1 for a, b in pairwise(numbers)) or not all(
        _is_code(cell) or any(cell.outermost(_is_code)) or not text_of([cell]) for cell in cells
    ):
        return None
    inner = next(cells[0].outermost(_is_code), cells[0])
    lines = [Element("div", children=cell.children or ["\n"]) for cell in cells]
    return Element("pre", "block", {"class": inner.attributes.get("class")}, list(lines))


def side_by_side(cells: list[Element], render: Callable[[Element], str]) -> str:
    """Code with each line's number and notes before it, if the cells are columns of those.

    A coverage report sets them so.
    """
    numbers = text_of(cells[:1]).split()
    if len(cells) < 2 or len(numbers) < 2 or not all(map(str.isdecimal, numbers)):
        return ""
    columns = [render(cell).rstrip("\n").split("\n") for cell in cells]
    if any(abs(len(column) - len(numbers)) > 1 for column in columns):
        return ""
    widths = [max(map(len, column)) for column in columns[:-1]] + [0]
    lines = zip_longest(*columns, fillvalue="")
    return "\n".join(" ".join(map(str.rjust, line, widths)).rstrip() for line in lines)


def _is_code(element: Element) -> bool:
    return element.tag == "pre" or bool(element.attributes.get("code"))


def _as_icon(cell: Element) -> Element:
    """A cell with no text, as the name of its icon."""
    images = cell.outermost(lambda inner: inner.tag == "img")
    name = cell.attributes.get("icon") or " ".join(i.attributes.get("alt") or "" for i in images)
    return Element("td", "cell", {}, [folded(name)])


def _gather(element: Element, table: DataTable) -> None:
    for child in sorted(element.children, key=lambda n: _GROUP_ORDER.get(getattr(n, "tag", ""), 0)):
        if isinstance(child, str):
            table.captions.append(child)
        elif child.kind == "row":
            if cells := _cells(child):
                is_head = element.tag == "thead" and not table.rows
                table.rows.append([replace(cell, tag="th") for cell in cells] if is_head else cells)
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


def _is_table(element: Element) -> bool:
    return element.kind == "table"


def _holds_rows(table: Element) -> bool:
    """More than one, unlike a table that only centres or frames something."""
    return sum(1 for _ in table.outermost(lambda inner: inner.kind == "row")) > 1


def holds_code_lines(element: Element) -> bool:
    return any(map(_has_lines, element.outermost(lambda inner: inner.tag == "pre")))


def _has_lines(element: Element) -> bool:
    return any(
        "\n" in child.strip("\n") or child == "\n" if isinstance(child, str) else _has_lines(child)
        for child in element.children
    )


def _is_header(cell: Element) -> bool:
    return cell.tag == "th" or cell.attributes.get("role") in ("columnheader", "rowheader")


def _span(cell: Element, name: str) -> int:
    return max(whole_number(cell.attributes[name], 1), 0) if name in cell.attributes else 1
