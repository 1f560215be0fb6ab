"""Joining neighbours that are one thing: a card, a table, a control, a block of text."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations

from ..scene.pixels import distance, share_within
from ..text.sheets import Rect, around
from .nodes import Node

_SAME_INK = 56  # Thin type is paler than bold type of the same colour.
_SLACK = 5  # Pixels between the sides of boxes that touch.
_LOOK_BACK = 40


def with_cards_and_grids(nodes: list[Node], parent: Node) -> list[Node]:
    """Boxes that share whole sides are a table, or, in one column, the parts of a card."""
    boxes = [node for node in nodes if node.kind in ("panel", "picture")]
    corners = defaultdict(list)
    for box in boxes:
        corners[box.rect.left // 8, box.rect.top // 8].append(box)

    def adjoining(cell: Node) -> Iterator[Node]:
        rect = cell.rect
        for x, y, side in ((rect.right, rect.top, "height"), (rect.left, rect.bottom, "width")):
            for i, j in ((i, j) for i in (-1, 0, 1) for j in (-1, 0, 1)):
                for box in corners.get((x // 8 + i, y // 8 + j), ()):
                    unlike = getattr(box.rect, side) - getattr(rect, side)
                    if max(abs(box.rect.left - x), abs(box.rect.top - y), abs(unlike)) <= _SLACK:
                        yield box

    wholes, taken = [], set[Node]()
    for first in sorted(boxes, key=lambda box: box.rect.top + box.rect.left):
        if first in taken:
            continue
        cells, seen = [first], {first}
        for cell in cells:
            cells += (fresh := [b for b in adjoining(cell) if b not in seen and b not in taken])
            seen.update(fresh)
        if whole := _whole_of(cells, parent):
            wholes.append(whole)
            taken |= seen
    return [node for node in nodes if node not in taken] + wholes


def _whole_of(cells: list[Node], parent: Node) -> Node | None:
    rect = around(cell.rect for cell in cells)
    panels = [cell for cell in cells if cell.kind == "panel"]
    if len(cells) < 2 or not panels:
        return None
    largest = max(panels, key=lambda cell: cell.rect.area)
    whole = Node("panel", rect, fill=largest.fill, border=largest.border, is_whole=True)
    if rect.width < cells[0].rect.width + 2 * _SLACK:
        for cell in cells:
            whole.children += cell.children if cell.fill == whole.fill else [cell]
        return whole if share_within(parent.rect, rect) < 0.9 else None
    if len(cells) < 6 or rect.height < cells[0].rect.height + 2 * _SLACK:
        return None
    whole.children = [child for cell in cells for child in cell.children]
    for child in whole.children:
        child.table = id(whole)
    return whole


def with_tables(nodes: list[Node], parent: Node) -> list[Node]:
    """The text of a table is one element. Its buttons and controls stay apart."""
    tables = defaultdict(list)
    for node in nodes:
        if node.kind == "text" and node.table is not None:
            tables[node.table].append(node)
    for cells in (cells for cells in tables.values() if len(cells) >= 3):
        grid = list(rows_of(cells))
        fullest = max(grid, key=len)
        if len(fullest) < 2 or _are_labels(grid, nodes):
            continue
        rows = [" | ".join(_in_columns(row, fullest)) for row in grid]
        table = Node("table", around(cell.rect for cell in cells), rows, cells[-1].ink)
        is_all = len(cells) == sum(node.kind == "text" for node in nodes)
        joined = set(cells)
        nodes = [node for node in nodes if node not in joined]
        if is_all and parent.is_whole:
            parent.kind, parent.lines, parent.ink = "table", rows, table.ink
        else:
            table.kind = "table" if len(rows) > 1 else "text"
            nodes.append(table)
    return nodes


def _are_labels(grid: list[list[Node]], nodes: list[Node]) -> bool:
    """A form is read as a table too. Its rows have a field for each piece of text."""
    fields = [node.rect for node in nodes if node.kind == "field"]

    def fields_after(text: Rect) -> int:
        return sum(f.left > text.left and f.top < text.centre[1] < f.bottom for f in fields)

    return 2 * sum(fields_after(row[0].rect) >= len(row) for row in grid) > len(grid)


def _in_columns(row: list[Node], fullest: list[Node]) -> list[str]:
    """An empty cell keeps its place, so that those after it stay under their headings."""
    texts: list[str] = []
    for cell in row:
        gaps = [
            max(c.rect.left - cell.rect.right, cell.rect.left - c.rect.right, 0) for c in fullest
        ]
        texts += [*[""] * (gaps.index(min(gaps)) - len(texts)), cell.lines[0]]
    return texts


def with_plots(nodes: list[Node], parent: Node, grids: Sequence[Rect], unit: float) -> list[Node]:
    """A chart's lines and bars cut its grid into blank scraps, which are one picture."""
    for grid in (grid for grid in grids if parent.rect.holds(*grid.centre)):
        parts = [node for node in nodes if share_within(node.rect, grid.grown(_SLACK)) > 0.9]
        cells = [n for n in parts if n.fill and distance(n.fill, parent.fill or n.fill) <= 1]
        scraps = [cell for cell in cells if not cell.has_text]
        # A table's cells do not overlap. They leave no gaps either, or many hold text.
        is_cut = any(_overlap(a, b) for a, b in combinations(scraps[:_LOOK_BACK], 2))
        has_gaps = sum(scrap.rect.area for scrap in scraps) < 0.8 * grid.area
        texts = sum(part.has_text and part.rect.meets(grid.grown(-2 * unit)) for part in parts)
        if len(scraps) >= 3 and (is_cut or (has_gaps and 4 * texts < len(scraps))):
            plot, drawn = Node("picture", grid), [part for part in parts if not part.lines]
            for part in drawn:
                if part in cells:
                    plot.children += (child for child in part.children if child.has_text)
                elif part.fill:  # A bar.
                    plot.children.append(part)
            taken = set(drawn)
            nodes = [*(node for node in nodes if node not in taken), plot]
    return nodes


def _overlap(node: Node, other: Node) -> bool:
    shared = node.rect.within(other.rect)
    return min(shared.width, shared.height) > _SLACK


def with_whole_icons(nodes: list[Node]) -> list[Node]:
    """A switch's knob, or the hollow of a magnifying glass, is found apart from the rest."""
    kept: list[Node] = []
    # A long one is a slider's track, on which the knob shows the value.
    icons = {n for n in nodes if n.kind == "icon" and n.rect.width < 4 * n.rect.height}
    for icon in sorted(filter(icons.__contains__, nodes), key=lambda icon: icon.rect.top):
        for other in kept[-_LOOK_BACK:]:
            if other.rect.meets(icon.rect) and _overlap(other, icon):
                main = max(other, icon, key=lambda part: (not part.fill, part.rect.area))
                other.ink, other.fill, other.border = main.ink, main.fill, main.border
                other.rect = around([other.rect, icon.rect])
                break
        else:
            kept.append(icon)
    return [node for node in nodes if node not in icons] + kept


def with_marks(nodes: list[Node]) -> list[Node]:
    """A control's box takes in its checkbox, radio button or switch."""
    marks = [n for n in nodes if not n.has_text]
    taken = set()
    for control in (node for node in nodes if node.kind == "control"):
        label, size = control.rect, control.size
        level = [
            mark
            for mark in marks
            if abs(mark.rect.centre[1] - label.centre[1]) < 1.2 * size
            and mark.rect.height < 3 * size
            and mark.rect.width < 2.6 * mark.rect.height
            and mark.rect.right > label.left - 3 * size
            and mark not in taken
        ]
        switches = [mark for mark in level if mark.rect.width > 1.4 * mark.rect.height]
        if level:
            mark = min(switches or level, key=lambda mark: mark.rect.left)
            taken.add(mark)
            control.rect, control.fill = around([label, mark.rect]), mark.fill or mark.ink
    return [node for node in nodes if node not in taken]


def with_blocks(nodes: list[Node]) -> list[Node]:
    """Lines of one style that stand under or close beside one another are one block."""
    blocks: list[tuple[Node, Node]] = []  # Each with its last line.
    others = [node for node in nodes if node.kind != "text"]
    solid = [node.rect for node in others if node.kind != "icon"]
    for line in (line for row in rows_of([n for n in nodes if n.kind == "text"]) for line in row):
        recent = blocks[-_LOOK_BACK:]
        for back, (block, last) in enumerate(reversed(recent), 1):
            if not _continues(block, last, line):
                continue
            joined = around([block.rect, line.rect])
            rivals = [*solid, *(other.rect for other, _ in recent if other is not block)]
            if not any(joined.meets(rect) and not block.rect.meets(rect) for rect in rivals):
                block.rect = joined
                block.lines += line.lines
                blocks[-back] = block, line
                break
        else:
            blocks.append((Node("text", line.rect, [*line.lines], line.ink), line))
    return others + [block for block, _ in blocks]


def _continues(block: Node, last: Node, line: Node) -> bool:
    rect, size = line.rect, max(line.size, last.size)
    drop = rect.centre[1] - last.rect.centre[1]
    if drop > 3 * size or size > 1.25 * min(line.size, last.size):
        return False
    if distance(block.ink or (), line.ink or ()) > _SAME_INK:
        return False
    if abs(drop) < size / 2:
        return block.rect.height < 1.5 * size and 0 < rect.left - last.rect.right < 3 * size
    return rect.left < block.rect.right and block.rect.left < rect.right


def rows_of(nodes: Sequence[Node]) -> Iterator[list[Node]]:
    row: list[Node] = []
    for node in sorted(nodes, key=lambda node: node.rect.top):
        if row and not _is_level(row[0].rect, node.rect):
            yield sorted(row, key=lambda each: each.rect.left)
            row = []
        row.append(node)
    yield sorted(row, key=lambda each: each.rect.left)


def _is_level(first: Rect, other: Rect) -> bool:
    """Their tops are level, or their middles, as those of a field and its label are."""
    slack = min(first.height, other.height) / 2
    is_centred = abs(first.centre[1] - other.centre[1]) <= slack and first.height < 12 * slack
    return is_centred or other.top <= first.top + slack
