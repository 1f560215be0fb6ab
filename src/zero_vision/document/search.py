"""Short answers about a page: where a phrase is, what its headings are, what is cut off."""

import re
import unicodedata
from bisect import bisect_right

from ..text.phrases import spellings_of
from .model import Element, folded, text_of
from .rendering import Rendering, joined

CONTEXT_CHARS = 300

_NOT_IN_PAGE = "No match: the page does not hold that text."
_NOT_IN_PART = "No match, but only a part of the page was searched: see the warnings."

# What each format may put between two characters of the page's text.
_SYNTAX = {"text": "", "markdown": r"(?:\]\([^\s]*?\)|[\\*`~\[]){0,6}", "a11y": r"\\?"}


def find(rendering: Rendering, phrase: str, format: str, *, is_partial: bool = False) -> Rendering:
    """Each line that holds the phrase, under its offset and heading. Long lines are shortened."""
    text = rendering.text
    pieces = map(spellings_of, unicodedata.normalize("NFC", folded(phrase)))
    passages: list[list[int]] = []
    for match in re.finditer(_SYNTAX[format].join(pieces), text, re.IGNORECASE):
        start, end = _passage(text, *match.span())
        if passages and start <= passages[-1][1]:
            passages[-1][1] = end
        else:
            passages.append([start, end])
    offsets = [heading.offset for heading in rendering.headings]
    blocks = []
    for start, end in passages:
        index = bisect_right(offsets, start)
        title = f" {rendering.headings[index - 1].title}" if index else ""
        before = "…" if start and text[start - 1] != "\n" else ""
        after = "…" if text[end : end + 1] not in ("", "\n") else ""
        blocks.append(f"[offset {start}]{title}\n{before}{text[start:end]}{after}")
    return joined(blocks or [_NOT_IN_PART if is_partial else _NOT_IN_PAGE], "\n\n")


def _passage(text: str, start: int, end: int) -> tuple[int, int]:
    floor, ceiling = max(start - CONTEXT_CHARS, 0), min(end + CONTEXT_CHARS, len(text))
    first = text.rfind("\n", floor, start) + 1 or (floor and text.find(" ", floor, start) + 1)
    last = text.find("\n", end, ceiling)
    if last < 0 and ceiling < len(text):
        last = text.rfind(" ", end, ceiling)
    return first or floor, ceiling if last < 0 else last


def outline(rendering: Rendering) -> Rendering:
    lines = [f"[offset {h.offset}] {'#' * h.level} {h.title}" for h in rendering.headings]
    return joined(lines or ["No headings: the page has none."], "\n")


def clipped(document: Element) -> Rendering:
    blocks = []
    for element in document.outermost(lambda element: element.attributes.get("clipped")):
        attributes = element.attributes
        how = "shortened with an ellipsis" if attributes.get("ellipsis") else "cut off"
        sides = (f"{pixels} px at the {side}" for side, pixels in attributes["clipped"].items())
        text = text_of([element]) or folded(attributes.get("value") or "")
        blocks.append(f"[{how} by {' and '.join(sides)}]\n{text}")
    return joined(blocks or ["No clipped text: everything fits its container."], "\n\n")
