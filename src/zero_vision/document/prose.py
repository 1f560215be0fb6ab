"""A document as plain text or Markdown."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from ..text import markdown
from ..text.charts import Spot, chart_lines
from ..text.tables import to_csv
from . import formulas
from .controls import FIELD_TAGS, check_mark, echo_of, field_text
from .inline import PART_TAGS, InlineText
from .lists import LIST_TAGS, counting_of, item_marker
from .model import Element, Kept, Node, folded, text_of, whole_number
from .outlines import row_depths
from .rendering import Heading, Rendering, joined
from .tables import DataTable, as_code, as_data, holds_code_lines, side_by_side, with_details
from .trees import indented_rows, unnested_levels

_SET_APART = frozenset({"p", "blockquote", "figure", "hr", "dl", "article"})
_CODE_TAGS = frozenset({"code", "kbd", "samp", "tt"})
_LEADING_BLANK_LINES = re.compile(r"\A(?:[ \t]*\n)+")
_PERMALINK = re.compile(r"^§ ?(?=[^\d ])| ?¶$| [#§]$")
_SCRIPT_URL = re.compile(r"\s*(?:javascript|vbscript|data):", re.IGNORECASE)


def render(document: Element, *, as_markdown: bool) -> Rendering:
    writer = _Writer(as_markdown)
    writer.write_all([document])
    return Rendering("".join(writer.output), writer.starts, writer.headings)


def render_table(table: DataTable, *, as_markdown: bool, as_csv: bool) -> Rendering:
    writer = _Writer(as_markdown)
    if as_csv:
        rows = [row for row in table.grid(writer._inner_text, repeat_across=True) if any(row)]
        width = max(map(len, rows), default=0)
        return joined([to_csv([row + [""] * (width - len(row))]) for row in rows], "\n")
    writer._table(DataTable([], table.rows))
    return Rendering("".join(writer.output), writer.starts)


@dataclass(eq=False)
class _Indent:
    """What a list item or a quotation puts before its first line, and before the others."""

    first: str
    rest: str
    is_item: bool = False
    is_bare: bool = False  # An item that has no marker.
    started: bool = False
    has_own_line: bool = False


class _Writer:
    def __init__(self, as_markdown: bool, *, nested: bool = False) -> None:
        self.as_markdown = as_markdown
        self.nested = nested  # In a cell, heading or code block, which hold no block syntax.
        self.output: list[str] = []
        self.starts: list[int] = []
        self.headings: list[Heading] = []
        self._line = InlineText(as_markdown=as_markdown)
        self._length = 0
        self._gap = 1
        self._indents: list[_Indent] = []
        self._last_indents: list[_Indent] = []
        self._number, self._step, self._ordered = 1, 1, False
        self._tree_items: dict[Element, int] | None = None  # Within an ARIA tree.
        self._rows: dict[Element, int | None] | None = None  # Within an outline.
        self._row: Element | None = None  # The first mark of a row on the current line.
        self._in_code = False
        self._echo: Element | None = None
        self._mark_end = 0  # While the line holds only a toggle's mark, its number of parts.

    def write_all(self, nodes: Iterable[Node]) -> None:
        self._write(nodes)
        self._mark_end = 0
        self._end_block()

    def _write(self, nodes: Iterable[Node]) -> None:
        for node in nodes:
            if isinstance(node, str):
                self._line.add(node)
            elif node is self._echo:
                continue
            elif node.tag in FIELD_TAGS or node.tag in ("br", "img"):
                self._leaf(node)
            elif "outline" in node.attributes and (rows := self._rows_of(node)):
                self._outline(node, rows)
            elif node.kind == "inline" and node.tag != "li" and not node.heading_level():
                self._content(node)
            else:
                self._block(node)

    def _leaf(self, element: Element) -> None:
        if element.tag == "br":
            self._line.add("\n")
            return
        if element.tag == "img":
            self._line.add_image(element)
        else:
            self._line.add_apart(field_text(element.attributes))
            self._add_states(element)
            opens_item = self._tree_items is not None and self._is_at_item_start()
            is_mark = "checked" in element.attributes
            self._await_label(element.attributes.get("leads") or (is_mark and opens_item))
        if element.kind != "inline" and "checked" not in element.attributes:
            self._end_block()

    def _content(self, element: Element) -> None:
        attributes, line = element.attributes, self._line
        if attributes and self._stands_in(element):
            return
        if self._rows and element in self._rows:
            self._row = self._row or element
        if "checked" in attributes:
            self._echo = echo_of(element)
            state = (self._echo or element).attributes["checked"]
            line.add_apart(check_mark(attributes | {"checked": state}))
            self._await_label(attributes.get("leads") or text_of([element]))
            if not text_of([element]):
                self._add_states(element)
                return  # The blocks that draw it do not end the line.
        elif attributes.get("reading"):
            line.add_apart(f"[{folded(attributes['reading'])}]")
        if element.tag == "button":
            line.add(" ")
        is_part = element.tag in PART_TAGS
        closing = line.begin_part(element.tag, text_of([element])) if is_part else ""
        written = len(self.output)
        if self.as_markdown:
            self._marked_up(element)
        else:
            self._write(element.children)
        if is_part:
            line.end_part(element.tag, closing)
        if attributes and (states := _states(element)) and text_of([element]):
            if "".join(line.parts).strip():
                line.add(f" {states} ")
            elif len(self.output) == written + 1 and "\n" not in self.output[-1].lstrip():
                self.output[-1] += f" {states}"  # Its label is a block.
                self._length += len(states) + 1
        if element.tag == "button":
            line.add(" ")

    def _is_at_item_start(self) -> bool:
        return bool(self._indents) and not self._indents[-1].started

    def _await_label(self, has_label: object) -> None:
        """Keep the mark just written on one line with the label, even if that is a block."""
        if has_label:
            self._mark_end = len(self._line.parts)

    def _stands_in(self, element: Element) -> bool:
        """Write a formula, chart, closed part or waiting slide. Says whether this was one."""
        attributes = element.attributes
        if "mathml" in attributes and self.as_markdown:
            source = attributes.get("latex") or formulas.latex(attributes["mathml"])
            is_apart = element.kind != "inline" and not self.nested
            self._line.add(markdown.formula(folded(source), is_apart=is_apart), escaped=True)
        elif "chart" in attributes and (lines := _chart_lines(element)):
            self._write(Element("div", children=[line]) for line in lines)
        elif "collapsed" in attributes:
            name = folded(attributes["collapsed"])
            opening = f"[collapsed: {name}]" if name else "[collapsed]"
            if text_of([element]) or any(element.outermost(lambda e: e.tag in FIELD_TAGS)):
                parts = [opening], element.children, ["[end of collapsed]"]
                self._write(Element("div", children=list(part)) for part in parts)
        elif attributes.get("waiting") and text_of([element]):
            slide = Element("div", "block", attributes | {"waiting": False}, element.children)
            marked = "[slide out of view]", slide, "[end of slide]"
            self._write(Element("div", children=[part]) for part in marked)
        else:
            return False
        return True

    def _add_states(self, element: Element) -> None:
        if (states := _states(element)) and self._line.parts:
            self._line.add(f" {states} ")

    def _marked_up(self, element: Element) -> None:
        tag, children, line = element.tag, element.children, self._line
        url = element.attributes.get("href")
        if url and not _SCRIPT_URL.match(url) and line.open_link(url):
            self._write(children)
            line.close_link()
        elif tag in _CODE_TAGS and not any(element.outermost(_has_own_syntax)):
            inner = _Writer(False)
            inner._write(children)
            raw = "".join(inner._line.parts)
            code = inner._line.take()
            line.add(" " * raw.startswith(" "))
            line.add_code(code)
            line.add(" " * raw.endswith(" "))
        elif tag in markdown.EMPHASIS_TAGS and len(children) == 1 and type(children[0]) is str:
            line.add_emphasis(tag, children[0])
        else:
            self._write(children)

    def _block(self, element: Element) -> None:
        tag = element.tag
        if element.attributes.get("role") == "tree" and self._tree_items is None:
            self._tree(element)
        elif self._in_code:
            self._code_line(element)
        elif level := element.heading_level():
            self._heading(element, level)
        elif tag == "pre" or element.attributes.get("code"):
            self._code(element)
        elif element.kind == "table" and (code := as_code(element)):
            self._code(code)
        elif element.kind == "table" and (table := as_data(element)):
            self._table(table)
        elif element.kind == "table" and (parts := with_details(element)):
            self._table_with_details(parts)
        elif self._rows is not None:
            self._plain_block(element, 1)
        elif self._tree_items and element in self._tree_items and tag != "li":
            self._marked(element, "- " * (self.as_markdown and not self.nested))
        elif tag in LIST_TAGS:
            self._list(element)
        elif tag == "li":
            self._item(element)
        elif tag == "blockquote" and self.as_markdown and not self.nested:
            self._indented(element, _Indent("> ", "> "))
        else:
            self._plain_block(element, 2 if tag in _SET_APART else 1)

    def _plain_block(self, element: Element, gap: int) -> None:
        self._end_block(gap)
        self._content(element)
        self._end_block(gap)

    def _inner_text(self, element: Element) -> str:
        inner = _Writer(self.as_markdown, nested=True)
        inner._content(element)
        inner.write_all([])
        return "".join(inner.output)

    def _heading(self, element: Element, level: int) -> None:
        self._end_block(2)
        if self.nested:
            self._content(element)
        elif text := " ".join(self._inner_text(element).split()):
            self._line.add(text, escaped=True)  # A link around the heading goes inside it.
            text = self._line.take()
            self._emit(markdown.heading(level, text) if self.as_markdown else text)
            title = _PERMALINK.sub("", text_of([element])) or text
            self.headings.append(Heading(self.starts[-1], level, title))
        self._end_block(2)

    def _code(self, element: Element) -> None:
        self._end_block(2)
        if code := _trimmed(_code_text(element)):
            if not self.as_markdown:
                self._emit(code)
            elif self.nested:
                self._line.add_code(code)
            else:
                language = markdown.language_in(element.attributes.get("class") or "")
                self._emit(markdown.code_block(code, language))
        self._end_block(2)

    def _code_line(self, element: Element) -> None:
        """Editors and highlighters draw each line as a block, with or without its own break."""
        parts = self._line.parts
        if parts and not parts[-1].endswith("\n"):
            parts.append("\n")
        if element.kind == "row":
            # A cell whose line number was left out does not indent the code.
            cells = [c for c in element.children if isinstance(c, Element) and not _is_empty(c)]
            if zipped := side_by_side(cells, _code_text):
                cells = [Element("td", "cell", {}, [Kept(zipped)])]
            for at, cell in enumerate(cells):
                self._write([Kept(" "), *cell.children] if at else cell.children)
            if not cells:
                parts.append("\n")
        else:
            self._write(element.children)
        if parts and not parts[-1].endswith("\n"):
            parts.append("\n")

    def _table(self, table: DataTable) -> None:
        self._end_block(2)
        self.write_all(table.captions)
        has_pipes = self.as_markdown and not self.nested
        render = self._inner_text if has_pipes else self._cell_text
        grid = table.grid(render, repeat_across=self.as_markdown)
        rows = [row for row in indented_rows(table.rows, grid) if any(row)]
        if has_pipes and rows:
            width = max(map(len, rows))
            header = rows.pop(0) if table.has_header else []
            head = [header + [""] * (width - len(header)), ["---"] * width]
            self._emit("\n".join(map(markdown.table_row, head + rows)))
        else:
            for row in rows:
                cells = (cell.replace("\n", "\n" + "\t" * at) for at, cell in enumerate(row))
                self._emit("\t".join(cells).rstrip("\t"))
        self._end_block(2)

    def _table_with_details(self, parts: list[DataTable | Element]) -> None:
        lead = "> " if self.as_markdown and not self.nested else "  "
        for part in parts:
            if isinstance(part, DataTable):
                self._table(part)
            else:
                self._indented(part, _Indent(lead, lead))

    def _cell_text(self, cell: Element) -> str:
        """On one line, unless it holds code, whose lines then stay in the cell's column."""
        text = self._inner_text(cell)
        return text if "\n" not in text or holds_code_lines(cell) else re.sub(r"\n+", " ", text)

    def _list(self, element: Element) -> None:
        outer = self._number, self._step, self._ordered
        self._number, self._step = counting_of(element)
        self._ordered = element.tag == "ol"
        self._plain_block(element, 1 if self._indents else 2)
        self._number, self._step, self._ordered = outer

    def _tree(self, element: Element) -> None:
        self._tree_items = unnested_levels(element)
        self._block(element)
        self._tree_items = None

    def _rows_of(self, outline: Element) -> dict[Element, int | None]:
        """Empty if it has no nesting to show, or no room for it."""
        if self._rows or self.nested or self._in_code:
            return {}
        rows = row_depths(outline)
        return rows if any(rows.values()) else {}

    def _outline(self, element: Element, rows: dict[Element, int | None]) -> None:
        self._end_block(2)
        self._rows = rows
        self._content(element)
        self._end_tree_line()
        self._rows = self._row = None
        self._end_block(2)

    def _item(self, element: Element) -> None:
        number = self._number
        if "number" in element.attributes:
            number = whole_number(element.attributes["number"], number)
        self._number = number + self._step
        is_ordered = element.attributes.get("ordered", self._ordered)
        marker, words = item_marker(element, number, is_ordered, as_markdown=self.as_markdown)
        self._marked(element, marker, words)

    def _marked(self, item: Element, marker: str, words: str = "") -> None:
        self._end_tree_line()
        first = marker
        if not self.nested:
            levels = (self._tree_items or {}).get(item, 0)
            # A parent's marker indents what it holds. With none, only this shows the nesting.
            parent = self._indents[-1] if self._indents else None
            levels += bool(parent and parent.is_bare and parent.has_own_line and not marker)
            first = "  " * levels + marker
        indent = _Indent(first, " " * len(first), is_item=True, is_bare=not marker)
        self._indented(item, indent, words)

    def _indented(self, element: Element, indent: _Indent, words: str = "") -> None:
        self._end_block()
        self._indents.append(indent)
        if words:
            self._line.add(f"{words} ")
            self._await_label(text_of([element]))
        self._content(element)
        self._end_tree_line()
        self._indents.pop()

    def _end_tree_line(self) -> None:
        """In a tree, a mark that found no label does not go to the next item."""
        if self._tree_items is not None:
            self._mark_end = 0
        self._end_block()

    def _end_block(self, gap: int = 1) -> None:
        if self._mark_end and not "".join(self._line.parts[self._mark_end :]).strip():
            return
        self._mark_end = 0
        if self._line.parts and (text := _trimmed(self._line.take())):
            text = markdown.paragraph(text) if self.as_markdown and not self.nested else text
            if self._rows and self._row:
                self._emit_row(text, self._rows[self._row])
            else:
                self._emit(text)
            self._row = None
        if gap > self._gap:
            self._gap = gap

    def _emit_row(self, text: str, depth: int | None) -> None:
        if depth is None and self.output:
            self.output[-1] += f" {text}"
            self._length += len(text) + 1
            return
        first = "  " * (depth or 0) + "- " * self.as_markdown
        self._indents.append(_Indent(first, " " * len(first), is_item=True))
        self._emit(text)
        self._indents.pop()

    def _emit(self, text: str) -> None:
        separator = self._separator() if self.output else ""
        if indents := self._indents:
            first = "".join(each.rest if each.started else each.first for each in indents)
            rest = "".join(each.rest for each in indents)
            text = first + text.replace("\n", "\n" + rest)
            for each in indents:
                each.started = True
            indents[-1].has_own_line = True
        self._last_indents = indents.copy()
        self.starts.append(self._length + len(separator))
        self.output.append(separator + text)
        self._length += len(separator) + len(text)
        self._gap = 1

    def _separator(self) -> str:
        if self.nested:
            return "\n"
        if not self.as_markdown:
            return "\n" * self._gap
        opened = [each for each in self._indents if not each.started]
        if opened and opened[0].is_item and self._last_indents and self._last_indents[-1].is_item:
            # A nested list may break into its parent's line only with a bullet or a one.
            is_sibling = len(self._indents) - len(opened) < len(self._last_indents)
            if is_sibling or opened[0].first in ("- ", "1. "):
                return "\n"
        return f"\n{''.join(each.rest for each in self._indents if each.started).rstrip()}\n"


def _code_text(element: Element) -> str:
    inner = _Writer(False)
    inner._in_code = True
    inner._write(element.children)
    return inner._line.take()


def _states(element: Element) -> str:
    names = ("selected", "pressed", "current", "disabled")
    return " ".join(f"({name})" for name in names if element.attributes.get(name) is True)


def _chart_lines(chart: Element) -> list[str] | None:
    texts = list(chart.outermost(lambda inner: "spot" in inner.attributes))
    if "".join(text_of(texts).split()) != "".join(text_of([chart]).split()):
        return None  # It holds other text too.
    spots = (Spot(text_of([text]), *text.attributes["spot"]) for text in texts)
    once = {(spot.text, spot.left, spot.top): spot for spot in spots if spot.text}
    return chart_lines(list(once.values()))


def _is_empty(node: Node) -> bool:
    if isinstance(node, str):
        return not node.strip("\n")
    return node.tag not in FIELD_TAGS and all(map(_is_empty, node.children))


def _has_own_syntax(element: Element) -> bool:
    if element.kind != "inline" or "row" in element.attributes:
        return True
    return element.tag in ("a", "li") or bool(element.heading_level())


def _trimmed(text: str) -> str:
    return (_LEADING_BLANK_LINES.sub("", text) if "\n" in text else text).rstrip()
