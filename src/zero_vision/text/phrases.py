"""A typed phrase as a pattern for every way in which it may be written."""

import re
import unicodedata

TYPED_ALIKE = ("'‘’", '"“”„', "-‐‑–—−")


def pattern_for(phrase: str, between: str = "") -> re.Pattern[str]:
    """Whatever its case and spacing. `between` matches what may part two of its characters."""
    typed = unicodedata.normalize("NFC", " ".join(phrase.split()))
    return re.compile(between.join(map(spellings_of, typed)), re.IGNORECASE)


def spellings_of(character: str) -> str:
    if character == " ":
        return r"\s+"
    for alike in TYPED_ALIKE:
        if character in alike:
            return f"[{alike}]"
    composed, decomposed = map(re.escape, (character, unicodedata.normalize("NFD", character)))
    return composed if composed == decomposed else f"(?:{composed}|{decomposed})"
