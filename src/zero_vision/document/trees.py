"""How deep the items of an ARIA tree or a tree table lie. Their elements need not nest."""

from collections.abc import Iterator

from .model import Element, whole_number

_MAX_LEVEL = 40


def unnested_levels(tree: Element) -> dict[Element, int]:
    """For each item that is a block, the levels above it for which no element around it stands."""
    items = list(_items(tree, 1, 0))
    top = min((level for _, level, _ in items), default=1)
    return {item: max(level - top - around, 0) for item, level, around in items}


def indented_rows(rows: list[list[Element]], texts: list[list[str]]) -> Iterator[list[str]]:
    """The texts of a table's rows, with the first of each indented by its level, if it has one."""
    levels = [max((cell.attributes.get("depth", -1) for cell in row), default=-1) for row in rows]
    top = min((level for level in levels if level >= 0), default=0)
    for level, row in zip(levels, texts, strict=True):
        if level > top and any(row):
            first = next(at for at, text in enumerate(row) if text)
            row[first] = "  " * min(level - top, _MAX_LEVEL) + row[first]
        yield row


def _items(parent: Element, level: int, around: int) -> Iterator[tuple[Element, int, int]]:
    """Each item, its level, and the number of items that hold it."""
    for child in parent.children:
        if isinstance(child, str):
            continue
        role = child.attributes.get("role")
        if role == "treeitem" and child.kind == "block":
            own = min(max(whole_number(child.attributes.get("level"), level), 0), _MAX_LEVEL)
            yield child, own, around
            yield from _items(child, own, around + 1)
        elif child.tag != "li":  # A list gives its own nesting.
            yield from _items(child, level + (role == "group"), around)
