"""A spreadsheet, whose column letters say where its columns are, however its cells are aligned."""

from collections.abc import Iterator
from itertools import pairwise

from ..text.cells import Cell, Row, flat, size_of
from .sections import Table


def spreadsheets(rows: list[Row]) -> Iterator[Table]:
    for at, row in enumerate(rows):
        letters = [cell for cell in row if len(cell.text) == 1 and "A" <= cell.text <= "Z"]
        if len(letters) < 3 or not (middles := _middles(letters)):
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
        edges = _edges(middles, max(cell.right for cell in numbers), flat(body))
        body = [[cell for cell in row if cell.left < edges[-1]] for row in body]
        yield Table([letters, *filter(None, body)], list(pairwise([left, *edges])), is_ruled=True)
        return


def _middle(cell: Cell) -> float:
    return (cell.left + cell.right) / 2


def _middles(letters: Row) -> list[float]:
    """Of every column, also one whose letter was not read; or none if these are not in order."""
    middles = [_middle(letters[0])]
    for before, after in pairwise(letters):
        step = ord(after.text) - ord(before.text)
        if step not in (1, 2):
            return []
        middles += [(_middle(before) + _middle(after)) / 2] * (step - 1) + [_middle(after)]
    return middles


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


def _edges(middles: list[float], start: float, cells: Row) -> list[float]:
    """Each letter is midway between two edges, so the first edge gives all the others."""
    slack = 0.25 * size_of(cells)

    def edges_from(first: float) -> list[float]:
        edges = [first]
        for middle in middles:
            edges.append(2 * middle - edges[-1])
        return edges

    def badness(edges: list[float]) -> tuple[bool, int, float]:
        widths = [right - left for left, right in pairwise(edges)]
        cut = sum(cell.left + slack < x < cell.right - slack for cell in cells[:300] for x in edges)
        return min(widths) < 4 * slack, cut, sum(abs(a - b) for a, b in pairwise(widths))

    firsts = (start + (middles[0] - start) * share / 40 for share in range(40))
    return [edge - slack for edge in min(map(edges_from, firsts), key=badness)]
