"""Making text from a page, a file name or a model safe to print."""

import json
import re

from ..messages import Message

_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")
_NOT_ALLOWED_RAW = re.compile("[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]")


def printable(text: str) -> str:
    """Replace control characters (but tab and newline) and lone surrogates, one for one."""
    return _UNPRINTABLE.sub(_stand_in, text)


def one_line(text: str, limit: int | None = None) -> str:
    line = printable(re.sub(r"\s*[\r\n]\s*", " ", text.strip()))
    if limit is not None and len(line) > limit:
        line = line[: limit - 1] + "…"
    return text.shortened_to(line) if isinstance(text, Message) else line


def json_line(value: object) -> str:
    """JSON that is also valid YAML, and safe on a terminal."""
    line = json.dumps(value, ensure_ascii=False)
    return printable(_NOT_ALLOWED_RAW.sub(lambda match: f"\\u{ord(match[0]):04x}", line))


def _stand_in(match: re.Match[str]) -> str:
    code = ord(match[0])
    return chr(0x2400 + code) if code < 0x20 else "\ufffd"
