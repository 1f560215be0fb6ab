"""The inline content of one block, gathered piece by piece."""

import re

from ..text import markdown
from .model import Element, Kept, folded

# Stands for a space that must not collapse. The document holds no control characters.
_KEPT_SPACE = "\0"
_SIGNED_DIGIT = re.compile(r"[-+−]?\d")
_SPACES = re.compile("  +")
_SPACE_AT_BREAK = re.compile(" ?\n ?")


class InlineText:
    def __init__(self, *, as_markdown: bool) -> None:
        self.as_markdown = as_markdown
        self.parts: list[str] = []
        self._link: tuple[int, str] | None = None

    def add(self, text: str, *, escaped: bool = False) -> None:
        kept = isinstance(text, Kept)
        if self.as_markdown and not escaped:
            text = markdown.escape(text)
        if text:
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

    def raise_to(self, superscript: str) -> None:
        """Keep 10³ from reading as 103."""
        if self._last().isdecimal() and _SIGNED_DIGIT.match(superscript):
            self.parts.append("^")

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
