"""Chrome's accessibility nodes, reduced to the ones worth reading."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from ..text.safe import json_line, printable
from .aria import STATES, TEXT_BREAK, AriaNode, merge_text
from .model import clean, folded
from .rendering import Rendering, joined

RawNode = dict[str, Any]

_DROPPED = frozenset({"InlineTextBox", "ListMarker"})
# These stand for nothing of their own: their content takes their place.
_IN_LINE = frozenset({"strong", "emphasis", "code", "subscript", "superscript", "mark", "time"})
_PLAIN = frozenset({"none", "presentation", "generic", "rowgroup"})
_RENAMED = {"image": "img", "Iframe": "iframe", "DisclosureTriangle": "button"}


@dataclass
class FrameTree:
    """One frame's nodes. The sets and the keys of `frames` are Chrome's ids of DOM nodes."""

    nodes: list[RawNode]
    concealed: set[int] = field(default_factory=set)
    secrets: set[int] = field(default_factory=set)
    frames: dict[int, "FrameTree"] = field(default_factory=dict)


def interesting(tree: FrameTree) -> list[AriaNode | str]:
    top = AriaNode("")
    path = [top]
    opened: list[bool] = []
    for raw, entering in _walk(tree):
        role = raw.get("role", {}).get("value", "none")
        node = _node(raw, role) if entering else None
        if entering:
            opened.append(node is not None)
        if node is not None:
            path[-1].children.append(node)
            path.append(node)
        elif not entering and opened.pop():
            closed = path.pop()
            closed.children = merge_text(closed.children)
        elif role == "StaticText" or role == "LineBreak":
            if entering and not raw["ignored"]:
                path[-1].children.append(clean(raw["name"]["value"]))
        elif role not in _IN_LINE:
            path[-1].children.append(TEXT_BREAK)
    return merge_text(top.children)


def verbose(tree: FrameTree) -> Rendering:
    """A JSON array of Chrome's own nodes, one to a line."""
    lines = [printable(json_line(raw)) for raw, entering in _walk(tree) if entering]
    return joined(["[", *(line + "," for line in lines[:-1]), *lines[-1:], "]"], "\n")


def _walk(tree: FrameTree) -> Iterator[tuple[RawNode, bool]]:
    """Each node as it is entered and left, with frames in their place and nothing hidden."""
    by_id = {raw["nodeId"]: raw for raw in tree.nodes}
    stack = [(raw, True) for raw in tree.nodes[:1]]
    while stack:
        raw, entering = stack.pop()
        dom_id = raw.get("backendDOMNodeId", 0)
        if not entering:
            yield raw, False
        elif dom_id not in tree.concealed and raw.get("role", {}).get("value") not in _DROPPED:
            raw = _without_hidden_text(raw, is_secret=dom_id in tree.secrets)
            yield raw, True
            if dom_id in tree.frames:
                yield from _walk(tree.frames[dom_id])
            stack.append((raw, False))
            children = (by_id.get(child) for child in reversed(raw.get("childIds", [])))
            stack.extend((child, True) for child in children if child)


def _without_hidden_text(raw: RawNode, *, is_secret: bool) -> RawNode:
    """Name sources and related nodes quote text that need not be on the screen."""
    raw = dict(raw)
    if "name" in raw:
        sources = raw["name"].get("sources", [])
        hints = (each.get("value") for each in sources if each.get("attribute") == "placeholder")
        if hint := next(hints, None):
            raw["properties"] = [*raw.get("properties", []), {"name": "placeholder", "value": hint}]
        raw["name"] = {key: value for key, value in raw["name"].items() if key != "sources"}
    if "properties" in raw:
        raw["properties"] = [
            each
            for each in raw["properties"]
            if "relatedNodes" not in each["value"]
            and not (is_secret and each["name"] == "valuetext")
        ]
    raw.pop("description", None)
    if is_secret:
        raw.pop("value", None)
        raw["childIds"] = []
    return raw


def _node(raw: RawNode, role: str) -> AriaNode | None:
    role = _RENAMED.get(role, role)
    # Roles with a capital are Chrome's own, for layout rather than meaning.
    if raw["ignored"] or role in _IN_LINE or not role[:1].islower():
        return None
    name = folded(str(raw.get("name", {}).get("value", "")))
    if role in _PLAIN and not name:
        return None
    found = {each["name"]: each["value"].get("value") for each in raw.get("properties", [])}
    found["active"] = found.get("focused")
    if role != "heading" and role != "treeitem":
        found.pop("level", None)
    tristate = {"true": True, "false": False}
    states = {key: tristate.get(found[key], found[key]) for key in STATES if found.get(key)}
    node = AriaNode(role, name, states)
    if (
        role == "link"
        and found.get("url")
        and not found["url"].startswith(("javascript:", "data:"))
    ):
        node.properties["url"] = clean(found["url"])
    if (placeholder := folded(found.get("placeholder") or "")) and placeholder != name:
        node.properties["placeholder"] = placeholder
    if role in ("slider", "progressbar", "meter") and "value" in raw:
        node.children.append(clean(str(found.get("valuetext") or raw["value"].get("value", ""))))
    return node
