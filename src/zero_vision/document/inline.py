"""The inline content of one block, gathered piece by piece."""

import re

from ..text import markdown
from .model import Element, Kept, folded

# Stands for a space that must not collapse. The document holds no control characters.
_KEPT_SPACE = "\0"
_STRUCK = ("s", "del")
_SCRIPT_SIGNS = {"sup": "^", "sub": "_"}
_SCRIPT = re.compile(r"[-+−]?[^\W_]")
_SIMPLE_SCRIPT = re.compile(r"[-+−]?[\w.,]+[-+−]?")
_ORDINAL = re.compile("st|nd|rd|th|[eoºª]|er|[èe]?re|[èe]?me|tm", re.IGNORECASE)
_AMOUNT = re.compile(r"[*~]*\\?[$€£¥]?\d")
_SPACES = re.compile("  +")
_SPACE_AT_BREAK = re.compile(" ?\n ?")

PART_TAGS = frozenset({*_STRUCK, "ins", *_SCRIPT_SIGNS})


def script_marks(tag: str, last_letter: str, text: str) -> tuple[str, str]:
    """What goes around a <sup> or <sub> that would run into the number before it."""
    if not last_letter.isdecimal() or not _SCRIPT.match(text) or _ORDINAL.fullmatch(text):
        return "", ""
    sign = _SCRIPT_SIGNS[tag]
    return (sign, "") if _SIMPLE_SCRIPT.fullmatch(text) else (f"{sign}(", ")")


class InlineText:
    def __init__(self, *, as_markdown: bool) -> None:
        self.as_markdown = as_markdown
        self.parts: list[str] = []
        self._link: tuple[int, str] | None = None
        self._was_kept = False
        self._ended: str | None = None  # The tag of the part that the line ends with.

    def add(self, text: str, *, escaped: bool = False) -> None:
        if self._ended and text:
            self._part_numbers(text)
        kept = isinstance(text, Kept)
        if self.as_markdown and not escaped:
            text = markdown.escape(text)
        if text:
            self._was_kept = kept
            self.parts.append(text.replace(" ", _KEPT_SPACE) if kept else text)

    def add_apart(self, text: str) -> None:
        self.add(" ")
        self.add(Kept(text))
        self.add(" ")

    def add_image(self, image: Element) -> None:
        alt = folded(image.attributes.get("alt") or "")
        if not any(map(str.isalnum, alt)):
            self.add(alt)  # An emoji drawn as a picture is part of the sentence.
        elif self.as_markdown:
            source = image.attributes.get("src") or ""
            self.parts.append("!" + markdown.link(markdown.escape(alt), source))
        else:
            self.add(" ")

    def add_code(self, code: str) -> None:
        body = code.strip()
        if not body or "\n" in body or self._last() == "`":
            self.add(Kept(code))
            return
        lead, _, trail = code.partition(body)
        self.add(lead)
        self.add(Kept(markdown.code_span(body)), escaped=True)
        self.add(trail)

    def add_emphasis(self, tag: str, text: str) -> None:
        self.add(markdown.emphasis(tag, text, self._last()), escaped=True)

    def begin_part(self, tag: str, text: str) -> str:
        """Keep 10³ from reading as 103, or an old price and a new as one. Gives what ends it."""
        last = self._last_letter()
        if tag in _SCRIPT_SIGNS:
            opening, closing = script_marks(tag, last, text)
            self.add(opening)
            return closing
        if not self._was_kept:
            replaces = tag == "ins" and self._ended in _STRUCK and text[:1].isalnum()
            is_number = tag in _STRUCK and last.isdecimal() and _AMOUNT.match(text)
            if is_number or (replaces and last.isalnum()):
                self.add(" ")
        return ""

    def end_part(self, tag: str, closing: str) -> None:
        self.add(closing)
        self._ended = tag

    def _part_numbers(self, text: str) -> None:
        is_number = self._last_letter().isdecimal() and _AMOUNT.match(text)
        if is_number and self._ended != "ins" and not isinstance(text, Kept):
            self.parts.append(" ")
        self._ended = None

    def open_link(self, url: str) -> bool:
        if self._link is not None:
            return False
        self._link = (len(self.parts), url)
        return True

    def close_link(self) -> None:
        self._write_link()
        self._link = None

    def take(self) -> str:
        """The text so far, with its spaces collapsed. The line starts afresh."""
        self._write_link()
        text = "".join(self.parts)
        self.parts.clear()
        if self._link is not None:
            self._link = (0, self._link[1])
        if not text or text.isspace():
            return ""
        text = _SPACES.sub(" ", text.strip(" "))
        if "\n" in text:
            text = _SPACE_AT_BREAK.sub("\n", text)
        return text.replace(_KEPT_SPACE, " ").replace("\xa0", " ")

    def _last(self) -> str:
        return self.parts[-1][-1] if self.parts else ""

    def _last_letter(self) -> str:
        """Not counting the marks that close emphasis."""
        last = self.parts[-1] if self.parts else ""
        return (last.rstrip("*~") if self.as_markdown else last)[-1:]

    def _write_link(self) -> None:
        """A link around several blocks is written once, on the first that has text."""
        if self._link is None:
            return
        start, url = self._link
        content = "".join(self.parts[start:])
        label = content.strip(" \n\t\xa0" + _KEPT_SPACE)
        if not label:
            return
        lead, _, trail = content.partition(label)
        del self.parts[start:]
        if not lead and self._last() == "!":
            self.parts[-1] = self.parts[-1][:-1] + "\\!"
        self.parts.append(lead + markdown.link(label.replace("\n", " "), url) + trail)
        self._link = None
