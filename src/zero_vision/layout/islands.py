"""Giving a place in the reading order to what is already whole, such as a ruled table."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from ..text.cells import Cell, Row, flat, rows_of, size_of
from .panes import flows_of
from .sections import Chart, Section, sections_of


def sections_around(islands: list[Section], cells: list[Cell]) -> Iterator[Section]:
    """Each island is ordered as lines as wide as it is, so that no pane is split within it."""
    stand_ins: dict[Cell, int] = {}
    for number, island in enumerate(islands):
        # A chart comes where its labels are, after its title and its scale.
        own = [row[0] for row in island.rows] if isinstance(island, Chart) else flat(island.rows)
        stand_ins |= dict.fromkeys(_stand_ins(own, cells), number)
    given: set[int] = set()
    for rows in flows_of(cells + list(stand_ins)):
        for is_island, group in groupby(rows, lambda row: any(c in stand_ins for c in row)):
            if not is_island:
                yield from sections_of(list(group))
                continue
            beside: Row = []
            for cell in flat(list(group)):
                if cell not in stand_ins:
                    beside.append(cell)
                elif stand_ins[cell] not in given:
                    given.add(stand_ins[cell])
                    yield from sections_of(rows_of(beside))
                    yield islands[stand_ins[cell]]
                    beside = []
            yield from sections_of(rows_of(beside))


def _stand_ins(island: list[Cell], cells: list[Cell]) -> Iterator[Cell]:
    left, right = min(cell.left for cell in island), max(cell.right for cell in island)
    for row in rows_of(island):
        line = replace(row[0].line, text="#", left=left, right=right, centres=(), loose=True)
        if line.kind:  # A barcode is as tall as many lines.
            height = min(size_of(cells or row), line.height)
            line = replace(line, top=line.middle - height / 2, bottom=line.middle + height / 2)
        yield Cell(line, line)
