"""An accessibility tree derived from the document, with the roles and names of HTML and ARIA."""

import re
from dataclasses import dataclass, replace
from itertools import groupby

from .aria import STATES, TEXT_BREAK, AriaNode, merge_text
from .controls import BUTTON_TYPES, FIELD_TAGS, field_text
from .inline import script_marks
from .model import Element, Kept, Node, clean, folded, text_of, whole_number

_ROLE_OF_TAG = {
    "address": "group",
    "article": "article",
    "aside": "complementary",
    "blockquote": "blockquote",
    "button": "button",
    "caption": "caption",
    "dd": "definition",
    "del": "deletion",
    "details": "group",
    "dfn": "term",
    "dialog": "dialog",
    "dt": "term",
    "fieldset": "group",
    "figure": "figure",
    "footer": "contentinfo",
    "form": "form",
    "header": "banner",
    "hgroup": "group",
    "hr": "separator",
    "iframe": "iframe",
    "ins": "insertion",
    "li": "listitem",
    "main": "main",
    "math": "math",
    "menu": "list",
    "meter": "meter",
    "nav": "navigation",
    "ol": "list",
    "output": "status",
    "p": "paragraph",
    "progress": "progressbar",
    "s": "deletion",
    "search": "search",
    "select": "combobox",
    "summary": "button",
    "table": "table",
    "td": "cell",
    "textarea": "textbox",
    "th": "columnheader",
    "tr": "row",
    "ul": "list",
} | {f"h{level}": "heading" for level in range(1, 7)}
_ROLE_OF_INPUT = {
    **dict.fromkeys((*BUTTON_TYPES, "file"), "button"),
    "checkbox": "checkbox",
    "number": "spinbutton",
    "radio": "radio",
    "range": "slider",
    "search": "searchbox",
}
_NAMED_BY_CONTENT = frozenset(
    "button cell checkbox columnheader gridcell heading link menuitem menuitemcheckbox "
    "menuitemradio option radio rowheader switch tab term tooltip treeitem".split()
)
_CONTROLS = frozenset(
    "button checkbox combobox link listbox menuitem menuitemcheckbox menuitemradio option radio "
    "searchbox slider spinbutton switch tab textbox treeitem".split()
)
# The content of these takes their place, unless they have a name.
_PLAIN = frozenset(
    "code emphasis generic mark none presentation rowgroup strong subscript superscript "
    "time".split()
)
_ROLES = frozenset(
    "alert alertdialog application comment document feed grid img log marquee menu menubar note "
    "radiogroup region scrollbar suggestion tablist tabpanel timer toolbar tree treegrid".split()
).union(_ROLE_OF_TAG.values(), _NAMED_BY_CONTENT, _CONTROLS, _PLAIN)
_NOT_IN_NAMES = frozenset({"grid", "listbox", "menu", "navigation", "table", "tree"})
_SECTIONS = frozenset({"article", "aside", "main", "nav", "section"})
_IN_SECTION = {"banner": "sectionheader", "contentinfo": "sectionfooter"}
_SETS_PLACE = _SECTIONS | {"tr", "ul", "ol"}

_Content = list[AriaNode | str]


@dataclass(frozen=True, slots=True)
class _Place:
    """What an element's ancestors add to its role and states."""

    in_section: bool = False
    in_plain_list: bool = False
    row_has_data: bool = False
    disabled: bool = False
    tree_level: int = 0


def derive(document: Element) -> _Content:
    content: _Content = []
    _Deriver().add(document.children, content, _Place())
    return _merged(content)


class _Deriver:
    def __init__(self) -> None:
        # All that a screen reader would say so far. A name from content is a stretch of it.
        self._spoken: list[str] = []

    def add(self, children: list[Node], content: _Content, place: _Place) -> None:
        for child in children:
            if isinstance(child, str):
                self._spoken.append(child)
                last = content[-1] if content else None
                is_after_space = type(last) is str and last.endswith(" ")
                content.append(
                    child.lstrip(" ") if is_after_space and type(child) is str else child
                )
            elif child.tag == "br":
                self._spoken.append(" ")
                content.append(Kept("\n"))
            elif child.tag in ("sup", "sub") and self._spoken:
                opening, closing = script_marks(child.tag, self._spoken[-1][-1:], text_of([child]))
                marked = child.with_children(filter(None, (opening, *child.children, closing)))
                self._element(marked, content, place)
            else:
                self._element(child, content, place)

    def _element(self, element: Element, content: _Content, place: _Place) -> None:
        attributes, spoken = element.attributes, self._spoken
        is_silent = "silent" in attributes
        if is_silent and not any(element.outermost(_is_field)) and not _shows_something(element):
            return
        role = _role(element, place)
        is_apart = element.kind != "inline" or "boxed" in attributes or role == "deletion"
        if is_apart:
            spoken.append(" ")
        start = len(spoken)
        inner = _within(element, role, place)
        if role:
            node = self._node(element, role, inner)
            content.append(node if node.children or role != "paragraph" else TEXT_BREAK)
        elif is_apart:
            content.append(TEXT_BREAK)
            self.add(element.children, content, inner)
            content.append(TEXT_BREAK)
        else:
            self.add(element.children, content, inner)
        if is_silent or role in _NOT_IN_NAMES or (role == "group" and place.tree_level):
            del spoken[start:]
        elif attributes and (given := _given_name(element) or attributes.get("spoken")):
            spoken[start:] = [f" {given} "]
        if is_apart:
            spoken.append(" ")

    def _node(self, element: Element, role: str, place: _Place) -> AriaNode:
        attributes, start = element.attributes, len(self._spoken)
        node = AriaNode(role, folded(_given_name(element)) if attributes else "", {}, {}, [])
        if element.tag in FIELD_TAGS:
            _fill_field(node, element)
        else:
            self.add(element.children, node.children, place)
            node.children = _merged(node.children)
            if not node.name and role in _NAMED_BY_CONTENT:
                node.name = folded("".join(self._spoken[start:]))
        if attributes:
            _add_attributes(node, element)
        if role == "heading":
            node.states["level"] = element.heading_level()
        elif role == "treeitem":
            node.states["level"] = whole_number(attributes.get("level"), place.tree_level)
        if place.disabled and role in _CONTROLS:
            node.states["disabled"] = True
        return node


def _merged(content: _Content) -> _Content:
    """Without the text of a label that only repeats the name of the toggle beside it."""
    merged = merge_text(content)
    if len(merged) < 2 or not any(map(_toggle_name, merged)):
        return merged
    names = [None, *map(_toggle_name, merged), None]
    return [each for at, each in enumerate(merged) if each not in (names[at], names[at + 2])]


def _toggle_name(node: AriaNode | str) -> str | None:
    return None if isinstance(node, str) or "checked" not in node.states else node.name


def _is_field(element: Element) -> bool:
    return element.tag in FIELD_TAGS


def _shows_something(element: Element) -> bool:
    return "checked" in element.attributes or bool(text_of([element]))


def _given_name(element: Element) -> str:
    attributes = element.attributes
    if "collapsed" in attributes:
        return f"collapsed: {folded(attributes['collapsed'])}".removesuffix(": ")
    tip = attributes.get("title") if element.tag == "img" else None
    return attributes.get("label") or attributes.get("alt") or tip or ""


def _role(element: Element, place: _Place) -> str | None:
    role = _ROLE_OF_TAG.get(element.tag)
    if element.attributes:
        role = _stated_role(element, role)
        if "role" in element.attributes:
            return role
    if role == "columnheader":
        scope = element.attributes.get("scope") or ("row" if place.row_has_data else "col")
        return "rowheader" if scope.startswith("row") else role
    if place.in_section and role in _IN_SECTION:
        return _IN_SECTION[role]
    return None if place.in_plain_list and role == "listitem" else role


def _stated_role(element: Element, of_tag: str | None) -> str | None:
    attributes, tag = element.attributes, element.tag
    is_named = bool(attributes.get("label"))
    for given in (attributes.get("role") or "").lower().split():
        if given in _PLAIN:
            return "generic" if is_named and given == "generic" else None
        if given in _ROLES or re.fullmatch("(doc|graphics)-[a-z]{1,20}", given):
            return given
    if "collapsed" in attributes:
        return "group"
    if tag == "input":
        usual = "combobox" if "suggests" in attributes else "textbox"
        return _ROLE_OF_INPUT.get(attributes.get("type", ""), usual)
    if tag in ("img", "svg"):
        return "img" if is_named or attributes.get("alt") or attributes.get("title") else None
    if attributes.get("listbox"):
        return "listbox"
    if "href" in attributes:
        return "link"
    if of_tag or not is_named:
        return of_tag
    return "region" if tag == "section" else "generic"


def _within(element: Element, role: str | None, place: _Place) -> _Place:
    tag = element.tag
    if tag in _SETS_PLACE:
        if tag == "tr":
            has_data = any(getattr(cell, "tag", "") == "td" for cell in element.children)
            if has_data != place.row_has_data:
                place = replace(place, row_has_data=has_data)
        elif tag in _SECTIONS:
            place = replace(place, in_section=True)
        elif (role is None) != place.in_plain_list:
            place = replace(place, in_plain_list=role is None)
    if role == "treeitem":
        place = replace(place, tree_level=place.tree_level + 1)
    return replace(place, disabled=True) if element.attributes.get("disabled") else place


def _fill_field(node: AriaNode, field: Element) -> None:
    attributes = field.attributes
    if "options" in attributes:
        options = attributes["options"]
        choices = zip(
            options, attributes.get("choices") or [(None, False)] * len(options), strict=True
        )
        for group, members in groupby(choices, lambda choice: choice[1][0]):
            nodes: _Content = [
                AriaNode("option", folded(label), {"selected": on, "disabled": is_disabled})
                for (label, on), (_, is_disabled) in members
            ]
            node.children += [AriaNode("group", folded(group), children=nodes)] if group else nodes
    elif attributes.get("type") in BUTTON_TYPES:
        node.name = node.name or folded(field_text(attributes))
    else:
        node.children = merge_text([clean(attributes.get("value") or "")])
        if attributes.get("type") == "file":
            node.name = node.name or "Choose File"


def _add_attributes(node: AriaNode, element: Element) -> None:
    attributes = element.attributes
    if not attributes.keys().isdisjoint(STATES):
        node.states = {s: attributes[s] for s in STATES if s in attributes and s != "level"}
    if (url := attributes.get("href")) and not url.startswith(("javascript:", "data:")):
        node.properties["url"] = clean(url)
    if not node.name:
        node.name = folded(attributes.get("title") or attributes.get("placeholder") or "")
    if (hint := attributes.get("placeholder")) and folded(hint) != node.name:
        node.properties["placeholder"] = folded(hint)
    if extra := attributes.get("reading") or (not node.children and attributes.get("icon")):
        node.children.insert(0, folded(extra))
