"""How deep the rows of a JSON viewer or a flat tree lie, by where they start on the screen."""

from .model import Element

_LEAST_STEP = 6  # Pixels.


def row_depths(outline: Element) -> dict[Element, int | None]:
    """For each mark, the depth of the row that it starts, or None if it continues a row."""
    marks = list(outline.outermost(lambda inner: "row" in inner.attributes))
    rows = {mark: mark.attributes["row"] for mark in marks if mark.attributes["row"]}
    # An arrow may push a row's text aside, so text counts only where the blocks say nothing.
    blocks = [block for block, _ in rows.values()]
    are_level = max(blocks, default=0) - min(blocks, default=0) < _LEAST_STEP
    depths: dict[Element, int | None] = dict.fromkeys(marks)
    parents: list[int] = []
    for mark, (block, text) in rows.items():
        if mark.attributes.get("closes"):  # Viewers set a closing bracket wherever it looks best.
            del parents[-1:]
            depths[mark] = max(len(parents) - 1, 0)
            continue
        start = text if are_level else block
        while parents and parents[-1] > start - _LEAST_STEP:
            parents.pop()
        depths[mark] = len(parents)
        parents.append(start)
    return depths
