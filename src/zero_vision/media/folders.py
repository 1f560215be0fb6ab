"""The images and PDFs under a folder."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from ..errors import InputMissingError, UnreadableError
from .source import HEAD_BYTES, kind_of

MAX_ENTRIES = 200_000
# A file with such a name that is no image is a damaged one, and not one of another kind.
_SUFFIXES = tuple(".png .jpg .jpeg .webp .gif .bmp .tif .tiff .heic .heif .avif .pdf".split())


@dataclass
class Listing:
    paths: list[str] = field(default_factory=list)
    others: int = 0
    hidden: int = 0
    closed: list[str] = field(default_factory=list)  # Why each folder could not be opened.

    def notes(self) -> Iterator[str]:
        yield from self.closed
        if self.others:
            kind = "file that is" if self.others == 1 else "files that are"
            yield f"passed over {self.others} {kind} neither image nor PDF"
        if self.hidden:
            kind = "file or folder" if self.hidden == 1 else "files or folders"
            yield f"passed over {self.hidden} hidden {kind}"


def list_folder(folder: str) -> Listing:
    """In the order of their names, with 2 before 10. A folder is entered once, by any link."""
    listing, entered, pending = Listing(), set(), [folder]
    count = 0
    while pending:
        path = pending.pop()
        if not Path(path).is_dir():
            is_ours = _is_readable_kind(path)
            listing.paths += [path] * is_ours
            listing.others += not is_ours
        elif (real := os.path.realpath(path)) not in entered:
            entered.add(real)
            names = _names(path, listing)
            if (count := count + len(names)) > MAX_ENTRIES:
                cause = f"holds over the limit of {MAX_ENTRIES:,} files and folders"
                raise UnreadableError(f"{folder}: {cause}; name a part of it", "TOO_LARGE")
            shown = sorted((name for name in names if name[0] != "."), key=_natural, reverse=True)
            listing.hidden += len(names) - len(shown)
            pending += (os.path.join(path, name) for name in shown)  # noqa: PTH118
    if not listing.paths:
        why = "".join(f" ({note})" for note in listing.notes())
        raise InputMissingError(
            f"{folder}: is a folder with no image or PDF in it{why}; name a file",
            "FS_NOT_REGULAR_FILE",
        )
    return listing


def _names(path: str, listing: Listing) -> list[str]:
    try:
        return [entry.name for entry in Path(path).iterdir()]
    except OSError as error:
        listing.closed.append(f"{path}: {error.strerror}, so nothing in it was read")
        return []


def _natural(name: str) -> tuple[list[str], str]:
    parts = re.split(r"([0-9]+)", name.casefold())
    return [part.rjust(20, "0") if part.isdigit() else part for part in parts], name


def _is_readable_kind(path: str) -> bool:
    is_named = path.lower().endswith(_SUFFIXES)
    try:
        if not Path(path).is_file():
            return False
        with Path(path).open("rb") as file:
            head = file.read(HEAD_BYTES)
    except OSError:
        return is_named
    kind = kind_of(head)
    # Source code and mail may mention %PDF- near their start.
    return (
        is_named
        if kind == "unknown"
        else kind == "image" or head.startswith(b"%PDF") or (is_named and kind == "pdf")
    )
