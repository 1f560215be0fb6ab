"""What a comparison has found so far."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from ..scene import Scene
from ..scene.pixels import Colour, hex_of, scaled
from ..text.sheets import Rect, around
from .likeness import STILL, Likeness, Shift
from .results import ChangeKind

_MOST_SHIFTS = 8
_MOST_ALIKE = 3


@dataclass(frozen=True)
class Finding:
    """Its rectangle is on the earlier picture if it was removed, and otherwise on the later."""

    kind: ChangeKind
    rect: Rect
    text: str | None = None
    before: str | None = None
    detail: str | None = None


@dataclass(frozen=True)
class Kept:
    """A thing that both pictures show. `shift` is None if it changed in size too."""

    old: Rect
    new: Rect
    shift: Shift | None
    text: str | None = None


@dataclass
class Ledger:
    old: Scene
    new: Scene
    likeness: Likeness
    zoom: float  # Turns a length into pixels of the later picture as it was given.
    widening: int = 0  # How much more room across the page has.
    findings: list[Finding] = field(default_factory=list)
    kept: list[Kept] = field(default_factory=list)
    # What a finding accounts for, on the earlier picture and on the later.
    explained: tuple[list[Rect], list[Rect]] = field(default_factory=lambda: ([], []))
    stretched: list[Rect] = field(default_factory=list)  # Boxes whose new size is no news.
    fixtures: list[Rect] = field(default_factory=list)  # Pictures that stayed, and may hide a move.
    # Text that a move took over the picture's edge, or brought in over it.
    left_view: dict[Shift, list[str]] = field(default_factory=lambda: defaultdict(list))
    came_into_view: dict[Shift, list[str]] = field(default_factory=lambda: defaultdict(list))
    _votes: Counter[Shift] = field(default_factory=Counter)

    @property
    def shifts(self) -> list[Shift]:
        """None at all, and then those that most things made."""
        return [STILL, *(shift for shift, _ in self._votes.most_common(_MOST_SHIFTS))]

    def keep(self, old: Rect, new: Rect, shift: Shift | None, text: str | None = None) -> None:
        if shift is not None and shift not in self._votes:
            slack = self.likeness.slack
            near = (
                s for s in self.shifts if max(abs(s[0] - shift[0]), abs(s[1] - shift[1])) <= slack
            )
            shift = next(near, shift)
        if shift not in (None, STILL):
            self._votes[shift] += 1
        self.kept.append(Kept(old, new, shift, text))

    def explain(self, old: Rect | None, new: Rect | None) -> None:
        for rects, rect in zip(self.explained, (old, new), strict=True):
            rects += [rect] if rect else []

    def report(self, finding: Finding, old: Rect | None = None) -> None:
        self.findings.append(finding)
        self.explain(*((finding.rect, None) if finding.kind == "removed" else (old, finding.rect)))

    def is_reflow(self, dx: float) -> bool:
        """Whether the page's new width would move or widen a thing by this much."""
        return bool(self.widening) and -0.1 <= dx / self.widening <= 1.15

    def shift_near(self, rect: Rect, *, is_old: bool) -> Shift:
        """How far its nearest neighbour went."""
        return self.shifts_near(rect, is_old=is_old)[0]

    def shifts_near(self, rect: Rect, *, is_old: bool) -> list[Shift]:
        """Those of its nearest neighbours, the nearest first."""
        gaps: dict[Shift, float] = {STILL: 1e9}
        for kept in self.kept:
            if kept.shift is not None and kept.text:
                gap = gap_between(rect, kept.old if is_old else kept.new)
                gaps[kept.shift] = min(gap, gaps.get(kept.shift, gap))
        return sorted(gaps, key=gaps.__getitem__)[:3]


def gap_between(rect: Rect, other: Rect) -> float:
    across = max(rect.left - other.right, other.left - rect.right, 0)
    return across + max(rect.top - other.bottom, other.top - rect.bottom, 0)


def recolouring(what: str, old: Colour | None, new: Colour | None) -> str:
    return f"{what} from {hex_of(old) if old else 'none'} to {hex_of(new) if new else 'none'}"


def resizing(old: Rect, new: Rect, zoom: float) -> str:
    old, new = scaled(old, zoom), scaled(new, zoom)
    return f"size from {old.width:.0f}x{old.height:.0f} to {new.width:.0f}x{new.height:.0f}"


def grouped(findings: Iterable[Finding]) -> list[Finding]:
    """From the top down. Many things that were restyled alike, as by a theme, are one finding."""
    alike: dict[str | None, list[Finding]] = defaultdict(list)
    result: list[Finding] = []
    for finding in sorted(findings, key=_place):
        (alike[finding.detail] if finding.kind == "restyled" else result).append(finding)
    for group in alike.values():
        result += group if len(group) <= _MOST_ALIKE else [_as_one(group)]
    return sorted(result, key=_place)


def _place(finding: Finding) -> tuple[float, float]:
    return finding.rect.top // 8, finding.rect.left


def _as_one(group: Sequence[Finding]) -> Finding:
    text = next((finding.text for finding in group if finding.text), None)
    detail = f"{group[0].detail}, here and in {len(group) - 1} more places"
    return replace(group[0], rect=around(each.rect for each in group), text=text, detail=detail)
