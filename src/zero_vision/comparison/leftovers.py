"""Differences that no pair of things explains, as areas."""

from collections import defaultdict

import cv2
import numpy as np

from ..scene.edges import edges_of
from ..scene.pixels import (
    Pixels,
    bounds_of,
    distance,
    hex_of,
    ink_and_background,
    share_within,
    square,
    usual_colour,
)
from ..text.sheets import Rect, around
from .findings import Finding, Ledger, recolouring
from .likeness import STILL, Mask, Shift

_MOST_AREAS = 200


def compare_leftovers(ledger: Ledger) -> None:
    likeness, unit = ledger.likeness, ledger.new.text_height
    left = _unexplained(ledger).view(np.uint8)
    joined = cv2.dilate(left, square(2 * round(0.45 * unit) + 1))
    outlines = cv2.findContours(joined, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    boxes = sorted(map(cv2.boundingRect, outlines), key=lambda box: -box[2] * box[3])
    rects = []
    for x, y, width, height in boxes:
        part = left[y : y + height, x : x + width]
        if cv2.countNonZero(part) >= (8 if likeness.is_noisy else 3):
            dx, dy, width, height = cv2.boundingRect(part)
            rects.append(Rect(x + dx, y + dy, x + dx + width, y + dy + height))
    said: list[Rect] = []
    for rect in rects[:_MOST_AREAS]:
        if not (any(share_within(rect, other) > 0.9 for other in said) or _has_slid(ledger, rect)):
            ledger.findings.append(finding := _described(ledger, rect))
            said.append(finding.rect)
    if rest := rects[_MOST_AREAS:]:
        ledger.findings.append(Finding("changed", around(rest), detail=f"{len(rest)} small areas"))


def _unexplained(ledger: Ledger) -> Mask:
    """On the later picture."""
    likeness = ledger.likeness
    left = np.zeros(likeness.after.shape[:2], bool)
    whole = likeness.shared(bounds_of(left), STILL)
    left[whole.slices] = likeness.differences(whole)
    extents: dict[Shift, list[Rect]] = defaultdict(list)
    for kept in ledger.kept:
        if kept.shift is not None and kept.shift != STILL:
            extents[kept.shift].append(kept.new)
    margin = 3 + 2 * likeness.is_noisy
    if not (extents or ledger.stretched):
        return _without(left, [*ledger.explained[0], *ledger.explained[1]], margin)
    # Where things moved, each picture's edges must be found in the other, under some shift.
    gone, come = (edges_of(p, likeness.is_noisy) > 0 for p in (likeness.before, likeness.after))
    gone[whole.slices] &= left[whole.slices]
    come[whole.slices] &= left[whole.slices]
    come[:, round(whole.right) :] = False
    _without(left, ledger.stretched, margin)
    for shift, rects in extents.items():
        reach = _reach(around(rects), shift, bounds_of(left), 3 * ledger.new.text_height)
        for dx, dy in _roundings(shift):
            if (shared := likeness.shared(reach, (dx, dy))).area:
                differs = likeness.differences(shared, (dx, dy))
                come[shared.slices] &= differs
                gone[shared.moved(-dx, -dy).slices] &= differs
        _without(gone, [r.moved(-shift[0], -shift[1]) for r in ledger.fixtures], margin)
        _without(come, [r.moved(*shift) for r in ledger.fixtures], margin)
        source = reach.moved(-shift[0], -shift[1])
        _without(left, [reach, source], 0)
        _clear_beyond(come, reach, bounds_of(gone).moved(*shift))
        _clear_beyond(gone, source, bounds_of(come).moved(-shift[0], -shift[1]))
    old, new = ([*rects, *ledger.fixtures] for rects in ledger.explained)
    _without(left, old + new, margin)
    left |= _without(come, new, margin)
    left[whole.slices] |= _without(gone, old, margin)[whole.slices]
    return _without_strays(left, ledger)


def _reach(rect: Rect, shift: Shift, bounds: Rect, margin: float) -> Rect:
    """What is pushed up or down takes the rules and frames of its rows along, and all below."""
    if shift[0] == 0:
        return Rect(0, rect.top - margin, bounds.right, bounds.bottom + abs(shift[1]))
    return rect.grown(margin)


def _roundings(shift: Shift) -> list[Shift]:
    dx, dy = shift
    return [
        (dx + i, dy + j) for i in (0, -1, 1)[: 3 if dx else 1] for j in (0, -1, 1)[: 3 if dy else 1]
    ]


def _clear_beyond(mask: Mask, reach: Rect, shown: Rect) -> None:
    """What crossed the picture's edge cannot be compared."""
    inside = reach.within(shown).slices
    kept = mask[inside].copy()
    mask[reach.slices] = False
    mask[inside] = kept


def _without(mask: Mask, rects: list[Rect], margin: int) -> Mask:
    for rect in rects:
        if rect.area:
            mask[rect.grown(margin).slices] = False
    return mask


def _without_strays(left: Mask, ledger: Ledger) -> Mask:
    """A row that came or went has its rules and cell borders beside its text."""
    rows = [f.rect for f in ledger.findings if f.kind in ("added", "removed") and f.text]
    plane = left.view(np.uint8)
    length = round(ledger.new.text_height) | 1
    straight = [
        cv2.morphologyEx(plane, cv2.MORPH_OPEN, np.ones(shape, np.uint8))
        for shape in ((1, 3 * length), (length, 1))
    ]
    rules = cv2.dilate(cv2.max(straight[0], straight[1]), square(5)) > 0
    for rect in rows:
        band = rect.grown(2 * length).slices[0]
        left[band] &= ~rules[band]
    return left


def _has_slid(ledger: Ledger, rect: Rect) -> bool:
    """Raised figures and underlines lie outside their line's box, and are drawn anew with it."""
    shift = ledger.shift_near(rect, is_old=False)
    return bool(shift[0]) and any(
        ledger.likeness.has_slid(rect.grown(3), each) for each in _roundings(shift)
    )


def _described(ledger: Ledger, rect: Rect) -> Finding:
    likeness = ledger.likeness
    rect = _whole_thing(ledger, rect)
    shift = ledger.shift_near(rect, is_old=False)
    was = rect.moved(-shift[0], -shift[1])
    text = " ".join(w.line.text for w in ledger.new.words if w.rect.meets(rect)) or None
    text = text if text is None or len(text) <= 120 else text[:119] + "…"
    old, new = likeness.before[was.grown(2).slices], likeness.after[rect.grown(2).slices]
    flat = 10 if likeness.is_noisy else 2
    if not old.size or (_is_flat(old, flat) and not _is_flat(new, flat)):
        return Finding("added", rect, text, detail=_shape(likeness.after, rect))
    if _is_flat(new, flat) and not _is_flat(old, flat):
        return Finding("removed", was, detail=_shape(likeness.before, was))
    shared = likeness.shared(rect, shift)
    if shared.area and (differs := likeness.differences(shared, shift)).any():
        sides = (
            likeness.before[shared.moved(-shift[0], -shift[1]).slices],
            likeness.after[shared.slices],
        )
        colours = [usual_colour(side[differs]) for side in sides]
        are_even = all(
            (abs(side[differs].astype(int) - colour).max(axis=1) <= 2 * flat).mean() > 0.6
            for side, colour in zip(sides, colours, strict=True)
        )
        if are_even and differs.mean() > 0.3 and distance(*colours) > likeness.colour_slack:
            return Finding("restyled", rect, text, detail=recolouring("colour", *colours))
        if likeness.has_same_shape(rect.grown(2), shift):
            inks = (
                ink_and_background(likeness.before, was.grown(1))[0],
                ink_and_background(likeness.after, rect.grown(1))[0],
            )
            if distance(*inks) > 3 * likeness.colour_slack:
                return Finding("restyled", rect, text, detail=recolouring("colour", *inks))
    return Finding("changed", rect, text, detail="looks different" if text else None)


def _whole_thing(ledger: Ledger, rect: Rect) -> Rect:
    """A change to part of an icon, or to much of a picture, is a change to it."""
    for figure in ledger.new.figures:
        is_much = not figure.is_picture or figure.rect.area < 3 * rect.area
        if is_much and share_within(rect, figure.rect.grown(2)) > 0.9:
            return around([rect, figure.rect])
    return rect


def _is_flat(crop: Pixels, slack: int) -> bool:
    return bool(np.ptp(crop.reshape(-1, 3), axis=0).max() <= slack)


def _shape(pixels: Pixels, rect: Rect) -> str:
    crop = pixels[rect.slices]
    colour, background = usual_colour(crop), ink_and_background(pixels, rect.grown(2))
    is_solid = distance(colour, background[1]) > 6
    return f"a shape in {hex_of(colour if is_solid else background[0])}"
