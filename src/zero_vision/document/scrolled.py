"""Joining the views of a page that was scrolled, into one document without repeats.

A virtual list recycles or recreates its nodes, and two of its rows may read alike. So a row is
known by its text together with its place in the scroller's content.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from .model import Element, Node, text_of

# Rows move by up to this much when a list corrects its estimate of their heights.
_MAX_DRIFT = 120
_TALLEST_HEADER = 200


@dataclass(eq=False)
class _Row:
    element: Element
    identity: int
    left: int
    top: int
    height: int
    trailing: list[Node] = field(default_factory=list)
    matched: bool = False

    @cached_property
    def text(self) -> str:
        return text_of([self.element])

    @property
    def holds_rows(self) -> bool:
        return any(self.element.outermost(lambda inner: "place" in inner.attributes))

    @property
    def is_pinned(self) -> bool:
        return "pinned" in self.element.attributes

    def overlap(self, other: "_Row") -> int:
        return min(self.top + self.height, other.top + other.height) - max(self.top, other.top)

    def is_at(self, other: "_Row") -> bool:
        return abs(self.left - other.left) < 3 and (
            self.top == other.top or self.overlap(other) > 2
        )

    def absorb(self, old: "_Row") -> None:
        self.matched = old.matched = True
        if self.is_pinned and self.height <= _TALLEST_HEADER:
            shown = old.element.attributes.get("shown") or {old.text: old.element.children}
            self.element.attributes["shown"] = shown | {self.text: self.element.children}
        self.element = merge(old.element, self.element)


def merge(earlier: Element, later: Element) -> Element:
    """The later view, plus the rows that have scrolled out of it."""
    _, old_rows = _rows(earlier)
    leading, new_rows = _rows(later)
    if not new_rows:
        return later if text_of(leading) else later.with_children(earlier.children)
    _match_containers(old_rows, new_rows)
    _match_by_text(old_rows, new_rows)
    _match_unchanged(old_rows, new_rows)
    _match_moved(old_rows, new_rows)
    _match_by_place(old_rows, new_rows)
    rows = [old for old in old_rows if not old.matched] + new_rows
    if len(rows) > len(new_rows):
        rows.sort(key=lambda row: (row.top, row.left))
    for row in rows:
        leading += (row.element, *row.trailing)
    return later.with_children(leading)


def drop_echoes(element: Element) -> None:
    """A list's pinned header repeats each group's own in turn. Keep what only it has said."""
    for child in element.children:
        if not isinstance(child, Element):
            continue
        if len(shown := child.attributes.get("shown", {})) > 1:
            others = element.with_children(each for each in element.children if each is not child)
            echoes = shown.keys() & set(_texts_of_blocks(others))
            if any(echoes):
                kept = (nodes for text, nodes in shown.items() if text not in echoes)
                child.children = [Element("div", children=nodes) for nodes in kept]
                continue
        drop_echoes(child)


def _texts_of_blocks(element: Element) -> Iterator[str]:
    for block in element.outermost(lambda inner: "place" in inner.attributes):
        if block.attributes["place"][3] <= _TALLEST_HEADER:
            yield text_of([block])
        yield from _texts_of_blocks(block)


def tabulated(view: Element) -> Element:
    """A list that was scrolled both ways, with its blocks as the cells of a table."""
    cells: list[_Row] = []

    def gather(element: Element) -> bool:
        leading, rows = _rows(element)
        if text_of([*leading, *(node for row in rows for node in row.trailing)]):
            return False
        are_side_by_side = len({row.left for row in rows}) > 1
        for row in rows:
            is_cell = are_side_by_side or not row.holds_rows
            if is_cell and row.text:
                cells.append(row)
            elif not is_cell and not gather(row.element):
                return False
        return True

    if any(view.outermost(lambda inner: inner.kind == "table")) or not gather(view):
        return view
    places = {(cell.top, cell.left): cell.element.children for cell in cells}
    tops, lefts = (sorted({place[axis] for place in places}) for axis in (0, 1))
    if len(tops) < 2 or len(places) < max(len(cells), len(tops) * len(lefts) / 2):
        return view
    table = Element("table", "table")
    for top in tops:
        row = (Element("td", "cell", {}, places.get((top, left), [])) for left in lefts)
        table.children.append(Element("tr", "row", {}, list(row)))
    return view.with_children([table])


def _rows(element: Element) -> tuple[list[Node], list[_Row]]:
    """What comes before the first block, and the blocks, each with the inline content after it."""
    leading: list[Node] = []
    rows: list[_Row] = []
    for child in element.children:
        if isinstance(child, Element) and "place" in child.attributes:
            rows.append(_Row(child, *child.attributes["place"]))
        else:
            (rows[-1].trailing if rows else leading).append(child)
    return leading, rows


def _match_containers(old_rows: list[_Row], new_rows: list[_Row]) -> None:
    """A node that is still where it was is the same thing, whatever it says now."""
    by_identity = {new.identity: new for new in new_rows}
    for old in reversed(old_rows):
        new = by_identity.get(old.identity)
        if new is None or new.matched:
            continue
        is_pane = "pane" in new.element.attributes and new.text == old.text
        if new.is_pinned or is_pane or (new.is_at(old) and (new.top == old.top or new.holds_rows)):
            new.absorb(old)


def _match_by_text(old_rows: list[_Row], new_rows: list[_Row]) -> None:
    by_text = defaultdict(list)
    for new in new_rows:
        if not new.matched:
            by_text[new.text].append(new)
    if not by_text:
        return
    first_top = min(new.top for new in new_rows) - _MAX_DRIFT
    near = [old for old in old_rows if not old.matched and old.top >= first_top]
    shifts = Counter(
        twins[0].top - old.top
        for old in near
        if old.text and len(twins := by_text.get(old.text, [])) == 1
        if abs(twins[0].top - old.top) <= _MAX_DRIFT
    )
    drift = 0 if not shifts or shifts[0] else shifts.most_common(1)[0][0]
    for old in near:
        for new in by_text.get(old.text, []):
            is_in_place = new.left == old.left and abs(new.top - old.top - drift) <= old.height / 2
            if is_in_place and not new.matched:
                old.matched = new.matched = True
                break


def _match_unchanged(old_rows: list[_Row], new_rows: list[_Row]) -> None:
    """Where no node is reused for another row, one that says what only it said has just moved."""
    by_identity = {new.identity: new for new in new_rows if not new.matched}
    pairs = [(old, by_identity.get(old.identity)) for old in old_rows if not old.matched]
    moved = [(old, new) for old, new in pairs if new]
    if not moved or any(old.text != new.text for old, new in moved):
        return
    counts = Counter(new.text for new in new_rows)
    for old, new in moved:
        if counts[new.text] == 1 and not new.matched:
            old.matched = new.matched = True


def _match_moved(old_rows: list[_Row], new_rows: list[_Row]) -> None:
    """A node that other content has pushed along, as opposed to one reused for another row."""
    by_identity = {new.identity: new for new in new_rows if not new.matched}
    in_flow = [new for new in new_rows if not new.is_pinned]
    for old in old_rows:
        new = by_identity.get(old.identity)
        if old.matched or new is None or new.matched:
            continue
        is_displaced = (new.left == old.left or new.text == old.text) and any(
            2 * row.overlap(old) > old.height and row.text for row in in_flow
        )
        if is_displaced or (new.top < old.top and new.text == old.text):
            new.absorb(old)


def _match_by_place(old_rows: list[_Row], new_rows: list[_Row]) -> None:
    """New text in an old place replaces it, as content does a placeholder. A spacer does not."""
    candidates = [new for new in new_rows if not (new.matched or new.is_pinned) and new.text]
    for old in old_rows:
        if old.matched:
            continue
        if not old.element.children:
            old.matched = True
        elif rivals := [new for new in candidates if not new.matched and new.is_at(old)]:
            max(rivals, key=old.overlap).absorb(old)
