"""From the order in which a right-to-left line stands to the order in which it is read."""

import re
import unicodedata

from .runs import RIGHT_TO_LEFT

_BRACKETS = (("(", ")"), ("[", "]"), ("{", "}"))
_SHAPED = re.compile("[\ufb1d-\ufdff\ufe70-\ufefc]")
# Over one letter for each piece: R and L are letters, N a digit, S joins digits and T ends them.
_NUMBER = r"T*N+(?:SN+)*T*"
_IN_RIGHT_TO_LEFT = re.compile(rf"L(?:[^R]*L)?(?:[ S]*N+(?:SN+)*T*(?=[ S]*(?:R|$)))?|{_NUMBER}")
_RIGHT_TO_LEFT_PART = re.compile(r"R(?:[^L]*R)?")
_CLASSES = {"L": "L", "EN": "N", "AN": "N", "CS": "S", "ES": "S", "ET": "T"}


def logical_order(pieces: list[str]) -> list[tuple[int, str]]:
    """Each piece's place from the left, and its text, in the order of reading."""
    kinds = "".join(
        "R"
        if RIGHT_TO_LEFT.match(piece) and piece[0].isalpha()
        else _CLASSES.get(unicodedata.bidirectional(piece[0]), " ")
        for piece in pieces
    )
    letters = re.sub("[^LR]", "", kinds)
    is_rightwards = letters[:1] == letters[-1:] == "L" or letters.count("L") > 2 * kinds.count("R")
    parts = [m.span() for m in _RIGHT_TO_LEFT_PART.finditer(kinds)]
    order = list(enumerate(map(_unshaped, pieces)))
    for start, stop in parts if is_rightwards else [(0, len(kinds))]:
        part = order[start:stop]
        for match in _IN_RIGHT_TO_LEFT.finditer(kinds[start:stop]):
            part[match.start() : match.end()] = reversed(part[match.start() : match.end()])
        order[start:stop] = reversed(part)
    return _with_brackets_facing(order)


def _with_brackets_facing(order: list[tuple[int, str]]) -> list[tuple[int, str]]:
    """A file may name a bracket by its shape or by its role, so its neighbours decide."""
    texts = [" ", *(text for _, text in order), " "]
    for at, (place, text) in enumerate(order):
        pair = next((pair for pair in _BRACKETS if text in pair), None)
        before, after = texts[at], texts[at + 2]
        if pair and before == " " and after[0].isalnum():
            order[at] = place, pair[0]
        elif pair and before != " " and after in (" ", *".,;:،"):
            order[at] = place, pair[1]
    return order


def _unshaped(text: str) -> str:
    """Arabic letters as they are typed, and not in their initial, medial and final forms."""
    return _SHAPED.sub(lambda match: unicodedata.normalize("NFKC", match[0]), text)
