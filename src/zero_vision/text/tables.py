"""Choosing one table out of a page, an image or a PDF, and writing it as CSV."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from typing import TypeVar

from ..errors import InputMissingError, UsageError
from ..messages import Message, Option

_Table = TypeVar("_Table")

# Spreadsheets skip leading blanks, and some take the full-width signs too.
_FORMULA_START = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r]")
# A signed amount such as -1,234.50, +3%, -$5 or -2e-3, or a dash that stands for none.
_HARMLESS = re.compile(r"[+-][$€£¥]?[.,]?\d[\d.,' \xa0\u202f]*(?:[eE][+-]?\d+)?[%$€£¥]?|-")


def check_table_number(number: object) -> None:
    """Refuse a bad `table` option before anything is read. None means that it was not given."""
    if number is not None and (type(number) is not int or number < 1):
        raise UsageError(Message(Option("table"), f" counts from 1, so it cannot be {number!r}"))


def nth_table(tables: Sequence[_Table], number: int | None, source: str) -> _Table:
    """Table `number`, from 1, or the first for None. `source` is such as "the page"."""
    check_table_number(number)
    if (number or 1) <= len(tables):
        return tables[(number or 1) - 1]
    if not tables:
        parts = "; leave out ", Option("table"), " and ", Option("csv"), " to read its text"
        raise InputMissingError(Message(f"{source} has 0 tables", *parts), "NO_TABLE")
    count, choice = len(tables), f"a number from 1 to {len(tables)}"
    held, choice = ("1 table", "the number 1") if count == 1 else (f"{count} tables", choice)
    cause = f"there is no table {number}: {source} has {held}"
    raise InputMissingError(Message(f"{cause}; give ", Option("table"), f" {choice}"), "NO_TABLE")


def to_csv(rows: Iterable[Sequence[str]]) -> str:
    """Rows of equal length, with no line break after the last."""
    table = [[_as_text(cell) for cell in row] for row in rows]
    width = max(map(len, table), default=0)
    written = io.StringIO()
    csv.writer(written, lineterminator="\n").writerows(
        row + [""] * (width - len(row)) for row in table
    )
    return written.getvalue().removesuffix("\n")


def _as_text(cell: str) -> str:
    """An apostrophe keeps a spreadsheet from running the cell as a formula."""
    is_formula = _FORMULA_START.match(cell) and not _HARMLESS.fullmatch(cell)
    return "'" * bool(is_formula) + re.sub(r"\r\n?", "\n", cell)
