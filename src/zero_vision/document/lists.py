"""The numbers and markers of a list's items."""

import re

from .model import Element, folded, whole_number

LIST_TAGS = frozenset({"ul", "ol", "menu"})

_BULLETS = frozenset("-–—*·•‣⁃∙○●◦■□▪▫")
_ROMAN = list(
    zip(
        (1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1),
        ("m", "cm", "d", "cd", "c", "xc", "l", "xl", "x", "ix", "v", "iv", "i"),
        strict=True,
    )
)


def item_marker(
    item: Element, number: int, is_ordered: bool, *, as_markdown: bool
) -> tuple[str, str]:
    """What goes before the item, and any words of its marker that Markdown must put inside it."""
    style = "decimal" if is_ordered else "disc"
    drawn = item.attributes.get("marker", style)
    if bullet := folded(item.attributes.get("bullet") or ""):
        if bullet in _BULLETS:
            return "- ", ""
        is_syntax = re.fullmatch(r"[0-9]{1,9}\.", bullet)
        return ("- ", bullet) if as_markdown and not is_syntax else (f"{bullet} ", "")
    if as_markdown:
        return list_marker("disc" if drawn == "none" else style, max(number, 0)), ""
    return list_marker(drawn, number), ""


def counting_of(listing: Element) -> tuple[int, int]:
    """The number of a list's first item, and the step to the next."""
    step = -1 if listing.attributes.get("reversed") else 1
    first = sum(1 for _ in listing.outermost(lambda inner: inner.tag == "li")) if step < 0 else 1
    return whole_number(listing.attributes.get("start"), first), step


def fix_numbers(element: Element) -> None:
    """Give each item of an ordered list its number, so that it can be shown without the list."""
    for listing in element.outermost(lambda inner: inner.tag == "ol"):
        number, step = counting_of(listing)
        for item in listing.outermost(lambda inner: inner.tag == "li" or inner.tag in LIST_TAGS):
            if item.tag == "li":
                number = whole_number(item.attributes.get("number"), number)
                item.attributes.update(number=number, ordered=True)
                number += step
        fix_numbers(listing)


def list_marker(style: str, number: int) -> str:
    """The marker that this `list-style-type` draws, with every bullet as a hyphen."""
    if style == "none":
        return ""
    if style.endswith(("-alpha", "-latin")) and number > 0:
        numeral = ""
        while number:
            number, letter = divmod(number - 1, 26)
            numeral = chr(ord("a") + letter) + numeral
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
