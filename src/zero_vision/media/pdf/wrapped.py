"""Rows whose cells stand on their last line, as a spreadsheet's do unless it is told otherwise.

By its place alone, the first line of a cell that wraps would belong to the row above. The order of
drawing tells better: the lines of a cell come one after another.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from ...text.lines import Line

# In the heights of a line.
_SLACK, _MOST_DROP, _LEAST_STEP, _MOST_STEP = 0.1, 0.4, 0.85, 1.3
_MOST_LINES = 8

_Stack = list[int]  # The places of lines that are drawn one under another.


def with_tops_level(lines: list[Line]) -> list[Line]:
    """`lines` are in the order of drawing. Such a row is arranged as if it hung from its top."""
    rows = _rows(lines)
    wrapped: dict[int, list[_Stack]] = defaultdict(list)
    for cell in _wrapped_cells(lines, rows):
        wrapped[rows[cell[-1]]].append(cell)
    raised = list(lines)
    for row, cells in wrapped.items():
        top = max(cells, key=len)[0]
        ends = {cell[-1] for cell in cells}
        cells += [[at] for at, own in enumerate(rows) if own == row and at not in ends]
        if sum(rows[top] <= own <= row for own in rows) > sum(map(len, cells)):
            continue  # Something else is beside its upper lines.
        base = lines[cells[0][-1]]
        cells += [  # A cell in another font may stand a little lower.
            [at]
            for at, line in enumerate(lines)
            if rows[at] > row and line.bottom - base.bottom < _MOST_DROP * base.height
        ]
        for cell in cells:
            rise = lines[cell[0]].bottom - lines[top].bottom
            for at in cell if rise else ():
                line = lines[at]
                raised[at] = replace(line, level=(line.level or line).moved(0, -rise))
    return raised


def _rows(lines: list[Line]) -> list[int]:
    """For each line, the number of its baseline from the top."""
    rows, number, last = [0] * len(lines), 0, 0.0
    for at in sorted(range(len(lines)), key=lambda at: lines[at].bottom):
        number += lines[at].bottom - last > _SLACK * lines[at].height
        rows[at], last = number, lines[at].bottom
    return rows


def _wrapped_cells(lines: list[Line], rows: list[int]) -> Iterator[_Stack]:
    """LibreOffice draws them after the rest, so those of several rows may make one stack."""
    stacks: list[_Stack] = []
    for at, line in enumerate(lines):
        if not at or not _is_under(line, lines[at - 1]):
            stacks.append([])
        stacks[-1].append(at)
    singles: dict[int, list[int]] = defaultdict(list)
    for first, *rest in stacks:
        singles[rows[first]] += [] if rest else [first]

    def ends_a_cell(at: int, first: int) -> bool:
        return len(singles[rows[at]]) > 1 and singles[rows[at]][0] < first

    for stack in stacks:
        if singles[rows[stack[0]]] or not ends_a_cell(stack[-1], stack[0]):
            continue
        first = stack[0]
        for at in [at for at in stack if ends_a_cell(at, stack[0])]:
            if 0 < at - first < _MOST_LINES and " " in lines[first].text:
                yield list(range(first, at + 1))
            first = at + 1


def _is_under(line: Line, above: Line) -> bool:
    height = line.height
    return (
        _LEAST_STEP * height < line.bottom - above.bottom < _MOST_STEP * height
        and abs(above.height - height) < _SLACK * height
        and max(line.left, above.left) < min(line.right, above.right)
    )
