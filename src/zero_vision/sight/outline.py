"""Choosing the elements that fit in a short outline, and writing it."""

import heapq
import math
from collections.abc import Callable, Iterator
from functools import cache

from PIL.Image import Image

from ..layout import Arrangement
from ..layout.sections import Table
from ..media.pixmap import pixels_of
from ..results import Box, Region
from ..scene import scene_of
from ..scene.pixels import Colour, bounds_of, hex_of
from ..text.cells import flat
from ..text.safe import one_line
from .elements import tree_of
from .nodes import Node
from .results import Element, ElementsChannel

# For a window. A taller picture gets more, in proportion.
WINDOW_CHARS = 1700
_MOST_WINDOWS = 4
_TEXT_LENGTHS = (120, 60, 36)
_WORTH = {"control": 0, "field": 0, "button": 0, "table": 0, "picture": 1, "panel": 1, "text": 2}


def outline_of(
    picture: Image, text: Arrangement, area: Region, in_srgb: Callable[[Colour], Colour] = tuple
) -> ElementsChannel:
    """`area` is where the picture lies in the whole image."""
    pixels = pixels_of(picture)
    tables = {
        cell.source: number
        for number, section in enumerate(text.sections)
        if isinstance(section, Table) and len(section.rows) > 2
        for cell in flat(section.rows)
    }
    lines = [line for line in text.lines if not line.kind]  # A barcode is a picture here.
    root = tree_of(scene_of(pixels, lines), bounds_of(pixels), tables)
    windows = min(max(root.rect.height / root.rect.width / 2.2, 1), _MOST_WINDOWS)
    depths = dict(_depths(root, 0))
    convert = cache(in_srgb)
    for node in depths:
        node.ink, node.fill, node.border = (
            c and convert(c) for c in (node.ink, node.fill, node.border)
        )
    for length in _TEXT_LENGTHS:
        elements = {node: _element(node, depth, length, area) for node, depth in depths.items()}
        costs = {node: len(element.line) + 1 for node, element in elements.items()}
        if sum(costs.values()) <= WINDOW_CHARS * windows:
            return ElementsChannel(items=tuple(elements.values()))
    kept = _worthiest(root, costs, WINDOW_CHARS * windows)
    items = tuple(element for node, element in elements.items() if node in kept)
    return ElementsChannel(items=items, omitted=len(elements) - len(kept))


def _depths(node: Node, depth: int) -> Iterator[tuple[Node, int]]:
    yield node, depth
    for child in node.children:
        yield from _depths(child, depth + 1)


def _worthiest(root: Node, costs: dict[Node, int], room: float) -> set[Node]:
    """What can be operated goes first, and then what is large. Each brings its parents."""
    parents = {child: node for node in costs for child in node.children}
    kept, room = {root}, room - costs[root]
    queue, counts = [], dict.fromkeys([*_WORTH, "icon"], 0)
    for order, node in enumerate(sorted(parents, key=_largest_then_first)):
        # The twentieth button says less than the first block of text.
        counts[node.kind] += 1
        is_bare = not (node.lines or node.children) and node.kind in ("panel", "button")
        rank = counts[node.kind] + 6 * (4 if is_bare else _WORTH.get(node.kind, 5))
        queue.append((rank, order, node))
    for *_, node in heapq.nsmallest(300, queue):
        chain = []
        while node not in kept:
            chain.append(node)
            node = parents[node]
        if (cost := sum(costs[each] for each in chain)) <= room:
            kept.update(chain)
            room -= cost
    return kept


def _largest_then_first(node: Node) -> tuple[int, float, float]:
    return -int(math.log(node.rect.area + 1, 4)), node.rect.top // 8, node.rect.left


def _element(node: Node, depth: int, length: int, area: Region) -> Element:
    left, top, right, bottom = map(round, node.rect.moved(area.x, area.y))
    return Element(
        kind=node.kind,
        depth=depth,
        box=Box(left, top, right - left, bottom - top),
        text=one_line(" / ".join(line.strip() for line in node.lines[:length]), length) or None,
        color=_hex(node.ink),
        background=_hex(node.fill),
        border=_hex(node.border),
    )


def _hex(colour: Colour | None) -> str | None:
    return None if colour is None else hex_of(colour)
