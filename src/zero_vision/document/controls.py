"""Form fields and list markers as text."""

from collections.abc import Mapping
from typing import Any

from .model import clean

FIELD_TAGS = frozenset({"input", "textarea", "select", "progress", "meter"})
BUTTON_TYPES = {"button": "", "submit": "Submit", "reset": "Reset", "image": "Submit"}

_ROMAN = list(
    zip(
        (1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1),
        ("m", "cm", "d", "cd", "c", "xc", "l", "xl", "x", "ix", "v", "iv", "i"),
        strict=True,
    )
)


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
    return f"({mark})" if is_radio else f"[{mark}]"


def list_marker(style: str, number: int) -> str:
    """The marker that this `list-style-type` draws, with every bullet as a hyphen."""
    if style == "none":
        return ""
    if style.endswith(("-alpha", "-latin")) and 0 < number <= 26:
        numeral = chr(ord("a") + number - 1)
    elif style.endswith("-roman") and 0 < number < 4000:
        numeral = ""
        for worth, letters in _ROMAN:
            count, number = divmod(number, worth)
            numeral += letters * count
    elif style in ("disc", "circle", "square") or not style[:1].isalpha():
        return "- "
    else:
        numeral = str(number)
    return f"{numeral.upper() if style.startswith('upper') else numeral}. "
