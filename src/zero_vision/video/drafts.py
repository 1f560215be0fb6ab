"""Telling the passing states of a line that is being typed from text that was there to be read."""

from collections.abc import Sequence
from dataclasses import dataclass

from .rows import ScreenRow

_GLIMPSE = 0.6  # Text that stands still for this long was there to be read.
_PAUSE, _FIRST_PAUSE = 2.0, 1.0  # How long a typist is waited for; less, if it began a picture.
_KEYS = 3  # As many as may be typed between two looks, or rubbed out as a slip.
_KEYS_A_SECOND = 20
_PROMPTS = tuple("$#%>:❯")


@dataclass(frozen=True)
class Timing:
    stood: float  # Seconds for which the latest entry's text stayed as it was.
    took: float  # Seconds that the change from it took.
    has_grown: bool  # That text was added to a picture, and did not begin one.


@dataclass(frozen=True)
class _Past:
    """How a line came to read as it does."""

    is_typed: bool = False
    follows_a_draft: bool = False
    is_rubbed_out: bool = False
    longest: ScreenRow | None = None  # Dropped, on the chance that it only ended in a slip.


class Drafts:
    def __init__(self) -> None:
        self._pasts: dict[str, _Past] = {}

    def forget_all_but(self, screen: Sequence[ScreenRow]) -> None:
        if self._pasts:
            keys = {row.key for row in screen}
            self._pasts = {key: past for key, past in self._pasts.items() if key in keys}

    def is_typed(self, row: ScreenRow) -> bool:
        return self._pasts.get(row.key, _Past()).is_typed

    def report_of(self, old: ScreenRow, row: ScreenRow, timing: Timing) -> ScreenRow | None:
        """What to report of `old`, now that it has grown or shrunk to `row`. None for a draft."""
        past = self._pasts.get(old.key, _Past())
        more = len(row.stem) - len(old.stem)
        is_word = more > 0 and len(row.stem[len(old.stem) :].split()) == 1
        is_by_keys = is_word or abs(more) <= _KEYS + _KEYS_A_SECOND * timing.took
        is_opening = old.key.endswith(_PROMPTS) or (is_by_keys and len(old.stem) <= _KEYS)
        pause = _PAUSE if timing.has_grown else _FIRST_PAUSE
        if more >= 0 or past.is_rubbed_out:
            is_awaited = not more or is_opening or (past.is_typed and is_by_keys)
            is_draft = timing.stood < (pause if is_awaited else _GLIMPSE)
        else:  # The next state does not hold all of this one, so it must have been a slip.
            was_unfinished = (past.is_typed and past.follows_a_draft) or old.is_doubtful
            is_draft = was_unfinished and timing.stood < _GLIMPSE
        report = None if is_draft else old
        longest = past.longest if past.is_rubbed_out else old
        if is_draft and longest and len(longest.stem) - len(row.stem) > _KEYS:
            report = longest
        self._pasts[row.key] = _Past(
            is_typed=is_by_keys and (past.is_typed or is_opening or timing.stood < _PAUSE),
            follows_a_draft=is_draft,
            is_rubbed_out=more < 0 or (not more and past.is_rubbed_out),
            longest=None if report else longest,
        )
        return report
