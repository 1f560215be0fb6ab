"""Giving both ends of a pair of brackets or quotes in the same style."""

import re

# Each end is drawn much like its plain twin, so one that is clear settles the other.
_MENDS = [
    (re.compile(pattern), mended)
    for pattern, mended in (
        (r"‘([^‘’']+)'(?!\w)", r"‘\1’"),
        (r"(?<![\w‘])'([^‘’']+)’(?!\w)", r"‘\1’"),
        (r'“([^“”"]+)"', r"“\1”"),
        (r'"([^“”"]+)”', r'"\1"'),
        (r"\b0×(?=[0-9A-Fa-f]+\b)", "0x"),  # A ligature of programmers' fonts.
        (r"（([^（）()]*)\)", r"（\1）"),
        (r"\(([^（）()]*)）", r"（\1）"),
    )
]


def paired(text: str) -> str:
    for pattern, mended in () if text.isascii() else _MENDS:
        text = pattern.sub(mended, text)
    return text
