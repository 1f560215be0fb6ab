"""Which of an engine's warnings about single frames are true of the transcript.

A scroll slices lines at the edges of the picture and of its panes. A warning about such lines is
withdrawn if each of them is read whole on another frame, at the same place in the document.
"""

import re
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from ..engines.contract import Reading
from ..media.frames import Plane
from ..messages import Message
from ..text.lines import Line
from .rows import ScreenRow, folded, likeness, places_of
from .unread import unread_rows

_MOST_WARNINGS = 10
_MOST_WAITING = 100
_REMEMBERED_ROWS = 2000
_UNREAD = re.compile(r"found but could not be read|marks as not legible")


@dataclass(frozen=True)
class Look:
    """One picture as it was read."""

    pixels: Plane
    bands: Sequence[tuple[slice, Reading]]
    screen: Sequence[ScreenRow]
    lines: Sequence[Line] = ()  # Those of the screen.
    unused: Sequence[Line] = ()  # Found in a band, and then not needed.


@dataclass(eq=False)
class _Note:
    text: str
    t: float
    slices: list[ScreenRow]  # What it is about, by their places in the document.
    wholes: dict[ScreenRow, str] = field(default_factory=dict)

    def match(self, slices: Iterable[ScreenRow], rows: Sequence[ScreenRow]) -> None:
        for part in slices:
            for row in (row for row in rows if row.is_near(part.y, 0.6)):
                if part.ink_height < row.ink_height or likeness(row, part) > 0.85:
                    self.wholes.setdefault(part, row.key)

    @property
    def is_explained(self) -> bool:
        return bool(self.slices) and all(part in self.wholes for part in self.slices)

    def is_false_of(self, said: set[str]) -> bool:
        """The whole lines are in the transcript, and no misreading of them is."""
        return self.is_explained and all(
            whole in said and (part.key == whole or part.key not in said)
            for part, whole in self.wholes.items()
        )


class Doubts:
    def __init__(self) -> None:
        self._notes: list[_Note] = []
        self._waiting: list[_Note] = []
        self._standing: set[str] = set()
        self._wholes: deque[ScreenRow] = deque(maxlen=_REMEMBERED_ROWS)
        self._screen: Sequence[ScreenRow] = ()
        self._picture: int | None = None
        self._scrolled = 0.0

    def add(self, t: float, look: Look, picture: int, scrolled: float) -> None:
        """`picture` counts those that replaced each other, and `scrolled` is how far it has."""
        is_first = self._picture is None
        if picture != self._picture:
            self._give_up(self._waiting)
            self._wholes.clear()
            self._screen, self._scrolled = (), scrolled
        before = places_of(self._screen)  # A header stays, and has no place in the document.
        wholes = [
            replace(row, y=row.y + scrolled)
            for row in look.screen
            if _is_whole(row) and not row.is_among(before)
        ]
        has_scrolled = scrolled != self._scrolled
        self._follow(wholes, has_scrolled)
        for band, reading in look.bands:
            height = None if is_first else band.stop - band.start
            for text in _warnings_about(reading, look.unused, height):
                if text not in self._standing and len(self._standing) < _MOST_WARNINGS:
                    slices = _subjects_of(text, band, reading, look)
                    note = _Note(text, t, [replace(s, y=s.y + scrolled) for s in slices])
                    self._take(note, wholes if has_scrolled else [])
        self._wholes += wholes
        self._screen, self._picture, self._scrolled = look.screen, picture, scrolled

    def warnings(self, texts: Iterable[str]) -> Iterator[str]:
        """Those that hold for a transcript of these texts."""
        said = {ScreenRow(line).key for text in texts for line in text.splitlines() if folded(line)}
        times: dict[str, float] = {}
        for note in self._notes:
            if len(times) < _MOST_WARNINGS and not note.is_false_of(said):
                times.setdefault(note.text, note.t)
        return (Message(f"at {t:.1f} s: ", text) for text, t in times.items())

    def _follow(self, wholes: list[ScreenRow], has_scrolled: bool) -> None:
        if has_scrolled:
            for note in self._waiting:
                note.match(note.slices, wholes)
            self._waiting = [note for note in self._waiting if not note.is_explained]
            return
        # What comes to a slice's place without a scroll is other text.
        self._give_up(
            note
            for note in self._waiting
            if any(row.is_near(part.y, 0.6) for part in note.slices for row in wholes)
        )

    def _take(self, note: _Note, scrolled_rows: list[ScreenRow]) -> None:
        self._notes.append(note)
        if places := [row.y for row in scrolled_rows]:
            outer = (part for part in note.slices if not min(places) < part.y < max(places))
            note.match(outer, self._wholes)
        if not note.slices:
            self._standing.add(note.text)
        elif not note.is_explained:
            self._waiting.append(note)
            self._give_up(self._waiting[:-_MOST_WAITING])

    def _give_up(self, notes: Iterable[_Note]) -> None:
        for note in list(notes):
            self._waiting.remove(note)
            self._standing.add(note.text)


def _is_whole(row: ScreenRow) -> bool:
    return bool(row.key) and not (row.is_cut or row.is_unsure or "\ufffd" in row.key)


def _doubtful(reading: Reading) -> list[Line]:
    lines = reading.lines or ()
    return [line for line in lines if line.confidence is not None and line.confidence < 0.7]


def _quotes(warning: str, lines: Iterable[Line]) -> bool:
    return any(f'"{line.text.strip()[:20]}' in warning for line in lines)


def _warnings_about(reading: Reading, unused: Sequence[Line], height: int | None) -> list[str]:
    """A warning goes if all the lines that it doubts stay out of the transcript.

    Those are `unused`, or are sliding over an edge of a picture of this `height`.
    """
    doubtful, dropped = _doubtful(reading), {line.text for line in unused}
    if not all(
        line.text in dropped or (height and (line.top < 2 or line.bottom > height - 2))
        for line in doubtful
    ):
        return list(reading.warnings)
    return [warning for warning in reading.warnings if not _quotes(warning, doubtful)]


def _subjects_of(warning: str, band: slice, reading: Reading, look: Look) -> list[ScreenRow]:
    """Every row that a warning may be about, or none if one of them cannot be a sliced line."""
    rows = [row for row in look.screen if row.key and band.start <= row.y < band.stop]
    if _quotes(warning, doubtful := _doubtful(reading)):
        places = [line.middle + band.start for line in doubtful]
        return [row for row in rows if row.is_unsure and any(row.is_near(y, 0.6) for y in places)]
    if not (_UNREAD.search(warning) and look.lines):
        return []
    unread = unread_rows(look.pixels, band, look.lines)
    if any(row.is_near(part.y, 0.5) for part in unread for row in rows if _is_whole(row)):
        return []
    return unread + [row for row in rows if "\ufffd" in row.key]
