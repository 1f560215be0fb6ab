"""Finding code and terminal text, and laying it out on its grid."""

import math
from dataclasses import replace

from ..text.cells import Cell, Row, baseline_of, baseline_steps, flat, grid_of, line_pitch
from ..text.grid import Fit, columns_taken

_MOST_BLANK_LINES = 40
_LONGEST_BLOCK = 200
_SHORTEST_START = 5


def code_runs(rows: list[Row]) -> list[tuple[range, Fit]]:
    """The stretches of rows that are code."""
    runs: list[tuple[range, Fit]] = []
    start = 0
    while start < len(rows):
        pitch = _pitch_of(rows[start])
        stop = start + 1
        if pitch is not None:
            last_sure = start
            while stop < len(rows) and stop - last_sure < 8:
                other = _pitch_of(rows[stop])
                is_alike = other is not None and abs(other / pitch - 1) < 0.05
                if is_alike or _is_hinted(rows[stop], rows[stop - 1], pitch):
                    last_sure = stop
                elif _length(rows[stop]) > 14 and stop - last_sure > 1:
                    break
                stop += 1
            stop = last_sure + 1
            while not (fit := _grid_of(rows[start:stop], pitch)) and (
                parted := _widest_break(rows[start:stop], pitch)
            ):
                stop = start + parted
            if fit:
                floor = runs[-1][0].stop if runs else 0
                while start > floor and _continues(rows[start - 1], rows[start], fit):
                    start -= 1
                while stop < len(rows) and _continues(rows[stop], rows[stop - 1], fit):
                    stop += 1
                runs.append((range(start, stop), fit))
        start = stop
    return runs


def _grid_of(rows: list[Row], pitch: float) -> Fit | None:
    if fit := grid_of(flat(rows)):
        return fit
    starts = [(row, _typed_start(row[0], pitch)) for row in rows]
    # Among such rows, one whose first hint comes early is judged by its first word.
    kept = 1 if 2 * sum(own is not None for _, own in starts) > len(rows) else None
    return grid_of(flat([[own] if own else row[:kept] for row, own in starts]))


def _is_hinted(row: Row, neighbour: Row, pitch: float) -> bool:
    """An editor's hints, in smaller type, push the rest of a line off the grid."""
    is_next = abs(baseline_of(row) - baseline_of(neighbour)) < 6 * pitch
    return is_next and _typed_start(row[0], pitch) is not None


def _typed_start(cell: Cell, pitch: float) -> Cell | None:
    """As much of a monospace line as keeps this pitch."""
    line, length = cell.line, 0
    for at, x in enumerate(line.centres if line.is_monospace else ()):
        if abs((x - line.centres[0]) / pitch - at) > 0.2:
            break
        length = at + 1
    text = line.text[:length].rstrip()
    if len(text) < _SHORTEST_START:
        return None
    start = replace(line, text=text, centres=line.centres[: len(text)])
    return Cell(start, start)


def _widest_break(rows: list[Row], pitch: float) -> int:
    """How many rows come before the widest gap, after which the grid may be another; or 0."""
    steps = baseline_steps(rows[:_LONGEST_BLOCK])
    return steps.index(max(steps)) + 1 if steps and max(steps) > 3.5 * pitch else 0


def _length(row: Row) -> int:
    return sum(len(cell.text) for cell in row)


def _pitch_of(row: Row) -> float | None:
    longest = max(row, key=lambda cell: len(cell.text))
    return longest.fit.pitch if longest.fit and longest.fit.characters >= 6 else None


def _continues(row: Row, neighbour: Row, fit: Fit) -> bool:
    longest = max(row, key=lambda cell: len(cell.text))
    is_near = abs(baseline_of(row) - baseline_of(neighbour)) < 9 * fit.pitch
    if not is_near or longest.size >= 2.6 * fit.pitch:
        return False
    start = _typed_start(row[0], fit.pitch)
    return _fills_cells(longest, fit) or (start is not None and fit.holds(start.line))


def _fills_cells(cell: Cell, fit: Fit) -> bool:
    """It is on the grid, or starts on it and nearly keeps its pitch, despite a misread letter."""
    centres = cell.line.centres
    if fit.holds(cell.line) or len(centres) < 8:
        return fit.holds(cell.line)
    first, last = ((x - fit.origin) / fit.pitch for x in (centres[0], centres[-1]))
    return abs(first - round(first)) < 0.25 and abs((last - first + 1) / len(centres) - 1) < 0.06


def lay_out(rows: list[Row], fit: Fit) -> list[str]:
    """One string for each line of the screen, blank lines too, from the block's left edge."""
    edge = min(fit.first_column(row[0].line) for row in rows)
    texts = []
    for row, blanks in zip(rows, [0, *blank_lines(rows)], strict=True):
        text, end = "", math.inf
        for cell in row:
            spaces = fit.first_column(cell.line) - edge - columns_taken(text)
            is_apart = cell.left - end > 0.7 * fit.pitch or (text and not fit.holds(cell.line))
            text, end = text + " " * max(spaces, bool(is_apart)) + cell.text, cell.right
        texts += [""] * blanks + [text]
    return texts


def blank_lines(rows: list[Row]) -> list[int]:
    """How many empty lines lie after each row but the last."""
    pitch = line_pitch(rows)
    return [
        min(max(0, round(step / pitch) - 1), _MOST_BLANK_LINES) for step in baseline_steps(rows)
    ]
