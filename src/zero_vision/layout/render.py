"""Sections as plain text, as Markdown, or standing where they stood."""

import re
from bisect import bisect_right
from itertools import pairwise
from statistics import median

from ..text.cells import Cell, Row, rows_of
from ..text.grid import columns_taken
from ..text.markdown import code_block, escape, table_row
from .code import blank_lines, lay_out
from .sections import Code, Section, Table

_BLOCK_MARKUP = re.compile(r"^(?=#{1,6}(?: |$)|>|[-=+]+ *$)")
_WIDEST = 1000


def plain(section: Section) -> str:
    if isinstance(section, Code):
        return "\n".join(lay_out(section.rows, section.grid))
    if isinstance(section, Table):
        return "\n".join("\t".join(texts).rstrip() for texts in _table_texts(section))
    return "\n".join(map(_row_text, section.rows))


def markdown(section: Section) -> str:
    if isinstance(section, Code):
        return code_block(plain(section), "")
    if isinstance(section, Table):
        header, *body = ([escape(text) for text in texts] for texts in _table_texts(section))
        return "\n".join(map(table_row, [header, ["---"] * len(header), *body]))
    return "\n".join(_BLOCK_MARKUP.sub(r"\\", escape(_row_text(row))) for row in section.rows)


def _row_text(row: Row) -> str:
    text = row[0].text
    for before, cell in pairwise(row):
        gap = (cell.left - before.right) / max(before.size, cell.size)
        is_attached = gap < 0.8 and cell.text[0] in ".,;:)"
        text += ("" if is_attached else " " if gap < 1.5 else "\t") + cell.text
    return text


def _table_texts(table: Table) -> list[list[str]]:
    lefts = [left for left, _ in table.columns]
    texts = []
    for row in table.rows:
        slots: list[list[str]] = [[] for _ in lefts]
        for cell in row:
            slots[bisect_right(lefts, cell.left) - 1].append(cell.text)
        texts.append([" ".join(slot) for slot in slots])
    return texts


def spatial(sections: list[Section]) -> str:
    cells = [cell for section in sections for row in section.rows for cell in row]
    grids = [section.grid for section in sections if isinstance(section, Code)]
    grid = max(grids, key=lambda grid: grid.characters, default=None)
    edge = min(cell.left for cell in cells)
    usual = median(cell.line.width / columns_taken(cell.text) for cell in cells)
    pitch = max(usual, (max(cell.right for cell in cells) - edge) / _WIDEST, 1e-3)

    def column(cell: Cell) -> int:
        return grid.first_column(cell.line) if grid else round((cell.left - edge) / pitch)

    rows, first, texts = rows_of(cells), min(map(column, cells)), []
    for row, blanks in zip(rows, [0, *blank_lines(rows)], strict=True):
        text = ""
        for cell in row:
            text += " " * max(column(cell) - first - columns_taken(text), bool(text)) + cell.text
        texts += [""] * blanks + [text]
    return "\n".join(texts)
