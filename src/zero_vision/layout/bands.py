"""Lines that stand close together with room above and below, as one row of a table does."""

from collections.abc import Iterator

from ..text.cells import Cell, Row, columns_of, flat, gap_between, rows_of, size_of

_MOST_LINES = 4


def bands_of(rows: list[Row], room: float = 0.75) -> list[list[Row]]:
    bands: list[list[Row]] = []
    for row in rows:
        if bands and gap_between(bands[-1][-1], row) < room * size_of(row):
            bands[-1].append(row)
        else:
            bands.append([row])
    return bands


def line_counts(sides: list[list[Cell]], slack: float = 0.45) -> list[int] | None:
    """How many lines each side has, if they are all short and centred beside each other."""
    if not all(0 < len(side) <= 20 * _MOST_LINES for side in sides):
        return None
    middles = [
        (min(c.baseline for c in side) + max(c.baseline for c in side)) / 2 for side in sides
    ]
    if max(middles) - min(middles) > slack * size_of(flat(sides)):
        return None
    counts = [max(len(rows_of(column)) for column in _columns(side)) for side in sides]
    return counts if max(counts) <= _MOST_LINES else None


def with_centred_cells(rows: list[Row]) -> Iterator[Row]:
    """Where a cell is centred beside one of more lines, they are all one row."""
    for band in bands_of(rows):
        columns = _columns(flat(band)) if 1 < len(band) < 2 * _MOST_LINES else []
        counts = line_counts(columns) if len(columns) > 1 else None
        is_centred = counts and (len({count % 2 for count in counts}) > 1 or counts.count(1) > 1)
        if is_centred and all(map(_is_one_cell, columns)):
            yield flat([flat(rows_of(column)) for column in columns])
        else:
            yield from band


def _is_one_cell(column: list[Cell]) -> bool:
    """And not a stack of labels or of figures, nor a sign such as the chevron of a menu."""
    texts = [cell.text for cell in column]
    if len(texts) == 1:
        return len(texts[0]) > 1 or texts[0].isdigit()
    is_figures = not any(character.isalpha() for text in texts for character in text)
    return not is_figures and not any(text.endswith(":") for text in texts)


def _columns(cells: list[Cell]) -> list[list[Cell]]:
    spans = columns_of(cells, 0.5 * size_of(cells))
    return [[cell for cell in cells if left <= cell.left <= right] for left, right in spans]
