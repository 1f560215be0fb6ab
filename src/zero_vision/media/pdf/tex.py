"""What the codes of TeX's fonts stand for, where a font has no Unicode map to say so."""

import string
from functools import cache

_LIGATURES = "ff fi fl ffi ffl".split()
# What ASCII lacks in its two text encodings. Such a font is made of bitmaps, and has no name.
_TEXT = {
    **dict(enumerate(_LIGATURES, 0x0B)),
    **dict(enumerate(_LIGATURES, 0x1B)),
    **{0x10: "“", 0x11: "”", 0x15: "–", 0x16: "—", 0x88: "•"},
}
# The first two are the stroke of `≠` and the tail of that arrow.
_SYMBOLS = dict(zip(b"670hijkbcde", "\u0338↦′⟨⟩|‖⌊⌋⌈⌉", strict=True))
_SYMBOLS |= {ord(letter): letter for letter in string.ascii_uppercase}
_ITALICS = {0x0F: "ϵ", 0x2C: "↪", 0x2D: "↩", 0x3F: "⋆", 0x60: "ℓ"}
_ITALICS |= {ord(letter): letter for letter in string.ascii_letters + string.digits}
_LARGE_SIGNS = {
    code: sign
    for sign, codes in {
        "(": b"\x00\x10\x12", ")": b"\x01\x11\x13!", "[": b'\x14"h', "]": b"\x03\x15#i",
        "{": b"\x08\x1a(n", "}": b"\x1b)o", "∑": b"PX", "∏": b"QY", "∫": b"RZ", "∮": b"HI",
        "⋃": b"S[", "⋂": b"T\\", "√": b"pqrs",
    }.items()
    for code in codes
}  # fmt: skip
_FONTS = {
    ("CMSY", "CMBSY", "LMMathSymbols"): _SYMBOLS,
    ("CMMI", "LMMathItalic"): _ITALICS,
    ("CMEX", "LMMathExtension"): _LARGE_SIGNS,
}


@cache
def signs_of(font: str) -> dict[int, str] | None:
    """For a font of mathematics, in which no other code can be taken for ASCII's."""
    bare = font.rpartition("+")[2]
    return next((signs for names, signs in _FONTS.items() if bare.startswith(names)), None)


def hangs(text: str, font: str) -> bool:
    """Whether TeX puts the top of this glyph on its origin."""
    return text == "√" or signs_of(font) is _LARGE_SIGNS


def text_sign(code: int) -> str | None:
    return _TEXT.get(code)
