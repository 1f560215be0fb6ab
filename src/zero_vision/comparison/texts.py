"""Pairing the lines of text of two pictures."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher

from ..scene import Words
from ..scene.pixels import bounds_of, distance, share_within
from ..text.sheets import Rect, around
from .controls import is_toggled
from .findings import Finding, Ledger, gap_between, recolouring
from .labels import Labels, is_figure, wording_of
from .lettering import has_other_letters, has_same_letters, restylings
from .likeness import STILL, Shift

_LOOK_ALIKE = str.maketrans("I|O", "ll0")
_MOST_PAIRS = 60_000  # Each old line is compared with each new one only up to this.


def compare_texts(ledger: Ledger) -> None:
    pairing = _Pairing(ledger)
    pairing.by_pixels(only_still=True)
    pairing.by_text(only_unique=True)
    pairing.by_pixels(only_still=False)
    pairing.by_place(must_read_alike=True)
    pairing.by_text(only_unique=False)
    pairing.over_the_edge()
    pairing.by_place(must_read_alike=False)
    pairing.by_wording()
    pairing.report()


class _Pairing:
    def __init__(self, ledger: Ledger) -> None:
        self.ledger, self.likeness = ledger, ledger.likeness
        # Those that have no partner yet, in reading order.
        self.old, self.new = dict.fromkeys(ledger.old.words), dict.fromkeys(ledger.new.words)
        self.edited: dict[Words, Words] = {}
        self.labels = Labels(ledger.old.words, ledger.new.words)
        self.went: dict[Words, Shift] = {}

    def by_pixels(self, *, only_still: bool) -> None:
        """A line that looks as it did needs no partner, since a reader may miss or misread it."""
        texts = set(map(wording_of, self.old)) & set(map(wording_of, self.new))
        olds, news = [*self.old], [*self.new]
        for side, others, is_old in ((self.new, olds, False), (self.old, news, True)):
            for words in [each for each in side if not only_still or wording_of(each) in texts]:
                near = [] if only_still else self._shifts(words, is_old=is_old)
                for dx, dy in dict.fromkeys([*near, STILL]):
                    if self._looks_the_same(words, (dx, dy), () if only_still else others, is_old):
                        del side[words]
                        if not is_old:
                            old = words.rect.moved(-dx, -dy)
                            self.ledger.keep(old, words.rect, (dx, dy), words.line.text)
                        break

    def _shifts(self, words: Words, *, is_old: bool) -> list[Shift]:
        """Those of its neighbours, and that of its row's label, which may be far off."""
        near = self.ledger.shifts_near(words.rect, is_old=is_old)
        label = self.labels.of_row(words, is_old=is_old)
        return [self.went[label], *near] if label in self.went else near

    def _looks_the_same(
        self, words: Words, shift: Shift, others: Sequence[Words], is_old: bool
    ) -> bool:
        there = words.rect.moved(*(shift if is_old else (-shift[0], -shift[1])))
        rivals = [other for other in others if _overlap(there, other.rect)]
        # At two scales the pixels cannot show one letter's change, so the readings are trusted.
        if self.likeness.was_scaled and len(rivals) == 1 and _surely_differ(words, rivals[0]):
            return False
        rect = around([there, *(rival.rect for rival in rivals)])
        rect = rect if is_old else rect.moved(*shift)
        if any(is_toggled(words.line.text, rival.line.text) for rival in rivals):
            # A label's box leaves out its control, which may be anywhere in the row.
            rect = rect._replace(left=0, right=self.likeness.after.shape[1])
        reach = 0.6 * words.size  # Room for one more letter, to show that none came or went.
        rect = rect._replace(left=rect.left - reach, right=rect.right + reach)
        # The box of a line that the picture's edge cuts may lie mostly outside the picture.
        own = bounds_of(self.likeness.after)
        own = bounds_of(self.likeness.before).moved(*shift) if is_old else own
        return self.likeness.is_same(rect.within(own), shift)

    def by_text(self, *, only_unique: bool) -> None:
        olds, counts = defaultdict(list), Counter(map(wording_of, self.new))
        for words in self.old:
            olds[wording_of(words)].append(words)
        for new in list(self.new):
            alike = olds[wording_of(new)]
            if not alike or (only_unique and (len(alike), counts[wording_of(new)]) != (1, 1)):
                continue
            dx, dy = STILL if only_unique else self.ledger.shift_near(new.rect, is_old=False)
            old = min(alike, key=lambda old: gap_between(old.rect.moved(dx, dy), new.rect))
            if not self._is_chance(old, new, is_a_value=is_figure(new) or not only_unique):
                alike.remove(old)
                self._same(old, new)

    def _is_chance(self, old: Words, new: Words, *, is_a_value: bool) -> bool:
        """A cell now holds what another held, and nothing moved."""
        if self.labels.is_traded(old, new):
            return True
        return (
            is_a_value
            and not self.labels.goes_with_its_row(old, new)
            and (self._replaces(new) or self._is_replaced(old))
        )

    def _replaces(self, new: Words) -> bool:
        dx, dy = self.ledger.shift_near(new.rect, is_old=False)
        return any(_overlap(old.rect.moved(dx, dy), new.rect) for old in self.old)

    def _is_replaced(self, old: Words) -> bool:
        there = old.rect.moved(*self.ledger.shift_near(old.rect, is_old=True))
        return any(_overlap(there, new.rect) for new in self.new)

    def by_place(self, *, must_read_alike: bool) -> None:
        for new in list(self.new):
            shifts = self.ledger.shifts_near(new.rect, is_old=False)
            olds = [
                old for old in self.old if not must_read_alike or wording_of(old) == wording_of(new)
            ]
            found = [
                (_similarity(old, new) + 0.3 * (shift == shifts[0]), shift, old)
                for shift in shifts
                for old in olds
                if _overlap(old.rect.moved(*shift), new.rect) and 0.6 < old.size / new.size < 1.6
            ]
            score, shift, old = max(found, key=lambda each: each[0], default=(0, STILL, new))
            if score < 0.3:
                continue
            if wording_of(old) == wording_of(new) or self._is_misread(old, new, shift):
                self._same(old, new)
            elif (
                distance(old.background, new.background) > 40
                and _similarity(old, new) < 0.3
                and len(self.old) > 1
            ):
                continue  # Something else has come over it.
            elif (
                score > 0.8
                or self.labels.is_one_place(old, new)
                or (is_figure(old) and is_figure(new))
                or not any(_similarity(old, other) > 0.7 for other in self.new)
            ):
                self._edit(old, new)

    def _is_misread(self, old: Words, new: Words, shift: Shift) -> bool:
        both = around([old.rect.moved(*shift), new.rect])
        is_recoloured = (
            max(distance(old.ink, new.ink), distance(old.background, new.background)) > 40
        )
        if is_recoloured and self.likeness.has_same_shape(both.grown(1), shift):
            return True
        is_ticked = is_toggled(old.line.text, new.line.text)  # The control is outside the box.
        return not is_ticked and has_same_letters(self.likeness, old, new)

    def by_wording(self) -> None:
        if len(self.old) * len(self.new) > _MOST_PAIRS:
            return
        for new in list(self.new):
            near = (old for old in self.old if gap_between(old.rect, new.rect) < 12 * new.size)
            old = max(near, key=lambda old: _similarity(old, new), default=None)
            if old and wording_of(old) == wording_of(new):
                self._same(old, new)
            elif old and _similarity(old, new) > 0.7:
                self._edit(old, new)

    def over_the_edge(self) -> None:
        """Lines that a move took out of the picture, or brought into it."""
        ledger = self.ledger
        for side, sign, other, said in (
            (self.old, 1, self.likeness.after, ledger.left_view),
            (self.new, -1, self.likeness.before, ledger.came_into_view),
        ):
            for words in list(side):
                dx, dy = shift = ledger.shift_near(words.rect, is_old=sign > 0)
                there = words.rect.moved(sign * dx, sign * dy)
                # At the top, a scroll cannot be told from an insertion or a deletion.
                is_cut = there.bottom >= len(other) or there.right >= other.shape[1]
                if shift != STILL and is_cut:
                    del side[words]
                    said[shift].append(words.line.text)
                    ledger.explain(*(words.rect, there)[::sign])

    def _same(self, old: Words, new: Words) -> None:
        del self.old[old], self.new[new]
        ledger, likeness = self.ledger, self.likeness
        shift = likeness.shift_between(old.rect, new.rect)
        self.went[new] = shift
        is_same = likeness.is_same(around([old.rect.moved(*shift), new.rect]), shift)
        slack = max(4, (0.15 if likeness.was_scaled else 0.05) * old.rect.width)
        grows = not is_same and abs(new.rect.width - old.rect.width) > slack
        ledger.keep(old.rect, new.rect, None if grows else shift, new.line.text)
        if is_same:
            return
        if not grows and likeness.has_slid(new.rect.grown(3), shift):
            ledger.explain(old.rect, new.rect)
        elif details := list(restylings(ledger, old, new, grows=grows)):
            finding = Finding("restyled", new.rect, new.line.text, detail="; ".join(details))
            ledger.report(finding, old.rect)
        elif likeness.was_scaled or (shift[0] and not has_other_letters(likeness, old, new)):
            ledger.explain(_with_tails(old), _with_tails(new))  # It was drawn anew between pixels.

    def _edit(self, old: Words, new: Words) -> None:
        del self.old[old], self.new[new]
        self.edited[new] = old
        self.ledger.explain(_with_tails(old), _with_tails(new))
        self.ledger.keep(old.rect, new.rect, None, new.line.text)

    def report(self) -> None:
        ledger = self.ledger
        for olds, news in self._paragraphs():
            was, now = (" ".join(words.line.text for words in side) for side in (olds, news))
            is_recoloured = distance(olds[0].ink, news[0].ink) > 70
            detail = recolouring("text colour", olds[0].ink, news[0].ink) if is_recoloured else None
            old, new = (around(words.rect for words in side) for side in (olds, news))
            if was == now:
                detail = f"wraps onto {len(news)} line(s), from {len(olds)}"
                ledger.report(Finding("restyled", new, now, detail=detail), old)
            else:
                ledger.report(Finding("changed", new, now, was, detail), old)
        for words in self.old:
            is_beyond = share_within(words.rect, bounds_of(self.likeness.after)) < 0.5
            detail = "beyond the later picture's edge" if is_beyond else None
            ledger.report(Finding("removed", words.rect, words.line.text, detail=detail))
        for words in self.new:
            ledger.report(Finding("added", words.rect, words.line.text))

    def _paragraphs(self) -> Iterator[tuple[list[Words], list[Words]]]:
        """Each edited line, with those after it that words have spilt into or out of."""
        edited = dict(sorted(self.edited.items(), key=lambda pair: pair[0].rect.top))
        while edited:
            first = next(iter(edited))
            olds, news = [edited.pop(first)], [first]
            while True:
                old = next(
                    (w for w in (*edited.values(), *self.old) if _follows(olds[-1], w)), None
                )
                new = next((w for w in (*edited, *self.new) if _follows(news[-1], w)), None)
                if new and old and edited.get(new) is old:
                    if not (_spills(olds[-1], news[-1], new) or _spills(news[-1], olds[-1], old)):
                        break
                    olds, news = [*olds, edited.pop(new)], [*news, new]
                elif new in self.new and _spills(olds[-1], news[-1], new):
                    news.append(new)
                    del self.new[new]
                elif old in self.old and _spills(news[-1], olds[-1], old):
                    olds.append(old)
                    del self.old[old]
                else:
                    break
            yield olds, news


def _surely_differ(words: Words, other: Words) -> bool:
    letters = {"".join(each.line.text.split()).translate(_LOOK_ALIKE) for each in (words, other)}
    is_sure = all((each.line.confidence or 1) > 0.8 for each in (words, other))
    return (
        is_sure and len(letters) == 2 and abs(words.rect.width - other.rect.width) < 2 * words.size
    )


def _with_tails(words: Words) -> Rect:
    """A `y` or `g` may reach below the line's box."""
    return words.rect._replace(bottom=words.rect.bottom + 0.1 * words.size)


def _overlap(rect: Rect, other: Rect) -> bool:
    shared = rect.within(other)
    return shared.width > 0 and shared.height > 0.5 * min(rect.height, other.height)


def _similarity(old: Words, new: Words) -> float:
    matcher = SequenceMatcher(None, wording_of(old)[:200], wording_of(new)[:200], autojunk=False)
    return matcher.ratio() if matcher.real_quick_ratio() > 0.3 else 0


def _follows(above: Words, below: Words) -> bool:
    is_under = above.rect.left < below.rect.right and below.rect.left < above.rect.right
    return is_under and 0.7 < (below.line.middle - above.line.middle) / above.size < 2.1


def _spills(full: Words, shorter: Words, after: Words) -> bool:
    """The last word of a line has gone from it to the next."""
    long, short, following = (each.line.text.casefold().split() for each in (full, shorter, after))
    return long[-1] != short[-1] and long[-1] in following
