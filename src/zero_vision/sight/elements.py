"""Naming the things in a scene, and nesting them."""

import re
from bisect import bisect
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from ..scene import Scene, Words
from ..scene.pixels import distance, share_within
from ..scene.surfaces import Surface
from ..text.lines import Line
from ..text.sheets import Rect, around
from .grouping import (
    rows_of,
    with_blocks,
    with_cards_and_grids,
    with_marks,
    with_plots,
    with_tables,
    with_whole_icons,
)
from .nodes import Node
from .results import ElementKind

_MARK = re.compile(r"\[[x ]\]( |$)")
_INSIDE = 0.8  # The share of a thing that lies on what holds it.
_DEEPEST = 12


def tree_of(scene: Scene, bounds: Rect, tables: Mapping[Line, int]) -> Node:
    """`tables` numbers the table of each line that is in one."""
    root = Node("window", bounds, fill=scene.background)
    shapes = [_box(s) for s in scene.surfaces if share_within(bounds, s.rect) < 0.985]
    shapes += (
        Node("picture" if f.is_picture else "icon", f.rect, ink=f.colour) for f in scene.figures
    )
    holders: dict[Node, list[Node]] = {root: []}
    for node in sorted(shapes, key=lambda node: -node.rect.area):
        _place(node, root, holders)
    for words in scene.words:
        for node in _parts(_text(words, tables.get(words.line)), words.line, scene.surfaces):
            _place(node, root, holders)
    _settle(root, scene.grids, scene.text_height)
    return root


def _box(surface: Surface) -> Node:
    fill, border = surface.fill, surface.border
    return Node("panel", surface.rect, fill=fill, border=border, is_rounded=surface.is_rounded)


def _text(words: Words, table: int | None) -> Node:
    # In a terminal or an editor, the brackets are only text.
    is_control = _MARK.match(words.line.text) and not getattr(words.line, "pitch", None)
    kind: ElementKind = "control" if is_control else "text"
    return Node(kind, words.rect, [words.line.text], words.ink, words.size, table)


def _parts(text: Node, line: Line, surfaces: Sequence[Surface]) -> list[Node]:
    """A label close to its field is read as one line with the value, and is parted from it."""
    rect, size = text.rect, text.size
    if len(line.centres) != len(line.text):
        return [text]
    for box in (surface.rect for surface in surfaces if surface.border):
        holds_end = box.holds(rect.right, rect.centre[1]) and box.height < 4 * size
        if holds_end and box.left > rect.left + size and box.right > rect.right + size:
            at = bisect(line.centres, box.left)
            label, value = line.text[:at].rstrip(), line.text[at:].lstrip()
            if label and value and len(label + value) < len(line.text):
                end = min(line.centres[len(label) - 1] + size / 3, box.left - 1)
                start = max(line.centres[-len(value)] - size / 3, box.left + 1)
                return [
                    replace(text, rect=rect._replace(right=end), lines=[label], children=[]),
                    Node("text", rect._replace(left=start), [value], text.ink, size),
                ]
    return [text]


def _place(node: Node, parent: Node, holders: dict[Node, list[Node]]) -> None:
    x, y = node.rect.centre
    for _ in range(_DEEPEST):
        around_it = (each for each in reversed(holders[parent]) if each.rect.holds(x, y))
        holder = next((e for e in around_it if share_within(node.rect, e.rect) > _INSIDE), None)
        if holder is None:
            break
        parent = holder
    parent.children.append(node)
    if node.kind in ("panel", "picture"):
        holders[parent].append(node)
        holders[node] = []


def _settle(parent: Node, grids: Sequence[Rect], unit: float) -> None:
    """Name the parent's boxes, and join what belongs together."""
    children = []
    nodes = with_plots(list(_seen(parent.children, parent)), parent, grids, unit)
    for node in with_cards_and_grids(nodes, parent):
        if node.kind == "panel" and not node.is_whole:
            _name(node, parent, unit)
        if node.children:
            _settle(node, grids if node.kind == "panel" else (), unit)
        is_a_rim = len(node.children) == 1 and share_within(node.rect, node.children[0].rect) > 0.75
        children.append(node.children[0] if is_a_rim and node.children[0].fill else node)
    _name_text_areas(children)
    grouped = with_blocks(with_tables(with_marks(with_whole_icons(children)), parent))
    parent.children = [node for row in rows_of(grouped) for node in row]


def _seen(nodes: list[Node], parent: Node) -> Iterator[Node]:
    for node in nodes:
        yield from _seen(node.children, parent) if _is_unseen(node, parent) else [node]


def _is_unseen(node: Node, parent: Node) -> bool:
    """It is only a part of its parent that rules or neighbours have cut off."""
    if node.kind != "panel" or node.border or node.is_rounded or node.is_whole:
        return False
    return bool(node.fill and parent.fill and distance(node.fill, parent.fill) <= 1)


def _name(box: Node, parent: Node, unit: float) -> None:
    texts = sorted((c for c in box.children if c.kind == "text"), key=lambda c: c.rect.left)
    others = [child for child in box.children if child.kind != "text"]
    rect, size = box.rect, max([unit, *(text.size for text in texts)])
    if not texts and max(rect.width, rect.height) < 2.2 * unit:
        box.kind, box.children = "icon", []
    elif not others and _is_wrapped_label(texts, rect, size):
        box.kind, box.ink, box.children = "button", texts[0].ink, []
        box.lines = [" ".join(text.lines[0] for text in sorted(texts, key=lambda t: t.rect.top))]
    elif _has_label_within(box, unit) and _takes_typing(box, parent):
        label, value = sorted(texts, key=lambda text: text.rect.top)
        box.kind, box.ink, box.children = "field", value.ink, []
        box.lines = label.lines + value.lines
    elif rect.height > 4 * size or any(c.kind == "control" or c.children for c in others):
        return
    elif not texts:
        if box.border and rect.height > 1.3 * unit and rect.width > 2 * rect.height:
            box.kind, box.children = "field", []
        elif len(others) == 1 and rect.width < 2 * rect.height and others[0].kind == "icon":
            box.kind, box.ink, box.children = "button", others[0].ink, []
    elif len(texts) <= 2 and _share_a_row(texts[0], texts[-1]):
        content = around(
            c.rect for c in box.children if c.rect.left < texts[-1].rect.right + 2 * size
        )
        lean = abs(content.centre[0] - rect.centre[0])
        is_centred = lean < max(0.6 * size, 0.03 * rect.width)
        is_bar = rect.width > 0.97 * parent.rect.width and not (box.border or box.is_rounded)
        if not is_bar and (is_centred or _takes_typing(box, parent)):
            box.kind, box.ink, box.children = "button" if is_centred else "field", texts[0].ink, []
            box.lines = [" ".join(text.lines[0] for text in texts)]


def _share_a_row(text: Node, other: Node) -> bool:
    return max(text.rect.top, other.rect.top) < min(text.rect.bottom, other.rect.bottom)


def _is_wrapped_label(texts: list[Node], rect: Rect, size: float) -> bool:
    is_tight = len(texts) == 2 and rect.height < 4.6 * size and rect.width < 16 * size
    return is_tight and all(
        abs(text.rect.centre[0] - rect.centre[0]) < 0.3 * size and text.size > 0.8 * size
        for text in texts
    )


def _has_label_within(box: Node, unit: float) -> bool:
    """A small label over its value. In a list's item, the upper line is the larger."""
    texts = sorted((c for c in box.children if c.lines or c.children), key=lambda c: c.rect.top)
    if [text.kind for text in texts] != ["text", "text"]:
        return False
    label, value = texts
    is_over = (
        label.rect.bottom <= value.rect.top and abs(label.rect.left - value.rect.left) < unit / 3
    )
    is_low = box.rect.height < 4.2 * value.size and box.rect.width > 3 * box.rect.height
    return is_over and is_low and label.size < 0.92 * value.size and value.size < 1.4 * unit


def _name_text_areas(nodes: list[Node]) -> None:
    """A taller box with plain text or none, in a column of fields that are drawn like it."""
    fields = [node for node in nodes if node.kind == "field" and node.border]
    for box in nodes:
        if box.kind != "panel" or box.is_whole or not box.border or len(box.children) > 2:
            continue
        texts = [child for child in box.children if child.kind != "icon"]
        alike = sum(
            max(abs(field.rect.left - box.rect.left), abs(field.rect.right - box.rect.right)) <= 2
            and field.fill == box.fill
            and distance(field.border or (), box.border) <= 16
            for field in fields
        )
        if alike >= 2 and [text.kind for text in texts] in ([], ["text"]):
            box.kind, box.children = "field", []
            for text in texts:
                box.lines, box.ink = text.lines, text.ink


def _takes_typing(box: Node, parent: Node) -> bool:
    """It is outlined, or a rounded patch of white or of a near shade. A notice is tinted."""
    fill, background = box.fill or (0, 0, 0), parent.fill or (0, 0, 0)
    if _chroma(fill) > 18 and distance(fill, background) > 24:
        return False
    # A faint tint counts if the border shares it softly. Without one, blue may be a search box.
    step = [a - b for a, b in zip(fill, background, strict=True)]
    is_faint = min(_chroma(fill), _chroma(step)) >= 10
    if is_faint and (24 < _chroma(box.border) < 120 if box.border else fill[2] < max(fill)):
        return False
    is_well = box.is_rounded and (distance(fill, background) < 40 or min(fill) > 250)
    return bool(box.border) or (is_well and box.rect.width < 0.8 * parent.rect.width)


def _chroma(colour: Sequence[int]) -> int:
    return max(colour) - min(colour)
