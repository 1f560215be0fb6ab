"""A document cut into runs of inline content, each of which an article keeps or drops."""

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from .model import Element, Node, text_of

WHOLE_TAGS = frozenset({"pre", "table", "blockquote"})

_NOT_A_LETTER = re.compile(r"[\W_]+")
_SURROUNDINGS = re.compile(r"\b(?:figure|footer|form|header|nav(?:header|footer|box)?|comments)\b")

Ancestors = tuple[Element, ...]


@dataclass
class Run:
    """Inline content between two block boundaries."""

    nodes: list[Node]
    letters: str
    heading: int | None
    # The table, quotation or code block that it lies in, which is kept or dropped as one.
    group: Element | None
    # The blocks around it, outermost first.
    path: Ancestors
    kept: bool = False

    @cached_property
    def setting(self) -> tuple[tuple[str, str | None], ...]:
        """The tags and classes of the nearest blocks around it."""
        return tuple((each.tag, each.attributes.get("class")) for each in self.path[-3:])

    @property
    def is_link(self) -> bool:
        links = Element("div", children=self.nodes).outermost(lambda inner: inner.tag == "a")
        return len(letters_of(text_of(links))) > 0.7 * len(self.letters)


def split(
    element: Element, runs: list[Run], heading: int | None, group: Element | None, outer: Ancestors
) -> Element:
    """A copy of the element in which an empty string stands for each run."""
    heading = heading or element.heading_level()
    if element.tag in WHOLE_TAGS and not any(
        element.outermost(lambda inner: inner.kind == "table")
    ):
        group = group or element
    path = (*outer, element)
    children: list[Node] = []
    for is_inline, nodes in groupby(element.children, _is_inline):
        if is_inline:
            run = list(nodes)
            runs.append(Run(run, letters_of(text_of(run)), heading, group, path))
            children.append("")
        else:
            children += (
                split(n, runs, heading, group, path) for n in nodes if isinstance(n, Element)
            )
    return element.with_children(children)


def _is_inline(node: Node) -> bool:
    return isinstance(node, str) or (node.kind == "inline" and all(map(_is_inline, node.children)))


def letters_of(text: str) -> str:
    return _NOT_A_LETTER.sub("", text).lower()


def is_surrounding(element: Element) -> bool:
    names = (element.attributes.get(name) or "" for name in ("id", "class"))
    return bool(_SURROUNDINGS.search(" ".join((element.tag, *names))))


def shared_ancestors(first: Run, last: Run) -> Ancestors:
    return first.path[: sum(a is b for a, b in zip(first.path, last.path, strict=False))]
