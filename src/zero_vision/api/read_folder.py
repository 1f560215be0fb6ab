"""Reading every image and PDF under a folder into one result."""

import time
from collections.abc import Callable
from dataclasses import replace

from ..errors import InputMissingError, UnreadableError, UsageError, ZeroVisionError
from ..media.folders import list_folder
from ..messages import Message
from ..results import ImageMatch, Perception
from .batch import reading_ahead
from .image_options import ImageOptions
from .sheets import NO_TEXT, Usage

# These are about one file. Anything else, such as a missing engine, would fail for them all.
_OF_ONE_FILE = (InputMissingError, UnreadableError, UsageError)


def read_folder(
    folder: str,
    options: ImageOptions,
    read: Callable[[str, int | None], Perception],
    seconds: float | None,
) -> Perception:
    started = time.perf_counter()
    options.presentation()
    listing = list_folder(folder)
    texts: list[str] = []
    warnings: list[str] = []
    matches: list[ImageMatch] = []
    failures: list[ZeroVisionError] = []
    last, usage, unsure = None, Usage(), 0
    ahead = reading_ahead(listing.paths, options.engine, read)
    for done, (path, result) in enumerate(zip(listing.paths, ahead, strict=True)):
        if seconds is not None and last and time.perf_counter() - started > seconds:
            count = f"{done} of {len(listing.paths)} files"
            warnings.insert(0, f"time ran out after {count}, before {path}; name a subfolder")
            break
        if options.on_progress:
            options.on_progress(done, len(listing.paths))
        try:
            last = result()
        except _OF_ONE_FILE as error:
            failures.append(error)
            continue
        usage.add(last)
        matches += (replace(match, path=path) for match in last.matches or ())
        texts += [f"==> {path} <==\n{last.text}".rstrip()] * (last.matches != ())
        if last.matches == ():
            unsure += is_unsure(last)
        else:
            warnings += (Message(f"{path}: ", warning) for warning in last.warnings)
    ahead.close()
    if last is None:
        raise failures[0]
    return replace(
        last,
        path=folder,
        text="\n\n".join(texts) or last.text,
        blocks=None,
        matches=None if options.find is None else tuple(matches),
        ms=round((time.perf_counter() - started) * 1000),
        tokens=usage.tokens,
        cost_usd=usage.cost_usd,
        warnings=(
            *(error.message for error in failures),
            *listing.notes(),
            *unsure_notes(unsure),
            *warnings,
        ),
    )


def is_unsure(result: Perception) -> bool:
    return any(not warning.endswith(NO_TEXT) for warning in result.warnings)


def unsure_notes(count: int) -> list[str]:
    """One line in place of the warnings of all the files that held no match."""
    files = "1 file" if count == 1 else f"{count} files"
    cause = f"{files} without a match had warnings, so a match may have been missed"
    return [f"{cause}; read a file alone to see them"] * bool(count)
