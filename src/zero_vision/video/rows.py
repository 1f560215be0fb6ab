"""The rows of a screen, and how those of two screens correspond."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from functools import cached_property
from statistics import median

from ..layout import arrange
from ..text.lines import Line

Places = dict[str, list[float]]
_PANE_EDGE = re.compile(r"[\t│|]| {3,}")


@dataclass(frozen=True)
class ScreenRow:
    text: str
    y: float = 0.0
    height: float = 1.0
    ink_height: float = 1.0  # Less than `height` for small letters, and for part of a line.
    is_cut: bool = False  # By the edge of the picture or of its pane.
    sureness: float = 1.0

    @cached_property
    def key(self) -> str:
        """What is compared: the text without its spacing, or a caret that was read with it."""
        return folded(self.text.rstrip("║█▌▏■ ") or self.text)

    @property
    def stem(self) -> str:
        return self.key.rstrip("|_│ ")  # Any of which may be a caret.

    @property
    def is_doubtful(self) -> bool:
        return self.sureness < 0.9

    @property
    def is_unsure(self) -> bool:
        """An engine warns of such a line, as it does of one that it sees to be sliced."""
        return self.sureness < 0.7

    @property
    def is_garbled(self) -> bool:
        return self.sureness < 0.6

    @property
    def is_fragment(self) -> bool:
        """Such as the tips of a line's letters."""
        return self.is_doubtful and self.ink_height < 0.75 * self.height

    def is_near(self, y: float, heights: float = 0.4) -> bool:
        return abs(self.y - y) <= heights * self.height

    def is_among(self, places: Places) -> bool:
        return any(self.is_near(y) for y in places[self.key])


def folded(text: str) -> str:
    return " ".join(text.split())


def rows_of(screen: Sequence[Line], height: int) -> list[ScreenRow]:
    """The lines of a picture of this height, in reading order."""
    usual = median(line.height for line in screen) if screen else 0
    rows = []
    for text, lines in arrange(screen).rows():
        if not lines:
            rows.append(ScreenRow(""))
            continue
        top, bottom = min(line.top for line in lines), max(line.bottom for line in lines)
        sureness = min(1 if line.confidence is None else line.confidence for line in lines)
        is_sliver = sureness < 0.6 and bottom - top < 0.75 * usual
        rows.append(
            ScreenRow(
                text,
                y=(top + bottom) / 2,
                height=max(bottom - top, usual),
                ink_height=bottom - top,
                is_cut=top < 1 or bottom > height - 1 or is_sliver,
                sureness=sureness,
            )
        )
    return rows


def places_of(rows: Sequence[ScreenRow]) -> Places:
    places = defaultdict(list)
    for row in rows:
        places[row.key].append(row.y)
    return places


def is_misread(row: ScreenRow, old: ScreenRow, is_leaving: bool) -> bool:
    """Whether a row that scrolled reads otherwise only for being half gone, or noisy."""
    if row.key.replace(" ", "") == old.key.replace(" ", ""):
        return True
    # A heading over the pane may change as a row goes under it.
    is_sliced = is_leaving and (row.is_doubtful or likeness(row, old) > 0.5)
    if row.ink_height < old.ink_height - 1 and (row.is_unsure or is_sliced):
        return True
    return (row.is_doubtful or old.is_doubtful) and likeness(row, old) > 0.85


def is_clearer(row: ScreenRow, old: ScreenRow) -> bool:
    """Of two readings of one row, whether the later has other letters and is to be believed."""
    has_other_letters = row.key.replace(" ", "") != old.key.replace(" ", "")
    is_whole = row.ink_height >= old.ink_height - 1
    return has_other_letters and is_whole and old.is_doubtful and row.sureness > 0.95


def is_leaving(row: ScreenRow, screen: Sequence[ScreenRow], before: Places, shift: float) -> bool:
    """Whether no other row that scrolled is nearer the edge over which they go."""
    ahead = (other for other in screen if other.key and (row.y - other.y) * shift > 0)
    return not any(other.is_near(y - shift) for other in ahead for y in before[other.key])


def likeness(row: ScreenRow, old: ScreenRow) -> float:
    return SequenceMatcher(None, row.key, old.key).ratio()


def is_smudged(row: ScreenRow, old: ScreenRow, has_scrolled: bool) -> bool:
    """Whether they differ by no more than a pointer on one of them would make them."""
    start = _shared_start(row.key, old.key)
    end = _shared_start(row.key[start:][::-1], old.key[start:][::-1])
    spans = [key[start : len(key) - end] for key in (row.key, old.key)]
    if not any(map(str.strip, spans)) or has_lost_a_sign(row, old):
        return True
    if all(map(str.isdigit, spans)) and not (row.is_garbled or old.is_garbled):
        return False
    is_small = max(map(len, spans)) <= min(8, start + end)
    return is_small and (has_scrolled or row.is_doubtful or old.is_doubtful)


def has_lost_a_sign(row: ScreenRow, old: ScreenRow) -> bool:
    """A pointer that rests after a line can be read as a sign of its own."""
    rest, _, last = old.key.rpartition(" ")
    return rest == row.key and len(last) == 1 and not last.isalnum()


def _shared_start(a: str, b: str) -> int:
    pairs = enumerate(zip(a, b, strict=False))
    return next((at for at, (x, y) in pairs if x != y), min(len(a), len(b)))


def extends(row: ScreenRow, old: ScreenRow) -> bool:
    """Whether it is the old row with more typed. A number that gains a digit is a new number."""
    stem = old.stem
    is_count = stem[-1:].isdigit() and row.key[len(stem) :].isdigit()
    if not stem or len(row.key) <= len(stem) or row.key == old.key or is_count:
        return False
    slips = sum(a != b for a, b in zip(row.key, stem, strict=False))
    # One or two letters show little of where the spaces are.
    is_alike = row.key.replace(" ", "").startswith(stem.replace(" ", ""))
    return is_alike or slips <= (row.is_doubtful or old.is_doubtful)


def scroll_of(fresh: list[ScreenRow], gone: list[ScreenRow], places: Places) -> float:
    """How far the text moved up, if it moved as one."""
    shifts = sorted(y - row.y for row in fresh for y in places[row.key])
    if not shifts or not gone:
        return 0.0
    height = min(row.height for row in fresh)
    # A line that stands many times on a screen says little about where it went.
    votes: dict[int, float] = defaultdict(float)
    for row in fresh:
        for y in places[row.key]:
            votes[round((y - row.y) / height * 2)] += 1 / len(places[row.key])
    best = max(list(votes), key=lambda n: (votes[n - 1] + 2 * votes[n] + votes[n + 1], -abs(n)))
    agreeing = [shift for shift in shifts if abs(shift / height * 2 - best) <= 1]
    shift = agreeing[len(agreeing) // 2]
    moved = [row for row in fresh if any(row.is_near(y - shift) for y in places[row.key])]
    vacated = places_of(gone)
    if not any(row.is_near(y - shift) for row in moved for y in vacated[row.key]):
        return 0.0  # A line was only printed again.
    # A scroll brings in rows at one end. A slide that shares a line with the last does not.
    have_moved = set(map(id, moved))
    ahead = [
        row
        for row in fresh
        if not row.is_cut
        and id(row) not in have_moved
        and (row.y - moved[0].y) * (row.y - moved[-1].y) < 0
    ]
    at_end = (moved[0] is fresh[0]) if shift > 0 else (moved[-1] is fresh[-1])
    return shift if len(moved) > max(1, 2 * len(ahead)) or at_end else 0.0


def has_a_scrolled_pane(before: Sequence[ScreenRow], after: Sequence[ScreenRow]) -> bool:
    """Panes that stand side by side share their rows, so that no row moves as a whole."""
    was, now = (
        places_of([replace(row, text=part) for row in rows for part in _PANE_EDGE.split(row.text)])
        for rows in (before, after)
    )
    height = min(row.height for row in after)
    once = [key for key in now if key and len(was[key]) == len(now[key]) == 1]
    moves = Counter(round((was[key][0] - now[key][0]) / height) for key in once)
    return any(move and count > 1 for move, count in moves.items())
