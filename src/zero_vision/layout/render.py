"""Sections as plain text, as Markdown, or standing where they stood."""

import re
from itertools import pairwise
from statistics import median

from ..text.cells import Cell, Row, rows_of
from ..text.grid import columns_taken
from ..text.lines import CODE_NAMES
from ..text.markdown import code_block, escape, heading, table_row
from .code import blank_lines, lay_out
from .paragraphs import Unwrapper
from .records import slots_of
from .sections import Chart, Code, Heading, Section, Table

_BLOCK_MARKUP = re.compile(r"^(?=#{1,6}(?: |$)|>|[-=+]+ *$)")
_WIDEST = 1000


def plain(section: Section, unwrap: Unwrapper | None = None) -> str:
    if isinstance(section, Code):
        return "\n".join(lay_out(section.rows, section.grid))
    if isinstance(section, Table):
        return "\n".join("\t".join(texts).rstrip() for texts in table_texts(section))
    if (cell := section.rows[0][0]).source.kind:
        return f"[{CODE_NAMES[cell.source.kind]}] {cell.text}"
    texts = _row_texts(section.rows)
    return "\n".join(unwrap.paragraphs(section.rows, texts) if unwrap else texts)


def markdown(section: Section, unwrap: Unwrapper | None = None) -> str:
    if isinstance(section, Code):
        return code_block(plain(section), "")
    if isinstance(section, Table):
        rows = table_texts(section)
        return markdown_table([[""] * len(rows[0]), *rows] if isinstance(section, Chart) else rows)
    if isinstance(section, Heading):
        return heading(section.level, escape(" ".join(plain(section, unwrap).split())))
    texts = (_BLOCK_MARKUP.sub(r"\\", escape(text)) for text in plain(section, unwrap).split("\n"))
    return ("\n\n" if unwrap else "\n").join(texts)


def markdown_table(rows: list[list[str]]) -> str:
    header, *body = ([escape(text) for text in texts] for texts in rows)
    return "\n".join(map(table_row, [header, ["---"] * len(header), *body]))


def _row_texts(rows: list[Row]) -> list[str]:
    """A line that justification has stretched has spaces, however wide they are."""
    if all(len(row) == 1 for row in rows):
        return [row[0].text for row in rows]
    whole = [row[0] for row in rows if len(row) == 1]

    def is_stretched(row: Row) -> bool:
        gaps = [after.left - cell.right for cell, after in pairwise(row)]
        flush = sum(abs(row[-1].right - cell.right) < 0.3 * cell.size for cell in whole)
        return flush > 1 and len(gaps) > 1 and max(gaps) < 2 * min(gaps)

    return [_row_text(row, is_stretched(row)) for row in rows]


def _row_text(row: Row, is_stretched: bool) -> str:
    text = row[0].text
    for before, cell in pairwise(row):
        gap = (cell.left - before.right) / max(before.size, cell.size)
        is_attached = gap < 0.8 and cell.text[0] in ".,;:)"
        text += ("" if is_attached else " " if gap < 1.5 or is_stretched else "\t") + cell.text
    return text


def table_texts(table: Table) -> list[list[str]]:
    if isinstance(table, Chart):
        width = max(map(len, table.rows))
        return [[cell.text for cell in row] + [""] * (width - len(row)) for row in table.rows]
    return [
        [" ".join(cell.text for cell in slot) for slot in slots_of(row, table.columns)]
        for row in table.rows
    ]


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
