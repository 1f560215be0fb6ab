"""Merging the screens of a video into a transcript that says each thing once."""

import math
from collections import defaultdict, deque
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain

from ..results import TranscriptEntry
from .drafts import Drafts, Timing
from .losses import vanished
from .reordering import is_reordered
from .rows import (
    ScreenRow,
    extends,
    folded,
    has_a_scrolled_pane,
    has_lost_a_sign,
    is_clearer,
    is_leaving,
    is_misread,
    is_smudged,
    places_of,
    scroll_of,
)

_REMEMBERED_ROWS = 2000
_MOVING = 0.2  # A row that stays for less than this was never at rest.
_TICK = 1.5  # A row that changes again this soon is a clock or a counter.
_OPEN_SECONDS = 20.0  # How long the latest entry is held back, in case it can be mended.
_CROWDED = 12  # With this many rows unchanged, a few changed ones are an edit, not a new slide.
_POINTER_SIGNS = 2  # As many as a pointer may be read as.
_FULL = 8  # The fewest rows of a screen that scrolls.
_NEXT_LOOK, _SCROLL_GAP = 0.15, 0.45  # The most seconds between two shots.


class TranscriptBuilder:
    """`add` each screen; entries come out of `settled` once nothing can change them."""

    def __init__(self, gives_losses: bool = False) -> None:
        self.gives_losses = gives_losses
        self.leaps: list[float] = []  # When a scroll went on by more than a screen.
        self._is_blank = False
        self._removed: tuple[str, ...] = ()  # By the time of the open entry.
        self._goes_blank = False
        self._screen: list[ScreenRow] = []
        self._pictures, self._scrolled = 0, 0.0
        self._has_scrolled = False  # To reach the latest screen.
        # Rows since the picture was last replaced, and how far down the document each stood.
        self._seen: deque[tuple[str, float]] = deque(maxlen=_REMEMBERED_ROWS)
        self._grown: list[ScreenRow] = []  # What the screen gained last, if it grew or scrolled.
        self._changed_at = self._added_at = 0.0
        self._drafts = Drafts()
        self._ready: list[TranscriptEntry] = []
        self._open: tuple[float, list[ScreenRow]] | None = None
        self._last_said = ""

    def add(
        self,
        t: float,
        screen: Sequence[ScreenRow],
        *,
        since: float | None = None,
        uncovers: bool = False,
        has_pointer: bool = False,
        is_blank: bool = False,
    ) -> None:
        """`since` is when the last screen began to change into this one, if that is known.

        `uncovers` says that nothing changed, but that some of it could not be seen before.
        """
        timing = self._timing(t, since)
        screen = [row for row in screen if not (row.is_cut and row.is_fragment)]
        fresh, gone = self._differences(screen)
        shift = 0.0 if uncovers else scroll_of(fresh, gone, places_of(self._screen))
        is_shuffled = not uncovers and is_reordered(self._screen, screen, shift, bool(self._grown))
        shift = 0.0 if is_shuffled else shift
        if has_pointer and not uncovers:
            screen = self._despite_pointer(
                screen, shift, bool(shift) or len(gone) < len(self._screen) / 2
            )
            fresh, gone = self._differences(screen)
        rows = [row for row in screen if row.key]
        gone_keys = {old.key for old in gone}
        unseen = [row for row in fresh if not (shift and row.key in gone_keys)]
        typed = {
            old: row
            for old in gone
            for row in unseen
            if row.is_near(old.y - shift) and not is_shuffled and self._is_retyped(row, old)
        }
        lost = [old for old in gone if old not in typed]
        has_grown = bool(shift) or not lost or self._is_last_gained(lost)
        removed = vanished(self._screen, rows, shift) if self.gives_losses and not uncovers else []
        # A screen that only has little on it is not blank.
        goes_blank = (
            is_blank
            and not self._is_blank
            and not fresh
            and (not rows or len(removed) >= len(rows) / 2)
        )
        self._is_blank = goes_blank or (self._is_blank and is_blank and not fresh)
        if uncovers:
            fresh = self._mend(gone, fresh)
        elif shift:
            fresh = self._scrolled_in(rows, shift, timing)
            rows = [row for row in rows if not row.is_cut]
        elif not self._screen or (not has_grown and self._is_new_slide(t, rows, fresh, lost)):
            is_leap = min(len(fresh), len(lost)) >= _FULL and self._is_racing(t)
            if is_leap and not has_a_scrolled_pane(self._screen, rows):
                self.leaps.append(t)
            self._seen.clear()
            self._pictures += 1
            fresh, typed, has_grown = list(screen), {}, False
        elif not is_shuffled:
            fresh = [row for row in fresh if not (row.key in gone_keys or self._is_remnant(row))]
        self._screen, self._has_scrolled = rows, bool(shift)
        self._seen.extend((row.key, row.y + self._scrolled) for row in fresh if row.key)
        unfinished = self._drop_drafts(typed, timing)
        if any(row.key for row in fresh):
            self._grown, self._changed_at = list(fresh) if has_grown else [], t
        if (removed := [row for row in removed if row not in unfinished]) or goes_blank:
            self._close()
            self._open, self._last_said = (t, fresh), ""
            self._removed, self._goes_blank = tuple(row.text.strip() for row in removed), goes_blank
        elif any(row.key for row in fresh):
            self._say(t, fresh, has_grown)

    @property
    def place(self) -> tuple[int, float]:
        """How many pictures have replaced each other, and how far they have scrolled."""
        return self._pictures, self._scrolled

    def settled(self, now: float) -> list[TranscriptEntry]:
        if self._open and now - self._open[0] >= _OPEN_SECONDS:
            self._close()
        entries, self._ready = self._ready, []
        return entries

    def _timing(self, t: float, since: float | None) -> Timing:
        earliest, latest = (self._added_at, t) if since is None else (since, since)
        self._added_at = t
        stood = latest - self._open[0] if self._open else math.inf
        return Timing(round(stood, 3), max(t - earliest, 0), bool(self._grown))

    def _drop_drafts(self, typed: dict[ScreenRow, ScreenRow], timing: Timing) -> list[ScreenRow]:
        """Of rows that changed at their ends, those that have not vanished but were unfinished."""
        said = self._open[1] if self._open else []
        unfinished = []
        for old, row in typed.items():
            at = next(
                (n for n, o in enumerate(said) if o.key == old.key and o.is_near(old.y)), None
            )
            is_older = at is None  # Than the open entry, so it can no longer be dropped.
            report = self._drafts.report_of(
                old, row, replace(timing, stood=math.inf) if is_older else timing
            )
            if at is not None and report is not old:
                said[at : at + 1] = [report] if report else []
            if not report or len(row.stem) >= len(old.stem):
                unfinished.append(old)
        self._drafts.forget_all_but(self._screen)
        return unfinished

    def _differences(self, screen: Sequence[ScreenRow]) -> tuple[list[ScreenRow], list[ScreenRow]]:
        """The rows that did not stand where they stand, and those that no longer do."""
        before, after = places_of(self._screen), places_of(screen)
        fresh = [row for row in screen if row.key and not row.is_among(before)]
        return fresh, [old for old in self._screen if not old.is_among(after)]

    def _is_retyped(self, row: ScreenRow, old: ScreenRow) -> bool:
        """It was typed on, or partly rubbed out."""
        return extends(row, old) or (extends(old, row) and self._is_last_gained([old]))

    def _is_remnant(self, row: ScreenRow) -> bool:
        """What an edge leaves of a line that was said, where a scroll has come to rest."""
        if not (row.is_cut and self._has_scrolled):
            return False
        there = [key for key, y in self._seen if row.is_near(y - self._scrolled, 0.7)]
        return row.key in there or (bool(there) and row.is_unsure)

    def _is_typed_on(self, row: ScreenRow, old: ScreenRow) -> bool:
        """What it has gained at its end is typing, and not the pointer."""
        is_much = len(row.stem) - len(old.stem) > _POINTER_SIGNS and not row.is_unsure
        was_typed = self._drafts.is_typed(old) and self._is_last_gained([old])
        return extends(row, old) and (not row.is_doubtful or is_much or was_typed)

    def _is_last_gained(self, lost: list[ScreenRow]) -> bool:
        """As with a command that is being edited, or a progress bar."""
        return len(lost) == 1 and lost[0].is_among(places_of(self._grown))

    def _is_racing(self, t: float) -> bool:
        """Lines were coming in just now, by a scroll, a leap or whole screens."""
        has_leapt = self.leaps[-1:] == [self._changed_at]
        is_flowing = self._has_scrolled or len(self._grown) > 1 or has_leapt
        return t - self._changed_at < (_SCROLL_GAP if is_flowing else _NEXT_LOOK)

    def _is_new_slide(
        self, t: float, rows: list[ScreenRow], fresh: list[ScreenRow], lost: list[ScreenRow]
    ) -> bool:
        kept = len(rows) - len(fresh)
        is_tick = len(lost) == len(fresh) == 1 and kept > 2 and t - self._changed_at < _TICK
        return bool(fresh) and not is_tick and kept < max(_CROWDED, 4 * len(fresh))

    def _despite_pointer(
        self, screen: Sequence[ScreenRow], shift: float, is_same_picture: bool
    ) -> list[ScreenRow]:
        """Of two readings of a row that the pointer makes differ, the surer one stands."""
        steady = []
        for row in screen:
            olds = (old for old in self._screen if row.key and row.is_near(old.y - shift, 0.6))
            alike = (
                old
                for old in olds
                if is_smudged(row, old, bool(shift))
                or (is_same_picture and row.is_garbled != old.is_garbled)
            )
            old = next(alike, None)
            if old is None or self._is_typed_on(row, old):
                is_the_pointer = len(row.key) == 1 and row.is_doubtful
                steady += [] if is_the_pointer else [row]
            elif not has_lost_a_sign(row, old) and (
                old.key == row.key or old.sureness >= row.sureness or not old.is_doubtful
            ):
                steady.append(replace(old, y=row.y))
            else:
                mended = replace(row, y=old.y)
                if not self._mend([old], [mended]):
                    self._screen[self._screen.index(old)] = mended
                steady.append(row)
        return steady

    def _scrolled_in(self, rows: list[ScreenRow], shift: float, timing: Timing) -> list[ScreenRow]:
        self._scrolled += shift
        seen = defaultdict(list)
        for key, y in self._seen:
            seen[key].append(y - self._scrolled)
        before, after = places_of(self._screen), places_of(rows)
        gone = self._differences(rows)[1]
        new = []
        for row in rows:
            # A header stays where it was. So does a repeated line, but it also moves on.
            is_fixed = row.is_among(before) and not replace(row, y=row.y - shift).is_among(after)
            if row.is_cut or is_fixed or any(row.is_near(y, 0.7) for y in seen[row.key]):
                continue
            old = next((old for old in gone if row.is_near(old.y - shift, 0.6)), None)
            if old is None or old.is_cut:
                is_known = row.is_fragment and any(
                    row.is_near(y, 0.7) for y in chain(*seen.values())
                )
                new += [] if is_known else [row]
            elif old.ink_height < row.ink_height - 1 and old is gone[-1 if shift > 0 else 0]:
                if old.is_unsure or timing.stood < _MOVING:
                    self._retract([old])  # It was still sliding into its pane.
                new.append(row)
            elif is_misread(row, old, is_leaving(row, rows, before, shift)) and not extends(
                row, old
            ):
                self._seen.append((row.key, row.y + self._scrolled))
                if is_clearer(row, old):  # It has come out from under the pointer, say.
                    new += [row] if self._mend([old], [replace(row, y=old.y)]) else []
            else:
                new.append(row)
        return new

    def _mend(self, gone: list[ScreenRow], fresh: list[ScreenRow]) -> list[ScreenRow]:
        """Put the open entry right. Returns the rows for which it is too late."""
        said = self._open[1] if self._open else []
        late = []
        for row in fresh:
            old = next((old for old in gone if old in said and row.is_near(old.y, 0.6)), None)
            if old is None:
                late.append(row)
            else:
                said[said.index(old)] = row
        self._retract(gone)
        return late

    def _retract(self, rows: list[ScreenRow]) -> None:
        if self._open and rows:
            spoiled = places_of(rows)
            self._open[1][:] = [row for row in self._open[1] if not row.is_among(spoiled)]

    def _say(self, t: float, rows: list[ScreenRow], has_grown: bool) -> None:
        said = self._open[1] if self._open else []
        if has_grown and said and {row.key for row in said} == {row.key for row in rows}:
            said += rows  # A log that prints a line twice has both, in one entry.
        else:
            self._close()
            self._open = t, rows

    def _close(self) -> None:
        if self._open is not None:
            t, rows = self._open
            text = "\n".join(row.text for row in rows).strip("\n")
            if folded(text) not in ("", self._last_said) or self._removed or self._goes_blank:
                losses = self._removed or None, self._goes_blank or None
                self._ready.append(TranscriptEntry(round(t, 3), text, *losses))
                self._last_said = folded(text)
            self._open, self._removed, self._goes_blank = None, (), False
