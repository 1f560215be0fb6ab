"""An accessibility tree derived from the document, for what Chrome's own tree does not hold."""

import re
from collections.abc import Iterable, Iterator

from .aria import STATES, TEXT_BREAK, AriaNode, merge_text
from .controls import BUTTON_TYPES, FIELD_TAGS, field_text
from .model import Element, Kept, Node, clean, folded, text_of

_ROLE_OF_TAG = {
    "article": "article",
    "aside": "complementary",
    "blockquote": "blockquote",
    "button": "button",
    "caption": "caption",
    "dd": "definition",
    "details": "group",
    "dialog": "dialog",
    "dt": "term",
    "fieldset": "group",
    "figure": "figure",
    "footer": "contentinfo",
    "form": "form",
    "header": "banner",
    "hr": "separator",
    "iframe": "iframe",
    "li": "listitem",
    "main": "main",
    "math": "math",
    "meter": "meter",
    "nav": "navigation",
    "ol": "list",
    "p": "paragraph",
    "progress": "progressbar",
    "select": "combobox",
    "summary": "button",
    "table": "table",
    "td": "cell",
    "textarea": "textbox",
    "th": "columnheader",
    "tr": "row",
    "ul": "list",
}
_ROLE_OF_INPUT = {
    **dict.fromkeys((*BUTTON_TYPES, "file"), "button"),
    "checkbox": "checkbox",
    "number": "spinbutton",
    "radio": "radio",
    "range": "slider",
    "search": "searchbox",
}
_NAMED_BY_CONTENT = re.compile(
    "button|link|heading|(grid)?cell|(row|column)header|checkbox|radio|switch|tab|option|menuitem.*"
)


def derive(document: Element) -> list[AriaNode | str]:
    return merge_text(_nodes(document.children))


def _nodes(children: Iterable[Node]) -> Iterator[AriaNode | str]:
    ends_in_space = False
    for child in children:
        if isinstance(child, str):
            collapses = not isinstance(child, Kept)
            yield child.lstrip(" ") if collapses and ends_in_space else child
            ends_in_space = child.endswith(" ")
            continue
        ends_in_space = False
        if role := _role(child):
            yield _node(child, role)
        elif child.tag == "br":
            yield "\n"
        elif child.kind == "inline":
            yield from _nodes(child.children)
        else:
            yield from (TEXT_BREAK, *_nodes(child.children), TEXT_BREAK)


def _role(element: Element) -> str | None:
    attributes = element.attributes
    if given := re.match(r"[a-z][a-z-]{0,30}\b", attributes.get("role") or ""):
        return None if given[0] in ("none", "presentation", "generic") else given[0]
    if "collapsed" in attributes:
        return "group"
    if element.heading_level():
        return "heading"
    if element.tag == "input":
        return _ROLE_OF_INPUT.get(attributes.get("type", ""), "textbox")
    if element.tag == "img":
        return "img" if attributes.get("alt") else None
    if attributes.get("listbox"):
        return "listbox"
    return "link" if "href" in attributes else _ROLE_OF_TAG.get(element.tag)


def _node(element: Element, role: str) -> AriaNode:
    attributes = element.attributes
    name = folded(attributes.get("label") or attributes.get("alt") or "")
    if "collapsed" in attributes:
        name = f"collapsed: {folded(attributes['collapsed'])}".removesuffix(": ")
    states = {state: attributes.get(state) for state in STATES}
    node = AriaNode(role, name, states | {"level": element.heading_level()})
    if attributes.get("href") and not attributes["href"].startswith(("javascript:", "data:")):
        node.properties["url"] = clean(attributes["href"])
    if attributes.get("placeholder"):
        node.properties["placeholder"] = folded(attributes["placeholder"])
    if "options" in attributes:
        node.children += (
            AriaNode("option", folded(label), {"selected": on})
            for label, on in attributes["options"]
        )
    elif element.tag in FIELD_TAGS and attributes.get("type") in BUTTON_TYPES:
        node.name = name or folded(field_text(attributes))
    elif element.tag in FIELD_TAGS:
        node.children = merge_text([clean(attributes.get("value") or "")])
    else:
        node.children = merge_text(_nodes(element.children))
        if extra := attributes.get("reading") or (not node.children and attributes.get("icon")):
            node.children.insert(0, folded(extra))
        if not name and _NAMED_BY_CONTENT.fullmatch(role):
            node.name = text_of([element])
    return node
