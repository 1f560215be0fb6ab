"""The bytes of a download as text, in the encoding that a browser would choose."""

import re
from html import escape
from typing import Literal

import webencodings

Form = Literal["html", "text", "binary"]

# HTML asks that an encoding be named within this many bytes. Many pages name it later.
_HEAD_BYTES = 1024
_LATE_HEAD_BYTES = 100_000
_NAMED = re.compile(
    rb"""<!--.*?(?:-->|\Z)
    |(?:\A<\?xml\s[^>]{0,99}?encoding|<meta\s[^>]{0,299}?charset)\s{0,9}=[\s"']{0,9}([-\w.:]+)""",
    re.IGNORECASE | re.DOTALL | re.VERBOSE,
)
_CONTROL = re.compile("[\0-\6\x0e-\x1a\x1c-\x1f]")
_STARTS_AS_HTML = re.compile(r"\s*<[!?a-z]", re.IGNORECASE)
_XHTML = "application/xhtml+xml"
_TEXT_TYPES = ("json", "xml", "javascript", "yaml", "toml", "sql", "x-sh")
_XML_SYNTAX = re.compile(
    r"<!\[CDATA\[(.*?)(?:\]\]>|\Z)|<(?!br\b)([a-z][\w:-]*+)([^<>]*)/>", re.DOTALL
)


def decoded(body: bytes, media_type: str, charset: str | None) -> tuple[Form, str]:
    """What the body is, and its text. `charset` is the one in the HTTP header."""
    # JSON or a script may quote a page, whose encoding is not its own.
    is_markup = not media_type or media_type.endswith(("html", "xml"))
    named = webencodings.lookup(charset or "") or (_named_within(body) if is_markup else None)
    name = named.name if named else "utf-8"
    # Browsers read GBK as its superset.
    text: str = webencodings.decode(body, "gb18030" if name == "gbk" else name)[0]
    form = _form(text, media_type)
    return form, _XML_SYNTAX.sub(_as_html, text) if media_type == _XHTML else text


def _named_within(body: bytes) -> webencodings.Encoding | None:
    is_utf8 = body.decode(errors="ignore").encode() == body
    for found in _NAMED.finditer(body, 0, _LATE_HEAD_BYTES):
        if is_utf8 and found.start() > _HEAD_BYTES:
            break
        encoding = webencodings.lookup((found[1] or b"").decode())
        # A name that could be read as ASCII is not in UTF-16.
        if encoding and not encoding.name.startswith("utf-16"):
            return encoding
    return None


def _form(text: str, media_type: str) -> Form:
    head = text[:_HEAD_BYTES]
    # A tenth of compressed data is control characters.
    if len(_CONTROL.findall(head)) > 1 + len(head) / 25:
        return "binary"
    if media_type in ("text/html", _XHTML) or (not media_type and _STARTS_AS_HTML.match(head)):
        return "html"
    if not media_type or media_type.startswith("text/") or media_type.endswith(_TEXT_TYPES):
        return "text"
    # Servers send this for any file whose extension they do not know.
    return "text" if media_type.endswith("/octet-stream") and "\ufffd" not in text else "binary"


def _as_html(found: re.Match[str]) -> str:
    """To an HTML parser `<script/>` never ends, and CDATA is a comment."""
    data, tag, attributes = found.groups()
    return f"<{tag}{attributes}></{tag}>" if tag else escape(data, quote=False)
