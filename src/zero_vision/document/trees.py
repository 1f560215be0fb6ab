"""How deep the items of an ARIA tree lie. Its elements need not nest as its items do."""

from collections.abc import Iterator

from .model import Element, whole_number

_MAX_LEVEL = 40


def unnested_levels(tree: Element) -> dict[Element, int]:
    """For each item that is a block, the levels above it for which no element around it stands."""
    items = list(_items(tree, 1, 0))
    top = min((level for _, level, _ in items), default=1)
    return {item: max(level - top - around, 0) for item, level, around in items}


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
