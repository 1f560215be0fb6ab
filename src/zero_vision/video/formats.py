"""Times and transcripts as text."""

import re
from typing import Literal

from ..errors import UsageError
from ..results import TranscriptEntry

Mode = Literal["scene", "interval", "all-idr"]

_LAST_CUE_SECONDS = 3.0


def seconds_of(name: str, time: float | str) -> float:
    """Accept 90, 90.5, 1:30 and 1:02:03."""
    spelled = time.strip() if isinstance(time, str) else f"{time:f}"
    if not re.fullmatch(r"(\d{1,9}:){0,2}(\d{1,9}\.?\d*|\.\d+)", spelled):
        raise UsageError(f"{name} {time!r} is not a time; write it like 90 or 1:30")
    return sum(float(part) * 60**power for power, part in enumerate(spelled.split(":")[::-1]))


def _clock(seconds: float) -> str:
    minutes, milliseconds = divmod(round(seconds * 1000), 60_000)
    return f"{minutes // 60:02}:{minutes % 60:02}:{milliseconds / 1000:06.3f}"


def stamped(entry: TranscriptEntry) -> str:
    """The time has a line of its own, so that the text keeps its indentation."""
    return f"[{_clock(entry.t)}]\n{_body(entry)}"


def _body(entry: TranscriptEntry) -> str:
    notes = [f"[removed] {line}" for line in entry.removed or ()] + ["[blank screen]"] * bool(
        entry.blank
    )
    return "\n".join(notes + [entry.text] * bool(entry.text))


class Subtitles:
    """SubRip cues. Each lasts until the next entry, so it is given one entry late."""

    def __init__(self) -> None:
        self._count = 0
        self._waiting: TranscriptEntry | None = None

    def add(self, entry: TranscriptEntry) -> str:
        cue = self.finish(entry.t)
        self._waiting = entry
        return cue

    def finish(self, end: float | None = None) -> str:
        entry, self._waiting = self._waiting, None
        if entry is None:
            return ""
        self._count += 1
        end = entry.t + _LAST_CUE_SECONDS if end is None else end
        times = f"{_clock(entry.t)} --> {_clock(end)}".replace(".", ",")
        lines = (line for line in _body(entry).splitlines() if line.strip())  # A blank ends a cue.
        return "\n".join((str(self._count), times, *lines, "", ""))
