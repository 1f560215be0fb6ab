"""The document model: a tree of what is drawn, built from a flat list of events.

An event is a string (text whose spaces collapse), `[text]` (text whose spaces are kept),
`[tag, kind]` or `[tag, kind, attributes]` (an element opens), or `CLOSE`. A flat list lets a
page nest deeper than Python or JSON can recurse.

Attributes, all optional:

- `href`, `src`, `alt`, `role`, `level`, `label`, `id`, `class`, `itemprop`: as in HTML and ARIA
- `start`, `reversed`, `marker`, `number`, `ordered`: list numbering; `bullet`: a marker's own text
- `colspan`, `rowspan`: merged cells; `depth`: the level of a cell's row in a tree table
- `type`, `value`, `placeholder`, `options`, `listbox`: form fields; a password has no value
- `checked`, `disabled`, `expanded`, `pressed`, `selected`, `current`: states
- `swatch`: the name of a chosen radio that shows no words
- `title`, `scope`, `active`, `silent` (`aria-hidden`), `boxed` (an inline block), `suggests` (has a
  datalist), `choices` (each option's group, and whether it is disabled), `spoken` (words kept for
  screen readers): only for the accessibility tree
- `code`: a block of preformatted, monospaced text
- `chosen`: it matches the selector; `within`: what is left of the selector inside a frame
- `clipped`, `ellipsis`: pixels of its text that are cut off, by side, and whether that is marked
- `frame`, `opaque`: a frame or a picture whose content is yet to be put in; `large`: of a picture
- `pane`: the key of an editor, terminal, grid or list; `lines`: the rows that an editor draws
- `grid`: an ARIA grid's own counts; `at`: the index and place of its row or cell
- `chart`: a drawing whose texts each have a `spot`: their box and colours
- `mathml`, `latex`: a formula, and its source if the page has it
- `leads`: a toggle whose mark opens its label; `reading`: a drawn slider's or gauge's value
- `icon`: the name of all that a cell shows
- `collapsed`: a closed part, by the name of what opens it; `unfolded`: list this drop-down whole
- `waiting`: a slide that lies outside its carousel's window
- `outline`: a JSON viewer or a flat tree; `row`: in one, an empty mark that says where a row's
  block and text start, or with None that the row goes on; `closes`: it starts with `}` or `]`
- `place`: its node's identity, left, top and height within its scroller
- `pinned`: it stays on the screen while its scroller moves; `shown`: what it has held, by text
- `toggle`: a custom control whose state is yet to be asked of Chrome
"""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, Literal

from ..text.safe import printable
from .formulas import linear

Event = Any
Kind = Literal["inline", "block", "table", "row", "cell"]

CLOSE = 0
# Deeper elements become siblings: plain wrappers first, then all.
MAX_DEPTH = 80

_WRAPPERS = frozenset({"div", "span", "section", "font", "center"})
_MARKS = ("chosen", "clipped", "code", "role", "pane", "collapsed", "waiting", "outline")
_HEADINGS = {f"h{level}": level for level in range(1, 7)}
_KIND_OF_ROLE: dict[str | None, Kind] = {
    **dict.fromkeys(("table", "grid", "treegrid"), "table"),
    **dict.fromkeys(("cell", "gridcell", "columnheader", "rowheader"), "cell"),
    "row": "row",
}
_UNSEEN = re.compile("[\xad\u200b\u2060\ufeff]|\r(?=\n)")


class Kept(str):
    """Text whose spaces and line breaks are drawn as they are."""

    __slots__ = ()


@dataclass(slots=True, eq=False)
class Element:
    tag: str
    kind: Kind = "block"
    attributes: dict[str, Any] = field(default_factory=dict)
    children: list["Element | str"] = field(default_factory=list)

    def with_children(self, children: Iterable["Element | str"]) -> "Element":
        return Element(self.tag, self.kind, self.attributes, list(children))

    def heading_level(self) -> int | None:
        if self.attributes.get("role") == "heading":
            return min(max(whole_number(self.attributes.get("level"), 2), 1), 6)
        return _HEADINGS.get(self.tag)

    def outermost(self, wanted: Callable[["Element"], object]) -> Iterator["Element"]:
        """The wanted descendants that lie in no other, in order."""
        stack = self.children[::-1]
        while stack:
            node = stack.pop()
            if isinstance(node, Element):
                if wanted(node):
                    yield node
                else:
                    stack.extend(reversed(node.children))


Node = Element | str


def build(events: Iterable[Event], max_depth: int = MAX_DEPTH) -> Element:
    root = Element("#document")
    path, children = [root], root.children
    # For each open element: None if it nests, else its kind.
    flattened: list[Kind | None] = []
    for event in events:
        if isinstance(event, str):
            children.append(clean(event))
        elif event == CLOSE:
            kind = flattened.pop()
            if kind is None:
                path.pop()
                children = path[-1].children
            elif kind != "inline":
                children.append(Element("div"))
        elif len(event) == 1:
            children.append(Kept(clean(event[0])))
        else:
            element = Element(*event)
            if element.attributes:
                element.kind = _KIND_OF_ROLE.get(element.attributes.get("role"), element.kind)
                if "mathml" in element.attributes:
                    element.children.append(clean(linear(element.attributes["mathml"])))
                elif "lines" in element.attributes:
                    lines = (row[2] for row in element.attributes["lines"])
                    element.children.append(Kept(clean("\n".join(lines))))
            children.append(element)
            nests = len(path) < max_depth * 0.75 or (len(path) < max_depth and _matters(element))
            flattened.append(None if nests else element.kind)
            if nests:
                path.append(element)
                children = element.children
    return root


def _matters(element: Element) -> bool:
    return element.tag not in _WRAPPERS or any(map(element.attributes.get, _MARKS))


def plain_events(text: str) -> list[Event]:
    """Text that is laid out already: a text file, or what an engine read."""
    return [["div", "block"], [text], CLOSE]


def clean(text: str) -> str:
    if text.isprintable() or text.replace("\n", "").replace("\xa0", "").isprintable():
        return text
    return printable(_UNSEEN.sub("", text))


def folded(text: str) -> str:
    return " ".join(clean(text).split())


def text_of(nodes: Iterable[Node]) -> str:
    """The words of these nodes on one line."""
    pieces: list[str] = []
    stack = list(nodes)[::-1]
    while stack:
        node = stack.pop()
        if isinstance(node, str):
            pieces.append(node)
        elif node.kind == "inline" and node.children:
            stack.extend(reversed(node.children))
        else:
            stack.extend((" ", *reversed(node.children), " "))
    return " ".join("".join(pieces).split())


def whole_number(value: object, default: int) -> int:
    digits = re.match(r"\s*[-+]?[0-9]{1,9}", str(value))
    return int(digits[0]) if digits else default
