"""Finding a place in a compiled script's source, by the source map at the script's end."""

import base64
import json
import re
import string
from collections.abc import Iterator

_INLINE_MAP = re.compile(r"//# sourceMappingURL=data:application/json[^,\n]*;base64,(\S+)\s*\Z")
_DIGITS = string.ascii_uppercase + string.ascii_lowercase + string.digits + "+/"


def original_place(script: str, line: int, column: int) -> tuple[str, int, int] | None:
    """The source's name, line and column, all counted from 1. None if no map tells."""
    if not (found := _INLINE_MAP.search(script)):
        return None
    try:
        source_map = json.loads(base64.b64decode(found[1]))
        place, best = [0, 0, 0], None
        for number, segments in enumerate(source_map["mappings"].split(";")[:line], 1):
            start = 1
            for segment in filter(None, segments.split(",")):
                step, *steps = _numbers(segment)
                start += step
                if steps:
                    place = [old + change for old, change in zip(place, steps, strict=False)]
                    best = place if number == line and start <= column else best
        return (str(source_map["sources"][best[0]]), best[1] + 1, best[2] + 1) if best else None
    except (ValueError, LookupError, TypeError, AttributeError):  # The page wrote the map.
        return None


def _numbers(segment: str) -> Iterator[int]:
    """Each digit has five bits of a number, and one that says more follow. The sign comes first."""
    value = shift = 0
    for digit in map(_DIGITS.index, segment):
        value |= (digit & 31) << shift
        shift += 5
        if digit < 32:
            yield -(value >> 1) if value & 1 else value >> 1
            value = shift = 0
