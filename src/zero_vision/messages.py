"""Errors and warnings that name an option, which each front end spells in its own way."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Self


@dataclass(frozen=True)
class Option:
    """An option by its keyword in the library, such as `wait_ms`."""

    name: str

    def __str__(self) -> str:
        return "--" + self.name.replace("_", "-")


class Message(str):
    """Text that remembers its options. As a string, it names them as command-line flags.

    An f-string forgets them, so extend one with `Message(f"page {number}: ", message)`.
    """

    parts: tuple[str | Option, ...]

    def __new__(cls, *parts: str | Option) -> Self:
        message = super().__new__(cls, "".join(map(str, parts)))
        message.parts = tuple(
            inner for part in parts for inner in (part.parts if isinstance(part, cls) else [part])
        )
        return message

    def spelled(self, spell: Callable[[Option], str]) -> str:
        return "".join(spell(part) if isinstance(part, Option) else part for part in self.parts)

    def shortened_to(self, text: str) -> "Message":
        """`text`, which starts as this message does, with the options that it still holds."""
        kept = []
        for part in self.parts:
            if not text.startswith(str(part)):
                break
            kept.append(part)
            text = text.removeprefix(str(part))
        return Message(*kept, text)
