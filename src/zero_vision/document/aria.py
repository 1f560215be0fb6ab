"""An accessibility tree, and its YAML in the shape of Playwright's snapshots."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from json.encoder import encode_basestring

from ..text.safe import json_line
from .model import MAX_DEPTH
from .rendering import Heading, Rendering, joined

STATES = ("checked", "disabled", "expanded", "active", "level", "pressed", "selected")
TEXT_BREAK = "\0"  # Put between the texts of two blocks. Page text has no control characters.
MAX_NAME_CHARS = 900  # YAML allows a key of 1,024 characters; a longer name becomes content.

_MISREAD_FROM_START = re.compile(
    r"""[-?:,\[\]{}#&*!|>'"%@` ]|$"""
    r"|(?i:y|n|yes|no|true|false|on|off|null|~|=|<<|[-+]?\.(?:inf|nan))$"
    r"|[-+.]?[0-9][-+.:_0-9a-fA-FoxXTtZ ]*$|\._*$"
)


@dataclass(slots=True)
class AriaNode:
    role: str
    name: str = ""
    states: dict[str, object] = field(default_factory=dict)
    properties: dict[str, str] = field(default_factory=dict)
    children: list["AriaNode | str"] = field(default_factory=list)


def merge_text(children: Sequence[AriaNode | str]) -> list[AriaNode | str]:
    """Join neighbouring texts up to each break, and drop the blank ones."""
    merged: list[AriaNode | str] = []
    run = ""
    for child in (*children, None):
        if isinstance(child, str):
            run += child
            continue
        if run:
            merged += filter(None, map(str.strip, run.replace("\xa0", " ").split(TEXT_BREAK)))
            run = ""
        if child is not None:
            merged.append(child)
    return merged


def to_yaml(nodes: Iterable[AriaNode | str]) -> Rendering:
    lines: list[str] = []
    headings: list[tuple[int, int, str]] = []
    stack = [(node, 0) for node in reversed(list(nodes))]
    uid = 0
    while stack:
        node, depth = stack.pop()
        start = "  " * depth + "- "
        if isinstance(node, str):
            lines.append(f"{start}text: {_scalar(node)}")
            continue
        uid += 1
        name, children = node.name, node.children
        if node.role == "heading":
            level = node.states.get("level")
            headings.append((len(lines), level if isinstance(level, int) else 2, name))
        quoted = name and _quoted(name)
        if len(quoted) + name.count("'") > MAX_NAME_CHARS:
            quoted, children = "", children or [name]
        elif len(children) == 1 and isinstance(children[0], str) and children[0] == name:
            children = []
        key = start + _key(node, quoted, uid)
        if not node.properties and len(children) == 1 and isinstance(children[0], str):
            lines.append(f"{key}: {_scalar(children[0])}")
        elif depth >= MAX_DEPTH:
            lines.append(key)
            stack.extend((child, depth) for child in reversed(children))
        else:
            lines.append(key + (":" if children or node.properties else ""))
            for label, value in node.properties.items():
                lines.append(f"  {start}/{label}: {_scalar(value)}")
            if children:
                stack += [(child, depth + 1) for child in reversed(children)]
    rendering = joined(lines, "\n")
    starts = rendering.block_starts
    found = [Heading(starts[line], level, title) for line, level, title in headings]
    return Rendering(rendering.text, starts, found)


def _key(node: AriaNode, quoted_name: str, uid: int) -> str:
    key = f"{node.role} {quoted_name}" if quoted_name else node.role
    for state in STATES if node.states else ():
        if value := node.states.get(state):
            key += f" [{state}]" if value is True else f" [{state}={value}]"
    key += f" [uid=e{uid}]"
    return "'" + key.replace("'", "''") + "'" if ": " in key or " #" in key else key


def _scalar(text: str) -> str:
    is_misread = (
        ": " in text or " #" in text or text.endswith((":", " ")) or _MISREAD_FROM_START.match(text)
    )
    return _quoted(text) if is_misread or not text.isprintable() else text


def _quoted(text: str) -> str:
    return encode_basestring(text) if text.isprintable() else json_line(text)
