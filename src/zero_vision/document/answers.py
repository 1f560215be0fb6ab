"""What a page can be asked besides its text: its errors, faults, changes and places."""

from dataclasses import dataclass, field
from typing import Literal

from ..results import Box

ErrorKind = Literal["overlay", "exception", "console", "request"]
FaultKind = Literal["overlap", "covered", "contrast", "clipped", "overflow", "image"]


@dataclass(frozen=True, kw_only=True)
class LoggedError:
    """`stale` means that it last happened before the page's code was hot-updated."""

    kind: ErrorKind
    text: str
    url: str | None = None
    status: int | None = None
    count: int = 1
    stack: tuple[str, ...] | None = None
    stale: bool | None = None


@dataclass(frozen=True, kw_only=True)
class Finding:
    """A layout fault. `other` names the second thing, if it lies between two."""

    kind: FaultKind
    text: str
    other: str | None = None
    selector: str
    box: Box
    detail: str


@dataclass(frozen=True, kw_only=True)
class LineChange:
    """`text` is the line as it is now, or as it was if it was removed."""

    kind: Literal["added", "removed", "changed"]
    text: str
    before: str | None = None
    heading: str | None = None


@dataclass(frozen=True, kw_only=True)
class PageMatch:
    text: str
    selector: str
    box: Box


@dataclass(kw_only=True)
class Answers:
    """What was asked for is a tuple, and the rest None. `blocks` say the same in words."""

    errors: tuple[LoggedError, ...] | None = None
    findings: tuple[Finding, ...] | None = None
    changes: tuple[LineChange, ...] | None = None
    matches: tuple[PageMatch, ...] | None = None
    blocks: list[str] = field(default_factory=list)


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"
