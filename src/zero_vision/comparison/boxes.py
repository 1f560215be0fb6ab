"""Pairing the boxes, icons and pictures of two scenes, once their text is paired."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ..scene import Scene
from ..scene.figures import Figure
from ..scene.pixels import bounds_of, distance, hex_of, share_within
from ..scene.surfaces import Surface
from ..text.sheets import Rect
from .findings import Finding, Ledger, gap_between, recolouring, resizing
from .likeness import STILL, Shift

_LABEL_LINES = 2  # A box with more text than this is not named after it.


def compare_boxes(ledger: Ledger) -> None:
    likeness, old, new = ledger.likeness, ledger.old, ledger.new
    if distance(old.background, new.background) > likeness.colour_slack and _is_repainted(ledger):
        detail = recolouring("background", old.background, new.background)
        ledger.report(
            Finding("restyled", bounds_of(likeness.after), detail=detail),
            bounds_of(likeness.before),
        )
    olds, news = _boxes(old, bounds_of(likeness.before)), _boxes(new, bounds_of(likeness.after))
    pairs = []
    for find in (_by_text, _by_place, _by_looks):
        for box in sorted(news, key=lambda box: box.rect.area):
            if partner := find(ledger, box, olds):
                olds.remove(partner)
                news.remove(box)
                pairs.append((partner, box))
    for box, is_old in [*((box, True) for box in olds), *((box, False) for box in news)]:
        _lone_box(ledger, box, is_old)
    # The inner ones first, since what happened within a box may explain its new size.
    for partner, box in sorted(pairs, key=lambda pair: pair[1].rect.area):
        _paired_box(ledger, partner, box)


def _boxes(scene: Scene, bounds: Rect) -> list[Surface]:
    """All but the page's own background."""
    return [
        box
        for box in scene.surfaces
        if box.fill != scene.background or share_within(bounds, box.rect) < 0.3 or box.border
    ]


def _is_repainted(ledger: Ledger) -> bool:
    """Not that another area has become the largest."""
    before, after = ledger.likeness.before, ledger.likeness.after
    height, width = map(min, before.shape[:2], after.shape[:2])
    some = slice(0, height, height // 30 + 1), slice(0, width, width // 30 + 1)
    was, now = (
        abs(pixels[some].astype(int) - scene.background).max(axis=2)
        <= ledger.likeness.colour_slack // 2
        for pixels, scene in ((before, ledger.old), (after, ledger.new))
    )
    return bool((was & now).sum() > 0.5 * max(was.sum(), now.sum()))


def _by_text(ledger: Ledger, box: Surface, olds: Sequence[Surface]) -> Surface | None:
    """The smallest old box that held this one's text."""
    held = [k for k in ledger.kept if k.text and box.rect.holds(*k.new.centre)]
    if not held:
        return None
    first = held[0]
    shift = first.shift or STILL
    if ledger.likeness.is_same(box.rect.grown(1), shift):
        return _at(box.rect.moved(-shift[0], -shift[1]), olds, 0.8)
    holders = [
        old
        for old in olds
        if old.rect.holds(*first.old.centre)
        and 0.25 < old.rect.area / box.rect.area < 4
        and sum(old.rect.holds(*kept.old.centre) for kept in held) >= 0.7 * len(held)
        and sum(old.rect.holds(*k.old.centre) for k in ledger.kept if k.text) <= len(held) / 0.7
    ]
    return min(holders, key=lambda old: abs(old.rect.area - box.rect.area), default=None)


def _by_place(ledger: Ledger, box: Surface, olds: Sequence[Surface]) -> Surface | None:
    shifts = [*ledger.shifts_near(box.rect, is_old=False), STILL]
    for dx, dy in (shift for shift in shifts if ledger.likeness.is_same(box.rect.grown(1), shift)):
        return _at(box.rect.moved(-dx, -dy), olds, 0.8)
    is_new = any(f.kind == "added" and box.rect.holds(*f.rect.centre) for f in ledger.findings)
    tried = shifts[:1] if is_new else shifts
    found = (_at(box.rect.moved(-dx, -dy), olds, 0.85) for dx, dy in tried)
    return next(filter(None, found), None)


def _by_looks(ledger: Ledger, box: Surface, olds: Sequence[Surface]) -> Surface | None:
    """A bare box that moved by itself, or one that grew from the same corner, as a bar does."""
    dx, dy = ledger.shift_near(box.rect, is_old=False)
    for old in sorted(olds, key=lambda old: gap_between(old.rect.moved(dx, dy), box.rect))[:20]:
        shift = _corner_shift(old.rect, box.rect)
        if _is_same_size(old.rect, box.rect, 1) and ledger.likeness.is_same(box.rect, shift):
            return old
        sides = sum(abs(a - b) <= 2 for a, b in zip(old.rect.moved(dx, dy), box.rect, strict=True))
        has_grown = sides >= 2 and old.rect.moved(dx, dy).meets(box.rect)
        is_alike = distance(old.fill, box.fill) <= ledger.likeness.colour_slack
        if has_grown and is_alike and not _texts_in(ledger.new, box.rect):
            return old
    return None


def _at(rect: Rect, boxes: Sequence[Surface], least: float) -> Surface | None:
    def overlap(box: Surface) -> float:
        return min(share_within(rect, box.rect), share_within(box.rect, rect))

    best = max((box for box in boxes if box.rect.meets(rect)), key=overlap, default=None)
    return best if best and overlap(best) > least else None


def _corner_shift(old: Rect, new: Rect) -> Shift:
    return round(new.left - old.left), round(new.top - old.top)


def _is_same_size(old: Rect, new: Rect, slack: float) -> bool:
    return max(abs(old.width - new.width), abs(old.height - new.height)) <= slack


def _texts_in(scene: Scene, rect: Rect) -> list[str]:
    return [words.line.text for words in scene.words if rect.holds(*words.rect.centre)]


def _name_of(scene: Scene, rect: Rect) -> str | None:
    texts = _texts_in(scene, rect)
    return " ".join(texts) if len(texts) <= _LABEL_LINES else f"{texts[0]} …" if texts else None


def _unchanged_shift(ledger: Ledger, rect: Rect, is_old: bool) -> Shift | None:
    """A shift under which the other picture shows the same, though nothing was found there."""
    likeness = ledger.likeness
    other = bounds_of(likeness.after if is_old else likeness.before)
    near = ledger.shifts_near(rect, is_old=is_old)
    for dx, dy in dict.fromkeys([*near, STILL]):
        there = rect.moved(dx, dy) if is_old else rect.moved(-dx, -dy)
        is_beyond = there.bottom > other.bottom and share_within(there, other) < 0.6
        is_out_of_view = (dx, dy) == near[0] != STILL and is_beyond
        if is_out_of_view or likeness.is_same((there if is_old else rect).grown(1), (dx, dy)):
            return dx, dy
    return None


def _lone_box(ledger: Ledger, box: Surface, is_old: bool) -> None:
    """One that came or went with its text is said beside that. Any other is left as an area."""
    kind = "removed" if is_old else "added"
    scene, rect = ledger.old if is_old else ledger.new, box.rect
    if _unchanged_shift(ledger, rect, is_old) is not None:
        return
    inside = [
        at
        for at, finding in enumerate(ledger.findings)
        if finding.kind == kind and finding.text and rect.holds(*finding.rect.centre)
    ]
    if not inside or len(inside) < len(_texts_in(scene, rect)):
        return
    first = ledger.findings[inside[0]]
    if len(inside) == 1:
        ledger.findings[inside[0]] = replace(
            first, rect=rect, detail=f"in a box of {hex_of(box.fill)}"
        )
    margin = rect.grown(1 if box.border else 0.7 * scene.text_height)  # It may cast a shadow.
    ledger.explain(*((margin, None) if is_old else (None, margin)))


def _paired_box(ledger: Ledger, old: Surface, new: Surface) -> None:
    likeness = ledger.likeness
    slack = 1 + 3 * likeness.is_noisy
    # A border that blends in on one of them is not counted there.
    rects = (
        (old.rect, new.rect) if bool(old.border) == bool(new.border) else (old.inside, new.inside)
    )
    is_same_size = _is_same_size(*rects, slack) or _is_same_size(old.rect, new.rect, slack)
    shift = _corner_shift(*(rects if _is_same_size(*rects, slack) else (old.rect, new.rect)))
    # Noise makes an outline ragged, so the text and the pixels say where the box went.
    near = (s for s in ledger.shifts if max(abs(s[0] - shift[0]), abs(s[1] - shift[1])) <= slack)
    shift = next(near, shift)
    # Compression lets the colours around a small box run into it.
    is_small = likeness.is_noisy and min(new.rect.width, new.rect.height) < 48
    if is_small or distance(old.fill, new.fill) <= likeness.colour_slack:
        for each in (each for each in (STILL, shift) if likeness.is_same(new.rect.grown(1), each)):
            ledger.keep(old.rect, new.rect, each)
            return
    details = list(_styles(ledger, old, new, shift))
    if not is_same_size and not _is_stretched(ledger, old.rect, new.rect):
        details.append(resizing(old.rect, new.rect, ledger.zoom))
        # Its label only keeps to its middle.
        ledger.kept[:] = [
            replace(kept, shift=None)
            if new.rect.holds(*kept.new.centre) and _name_of(ledger.new, new.rect) == kept.text
            else kept
            for kept in ledger.kept
        ]
    ledger.keep(old.rect, new.rect, shift if is_same_size else None)
    if details:
        _restyle(ledger, old.rect, new.rect, "; ".join(details))
    elif not is_same_size:
        _explain_rims(ledger, old.rect, new.rect)


def _restyle(ledger: Ledger, old: Rect, new: Rect, detail: str) -> None:
    """A button and its label are one thing."""
    name = _name_of(ledger.new, new)
    for at, finding in enumerate(ledger.findings):
        if finding.kind == "restyled" and finding.text == name and new.holds(*finding.rect.centre):
            detail = f"{detail}; {ledger.findings.pop(at).detail}"
            break
    ledger.report(Finding("restyled", new, name, detail=detail), old)


def _explain_rims(ledger: Ledger, old: Rect, new: Rect) -> None:
    width = ledger.new.text_height
    for rects, (left, top, right, bottom) in zip(ledger.explained, (old, new), strict=True):
        sides = (
            (left, top, left, bottom),
            (left, top, right, top),
            (right, top, right, bottom),
            (left, bottom, right, bottom),
        )
        rects += (Rect(*side).grown(width) for side in sides)
    ledger.stretched += old, new


def _styles(ledger: Ledger, old: Surface, new: Surface, shift: Shift) -> Iterator[str]:
    likeness = ledger.likeness
    if distance(old.fill, new.fill) > likeness.colour_slack:
        yield recolouring("background", old.fill, new.fill)
    # Only the fill is painted on the rim of a box without a border.
    rims = old.border or old.fill, new.border or new.fill
    rect = new.rect
    top = Rect(
        rect.left + rect.width / 4,
        rect.top - 1,
        rect.left + min(rect.width, old.rect.width) * 0.75,
        rect.top + 2,
    )
    is_other = distance(*rims) > 3 * likeness.colour_slack and not likeness.is_same(top, shift)
    if (old.border or new.border) and is_other:
        yield recolouring("border", old.border, new.border)
    elif old.is_rounded != new.is_rounded and not likeness.is_noisy and old.label and new.label:
        corner = Rect(rect.left, rect.top, rect.left + 4, rect.top + 4)
        if not likeness.is_same(corner, shift):
            yield "corners now round" if new.is_rounded else "corners now square"


def _is_stretched(ledger: Ledger, old: Rect, new: Rect) -> bool:
    """Its new size follows from the picture's edge, or from what changed in it or beside it."""
    likeness = ledger.likeness
    edges = bounds_of(likeness.before), bounds_of(likeness.after)
    is_wider, is_taller = (
        abs(a - b) > 1 + 3 * likeness.is_noisy
        for a, b in ((old.width, new.width), (old.height, new.height))
    )

    def is_cut(side: int) -> bool:
        if edges[0] == edges[1] and not any(
            kept.shift not in (None, STILL) for kept in ledger.kept
        ):
            return False
        return any(
            abs(r[s] - e[s]) <= 1
            for r, e in zip((old, new), edges, strict=True)
            for s in (side, side + 2)
        )

    spans = ledger.is_reflow(new.width - old.width)
    if (not is_wider or is_cut(0) or spans) and (not is_taller or is_cut(1)):
        return True
    growth = new.height - old.height
    pushed = (k for k in ledger.kept if k.shift and k.text and abs(k.shift[1] - growth) <= 1)
    if not is_wider and any(new.top < kept.new.top < new.bottom for kept in pushed):
        return True
    for finding in ledger.findings:
        rect = old if finding.kind == "removed" else new
        x, y = finding.rect.centre
        if (
            finding.kind != "restyled"
            or "size" in (finding.detail or "")
            or "wraps" in (finding.detail or "")
        ):
            is_level = not is_wider and rect.top < y < rect.bottom
            if (is_level or rect.holds(x, y)) and finding.rect.area < rect.area:
                return True
    return False


def compare_figures(ledger: Ledger) -> None:
    likeness = ledger.likeness
    olds = [f for f in ledger.old.figures if _is_unsettled(ledger, f, is_old=True)]
    for new in [f for f in ledger.new.figures if _is_unsettled(ledger, f, is_old=False)]:
        sized = [
            old for old in olds if _is_same_size(old.rect, new.rect, 2 + 2 * likeness.is_noisy)
        ]
        for old in sorted(sized, key=lambda old: gap_between(old.rect, new.rect))[:10]:
            shift = likeness.shift_between(old.rect, new.rect)
            if likeness.is_same(new.rect, shift):
                ledger.keep(old.rect, new.rect, shift)
                ledger.explain(old.rect, new.rect)
                olds.remove(old)
                break
        else:
            if share_within(new.rect, bounds_of(likeness.before)) < 0.1 and new.is_picture:
                ledger.report(Finding("added", new.rect, detail="a picture"))


def _is_unsettled(ledger: Ledger, figure: Figure, *, is_old: bool) -> bool:
    shift = _unchanged_shift(ledger, figure.rect.grown(-3 * figure.is_picture), is_old)
    if shift not in (None, STILL) and not is_old:
        ledger.keep(figure.rect.moved(-shift[0], -shift[1]), figure.rect, shift)
    if shift == STILL and figure.is_picture and not is_old:
        ledger.fixtures.append(figure.rect)
    return shift is None
