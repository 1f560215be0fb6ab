"""Markdown's syntax, written so that text that was read is never taken for it."""

import re
from urllib.parse import quote

_SPECIAL = re.compile(r"[\\`*\[\]~]|<(?![\s])|&(?=#?\w*(?:;|$))|(?<![^\W_])_|_(?![^\W_])")
_BLOCK_START = re.compile(r"^(?:[#>+=|-]|:(?=-)|\d{1,9}(?=[.)](?:\s|$)))", re.MULTILINE)
_INDENT = re.compile(r"^[ \t]+", re.MULTILINE)
_BACKTICKS = re.compile("`+")
_LANGUAGE = re.compile(r"(?:^|\s)lang(?:uage)?-([\w+#-]+)")
_BALANCED = re.compile(r"[^()]*+(?:\([^()]*+\)[^()]*+)*+")
_SAFE_IN_URL = "/:?#[]@!$&'*+,;=%"
_EMPHASIS = {"b": "**", "strong": "**", "i": "*", "em": "*", "s": "~~", "del": "~~"}

EMPHASIS_TAGS = frozenset(_EMPHASIS)


def escape(text: str) -> str:
    return _SPECIAL.sub(r"\\\g<0>", text)


def paragraph(text: str) -> str:
    """Protect the start of each line of escaped text, and make its line breaks hard."""
    text = _INDENT.sub(lambda match: "\xa0" * len(match[0].expandtabs(4)), text)
    text = _BLOCK_START.sub(lambda m: f"{m[0]}\\" if m[0].isdigit() else f"\\{m[0]}", text)
    return re.sub(r"(?<=[^\n])\n(?=[^\n])", "  \n", text) if "\n" in text else text


def heading(level: int, text: str) -> str:
    return "#" * level + " " + (text[:-1] + "\\#" if text.endswith("#") else text)


def emphasis(tag: str, text: str, before: str) -> str:
    """Marks only count when they touch a word, so edge punctuation may stay outside them."""
    words = [index for index, character in enumerate(text) if character.isalnum()]
    if not words or before in ("*", "~"):
        return escape(text)
    start = len(text) - len(text.lstrip()) if before in ("", " ") else words[0]
    end, mark = words[-1] + 1, _EMPHASIS[tag]
    return escape(text[:start]) + mark + escape(text[start:end]) + mark + escape(text[end:])


def code_span(code: str) -> str:
    ticks = "`" * (_longest_run(code) + 1)
    pad = " " if "`" in (code[0], code[-1]) else ""
    return f"{ticks}{pad}{code}{pad}{ticks}"


def code_block(code: str, language: str) -> str:
    fence = "`" * max(3, _longest_run(code) + 1)
    return f"{fence}{language}\n{code}\n{fence}"


def formula(latex: str, *, is_apart: bool) -> str:
    """TeX ignores the spaces that keep a link or a tag from forming."""
    latex = re.sub(r"<(?=\S)|\](?=[(\[:])", r"\g<0> ", latex).replace("`", "‘")
    latex = re.sub(r"\\.|\$", lambda match: r"\$" if match[0] == "$" else match[0], latex)
    sign = "$$" if is_apart else "$"
    return f"{sign}{latex}{sign}" if latex else ""


def language_in(classes: str) -> str:
    named = _LANGUAGE.search(classes)
    return named[1] if named else ""


def link(label: str, url: str) -> str:
    safe = _SAFE_IN_URL + ("()" if _BALANCED.fullmatch(url) else "")
    return f"[{label}]({quote(url, safe, errors='replace')})"


def table_row(cells: list[str]) -> str:
    texts = (re.sub(r"\n+", "<br>", cell).replace("|", "\\|") for cell in cells)
    return f"| {' | '.join(texts)} |"


def _longest_run(code: str) -> int:
    return max(map(len, _BACKTICKS.findall(code)), default=0)
