"""HTML that no browser has drawn, as the events of the document model."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any
from urllib.parse import urljoin

from selectolax.lexbor import LexborHTMLParser, LexborNode, SelectolaxError

from ..errors import UsageError
from ..messages import Message, Option
from .model import CLOSE, Event, Kind, folded
from .view import bad_selector

MAX_STYLE_RULES = 300
SHELL_CHARS = 200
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
_HIDES = re.compile(
    r"(?:^|[;\s])(?:display\s*:\s*none|visibility\s*:\s*(?:hidden|collapse)|opacity\s*:\s*0(?:\.0+)?"
    r"|clip\s*:\s*rect\((?:\s*[01](?:px)?\s*,?){4}\)|clip-path\s*:\s*inset\((?:50|100)%\)"
    r"|(?:left|top|text-indent)\s*:\s*-\d{4,}px)\s*(?:[;!]|$)",
    re.IGNORECASE,
)
_SHOWS = re.compile(r"(?:^|[;\s])(?:display\s*:(?!\s*none)|visibility\s*:\s*visible|animation)")
_KEEPS_SPACES = re.compile(r"white-space\s*:\s*(?:pre|break-spaces)", re.IGNORECASE)
_NO_SIZE = re.compile(r"font-size\s*:\s*0(?:px|r?em)?\s*(?:[;!]|$)", re.IGNORECASE)
_DISPLAY = re.compile(r"display\s*:\s*(?:(inline)|block|flex|grid)", re.IGNORECASE)
_MASKED = re.compile(r"text-security\s*:(?!\s*none)", re.IGNORECASE)
_SECRET_NAME = re.compile("pass|pwd|secret|token", re.IGNORECASE)
_FORWARDS = re.compile(r"""url\s*=\s*['"]?([^'"]+)""", re.IGNORECASE)
_MOUNT_POINTS = "#root, #app, #__next, #__nuxt, #___gatsby, #svelte, app-root, [ng-app]"


class Markup:
    def __init__(self, source: str, url: str) -> None:
        self._tree = LexborHTMLParser(source)
        base = self._tree.css_first("base[href]")
        self._base = _resolve(url, base.attributes["href"] or "") if base else url
        title = self._tree.css_first("head > title")
        self.title = folded(title.text()) if title else ""

    def is_app_shell(self, text: str) -> bool:
        """Almost no text, and a sign that scripts would have supplied it."""
        if len(text) >= SHELL_CHARS:
            return False
        asks = any("javascript" in node.text().lower() for node in self._tree.css("noscript"))
        is_empty = text.lower().rstrip(".… ") in ("", "loading")
        is_blank = is_empty and self._tree.css_first("script") is not None
        return asks or is_blank or self._tree.css_first(_MOUNT_POINTS) is not None

    def gaps(self) -> Iterator[str]:
        """What a browser would show besides, or instead."""
        if self._tree.css_first("template[shadowrootmode]"):
            yield Message("the page's shadow DOM was not read; ", Option("navigate"), " reads it")
        for node in self._tree.css("head > meta[http-equiv=refresh i]"):
            if target := _FORWARDS.search(node.attrs.get("content") or ""):
                yield f"the page forwards to {_resolve(self._base, target[1])}; read that address"

    def events(self, selector: str | None = None, *, collapsed: bool = False) -> Iterator[Event]:
        chosen = self._matching(selector) if selector else set()
        hidden = self._hidden_by_sheets()
        # A short <noscript> is a notice that few people see. A long one is the page itself.
        notices = (n for n in self._tree.css("noscript") if len(folded(n.text())) < SHELL_CHARS)
        hidden |= {node.mem_id for node in notices}
        formulas = {_drawing_of(math).mem_id: math for math in self._tree.css("math")}
        stack: list[tuple[LexborNode | list[Any] | None, bool]] = [(self._tree.root, False)]
        while stack:
            node, keeps_spaces = stack.pop()
            if node is None:
                yield CLOSE
            elif isinstance(node, list):
                yield node
            elif node.is_text_node:
                text = node.text_content or ""
                yield [text] if keeps_spaces else _COLLAPSIBLE.sub(" ", text)
            elif node.is_element_node:
                tag, written = node.tag or "", node.attributes
                is_hidden = tag not in ("html", "body") and (
                    node.mem_id in hidden or _is_hidden(node, tag, written)
                )
                is_closed = is_hidden and collapsed and _is_panel(written)
                if is_hidden and not is_closed:
                    continue
                if math := formulas.get(node.mem_id):
                    yield from (_formula(math, node.mem_id in chosen), CLOSE)
                    continue
                attributes = self._attributes(node, tag, written)
                if node.mem_id in chosen:
                    attributes["chosen"] = True
                style = written.get("style") or ""
                if is_closed:
                    attributes["collapsed"] = written.get("aria-label") or ""
                attributes |= {"unfolded": True} if collapsed and tag == "select" else {}
                yield [tag, "block" if is_closed else _kind(tag, style), attributes]
                keeps_spaces |= tag == "pre" or bool(_KEEPS_SPACES.search(style))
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

    def _hidden_by_sheets(self) -> set[int]:
        """What the page's own <style> rules always hide, and none of them shows again."""
        rules = [
            rule for sheet in self._tree.css("style:not([media])") for rule in _rules(sheet.text())
        ]
        hiding = [selector for selector, body, always in rules if always and _HIDES.search(body)]
        hidden = self._matching_any(hiding[:MAX_STYLE_RULES])
        showing = [selector for selector, body, _ in rules if hidden and _SHOWS.search(body)]
        return hidden - self._matching_any([s for s in showing if re.search(r"[.#\[]", s)])

    def _matching_any(self, selectors: list[str]) -> set[int]:
        found: set[int] = set()
        for selector in selectors[:MAX_STYLE_RULES]:
            with suppress(UsageError):
                found |= self._matching(selector)
        return found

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


def _kind(tag: str, style: str) -> Kind:
    display = _DISPLAY.search(style)
    is_block = not display[1] if display else _BLOCK.fullmatch(tag)
    return _KINDS.get(tag, "block" if is_block else "inline")


def _is_hidden(node: LexborNode, tag: str, written: dict[str, Any]) -> bool:
    style = written.get("style") or ""
    return bool(
        _NEVER_DRAWN.fullmatch(tag)
        or "hidden" in written
        or (tag == "dialog" and "open" not in written)
        or (tag == "input" and (written.get("type") or "").lower() == "hidden")
        or "popover" in written
        or _HIDES.search(style)
        # A child element may set its own size again.
        or (_NO_SIZE.search(style) and not any(child.is_element_node for child in node.iter()))
    )


def _drawn_children(node: LexborNode) -> list[LexborNode]:
    children = [] if node.tag in _LEAVES else list(node.iter(include_text=True))
    if node.tag == "details" and "open" not in node.attributes:
        return [child for child in children if child.tag == "summary"][:1]
    return children


def _rules(sheet: str) -> Iterator[tuple[str, str, bool]]:
    """Each rule's selector and body, and whether it lies outside every condition."""
    headers: list[str] = []
    sheet = re.sub(r"/\*.*?(?:\*/|\Z)", "", sheet, flags=re.DOTALL)
    for text, brace in re.findall(r"([^{}]*)([{}]|\Z)", sheet):
        if brace == "{":
            headers.append(text.rpartition(";")[2].strip())
        elif headers:
            yield headers.pop(), text, not headers


def _resolve(base: str, reference: str) -> str:
    try:
        return urljoin(base, reference)
    except ValueError:
        return reference
