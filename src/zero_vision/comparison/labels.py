"""The labels that lines stand beside or under, which tell a new value from a move."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from ..scene import Words
from ..scene.pixels import distance

_FEWEST_IN_A_BLOCK = 3  # Rows that slide past their labels together, as code does past its numbers.
_ROUGHLY = 4  # Pixels.


def wording_of(words: Words) -> str:
    return " ".join(words.line.text.split())


def is_figure(words: Words) -> bool:
    return sum(map(str.isalpha, words.line.text)) < 2


class Labels:
    """Any line that each picture has just once can be a label, unless it is a value itself."""

    def __init__(self, olds: Sequence[Words], news: Sequence[Words]) -> None:
        self._old, self._new = _Side(olds), _Side(news)
        was, now = _once(olds), _once(news)
        pairs = [(was[text], new) for text, new in now.items() if text in was]
        self._partners = dict(pairs) | {new: old for old, new in pairs}
        self._old.labels.update(old for old, _ in pairs)
        self._new.labels.update(new for _, new in pairs)
        self._blocks = _blocks_among(pairs)
        for old, new in sorted(pairs, key=lambda pair: pair[1].rect.left):
            if self.is_traded(old, new):
                self._old.labels.remove(old)
                self._new.labels.remove(new)

    def of_row(self, words: Words, *, is_old: bool) -> Words | None:
        """The label on its left, as the later picture has it."""
        label = (self._old if is_old else self._new).beside(words)
        return self._partners[label] if label and is_old else label

    def is_one_place(self, old: Words, new: Words) -> bool:
        """They stand alike by one label, so the later is that label's new value."""
        return any(
            (label := find(self._new, new)) and self._is_in_step(old, new, label)
            for find in (_Side.beside, _Side.over)
        )

    def goes_with_its_row(self, old: Words, new: Words) -> bool:
        mates = (w for w in self._new.row_of(new) if w in self._new.labels and not is_figure(w))
        return not _is_level(old, new) and any(self._is_in_step(old, new, w) for w in mates)

    def is_traded(self, old: Words, new: Words) -> bool:
        """The same text has left one label for another, and both labels had and have a value."""
        if (old, new) in self._blocks or (_is_level(old, new) and _is_in_line(old, new)):
            return False
        for find, are_peers in ((_Side.beside, _head_rows), (_Side.over, _are_captions)):
            left, joined = find(self._old, old), find(self._new, new)
            if not (left and joined):
                continue
            if self._is_in_step(old, new, joined):
                return False
            if are_peers(left, self._partners[joined], old):
                stayed = self._partners[left]
                if any(self._is_in_step(w, new, joined) for w in self._old.lines) and any(
                    self._is_in_step(old, w, stayed) for w in self._new.lines
                ):
                    return True
        return False

    def _is_in_step(self, old: Words, new: Words, label: Words) -> bool:
        """`new` stands by this label of the later picture as `old` did."""
        was = self._partners[label].rect
        there = old.rect.moved(label.rect.left - was.left, label.rect.top - was.top)
        reach = 0.5 * new.size
        return (
            abs(there.centre[1] - new.rect.centre[1]) < reach
            and there.left - reach < new.rect.right
            and new.rect.left < there.right + reach
        )


class _Side:
    def __init__(self, lines: Sequence[Words]) -> None:
        self.lines = sorted(lines, key=_middle)
        self.labels: set[Words] = set()

    def row_of(self, words: Words) -> list[Words]:
        start, stop = (self._at(_middle(words) + way * 0.3 * words.size) for way in (-1, 1))
        return [other for other in self.lines[start:stop] if other is not words]

    def beside(self, words: Words) -> Words | None:
        before = (w for w in self.row_of(words) if w.rect.right <= words.rect.left)
        return max(filter(self.labels.__contains__, before), key=_left, default=None)

    def over(self, words: Words) -> Words | None:
        above = reversed(self.lines[: self._at(words.rect.top)])
        return next((w for w in above if w in self.labels and _is_in_line(w, words)), None)

    def _at(self, y: float) -> int:
        return bisect_left(self.lines, y, key=_middle)


def _once(lines: Sequence[Words]) -> dict[str, Words]:
    counts = Counter(map(wording_of, lines))
    return {text: words for words in lines if counts[text := wording_of(words)] == 1}


def _blocks_among(pairs: Iterable[tuple[Words, Words]]) -> set[tuple[Words, Words]]:
    """The lines that went the same way as those of several other rows."""
    groups = defaultdict(list)
    for old, new in pairs:
        way = (_left(new) - _left(old), _middle(new) - _middle(old))
        groups[tuple(round(far / _ROUGHLY) for far in way)].append((old, new))
    return {
        pair
        for group in groups.values()
        if len({_middle(new) // (2 * _ROUGHLY) for _, new in group}) >= _FEWEST_IN_A_BLOCK
        for pair in group
    }


def _head_rows(label: Words, other: Words, _value: Words) -> bool:
    return _is_in_line(label, other) and not _is_level(label, other)


def _are_captions(label: Words, other: Words, value: Words) -> bool:
    """They head columns, or each is just over its value and in other type."""
    if label is other or not _is_alike(label, other):
        return False
    is_near = value.rect.top - label.rect.bottom < 2 * label.size
    return _is_level(label, other) or (is_near and not _is_alike(label, value))


def _is_alike(words: Words, other: Words) -> bool:
    return 0.8 < words.size / other.size < 1.25 and distance(words.ink, other.ink) < 70


def _is_level(words: Words, other: Words) -> bool:
    return abs(_middle(words) - _middle(other)) < 0.3 * words.size


def _is_in_line(words: Words, other: Words) -> bool:
    return words.rect.left < other.rect.right and other.rect.left < words.rect.right


def _left(words: Words) -> float:
    return words.line.left


def _middle(words: Words) -> float:
    return words.line.middle
