"""HTML that no browser has drawn, as the events of the document model."""

import re
from collections.abc import Iterator
from typing import Any
from urllib.parse import urljoin

from selectolax.lexbor import LexborHTMLParser, LexborNode, SelectolaxError

from ..messages import Message, Option
from .model import CLOSE, Event, Kind, folded
from .styles import Styles
from .view import bad_selector

SHELL_CHARS = 200
FADED_LETTERS = 30
MAX_FORMULA_DEPTH = 40

_KINDS: dict[str, Kind] = {"table": "table", "tr": "row", "td": "cell", "th": "cell"}
_BLOCK = re.compile(
    "address|article|aside|blockquote|body|caption|center|d[dlt]|details|dialog|div|fieldset"
    "|figcaption|figure|footer|form|h[1-6r]|header|hgroup|html|legend|li|main|menu|nav|[ou]l"
    "|p|pre|search|section|summary|t(?:body|foot|head)|text|xmp"
)
_NEVER_DRAWN = re.compile(
    "annotation(?:-xml)?|datalist|defs|desc|head|metadata|noembed|noframes|rp|script|style|symbol"
    "|template|title"
)
_LEAVES = frozenset(
    {"audio", "canvas", "frame", "iframe", "meter", "progress", "select", "textarea", "video"}
)
_COPIED = ("id", "class", "itemprop", "role", "alt", "colspan", "rowspan", "start", "placeholder")
_MARKERS = {"a": "lower-alpha", "A": "upper-alpha", "i": "lower-roman", "I": "upper-roman"}
_COLLAPSIBLE = re.compile("[ \t\n\r\f]+")
_NO_SIZE = re.compile(r"font-size\s*:\s*0(?:px|r?em)?\s*(?:[;!]|$)", re.IGNORECASE)
_MASKED = re.compile(r"text-security\s*:(?!\s*none)", re.IGNORECASE)
_SECRET_NAME = re.compile("pass|pwd|secret|token", re.IGNORECASE)
_FORWARDS = re.compile(r"""[\s\d.]*+[;,]?+\s*+(?:url\s*=\s*)?+['"]?([^'"]+)""", re.IGNORECASE)
_SETS_LOCATION = re.compile(
    r"""(?:\b(?:window|document|top|self|parent)\.|(?<!let )(?<!var )(?<!const )(?<![\w.?&$'"-]))"""
    r"location(?:(?:\.href)?\s*=(?![=>])|\.(?:replace|assign)\()"
)
_MOUNT_POINTS = "#root, #app, #__next, #__nuxt, #___gatsby, #svelte, app-root, [ng-app]"


class Markup:
    def __init__(self, source: str, url: str) -> None:
        self._tree = LexborHTMLParser(source)
        base = self._tree.css_first("base[href]")
        self._base = _resolve(url, base.attributes["href"] or "") if base else url
        title = self._tree.css_first("head > title")
        self.title = folded(title.text()) if title else ""
        self._faded_letters = 0

    def is_app_shell(self, text: str) -> bool:
        """Almost no text, and a sign that scripts would have supplied it."""
        if len(text) >= SHELL_CHARS:
            return False
        asks = any("javascript" in node.text().lower() for node in self._tree.css("noscript"))
        is_empty = text.lower().rstrip(".… ") in ("", "loading")
        is_blank = is_empty and self._tree.css_first("script") is not None
        return asks or is_blank or self._tree.css_first(_MOUNT_POINTS) is not None

    def gaps(self, text: str) -> Iterator[str]:
        """What a browser would show besides the `events`, whose text this is, or instead."""
        refreshes = self._tree.css("head > meta[http-equiv=refresh i]")
        if len(text) < SHELL_CHARS and not refreshes and self._sets_location():
            yield Message(
                "a script may forward this page to another; ", Option("navigate"), " follows it"
            )
        if self._faded_letters >= FADED_LETTERS and self._tree.css_first("script"):
            yield Message(
                "some text is hidden but keeps its place, so a script may fade it in; ",
                Option("navigate"),
                " with ",
                Option("scroll"),
                " reads it if so",
            )
        if self._tree.css_first("template[shadowrootmode]"):
            yield Message("the page's shadow DOM was not read; ", Option("navigate"), " reads it")
        for node in refreshes:
            yield from forwarding(node.attrs.get("content") or "", self._base)

    def _sets_location(self) -> bool:
        """The script of a page with controls, such as a login form, waits until they are used."""
        is_form = self._tree.css_first("input:not([type=hidden i]), button, select, textarea")
        scripts = [] if is_form else [node.text() for node in self._tree.css("script")]
        scripts += (node.attrs.get("onload") or "" for node in self._tree.css("body"))
        return any(map(_SETS_LOCATION.search, scripts))

    def events(self, selector: str | None = None, *, collapsed: bool = False) -> Iterator[Event]:
        chosen = self._matching(selector) if selector else set()
        styles = Styles(self._tree)
        streamed, stand_ins = _streamed_parts(self._tree)
        # A short <noscript> is a notice that few people see. A long one is the page itself.
        notices = (n for n in self._tree.css("noscript") if len(folded(n.text())) < SHELL_CHARS)
        hidden = styles.hidden | {node.mem_id for node in notices}
        formulas = {_drawing_of(math).mem_id: math for math in self._tree.css("math")}
        stack: list[tuple[LexborNode | list[Any] | None, bool]] = [(self._tree.root, False)]
        while stack:
            node, keeps_spaces = stack.pop()
            if node is None:
                yield CLOSE
            elif isinstance(node, list):
                yield node
            elif (key := node.mem_id) in stand_ins:
                continue
            elif part := streamed.pop(key, None):
                stack.extend((child, keeps_spaces) for child in reversed(_drawn_children(part)))
            elif node.is_text_node:
                text = " " * (key in styles.parted and not keeps_spaces) + (node.text_content or "")
                yield [text] if keeps_spaces else _COLLAPSIBLE.sub(" ", text)
            elif node.is_element_node:
                tag, written = node.tag or "", node.attributes
                is_hidden = tag not in ("html", "body") and (
                    key in hidden or _is_hidden(node, tag, written)
                )
                is_closed = is_hidden and collapsed and _is_panel(written)
                if is_hidden and not is_closed:
                    if key in styles.faded and not _is_hidden(node, tag, written):
                        self._faded_letters += sum(map(str.isalpha, node.text()))
                    continue
                if key in styles.parted and not keeps_spaces:
                    yield " "
                if math := formulas.get(key):
                    yield from (_formula(math, key in chosen), CLOSE)
                    continue
                attributes = self._attributes(node, tag, written)
                if key in chosen:
                    attributes["chosen"] = True
                if is_closed:
                    attributes["collapsed"] = written.get("aria-label") or ""
                attributes |= {"unfolded": True} if collapsed and tag == "select" else {}
                yield [tag, "block" if is_closed else _kind(key, tag, styles), attributes]
                keeps_spaces |= tag == "pre" or key in styles.spaced
                stack.append((None, False))
                children = _drawn_children(node)
                if collapsed and tag == "details" and "open" not in written:
                    shown = {child.mem_id for child in children}
                    inside = [c for c in node.iter(include_text=True) if c.mem_id not in shown]
                    stack.append((None, False))
                    stack.extend((child, keeps_spaces) for child in reversed(inside))
                    stack.append((["div", "block", {"collapsed": ""}], False))
                stack.extend((child, keeps_spaces) for child in reversed(children))

    def _matching(self, selector: str) -> set[int]:
        try:
            return {node.mem_id for node in self._tree.css(selector)}
        except SelectolaxError:
            raise bad_selector(selector) from None

    def _attributes(self, node: LexborNode, tag: str, written: dict[str, Any]) -> dict[str, Any]:
        attributes = {name: written[name] for name in _COPIED if written.get(name)}
        attributes |= {n[5:]: written[n] for n in ("aria-label", "aria-level") if written.get(n)}
        if written.get("role") and (checked := written.get("aria-checked")):
            attributes["checked"] = checked if checked == "mixed" else checked == "true"
        if tag == "a" and (href := (written.get("href") or "").strip()):
            attributes["href"] = href if href.startswith("#") else _resolve(self._base, href)
        elif tag in ("img", "iframe", "frame") and (source := written.get("src")):
            attributes["src"] = "" if source.startswith("data:") else _resolve(self._base, source)
        elif tag == "ol":
            attributes["reversed"] = "reversed" in written
        elif tag == "li":
            attributes["number"] = written.get("value")
            if node.parent and (marker := _MARKERS.get(node.parent.attributes.get("type") or "")):
                attributes["marker"] = marker
        elif tag == "pre" and (code := node.css_first("code")):
            attributes["class"] = (
                f"{written.get('class') or ''} {code.attributes.get('class') or ''}"
            )
        elif tag in ("input", "textarea", "select", "button", "progress", "meter"):
            attributes |= _field(node, tag, written)
        return attributes


def forwarding(refresh: str, base: str) -> Iterator[str]:
    """A warning if this value of a Refresh header, or of its <meta>, names an address."""
    if target := _FORWARDS.match(refresh):
        yield f"the page forwards to {_resolve(base, target[1])}; read that address"


def _field(node: LexborNode, tag: str, written: dict[str, Any]) -> dict[str, Any]:
    kind = (written.get("type") or "text").lower()
    field: dict[str, Any] = {"type": kind, "disabled": "disabled" in written}
    purpose, style = (written.get(name) or "" for name in ("autocomplete", "style"))
    is_choice = tag == "select" or written.get("role") == "combobox"
    names = " ".join(written.get(name) or "" for name in ("name", "id", "aria-label"))
    # Pages also write this just to keep autofill off.
    is_plain = purpose == "new-password" and is_choice and not _SECRET_NAME.search(names)
    if kind == "password" or ("password" in purpose and not is_plain) or _MASKED.search(style):
        return field | {"type": "password"}
    if kind in ("checkbox", "radio"):
        return field | {"checked": "checked" in written}
    if tag != "select":
        return field | {"value": node.text() if tag == "textarea" else written.get("value")}
    listed = node.css("option:is(:not([hidden]), [selected], :first-child)")
    options = [[folded(each.text()), "selected" in each.attributes] for each in listed]
    if options and "multiple" not in written and not any(on for _, on in options):
        options[0][1] = True
    value = ", ".join(str(label) for label, on in options if on)
    return field | {"value": value, "options": options, "listbox": "multiple" in written}


def _is_panel(written: dict[str, Any]) -> bool:
    is_findable = written.get("hidden") == "until-found"
    return is_findable or written.get("role") in ("tabpanel", "menu", "listbox")


def _drawing_of(math: LexborNode) -> LexborNode:
    """The element that holds both a <math> and a picture of it, or else the <math> itself."""

    def others(parent: LexborNode, child: LexborNode) -> list[LexborNode]:
        nodes = (node for node in parent.iter(include_text=True) if node.mem_id != child.mem_id)
        return [node for node in nodes if node.is_element_node or node.text().strip()]

    wrapper = math.parent
    if wrapper is None or wrapper.parent is None or others(wrapper, math):
        return math
    pictures = others(wrapper.parent, wrapper)
    are_pictures = all(
        node.is_element_node and node.attributes.get("aria-hidden") == "true" for node in pictures
    )
    return wrapper.parent if pictures and are_pictures else math


def _formula(math: LexborNode, is_chosen: bool) -> Event:
    source = math.css_first('annotation[encoding="application/x-tex"]')
    latex = source.text() if source else math.attributes.get("alttext")
    attributes = {"mathml": _nested(math, MAX_FORMULA_DEPTH), "latex": latex, "chosen": is_chosen}
    return ["math", "block" if math.attributes.get("display") == "block" else "inline", attributes]


def _nested(node: LexborNode, depth: int) -> Any:
    if not node.is_element_node or not depth:
        return "" if node.is_comment_node else node.text()
    attributes = {name: value or "" for name, value in node.attributes.items()}
    children = (_nested(child, depth - 1) for child in node.iter(include_text=True))
    return [node.tag, attributes, *children]


def _kind(key: int, tag: str, styles: Styles) -> Kind:
    is_block = key in styles.blocks or _BLOCK.fullmatch(tag)
    return _KINDS.get(tag, "block" if is_block and key not in styles.inlines else "inline")


def _is_hidden(node: LexborNode, tag: str, written: dict[str, Any]) -> bool:
    style = written.get("style") or ""
    return bool(
        _NEVER_DRAWN.fullmatch(tag)
        or "hidden" in written
        or (tag == "dialog" and "open" not in written)
        or (tag == "input" and (written.get("type") or "").lower() == "hidden")
        or "popover" in written
        # A child element may set its own size again.
        or (style and _NO_SIZE.search(style) and not any(c.is_element_node for c in node.iter()))
    )


def _drawn_children(node: LexborNode) -> list[LexborNode]:
    children = [] if node.tag in _LEAVES else list(node.iter(include_text=True))
    if node.tag == "details" and "open" not in node.attributes:
        return [child for child in children if child.tag == "summary"][:1]
    return children


def _streamed_parts(tree: LexborHTMLParser) -> tuple[dict[int, LexborNode], set[int]]:
    """React sends a page's slow parts last and hidden, for its script to put in their places.

    Gives the part for each place, and the nodes that only stand in until it comes.
    """
    sent = {(node.id or "")[2:]: node for node in tree.css('[id^="S:"]')}
    parts, stand_ins = {}, set()
    for place in tree.css('template[id^="B:"], template[id^="P:"]') if sent else ():
        kind, _, number = (place.id or "").partition(":")
        if number in sent:
            parts[place.mem_id] = sent.pop(number)
            node, depth = place.next, int(kind == "B")
            while node and depth:
                stand_ins.add(node.mem_id)
                mark = node.html or "" if node.is_comment_node else ""
                depth += mark.startswith("<!--$") - mark.startswith("<!--/$")
                node = node.next
    return parts, stand_ins


def _resolve(base: str, reference: str) -> str:
    try:
        return urljoin(base, reference)
    except ValueError:
        return reference
