"""Things that went the same way by the same distance are one move."""

from collections import defaultdict
from collections.abc import Sequence

from ..text.safe import one_line
from ..text.sheets import around
from .findings import Finding, Kept, Ledger
from .likeness import STILL, Shift

_NAMED_LINES = 3


def moves_of(ledger: Ledger) -> list[Finding]:
    groups: dict[Shift, list[Kept]] = defaultdict(list)
    for kept in ledger.kept:
        if kept.shift is not None and kept.shift != STILL:
            groups[kept.shift].append(kept)
    # A page is laid out in fractions of a pixel, so one push rounds to two distances.
    moves: dict[Shift, list[Shift]] = defaultdict(list)
    for shift in sorted(groups, key=lambda shift: -len(groups[shift])):
        # Beside a new scroll bar, centred and stretched things also go a little to one side.
        dx, dy = (
            0 if ledger.is_reflow(shift[0]) and abs(ledger.widening) < 40 else shift[0],
            shift[1],
        )
        near = (move for move in moves if max(abs(move[0] - dx), abs(move[1] - dy)) <= 1)
        moves[next(near, (dx, dy))].append(shift)
    moves.pop(STILL, None)
    findings = []
    for move, shifts in moves.items():
        things = sorted(
            (k for s in shifts for k in groups[s]), key=lambda k: (k.new.top // 8, k.new.left)
        )
        texts = [thing.text for thing in things if thing.text]
        others = len(texts) - 1
        detail = _distance(move, ledger.zoom) + f", with {others} more line{'s' * (others > 1)}" * (
            others > 0
        )
        for what, lines in (
            ("now out of view", ledger.left_view),
            ("now in view", ledger.came_into_view),
        ):
            if named := [text for shift in shifts for text in lines.get(shift, ())]:
                detail += f"; {what}: {_listed(named)}"
        rect = around(thing.new for thing in things)
        findings.append(Finding("moved", rect, texts[0] if texts else None, detail=detail))
    return findings


def _distance(shift: Shift, zoom: float) -> str:
    ways = zip(shift, (("left", "right"), ("up", "down")), strict=True)
    return " and ".join(f"{names[far > 0]} {abs(far) * zoom:.0f} px" for far, names in ways if far)


def _listed(texts: Sequence[str]) -> str:
    more = len(texts) - _NAMED_LINES
    named = ", ".join(f'"{one_line(text, 60)}"' for text in texts[:_NAMED_LINES])
    return named + f" and {more} more" * (more > 0)
