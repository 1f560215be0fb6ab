"""Text that holds still over a moving picture."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import cv2
import numpy as np

from ..media.frames import Plane
from ..text.lines import Line
from .tiles import Area, edges_of

_SURE, _DOUBT = 0.9, 0.7
_STRAY_PIXELS = 3  # In the width of a letter or two.
_MOST_SECOND_LOOKS = 3
_FLAT = 4  # Levels of brightness.
_EXTREME = 0.12  # Of the range of brightness: how near ink is to the darkest or the brightest.


def is_steady(before: Plane, after: Plane, height: float) -> bool:
    """Whether the background of a line has moved, and its letters or their outlines have not."""
    change = np.asarray(cv2.absdiff(before, after))
    if max((change[[0, -1]] > 2).mean(), (change[:, [0, -1]] > 2).mean()) < 0.3:
        return False
    darkest, brightest, _, _ = cv2.minMaxLoc(before)
    span = brightest - darkest
    window = np.ones(max(round(height), 1))
    faults, inks = [], []
    sharp = [edges_of(plane) > 0.6 * span for plane in (before, after)]
    for extreme in (darkest, brightest):
        old, new = (
            is_sharp & (np.abs(plane - np.float32(extreme)) <= _EXTREME * span)
            for plane, is_sharp in zip((before, after), sharp, strict=True)
        )
        faults.append(np.convolve(((old | new) & (change > 0.4 * span)).sum(axis=0), window))
        inks.append(np.count_nonzero(old))
    usable = [own for own, ink in zip(faults, inks, strict=True) if ink > before.shape[1] / 2]
    # Where the background is as dark or as bright as the ink, that ink differs all along the line.
    telling = [own for own in usable if (own > _STRAY_PIXELS).mean() < 0.3]
    return bool(telling and span > 90 and np.max(telling) <= _STRAY_PIXELS)


def with_second_looks(
    pixels: Plane, lines: Sequence[Line], read: Callable[[Plane, bool], Sequence[Line]]
) -> list[Line]:
    """Doubtful lines are read again. `read` is given a crop, and whether to take care over it."""
    result = list(lines)
    doubtful = [
        n for n in lines if n.confidence is not None and n.confidence < _SURE and len(n.text) > 3
    ]
    for line in sorted(doubtful, key=lambda line: -line.width)[:_MOST_SECOND_LOOKS]:
        area = _around(line)
        is_filmed = is_footage(pixels[area]) and not _is_dithered(pixels[area])
        is_whole = area[0].start > 0 and area[0].stop < len(pixels) and not line.pitch
        if line not in result or not (is_filmed or (is_whole and _sureness([line]) < _DOUBT)):
            continue
        within = [
            n
            for n in result
            if line.top < n.middle < line.bottom
            and n.right > area[1].start
            and n.left < area[1].stop
        ]
        area = _around(
            replace(line, left=min(n.left for n in within), right=max(n.right for n in within))
        )
        best = within
        bare = [(_without_background(pixels[area]), False)] if is_filmed else []
        for crop, takes_care in (*bare, (pixels[area], True)):
            found = [n.moved(area[1].start, area[0].start) for n in read(crop, takes_care)]
            found = [n for n in found if line.top < n.middle < line.bottom]
            is_full = _letters(found) > 0.8 * _letters(within) and not _lacks_spaces(found, best)
            if is_full and _sureness(found) > _sureness(best):
                best = found
            if _sureness(best) >= _SURE:
                break
        if best is not within and _sureness(best) >= _DOUBT:
            result = [n for n in result if n not in within] + best
    return result


def is_footage(crop: Plane) -> bool:
    """A camera's picture varies along every row, and a screen's is flat between lines of text."""
    if min(crop.shape[:2]) < 4:
        return False
    rows = crop[:: len(crop) // 12 + 1, ::2, 1]
    return bool((rows[:, 1:] != rows[:, :-1]).mean(axis=1).min() > 0.25)


def _is_dithered(crop: Plane) -> bool:
    """A GIF's flat colour varies from pixel to pixel too, but not from one stretch to the next."""
    size = max(crop.shape[1] // 16, 1), len(crop) // 2
    coarse = cv2.resize(crop[..., 1], size, interpolation=cv2.INTER_AREA)
    return bool(np.ptp(coarse, axis=1).min() <= _FLAT)


def _around(line: Line) -> Area:
    above, aside = 0.6 * line.height, 1.5 * line.height
    return (
        slice(max(round(line.top - above), 0), round(line.bottom + above)),
        slice(max(round(line.left - aside), 0), round(line.right + aside)),
    )


def _without_background(crop: Plane) -> Plane:
    """Subtitles have a dark outline. What lies outside it is painted as dark."""
    light = crop.max(axis=2)
    is_light = cv2.copyMakeBorder(
        (light > 110).view(np.uint8), 1, 1, 1, 1, cv2.BORDER_CONSTANT, value=(1,)
    )
    _, areas = cv2.connectedComponents(is_light, connectivity=4)
    inner = np.asarray(areas[1:-1, 1:-1])
    # A letter is an island of light, and as bright as any. Other islands are background.
    is_letter = np.zeros(int(areas.max()) + 1, np.uint8)
    is_letter[inner[light > 0.9 * light.max()]] = 1
    is_letter[[0, areas[0, 0]]] = 0
    kept = cv2.dilate(is_letter[inner], np.ones((3, 3), np.uint8))
    return np.asarray(crop * kept[..., None], np.uint8)


def _lacks_spaces(lines: Sequence[Line], others: Sequence[Line]) -> bool:
    """Outlines can close the gap between two words, so a likely space stands."""
    own, theirs = ("".join(line.text for line in each) for each in (lines, others))
    are_alike = own.replace(" ", "") == theirs.replace(" ", "")
    return are_alike and len(own) < len(theirs) and _sureness(others) >= _DOUBT


def _letters(lines: Sequence[Line]) -> int:
    return sum(len(line.text.replace(" ", "")) for line in lines)


def _sureness(lines: Sequence[Line]) -> float:
    return min((line.confidence or 0 for line in lines), default=0)
