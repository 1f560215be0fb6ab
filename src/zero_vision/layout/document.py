"""What only a run of pages shows: its headings, and what is repeated in its margins."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, groupby

from ..text.cells import Cell, Row, cells_of, columns_of, flat, gap_between, rows_of, size_of
from ..text.lines import Line
from .sections import SECTION_NUMBER, Code, Heading, Paragraph, Section, Table

MARGIN = 0.14  # Of the page's height.
_NUMBER = re.compile(r"\d{1,6}|(?:^|(?<= ))[ivx]{1,6}$")
_BEFORE_A_PAGE = re.compile(
    r"(?i)(?:\b(?:p|pg|p[aá]g\w*|s|seite|si[dv]\w*|str\w*|blz|sayfa|trang|стр\w*|σελ\w*|slide)|第)"
    r"[.:]? ?$"
)
_AFTER_A_PAGE = re.compile(
    r" ?(?:/ ?\d+$|(?:of|von|sur|de|di|van|из) \d+$|[页頁]|ページ|페이지|쪽)"
)
_ENDS_APART = re.compile(r"^\W*$| [-–—|·•/] ?$")
_ROMAN = {"i": 1, "v": 5, "x": 10}
# How many times the size of the body each level is, from the first.
_LEVELS = (1.65, 1.35, 1.13)
_LEAST_SEEN_HEADING = 1.3  # Sizes that are measured from pixels are rough.


class Document:
    def __init__(self) -> None:
        self._margins: set[tuple[str, int]] = set()
        self._sizes: Counter[int] = Counter()

    def without_repeats(self, lines: list[Line], page: int, height: float) -> list[Line]:
        """Leave out the running headers and page numbers that an earlier page gave."""
        rows = rows_of(cells_of(lines))
        repeats, seen = set(), set()
        for cell in (*_margin(rows, 0, height), *_margin(rows[::-1], height, height)):
            place = round(100 * cell.line.middle / height)
            forms = set(_forms(cell.text, page))
            if any((form, place + off) in self._margins for form in forms for off in (-1, 0, 1)):
                repeats.add(id(cell.source))
            seen |= {(form, place) for form in forms}
        self._margins |= seen
        return [line for line in lines if id(line) not in repeats]

    def with_headings(self, sections: list[Section]) -> Iterator[Section]:
        for section in sections:
            for row in section.rows:
                self._sizes[round(size_of(row))] += sum(len(cell.text) for cell in row)
        for section in chain.from_iterable(map(self._freed, sections)):
            if not isinstance(section, Paragraph) or section.rows[0][0].source.kind:
                yield section
                continue
            rest: list[Row] = []
            for (level, _), group in groupby(section.rows, self._look):
                rows = list(group)
                if level and _is_title(rows, is_bold_only=level > len(_LEVELS), follows=bool(rest)):
                    yield from [Paragraph(rest)] if rest else []
                    yield Heading(rows, level)
                    rest = []
                else:
                    rest += rows
            yield from [Paragraph(rest)] if rest else []

    def _freed(self, section: Section) -> Iterator[Section]:
        """Numbered headings in a row look like a table, and a short one may fit a grid."""
        rows = section.rows
        if isinstance(section, Table) and not section.is_ruled:
            is_numbered = all(len(r) == 2 and SECTION_NUMBER.fullmatch(r[0].text) for r in rows)
            if is_numbered and len(rows) <= 3 and all(map(self._level, rows)):
                yield from (Paragraph([row]) for row in rows)
                return
        is_titled = rows[1:] and self._level(rows[0]) and not rows[0][0].fit
        if isinstance(section, Code) and is_titled and not any(map(self._level, rows[1:])):
            yield from (Paragraph(rows[:1]), Code(rows[1:], section.grid))
        else:
            yield section

    def _look(self, row: Row) -> tuple[int, int]:
        """Its level as a heading, or 0; and its size, where that is known exactly."""
        level = self._level(row)
        return level, round(size_of(row)) if level and row[0].source.confidence is None else 0

    def _level(self, row: Row) -> int:
        ratio = min(cell.size for cell in row) / max(self._sizes.most_common(1)[0][0], 1)
        if row[0].source.confidence is not None and ratio < _LEAST_SEEN_HEADING:
            return 0
        level = next((at for at, least in enumerate(_LEVELS, 1) if ratio >= least), 0)
        is_bold = ratio > 0.95 and all(cell.source.bold for cell in row)
        return level or (len(_LEVELS) + 1) * is_bold


def _is_title(rows: list[Row], *, is_bold_only: bool, follows: bool) -> bool:
    text = " ".join(cell.text for row in rows for cell in row)
    if not re.search(r"[^\W\d]{2}", text) or ". . ." in text or "....." in text:
        return False
    if is_bold_only:
        is_plain = len(rows[0]) == 1 or (len(rows[0]) == 2 and rows[0][0].text[0].isdigit())
        return (
            len(rows) == 1 and is_plain and not follows and len(text) < 80 and text[-1] not in ".,;"
        )
    return len(rows) <= 3 and len(text) < 200


def _margin(rows: list[Row], edge: float, height: float) -> list[Cell]:
    """The first row or two, if they lie near the edge and apart from the rest."""
    for count in (2, 1):
        outer = rows[:count]
        if outer and abs(outer[-1][0].line.middle - edge) < MARGIN * height:
            pair = sorted(rows[count - 1 : count + 1], key=lambda row: row[0].top)
            is_apart = len(pair) < 2 or gap_between(*pair) > 0.9 * size_of(outer[-1])
            if is_apart and not _share_columns(pair) and all(len(row) <= 3 for row in outer):
                return [cell for row in outer for cell in row]
    return []


def _share_columns(rows: list[Row]) -> bool:
    """As a table's header does with its first row. That is on every page too, and must stay."""
    return (
        len(rows) == 2
        and min(map(len, rows)) > 1
        and len(columns_of(flat(rows))) == max(map(len, rows))
        and gap_between(*rows) < 2 * size_of(rows[0])
    )


def _forms(text: str, page: int) -> Iterator[str]:
    """The text, and the text with each number in turn counted from the page's own."""
    yield text
    for match in _NUMBER.finditer(text):
        before, after = text[: match.start()], text[match.end() :]
        if not _may_number_a_page(before, after):
            continue
        if match[0].isdigit():
            number = int(match[0])
        else:
            values = [_ROMAN[letter] for letter in match[0]]
            number = sum(-v if v < max(values[at:]) else v for at, v in enumerate(values))
        yield f"{before}\0{number - page}\0{after}"


def _may_number_a_page(before: str, after: str) -> bool:
    """The numbers in `Invoice 1041` and `2 March` may rise with the page's too."""
    is_named = _BEFORE_A_PAGE.search(before) or _AFTER_A_PAGE.match(after)
    return bool(is_named or (_ENDS_APART.search(before) and _ENDS_APART.search(after[::-1])))
