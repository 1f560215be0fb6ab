"""Form fields as text."""

from collections.abc import Mapping
from typing import Any

from .model import Element, clean, folded, text_of

FIELD_TAGS = frozenset({"input", "textarea", "select", "progress", "meter"})
BUTTON_TYPES = {"button": "", "submit": "Submit", "reset": "Reset", "image": "Submit"}


def field_text(attributes: Mapping[str, Any]) -> str:
    kind = attributes.get("type", "text")
    value = clean(attributes.get("value") or "")
    if kind == "password":
        return "[password]"
    if "checked" in attributes:
        return check_mark(attributes)
    if kind in BUTTON_TYPES:
        return value or BUTTON_TYPES[kind]
    if attributes.get("listbox"):
        options = attributes["options"]
        return " ".join(f"[{'x' if on else ' '}] {clean(label)}" for label, on in options)
    if attributes.get("unfolded"):
        others = ", ".join(clean(label) for label, on in attributes["options"] if not on)
        return f"[{value}] [collapsed: {others}]" if others else f"[{value}]"
    if not value and attributes.get("placeholder"):
        return f"[placeholder: {clean(attributes['placeholder'])}]"
    return f"[{value}]"


def check_mark(attributes: Mapping[str, Any]) -> str:
    mark = {True: "x", False: " "}.get(attributes["checked"], "-")
    is_radio = "radio" in (attributes.get("role") or attributes.get("type", ""))
    name = folded(attributes.get("swatch") or "")
    return f"({mark}) {name}".rstrip() if is_radio else f"[{mark}]"


def echo_of(toggle: Element) -> Element | None:
    """The box inside a labelled toggle that only draws the toggle's own state again."""
    inner = next(toggle.outermost(lambda each: "checked" in each.attributes), None)
    if inner is None or text_of([inner]):
        return None
    own, drawn = toggle.attributes["checked"], inner.attributes["checked"]
    # A tree's item may call itself unchecked while its box is drawn half checked.
    return inner if drawn == own or (own is False and drawn is not True) else None
