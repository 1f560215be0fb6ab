"""A page written out in one format, and how that is cut into pieces."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Heading:
    offset: int
    level: int
    title: str


@dataclass(frozen=True)
class Rendering:
    text: str
    block_starts: Sequence[int] = ()
    headings: Sequence[Heading] = ()

    def piece(self, offset: int, max_chars: int) -> tuple[str, int | None]:
        """At most `max_chars` characters from `offset`, and where the next piece starts."""
        limit = offset + max_chars
        if max_chars == 0 or limit >= len(self.text):
            return self.text[offset:], None
        end = self._boundary(offset, limit)
        return self.text[offset:end], end

    def _boundary(self, offset: int, limit: int) -> int:
        """The last start of a block. A block too long for any piece breaks at a line or word."""
        index = bisect_right(self.block_starts, limit)
        start = self.block_starts[index - 1] if index else 0
        end = self.block_starts[index] if index < len(self.block_starts) else len(self.text)
        if start > offset and (end - start <= limit - offset or start > (offset + limit) // 2):
            return start
        for separator in ("\n", " "):
            if (found := self.text.rfind(separator, offset, limit)) > offset:
                return found + 1
        return limit


def joined(blocks: Sequence[str], separator: str) -> Rendering:
    starts, offset = [], 0
    for block in blocks:
        starts.append(offset)
        offset += len(block) + len(separator)
    return Rendering(separator.join(blocks), starts)
