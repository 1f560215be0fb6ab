"""The bullets of a list. An engine takes those that stand well before their item for icons."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ..text.lines import Line, extent_of
from ..text.sheets import rect_of
from .pixmap import Pixels

# In sizes.
_NEAREST, _FURTHEST = 0.25, 3.2
_SMALLEST, _LARGEST = 0.17, 0.5
_HEIGHT = 0.35  # Of its middle above the baseline.
_WIDEST_CELL = 10
_FAINTEST = 40  # Levels.


class _Bullet(NamedTuple):
    sign: str
    left: int
    x: float


def with_bullets(pixels: Pixels, lines: Sequence[Line]) -> list[Line]:
    """A lone dot may mean anything, so each needs another in line with it."""
    items = list(map(_without_ring, lines))
    found = {at: dot for at, line in enumerate(items) if (dot := _bullet_before(pixels, line))}
    if not found:
        return list(lines)
    read = {at: n.centres[0] for at, n in enumerate(lines) if n.text[:2] == "• " and n.centres}
    places = np.array([*read.values(), *(bullet.x for bullet in found.values())])
    others = [rect_of(n) for at, n in enumerate(lines) if at not in found and at not in read]
    marked, edges = list(lines), np.array(others).reshape(-1, 4)
    for at, bullet in found.items():
        is_listed = np.count_nonzero(np.abs(places - bullet.x) < 0.3 * lines[at].height) > 1
        if is_listed and not _follows_text(bullet, lines[at], edges):
            marked[at] = _marked(items[at], bullet)
    return marked


def _follows_text(bullet: _Bullet, item: Line, edges: np.ndarray) -> bool:
    """Then it is a cell of a table, or was read by itself."""
    lefts, tops, rights, bottoms = edges.T
    is_level = np.abs(tops + bottoms - 2 * item.middle) < 0.6 * item.height
    is_before = (lefts < bullet.x + 2) & (rights > bullet.x - _WIDEST_CELL * item.height)
    return bool((is_level & is_before).any())


def _without_ring(line: Line) -> Line:
    """What it would be if its `o` were a bullet."""
    if not line.text.startswith("o ") or len(line.centres) < 3:
        return line
    left = line.centres[2] - 0.4 * line.height
    return replace(line, text=line.text[2:], centres=line.centres[2:], left=left)


def _marked(line: Line, bullet: _Bullet) -> Line:
    centres = line.centres and (bullet.x, (bullet.x + line.left) / 2, *line.centres)
    return replace(line, text=f"{bullet.sign} {line.text}", left=bullet.left, centres=centres)


def _bullet_before(pixels: Pixels, line: Line) -> _Bullet | None:
    if line.pitch or line.tilt or line.kind or line.text.startswith(("•", "[x]", "[ ]")):
        return None
    above, below = extent_of(line.text)
    size = line.height / (above + below)
    baseline = line.bottom - below * size
    y = round(baseline - _HEIGHT * size)
    start, stop = max(int(line.left - _FURTHEST * size), 0), int(line.left - _NEAREST * size)
    row = pixels[y : y + 1, start : max(stop, 0), 1].tobytes()
    if not row or max(row) - min(row) < _FAINTEST or abs(row[0] - row[-1]) >= _FAINTEST:
        return None
    rows = slice(max(y - round(size / 2), 0), y + round(size / 2) + 1)
    ground = pixels[y, stop - 1].astype(np.int16)
    ink = np.abs(pixels[rows, start:stop, 1] - ground[1])
    is_inked = ink > ink.max() // 3
    (xs,), (ys,) = is_inked.any(axis=0).nonzero(), is_inked.any(axis=1).nonzero()
    width, height = xs[-1] + 1 - xs[0], ys[-1] + 1 - ys[0]
    if not all(max(_SMALLEST * size, 3) <= side <= _LARGEST * size for side in (width, height)):
        return None
    if xs[0] < 2 or ys[0] == 0 or ys[-1] == len(ink) - 1 or abs(width - height) > 1 + width // 6:
        return None
    sign = _sign_of(ink[ys[0] : ys[-1] + 1, xs[0] : xs[-1] + 1] / ink.max())
    if sign == "◦" and rows.start + ys[-1] + 1 > baseline - 0.02 * size:
        return None  # A letter stands on the baseline.
    letters = pixels[rows, int(line.left) : int(line.left + 4 * size)]
    if not sign or not _has_the_colour_of(pixels[rows, start:stop] - ground, letters - ground):
        return None
    return _Bullet(sign, start + int(xs[0]), start + float(xs[0] + width / 2))


def _sign_of(ink: np.ndarray) -> str | None:
    """A tree's arrow is not the same on both sides, and a plus is mostly blank."""
    if max(np.abs(ink - mirrored).mean() for mirrored in (ink[::-1], ink[:, ::-1])) > 0.24:
        return None
    is_hollow = ink[len(ink) // 2, ink.shape[1] // 2] < 0.4
    return "◦" if is_hollow else "•" if ink.mean() > 0.55 else None


def _has_the_colour_of(mark: np.ndarray, letters: np.ndarray) -> bool:
    """Unlike a light that shows a state, or a legend's dot. Both are less their background."""
    own, other = (each.sum(axis=(0, 1), dtype=float) for each in (mark, letters))
    is_in_hue = own @ other > 0.99 * np.linalg.norm(own) * np.linalg.norm(other)
    return bool(is_in_hue and np.abs(mark).max() > 0.5 * np.abs(letters).max(initial=0))
