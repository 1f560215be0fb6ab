"""A spreadsheet, whose column letters say where its columns are, however its cells are aligned."""

import math
import re
from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from ..text.cells import Cell, Row, Span, flat, size_of
from ..text.sheets import Rect
from .crowded import edge_of, parts_of
from .sections import Table

_MOST_MISSED = 3  # Letters in a row.
_SLACK = 0.25  # In sizes.
_PADDING = 0.6
_MOST_WORDS = 300


class Spreadsheet(NamedTuple):
    table: Table
    cells: Row  # What it was made from. One of these may have become several.


def spreadsheet_in(rows: list[Row], rules: Sequence[Rect]) -> Spreadsheet | None:
    for at, row in enumerate(rows):
        letters = [cell for cell in row if len(cell.text) == 1 and "A" <= cell.text <= "Z"]
        steps = (ord(after.text) - ord(before.text) for before, after in pairwise(letters))
        if len(letters) < 3 or not all(0 < step <= 1 + _MOST_MISSED for step in steps):
            continue
        numbers = _row_numbers(rows[at + 1 :], letters[0])
        if len(numbers) < 3:
            continue
        left = min(cell.left for cell in numbers) - letters[0].size
        body = [
            [cell for cell in row if cell.left > left]
            for row in rows[at + 1 :]
            if row[0].line.middle < numbers[-1].bottom
        ]
        edges = _drawn_edges(rules, letters, numbers) or _edges(letters, numbers, flat(body))
        body = [own for row in body if (own := [cell for cell in row if cell.left < edges[-1]])]
        starts = [left, *(edge - _SLACK * size_of(numbers) for edge in edges)]
        records = _joined(_parted(body, edges), rules, numbers)
        table = Table([letters, *records], list(pairwise(starts)), is_ruled=True)
        return Spreadsheet(table, [*letters, *flat(body)])
    return None


def _middle(cell: Cell) -> float:
    return (cell.left + cell.right) / 2


def _row_numbers(rows: list[Row], first_letter: Cell) -> Row:
    numbers: Row = []
    above = first_letter
    for row in rows:
        if row[0].top - above.bottom > 6 * first_letter.size:
            break
        near = [cell for cell in row if cell.right < first_letter.left and cell.text.isdecimal()]
        for cell in near:
            if not numbers or (
                abs(_middle(cell) - _middle(above)) < cell.size
                and 0 < int(cell.text[:9]) - int(above.text[:9]) < 4
            ):
                numbers.append(above := cell)
                break
    return numbers


def _drawn_edges(rules: Sequence[Rect], letters: Row, numbers: Row) -> list[float]:
    """Its upright lines, if there is one before each letter."""
    top, bottom, size = numbers[0].top, numbers[-1].bottom, size_of(numbers)
    least = min(5 * size, 0.6 * (bottom - top))
    walls = {r.centre[0] for r in rules if min(r.bottom, bottom) - max(r.top, top) > least}
    places = [_middle(cell) for cell in (numbers[0], *letters)]
    if not all(any(left < x < right for x in walls) for left, right in pairwise(places)):
        return []
    inner = sorted(x for x in walls if places[0] < x < places[-1])
    edges = pairwise([-math.inf, *inner, 2 * places[-1] - inner[-1]])
    return [x for before, x in edges if x - before > size]


def _edges(letters: Row, numbers: Row, cells: Row) -> list[float]:
    """Where a letter was not read, its column is what lies between those of its neighbours."""
    words = [span for cell in cells for _, span in _words(cell)][:_MOST_WORDS]
    edges, start = [], max(cell.right for cell in numbers)
    for _, run in groupby(enumerate(letters), lambda pair: ord(pair[1].text) - pair[0]):
        edges += _edges_around([_middle(cell) for _, cell in run], start, words, size_of(cells))
        start = edges[-1] + size_of(cells)
    return sorted(edges)


def _edges_around(
    middles: list[float], start: float, words: list[Span], size: float
) -> list[float]:
    """Each letter is midway between two edges, so the first edge gives all the others."""
    lefts, rights = (sorted(side) for side in zip(*words, strict=True))
    slack, padding = _SLACK * size, _PADDING * size

    def edges_from(first: float) -> list[float]:
        edges = [first]
        for middle in middles:
            edges.append(2 * middle - edges[-1])
        return edges

    def misfit(x: float) -> int:
        """Words that it would cut count against it, and words that are set against it for it."""
        cut = max(bisect(lefts, x - slack) - bisect(rights, x + slack), 0)
        starts = bisect(lefts, x + padding) - bisect(lefts, x - slack / 2)
        return 2 * cut - starts - (bisect(rights, x + slack / 2) - bisect(rights, x - padding))

    def badness(edges: list[float]) -> tuple[bool, int, float]:
        widths = [right - left for left, right in pairwise(edges)]
        unevenness = sum(abs(a - b) for a, b in pairwise(widths))
        return min(widths) < size, sum(map(misfit, edges)), unevenness

    step = size / 8
    firsts = (start + step * count for count in range(1 + max(0, int((middles[0] - start) / step))))
    return min(map(edges_from, firsts), key=badness)


def _words(cell: Cell) -> Iterator[tuple[int, Span]]:
    """Each with the place of its first character."""
    if not cell.line.centres:
        yield 0, (cell.left, cell.right)
        return
    for word in re.finditer(r"\S+", cell.text):
        yield word.start(), (edge_of(cell, word.start(), -1), edge_of(cell, word.end() - 1, 1))


def _parted(rows: list[Row], edges: list[float]) -> list[Row]:
    """At each edge that most lines across it have a space at. Others run on into an empty cell."""
    crossings = Counter[float]()
    spaces: dict[float, list[tuple[Cell, int]]] = defaultdict(list)
    for cell in flat(rows):
        slack, words = _SLACK * cell.size, list(pairwise(_words(cell)))
        for x in edges[bisect(edges, cell.left + slack) : bisect(edges, cell.right - slack)]:
            crossings[x] += 1
            spaces[x] += [
                (cell, at) for (_, a), (at, b) in words if a[1] - slack < x < b[0] + slack
            ]
    cuts: dict[Cell, set[int]] = defaultdict(set)
    for x, own in spaces.items():
        for cell, at in own:
            if len(own) > max(1, crossings[x] / 2) or cell.text[at - 2].isdigit():
                cuts[cell].add(at)
    return [[part for cell in row for part in parts_of(cell, cuts[cell])] for row in rows]


def _joined(rows: list[Row], rules: Sequence[Rect], numbers: Row) -> Iterator[Row]:
    """Between two level rules, the lines beside one row number are the lines of its cells."""
    x = numbers[0].right + 3 * numbers[0].size
    levels = sorted(r.top for r in rules if r.left < x < r.right and not r.height)
    for _, group in groupby(rows, lambda row: bisect(levels, row[0].line.middle)):
        own = list(group)
        is_one = sum(row[0].left < numbers[0].right for row in own) == 1
        yield from [flat(own)] if is_one else own
